//! From bytes to ruff's tree, which the object tier reads, and from that to the numeric tier's smaller one.

mod coding;
mod convert;
mod refusals;
mod semantics;
mod survey;
mod tree;

pub use coding::{decode, encode, is_its_name};
pub use convert::MATH;
use ruff_python_ast::token::TokenKind;
use ruff_python_ast::{self as ast, PySourceType};
use ruff_python_parser::{Mode, lexer};
pub use survey::Survey;
pub use tree::{Comparison, Definition, Expr, Form, Operator, Piece, Span, Stmt, StmtForm};

use super::options::Edition;
use crate::diagnostic::{Diagnostic, Source};
use crate::machine::text;

pub const MOST_BYTES: usize = 1 << 20;
pub const MOST_MODULES: usize = 200;
/// Only annotations use these.
pub const ANNOTATION_MODULES: [&str; 3] = ["__future__", "collections.abc", "typing"];
/// Tokens that may each add a level to the parser's tree. `semantics` has the limit that people could meet.
const MOST_NESTED_TOKENS: usize = 1_000;
/// As in CPython. The parser takes much more stack for a bracket than for any other level.
const MOST_BRACKETS: usize = 200;

/// Refuses what CPython calls a `SyntaxError`.
pub fn parse(source: Source<'_>, edition: Edition) -> Result<ast::Suite, Diagnostic> {
    if source.text.len() > MOST_BYTES {
        let message = text!("a Python file may have at most 1 MB", "в файле на Python может быть не больше 1 МБ");
        return Err(Diagnostic::new(source.file, message));
    }
    let most_brackets = if edition == Edition::First { MOST_NESTED_TOKENS } else { MOST_BRACKETS };
    if let Some(line) = too_deep(source.text, most_brackets) {
        return Err(refusals::too_deep(source, line));
    }
    let parsed = ruff_python_parser::parse_unchecked_source(source.text, PySourceType::Python);
    if let Some(error) = parsed.errors().first() {
        return Err(refusals::invalid(source, error.location.into(), &error.error));
    }
    if edition == Edition::Current {
        semantics::check(source, parsed.suite())?;
    }
    Ok(parsed.into_suite())
}

/// Refuses what the numeric tier has no form for, too.
pub fn parse_numeric(source: Source<'_>, edition: Edition) -> Result<Vec<Stmt>, Diagnostic> {
    convert::Converter::new(source, edition).block(&parse(source, edition)?)
}

/// Finds, before anything recursive has run, a line that might overflow the stack.
fn too_deep(text: &str, most_brackets: usize) -> Option<Span> {
    if is_shallow(text, most_brackets) {
        return None;
    }
    // The lexer does not say where it is, so this looks for the shortest start of the text that is too deep.
    let ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at + 1).collect();
    let line = ends.partition_point(|&end| is_shallow(&text[..end], most_brackets));
    Some(line.checked_sub(1).map_or(0, |before| ends[before])..ends.get(line).map_or(text.len(), |end| end - 1))
}

/// Bounds the tree's depth from above: a comma or a new line starts a sibling, and any other token may be a level.
fn is_shallow(text: &str, most_brackets: usize) -> bool {
    #[derive(Default)]
    struct Bracket {
        current: usize,
        deepest: usize,
        /// A comma between a lambda's parameters starts no sibling.
        lambdas: usize,
    }
    let (mut outer, mut inner) = (Vec::new(), Bracket::default());
    let (mut tokens, mut indents) = (lexer::lex(text, Mode::Module), 0_usize);
    loop {
        match tokens.next_token() {
            TokenKind::EndOfFile => return true,
            TokenKind::Comment | TokenKind::NonLogicalNewline | TokenKind::String => {}
            TokenKind::Comma => inner.current = 0,
            TokenKind::Newline => (inner.current, inner.lambdas) = (0, 0),
            TokenKind::Indent => indents += 1,
            TokenKind::Dedent => indents = indents.saturating_sub(1),
            TokenKind::Lambda => inner.lambdas += 1,
            TokenKind::Lpar | TokenKind::Lsqb | TokenKind::Lbrace => outer.push(std::mem::take(&mut inner)),
            TokenKind::Rpar | TokenKind::Rsqb | TokenKind::Rbrace => {
                let depth = inner.deepest + 1;
                inner = outer.pop().unwrap_or_default();
                inner.current += depth;
            }
            _ => inner.current += 1,
        }
        inner.deepest = inner.deepest.max(inner.current);
        let around: usize = outer.iter().map(|bracket| 1 + bracket.lambdas).sum();
        if inner.current + inner.lambdas + around + indents > MOST_NESTED_TOKENS || outer.len() > most_brackets {
            return false;
        }
    }
}
