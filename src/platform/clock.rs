//! The clocks. On the desktop these types are the standard library's, whose own panic in a browser.

pub use web_time::{Instant, SystemTime};

pub fn now() -> Instant {
    Instant::now()
}
