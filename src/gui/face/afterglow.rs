//! What the eye makes of the tube.
//!
//! A running program lights it for 1.68 ms at a time, which a screen cannot show. So each flash gets a turn of its
//! own, long enough to read, and then fades. Only one shows at a time: two laid over each other read as neither.
//! The eye adds up the light of repeated flashes, so a display grows brighter each time that it comes again.

use std::collections::VecDeque;
use std::time::Duration;

use crate::machine::Display;
use crate::platform::clock::Instant;

/// A flash keeps the tube for this long even if the next is already due.
const TURN: Duration = Duration::from_millis(120);
/// The tube falls no further behind the calculator than this.
const MOST_LAG: Duration = Duration::from_millis(600);
/// How fast a steady display goes out, so that the tube blinks at each key as the real one does.
const BLINK: Duration = Duration::from_millis(70);
/// The share of the afterglow for which a flash keeps its full brightness.
const HELD: f32 = 0.5;
/// The brightness of a display's first flash, and of each that repeats it.
const BRIGHTNESS: [f32; 4] = [0.4, 0.55, 0.8, 1.0];
/// How long ago a flash may have been, and still add to one that repeats it.
const ADDS_UP: Duration = Duration::from_millis(2_000);

/// A display that comes this many times in a row is a game's picture, and no number in passing.
const PICTURE_FLASHES: usize = 3;

/// What to draw in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Glow {
    #[default]
    Dark,
    /// `brightness` runs from 0 to 1.
    Lit { display: Display, brightness: f32 },
    /// Flashes too fast to tell apart.
    Blur,
}

#[derive(Default)]
pub struct Afterglow {
    waiting: VecDeque<(Display, Instant)>,
    shown: Option<Shown>,
    recent: VecDeque<(Display, Instant)>,
    picture: Option<Display>,
}

struct Shown {
    display: Display,
    since: Instant,
    flashed: bool,
    peak: f32,
}

impl Afterglow {
    /// The tube is lit all the time, as it is while the calculator waits for a key.
    pub fn steady(&mut self, display: Display, now: Instant) {
        self.waiting.clear();
        self.recent.clear();
        self.picture = None;
        self.shown = Some(Shown { display, since: now, flashed: false, peak: 1.0 });
    }

    /// The tube was lit for a moment.
    pub fn flash(&mut self, display: Display, at: Instant) {
        self.recent.retain(|&(_, earlier)| at.saturating_duration_since(earlier) <= ADDS_UP);
        self.recent.push_back((display, at));
        if self.recent.iter().rev().take_while(|(known, _)| *known == display).count() >= PICTURE_FLASHES {
            self.picture = Some(display);
        }
        if self.waiting.back().is_none_or(|(last, _)| *last != display) {
            self.waiting.push_back((display, at));
        }
    }

    /// The last display that the running program has repeated.
    pub fn picture(&self) -> Option<Display> {
        self.picture
    }

    /// What shows in the frame drawn at `now`, if a flash takes `afterglow` to die away.
    pub fn glow(&mut self, now: Instant, afterglow: Duration) -> Glow {
        self.waiting.retain(|&(_, at)| now.saturating_duration_since(at) <= MOST_LAG);
        let had_its_turn = |shown: &Shown| !shown.flashed || now >= shown.since + TURN.min(afterglow);
        if self.shown.as_ref().is_none_or(had_its_turn)
            && let Some((display, _)) = self.waiting.pop_front()
        {
            let times = self.recent.iter().filter(|(known, _)| *known == display).count();
            let peak = BRIGHTNESS[times.clamp(1, BRIGHTNESS.len()) - 1];
            self.shown = Some(Shown { display, since: now, flashed: true, peak });
        }
        let Some(shown) = &self.shown else { return Glow::Dark };
        let life = if shown.flashed { afterglow } else { BLINK };
        let age = now.saturating_duration_since(shown.since).div_duration_f32(life);
        if age >= 1.0 {
            self.shown = None;
            return Glow::Dark;
        }
        Glow::Lit { display: shown.display, brightness: shown.peak * ((1.0 - age) / (1.0 - HELD)).min(1.0).powi(2) }
    }

