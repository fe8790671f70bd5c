use super::node::{Function, Node, Operator};
use crate::expression::Slot;
use crate::machine::{Text, text};

const DEEPEST: usize = 64;

/// From the loosest binding to the tightest. A longer sign comes before its own beginning.
const LEVELS: [&[(&str, Operator)]; 5] = [
    &[("||", Operator::Or), ("or", Operator::Or)],
    &[("&&", Operator::And), ("and", Operator::And)],
    &[
        ("==", Operator::Equal),
        ("=", Operator::Equal),
        ("!=", Operator::Unequal),
        ("≠", Operator::Unequal),
        ("<=", Operator::AtMost),
        ("≤", Operator::AtMost),
        (">=", Operator::AtLeast),
        ("≥", Operator::AtLeast),
        ("<", Operator::Less),
        (">", Operator::Greater),
    ],
    &[("+", Operator::Add), ("-", Operator::Subtract), ("−", Operator::Subtract)],
    &[("*", Operator::Multiply), ("×", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)],
];

/// As in Python, `not` takes in a whole comparison.
const COMPARISON: usize = 2;

/// Each function with its fewest and most arguments.
const FUNCTIONS: [(&str, Function, usize, usize); 14] = [
    ("abs", Function::Abs, 1, 1),
    ("int", Function::Int, 1, 1),
    ("frac", Function::Frac, 1, 1),
    ("sign", Function::Sign, 1, 1),
    ("floor", Function::Floor, 1, 1),
    ("round", Function::Round, 1, 1),
    ("sqrt", Function::Sqrt, 1, 1),
    ("pow", Function::Pow, 2, 2),
    ("min", Function::Min, 2, usize::MAX),
    ("max", Function::Max, 2, usize::MAX),
    ("if", Function::If, 3, 3),
    ("pick", Function::Pick, 2, usize::MAX),
    ("bit", Function::Bit, 2, 2),
    ("place", Function::Place, 1, 1),
];

pub fn parse(source: &str, is_variable: &dyn Fn(&str) -> bool) -> Result<Node, Text> {
    let mut parser = Parser { rest: source, depth: 0, is_variable };
    let node = parser.chain(0)?;
    if parser.rest.trim().is_empty() { Ok(node) } else { Err(parser.unexpected()) }
}

struct Parser<'a> {
    rest: &'a str,
    depth: usize,
    is_variable: &'a dyn Fn(&str) -> bool,
}

impl<'a> Parser<'a> {
    fn take(&mut self, sign: &str) -> bool {
        let is_in_a_word = |rest: &&str| sign.ends_with(is_of_word) && rest.starts_with(is_of_word);
        let rest = self.rest.trim_start().strip_prefix(sign).filter(|rest| !is_in_a_word(rest));
        rest.map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, sign: &str) -> Result<(), Text> {
        if self.take(sign) { Ok(()) } else { Err(self.unexpected()) }
    }

    fn unexpected(&self) -> Text {
        match self.rest.split_whitespace().next() {
            None => text!("the expression ends too soon", "выражение не закончено"),
            Some(word) => text!("`{word}` is out of place in the expression", "`{word}` в выражении не на месте"),
        }
    }

    fn chain(&mut self, level: usize) -> Result<Node, Text> {
        let Some(operators) = LEVELS.get(level) else {
            return self.nested(Self::operand);
        };
        if level == COMPARISON && self.take_not() {
            return Ok(Node::Call(Function::Not, vec![self.nested(|parser| parser.chain(COMPARISON))?]));
        }
        let first = self.chain(level + 1)?;
        let mut rest = Vec::new();
        while let Some(&(_, operator)) = operators.iter().find(|(sign, _)| self.take(sign)) {
            rest.push((operator, self.chain(level + 1)?));
        }
        Ok(if rest.is_empty() { first } else { Node::Chain(Box::new(first), rest) })
    }

    /// With no operand after it, `not` is a name like any other.
    fn take_not(&mut self) -> bool {
        let after = self.rest.trim_start().strip_prefix("not").unwrap_or_default().trim_start();
        after.starts_with(|first| is_of_word(first) || "(!".contains(first)) && self.take("not")
    }

    fn nested(&mut self, read: fn(&mut Self) -> Result<Node, Text>) -> Result<Node, Text> {
        if self.depth == DEEPEST {
            return Err(text!("the expression nests over {DEEPEST} deep", "вложенность выражения больше {DEEPEST}"));
        }
        self.depth += 1;
        let node = read(self);
        self.depth -= 1;
        node
    }

    fn operand(&mut self) -> Result<Node, Text> {
        for (sign, function) in [("-", Function::Negate), ("−", Function::Negate), ("!", Function::Not)] {
            if self.take(sign) {
                return Ok(Node::Call(function, vec![self.nested(Self::operand)?]));
            }
        }
        if self.take("(") {
            let inner = self.chain(0)?;
            return self.expect(")").map(|()| inner);
        }
        let word = self.word();
        if word.is_empty() {
            Err(self.unexpected())
        } else if word.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
            word.parse().map(Node::Constant).map_err(|_| text!("`{word}` is not a number", "`{word}` — не число"))
        } else if self.take("(") {
            self.call(word)
        } else if self.rest.trim_start().starts_with('[') {
            self.element(word)
        } else {
            Ok(slot(word).filter(|_| !(self.is_variable)(word)).map_or_else(|| Node::Name(word.to_owned()), Node::Slot))
        }
    }

    /// A name or a number. A sign belongs to a number after its `e`.
    fn word(&mut self) -> &'a str {
        let text = self.rest.trim_start();
        let is_number = text.starts_with(|first: char| first.is_ascii_digit());
        let belongs = |&(at, character): &(usize, char)| {
            let signs_exponent = is_number && matches!(character, '+' | '-') && text[..at].ends_with(['e', 'E']);
            is_of_word(character) || signs_exponent
        };
        let end = text.char_indices().find(|entry| !belongs(entry)).map_or(text.len(), |(at, _)| at);
        self.rest = &text[end..];
        &text[..end]
    }

    fn element(&mut self, name: &str) -> Result<Node, Text> {
        let mut indexes = Vec::new();
        while self.take("[") {
            indexes.push(self.chain(0)?);
            self.expect("]")?;
        }
        Ok(Node::Element(name.to_owned(), indexes))
    }

    fn call(&mut self, name: &str) -> Result<Node, Text> {
        let mut arguments = vec![self.chain(0)?];
        while self.take(",") {
            arguments.push(self.chain(0)?);
        }
        self.expect(")")?;
        if name == "digit" {
            return match <[Node; 2]>::try_from(arguments) {
                Ok([Node::Slot(slot), place]) => Ok(Node::Digit(slot, Box::new(place))),
                _ => Err(text!("`digit` takes a register and a place", "`digit` принимает регистр и номер цифры")),
            };
        }
        match FUNCTIONS.iter().find(|(known, ..)| *known == name) {
            Some(&(_, function, fewest, most)) if (fewest..=most).contains(&arguments.len()) => {
                Ok(Node::Call(function, arguments))
            }
            Some(_) => Err(text!("`{name}` has the wrong number of arguments", "у `{name}` не то число аргументов")),
            None => Err(text!("there is no function `{name}`", "функции `{name}` нет")),
        }
    }
}

fn is_of_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '.')
}

/// A lone `a` is free to be a name, so a data register needs its `r`.
fn slot(word: &str) -> Option<Slot> {
    word.parse().ok().filter(|slot| matches!(slot, Slot::Stack(_)) || word.starts_with(['r', 'R', 'р', 'Р']))
}
