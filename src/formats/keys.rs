//! Key scripts: words that stand for key presses.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::listing;
use super::spelling::{self, fold};
use crate::diagnostic::{Diagnostic, Source, quoted};
use crate::machine::{Address, Angle, Key, Mk52Control, Number, Opcode, Text, text};

/// How many digits the calculator takes before it ignores the rest.
const MANTISSA_DIGITS: usize = 8;

/// One thing that a key script does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Taps a key.
    Key(Key),
    /// Moves the angle switch.
    Angle(Angle),
    /// Taps one of the MK-52's own keys, or moves one of its own switches.
    Mk52(Mk52Control),
}

/// What the keyboard has beyond labels and instructions.
const OTHER_WORDS: [(&str, &[Key]); 5] = [
    ("ПРГ PRG", &[Key::F, Key::Exponent]),
    ("АВТ AVT AUTO", &[Key::F, Key::Negate]),
    ("CF", &[Key::F, Key::Clear]),
    ("→ШГ ШГ> ШГ+", &[Key::StepForward]),
    ("←ШГ ШГ< <ШГ ШГ-", &[Key::StepBack]),
];

static KEY_NAMES: LazyLock<HashMap<String, Key>> = LazyLock::new(|| {
    Key::ALL.into_iter().flat_map(|key| [key.label(), key.ascii_name()].map(|name| (fold(name), key))).collect()
});

static MK52_WORDS: LazyLock<HashMap<String, Mk52Control>> = LazyLock::new(|| {
    let (address, transfer) = (Mk52Control::Address, Mk52Control::Transfer);
    let printed = [("A↑", address), ("↑↓", transfer), ("⇅", transfer), ("↕", transfer)];
    let names = Mk52Control::ALL.map(|control| (control.name(), control));
    names.into_iter().chain(printed).map(|(name, control)| (fold(name), control)).collect()
});

/// Reads a key script: keys, instructions as listings spell them, numbers to type, and `rad`, `grad` or `deg`.
///
/// Remarks are skipped: anything in round brackets, and prose after a `;` that has a space before it.
/// `source_name` says in an error where the script came from.
///
/// ```
/// use mk61::Key;
/// use mk61::formats::{Action, parse_keys};
///
/// let keys = [Key::D0, Key::Point, Key::D5, Key::F, Key::D7];
/// assert_eq!(parse_keys("example", ".5 F sin")?, keys.map(Action::Key));
/// # Ok::<(), mk61::formats::Diagnostic>(())
/// ```
pub fn parse_keys(source_name: &str, script: &str) -> Result<Vec<Action>, Diagnostic> {
    read_script(source_name, script, 1).map_err(|mut faults| faults.remove(0))
}

/// As [`parse_keys`], but goes on past a word that it does not understand, until it has met `most_faults` of them.
pub(crate) fn read_script(source_name: &str, script: &str, most_faults: usize) -> Result<Vec<Action>, Vec<Diagnostic>> {
    let source = Source { file: source_name, text: script };
    let (mut actions, mut keys, mut faults) = (Vec::new(), Vec::new(), Vec::new());
    let without_remarks = without_remarks(script);
    for word in words_of(&without_remarks) {
        let folded = fold(word.text);
        if let Some(angle) = Angle::ALL.into_iter().find(|angle| fold(angle.name()) == folded) {
            actions.push(Action::Angle(angle));
            continue;
        }
        if let Some(&control) = MK52_WORDS.get(folded.trim_end_matches([',', '.'])) {
            actions.push(Action::Mk52(control));
            continue;
        }
        let mut pressed = keys_for(word.text, &folded, &keys);
        // Manuals print keys in sentences.
        let bare = ["...", "…", ",", "."].into_iter().find_map(|ending| word.text.strip_suffix(ending));
        if let (Ok(None), Some(bare)) = (&pressed, bare) {
            pressed = if bare.is_empty() { Ok(Some(Vec::new())) } else { keys_for(bare, &fold(bare), &keys) };
        }
        match pressed {
            Ok(Some(pressed)) => {
                actions.extend(pressed.iter().copied().map(Action::Key));
                keys.extend(pressed);
            }
            Ok(None) => faults.push(unknown(source, word)),
            Err(message) => faults.push(source.error(word.span(), message)),
        }
        if faults.len() >= most_faults {
            break;
        }
    }
    if faults.is_empty() { Ok(actions) } else { Err(faults) }
}

