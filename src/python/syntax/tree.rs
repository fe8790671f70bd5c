//! The subset's syntax.

use std::ops::Range;
use std::rc::Rc;

use crate::python::ir::Constant;
use crate::python::printing::Format;

/// Bytes of the source.
pub type Span = Range<usize>;

#[derive(Debug)]
pub struct Stmt {
    pub form: StmtForm,
    /// Without its body, if it has one.
    pub span: Span,
}

#[derive(Debug)]
pub enum StmtForm {
    Expression(Expr),
    /// `a = b = value`.
    Assign(Vec<Expr>, Expr),
    /// `target += value`.
    Update(Expr, Operator, Expr),
    /// Each test with its body, and then the `else`.
    If(Vec<(Expr, Vec<Stmt>)>, Vec<Stmt>),
    While {
        test: Expr,
        body: Vec<Stmt>,
        otherwise: Vec<Stmt>,
    },
    For {
        target: Expr,
        source: Expr,
        body: Vec<Stmt>,
        otherwise: Vec<Stmt>,
    },
    Break,
    Continue,
    Return(Option<Expr>),
    Assert(Expr, Option<String>),
    Global(Vec<String>),
    Define(Rc<Definition>),
    /// `import module as name`, or with a member, `from module import member as name`.
    Import {
        module: String,
        member: Option<String>,
        name: String,
    },
}

#[derive(Debug)]
pub struct Definition {
    pub name: String,
    pub parameters: Vec<String>,
    pub body: Vec<Stmt>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Expr {
    pub form: Form,
    pub span: Span,
}

#[derive(Debug)]
pub enum Form {
    Number(Constant),
    Text(String),
    /// An f-string.
    Pieces(Vec<Piece>),
    Name(String),
    Member(Box<Expr>, String),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Compare(Box<Expr>, Vec<(Comparison, Expr)>),
    /// `yes if test else no`.
    Choice {
        test: Box<Expr>,
        yes: Box<Expr>,
        no: Box<Expr>,
    },
    Call {
        callee: Box<Expr>,
        arguments: Vec<Expr>,
        keywords: Vec<(String, Expr)>,
    },
    Index(Box<Expr>, Box<Expr>),
    List(Vec<Expr>),
    Tuple(Vec<Expr>),
    /// `[item for name in source]`.
    Comprehension {
        item: Box<Expr>,
        name: String,
        source: Box<Expr>,
    },
}

#[derive(Debug)]
pub enum Piece {
    Text(String),
    Value(Expr, Format),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Modulo,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
}

impl Expr {
    /// Whether this or anything inside it passes a test.
    pub fn any<'a>(&'a self, test: &mut impl FnMut(&'a Self) -> bool) -> bool {
        test(self) || self.children().into_iter().any(|child| child.any(test))
    }

    fn children(&self) -> Vec<&Self> {
        match &self.form {
            Form::Number(_) | Form::Text(_) | Form::Name(_) => Vec::new(),
            Form::Pieces(pieces) => {
                let values = pieces.iter().filter_map(|piece| match piece {
                    Piece::Value(value, _) => Some(value),
                    Piece::Text(_) => None,
                });
                values.collect()
            }
            Form::Member(inner, _) | Form::Negate(inner) | Form::Not(inner) => vec![inner],
            Form::Binary(_, left, right) | Form::Index(left, right) => vec![left, right],
            Form::And(items) | Form::Or(items) | Form::List(items) | Form::Tuple(items) => items.iter().collect(),
            Form::Compare(first, rest) => rest.iter().map(|(_, operand)| operand).chain([&**first]).collect(),
            Form::Choice { test, yes, no } => vec![test, yes, no],
            Form::Call { callee, arguments, .. } => arguments.iter().chain([&**callee]).collect(),
            Form::Comprehension { item, source, .. } => vec![item, source],
        }
    }

    /// Whether working it out may print, ask, or change a variable.
    pub fn has_effects(&self) -> bool {
        let is_harmless = |callee: &Self| matches!(callee.name(), Some("abs" | "len" | "ord" | "range"));
        self.any(&mut |expr| matches!(&expr.form, Form::Call { callee, .. } if !is_harmless(callee)))
    }

    pub fn name(&self) -> Option<&str> {
        if let Form::Name(name) = &self.form { Some(name) } else { None }
    }
}
