//! The only code that knows files, threads, clocks and the network.

pub mod files;
