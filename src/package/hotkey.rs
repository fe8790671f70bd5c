//! The keys of the computer's keyboard that a package gives to its controls.

use std::fmt;

use serde::Deserialize;
use serde_json::Value;

const NAMED_KEYS: [&str; 9] = ["Up", "Left", "Down", "Right", "Enter", "Space", "Backspace", "PageUp", "PageDown"];
const ARROWS: [&str; 4] = ["↑", "←", "↓", "→"];

/// A key by its place on a US keyboard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hotkey {
    /// A capital letter, a digit, or one of [`NAMED_KEYS`].
    pub name: String,
    pub shift: bool,
}

impl Hotkey {
    fn parse(written: &str) -> Result<Self, String> {
        let lower = written.to_lowercase().replace(' ', "");
        let bare = lower.strip_prefix("shift+").unwrap_or(&lower);
        let shift = bare.len() < lower.len();
        let bare = bare.strip_prefix("arrow").unwrap_or(bare);
        let arrow = ARROWS.iter().position(|&arrow| arrow == bare).map(|at| NAMED_KEYS[at]);
        match arrow.or_else(|| NAMED_KEYS.into_iter().find(|name| name.eq_ignore_ascii_case(bare))) {
            Some(name) => Ok(Self { name: name.to_owned(), shift }),
            None if bare.len() == 1 && bare.chars().all(|key| key.is_ascii_alphanumeric()) => {
                Ok(Self { name: bare.to_uppercase(), shift })
            }
            None => Err(format!("`{written}` is no key; expected a Latin letter, a digit, {}", NAMED_KEYS.join(", "))),
        }
    }

    pub fn is_arrow(&self) -> bool {
        NAMED_KEYS[..ARROWS.len()].contains(&self.name.as_str())
    }
}

impl fmt::Display for Hotkey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let arrow = NAMED_KEYS.iter().position(|&name| name == self.name).and_then(|at| ARROWS.get(at));
        write!(f, "{}{}", if self.shift { "⇧" } else { "" }, arrow.copied().unwrap_or(&self.name))
    }
}

/// One key, a list of them, or `""` for none.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Value")]
pub struct Hotkeys(pub Vec<Hotkey>);

impl TryFrom<Value> for Hotkeys {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let values = match value {
            Value::Array(values) => values,
            Value::String(name) if name.is_empty() => Vec::new(),
            other => vec![other],
        };
        let parse = |value: Value| Hotkey::parse(&crate::expression::Scalar::try_from(value)?.0);
        values.into_iter().map(parse).collect::<Result<_, _>>().map(Self)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn keys_are_read_as_people_name_them() {
        let keys = Hotkeys::try_from(json!(["w", 8, "ArrowLeft", "→", "shift + up", "Page Down"])).unwrap();
        assert_eq!(keys.0.iter().map(Hotkey::to_string).collect::<Vec<_>>(), ["W", "8", "←", "→", "⇧↑", "PageDown"]);
        assert!(Hotkeys::try_from(json!("Ctrl+Z")).unwrap_err().contains("`Ctrl+Z` is no key"));
    }
}
