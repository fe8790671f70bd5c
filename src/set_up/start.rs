//! Finds the keys that start a program, and what the same sentence asks for before them.

use super::blocks::{Block, Kind as BlockKind};
use super::clause::{Setting, statements, with_named_stores};
use super::effect::{changes_mode, is_ambiguous, is_jump, is_run};
use super::phrases::{
    AGAIN, ENTER, FILLER, GAME, INTO, QUALIFIER, REGISTERS, Random, START, VARIANT, mentioned_registers,
    mentions_switch, suggestion, switch_position,
};
use super::statement::{Statement, Value, trimmed};
use super::tokens::{Kind, Token, tokens, words_of};
use crate::machine::{Angle, Key};

/// A label such as «Для начала игры:» has no more words than this.
const LONGEST_LABEL: usize = 4;

#[derive(Debug)]
pub struct Start {
    /// The block that it is in.
    pub block: usize,
    /// The sentence.
    pub text: String,
    pub stores: Vec<Statement>,
    /// What is left in the stack for the program.
    pub inputs: Vec<Statement>,
    pub angle: Option<Angle>,
    pub keys: String,
}

/// The first sentence that says it starts the program, or else the first that gives the program a place to run from.
pub fn find(blocks: &[Block]) -> Option<Start> {
    let (mut unannounced, mut under_heading, mut has_run) = (None, false, false);
    for (index, block) in blocks.iter().enumerate() {
        if block.kind == BlockKind::Heading {
            let heading = tokens(&block.text);
            under_heading = START.are_in(&heading) && !AGAIN.are_in(&heading);
        }
        if matches!(block.kind, BlockKind::Row { .. }) || !block.text.contains(['/', 'П']) {
            continue;
        }
        let lead_in = blocks[..index].last().filter(|last| last.text.ends_with(':') && block.kind == BlockKind::Code);
        let text = format!("{} {}", lead_in.map_or("", |last| &last.text), block.text);
        let all = tokens(&text);
        let sentences: Vec<&[Token]> = all.split(|token| token.kind == Kind::Stop).collect();
        for (number, &whole) in sentences.iter().enumerate() {
            // Some games wait for their first number at the place that the start jumps to.
            let ends_in_jump =
                whole.last().is_some_and(is_jump) && !whole.iter().any(|token| token.is(&[Key::F, Key::Exponent]));
            let Some(sentence) = up_to_run(whole).or(ends_in_jump.then_some(whole)) else { continue };
            let label = sentence.iter().take(LONGEST_LABEL + 1).position(|token| token.kind == Kind::Colon);
            let is_labelled = label.is_some_and(|colon| START.are_in(&sentence[..colon]));
            let has_jump = sentence.iter().any(is_jump);
            let is_again = AGAIN.are_in(&sentence[..label.unwrap_or(sentence.len())]);
            let is_announced = (is_labelled && (has_jump || label == Some(1)))
                || (has_jump && sentence.iter().any(is_run) && (under_heading || START.are_in(sentence)));
            let asks = is_labelled
                || label.is_some_and(|colon| ENTER.are_in(&sentence[..colon]) || (colon == 1 && GAME.has(&whole[0])));
            let read = || {
                let mut start = read(index, sentence, label.map_or(0, |colon| colon + 1), asks);
                if start.inputs.is_empty() && start.stores.is_empty() && label.is_none() {
                    start.inputs.extend(asked_earlier(&sentences[..number]));
                }
                start
            };
            if is_announced && !is_again {
                return Some(read());
            }
            let runs_from_beginning =
                sentence.iter().any(|token| token.is(&[Key::Return])) && sentence.iter().any(is_run);
            let is_first_jump = has_jump && !has_run && !VARIANT.are_in(sentence);
            if unannounced.is_none() && !is_again && (runs_from_beginning || is_first_jump) {
                unannounced = Some(read());
            }
            has_run |= sentence.iter().any(is_run) && !mentions_switch(sentence);
        }
    }
    unannounced
}

/// The number in «Начало игры: введите число мин. Рекомендую 20. Затем В/О С/П».
fn asked_earlier(sentences: &[&[Token]]) -> Option<Statement> {
    let (first, later) = sentences.split_first()?;
    let verb = first.iter().take(LONGEST_LABEL + 1).position(|token| ENTER.has(token))?;
    let is_about_keys = |sentence: &&[Token]| {
        sentence.iter().any(Token::is_surely_keys)
            || !mentioned_registers(sentence).is_empty()
            || REGISTERS.are_in(sentence)
    };
    if !START.are_in(&first[..verb]) || AGAIN.are_in(first) || sentences.iter().any(is_about_keys) {
        return None;
    }
    let asked = asked_for(first, false)?;
    Some(match Random::read(asked) {
        Some(random) => Statement::new(asked, Value::Random(random), &[]),
        None => Statement::blank(asked, asked, &[], &[]).suggesting(later.first().and_then(|next| suggestion(next))),
    })
}

