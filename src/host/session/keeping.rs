//! Notices work that is about to go out of reach, and hands it over to be kept on the disk.

use std::sync::Arc;

use super::Session;
use super::outbox::{KeyedOver, Left};
use crate::program::state::Deed;

/// So many keys taken back, or steps keyed over, are a correction and not another program.
const SMALL_CORRECTION: usize = 3;

impl Session {
    /// The work that has left since [`Left::number`] was `kept`, oldest first. What came before is forgotten.
    pub fn work_left_since(&mut self, kept: u64) -> Vec<Left> {
        self.outbox.since(kept)
    }

    /// Call before another calculator takes this one's place. A restart would lose it from the history.
    pub(super) fn keep_what_is_left(&mut self) {
        self.keep_the_future();
        self.outbox.add(Arc::new(self.present()));
    }

    /// Call before Redo loses what it could bring back.
    pub(super) fn keep_the_future(&mut self) {
        self.keep_eeprom_of_the_future();
        let Some(furthest) = self.history.near_future().last().map(|entry| &entry.state) else { return };
        let is_correction = self.history.near_future().count() <= SMALL_CORRECTION
            && self.history.near_future().all(|entry| entry.deed == Deed::Key);
        if furthest.stops_made() > self.state.stops_made() || (!is_correction && furthest.has_more_than(&self.state)) {
            self.outbox.add(Arc::new(furthest.clone()));
        }
    }

    /// Call whenever the calculator is idle.
    pub(super) fn keep_what_is_keyed_over(&mut self) {
        if !self.calculator().is_programming() {
            self.keyed_over = KeyedOver::NotProgramming;
            return;
        }
        match &self.keyed_over {
            KeyedOver::NotProgramming if self.state.has_own_steps() => {
                let mut found = self.present();
                found.keys.waiting.clear();
                self.keyed_over = KeyedOver::Watching(Arc::new(found));
            }
            KeyedOver::NotProgramming => self.keyed_over = KeyedOver::NothingToLose,
            KeyedOver::Watching(found) => {
                let (old, new) = (found.calculator.memory().program, self.calculator().memory().program);
                let steps = old.iter().zip(&new).filter(|(old, _)| **old != 0);
                let lost = steps.clone().filter(|(old, new)| old != new).count();
                if lost > SMALL_CORRECTION || (lost > 1 && lost == steps.count()) {
                    self.outbox.add(Arc::clone(found));
                    self.keyed_over = KeyedOver::NothingToLose;
                }
            }
            KeyedOver::NothingToLose => {}
        }
    }
}
