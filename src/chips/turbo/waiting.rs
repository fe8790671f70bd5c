//! Recognises commands that wait: they repeat on word after word, and change little until the right one comes.

use super::effect::Effect;
use super::graph::{Cell, Value};

/// More than this would not stay in registers.
const MAX_CARRIED: usize = 7;

/// How a command behaves while it repeats.
#[derive(Debug)]
pub struct Waiting {
    /// The cells that one round writes and the next reads, with their new values.
    pub carried: Vec<(Cell, Value)>,
    /// The number of rounds after which they stop changing, if they are sure to.
    pub settles_after: Option<usize>,
}

impl Waiting {
    /// `None` if the command cannot repeat, writes the ring, or carries too much.
    pub fn of(effect: &Effect) -> Option<Self> {
        let in_ring = |cell: &Cell| matches!(cell, Cell::M(_));
        let reads = effect.graph.sources(effect.results());
        let carried: Vec<_> = effect.writes.iter().copied().filter(|(cell, _)| reads.contains(cell)).collect();
        if carried.len() > MAX_CARRIED
            || effect.writes.iter().any(|(cell, _)| in_ring(cell))
            || !effect.successors().contains(&effect.address)
        {
            return None;
        }

        // A cell settles one round after everything that it is made from. The ring never does.
        let mut changing = carried.clone();
        let mut rounds = 0;
        while !changing.is_empty() && rounds <= carried.len() {
            let unsettled: Vec<Cell> = changing.iter().map(|&(cell, _)| cell).collect();
            let changes = |source: &Cell| in_ring(source) || unsettled.contains(source);
            changing.retain(|&(_, value)| effect.graph.sources([value]).iter().any(changes));
            rounds += 1;
        }
        Some(Self { carried, settles_after: changing.is_empty().then_some(rounds) })
    }
}
