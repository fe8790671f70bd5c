//! Finds the keys that are printed in a manual's prose.

use std::ops::Range;

use super::effect::{is_ambiguous, is_run, operands_needed};
use super::phrases::{ENTER, FILLER, QUALIFIER, Random};
use super::tokens::{Kind, Token, tokens};
use crate::machine::Key;

/// In words, of a phrase that asks for a random number.
const LONGEST_PHRASE: usize = 12;

/// The runs of keys in some text, each of which [`super::read_typed`] takes.
pub fn key_runs(text: &str) -> Vec<Range<usize>> {
    let all = tokens(text);
    let (mut runs, mut at) = (Vec::new(), 0);
    while at < all.len() {
        if let Some(length) = random_store(&all[at..]).filter(|_| starts_phrase(all[..at].last())) {
            runs.push(all[at].span.start..all[at + length - 1].span.end);
            at += length;
            continue;
        }
        let length = run_length(&all[at..]);
        if let [first, .., last] | [first @ last] = clickable(all[..at].last(), &all[at..at + length]) {
            runs.push(first.span.start..last.span.end);
        }
        at += length.max(1);
    }
    runs
}

/// The length of «число от 0 до 1 хП6», whose store alone would keep whatever is in X.
fn random_store(tokens: &[Token]) -> Option<usize> {
    let store = tokens.iter().take(LONGEST_PHRASE).position(|token| token.stored().is_some())?;
    let phrase = &tokens[..store];
    let is_plain = phrase.first()?.kind == Kind::Prose
        && !(ENTER.has(&phrase[0]) || FILLER.has(&phrase[0]))
        && phrase.iter().all(|token| matches!(token.kind, Kind::Prose | Kind::Number | Kind::Remark));
    let stores = tokens[store..].iter().take_while(|token| token.stored().is_some()).count();
    (is_plain && Random::read(phrase).is_some()).then_some(store + stores)
}

/// Words before it could be a condition, as in «чётное число от 0 до 1».
fn starts_phrase(before: Option<&Token>) -> bool {
    before.is_none_or(|token| token.kind != Kind::Prose || ENTER.has(token) || FILLER.has(token))
}

/// A run ends at `С/П`, since the player waits for the answer.
fn run_length(tokens: &[Token]) -> usize {
    let joins = |&at: &usize| match tokens[at].kind {
        _ if at > 0 && is_run(&tokens[at - 1]) => false,
        Kind::Remark => at > 0,
        // «В/О, С/П», but not a list of numbers.
        Kind::Comma => at > 0 && tokens[at - 1].is_surely_keys() && tokens.get(at + 1).is_some_and(is_run),
        _ => tokens[at].is_keys(),
    };
    (0..tokens.len()).take_while(joins).count()
}

/// Without what may be prose at either end: the `1` of «от 0 до 1 хП6», or a dash.
fn clickable<'t, 'a>(before: Option<&Token>, mut run: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let is_in_phrase = before.is_some_and(|word| word.kind == Kind::Prose && !(ENTER.has(word) || FILLER.has(word)))
        && run.first().is_some_and(|first| first.kind == Kind::Number)
        && (run[0].digits() < 4 || before.is_some_and(|word| QUALIFIER.has(word)));
    if is_in_phrase {
        run = &run[1..];
    }
    while let [first, rest @ ..] = run
        && first.kind != Kind::Number
        && !first.is_surely_keys()
    {
        run = rest;
    }
    let is_exponent = |rest: &[Token]| rest.iter().rev().take(2).any(|token| token.is(&[Key::Exponent]));
    while let [rest @ .., last] = run
        && !last.is_surely_keys()
        && !(last.kind == Kind::Number && is_exponent(rest))
    {
        run = rest;
    }
    let lost_its_number = is_in_phrase && run.len() > 1 && operands_needed(run) > 0;
    // «где К - число камней».
    let is_variable =
        matches!(run, [only] if only.is(&[Key::K, Key::Subtract]) && only.text().contains(' ') && !only.is_code);
    if lost_its_number || is_variable || is_ambiguous(run) { &[] } else { run }
}
