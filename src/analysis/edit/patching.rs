//! Carries a rearrangement over to a listing's own text, so that its layout, constants and comments stay.

use std::ops::Range;

use super::rearranged::Rearranged;
use super::writing::{MARGIN, write_listing};
use crate::analysis::subject::{Subject, address, labels_of};
use crate::expression::Slot;
use crate::formats::listing::read_listing_of_any_length;
use crate::formats::{Listing, Notation, mnemonic, operands};
use crate::machine::{Address, Opcode};

/// The text of the new steps. One that cannot be patched, such as a numbered one, is written afresh with labels.
///
/// Of the presets that `old` has from elsewhere, only those that have changed are written.
pub fn rewritten(text: &str, old: &Subject, changed: &Rearranged, notation: Notation) -> String {
    let own = read_listing_of_any_length("", text, old.model).map(|listing| listing.presets).unwrap_or_default();
    let mut changed = changed.clone();
    let new = changed.subject.presets.iter().filter(|(slot, number)| old.presets.get(slot) != Some(number));
    changed.subject.presets = own.into_iter().chain(new.map(|(&slot, &number)| (slot, number))).collect();
    patched(text, &changed, notation).unwrap_or_else(|| write_listing(&changed.subject, notation))
}

fn patched(text: &str, changed: &Rearranged, notation: Notation) -> Option<String> {
    let wanted = &changed.subject;
    let read = |text: &str| read_listing_of_any_length("", text, wanted.model).ok();
    let old = read(text)?;
    let (text, is_new) = with_steps(text, &old, changed, notation)?;
    let text = with_addresses(&text, &read(&text)?, wanted, &is_new)?;
    let text = with_presets(&text, &read(&text)?, wanted);
    let new = read(&text)?;
    let has_presets = wanted.presets.iter().all(|(&slot, &number)| new.presets.contains(&(slot, number)));
    let has_labels = wanted.labels.iter().all(|(name, step)| labels_of(&new).get(name) == Some(step));
    let is_right = new.code == wanted.code && has_presets && has_labels;
    (is_right && new.warnings.len() <= old.warnings.len()).then_some(text)
}

/// Gives the text, and for each cell whether its word is new.
fn with_steps(text: &str, old: &Listing, changed: &Rearranged, notation: Notation) -> Option<(String, Vec<bool>)> {
    let (code, is_operand) = (&changed.subject.code, operands(&changed.subject.code));
    let kept = kept_cells(old, changed, &is_operand);
    let mut edits = Vec::new();
    let (mut next_old, mut next_new) = (0, 0);
    for (old_cell, new_cell) in kept.iter().copied().chain([(old.code.len(), code.len())]) {
        let word = |cell: usize| {
            if is_operand[cell] { Address(code[cell]).to_string() } else { mnemonic(Opcode(code[cell]), notation) }
        };
        let words = (next_new..new_cell).map(word).collect::<Vec<_>>().join(" ");
        let mut gone = old.pages[0].spans.get(next_old..old_cell)?.to_vec();
        gone.dedup();
        match gone.split_first() {
            Some((first, rest)) => {
                edits.push((first.clone(), words));
                edits.extend(rest.iter().map(|span| (span.clone(), String::new())));
            }
            None if words.is_empty() => {}
            None => {
                let takes_labels = changed.subject.labels.values().any(|&step| step == next_new);
                edits.push(insertion(text, old, old_cell, takes_labels, &words)?);
            }
        }
        (next_old, next_new) = (old_cell + 1, new_cell + 1);
    }
    let is_new = (0..code.len()).map(|cell| !kept.iter().any(|&(_, new)| new == cell)).collect();
    Some((edited(text, edits)?, is_new))
}

