//! Finds the instruction that a word names, however it was typed.

use std::collections::HashMap;
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;

use super::mnemonics::{Notation, PLAIN, Row, STEMS, mnemonic};
use crate::machine::{Address, Key, Model, Opcode, Text, text};

/// How many characters of a word are compared. No spelling comes near it.
const LONGEST: usize = 48;

pub(crate) const EXPONENTIAL: Opcode = Opcode(0x16);

/// Each folded spelling, with its code and the way the table writes it.
type Index = HashMap<String, (u8, String)>;

static PLAIN_INDEX: LazyLock<Index> = LazyLock::new(|| index(PLAIN));
static STEM_INDEX: LazyLock<Index> = LazyLock::new(|| index(STEMS));

fn index(rows: &[Row]) -> Index {
    let mut index = Index::new();
    for &(code, names, others) in rows {
        let prefix = Opcode(code).keys().map(|keys| keys[0]).filter(|key| matches!(key, Key::F | Key::K));
        let mut spellings: Vec<String> = names.into_iter().chain(others.split_whitespace()).map(Into::into).collect();
        // The code 3E stands in for a name, and is read as any other raw byte is.
        spellings.retain(|spelling| *spelling != Opcode(code).to_string());
        if let Some(prefix) = prefix.map(Key::label) {
            let bare =
                others.split_whitespace().filter(|other| !fold(other).starts_with(prefix) && !other.ends_with('['));
            spellings.extend(bare.map(|other| format!("{prefix} {other}")));
        }
        for spelling in spellings {
            for variant in variants(&fold(&spelling)) {
                let (known, _) = index.entry(variant).or_insert((code, spelling.clone()));
                debug_assert_eq!(*known, code, "{spelling} has two meanings");
            }
        }
    }
    index
}

/// The other ways of writing a comparison or an arrow, and the letter O for a final zero.
fn variants(folded: &str) -> Vec<String> {
    const SIGNS: [(&str, &str); 7] =
        [("!=", "#"), ("!=", "<>"), ("!=", "/="), ("!=", "=/="), (">=", "~"), (">=", ">/="), (">=", "=>")];
    let mut all = vec![folded.to_owned()];
    all.extend(SIGNS.iter().filter(|(sign, _)| folded.contains(sign)).map(|(sign, other)| folded.replace(sign, other)));
    if let Some((from, to)) = folded.split_once("->")
        && from.ends_with(char::is_alphabetic)
        && to.starts_with(char::is_alphabetic)
    {
        all.extend(["-", ">"].map(|arrow| format!("{from}{arrow}{to}")));
    }
    if folded.ends_with("L0") || (folded.ends_with('0') && folded.contains('X')) {
        all.extend(all.clone().iter().map(|variant| format!("{}O", &variant[..variant.len() - 1])));
    }
    all
}

/// Characters that take no room, and come along with text copied from the web.
pub(crate) const fn is_invisible(character: char) -> bool {
    matches!(character, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FE0E}' | '\u{FE0F}' | '\u{FEFF}')
}

/// The form in which spellings are compared: upper case, no spaces, Latin for look-alikes, ASCII for signs.
pub(crate) fn fold(word: &str) -> String {
    // A lone capital pi comes from upper-casing `π`. Within a word it stands for the Cyrillic letter.
    if word == "Π" {
        return "PI".to_owned();
    }
    let mut folded = String::new();
    let add = |character: char| match (sign(character), character) {
        (Some(plain), _) => folded.push_str(plain),
        (None, '!'..='~' | 'А'..='Я') => folded.push(latin(character.to_ascii_uppercase())),
        (None, 'а'..='я') => folded.extend(character.to_uppercase().map(latin)),
        (None, _) => folded.extend(character.nfkc().flat_map(char::to_uppercase).map(latin)),
    };
    let visible = word.chars().filter(|&character| !character.is_whitespace() && !is_invisible(character));
    // Some systems store `≠` and `й` as two characters each.
    if word.contains(|character| ('\u{300}'..='\u{36F}').contains(&character)) {
        visible.take(LONGEST).nfc().for_each(add);
    } else {
        visible.take(LONGEST).for_each(add);
    }
    if folded.contains("''") { folded.replace("''", "\"") } else { folded }
}

