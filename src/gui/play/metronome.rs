//! Says when a timed game's next tick is due.

use std::time::Duration;

use crate::platform::clock::Instant;

/// Ticks that are later than this were lost in a stall, and the player is spared a rush of them.
const LATEST: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Metronome {
    /// When the last tick was due, which is a little before it was sent.
    last_beat: Option<Instant>,
}

impl Metronome {
    /// The next tick comes a whole interval after the next call.
    pub fn stop(&mut self) {
        self.last_beat = None;
    }

    /// Whether the next tick is due, and the one after it too.
    pub fn is_behind(&self, now: Instant, interval: Duration) -> bool {
        let lateness = self.last_beat.map(|last| now.saturating_duration_since(last + interval));
        lateness.is_some_and(|lateness| !interval.is_zero() && (interval..LATEST).contains(&lateness))
    }

    /// How long is left until the next tick. Zero means that it must be sent now, and counts it as sent.
    pub fn wait(&mut self, now: Instant, interval: Duration) -> Duration {
        let due = *self.last_beat.get_or_insert(now) + interval;
        if now < due {
            return due - now;
        }
        // Counting from when it was due keeps the pace whatever the frame rate.
        self.last_beat = Some(if now - due < interval.max(LATEST) { due } else { now });
        Duration::ZERO
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(frames: impl Iterator<Item = u64>) -> Vec<u64> {
        let start = Instant::now();
        let mut metronome = Metronome::default();
        let interval = Duration::from_millis(100);
        let mut ticks = Vec::new();
        for at in frames {
            let now = start + Duration::from_millis(at);
            while metronome.is_behind(now, interval) {
                assert!(metronome.wait(now, interval).is_zero());
                ticks.push(at);
            }
            ticks.extend(metronome.wait(now, interval).is_zero().then_some(at));
        }
        ticks
    }

    #[test]
    fn the_pace_does_not_depend_on_the_frame_rate() {
        for frame in [7, 16, 33, 80, 125, 250, 400] {
            assert_eq!(ticks((0..10_050).step_by(frame)).len(), 100, "{frame} ms");
        }
    }

    #[test]
    fn a_stall_is_not_followed_by_a_rush() {
        assert_eq!(ticks([0, 100, 900, 910, 950, 1_000].into_iter()), [100, 900, 1_000]);
    }
}
