//! Finds what each column of a table is for, and leaves the address first and then only the step and its code.

use super::prose::{self, Classifier};
use super::words::{Line, Word, instruction_length, joined, span_of};
use crate::diagnostic::{Diagnostic, Source};
use crate::formats::spelling::{self, fold};
use crate::machine::text;

/// The most words that one step is written in: `К x ≠ 0 7`.
pub const CELL_WORDS: usize = 5;
const MOST_COLUMNS: usize = 8;

/// Gives its warnings.
pub fn normalise(source: Source, lines: &mut Vec<Line>) -> Result<Vec<Diagnostic>, Diagnostic> {
    lines.iter_mut().for_each(shorten_range);
    bring_addresses_forward(lines);
    drop_separators(lines);
    drop_empty_rows(source, lines);
    let remarks = drop_remarks(source, lines);
    drop_decimal_codes(source, lines)?;
    Ok(Vec::from_iter(remarks))
}

/// A row that holds several steps may be numbered `01–02`.
fn shorten_range(line: &mut Line) {
    let word = line.words[0];
    let Some((first, last)) = word.text.split_once(['-', '–', '—']) else { return };
    let [first, last] = [first, last].map(|text| Word { text, ..word });
    if first.text.len() == 2 && first.bare_address().zip(last.address()).is_some_and(|(first, last)| first < last) {
        line.words[0] = first;
    }
}

/// The words of a line, parted at its tabs or bars.
fn cells<'l, 'a>(line: &'l Line<'a>) -> impl Iterator<Item = &'l [Word<'a>]> {
    line.words.chunk_by(|_, next| next.dividers == 0)
}

/// Whether most of these are addresses, each one more than the last.
fn count_by_one(steps: &[usize]) -> bool {
    2 * steps.windows(2).filter(|pair| pair[1] == pair[0] + 1).count() >= steps.len().max(2)
}

fn leading_addresses(lines: &[Line]) -> Vec<usize> {
    lines.iter().filter_map(|line| line.words[0].address()).collect()
}

fn is_one_step(words: &[Word]) -> bool {
    let folded = joined(words);
    words.len() <= CELL_WORDS && (spelling::step(&folded).is_some() || spelling::shown_byte(&folded).is_some())
}

/// The addresses are whichever column counts up from the start: the one after the step, or the last.
fn bring_addresses_forward(lines: &mut [Line]) {
    if count_by_one(&leading_addresses(lines)) {
        return;
    }
    let after_step =
        |line: &Line| Some(instruction_length(&line.words).unwrap_or(1)).filter(|&at| at < line.words.len());
    let last = |line: &Line| Some(line.words.len() - 1).filter(|&at| at > 0);
    for column in [&after_step as &dyn Fn(&Line) -> Option<usize>, &last] {
        let address = |line: &Line| column(line).and_then(|at| Some((at, line.words[at].address()?)));
        let rows: Vec<(&Line, usize, usize)> =
            lines.iter().filter_map(|line| address(line).map(|(at, step)| (line, at, step))).collect();
        let steps: Vec<usize> = rows.iter().map(|&(.., step)| step).collect();
        let is_operand = |&&(line, at, _): &&(&Line, usize, usize)| {
            let folded = joined(&line.words[..at]);
            spelling::stem(&folded).is_some() || spelling::step(&folded).is_some_and(|opcode| opcode.takes_address())
        };
        // A few single digits are more likely steps.
        let fewest = if rows.iter().all(|&(line, at, _)| line.words[at].text.len() > 1) { 3 } else { 5 };
        let is_dump =
            rows.iter().all(|(line, ..)| line.each().all(|word| spelling::hex_byte(&fold(word.text)).is_some()));
        if steps.len() >= fewest
            && steps[0] <= 1
            && count_by_one(&steps)
            && 2 * steps.len() > lines.len()
            && !is_dump
            && 2 * rows.iter().filter(is_operand).count() < rows.len()
        {
            for line in lines.iter_mut() {
                if let Some((at, _)) = address(line) {
                    line.words[0].dividers = line.words[at].dividers;
                    line.words[..=at].rotate_right(1);
                }
            }
            return;
        }
    }
}

/// `00 - ИП1`: a sign between every address and its step is not a step itself.
fn drop_separators(lines: &mut [Line]) {
    let is_sign = |word: &Word| ["-", "--", ":", "=", "->", "=>"].contains(&fold(word.text).as_str());
    let is_parted = |words: &[Word]| {
        let [address, sign, step, rest @ ..] = words else { return false };
        let Some(address) = address.address() else { return false };
        let is_next_address = step.marked_address().is_some()
            || (step.address() == Some(address + 1) && rest.first().is_some_and(is_sign));
        is_sign(sign) && !is_next_address
    };
    let led = || lines.iter().filter(|line| line.words[0].address().is_some());
    let parted = led().filter(|line| is_parted(&line.words)).count();
    let in_one_line =
        |line: &Line| line.words.windows(3).filter(|words| words[0].text.len() > 1 && is_parted(words)).count();
    let is_table = (parted >= 2 && count_by_one(&leading_addresses(lines)))
        || led().any(|line| 4 * in_one_line(line) > line.words.len().max(8));
    if !is_table || 4 * parted <= 3 * led().count() {
        return;
    }
    for line in lines {
        let mut at = 0;
        while at < line.words.len() {
            if is_parted(&line.words[at..]) && (at == 0 || line.words[at].text.len() > 1) {
                line.words.remove(at + 1);
                // The step itself may look like an address.
                at += 1;
            }
            at += 1;
        }
    }
}

