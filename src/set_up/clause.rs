//! Reads the statements in a clause: keys that end by storing, or values given by register.

use super::effect::{changes_mode, is_jump, operands_needed};
use super::phrases::{
    CONDITION, ENTER, EXAMPLE, INTO, REGISTERS, Random, VARIANT, leading_registers, mentioned_registers,
};
use super::statement::{Statement, Value, trimmed};
use super::tokens::{Kind, Token, tokens, words_of};
use crate::machine::{Key, Register};

/// What the text around a clause says about it.
#[derive(Clone, Copy, Default)]
pub struct Setting {
    /// `7: …` names a register, as it does under a heading about registers.
    pub has_bare_names: bool,
    /// A register's description asks for its value. Elsewhere it only tells what the program keeps there.
    pub asks_for_values: bool,
}

/// The statements of some text, whose clauses are parted by `;`, lines and sentences.
pub fn statements(text: &[Token], setting: Setting) -> Vec<Statement> {
    let mut all: Vec<Statement> = Vec::new();
    let clauses = clauses(text);
    let mut rest = &clauses[..];
    while let [clause, later @ ..] = rest {
        // In `4 хП0 ; жизни` the second clause is a remark on the first.
        let is_note = |next: &&&[Token]| {
            let gap = text.iter().find(|token| token.span.start >= clause[clause.len() - 1].span.end);
            gap.is_some_and(|gap| gap.text() == ";" && gap.span.start > clause[clause.len() - 1].span.end)
                && !next.iter().any(Token::is_surely_keys)
                && mentioned_registers(next).is_empty()
        };
        let note = later.first().filter(is_note);
        all.extend(read(clause, note.copied().unwrap_or_default(), setting));
        rest = &later[usize::from(note.is_some())..];
    }
    all
}

fn clauses<'t, 'a>(text: &'t [Token<'a>]) -> Vec<&'t [Token<'a>]> {
    let mut clauses = Vec::new();
    let mut start = 0;
    for (at, token) in text.iter().enumerate() {
        let is_assignment = |tokens: &[Token]| {
            leading_registers(tokens)
                .is_some_and(|(_, length)| tokens.get(length).is_some_and(|t| t.kind == Kind::Colon))
        };
        let is_range = token.text() == ".." && leading_registers(&text[at + 1..]).is_some();
        let ends = match token.kind {
            // «одно из чисел: 12; 34; 56».
            Kind::Break if is_among_numbers(text, at) => false,
            Kind::Break | Kind::Stop => !is_range,
            // `R1 = 20, R2 = 20`.
            Kind::Comma => is_assignment(&text[start..at]) && is_assignment(&text[at + 1..]),
            _ => false,
        };
        if ends {
            clauses.push(&text[start..at]);
            start = at + 1;
        }
    }
    clauses.push(&text[start..]);
    clauses.retain(|clause| !clause.is_empty());
    clauses
}

fn is_among_numbers(text: &[Token], at: usize) -> bool {
    let mut next = text[at + 1..].iter().take_while(|token| !matches!(token.kind, Kind::Break | Kind::Stop));
    text[at].text() == ";"
        && text[..at].last().is_some_and(|last| last.kind == Kind::Number)
        && next.clone().next().is_some_and(|first| first.kind == Kind::Number)
        && !next.any(|token| token.is_surely_keys() || token.is_dash() || token.kind == Kind::Colon)
}

fn read(clause: &[Token], note: &[Token], setting: Setting) -> Vec<Statement> {
    let has_store = clause.iter().any(|token| token.stored().is_some());
    let named = leading_registers(clause).or_else(|| match clause {
        [into, rest @ ..] if INTO.has(into) && !has_store => {
            let (registers, length) = leading_registers(rest)?;
            // «В регистры 1 и 2 занести 5; в R3 - 7».
            let is_outright = matches!(&rest[length..], [link, value] if (link.is_dash() || ENTER.has(link)) && value.kind == Kind::Number);
            (is_outright || (registers.len() == 1 && ENTER.are_in(rest))).then_some((registers, length + 1))
        }
        _ if setting.has_bare_names => bare_registers(clause),
        _ => None,
    });
    if let Some(keyed) = named.as_ref().and_then(|(registers, _)| keys_in_remark(clause, registers)) {
        return vec![Statement::new(clause, Value::Printed, &keyed)];
    }
    match named {
        Some((_, length)) if has_store && clause.get(length).is_some_and(|t| t.kind == Kind::Colon || t.is_dash()) => {
            pieces(&clause[length + 1..], note)
        }
        Some((registers, length)) if !has_store => assignment(clause, &registers, &clause[length..], &[], setting),
        _ => pieces(&with_named_stores(clause, setting), note),
    }
}

