//! Talking to a Python program: giving it lines, going on past its `print`s, and starting it again on the object tier.

use std::sync::Arc;

use super::Session;
use super::state::State;
use crate::formats::{Action, parse_keys};
use crate::machine::{Activity, Key, Text, text};
use crate::program::state::Deed;
use crate::python::{DebugInfo, Delivery, Restart, StopInfo, StopKind, Turn};

const GO: Action = Action::Key(Key::RunStop);

impl State {
    /// The loaded program's, while it is Python and is still what is in the calculator.
    fn python(&self) -> Option<Arc<DebugInfo>> {
        self.loaded.as_ref().filter(|loaded| loaded.intact)?.program.source_map().python.clone()
    }

    /// Call when the calculator, or the program in it, has changed.
    pub(super) fn keep_watch(&mut self) {
        match self.python() {
            Some(python) => python.watch(&mut self.calculator),
            None => self.calculator.set_watch(None),
        }
    }

    /// Call just before `С/П` sets the idle calculator off.
    pub(super) fn set_off(&mut self) {
        if let (Some(python), Some(loaded)) = (self.python(), &mut self.loaded) {
            Arc::make_mut(loaded).dialogue.set_off(&python, &self.calculator);
        }
    }

    /// Queues the keys that give a line to the program, or else says how it must start again.
    fn deliver(&mut self, line: &str) -> Result<Option<Restart>, Text> {
        let (Some(python), Some(loaded)) = (self.python(), &mut self.loaded) else {
            return Err(text!("no Python program is loaded", "программа на Python не загружена"));
        };
        let number = match Arc::make_mut(loaded).dialogue.answer(&python, &mut self.calculator, line)? {
            Delivery::Outgrows(restart) => return Ok(Some(restart)),
            Delivery::ToKey(number) => {
                parse_keys("", &number.to_plain_string()).map_err(|why| why.message().clone())?
            }
            Delivery::Done => Vec::new(),
        };
        let keys = [self.end_of_typing(None), &number, &[GO]].concat();
        self.keys.push_first(&keys);
        Ok(None)
    }
}

impl Session {
    /// The `print` or `input` that a Python program waits at.
    pub fn python_stop(&self) -> Option<&StopInfo> {
        let is_there = self.is_ready() && !self.state.has_left_stop() && self.state.stops_made() > 0;
        let python = self.game().filter(|_| is_there)?.program.source_map().python.as_ref()?;
        python.stop(self.calculator().last_place()).filter(|_| !self.calculator().display().is_error())
    }

    /// Has a program with a console go on past its `print`s, until a key of the calculator is pressed.
    pub fn pass_prints(&mut self) {
        self.state.keys.passes_prints = self.game().is_some_and(|game| game.program.has_transcript());
    }

    pub fn passes_prints(&self) -> bool {
        self.state.keys.passes_prints
    }

    /// Stops it whether it is running or is being taken past a `print`.
    pub fn stop_python(&mut self) {
        self.state.keys.passes_prints = false;
        if self.calculator().activity() == Activity::Running {
            self.tap(Key::RunStop);
        }
    }

    /// Why [`Self::answer`] would not take this line.
    pub fn refusal_of(&self, line: &str) -> Option<Text> {
        self.state.clone().deliver(line).err()
    }

    /// Gives a line to the `input` that Python waits at. A failure changes nothing.
    pub fn answer(&mut self, line: &str) -> Result<(), Text> {
        if self.python_stop().is_none() {
            return Err(text!("the program is not asking anything", "программа ничего не спрашивает"));
        }
        let mut answered = self.state.clone();
        let outgrown = match answered.deliver(line)? {
            Some(restart) => Some(self.outgrown(&answered, &restart)?),
            None => None,
        };
        self.begin(Deed::Move);
        self.debugger.resume();
        self.state = State { is_touched: true, is_final: false, ..answered };
        if let Some(state) = outgrown {
            self.start_again(state);
        }
        Ok(())
    }

    /// Has the `input` that Python waits at raise `EOFError`. Gives `false` on the numeric tier, which cannot catch it.
    pub fn end_input(&mut self) -> bool {
        let (Some(python), Some(loaded)) = (self.state.python(), &mut self.state.loaded) else { return false };
        let is_told = Arc::make_mut(loaded).dialogue.end_input(&python, &mut self.state.calculator);
        if is_told {
            self.queue(Deed::Move, vec![GO]);
        }
        is_told
    }

    /// Call when the program has stopped by itself.
    pub(super) fn meet_stop(&mut self) {
        let python = self.state.python();
        let outgrowth = |python: &Arc<DebugInfo>| self.loaded()?.dialogue.outgrowth(python, self.calculator());
        if let Some(restart) = python.as_ref().and_then(outgrowth)
            && let Ok(state) = self.outgrown(&self.state, &restart)
        {
            return self.start_again(state);
        }
        let state = &mut self.state;
        let Some(loaded) = state.loaded.as_mut().map(Arc::make_mut) else { return };
        let Some(python) = python else { return loaded.record_stop(&state.calculator, None) };
        match loaded.dialogue.read(&python, &state.calculator) {
            Turn::Repeats(line) => {
                // The object tier refuses only a line that is too long, and then it is asked for again.
                if line.is_none_or(|line| state.deliver(&line).is_err()) {
                    state.keys.push_first(&[GO]);
                }
            }
            Turn::Says(remark) => {
                let stop = python.stop(state.calculator.last_place()).filter(|_| remark.failure.is_none());
                let is_print = stop.is_some_and(|stop| stop.kind == StopKind::Print && !stop.is_last);
                loaded.record_stop(&state.calculator, Some(remark));
                if is_print && state.keys.passes_prints && state.keys.waiting.is_empty() {
                    state.keys.waiting.push_back(GO);
                }
            }
        }
    }

    /// The program on the object tier, about to repeat a run.
    fn outgrown(&self, old: &State, restart: &Restart) -> Result<State, Text> {
        let Some(loaded) = &old.loaded else { return Ok(old.clone()) };
        let (program, mut calculator) =
            loaded.program.outgrown(restart, &self.engine()).map_err(|refusal| refusal.message().clone())?;
        calculator.set_angle(old.calculator.angle());
        let loaded = loaded.repeated_by(program, &calculator);
        let mut state =
            State { loaded: Some(Arc::new(loaded)), is_touched: true, game: old.game, ..State::of(calculator) };
        state.keys.passes_prints = old.keys.passes_prints;
        state.keys.waiting.extend([GO].iter().chain(&old.keys.waiting));
        Ok(state)
    }

    /// The moments of the old calculator are not this one's, so Undo goes back across a load, to before the last deed.
    fn start_again(&mut self, state: State) {
        if self.history.near_past().next().is_some() {
            let before = self.history.back(1, self.present());
            self.history.record(Deed::Load, before);
        }
        self.history.forget_future();
        let cheating = self.cheating;
        self.install(state, true);
        self.cheating = cheating;
    }
}
