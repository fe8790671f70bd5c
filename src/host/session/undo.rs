//! Going back and forward in the history.

use super::Session;
use super::state::State;
use crate::program::state::Deed;

impl Session {
    /// What Undo would take back. A package may forbid that of its moves.
    pub fn last_deed(&self) -> Option<Deed> {
        self.history.past().next().map(|entry| entry.deed).filter(|_| !self.state.is_final)
    }

    /// What Redo would do again. Of several, the one that matters most.
    pub fn next_deed(&self) -> Option<Deed> {
        let mut deeds = self.history.next_deeds();
        let first = deeds.next()?;
        Some(deeds.fold(first, |most, deed| match (most, deed) {
            _ if most.replaces() => most,
            _ if deed.replaces() => deed,
            _ => Deed::Move,
        }))
    }

    /// Takes back the last thing that the user did.
    pub fn undo(&mut self) {
        if self.last_deed().is_some() {
            self.go_back(1);
        }
    }

    /// Exactly reverses the last [`Self::undo`], [`Self::undo_load`] or [`Self::take_back`].
    pub fn redo(&mut self) {
        let Some(deed) = self.next_deed() else { return };
        if deed.replaces() {
            self.keep_what_is_left();
        }
        let state = self.history.forward(self.present());
        self.install(state, deed.replaces());
    }

    pub fn can_undo_load(&self) -> bool {
        self.history.past().any(|entry| entry.deed.replaces())
    }

    /// Goes back to before the last load, change of model or switching off.
    pub fn undo_load(&mut self) {
        if self.can_undo_load() {
            self.go_back(self.history.near_past().count() + 1);
        }
    }

    pub(super) fn go_back(&mut self, deeds: usize) {
        let replaces = deeds > self.history.near_past().count();
        if replaces {
            self.keep_what_is_left();
        }
        let state = self.history.back(deeds, self.present());
        self.install(state, replaces);
    }

    /// Call before the user changes anything.
    pub(super) fn begin(&mut self, deed: Deed) {
        if deed.replaces() {
            self.keep_what_is_left();
        } else {
            self.keep_the_future();
        }
        self.history.record(deed, self.present());
        self.state.is_touched = true;
        self.state.is_final = false;
        self.revision += 1;
    }

    pub(super) fn replace(&mut self, deed: Deed, state: State) {
        self.begin(deed);
        self.install(state, true);
    }

    /// The state, with the pause that the debugger holds for it.
    pub(super) fn present(&self) -> State {
        State { pause: self.debugger.paused().cloned(), ..self.state.clone() }
    }

    /// `is_another` says that it is not just another moment of the same calculator.
    pub(super) fn install(&mut self, mut state: State, is_another: bool) {
        self.hand_on(&mut state, is_another);
        let engine = self.engine();
        self.state = state;
        self.state.keep_watch();
        self.keyed_over = Default::default();
        self.revision += 1;
        if is_another {
            let has_cartridge = self.calculator().cartridge().is_some();
            self.timing.start_afresh(self.loaded().is_some_and(|loaded| loaded.program.wants_turbo(has_cartridge)));
            self.slow_down_for_real_time();
            self.cheating = false;
        }
        self.timing.flashes.clear();
        self.debugger.reset();
        // A calculator with nothing loaded keeps the last source, and so its breakpoints, for the sake of an undo.
        if let Some(loaded) = &self.state.loaded {
            self.debugger.set_source(loaded.program.source_map());
        }
        if let Some(pause) = self.state.pause.take().filter(|_| !self.state.is_idle()) {
            self.debugger.adopt_pause(&self.state.calculator, pause);
        }
        self.set_engine(engine);
        self.follow_calculator();
    }
}
