//! Writes one function's blocks, and keeps track of what can be reached and what is sure to be set.

use ruff_text_size::TextRange;

use super::state::{Assigned, Builder, Lowering};
use crate::python::debug::Origin;
use crate::python::ir::{
    Action, Binary, Block, Exit, Expr, Function, Relation, STACK_LEVELS, Statement, Var, Variable,
};

/// Those of the library that every allocation uses.
const BUSY_VARIABLES: [&str; 2] = ["top", "limit"];

impl Lowering<'_> {
    pub fn new_function(&mut self) -> usize {
        self.program.functions.push(Function::default());
        self.program.functions.len() - 1
    }

    pub fn begin_function(&mut self, origin: usize, set_globals: u128) {
        let assigned = Some(Assigned { locals: 0, globals: set_globals, is_rare: false });
        self.out = Builder { order: vec![0], assigned, origin, ..Builder::default() };
        self.block();
        self.out.handler = self.block();
    }

    /// Gives the variables that arrive in the stack. Any further ones are copied from shared variables.
    pub fn receive(&mut self, parameters: &[Var]) -> Vec<Var> {
        for (position, &var) in parameters.iter().enumerate().skip(STACK_LEVELS) {
            let extra = self.shared_variable(&position.to_string(), None);
            self.emit(Action::Assign(var, Expr::Var(extra)));
        }
        parameters.iter().copied().take(STACK_LEVELS).collect()
    }

    /// An exception that nothing in the function catches leaves it by `on_exception`.
    pub fn end_function(&mut self, parameters: Vec<Var>, on_exception: impl FnOnce(&mut Self)) -> Function {
        self.write_landings();
        self.out.entries[1] = self.has_try.then(Assigned::default);
        self.enter(1);
        on_exception(self);
        let Builder { blocks, locals, .. } = &mut self.out;
        let (missing, origin) = (Expr::number(self.statics.missing()), blocks[0].origin);
        let origin = blocks[0].statements.first().map_or(origin, |statement| statement.origin);
        let unset = |&var: &Var| Statement { action: Action::Assign(var, missing.clone()), origin };
        blocks[0].statements.splice(0..0, locals.iter().map(unset));
        Function { parameters, blocks: std::mem::take(blocks), ..Function::default() }
    }

    /// Puts the blocks in the order in which they were written.
    pub fn keep_function(&mut self, index: usize, mut function: Function) {
        let mut is_ordered = vec![false; function.blocks.len()];
        self.out.order.iter().for_each(|&block| is_ordered[block] = true);
        self.out.order.extend((0..is_ordered.len()).filter(|&block| !is_ordered[block]));
        function.reorder(&self.out.order);
        self.program.functions[index] = function;
    }

    pub fn block(&mut self) -> usize {
        self.out.blocks.push(Block::default());
        self.out.entries.push(None);
        self.out.blocks.len() - 1
    }

    pub fn current(&self) -> usize {
        self.out.order[self.out.order.len() - 1]
    }

    pub const fn is_reached(&self) -> bool {
        self.out.assigned.is_some()
    }

    pub fn emit(&mut self, action: Action) {
        if self.is_reached() {
            let (current, origin) = (self.current(), self.out.origin);
            self.statements += 1;
            self.out.blocks[current].statements.push(Statement { action, origin });
        }
    }

    /// Ends the current block. Nothing is reached until another is entered.
    pub fn leave(&mut self, exit: Exit) {
        let Some(assigned) = self.out.assigned.take() else { return };
        for next in exit.successors() {
            let entry = self.out.entries[next].get_or_insert(assigned);
            entry.locals &= assigned.locals;
            entry.globals &= assigned.globals;
            entry.is_rare &= assigned.is_rare;
        }
        let current = self.current();
        self.out.blocks[current].is_rare |= matches!(exit, Exit::Fail(_));
        (self.out.blocks[current].exit, self.out.blocks[current].origin) = (exit, self.out.origin);
    }

    pub fn jump(&mut self, to: usize) {
        self.leave(Exit::Jump(to));
    }

    /// Falls into a block. Every jump to it must have been written, but for those from the end of its own loop.
    pub fn enter(&mut self, block: usize) {
        self.jump(block);
        self.out.assigned = self.out.entries[block];
        self.out.blocks[block].depth = self.out.depth;
        self.out.blocks[block].is_rare = self.out.assigned.is_some_and(|assigned| assigned.is_rare);
        self.out.order.push(block);
    }

    /// Enters a block that seldom runs.
    pub fn enter_rare(&mut self, block: usize) {
        self.jump(block);
        self.out.entries[block].iter_mut().for_each(|entry| entry.is_rare = true);
        self.enter(block);
    }

    /// The calculator's own test.
    pub fn fork(&mut self, left: Expr, relation: Relation, right: Expr, [yes, no]: [usize; 2]) {
        let exit = match (left.constant(), right.constant()) {
            (Some(a), Some(b)) => Exit::Jump(if relation.holds(a, b) { yes } else { no }),
            (Some(_), None) if relation == Relation::Equal => {
                Exit::Branch { left: right, relation, right: left, yes, no }
            }
            // A minus sign would take a step.
            (None, Some(number @ ..0.0)) => {
                let left = left.binary(Binary::Add, Expr::number(-number));
                Exit::Branch { left, relation, right: Expr::int(0), yes, no }
            }
            _ => Exit::Branch { left, relation, right, yes, no },
        };
        self.leave(exit);
    }

    /// For what seldom happens.
    pub fn when_equal(&mut self, left: Expr, right: Expr, work: impl FnOnce(&mut Self)) {
        let (yes, after) = (self.block(), self.block());
        self.fork(left, Relation::Equal, right, [yes, after]);
        self.enter_rare(yes);
        work(self);
        self.enter(after);
    }

    pub fn temporary(&mut self) -> Var {
        Variable::default().add_to(&mut self.program.variables)
    }

    pub fn shared_variable(&mut self, name: &str, preset: Option<f64>) -> Var {
        if !self.shared.contains_key(name) {
            let is_busy = BUSY_VARIABLES.contains(&name);
            let variable = Variable { is_global: true, is_shared: true, is_busy, preset, ..Variable::default() };
            self.shared.insert(name.to_owned(), variable.add_to(&mut self.program.variables));
        }
        self.shared[name]
    }

    pub fn copy(&mut self, value: Expr) -> Expr {
        if value.constant().is_some() {
            return value;
        }
        let copy = self.temporary();
        self.emit(Action::Assign(copy, value));
        Expr::Var(copy)
    }

    /// The value as something that is cheap to use twice, and that no other part of its expression can change.
    pub fn hold(&mut self, value: Expr) -> Expr {
        match value {
            Expr::Var(var) if !self.program.variables[var.0].is_shared && !self.scope.survey.has_walrus => value,
            _ => self.copy(value),
        }
    }

    /// Says that what is written from now on comes from here. The library's lines count as those of its caller.
    pub fn locate(&mut self, range: TextRange) {
        let Some(file) = self.scope.module else { return };
        let (start, text) = (usize::from(range.start()), &self.files[file].text);
        let line_starts = &self.modules[file].line_starts;
        let line = line_starts.partition_point(|&line_start| line_start <= start);
        let end = line_starts.get(line).map_or(text.len(), |next| next - 1).min(range.end().into());
        let function = self.scope.function.to_owned();
        self.program.origins.push(Origin { file, line, span: start..end, function, inlined_at: None });
        self.out.origin = self.program.origins.len() - 1;
    }
}
