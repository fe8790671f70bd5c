//! Turns the parser's tree into ours, and refuses what ours has no form for.
//!
//! ```text
//! x: int = -y    Assign([Name x], Negate(Name y))
//! x = {1: 2}     error: it has a dict
//! ```

use std::rc::Rc;

use ruff_python_ast as ast;
use ruff_text_size::Ranged;

use super::refusals;
use super::tree::{Comparison, Definition, Expr, Form, Operator, Piece, Span, Stmt, StmtForm};
use crate::diagnostic::{Diagnostic, Source};
use crate::machine::{Text, text};
use crate::python::ir::{Constant, Kind, LIMIT};
use crate::python::options::Edition;
use crate::python::printing::{Format, MOST_PLACES};

type Converted<T> = Result<T, Diagnostic>;

/// What `from math import *` gives.
pub const MATH: [&str; 17] = [
    "acos", "asin", "atan", "ceil", "cos", "e", "exp", "fabs", "floor", "log", "log10", "pi", "pow", "sin", "sqrt",
    "tan", "trunc",
];
const MOST_NESTING: usize = 64;
/// A double holds so many exactly.
const MOST_DIGITS: usize = 15;

pub struct Converter<'a> {
    source: Source<'a>,
    edition: Edition,
    depth: usize,
}

fn span(node: &impl Ranged) -> Span {
    node.range().into()
}

impl<'a> Converter<'a> {
    pub const fn new(source: Source<'a>, edition: Edition) -> Self {
        Self { source, edition, depth: 0 }
    }

    fn outside(&self, span: Span, what: Text) -> Diagnostic {
        self.source.error(span, what)
    }

