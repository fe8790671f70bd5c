//! Which letter of a game's alphabet a key of the computer means.

use crate::gui::Stroke;
use crate::package::word_list::in_alphabet;

/// What a Russian keyboard has on the keys of a US one.
const US: &str = "QWERTYUIOP[]ASDFGHJKL;'ZXCVBNM,.`";
const RUSSIAN: &str = "ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮЁ";

/// The letter that it types. In a layout that lacks the alphabet, it is the one that is printed on the key.
pub fn letter_of(stroke: &Stroke, alphabet: &str) -> Option<char> {
    let typed = stroke.typed.and_then(|typed| typed.to_uppercase().next());
    let us = stroke.place.symbol_or_name().parse::<char>().ok();
    let russian = US.chars().zip(RUSSIAN.chars()).find(|&(key, _)| Some(key) == us).map(|(_, letter)| letter);
    [typed, us, russian].into_iter().flatten().find_map(|letter| in_alphabet(letter, alphabet))
}

/// Whether the key writes something, or moves about a word.
pub fn is_for_typing(stroke: &Stroke) -> bool {
    use egui::Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Backspace, Delete, Enter, Escape, Space};
    stroke.typed.is_some()
        || stroke.place.symbol_or_name().chars().count() == 1
        || [Enter, Space, Backspace, Delete, Escape, ArrowUp, ArrowDown, ArrowLeft, ArrowRight].contains(&stroke.place)
}

#[cfg(test)]
mod tests {
    use egui::Key;

    use super::*;

    #[test]
    fn either_layout_types_either_alphabet() {
        let letter = |place, typed, alphabet| {
            letter_of(&Stroke { place, typed: Some(typed), pressed: true, repeat: false, shift: false }, alphabet)
        };
        assert_eq!([letter(Key::Comma, ',', "АБЕ"), letter(Key::Backtick, 'ё', "АБЕ")], [Some('Б'), Some('Е')]);
        assert_eq!([letter(Key::A, 'ф', "AB"), letter(Key::Num1, '1', "AB")], [Some('A'), None]);
    }
}
