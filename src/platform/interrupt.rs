//! Ctrl-C in a terminal, and other requests to end.

pub use super::system::on_ctrl_c;
