//! The intermediate form: functions, made of blocks, made of statements, whose expressions have no effects.
//!
//! Every value is a number. A list is the number of its entry in [`Program::lists`].

mod expr;
mod shown;

pub use expr::{Binary, Constant, Expr, Kind, Unary, Var};

pub use super::debug::STACK_LEVELS;
use super::debug::{ObjectInfo, Origin, SourceFile, StopKind};
use super::printing::{Part, Style};
pub use crate::calculator::watch::EXACT;
use crate::diagnostic::Diagnostic;
use crate::machine::Text;

/// No number of the calculator's is this large.
pub const LIMIT: f64 = 1e100;
pub const MOST_STATEMENTS: usize = 200_000;
/// The function that the modules' top levels make up.
pub const MAIN: usize = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// 105 steps and 15 registers.
    Plain,
    Cartridge,
}

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub functions: Vec<Function>,
    pub variables: Vec<Variable>,
    pub lists: Vec<List>,
    pub origins: Vec<Origin>,
    pub files: Vec<SourceFile>,
    /// Globals that are assigned once, to a constant or to a list.
    pub constants: Vec<(String, Constant)>,
    /// On the object tier.
    pub objects: Option<ObjectInfo>,
    /// The numbers that the object tier needs most, which get registers.
    pub busy_numbers: Vec<f64>,
    /// The variables and the list of `random`, if the program has them.
    pub random_state: Option<(Vec<Var>, usize)>,
}

#[derive(Clone, Debug, Default)]
pub struct Variable {
    /// Empty for one of the compiler's own.
    pub name: String,
    pub is_list: bool,
    pub is_global: bool,
    /// A package reads it.
    pub is_observed: bool,
    /// More than one function may use it, so it has one home and no pass follows its value. Others belong to one function.
    pub is_shared: bool,
    /// On the object tier, a shared one that gets a register.
    pub is_busy: bool,
    pub preset: Option<f64>,
    /// It stands for a list that only some ways through the program make, and is gone once that has been checked.
    pub is_marker: bool,
    /// How the debugger shows it.
    pub style: Style,
}

#[derive(Clone, Debug, Default)]
pub struct List {
    pub name: String,
    /// Words that come before its items. Only the object tier has them.
    pub leading_zeros: usize,
    /// How the debugger shows its items.
    pub style: Style,
    /// What it holds at first.
    pub items: Vec<Constant>,
    pub is_writable: bool,
    pub holds_lists: bool,
    pub is_text: bool,
    /// In a plain listing, from the register that has its number.
    pub is_in_registers: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    pub name: String,
    /// They arrive in the stack, the last in X.
    pub parameters: Vec<Var>,
    /// In the source's order. The first is the entry.
    pub blocks: Vec<Block>,
    /// The writable lists that it makes.
    pub lists: Vec<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub statements: Vec<Statement>,
    pub exit: Exit,
    /// Of the exit: a position in [`Program::origins`].
    pub origin: usize,
    /// How many loops it is inside.
    pub depth: u32,
    /// It seldom runs, so it is laid out of the way.
    pub is_rare: bool,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub action: Action,
    pub origin: usize,
}

#[derive(Clone, Debug)]
pub enum Action {
    Assign(Var, Expr),
    Store {
        value: Expr,
        list: Expr,
        index: Expr,
    },
    /// Gives a list the items that it had at first.
    Reset(usize),
    Call {
        function: usize,
        arguments: Vec<Expr>,
        results: Vec<Var>,
    },
    Stop {
        kind: StopKind,
        parts: Vec<Part>,
        shown: Vec<Expr>,
        result: Option<Var>,
    },
}

#[derive(Clone, Debug, Default)]
pub enum Exit {
    Jump(usize),
    Branch {
        left: Expr,
        relation: Relation,
        right: Expr,
        yes: usize,
        no: usize,
    },
    /// Goes to `done` if the counter is 1, and otherwise takes one from it and goes to `again`.
    Countdown {
        counter: Var,
        again: usize,
        done: usize,
    },
    Return(Vec<Expr>),
    Fail(Text),
    /// The end of the program, or of a function that should have returned a value.
    #[default]
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    Less,
}

impl Relation {
    pub fn holds(self, a: f64, b: f64) -> bool {
        if self == Self::Equal { a == b } else { a < b }
    }
}

/// The same `match` for `&` and for `&mut`.
macro_rules! operands {
    ($name:ident, $iter:ident, $($mutable:tt)?) => {
        impl Action {
            /// In the order in which they go onto the stack.
            pub fn $name(&$($mutable)? self) -> Vec<&$($mutable)? Expr> {
                match self {
                    Self::Assign(_, value) => vec![value],
                    Self::Store { value, list, index } => vec![value, list, index],
                    Self::Reset(_) => Vec::new(),
                    Self::Call { arguments: values, .. } | Self::Stop { shown: values, .. } => values.$iter().collect(),
                }
            }
        }

        impl Exit {
            pub fn $name(&$($mutable)? self) -> Vec<&$($mutable)? Expr> {
                match self {
                    Self::Branch { left, right, .. } => vec![left, right],
                    Self::Return(values) => values.$iter().collect(),
                    _ => Vec::new(),
                }
            }
        }
    };
}
operands!(operands, iter,);
operands!(operands_mut, iter_mut, mut);

