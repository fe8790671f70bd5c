//! Numbers as people type them on a computer, and as they copy them from one.

use egui::Key as Physical;

use super::keyboard::Stroke;
use super::request::Request;
use crate::host::Session;
use crate::machine::{Key, Number};

#[derive(Default)]
pub struct Typing {
    /// The last key was the `e` of `1.5e3`.
    is_after_e: bool,
}

/// What a key of the computer does within a number.
pub enum InNumber {
    Key(Key),
    TakeBack,
    Nothing,
}

impl InNumber {
    pub const fn request(self) -> Option<Request> {
        match self {
            Self::Key(key) => Some(Request::Tap(key)),
            Self::TakeBack => Some(Request::TakeBackDigit),
            Self::Nothing => None,
        }
    }
}

impl Typing {
    /// `None` if the stroke does what it `usually` does.
    pub fn read(&mut self, stroke: &Stroke, usually: &Request, session: &Session) -> Option<InNumber> {
        let is_e = matches!(stroke.typed, Some('e' | 'E' | 'е' | 'Е')) || stroke.place == Physical::E;
        let was_after_e = std::mem::replace(&mut self.is_after_e, is_e && session.is_typing_mantissa());
        let was_after_e = was_after_e && session.newest_key() == Some(Key::Exponent);
        match usually {
            _ if self.is_after_e => Some(InNumber::Key(Key::Exponent)),
            Request::Tap(Key::Subtract) if was_after_e => Some(InNumber::Key(Key::Negate)),
            Request::Tap(Key::Add) if was_after_e => Some(InNumber::Nothing),
            Request::Tap(Key::Clear) if stroke.place == Physical::Backspace => Some(InNumber::TakeBack),
            _ => None,
        }
    }
}

/// Also with its thousands set apart, as in `1 234,50`, `1,234.50` or `1.234.567`. A lone comma or point is decimal.
pub fn pasted_number(text: &str) -> Option<Number> {
    text.parse().ok().or_else(|| without_groups(text.trim())?.parse().ok())
}

fn without_groups(text: &str) -> Option<String> {
    let digits_start = text.find(|c: char| c.is_ascii_digit())?;
    let (sign, rest) = text.split_at(digits_start);
    let separator = rest.chars().find(|c| !c.is_ascii_digit())?;
    let is_space = matches!(separator, ' ' | '\u{A0}' | '\u{2007}' | '\u{2009}' | '\u{202F}');
    if !(is_space || matches!(separator, ',' | '.' | '\'' | '’' | '_')) || sign.contains(['.', ',']) {
        return None;
    }
    let whole_end = rest.find(|c: char| !c.is_ascii_digit() && c != separator).unwrap_or(rest.len());
    let (whole, fraction) = rest.split_at(whole_end);
    let mut groups = whole.split(separator);
    let starts_well = groups.next().is_some_and(|first| first.len() <= 3 && !first.starts_with('0'));
    (starts_well && groups.all(|group| group.len() == 3))
        .then(|| format!("{sign}{}{fraction}", whole.replace(separator, "")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_may_be_set_apart_in_any_of_the_usual_ways() {
        let read = |text| pasted_number(text).map(Number::to_plain_string);
        for text in ["1 234,50", "1\u{A0}234,5", "1\u{202F}234.50\r\n", "1,234.50", "1.234,50", "1'234.5", "+1 234,5"] {
            assert_eq!(read(text).as_deref(), Some("1234.5"), "{text}");
        }
        for (text, number) in
            [("−1 234 567", "-1234567"), ("1,234,567", "1234567"), ("1,234", "1.234"), ("1 500e3", "1500000")]
        {
            assert_eq!(read(text).as_deref(), Some(number), "{text}");
        }
        for text in [
            "1 2",
            "12 34 56",
            "1234 567",
            "0 123",
            "1 234 +",
            "1 234 В↑",
            "1,234 567",
            "1\t234",
            "1\n234",
            "x 123 456",
        ] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
