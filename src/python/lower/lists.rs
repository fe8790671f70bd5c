//! Lists, tuples and strings. Each place that makes one has a block of its own, and a list of lists is a table of its
//! rows' numbers.

use super::loops::Range;
use super::scope::{Binding, Lifetime, Shape};
use super::{Lowered, Lowering, Operand};
use crate::calculator::cartridge::Cartridge;
use crate::machine::{Model, text};
use crate::python::fact::fold;
use crate::python::ir::{self, Action, Constant, Kind, List, Unary};
use crate::python::syntax::{Expr, Form, Operator, Span};

/// Half of a cartridge's blocks. The rest are for variables.
const MOST_LISTS: usize = Cartridge::MOST_BLOCKS / 2;
const MOST_ITEMS: usize = Cartridge::MOST_WORDS - Cartridge::MOST_BLOCKS;
const MOST_DIMENSIONS: usize = 8;
/// A longer comprehension becomes a loop, unless its items are constants.
const MOST_UNROLLED_ITEMS: usize = 3;

impl Lowering<'_> {
    pub(super) fn makes_list(expr: &Expr) -> bool {
        match &expr.form {
            Form::List(_) | Form::Comprehension { .. } => true,
            Form::Binary(Operator::Multiply, a, b) => {
                [a, b].iter().any(|side| matches!(side.form, Form::List(_) | Form::Tuple(_)))
            }
            _ => false,
        }
    }

    pub(super) fn new_list(&mut self, expr: &Expr) -> Lowered<Operand> {
        match &expr.form {
            Form::Comprehension { item, name, source } => self.comprehension(item, name, source),
            Form::Binary(_, a, b) if matches!(a.form, Form::List(_) | Form::Tuple(_)) => self.written_list(a, Some(b)),
            Form::Binary(_, a, b) => self.written_list(b, Some(a)),
            _ => self.written_list(expr, None),
        }
    }

    fn written_list(&mut self, list: &Expr, times: Option<&Expr>) -> Lowered<Operand> {
        let (Form::List(items) | Form::Tuple(items)) = &list.form else { unreachable!("the caller has looked") };
        let mut values = self.all_values(&items.iter().collect::<Vec<_>>())?;
        if let Some(times) = times {
            let count = self.number(times)?.constant().filter(|count| count.fract() == 0.0);
            let count = count.map(|count| count as usize).map_or_else(|| self.unknown_length(&times.span), Ok)?;
            if values.iter().any(|value| matches!(value, Operand::List(_, shape) if shape.is_writable)) {
                return self.refuse(&list.span, text!("a row that is repeated", "повторённая строка таблицы"));
            }
            self.check_room(values.len().saturating_mul(count), &times.span)?;
            let once: Vec<_> = values.into_iter().map(|value| self.map(value, Self::copy)).collect();
            values = once.iter().cycle().take(once.len() * count).cloned().collect();
        }
        self.gather(values, matches!(list.form, Form::List(_)), &list.span)
    }

    fn unknown_length<T>(&self, span: &Span) -> Lowered<T> {
        self.refuse(span, text!("a list of unknown length", "список неизвестной длины"))
    }

    fn comprehension(&mut self, item: &Expr, name: &str, source: &Expr) -> Lowered<Operand> {
        let Some(range) = self.range(source)? else { return self.unknown_length(&source.span) };
        let Some((start, step, length)) = range.known() else { return self.unknown_length(&source.span) };
        self.check_room(length, &source.span)?;
        let with_number = |this: &mut Self, number: ir::Expr| {
            this.frame.hidden.push((name.to_owned(), Binding::Constant(Operand::Number(number))));
            let value = this.value(item);
            this.frame.hidden.pop();
            value
        };
        let needs_steps =
            |inner: &Expr| matches!(inner.form, Form::Choice { .. } | Form::Compare(..) | Form::And(_) | Form::Or(_));
        let is_row = Self::makes_list(item) || matches!(item.form, Form::Tuple(_));
        if is_row || !(item.has_effects() || item.any(&mut |inner| needs_steps(inner))) {
            let mut values = Vec::new();
            for round in 0..length {
                match with_number(self, ir::Expr::int((start + round as f64 * step) as i64))? {
                    Operand::Number(number) if number.constant().is_none() && length > MOST_UNROLLED_ITEMS => break,
                    value => values.push(value),
                }
            }
            if values.len() == length {
                return self.gather(values, true, &item.span);
            }
        }
        let (list, shape) = self.add_list(vec![Constant::int(0); length], true, &item.span)?;
        self.count(Range::below(ir::Expr::int(length as i64)), &[], &mut |this, index| {
            let scaled = this.arithmetic(Operator::Multiply, index.clone(), ir::Expr::int(step as i64), &item.span)?;
            let number = this.arithmetic(Operator::Add, scaled, ir::Expr::int(start as i64), &item.span)?;
            let value = with_number(this, number)?;
            let value = this.as_number(value, &item.span)?;
            this.emit(Action::Store { value, list: list.clone(), index });
            Ok(())
        })?;
        Ok(Operand::List(list, shape))
    }

    /// Makes a list or a tuple of these, and emits what fills it.
    fn gather(&mut self, values: Vec<Operand>, is_writable: bool, span: &Span) -> Lowered<Operand> {
        let is_row = |value: &Operand| match value {
            Operand::Text(text) => text.chars().count() != 1,
            value => matches!(value, Operand::List(..)),
        };
        if values.iter().any(is_row) {
            return self.gather_rows(values, span);
        }
        let mut numbers = Vec::new();
        for value in values {
            let number = self.as_number(value, span)?;
            // It may read the list that this place made last time.
            numbers.push(if number.can_fail() { self.copy(number) } else { number });
        }
        let constants =
            numbers.iter().map(|number| if let ir::Expr::Constant(constant) = number { Some(*constant) } else { None });
        if !is_writable && constants.clone().any(|constant| constant.is_none()) {
            return self.refuse(span, text!("a tuple that is not constant", "непостоянный кортеж"));
        }
        let first_items = constants.map(|constant| constant.unwrap_or(Constant::int(0))).collect();
        let (list, shape) = self.add_list(first_items, is_writable, span)?;
        // A list that might live in registers is filled without the cartridge's help.
        let is_short = numbers.len() <= Model::Mk61.registers();
        if is_writable && !is_short {
            self.emit(Action::Reset(self.program.lists.len() - 1));
        }
        for (index, value) in numbers.into_iter().enumerate() {
            if is_writable && (is_short || value.constant().is_none()) {
                self.emit(Action::Store { value, list: list.clone(), index: ir::Expr::int(index as i64) });
            }
        }
        Ok(Operand::List(list, shape))
    }

    fn gather_rows(&mut self, values: Vec<Operand>, span: &Span) -> Lowered<Operand> {
        let mut rows = Vec::new();
        let mut common: Option<Shape> = None;
        for value in values {
            let (row, shape) = self.as_list(value, span)?;
            let common = common.get_or_insert(shape.clone());
            let (ir::Expr::Constant(row), true) = (row, shape.is_like(common) && shape.lengths.len() < MOST_DIMENSIONS)
            else {
                return self.refuse(span, text!("a list of different things", "список разнородных значений"));
            };
            for (length, own) in common.lengths.iter_mut().zip(shape.lengths) {
                *length = length.filter(|_| *length == own);
            }
            common.lifetime = common.lifetime.min(shape.lifetime);
            rows.push(row);
        }
        let mut shape = common.expect("there is a row");
        shape.lengths.insert(0, Some(rows.len()));
        let (list, _) = self.add_list(rows, false, span)?;
        self.program.lists.last_mut().expect("it has just been added").holds_lists = true;
        Ok(Operand::List(list, shape))
    }

    pub(super) fn table(&mut self, items: Vec<Constant>, span: &Span) -> Lowered<Operand> {
        self.add_list(items, false, span).map(|(list, shape)| Operand::List(list, shape))
    }

    /// A list that has its items from when the program is loaded, and keeps them from one run to the next.
    pub(super) fn lasting_list(&mut self, name: &str, items: Vec<Constant>) -> Lowered<Operand> {
        let (list, shape) = self.add_list(items, false, &(0..0))?;
        let added = self.program.lists.last_mut().expect("it has just been added");
        (added.name, added.is_writable) = (name.to_owned(), true);
        Ok(Operand::List(list, Shape { is_writable: true, ..shape }))
    }

    pub(super) fn text_list(&mut self, text: &str, span: &Span) -> Lowered<(ir::Expr, Shape)> {
        if !self.texts.contains_key(text) {
            self.add_list(text.chars().map(Constant::character).collect(), false, span)?;
            let list = self.program.lists.len() - 1;
            self.program.lists[list].is_text = true;
            self.texts.insert(text.to_owned(), list);
        }
        let list = self.texts[text];
        let lengths = vec![Some(self.program.lists[list].items.len())];
        Ok((ir::Expr::list(list), Shape { lengths, is_text: true, is_writable: false, lifetime: Lifetime::Program }))
    }

    fn check_room(&self, items: usize, span: &Span) -> Lowered<()> {
        if self.words.saturating_add(items) <= MOST_ITEMS && self.program.lists.len() < MOST_LISTS {
            return Ok(());
        }
        let message = text!(
            "a program may have {MOST_ITEMS} items in all, in {MOST_LISTS} lists",
            "в программе может быть всего {MOST_ITEMS} элементов в {MOST_LISTS} списках",
        );
        Err(self.error(span, message))
    }

    fn add_list(&mut self, items: Vec<Constant>, is_writable: bool, span: &Span) -> Lowered<(ir::Expr, Shape)> {
        self.check_room(items.len(), span)?;
        self.words += items.len();
        let lifetime = match (self.frame.loops.is_empty(), &self.frame.definition) {
            _ if !is_writable => Lifetime::Program,
            (false, _) => Lifetime::Iteration,
            (true, Some(_)) => Lifetime::Call,
            (true, None) => Lifetime::Program,
        };
        let (list, lengths) = (self.program.lists.len(), vec![Some(items.len())]);
        self.program.lists.push(List { items, is_writable, ..List::default() });
        if is_writable {
            self.program.functions[self.frame.function].lists.push(list);
        }
        Ok((ir::Expr::list(list), Shape { lengths, is_text: false, is_writable, lifetime }))
    }

    /// Names the lists that have been made since there were `first` of them, for the cartridge's messages.
    pub(super) fn name_lists(&mut self, first: usize, name: &str) {
        let name = if self.is_local(name) { name.to_owned() } else { self.modules[self.frame.module].full_name(name) };
        for list in self.program.lists[first..].iter_mut().filter(|list| list.name.is_empty()) {
            list.name.clone_from(&name);
        }
    }

    pub(super) fn as_list(&mut self, value: Operand, span: &Span) -> Lowered<(ir::Expr, Shape)> {
        match value {
            Operand::List(list, shape) => Ok((list, shape)),
            Operand::Text(text) => self.text_list(&text, span),
            Operand::Number(_) => self.refuse(span, text!("a number in place of a list", "число вместо списка")),
        }
    }

    pub(super) fn length(list: ir::Expr, shape: &Shape) -> ir::Expr {
        match shape.lengths[0] {
            Some(length) if !list.can_fail() => ir::Expr::int(length as i64),
            _ => list.unary(Unary::Length),
        }
    }

    pub(super) fn item(&mut self, list: Operand, index: ir::Expr, span: &Span) -> Lowered<Operand> {
        let (list, mut shape) = self.as_list(list, span)?;
        let index = fold(index.unary(Unary::As(Kind::Int)));
        let known = list
            .constant()
            .zip(index.constant())
            .and_then(|(list, index)| self.program.lists[list as usize].constant_item(index));
        let item = known.map_or_else(|| ir::Expr::Item(Box::new(list), Box::new(index)), ir::Expr::Constant);
        shape.lengths.remove(0);
        Ok(if shape.lengths.is_empty() { Operand::Number(item) } else { Operand::List(item, shape) })
    }

    /// The list and the index of an item that is about to be set.
    pub(super) fn writable_item(&mut self, list: &Expr, index: &Expr) -> Lowered<[ir::Expr; 2]> {
        let [list_value, index_value] = self.values([list, index])?;
        let (number, shape) = self.as_list(list_value, &list.span)?;
        if !shape.is_writable || shape.lengths.len() > 1 {
            return self.refuse(&list.span, text!("this change of an item", "это изменение элемента"));
        }
        Ok([number, fold(self.as_number(index_value, &index.span)?.unary(Unary::As(Kind::Int)))])
    }

    /// The items of a list whose length is known to be `count`.
    pub(super) fn unpack(&mut self, value: Operand, count: usize, span: &Span) -> Lowered<Vec<Operand>> {
        let (list, shape) = self.as_list(value, span)?;
        if shape.lengths[0] != Some(count) {
            return Err(self.wrong_count(span, count));
        }
        let list = Operand::List(self.copy(list), shape);
        let item =
            |index| self.item(list.clone(), ir::Expr::int(index as i64), span).map(|item| self.map(item, Self::copy));
        (0..count).map(item).collect()
    }
}
