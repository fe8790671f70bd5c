//! Turns a file's bytes into text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, IBM866, KOI8_R, KOI8_U, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251};

use super::spelling;
use crate::diagnostic::Diagnostic;
use crate::machine::text;

/// How many bytes are looked at to tell the encoding.
const SAMPLE: usize = 16 << 10;

/// Decodes UTF-8, UTF-16, CP1251, CP866 or KOI8-R. Every line of the result ends in a bare line feed.
pub(crate) fn decode_text(file: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    // `decode` lets a byte-order mark overrule the guess.
    let (decoded, ..) = guess(bytes).decode(bytes);
    // DOS editors end a file with Ctrl-Z, and some transfers pad it.
    let decoded = decoded.trim_end_matches(['\0', '\u{1A}']).trim_start_matches('\u{FEFF}');
    if decoded.contains('\0') {
        return Err(Diagnostic::new(
            file,
            text!(
                "this is neither text nor a binary format that mk61 knows",
                "это не текст и не известный mk61 двоичный формат",
            ),
        ));
    }
    Ok(decoded.replace("\r\n", "\n").replace('\r', "\n"))
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let sample = &bytes[..bytes.len().min(SAMPLE)];
    // In UTF-16 the high byte of a Latin letter is 0, and that of a Cyrillic one is 4.
    let is_high = |half: usize| {
        let units = sample.chunks_exact(2);
        2 * units.clone().filter(|unit| matches!(unit[half], 0 | 4) && unit != &[0, 0]).count() > units.len()
    };
    if is_high(1) {
        return UTF_16LE;
    } else if is_high(0) {
        return UTF_16BE;
    } else if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, true);
    let by_prose = match detector.guess(Some(b"ru"), Utf8Detection::Deny) {
        guess if guess == KOI8_U => KOI8_R,
        guess => guess,
    };
    // A listing is not prose, so the mnemonics have the first say. The last of equals wins.
    let score = |&encoding: &&'static Encoding| {
        (mnemonics_in(&encoding.decode_without_bom_handling(sample).0), encoding == by_prose)
    };
    [UTF_8, KOI8_R, IBM866, WINDOWS_1251].into_iter().max_by_key(score).unwrap_or(WINDOWS_1251)
}

fn mnemonics_in(text: &str) -> usize {
    // A lone `о` is a mnemonic too, but more often a preposition or another code page's `П`.
    text.split(|character: char| character.is_whitespace() || ".,;:\"".contains(character))
        .filter(|word| !word.is_ascii() && !matches!(*word, "о" | "О"))
        .map(spelling::fold)
        .filter(|folded| spelling::instruction(folded).is_some() || spelling::stem(folded).is_some())
        .count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_listings_and_plain_prose_are_told_apart_in_every_code_page() {
        for text in ["П0", "1 хП2 С/П\n", "00.ИП1 01.БП", "RTN ; возврат из подпрограммы в основную программу\n"]
        {
            for encoding in [UTF_8, WINDOWS_1251, IBM866, KOI8_R] {
                assert_eq!(decode_text("a", &encoding.encode(text).0).unwrap(), text, "{}", encoding.name());
            }
            for marked in [text.to_owned(), format!("\u{FEFF}{text}")] {
                for order in [u16::to_le_bytes, u16::to_be_bytes] {
                    let bytes: Vec<u8> = marked.encode_utf16().flat_map(order).collect();
                    assert_eq!(decode_text("a", &bytes).unwrap(), text);
                }
            }
        }
    }

    #[test]
    fn line_endings_are_made_alike_and_binary_is_refused() {
        assert_eq!(decode_text("a", b"\xEF\xBB\xBF1\r\n2\r3\n\x1A").unwrap(), "1\n2\n3\n");
        assert!(decode_text("a", b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR").is_err());
    }
}
