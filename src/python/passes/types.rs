//! The numeric tier's one check of types. It refuses what only the object tier can get right, and says how each value
//! is printed and shown.
//!
//! ```text
//! print("-" if n < 0 else n)        refused: a character or a number
//! total = 0;  total += 0.5          printed as a float, and watched: a whole value might be an int
//! ```

use super::ranges::{Ranges, State};
use crate::calculator::watch::Check;
use crate::diagnostic::Diagnostic;
use crate::machine::{Text, text};
use crate::python::fact::Fact;
use crate::python::ir::{Action, Binary, Constant, EXACT, Exit, Expr, Kind, Program, Relation, Unary};
use crate::python::options::Options;
use crate::python::printing::{Format, Part, Style};

const WHOLE: [Kind; 3] = [Kind::Int, Kind::Bool, Kind::Fraction];
const LAST_CHARACTER_BEFORE_SURROGATES: f64 = 0xD7FF as f64;

pub fn check_types(program: &mut Program, options: &Options) -> Result<(), Diagnostic> {
    let ranges = Ranges::of(program);
    if ranges.has_given_up {
        return Err(program.error(0, text!("types that are hard to follow", "типы, которые трудно проследить")));
    }
    let (mut functions, mut variables) = (program.functions.clone(), vec![Fact::NOTHING; program.variables.len()]);
    let mut checker = Checker {
        ranges: &ranges,
        state: State::new(),
        can_restart: !options.is_packaged,
        keeps_long_constant: keeps_long_constant(program),
    };
    let blocks = functions
        .iter_mut()
        .zip(&ranges.entries)
        .flat_map(|(function, entries)| function.blocks.iter_mut().zip(entries));
    for (block, entry) in blocks {
        let Some(entry) = entry else { continue };
        checker.state.clone_from(entry);
        entry.iter().for_each(|(var, fact)| variables[var.0] = variables[var.0].join(*fact));
        for statement in &mut block.statements {
            checker.action(&mut statement.action).map_err(|why| program.error(statement.origin, why))?;
            ranges.pass(&statement.action, &mut checker.state);
            statement
                .action
                .results()
                .iter()
                .for_each(|var| variables[var.0] = variables[var.0].join(checker.state[var]));
        }
        checker.exit(&block.exit).map_err(|why| program.error(block.origin, why))?;
    }
    let first_item = |list| Expr::Item(Box::new(Expr::list(list)), Box::new(Expr::int(0)));
    let items: Vec<Fact> = (0..program.lists.len()).map(|list| checker.fact(&first_item(list))).collect();
    program.functions = functions;
    program.variables.iter_mut().zip(variables).for_each(|(variable, fact)| variable.style = fact.style());
    program.lists.iter_mut().zip(items).for_each(|(list, fact)| list.style = fact.style());
    Ok(())
}

fn long_constant(expr: &Expr) -> Option<f64> {
    match *expr {
        Expr::Constant(Constant { value, kind: Kind::Int }) if value.abs() >= EXACT => Some(value),
        _ => None,
    }
}

/// Whether a variable or a list may hold a whole number of more than eight digits, as after `least = 10 ** 9`.
pub fn keeps_long_constant(program: &Program) -> bool {
    let blocks = || program.functions.iter().flat_map(|function| &function.blocks);
    let returned =
        blocks().filter(|block| matches!(block.exit, Exit::Return(_))).flat_map(|block| block.exit.operands());
    let mut kept = blocks().flat_map(|block| &block.statements).flat_map(|one| one.action.operands()).chain(returned);
    let mut items = program.lists.iter().flat_map(|list| &list.items);
    kept.any(|value| long_constant(value).is_some())
        || items.any(|&item| long_constant(&Expr::Constant(item)).is_some())
}

/// A sum of this and any number that the tier can hold is either exact, or too long to pass unseen.
fn is_round(value: f64) -> bool {
    value.abs() >= 10.0 * EXACT && format!("{value:.6e}").parse() == Ok(value)
}

fn refuse_if(is_wrong: bool, what: impl FnOnce() -> Text) -> Result<(), Text> {
    if is_wrong { Err(what()) } else { Ok(()) }
}

fn long_number() -> Text {
    text!("a whole number of more than eight digits", "целое число длиннее восьми цифр")
}

fn mixed_types() -> Text {
    text!("a value whose type is known only as the program runs", "значение, тип которого известен только при работе")
}

struct Checker<'a> {
    ranges: &'a Ranges<'a>,
    state: State,
    /// Whether a doubt can be left for the emulator to watch.
    can_restart: bool,
    keeps_long_constant: bool,
}

