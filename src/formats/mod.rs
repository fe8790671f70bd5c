//! Reads and writes the files that programs come in.
