//! The one history: how things stood before each thing that the user did, and after each that was undone.

use std::collections::VecDeque;
use std::sync::Arc;

use super::state::State;
use crate::program::state::{Deed, Entry};

/// Twice what it takes to key a full program in.
const MOST_SMALL_DEEDS: usize = 500;
const MOST_REPLACEMENTS: usize = 32;

/// Both ends have the nearest entry last. Clones share the entries.
#[derive(Clone, Default)]
pub struct History {
    past: VecDeque<Arc<Entry<State>>>,
    future: Vec<Arc<Entry<State>>>,
}

impl History {
    pub fn of(past: Vec<Entry<State>>, future: Vec<Entry<State>>) -> Self {
        Self { past: past.into_iter().map(Arc::new).collect(), future: future.into_iter().map(Arc::new).collect() }
    }

    /// From the latest.
    pub fn past(&self) -> impl Iterator<Item = &Entry<State>> {
        self.past.iter().rev().map(Arc::as_ref)
    }

    /// From the next.
    pub fn future(&self) -> impl Iterator<Item = &Entry<State>> {
        self.future.iter().rev().map(Arc::as_ref)
    }

    /// The same, as far as the calculator is the present one.
    pub fn near_past(&self) -> impl Iterator<Item = &Entry<State>> {
        self.past().take_while(|entry| !entry.deed.replaces())
    }

    pub fn near_future(&self) -> impl Iterator<Item = &Entry<State>> {
        self.future().take_while(|entry| !entry.deed.replaces())
    }

    /// Notes a deed, which ends the future. Small ones make room among themselves, so a long game leaves its load.
    pub fn record(&mut self, deed: Deed, before: State) {
        self.future.clear();
        self.past.push_back(Arc::new(Entry { deed, is_joined: false, state: before }));
        let is_alike = |entry: &Arc<Entry<State>>| entry.deed.replaces() == deed.replaces();
        let most = if deed.replaces() { MOST_REPLACEMENTS } else { MOST_SMALL_DEEDS };
        if self.past.iter().filter(|entry| is_alike(entry)).count() > most
            && let Some(oldest) = self.past.iter().position(is_alike)
        {
            self.past.drain(if deed.replaces() { 0 } else { oldest }..=oldest);
        }
    }

    pub fn forget_future(&mut self) {
        self.future.clear();
    }

    /// Gives whether there was anything to forget.
    pub fn forget_near_past(&mut self) -> bool {
        let count = self.near_past().count();
        self.past.truncate(self.past.len() - count);
        count > 0
    }

    /// Trades the present for the state before so many deeds, all of which one [`Self::forward`] brings back.
    pub fn back(&mut self, deeds: usize, mut present: State) -> State {
        for undone in 0..deeds {
            let Some(Entry { deed, state, .. }) = self.past.pop_back().map(Arc::unwrap_or_clone) else { break };
            let after = std::mem::replace(&mut present, state);
            self.future.push(Arc::new(Entry { deed, is_joined: undone > 0, state: after }));
        }
        present
    }

    /// The deeds that [`Self::forward`] would do again.
    pub fn next_deeds(&self) -> impl Iterator<Item = Deed> {
        let joined = self.future().take_while(|entry| entry.is_joined).count();
        self.future().take(joined + 1).map(|entry| entry.deed)
    }

    pub fn forward(&mut self, mut present: State) -> State {
        for _ in 0..self.next_deeds().count() {
            let Some(Entry { deed, state, .. }) = self.future.pop().map(Arc::unwrap_or_clone) else { break };
            let before = std::mem::replace(&mut present, state);
            self.past.push_back(Arc::new(Entry { deed, is_joined: false, state: before }));
        }
        present
    }
}
