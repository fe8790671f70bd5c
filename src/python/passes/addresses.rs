//! On the object tier, works out an object's address once for all the words that are read from it.
//!
//! ```text
//! n = heap[address(a) + 2]              p = a / 10⁸;  n = heap[p + 2]
//! if n < 9:                             if n < 9:
//!     s = heap[address(a) + 3]              s = heap[p + 3]
//! ```
//!
//! An address does not keep its object alive, so none is remembered across a call, which may collect the heap.

use std::collections::{BTreeSet, HashMap};

use crate::python::debug::HANDLE_SCALE;
use crate::python::ir::{Action, Binary, Block, Expr, Function, Statement, Unary, Var, Variable};

const MOST_REMEMBERED: usize = 6;

/// The variables whose addresses have been worked out.
type Known = Vec<Var>;

/// Says whether it has changed anything.
pub fn share_addresses(function: &mut Function, variables: &mut Vec<Variable>) -> bool {
    let mut handles = BTreeSet::new();
    for operand in function.blocks.iter().flat_map(Block::operands) {
        operand.visit(&mut |expr| handles.extend(handle_in(expr).filter(|var| !variables[var.0].is_shared)));
    }
    if handles.is_empty() {
        return false;
    }
    let holders = handles.into_iter().map(|handle| (handle, Variable::default().add_to(variables))).collect();
    let sharing = Sharing { holders };
    let entries = sharing.entries(function);
    for (block, known) in function.blocks.iter_mut().zip(entries) {
        sharing.rewrite(block, known.unwrap_or_default());
    }
    true
}

/// The variable whose address this is. Truncating changes only what is no address.
fn handle_in(expr: &Expr) -> Option<Var> {
    match expr {
        Expr::Unary(Unary::Truncate, inner) => handle_in(inner),
        Expr::Unary(Unary::Address, handle) if let Expr::Var(var) = **handle => Some(var),
        _ => None,
    }
}

struct Sharing {
    /// For each handle, the variable for its address.
    holders: HashMap<Var, Var>,
}

impl Sharing {
    /// What is known on every way into each block.
    fn entries(&self, function: &Function) -> Vec<Option<Known>> {
        let mut entries = vec![None; function.blocks.len()];
        entries[0] = Some(Known::new());
        let mut waiting = BTreeSet::from([0]);
        while let Some(index) = waiting.pop_first() {
            let (block, mut known) = (&function.blocks[index], entries[index].clone().unwrap_or_default());
            for statement in &block.statements {
                self.learn(statement.action.operands(), &mut known);
                self.follow(&statement.action, &mut known);
            }
            self.learn(block.exit.operands(), &mut known);
            for next in block.exit.successors() {
                let before = entries[next].as_ref().map(Vec::len);
                let entry = entries[next].get_or_insert_with(|| known.clone());
                entry.retain(|var| known.contains(var));
                if before != Some(entry.len()) {
                    waiting.insert(next);
                }
            }
        }
        entries
    }

    fn rewrite(&self, block: &mut Block, mut known: Known) {
        let mut statements = Vec::new();
        let mut add = |actions: Vec<Action>, origin| {
            statements.extend(actions.into_iter().map(|action| Statement { action, origin }));
        };
        for Statement { mut action, origin } in std::mem::take(&mut block.statements) {
            add(self.learn(action.operands(), &mut known), origin);
            let copy = self.follow(&action, &mut known);
            self.substitute(action.operands_mut());
            add(copy.into_iter().chain([action]).collect(), origin);
        }
        add(self.learn(block.exit.operands(), &mut known), block.origin);
        self.substitute(block.exit.operands_mut());
        block.statements = statements;
    }

    /// Gives the assignments that these operands need first.
    fn learn(&self, operands: Vec<&Expr>, known: &mut Known) -> Vec<Action> {
        let mut needed = Vec::new();
        for operand in operands {
            operand.visit(&mut |expr| {
                if let Some(handle) = handle_in(expr).filter(|handle| !known.contains(handle))
                    && let Some(&holder) = self.holders.get(&handle)
                {
                    known.push(handle);
                    needed.push(Action::Assign(holder, expr.clone()));
                }
            });
        }
        known.drain(..known.len().saturating_sub(MOST_REMEMBERED));
        needed
    }

    /// Gives an assignment, to go before the action, if that makes a handle whose address is at hand.
    fn follow(&self, action: &Action, known: &mut Known) -> Option<Action> {
        let address = match action {
            Action::Assign(_, Expr::Var(source)) if known.contains(source) => Some(Expr::Var(self.holders[source])),
            Action::Assign(_, Expr::Binary(Binary::Multiply, address, scale)) if address.is_leaf() => {
                (scale.constant() == Some(HANDLE_SCALE)).then(|| (**address).clone())
            }
            _ => None,
        };
        known.retain(|var| !action.results().contains(var) && !matches!(action, Action::Call { .. }));
        let (address, &handle) = address.zip(action.results().first())?;
        let holder = *self.holders.get(&handle)?;
        known.push(handle);
        Some(Action::Assign(holder, address))
    }

    fn substitute(&self, operands: Vec<&mut Expr>) {
        for operand in operands {
            operand.change_from_outside(&mut |expr| {
                if let Some(&holder) = handle_in(expr).and_then(|handle| self.holders.get(&handle)) {
                    *expr = Expr::Var(holder);
                }
            });
        }
    }
}
