//! Drives a session in the background, a slice at a time, so that turbo never holds up the window.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::{Mutex, MutexGuard};

use super::{Next, Session};
use crate::diagnostic::Diagnostic;
use crate::platform::clock;
use crate::platform::job::{Repeating, catch_panic};

pub struct Runner {
    shared: Arc<Shared>,
    worker: Option<Repeating>,
}

struct Shared {
    session: Mutex<Session>,
    failure: Mutex<Option<Diagnostic>>,
}

/// The session, held. The worker looks for new work when this is dropped.
pub struct Held<'a> {
    session: MutexGuard<'a, Session>,
    worker: Option<&'a Repeating>,
}

impl Runner {
    /// With no worker: the caller calls [`Session::advance`].
    pub fn manual(session: Session) -> Self {
        Self { shared: Arc::new(Shared { session: Mutex::new(session), failure: Mutex::default() }), worker: None }
    }

    /// Calls `wake` whenever the calculator starts work, comes to rest or fails.
    pub fn spawn(session: Session, wake: impl Fn() + Send + 'static) -> Self {
        Self::spawn_with(session, wake, |session| session.advance(clock::now()))
    }

    fn spawn_with(session: Session, wake: impl Fn() + Send + 'static, advance: fn(&mut Session) -> Next) -> Self {
        let mut runner = Self::manual(session);
        let shared = Arc::clone(&runner.shared);
        let mut was_resting = true;
        let run_slice = move || {
            let mut session = shared.session.lock();
            let had_work = session.is_working();
            let next = catch_panic(|| advance(&mut session)).unwrap_or_else(|failure| {
                // Whatever caused it would cause it again.
                session.set_power(false);
                *shared.failure.lock() = Some(failure);
                Next::WhenWoken
            });
            // A fair unlock lets a waiting window in before the next slice.
            MutexGuard::unlock_fair(session);
            let is_resting = next == Next::WhenWoken;
            if (had_work && (was_resting || is_resting)) || shared.failure.lock().is_some() {
                wake();
            }
            was_resting = is_resting;
            match next {
                Next::Now => Some(Duration::ZERO),
                Next::After(pause) => Some(pause),
                Next::WhenWoken => None,
            }
        };
        runner.worker = Some(Repeating::start("calculator", run_slice));
        runner
    }

    pub fn lock(&self) -> Held<'_> {
        Held { session: self.shared.session.lock(), worker: self.worker.as_ref() }
    }

    /// The report of a panic in the worker, which has switched the calculator off and carries on.
    pub fn take_failure(&self) -> Option<Diagnostic> {
        self.shared.failure.lock().take()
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
        if let Some(worker) = self.worker
            && self.session.is_working()
        {
            worker.wake();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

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

    #[test]
    fn a_panic_in_the_worker_is_reported_and_the_calculator_can_be_used_again() {
        let (wake, woken) = mpsc::channel();
        let advance = |session: &mut Session| {
            let next = session.advance(clock::now());
            assert!(!session.calculator().is_programming(), "a fault of ours");
            next
        };
        let mut session = Session::new(Model::Mk61, &Engine::Builtin);
        session.set_pace(Pace { turbo: true, ..Pace::default() });
        let runner = Runner::spawn_with(session, move || _ = wake.send(()), advance);
        let tap = |key| {
            runner.lock().tap(key);
            while runner.lock().is_working() {
                woken.recv_timeout(Duration::from_secs(60)).unwrap();
            }
        };
        tap(Key::F);
        tap(Key::Exponent);
        assert!(runner.take_failure().unwrap().to_string().contains("a fault of ours"));
        assert!(!runner.lock().is_on());

        runner.lock().set_power(true);
        tap(Key::D7);
        assert_eq!(runner.lock().calculator().display().to_string().trim(), "7.");
    }
}