/// The cells whose words stay, each by its old step and its new one. Those that share a word stay or go together.
fn kept_cells(old: &Listing, changed: &Rearranged, is_operand: &[bool]) -> Vec<(usize, usize)> {
    let is_same = |&(old_cell, new_cell): &(usize, usize)| {
        let is_label_digit =
            old.pages[0].spans.iter().filter(|&span| Some(span) == old.pages[0].spans.get(old_cell)).count() == 2;
        old_cell < old.code.len()
            && (is_operand[new_cell] || is_label_digit || old.code[old_cell] == changed.subject.code[new_cell])
    };
    let origins = changed.origins.iter().enumerate().filter_map(|(new, old)| Some(((*old)?, new)));
    let pairs: Vec<(usize, usize)> = origins.filter(is_same).collect();
    // Of runs that have changed places, the longer stay.
    let mut runs: Vec<&[(usize, usize)]> = pairs.chunk_by(|one, next| next.0 == one.0 + 1).collect();
    runs.sort_by_key(|run| std::cmp::Reverse(run.len()));
    let mut kept: Vec<(usize, usize)> = Vec::new();
    for run in runs {
        if kept.iter().all(|&(old, new)| (old < run[0].0) == (new < run[0].1)) {
            kept.extend(run);
        }
    }
    kept.sort_unstable();
    let is_whole = |&(cell, new): &(usize, usize)| {
        let mut sharing = (0..old.code.len()).filter(|&other| old.pages[0].spans[other] == old.pages[0].spans[cell]);
        sharing.all(|other| kept.contains(&(other, (new + other).wrapping_sub(cell))))
    };
    kept.iter().copied().filter(is_whole).collect()
}

/// Puts words before a cell: after its labels if they take those, and otherwise after the cell before.
fn insertion(
    text: &str,
    old: &Listing,
    before: usize,
    takes_labels: bool,
    words: &str,
) -> Option<(Range<usize>, String)> {
    let line_start = |at: usize| text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let indent = |span: &Range<usize>| {
        let lead = &text[line_start(span.start)..span.start];
        let steps =
            old.pages[0].spans.iter().filter(|other| (line_start(span.start)..span.start).contains(&other.start));
        let lead = &lead[..steps.map(|other| other.start - line_start(span.start)).min().unwrap_or(lead.len())];
        lead.chars().map(|c| if c == '\t' { c } else { ' ' }).collect::<String>()
    };
    match (before.checked_sub(1).map(|cell| &old.pages[0].spans[cell]), old.pages[0].spans.get(before)) {
        (_, Some(next)) if takes_labels => Some((next.start..next.start, format!("{words} "))),
        (Some(last), Some(next)) if line_start(last.start) == line_start(next.start) => {
            Some((last.end..last.end, format!(" {words}")))
        }
        (Some(last), _) => {
            let end = text[last.end..].find(['\r', '\n']).map_or(text.len(), |offset| last.end + offset);
            Some((end..end, format!("{ending}{}{words}", indent(last))))
        }
        (None, Some(next)) => {
            Some((line_start(next.start)..line_start(next.start), format!("{}{words}{ending}", indent(next))))
        }
        (None, None) => None,
    }
}

/// Gives a label to each address that is new or has gone stale.
fn with_addresses(text: &str, listing: &Listing, wanted: &Subject, is_new: &[bool]) -> Option<String> {
    if listing.code.len() != wanted.code.len() {
        return None;
    }
    let (mut edits, mut labels) = (Vec::new(), labels_of(listing));
    for (cell, _) in operands(&wanted.code).into_iter().enumerate().filter(|&(_, is_operand)| is_operand) {
        let target = Address(wanted.code[cell]);
        if !is_new[cell] && listing.code[cell] == target.0 {
            continue;
        }
        let known = labels.iter().find(|&(_, &step)| address(step) == target).map(|(name, _)| name.clone());
        let word = match (known, listing.pages[0].spans.get(target.step())) {
            (Some(name), _) => name,
            (None, Some(span)) if address(target.step()) == target => {
                let name = (0..)
                    .map(|more| format!("L{target}{}", "_".repeat(more)))
                    .find(|name| !labels.contains_key(name))?;
                let label = format!("{name}: ");
                // It takes the place of the indent, where there is one.
                let blanks = text[..span.start].bytes().rev().take_while(|&byte| byte == b' ').count();
                let is_indent = text[..span.start - blanks].ends_with('\n') && blanks <= 2 * MARGIN;
                let blanks = if is_indent { blanks } else { 0 };
                edits.push((span.start - blanks..span.start, format!("{label:blanks$}")));
                labels.insert(name.clone(), target.step());
                name
            }
            (None, _) => target.to_string(),
        };
        edits.push((listing.pages[0].spans[cell].clone(), word));
    }
    edited(text, edits)
}

