//! Listings whose lines start with addresses: a step to a line, ten to a line, and tables of every kind.

use std::sync::LazyLock;

use super::assembler::Assembler;
use super::columns::{Entry, Layout, split_at_empty_cells};
use super::numbers;
use super::prose::{self, Classifier};
use super::words::{Line, Word, instruction_length, joined, span_of};
use crate::diagnostic::{Diagnostic, Source, quoted};
use crate::formats::spelling::{self, fold};
use crate::machine::text;

static HEADINGS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let russian = "адрес адр шаг № команда ком клавиши клавиша нажимаемые операция код примечание комментарий";
    let english = "address addr step command instruction keys key code opcode comment";
    russian.split(' ').chain(english.split(' ')).map(fold).collect()
});

/// The address of a line that starts with one and goes on as a step does.
fn leading_step(line: &Line) -> Option<usize> {
    let (first, rest) = line.words.split_first()?;
    let next = *rest.first()?;
    let folded = fold(next.text);
    let goes_on = instruction_length(rest).is_some()
        || spelling::shown_byte(&folded).is_some()
        || folded == "F"
        || numbers::steps_of(next.text).is_some();
    if goes_on || next.label().is_some() { first.address() } else { None }
}

/// The names of the columns, or the numbers 0 to 9 over a table's first row.
fn is_heading(lines: &[Line], index: usize) -> bool {
    let words = &lines[index].words;
    let is_name = |word: &Word| HEADINGS.contains(&fold(word.text.trim_end_matches(['.', ':'])));
    let numbers = words.iter().rev().take(10).rev().map(|word| word.bare_address());
    let next = lines[index + 1..].iter().take(2).find(|line| !prose::is_ruler(&line.words));
    (words.len() > 1 && words.iter().all(is_name))
        || (words.len() <= 11 && numbers.eq((0..10).map(Some)) && next.and_then(leading_step) == Some(0))
}

/// Whether the numbers that lines start with are addresses, and not digits or codes.
pub fn is_numbered(lines: &[Line], classifier: &Classifier) -> bool {
    let (headings, rows): (Vec<usize>, Vec<usize>) = (0..lines.len()).partition(|&n| is_heading(lines, n));
    let rows = || rows.iter().map(|&n| &lines[n]);
    let led: Vec<(usize, &Line)> = rows().filter_map(|line| Some((leading_step(line)?, line))).collect();
    let is_code = |line: &Line| !line.has_only_labels() && classifier.count_words(&line.words).is_code();
    let unled: Vec<&Line> = rows().filter(|line| leading_step(line).is_none() && is_code(line)).collect();
    if led.len() <= unled.len() {
        return false;
    }
    let (first_step, first) = led[0];
    let is_marked = |line: &Line| line.words[0].marked_address().is_some() || line.words[1].follows_bar;
    if 2 * led.iter().filter(|(_, line)| is_marked(line)).count() > led.len()
        || (!headings.is_empty() && first_step <= 1)
    {
        return true;
    }
    let strides: Vec<isize> = led.windows(2).map(|pair| pair[1].0 as isize - pair[0].0 as isize).collect();
    let mostly = |stride: isize| 2 * strides.iter().filter(|&&other| other == stride).count() > strides.len();
    // Dumps and token lists have ten words to a line, and any number may be the first of them.
    let width = first.words.len();
    let is_hex = |line: &Line| line.words.iter().all(|word| spelling::hex_byte(&fold(word.text)).is_some());
    if led.iter().all(|(_, line)| is_hex(line)) {
        return first_step == 0 && (mostly(width as isize - 1) || (width != 10 && mostly(1)));
    }
    let is_steady = strides.len() >= 4 && mostly(1);
    if unled.first().is_some_and(|line| line.words[0].start < first.words[0].start) {
        return is_steady;
    }
    let is_rising = unled.is_empty() && strides.iter().all(|&stride| stride > 0);
    if first.words[0].text.len() == 1 {
        // A spreadsheet drops the zeros, but `1 П1` may as well be a digit and a store.
        let is_regular = (strides.len() >= 2 && mostly(1) && is_rising) || (width > 10 && mostly(10));
        return (first_step <= 1 && is_steady) || (first_step == 0 && is_regular);
    }
    first_step == 0 || mostly(1) || mostly(10) || (first_step == 1 && is_rising)
}

/// What a line is to the listing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Steps,
    /// Steps that carry on from the line above.
    Continuation,
    Labels,
    Note,
    /// A heading or a ruler.
    Heading,
}

