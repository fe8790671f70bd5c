//! Decides which parts of a manual are its set-up, and gathers what they ask for.

use super::blocks::{Block, Kind as BlockKind, blocks};
use super::clause::{Setting, assignment, statements};
use super::effect::{is_jump, is_run};
use super::phrases::{
    AGAIN, BEFORE_PLAY, ENTER, REGISTERS, SEED, SET_UP, START, VARIANT, leading_registers, mentions_switch,
    switch_position,
};
use super::start;
use super::statement::{Blank, Statement, Value};
use super::tokens::{Kind, Token, tokens, words_of};
use crate::machine::{Angle, Register};

/// No set-up comes near these. A manual is read as far as the first, and a longer block is not read.
const MOST_BYTES: usize = 256 << 10;
const LONGEST_BLOCK: usize = 8 << 10;
const MOST_STATEMENTS: usize = 200;
/// A paragraph of more words, with nothing to key, has gone on to the story.
const LONGEST_ASIDE: usize = 45;

#[derive(Debug, Default)]
pub struct Read {
    pub statements: Vec<Statement>,
    pub angle: Option<Angle>,
    pub start: Option<String>,
}

/// What a heading says of its section.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    SetUp,
    /// It may give values, or only say what the program keeps where.
    Registers,
    Other,
}

#[derive(Default)]
struct Reader {
    read: Read,
    /// The block that starts the program.
    start: Option<usize>,
}

pub fn read(manual: &str) -> Read {
    let mut blocks = blocks(&manual[..manual.floor_char_boundary(MOST_BYTES)]);
    blocks.retain(|block| block.text.len() <= LONGEST_BLOCK);
    let start = start::find(&blocks);
    let mut reader = Reader { start: start.as_ref().map(|start| start.block), ..Reader::default() };
    let mut prose_only = None;
    for (index, block) in blocks.iter().enumerate().filter(|(_, block)| block.kind == BlockKind::Heading) {
        let section = section(&tokens(&block.text));
        // A title may be «Подготовка к полёту».
        if section != Section::Other && (index > 0 || blocks.len() < 3 || block.text.split(' ').count() == 1) {
            reader.read_section(&blocks, index + 1, section);
            let first = blocks.get(index + 1).filter(|first| first.kind != BlockKind::Heading);
            prose_only = prose_only.or(first.filter(|_| section == Section::SetUp));
        }
    }
    if reader.read.statements.is_empty() {
        reader.read_unheaded(&blocks);
    }
    if let Some(start) = reader.start {
        reader.read_strays(&blocks[..start]);
    }
    let mut read = reader.read;
    if read.statements.is_empty() {
        read.statements.extend(lost_registers(&blocks[..reader.start.unwrap_or(0)]));
    }
    let first_move = reader.start.or_else(|| blocks.iter().position(|block| block.text.contains("С/П")));
    let before_play = &blocks[..first_move.map_or(blocks.len(), |block| block + 1)];
    read.angle = read.angle.or_else(|| before_play.iter().find_map(|block| ordered_position(&block.text)));
    if let Some(mut start) = start {
        let is_starts_own = |old: &Statement| old.value == Value::Unread || old.stores.is_empty();
        read.statements.retain(|old| !(is_starts_own(old) && start.text.ends_with(&old.text)));
        let is_known =
            |new: &Statement| read.statements.iter().any(|old| old.keys == new.keys && old.stores == new.stores);
        start.stores.retain(|new| !is_known(new));
        add(&mut read.statements, start.stores, false);
        read.statements.extend(start.inputs);
        read.angle = read.angle.or(start.angle);
        read.start = Some(start.keys);
    } else if let (Some(block), []) = (prose_only, &read.statements[..])
        && read.angle.is_none()
        && !block.text.ends_with(':')
    {
        read.statements.push(Statement { stores: Vec::new(), ..Statement::unread(&tokens(&block.text)) });
    }
    settle(&mut read.statements);
    read
}

/// «Перед запуском занесите константы в регистры», where no values follow.
fn lost_registers(blocks: &[Block]) -> Option<Statement> {
    blocks.iter().filter(|block| block.kind == BlockKind::Paragraph).find_map(|block| {
        let text = tokens(&block.text);
        let first = text.split(|token| token.kind == Kind::Stop).next()?;
        (BEFORE_PLAY.has(first.first()?) && REGISTERS.are_in(first)).then(|| Statement::unread(first))
    })
}

