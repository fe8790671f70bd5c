//! A session as a saved state, and back.

use std::sync::Arc;

use super::history::History;
use super::state::{Inherits, Keys, State};
use super::{Loaded, Session};
use crate::calculator::{Calculator, Engine, Snapshot};
use crate::debugger::{Pause, Reason};
use crate::diagnostic::Diagnostic;
use crate::machine::Activity;
use crate::package::Options;
use crate::program::Program;
use crate::program::state::{Entry, Mode, Moment, Moments, SavedState};

/// On each side of the present. More would make every autosave slow.
const MOST_SAVED_DEEDS: usize = 100;

impl State {
    /// `save` is the program that a state has been opened as.
    pub(super) fn restored(
        save: &Program,
        moments: &Moments,
        options: &Options,
        engine: &Engine,
    ) -> Result<Self, Diagnostic> {
        // A pause is inside a step, which only the engine that began it can finish.
        let engine = if moments.now.pause.is_some() { own_engine(&moments.now, engine) } else { engine };
        Ok(Self::at(&moments.now, save.load(engine, options)?, save, moments))
    }

    fn at(moment: &Moment, calculator: Calculator, save: &Program, moments: &Moments) -> Self {
        let resumed = |loaded| Loaded::resumed(save.without_state(), loaded, &moment.progress, &calculator);
        // Earlier versions did not say that `С/П` was still down, or that a cartridge was being served.
        let is_in_mid_move = moments.loaded.is_some() && !moment.progress.at_stop && moment.last_key.is_none();
        let is_started = moment.mode == Mode::Manual && is_in_mid_move && calculator.activity() != Activity::Idle;
        Self {
            mode: if is_started { Mode::Started } else { moment.mode },
            keys: Keys { waiting: moment.waiting.iter().copied().collect(), last: moment.last_key, ..Keys::default() },
            loaded: moments.loaded.as_ref().map(resumed).map(Arc::new),
            pause: moment.pause.map(|step| Pause { step, reason: Reason::Asked }),
            inherits: Inherits::Tape,
            ..Self::of(calculator)
        }
    }
}

fn own_engine<'a>(moment: &Moment, engine: &'a Engine) -> &'a Engine {
    if matches!(moment.machine, Snapshot::Builtin(_)) { &Engine::Builtin } else { engine }
}

impl Session {
    pub fn saved_state(&self) -> SavedState {
        self.present().saved()
    }

    /// With what Undo and Redo can reach of the same calculator. The calculators before it are kept as files.
    pub fn saved_with_history(&self) -> SavedState {
        let save =
            |entry: &Entry<State>| Entry { deed: entry.deed, is_joined: entry.is_joined, state: entry.state.moment() };
        let mut saved = self.saved_state();
        let Moments { now, past, future, .. } = &mut saved.moments;
        now.controller.clone_from(self.calculator().controller());
        past.extend(self.history.near_past().take(MOST_SAVED_DEEDS).map(save));
        future.extend(self.history.near_future().take(MOST_SAVED_DEEDS).map(save));
        // The furthest has all the work of those that are left out.
        future.extend(self.history.near_future().skip(MOST_SAVED_DEEDS).last().map(save));
        past.reverse();
        future.reverse();
        saved
    }

    /// Carries on from an autosave, in place of this session's calculator and history.
    pub fn resume(&mut self, save: &Program, moments: &Moments) -> Result<(), Diagnostic> {
        let (engine, options) = (self.engine(), Options::default());
        let state = State::restored(save, moments, &options, &engine)
            .or_else(|error| State::restored(save, moments, &options, &Engine::Builtin).or(Err(error)))?;
        // No other file holds any of it.
        let of_this_game =
            |other: State| State { is_touched: true, game: state.game, inherits: Inherits::Nothing, ..other };
        let restore = |entry: &Entry<Moment>| {
            // Work in progress inside the chips is out of reach without their ROM.
            let calculator = entry.state.restore(own_engine(&entry.state, &engine), None).ok()?;
            let state = of_this_game(State::at(&entry.state, calculator, save, moments));
            Some(Entry { deed: entry.deed, is_joined: entry.is_joined, state })
        };
        let [past, future] = [&moments.past, &moments.future].map(|side| side.iter().filter_map(restore).collect());
        self.history = History::of(past, future);
        self.install(of_this_game(state.clone()), true);
        Ok(())
    }
}
