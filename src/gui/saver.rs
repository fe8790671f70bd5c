//! Keeps the settings and the calculator on disk, so that even a window that is killed comes back as it was left.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use super::settings::{Settings, SettingsFile};
use crate::diagnostic::Diagnostic;
use crate::host::autosave::{Autosave, Unsaved};
use crate::host::kept::Kept;
use crate::host::{Runner, Stamp};
use crate::platform::clock::Instant;
use crate::platform::job::Job;

/// How long a change may wait, so that a burst of keys is one write.
const DELAY: Duration = Duration::from_millis(500);
/// A running program or a game against the clock changes all the time, and a full disk stays full for a while.
const LONG_DELAY: Duration = Duration::from_secs(3);

pub struct Saver {
    files: Arc<Mutex<Files>>,
    runner: Arc<Runner>,
    /// What is on the disk, or on its way there.
    written: Option<(Settings, Stamp)>,
    /// The first change that has not been written.
    first_change: Option<Instant>,
    last_change: Option<(Stamp, Instant)>,
    /// A slow disk must not hold up a frame.
    writing: Option<Job<Result<(), Diagnostic>>>,
    failure: Option<Diagnostic>,
    failure_is_new: bool,
}

struct Files {
    settings: SettingsFile,
    autosave: Autosave,
}

impl Files {
    /// Tries both, whichever fails.
    fn write(&mut self, settings: &Settings, unsaved: Option<Unsaved>) -> Result<(), Diagnostic> {
        let settings = self.settings.save_if_changed(settings);
        unsaved.map_or(Ok(()), |unsaved| self.autosave.save(&unsaved)).and(settings)?;
        self.autosave.check_earlier_writes()
    }
}

impl Saver {
    pub fn new(settings: SettingsFile, autosave: Autosave, runner: Arc<Runner>) -> Self {
        Self {
            files: Arc::new(Mutex::new(Files { settings, autosave })),
            runner,
            written: None,
            first_change: None,
            last_change: None,
            writing: None,
            failure: None,
            failure_is_new: false,
        }
    }

    /// Starts a write when one is due, and tries a failed one again. Of a run of failures, it gives only the first.
    pub fn tick(&mut self, ctx: &egui::Context, now: Instant, settings: &Settings) -> Option<Diagnostic> {
        if let Some(outcome) = self.writing.as_ref().and_then(Job::poll) {
            self.writing = None;
            self.note(outcome.flatten());
            ctx.request_repaint();
        }
        if self.failure.is_none()
            && let Some(Err(failure)) = self.files.try_lock().map(|files| files.autosave.check_earlier_writes())
        {
            self.note(Err(failure));
        }
        let stamp = self.runner.lock().stamp();
        let is_written = self.written.as_ref().is_some_and(|written| written.0 == *settings && written.1 == stamp);
        if self.writing.is_none() && !is_written {
            let due = self.due(now, stamp);
            if now < due {
                ctx.request_repaint_after(due - now);
            } else {
                self.start_writing(ctx, settings, stamp);
            }
        }
        if std::mem::take(&mut self.failure_is_new) { self.failure.clone() } else { None }
    }

    /// The kept work that has had to make room since the last call.
    pub fn take_dropped(&self) -> Vec<Kept> {
        self.files.try_lock().map(|mut files| files.autosave.take_dropped()).unwrap_or_default()
    }

    /// Why the last write failed, until one succeeds.
    pub fn failure(&self) -> Option<&Diagnostic> {
        self.failure.as_ref()
    }

    pub fn save_now(&mut self, settings: &Settings) -> Result<(), Diagnostic> {
        self.wait();
        let outcome = {
            let mut files = self.files.lock();
            let unsaved = files.autosave.unsaved(&mut self.runner.lock());
            files.write(settings, unsaved)
        };
        self.note(outcome.clone());
        // The caller has been told.
        self.failure_is_new = false;
        outcome
    }

    /// Lets a write that is under way finish.
    pub fn wait(&mut self) {
        if let Some(job) = self.writing.take() {
            self.note(job.wait().flatten());
        }
    }

    /// Soon after the calculator has come to rest, and every few seconds while it does not.
    fn due(&mut self, now: Instant, stamp: Stamp) -> Instant {
        let first_change = *self.first_change.get_or_insert(now);
        self.last_change.take_if(|(known, _)| *known != stamp);
        let (_, last_change) = *self.last_change.get_or_insert((stamp, now));
        let latest = first_change + LONG_DELAY;
        if self.failure.is_some() { latest } else { latest.min(last_change.max(first_change) + DELAY) }
    }

    fn start_writing(&mut self, ctx: &egui::Context, settings: &Settings, stamp: Stamp) {
        self.written = Some((settings.clone(), stamp));
        self.first_change = None;
        let unsaved = self.files.lock().autosave.unsaved(&mut self.runner.lock());
        let (files, settings, ctx) = (Arc::clone(&self.files), settings.clone(), ctx.clone());
        self.writing = Some(Job::start(move || files.lock().write(&settings, unsaved), move || ctx.request_repaint()));
    }

    fn note(&mut self, outcome: Result<(), Diagnostic>) {
        if outcome.is_err() {
            self.written = None;
            self.failure_is_new |= self.failure.is_none();
        }
        self.failure = outcome.err();
    }
}