/// The keys that one word stands for after the `earlier` ones. Bare codes such as `4A` are left out.
pub(crate) fn keys_of_word(word: &str, earlier: &[Key]) -> Option<Vec<Key>> {
    let folded = fold(word);
    let is_code = spelling::hex_byte(&folded).is_some() && Typed::read(word).is_none() && !awaits_address(earlier);
    keys_for(word, &folded, earlier).ok().flatten().filter(|_| !is_code)
}

/// Whether a word is a number to type.
pub(crate) fn is_number(word: &str) -> bool {
    Typed::read(word).is_some()
}

/// The script with spaces for its remarks, so that every word keeps its place: `100 (money) хП5 ; at the start`.
fn without_remarks(script: &str) -> String {
    let mut bytes = script.as_bytes().to_vec();
    for (offset, line) in listing::raw_lines(script) {
        let (mut depth, mut opened) = (0_usize, 0);
        for (at, character) in line.char_indices() {
            let is_set_off = || at == 0 || line[..at].ends_with(char::is_whitespace);
            match character {
                '(' if depth > 0 || is_set_off() => {
                    opened = if depth == 0 { at } else { opened };
                    depth += 1;
                }
                ')' if depth > 0 => {
                    depth -= 1;
                    // `(+)` is a key.
                    if depth == 0 && spelling::instruction(&fold(&line[opened..=at])).is_none() {
                        bytes[offset + opened..=offset + at].fill(b' ');
                    }
                }
                ';' if depth == 0 && is_set_off() && is_remark(&line[at + 1..]) => {
                    bytes[offset + at..offset + line.len()].fill(b' ');
                    break;
                }
                _ => {}
            }
        }
    }
    String::from_utf8(bytes).expect("only whole characters were replaced")
}

/// Whether the rest of a line is prose with no keys in it, and no slip for one.
fn is_remark(rest: &str) -> bool {
    const MOST_WORDS: usize = 40;
    let mut words = rest.split_whitespace().map(|word| word.trim_end_matches([',', '.', ';']));
    let is_prose = |word: &str| word.chars().count() > 2 && word.chars().skip(1).take(2).all(char::is_lowercase);
    let is_key = |word: &str| word.chars().count() > 2 && !is_number(word) && keys_of_word(word, &[]).is_some();
    words.clone().next().is_some_and(|first| is_prose(first) && nearest_name(first).is_none())
        && words.clone().nth(MOST_WORDS).is_none()
        && !words.any(is_key)
}

/// Without `#` comments, the semicolons that part groups of keys, or the brackets around keys.
fn words_of(script: &str) -> Vec<listing::Word<'_>> {
    let in_line = |(offset, line)| listing::words(line, offset).take_while(|word| !word.text.starts_with('#'));
    let words: Vec<_> = listing::raw_lines(script).flat_map(in_line).flat_map(|word| word.split(';')).collect();
    if words.iter().any(|&word| listing::is_wrapped_key(word)) { listing::unwrapped(&words) } else { words }
}

/// Whether pasted text could be keys to press. Step numbers and rows of codes make it a listing.
pub(crate) fn could_be_keys(text: &str) -> bool {
    const FEWEST_CODES: usize = 6;
    let words = words_of(text);
    let is_dump =
        words.len() >= FEWEST_CODES && words.iter().all(|word| spelling::hex_byte(&fold(word.text)).is_some());
    let line_starts = listing::raw_lines(text).filter_map(|(_, line)| listing::words(line, 0).next());
    let is_numbered = line_starts.take(2).map(|word| word.text.trim_end_matches('.')).eq(["00", "01"]);
    let has_address = words.first().is_some_and(|word| word.text == "00.");
    !(words.is_empty() || is_dump || is_numbered || has_address) && parse_keys("", text).is_ok()
}

fn keys_for(word: &str, folded: &str, earlier: &[Key]) -> Result<Option<Vec<Key>>, Text> {
    if let Some(&key) = KEY_NAMES.get(folded) {
        return Ok(Some(vec![key]));
    }
    if spelling::is_bare_exponential(word) {
        return Ok(spelling::EXPONENTIAL.keys());
    }
    if let Some(keys) = continuation(folded, earlier).or_else(|| named(folded)) {
        return Ok(Some(keys));
    }
    if let Some(number) = Typed::read(word) {
        return number.keys(word).map(Some);
    }
    // `1e` is far more likely half a number than the code of `F tg`.
    let raw = spelling::hex_byte(folded).filter(|byte| byte & 0xF != 0xE || *byte > 0x9F).map(Opcode);
    match spelling::instruction(folded).or(raw) {
        Some(opcode) => opcode.keys().map(Some).ok_or_else(|| no_keys(opcode)),
        None => Ok(None),
    }
}

