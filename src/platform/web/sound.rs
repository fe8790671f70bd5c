//! Web Audio, and the phone's motor.

use super::page;
use crate::platform::clip::Clip;

pub fn play(clip: &'static Clip) {
    page::play_sound(&clip.samples, Clip::RATE);
}

pub fn vibrate(milliseconds: u32) {
    page::vibrate(milliseconds);
}
