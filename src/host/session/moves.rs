//! A game's moves: making one, taking it back, and finding the way back to its stop.

use super::Session;
use super::state::{Inherits, Keys, State};
use crate::formats::Action;
use crate::game::Game;
use crate::program::state::{Deed, Mode};

impl Session {
    /// The program in play, with its masks in force, while it is still what is in the calculator.
    pub fn game(&self) -> Option<Game<'_>> {
        let loaded = self.loaded().filter(|loaded| loaded.intact)?;
        Some(Game::new(&loaded.program, &loaded.options, &loaded.stops, &loaded.opening))
    }

    /// The same, if it is a package or Python.
    pub fn guided_game(&self) -> Option<Game<'_>> {
        self.game().filter(|game| game.program.is_guided())
    }

    /// Whether the program waits at a stop for the next move.
    pub fn is_ready(&self) -> bool {
        self.state.is_ready()
    }

    /// Types the keys of one of a game's controls.
    pub fn make_move(&mut self, actions: Vec<Action>) {
        let ending = self.state.end_of_typing(self.state.keys.waiting.back().copied());
        self.queue(Deed::Move, [ending, &actions].concat());
    }

    pub fn can_take_back(&self) -> bool {
        self.deeds_since_last_turn().is_some()
    }

    /// Undoes all that was done since the turn before, or since the start of a move that is under way.
    pub fn take_back(&mut self) {
        if let Some(deeds) = self.deeds_since_last_turn() {
            self.go_back(deeds);
        }
    }

    /// Whether Redo would stay in this game.
    pub fn can_make_again(&self) -> bool {
        self.next_deed().is_some_and(|deed| !deed.replaces())
    }

    /// Whether the calculator is at rest, but `С/П` would not carry on from the game's last stop.
    pub fn has_left_stop(&self) -> bool {
        self.guided_game().is_some() && !self.is_working() && self.state.is_idle() && self.state.has_left_stop()
    }

    /// Puts the calculator back as it was at the game's last stop.
    pub fn return_to_stop(&mut self) {
        let Some(stop) = self.loaded().and_then(|loaded| loaded.stops.last().cloned()) else { return };
        let is_at_it = |state: &&State| state.is_ready() && !state.has_left_stop();
        let earlier = self.history.near_past().map(|entry| &entry.state);
        let noted = earlier.take_while(|state| state.stops_made() == self.state.stops_made()).filter(is_at_it).last();
        let needs_words = self.loaded().is_some_and(|loaded| loaded.program.needs_words());
        let mut state = noted.cloned().unwrap_or_else(|| {
            // The stop itself has all but the return stack.
            let mut state = State { mode: Mode::Manual, keys: Keys::default(), ..self.state.clone() };
            state.calculator.edit(|memory| {
                memory.stack = stop.memory.stack;
                memory.registers.clone_from(&stop.memory.registers);
                memory.counter = stop.memory.counter;
            });
            if let Some(then) = &stop.cartridge
                && let Some(now) = state.calculator.cartridge_mut()
            {
                *now = if needs_words { then.clone() } else { now.at_page_of(then) };
                state.calculator.edit(|memory| memory.program.clone_from(&then.contents().pages[then.page()].code));
            }
            state
        });
        if let Some(loaded) = state.loaded_mut() {
            loaded.at_stop = true;
        }
        self.begin(Deed::Edit);
        self.install(State { is_touched: true, is_final: false, inherits: Inherits::TapeAndEeprom, ..state }, false);
    }

    fn deeds_since_last_turn(&self) -> Option<usize> {
        let loaded = self.loaded().filter(|loaded| loaded.intact && loaded.program.allows_take_back())?;
        let (now, is_mid_move) = (loaded.stops_made(), !loaded.at_stop || self.is_working());
        let earlier = || (1..).zip(self.history.near_past().map(|entry| &entry.state));
        let is_before = |made| made < now || (is_mid_move && made == now);
        let (deeds, turn) = earlier().find(|(_, state)| state.is_ready() && is_before(state.stops_made()))?;
        // What was keyed before the first stop is the set-up, and stays. What was keyed at a stop goes with its move.
        let made = turn.stops_made();
        let at_that_stop = earlier().skip(deeds).take_while(|(_, state)| made > 0 && state.stops_made() == made);
        Some(at_that_stop.filter(|(_, state)| state.is_ready()).last().map_or(deeds, |(deeds, _)| deeds))
    }
}
