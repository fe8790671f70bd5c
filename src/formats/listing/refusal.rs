//! Names the cause when a word is not a step.

use std::collections::BTreeMap;

use super::prose::is_wordy;
use super::words::{Word, is_name, span_of};
use crate::diagnostic::{Diagnostic, Source, quoted};
use crate::formats::spelling::{self, fold};
use crate::machine::text;

/// Says why the first of these words is not a step. `labels` is given where a jump's address is due.
pub fn explain(source: Source, words: &[Word], labels: Option<&BTreeMap<String, &str>>) -> Diagnostic {
    let folded = fold(words[0].text);
    let is_prefix = matches!(folded.as_str(), "F" | "K") || spelling::stem(&folded).is_some();
    let length = if is_prefix && words.get(1).is_some_and(|next| next.line == words[0].line) { 2 } else { 1 };
    let span = span_of(&words[..length]);
    let written = &source.text[span.clone()];
    let shown = quoted(written);
    let error = |message| source.error(span.clone(), message);
    if is_placeholder(&folded) {
        return error(text!(
            "{shown} is a placeholder, not an instruction: the listing is incomplete",
            "{shown} — не команда, а место для неё: листинг неполон",
        ))
        .with_help(text!("put in the step that it stands for", "впишите нужную команду или адрес"));
    }
    if folded.bytes().all(|byte| byte.is_ascii_digit() || b".,".contains(&byte)) {
        return if labels.is_some() {
            error(text!(
                "{shown} is not an address: they run from 00 to 104",
                "{shown} — не адрес: адреса идут от 00 до 104"
            ))
        } else {
            error(text!("{shown} does not fit in one step", "{shown} не помещается в один шаг")).with_help(text!(
                "write a number as a step for each digit, and a code as two hex digits",
                "число пишется по цифре на шаг, а код — двумя шестнадцатеричными цифрами",
            ))
        };
    }
    if let Some(labels) = labels.filter(|_| is_name(written)) {
        let spelled =
            labels.iter().min_by_key(|(label, _)| strsim::osa_distance(label, &folded)).map(|(_, &name)| name);
        let error = error(text!("{shown} is neither a label nor an address", "{shown} — не метка и не адрес"));
        return error.with_help(spelled.map_or_else(
            || text!("an address is two digits, such as 07", "адрес — это две цифры, например 07"),
            spelling::suggestion,
        ));
    }
    let message = match spelling::stem(&folded) {
        Some(_) => {
            text!("{shown} needs a register, 0 to 9 or a to e", "в {shown} нужен регистр: от 0 до 9 или от a до e")
        }
        None => text!("{shown} is not an instruction", "{shown} — не команда"),
    };
    let (distance, nearest) = spelling::nearest(written);
    error(message).with_help(if distance > 2 && is_wordy(written) {
        text!(
            "the nearest valid spelling is `{nearest}`; if this is a note, put `;` before it",
            "ближайшее верное написание — `{nearest}`; если это примечание, поставьте перед ним `;`",
        )
    } else {
        spelling::suggestion(&nearest)
    })
}

/// What authors write where the reader is to supply a step: `...`, `XX`, `4(5)`.
pub fn is_placeholder(folded: &str) -> bool {
    let repeats = |mark| folded.len() > 1 && folded.chars().all(|character| character == mark);
    ['.', 'X', 'N', '?'].into_iter().any(repeats) || folded == "?" || (folded.contains('(') && folded.ends_with(')'))
}
