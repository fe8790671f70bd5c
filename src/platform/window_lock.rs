//! Numbers the windows or tabs that share a data folder, so that each can keep files of its own.

pub use super::system::WindowLock;
