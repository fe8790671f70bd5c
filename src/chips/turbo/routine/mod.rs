//! What compiled code does for a command, described once for native code and for WebAssembly.
//!
//! A routine does its cycle on the current word, steps to the next, and goes straight on to the next command's routine.
//! Where other commands are sure to follow, and there are words enough, it does all their cycles as one.
//!
//! # What a back end may rely on
//!
//! This holds for any ROM image and any bytes in the cells, and rests on nothing in `graph.rs` or `effect.rs`.
//!
//! - **Cells.** Every [`Place`] is inside the chip, the call, or a word that may be touched. A `bool` gets only 0 or 1.
//! - **Words.** A routine steps past the last word only to leave, and by no more than one.
//! - **Tables.** An index is at most `MAX_TABLE_INDEX`, and that much slack follows the tables.
//! - **Addresses.** That of a `GoTo` or a `Leave` is at most 255.

mod abi;
mod statement;
mod values;

pub use abi::{Call, TableMemory, Tables};
pub use statement::{Base, Condition, Expression, Local, Operand, Place, Statement};
use values::{Body, Emitter};

use super::effect::Effect;
use super::graph::Root;
use super::waiting::Waiting;
use crate::chips::microcode::Microcode;

pub struct Routine {
    /// ИК1302's scans are for Rust to see coming, so no routine goes on to one.
    pub is_scan: bool,
    pub locals: u32,
    pub statements: Vec<Statement>,
}

impl Routine {
    pub fn describe(microcode: &Microcode, chip: usize, address: u8, tables: &mut Tables) -> Self {
        let is_scan = chip == 0 && microcode.commands[usize::from(address)].is_scan();
        let mut body = Body::default();
        let effect = Effect::of(microcode, chip, address);
        if let Some(chain) = effect.with_sure_successors(microcode) {
            Emitter::new(&mut body, &chain, tables).block(|emitter| {
                emitter.push(Statement::BreakIf(Condition::WordsAtMost(chain.cycles - 1)));
                work_and_go_on(emitter, &chain, Statement::GoTo);
            });
        }
        let emitter = &mut Emitter::new(&mut body, &effect, tables);
        if let Some(waiting) = Waiting::of(&effect) {
            wait(emitter, &effect, &waiting);
        }
        work_and_go_on(emitter, &effect, if is_scan { Statement::Leave } else { Statement::GoTo });
        Self { is_scan, locals: body.locals, statements: body.statements }
    }
}

/// Passes over every word on which the command would repeat, short of the last.
///
/// The round that follows overwrites whatever these would write, so they work out only the carried cells.
fn wait(emitter: &mut Emitter<'_>, effect: &Effect, waiting: &Waiting) {
    let locals: Vec<Local> = waiting.carried.iter().map(|&(cell, _)| emitter.hold(cell)).collect();
    let round = |emitter: &mut Emitter<'_>, changes: bool| {
        emitter.then_forget(|emitter| {
            let leaves = emitter.differs(&effect.next, effect.address);
            emitter.push(Statement::BreakIf(leaves));
            emitter.push(Statement::BreakIf(Condition::WordsAtMost(1)));
            if changes {
                // All are worked out before any is changed.
                let values: Vec<_> = waiting.carried.iter().map(|&(cell, new)| emitter.copy_for(cell, new)).collect();
                for (&local, value) in locals.iter().zip(values) {
                    emitter.push(Statement::Set(local, Expression::Copy(value)));
                }
            }
            emitter.push(Statement::Advance(1));
        });
    };
    emitter.block(|emitter| {
        (0..waiting.settles_after.unwrap_or(0)).for_each(|_| round(emitter, true));
        emitter.repeat(|emitter| round(emitter, waiting.settles_after.is_none()));
    });
}

fn work_and_go_on(emitter: &mut Emitter<'_>, effect: &Effect, go_on: fn(Operand) -> Statement) {
    // The next address comes from the cells as they were, and from this word.
    if let [first, second] = effect.successors()[..] {
        let differs = emitter.differs(&effect.next, first);
        work(emitter, effect);
        emitter.block(|emitter| {
            emitter.push(Statement::BreakIf(differs));
            emitter.push(go_on(Operand::Constant(first)));
        });
        emitter.push(go_on(Operand::Constant(second)));
    } else {
        let address = emitter.byte(&effect.next);
        work(emitter, effect);
        emitter.push(go_on(address));
    }
}

/// Writes first the cells that nothing still has to read, so that few old values are held at once.
fn work(emitter: &mut Emitter<'_>, effect: &Effect) {
    let graph = &effect.graph;
    let mut readers = vec![0_usize; graph.len()];
    let mut pending = Vec::new();
    for &(cell, value) in &effect.writes {
        let old = graph.root_of(cell);
        let reads: Vec<Root> = graph.ancestors([value]).into_iter().filter(|&root| Some(root) != old).collect();
        reads.iter().for_each(|root| readers[root.0] += 1);
        pending.push((cell, value, old, reads));
    }
    while !pending.is_empty() {
        let is_needed = |old: Option<Root>| old.is_some_and(|root| readers[root.0] > 0);
        let next = pending.iter().position(|&(_, _, old, _)| !is_needed(old)).unwrap_or(0);
        let (cell, value, old, reads) = pending.remove(next);
        emitter.store(cell, value, old.filter(|_| is_needed(old)));
        reads.iter().for_each(|root| readers[root.0] -= 1);
    }
    emitter.note(effect.traffic());
    emitter.push(Statement::Advance(effect.cycles));
}
