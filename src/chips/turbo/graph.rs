//! Values that are unknown while a command is being compiled.
//!
//! Nothing in an ИК13 is wider than five bits, so a value is kept as a table over one unknown, its root. Any chain of
//! work on one root folds into one table. Only where two roots meet does a node, and so an instruction, appear.

use std::collections::HashMap;

/// How many values a root can take: two nibbles and a carry add up to at most 31.
pub const SPAN: usize = 32;

/// A result for each value of a root.
pub type Lookup = [u8; SPAN];

/// A set of values below [`SPAN`], one to a bit.
pub type Domain = u32;

pub fn members(domain: Domain) -> impl Iterator<Item = u8> + Clone {
    (0..SPAN as u8).filter(move |n| (domain >> n) & 1 == 1)
}

/// One nibble or flag that a command can read or write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    R(usize),
    St(usize),
    /// It counts on through the words that follow.
    M(usize),
    Point(usize),
    S,
    S1,
    L,
    T,
    /// A [`KeyCode`](super::keys::KeyCode).
    Key,
}

/// A node's place in its [`Graph`]. Operands come before their users.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Root(pub usize);

/// `table[root]`. With no root it is a constant, which fills the table; otherwise impossible entries are zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value {
    pub root: Option<Root>,
    pub table: Lookup,
}

impl Value {
    pub const fn constant(n: u8) -> Self {
        Self { root: None, table: [n; SPAN] }
    }

    pub fn as_constant(self) -> Option<u8> {
        self.root.is_none().then_some(self.table[0])
    }

    /// Whether one table can stand for any function of the two.
    pub fn folds_with(self, other: Self) -> bool {
        self.root == other.root || self.root.is_none() || other.root.is_none()
    }
}

/// Something that has to be worked out at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// What a cell holds when the cycle starts.
    Cell(Cell),
    Add(Value, Value),
    Or(Value, Value),
    /// The second if the first is not zero, or else the third.
    Select(Value, Value, Value),
}

/// The nodes of one command, each made once.
#[derive(Debug, Default)]
pub struct Graph {
    nodes: Vec<(Node, Domain)>,
    roots: HashMap<Node, Root>,
}

impl Graph {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn node(&self, root: Root) -> Node {
        self.nodes[root.0].0
    }

    /// The node of a cell, if it has been read.
    pub fn root_of(&self, cell: Cell) -> Option<Root> {
        self.roots.get(&Node::Cell(cell)).copied()
    }

    /// The values that a value's root can take.
    pub fn domain(&self, value: Value) -> Domain {
        value.root.map_or(1, |root| self.nodes[root.0].1)
    }

    /// Every number that a value can be, some more than once.
    pub fn range(&self, value: Value) -> impl Iterator<Item = u8> + Clone + use<> {
        members(self.domain(value)).map(move |n| value.table[usize::from(n)])
    }

    pub fn cell(&mut self, cell: Cell, domain: Domain) -> Value {
        self.intern(Node::Cell(cell), domain)
    }

    pub fn map(&self, value: Value, f: impl Fn(u8) -> u8) -> Value {
        self.tabulate(value.root, |n| f(value.table[n]))
    }

    /// A function of two values that [fold](Value::folds_with).
    pub fn zip(&self, a: Value, b: Value, f: impl Fn(u8, u8) -> u8) -> Value {
        debug_assert!(a.folds_with(b));
        self.tabulate(a.root.or(b.root), |n| f(a.table[n], b.table[n]))
    }

    pub fn or(&mut self, terms: impl IntoIterator<Item = Value>) -> Value {
        self.reduce(terms, |a, b| a | b, |graph, a, b| graph.join(Node::Or, a, b, |a, b| a | b))
    }

    /// The total must be below [`SPAN`].
    pub fn add(&mut self, terms: impl IntoIterator<Item = Value>) -> Value {
        self.reduce(terms, |a, b| a + b, Self::add_apart)
    }