pub(crate) fn no_keys(opcode: Opcode) -> Text {
    text!("no keys give the code {opcode}", "код {opcode} нельзя набрать с клавиатуры")
}

fn awaits_address(earlier: &[Key]) -> bool {
    use Key::*;
    match earlier {
        [.., K, _] => false,
        [.., Goto | Call] | [.., F, RunStop | Return | Store | StepForward | Recall | StepBack] => true,
        _ => false,
    }
}

/// A word that finishes what earlier keys began: a function after its prefix, a register, or an address.
fn continuation(folded: &str, earlier: &[Key]) -> Option<Vec<Key>> {
    use Key::*;
    let register = || folded.parse().ok().and_then(spelling::register).and_then(Key::for_nibble).map(|key| vec![key]);
    match *earlier {
        [.., prefix @ (F | K)] => {
            let whole = named(&format!("{}{folded}", prefix.label())).or_else(|| named(folded))?;
            whole.strip_prefix(&[prefix]).map(<[Key]>::to_vec)
        }
        _ if awaits_address(earlier) => {
            let decimal = folded.parse().ok().filter(|step| (100..105).contains(step)).map(Address::of_step);
            let byte = decimal.map(|address| address.0).or_else(|| spelling::hex_byte(folded));
            // `ПП` also runs one step, and a number may follow that, so only after a true jump is `-1` an address.
            let byte = match earlier {
                [.., Call] if earlier.len() < 2 || earlier[earlier.len() - 2] != F => spelling::hex_byte(folded),
                _ => byte.or_else(|| spelling::shown_byte(folded)),
            };
            byte.and_then(|byte| [byte >> 4, byte & 0xF].into_iter().map(Key::for_nibble).collect()).or_else(|| {
                folded.parse().ok().and_then(spelling::nibble).and_then(Key::for_nibble).map(|key| vec![key])
            })
        }
        [.., Store | Recall] | [.., K, RunStop | Goto | Return | Call | StepForward | StepBack] => register(),
        _ => None,
    }
}

/// An instruction with or without its register, a mode, or a prefix glued to a key.
fn named(folded: &str) -> Option<Vec<Key>> {
    if let Some(opcode) = spelling::instruction(folded) {
        return opcode.keys();
    }
    if !folded.ends_with('[')
        && let Some(mut keys) = spelling::stem(folded).and_then(Opcode::keys)
    {
        keys.pop();
        return Some(keys);
    }
    let other = |folded: &str| {
        let entry = OTHER_WORDS.iter().find(|(names, _)| names.split(' ').any(|name| fold(name) == folded));
        entry.map(|(_, keys)| keys.to_vec())
    };
    other(folded).or_else(|| {
        let (prefix, rest) =
            [Key::F, Key::K].into_iter().find_map(|key| Some((key, folded.strip_prefix(key.label())?)))?;
        other(rest).filter(|keys| keys[0] == prefix).or_else(|| Some(vec![prefix, *KEY_NAMES.get(rest)?]))
    })
}

fn unknown(source: Source, word: listing::Word) -> Diagnostic {
    let shown = quoted(word.text);
    let message =
        text!("{shown} is not a key, an instruction or a number", "{shown} — не клавиша, не команда и не число");
    let error = source.error(word.span(), message);
    match nearest_name(word.text) {
        Some(name) => error.with_help(spelling::suggestion(&name)),
        None => error,
    }
}

/// What a word may be a slip for: a spelling one edit away, or two if the word is long.
fn nearest_name(word: &str) -> Option<String> {
    let folded = fold(word);
    let most_edits = match folded.chars().count() {
        0..=1 => return None,
        2..=6 => 1,
        _ => 2,
    };
    let names = Key::ALL
        .into_iter()
        .flat_map(|key| [key.label(), key.ascii_name()])
        .chain(Angle::ALL.map(Angle::name))
        .chain(Mk52Control::ALL.map(Mk52Control::name));
    let keys = names.map(|name| (strsim::osa_distance(&fold(name), &folded), name.to_owned()));
    let instruction = spelling::is_near(word, most_edits).then(|| spelling::nearest(word));
    let (edits, name) = instruction.into_iter().chain(keys).min_by_key(|near| near.0)?;
    (edits <= most_edits).then_some(name)
}