/// The names in `7: …` or `b, c, d: …`, and how many tokens they take.
fn bare_registers(clause: &[Token]) -> Option<(Vec<Register>, usize)> {
    let length =
        clause.iter().position(|token| token.kind == Kind::Colon || token.is_dash()).filter(|&at| at % 2 == 1)?;
    let name = |pair: &[Token]| {
        let is_listed = pair.get(1).is_none_or(|next| next.kind == Kind::Comma);
        Register::from_name(pair[0].text()).filter(|_| is_listed && pair[0].text().chars().count() == 1)
    };
    Some((clause[..length].chunks(2).map(name).collect::<Option<_>>()?, length))
}

/// Turns the «в R9» of «занесите 10 в R9» into a store.
pub fn with_named_stores<'a>(clause: &[Token<'a>], setting: Setting) -> Vec<Token<'a>> {
    let mut result: Vec<Token> = Vec::new();
    let is_order = ENTER.are_in(clause) || setting.asks_for_values;
    if clause.iter().any(|token| token.stored().is_some() && !token.is_code) && !ENTER.are_in(clause) {
        return clause.to_vec();
    }
    let mut at = 0;
    while let Some(token) = clause.get(at) {
        let follows_value =
            result.last().is_some_and(|last| last.kind == Kind::Number || (is_order && last.kind != Kind::Comma));
        let named = (INTO.has(token) && follows_value).then(|| register_at(&clause[at + 1..])).flatten();
        // «Записать границу в R7: `36 хП7`» goes on to give the keys.
        let is_keyed_too = |register| clause.iter().any(|token| token.stored() == Some(register));
        match named {
            Some((registers, length)) if registers.len() == 1 && !is_keyed_too(registers[0]) => {
                let mut store = clause[at + length].clone();
                (store.kind, store.keys) = (Kind::Store(registers[0]), store_keys(registers[0]));
                result.push(store);
                at += length;
            }
            _ => result.push(token.clone()),
        }
        at += 1;
    }
    result
}

/// As [`leading_registers`], or a bare name that is printed as code.
fn register_at(tokens: &[Token]) -> Option<(Vec<Register>, usize)> {
    let bare =
        tokens.first().filter(|name| name.is_code && name.kind == Kind::Prose && name.text().chars().count() == 1);
    leading_registers(tokens).or_else(|| Some((vec![Register::from_name(bare?.text())?], 1)))
}

/// The keys of «буква E (1 К- ВП хП4)».
fn keys_in_remark<'a>(text: &[Token<'a>], registers: &[Register]) -> Option<Vec<Token<'a>>> {
    text.iter().map(Token::inside).find(|inside| {
        inside.iter().filter_map(Token::stored).eq(registers.iter().copied())
            && inside.iter().all(Token::is_keys)
            && inside.first().is_some_and(|first| first.kind == Kind::Number || first.is(&[Key::Clear]))
    })
}

fn store_keys(register: Register) -> Vec<Key> {
    std::iter::once(Key::Store).chain(Key::for_nibble(register.index() as u8)).collect()
}

/// Cuts a clause after each run of stores.
fn pieces(clause: &[Token], note: &[Token]) -> Vec<Statement> {
    let first_store = clause.iter().position(|token| token.stored().is_some());
    if VARIANT.are_in(&clause[..first_store.unwrap_or(0)]) {
        return vec![Statement::unread(clause)];
    }
    let (mut found, mut rest) = (Vec::new(), clause);
    // «БП 13, затем занесите…»
    if let [jump, comma, after @ ..] = rest
        && is_jump(jump)
        && comma.kind == Kind::Comma
    {
        found.push(Statement::new(&rest[..1], Value::Printed, &rest[..1]));
        rest = after;
    }
    while let Some(store) = rest.iter().position(|token| token.stored().is_some()) {
        let is_more = |token: &&Token| token.stored().is_some() || matches!(token.kind, Kind::Remark | Kind::Comma);
        let run = rest[store..].iter().take_while(is_more).count();
        let end = store + rest[store..store + run].iter().rposition(|token| token.kind != Kind::Comma).unwrap_or(0) + 1;
        let (piece, after) = rest.split_at(end);
        let is_last = !after.iter().any(Token::is_surely_keys);
        let own_note = if !is_last {
            &[][..]
        } else if after.is_empty() {
            note
        } else {
            after
        };
        let statement = Statement::read(piece, own_note);
        // `5 - хП1` may be a subtraction, or a dash.
        let is_dash = matches!(piece, [number, dash, _, ..] if number.kind == Kind::Number && dash.is_dash());
        let is_bare = piece[0].stored().is_some();
        let is_conditional =
            is_last && matches!(after, [comma, word, ..] if comma.kind == Kind::Comma && CONDITION.has(word));
        found.push(if is_conditional {
            Statement::unread(rest)
        } else if found.is_empty() && (is_dash || is_bare) && statement.continues {
            Statement::unread(if is_last { clause } else { piece })
        } else {
            statement
        });
        if is_last {
            return found;
        }
        rest = after;
    }
    found.extend(leftover(rest));
    found
}

