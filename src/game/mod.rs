//! A package in play, with no window.

mod reading;

pub use reading::Reading;