fn roles(lines: &[Line], classifier: &Classifier) -> Vec<Role> {
    let is_step = |n: usize| !is_heading(lines, n) && leading_step(&lines[n]).is_some();
    let opening = (0..lines.len()).find(|&n| is_step(n)).unwrap_or(0);
    let closing = (0..lines.len()).rfind(|&n| is_step(n)).unwrap_or(0);
    let first_step = leading_step(&lines[opening]).unwrap_or(0);
    let is_assembler = lines[opening].words[0].text.ends_with(':');

    let (mut last, mut stride) = (None::<usize>, 1);
    let (mut after_gap, mut after_note, mut is_over) = (false, false, false);
    let role_of = |(index, line): (usize, &Line)| {
        after_gap |= line.follows_gap;
        let is_apart = after_gap || after_note;
        let may_be_led = line.words.len() > 1 || line.words[0].marked_address().is_some();
        let step = if may_be_led { line.words[0].address() } else { None };
        let counts = classifier.count_words(&line.words);
        let role = match (step, last) {
            _ if is_over => Role::Note,
            _ if is_heading(lines, index) || prose::is_ruler(&line.words) => Role::Heading,
            (Some(step), None) if index < opening && step >= first_step && !counts.is_code() => Role::Note,
            // Numbered notes, an example, or a second program.
            (Some(step), Some(last))
                if step <= last && (after_note || (after_gap && step <= 1) || counts.is_prose()) =>
            {
                is_over = true;
                Role::Note
            }
            (Some(step), Some(last)) if is_apart && step != last + stride && !is_step(index) && counts.is_prose() => {
                Role::Note
            }
            (Some(_), _) => Role::Steps,
            _ if line.has_only_labels() && index < closing => Role::Labels,
            (None, None) if counts.is_code() && first_step > 0 => Role::Continuation,
            (None, None) => Role::Note,
            _ if after_gap && counts.is_prose_if_apart() => Role::Note,
            _ if counts.is_prose() || line.has_only_labels() || after_note => Role::Note,
            _ if index > closing && !is_assembler && (after_gap || line.words[0].label().is_some()) => Role::Note,
            _ => Role::Continuation,
        };
        match (role, step) {
            (Role::Steps, Some(step)) => {
                stride = last.and_then(|last| step.checked_sub(last)).unwrap_or(stride);
                last = Some(step);
                after_gap = false;
                after_note = false;
            }
            (Role::Note, _) => after_note = true,
            _ => {}
        }
        role
    };
    lines.iter().enumerate().map(role_of).collect()
}

/// Gives the line on which another program starts, if one does.
pub fn assemble<'a>(
    assembler: &mut Assembler<'a>,
    source: Source,
    lines: &[Line<'a>],
    classifier: &Classifier,
) -> Result<Option<usize>, Diagnostic> {
    let roles = roles(lines, classifier);
    let end = roles.iter().rposition(|&role| role == Role::Steps).map_or(0, |last| last + 1);
    let starts_program = |line: &&Line| leading_step(line) == Some(0) && classifier.count_words(&line.words).is_code();
    let next_program = lines[end..].iter().find(starts_program).map(|line| line.words[0].line);
    let with_roles: Vec<(&[Word], Role)> = lines.iter().map(|line| &line.words[..]).zip(roles).collect();
    let mut entries = entries(assembler, source, &with_roles)?;
    count_on_from_a0(&mut entries);
    // An assembler's `07:` is a claim to check, so those stay in the order written.
    if !entries.first().is_some_and(|entry| entry.address.text.ends_with(':') && entry.code.is_none()) {
        entries.sort_by_key(|entry| entry.step);
    }
    let strides: Vec<usize> = entries.windows(2).map(|pair| pair[1].step.saturating_sub(pair[0].step)).collect();
    let is_one_each = 2 * strides.iter().filter(|&&stride| stride == 1).count() > strides.len();
    let has_remarks = entries.iter().filter(|entry| classifier.count_words(&entry.words).prose_words > 0).count() > 1;
    let mut remarks = Vec::new();
    for (index, mut entry) in entries.into_iter().enumerate() {
        match strides.get(index).copied() {
            Some(10) => {
                split_at_empty_cells(entry).iter().try_for_each(|part| place(assembler, part))?;
                continue;
            }
            Some(1) => narrow_to_one_cell(&mut entry, classifier, has_remarks),
            Some(stride) => spread_number(&mut entry, stride),
            None if is_one_each => narrow_to_one_cell(&mut entry, classifier, has_remarks),
            _ => {}
        }
        place(assembler, &entry)?;
        remarks.extend(Some(entry.remark).filter(|remark| !remark.is_empty()));
    }
    assembler.note(prose::skipped(source, remarks.iter().map(Vec::as_slice)));
    Ok(next_program)
}