/// Mends the presets that have gone stale, and adds the new ones above the first step.
fn with_presets(text: &str, listing: &Listing, wanted: &Subject) -> String {
    let mut lines: Vec<String> = text.split_inclusive('\n').map(str::to_owned).collect();
    let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let fresh = write_listing(
        &Subject { names: Default::default(), labels: labels_of(listing), ..wanted.clone() },
        Notation::Mk61,
    );
    for (&slot, &number) in wanted.presets.iter().filter(|&(&slot, &number)| !listing.presets.contains(&(slot, number)))
    {
        let value_in = |line: &str| {
            let [directive, name, value] = line.split(';').next()?.split_whitespace().collect::<Vec<_>>()[..] else {
                return None;
            };
            let named =
                listing.register_names.get(name).map(|&register| Slot::Register(register)).or(name.parse().ok());
            (directive.eq_ignore_ascii_case(".preset") && named == Some(slot)).then(|| value.to_owned())
        };
        // A fresh listing knows which presets are addresses. Its label serves if this text has one at that step.
        let step = fresh.lines().find_map(value_in).and_then(|value| {
            let made_up = || Some(Address(u8::from_str_radix(value.strip_prefix('L')?, 16).ok()?).step());
            labels_of(listing).get(&value).copied().or_else(made_up)
        });
        let label = labels_of(listing).into_iter().find(|&(_, at)| Some(at) == step).map(|(name, _)| name);
        if step.is_some() && label.is_none() {
            // The check of the presets then fails, and the whole text gets labels.
            continue;
        }
        let value = label.unwrap_or_else(|| number.to_plain_string());
        match lines.iter_mut().find_map(|line| Some((value_in(line)?, line))) {
            Some((stale, line)) => {
                let at = line[..line.find(';').unwrap_or(line.len())].rfind(&stale).unwrap_or_default();
                line.replace_range(at..at + stale.len(), &value);
            }
            None => {
                let is_remark = |line: &String| line.trim_start().starts_with([';', '#']) || line.starts_with('.');
                let at = lines.iter().take_while(|line| is_remark(line)).count();
                lines.insert(at, format!(".preset {slot} {value}{ending}"));
            }
        }
    }
    lines.concat()
}

/// Applies edits that do not overlap. A line that they leave empty goes.
fn edited(text: &str, mut edits: Vec<(Range<usize>, String)>) -> Option<String> {
    edits.sort_by_key(|(span, _)| (span.start, span.end));
    let mut text = text.to_owned();
    let mut limit = text.len();
    for (mut span, words) in edits.into_iter().rev() {
        span.end = span.end.min(limit);
        text.get(span.clone())?;
        limit = span.start;
        text.replace_range(span.clone(), &words);
        if words.is_empty() {
            let start = text[..span.start].rfind('\n').map_or(0, |newline| newline + 1);
            let end = text[span.start..].find('\n').map_or(text.len(), |newline| span.start + newline + 1);
            if text[start..end].trim().is_empty() {
                text.replace_range(start..end, "");
                limit = start;
            } else if text[span.start..].starts_with(' ') && !text[span.start..].trim_start().starts_with(';') {
                text.remove(span.start);
            }
        }
    }
    Some(text)
}
