//! Cuts the text into lines of labels, steps and directives.

use std::ops::Range;

use crate::diagnostic::{Diagnostic, Source, quoted};
use crate::formats::listing::words::{Word, raw_lines, span_of, words};
use crate::formats::spelling::{self, fold};
use crate::machine::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Directive {
    Model,
    Angle,
    Register,
    Constant,
    Preset,
    Page,
    Words,
    Table,
    IndexFromEnd,
    Fetch,
    Store,
    Length,
    Reset,
    Goto,
    Call,
    Return,
}

/// Each directive with its name and examples of it.
const DIRECTIVES: [(Directive, &str, &str); 16] = [
    (Directive::Model, ".model", "`.model mk61`, `.model mk54`"),
    (Directive::Angle, ".angle", "`.angle rad`, `.angle grad`, `.angle deg`"),
    (Directive::Register, ".register", "`.register count 0`"),
    (Directive::Constant, ".constant", "`.constant size 10`"),
    (Directive::Preset, ".preset", "`.preset 5 -1.5`"),
    (Directive::Page, ".page", "`.page`, `.page main`"),
    (Directive::Words, ".words", "`.words board 64`, `.words board = 1 2 3`, `.words board from \"board.txt\"`"),
    (Directive::Table, ".table", "`.table primes = 2 3 5`, `.table primes += 7`, `.table primes from \"primes.txt\"`"),
    (Directive::IndexFromEnd, ".index-from-end", "`.index-from-end`"),
    (Directive::Fetch, ".fetch", "`.fetch score`, `.fetch board[r4]`, `.fetch (r3)[x]`, `.fetch (y)[x]`"),
    (Directive::Store, ".store", "`.store score`, `.store board[r4]`, `.store (r3)[x]`, `.store (y)[x]`"),
    (Directive::Length, ".length", "`.length board`, `.length (r3)`, `.length (x)`"),
    (Directive::Reset, ".reset", "`.reset board`, `.reset (r3)`"),
    (Directive::Goto, ".goto", "`.goto label`"),
    (Directive::Call, ".call", "`.call label`, `.call label keeping r1 r2 board`"),
    (Directive::Return, ".return", "`.return`"),
];

impl Directive {
    fn named(word: &str) -> Option<Self> {
        DIRECTIVES.iter().find(|(_, name, _)| name.eq_ignore_ascii_case(word)).map(|&(directive, ..)| directive)
    }
}

/// A line that has at least one word.
pub struct Statement<'a> {
    /// Labels and steps. Before a directive there are only labels.
    pub steps: Vec<Word<'a>>,
    pub directive: Option<Directive>,
    /// The directive's name and what follows it.
    written: Vec<Word<'a>>,
}

impl<'a> Statement<'a> {
    pub fn arguments(&self) -> &[Word<'a>] {
        self.written.get(1..).unwrap_or_default()
    }

    /// Of the directive.
    pub fn span(&self) -> Range<usize> {
        span_of(&self.written)
    }

    /// Of the directive.
    pub fn line(&self) -> usize {
        self.written.first().map_or(0, |word| word.line)
    }

    pub fn malformed(&self, source: Source) -> Diagnostic {
        let known = DIRECTIVES.iter().find(|(directive, ..)| Some(*directive) == self.directive);
        let examples = known.map_or("", |&(.., examples)| examples);
        let message = text!("this directive is malformed", "директива записана неверно");
        source.error(self.span(), message).with_help(text!("for example: {examples}", "например: {examples}"))
    }
}

pub fn is_identifier(text: &str) -> bool {
    let is_part = |character: char| character.is_alphanumeric() || "_.\u{306}\u{308}".contains(character);
    text.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && !text.ends_with('.')
        && text.chars().all(is_part)
}

/// The name that `name:` defines. `K:` is an instruction.
pub fn label(word: Word<'_>) -> Option<&str> {
    let name = word.text.strip_suffix(':').filter(|name| is_identifier(name))?;
    (name.chars().nth(1).is_some() || spelling::instruction(&fold(word.text)).is_none()).then_some(name)
}

/// Each line's words, without its comment.
fn lines(text: &str) -> impl Iterator<Item = Vec<Word<'_>>> {
    raw_lines(text).enumerate().map(|(index, (offset, line))| {
        let code = words(line.split(';').next().unwrap_or_default(), offset);
        let mut kept = Vec::new();
        for word in code.take_while(|word| !word.text.starts_with('#') && !word.text.starts_with("//")) {
            let word = Word { line: index + 1, ..word };
            match word.text.find(':').map(|colon| word.split_at(colon + 1)) {
                Some((head, tail)) if !tail.text.is_empty() && label(head).is_some() => kept.extend([head, tail]),
                _ => kept.push(word),
            }
        }
        kept
    })
}

fn labels_in_front(words: &[Word]) -> usize {
    words.iter().take_while(|&&word| label(word).is_some()).count()
}

pub fn has_directives(text: &str) -> bool {
    lines(text)
        .any(|words| words.get(labels_in_front(&words)).is_some_and(|word| Directive::named(word.text).is_some()))
}

/// Whether any word is like `=12.5`.
pub fn has_literals(text: &str) -> bool {
    let is_literal = |word: &Word| {
        let value = word.text.strip_prefix('=').unwrap_or_default();
        value.contains(char::is_alphanumeric) && !value.contains('=')
    };
    lines(text).any(|words| words.iter().any(is_literal))
}

pub fn read(source: Source<'_>) -> Result<Vec<Statement<'_>>, Diagnostic> {
    let mut statements = Vec::new();
    for mut steps in lines(source.text).filter(|words| !words.is_empty()) {
        let is_directive = |word: &Word| {
            word.text.len() > 3 && word.text.strip_prefix('.').is_some_and(|name| name.starts_with(char::is_alphabetic))
        };
        let start = steps.iter().position(is_directive).unwrap_or(steps.len());
        let written = steps.split_off(start);
        let directive = written.first().map(|&name| Directive::named(name.text).ok_or_else(|| unknown(source, name)));
        let directive = directive.transpose()?;
        if directive.is_some() && labels_in_front(&steps) < steps.len() {
            let message = text!("a directive needs a line of its own", "директиве нужна отдельная строка");
            return Err(source.error(written[0].span(), message));
        }
        statements.push(Statement { steps, directive, written });
    }
    Ok(statements)
}

fn unknown(source: Source, word: Word) -> Diagnostic {
    let shown = quoted(word.text);
    let names = DIRECTIVES.iter().map(|&(_, name, _)| name);
    let nearest = names.min_by_key(|name| strsim::osa_distance(name, &shown)).unwrap_or_default();
    source
        .error(word.span(), text!("{shown} is not a directive", "{shown} — не директива"))
        .with_help(spelling::suggestion(nearest))
}
