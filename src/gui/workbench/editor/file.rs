//! Saving the editor's text, and noticing when its file is changed elsewhere.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, SystemTime};

use egui::{Context, Ui};

use super::draft::Draft;
use crate::diagnostic::printable;
use crate::formats::decode_text;
use crate::gui::dialogs::Question;
use crate::gui::workbench::widgets::notice;
use crate::gui::{Desk, Request};
use crate::platform::files::read_file;

const POLL: Duration = Duration::from_secs(1);

type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    path.metadata().ok().and_then(|metadata| Some((metadata.modified().ok()?, metadata.len())))
}

/// Polls on a thread, since drawing a frame just to look at a file would keep an idle window busy.
struct Watch {
    path: PathBuf,
    /// What the file was like when it was last read.
    read_at: Stamp,
    holds: Option<String>,
    /// Dropping it ends the thread.
    _alive: Sender<()>,
}

impl Watch {
    fn start(path: &Path, ctx: &Context) -> Self {
        let (alive, dropped) = mpsc::channel();
        let (watched, ctx, mut last) = (path.to_owned(), ctx.clone(), stamp(path));
        // Without the thread, a change is still noticed at the next frame.
        _ = std::thread::Builder::new().name("file watch".to_owned()).spawn(move || {
            while dropped.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                let now = stamp(&watched);
                if std::mem::replace(&mut last, now) != now {
                    ctx.request_repaint();
                }
            }
        });
        Self { path: path.to_owned(), read_at: None, holds: None, _alive: alive }
    }
}

#[derive(Default)]
pub struct File {
    watch: Option<Watch>,
    /// What the file holds, if that is news.
    changed_to: Option<String>,
    /// Saving would overwrite that, and the user has yet to agree.
    in_the_way: bool,
}

impl File {
    /// Gives whether the file has just been found changed.
    pub fn poll(&mut self, ctx: &Context, draft: &Draft) -> bool {
        if self.watch.as_ref().map(|watch| &watch.path) != draft.path.as_ref() {
            (self.watch, self.changed_to) = (draft.path.as_deref().map(|path| Watch::start(path, ctx)), None);
        }
        let Some(watch) = &mut self.watch else { return false };
        let now = stamp(&watch.path);
        let touched = std::mem::replace(&mut watch.read_at, now) != now;
        if touched {
            watch.holds = read_file(&watch.path).and_then(|bytes| decode_text("", &bytes)).ok();
        }
        self.changed_to = watch.holds.as_ref().filter(|text| **text != draft.saved).cloned();
        touched && self.changed_to.is_some()
    }

    /// Asks about a change made elsewhere. Gives whether the user wants the new text in the calculator too.
    pub fn offer_reload(&mut self, ui: &mut Ui, desk: &mut Desk, draft: &mut Draft) -> bool {
        self.in_the_way &= self.changed_to.is_some();
        let Some(theirs) = self.changed_to.clone() else { return false };
        let (id, choices) = match (self.in_the_way, draft.has_unsaved_edits()) {
            (true, _) => ("editor-exists", ["editor-overwrite", "editor-cancel"]),
            (false, true) => ("editor-changed-too", ["editor-reload", "editor-keep"]),
            (false, false) => ("editor-changed", ["editor-reload", "editor-keep"]),
        };
        let message = desk.words.with(id, &[("file", name(draft.path.as_deref()).into())]);
        let answer = notice(ui, desk, &message, &choices);
        match answer {
            Some("editor-reload") => (draft.text, draft.saved) = (theirs.clone(), theirs),
            Some("editor-keep") => draft.saved = theirs,
            Some("editor-overwrite") => self.save(desk, draft),
            Some(_) => self.in_the_way = false,
            None => {}
        }
        answer == Some("editor-reload")
    }

    pub fn save(&mut self, desk: &mut Desk, draft: &mut Draft) {
        match draft.path.clone() {
            None => desk.requests.push(Request::Ask(Question::SaveListing)),
            Some(_) if self.changed_to.is_some() && !self.in_the_way => self.in_the_way = true,
            Some(path) => {
                let said = desk.words.with("editor-saved", &[("file", name(Some(&path)).into())]);
                desk.requests.push(draft.save(path).map_or_else(Request::Report, |()| Request::Say(said)));
                self.in_the_way = false;
            }
        }
    }
}

pub fn name(path: Option<&Path>) -> String {
    printable(&path.and_then(Path::file_name).unwrap_or_default().to_string_lossy())
}