fn section(heading: &[Token]) -> Section {
    match heading {
        _ if heading.len() > 6 || AGAIN.are_in(heading) => Section::Other,
        _ if SET_UP.are_in(heading) => Section::SetUp,
        [word, ..] if REGISTERS.has(word) => Section::Registers,
        [_, word] if REGISTERS.has(word) => Section::Registers,
        _ => Section::Other,
    }
}

/// Outside a set-up, only an order moves the switch.
fn ordered_position(text: &str) -> Option<Angle> {
    let is_order = |sentence: &&[Token]| {
        let has_verb =
            sentence.iter().any(|token| ["постав", "установ", "set"].iter().any(|verb| token.word.starts_with(verb)));
        (has_verb || sentence.len() <= 4) && !sentence.iter().any(is_run)
    };
    tokens(text)
        .split(|token| matches!(token.kind, Kind::Stop | Kind::Break))
        .filter(is_order)
        .find_map(switch_position)
}

impl Reader {
    fn read_section(&mut self, blocks: &[Block], first: usize, section: Section) {
        let had = self.read.statements.len();
        self.read_blocks(blocks, first, section);
        // «R0: the map» asks for nothing where no register is given a value.
        let is_legend = |statement: &Statement| match &statement.value {
            Value::Blank(blank) => blank.suggestion.is_none() && leading_registers(&tokens(&statement.text)).is_some(),
            _ => false,
        };
        let is_order = |block: &Block| ENTER.are_in(&tokens(&block.text));
        if section == Section::Registers
            && self.read.statements[had..].iter().all(is_legend)
            && !blocks.get(first).is_some_and(is_order)
        {
            self.read.statements.truncate(had);
        }
    }

    /// Reads from `first` until the next heading, the start of play, or the story.
    fn read_blocks(&mut self, blocks: &[Block], first: usize, section: Section) {
        let had = self.read.statements.len();
        let mut is_ordered = false;
        for (index, block) in blocks.iter().enumerate().skip(first) {
            if block.kind == BlockKind::Heading || self.read.statements.len() > MOST_STATEMENTS {
                return;
            }
            let all = tokens(&block.text);
            let has_begun = self.read.statements.len() > had;
            let played = start::up_to_run(&all);
            let text = match played {
                Some(_) if has_begun && !is_all_keys(&all) && block.kind != BlockKind::Code => return,
                Some(played) => before_start(played),
                None => &all[..],
            };
            let is_prose = block.kind == BlockKind::Paragraph && has_begun && !opens_with_keys(text);
            let has_stores = text.iter().any(|token| token.stored().is_some());
            if is_prose
                && (AGAIN.are_in(text) && !BEFORE_PLAY.are_in(text) || text.len() > LONGEST_ASIDE && !has_stores)
            {
                return;
            }
            self.note_switch(text, section);
            let setting = Setting {
                has_bare_names: section == Section::Registers && block.kind == BlockKind::Item,
                asks_for_values: is_ordered
                    || (has_stores && block.kind == BlockKind::Item && section == Section::Registers),
            };
            let found = match &block.kind {
                BlockKind::Row { cells, titles } => row(text, cells, titles, section),
                _ => statements(text, setting),
            };
            if block.text.ends_with(':') {
                is_ordered = ENTER.are_in(text) && section != Section::Registers;
            }
            add(&mut self.read.statements, found, has_begun && block.kind != BlockKind::Item || had > 0);
            if played.is_some() || self.start == Some(index) {
                return;
            }
        }
    }

    /// With no heading for it, a set-up begins at a block of keys, or at one that says «перед стартом».
    fn read_unheaded(&mut self, blocks: &[Block]) {
        for (index, block) in blocks.iter().enumerate() {
            let text = tokens(&block.text);
            let has_stores = text.iter().any(|token| token.stored().is_some() && token.kind != Kind::Broken);
            let lead_in = blocks[..index].last().map(|last| tokens(&last.text)).unwrap_or_default();
            let is_announced = BEFORE_PLAY.are_in(&text) && (has_stores || ENTER.are_in(&text)) && !AGAIN.are_in(&text);
            let is_keys = has_stores && opens_with_keys(&text) && !is_listing(&text) && !AGAIN.are_in(&lead_in);
            let is_row = matches!(block.kind, BlockKind::Row { .. });
            if !is_row && (is_keys || is_announced) {
                self.read_section(blocks, index, Section::Other);
                if self.read.statements.iter().any(|statement| statement.value != Value::Unread) {
                    return;
                }
                self.read = Read::default();
            }
            if text.iter().any(is_run) && text.iter().any(is_jump) && START.are_in(&text) {
                return;
            }
        }
    }

