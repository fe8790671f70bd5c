//! For a plain listing, lays the lists out in registers from R0. A list's number becomes that of its first register.
//!
//! ```text
//! a = [0] * 3;  b = [0] * 2        a: R0–R2,  b: R3–R4
//! x = b[i]                         x = register[3 + i]
//! ```

use super::aliases::Aliases;
use super::simplify::arithmetic;
use crate::machine::Model;
use crate::python::ir::{Action, Binary, Constant, Expr, Kind, List, Program, Unary};

/// `None` if they do not fit, or the program asks what only a cartridge can answer.
pub fn pack_lists(program: &mut Program) -> Option<()> {
    let indexed = indexed_lists(program)?;
    let registers = |list: usize| if indexed[list] { program.lists[list].items.len().max(1) } else { 1 };
    let mut order: Vec<usize> = (0..program.lists.len()).collect();
    order.sort_by_key(|&list| !indexed[list]);
    let (mut numbers, mut lists) = (vec![0; order.len()], Vec::new());
    for list in order {
        numbers[list] = lists.len();
        if indexed[list] && lists.len() + registers(list) > Model::Mk61.registers() {
            return None;
        }
        lists.push(List { is_in_registers: indexed[list], ..program.lists[list].clone() });
        lists.resize(numbers[list] + registers(list), List::default());
    }

    let renumber = |constant: &mut Constant| {
        if constant.kind == Kind::List {
            constant.value = numbers[constant.value as usize] as f64;
        }
    };
    lists.iter_mut().flat_map(|list| &mut list.items).for_each(renumber);
    program.constants.iter_mut().for_each(|(_, constant)| renumber(constant));
    let mut is_in_range = true;
    let mut address = |list: &mut Expr, index: &mut Expr| {
        let first = std::mem::replace(list, Expr::list(0));
        *index = match first.constant().zip(index.constant()) {
            Some((first, index)) => {
                is_in_range &= index >= 0.0 && lists[first as usize].position(index).is_some();
                Expr::number(first + index)
            }
            None => arithmetic(Binary::Add, index.clone(), first),
        };
    };
    for block in program.functions.iter_mut().flat_map(|function| &mut function.blocks) {
        for operand in block.operands_mut() {
            operand.change(&mut |expr| match expr {
                Expr::Constant(constant) => renumber(constant),
                Expr::Item(list, index) => address(list, index),
                _ => {}
            });
        }
        for statement in &mut block.statements {
            if let Action::Store { list, index, .. } = &mut statement.action {
                address(list, index);
            }
        }
    }
    program.lists = lists;
    is_in_range.then_some(())
}

/// Which lists have their items read or set as the program runs.
fn indexed_lists(program: &Program) -> Option<Vec<bool>> {
    let aliases = Aliases::of(program);
    let (mut classes, mut needs_cartridge) = (Vec::new(), false);
    for block in program.functions.iter().flat_map(|function| &function.blocks) {
        for operand in block.operands() {
            operand.visit(&mut |expr| match expr {
                Expr::Item(list, _) => classes.extend(aliases.class(list)),
                Expr::Unary(Unary::Length, _) => needs_cartridge = true,
                _ => {}
            });
        }
        for statement in &block.statements {
            match &statement.action {
                Action::Store { list, .. } => classes.extend(aliases.class(list)),
                Action::Reset(_) => needs_cartridge = true,
                _ => {}
            }
        }
    }
    classes.sort_unstable();
    let is_indexed = |list| classes.binary_search(&aliases.class_of_list(list)).is_ok();
    (!needs_cartridge).then(|| (0..program.lists.len()).map(is_indexed).collect())
}
