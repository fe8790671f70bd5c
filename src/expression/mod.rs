//! The small language in which packages and breakpoints read the calculator.

mod evaluate;
mod node;
mod parse;
mod scalar;
mod slot;

use std::str::FromStr;

pub use evaluate::{Budget, Misread, Names, Scope, show, unpadded};
use node::Node;
pub use scalar::Scalar;
use serde::Deserialize;
pub use slot::{Masks, Slot};

use crate::machine::{Text, text};

const MOST_CHARACTERS: usize = 2_000;

/// A parsed expression, with the text that it came from.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Scalar")]
pub struct Expression {
    source: String,
    root: Node,
}

impl Expression {
    /// The names that every scope knows, beside the registers.
    pub const BUILT_IN_NAMES: [&str; 2] = ["pc", "error"];

    /// Reads an expression in which a program's variable, such as `x`, comes before the register of that name.
    pub fn with_variables(source: &str, is_variable: &dyn Fn(&str) -> bool) -> Result<Self, Text> {
        if source.chars().count() > MOST_CHARACTERS {
            return Err(text!(
                "an expression has at most {MOST_CHARACTERS} characters",
                "в выражении может быть не больше {MOST_CHARACTERS} знаков",
            ));
        }
        Ok(Self { source: source.to_owned(), root: parse::parse(source, is_variable)? })
    }

    /// Whether it is one name or one item of a list, and nothing more.
    pub fn is_one_variable(&self) -> bool {
        matches!(self.root, Node::Name(_) | Node::Element(..))
    }

    /// Each use of a name, with its indexes. An index is given if it is written as a number.
    pub fn uses(&self) -> Vec<(&str, Vec<Option<f64>>)> {
        let uses = self.nodes().into_iter().filter_map(|node| match node {
            Node::Name(name) => Some((name.as_str(), Vec::new())),
            Node::Element(name, indexes) => Some((name.as_str(), indexes.iter().map(Node::constant).collect())),
            _ => None,
        });
        uses.collect()
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    /// Each use of a name that is not a register and has no index.
    pub fn names(&self) -> Vec<&str> {
        let names = self.nodes().into_iter().filter_map(|node| match node {
            Node::Name(name) => Some(name.as_str()),
            _ => None,
        });
        names.collect()
    }

    /// Each use of a name with an index.
    pub fn indexed_names(&self) -> Vec<&str> {
        let names = self.nodes().into_iter().filter_map(|node| match node {
            Node::Element(name, _) => Some(name.as_str()),
            _ => None,
        });
        names.collect()
    }

    /// A measure of the work that evaluating it takes.
    pub fn size(&self) -> usize {
        self.nodes().len()
    }

    fn nodes(&self) -> Vec<&Node> {
        let mut nodes = vec![&self.root];
        let mut next = 0;
        while let Some(&node) = nodes.get(next) {
            match node {
                Node::Digit(_, place) => nodes.push(place),
                Node::Call(_, arguments) | Node::Element(_, arguments) => nodes.extend(arguments),
                Node::Chain(first, rest) => {
                    nodes.extend([&**first].into_iter().chain(rest.iter().map(|(_, node)| node)))
                }
                Node::Constant(_) | Node::Slot(_) | Node::Name(_) => {}
            }
            next += 1;
        }
        nodes
    }
}

impl FromStr for Expression {
    type Err = Text;

    fn from_str(source: &str) -> Result<Self, Text> {
        Self::with_variables(source, &|_| false)
    }
}

impl TryFrom<Scalar> for Expression {
    type Error = Text;

