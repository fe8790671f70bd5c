//! The Guide's course: where the learner is in it, and what their keys have done.

mod goal;
mod lessons;
#[cfg(test)]
mod tests;
mod view;

use std::collections::BTreeSet;

use goal::{PATIENCE, Progress, Verdict, keys_in};
use lessons::{LESSONS, Lesson, Task};

use super::{Request, WindowContext};
use crate::formats::Action;
use crate::host::{Session, Stamp};
use crate::machine::{Key, Memory, Number};
use crate::program::state::Deed;

/// The ids of the lessons whose exercises have been done.
pub type Finished = BTreeSet<String>;

#[derive(Default)]
pub struct Course {
    lesson: usize,
    /// Past the last once the lesson is over.
    task: usize,
    /// Whether it has been on view yet. Until then no key counts.
    is_begun: bool,
    /// How many keys had been pressed when the task came up.
    mark: Option<u64>,
    verdict: Verdict,
    judged: Option<Stamp>,
    shows_solution: bool,
    /// On a phone, the task stays above the keys.
    is_pinned: bool,
}

impl Course {
    /// Call in every frame, since on a phone the keys and the Guide are never on view together.
    pub fn follow(&mut self, ctx: &egui::Context, session: &Session, finished: &mut Finished) {
        let Some(task) = self.task().filter(|_| self.is_begun && !session.is_working()) else { return };
        let pressed = session.tape().pressed();
        let mark = *self.mark.insert(self.mark.map_or(pressed, |mark| mark.min(pressed)));
        if self.judged.replace(session.stamp()) == Some(session.stamp()) {
            return;
        }
        self.verdict = task.goal.judge(session, mark);
        if let Verdict::Done(end) = self.verdict {
            if self.is_exercise() {
                finished.insert(self.lesson().id.to_owned());
            }
            self.go_to(self.lesson, self.task + 1);
            self.mark = Some(end);
            ctx.request_repaint();
        }
    }

    fn go_to(&mut self, lesson: usize, task: usize) {
        *self = Self { lesson, task, is_begun: true, is_pinned: self.is_pinned, ..Self::default() };
    }

    const fn lesson(&self) -> &'static Lesson {
        &LESSONS[self.lesson]
    }

    fn task(&self) -> Option<&'static Task> {
        self.lesson().tasks.get(self.task)
    }

    const fn is_exercise(&self) -> bool {
        self.task + 1 == self.lesson().tasks.len()
    }

    fn keyed(&self, session: &Session) -> Vec<Action> {
        self.mark.map(|mark| session.tape().keyed_since(mark)).unwrap_or_default()
    }

    fn progress(&self, session: &Session, task: &Task) -> Progress {
        Progress::of(&self.keyed(session), &keys_in(task.keys))
    }

    /// Takes a fresh calculator as the tasks before this one leave it, and then types `keys`. Undo brings back the old.
    fn start_afresh(&mut self, window: &mut WindowContext, keys: Vec<Action>) {
        let earlier: Vec<Action> =
            self.lesson().tasks[..self.task].iter().flat_map(|task| keys_in(task.keys)).collect();
        self.mark = Some(window.session.tape().pressed() + earlier.len() as u64);
        window.change(|session| {
            session.type_afresh(earlier);
            session.finish(PATIENCE);
            session.key_set_up(Vec::new(), keys);
        });
        window.requests.push(Request::Say(window.words.get("said-lesson-cleared")));
    }

    /// Presses the task's keys, on a fresh calculator if here they would fail or write over anything.
    fn demonstrate(&mut self, window: &mut WindowContext, task: &Task) {
        let (session, keys) = (window.session, keys_in(task.keys));
        // Whatever was half typed must not become part of the first number.
        let clear = session.calculator().is_entering().then_some(Action::Key(Key::Clear));
        let actions: Vec<Action> = clear.into_iter().chain(keys.clone()).collect();
        let mut copy = session.clone();
        copy.type_actions(actions.clone());
        let is_harmless = session.loaded().is_none()
            && copy.finish(PATIENCE)
            && matches!(task.goal.judge(&copy, session.tape().pressed()), Verdict::Done(_))
            && loses_nothing(&session.calculator().memory(), &copy.calculator().memory());
        if is_harmless {
            self.mark = Some(session.tape().pressed());
            window.change(|session| session.type_actions(actions));
        } else {
            self.start_afresh(window, keys);
        }
    }

    /// Undoes the keys that were not the task's.
    fn take_back(&self, window: &mut WindowContext, task: &'static Task) {
        let Some(mark) = self.mark else { return };
        window.change(move |session| {
            while Progress::of(&session.tape().keyed_since(mark), &keys_in(task.keys)).astray > 0
                && matches!(session.last_deed(), Some(Deed::Key | Deed::Keys))
            {
                session.undo();
                // Keys that were typed ahead are on the tape only once they have been taken.
                session.finish(PATIENCE);
            }
        });
    }
}

fn loses_nothing(before: &Memory, after: &Memory) -> bool {
    let is_blank = before.program.iter().all(|&cell| cell == 0);
    let mut registers = before.registers.iter().zip(&after.registers);
    (is_blank || before.program == after.program) && registers.all(|(old, new)| *old == Number::ZERO || old == new)
}
