//! What is printed on and above each key.

use crate::machine::{Key, Model};

pub const COLUMNS: usize = 5;

/// One key of the panel. In its labels, an arrow before a line break stands above the letters.
pub struct Cap {
    pub key: Key,
    pub label: &'static str,
    /// What the key does after F.
    pub yellow: Option<&'static str>,
    blue: Option<&'static str>,
    /// The end of the ids of its messages.
    pub id: &'static str,
}

impl Cap {
    /// What the key does after К. The MK-54 lacks the chip that has the blue functions.
    pub fn blue(&self, model: Model) -> Option<&'static str> {
        if model == Model::Mk61 || self.key == Key::D0 { self.blue } else { None }
    }

    /// The letter of the register that the key stands for.
    pub fn register(&self, model: Model) -> Option<char> {
        let nibble = self.key.nibble().filter(|&nibble| (10..model.registers()).contains(&nibble.into()))?;
        char::from_digit(nibble.into(), 16)
    }
}

/// A label on one line, as running text spells it.
pub fn spelled(label: &str) -> String {
    match label.split_once('\n') {
        Some((arrow, "ШГ")) => format!("ШГ{arrow}"),
        _ => label.replace('\n', ""),
    }
}

const fn cap(key: Key, id: &'static str, label: &'static str, yellow: &'static str, blue: &'static str) -> Cap {
    const fn printed(legend: &'static str) -> Option<&'static str> {
        if legend.is_empty() { None } else { Some(legend) }
    }
    Cap { key, label, yellow: printed(yellow), blue: printed(blue), id }
}

/// Row by row from the top.
pub const CAPS: [Cap; 30] = [
    cap(Key::F, "f", "F", "", ""),
    cap(Key::StepForward, "forward", "→\nШГ", "x<0", ""),
    cap(Key::StepBack, "back", "←\nШГ", "x=0", ""),
    cap(Key::Return, "return", "В/О", "x≥0", ""),
    cap(Key::RunStop, "run", "С/П", "x≠0", ""),
    cap(Key::K, "k", "К", "", ""),
    cap(Key::Recall, "recall", "П→x", "L0", ""),
    cap(Key::Store, "store", "x→П", "L1", ""),
    cap(Key::Goto, "goto", "БП", "L2", ""),
    cap(Key::Call, "call", "ПП", "L3", ""),
    cap(Key::D7, "7", "7", "sin", "[x]"),
    cap(Key::D8, "8", "8", "cos", "{x}"),
    cap(Key::D9, "9", "9", "tg", "max"),
    cap(Key::Subtract, "subtract", "−", "√", ""),
    cap(Key::Divide, "divide", "÷", "1/x", ""),
    cap(Key::D4, "4", "4", "sin⁻¹", "|x|"),
    cap(Key::D5, "5", "5", "cos⁻¹", "ЗН"),
    cap(Key::D6, "6", "6", "tg⁻¹", "←\n°′"),
    cap(Key::Add, "add", "+", "π", "→\n°′"),
    cap(Key::Multiply, "multiply", "×", "x²", ""),
    cap(Key::D1, "1", "1", "eˣ", ""),
    cap(Key::D2, "2", "2", "lg", ""),
    cap(Key::D3, "3", "3", "ln", "←\n°′″"),
    cap(Key::Swap, "swap", "↔", "xʸ", "→\n°′″"),
    cap(Key::Enter, "enter", "В↑", "Вx", "СЧ"),
    cap(Key::D0, "0", "0", "10ˣ", "НОП"),
    cap(Key::Point, "point", "·", "↻", "∧"),
    cap(Key::Negate, "negate", "/−/", "АВТ", "∨"),
    cap(Key::Exponent, "exponent", "ВП", "ПРГ", "⊕"),
    cap(Key::Clear, "clear", "Сx", "CF", "ИНВ"),
];
