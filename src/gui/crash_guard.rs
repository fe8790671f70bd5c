//! Notices a program that brings the window down, so that the next start does not restore it unasked.
//!
//! A marker file is on the disk from when a program is opened, or a frame is very slow or panics, until the window
//! has shown that it can draw. A window that is killed at any other time leaves no marker.

use std::path::PathBuf;
use std::time::Duration;

use crate::host::Home;
use crate::platform::clock::Instant;
use crate::platform::files;

const FROZEN_FRAME: Duration = Duration::from_secs(5);
const GOOD_FRAMES: u32 = 3;
/// A game draws its first board when its start keys are done, but a long calculation may never be.
const LONGEST_START: Duration = Duration::from_secs(2);

pub struct CrashGuard {
    marker: PathBuf,
    watching: Option<FirstFrames>,
}

struct FirstFrames {
    first_frame: Option<Instant>,
    good_frames: u32,
    has_frozen: bool,
}

impl CrashGuard {
    pub fn new(home: &Home) -> Self {
        Self { marker: home.window_file("unproven"), watching: None }
    }

    /// Ask before the first [`Self::arm`].
    pub fn last_window_went_down(&self) -> bool {
        files::exists(&self.marker)
    }

    pub fn arm(&mut self) {
        if self.watching.is_none() {
            // A disk that refuses this takes no autosave either.
            _ = Home::store(&self.marker, b"{}\n");
        }
        self.watching = Some(FirstFrames { first_frame: None, good_frames: 0, has_frozen: false });
    }

    /// Gives whether it needs to see more frames.
    pub fn frame_drawn(&mut self, now: Instant, took: Duration, is_working: bool) -> bool {
        let has_frozen = took >= FROZEN_FRAME;
        if has_frozen {
            self.arm();
        }
        let Some(watching) = &mut self.watching else { return false };
        watching.has_frozen = has_frozen;
        let has_started = !is_working || now >= *watching.first_frame.get_or_insert(now) + LONGEST_START;
        if has_started && !has_frozen {
            watching.good_frames += 1;
        }
        if watching.good_frames >= GOOD_FRAMES {
            self.disarm();
        }
        self.watching.is_some()
    }

    /// For a window that is closed in good order. Closing a frozen one does not count.
    pub fn disarm(&mut self) {
        if self.watching.take_if(|watching| !watching.has_frozen).is_some() {
            _ = files::remove(&self.marker);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_marker_stays_until_the_window_has_drawn_well() {
        let folder = tempfile::tempdir().unwrap();
        let mut guard = CrashGuard::new(&Home::at(folder.path()));
        let (now, quick) = (Instant::now(), Duration::from_millis(5));
        guard.arm();
        for _ in 0..10 {
            assert!(guard.frame_drawn(now, quick, true) && guard.last_window_went_down());
        }
        while guard.frame_drawn(now + LONGEST_START, quick, true) {}
        assert!(!guard.last_window_went_down());

        guard.frame_drawn(now, FROZEN_FRAME, false);
        guard.disarm();
        assert!(guard.last_window_went_down());
    }
}
