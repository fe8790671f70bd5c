//! Lists, tuples, sets and dicts as they are written, comprehensions, and subscripts.

use ruff_python_ast::{self as ast, Expr as E};

use super::library::LIBRARY;
use super::state::{Arguments, Caller, Lowering, Meaning};
use crate::python::ir::{Action, Expr};
use crate::python::syntax::Survey;

/// CPython makes a longer set of constants by copying another, which can change the order of its items.
const MOST_ADDED_CONSTANTS: usize = 2;

/// What a subscript names, with its parts worked out.
#[derive(Clone)]
pub enum Place {
    /// A block and an index.
    Word(usize, Expr),
    /// An owner and a key.
    Item(Vec<Expr>),
    /// An owner, a start, a stop and a step.
    Slice(Vec<Expr>),
}

fn targets(clauses: &[ast::Comprehension]) -> impl Iterator<Item = &str> {
    clauses.iter().flat_map(|clause| Survey::of_expression(&clause.target).bound.into_keys())
}

impl<'a> Lowering<'a> {
    pub fn collection(&mut self, expression: &'a ast::Expr) -> Expr {
        match expression {
            E::Tuple(tuple) => self.tuple(&tuple.elts),
            E::List(list) if list.elts.is_empty() => self.library("new_list", []),
            E::List(list) => {
                let items = self.tuple(&list.elts);
                if items.constant().is_some() || list.elts.iter().any(E::is_starred_expr) {
                    return self.library("list_of", [items]);
                }
                self.construct(LIBRARY.class("List"), vec![Expr::int(list.elts.len() as i64), items])
            }
            E::Set(set) => {
                let items = self.tuple(&set.elts);
                let is_copied = items.constant().is_some() && set.elts.len() > MOST_ADDED_CONSTANTS;
                self.library(if is_copied { "set_of_constants" } else { "set_of" }, [items])
            }
            E::Dict(dict) => self.dict(dict),
            E::ListComp(each) => self.comprehension("new_list", "append", &each.generators, &[&each.elt]),
            E::SetComp(each) => self.comprehension("new_set", "add_to_set", &each.generators, &[&each.elt]),
            E::DictComp(each) if let Some(key) = &each.key => {
                self.comprehension("new_dict", "put", &each.generators, &[key, &each.value])
            }
            _ => self.lacks(ruff_text_size::Ranged::range(expression), "**", None),
        }
    }

    /// Each item goes into its place as soon as it is known, so a long tuple needs no more registers than a short one.
    pub fn tuple(&mut self, items: &'a [ast::Expr]) -> Expr {
        if let Some(constant) = self.constant_tuple(items) {
            return Expr::number(constant);
        }
        if let [E::Starred(only)] = items {
            let iterable = self.value(&only.value);
            return self.library("tuple_of", [iterable]);
        }
        if items.iter().any(E::is_starred_expr) {
            let list = self.library("new_list", []);
            for item in items {
                let (routine, item) = item.as_starred_expr().map_or(("append", item), |all| ("extend", &all.value));
                let value = self.value(item);
                self.library(routine, [list.clone(), value]);
            }
            return self.library("tuple_of", [list]);
        }
        let tuple = self.allocate(LIBRARY.class("Tuple"), items.len());
        for (position, item) in items.iter().enumerate() {
            let value = self.value(item);
            self.set_word(tuple.clone(), position, value);
        }
        tuple
    }

    fn dict(&mut self, written: &'a ast::ExprDict) -> Expr {
        let dict = self.library("new_dict", []);
        for item in &written.items {
            let operands = self.values(item.key.iter().chain([&item.value]));
            self.library(if item.key.is_some() { "put" } else { "merge" }, [dict.clone()].into_iter().chain(operands));
        }
        dict
    }

