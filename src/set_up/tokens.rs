//! Tells the keys in a manual's text from its prose, one instruction at a time.

use std::ops::Range;

use crate::formats::keys::{is_number, keys_of_word};
use crate::formats::spelling::{fold, is_invisible};
use crate::machine::{Key, Register};

/// A longer text in brackets is taken for a bracket that was never closed.
const LONGEST_REMARK: usize = 800;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Prose,
    Number,
    Store(Register),
    /// Any other whole instruction.
    Keys,
    /// Keys that lack their register or address.
    Broken,
    /// In round brackets.
    Remark,
    Comma,
    /// `:` or `=`.
    Colon,
    Arrow,
    /// `;` or the end of a line.
    Break,
    /// The end of a sentence.
    Stop,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub keys: Vec<Key>,
    /// Whether it was printed as code.
    pub is_code: bool,
    pub span: Range<usize>,
    /// Its text in lower case, with `е` for `ё`.
    pub word: String,
    source: &'a str,
}

impl<'a> Token<'a> {
    pub fn text(&self) -> &'a str {
        &self.source[self.span.clone()]
    }

    /// What a remark says.
    pub fn inside(&self) -> Vec<Token<'a>> {
        let text = self.text();
        if self.kind == Kind::Remark { tokens(&text[1..text.len() - 1]) } else { Vec::new() }
    }

    pub fn is_keys(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Store(_) | Kind::Keys)
    }

    pub fn is(&self, keys: &[Key]) -> bool {
        self.kind == Kind::Keys && self.keys == keys
    }

    pub fn is_dash(&self) -> bool {
        self.is(&[Key::Subtract])
    }

    /// Whether it is keys and could be nothing else, as a number, a dash or an `x` could.
    pub fn is_surely_keys(&self) -> bool {
        let is_sign = self.text().chars().count() == 1 && !"↔↑".contains(self.text());
        self.stored().is_some() || (matches!(self.kind, Kind::Keys | Kind::Broken) && !is_sign)
    }

    pub fn stored(&self) -> Option<Register> {
        if let Kind::Store(register) = self.kind { Some(register) } else { None }
    }

    pub fn digits(&self) -> usize {
        self.text().chars().filter(char::is_ascii_digit).count()
    }
}

