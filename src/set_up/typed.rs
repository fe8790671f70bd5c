//! Keys that are pasted or typed, in the forms that manuals print.

use std::ops::Range;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::clause::{Setting, statements};
use super::phrases::{Random, START, leading_registers, switch_position};
use super::statement::{Statement, Value};
use super::tokens::{Kind, Token, tokens};
use crate::diagnostic::Diagnostic;
use crate::formats::Action;
use crate::formats::keys::read_script;

/// More faults than this are not worth marking.
const MOST_FAULTS: usize = 50;
/// A longer text is a plain script or nothing.
const LONGEST_SET_UP: usize = 16 << 10;

/// Reads a key script that may also have random numbers, values by register, the switch's position and «Начало:».
///
/// An error has every word that was not understood.
pub fn read_typed(name: &str, text: &str, seed: u64) -> Result<Vec<Action>, Vec<Diagnostic>> {
    let faults = match read_script(name, text, MOST_FAULTS) {
        Err(faults) if text.len() <= LONGEST_SET_UP => faults,
        plain => return plain,
    };
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let all = tokens(text);
    let (mut script, mut done) = (String::new(), 0);
    let mut understood = Vec::new();
    for clause in all.split(|token| matches!(token.kind, Kind::Break | Kind::Stop)) {
        for (span, keys) in phrases(clause, &mut rng) {
            script.extend([&text[done..span.start], " ", &keys, " "]);
            done = span.end;
            // The phrase's own full stop is no decimal point.
            if text[done..].trim_start_matches(['"', '»', '`', '*']).starts_with('.') {
                done += text[done..].find('.').map_or(0, |at| at + 1);
            }
            understood.push(span.start..done);
        }
    }
    script.push_str(&text[done..]);
    read_script(name, &script, 1).map_err(|_| {
        let is_left = |fault: &Diagnostic| {
            let span = fault.span().unwrap_or_default();
            !understood.iter().any(|known| known.start < span.end && span.start < known.end)
        };
        let left: Vec<Diagnostic> = faults.iter().filter(|fault| is_left(fault)).cloned().collect();
        if left.is_empty() { faults } else { left }
    })
}

/// The parts of a clause that a plain script lacks, each with its keys.
fn phrases(clause: &[Token], rng: &mut ChaCha8Rng) -> Vec<(Range<usize>, String)> {
    let span = |tokens: &[Token]| tokens[0].span.start..tokens[tokens.len() - 1].span.end;
    if clause.is_empty() {
        return Vec::new();
    }
    if let Some(angle) =
        switch_position(clause).filter(|_| !clause.iter().any(|t| t.is_surely_keys() || t.kind == Kind::Number))
    {
        return vec![(span(clause), angle.name().to_owned())];
    }
    if leading_registers(clause).is_some() {
        let found = statements(clause, Setting::default());
        let keys: Option<Vec<String>> = found.iter().map(|statement| script_of(statement, rng)).collect();
        return keys.filter(|keys| !keys.is_empty()).map(|keys| (span(clause), keys.join(" "))).into_iter().collect();
    }
    let label = clause.iter().position(|token| token.kind == Kind::Colon);
    let label =
        label.filter(|&colon| START.are_in(&clause[..colon]) && clause[..colon].iter().all(|t| t.kind == Kind::Prose));
    let mut found: Vec<_> = label.map(|colon| (span(&clause[..=colon]), String::new())).into_iter().collect();
    let mut rest = &clause[label.map_or(0, |colon| colon + 1)..];
    while let Some(first) = rest.iter().position(|token| token.kind == Kind::Prose) {
        let length =
            rest[first..].iter().take_while(|token| !token.is_surely_keys() && token.kind != Kind::Comma).count();
        let drawn =
            (1..=length.min(12)).rev().find_map(|length| Some((length, Random::read(&rest[first..first + length])?)));
        // Words that the phrase leaves over stay as faults, but a number left over would be keyed.
        let is_whole =
            |&(taken, _): &(usize, Random)| rest.get(first + taken).is_none_or(|next| next.kind != Kind::Prose);
        let taken = match drawn.filter(is_whole) {
            Some((taken, random)) => {
                let is_number_next = rest.get(first + taken).is_some_and(|next| next.kind == Kind::Number);
                let keys = random.draw(rng) + if is_number_next { " В↑" } else { "" };
                found.push((span(&rest[first..first + taken]), keys));
                taken
            }
            None => length.max(1),
        };
        rest = &rest[first + taken..];
    }
    found
}

fn script_of(statement: &Statement, rng: &mut ChaCha8Rng) -> Option<String> {
    let value = match statement.value {
        Value::Printed => String::new(),
        Value::Random(random) => random.draw(rng),
        Value::Blank(_) | Value::Unread => return None,
    };
    Some(statement.keys.iter().fold(value, |script, key| script + " " + key.label()))
}

/// Whether pasted text is a set-up, even one with blanks, and so may be no program.
pub fn looks_like_keys(text: &str) -> bool {
    if crate::formats::keys::could_be_keys(text) {
        return true;
    }
    let is_numbered = text.split_whitespace().any(|word| {
        word.starts_with("00") && word.get(2..).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', ':']))
    });
    if is_numbered || text.len() > LONGEST_SET_UP {
        return false;
    }
    let all = tokens(text);
    // A listing has one step on a line, and after its `;` only a comment.
    let is_statement = |clause: &[Token]| {
        clause.len() > 1
            && statements(clause, Setting::default()).iter().any(|found| !found.stores.is_empty() && !found.continues)
    };
    let clauses = all.split(|token| matches!(token.kind, Kind::Break | Kind::Stop)).filter(|clause| !clause.is_empty());
    let (stored, others): (Vec<_>, Vec<_>) = clauses.partition(|clause| is_statement(clause));
    !stored.is_empty() && stored.len() >= others.iter().filter(|clause| clause.iter().any(Token::is_keys)).count()
}