/// Text with no store in it.
fn leftover(text: &[Token]) -> Vec<Statement> {
    let mut keys: Vec<Token> = text.iter().filter(|token| token.kind != Kind::Comma).cloned().collect();
    // The way into program mode and out of it, which loading has done.
    if keys.iter().any(changes_mode) {
        keys.retain(|token| !changes_mode(token) && !token.is(&[Key::Return]));
    }
    let has_keys = keys.iter().any(Token::is_surely_keys);
    if has_keys && keys.iter().all(|token| token.is_keys() || token.kind == Kind::Remark) {
        return vec![Statement::new(text, Value::Printed, &keys)];
    }
    if let [order, name, colon, number, rest @ ..] = text
        && ENTER.has(order)
        && (name.text(), colon.kind, number.kind) == ("RX", Kind::Colon, Kind::Number)
        && rest.iter().all(|token| token.kind == Kind::Remark)
    {
        return vec![Statement::new(text, Value::Printed, std::slice::from_ref(number))];
    }
    let names_x = |pair: &[Token]| REGISTERS.has(&pair[0]) && ["X", "Х"].contains(&pair[1].text());
    if ENTER.are_in(text) && text.windows(2).any(names_x) && !has_keys && mentioned_registers(text).is_empty() {
        return vec![Statement::blank(text, text, &[], &[])];
    }
    let examples = examples_in(text);
    if !examples.is_empty() && !has_keys && mentioned_registers(text).len() == 1 {
        let body = text.iter().flat_map(Token::inside).filter(|token| token.stored().is_some()).collect::<Vec<_>>();
        return vec![Statement::blank(text, text, &[], &body).suggesting(examples[0].1.clone().into())];
    }
    let is_order =
        ENTER.are_in(text) && (!mentioned_registers(text).is_empty() || text.iter().any(|t| t.text() == "RX"));
    let is_misprint = text.iter().any(|token| token.kind == Kind::Prose && token.text().starts_with("хП"))
        || matches!(text, [only] if only.kind == Kind::Broken);
    let has_work = keys.iter().filter(|token| token.is_keys()).count() > 1 || keys.iter().any(is_jump);
    if (has_keys && has_work) || is_order || is_misprint || !examples.is_empty() {
        return vec![Statement::unread(text)];
    }
    Vec::new()
}

/// The plain numbers that remarks store: «(например, 25 хП1; 300 хП2)».
fn examples_in(text: &[Token]) -> Vec<(Register, String)> {
    let in_remark = |remark: &Token| {
        let inside = remark.inside();
        let example = |at: usize| {
            let is_alone = at < 2 || !inside[at - 2].is_keys();
            let register = inside[at].stored().filter(|_| inside[at - 1].kind == Kind::Number && is_alone)?;
            Some((register, inside[at - 1].text().to_owned()))
        };
        (1..inside.len()).filter_map(example).collect::<Vec<_>>()
    };
    text.iter().flat_map(in_remark).collect()
}

