use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const MINUS: u8 = 9;

/// The twelve nibbles of a register, exactly as stored. Any of them may be A to F.
///
/// It prints as its eight stored digits and an exponent, such as `8.AAAAADAe+00`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Number(u64);

/// Why some text is not a number that a register can hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NumberError {
    /// It is not written as a number.
    #[error("`{0}` is not a number; write one like -12.5, 1e-3 or 8.AAAAADAe+00")]
    Malformed(String),
    /// Its exponent is past ±99.
    #[error("`{0}` is out of range: the calculator holds 1e-99 to 9.9999999e99")]
    OutOfRange(String),
}

impl Number {
    /// What every register holds at power-on.
    pub const ZERO: Self = Self(0);

    /// From eight mantissa nibbles, the first digit highest, and an exponent within ±999.
    ///
    /// So −1.25 is `Number::new(true, 0x1250_0000, 0)`.
    #[inline(always)]
    pub const fn new(negative: bool, mantissa: u32, exponent: i32) -> Self {
        let exponent = match exponent {
            0..10 => exponent as u16,
            _ => {
                let stored = exponent.rem_euclid(1000) as u16;
                stored + 6 * (stored / 10) + 96 * (stored / 100)
            }
        };
        Self::from_nibbles(if negative { MINUS } else { 0 }, mantissa, exponent)
    }

    /// From the sign nibble, eight mantissa nibbles and three exponent nibbles.
    pub const fn from_nibbles(sign: u8, mantissa: u32, exponent: u16) -> Self {
        Self(mantissa as u64 | ((sign as u64 & 0xF) << 32) | ((exponent as u64 & 0xFFF) << 36))
    }

    /// From the nibbles in the order of a ring lane, the first lowest.
    pub(crate) const fn from_bits(bits: u64) -> Self {
        Self(bits & 0xFFFF_FFFF_FFFF)
    }

    pub(crate) const fn bits(self) -> u64 {
        self.0
    }

    /// The eight digits, one to a nibble, the first highest.
    pub const fn mantissa(self) -> u32 {
        self.0 as u32
    }

    /// The sign as stored: 0 for plus and 9 for minus.
    pub const fn sign_nibble(self) -> u8 {
        (self.0 >> 32) as u8 & 0xF
    }

    /// The exponent as stored: three digits in tens' complement, so −3 is `0x997`.
    pub const fn exponent_nibbles(self) -> u16 {
        (self.0 >> 36) as u16
    }

    /// Whether the sign is minus.
    pub const fn is_negative(self) -> bool {
        self.sign_nibble() == MINUS
    }

    /// The power of ten of the first digit. Stored values from 900 up are negative.
    pub const fn exponent(self) -> i32 {
        let nibbles = self.exponent_nibbles() as i32;
        let stored = (nibbles >> 8) * 100 + ((nibbles >> 4) & 0xF) * 10 + (nibbles & 0xF);
        if nibbles >> 8 == 9 { stored - 1000 } else { stored }
    }

    /// Whether every nibble is a decimal digit and the sign is plus or minus.
    pub const fn is_decimal(self) -> bool {
        let above_nine = self.0 & ((self.0 << 1) | (self.0 << 2)) & 0x8888_8888_8888;
        above_nine == 0 && matches!(self.sign_nibble(), 0 | MINUS)
    }

    /// The nearest double, or `None` if any digit is a letter.
    pub fn to_f64(self) -> Option<f64> {
        if !self.is_decimal() {
            return None;
        }
        // Whole numbers come by the thousand, so here and below they go the short way. That would lose a zero's sign.
        let whole = self.to_whole().filter(|&whole| whole != 0 || !self.is_negative());
        whole.map(f64::from).or_else(|| self.to_string().parse().ok())
    }

    /// The nearest number to a double, or `None` if it is out of range.
    pub fn from_f64(value: f64) -> Option<Self> {
        let whole = (value.fract() == 0.0).then(|| Self::from_whole(value as i32)).flatten();
        whole.or_else(|| value.is_finite().then(|| format!("{value:e}").parse().ok())?)
    }

