//! Ctrl-C in a terminal.

pub use super::system::on_ctrl_c;
