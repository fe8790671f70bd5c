//! Turns a file's bytes into text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, IBM866, KOI8_R, KOI8_U, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251};

use super::{foreign, spelling};
use crate::diagnostic::Diagnostic;
use crate::machine::text;

/// How many bytes are looked at to tell the encoding.
const SAMPLE: usize = 16 << 10;

/// Decodes UTF-8, UTF-16 with its byte-order mark, CP1251, CP866 or KOI8-R. Every line of the result ends in a bare line feed.
pub(crate) fn decode_text(file: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    // `decode` lets a byte-order mark overrule the guess.
    let (decoded, ..) = guess(bytes).decode(bytes);
    // DOS editors end a file with Ctrl-Z, and some transfers pad it.
    let decoded = decoded.trim_end_matches(['\0', '\u{1A}']).trim_start_matches('\u{FEFF}');
    if decoded.contains('\0') {
        let help = text!("if it is text in UTF-16, save it as UTF-8", "если это текст в UTF-16, сохраните его в UTF-8");
        let message = text!(
            "this is neither text nor a binary format that mk61 knows",
            "это не текст и не известный mk61 двоичный формат",
        );
        return Err(foreign::refusal(file, bytes).unwrap_or_else(|| Diagnostic::new(file, message).with_help(help)));
    }
    Ok(decoded.replace("\r\n", "\n").replace('\r', "\n"))
}

/// `text` in the encoding and line ends of the file that it replaces, or in UTF-8 if that lacks a character.
pub(crate) fn encode_like(old: &[u8], text: &str) -> Vec<u8> {
    let (old_text, encoding, _) = guess(old).decode(old);
    let first_break = old_text.find(['\r', '\n']).map_or("\n", |at| &old_text[at..]);
    let ending = ["\r\n", "\r"].into_iter().find(|ending| first_break.starts_with(ending)).unwrap_or("\n");
    let mark = if Encoding::for_bom(old).is_some() { "\u{FEFF}" } else { "" };
    let text = format!("{mark}{}", text.replace("\r\n", "\n").replace('\n', ending));
    if encoding == UTF_16LE || encoding == UTF_16BE {
        let order = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        return text.encode_utf16().flat_map(order).collect();
    }
    match encoding.encode(&text) {
        (bytes, _, false) => bytes.into_owned(),
        _ => text.into_bytes(),
    }
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let sample = &bytes[..bytes.len().min(SAMPLE)];
    if str::from_utf8(bytes).is_ok() {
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
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                let bytes: Vec<u8> = format!("\u{FEFF}{text}").encode_utf16().flat_map(order).collect();
                assert_eq!(decode_text("a", &bytes).unwrap(), text);
            }
        }
    }

    #[test]
    fn a_saved_file_keeps_its_encoding_its_mark_and_its_line_ends() {
        let in_code_page = |text: &str| IBM866.encode(text).0.into_owned();
        let in_utf_16 = |text: &str| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
        let with_mark = |text: &str| format!("\u{FEFF}{text}").into_bytes();
        for encode in [in_code_page, in_utf_16, with_mark] {
            assert_eq!(encode_like(&encode("ИП1\r\nС/П"), "ИП2\nС/П\n"), encode("ИП2\r\nС/П\r\n"));
        }
        assert_eq!(encode_like(&in_code_page("ИП1\rС/П"), "П→x 1\n"), "П→x 1\r".as_bytes());
    }

    #[test]
    fn line_endings_are_made_alike_and_binary_is_refused() {
        assert_eq!(decode_text("a", b"\xEF\xBB\xBF1\r\n2\r3\n\x1A").unwrap(), "1\n2\n3\n");
        assert!(decode_text("a", b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR").is_err());
    }
}