    /// Its value, if that is a whole number of at most eight digits. Leading zeros make no difference.
    #[inline]
    pub(crate) fn to_whole(self) -> Option<i32> {
        if self.mantissa() == 0 {
            return Some(0);
        }
        let fraction_bits = 4 * 7_u32.checked_sub(self.exponent_nibbles().into())?;
        if !self.is_decimal() || self.mantissa().trailing_zeros() < fraction_bits {
            return None;
        }
        let digits = self.mantissa() >> fraction_bits;
        // Pairs of digits, then fours, each side by side in one word.
        let pairs = digits - 6 * ((digits >> 4) & 0x0F0F_0F0F);
        let fours = pairs - (256 - 100) * ((pairs >> 8) & 0x00FF_00FF);
        let size = ((fours >> 16) * 10_000 + (fours & 0xFFFF)) as i32;
        Some(if self.is_negative() { -size } else { size })
    }

    /// A whole number, if it has at most eight digits.
    pub(crate) fn from_whole(whole: i32) -> Option<Self> {
        let size = whole.unsigned_abs();
        let exponent = size.checked_ilog10().unwrap_or(0);
        let unused_places = 7_u32.checked_sub(exponent)?;
        let digits = (0..=exponent).fold(0, |digits, place| digits | (size / 10_u32.pow(place) % 10) << (4 * place));
        Some(Self::new(whole < 0, digits << (4 * unused_places), exponent as i32))
    }

    /// The shortest text that reads back as this number: `-12.5`, `1e-20`, or the stored form.
    pub fn to_plain_string(self) -> String {
        if let Some(whole) = self.to_whole().filter(|&whole| Self::from_whole(whole) == Some(self)) {
            return whole.to_string();
        }
        let plain = self.to_f64().map(|value| match self.exponent() {
            -4..=7 => format!("{value}"),
            _ => format!("{value:e}"),
        });
        plain.filter(|text| text.parse() == Ok(self)).unwrap_or_else(|| self.to_string())
    }

    /// As [`Self::to_plain_string`], but a number with letters reads as on the tube: `5ELEC7Г`, `8.-Г -05`.
    pub(crate) fn to_picture(self) -> String {
        let has_plain_frame = Self::from_nibbles(self.sign_nibble(), 0, self.exponent_nibbles()).is_decimal();
        if self.is_decimal() || !has_plain_frame || self.exponent().abs() > 99 {
            return self.to_plain_string();
        }
        let (whole, power) = match self.exponent() {
            exponent @ 0..8 => (exponent as usize + 1, String::new()),
            ..0 => (1, format!(" -{:02}", -self.exponent())),
            _ => (1, format!(" {:02}", self.exponent())),
        };
        let glyphs = (0..8).rev().map(|place| super::Display::glyph((self.mantissa() >> (4 * place)) as u8));
        let (whole, fraction): (String, String) = (glyphs.clone().take(whole).collect(), glyphs.skip(whole).collect());
        let (sign, fraction) = (if self.is_negative() { "-" } else { "" }, fraction.trim_end_matches('0'));
        format!("{sign}{whole}{}{fraction}{power}", if fraction.is_empty() { "" } else { "." })
    }

    /// Reads the printed form, keeping every digit where it stands.
    fn parse_stored(negative: bool, text: &str) -> Option<Self> {
        let (digits, exponent) = (text.get(..9)?, text.get(9..)?.strip_prefix(['e', 'E'])?);
        let (first, rest) = digits.split_once('.').filter(|(first, _)| first.len() == 1)?;
        let (sign, magnitude) = exponent.split_at_checked(1)?;
        let is_hex = |text: &str| text.chars().all(|c| c.is_ascii_hexdigit());
        if ![first, rest, magnitude].into_iter().all(is_hex) || !(2..=3).contains(&magnitude.len()) {
            return None;
        }
        let mantissa = u32::from_str_radix(&format!("{first}{rest}"), 16).ok()?;
        match (sign, magnitude.parse::<i32>()) {
            ("+", Ok(exponent @ ..900)) => Some(Self::new(negative, mantissa, exponent)),
            ("-", Ok(exponent @ ..=100)) => Some(Self::new(negative, mantissa, -exponent)),
            ("+", Err(_)) => {
                let exponent = u16::from_str_radix(magnitude, 16).ok()?;
                Some(Self::from_nibbles(if negative { MINUS } else { 0 }, mantissa, exponent))
            }
            _ => None,
        }
    }

