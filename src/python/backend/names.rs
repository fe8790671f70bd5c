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
        let mut names: Vec<String> =
            lists.chain(words).map(|(name, kind)| identifier(if name.is_empty() { kind } else { name })).collect();
        // A list of lists comes after its rows, and it is the one to keep their name.
        let mut taken = HashSet::new();
        for number in (0..program.lists.len()).rev().chain(program.lists.len()..names.len()) {
            if !taken.insert(names[number].clone()) {
                names[number] += &format!(".{number}");
            }
        }
        Self(names)
    }

    pub fn block(&self, number: usize) -> &str {
        &self.0[number]
    }
}

/// Python allows a few characters in a name that the assembler does not.
fn identifier(name: &str) -> String {
    let is_allowed = |letter: char| letter.is_alphabetic() || letter.is_ascii_digit() || letter == '.';
    name.chars().map(|letter| if is_allowed(letter) { letter } else { '_' }).collect()
}
