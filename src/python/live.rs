//! A set of variables, kept as a sorted row: there are few at a time, and they are copied for every block.

use super::ir::Var;

/// Variables whose values may yet be read. Shared ones always may, and are left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Live(Vec<Var>);

impl Live {
    pub fn union<'a>(sets: impl Iterator<Item = &'a Self>) -> Self {
        let mut all = Vec::new();
        sets.for_each(|set| all.extend_from_slice(&set.0));
        all.sort();
        all.dedup();
        Self(all)
    }

    /// In order.
    pub fn vars(&self) -> &[Var] {
        &self.0
    }

    pub fn contains(&self, var: &Var) -> bool {
        self.0.binary_search(var).is_ok()
    }

    pub fn insert(&mut self, var: Var) {
        if let Err(place) = self.0.binary_search(&var) {
            self.0.insert(place, var);
        }
    }

    pub fn remove(&mut self, var: &Var) {
        if let Ok(place) = self.0.binary_search(var) {
            self.0.remove(place);
        }
    }
}
