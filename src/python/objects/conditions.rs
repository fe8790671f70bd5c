//! Tests, which become branches. Each leaves its block for the first of two others if it holds, and else the second.

use ruff_python_ast::{self as ast, CmpOp, Expr as E};

use super::library::{Role, name_of};
use super::state::{Lowering, Meaning};
use crate::python::ir::{Action, Expr, Relation};

impl<'a> Lowering<'a> {
    pub fn branch(&mut self, test: &'a ast::Expr, [yes, no]: [usize; 2]) {
        match test {
            E::BooleanLiteral(truth) => self.jump(if truth.value { yes } else { no }),
            E::UnaryOp(negation) if negation.op == ast::UnaryOp::Not => self.branch(&negation.operand, [no, yes]),
            E::BoolOp(operation) => {
                for operand in &operation.values {
                    let rest = self.block();
                    self.branch(operand, if operation.op.is_and() { [rest, no] } else { [yes, rest] });
                    self.enter(rest);
                }
                self.jump(if operation.op.is_and() { yes } else { no });
            }
            E::If(choice) if self.is_in_library() => {
                let sides = [self.block(), self.block()];
                self.branch(&choice.test, sides);
                for (block, side) in sides.into_iter().zip([&choice.body, &choice.orelse]) {
                    self.enter(block);
                    self.branch(side, [yes, no]);
                }
            }
            E::Compare(chain) => {
                let mut left = self.value(&chain.left);
                for (position, (&sign, operand)) in chain.ops.iter().zip(&chain.comparators).enumerate() {
                    if !operand.is_name_expr() && !operand.is_literal_expr() {
                        left = self.hold(left);
                    }
                    let is_last = position + 1 == chain.ops.len();
                    let right = if is_last { self.value(operand) } else { self.held_value(operand) };
                    let rest = self.block();
                    self.compare(left, sign, right.clone(), [rest, no]);
                    self.enter(rest);
                    left = right;
                }
                self.jump(yes);
            }
            E::Call(call) if self.is_in_library() && name_of(&call.func) == Some("usually") => {
                self.lopsided_branch(&call.arguments.args[0], true, [yes, no]);
            }
            E::Call(call) if self.is_in_library() && name_of(&call.func) == Some("rarely") => {
                self.lopsided_branch(&call.arguments.args[0], false, [no, yes]);
            }
            E::Call(call)
                if self.is_in_library()
                    && call.arguments.keywords.is_empty()
                    && let Some(Meaning::Routine(routine)) = self.resolve(&call.func)
                    && self.codes[routine].role != Role::Intrinsic =>
            {
                let operands = self.values(&call.arguments.args);
                self.branch_on_routine(routine, operands, [yes, no]);
            }
            _ => {
                let value = self.value(test);
                self.branch_on_value(value, [yes, no]);
            }
        }
    }

    fn lopsided_branch(&mut self, test: &'a ast::Expr, usual_truth: bool, [usual, other]: [usize; 2]) {
        let ways @ [to_usual, to_other] = [self.block(), self.block()];
        self.branch(test, if usual_truth { ways } else { [to_other, to_usual] });
        self.enter(to_usual);
        // Constants may have ruled the usual way out.
        let has_choice = self.is_reached();
        self.jump(usual);
        if has_choice {
            self.enter_rare(to_other)
        } else {
            self.enter(to_other)
        }
        self.jump(other);
    }

    fn branch_on_value(&mut self, value: Expr, [yes, no]: [usize; 2]) {
        if self.is_in_library() {
            self.fork(value, Relation::Equal, Expr::int(0), [no, yes]);
        } else {
            self.library_test("truth", [value], [yes, no]);
        }
    }

    pub fn compare(&mut self, a: Expr, sign: CmpOp, b: Expr, [yes, no]: [usize; 2]) {
        let is_raw = self.is_in_library();
        match sign {
            CmpOp::NotEq | CmpOp::NotIn | CmpOp::IsNot => self.compare(a, sign.negate(), b, [no, yes]),
            CmpOp::In => self.library_test("is_in", [a, b], [yes, no]),
            CmpOp::Is => self.fork(a, Relation::Equal, b, [yes, no]),
            CmpOp::Eq if is_raw => self.fork(a, Relation::Equal, b, [yes, no]),
            CmpOp::Lt if is_raw => self.fork(a, Relation::Less, b, [yes, no]),
            CmpOp::Gt if is_raw => self.fork(b, Relation::Less, a, [yes, no]),
            CmpOp::LtE | CmpOp::GtE if is_raw => self.compare(a, sign.negate(), b, [no, yes]),
            CmpOp::Eq => self.library_test("equal", [a, b], [yes, no]),
            CmpOp::Lt => self.library_test("less", [a, b], [yes, no]),
            CmpOp::Gt => self.library_test("greater", [a, b], [yes, no]),
            CmpOp::LtE => self.library_test("at_most", [a, b], [yes, no]),
            CmpOp::GtE => self.library_test("at_least", [a, b], [yes, no]),
        }
    }

    /// `True` or `False`, which in the library are 1 and 0.
    pub fn truth_value(&mut self, test: &'a ast::Expr) -> Expr {
        let (result, yes, no, after) = (self.temporary(), self.block(), self.block(), self.block());
        self.branch(test, [yes, no]);
        for (block, truth) in [(yes, true), (no, false)] {
            self.enter(block);
            let word = if self.is_in_library() { truth.into() } else { self.statics.boolean(truth) };
            self.emit(Action::Assign(result, Expr::number(word)));
            self.jump(after);
        }
        self.enter(after);
        Expr::Var(result)
    }

    /// The value of `and` or `or`: the first operand that decides it, or else the last.
    pub fn first_deciding(&mut self, operation: &'a ast::ExprBoolOp) -> Expr {
        let (result, after) = (self.temporary(), self.block());
        for (position, operand) in operation.values.iter().enumerate() {
            let value = self.value(operand);
            self.emit(Action::Assign(result, value));
            if position + 1 < operation.values.len() {
                let rest = self.block();
                let ways = if operation.op.is_and() { [rest, after] } else { [after, rest] };
                self.branch_on_value(Expr::Var(result), ways);
                self.enter(rest);
            }
        }
        self.enter(after);
        Expr::Var(result)
    }
}
