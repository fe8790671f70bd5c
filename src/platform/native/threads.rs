//! Background work on threads.

use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// As much as the main thread has, so that a file nested too deeply for one is too deep for the other.
const STACK_BYTES: usize = 8 << 20;

fn spawn(name: &str, work: Box<dyn FnOnce() + Send>) -> JoinHandle<()> {
    thread::Builder::new().name(name.to_owned()).stack_size(STACK_BYTES).spawn(work).expect("a thread can be started")
}

/// Work that is done once.
pub struct Task(JoinHandle<()>);

impl Task {
    pub fn start(work: impl FnOnce() + Send + 'static) -> Self {
        Self(spawn("job", Box::new(work)))
    }

    pub fn finish(self) {
        // A panic has been printed already.
        _ = self.0.join();
    }
}

/// Work that is done a step at a time, until this is dropped.
pub struct Repeating {
    wakes: SyncSender<()>,
}

impl Repeating {
    /// Each step gives the pause before the next, or `None` to pause until [`Self::wake`].
    pub fn start(name: &str, mut step: impl FnMut() -> Option<Duration> + Send + 'static) -> Self {
        let (wakes, woken) = mpsc::sync_channel(1);
        let repeat = move || {
            while woken.recv_timeout(step().unwrap_or(Duration::MAX)) != Err(RecvTimeoutError::Disconnected) {}
        };
        spawn(name, Box::new(repeat));
        Self { wakes }
    }

    /// Ends the present pause, or the next if a step is under way.
    pub fn wake(&self) {
        _ = self.wakes.try_send(());
    }
}
