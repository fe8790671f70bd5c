//! Sound and vibration. Neither ever waits or fails: with no device, or no library for it, there is silence.

pub use super::clip::Clip;
pub use super::system::sound::{play, vibrate};