/// A number, split into what is keyed before `ВП` and after it.
struct Typed {
    negative: bool,
    mantissa: String,
    exponent: Option<i64>,
}

impl Typed {
    fn read(word: &str) -> Option<Self> {
        let plain: String = word.chars().map(|character| fold(character.encode_utf8(&mut [0; 4]))).collect();
        let unsigned = plain.strip_prefix(['-', '+']).unwrap_or(&plain).replace(',', ".");
        let (mantissa, exponent) = match unsigned.split_once('E') {
            Some((mantissa, exponent)) => (mantissa, Some(exponent.parse().ok()?)),
            None => (unsigned.as_str(), None),
        };
        let digits = mantissa.replacen('.', "", 1);
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        // The point alone does not start a number.
        let mantissa = if mantissa.starts_with('.') { format!("0{mantissa}") } else { mantissa.to_owned() };
        is_number.then_some(Self { negative: plain.starts_with('-'), mantissa, exponent })
    }

    fn keys(mut self, word: &str) -> Result<Vec<Key>, Text> {
        let value: Number = format!("{}e{}", self.mantissa, self.exponent.unwrap_or(0)).parse().map_err(|_| {
            let shown = quoted(word);
            text!(
                "{shown} is out of range: the calculator holds 1e-99 to 9.9999999e99",
                "{shown} вне диапазона: калькулятор хранит числа от 1e-99 до 9,9999999e99",
            )
        })?;
        let too_long = self.mantissa.bytes().filter(u8::is_ascii_digit).count() > MANTISSA_DIGITS;
        if too_long || self.exponent.is_some_and(|exponent| exponent.abs() > 99) {
            let digits = format!("{:08X}", value.mantissa());
            self.mantissa = format!("{}.{}", &digits[..1], &digits[1..]);
            self.exponent = Some(i64::from(value.exponent())).filter(|&exponent| exponent != 0);
        }
        let key = |character: char| spelling::nibble(character).and_then(Key::for_nibble).unwrap_or(Key::Point);
        let mut keys: Vec<Key> = self.mantissa.chars().map(key).collect();
        keys.extend(self.negative.then_some(Key::Negate));
        // `ВП` turns a zero into a one.
        if let Some(exponent) = self.exponent
            && value != Number::ZERO
        {
            keys.push(Key::Exponent);
            keys.extend(exponent.abs().to_string().chars().map(key));
            keys.extend((exponent < 0).then_some(Key::Negate));
        }
        Ok(keys)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn step_numbers_and_rows_of_codes_are_not_keys() {
        for keys in ["10 хП2; Сх хП5 хП6;", "ИП1 Fx^2 С/П", "12 34"] {
            assert!(could_be_keys(keys), "{keys}");
        }
        for listing in ["00 ИП1\n01 С/П", "00. ИП1 С/П", "61 22 62 10 21 50", "loop: БП loop", " "] {
            assert!(!could_be_keys(listing), "{listing}");
        }
    }

    #[test]
    fn remarks_are_skipped_but_keys_and_slips_are_not() {
        for (printed, plain) in [
            ("100 (деньги (все); $) хП5", "100 хП5"),
            ("4 хП0 ; жизни, до 9\n5 хП1 ; 6 хП2 ; sin", "4 хП0 5 хП1 6 хП2 Fsin"),
            ("1 К (+) К(x) В/О С/П...", "1 K⊕ K{x} В/О С/П"),
        ] {
            assert_eq!(parse_keys("", printed), Ok(parse_keys("", plain).unwrap()), "{printed}");
        }
        for script in ["1 хП0 ; Fsni", "1 хП0 ; жизни хП4", "1 (open хП0"] {
            assert!(parse_keys("", script).is_err(), "{script}");
        }
    }

    #[test]
    fn every_unknown_word_is_named_and_only_a_slip_gets_a_spelling() {
        let script = "деньги хП5 Fsni";
        let faults = read_script("", script, 10).unwrap_err();
        let found: Vec<_> =
            faults.iter().map(|fault| (&script[fault.span().unwrap()], fault.help().is_some())).collect();
        assert_eq!(found, [("деньги", false), ("Fsni", true)]);
    }
}
