//! On the object tier, keeps the numbers that would take long to type: the busiest in registers, and the rest in a table.
//!
//! ```text
//! if heap[address(a)] == -38e8:         if heap[a / r] == numbers[0]:
//!     return 900532e8                       return numbers[1]
//! ```

use std::collections::HashMap;

use crate::formats::literal_steps;
use crate::machine::Number;
use crate::python::debug::HANDLE_SCALE;
use crate::python::ir::{Action, Binary, Constant, Expr, Kind, List, Program, Unary, Variable};

/// In steps. A fetch takes about as long as this.
const LONGEST_TYPED: usize = 3;
/// Any further ones are typed, so that the table cannot make a cartridge too large.
const MOST_LISTED: usize = 4_000;

pub fn keep_constants(program: &mut Program) {
    let mut keeper = Keeper { table: program.lists.len(), items: Vec::new(), spellings: HashMap::new() };
    for &number in &program.busy_numbers {
        let variable = Variable { is_shared: true, is_busy: true, preset: Some(number), ..Variable::default() };
        keeper.spellings.insert(number.to_bits(), Expr::Var(variable.add_to(&mut program.variables)));
    }
    for block in program.functions.iter_mut().flat_map(|function| &mut function.blocks) {
        for statement in &mut block.statements {
            match &mut statement.action {
                Action::Store { value, index, .. } if index.is_leaf() => keeper.keep(value),
                action => action.operands_mut().into_iter().for_each(|operand| keeper.keep(operand)),
            }
        }
        block.exit.operands_mut().into_iter().for_each(|operand| keeper.keep(operand));
    }
    program.lists.push(List { name: "numbers".to_owned(), items: keeper.items, ..List::default() });
}

struct Keeper {
    table: usize,
    items: Vec<Constant>,
    /// By the bits of each number.
    spellings: HashMap<u64, Expr>,
}

impl Keeper {
    fn keep(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Constant(constant) if constant.kind != Kind::List => *expr = self.spelling(*constant),
            Expr::Unary(Unary::Address, handle) => {
                *expr =
                    std::mem::replace(&mut **handle, Expr::int(0)).binary(Binary::Divide, Expr::number(HANDLE_SCALE));
                self.keep(expr);
            }
            Expr::Unary(_, inner) => self.keep(inner),
            Expr::Binary(_, left, right) => {
                self.keep(left);
                self.keep(right);
            }
            // A request names a constant index by itself.
            Expr::Item(_, index) if !index.is_leaf() => self.keep(index),
            Expr::Constant(_) | Expr::Var(_) | Expr::Item(..) => {}
        }
    }

    fn spelling(&mut self, constant: Constant) -> Expr {
        let spell = || {
            let steps = Number::from_f64(constant.value).and_then(literal_steps).map_or(0, |steps| steps.len());
            if steps <= LONGEST_TYPED || self.items.len() == MOST_LISTED {
                return Expr::Constant(constant);
            }
            self.items.push(constant);
            Expr::Item(Box::new(Expr::list(self.table)), Box::new(Expr::int(self.items.len() as i64 - 1)))
        };
        self.spellings.entry(constant.value.to_bits()).or_insert_with(spell).clone()
    }
}