    /// Whether the next frame may differ with no new flash.
    pub fn is_fading(&self) -> bool {
        self.shown.is_some() || !self.waiting.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RATES: [u32; 3] = [30, 60, 144];
    const AFTERGLOW: Duration = Duration::from_millis(400);

    fn numbered(number: usize) -> Display {
        let mut display = Display::DARK;
        (display.codes[1], display.codes[2]) = ((number / 10 % 10) as u8, (number % 10) as u8);
        display
    }

    /// Every frame of three seconds more than it takes to flash at these milliseconds.
    fn film(flashes: &[u64], rate: u32) -> Vec<Glow> {
        let (start, mut eye) = (Instant::now(), Afterglow::default());
        let mut due = flashes.iter().map(|&at| start + Duration::from_millis(at)).enumerate().peekable();
        let frames = (flashes[flashes.len() - 1] as u32 / 1000 + 3) * rate;
        let frame = |frame| {
            let now = start + Duration::from_secs(1) * frame / rate;
            while let Some((number, at)) = due.next_if(|&(_, at)| at <= now) {
                eye.flash(numbered(number), at);
            }
            eye.glow(now, AFTERGLOW)
        };
        (0..frames).map(frame).collect()
    }

    fn bright_frames(film: &[Glow], number: usize) -> Vec<usize> {
        let bright = Glow::Lit { display: numbered(number), brightness: BRIGHTNESS[0] };
        (0..film.len()).filter(|&frame| film[frame] == bright).collect()
    }

    #[test]
    fn every_flash_has_the_tube_to_itself_for_long_enough_to_read() {
        let flashes = [7, 57, 110, 400, 452, 1000, 1050, 1100, 1150, 1700];
        for rate in RATES {
            let film = film(&flashes, rate);
            let mut previous = 0;
            for number in 0..flashes.len() {
                let frames = bright_frames(&film, number);
                assert!(frames.len() as f32 / rate as f32 >= 0.119, "flash {number} at {rate} frames a second");
                assert_eq!(frames[frames.len() - 1] - frames[0] + 1, frames.len(), "nothing cuts into it");
                assert!(frames[0] > previous, "flashes keep their order");
                previous = frames[0];
            }
        }
    }

    #[test]
    fn a_repeated_flash_stands_out_from_one_that_passes_once() {
        let (start, mut eye) = (Instant::now(), Afterglow::default());
        let brightness = |(step, number): (u32, usize)| {
            let now = start + Duration::from_millis(280) * step;
            eye.flash(numbered(number), now);
            let Glow::Lit { brightness, .. } = eye.glow(now, AFTERGLOW) else { panic!("the tube is dark") };
            brightness
        };
        let levels: Vec<f32> = (0..).zip([1, 2, 2, 2, 2, 2, 3]).map(brightness).collect();
        assert_eq!(levels, [0.4, 0.4, 0.55, 0.8, 1.0, 1.0, 0.4]);
    }

    #[test]
    fn the_picture_is_the_last_flash_that_was_repeated_until_the_program_stops() {
        let (start, mut eye) = (Instant::now(), Afterglow::default());
        let held = |(step, number): (u32, usize)| {
            eye.flash(numbered(number), start + Duration::from_millis(280) * step);
            eye.picture()
        };
        let pictures: Vec<_> = (0..).zip([1, 2, 2, 2, 3, 4, 4, 5, 5, 5]).map(held).collect();
        let (two, five) = (Some(numbered(2)), Some(numbered(5)));
        assert_eq!(pictures, [None, None, None, two, two, two, two, two, two, five]);
        eye.steady(numbered(6), start);
        assert_eq!(eye.picture(), None);
    }

    #[test]
    fn a_lone_flash_fades_to_dark_in_the_same_time_at_any_rate() {
        for rate in RATES {
            let lit = |glow| if let Glow::Lit { brightness, .. } = glow { Some(brightness) } else { None };
            let levels: Vec<f32> = film(&[5], rate).into_iter().filter_map(lit).collect();
            assert!((levels.len() as f32 / rate as f32 - 0.4).abs() < 0.04, "{rate}");
            assert!(levels.is_sorted_by(|a, b| a >= b) && levels[levels.len() - 1] < 0.05, "{levels:?}");
        }
    }

    #[test]
    fn a_long_burst_does_not_leave_the_tube_behind() {
        let flashes: Vec<u64> = (0..100).map(|number| number * 50).collect();
        for rate in RATES {
            let last_lit = film(&flashes, rate).iter().rposition(|glow| *glow != Glow::Dark).unwrap();
            assert!(last_lit as f32 / rate as f32 <= 4.95 + 0.6 + 0.4);
        }
    }

    #[test]
    fn a_steady_display_takes_over_at_once_and_goes_out_in_a_blink() {
        let (now, mut eye) = (Instant::now(), Afterglow::default());
        eye.flash(numbered(1), now);
        eye.steady(numbered(2), now);
        assert_eq!(eye.glow(now, AFTERGLOW), Glow::Lit { display: numbered(2), brightness: 1.0 });
        assert_eq!(eye.glow(now + Duration::from_millis(100), AFTERGLOW), Glow::Dark);
        assert!(!eye.is_fading());
    }
}
