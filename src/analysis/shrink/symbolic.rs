//! Runs plain steps on unknown numbers, to prove that two runs of them leave the same behind.

use std::collections::HashMap;

use crate::analysis::facts::{Entry, Facts};
use crate::analysis::instruction::{Instruction, X, Y, calculate, code};
use crate::analysis::liveness::Live;
use crate::machine::Number;

/// Two that are equal stand for the same number, digit for digit.
pub type Term = u16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Node {
    /// With whether showing it may change it.
    Unknown(usize, bool),
    Number(Number),
    Shown(Term),
    /// By its code, of Y and X. A function of X alone has X for both.
    Result(u8, Term, Term),
    /// What `К СЧ` would draw on, after one more of the results that disturb it.
    Stirred(Term, Term),
}

/// An instruction, or all the keys of one number.
#[derive(Clone, Debug, PartialEq)]
pub struct Word {
    pub codes: Vec<u8>,
    pub instruction: Instruction,
    pub number: Option<Number>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct State {
    pub stack: [Term; 5],
    registers: [Term; 15],
    chance: Term,
    entry: Entry,
    in_exponent: bool,
}

pub struct Terms {
    nodes: Vec<Node>,
    known: HashMap<Node, Term>,
    /// No number has letters among its digits, with which the order of operands matters.
    is_decimal: bool,
    /// While a search goes on, a step that makes any new number is of no use.
    pub is_closed: bool,
}

impl Terms {
    pub fn new(is_decimal: bool) -> Self {
        Self { nodes: Vec::new(), known: HashMap::new(), is_decimal, is_closed: false }
    }

    pub fn start(&mut self, facts: &Facts) -> Option<State> {
        let mut state =
            State { stack: [0; 5], registers: [0; 15], chance: 0, entry: facts.entry, in_exponent: facts.in_exponent };
        for (place, term) in state.stack.iter_mut().chain(&mut state.registers).chain([&mut state.chance]).enumerate() {
            *term = self.term(Node::Unknown(place, facts.stack.get(place).is_none_or(|value| value.is_raw)))?;
        }
        Some(state)
    }

    pub fn number(&self, term: Term) -> Option<Number> {
        if let Node::Number(number) = self.nodes[usize::from(term)] { Some(number) } else { None }
    }

    /// Makes a number known, so that a search may pass through it.
    pub fn admit(&mut self, number: Option<Number>) {
        number.and_then(|number| self.term(Node::Number(number)));
    }

    /// The state after a word, or `None` if that cannot be told.
    pub fn after(&mut self, state: &State, word: &Word) -> Option<State> {
        let (x, y, instruction) = (state.stack[X], state.stack[Y], word.instruction);
        let mut next =
            State { entry: Entry::LIFTS, in_exponent: state.in_exponent && !instruction.shows_x(), ..*state };
        let result = match (instruction, word.number) {
            (_, Some(number)) if state.entry == Entry::LIFTS || state.entry == Entry::OVERWRITES => {
                next.in_exponent = word.codes.contains(&code::EXPONENT);
                let is_over = word.codes.last() == Some(&code::NEGATE) && !next.in_exponent;
                next.entry = if is_over { Entry::OVERWRITES } else { Entry::JOINS };
                self.term(Node::Number(number))?
            }
            (Instruction::Negate, None) if !state.in_exponent => {
                next.entry = state.entry.ended();
                self.negated(x)?
            }
            (Instruction::Clear, None) => {
                next.entry = state.entry.ended();
                self.term(Node::Number(Number::ZERO))?
            }
            (Instruction::Enter, None) => {
                next.entry = Entry::OVERWRITES;
                x
            }
            (Instruction::Store(register), None) => {
                next.registers[register.index()] = x;
                x
            }
            (Instruction::Recall(register), None) => state.registers[register.index()],
            (Instruction::Pi, None) => self.term(Node::Number(Number::new(false, 0x3141_5926, 0)))?,
            (Instruction::Arithmetic(code), None) => self.result(instruction, code, y, x)?,
            (Instruction::Function(code), None) if !instruction.is_blue() => self.result(instruction, code, x, x)?,
            (Instruction::Function(code) | Instruction::FunctionOfBoth(code), None) if !instruction.may_fail() => {
                let first = if instruction.operands() == 2 { y } else { x };
                let result = self.term(Node::Result(code, first, x))?;
                next.chance = self.term(Node::Stirred(state.chance, result))?;
                result
            }
            (Instruction::LastX | Instruction::Swap | Instruction::Roll | Instruction::Nothing, None) => x,
            _ => return None,
        };
        next.stack = instruction.moved(state.stack, state.entry == Entry::LIFTS, result);
        if instruction.shows_x() {
            next.stack[X] = self.shown(next.stack[X])?;
        }
        Some(next)
    }

