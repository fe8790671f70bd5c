//! Writes steps that were keyed in ПРГ mode into a listing, leaving all else in it as it is.

use crate::formats::{Listing, Notation, mnemonic, operands, read_listing};
use crate::gui::workbench::symbols::used_cells;
use crate::machine::{Address, Model, Opcode};

/// As in a disassembled program.
const INDENT: &str = "        ";

/// Carries the change from `old` cells to `new` over to the text. A step with no sure place there becomes a comment.
pub fn merge(text: &str, old: &[u8], new: &[u8], model: Model, notation: Notation) -> String {
    let (mut text, mut cells) = (text.to_owned(), old.to_vec());
    for (cell, &byte) in new.iter().enumerate().take(old.len()).filter(|(cell, byte)| old[*cell] != **byte) {
        text = patch(&text, &cells, cell, byte, model, notation).unwrap_or_else(|| {
            let step = spell(byte, operands(&cells)[cell], &Listing::default(), notation);
            with_line(text.clone(), &format!("; ПРГ {}: {step}", Address::of_step(cell)))
        });
        cells[cell] = byte;
    }
    text
}

fn patch(text: &str, cells: &[u8], cell: usize, byte: u8, model: Model, notation: Notation) -> Option<String> {
    let listing = read_listing("", text, model).ok()?;
    let known = if same_steps(&listing.code, cells) { &listing.code } else { used_cells(cells) };
    let place = place_in(&listing.code, known, cell)?;
    let mut wanted = listing.code.clone();
    wanted.resize(wanted.len().max(place + 1), 0);
    // An address was keyed for the calculator's steps, which the text may have moved.
    let target = Some(Address(byte).step()).filter(|&step| operands(cells)[cell] && Address::of_step(step).0 == byte);
    wanted[place] =
        target.and_then(|step| place_in(&listing.code, known, step)).map_or(byte, |step| Address::of_step(step).0);
    // An address of 00 will be keyed over a blank cell unseen, so a jump at the end gets it now.
    wanted.push(0);
    wanted.truncate(wanted.len() - usize::from(!operands(&wanted)[wanted.len() - 1]));

    let (was_operand, is_operand) = (operands(&listing.code), operands(&wanted));
    let word = |at: usize| spell(wanted[at], is_operand[at], &listing, notation);
    let mut text = text.to_owned();
    for at in (0..listing.code.len()).rev().filter(|&at| at == place || was_operand[at] != is_operand[at]) {
        let span = listing.pages[0].spans.get(at).filter(|span| text.get((*span).clone()).is_some())?;
        text.replace_range(span.clone(), &word(at));
    }
    for (at, &is_address) in is_operand.iter().enumerate().skip(listing.code.len()) {
        if is_address && at > listing.code.len() {
            text = format!("{} {}\n", text.trim_end(), word(at));
        } else {
            text = with_line(text, &format!("{INDENT}{}", word(at)));
        }
    }
    // Layouts such as a magazine's table say a step twice, and cannot be patched.
    read_listing("", &text, model).is_ok_and(|patched| patched.code == wanted).then_some(text)
}

/// Where a cell of `known` is in `code`, if it lies before or after everything that differs.
fn place_in(code: &[u8], known: &[u8], cell: usize) -> Option<usize> {
    // Addresses are left out, since inserting a step changes them.
    let shape = |cells: &[u8]| -> Vec<Option<u8>> {
        cells.iter().zip(operands(cells)).map(|(&byte, is_operand)| (!is_operand).then_some(byte)).collect()
    };
    let (ours, theirs) = (shape(code), shape(known));
    let head = ours.iter().zip(&theirs).take_while(|(one, other)| one == other).count();
    let tail =
        ours[head..].iter().rev().zip(theirs[head..].iter().rev()).take_while(|(one, other)| one == other).count();
    if cell < head || (code.len() == known.len() && ours.get(cell) == theirs.get(cell)) {
        Some(cell)
    } else {
        (cell + tail >= known.len()).then(|| cell + code.len() - known.len())
    }
}

fn spell(byte: u8, is_operand: bool, listing: &Listing, notation: Notation) -> String {
    if !is_operand {
        return mnemonic(Opcode(byte), notation);
    }
    let label =
        listing.places.iter().find(|(_, place)| place.page == 0 && Address::of_step(place.step) == Address(byte));
    label.map_or_else(|| Address(byte).to_string(), |(name, _)| name.clone())
}

/// Whether they differ by blank cells at the end at most.
pub fn same_steps(one: &[u8], other: &[u8]) -> bool {
    (0..one.len().max(other.len())).all(|cell| one.get(cell).unwrap_or(&0) == other.get(cell).unwrap_or(&0))
}

fn with_line(mut text: String, line: &str) -> String {
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text + line + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keyed(text: &str, loaded: &str, changes: &[(usize, u8)]) -> String {
        let mut old = read_listing("", loaded, Model::Mk61).unwrap().code;
        old.resize(105, 0);
        let mut new = old.clone();
        changes.iter().for_each(|&(cell, byte)| new[cell] = byte);
        merge(text, &old, &new, Model::Mk61, Notation::B334)
    }

    const LOOP: &str = "top: ИП0 + ; add\nБП top\n";

    #[test]
    fn a_keyed_step_replaces_its_word_and_keeps_the_comments() {
        assert_eq!(keyed(LOOP, LOOP, &[(1, 0x11)]), "top: ИП0 - ; add\nБП top\n");
        assert_eq!(keyed(LOOP, LOOP, &[(2, 0x50)]), "top: ИП0 + ; add\nС/П 0\n");
    }

    #[test]
    fn steps_past_the_end_are_appended_with_any_zeros_between() {
        assert_eq!(keyed("1 2 ; two", "1 2", &[(3, 0x51), (4, 0x02)]), "1 2 ; two\n        0\n        БП 02\n");
    }

    #[test]
    fn a_step_finds_its_place_in_text_that_has_moved() {
        let moved = format!("Cx ; new\n{LOOP}");
        assert_eq!(keyed(&moved, LOOP, &[(1, 0x11)]), "Cx ; new\ntop: ИП0 - ; add\nБП top\n");
        assert_eq!(keyed(&moved, LOOP, &[(3, 0x01)]), "Cx ; new\ntop: ИП0 + ; add\nБП 02\n");
    }

    #[test]
    fn a_step_with_no_sure_place_becomes_a_comment() {
        assert_eq!(keyed("1 5 3", "1 2 3", &[(1, 0x10)]), "1 5 3\n; ПРГ 01: +\n");
        assert_eq!(keyed("1 oops", "1 2 3", &[(0, 0x10)]), "1 oops\n; ПРГ 00: +\n");
    }
}