    pub fn select(&mut self, condition: Value, yes: Value, no: Value) -> Value {
        if yes == no {
            return yes;
        }
        if let Some(known) = condition.as_constant() {
            return if known != 0 { yes } else { no };
        }
        if condition.folds_with(yes) && condition.folds_with(no) {
            return self.tabulate(condition.root, |n| if condition.table[n] != 0 { yes.table[n] } else { no.table[n] });
        }
        let shared = if yes.root.is_some() { yes } else { no };
        if yes.folds_with(no) && self.domain(shared) <= 0xFFFF {
            // The condition fits beside a nibble, as its fifth bit.
            let nibble = self.tabulate(shared.root, |n| n as u8);
            let fifth_bit = self.map(condition, |c| 16 * u8::from(c != 0));
            let pair = self.add([nibble, fifth_bit]);
            return self.map(pair, |n| if n >= 16 { yes } else { no }.table[usize::from(n % 16)]);
        }
        let domain = self.range(yes).chain(self.range(no)).fold(0, |domain, n| domain | (1 << n));
        self.intern(Node::Select(condition, yes, no), domain)
    }

    /// The nodes that these values are made from, operands first.
    pub fn ancestors(&self, values: impl IntoIterator<Item = Value>) -> Vec<Root> {
        let mut seen = vec![false; self.nodes.len()];
        let mut waiting: Vec<Root> = values.into_iter().filter_map(|value| value.root).collect();
        while let Some(root) = waiting.pop() {
            if std::mem::replace(&mut seen[root.0], true) {
                continue;
            }
            match self.node(root) {
                Node::Cell(_) => {}
                Node::Add(a, b) | Node::Or(a, b) => waiting.extend([a.root, b.root].into_iter().flatten()),
                Node::Select(test, yes, no) => waiting.extend([test.root, yes.root, no.root].into_iter().flatten()),
            }
        }
        (0..seen.len()).filter(|&index| seen[index]).map(Root).collect()
    }

    /// The cells that these values are made from.
    pub fn sources(&self, values: impl IntoIterator<Item = Value>) -> Vec<Cell> {
        let cell = |root| if let Node::Cell(cell) = self.node(root) { Some(cell) } else { None };
        self.ancestors(values).into_iter().filter_map(cell).collect()
    }

    /// Folds the terms that share a root, then joins what is left.
    fn reduce(
        &mut self,
        terms: impl IntoIterator<Item = Value>,
        f: impl Fn(u8, u8) -> u8,
        join: impl Fn(&mut Self, Value, Value) -> Value,
    ) -> Value {
        let mut apart: Vec<Value> = Vec::new();
        for term in terms.into_iter().filter(|term| term.as_constant() != Some(0)) {
            match apart.iter_mut().find(|other| other.folds_with(term)) {
                Some(other) => *other = self.zip(*other, term, &f),
                None => apart.push(term),
            }
        }
        let meet = |a: Value, b| if a.folds_with(b) { self.zip(a, b, &f) } else { join(self, a, b) };
        apart.into_iter().reduce(meet).unwrap_or(Value::constant(0))
    }

    /// Constants move out of the operands and into the result's table, where they are often free.
    fn add_apart(&mut self, a: Value, b: Value) -> Value {
        let [least_a, least_b] = [a, b].map(|value| self.range(value).min().unwrap_or(0));
        let sum = self.join(Node::Add, self.map(a, |n| n - least_a), self.map(b, |n| n - least_b), |a, b| a + b);
        self.map(sum, |n| n + least_a + least_b)
    }

    fn join(&mut self, node: fn(Value, Value) -> Node, a: Value, b: Value, f: fn(u8, u8) -> u8) -> Value {
        let (a, b) = if a.root.map(|root| root.0) <= b.root.map(|root| root.0) { (a, b) } else { (b, a) };
        let [left, right] = [a, b].map(|value| self.range(value).fold(0, |set: Domain, n| set | (1 << n)));
        let mut domain = 0;
        for a in members(left) {
            domain = members(right).fold(domain, |domain, b| domain | (1 << f(a, b)));
        }
        self.intern(node(a, b), domain)
    }

    fn intern(&mut self, node: Node, domain: Domain) -> Value {
        let root = *self.roots.entry(node).or_insert_with(|| {
            self.nodes.push((node, domain));
            Root(self.nodes.len() - 1)
        });
        self.tabulate(Some(root), |n| n as u8)
    }

    fn tabulate(&self, root: Option<Root>, f: impl Fn(usize) -> u8) -> Value {
        let Some(Root(index)) = root else { return Value::constant(f(0)) };
        let mut left = self.nodes[index].1;
        let first = f(left.trailing_zeros() as usize);
        let (mut table, mut varies) = ([0; SPAN], false);
        while left != 0 {
            let n = left.trailing_zeros() as usize;
            table[n] = f(n);
            varies |= table[n] != first;
            left &= left - 1;
        }
        if varies { Value { root, table } } else { Value::constant(first) }
    }
}
