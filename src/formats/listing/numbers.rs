//! Numbers that are written whole among steps without addresses, as in `ИП4 12 ×`.
//!
//! Other emulators take `12` for the code of `×`. People mean twelve, which takes a step more and moves what follows.

use std::ops::Range;

use super::words::Word;
use crate::diagnostic::{Diagnostic, Source, quoted};
use crate::formats::mnemonics::{Notation, mnemonic};
use crate::formats::spelling::{self, fold};
use crate::machine::{Address, Language, Opcode, Text, text};

const POINT: u8 = 0x0A;
const MOST_DIGITS: usize = 8;
/// `К x≠0`, `К БП`, `К x≥0`, `К ПП`, `К x<0` and `К x=0`.
const INDIRECT_JUMPS: [u8; 6] = [0x70, 0x80, 0x90, 0xA0, 0xC0, 0xE0];

/// The steps that type `12`, `100` or `0,5`. A zero in front, as in `05`, makes it a code.
pub fn steps_of(word: &str) -> Option<Vec<u8>> {
    let folded = fold(word).replace(',', ".");
    let (whole, fraction) = folded.split_once('.').unwrap_or((&folded, ""));
    let digits = format!("{whole}{fraction}");
    let is_number = (2..=MOST_DIGITS).contains(&digits.len())
        && digits.bytes().all(|digit| digit.is_ascii_digit())
        && !folded.ends_with('.')
        && (whole == "0" || whole.starts_with(|first| first != '0'));
    is_number.then(|| folded.chars().map(|character| spelling::nibble(character).unwrap_or(POINT)).collect())
}

/// A number that has been put on a page.
#[derive(Clone, Debug)]
pub struct WholeNumber<'a> {
    pub word: Word<'a>,
    pub steps: Range<usize>,
}

impl WholeNumber<'_> {
    /// The instruction that has this number for its code.
    fn as_code(&self) -> Option<String> {
        spelling::hex_byte(&fold(self.word.text)).map(|byte| mnemonic(Opcode(byte), Notation::Mk61))
    }

    pub fn warning(&self, source: Source) -> Option<Diagnostic> {
        let (digits, name) = (self.word.text, self.as_code()?);
        let message = text!(
            "`{digits}` is read as the number {digits}, in two steps; if it is a code, write `{name}`",
            "`{digits}` прочитано как число {digits}, в два шага; если это код, пишите `{name}`",
        );
        Some(source.error(self.word.span(), message).warning())
    }

    /// `doubt` says what is wrong with taking it for a number.
    fn refusal(&self, source: Source, doubt: &Text) -> Diagnostic {
        let (digits, shown) = (self.word.text, quoted(self.word.text));
        let [english, russian] = [Language::English, Language::Russian].map(|language| doubt.get(language));
        let Some(name) = self.as_code() else {
            let message = text!(
                "{shown} does not fit in one step, and {english}",
                "{shown} не помещается в один шаг, а {russian}"
            );
            let help = text!("write `={digits}`, or a step for each digit", "пишите `={digits}` или по цифре на шаг");
            return source.error(self.word.span(), message).with_help(help);
        };
        let message = text!(
            "{shown} is either the code of `{name}`, in one step, or the number {digits}, in two, and {english}",
            "{shown} — либо код команды `{name}`, один шаг, либо число {digits}, два шага, а {russian}",
        );
        let help = text!(
            "write `{name}` for the instruction; for the number, `={digits}` or a step for each digit",
            "если это команда, пишите `{name}`; если число — `={digits}` или по цифре на шаг",
        );
        source.error(self.word.span(), message).with_help(help)
    }

    /// For a later `07:` that does not hold.
    pub fn moves_address(&self, source: Source, step: usize) -> Diagnostic {
        let step = Address::of_step(step);
        self.refusal(source, &text!("the number moves the step marked {step}", "число сдвигает шаг с пометкой {step}"))
    }
}

/// Refuses a number that could move a jump's target, or that runs into other digits.
///
/// `names_label` says whether an address cell holds a label, which moves with its step.
pub fn check(
    source: Source,
    code: &[u8],
    numbers: &[WholeNumber],
    names_label: impl Fn(usize) -> bool,
) -> Result<(), Diagnostic> {
    let Some(first) = numbers.first() else { return Ok(()) };
    let mut is_address = vec![false; code.len()];
    for step in 1..code.len() {
        is_address[step] = !is_address[step - 1] && Opcode(code[step - 1]).takes_address();
    }
    let is_digit = |step: usize| code.get(step).is_some_and(|&byte| byte <= 9 && !is_address[step]);
    let runs_on =
        |number: &&WholeNumber| number.steps.start.checked_sub(1).is_some_and(is_digit) || is_digit(number.steps.end);
    if let Some(number) = numbers.iter().find(runs_on) {
        let doubt = text!("the number would run into the digits beside it", "число слилось бы с соседними цифрами");
        return Err(number.refusal(source, &doubt));
    }
    for (step, &byte) in code.iter().enumerate() {
        let target = Address(byte);
        if is_address[step] && !names_label(step) && target.step() > first.steps.start {
            let doubt = text!(
                "the number would move the target of the jump to {target}",
                "число сдвинуло бы цель перехода на {target}"
            );
            return Err(first.refusal(source, &doubt));
        }
        if !is_address[step] && INDIRECT_JUMPS.contains(&(byte & 0xF0)) {
            let jump = mnemonic(Opcode(byte), Notation::Mk61);
            let doubt =
                text!("the number could move the target of `{jump}`", "число могло бы сдвинуть цель перехода `{jump}`");
            return Err(first.refusal(source, &doubt));
        }
    }
    Ok(())
}
