//! Replacing what is in the calculator.

use std::collections::HashMap;
use std::sync::Arc;

use super::state::State;
use super::{Loaded, Session};
use crate::calculator::cartridge::Inserted;
use crate::calculator::{Calculator, Engine};
use crate::diagnostic::Diagnostic;
use crate::formats::{Action, Export, Origin};
use crate::machine::{Address, Language, Model, Place};
use crate::package::Options;
use crate::program::Program;
use crate::program::state::{Deed, Mode};

impl State {
    fn opened(program: &Program, mut options: Options, engine: &Engine) -> Result<Self, Diagnostic> {
        if let Some(moments) = program.state() {
            return Self::restored(program, moments, &options, engine);
        }
        if program.is_guided() {
            options = options.seeded();
        }
        let program = program.suited_to(&options)?;
        let mut state = Self::of(program.load(engine, &options)?);
        state.keys.waiting.extend(program.start_keys());
        state.loaded = Some(Arc::new(Loaded::new(program, options, &state.calculator)));
        Ok(state)
    }
}

impl Session {
    /// A session that starts with a program, whose start keys are queued.
    pub fn with_program(program: &Program, options: Options, engine: &Engine) -> Result<Self, Diagnostic> {
        let state = State::opened(program, options, engine)?;
        let mut session = Self::new(state.calculator.model(), engine);
        session.install(state, true);
        Ok(session)
    }

    /// Loads a program and queues its start keys. A failure changes nothing.
    pub fn open(&mut self, program: Program, options: Options) -> Result<(), Diagnostic> {
        let mut state = State::opened(&program, options.clone(), &self.engine());
        if state.is_err() && program.state().is_some() {
            // The built-in engine can finish what it began, and hand over afterwards.
            state = State::opened(&program, options, &Engine::Builtin).or(state);
        }
        self.replace(Deed::Load, state?);
        if !program.start_keys().is_empty() {
            self.hurry();
        }
        Ok(())
    }

    /// Loads an edited text, with the options that the loaded program has if it is that program's.
    ///
    /// A listing keeps the registers, and starts from step 00. Python starts afresh, as its variables may have moved.
    pub fn load_edited(&mut self, program: &Program, keep_counter: bool) -> Result<(), Diagnostic> {
        let options = match self.loaded() {
            _ if !program.is_guided() => Options::default().with_model(self.calculator().model()),
            Some(loaded) if loaded.program.file() == program.file() => loaded.options.clone(),
            _ => Options::default(),
        };
        let mut state = State::opened(program, options, &self.engine())?;
        if keep_counter || !program.is_python() {
            state.keys.waiting.clear();
            self.carry_over(&mut state.calculator, program, keep_counter);
            state.is_touched = self.state.is_touched;
        }
        if let Some(loaded) = &mut state.loaded {
            let loaded = Arc::make_mut(loaded);
            loaded.open_at(&state.calculator);
            if keep_counter {
                let place = self.next_place();
                let place = self.debugger.source().follow_place(place, loaded.program.source_map()).unwrap_or(place);
                state.calculator.go_to(place);
                if self.is_ready() && self.state.stops_made() > 0 {
                    loaded.record_stop(&state.calculator, None);
                }
            }
        }
        let cheating = self.cheating;
        self.replace(Deed::Load, state);
        self.cheating = cheating;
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
        self.replace(Deed::Load, State { is_touched: true, ..state });
        Ok(())
    }

    /// Types keys on a fresh calculator, which takes this one's place as a load does.
    pub fn type_afresh(&mut self, actions: Vec<Action>) {
        let mut state = State::of(self.blank(self.calculator().model()));
        state.keys.waiting.extend(actions);
        self.replace(Deed::Load, state);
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
        let listing = if keep_everything { None } else { program.listing() };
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
            self.replace(
                Deed::SwitchOff,
                State { mode: Mode::Off, ..State::of(self.blank(self.calculator().model())) },
            );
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
        state.is_touched = self.state.is_touched;
        self.replace(Deed::Model, state);
    }

    /// What an export is written from. Python is written as it starts, since running uses up its presets.
    pub fn to_export(&self, format: Export, language: Language) -> (Calculator, Origin) {
        let calculator = self.calculator().clone();
        let Some(loaded) = self.loaded() else { return (calculator, Origin::default()) };
        let is_as_loaded = loaded.intact && loaded.stops.is_empty() && !self.state.is_touched;
        if loaded.program.is_python()
            && loaded.intact
            && format != Export::Android
            && let Ok(program) = loaded.program.suited_to(&loaded.options)
            && let Ok(fresh) = program.load(&Engine::Builtin, &loaded.options)
        {
            return (fresh, program.origin(language, is_as_loaded));
        }
        let origin = loaded.program.origin(language, is_as_loaded);
        (calculator, Origin { compiled: None, files: origin.files.filter(|_| loaded.intact), ..origin })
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
