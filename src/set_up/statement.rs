//! Reads one thing that a manual asks for: a value, and the keys that put it in its place.

use super::effect::{changes_mode, is_ambiguous, operands_needed, recalled};
use super::phrases::{
    ALTERNATIVE, ENTER, EXAMPLE, FILLER, INTO, PICTURE, QUALIFIER, Random, mentioned_registers, suggestion,
};
use super::tokens::{Kind, Token, words_of};
use crate::machine::{Key, Register};

/// A number that the manual leaves to the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blank {
    /// In the manual's own words.
    pub question: String,
    pub suggestion: Option<String>,
    /// Where the answer is kept, if it is kept as it is.
    pub register: Option<Register>,
}

/// What comes before a statement's keys.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// The keys have it all.
    Printed,
    Random(Random),
    Blank(Blank),
    Unread,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    pub text: String,
    pub value: Value,
    pub keys: Vec<Key>,
    pub stores: Vec<Register>,
    pub recalls: Vec<Register>,
    /// Whether it works on what the last statement left in the stack.
    pub continues: bool,
}

impl Statement {
    pub fn new(whole: &[Token], value: Value, body: &[Token]) -> Self {
        if is_ambiguous(body) || body.iter().any(changes_mode) {
            return Self::unread(whole);
        }
        let keys = body.iter().filter(|token| token.is_keys()).flat_map(|token| token.keys.iter().copied());
        Self {
            text: words_of(whole),
            continues: operands_needed(body) > usize::from(value != Value::Printed),
            value,
            keys: keys.collect(),
            stores: body.iter().filter_map(Token::stored).collect(),
            recalls: recalled(body),
        }
    }

    pub fn unread(whole: &[Token]) -> Self {
        let (text, stores) = (words_of(whole), mentioned_registers(whole));
        Self { text, value: Value::Unread, keys: Vec::new(), stores, recalls: Vec::new(), continues: false }
    }

    /// The number that it stores, if it does nothing else.
    pub fn plain_number(&self) -> Option<String> {
        let [number @ .., Key::Store, _] = &self.keys[..] else { return None };
        let is_plain = self.value == Value::Printed && number.iter().all(|&key| key <= Key::D9 || key == Key::Point);
        (is_plain && !number.is_empty()).then(|| number.iter().map(|key| key.label()).collect())
    }

    /// Reads a piece that ends by storing. `note` is the prose that follows it.
    pub fn read(piece: &[Token], note: &[Token]) -> Self {
        let whole = [piece, note].concat();
        let piece = without_pointers(piece);
        let (head, body) = piece.split_at(start_of_keys(&piece));
        if head.iter().all(|token| token.kind == Kind::Remark) {
            return Self::printed(&whole, &piece, note);
        }
        let is_formula = body.iter().any(|token| token.is_keys() && token.stored().is_none());
        let wanted = &head[head.iter().rposition(|token| token.kind == Kind::Colon).map_or(0, |at| at + 1)..];
        let is_numbered = matches!(wanted, [number, dash, ..] if number.kind == Kind::Number && dash.is_dash());
        let opens_with_number = wanted.first().is_some_and(|first| first.kind == Kind::Number) && !is_numbered;
        let has_signs = wanted.iter().any(|token| token.kind == Kind::Keys && !token.is_dash());
        // A word among the keys is a misprint.
        if wanted.iter().any(|token| token.is_surely_keys() && !changes_mode(token))
            || (opens_with_number && (is_formula || has_signs))
        {
            return Self::unread(&whole);
        }
        let signed = with_sign_last(body);
        match (operands_needed(&signed), &signed[..]) {
            (0, [number, rest @ ..])
                if number.kind == Kind::Number && is_only_stores(rest) && !is_set_off(head, number) =>
            {
                let asked = &piece[..=head.len()];
                let offered = (number.digits() > 1).then(|| number.text().to_owned());
                Self::blank(&whole, asked, note, rest).suggesting(offered)
            }
            // «Стратегия меняется командой ПхД /-/ хПД» is for later.
            (0, _) if recalled(body).iter().any(|&own| body.iter().any(|token| token.stored() == Some(own))) => {
                Self::unread(&whole)
            }
            (0, _) => Self::printed(&whole, body, note),
            (1, [first, ..]) if !wanted.is_empty() || !is_formula => match Random::read(wanted) {
                Some(random) => Self::new(&whole, Value::Random(random), body),
                None if first.kind == Kind::Keys && !first.is(&[Key::Enter]) && !first.is(&[Key::Negate]) => {
                    Self::unread(&whole)
                }
                None => Self::blank(&whole, head, note, body),
            },
            _ => Self::unread(&whole),
        }
    }

    /// Keys with nothing but remarks among them.
    fn printed(whole: &[Token], body: &[Token], note: &[Token]) -> Self {
        let body = with_sign_last(body);
        let is_choice = |remark: &Token| remark.inside().first().is_some_and(|first| ALTERNATIVE.has(first));
        match &body[..] {
            [first, rest @ ..] if first.is(&[Key::K, Key::Enter]) => {
                Self::new(whole, Value::Random(Random::UNIT), rest)
            }
            [number, remark, rest @ ..] if number.kind == Kind::Number && is_choice(remark) => {
                Self::blank(whole, &body[..2], note, rest)
            }
            [remark, rest @ ..] if remark.kind == Kind::Remark && operands_needed(rest) > 0 => {
                Self::blank(whole, &body[..1], note, rest)
            }
            _ => Self::new(whole, Value::Printed, &body),
        }
    }

