//! Two questions that many passes ask: which variables are still needed, and who calls whom.

use std::collections::BTreeSet;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::ir::{Action, Block, Exit, Function, Program, Var, Variable};
use super::live::Live;

pub struct Liveness<'a> {
    variables: &'a [Variable],
    /// At the start of each block.
    pub entries: Vec<Live>,
}

impl<'a> Liveness<'a> {
    pub fn of(function: &Function, variables: &'a [Variable]) -> Self {
        Self::within(function, variables, usize::MAX).expect("there is no limit")
    }

    /// Gives up, with a block's origin, when more than `most` variables are live there.
    pub fn within(function: &Function, variables: &'a [Variable], most: usize) -> Result<Self, usize> {
        let mut liveness = Self { variables, entries: vec![Live::default(); function.blocks.len()] };
        let predecessors = function.predecessors();
        let mut waiting: BTreeSet<usize> = (0..function.blocks.len()).collect();
        while let Some(index) = waiting.pop_last() {
            let block = &function.blocks[index];
            let mut crowded = None;
            let live = liveness.walk_back(block, |position, live| {
                if live.vars().len() > most {
                    crowded = Some(block.statements[position].origin);
                }
            });
            if let Some(origin) = crowded.or((live.vars().len() > most).then_some(block.origin)) {
                return Err(origin);
            }
            if live != liveness.entries[index] {
                liveness.entries[index] = live;
                waiting.extend(&predecessors[index]);
            }
        }
        Ok(liveness)
    }

    pub fn after_exit(&self, exit: &Exit) -> Live {
        Live::union(exit.successors().into_iter().map(|next| &self.entries[next]))
    }

    pub fn before_exit(&self, exit: &Exit) -> Live {
        let mut live = self.after_exit(exit);
        exit.operands().into_iter().for_each(|operand| operand.each_var(|var| self.note(var, &mut live)));
        if let Exit::Countdown { counter, .. } = *exit {
            live.insert(counter);
        }
        live
    }

    /// Turns what is live after an action into what is live before it.
    pub fn step_back(&self, action: &Action, live: &mut Live) {
        for result in action.results() {
            live.remove(result);
        }
        action.operands().into_iter().for_each(|operand| operand.each_var(|var| self.note(var, live)));
    }

    /// Shows what is live after each statement, from the last. Gives what is live before the first.
    pub fn walk_back(&self, block: &Block, mut look: impl FnMut(usize, &Live)) -> Live {
        let mut live = self.before_exit(&block.exit);
        for (position, statement) in block.statements.iter().enumerate().rev() {
            look(position, &live);
            self.step_back(&statement.action, &mut live);
        }
        live
    }

    fn note(&self, var: Var, live: &mut Live) {
        if !self.variables[var.0].is_shared {
            live.insert(var);
        }
    }
}

pub struct Calls {
    /// Each function comes after those that it calls, unless they call it back.
    pub callees_first: Vec<usize>,
    /// Functions that can reach each other have the same number.
    circles: Vec<usize>,
}

impl Calls {
    pub fn of(program: &Program) -> Self {
        let mut graph = DiGraph::<(), ()>::new();
        let nodes: Vec<NodeIndex> = program.functions.iter().map(|_| graph.add_node(())).collect();
        for (caller, function) in program.functions.iter().enumerate() {
            graph.extend_with_edges(function.calls().map(|(callee, _)| (nodes[caller], nodes[callee])));
        }
        let mut calls = Self { callees_first: Vec::new(), circles: vec![0; nodes.len()] };
        for (number, circle) in kosaraju_scc(&graph).into_iter().enumerate() {
            for node in circle {
                calls.callees_first.push(node.index());
                calls.circles[node.index()] = number;
            }
        }
        calls
    }

    /// Whether a call can lead back to its caller.
    pub fn is_recursive(&self, caller: usize, callee: usize) -> bool {
        self.circles[caller] == self.circles[callee]
    }

    /// A guess at how often each function runs.
    pub fn frequencies(&self, program: &Program) -> Vec<f64> {
        let mut frequencies = vec![1.0_f64; program.functions.len()];
        for &caller in self.callees_first.iter().rev() {
            for (callee, block) in program.functions[caller].calls() {
                let more = if self.is_recursive(caller, callee) { 1.0 } else { block.frequency() };
                frequencies[callee] = (frequencies[callee] + frequencies[caller] * more).min(1e12);
            }
        }
        frequencies
    }
}
