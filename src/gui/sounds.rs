//! The click of a key, and the chime at the end of a long run. The real machine has no speaker, so both are made here.

use std::f32::consts::TAU;
use std::sync::LazyLock;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::host::Session;
use crate::machine::Activity;
use crate::platform::clock::Instant;
use crate::platform::sound::{self, Clip};

/// Anyone who has waited this long may have looked away.
const LONG_RUN: Duration = Duration::from_secs(20);
/// A run that ends so soon after a key or a command was stopped by it.
const STOPPED_BY_HAND: Duration = Duration::from_secs(3);
const VIBRATION_MILLISECONDS: u32 = 12;

/// Small plastic parts, which ring for a few milliseconds.
static CLICK: LazyLock<Clip> = LazyLock::new(|| {
    let parts = [(2_300.0, 0.05, 0.001_6), (1_150.0, 0.05, 0.003), (310.0, 0.04, 0.005)];
    struck(0.035, &parts.map(|(hertz, level, fade)| Tone { hertz, level, fade, start: 0.0 }))
});
/// Two notes, a fourth apart.
static CHIME: LazyLock<Clip> = LazyLock::new(|| {
    let notes = [(784.0, 0.0), (1_046.5, 0.16)];
    struck(1.1, &notes.map(|(hertz, start)| Tone { hertz, level: 0.075, fade: 0.16, start }))
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// Switches all the rest off at once.
    pub is_on: bool,
    pub clicks: bool,
    pub chimes: bool,
    pub vibrates: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { is_on: true, clicks: true, chimes: true, vibrates: true }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    Click,
    Chime,
    Vibration,
}

/// Decides what is heard. The real window plays it, and a test only reads it.
#[derive(Default)]
pub struct Sounds {
    due: Vec<Signal>,
    running_since: Option<Instant>,
    last_touch: Option<Instant>,
}

impl Sounds {
    pub fn key_pressed(&mut self, wanted: Preferences) {
        self.due.extend((wanted.is_on && wanted.clicks).then_some(Signal::Click));
        self.due.extend((wanted.is_on && wanted.vibrates).then_some(Signal::Vibration));
    }

    /// The user has asked for something, and so is not waiting.
    pub fn touched(&mut self, now: Instant) {
        self.last_touch = Some(now);
    }

    pub fn watch(&mut self, session: &Session, wanted: Preferences, now: Instant) {
        if session.is_working() {
            if session.calculator().activity() == Activity::Running {
                self.running_since.get_or_insert(now);
            }
        } else if let Some(since) = self.running_since.take() {
            let is_awaited = now >= since + LONG_RUN && self.last_touch.is_none_or(|at| now >= at + STOPPED_BY_HAND);
            self.due.extend((is_awaited && wanted.is_on && wanted.chimes).then_some(Signal::Chime));
        }
    }

    pub fn take_due(&mut self) -> Vec<Signal> {
        std::mem::take(&mut self.due)
    }

    pub fn play_due(&mut self) {
        for signal in self.take_due() {
            match signal {
                Signal::Click => sound::play(&CLICK),
                Signal::Chime => sound::play(&CHIME),
                Signal::Vibration => sound::vibrate(VIBRATION_MILLISECONDS),
            }
        }
    }
}

/// `fade` and `start` are in seconds, and `level` is a share of the loudest.
struct Tone {
    hertz: f32,
    level: f32,
    fade: f32,
    start: f32,
}

fn struck(seconds: f32, tones: &[Tone]) -> Clip {
    let rate = Clip::RATE as f32;
    let sample = |index: usize| {
        let value = |tone: &Tone| {
            let age = (index as f32 / rate - tone.start).max(0.0);
            tone.level * (TAU * tone.hertz * age).sin() * (-age / tone.fade).exp()
        };
        (tones.iter().map(value).sum::<f32>() * f32::from(i16::MAX)) as i16
    };
    Clip { samples: (0..(seconds * rate) as usize).map(sample).collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_sounds_are_quiet_and_start_and_end_in_silence() {
        for Clip { samples } in [&*CLICK, &*CHIME] {
            let peak = |samples: &[i16]| samples.iter().map(|sample| sample.abs()).max().unwrap();
            assert!((1_000..i16::MAX / 8).contains(&peak(samples)), "{}", peak(samples));
            assert!(samples[0] == 0 && peak(&samples[samples.len() - 100..]) < 16);
        }
    }
}
