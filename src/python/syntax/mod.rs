//! From text to a tree that has only the subset's forms. Nothing else knows which parser is used.

mod convert;
mod refusals;
mod tree;

pub use convert::MATH;
use ruff_python_ast::PySourceType;
use ruff_python_ast::token::{TokenKind, Tokens};
use ruff_text_size::Ranged;
pub use tree::{Comparison, Definition, Expr, Form, Operator, Piece, Span, Stmt, StmtForm};

use crate::diagnostic::{Diagnostic, Source};
use crate::machine::text;

pub const MOST_BYTES: usize = 1 << 20;
/// Tokens that may each add a level to the parser's tree. `convert` has the limit that people could meet.
const MOST_NESTED_TOKENS: usize = 1_000;

pub fn parse(source: Source<'_>) -> Result<Vec<Stmt>, Diagnostic> {
    if source.text.len() > MOST_BYTES {
        let message = text!("a Python file may have at most 1 MB", "в файле на Python может быть не больше 1 МБ");
        return Err(Diagnostic::new(source.file, message));
    }
    let parsed = ruff_python_parser::parse_unchecked_source(source.text, PySourceType::Python);
    if let Some(span) = too_deep(parsed.tokens()) {
        // Dropping such a tree would overflow the stack.
        std::mem::forget(parsed);
        return Err(refusals::too_deep(source, span));
    }
    if let Some(error) = parsed.errors().first() {
        let cause = &error.error;
        let message = text!("this is not valid Python: {cause}", "ошибка в синтаксисе Python: {cause}");
        return Err(source.error(error.location.into(), message));
    }
    convert::Converter::new(source).block(parsed.suite())
}

/// Bounds the tree's depth from above: a comma or a new line starts a sibling, and any other token may be a level.
fn too_deep(tokens: &Tokens) -> Option<Span> {
    #[derive(Default)]
    struct Bracket {
        current: usize,
        deepest: usize,
    }
    let (mut outer, mut inner) = (Vec::new(), Bracket::default());
    let (mut indents, mut lambdas) = (0_usize, 0);
    for token in tokens.iter() {
        match token.kind() {
            TokenKind::Comment | TokenKind::NonLogicalNewline | TokenKind::String => {}
            TokenKind::Comma | TokenKind::Newline => inner.current = 0,
            TokenKind::Indent => indents += 1,
            TokenKind::Dedent => indents = indents.saturating_sub(1),
            TokenKind::Lambda => lambdas += 1,
            TokenKind::Lpar | TokenKind::Lsqb | TokenKind::Lbrace => outer.push(std::mem::take(&mut inner)),
            TokenKind::Rpar | TokenKind::Rsqb | TokenKind::Rbrace => {
                let depth = inner.deepest + 1;
                inner = outer.pop().unwrap_or_default();
                inner.current += depth;
            }
            _ => inner.current += 1,
        }
        inner.deepest = inner.deepest.max(inner.current);
        if inner.current + outer.len() + indents + lambdas > MOST_NESTED_TOKENS {
            return Some(token.range().into());
        }
    }
    None
}