    /// Reads an ordinary number, rounding it to eight digits. The letters A to F count as digits too.
    fn parse_plain(negative: bool, text: &str, original: &str) -> Result<Self, NumberError> {
        let malformed = || NumberError::Malformed(original.to_owned());
        let out_of_range = || NumberError::OutOfRange(original.to_owned());
        // Among other letters an `E` is a digit, unless a sign follows it.
        let has_letters = text.chars().any(|c| c.is_ascii_hexdigit() && !"0123456789eE".contains(c));
        let split = text.rsplit_once(['e', 'E']).filter(|(_, after)| !has_letters || after.starts_with(['+', '-']));
        let (body, power) = split.unwrap_or((text, "0"));
        let power: i32 = power.parse().map_err(|_| malformed())?;
        let (whole, fraction) = body.split_once('.').unwrap_or((body, ""));
        let digits: Option<Vec<u32>> = whole.chars().chain(fraction.chars()).map(|c| c.to_digit(16)).collect();
        let digits = digits.filter(|digits| !digits.is_empty()).ok_or_else(malformed)?;
        // A bare word such as `face` is a slip, and letters cannot be rounded.
        let lettered = digits.iter().any(|&digit| digit > 9);
        if lettered && (!body.contains('.') || digits.len() > 8) {
            return Err(malformed());
        }
        let Some(zeros) = digits.iter().position(|&digit| digit != 0) else {
            return Ok(Self::ZERO);
        };
        let digit = |place: usize| digits.get(zeros + place).copied().unwrap_or(0);
        let mut exponent = i64::from(power) + whole.len() as i64 - zeros as i64 - 1;
        let mut kept: [u32; 8] = std::array::from_fn(digit);
        if digit(8) >= 5 {
            match kept.iter().rposition(|&digit| digit != 9) {
                Some(place) => {
                    kept[place] += 1;
                    kept[place + 1..].fill(0);
                }
                None => (kept, exponent) = ([1, 0, 0, 0, 0, 0, 0, 0], exponent + 1),
            }
        }
        if exponent.abs() > 99 {
            return Err(out_of_range());
        }
        let mantissa = kept.iter().fold(0, |mantissa, digit| (mantissa << 4) | digit);
        Ok(Self::new(negative, mantissa, exponent as i32))
    }
}

/// Takes `-12.5`, `12,5`, `1e-3`, `8.AD`, or the printed form, which alone is never normalised.
impl FromStr for Number {
    type Err = NumberError;

    fn from_str(original: &str) -> Result<Self, NumberError> {
        if let Some(whole) = original.parse().ok().and_then(Self::from_whole) {
            return Ok(whole);
        }
        let text: String = original.trim().chars().map(plain_character).collect();
        let negative = text.starts_with('-');
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(&text);
        match Self::parse_stored(negative, unsigned) {
            Some(number) => Ok(number),
            None => Self::parse_plain(negative, unsigned, original),
        }
    }
}

/// Folds the decimal comma, typographic dashes, Cyrillic look-alikes and the tube's letters.
fn plain_character(character: char) -> char {
    match character {
        ',' => '.',
        '\u{2010}'..='\u{2015}' | '−' => '-',
        'А' | 'а' => 'A',
        'В' | 'в' | 'L' => 'B',
        'С' | 'с' => 'C',
        'Г' | 'г' | 'Д' | 'д' => 'D',
        'Е' | 'е' => 'E',
        other => other,
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.is_negative() { "-" } else { "" };
        write!(f, "{sign}{:X}.{:07X}e", self.mantissa() >> 28, self.mantissa() & 0xFFF_FFFF)?;
        if Self::from_nibbles(0, 0, self.exponent_nibbles()).is_decimal() {
            write!(f, "{:+03}", self.exponent())
        } else {
            write!(f, "+{:02X}", self.exponent_nibbles())
        }
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from(*self))
    }
}

/// The printed form, led by `[n]` when the sign nibble is neither plus nor minus, so nothing is lost.
impl From<Number> for String {
    fn from(number: Number) -> Self {
        match number.sign_nibble() {
            0 | MINUS => number.to_string(),
            odd => format!("[{odd:X}]{number}"),
        }
    }
}

