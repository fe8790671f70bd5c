//! Replacing what is in the calculator.

use std::collections::HashMap;
use std::sync::Arc;

use super::state::{Mode, State};
use super::{Loaded, Session};
use crate::calculator::cartridge::Inserted;
use crate::calculator::{Calculator, Engine};
use crate::diagnostic::Diagnostic;
#[cfg(feature = "gui")]
use crate::formats::{Export, Origin};
#[cfg(feature = "gui")]
use crate::machine::Language;
use crate::machine::{Address, Cycles, Model, Place};
use crate::package::Options;
use crate::program::Program;
use crate::program::state::SavedState;
use crate::program::stop::Stop;

/// Enough for any game to set itself up. A long calculation goes on at the user's pace.
const HURRIED_SECONDS: f64 = 300.0;

impl State {
    fn opened(program: &Program, mut options: Options, engine: &Engine) -> Result<Self, Diagnostic> {
        if program.package().is_some() {
            options = options.seeded();
        }
        let program = &program.suited_to(&options)?;
        let calculator = program.load(engine, &options)?;
        if let Some(saved) = program.state() {
            return Ok(Self::restored(program, saved, calculator));
        }
        let mut state = Self::with(program.clone(), options, calculator);
        state.keys.waiting.extend(program.start_keys());
        // Pasted text has no file to go back to.
        state.has_own_work = program.path().is_none() && program.package().is_none();
        Ok(state)
    }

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
    /// A session that starts with a program, whose start keys are queued.
    pub fn with_program(program: &Program, options: Options, engine: &Engine) -> Result<Self, Diagnostic> {
        State::opened(program, options, engine).map(Self::of)
    }

    /// Loads a program and queues its start keys. A failure changes nothing.
    pub fn open(&mut self, program: Program, options: Options) -> Result<(), Diagnostic> {
        let mut state = State::opened(&program, options.clone(), &self.engine());
        if state.is_err() && program.state().is_some() {
            // The built-in engine can finish what it began, and hand over afterwards.
            state = State::opened(&program, options, &Engine::Builtin).or(state);
        }
        self.replace(state?);
        if !program.start_keys().is_empty() {
            self.timing.hurried_until = self.calculator().cycles() + Cycles::from_seconds(HURRIED_SECONDS);
        }
        Ok(())
    }

    /// Loads an edited text, with the options that the loaded program has if it is that program's.
    ///
    /// A listing keeps the registers, and starts from step 00. Python starts afresh, as its variables may have moved.
    pub fn load_edited(&mut self, program: &Program, keep_counter: bool) -> Result<(), Diagnostic> {
        let is_same_package =
            self.loaded().is_some_and(|loaded| loaded.program.file() == program.file()) && program.package().is_some();
        let mut options = match self.loaded() {
            Some(loaded) if is_same_package => loaded.options.clone(),
            _ => Options::default(),
        };
        if program.package().is_none() {
            options.model = Some(self.calculator().model());
        }
        let mut state = State::opened(program, options, &self.engine())?;
        if keep_counter || !program.is_python() {
            state.keys.waiting.clear();
            self.carry_over(&mut state.calculator, program, keep_counter);
        }
        if let Some(loaded) = &mut state.loaded {
            let loaded = Arc::make_mut(loaded);
            loaded.opening = Stop::of(&state.calculator);
            if keep_counter {
                let place = self.next_place();
                let place = self.debugger.source().follow_place(place, &loaded.source_map).unwrap_or(place);
                state.calculator.go_to(place);
                if self.is_ready() && self.loaded().is_some_and(|old| !old.stops.is_empty()) {
                    loaded.record_stop(&state.calculator);
                }
            }
        }
        self.replace(State { cheating: self.state.cheating, has_own_work: true, ..state });
        Ok(())
    }

    /// Loads a program's steps and nothing else, and sets the counter to 00.
    pub fn load_steps_alone(&mut self, program: &Program) -> Result<(), Diagnostic> {
        let options = Options::default().with_model(self.calculator().model());
        let mut state = State::opened(program, options, &self.engine())?;
        if program.state().is_some() {
            // The rest of a save is not wanted, and it may be in mid-run.
            let steps = state.calculator.memory().program;
            state = State::of(self.blank(self.calculator().model()));
            state.calculator.edit(|memory| memory.program = steps);
        }
        let kept = self.calculator().memory();
        state.keys.waiting.clear();
        state.calculator.set_angle(self.calculator().angle());
        state.calculator.edit(|memory| {
            memory.stack = kept.stack;
            memory.registers = kept.registers;
            memory.counter = Address(0);
        });
        self.replace(State { has_own_work: true, ..state });
        Ok(())
    }

    /// The step that runs next: in a pause the one that has been fetched, and otherwise the counter's.
    pub fn next_place(&self) -> Place {
        let calculator = self.calculator();
        match self.debugger.current_place(calculator.model()) {
            Some(place) if !self.state.is_idle() => place,
            _ => Place { page: calculator.page(), step: calculator.memory().counter.cell(calculator.model()) },
        }
    }

    /// Gives a freshly loaded calculator this one's numbers, but for those that its listing sets itself.
    fn carry_over(&self, fresh: &mut Calculator, program: &Program, keep_everything: bool) {
        let mut kept = self.calculator().memory();
        let listing = if keep_everything { None } else { program.listing(fresh.model()) };
        for &(slot, number) in listing.iter().flat_map(|listing| &listing.presets) {
            // The load would have failed for a register that the model lacks.
            _ = slot.write(&mut kept, number);
        }
        fresh.set_angle(listing.and_then(|listing| listing.angle).unwrap_or(self.calculator().angle()));
        fresh.edit(|memory| {
            memory.stack = kept.stack;
            memory.registers = kept.registers;
            if keep_everything {
                memory.returns = kept.returns;
            }
        });
        if keep_everything
            && let Some(old) = self.calculator().cartridge()
            && let Some(new) = fresh.cartridge_mut()
        {
            copy_words(old, new);
        }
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

    /// What an export is written from. Python is written as it starts, since running uses up its presets.
    #[cfg(feature = "gui")]
    pub fn to_export(&self, format: Export, language: Language) -> (Calculator, Origin) {
        let calculator = self.calculator().clone();
        let Some(loaded) = self.loaded() else { return (calculator, Origin::default()) };
        let origin =
            loaded.program.origin(language, loaded.intact && loaded.stops.is_empty() && !self.state.has_own_work);
        if origin.compiled.is_some()
            && loaded.intact
            && format != Export::Android
            && let Ok(fresh) = loaded.program.load(&Engine::Builtin, &loaded.options)
        {
            return (fresh, origin);
        }
        (calculator, Origin { compiled: None, ..origin })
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

/// Blocks are matched by name, as far as both go.
fn copy_words(old: &Inserted, new: &mut Inserted) {
    let contents = Arc::clone(new.contents());
    let numbers: HashMap<&str, usize> =
        old.contents().blocks.iter().map(|block| block.name.as_str()).zip(0..).collect();
    for (number, block) in contents.blocks.iter().enumerate().filter(|(_, block)| block.writable) {
        let Some(&old_number) = numbers.get(block.name.as_str()) else { continue };
        for (index, word) in (0..block.words.len()).map_while(|index| old.word(old_number, index)).enumerate() {
            new.set_word(number, index, word);
        }
    }
}
