"""The compiler's own Python."""
