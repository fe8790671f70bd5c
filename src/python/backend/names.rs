//! What the assembler's text calls each block.

use std::collections::HashSet;

use super::allocate::Homes;
use crate::python::ir::Program;

/// The lists' names, and then the words'.
pub struct Names(Vec<String>);

impl Names {
    pub fn of(program: &Program, homes: &Homes) -> Self {
        let lists = program.lists.iter().map(|list| (&list.name, if list.is_text { "text" } else { "list" }));
        let words = homes.words.iter().map(|var| (&program.variables[var.0].name, "value"));
        let mut taken = HashSet::new();
        let unique = |(number, (name, kind)): (usize, (&String, &str))| {
            let name = identifier(if name.is_empty() { kind } else { name });
            if taken.insert(name.clone()) { name } else { format!("{name}.{number}") }
        };
        Self(lists.chain(words).enumerate().map(unique).collect())
    }

    pub fn block(&self, number: usize) -> &str {
        &self.0[number]
    }
}

/// Python allows a few characters in a name that the assembler does not.
fn identifier(name: &str) -> String {
    name.chars()
        .map(|letter| if letter.is_alphabetic() || letter.is_ascii_digit() || letter == '.' { letter } else { '_' })
        .collect()
}