    /// Asks for a value in the words of `asked`, and then presses `body`.
    pub fn blank(whole: &[Token], asked: &[Token], note: &[Token], body: &[Token]) -> Self {
        let asked = trimmed(asked);
        let remarks: Vec<Token> = body.iter().filter(|token| token.kind == Kind::Remark).cloned().collect();
        let suggestion = suggestion(asked).or_else(|| suggestion(&remarks)).or_else(|| suggestion(note));
        if suggestion.is_none() && PICTURE.are_in(asked) {
            return Self::unread(whole);
        }
        let last_remark = body.last().filter(|last| last.kind == Kind::Remark).map(std::slice::from_ref);
        let parts = [asked, last_remark.unwrap_or_default()].map(words_of);
        let mut question = parts.join(" ").trim().to_owned();
        if !trimmed(note).is_empty() {
            question = format!("{question}, {}", words_of(trimmed(note)));
        }
        let register = body.iter().find(|token| token.is_keys()).and_then(Token::stored);
        Self::new(whole, Value::Blank(Blank { question, suggestion, register }), body)
    }

    pub fn suggesting(mut self, offered: Option<String>) -> Self {
        if let Value::Blank(blank) = &mut self.value {
            blank.suggestion = blank.suggestion.take().or(offered);
        }
        self
    }
}

/// Without the verbs and punctuation around it.
pub fn trimmed<'t, 'a>(tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let is_idle = |token: &Token| {
        matches!(token.kind, Kind::Comma | Kind::Colon | Kind::Arrow | Kind::Break | Kind::Stop)
            || token.is_dash()
            || (token.text().chars().count() > 1 || token.text() == "и") && (FILLER.has(token) || ENTER.has(token))
    };
    let start = tokens.iter().position(|token| !is_idle(token)).unwrap_or(tokens.len());
    let end = tokens.iter().rposition(|token| !is_idle(token)).map_or(start, |last| last + 1);
    &tokens[start..end]
}

fn is_only_stores(tokens: &[Token]) -> bool {
    tokens.iter().all(|token| token.stored().is_some() || token.kind == Kind::Remark)
}

/// Whether a number after prose is the value, and not part of a name such as «скорость игрока 2».
fn is_set_off(head: &[Token], number: &Token) -> bool {
    let is_lead_in =
        |last: &Token| matches!(last.kind, Kind::Colon | Kind::Remark) || last.is_dash() || ENTER.has(last);
    !head.first().is_some_and(|first| first.kind == Kind::Number && head.len() < 3)
        && (number.is_code || number.digits() >= 4 || head.last().is_some_and(is_lead_in) || trimmed(head).is_empty())
}

/// Drops what only points at a store: the arrow of `10 -> хП5`, or the «в» of `60, в хП0`.
fn without_pointers<'a>(piece: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut kept: Vec<Token> = Vec::new();
    for token in piece {
        let is_pointer =
            |last: &mut Token| matches!(last.kind, Kind::Arrow | Kind::Comma) || INTO.has(last) || FILLER.has(last);
        while token.stored().is_some() && kept.pop_if(is_pointer).is_some() {}
        if !(kept.is_empty() && token.kind == Kind::Comma) {
            kept.push(token.clone());
        }
    }
    kept
}

/// Where the keys at the end of some tokens begin. The `1` of «от 0 до 1» belongs to the prose.
pub fn start_of_keys(tokens: &[Token]) -> usize {
    let is_prose = |token: &Token| !token.is_keys() && token.kind != Kind::Remark;
    let Some(last_prose) = tokens.iter().rposition(is_prose) else { return 0 };
    let word = tokens[..=last_prose].iter().rfind(|token| token.kind != Kind::Comma);
    let mut start = last_prose + 1;
    let is_conjunction =
        |word: &Token| FILLER.has(word) && !tokens[..last_prose].last().is_some_and(|t| t.kind == Kind::Number);
    let is_listed =
        |word: &Token| word.kind == Kind::Number && tokens.get(start).is_some_and(|next| next.is_code == word.is_code);
    if word.is_some_and(|word| (QUALIFIER.has(word) && !is_conjunction(word)) || EXAMPLE.has(word) || is_listed(word)) {
        start += usize::from(tokens.get(start).is_some_and(|token| token.kind == Kind::Number));
    }
    let is_prose_still =
        |token: &&Token| token.kind == Kind::Remark || (token.kind == Kind::Keys && !token.is_surely_keys());
    start + tokens[start..].iter().take_while(is_prose_still).count()
}

/// Notebooks write a negative number as `/-/ 150`, which keyed in that order would be positive.
fn with_sign_last<'a>(body: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut body = body.to_vec();
    if matches!(&body[..], [sign, number, next, ..]
        if sign.is(&[Key::Negate]) && number.kind == Kind::Number && next.stored().is_some())
    {
        body.swap(0, 1);
    }
    body
}