/// As far as its first `С/П` that no store follows at once, and any `С/П` straight after that.
pub fn up_to_run<'t, 'a>(text: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
    let is_stored =
        |at: usize| text[at + 1..].iter().find(|t| t.kind != Kind::Comma).is_some_and(|t| t.stored().is_some());
    let first = (0..text.len()).find(|&at| is_run(&text[at]) && !is_stored(at))?;
    Some(&text[..first + text[first..].iter().take_while(|token| is_run(token)).count()])
}

fn read(block: usize, whole: &[Token], after_label: usize, is_labelled: bool) -> Start {
    let sentence = &with_named_stores(&whole[after_label..], Setting::default())[..];
    let after_stores = sentence.iter().rposition(|token| token.stored().is_some()).map_or(0, |last| last + 1);
    let stores = statements(&sentence[..after_stores], Setting::default());
    let mut start = Start {
        block,
        text: words_of(whole),
        stores,
        inputs: Vec::new(),
        angle: switch_position(sentence),
        keys: String::new(),
    };
    let rest: Vec<Token> = sentence[after_stores..].iter().filter(|token| !changes_mode(token)).cloned().collect();
    let runs = runs(&rest);
    for (index, &(prose, keys)) in runs.iter().enumerate() {
        let pressed: Vec<Token> = keys.iter().filter(|token| token.is_keys()).cloned().collect();
        let is_last = index + 1 == runs.len();
        let ends_number = !is_last && matches!(&pressed[..], [only] if only.is(&[Key::Enter]));
        let value = asked_for(prose, is_labelled || index > 0 || ends_number);
        let is_drawn = pressed.first().is_some_and(|first| first.is(&[Key::K, Key::Enter]));
        let whole = [prose, keys].concat();
        let pressed = &pressed[usize::from(is_drawn)..];
        let body = if is_last { &[][..] } else { pressed };
        match value {
            _ if is_drawn => start.inputs.push(Statement::new(&whole, Value::Random(Random::UNIT), body)),
            Some(asked) => start.inputs.push(match Random::read(asked) {
                Some(random) => Statement::new(asked, Value::Random(random), body),
                None => Statement::blank(asked, asked, &[], body),
            }),
            None if is_last || !body.iter().any(|token| is_jump(token) || is_labelled) => {}
            None => start.inputs.push(Statement::new(keys, Value::Printed, body)),
        }
        if is_last && is_ambiguous(pressed) {
            start.inputs.push(Statement::unread(keys));
        }
        if is_last {
            let kept = pressed.iter().filter(|token| token.kind != Kind::Number || !is_ambiguous(pressed));
            start.keys = kept.map(|token| words_of(std::slice::from_ref(token))).collect::<Vec<_>>().join(" ");
        }
    }
    start
}

/// Each run of keys, with the prose before it.
fn runs<'t, 'a>(text: &'t [Token<'a>]) -> Vec<(&'t [Token<'a>], &'t [Token<'a>])> {
    let joins = |token: &Token| matches!(token.kind, Kind::Comma | Kind::Break | Kind::Remark) || FILLER.has(token);
    let (mut runs, mut done) = (Vec::new(), 0);
    while let Some(sure) = text[done..].iter().position(|token| token.is_surely_keys() && token.is_keys()) {
        let mut first = done + sure;
        // A number is keyed if it stands by itself, and not at the end of a phrase.
        while let Some(before) = text[done..first].iter().rposition(|token| !joins(token)).map(|at| done + at)
            && text[before].kind == Kind::Number
            && text[done..before].last().is_none_or(|word| {
                word.kind == Kind::Number
                    || word.kind == Kind::Break
                    || ENTER.has(word)
                    || FILLER.has(word)
                    || word.kind == Kind::Colon
            })
            && !QUALIFIER.are_in(&text[done..before])
        {
            first = before;
        }
        let length = text[first..].iter().take_while(|token| token.is_keys() || joins(token)).count();
        runs.push((&text[done..first], &text[first..first + length]));
        done = first + length;
    }
    runs
}

/// The words of a value that the prose asks for. Straight after a label or keys it needs no verb.
fn asked_for<'t, 'a>(prose: &'t [Token<'a>], needs_no_verb: bool) -> Option<&'t [Token<'a>]> {
    let verb = prose.iter().rposition(|token| ENTER.has(token));
    let mut asked = trimmed(&prose[verb.map_or(0, |verb| verb + 1)..]);
    if let [value @ .., into, name] = asked
        && INTO.has(into)
        && ["X", "RX", "Х"].contains(&name.text())
    {
        asked = value;
    }
    let is_about_program =
        asked.first().is_some_and(|first| ["програм", "the program"].iter().any(|w| first.word.starts_with(w)));
    let is_value = !asked.is_empty()
        && !mentions_switch(asked)
        && !is_about_program
        && !asked.iter().all(|t| t.kind == Kind::Remark);
    (is_value && (verb.is_some() || needs_no_verb)).then_some(asked)
}
