//! Splits the lines of a numbered listing into entries, each under an address of its own.

use std::collections::BTreeSet;

use super::column_roles::CELL_WORDS;
use super::numbers;
use super::words::{Word, instruction_length, is_barred_row, joined};
use crate::formats::spelling::{self, fold};
use crate::machine::Opcode;

const ROW: usize = 10;
/// The most steps that a table puts in one row: a number with its point, and a store.
const MOST_IN_ROW: usize = 10;

/// An address and what stands under it.
#[derive(Clone, Debug)]
pub struct Entry<'a> {
    pub step: usize,
    pub address: Word<'a>,
    pub labels: Vec<Word<'a>>,
    pub words: Vec<Word<'a>>,
    /// What a code column says.
    pub code: Option<(u8, Word<'a>)>,
    /// Words to the right of the last column.
    pub remark: Vec<Word<'a>>,
}

impl<'a> Entry<'a> {
    pub fn new(step: usize, address: Word<'a>, words: &[Word<'a>]) -> Self {
        Self { step, address, labels: Vec::new(), words: words.to_vec(), code: None, remark: Vec::new() }
    }

    pub fn agrees(&self) -> bool {
        self.code.is_some_and(|(code, _)| stands_for(&self.words, code))
    }
}

/// What follows each address on a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Any number of instructions. A later address on the line has a mark, as in `07.`.
    Stream,
    /// One instruction, then the next column's bare address.
    Pairs,
    /// An instruction, then its code.
    CodeLast,
    /// A code, then its instruction.
    CodeFirst,
}

impl Layout {
    /// The layout that most of these lines bear out.
    pub fn of(lines: &[&[Word]]) -> Self {
        if lines.iter().all(|words| is_barred_row(words)) {
            return Self::Stream;
        }
        let agreeing = |layout: Self| {
            let rows = lines.iter().filter_map(|words| layout.entries(words));
            (rows.filter(|entries| entries.iter().any(Entry::agrees)).count(), layout)
        };
        let best = [Self::CodeFirst, Self::CodeLast].map(agreeing).into_iter().max_by_key(|&(count, _)| count);
        if let Some((_, layout)) = best.filter(|&(count, _)| 2 * count > lines.len()) {
            return layout;
        }
        let rows: Vec<_> = lines.iter().filter_map(|words| Self::Pairs.entries(words)).collect();
        let steps: BTreeSet<usize> = rows.iter().flatten().map(|entry| entry.step).collect();
        let is_dense = steps.last().is_some_and(|last| 4 * last < 5 * steps.len() + 8);
        let wide = rows.iter().filter(|entries| entries.len() > 1).count();
        let has_marks = lines.iter().flat_map(|words| &words[1..]).any(|word| word.marked_address().is_some());
        // On one line alone, single digits are far more likely steps than addresses.
        let is_doubtful = lines.len() == 1 && rows.iter().flatten().any(|entry| entry.address.text.len() == 1);
        if is_dense && !has_marks && !is_doubtful && 2 * wide > lines.len() { Self::Pairs } else { Self::Stream }
    }

