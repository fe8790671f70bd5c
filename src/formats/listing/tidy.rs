//! Takes away what surrounds the steps in a manual, a blog or a notebook: brackets, bullets and the ПРГ keys.

use super::prose::{self, Classifier};
use super::words::{Line, Word, instruction_length, joined};
use crate::diagnostic::{Diagnostic, Source};
use crate::formats::spelling::{self, fold};
use crate::machine::{Opcode, text};

/// What keys are printed between.
const WRAPPERS: [(&str, &str); 6] = [("[", "]"), ("`", "`"), ("**", "**"), ("«", "»"), ("⟨", "⟩"), ("<kbd>", "</kbd>")];

const ENTERING: [&str; 2] = ["ПРГ", "PRG"];
const LEAVING: [&str; 2] = ["АВТ", "AVT"];

/// Gives its warnings.
pub fn tidy(source: Source, lines: &mut Vec<Line>) -> Vec<Diagnostic> {
    if lines.iter().flat_map(Line::each).any(is_wrapped_key) {
        lines
            .iter_mut()
            .filter(|line| !prose::is_fence(&line.words))
            .for_each(|line| line.words = unwrapped(&line.words));
    }
    let mut above = None;
    for line in lines.iter_mut() {
        drop_final_stop(line, above);
        above = line.words.last().copied();
    }
    let mut warnings = Vec::from_iter(drop_bullets(source, lines));
    warnings.extend(drop_mode_keys(source, lines));
    lines.retain(|line| !line.words.is_empty());
    warnings
}

/// Whether a word names a key or an instruction only once its brackets are gone.
pub fn is_wrapped_key(word: Word) -> bool {
    let is_key = |word: &Word| {
        let folded = fold(word.text);
        spelling::instruction(&folded).is_some() || spelling::stem(&folded).is_some() || folded == "F" || folded == "K"
    };
    WRAPPERS.iter().any(|(open, _)| word.text.starts_with(open))
        && !is_key(&word)
        && unwrapped(&[word]).iter().all(is_key)
}

/// `[F][√]` becomes `F √`. The `[x]` of `К [x]` stays, as the multiplication key has a sign and not a letter.
pub fn unwrapped<'a>(words: &[Word<'a>]) -> Vec<Word<'a>> {
    let mut bare = Vec::new();
    for &word in words {
        let mut rest = word;
        while !rest.text.is_empty() {
            let end_of_key = |(open, close): &(&str, &str)| {
                let inside = rest.text.strip_prefix(open)?;
                let closing = inside.match_indices(close).map(|(at, _)| at + close.len());
                closing.take(3).find(|&end| inside[end..].starts_with(open)).map(|end| open.len() + end)
            };
            let (key, after) = rest.split_at(WRAPPERS.iter().find_map(end_of_key).unwrap_or(rest.text.len()));
            bare.push(without_wrapper(key));
            rest = after;
        }
    }
    bare.retain(|word| !word.text.is_empty());
    bare
}

