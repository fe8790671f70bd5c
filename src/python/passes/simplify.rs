//! Spends what `ranges` has learnt: decides tests, drops operations that change nothing, and marks what
//! the emulator has to watch.
//!
//! ```text
//! if n > 0: …   (n is 0 to 9)        if n != 0: …
//! x = float(n) * 1 + 0               x = n
//! y = x * big                        y = checked(x * big)
//! ```

use super::ranges::{Ranges, State};
use crate::calculator::watch::Check;
use crate::python::fact::Fact;
use crate::python::ir::{Action, Binary, Block, Exit, Expr, Function, Kind, LIMIT, Program, Relation, Statement};
use crate::python::ir::{EXACT, Target, Unary, Variable};
use crate::python::options::{Optimisation, Options};
use crate::python::printing::{Part, Style};

/// An overflow up to here survives a few more operations, and is caught when the statement ends.
const SLIGHT_OVERFLOW: f64 = 1e109;

pub(super) struct Simplifier<'a> {
    pub ranges: &'a Ranges<'a>,
    trusts_ranges: bool,
    pub target: Target,
    pub variables: &'a mut Vec<Variable>,
    /// Of the function that is being rewritten. New blocks go on the end, and `order` puts them in their places.
    pub blocks: Vec<Block>,
    pub order: Vec<usize>,
    pub state: State,
    pub origin: usize,
    pub options: &'a Options,
    /// The size that no whole variable can pass unseen. Only a constant can be larger than eight digits.
    largest_whole: f64,
    pub needs_cartridge: bool,
}

/// `None` if a plain listing could not tell a wrong index from a right one.
pub fn simplify(program: &mut Program, target: Target, options: &Options) -> Option<()> {
    let (ranges, mut variables) = (Ranges::of(program), program.variables.clone());
    let mut simplifier = Simplifier {
        ranges: &ranges,
        trusts_ranges: options.allows(Optimisation::Ranges),
        target,
        variables: &mut variables,
        blocks: Vec::new(),
        order: Vec::new(),
        state: State::new(),
        origin: 0,
        options,
        largest_whole: if super::types::keeps_long_constant(program) { LIMIT } else { EXACT - 1.0 },
        needs_cartridge: false,
    };
    let functions = program.functions.iter().zip(&ranges.entries);
    let functions = functions.map(|(function, entries)| simplifier.function(function, entries)).collect();
    let needs_cartridge = simplifier.needs_cartridge;
    (program.functions, program.variables) = (functions, variables);
    (!needs_cartridge).then_some(())
}