impl TryFrom<String> for Number {
    type Error = NumberError;

    fn try_from(text: String) -> Result<Self, NumberError> {
        let Some((sign, rest)) = text.strip_prefix('[').and_then(|text| text.split_once(']')) else {
            return text.parse();
        };
        let sign = u8::from_str_radix(sign, 16).ok().filter(|&sign| sign < 16);
        let sign = sign.ok_or_else(|| NumberError::Malformed(text.clone()))?;
        let number: Self = rest.parse()?;
        Ok(Self::from_nibbles(sign, number.mantissa(), number.exponent_nibbles()))
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn a_double_is_what_the_digits_say() {
        for mantissa in [0, 0x19, 0x1000_0000, 0x0120_0000, 0x1234_5678, 0x9999_9999] {
            for (exponent, negative) in (-2..=9).flat_map(|exponent| [(exponent, false), (exponent, true)]) {
                let number = Number::new(negative, mantissa, exponent);
                let written: f64 = number.to_string().parse().unwrap();
                assert_eq!(number.to_f64().map(f64::to_bits), Some(written.to_bits()), "{number}");
            }
        }
    }

    #[test]
    fn a_whole_number_is_the_same_with_a_point() {
        for whole in ["0", "-0", "+7", "007", "-120", "99999999", "100000000", "-123456789", "3000000000"] {
            let number: Number = format!("{whole}.0").parse().unwrap();
            assert_eq!(whole.parse(), Ok(number));
            assert_eq!(Number::from_f64(whole.parse().unwrap()), Some(number));
            assert_eq!(number.to_plain_string().parse(), Ok(number));
        }
    }

    #[test]
    fn numbers_are_read_as_people_write_them() {
        for (text, stored) in [
            ("0", "0.0000000e+00"),
            ("-5", "-5.0000000e+00"),
            ("0,345678", "3.4567800e-01"),
            (" −12.5 ", "-1.2500000e+01"),
            ("1e-3", "1.0000000e-03"),
            ("1Е5", "1.0000000e+05"),
            (".5", "5.0000000e-01"),
            ("3.14159265", "3.1415927e+00"),
            ("999999995", "1.0000000e+09"),
            ("8.AAD", "8.AAD0000e+00"),
            ("8.LCГE", "8.BCDE000e+00"),
            ("D.e-02", "D.0000000e-02"),
            ("0.0000019e+07", "0.0000019e+07"),
            ("1.0000000e+100", "1.0000000e+100"),
        ] {
            assert_eq!(text.parse::<Number>().unwrap().to_string(), stored, "{text}");
        }
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["", "-", ".", "abc", "1.2.3", "1e", "1 2", "--1", "1,000.5", "NaN", "ы.0000000e+00"] {
            assert!(matches!(text.parse::<Number>(), Err(NumberError::Malformed(_))), "{text}");
        }
        for text in ["1e100", "1e-100", "9.99999999e99", "1e2147483647"] {
            assert!(matches!(text.parse::<Number>(), Err(NumberError::OutOfRange(_))), "{text}");
        }
    }

    #[test]
    fn any_nibbles_survive_being_saved() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for _ in 0..20_000 {
            let number = Number::from_bits(rng.random());
            assert_eq!(Number::try_from(String::from(number)), Ok(number));
        }
    }

    #[test]
    fn a_picture_reads_as_on_the_tube() {
        for (stored, shown) in [
            ("5.EBEC7D0e+06", "5ELEC7Г"),
            ("8.AAAAADAe+00", "8.-----Г-"),
            ("-8.AD00000e-05", "-8.-Г -05"),
            ("E.0000000e+02", "E00"),
            ("1.2500000e+01", "12.5"),
        ] {
            assert_eq!(stored.parse::<Number>().unwrap().to_picture(), shown);
        }
    }

    #[test]
    fn plain_text_is_short_and_loses_nothing() {
        for text in ["0", "-12.5", "55555555", "1e-20", "0.0000019e+07", "8.AAAAADAe+00"] {
            assert_eq!(text.parse::<Number>().unwrap().to_plain_string(), text);
        }
    }
}
