use serde::Deserialize;

/// Red, green, blue and opacity, written `#rrggbb` or `#rrggbbaa`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct Colour(pub [u8; 4]);

impl TryFrom<String> for Colour {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digits = text.trim().trim_start_matches('#');
        let full = match digits.len() {
            3 => digits.chars().flat_map(|digit| [digit; 2]).chain(['f'; 2]).collect(),
            6 => format!("{digits}ff"),
            _ => digits.to_owned(),
        };
        let valid = full.len() == 8 && full.chars().all(|digit| digit.is_ascii_hexdigit());
        let value = u32::from_str_radix(&full, 16).ok().filter(|_| valid);
        value.map(|value| Self(value.to_be_bytes())).ok_or("expected a colour such as #30a0e0")
    }
}