    /// The entries of a line that starts with an address, if it has this layout.
    pub fn entries<'a>(self, mut words: &[Word<'a>]) -> Option<Vec<Entry<'a>>> {
        let mut entries: Vec<Entry> = Vec::new();
        while let Some((&address, rest)) = words.split_first() {
            let Some(step) = address.address() else {
                // An instruction beside its code is no remark: it has lost its address.
                let is_step = |cell: &[Word]| {
                    let agrees = |name, code: Word| {
                        spelling::shown_byte(&fold(code.text)).is_some_and(|code| stands_for(name, code))
                    };
                    let last = cell.len() - 1;
                    agrees(&cell[..last], cell[last]) || agrees(&cell[1..], cell[0])
                };
                let has_step = (2..=CELL_WORDS + 1).any(|length| words.windows(length).any(is_step));
                if self == Self::Pairs || has_step {
                    return None;
                }
                entries.last_mut()?.remark = words.to_vec();
                break;
            };
            if let Some((steps, taken)) = self.steps_in_one_row(rest) {
                let entry = |(cell, step): (Cell<'a>, usize)| Entry {
                    code: Some(cell.code),
                    ..Entry::new(step, address, &cell.name)
                };
                entries.extend(steps.into_iter().zip(step..).map(entry));
                words = &rest[taken..];
                continue;
            }
            let mut entry = Entry::new(step, address, &[]);
            let taken = match self {
                Self::Stream => rest.iter().position(|word| word.marked_address().is_some()).unwrap_or(rest.len()),
                // The last column of a printed table is often numbered further than the program goes.
                _ if rest.is_empty() && step >= ROW && entries.last().is_some_and(|last| last.step < step) => break,
                Self::Pairs => instruction_length(rest).or((!rest.is_empty()).then_some(1))?,
                _ => self.fill_with_code(&mut entry, rest)?,
            };
            if entry.code.is_none() {
                entry.words = rest[..taken].to_vec();
            }
            entries.push(entry);
            words = &rest[taken..];
        }
        Some(entries)
    }

    /// Takes an instruction and its code from the start of `words`, and says how many words they were.
    fn fill_with_code<'a>(self, entry: &mut Entry<'a>, words: &[Word<'a>]) -> Option<usize> {
        let split = |length: usize| {
            let cell = words.get(..=length)?;
            let (&code, name) = if self == Self::CodeLast { cell.split_last()? } else { cell.split_first()? };
            Some((name, code_of(code, name)?, code))
        };
        let ends_cell =
            |taken: usize| words.get(taken).is_none_or(|next| next.address().is_some() || next.dividers > 0);
        let lengths = || 1..=CELL_WORDS;
        let agreed = lengths().filter_map(split).find(|&(name, code, _)| stands_for(name, code));
        let known = || if self == Self::CodeLast { instruction_length(words).and_then(split) } else { None };
        let any = || lengths().filter(|&length| ends_cell(length + 1)).find_map(split);
        let Some((name, code, word)) = agreed.or_else(known).or_else(any) else {
            // This entry has no code.
            return instruction_length(words).or(Some(1)).filter(|&length| length == words.len());
        };
        entry.words = name.to_vec();
        entry.code = Some((code, word));
        Some(name.len() + 1)
    }

    /// Books give one row to a jump and its address, `БП 25  51 25`, or to a number, `36  03 06`.
    /// Gives the steps, if `words` start so, and how many words they were.
    fn steps_in_one_row<'a>(self, words: &[Word<'a>]) -> Option<(Vec<Cell<'a>>, usize)> {
        let with = |count: usize| {
            let (names, codes, taken) = match self {
                Self::CodeLast => {
                    let (names, length) = named_steps(words, count)?;
                    (names, words.get(length..length + count)?, length + count)
                }
                Self::CodeFirst => {
                    let (codes, rest) = words.split_at_checked(count)?;
                    let (names, length) = named_steps(rest, count)?;
                    (names, codes, length + count)
                }
                _ => return None,
            };
            let cell = |(name, &word): (Vec<Word<'a>>, &Word<'a>)| {
                let code = code_of(word, &name).filter(|&code| stands_for(&name, code))?;
                Some(Cell { name, code: (code, word) })
            };
            let cells: Vec<Cell> = names.into_iter().zip(codes).map(cell).collect::<Option<_>>()?;
            // `04 04  44 …` may be an address cell, and then the next column.
            let is_one_cell = codes[1..].iter().all(|code| code.dividers == 0) && codes[0].dividers > 0;
            let is_doubtful = stands_for(&words[..1], cells[0].code.0)
                && stands_for(&words[1..2], cells[0].code.0)
                && taken < words.len()
                && !is_one_cell;
            (!is_doubtful).then_some((cells, taken))
        };
        (2..=MOST_IN_ROW.min(words.len())).find_map(with)
    }
}

/// A step's name and its code.
struct Cell<'a> {
    name: Vec<Word<'a>>,
    code: (u8, Word<'a>),
}

/// The names of the first `count` steps, with a number cut into its digits, and how many words they were.
fn named_steps<'a>(words: &[Word<'a>], count: usize) -> Option<(Vec<Vec<Word<'a>>>, usize)> {
    let (mut names, mut taken, mut awaits_address) = (Vec::new(), 0, false);
    while names.len() < count {
        let word = *words.get(taken)?;
        let length = if std::mem::take(&mut awaits_address) {
            names.push(vec![word]);
            1
        } else if numbers::steps_of(word.text).is_some() {
            names.extend(word.characters().map(|digit| vec![digit]));
            1
        } else {
            let name = &words[taken..taken + instruction_length(&words[taken..])?];
            awaits_address = spelling::step(&joined(name)).is_some_and(Opcode::takes_address);
            names.push(name.to_vec());
            name.len()
        };
        taken += length;
    }
    (names.len() == count).then_some((names, taken))
}

fn stands_for(name: &[Word], code: u8) -> bool {
    let folded = joined(name);
    spelling::step(&folded) == Some(Opcode(code)) || spelling::shown_byte(&folded) == Some(code)
}

/// A code column's byte. One digit is left when a spreadsheet drops the zero, or when the tube shows F as a blank.
fn code_of(word: Word, name: &[Word]) -> Option<u8> {
    let folded = fold(word.text);
    spelling::shown_byte(&folded).or_else(|| {
        let digit = folded.parse().ok().and_then(spelling::nibble)?;
        let agreed = [digit, (digit << 4) | 0xF].into_iter().find(|&code| stands_for(name, code));
        agreed.or((word.dividers > 0).then_some(digit))
    })
}

/// Parts a table's row at its empty cells, which only tabs or bars can show.
pub fn split_at_empty_cells(row: Entry) -> Vec<Entry> {
    let width = 1 + row.words.iter().skip(1).map(|word| word.dividers).sum::<usize>();
    if width > ROW || row.words.iter().all(|word| word.dividers == 0) {
        return vec![row];
    }
    let mut step = row.step;
    let mut parts = vec![Entry { words: Vec::new(), ..row.clone() }];
    for (index, &word) in row.words.iter().enumerate() {
        step += if index > 0 { word.dividers } else { 0 };
        match parts.last_mut() {
            Some(part) if index == 0 || word.dividers < 2 => part.words.push(word),
            _ => parts.push(Entry::new(step, word, &[word])),
        }
    }
    parts
}
