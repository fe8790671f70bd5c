//! Keeps the settings and the calculator on disk, so that even a window that is killed comes back as it was left.

use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::settings::{Settings, SettingsFile};
use crate::diagnostic::Diagnostic;
use crate::host::saves::Autosave;
use crate::host::{Runner, Stamp};

/// How long a change may wait, so that a burst of keys is one write.
const DELAY: Duration = Duration::from_millis(500);
/// A running program changes all the time.
const DELAY_WHILE_WORKING: Duration = Duration::from_secs(3);
const POLL: Duration = Duration::from_millis(250);

pub struct Keeper {
    files: Arc<Mutex<Files>>,
    runner: Arc<Runner>,
    /// What was last sent to the disk.
    kept: Option<(Settings, Stamp)>,
    changed_at: Option<Instant>,
    /// A slow disk must not hold up a frame.
    writing: Option<JoinHandle<Result<(), Diagnostic>>>,
    failing: bool,
}

struct Files {
    settings: SettingsFile,
    autosave: Autosave,
}

impl Files {
    fn write(&mut self, settings: &Settings, runner: &Runner) -> Result<(), Diagnostic> {
        self.autosave.save_if_changed(runner).and(self.settings.save_if_changed(settings))
    }
}

impl Keeper {
    pub fn new(settings: SettingsFile, autosave: Autosave, runner: Arc<Runner>) -> Self {
        let files = Arc::new(Mutex::new(Files { settings, autosave }));
        Self { files, runner, kept: None, changed_at: None, writing: None, failing: false }
    }

    /// Starts a write when one is due. Of a run of failures, it gives only the first.
    pub fn tick(&mut self, ctx: &egui::Context, now: Instant, settings: &Settings) -> Option<Diagnostic> {
        let failure = self.writing.take_if(|job| job.is_finished()).and_then(|job| self.outcome(job));
        let (stamp, delay) = {
            let session = self.runner.lock();
            (session.stamp(), if session.is_working() { DELAY_WHILE_WORKING } else { DELAY })
        };
        if self.writing.is_none() && self.kept.as_ref().is_none_or(|kept| kept.0 != *settings || kept.1 != stamp) {
            let due = *self.changed_at.get_or_insert(now) + delay;
            if now < due {
                ctx.request_repaint_after(due - now);
            } else {
                (self.kept, self.changed_at) = (Some((settings.clone(), stamp)), None);
                let (files, runner, settings) = (Arc::clone(&self.files), Arc::clone(&self.runner), settings.clone());
                self.writing = Some(thread::spawn(move || files.lock().write(&settings, &runner)));
            }
        }
        if self.writing.is_some() {
            ctx.request_repaint_after(POLL);
        }
        failure
    }

    pub fn save_now(&mut self, settings: &Settings) -> Result<(), Diagnostic> {
        self.wait();
        self.files.lock().write(settings, &self.runner)
    }

    /// Lets a write that is under way finish.
    pub fn wait(&self) {
        while self.writing.as_ref().is_some_and(|job| !job.is_finished()) {
            thread::sleep(Duration::from_millis(1));
        }
    }

    fn outcome(&mut self, job: JoinHandle<Result<(), Diagnostic>>) -> Option<Diagnostic> {
        let failure = job.join().ok()?.err();
        let known = std::mem::replace(&mut self.failing, failure.is_some());
        failure.filter(|_| !known)
    }
}
