//! The log of a program that has no words of its own: what was keyed, and what each stop showed.

use crate::formats::Action;
use crate::machine::{Angle, Key, StackRegister};
use crate::program::stop::Stop;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyLogLine {
    pub keys: String,
    /// The tube.
    pub x: String,
    /// Many programs leave a second result there.
    pub y: String,
}

impl KeyLogLine {
    pub(super) fn of(stop: &Stop) -> Self {
        Self {
            keys: spelled(&stop.keyed),
            x: stop.display.to_string().trim().to_owned(),
            y: stop.memory.stack(StackRegister::Y).to_plain_string(),
        }
    }
}

/// As a manual would print them, with the digits of a number together and registers by their letters.
fn spelled(actions: &[Action]) -> String {
    let mut words: Vec<String> = Vec::new();
    let (mut previous, mut is_in_number) = (None, false);
    for &action in actions {
        let Action::Key(key) = action else {
            words.extend(match action {
                Action::Angle(angle) => Some(position(angle).to_owned()),
                Action::Mk52(control) => Some(control.label().to_owned()),
                Action::Key(_) => None,
            });
            is_in_number = false;
            continue;
        };
        let is_digit = key.nibble().is_some_and(|nibble| nibble <= 10);
        match (previous.replace(key), key.nibble(), words.last_mut()) {
            (Some(Key::Store | Key::Recall), Some(register), _) => {
                words.push(format!("{register:x}"));
                is_in_number = false;
            }
            (.., Some(number)) if is_digit && is_in_number => number.push_str(key.ascii_name()),
            (before, ..) => {
                is_in_number = is_digit && !matches!(before, Some(Key::F | Key::K));
                words.push(if is_in_number { key.ascii_name() } else { key.label() }.to_owned());
            }
        }
    }
    words.join(" ")
}

/// As the case has it.
const fn position(angle: Angle) -> &'static str {
    match angle {
        Angle::Radians => "Р",
        Angle::Grads => "ГРД",
        Angle::Degrees => "Г",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::parse_keys;

    #[test]
    fn numbers_are_written_whole_and_registers_by_letter() {
        let keys = parse_keys("test", "12.5 x→П a 30 deg F 7 4 В/О С/П").unwrap();
        assert_eq!(spelled(&keys), "12.5 x→П a 30 Г F 7 4 В/О С/П");
    }
}
