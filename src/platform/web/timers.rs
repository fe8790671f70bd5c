//! Background work, done in turns on the page's one thread.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use wasm_bindgen::closure::Closure;

use super::page;
use crate::platform::clock;

/// How long steps may follow one another before the page gets to draw and take input.
const TURN: Duration = Duration::from_millis(8);

type Step = Box<dyn FnMut() -> Option<Duration>>;

// The closures are kept here, so that their handles are `Send` as on the desktop.
thread_local! {
    static TASKS: RefCell<HashMap<u64, Box<dyn FnOnce()>>> = RefCell::default();
    static REPEATING: RefCell<HashMap<u64, Scheduled>> = RefCell::default();
}

struct Scheduled {
    /// `None` while it runs.
    step: Option<Step>,
    /// Names the one timer that counts, and says whether it is due at once.
    timer: Option<(u64, bool)>,
}

fn new_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

fn call_later(pause: Duration, callback: impl FnOnce() + 'static) {
    page::call_later(Closure::once_into_js(callback), pause.as_secs_f64() * 1e3);
}

/// Work that is done once.
pub struct Task(u64);

impl Task {
    pub fn start(work: impl FnOnce() + Send + 'static) -> Self {
        let id = new_id();
        TASKS.with_borrow_mut(|tasks| tasks.insert(id, Box::new(work)));
        call_later(Duration::ZERO, move || Self(id).finish());
        Self(id)
    }

    /// Does the work now, unless it has had its turn.
    pub fn finish(self) {
        if let Some(work) = TASKS.with_borrow_mut(|tasks| tasks.remove(&self.0)) {
            work();
        }
    }
}

/// Work that is done a step at a time, until this is dropped.
pub struct Repeating(u64);

impl Repeating {
    /// Each step gives the pause before the next, or `None` to pause until [`Self::wake`].
    pub fn start(_name: &str, step: impl FnMut() -> Option<Duration> + Send + 'static) -> Self {
        let id = new_id();
        REPEATING.with_borrow_mut(|all| all.insert(id, Scheduled { step: Some(Box::new(step)), timer: None }));
        schedule(id, Duration::ZERO);
        Self(id)
    }

    pub fn wake(&self) {
        schedule(self.0, Duration::ZERO);
    }
}

impl Drop for Repeating {
    fn drop(&mut self) {
        // Dropped outside the borrow, since the step may own more background work.
        let _ended = REPEATING.with_borrow_mut(|all| all.remove(&self.0));
    }
}

fn with_scheduled<T>(id: u64, action: impl FnOnce(&mut Scheduled) -> Option<T>) -> Option<T> {
    REPEATING.with_borrow_mut(|all| action(all.get_mut(&id)?))
}

fn schedule(id: u64, pause: Duration) {
    with_scheduled(id, |scheduled| {
        if !matches!(scheduled.timer, Some((_, true))) {
            let timer = new_id();
            scheduled.timer = Some((timer, pause.is_zero()));
            call_later(pause, move || take_turn(id, timer));
        }
        Some(())
    });
}

fn take_turn(id: u64, timer: u64) {
    let due = |scheduled: &mut Scheduled| {
        scheduled.timer.take_if(|(current, _)| *current == timer)?;
        scheduled.step.take()
    };
    let Some(mut step) = with_scheduled(id, due) else { return };
    let end = clock::now() + TURN;
    let mut pause = step();
    while pause == Some(Duration::ZERO) && clock::now() < end {
        pause = step();
    }
    with_scheduled(id, |scheduled| scheduled.step.replace(step));
    if let Some(pause) = pause {
        schedule(id, pause);
    }
}