    fn try_from(source: Scalar) -> Result<Self, Text> {
        source.0.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::expression::Masks;
    use crate::machine::{Address, Display, Memory, Model, Number};

    fn value(source: &str, masks: Masks) -> Option<f64> {
        let mut memory = Memory::blank(Model::Mk61);
        memory.registers[1] = "12.34".parse().unwrap();
        memory.registers[2] = Number::new(true, 0x9999_9995, 7);
        memory.registers[3] = Number::new(false, 0x23, 7);
        memory.registers[10] = "8.AAD".parse().unwrap();
        memory.counter = Address(0xA2);
        let mut display = Display::DARK;
        display.codes[1] = 8;
        let scope = Scope { masks, ..Scope::of(&memory, &display) };
        scope.value(&source.parse().unwrap())
    }

    #[test]
    fn expressions_give_what_the_manual_says() {
        for (source, expected) in [
            ("1 + 2 * 3 - 4 / 8", 6.5),
            ("10 - 3 - 2", 5.0),
            ("-7 % 3", 2.0),
            ("frac(r1) * 100", 34.0),
            ("int(frac(R1) * 100) == 34 && !(x > 0)", 1.0),
            ("r2", -5.0),
            ("r3", 23.0),
            ("digit(ra, 4)", 13.0),
            ("pick(2, 5, 6, 7) + if(0, 1 / 0, 1)", 8.0),
            ("bit(5, 2) + bit(5, 1)", 1.0),
            ("min(3, 1, 2) + max(3, 4) + pow(2, 3) + sqrt(9)", 16.0),
            ("floor(-1.5) + int(-1.5) + round(2.5) + sign(-9) + abs(-1)", 0.0),
            ("place(1) + pc + error", 110.0),
            ("r1 ≥ 12 || ra", 1.0),
            ("x = 0", 1.0),
            ("x == 0 and not r3 > 30", 1.0),
            ("not (x or r3) or not x and 0", 0.0),
            ("1e-3 * 1000", 1.0),
        ] {
            assert_eq!(value(source, Masks::NONE), Some(expected), "{source}");
        }
    }

    #[test]
    fn masked_lettered_and_infinite_values_are_unknown() {
        for source in ["ra + 1", "1 / 0", "sqrt(-1)", "pick(3, 1, 2)", "digit(r1, 9)", "place(12)", "nobody"] {
            assert_eq!(value(source, Masks::NONE), None, "{source}");
        }
        let masks = Masks::keeping(&["1".parse().unwrap()]);
        assert_eq!([value("r1", masks), value("digit(r1, 1)", masks), value("r3", masks)], [None, None, Some(23.0)]);
    }

    /// `grid` is two rows of three, and `name` spells a word.
    struct Sample;

    impl Names for Sample {
        fn read(&self, name: &str, indexes: &[usize]) -> Result<f64, Misread> {
            match (name, indexes) {
                ("maze.size", []) => Some(6.0),
                ("grid", &[row @ 0..2, column @ 0..3]) => Some((10 * row + column) as f64),
                ("name", &[at]) => [72.0, 1_071.0, 0.0, 88.0].get(at).copied(),
                _ => None,
            }
            .ok_or(Misread::Unknown)
        }
    }

    #[test]
    fn a_programs_variables_are_read_by_name_and_index_until_the_budget_is_spent() {
        let memory = Memory::blank(Model::Mk61);
        let scope = Scope { program: Some(&Sample), ..Scope::of(&memory, &Display::DARK) };
        let parsed = |source: &str| source.parse::<Expression>().unwrap();
        assert_eq!(scope.value(&parsed("grid[1][grid[0][2]] + maze.size")), Some(18.0));
        for unknown in ["grid[2][0]", "grid[0]", "grid[-1][0]", "maze.size[0]"] {
            assert_eq!(scope.value(&parsed(unknown)), None, "{unknown}");
        }
        assert_eq!(["name", "name[3]", "0"].map(|source| scope.letters(&parsed(source))), ["HЯ", "X", ""]);

        let budget = Budget::new(4);
        let limited = Scope { budget: Some(&budget), ..scope };
        assert_eq!([limited.value(&parsed("1 + 2")), limited.value(&parsed("1 + 2"))], [Some(3.0), None]);
        assert!(budget.is_spent());
    }

    #[test]
    fn mistakes_are_named() {
        for (source, cause) in [
            ("1 +", "ends too soon"),
            ("(1", "ends too soon"),
            ("1 2", "`2`"),
            ("board[1", "ends too soon"),
            ("sin(1)", "`sin`"),
            ("abs(1, 2)", "arguments"),
            ("digit(3, 1)", "register"),
            (&"(".repeat(100), "deep"),
            (&"-".repeat(100), "deep"),
            (&"1+".repeat(2_000), "at most"),
        ] {
            let message = source.parse::<Expression>().unwrap_err().to_string();
            assert!(message.contains(cause), "{source}: {message}");
        }
    }
}
