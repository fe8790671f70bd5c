//! The window's flows, from the outside.
