//! A game that goes on by itself: its pace, its pause, and the way that the player wants to steer.

use egui::Key;

use super::metronome::Metronome;
use crate::game::Move;

#[derive(Default)]
pub struct Ticker {
    pub metronome: Metronome,
    is_paused: bool,
    /// Asked for since the last tick, so that a tap between two ticks is not lost.
    asked: Option<Move>,
    /// The steering keys that are down, with the latest last.
    held: Vec<(Key, Move)>,
}

impl Ticker {
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        if is_paused {
            *self = Self::default();
        }
        self.is_paused = is_paused;
    }

    /// Steering ends a pause. `key` goes on steering until it is released.
    pub fn steer(&mut self, way: Move, key: Option<Key>) {
        self.is_paused = false;
        if let Some(key) = key {
            self.release(key);
            self.held.push((key, way.clone()));
        }
        self.asked = Some(way);
    }

    pub fn release(&mut self, key: Key) {
        self.held.retain(|(held, _)| *held != key);
    }

    /// The move for a tick at which the player can steer.
    pub fn next_move(&mut self) -> Move {
        self.asked.take().or_else(|| self.held.last().map(|(_, way)| way.clone())).unwrap_or(Move::Tick)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_steers_one_tick_and_a_held_key_all_of_them() {
        let [up, left] = [[0, 1], [1, 0]].map(Move::Click);
        let mut ticker = Ticker::default();
        ticker.steer(up.clone(), Some(Key::ArrowUp));
        ticker.steer(left.clone(), Some(Key::ArrowLeft));
        ticker.release(Key::ArrowLeft);
        assert_eq!([(); 3].map(|()| ticker.next_move()), [left, up.clone(), up]);
        ticker.release(Key::ArrowUp);
        assert_eq!(ticker.next_move(), Move::Tick);
    }
}
