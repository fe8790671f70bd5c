//! The compiler from Python to our assembler.
