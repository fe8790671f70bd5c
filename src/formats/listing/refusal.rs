//! Names the cause when a word is not a step.

use std::collections::BTreeMap;

use super::words::{Word, is_name, is_placeholder, is_wordy, span_of};
use crate::diagnostic::{Diagnostic, Source, quoted};
use crate::formats::spelling::{self, fold};
use crate::machine::{Address, text};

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
            let written = shown.trim_matches('`');
            error(text!("{shown} does not fit in one step", "{shown} не помещается в один шаг")).with_help(text!(
                "write `={written}` for the steps that type the number, or a step for each digit",
                "пишите `={written}`, и число разложится на шаги, или по цифре на шаг",
            ))
        };
    }
    if let Some(labels) = labels
        && is_name(written)
    {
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

pub fn wrong_address(source: Source, word: Word, written: usize, here: usize) -> Diagnostic {
    let (written, here) = (Address::of_step(written), Address::of_step(here));
    source.error(word.span(), text!("this is step {here}, not {written}", "это шаг {here}, а не {written}"))
}

/// The warning for a bare `INV`, which other calculators' users write for the reciprocal.
pub fn bare_inverse(source: Source, word: Word) -> Option<Diagnostic> {
    (fold(word.text) == "INV").then(|| {
        let shown = quoted(word.text);
        let message = text!(
            "{shown} is read as `К ИНВ`, which inverts bits; for the reciprocal, write `F 1/x`",
            "{shown} прочитано как `К ИНВ`, поразрядная инверсия; если нужна обратная величина, пишите `F 1/x`",
        );
        source.error(word.span(), message).warning()
    })
}

/// The warning for `F0` to `FE`, which are codes although they look like `F` and a key.
pub fn unnamed_code(source: Source, word: Word, byte: u8) -> Option<Diagnostic> {
    let shown = quoted(word.text);
    let message = text!(
        "{shown} is read as the code {byte:02X}, which does nothing; if it is `F` and a key, name the function",
        "{shown} прочитано как код {byte:02X}, который ничего не делает; если это `F` и клавиша, назовите функцию",
    );
    (0xF0..=0xFE).contains(&byte).then(|| source.error(word.span(), message).warning())
}
