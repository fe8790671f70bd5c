//! The steps that type a number.

use crate::machine::Number;

const POINT: u8 = 0x0A;
const NEGATE: u8 = 0x0B;
const EXPONENT: u8 = 0x0C;
const MOST_DIGITS: i32 = 8;

/// The fewest steps that type exactly this number, or `None` if it has letters or cannot be typed for another reason.
pub(crate) fn literal_steps(number: Number) -> Option<Vec<u8>> {
    if number == Number::ZERO {
        return Some(vec![0]);
    }
    let exponent = number.exponent();
    if !number.is_decimal() || number.mantissa() >> 28 == 0 || exponent.abs() > 99 {
        return None;
    }
    let count = MOST_DIGITS - (number.mantissa().trailing_zeros() / 4) as i32;
    let digit =
        |place: i32| if (0..count).contains(&place) { (number.mantissa() >> (28 - 4 * place)) as u8 & 0xF } else { 0 };
    // `whole` of the digits stand before the point, and an exponent makes up the rest.
    let typed = |whole: i32| {
        let places = (whole - 1).min(0)..count.max(whole);
        let power = exponent + 1 - whole;
        if places.len() > MOST_DIGITS as usize || power.abs() > 99 {
            return None;
        }
        let mut steps = Vec::new();
        for place in places {
            steps.extend((place == whole).then_some(POINT));
            steps.push(digit(place));
        }
        steps.extend(number.is_negative().then_some(NEGATE));
        if power != 0 {
            steps.push(EXPONENT);
            steps.extend(power.abs().to_string().bytes().map(|digit| digit - b'0'));
            steps.extend((power < 0).then_some(NEGATE));
        }
        Some(steps)
    };
    [exponent + 1, count, 1].into_iter().filter_map(typed).min_by_key(Vec::len)
}