    fn comprehension(&mut self, new: &str, add: &str, clauses: &'a [ast::Comprehension], parts: &[&'a E]) -> Expr {
        // The first iterable is outside the comprehension's scope, which matters only if it uses the same names.
        let mentioned = Survey::of_expression(&clauses[0].iter).mentioned;
        let is_shadowed = targets(clauses).any(|name| mentioned.contains(name));
        let iterator = is_shadowed.then(|| self.iterator(&clauses[0].iter));
        let result = self.library(new, []);
        self.each_of_clauses(clauses, iterator, &mut |this| {
            let operands = this.values(parts.iter().copied());
            this.library(add, [result.clone()].into_iter().chain(operands));
        });
        result
    }

    /// Runs a comprehension's loops, with variables of its own. The first loop's iterator may be given.
    pub fn each_of_clauses(
        &mut self,
        clauses: &'a [ast::Comprehension],
        first: Option<Expr>,
        work: &mut dyn FnMut(&mut Self),
    ) {
        let hidden: Vec<_> = targets(clauses).map(|name| (name, self.declare(name))).collect();
        self.clause(clauses, first, work);
        for (name, meaning) in hidden.into_iter().rev() {
            match meaning {
                Some(meaning) => self.scope.names.insert(name, meaning),
                None => self.scope.names.remove(name),
            };
        }
    }

    fn clause(&mut self, clauses: &'a [ast::Comprehension], iterator: Option<Expr>, work: &mut dyn FnMut(&mut Self)) {
        let Some((clause, inner)) = clauses.split_first() else { return work(self) };
        let done = self.block();
        let mut round = |this: &mut Self, item, again| {
            this.assign(&clause.target, item);
            for test in &clause.ifs {
                let rest = this.block();
                this.branch(test, [rest, again]);
                this.enter(rest);
            }
            this.clause(inner, None, work);
        };
        match iterator {
            Some(iterator) => self.each_of_iterator(iterator, done, &mut round),
            None => self.each(&clause.iter, done, &mut round),
        }
        self.enter(done);
    }

    pub fn place(&mut self, subscript: &'a ast::ExprSubscript) -> Place {
        if self.is_in_library()
            && let Some(Meaning::Block(block)) = self.resolve(&subscript.value)
        {
            return Place::Word(block, self.value(&subscript.slice));
        }
        let E::Slice(slice) = &*subscript.slice else {
            return Place::Item(self.values([&*subscript.value, &subscript.slice]));
        };
        let mut parts = vec![self.held_value(&subscript.value)];
        for bound in [&slice.lower, &slice.upper, &slice.step] {
            parts.push(if let Some(bound) = bound { self.held_value(bound) } else { self.none() });
        }
        Place::Slice(parts)
    }

    /// For a place that is used twice.
    pub fn held_place(&mut self, subscript: &'a ast::ExprSubscript) -> Place {
        match self.place(subscript) {
            Place::Word(block, index) => Place::Word(block, self.hold(index)),
            Place::Item(parts) => Place::Item(parts.into_iter().map(|part| self.hold(part)).collect()),
            slice @ Place::Slice(_) => slice,
        }
    }

    pub fn fetch(&mut self, place: Place) -> Expr {
        match place {
            Place::Word(block, index) => Expr::Item(Box::new(Expr::list(block)), Box::new(index)),
            Place::Item(parts) => self.library("get_item", parts),
            Place::Slice(parts) => self.send("_get_slice", Arguments::of(parts), Caller::Library),
        }
    }

    pub fn store(&mut self, place: Place, value: Expr) {
        match place {
            Place::Word(block, index) => self.emit(Action::Store { value, list: Expr::list(block), index }),
            Place::Item(parts) => _ = self.library("set_item", parts.into_iter().chain([value])),
            Place::Slice(parts) => {
                self.send("_set_slice", Arguments::of(parts.into_iter().chain([value])), Caller::Library);
            }
        }
    }

    pub fn delete(&mut self, place: Place) {
        match place {
            Place::Word(..) => unreachable!("the library deletes no words"),
            Place::Item(parts) => self.send("_delete", Arguments::of(parts), Caller::Library),
            Place::Slice(parts) => self.send("_delete_slice", Arguments::of(parts), Caller::Library),
        };
    }
}
