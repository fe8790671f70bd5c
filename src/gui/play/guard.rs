//! Keeps a control that has just appeared from taking the tap or the key that was meant for the last one.

use std::time::Duration;

use egui::{Context, Event, Key, Pos2, Ui};

use crate::platform::clock::Instant;

/// Nobody answers what they see sooner than this.
const REACTION: Duration = Duration::from_millis(200);
/// The same tap or key again is a slip for so long. That is more than the gap in a double tap.
const DOUBLE_TAP: Duration = Duration::from_millis(500);
/// Each slip leaves at least this long before the next counts, so that drumming never gets through.
const DRUMMING: Duration = Duration::from_millis(300);
/// How far the second of two taps strays, in points.
const STRAY: f32 = 30.0;

#[derive(Clone, Copy)]
enum Touch {
    Tap(Pos2),
    Key(Key),
}

impl Touch {
    fn repeats(self, earlier: Self) -> bool {
        match (self, earlier) {
            (Self::Tap(here), Self::Tap(there)) => here.distance(there) < STRAY,
            (Self::Key(this), Self::Key(that)) => this == that,
            _ => false,
        }
    }
}

#[derive(Default)]
pub struct Guard {
    captions: Vec<String>,
    last: Option<Touch>,
    /// Until when any touch is refused, and until when a repeated one is.
    unarmed_until: Option<(Instant, Instant)>,
    /// The latest tap came down too early, or on the controls before these.
    is_tap_stray: bool,
}

impl Guard {
    /// Call with the controls that are on show. Gives whether they are others than before.
    pub fn follow(&mut self, captions: Vec<String>, now: Instant) -> bool {
        let have_changed = captions != self.captions;
        if have_changed {
            self.captions = captions;
            self.disarm(now);
        }
        have_changed
    }

    pub fn disarm(&mut self, now: Instant) {
        self.unarmed_until = Some((now + REACTION, now + DOUBLE_TAP));
        self.is_tap_stray = true;
    }

    pub fn arm(&mut self) {
        self.unarmed_until = None;
    }

    /// Call once a frame. A tap is judged as the finger comes down.
    pub fn watch_taps(&mut self, ctx: &Context, now: Instant) {
        ctx.input(|input| {
            for event in &input.events {
                if let Event::PointerButton { pos, pressed: true, .. } = *event {
                    self.is_tap_stray = !self.admits(Touch::Tap(pos), now);
                }
            }
        });
    }

    /// Whether the click of this frame counts. A screen reader's always does.
    pub fn admits_click(&self, ui: &Ui) -> bool {
        !self.is_tap_stray || !ui.input(|input| input.pointer.any_released())
    }

    pub fn admits_key(&mut self, key: Key, now: Instant) -> bool {
        self.admits(Touch::Key(key), now)
    }

    fn admits(&mut self, touch: Touch, now: Instant) -> bool {
        let is_repeat = self.last.replace(touch).is_some_and(|last| touch.repeats(last));
        let Some((for_any, for_repeats)) = &mut self.unarmed_until else { return true };
        let is_refused = now < if is_repeat { *for_repeats } else { *for_any };
        if is_refused {
            *for_repeats = (*for_repeats).max(now + DRUMMING);
        } else {
            self.unarmed_until = None;
        }
        !is_refused
    }
}
