//! The programs that are built into the binary.