    fn nested<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> Converted<T>) -> Converted<T> {
        if self.depth == MOST_NESTING {
            return Err(refusals::too_deep(self.source, span));
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    pub fn block(&mut self, statements: &[ast::Stmt]) -> Converted<Vec<Stmt>> {
        let mut block = Vec::new();
        for statement in statements {
            let whole = span(statement);
            let first_line = self.source.text[whole.clone()].lines().next().unwrap_or_default();
            let span = whole.start..whole.start + first_line.len();
            let forms = self.nested(span.clone(), |this| this.statement(statement, span.clone()))?;
            block.extend(forms.into_iter().map(|form| Stmt { form, span: span.clone() }));
        }
        Ok(block)
    }

    fn statement(&mut self, statement: &ast::Stmt, span: Span) -> Converted<Vec<StmtForm>> {
        use ast::Stmt as S;
        let form = match statement {
            S::Pass(_) | S::AnnAssign(ast::StmtAnnAssign { value: None, .. }) => return Ok(Vec::new()),
            S::Expr(s) if s.value.is_string_literal_expr() || s.value.is_ellipsis_literal_expr() => {
                return Ok(Vec::new());
            }
            S::Expr(s) => StmtForm::Expression(self.expr(&s.value)?),
            S::Assign(s) => StmtForm::Assign(self.all(&s.targets)?, self.expr(&s.value)?),
            S::AnnAssign(ast::StmtAnnAssign { target, value: Some(value), .. }) => {
                StmtForm::Assign(vec![self.expr(target)?], self.expr(value)?)
            }
            S::AugAssign(s) => {
                let operator =
                    operator(s.op).ok_or_else(|| self.outside(span, text!("operators on bits", "битовые операции")))?;
                StmtForm::Update(self.expr(&s.target)?, operator, self.expr(&s.value)?)
            }
            S::If(s) => {
                let mut branches = vec![(self.expr(&s.test)?, self.block(&s.body)?)];
                let mut otherwise = Vec::new();
                for clause in &s.elif_else_clauses {
                    match &clause.test {
                        Some(test) => branches.push((self.expr(test)?, self.block(&clause.body)?)),
                        None => otherwise = self.block(&clause.body)?,
                    }
                }
                StmtForm::If(branches, otherwise)
            }
            S::While(s) => StmtForm::While {
                test: self.expr(&s.test)?,
                body: self.block(&s.body)?,
                otherwise: self.block(&s.orelse)?,
            },
            S::For(s) if !s.is_async => StmtForm::For {
                target: self.expr(&s.target)?,
                source: self.expr(&s.iter)?,
                body: self.block(&s.body)?,
                otherwise: self.block(&s.orelse)?,
            },
            S::Break(_) => StmtForm::Break,
            S::Continue(_) => StmtForm::Continue,
            S::Return(s) => {
                let value = s.value.as_deref().filter(|value| !value.is_none_literal_expr());
                StmtForm::Return(value.map(|value| self.expr(value)).transpose()?)
            }
            S::Assert(s) => {
                let why = s.msg.as_deref().and_then(ast::Expr::as_string_literal_expr);
                StmtForm::Assert(self.expr(&s.test)?, why.map(|why| why.value.to_str().to_owned()))
            }
            S::Global(s) => StmtForm::Global(s.names.iter().map(ToString::to_string).collect()),
            S::FunctionDef(s) => StmtForm::Define(Rc::new(self.definition(s, span)?)),
            S::Import(s) => {
                let import = |alias: &ast::Alias| StmtForm::Import {
                    module: alias.name.to_string(),
                    member: None,
                    name: name(alias),
                };
                return Ok(s.names.iter().map(import).collect());
            }
            S::ImportFrom(ast::StmtImportFrom { module: Some(module), names, level: 0, .. }) => {
                let import = |member: &str, name| StmtForm::Import {
                    module: module.to_string(),
                    member: Some(member.to_owned()),
                    name,
                };
                if module == "math" && names.iter().all(|alias| &alias.name == "*") {
                    return Ok(MATH.map(|member| import(member, member.to_owned())).into());
                }
                return Ok(names.iter().map(|alias| import(&alias.name, name(alias))).collect());
            }
            _ => return Err(self.outside(span, name_of_statement(statement))),
        };
        Ok(vec![form])
    }

    fn definition(&mut self, function: &ast::StmtFunctionDef, span: Span) -> Converted<Definition> {
        let all = &function.parameters;
        let positional: Vec<_> = all.posonlyargs.iter().chain(&all.args).collect();
        let parameters: Vec<String> = positional.iter().map(|one| one.parameter.name.to_string()).collect();
        let is_plain = positional.len() == all.len()
            && positional.iter().all(|one| one.default.is_none())
            && parameters.iter().collect::<std::collections::HashSet<_>>().len() == parameters.len();
        if !is_plain || function.is_async || !function.decorator_list.is_empty() {
            let what = text!(
                "a function with defaults, `*` or a decorator",
                "функция со значениями по умолчанию, `*` или декоратором",
            );
            return Err(self.outside(span, what));
        }
        Ok(Definition { name: function.name.to_string(), parameters, body: self.block(&function.body)?, span })
    }

    fn all(&mut self, expressions: &[ast::Expr]) -> Converted<Vec<Expr>> {
        expressions.iter().map(|expression| self.expr(expression)).collect()
    }

    fn boxed(&mut self, expression: &ast::Expr) -> Converted<Box<Expr>> {
        self.expr(expression).map(Box::new)
    }

    fn expr(&mut self, expression: &ast::Expr) -> Converted<Expr> {
        let form = self.nested(span(expression), |this| this.form(expression))?;
        let refused = || self.outside(span(expression), name_of_expression(expression));
        Ok(Expr { form: form.ok_or_else(refused)?, span: span(expression) })
    }

    /// `None` if the subset has no such thing.
    fn form(&mut self, expression: &ast::Expr) -> Converted<Option<Form>> {
        use ast::Expr as E;
        Ok(Some(match expression {
            E::NumberLiteral(e) => return self.number(e),
            E::BooleanLiteral(e) => Form::Number(Constant::bool(e.value)),
            E::StringLiteral(e) => Form::Text(e.value.to_str().to_owned()),
            E::FString(e) => Form::Pieces(self.pieces(e)?),
            E::Name(e) => Form::Name(e.id.to_string()),
            E::Attribute(e) => Form::Member(self.boxed(&e.value)?, e.attr.to_string()),
            E::UnaryOp(e) => match e.op {
                ast::UnaryOp::USub => Form::Negate(self.boxed(&e.operand)?),
                ast::UnaryOp::UAdd => {
                    let zero = Expr { form: Form::Number(Constant::int(0)), span: span(e) };
                    Form::Binary(Operator::Add, self.boxed(&e.operand)?, Box::new(zero))
                }
                ast::UnaryOp::Not => Form::Not(self.boxed(&e.operand)?),
                ast::UnaryOp::Invert => return Ok(None),
            },
            E::BinOp(e) => {
                let Some(operator) = operator(e.op) else { return Ok(None) };
                Form::Binary(operator, self.boxed(&e.left)?, self.boxed(&e.right)?)
            }
            E::BoolOp(e) if e.op.is_and() => Form::And(self.all(&e.values)?),
            E::BoolOp(e) => Form::Or(self.all(&e.values)?),
            E::Compare(e) => {
                let Some(signs) = e.ops.iter().map(|&sign| comparison(sign)).collect::<Option<Vec<_>>>() else {
                    return Ok(None);
                };
                Form::Compare(self.boxed(&e.left)?, signs.into_iter().zip(self.all(&e.comparators)?).collect())
            }
            E::If(e) => {
                Form::Choice { test: self.boxed(&e.test)?, yes: self.boxed(&e.body)?, no: self.boxed(&e.orelse)? }
            }
            E::Call(e) => {
                let mut keywords = Vec::new();
                for keyword in &e.arguments.keywords {
                    let name = keyword.arg.as_ref().map(ToString::to_string).unwrap_or_default();
                    keywords.push((name, self.expr(&keyword.value)?));
                }
                Form::Call { callee: self.boxed(&e.func)?, arguments: self.all(&e.arguments.args)?, keywords }
            }
            E::Subscript(e) => Form::Index(self.boxed(&e.value)?, self.boxed(&e.slice)?),
            E::List(e) => Form::List(self.all(&e.elts)?),
            E::Tuple(e) => Form::Tuple(self.all(&e.elts)?),
            E::ListComp(e) => match &e.generators[..] {
                [ast::Comprehension { target: E::Name(name), iter, ifs, is_async: false, .. }] if ifs.is_empty() => {
                    Form::Comprehension {
                        item: self.boxed(&e.elt)?,
                        name: name.id.to_string(),
                        source: self.boxed(iter)?,
                    }
                }
                _ => return Ok(None),
            },
            _ => return Ok(None),
        }))
    }

    fn number(&self, literal: &ast::ExprNumberLiteral) -> Converted<Option<Form>> {
        let (value, kind) = match &literal.value {
            ast::Number::Int(whole) => (whole.to_string().replace('_', "").parse().unwrap_or(f64::INFINITY), Kind::Int),
            ast::Number::Float(value) => (*value, Kind::Float),
            ast::Number::Complex { .. } => return Ok(None),
        };
        let digits = self.source.text[span(literal)].trim_end_matches(['0', '_']).len();
        if value >= LIMIT || (self.edition == Edition::Current && kind == Kind::Int && digits > MOST_DIGITS) {
            let message = text!("a long number", "длинное число");
            return Err(self.source.error(span(literal), message));
        }
        Ok(Some(Form::Number(Constant { value, kind })))
    }

    fn pieces(&mut self, string: &ast::ExprFString) -> Converted<Vec<Piece>> {
        let mut pieces = Vec::new();
        for part in &string.value {
            match part {
                ast::FStringPart::Literal(literal) => pieces.push(Piece::Text(literal.value.to_string())),
                ast::FStringPart::FString(part) => {
                    for element in &part.elements {
                        pieces.push(self.piece(element)?);
                    }
                }
            }
        }
        Ok(pieces)
    }

    fn piece(&mut self, element: &ast::InterpolatedStringElement) -> Converted<Piece> {
        let field = match element {
            ast::InterpolatedStringElement::Literal(literal) => return Ok(Piece::Text(literal.value.to_string())),
            ast::InterpolatedStringElement::Interpolation(field) => field,
        };
        let written = field.format_spec.as_ref().map_or("", |spec| &self.source.text[span(&**spec)]);
        match format(written) {
            Some(format) if field.debug_text.is_none() && field.conversion.is_none() => {
                Ok(Piece::Value(self.expr(&field.expression)?, format))
            }
            _ => Err(self.outside(span(field), text!("this format", "этот формат"))),
        }
    }
}

fn name_of_statement(statement: &ast::Stmt) -> Text {
    match statement {
        ast::Stmt::Try(_) | ast::Stmt::Raise(_) => text!("exceptions", "исключения"),
        _ => text!("this statement", "этот оператор"),
    }
}

fn name_of_expression(expression: &ast::Expr) -> Text {
    use ast::Expr as E;
    match expression {
        E::Lambda(_) => Text::same("`lambda`"),
        E::NoneLiteral(_) => Text::same("`None`"),
        E::Dict(_) | E::DictComp(_) => text!("a dict", "словарь"),
        E::Set(_) | E::SetComp(_) => text!("a set", "множество"),
        E::Slice(_) => text!("a slice", "срез"),
        E::ListComp(_) => text!("a list of unknown length", "список неизвестной длины"),
        E::Generator(_) | E::Yield(_) | E::YieldFrom(_) => text!("a generator", "генератор"),
        E::BinOp(_) | E::UnaryOp(_) => text!("operators on bits", "битовые операции"),
        _ => text!("this expression", "это выражение"),
    }
}

fn name(alias: &ast::Alias) -> String {
    alias.asname.as_ref().unwrap_or(&alias.name).to_string()
}

/// Reads `5`, `5d`, `.2f` or `8.2f`.
fn format(written: &str) -> Option<Format> {
    let places = |digits: &str| digits.parse().ok().filter(|&places| places <= MOST_PLACES && !digits.starts_with('+'));
    let (width, decimals) = match written.split_once('.') {
        Some((width, rest)) => (width, Some(places(rest.strip_suffix('f')?)?)),
        None => (written.strip_suffix('d').unwrap_or(written), None),
    };
    let format = Format { decimals, is_decimal: written.ends_with('d'), ..Format::default() };
    match width {
        "" => Some(format),
        _ if width.starts_with('0') => None,
        _ => Some(Format { width: places(width)?, ..format }),
    }
}

const fn operator(operator: ast::Operator) -> Option<Operator> {
    Some(match operator {
        ast::Operator::Add => Operator::Add,
        ast::Operator::Sub => Operator::Subtract,
        ast::Operator::Mult => Operator::Multiply,
        ast::Operator::Div => Operator::Divide,
        ast::Operator::FloorDiv => Operator::FloorDivide,
        ast::Operator::Mod => Operator::Modulo,
        ast::Operator::Pow => Operator::Power,
        _ => return None,
    })
}

const fn comparison(sign: ast::CmpOp) -> Option<Comparison> {
    Some(match sign {
        ast::CmpOp::Eq => Comparison::Equal,
        ast::CmpOp::NotEq => Comparison::Unequal,
        ast::CmpOp::Lt => Comparison::Less,
        ast::CmpOp::LtE => Comparison::AtMost,
        ast::CmpOp::Gt => Comparison::Greater,
        ast::CmpOp::GtE => Comparison::AtLeast,
        ast::CmpOp::In => Comparison::In,
        ast::CmpOp::NotIn => Comparison::NotIn,
        ast::CmpOp::Is | ast::CmpOp::IsNot => return None,
    })
}