/// An address with nothing beside it is a gap, and not a code that carries on the row above.
fn drop_empty_rows(source: Source, lines: &mut Vec<Line>) {
    let has_step = |line: &&Line| line.words[0].address().is_some() && is_one_step(&line.words[1..]);
    if lines.iter().filter(has_step).count() < 2 || !count_by_one(&leading_addresses(lines)) {
        return;
    }
    let mut next = Some(0);
    lines.retain(|line| {
        let Some(step) = line.words[0].address() else { return true };
        let is_due = next.replace(step + 1) == Some(step);
        let is_cell = |word: Word| word.text.len() > 1 || source.text[word.span().end..].starts_with(['\t', ',', ';']);
        !(is_due && matches!(line.words[..], [word] if word.marked_address().is_none() && is_cell(word)))
    });
}

/// A column that is mostly prose holds remarks, even where one of them, such as `корень`, spells a step.
fn drop_remarks(source: Source, lines: &mut [Line]) -> Option<Diagnostic> {
    let classifier = Classifier::new(lines);
    let is_row = |line: &Line| {
        cells(line).nth(1).is_some()
            && cells(line)
                .next()
                .is_some_and(|cell| is_one_step(cell) || (cell.len() == 1 && cell[0].address().is_some()))
    };
    let rows: Vec<&Line> = lines.iter().filter(|line| is_row(line)).collect();
    let is_remarks = |column: &usize| {
        let column = rows.iter().filter_map(|line| cells(line).nth(*column));
        let prose = column.clone().filter(|cell| classifier.count_words(cell).prose_words > 0).count();
        prose >= 2 && 2 * prose > column.count()
    };
    // In a table with addresses, the second column has the steps, however they are misspelt.
    let first = if count_by_one(&leading_addresses(lines)) { 2 } else { 1 };
    let column = (first..MOST_COLUMNS).find(is_remarks)?;
    let mut remarks = Vec::new();
    for line in lines.iter_mut().filter(|line| is_row(line)) {
        let start: usize = cells(line).take(column).map(<[Word]>::len).sum();
        let length = cells(line).nth(column).map(<[Word]>::len);
        if let Some(length) = length {
            remarks.push(line.words.drain(start..start + length).collect::<Vec<_>>());
        }
    }
    prose::skipped(source, remarks.iter().map(Vec::as_slice))
}

/// Codes in decimal are dropped, once they are seen to agree with the names.
fn drop_decimal_codes(source: Source, lines: &mut [Line]) -> Result<(), Diagnostic> {
    let agreeing = |line: &Line| {
        let (_, cell) =
            line.words.split_first().filter(|(address, cell)| address.address().is_some() && cell.len() > 1)?;
        let agrees = |code: &Word, name: &[Word]| {
            let folded = joined(name);
            let byte = spelling::step(&folded).map(|opcode| opcode.0).or(spelling::shown_byte(&folded));
            byte.filter(|&byte| code.text.parse() == Ok(byte))
        };
        let last = cell.len() - 1;
        let first = agrees(&cell[0], &cell[1..]).map(|byte| (1, byte));
        first.or_else(|| agrees(&cell[last], &cell[..last]).map(|byte| (last + 1, byte)))
    };
    let is_row = |line: &Line| line.words[0].address().is_some() && line.words.len() > 2;
    let found: Vec<(usize, u8)> = lines.iter().filter_map(agreeing).collect();
    // Below ten, decimal and hex are the same.
    if found.iter().filter(|&&(_, byte)| byte >= 10).count() < 2
        || 2 * found.len() <= lines.iter().filter(|line| is_row(line)).count()
    {
        return Ok(());
    }
    let classifier = Classifier::new(lines);
    for line in lines.iter_mut().filter(|line| is_row(line)) {
        match agreeing(line) {
            Some((at, _)) => _ = line.words.remove(at),
            None if classifier.count_words(&line.words).is_prose() => {}
            None => {
                let message = text!(
                    "the codes in this table are decimal, and this one does not agree with its step",
                    "коды в этой таблице десятичные, и этот не соответствует своей команде",
                );
                return Err(source.error(span_of(&line.words), message));
            }
        }
    }
    Ok(())
}