fn entries<'a>(
    assembler: &mut Assembler,
    source: Source,
    with_roles: &[(&[Word<'a>], Role)],
) -> Result<Vec<Entry<'a>>, Diagnostic> {
    let step_lines: Vec<&[Word]> =
        with_roles.iter().filter(|(_, role)| *role == Role::Steps).map(|&(words, _)| words).collect();
    let layout = Layout::of(&step_lines);
    let (mut entries, mut labels) = (Vec::<Entry>::new(), Vec::new());
    for run in with_roles.chunk_by(|a, b| a.1 == Role::Note && b.1 == Role::Note) {
        let (words, role) = run[0];
        match role {
            Role::Heading => {}
            Role::Note => assembler.note(prose::skipped(source, run.iter().map(|&(words, _)| words))),
            Role::Labels => labels.extend(words),
            Role::Steps => {
                let mut row = layout.entries(words).ok_or_else(|| misshapen(source, words))?;
                row[0].labels = std::mem::take(&mut labels);
                entries.extend(row);
            }
            Role::Continuation if layout != Layout::Stream => return Err(misshapen(source, words)),
            Role::Continuation => {
                if !entries.last().is_some_and(|entry| entry.address.text.ends_with(':')) {
                    let message = text!(
                        "this line has no address, so it is taken to carry on the program",
                        "у этой строки нет адреса, она принята за продолжение программы",
                    );
                    assembler.warn(span_of(words), message);
                }
                match entries.last_mut() {
                    Some(entry) => entry.words.extend(labels.drain(..).chain(words.iter().copied())),
                    None => {
                        entries.push(Entry { labels: std::mem::take(&mut labels), ..Entry::new(0, words[0], words) })
                    }
                }
            }
        }
    }
    Ok(entries)
}

fn misshapen(source: Source, words: &[Word]) -> Diagnostic {
    let message =
        text!("this row does not have the columns of the others", "в этой строке не те столбцы, что в остальных");
    source.error(span_of(words), message)
}

/// The Android app calls each of the last five steps `A0`.
fn count_on_from_a0(entries: &mut [Entry]) {
    for index in 1..entries.len() {
        if entries[index].step == 100 && entries[index - 1].step >= 100 && entries[index - 1].words.len() == 1 {
            entries[index].step = entries[index - 1].step + 1;
        }
    }
}

/// Where there is room for just one step, spaces within it mean nothing, and prose after it is a remark.
fn narrow_to_one_cell(entry: &mut Entry, classifier: &Classifier, has_remarks: bool) {
    if entry.code.is_some() || entry.words.len() < 2 {
        return;
    }
    let is_name = |length: &usize| spelling::step(&joined(&entry.words[..*length])).is_some();
    let is_parted = |length: &usize| entry.words.get(*length).is_none_or(|next| next.dividers > 0);
    if let Some(length) = (2..=entry.words.len().min(6)).filter(is_parted).find(is_name) {
        let code = spelling::step(&joined(&entry.words[..length]));
        entry.code = code.map(|opcode| (opcode.0, entry.words[0]));
        entry.remark = entry.words.split_off(length);
        return;
    }
    let length = instruction_length(&entry.words).unwrap_or(1);
    let Some(next) = entry.words.get(length) else {
        return;
    };
    let counts = classifier.count_words(&entry.words[length..]);
    let is_set_off = next.dividers > 0 || next.start > entry.words[length - 1].span().end + 2;
    let is_address = spelling::address_cell(&fold(next.text)).is_some() && spelling::step(&fold(next.text)).is_none();
    if counts.prose_words > 1 || (has_remarks && !is_address) || (is_set_off && !counts.is_code()) {
        entry.remark = entry.words.split_off(length);
    }
}

/// `01 36` before `03 ÷` is a number, as the addresses leave it a step for each digit.
fn spread_number(entry: &mut Entry, room: usize) {
    if let [word] = entry.words[..]
        && entry.code.is_none()
        && numbers::steps_of(word.text).is_some_and(|steps| steps.len() == room)
    {
        entry.words = word.characters().collect();
    }
}

fn place<'a>(assembler: &mut Assembler<'a>, entry: &Entry<'a>) -> Result<(), Diagnostic> {
    if entry.address.text.ends_with(':') && entry.code.is_none() {
        assembler.assert_address(entry.step, entry.address)?;
    } else if !entry.words.is_empty() {
        assembler.skip_to(entry.step, entry.address)?;
    }
    assembler.feed(&entry.labels)?;
    let Some((code, word)) = entry.code else {
        return assembler.feed(&entry.words);
    };
    if !entry.agrees() {
        let (name, shown) = (quoted(assembler.written(&entry.words)), quoted(word.text));
        let message = text!(
            "{name} does not agree with its code {shown}; the code is loaded",
            "{name} не соответствует коду {shown}; загружен код",
        );
        assembler.warn(span_of(&entry.words), message);
    }
    assembler.push(code, &entry.words)
}