fn without_wrapper(mut word: Word<'_>) -> Word<'_> {
    if ["[x]", "[X]", "[х]", "[Х]"].contains(&word.text) {
        return word;
    }
    for (open, close) in WRAPPERS {
        if word.text.starts_with(open) {
            word = Word { text: &word.text[open.len()..], start: word.start + open.len(), ..word };
        }
        let key = word.text.strip_suffix(['.', ',', ';']).filter(|key| key.ends_with(close)).unwrap_or(word.text);
        if open == close || key.matches(close).count() > key.matches(open).count() {
            word.text = key.strip_suffix(close).unwrap_or(word.text);
        }
    }
    word
}

/// A listing in running text ends as a sentence does. `above` ends the line before.
fn drop_final_stop(line: &mut Line, above: Option<Word>) {
    let Some((last, before)) = line.words.split_last_mut() else { return };
    let Some(bare) = last.text.strip_suffix('.').filter(|bare| !bare.is_empty()) else { return };
    let is_jump = |word: Word| spelling::instruction(&fold(word.text)).is_some_and(Opcode::takes_address);
    let is_operand = match *before {
        [.., previous] if is_jump(previous) || spelling::stem(&fold(previous.text)).is_some() => true,
        // The address of a jump has a step number of its own: `03.БП 04.02.`
        [.., jump, number] => is_jump(jump) && number.marked_address().is_some(),
        [number] => above.is_some_and(is_jump) && number.address().is_some(),
        [] => false,
    };
    let means_something =
        spelling::instruction(&fold(last.text)).is_some() || (last.address().is_some() && !is_operand);
    if !means_something && (is_operand || spelling::instruction(&fold(bare)).is_some()) {
        last.text = bare;
    }
}

/// A sign that starts every line of steps is a bullet, and no subtraction.
fn drop_bullets(source: Source, lines: &mut [Line]) -> Option<Diagnostic> {
    const FEWEST_ITEMS: usize = 3;
    let is_item = |line: &Line, bullet: &str| line.words.len() > 1 && line.words[0].text == bullet;
    let count = |bullet: &str| lines.iter().filter(|line| is_item(line, bullet)).count();
    let bullet =
        ["-", "*", "+", "•", "–", "—", "·", "◦", "▪"].into_iter().find(|bullet| count(bullet) >= FEWEST_ITEMS)?;
    let classifier = Classifier::new(lines);
    if lines
        .iter()
        .any(|line| !is_item(line, bullet) && !line.has_only_labels() && classifier.count_words(&line.words).is_code())
    {
        return None;
    }
    let first = lines.iter().find(|line| is_item(line, bullet))?.words[0];
    for line in lines.iter_mut().filter(|line| is_item(line, bullet)) {
        line.words.remove(0);
    }
    let message = text!(
        "the `+` that starts each line is taken for a bullet, and not loaded",
        "`+` в начале каждой строки принят за маркер списка и не загружен",
    );
    (bullet == "+").then(|| source.error(first.span(), message).warning())
}

/// Drops `В/О F ПРГ` before the steps, and `F АВТ` with whatever follows it.
fn drop_mode_keys(source: Source, lines: &mut [Line]) -> Option<Diagnostic> {
    let classifier = Classifier::new(lines);
    let is_mode = |word: &Word, names: [&str; 2]| {
        let folded = fold(word.text);
        names.iter().any(|name| folded.trim_start_matches('F').trim_end_matches('.') == fold(name))
    };
    let is_code =
        |words: &[Word]| words.split(|word| is_mode(word, ENTERING)).all(|part| classifier.count_words(part).is_code());
    // The line and the words that give a mode, where only keys stand before them.
    let find = |names: [&str; 2]| {
        let in_line = |(index, line): (usize, &Line)| {
            let at = line.words.iter().position(|word| is_mode(word, names))?;
            let start = at - usize::from(at > 0 && fold(line.words[at - 1].text) == "F");
            is_code(&line.words[..start]).then_some((index, start..at + 1))
        };
        lines.iter().enumerate().filter_map(in_line).collect::<Vec<_>>()
    };
    let (entering, leaving) = (find(ENTERING), find(LEAVING));
    let first_step = match &entering[..] {
        [] => 0,
        [(index, keys)] => {
            let only_rewinds = |words: &[Word]| {
                words.is_empty()
                    || (instruction_length(words) == Some(words.len())
                        && spelling::instruction(&joined(words)).is_some_and(|opcode| opcode.0 == 0x52))
            };
            let above = lines[..*index].iter().filter(|line| is_code(&line.words));
            if !only_rewinds(&lines[*index].words[..keys.start]) || !above.clone().all(|line| only_rewinds(&line.words))
            {
                return None;
            }
            lines[..*index].iter_mut().filter(|line| is_code(&line.words)).for_each(|line| line.words.clear());
            *index
        }
        // Several programs, or a program and a patch.
        _ => return None,
    };
    let leaving = leaving.into_iter().find(|(index, _)| *index >= first_step);
    let mut warning = None;
    if let Some((index, keys)) = leaving.filter(|(index, _)| !entering.is_empty() || index + 1 == lines.len()) {
        let mut after = vec![lines[index].words.split_off(keys.start).split_off(keys.len())];
        after.extend(lines[index + 1..].iter_mut().map(|line| std::mem::take(&mut line.words)));
        warning = prose::skipped(source, after.iter().map(Vec::as_slice).filter(|words| !words.is_empty()));
    }
    if let [(index, keys)] = &entering[..] {
        let words = &mut lines[*index].words;
        words.drain(..keys.end.min(words.len()));
    }
    warning
}
