//! Reads a number as the tube shows it, where the digits A to E look like `-`, `L`, `C`, `Г` and `E`.

use crate::machine::Number;

const PLACES: usize = 8;

/// Takes `8.-LC`, `Г` or `-8.Г -05`. The exponent stands after a space, or after all eight places.
pub fn read(text: &str) -> Option<Number> {
    let text = text.trim().replace(',', ".").replace('−', "-");
    // A dash is the sign only if a digit follows it.
    let unsigned = text.strip_prefix('-').filter(|rest| !rest.is_empty() && !rest.starts_with(['.', ' ']));
    let mut rest = unsigned.unwrap_or(&text).chars().peekable();
    let mut digits = Vec::new();
    let mut whole_places = None;
    while let Some(glyph) = rest.next_if(|&glyph| glyph == '.' || (glyph != ' ' && digits.len() < PLACES)) {
        if glyph != '.' {
            digits.push(digit(glyph)?);
        } else if whole_places.replace(digits.len()).is_some() {
            return None;
        }
    }
    let power = exponent(rest.collect::<String>().trim())?;
    let power = power + whole_places.unwrap_or(digits.len()).checked_sub(1)? as i32;
    digits.resize(PLACES, 0);
    let mantissa = digits.into_iter().fold(0, |mantissa, digit| mantissa << 4 | digit);
    (power.abs() <= 99).then(|| Number::new(unsigned.is_some(), mantissa, power))
}

fn digit(glyph: char) -> Option<u32> {
    match glyph {
        '-' => Some(0xA),
        'L' | 'l' => Some(0xB),
        'C' | 'c' | 'С' | 'с' => Some(0xC),
        'Г' | 'г' => Some(0xD),
        'E' | 'e' | 'Е' | 'е' => Some(0xE),
        _ => glyph.to_digit(10),
    }
}

/// The tube shows two digits, or none.
fn exponent(text: &str) -> Option<i32> {
    match text.strip_prefix('-').unwrap_or(text).len() {
        0 if text.is_empty() => Some(0),
        2 => text.parse().ok(),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tubes_glyphs_are_read_and_anything_else_is_refused() {
        for (shown, stored) in [
            ("8.-LC", "8.ABC0000e+00"),
            ("Г", "D.0000000e+00"),
            ("-", "A.0000000e+00"),
            ("-.5", "A.5000000e+00"),
            ("-8,г  -05", "-8.D000000e-05"),
            ("1L.E", "1.BE00000e+01"),
            (" 8.-----Г-   ", "8.AAAAADAe+00"),
            ("1.2345678-03", "1.2345678e-03"),
        ] {
            assert_eq!(read(shown).map(|number| number.to_string()).as_deref(), Some(stored), "{shown}");
        }
        for text in ["", ".", "one", "1.2.3", "1 2", "1e999 9", "LLLLLLLLL", "1L. 99"] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