const fn sign(character: char) -> Option<&'static str> {
    Some(match character {
        '\u{2010}'..='\u{2015}' | '−' | '─' => "-",
        '×' | '✕' | '⨯' => "X",
        '⋅' | '·' | '∙' | '∗' => "*",
        '÷' | '∕' | '⁄' => "/",
        '→' | '⟶' | '➔' | '⇒' => "->",
        '←' | '⟵' => "<-",
        '↔' | '⟷' | '⇔' | '⇄' | '⇆' => "<->",
        '↑' | '⬆' | 'ˆ' => "^",
        '≠' => "!=",
        '≥' | '⩾' | '≧' => ">=",
        '²' => "^2",
        'ˣ' => "^X",
        'ʸ' => "^Y",
        '⁻' | 'ᐨ' => "^-",
        'π' => "PI",
        '⟳' | '⥁' | 'Ѻ' | 'ѻ' | '↺' | '⟲' | '○' => "↻",
        'Λ' | 'λ' | 'Ʌ' | 'ʌ' | '⋀' => "∧",
        '⋁' => "∨",
        '⨁' => "⊕",
        'º' | '˚' => "°",
        '′' | '’' | '‘' | '´' => "'",
        '″' | '”' | '“' => "\"",
        _ => return None,
    })
}

const fn latin(capital: char) -> char {
    match capital {
        'А' => 'A',
        'В' => 'B',
        'С' => 'C',
        'Е' => 'E',
        'К' => 'K',
        'М' => 'M',
        'Н' => 'H',
        'О' => 'O',
        'Р' => 'P',
        'Т' => 'T',
        'У' => 'Y',
        'Х' => 'X',
        'І' => 'I',
        'Π' => 'П',
        other => other,
    }
}

/// A folded hex digit. Cyrillic letters go by shape, but `Б` is b too, and `Г` is the tube's d.
pub(crate) fn nibble(folded: char) -> Option<u8> {
    match folded {
        'Б' => Some(0xB),
        'Д' | 'Г' => Some(0xD),
        _ => folded.to_digit(16).map(|digit| digit as u8),
    }
}

/// A folded register name. `↑` is the key that stands for e.
pub(crate) fn register(folded: char) -> Option<u8> {
    match folded {
        'O' => Some(0),
        '^' => Some(0xE),
        _ => nibble(folded).filter(|&register| register < 0xF),
    }
}

fn two_nibbles(folded: &str, read: impl Fn(char) -> Option<u8>) -> Option<u8> {
    let mut characters = folded.chars();
    let (high, low) = (read(characters.next()?)?, read(characters.next()?)?);
    characters.next().is_none().then_some((high << 4) | low)
}

/// Two hex digits.
pub(crate) fn hex_byte(folded: &str) -> Option<u8> {
    two_nibbles(folded, nibble)
}

/// Two hex digits, which may be written as the tube shows them or as they are keyed: `-` or `.` for A, `L` for B.
pub(crate) fn shown_byte(folded: &str) -> Option<u8> {
    two_nibbles(folded, |character| match character {
        '-' | '.' => Some(0xA),
        'L' => Some(0xB),
        _ => nibble(character),
    })
}

/// Whether a word is `Fe`, which is `F eˣ` with its raised x lost. In capitals it is the code FE.
pub(crate) fn is_bare_exponential(word: &str) -> bool {
    matches!(word, "Fe" | "Fе")
}

/// What a folded word puts in the cell after a jump.
pub(crate) fn address_cell(folded: &str) -> Option<u8> {
    let decimal = || folded.parse().ok().filter(|&step| step < Model::Mk61.steps() && !folded.starts_with('+'));
    hex_byte(folded)
        .or_else(|| instruction(folded).map(|opcode| opcode.0))
        .or_else(|| shown_byte(folded))
        .or_else(|| folded.parse().ok().and_then(nibble))
        .or_else(|| decimal().map(|step| Address::of_step(step).0))
}

/// The code for register 0 of an instruction that still lacks its register.
pub(crate) fn stem(folded: &str) -> Option<Opcode> {
    STEM_INDEX.get(folded).map(|&(code, _)| Opcode(code))
}

/// The instruction that a folded word names. Raw bytes are not names.
pub(crate) fn instruction(folded: &str) -> Option<Opcode> {
    if let &[digit @ b'0'..=b'9'] = folded.as_bytes() {
        return Some(Opcode(digit - b'0'));
    }
    if let Some(&(code, _)) = PLAIN_INDEX.get(folded) {
        return Some(Opcode(code));
    }
    let mut characters = folded.strip_suffix(']').unwrap_or(folded).chars();
    let register = register(characters.next_back()?)?;
    let start = characters.as_str();
    if start.ends_with('[') != folded.ends_with(']') {
        return None;
    }
    stem(start).map(|base| Opcode(base.0 + register))
}

/// The function that `F` and the cap of its key name, as in `F,` for `F ↻`. `F7` is a code, and `F:` a label.
pub(crate) fn by_its_key(folded: &str) -> Option<Opcode> {
    const FUNCTIONS: [u8; 7] = [0x0F, 0x20, 0x21, 0x22, 0x23, 0x24, 0x25];
    let cap = folded.strip_prefix('F').filter(|&cap| cap != ":")?;
    let [key] = instruction(cap)?.keys()?[..] else { return None };
    FUNCTIONS.map(Opcode).into_iter().find(|function| function.keys().is_some_and(|keys| keys == [Key::F, key]))
}