impl Simplifier<'_> {
    fn function(&mut self, old: &Function, entries: &[Option<State>]) -> Function {
        self.blocks = old.blocks.iter().map(|block| Block { depth: block.depth, ..Block::default() }).collect();
        for (index, block) in old.blocks.iter().enumerate() {
            self.order.push(index);
            self.state = entries[index].clone().unwrap_or_default();
            for Statement { action, origin } in &block.statements {
                self.origin = *origin;
                let simpler = self.action(action);
                self.emit(simpler);
                self.ranges.pass(action, &mut self.state);
            }
            self.origin = block.origin;
            let exit = self.exit(&block.exit, old);
            (self.current().exit, self.current().origin) = (exit, block.origin);
        }
        let (name, parameters, lists) = (old.name.clone(), old.parameters.clone(), old.lists.clone());
        let mut function = Function { name, parameters, lists, blocks: std::mem::take(&mut self.blocks) };
        function.reorder(&std::mem::take(&mut self.order));
        function
    }

    pub fn current(&mut self) -> &mut Block {
        &mut self.blocks[self.order[self.order.len() - 1]]
    }

    pub fn emit(&mut self, action: Action) {
        let origin = self.origin;
        self.current().statements.push(Statement { action, origin });
    }

    /// The fact that code may rely on.
    pub fn known(&self, expr: &Expr) -> Fact {
        let fact = self.ranges.fact(expr, &self.state);
        if (self.trusts_ranges || expr.constant().is_some()) && !fact.is_nothing() { fact } else { Fact::ANYTHING }
    }

    fn action(&mut self, action: &Action) -> Action {
        let mut action = action.clone();
        match &mut action {
            Action::Assign(_, value) => *value = self.kept(value),
            Action::Store { value, list, index } => {
                (*value, *index, *list) = (self.kept(value), self.index(list, index), self.expr(list));
            }
            Action::Reset(_) => {}
            Action::Call { arguments, .. } => arguments.iter_mut().for_each(|argument| *argument = self.expr(argument)),
            Action::Stop { parts, shown, .. } => {
                let formats = parts.iter_mut().filter_map(Part::format_mut);
                for (format, value) in formats.zip(shown) {
                    if format.style != Style::Text && !self.options.is_current() {
                        format.style = self.ranges.fact(value, &self.state).style();
                    }
                    *value = self.kept(value);
                }
            }
        }
        action
    }

    fn exit(&mut self, exit: &Exit, function: &Function) -> Exit {
        match exit {
            Exit::Jump(_) => Exit::Jump(self.destination(exit, 0, function)),
            Exit::Branch { left, relation, right, no, .. } => {
                if let Some(edge) = self.only_edge(exit, &self.state) {
                    return Exit::Jump(self.destination(exit, edge, function));
                }
                // The back end has one-step forms of these, which it must be able to recognise.
                let fails = |block: &Block| block.statements.is_empty() && matches!(block.exit, Exit::Fail(_));
                let is_assertion = self.target == Target::Plain && fails(&function.blocks[*no]);
                let ways = [0, 1].map(|edge| self.destination(exit, edge, function));
                self.branch(left, *relation, right, ways, is_assertion)
            }
            Exit::Return(values) => Exit::Return(values.iter().map(|value| self.expr(value)).collect()),
            _ => exit.clone(),
        }
    }

    /// Where an edge leads, past a test whose answer is known on the way there.
    fn destination(&self, exit: &Exit, edge: usize, function: &Function) -> usize {
        let to = exit.successors()[edge];
        let next = &function.blocks[to];
        let state = next.statements.is_empty().then(|| self.ranges.along(exit, edge, self.state.clone())).flatten();
        state.and_then(|state| self.only_edge(&next.exit, &state)).map_or(to, |edge| next.exit.successors()[edge])
    }

    fn only_edge(&self, exit: &Exit, state: &State) -> Option<usize> {
        let Exit::Branch { left, right, .. } = exit else { return None };
        if !self.trusts_ranges || left.can_fail() || right.can_fail() || self.is_rounded(left) || self.is_rounded(right)
        {
            return None;
        }
        match [0, 1].map(|edge| self.ranges.along(exit, edge, state.clone()).is_some()) {
            [true, false] => Some(0),
            [false, true] => Some(1),
            _ => None,
        }
    }

    /// The calculator tests only X against zero, so this puts the constant on the right, and makes it zero if it can.
    fn branch(
        &mut self,
        left: &Expr,
        relation: Relation,
        right: &Expr,
        [yes, no]: [usize; 2],
        is_assertion: bool,
    ) -> Exit {
        let (a, b) = (self.known(left), self.known(right));
        let (is_whole, zero) = (a.is_whole() && b.is_whole(), Expr::int(0));
        match (left.constant(), relation, right.constant()) {
            (Some(_), Relation::Equal, None) => self.branch(right, relation, left, [yes, no], is_assertion),
            (Some(0.0), Relation::Less, None) if b.low == 0.0 => {
                self.branch(right, Relation::Equal, &zero, [no, yes], false)
            }
            (Some(bound), Relation::Less, None) if is_whole && !is_assertion && bound.abs() < 9e7 => {
                self.branch(right, relation, &Expr::int(bound as i64 + 1), [no, yes], false)
            }
            (None, Relation::Less, Some(1.0)) if is_whole && a.low == 0.0 => {
                self.branch(left, Relation::Equal, &zero, [yes, no], false)
            }
            (None, Relation::Equal, Some(1.0)) if is_whole && (a.low, a.high) == (0.0, 1.0) => {
                self.branch(left, relation, &zero, [no, yes], false)
            }
            (None, Relation::Equal, Some(0.0)) if let Expr::Binary(Binary::Modulo, dividend, divisor) = left => {
                let (left, right) = self.divisibility(dividend, divisor);
                Exit::Branch { left, relation, right, yes, no }
            }
            _ => Exit::Branch { left: self.expr(left), relation, right: self.expr(right), yes, no },
        }
    }

    /// A value that outlasts its statement, and so must not be out of range even slightly.
    pub fn kept(&mut self, expr: &Expr) -> Expr {
        let fact = self.outcome(expr);
        let may_vanish = !fact.is_whole() && is_product(expr);
        match self.expr(expr) {
            simpler @ (Expr::Constant(_) | Expr::Var(_) | Expr::Unary(Unary::Checked, _)) => simpler,
            simpler if fact.size() > LIMIT || may_vanish => simpler.unary(Unary::Checked),
            simpler => simpler,
        }
    }

    /// As `known`, but it sees that an operation on unknown numbers can overflow.
    fn outcome(&self, expr: &Expr) -> Fact {
        match expr {
            Expr::Binary(operation, a, b) => self.known(a).binary(*operation, self.known(b)),
            Expr::Unary(Unary::Square, operand) => self.known(operand).unary(Unary::Square),
            _ => self.known(expr),
        }
    }

    pub fn expr(&mut self, expr: &Expr) -> Expr {
        if let Some(constant) = self.known(expr).constant() {
            // A variable is recalled in one step, and a long number typed in many.
            let is_short =
                constant.kind == Kind::List || (constant.value.fract() == 0.0 && constant.value.abs() < 100.0);
            if !expr.can_fail() && !self.is_rounded(expr) && (is_short || !expr.is_leaf()) {
                return Expr::Constant(constant);
            }
        }
        let simpler = match expr {
            Expr::Constant(_) | Expr::Var(_) => expr.clone(),
            Expr::Item(list, index) => Expr::Item(Box::new(self.expr(list)), Box::new(self.index(list, index))),
            Expr::Unary(operation, operand) => self.unary(*operation, operand),
            Expr::Binary(Binary::FloorDivide, a, b) => self.floor_quotient(a, b),
            Expr::Binary(Binary::Modulo, a, b) => self.modulo(a, b),
            Expr::Binary(operation, a, b) => arithmetic(*operation, self.expr(a), self.expr(b)),
        };
        let simpler = if self.may_outgrow(expr) { exact(simpler) } else { simpler };
        if is_product(expr) && self.outcome(expr).size() > SLIGHT_OVERFLOW {
            simpler.unary(Unary::Checked)
        } else {
            simpler
        }
    }

    /// Whether this operation can make a whole number of more than eight digits out of numbers that have no more.
    pub fn may_outgrow(&self, expr: &Expr) -> bool {
        let fact = |operand: &Expr| self.ranges.fact(operand, &self.state);
        let exact = |operand: &Expr| match fact(operand) {
            whole if operand.constant().is_some() => whole,
            whole => whole.within(-self.largest_whole, self.largest_whole).unwrap_or(whole),
        };
        let outcome = match expr {
            Expr::Binary(operation @ (Binary::Add | Binary::Subtract | Binary::Multiply), a, b) => {
                exact(a).binary(*operation, exact(b))
            }
            Expr::Unary(Unary::Square, operand) => exact(operand).unary(Unary::Square),
            Expr::Unary(Unary::Truncate | Unary::Floor, operand) if !fact(operand).is_whole() => fact(expr),
            _ => return false,
        };
        self.options.is_current() && outcome.may_be(Kind::Int) && outcome.size() >= EXACT
    }

    /// Whether it has a whole constant in it that was worked out, and that the compiler may have rounded.
    fn is_rounded(&self, expr: &Expr) -> bool {
        let is_long = |inner: &Expr| self.known(inner).constant().is_some() && self.may_outgrow(inner);
        expr.count(is_long) > 0
    }

    fn unary(&mut self, operation: Unary, operand: &Expr) -> Expr {
        let fact = self.known(operand);
        match operation {
            Unary::As(_) | Unary::Ord => self.expr(operand),
            Unary::Truncate | Unary::Floor if fact.is_whole() => self.expr(operand),
            Unary::Abs if fact.low >= 0.0 => self.expr(operand),
            Unary::Floor => self.floor(operand),
            // `/-/` would make a minus zero, which the tests take for negative.
            Unary::Negate if fact.low <= 0.0 && fact.high >= 0.0 => {
                Expr::int(0).binary(Binary::Subtract, self.expr(operand))
            }
            Unary::Watched(_) => match self.expr(operand) {
                // The watch belongs to the step that makes the value, which comes before it is shown.
                Expr::Unary(Unary::Checked, result) => result.unary(operation).unary(Unary::Checked),
                result if result.is_leaf() => result,
                result => result.unary(operation),
            },
            _ => self.expr(operand).unary(operation),
        }
    }
}