    /// Stores that stand apart from the set-up, but before the start. An order is followed, and the rest are shown.
    fn read_strays(&mut self, blocks: &[Block]) {
        let (mut is_for_later, mut is_ordered) = (false, false);
        for block in blocks {
            let text = tokens(&block.text);
            let follows_order = std::mem::replace(&mut is_ordered, block.text.ends_with(':') && ENTER.are_in(&text));
            if block.kind == BlockKind::Heading || block.text.ends_with(':') {
                is_for_later = AGAIN.are_in(&text) || VARIANT.are_in(&text);
            }
            // What follows a move is the game.
            if text.iter().any(is_run) || self.read.statements.len() > MOST_STATEMENTS {
                return;
            }
            let is_aside = is_for_later || AGAIN.are_in(&text) || VARIANT.are_in(&text);
            if is_aside || is_listing(&text) || !text.iter().any(|token| token.stored().is_some()) {
                continue;
            }
            let known: Vec<Register> = self.read.statements.iter().flat_map(|old| old.stores.clone()).collect();
            let is_new = |new: &Statement| !new.stores.is_empty() && !new.stores.iter().any(|r| known.contains(r));
            let found = statements(&text, Setting::default()).into_iter().filter(is_new);
            if (follows_order || ENTER.are_in(&text)) && !matches!(block.kind, BlockKind::Row { .. }) {
                self.read.statements.extend(found);
            } else {
                let printed = found.filter(|new| new.plain_number().is_some());
                self.read.statements.extend(printed.map(|new| Statement { value: Value::Unread, ..new }));
            }
        }
    }

    fn note_switch(&mut self, text: &[Token], section: Section) {
        let mut sentences = text.split(|token| matches!(token.kind, Kind::Stop | Kind::Break));
        let is_short = |sentence: &&[Token]| mentions_switch(sentence) && sentence.len() <= 16;
        let position = match section {
            Section::SetUp => switch_position(text),
            _ => sentences.find(is_short).and_then(switch_position),
        };
        self.read.angle = self.read.angle.or(position);
    }
}

/// What comes before the keys that start the program.
fn before_start<'t, 'a>(played: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let last = played.iter().rposition(|token| token.stored().is_some() || token.kind == Kind::Stop);
    &played[..last.map_or(0, |last| last + 1)]
}

fn is_all_keys(text: &[Token]) -> bool {
    text.iter().all(|token| token.kind != Kind::Prose)
}

/// Whether its first clause is keys that store something.
fn opens_with_keys(text: &[Token]) -> bool {
    let first = text.split(|token| matches!(token.kind, Kind::Break | Kind::Stop)).next().unwrap_or_default();
    statements(first, Setting::default()).first().is_some_and(|statement| {
        matches!(statement.value, Value::Printed | Value::Random(_))
            && !statement.stores.is_empty()
            && !statement.continues
    }) && first.last().is_some_and(|last| last.stored().is_some() || last.kind == Kind::Remark || is_run(last))
}

/// Steps with their addresses, which count up.
fn is_listing(text: &[Token]) -> bool {
    let numbers: Vec<u32> =
        text.iter().filter_map(|token| token.text().parse().ok().filter(|_| token.digits() == 2)).collect();
    numbers.windows(3).any(|three| three[1] == three[0] + 1 && three[2] == three[1] + 1)
}

fn row(text: &[Token], cells: &[String], titles: &[String], section: Section) -> Vec<Statement> {
    let is_titled = |column: usize, starts: &[&str]| {
        titles.get(column).is_some_and(|title| starts.iter().any(|start| title.to_lowercase().contains(start)))
    };
    let (Some(name), Some(given)) = (cells.first(), cells.get(1)) else { return Vec::new() };
    let name = tokens(name);
    let bare = || Register::from_name(&words_of(&name)).filter(|_| is_titled(0, &["регистр", "register"]));
    let Some(registers) = leading_registers(&name).map(|named| named.0).or_else(|| bare().map(|one| vec![one])) else {
        // Steps that the player is to change.
        let is_steps = section == Section::SetUp && is_titled(0, &["адрес", "address"]);
        return is_steps.then(|| Statement { stores: Vec::new(), ..Statement::unread(text) }).into_iter().collect();
    };
    let is_values = is_titled(1, &["значени", "value", "ввод", "содержим"]) && !is_titled(1, &["назначени"]);
    let is_number = |cell: &[Token]| matches!(cell, [only] if only.kind == Kind::Number);
    let (given, role) = (tokens(given), cells.get(2).map(|role| tokens(role)).unwrap_or_default());
    // A table of roles may still hold the seed, which no program makes for itself.
    let is_seed = section == Section::SetUp && SEED.are_in(&given);
    if !is_values && !is_number(&given) && !is_seed {
        return Vec::new();
    }
    // A column for each level, or each variant.
    if let ([register], true) =
        (&registers[..], is_number(&given) && is_number(&role) && given[0].text() != role[0].text())
    {
        let choices =
            titles.iter().zip(cells).skip(1).map(|(title, cell)| format!("{title}: {}", cell.replace('`', "")));
        let (question, store) = (choices.collect::<Vec<_>>().join("; "), format!("хП{register}"));
        let blank = Blank { question, suggestion: Some(given[0].text().to_owned()), register: Some(*register) };
        return vec![Statement::new(text, Value::Blank(blank), &tokens(&store))];
    }
    let setting = Setting { asks_for_values: section == Section::SetUp, ..Setting::default() };
    assignment(text, &registers, &given, &role, setting)
}