/// Reads what follows the names of registers. `role` is what a table's other cells say of them.
pub fn assignment(
    whole: &[Token],
    registers: &[Register],
    rest: &[Token],
    role: &[Token],
    setting: Setting,
) -> Vec<Statement> {
    let is_equation = rest.first().is_some_and(|first| first.kind == Kind::Colon);
    let given = &rest[usize::from(is_equation || rest.first().is_some_and(Token::is_dash))..];
    if given.iter().any(|token| token.stored().is_some()) {
        return pieces(given, &[]);
    }
    let stores: Vec<String> = registers.iter().map(|register| format!("хП{register}")).collect();
    let all_stores = stores.join(" ");
    let all_stores = tokens(&all_stores);
    if let Some(value) = printed_value(&given[usize::from(given.first().is_some_and(|verb| ENTER.has(verb)))..]) {
        let mut statement = Statement::read(&[tokens(&value), all_stores].concat(), &[]);
        statement.text = words_of(whole);
        return vec![statement];
    }
    // «pseudo-random seed, any number from 0 to 1».
    let last_words = given.rsplit(|token| token.kind == Kind::Comma).next().unwrap_or_default();
    let unit = || Random::read(last_words).filter(|random| *random == Random::UNIT && last_words.len() > 3);
    if let (Some(random), [_]) = (Random::read(given).or_else(unit), registers) {
        return vec![Statement::new(whole, Value::Random(random), &all_stores)];
    }
    if let Some(keyed) = keys_in_remark(given, registers) {
        return vec![Statement::new(whole, Value::Printed, &keyed)];
    }
    let examples = examples_in(given);
    let is_asked = setting.asks_for_values || is_equation || ENTER.are_in(given) || EXAMPLE.are_in(given);
    let is_optional = given.iter().any(|token| ["(optional)", "(необязательно)"].contains(&token.text()));
    if is_optional || trimmed(given).is_empty() {
        return Vec::new();
    }
    let is_picture = given[0].text().starts_with(|first: char| first.is_ascii_digit())
        && given.iter().any(|token| token.kind == Kind::Arrow || token.text().contains("--"));
    let is_keyed = |remark: &Token| remark.inside().iter().any(|token| token.stored().is_some()) && examples.is_empty();
    if is_picture || given.iter().any(|token| token.is_surely_keys() || is_keyed(token)) {
        return if is_asked { vec![Statement::unread(whole)] } else { Vec::new() };
    }
    // «координаты волков 91, 93, 97, 99».
    let listed: Vec<&Token> =
        given.iter().rev().filter(|t| t.kind != Kind::Comma).take_while(|t| t.kind == Kind::Number).collect();
    let is_listed = listed.len() == registers.len()
        && listed.iter().all(|number| number.digits() > 1)
        && given.iter().filter(|token| token.kind == Kind::Number).count() == listed.len()
        && !super::phrases::QUALIFIER.are_in(given);
    let blank = |(index, (register, store)): (usize, (&Register, &String))| {
        let example = examples.iter().find(|example| example.0 == *register).map(|example| example.1.clone());
        let own = example.or_else(|| is_listed.then(|| listed[listed.len() - 1 - index].text().to_owned()));
        let mut statement = Statement::blank(whole, given, role, &tokens(store));
        match &mut statement.value {
            Value::Blank(blank) if own.is_some() || registers.len() > 1 => blank.suggestion = own,
            Value::Unread => statement.stores = vec![*register],
            _ => {}
        }
        statement
    };
    let mut blanks: Vec<Statement> = registers.iter().zip(&stores).enumerate().map(blank).collect();
    blanks.retain(|blank| is_asked || matches!(&blank.value, Value::Blank(blank) if blank.suggestion.is_some() && setting.has_bare_names && !given.iter().any(|t| t.is_code)));
    blanks
}

/// The keys of a value that is given outright: `40`, `9 F 1/x`, `36 - адрес`, or «селектор: `557 КИНВ`».
fn printed_value(given: &[Token]) -> Option<String> {
    let label = given.iter().rposition(|token| token.kind == Kind::Colon);
    let given = &given[label.map_or(0, |at| at + 1)..];
    if let [shown] = given
        && let Some((mantissa, exponent)) = shown.text().rsplit_once('-')
        && mantissa.len() == 9
        && mantissa.find(['.', ',']) == Some(1)
        && exponent.len() == 2
    {
        // As the tube shows it: `5,4000098-02`.
        return Some(format!("{mantissa}e-{exponent}")).filter(|number| crate::formats::keys::is_number(number));
    }
    let length = given.iter().take_while(|token| token.is_keys() || token.kind == Kind::Remark).count();
    let (mut keys, after) = given.split_at(length);
    let has_note = !after.is_empty() && keys.last().is_some_and(Token::is_dash);
    if has_note {
        keys = &keys[..length - 1];
    }
    let has_numbers = after.iter().any(|token| token.kind == Kind::Number);
    let is_remarked = after.first().is_some_and(|first| first.kind == Kind::Comma) && !has_numbers;
    let is_whole =
        after.is_empty() || ((has_note || is_remarked) && label.is_none() && !has_numbers && !REGISTERS.are_in(after));
    let is_value = keys.first().is_some_and(Token::is_keys) && operands_needed(keys) == 0 && !keys.iter().any(is_jump);
    (is_whole && is_value && !keys.iter().any(Token::is_dash)).then(|| words_of(keys))
}