/// The manual's own words from the first token to the last, on one line.
pub fn words_of(tokens: &[Token]) -> String {
    let Some(first) = tokens.iter().find(|token| token.kind != Kind::Comma) else { return String::new() };
    // Stores that we add are not the manual's words.
    let last = tokens.iter().rfind(|token| std::ptr::eq(token.source, first.source)).unwrap_or(first);
    let mut text = first.source[first.span.start..last.span.end].replace('`', "");
    if text.matches('"').count() % 2 == 1 {
        text = text.replace('"', "");
    }
    crate::diagnostic::printable(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    for mut token in cut(text) {
        if token.kind == Kind::Prose {
            if tokens.last_mut().is_some_and(|last| finish(last, &token)) {
                continue;
            }
            if let Some(keys) = first_keys(token.text()) {
                token.kind = if is_number(token.text()) { Kind::Number } else { kind_of(&keys) };
                token.keys = keys;
            }
        }
        tokens.push(token);
    }
    for index in 0..tokens.len() {
        // A lone `К` or `F` is a preposition or a variable.
        if tokens[index].kind == Kind::Broken && tokens[index].text().chars().count() == 1 {
            tokens[index].kind = Kind::Prose;
        }
        // The point of an abbreviation.
        let goes_on = tokens.get(index + 1).is_some_and(|next| next.text().starts_with(char::is_lowercase));
        if tokens[index].kind == Kind::Stop && goes_on {
            tokens[index].kind = Kind::Comma;
        }
    }
    tokens
}

/// Adds a word to an instruction that lacks its end. Gives whether it belongs there.
fn finish(last: &mut Token, word: &Token) -> bool {
    let is_prefix = matches!(last.keys[..], [Key::F | Key::K]);
    let is_next = last.source[last.span.end..word.span.start].chars().all(|gap| gap.is_whitespace() || gap == '`');
    let more = (last.kind == Kind::Broken && is_next).then(|| keys_of_word(word.text(), &last.keys)).flatten();
    let Some(more) = more else { return false };
    let fits = match last.keys[..] {
        // `K хП2` stores a variable named K.
        _ if is_prefix => more[0] != Key::Store && (more.len() == 1 || last.keys[0] == Key::K) && word.digits() < 3,
        [Key::Goto, ..] | [Key::F, ..] => more.len() <= 2 && more.iter().all(|key| key.nibble().is_some()),
        _ => matches!(more[..], [key] if key.nibble().is_some()),
    };
    if fits {
        last.keys.extend(more);
        last.span.end = word.span.end;
        last.kind = kind_of(&last.keys);
    }
    fits
}

fn kind_of(keys: &[Key]) -> Kind {
    use Key::*;
    match *keys {
        [Store, name] => name.nibble().and_then(|index| Register::new(index.into())).map_or(Kind::Broken, Kind::Store),
        [F | K | Store | Recall | Goto] | [Goto, _] => Kind::Broken,
        [K, RunStop | Goto | Return | Call | Store | StepForward | Recall | StepBack] => Kind::Broken,
        [F, RunStop | Goto | Return | Call | Store | StepForward | Recall | StepBack, ref address @ ..]
            if address.len() < 2 =>
        {
            Kind::Broken
        }
        _ => Kind::Keys,
    }
}

/// Listings may spell keys as `and`, `По` or `M1`, which in a manual are prose.
fn first_keys(word: &str) -> Option<Vec<Key>> {
    let folded = fold(word);
    let is_letters = word.chars().all(char::is_alphabetic);
    let is_ordinary = is_letters && word.chars().skip(1).all(char::is_lowercase);
    let is_known = ["X", "CX", "F", "XП", "ПX"].contains(&&*folded) || ["k", "π"].contains(&word);
    let is_function = word.starts_with(['F', 'K', 'К']) && !["KOPEHЬ", "KPYГ", "FOR", "KA", "KO"].contains(&&*folded);
    let is_memory = folded.chars().count() == 3 && (folded.starts_with("XП") || folded.starts_with("ПX"))
        || word.strip_prefix('П').is_some_and(|name| name.len() == 1);
    let is_name = ["O", "@", "•", "OR", "AND", "STOP", "ПO", "KПД"].contains(&&*folded)
        || (folded.starts_with(['M', 'L']) && folded.chars().count() <= 2)
        || matches!(word, "X" | "Х" | "x2" | "X2");
    if is_name || (is_ordinary && !is_known && !is_function && !is_memory) {
        return None;
    }
    keys_of_word(word, &[])
}

/// Words, remarks and punctuation, with every word taken for prose.
fn cut(source: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut at, mut is_code) = (Vec::new(), 0, false);
    while let Some(character) = source[at..].chars().next() {
        let rest = &source[at..];
        let mut push = |kind, span: Range<usize>| {
            let word = source[span.clone()].to_lowercase().replace('ё', "е");
            tokens.push(Token { kind, keys: Vec::new(), is_code, span, word, source });
        };
        let mut length = character.len_utf8();
        match character {
            '`' => is_code = !is_code,
            ';' | '\n' => push(Kind::Break, at..at + length),
            '⇒' | '⇐' => push(Kind::Arrow, at..at + length),
            _ if is_gap(character) => {}
            // A dash that is glued to its word: «d -запас топлива».
            '-' if rest[1..].chars().take(3).filter(|letter| matches!(letter, 'а'..='я')).count() == 3 => {
                push(Kind::Prose, at..at + length);
            }
            _ => match remark_length(rest) {
                Some(remark) => {
                    length = remark;
                    push(Kind::Remark, at..at + length);
                }
                None => {
                    length = word_length(rest);
                    let is_glued = at > 0 && !source[..at].ends_with(char::is_whitespace);
                    for (kind, span) in without_punctuation(&rest[..length], is_glued) {
                        push(kind, at + span.start..at + span.end);
                    }
                }
            },
        }
        at += length;
    }
    tokens
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || is_invisible(character) || "\"«»“”".contains(character)
}

fn remark_length(text: &str) -> Option<usize> {
    if !text.starts_with('(') || text.starts_with("(+)") {
        return None;
    }
    let mut depth = 0;
    let closing = text.bytes().take(LONGEST_REMARK).position(|byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    });
    closing.map(|at| at + 1)
}

fn word_length(text: &str) -> usize {
    let ends = |&(at, character): &(usize, char)| {
        let starts_remark = character == '(' && !matches!(&text[..at], "K" | "К");
        at > 0 && (is_gap(character) || "`;⇒⇐".contains(character) || starts_remark)
    };
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}

fn without_punctuation(word: &str, is_glued: bool) -> Vec<(Kind, Range<usize>)> {
    let whole = 0..word.len();
    match word {
        "->" | "→" | "=>" => return vec![(Kind::Arrow, whole)],
        "." if !is_glued => return vec![(Kind::Prose, whole)],
        _ => {}
    }
    let bare = word.trim_end_matches(['.', '…', '!', '?', ',', ':', '=']);
    let mut parts = match bare.find(['=', ':']) {
        Some(at) if at > 0 && at + 1 < bare.len() && bare[..at].starts_with(['R', 'Р', 'P', 'П']) => {
            vec![(Kind::Prose, 0..at), (Kind::Colon, at..at + 1), (Kind::Prose, at + 1..bare.len())]
        }
        _ if bare.is_empty() => Vec::new(),
        _ => vec![(Kind::Prose, 0..bare.len())],
    };
    let ending = match word[bare.len()..].chars().next_back() {
        // `<=` is no colon.
        Some('=') if bare.ends_with(['<', '>']) => return vec![(Kind::Prose, whole)],
        Some(',') => Kind::Comma,
        Some(':' | '=') => Kind::Colon,
        Some(_) => Kind::Stop,
        None => return parts,
    };
    parts.push((ending, bare.len()..word.len()));
    parts
}
