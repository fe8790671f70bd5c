//! Drives a session on a thread of its own, so that turbo never holds up the window.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use parking_lot::{Condvar, Mutex, MutexGuard};

use super::{Next, Session};

pub struct Runner {
    shared: Arc<Shared>,
    worker: Option<JoinHandle<()>>,
}

struct Shared {
    session: Mutex<Session>,
    work: Condvar,
    closing: AtomicBool,
}

/// The session, held. The worker looks for new work when this is dropped.
pub struct Held<'a> {
    session: MutexGuard<'a, Session>,
    work: &'a Condvar,
}

impl Runner {
    /// With no thread: the caller calls [`Session::advance`].
    pub fn manual(session: Session) -> Self {
        let shared = Shared { session: Mutex::new(session), work: Condvar::new(), closing: AtomicBool::new(false) };
        Self { shared: Arc::new(shared), worker: None }
    }

    /// Calls `wake` whenever the calculator starts work or comes to rest.
    pub fn spawn(session: Session, wake: impl Fn() + Send + 'static) -> Self {
        let mut runner = Self::manual(session);
        let shared = Arc::clone(&runner.shared);
        runner.worker = Some(thread::spawn(move || shared.drive(&wake)));
        runner
    }

    pub fn lock(&self) -> Held<'_> {
        Held { session: self.shared.session.lock(), work: &self.shared.work }
    }
}

impl Shared {
    fn drive(&self, wake: &impl Fn()) {
        let mut session = self.session.lock();
        let mut resting = true;
        while !self.closing.load(Ordering::Relaxed) {
            let had_work = session.is_working();
            let next = session.advance(Instant::now());
            let was_resting = std::mem::replace(&mut resting, next == Next::WhenWoken);
            if had_work && (was_resting || resting) {
                // The window may be waiting for the session while it holds what `wake` needs.
                MutexGuard::unlocked(&mut session, wake);
                continue;
            }
            match next {
                // A fair unlock lets a waiting window in before the next slice.
                Next::Now => MutexGuard::bump(&mut session),
                Next::After(pause) => _ = self.work.wait_for(&mut session, pause),
                Next::WhenWoken => self.work.wait(&mut session),
            }
        }
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        {
            let _session = self.shared.session.lock();
            self.shared.closing.store(true, Ordering::Relaxed);
            self.shared.work.notify_one();
        }
        // A worker's panic has already been printed.
        let _ = self.worker.take().map(JoinHandle::join);
    }
}

impl Deref for Held<'_> {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}

impl DerefMut for Held<'_> {
    fn deref_mut(&mut self) -> &mut Session {
        &mut self.session
    }
}

impl Drop for Held<'_> {
    fn drop(&mut self) {
        if self.session.is_working() {
            self.work.notify_one();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;
    use std::time::Duration;

    use super::*;
    use crate::host::Pace;
    use crate::package::Options;
    use crate::program::Program;
    use crate::{Activity, Engine, Key, Model};

    #[test]
    fn the_session_can_be_reached_and_stopped_while_an_endless_loop_runs_flat_out() {
        let mut session = Session::new(Model::Mk61, &Engine::Builtin);
        session.open(Program::read("loop", "КНОП БП 00".as_bytes()).unwrap(), Options::default()).unwrap();
        session.set_pace(Pace { turbo: true, ..Pace::default() });
        let (wake, woken) = mpsc::channel();
        let runner = Runner::spawn(session, move || _ = wake.send(()));
        let wait = || woken.recv_timeout(Duration::from_secs(60)).unwrap();

        runner.lock().tap(Key::RunStop);
        wait();
        assert_eq!(runner.lock().calculator().activity(), Activity::Running);
        runner.lock().tap(Key::RunStop);
        wait();
        assert_eq!(runner.lock().calculator().activity(), Activity::Idle);
    }
}
