//! Work that must not hold up a frame. It gets a thread, or in a browser a turn between two frames.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use parking_lot::Mutex;

pub use super::system::Repeating;
use super::system::Task;
use crate::diagnostic::Diagnostic;
use crate::machine::text;

/// Dropping a job does not stop it.
pub struct Job<T> {
    task: Task,
    result: Arc<Mutex<Option<Result<T, Diagnostic>>>>,
}

impl<T: Send + 'static> Job<T> {
    /// Calls `wake` once [`Self::poll`] has the result.
    pub fn start(work: impl FnOnce() -> T + Send + 'static, wake: impl FnOnce() + Send + 'static) -> Self {
        let result = Arc::new(Mutex::new(None));
        let shared = Arc::clone(&result);
        let task = Task::start(move || {
            let outcome = catch_panic(work);
            *shared.lock() = Some(outcome);
            wake();
        });
        Self { task, result }
    }

    /// Gives the result once. It is an error if the work panicked.
    pub fn poll(&self) -> Option<Result<T, Diagnostic>> {
        self.result.lock().take()
    }

    /// Waits for a result that [`Self::poll`] has not given yet.
    pub fn wait(self) -> Result<T, Diagnostic> {
        self.task.finish();
        self.result.lock().take().unwrap_or_else(|| Err(internal_error("a job ended without a result")))
    }
}

/// Turns a panic into a report. In a browser a panic ends the program instead, and the page says so.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, Diagnostic> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        internal_error(formatted.or(payload.downcast_ref::<&str>().copied()).unwrap_or("panic"))
    })
}

fn internal_error(cause: &str) -> Diagnostic {
    Diagnostic::new("mk61", text!("an internal error: {cause}", "внутренняя ошибка: {cause}"))
        .with_help(text!("this is a fault in mk61; please report it", "это ошибка в самом mk61; сообщите о ней"))
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn the_result_is_there_when_the_caller_is_woken_and_is_given_once() {
        let (wake, woken) = mpsc::channel();
        let job = Job::start(|| 6 * 7, move || wake.send(()).unwrap());
        woken.recv().unwrap();
        assert_eq!(job.poll(), Some(Ok(42)));
        assert_eq!(job.poll(), None);
    }

    #[test]
    fn a_panic_becomes_a_report() {
        let report = Job::<()>::start(|| panic!("step {} is lost", 5 + 2), || ()).wait().unwrap_err();
        assert!(report.to_string().contains("step 7 is lost"), "{report}");
    }
}