impl Checker<'_> {
    fn fact(&self, expr: &Expr) -> Fact {
        self.ranges.fact(expr, &self.state)
    }

    fn action(&self, action: &mut Action) -> Result<(), Text> {
        action.operands().into_iter().try_for_each(|operand| self.expr(operand, false))?;
        match action {
            Action::Stop { parts, shown, .. } => {
                let formats = parts.iter_mut().filter_map(Part::format_mut).zip(shown);
                formats
                    .filter(|(format, _)| format.style != Style::Text)
                    .try_for_each(|(format, value)| self.printed(format, value))
            }
            _ => Ok(()),
        }
    }

    fn printed(&self, format: &mut Format, value: &Expr) -> Result<(), Text> {
        let fact = self.fact(value);
        let is_mixed = |kind| fact.may_be(kind) && !fact.is(kind);
        let is_for_numbers = format.is_decimal || format.decimals.is_some();
        format.style = fact.style();
        if fact.may_be(Kind::Character) {
            format.is_doubtful = fact.low < 0.0 || fact.high > LAST_CHARACTER_BEFORE_SURROGATES;
            return refuse_if(is_mixed(Kind::Character) || is_for_numbers, mixed_types);
        }
        if format.is_decimal {
            format.style = Style::Int;
            return refuse_if(fact.may_be(Kind::Float), mixed_types);
        }
        format.is_doubtful = is_mixed(Kind::Float) && !is_for_numbers;
        let is_bool_or_not = is_mixed(Kind::Bool) && !is_for_numbers && format.width == 0;
        refuse_if(is_bool_or_not || (format.is_doubtful && !self.can_restart), mixed_types)
    }

    fn exit(&self, exit: &Exit) -> Result<(), Text> {
        let Exit::Branch { left, relation, right, .. } = exit else {
            return exit.operands().into_iter().try_for_each(|operand| self.expr(operand, false));
        };
        for side in [left, right] {
            let is_held_exactly = long_constant(side).is_some_and(|value| format!("{value:.7e}").parse() == Ok(value));
            self.expr(side, is_held_exactly)?;
        }
        let [a, b] = [left, right].map(|side| self.fact(side));
        // `if letter:` compares with zero.
        let is_truth = *relation == Relation::Equal && right.constant() == Some(0.0) && a.low > 0.0;
        let are_characters = [a, b].iter().all(|side| !side.may_be_other_than(&[Kind::Character]));
        let has_character = a.may_be(Kind::Character) || b.may_be(Kind::Character);
        refuse_if(has_character && !are_characters && !(is_truth && a.is(Kind::Character)), mixed_types)
    }

    /// `may_be_long` says that a long constant is taken for a float here, or is only compared.
    fn expr(&self, expr: &Expr, may_be_long: bool) -> Result<(), Text> {
        let fact = self.fact(expr);
        let operands: Vec<&Expr> = match expr {
            Expr::Var(_) => return Ok(()),
            Expr::Constant(_) => {
                return refuse_if(
                    long_constant(expr).is_some_and(|value| !may_be_long && !is_round(value)),
                    long_number,
                );
            }
            Expr::Unary(_, operand) => vec![operand],
            Expr::Binary(_, a, b) | Expr::Item(a, b) => vec![a, b],
        };
        operands.iter().try_for_each(|operand| self.expr(operand, fact.is(Kind::Float)))?;
        let has = |kind| operands.iter().any(|operand| self.fact(operand).may_be(kind));
        match expr {
            Expr::Item(..) | Expr::Unary(Unary::Length, _) => Ok(()),
            Expr::Unary(Unary::Ord, letter) => {
                refuse_if(self.fact(letter).may_be_other_than(&[Kind::Character]), mixed_types)
            }
            Expr::Unary(Unary::As(Kind::Int), whole) => {
                refuse_if(self.fact(whole).may_be_other_than(&WHOLE), mixed_types)
            }
            Expr::Unary(Unary::Watched(Check::Unrounded | Check::Unreached), _) => {
                refuse_if(!self.can_restart, || text!("a power or a logarithm", "степень или логарифм"))
            }
            _ if has(Kind::Character) => Err(text!("an operation on a string", "действие над строкой")),
            _ if !fact.may_be(Kind::Int) => Ok(()),
            Expr::Binary(Binary::FloorDivide | Binary::Modulo, ..) => {
                let is_long = |operand: &&Expr| match operand.constant() {
                    Some(value) => value.abs() >= EXACT,
                    None => self.keeps_long_constant && self.fact(operand).size() >= EXACT,
                };
                refuse_if(operands.iter().any(is_long), long_number)
            }
            _ if fact.may_be(Kind::Float) => refuse_if(!self.can_restart && fact.size() >= EXACT, mixed_types),
            _ => refuse_if(fact.low >= EXACT || fact.high <= -EXACT, long_number),
        }
    }
}
