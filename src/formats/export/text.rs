//! Lays a program out as text.

use std::collections::BTreeSet;

use crate::formats::{Notation, mnemonic};
use crate::machine::{Address, Opcode};

const ROW: usize = 10;
const MAGAZINE_COLUMNS: usize = 3;
/// The width of the margin that labels stand in.
const MARGIN: usize = 8;

/// For each cell, whether it is the address of the jump before it, reading from step 00.
pub(crate) fn operands(code: &[u8]) -> Vec<bool> {
    let step =
        |awaits: &mut bool, &byte: &u8| Some(std::mem::replace(awaits, !*awaits && Opcode(byte).takes_address()));
    code.iter().scan(false, step).collect()
}

/// The length without the zeros at the end, other than a last jump's address.
pub(crate) fn used_length(code: &[u8]) -> usize {
    let operands = operands(code);
    (0..code.len()).rfind(|&step| code[step] != 0 || operands[step]).map_or(0, |last| last + 1)
}

/// Each cell as a listing shows it: an instruction's name, or an address.
fn cells(code: &[u8], notation: Notation) -> Vec<String> {
    let cell =
        |(&byte, is_operand)| if is_operand { Address(byte).to_string() } else { mnemonic(Opcode(byte), notation) };
    code.iter().zip(operands(code)).map(cell).collect()
}

/// The same with no spaces, since other emulators take each word for a cell.
fn glued_cells(code: &[u8], notation: Notation) -> Vec<String> {
    cells(code, notation).into_iter().map(|cell| cell.replace(' ', "")).collect()
}

/// Lines of cells in aligned columns.
fn aligned(rows: &[Vec<String>]) -> String {
    let width = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max();
    let line = |row: &Vec<String>| {
        let padded = row.iter().enumerate().map(|(column, cell)| format!("{cell:0$}", width(column).unwrap_or(0)));
        padded.collect::<Vec<_>>().join(" ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// `00.П→x1 01.F√`, ten to a line.
pub fn numbered(code: &[u8], notation: Notation) -> String {
    numbered_with(code, notation, |_| None)
}

/// As for a Б3-34, which has no register e: there these codes go through register 0, and are keyed with `↑`.
pub fn numbered_with_arrows(code: &[u8]) -> String {
    numbered_with(code, Notation::B334, |opcode| {
        let stem = mnemonic(opcode, Notation::B334).strip_suffix('E')?.replace(' ', "");
        (opcode.0 >= 0x70 && opcode.0 & 0xF == 0xE && opcode.keys().is_some()).then(|| stem + "↑")
    })
}

/// The app refuses our names for five codes.
pub fn numbered_for_android(code: &[u8]) -> String {
    let names = [(0x19, "Farcsin"), (0x1A, "Farccos"), (0x1B, "Farctg"), (0x2A, "КМ→Ч"), (0x55, "55")];
    numbered_with(code, Notation::Mk61, |opcode| {
        names.iter().find(|(code, _)| *code == opcode.0).map(|(_, name)| (*name).to_owned())
    })
}

fn numbered_with(code: &[u8], notation: Notation, other_name: impl Fn(Opcode) -> Option<String>) -> String {
    let operands = operands(code);
    let rename = |(step, cell): (usize, String)| {
        (step, if operands[step] { cell } else { other_name(Opcode(code[step])).unwrap_or(cell) })
    };
    let cells = glued_cells(code, notation).into_iter().enumerate().map(rename);
    let cells: Vec<String> = cells.map(|(step, cell)| format!("{}.{cell}", Address::of_step(step))).collect();
    aligned(&cells.chunks(ROW).map(<[String]>::to_vec).collect::<Vec<_>>())
}

/// Lord_BSS's layout: a cell's address is its row's plus its column's.
pub fn table(code: &[u8]) -> String {
    let row = |label: String, cells: Vec<String>| [vec![label, "|".to_owned()], cells].concat();
    let mut rows = vec![row("#".to_owned(), (0..ROW).map(|column| Address::of_step(column).to_string()).collect())];
    for (index, cells) in glued_cells(code, Notation::Mk61).chunks(ROW).enumerate() {
        rows.push(row(Address::of_step(ROW * index).to_string(), cells.to_vec()));
    }
    aligned(&rows)
}

/// Address, instruction and code, with the addresses running down the columns. Tabs let a spreadsheet take it.
pub fn magazine(code: &[u8]) -> String {
    let cells = cells(code, Notation::Mk61);
    let height = code.len().div_ceil(MAGAZINE_COLUMNS);
    let entry = |step: usize| format!("{}\t{}\t{}", Address::of_step(step), cells[step], Opcode(code[step]));
    let row = |first: usize| (first..code.len()).step_by(height).map(entry).collect::<Vec<_>>().join("\t") + "\n";
    let heading = vec!["Адрес\tКоманда\tКод"; code.len().div_ceil(height)].join("\t") + "\n";
    std::iter::once(heading).chain((0..height).map(row)).collect()
}

pub fn hex(code: &[u8]) -> String {
    aligned(&code.chunks(ROW).map(|row| row.iter().map(|&byte| Opcode(byte).to_string()).collect()).collect::<Vec<_>>())
}

/// Our own format, an instruction to a line, with a label at each step that a jump names.
pub fn labelled(code: &[u8], notation: Notation) -> String {
    labelled_with(code, notation, Labels { prefix: "L", also_at: BTreeSet::new() }, |_| None)
}

pub struct Labels<'a> {
    /// A label is this and its address.
    pub prefix: &'a str,
    /// The steps that need one although no jump here names them.
    pub also_at: BTreeSet<usize>,
}

/// `request` gives the directive that stands for a step, if one does.
pub fn labelled_with(
    code: &[u8],
    notation: Notation,
    labels: Labels,
    request: impl Fn(usize) -> Option<String>,
) -> String {
    let Labels { prefix, also_at: mut targets } = labels;
    let (cells, operands) = (cells(code, notation), operands(code));
    let target = |step: usize| {
        let address = Address(code[step]);
        let names_a_step = Address::of_step(address.step()) == address && address.step() < code.len();
        (operands[step] && names_a_step).then_some(address)
    };
    targets.extend((0..code.len()).filter_map(target).map(Address::step));
    let mut lines: Vec<String> = Vec::new();
    for (step, cell) in cells.into_iter().enumerate() {
        let word = target(step).map(|address| format!("{prefix}{address}")).or_else(|| request(step)).unwrap_or(cell);
        let label = targets.contains(&step).then(|| format!("{prefix}{}: ", Address::of_step(step)));
        match lines.last_mut() {
            Some(jump) if operands[step] && label.is_none() => *jump = format!("{jump} {word}"),
            _ => lines.push(format!("{:MARGIN$}{word}", label.unwrap_or_default())),
        }
    }
    lines.extend(targets.range(code.len()..).map(|&step| format!("{prefix}{}:", Address::of_step(step))));
    lines.into_iter().map(|line| line + "\n").collect()
}

/// A program in our own labelled format, without the zeros at its end.
pub(crate) fn disassemble(code: &[u8], notation: Notation) -> String {
    labelled(&code[..used_length(code)], notation)
}