/// Adds a block's statements. A later block often repeats or explains what is there already, or gives a variant of it.
fn add(all: &mut Vec<Statement>, found: Vec<Statement>, is_later: bool) {
    let known = all.len();
    for statement in found {
        let overlaps =
            |old: &Statement| old.value != Value::Unread && old.stores.iter().any(|r| statement.stores.contains(r));
        let Some(at) = all.iter().rposition(overlaps) else {
            all.push(statement);
            continue;
        };
        let is_last = at + 1 == all.len();
        let old = &mut all[at];
        let is_same_register = old.stores == statement.stores && old.stores.len() == 1;
        match (&mut old.value, &statement.value) {
            (Value::Blank(blank), Value::Printed) if is_same_register && statement.plain_number().is_some() => {
                blank.suggestion = blank.suggestion.take().or(statement.plain_number());
                if at >= known || !is_later {
                    blank.question = format!("{}; {}", blank.question, statement.text);
                }
            }
            (Value::Blank(blank), Value::Blank(_)) if is_same_register && is_last && at >= known => {
                blank.question = format!("{} {}", blank.question, statement.text);
            }
            // One of the two names is a misprint.
            (Value::Blank(_), Value::Blank(_)) if is_same_register && !is_later => {
                old.value = Value::Unread;
                all.push(Statement { value: Value::Unread, ..statement });
            }
            (Value::Random(_), Value::Printed)
                if is_same_register
                    && statement.recalls.is_empty()
                    && !statement.continues
                    && old.keys != statement.keys =>
            {
                old.value = Value::Unread;
                all.push(Statement { value: Value::Unread, ..statement });
            }
            (_, Value::Blank(_) | Value::Random(_)) if at < known && (is_later || is_same_register) => {}
            _ if old.keys == statement.keys && at < known => {}
            _ if at < known && is_later && statement.value != Value::Unread => {
                all.push(Statement { value: Value::Unread, stores: Vec::new(), ..statement });
            }
            _ if is_same_register && is_last && statement.plain_number().is_some() => offer_both(all, statement),
            _ => all.push(statement),
        }
    }
}

/// Two numbers in a row for one register are a choice: «7 хПА ; сложная игра», «5 хПА ; лёгкая».
fn offer_both(all: &mut Vec<Statement>, second: Statement) {
    match all.last_mut() {
        Some(first) if first.plain_number().is_some() => {
            let question = format!("{}; {}", first.text, second.text);
            let blank = Blank { question, suggestion: first.plain_number(), register: first.stores.first().copied() };
            first.keys.drain(..first.keys.len() - 2);
            first.value = Value::Blank(blank);
        }
        _ => all.push(second),
    }
}

/// Drops unread text about registers that are set anyway, and gives up on keys that work on what was not read.
fn settle(all: &mut Vec<Statement>) {
    let (mut missing, mut last_is_missing) = (Vec::new(), true);
    for statement in all.iter_mut() {
        if (statement.continues && last_is_missing) || statement.recalls.iter().any(|r| missing.contains(r)) {
            statement.value = Value::Unread;
        }
        last_is_missing = statement.value == Value::Unread;
        missing.retain(|register| !statement.stores.contains(register));
        if last_is_missing {
            missing.extend(&statement.stores);
        }
    }
    let set: Vec<Register> = all.iter().filter(|s| s.value != Value::Unread).flat_map(|s| s.stores.clone()).collect();
    all.retain(|s| {
        s.value != Value::Unread
            || s.stores.is_empty()
            || !s.keys.is_empty()
            || !s.stores.iter().all(|r| set.contains(r))
    });
    all.dedup_by(|next, last| next.value == Value::Unread && last.value == Value::Unread && next.text == last.text);
}