    fn term(&mut self, node: Node) -> Option<Term> {
        if !self.is_closed && !self.known.contains_key(&node) {
            self.known.insert(node, Term::try_from(self.nodes.len()).ok()?);
            self.nodes.push(node);
        }
        self.known.get(&node).copied()
    }

    fn shown(&mut self, term: Term) -> Option<Term> {
        if matches!(self.nodes[usize::from(term)], Node::Unknown(_, true) | Node::Result(code::FIRST_BLUE.., ..)) {
            self.term(Node::Shown(term))
        } else {
            Some(term)
        }
    }

    fn negated(&mut self, x: Term) -> Option<Term> {
        let x = self.shown(x)?;
        match self.nodes[usize::from(x)] {
            Node::Number(number) => self.term(Node::Number(calculate(code::NEGATE, number, number)?)),
            Node::Result(code::NEGATE, _, inner) => Some(inner),
            _ => self.term(Node::Result(code::NEGATE, x, x)),
        }
    }

    /// What is being negated, if a term is such.
    fn negation(&self, term: Term) -> Option<Term> {
        if let Node::Result(code::NEGATE, _, inner) = self.nodes[usize::from(term)] { Some(inner) } else { None }
    }

    fn result(&mut self, instruction: Instruction, code: u8, y: Term, x: Term) -> Option<Term> {
        if instruction.may_fail() && !self.number(x).is_some_and(|number| instruction.accepts(number)) {
            return None;
        }
        // The rest depend on the angle switch.
        let folds = matches!(code, code::ADD..=code::DIVIDE | code::TEN_TO_THE | 0x21..=code::RECIPROCAL);
        if let (Some(y), Some(x), true) = (self.number(y), self.number(x), folds) {
            return self.term(Node::Number(calculate(code, y, x).filter(|number| number.exponent().abs() < 100)?));
        }
        let node = match (code, self.negation(x), self.negation(y)) {
            (code::SQUARE, ..) => Node::Result(code::MULTIPLY, x, x),
            _ if !self.is_decimal => Node::Result(code, y, x),
            (code::ADD, Some(x), _) => Node::Result(code::SUBTRACT, y, x),
            (code::ADD, _, Some(y)) => Node::Result(code::SUBTRACT, x, y),
            (code::SUBTRACT, Some(x), _) => return self.result(instruction, code::ADD, y, x),
            (code::SUBTRACT, ..) if self.number(y) == Some(Number::ZERO) => return self.negated(x),
            (code::ADD | code::MULTIPLY, ..) => Node::Result(code, y.min(x), y.max(x)),
            _ => Node::Result(code, y, x),
        };
        self.term(node)
    }
}

impl State {
    /// Whether what is live cannot tell the two apart.
    pub fn agrees(&self, other: &Self, live: Live) -> bool {
        let is_plain = |entry: Entry| entry == Entry::LIFTS || entry == Entry::OVERWRITES;
        live.places().all(|place| self.stack[place] == other.stack[place])
            && (self.registers, self.chance) == (other.registers, other.chance)
            && !live.has(Live::X2)
            && (!live.has(Live::LIFT) || self.entry == other.entry && is_plain(self.entry))
            && (!live.has(Live::EXPONENT) || !self.in_exponent && !other.in_exponent)
    }
}