impl Action {
    /// The variables that it sets.
    pub fn results(&self) -> &[Var] {
        match self {
            Self::Assign(var, _) => std::slice::from_ref(var),
            Self::Call { results, .. } => results,
            Self::Stop { result, .. } => result.as_slice(),
            Self::Store { .. } | Self::Reset(_) => &[],
        }
    }

    fn results_mut(&mut self) -> &mut [Var] {
        match self {
            Self::Assign(var, _) => std::slice::from_mut(var),
            Self::Call { results, .. } => results,
            Self::Stop { result, .. } => result.as_mut_slice(),
            Self::Store { .. } | Self::Reset(_) => &mut [],
        }
    }
}

impl Exit {
    pub fn successors(&self) -> Vec<usize> {
        match *self {
            Self::Jump(to) => vec![to],
            Self::Branch { yes, no, .. } | Self::Countdown { again: yes, done: no, .. } => vec![yes, no],
            Self::Return(_) | Self::Fail(_) | Self::End => Vec::new(),
        }
    }

    pub fn redirect(&mut self, mut to: impl FnMut(usize) -> usize) {
        match self {
            Self::Jump(block) => *block = to(*block),
            Self::Branch { yes, no, .. } | Self::Countdown { again: yes, done: no, .. } => {
                *yes = to(*yes);
                *no = to(*no);
            }
            Self::Return(_) | Self::Fail(_) | Self::End => {}
        }
    }
}

impl Block {
    pub fn operands(&self) -> impl Iterator<Item = &Expr> {
        self.statements.iter().flat_map(|statement| statement.action.operands()).chain(self.exit.operands())
    }

    pub fn operands_mut(&mut self) -> impl Iterator<Item = &mut Expr> {
        self.statements.iter_mut().flat_map(|statement| statement.action.operands_mut()).chain(self.exit.operands_mut())
    }

    /// A guess at how often it runs in one call of its function.
    pub fn frequency(&self) -> f64 {
        8_f64.powi(self.depth.min(8) as i32) / if self.is_rare { 64.0 } else { 1.0 }
    }

    /// Each mention of a variable, read or written.
    pub fn each_var(&self, mut look: impl FnMut(Var)) {
        self.operands().for_each(|operand| operand.each_var(&mut look));
        self.statements.iter().flat_map(|statement| statement.action.results()).for_each(|&var| look(var));
        if let Exit::Countdown { counter, .. } = self.exit {
            look(counter);
        }
    }
}

impl Function {
    /// The function of each call that it makes, with the call's block.
    pub fn calls(&self) -> impl Iterator<Item = (usize, &Block)> {
        self.blocks.iter().flat_map(|block| {
            block.statements.iter().filter_map(move |statement| match statement.action {
                Action::Call { function, .. } => Some((function, block)),
                _ => None,
            })
        })
    }

    /// For each block, the start of each edge that leads to it.
    pub fn predecessors(&self) -> Vec<Vec<usize>> {
        let mut predecessors = vec![Vec::new(); self.blocks.len()];
        for (from, block) in self.blocks.iter().enumerate() {
            block.exit.successors().into_iter().for_each(|to| predecessors[to].push(from));
        }
        predecessors
    }

    /// Roughly, in steps.
    pub fn size(&self) -> usize {
        let size = |block: &Block| block.statements.len() + block.operands().map(Expr::size).sum::<usize>();
        self.blocks.iter().map(size).sum()
    }

    pub fn rename(&mut self, mut to: impl FnMut(Var) -> Var) {
        let mut rename = |var: &mut Var| *var = to(*var);
        self.parameters.iter_mut().for_each(&mut rename);
        for block in &mut self.blocks {
            for operand in block.operands_mut() {
                operand.change(&mut |expr| {
                    if let Expr::Var(var) = expr {
                        rename(var);
                    }
                });
            }
            block.statements.iter_mut().flat_map(|statement| statement.action.results_mut()).for_each(&mut rename);
            if let Exit::Countdown { counter, .. } = &mut block.exit {
                rename(counter);
            }
        }
    }

    /// Keeps these blocks, in this order. None of them may lead to a block that is left out.
    pub fn reorder(&mut self, order: &[usize]) {
        let mut position = vec![0; self.blocks.len()];
        for (new, &old) in order.iter().enumerate() {
            position[old] = new;
        }
        self.blocks = order.iter().map(|&old| std::mem::take(&mut self.blocks[old])).collect();
        self.blocks.iter_mut().for_each(|block| block.exit.redirect(|old| position[old]));
    }
}

impl Variable {
    /// Adds a variable to a program's.
    pub fn add_to(self, variables: &mut Vec<Self>) -> Var {
        variables.push(self);
        Var(variables.len() - 1)
    }
}

impl Program {
    pub fn error(&self, origin: usize, message: Text) -> Diagnostic {
        let Origin { file, span, .. } = &self.origins[origin];
        Diagnostic::new(&self.files[*file].name, message).at(&self.files[*file].text, span.clone())
    }
}

impl List {
    /// The position that a Python index names, if it is in range.
    pub fn position(&self, index: f64) -> Option<usize> {
        let position = if index < 0.0 { index + self.items.len() as f64 } else { index };
        (position >= 0.0 && position.fract() == 0.0 && position < self.items.len() as f64).then_some(position as usize)
    }

    pub fn constant_item(&self, index: f64) -> Option<Constant> {
        if self.is_writable { None } else { Some(self.items[self.position(index)?]) }
    }
}
