//! What the calculator's stack is known to hold, so that nothing is recalled that is there already.

use crate::python::debug::Location;
use crate::python::ir::STACK_LEVELS;

pub const X: usize = 0;
pub const Y: usize = 1;
pub const X1: usize = STACK_LEVELS;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stack {
    /// For X, Y, Z, T and X1, the homes and the constants that it equals.
    levels: [Vec<Location>; STACK_LEVELS + 1],
    /// No exponent has been typed since X was last shown. If one has, `/-/` changes its sign and not X's.
    pub is_entry_closed: bool,
}

impl Stack {
    pub fn holds(&self, level: usize, location: Location) -> bool {
        self.levels[level].contains(&location)
    }

    pub fn find(&self, location: Location) -> Option<usize> {
        (X..=X1).find(|&level| self.holds(level, location))
    }

    /// Pushes a copy of what is at a location, or with `None` something new.
    pub fn push(&mut self, location: Option<Location>) {
        let twin = location.and_then(|location| self.find(location));
        self.push_names(twin.map_or(location.into_iter().collect(), |level| self.levels[level].clone()));
    }

    pub fn push_level(&mut self, level: usize) {
        self.push_names(self.levels[level].clone());
    }

    fn push_names(&mut self, names: Vec<Location>) {
        self.levels[..STACK_LEVELS].rotate_right(1);
        self.levels[X] = names;
    }

    /// Replaces the top one or two numbers by a new one. T stays as the stack drops.
    pub fn replace(&mut self, taken: usize) {
        if taken == 2 {
            self.levels[..STACK_LEVELS].rotate_left(1);
            self.levels[STACK_LEVELS - 1] = self.levels[STACK_LEVELS - 2].clone();
        }
        self.levels[X].clear();
    }

    pub fn save_x(&mut self) {
        self.levels[X1] = self.levels[X].clone();
    }

    pub fn swap(&mut self) {
        self.levels.swap(X, Y);
    }

    pub fn rotate(&mut self) {
        self.levels[..STACK_LEVELS].rotate_left(1);
    }

    /// Notes that a level has the home's new value.
    pub fn name(&mut self, level: usize, home: Location) {
        if !self.holds(level, home) {
            self.forget(home);
            self.levels[level].push(home);
        }
    }

    pub fn forget(&mut self, home: Location) {
        self.levels.iter_mut().for_each(|names| names.retain(|&name| name != home));
    }

    /// Keeps what is true of both, and says whether that is less than before.
    pub fn meet(&mut self, other: &Self) -> bool {
        let before = self.clone();
        for (names, others) in self.levels.iter_mut().zip(&other.levels) {
            names.retain(|name| others.contains(name));
        }
        self.is_entry_closed &= other.is_entry_closed;
        *self != before
    }
}
