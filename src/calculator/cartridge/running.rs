//! Runs the calculator through its requests, so that from outside it seems never to have stopped.

use super::inserted::{Fault, Inserted, Task};
use super::sheet::Sheet;
use crate::calculator::core::Core;
use crate::machine::{
    Activity, Address, Cycles, Display, Flow, Halt, Key, Language, Model, Opcode, Place, Step, Watcher,
};

/// `.`, `/-/` and `ВП` work on the tube's copy of X.
const EDITS_THE_TUBE: std::ops::RangeInclusive<u8> = 0x0A..=0x0C;
/// After `К`, these keys are `К НОП`, which brings X to the tube, and `К −`, which is ЕГГОГ.
const SHOW_X: Key = Key::D0;
const SHOW_ERROR: Key = Key::Subtract;
/// Far longer than a stop takes, even after the slowest function.
const LONGEST_TASK: Cycles = Cycles(10_000);

impl Inserted {
    pub(in crate::calculator) fn activity(&self, core: &Core) -> Activity {
        match self.task {
            Task::None | Task::Restart => core.activity(),
            _ if self.continues => Activity::Running,
            _ => Activity::Busy,
        }
    }

    /// The caller sees to it that the calculator is not busy.
    pub(in crate::calculator) fn press(&mut self, core: &mut Core, key: Key) {
        let was_idle = core.activity() == Activity::Idle;
        self.continues = was_idle && key == Key::RunStop;
        self.fault = None;
        match self.task {
            Task::None | Task::Restart => {
                if was_idle && key == Key::Return {
                    self.task = Task::Restart;
                }
                core.press(key);
            }
            Task::Starting(_) => self.task = Task::Starting(Some(key)),
            // The program is at a stop already, and now stays there.
            Task::Serve(_) | Task::AfterPrefix(_) | Task::AfterInstruction => {}
        }
    }

    pub(in crate::calculator) fn run(&mut self, core: &mut Core, budget: Cycles, watcher: &mut impl Watcher) -> Halt {
        let deadline = core.cycles() + budget;
        loop {
            let mut finder = RequestFinder {
                watcher,
                sheet: &self.sheets[self.page],
                page_number: self.page,
                model: core.model(),
                task: &mut self.task,
                waiting_key: None,
            };
            let halt = core.run(deadline - core.cycles(), &mut finder);
            if let Some((key, flow)) = finder.waiting_key {
                core.press(key);
                if flow == Flow::Continue {
                    continue;
                }
            }
            if halt != Halt::Settled {
                return halt;
            }
            match self.next_key(core) {
                Some(key) => core.press(key),
                None => {
                    self.task = Task::None;
                    return Halt::Settled;
                }
            }
        }
    }

    /// The calculator has been stopped short of the request that it had fetched, if there was one.
    pub(in crate::calculator) fn abandon_request(&mut self) {
        (self.task, self.continues) = (Task::None, false);
    }

    /// Runs on to the step after a request, so that another engine can take over between two of the program's steps.
    pub(in crate::calculator) fn finish_task(&mut self, core: &mut Core) {
        if self.task != Task::None {
            self.run(core, LONGEST_TASK, &mut NextStep);
        }
    }

    /// Does what is due now that the calculator is idle, and gives the key to press, unless the stop is the user's.
    fn next_key(&mut self, core: &mut Core) -> Option<Key> {
        match self.task {
            Task::None | Task::Starting(_) => None,
            Task::Restart => {
                // After a prefix, or in ПРГ mode, the key meant something else.
                if core.counter() == Address(0) && !core.is_programming() {
                    self.calls.clear();
                    self.kept.clear();
                    self.go_to(core, Place::default());
                }
                None
            }
            // The step before was an error, so the `С/П` was fetched but never run.
            Task::Serve(_) if core.shows_error() => None,
            Task::Serve(step) => match self.serve(core, step) {
                Ok(true) if !self.continues || self.edits_the_tube_after(step) => self.key_with_prefix(SHOW_X),
                Ok(_) => self.start(),
                Err(why) => {
                    let [english, russian] = [Language::English, Language::Russian].map(|to| why.get(to).to_owned());
                    self.fault = Some(Fault { place: Place { page: self.page, step }, english, russian });
                    self.continues = false;
                    self.key_with_prefix(SHOW_ERROR)
                }
            },
            Task::AfterPrefix(key) => {
                self.task = Task::AfterInstruction;
                Some(key)
            }
            Task::AfterInstruction => self.start(),
        }
    }

    fn edits_the_tube_after(&self, step: usize) -> bool {
        self.sheets[self.page].cells.get(step + 1).is_some_and(|next| EDITS_THE_TUBE.contains(next))
    }

    fn key_with_prefix(&mut self, key: Key) -> Option<Key> {
        self.task = Task::AfterPrefix(key);
        Some(Key::K)
    }

    fn start(&mut self) -> Option<Key> {
        self.task = Task::Starting(None);
        self.continues.then_some(Key::RunStop)
    }
}

struct NextStep;

impl Watcher for NextStep {
    fn step(&mut self, _step: Step) -> Flow {
        Flow::Pause
    }
}

/// Stands between the engine and the caller's watcher. It notes requests, adds the page, and hides served stops.
struct RequestFinder<'a, W> {
    watcher: &'a mut W,
    sheet: &'a Sheet,
    page_number: usize,
    model: Model,
    task: &'a mut Task,
    /// A key that the running program can now be given, and the watcher's answer at that step.
    waiting_key: Option<(Key, Flow)>,
}

impl<W: Watcher> Watcher for RequestFinder<'_, W> {
    fn wants_light(&self) -> bool {
        self.watcher.wants_light() && matches!(self.task, Task::None | Task::Restart)
    }

    fn lit(&mut self, display: &Display, until: Cycles, span: Cycles) {
        self.watcher.lit(display, until, span);
    }

    #[inline(always)]
    fn step(&mut self, step: Step) -> Flow {
        let flow = self.watcher.step(Step { page: self.page_number, ..step });
        if step.opcode == Opcode::STOP && self.sheet.operation(step.address.cell(self.model)).is_some() {
            *self.task = Task::Serve(step.address.cell(self.model));
        } else if !matches!(self.task, Task::None)
            && let Task::Starting(Some(key)) = std::mem::replace(self.task, Task::None)
        {
            self.waiting_key = Some((key, flow));
            return Flow::Pause;
        }
        flow
    }
}
