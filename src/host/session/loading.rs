//! Replacing what is in the calculator.

use std::sync::Arc;

use super::{Loaded, Mode, Session, State};
use crate::calculator::{Calculator, Engine};
use crate::diagnostic::Diagnostic;
use crate::machine::{Address, Cycles, Model};
use crate::package::Options;
use crate::program::Program;
use crate::program::state::SavedState;

/// Enough for any game to set itself up. A long calculation goes on at the user's pace.
const HURRIED_SECONDS: f64 = 300.0;
/// Short enough to read out to a friend.
const SEEDS: std::ops::Range<u64> = 1..1_000_000;

impl State {
    fn restored(save: &Program, saved: &SavedState, calculator: Calculator) -> Self {
        let loaded = saved.program.as_ref().map(|played| Loaded::resumed(save, played, &calculator));
        let mut state = Self::of(calculator);
        if !saved.switched_on {
            state.mode = Mode::Off;
        } else if !state.is_idle() && loaded.as_ref().is_some_and(|loaded| !loaded.at_stop) {
            state.mode = Mode::Started;
        }
        state.keys.waiting.extend(&saved.waiting);
        state.loaded = loaded.map(Arc::new);
        state
    }

    fn with(program: Program, options: Options, calculator: Calculator) -> Self {
        let loaded = Loaded::new(program, options, &calculator);
        Self { loaded: Some(Arc::new(loaded)), ..Self::of(calculator) }
    }
}

impl Session {
    /// Loads a program and queues its start keys. A failure changes nothing.
    pub fn open(&mut self, program: Program, mut options: Options) -> Result<(), Diagnostic> {
        if program.package().is_some() {
            options.seed.get_or_insert_with(|| rand::random_range(SEEDS));
        }
        let calculator = program.load(&self.engine(), &options);
        if let Some(saved) = program.state() {
            // The built-in engine can finish what it began, and hand over afterwards.
            let calculator = calculator.or_else(|error| program.load(&Engine::Builtin, &options).or(Err(error)))?;
            self.replace(State::restored(&program, saved, calculator));
            return Ok(());
        }
        let mut state = State::with(program.clone(), options, calculator?);
        state.keys.waiting.extend(program.start_keys());
        // Pasted text has no file to go back to.
        state.has_own_work = program.path().is_none() && program.package().is_none();
        self.replace(state);
        if self.waiting_keys() > 0 {
            self.timing.hurried_until = self.calculator().cycles() + Cycles::from_seconds(HURRIED_SECONDS);
        }
        Ok(())
    }

    /// Loads the same program afresh.
    pub fn restart(&mut self, options: Options) -> Result<(), Diagnostic> {
        self.loaded().map(|loaded| loaded.program.clone()).map_or(Ok(()), |program| self.open(program, options))
    }

    /// Loads the editor's steps and sets the counter to 00. The registers and the stack are kept.
    pub fn load_steps(&mut self, code: &[u8], source: &str) {
        let mut calculator = self.blank(self.calculator().model());
        let kept = self.calculator().memory();
        calculator.edit(|memory| {
            (memory.stack, memory.registers) = (kept.stack, kept.registers);
            (memory.program, memory.counter) = (code.to_vec(), Address(0));
        });
        let program = self.loaded().map(|loaded| loaded.program.clone());
        let loaded = program.or_else(|| Program::read("untitled", source.as_bytes()).ok()).map(|program| {
            let mut loaded =
                self.loaded().cloned().unwrap_or_else(|| Loaded::new(program, Options::default(), &calculator));
            loaded.source = Some(source.to_owned());
            loaded.at_stop = false;
            Arc::new(loaded)
        });
        self.replace(State { loaded, cheating: self.state.cheating, has_own_work: true, ..State::of(calculator) });
    }

    /// Loads a program's steps and nothing else, and sets the counter to 00.
    pub fn load_steps_alone(&mut self, program: &Program) -> Result<(), Diagnostic> {
        self.load_program(program.clone(), false)
    }

    /// Loads another text of the loaded program, as [`Self::load_program`] does.
    pub fn load_source(&mut self, source: &str, keep_counter: bool) -> Result<(), Diagnostic> {
        self.load_program(Program::read("untitled", source.as_bytes())?, keep_counter)
    }

    /// Loads a program's steps, and keeps the registers and the stack.
    pub fn load_program(&mut self, program: Program, keep_counter: bool) -> Result<(), Diagnostic> {
        let options = Options::default().with_model(self.calculator().model());
        let mut calculator = program.load(&self.engine(), &options)?;
        let kept = self.calculator().memory();
        calculator.set_angle(self.calculator().angle());
        calculator.edit(|memory| {
            memory.stack = kept.stack;
            memory.registers = kept.registers;
            if keep_counter {
                memory.counter = kept.counter;
                memory.returns = kept.returns;
            }
        });
        let state = State::with(program, options, calculator);
        self.replace(State { cheating: self.state.cheating, has_own_work: true, ..state });
        Ok(())
    }

    /// Switching off loses everything, as on the real machine, but can be undone.
    pub fn set_power(&mut self, on: bool) {
        if on && !self.is_on() {
            self.state.mode = Mode::Manual;
            self.revision += 1;
        } else if !on && self.is_on() {
            self.replace(State { mode: Mode::Off, ..State::of(self.blank(self.calculator().model())) });
        }
    }

    /// Swaps the calculator for another model, keeping the steps and registers that it has room for.
    pub fn set_model(&mut self, model: Model) {
        if model == self.calculator().model() {
            return;
        }
        let kept = self.calculator().memory();
        let mut state = State::of(self.blank(model));
        state.calculator.edit(|memory| {
            memory.program = kept.program;
            memory.registers = kept.registers;
            memory.stack = kept.stack;
        });
        if !self.is_on() {
            state.mode = Mode::Off;
        }
        state.loaded.clone_from(&self.state.loaded);
        state.has_own_work = self.state.has_own_work;
        self.replace(state);
    }

    pub fn saved_state(&self) -> SavedState {
        self.state.saved()
    }

    fn blank(&self, model: Model) -> Calculator {
        let mut calculator = Calculator::new(model, &self.engine());
        calculator.set_angle(self.calculator().angle());
        calculator
    }
}