/// What a folded word names in a listing. Among keys in a sentence, `F,` is only `F`.
pub(crate) fn step(folded: &str) -> Option<Opcode> {
    instruction(folded).or_else(|| by_its_key(folded))
}

/// Whether a folded word is the Б3-34's `КИП↑` or one of its kin.
pub(crate) fn uses_arrow_register(folded: &str) -> bool {
    folded.strip_suffix('^').and_then(stem).is_some()
}

/// Whether some valid spelling is within this many edits. Unlike [`nearest`], it is quick enough for every word.
pub(crate) fn is_near(word: &str, edits: usize) -> bool {
    fn letters(text: &str) -> u128 {
        text.chars().fold(0, |set, letter| set | 1 << (u32::from(letter) % 127))
    }
    fn with_letters(index: &'static Index) -> Vec<(&'static str, u128)> {
        index.keys().filter(|key| !key.ends_with('[')).map(|key| (key.as_str(), letters(key))).collect()
    }
    static WHOLE: LazyLock<Vec<(&str, u128)>> = LazyLock::new(|| with_letters(&PLAIN_INDEX));
    static STARTS: LazyLock<Vec<(&str, u128)>> = LazyLock::new(|| with_letters(&STEM_INDEX));

    let folded = fold(word);
    let register = format!("{:X}", folded.chars().next_back().and_then(register).unwrap_or(0));
    let own = letters(&folded);
    let any_near = |keys: &[(&str, u128)], ending: &str| {
        let added = letters(ending);
        // One edit takes away at most one letter and brings in at most one.
        let may_be = |theirs: u128| (own & !theirs).count_ones().max((theirs & !own).count_ones()) as usize <= edits;
        keys.iter().any(|(key, theirs)| {
            may_be(theirs | added) && strsim::osa_distance(&format!("{key}{ending}"), &folded) <= edits
        })
    };
    any_near(&WHOLE, "") || any_near(&STARTS, &register)
}

/// The valid spelling that is fewest edits away, and how many edits that is.
pub(crate) fn nearest(word: &str) -> (usize, String) {
    let folded = fold(word);
    let register = folded.chars().next_back().and_then(register).unwrap_or(0);
    let plain = PLAIN_INDEX.iter().map(|(key, (code, spelling))| (key.clone(), *code, spelling.clone()));
    let stems = STEM_INDEX.iter().filter(|(key, _)| !key.ends_with('[')).map(|(key, (code, spelling))| {
        (format!("{key}{register:X}"), code + register, format!("{spelling}{register:X}"))
    });
    let ranked = plain.chain(stems).map(|(key, code, spelling)| {
        let shared_start = key.chars().zip(folded.chars()).take_while(|(a, b)| a == b).count();
        let is_rare = Notation::ALL.iter().all(|&notation| fold(&mnemonic(Opcode(code), notation)) != key);
        let length_gap = key.chars().count().abs_diff(folded.chars().count());
        (strsim::osa_distance(&key, &folded), std::cmp::Reverse(shared_start), is_rare, length_gap, code, spelling)
    });
    ranked.min().map(|(distance, .., spelling)| (distance, spelling)).unwrap_or_default()
}

pub(crate) fn suggestion(spelling: &str) -> Text {
    text!("the nearest valid spelling is `{spelling}`", "ближайшее верное написание — `{spelling}`")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_that_we_write_is_read_back() {
        for notation in Notation::ALL {
            for opcode in (0..=255).map(Opcode) {
                let name = mnemonic(opcode, notation);
                let folded = fold(&name);
                assert_eq!(instruction(&folded).or(hex_byte(&folded).map(Opcode)), Some(opcode), "{name}");
                assert!(name.is_ascii() || notation != Notation::Ascii, "{name}");
            }
        }
    }

    #[test]
    fn no_name_but_ee_hides_a_raw_byte() {
        let hidden: Vec<u8> = (0..=255).filter(|byte| instruction(&format!("{byte:02X}")).is_some()).collect();
        assert_eq!(hidden, [0xEE]);
    }

    #[test]
    fn slips_lead_to_the_word_that_was_meant() {
        for (slip, meant) in [("Fsni", "F sin"), ("БЛ", "БП"), ("ИПП5", "ИП5"), ("GOTP", "GOTO"), ("С/Л", "С/П")]
        {
            assert_eq!(nearest(slip), (1, meant.to_owned()), "{slip}");
        }
    }
}
