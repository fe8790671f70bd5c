//! Any file that can be opened.