/// Has the step that gives this result watched. A mere copy has been watched where it was made.
pub(super) fn exact(result: Expr) -> Expr {
    match result {
        Expr::Binary(..) | Expr::Unary(Unary::Square | Unary::Truncate, _) => {
            result.unary(Unary::Watched(Check::Exact))
        }
        _ => result,
    }
}

fn is_product(expr: &Expr) -> bool {
    matches!(expr, Expr::Binary(Binary::Multiply | Binary::Divide, ..) | Expr::Unary(Unary::Square, _))
}

pub(super) fn arithmetic(operation: Binary, a: Expr, b: Expr) -> Expr {
    use Binary::{Add, Divide, Multiply, Subtract};
    match (operation, a.constant(), b.constant()) {
        (Add, Some(0.0), _) | (Multiply, Some(1.0), _) => b,
        (Add | Subtract, _, Some(0.0)) | (Multiply | Divide, _, Some(1.0)) => a,
        (Add, _, Some(value @ ..0.0)) => a.binary(Subtract, Expr::number(-value)),
        (Divide, Some(1.0), _) => b.unary(Unary::Reciprocal),
        (Multiply, ..) if a == b => a.unary(Unary::Square),
        _ => match (operation, negated(&a), negated(&b)) {
            (Add, _, Some(b)) => a.binary(Subtract, b),
            (Add, Some(a), _) => b.binary(Subtract, a),
            (Subtract, _, Some(b)) => a.binary(Add, b),
            // Arithmetic takes the sign off a zero, so its operands may have one.
            (_, minus_a, minus_b) => {
                let shorter = |operand, minus: Option<Expr>| minus.map_or(operand, |inner| inner.unary(Unary::Negate));
                shorter(a, minus_a).binary(operation, shorter(b, minus_b))
            }
        },
    }
}

fn negated(expr: &Expr) -> Option<Expr> {
    match expr {
        Expr::Binary(Binary::Subtract, zero, operand) if zero.constant() == Some(0.0) => Some((**operand).clone()),
        _ => None,
    }
}
