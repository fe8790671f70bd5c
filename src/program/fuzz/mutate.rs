//! Damages files in ways that suit their structure, so that most of them get past the first check.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

pub type Rng = ChaCha8Rng;

#[rustfmt::skip]
const PIECES: &[&str] = &[
    " ", "  ", "\t", "\n", "\n\n", "\r", "\r\n", "\u{2028}", "\u{A0}", "\u{200B}", "\u{202E}", "\u{1B}[2J", "\u{338}", ";", ",",
    ".", ":", "|", " | ", "\"", "'", "#", "-", "---", "=", "(", ")", "[", "]", "{", "}", "<", ">", "ß", "ﬃ", "İ", "🙂", "0",
    "00", "01.", "10:", "99", "A0", "A0.", "A4:", "-0", "104", "159", "255", "4294967296", "18446744073709551615", "1e99",
    "e-9223372036854775808", "F", "K", "П", "БП", "FL0", "EE", "FF", "↑", "loop", "loop:", "Адрес Код", "слово слово",
    "0 1 2 3 4 5 6 7 8 9", "sep=;", ".ORG", ".DB", ".END", "hin ", "run", "cmd ", "kbd ", "R0=", "poke X ", "<table>",
    "<td colspan=4294967295>", "<td rowspan=0>", "<ol start=9223372036854775807>", "<li>", "<pre>", "<title>", "&#x202E;",
];

fn pick<'a, T>(rng: &mut Rng, items: &'a [T]) -> &'a T {
    items.choose(rng).unwrap()
}

/// Cuts, repeats, or splices in something from `spare`, a few times over.
fn shuffle<T: Clone>(rng: &mut Rng, items: &mut Vec<T>, mut spare: impl FnMut(&mut Rng) -> Vec<T>) {
    for _ in 0..*pick(rng, &[1, 1, 2, 3, 8]) {
        let start = rng.random_range(0..=items.len());
        let end = items.len().min(start + *pick(rng, &[0, 1, 1, 1, 2, 5, 30, 5_000]));
        let replacement = match rng.random_range(0..5) {
            0 => Vec::new(),
            1 if end - start < 100 => vec![items[start..end].to_vec(); *pick(rng, &[2, 2, 3, 40])].concat(),
            _ => spare(rng),
        };
        items.splice(start..end, replacement);
    }
}

pub fn text(rng: &mut Rng, seed: &str, other: &str) -> String {
    let boundary = *pick(rng, &[|_| true, char::is_whitespace, |c| c == '\n'] as &[fn(char) -> bool]);
    let spare: Vec<&str> = other.split_inclusive(boundary).chain([""]).collect();
    let mut pieces: Vec<&str> = seed.split_inclusive(boundary).collect();
    shuffle(rng, &mut pieces, |rng| if rng.random() { vec![*pick(rng, PIECES)] } else { vec![*pick(rng, &spare)] });
    pieces.concat()
}

pub fn bytes(rng: &mut Rng, mut bytes: Vec<u8>) -> Vec<u8> {
    if bytes.is_empty() || rng.random_ratio(1, 4) {
        shuffle(rng, &mut bytes, |rng| vec![rng.random()]);
        return bytes;
    }
    for _ in 0..rng.random_range(1..4) {
        let (at, any) = (rng.random_range(0..bytes.len()), rng.random());
        bytes[at] = *pick(rng, &[0, 1, 0x0F, 0x70, 0x7F, 0xFF, any]);
    }
    bytes
}

/// Replaces, removes or damages one value somewhere inside.
pub fn json(rng: &mut Rng, value: &mut Value, other: &str) {
    let descends = rng.random_ratio(19, 20);
    match value {
        Value::Array(items) if descends && !items.is_empty() => {
            let at = rng.random_range(0..items.len());
            match rng.random_range(0..12) {
                0 => _ = items.remove(at),
                1 => items.push(items[at].clone()),
                _ => json(rng, &mut items[at], other),
            }
        }
        Value::Object(fields) if descends && !fields.is_empty() => {
            let key = fields.keys().nth(rng.random_range(0..fields.len())).unwrap().clone();
            match rng.random_range(0..12) {
                0 => _ = fields.shift_remove(&key),
                _ => json(rng, &mut fields[&key], other),
            }
        }
        Value::String(string) if descends && rng.random() => *string = text(rng, string, other),
        // Rows of nibbles keep their length.
        Value::String(string) if descends && string.is_ascii() && !string.is_empty() => {
            let at = rng.random_range(0..string.len());
            string.replace_range(at..=at, &format!("{:X}", rng.random_range(0..16)));
        }
        Value::Bool(flag) if descends => *flag = !*flag,
        Value::Number(_) if descends && rng.random() => *value = rng.random_range(-2..300).into(),
        _ => {
            let extremes = json!([
                null,
                "",
                [],
                {},
                true,
                -1,
                0,
                255,
                1e300,
                0.5,
                i32::MIN,
                i32::MAX,
                i64::MIN,
                i64::MAX,
                u64::MAX
            ]);
            *value = pick(rng, extremes.as_array().unwrap()).clone();
        }
    }
}
