//! Finds which lists an expression may stand for. Lists that one variable can hold are put in one class.
//!
//! ```text
//! def sort(items): …
//! sort(a);  sort(b);  c[0] = 1.5        {items, a, b}  {c}
//! ```

use std::collections::HashMap;

use petgraph::unionfind::UnionFind;

use crate::python::ir::{Action, Constant, Expr, Kind, Program};

/// Its nodes are the lists, and then the variables.
pub struct Aliases {
    classes: UnionFind<usize>,
    lists: usize,
    /// For a class of lists of lists, a node in the class of their rows.
    rows: HashMap<usize, usize>,
}

impl Aliases {
    pub fn of(program: &Program) -> Self {
        let lists = program.lists.len();
        let mut aliases =
            Self { classes: UnionFind::new(lists + program.variables.len()), lists, rows: HashMap::new() };
        for (index, list) in program.lists.iter().enumerate().filter(|(_, list)| list.holds_lists) {
            list.items.iter().for_each(|row| aliases.unite(list.items[0].value as usize, row.value as usize));
            aliases.rows.insert(index, list.items[0].value as usize);
        }
        let mut copies = Vec::new();
        for statement in
            program.functions.iter().flat_map(|function| &function.blocks).flat_map(|block| &block.statements)
        {
            match &statement.action {
                Action::Assign(var, value) => copies.push((var, value)),
                Action::Call { function, arguments, .. } => {
                    copies.extend(program.functions[*function].parameters.iter().zip(arguments));
                }
                _ => {}
            }
        }
        // An item is known to be a row only once its list's class is known, so this takes a round for each dimension.
        loop {
            let waiting = copies.len();
            copies
                .retain(|(var, value)| aliases.class(value).map(|class| aliases.unite(lists + var.0, class)).is_none());
            if copies.len() == waiting {
                return aliases;
            }
        }
    }

    pub fn class(&self, expr: &Expr) -> Option<usize> {
        let node = match expr {
            Expr::Constant(Constant { value, kind: Kind::List }) => *value as usize,
            Expr::Var(var) => self.lists + var.0,
            Expr::Item(list, _) => *self.rows.get(&self.class(list)?)?,
            _ => return None,
        };
        Some(self.class_of_list(node))
    }

    pub fn class_of_list(&self, list: usize) -> usize {
        self.classes.find(list)
    }

    fn unite(&mut self, a: usize, b: usize) {
        let rows = [a, b].map(|node| self.rows.remove(&self.classes.find(node)));
        self.classes.union(a, b);
        self.rows.extend(rows[0].or(rows[1]).map(|row| (self.classes.find(a), row)));
        if let [Some(first), Some(second)] = rows {
            self.unite(first, second);
        }
    }
}
