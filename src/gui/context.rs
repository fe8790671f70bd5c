//! What each part of the window is given to work with.

use super::request::Request;
use super::translations::Translations;
use crate::diagnostic::Diagnostic;
use crate::host::collections::Collections;
use crate::host::{Flash, Home, Session};
use crate::platform::clock::Instant;

/// Lasts for one frame.
pub struct WindowContext<'a> {
    /// A snapshot from the start of the frame. The calculator itself runs on meanwhile.
    pub session: &'a Session,
    /// The tube's flashes since the last frame, oldest first.
    pub flashes: &'a [Flash],
    pub words: &'a Translations,
    pub collections: &'a Collections,
    pub home: &'a Home,
    pub requests: &'a mut Vec<Request>,
    pub steady_picture: bool,
    /// The time of this frame. Tests simulate it.
    pub now: Instant,
}

impl WindowContext<'_> {
    /// Changes the live session once the frame is drawn. The next frame shows the result.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Session) -> T + 'static) {
        self.try_change(move |session| {
            change(session);
            Ok(())
        });
    }

    /// As [`Self::change`], and an error is shown to the user.
    pub fn try_change(&mut self, change: impl FnOnce(&mut Session) -> Result<(), Diagnostic> + 'static) {
        self.requests.push(Request::Change(Box::new(change)));
    }
}
