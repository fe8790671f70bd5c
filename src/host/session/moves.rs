//! A game's moves: making one, taking it back, and making it again.

use std::sync::Arc;

use super::turns::{TakenBack, Turn};
use super::{Loaded, Session};
use crate::formats::Action;
use crate::game::Game;
use crate::machine::Key;

const MOST_TAKE_BACKS: usize = 100;

impl Session {
    /// The package in play, with its masks in force, while it still describes what is in the calculator.
    pub fn game(&self) -> Option<Game<'_>> {
        let loaded = self.loaded()?;
        Some(Game::new(loaded.game()?, &loaded.options, &loaded.stops, &loaded.opening))
    }

    /// Whether the program waits at a stop for the next move.
    pub fn is_ready(&self) -> bool {
        let is_free = self.is_on() && self.state.is_idle() && self.waiting_keys() == 0;
        is_free && !self.calculator().is_programming() && self.loaded().is_some_and(|loaded| loaded.at_stop)
    }

    /// Types the keys of one of a game's controls.
    pub fn make_move(&mut self, actions: Vec<Action>) {
        // A number or a prefix that the player left half typed would run into the first key.
        let last = self.state.keys.waiting.back().copied().or(self.last_key().map(Action::Key));
        if last.is_some_and(|action| action != Action::Key(Key::RunStop)) {
            self.type_actions([Key::K, Key::D0].map(Action::Key));
        }
        self.type_actions(actions);
    }

    /// Whether a move has been made since the game was loaded.
    pub fn is_in_mid_game(&self) -> bool {
        self.state.moves.has_begun && self.loaded().and_then(Loaded::game).is_some()
    }

    pub fn can_take_back(&self) -> bool {
        self.turn_to_go_back_to().is_some()
    }

    /// Goes back to the turn before, or to the start of a move that is under way.
    pub fn take_back(&mut self) {
        let Some(index) = self.turn_to_go_back_to() else { return };
        let turn = Arc::clone(&self.state.moves.turns[index]);
        let next = self.state.moves.turns.split_off(index + 1).pop_front();
        let Some(loaded) = self.state.loaded_mut() else { return };
        let mut stops = loaded.stops.split_off(loaded.stops.partition_point(|stop| stop.number < turn.stops_made));
        // After a rewind, the next turn is no longer one that these stops lead to.
        if let Some(next) = next
            && stops.iter().any(|stop| stop.number + 1 == next.stops_made)
        {
            stops.retain(|stop| stop.number < next.stops_made);
            self.state.moves.taken_back.push(Arc::new(TakenBack { turn: next, stops }));
        }
        self.return_to(&turn);
    }

    pub fn can_redo(&self) -> bool {
        self.is_ready() && self.loaded().and_then(Loaded::game).is_some() && !self.state.moves.taken_back.is_empty()
    }

    /// Makes the move that was last taken back again.
    pub fn redo(&mut self) {
        if self.can_redo()
            && let Some(taken_back) = self.state.moves.taken_back.pop()
            && let Some(loaded) = self.state.loaded_mut()
        {
            loaded.stops.extend_from_slice(&taken_back.stops);
            self.state.moves.turns.push_back(Arc::clone(&taken_back.turn));
            self.return_to(&taken_back.turn);
        }
    }

    /// Whether the calculator is at rest, but `С/П` would not carry on from the game's last stop.
    pub fn has_left_stop(&self) -> bool {
        let Some(loaded) = self.loaded() else { return false };
        let Some(stop) = loaded.stops.last() else { return false };
        if !loaded.intact || self.is_working() || !self.state.is_idle() {
            return false;
        }
        let page = stop.cartridge.as_ref().map_or(0, |cartridge| cartridge.page());
        !loaded.at_stop || self.calculator().memory().counter != stop.memory.counter || self.calculator().page() != page
    }

    /// Puts the calculator back as it was at the game's last stop.
    pub fn return_to_stop(&mut self) {
        let Some(loaded) = self.loaded() else { return };
        let Some(stop) = loaded.stops.last() else { return };
        let noted = self.state.moves.turns.iter().find(|turn| turn.stops_made == loaded.stops_made());
        let turn = noted.cloned().unwrap_or_else(|| {
            // A restored save has only the stop itself, which lacks the return stack.
            let mut calculator = self.calculator().clone();
            calculator.edit(|memory| {
                memory.stack = stop.memory.stack;
                memory.registers.clone_from(&stop.memory.registers);
                memory.counter = stop.memory.counter;
            });
            if let Some(then) = &stop.cartridge
                && let Some(now) = calculator.cartridge_mut()
            {
                now.clone_from(then);
                calculator.edit(|memory| memory.program.clone_from(&then.contents().pages[then.page()].code));
            }
            Arc::new(Turn { calculator, stops_made: loaded.stops_made() })
        });
        self.return_to(&turn);
    }

    /// Remembers the calculator, if it has just come to rest at a new stop.
    pub(super) fn note_turn(&mut self) {
        let Some(loaded) = self.loaded() else { return };
        let Some(package) = loaded.game() else { return };
        let stops_made = loaded.stops_made();
        let is_noted = self.state.moves.turns.back().is_some_and(|turn| turn.stops_made == stops_made);
        if is_noted || !self.is_ready() || self.has_left_stop() {
            return;
        }
        let most = if package.allows_take_back() { MOST_TAKE_BACKS + 1 } else { 1 };
        let oldest_stop = loaded.stops.first().map_or(0, |stop| stop.number);
        let turns = &mut self.state.moves.turns;
        // A rewind leaves later turns behind, and a turn whose own stop is forgotten cannot be shown.
        turns.retain(|turn| turn.stops_made < stops_made && (oldest_stop == 0 || turn.stops_made > oldest_stop));
        turns.push_back(Arc::new(Turn { calculator: self.state.calculator.clone(), stops_made }));
        turns.drain(..turns.len().saturating_sub(most));
    }

    fn turn_to_go_back_to(&self) -> Option<usize> {
        let loaded = self.loaded()?;
        if !loaded.game()?.allows_take_back() {
            return None;
        }
        let is_mid_move = !loaded.at_stop || self.is_working();
        let is_earlier = |turn: &Arc<Turn>| {
            turn.stops_made < loaded.stops_made() || (is_mid_move && turn.stops_made == loaded.stops_made())
        };
        self.state.moves.turns.iter().rposition(is_earlier)
    }

    fn return_to(&mut self, turn: &Turn) {
        let engine = self.engine();
        let angle = self.calculator().angle();
        self.state.calculator.clone_from(&turn.calculator);
        self.state.calculator.set_angle(angle);
        self.forget_what_was_under_way();
        if let Some(loaded) = self.state.loaded_mut() {
            loaded.at_stop = true;
            loaded.forget_rewound_stops();
            loaded.keep_stops_before(turn.calculator.cycles());
        }
        self.take_up_calculator(engine);
    }
}
