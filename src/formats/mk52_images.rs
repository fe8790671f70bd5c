//! Files that hold the MK-52's EEPROM, or the dump of a БРП cartridge.

use std::path::Path;

use super::decode_text;
use super::listing::{self, Word};
use super::spelling::{self, fold};
use crate::calculator::mk52::{AddressWord, Brp, Eeprom};
use crate::diagnostic::{Diagnostic, Source, quoted};
use crate::machine::text;

/// Several times the longest way to spell a dump.
pub const SIZE_LIMIT: u64 = 128 << 10;
const EEPROM_BYTES: usize = Eeprom::CELLS / 2;

/// How an image of the EEPROM is spelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageFormat {
    /// 512 bytes, each with its low nibble first.
    Raw,
    /// Petr Panteleyev's `eeprom.txt`: a hex digit and a space for each cell, 14 to a line.
    Digits,
}

pub fn read_eeprom(file: &str, bytes: &[u8]) -> Result<(Eeprom, ImageFormat), Diagnostic> {
    if bytes.len() == EEPROM_BYTES {
        return Ok((Eeprom::of(std::array::from_fn(|cell| bytes[cell / 2] >> (4 * (cell % 2)))), ImageFormat::Raw));
    }
    let (size, cells) = (bytes.len(), Eeprom::CELLS);
    let help = || {
        text!(
            "an image of the EEPROM is {EEPROM_BYTES} bytes, or a text of {cells} hex digits",
            "образ ППЗУ — это {EEPROM_BYTES} байт или текст из {cells} шестнадцатеричных цифр",
        )
    };
    let refused = |message| Diagnostic::new(file, message).with_help(help());
    let text = decode_text(file, bytes)
        .map_err(|_| refused(text!("this file has {size} bytes", "размер этого файла в байтах: {size}")))?;
    let mut digits = String::new();
    for (at, character) in text.char_indices().filter(|&(_, c)| !c.is_whitespace() && !spelling::is_invisible(c)) {
        let span = at..at + character.len_utf8();
        let digit = fold(&text[span.clone()]);
        if digit.len() != 1 || !digit.starts_with(|c: char| c.is_ascii_hexdigit()) {
            let message = text!("this is not a hex digit", "это не шестнадцатеричная цифра");
            return Err(Source { file, text: &text }.error(span, message).with_help(help()));
        }
        digits.push_str(&digit);
    }
    let count = digits.len();
    let eeprom = Eeprom::from_digits(&digits);
    let eeprom = eeprom.ok_or_else(|| refused(text!("this file has {count} digits", "цифр в этом файле: {count}")))?;
    Ok((eeprom, ImageFormat::Digits))
}

pub fn write_eeprom(eeprom: &Eeprom, format: ImageFormat) -> Vec<u8> {
    let line = |cells: &[u8]| cells.iter().map(|cell| format!("{cell:X} ")).collect::<String>() + "\n";
    match format {
        ImageFormat::Raw => eeprom.cells().as_chunks().0.iter().map(|[low, high]| low | high << 4).collect(),
        ImageFormat::Digits => eeprom.cells().chunks(2 * AddressWord::GROUP).map(line).collect::<String>().into(),
    }
}

/// Raw bytes or hex bytes in the chip's order, or codes parted by tabs in the order of steps.
///
/// A file with one bank does not say which, so it answers at both positions of the switch.
pub fn read_brp(file: &str, bytes: &[u8]) -> Result<Brp, Diagnostic> {
    const BANK: usize = Brp::BANK_BYTES;
    let help = || {
        text!(
            "a cartridge's dump has {BANK} bytes a bank, for one bank or for both, raw or in hex",
            "в дампе БРП один или два банка по {BANK} байт, как есть или шестнадцатеричными числами",
        )
    };
    let is_raw = bytes.len() == BANK || bytes.len() == 2 * BANK;
    let mut dump = match decode_text(file, bytes) {
        Ok(text) if !is_raw => codes(Source { file, text: &text }).map_err(|error| error.with_help(help()))?,
        _ => bytes.to_vec(),
    };
    let size = dump.len();
    if size == BANK {
        dump.extend_from_within(..);
    }
    let name = Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
    let message = || text!("this dump has {size} bytes", "размер этого дампа в байтах: {size}");
    Brp::new(&name, dump).ok_or_else(|| Diagnostic::new(file, message()).with_help(help()))
}

fn codes(source: Source) -> Result<Vec<u8>, Diagnostic> {
    let code = |word: Word| {
        let (folded, shown) = (fold(word.text), quoted(word.text));
        spelling::hex_byte(&folded).or_else(|| spelling::shown_byte(&folded)).ok_or_else(|| {
            source.error(word.span(), text!("{shown} is not a hex byte", "{shown} — не шестнадцатеричный байт"))
        })
    };
    let words = listing::raw_lines(source.text).flat_map(|(offset, line)| listing::words(line, offset));
    let mut codes: Vec<u8> = words.map(code).collect::<Result<_, _>>()?;
    let is_in_step_order = source.text.lines().any(|line| line.trim().contains('\t'));
    // A list of steps may stop at the last whole group, or at the last program.
    if is_in_step_order && (Brp::BANK_BYTES / 2..=2 * Brp::BANK_BYTES).contains(&codes.len()) {
        codes.resize(codes.len().next_multiple_of(Brp::BANK_BYTES), 0);
        for bank in codes.chunks_mut(Brp::BANK_BYTES) {
            bank.chunks_exact_mut(AddressWord::GROUP).for_each(|group| group.rotate_left(1));
        }
    }
    Ok(codes)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counting() -> Eeprom {
        Eeprom::of(std::array::from_fn(|cell| (cell % 13) as u8))
    }

    #[test]
    fn an_image_comes_back_in_the_format_that_it_was_written_in() {
        assert_eq!(write_eeprom(&counting(), ImageFormat::Raw)[..2], [0x10, 0x32]);
        assert!(write_eeprom(&counting(), ImageFormat::Digits).starts_with(b"0 1 2 3 4 5 6 7 8 9 A B C 0 \n1 "));
        for format in [ImageFormat::Raw, ImageFormat::Digits] {
            assert_eq!(read_eeprom("image", &write_eeprom(&counting(), format)), Ok((counting(), format)));
        }
    }

    #[test]
    fn digits_are_read_as_editors_save_them() {
        let text = String::from_utf8(write_eeprom(&counting(), ImageFormat::Digits)).unwrap();
        let utf16: Vec<u8> = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let spellings = [text.replace('\n', "\r\n"), text.to_lowercase(), text.replace('A', "А"), counting().digits()];
        for bytes in spellings.map(String::into_bytes).into_iter().chain([utf16]) {
            assert_eq!(read_eeprom("image", &bytes).unwrap().0, counting());
        }
    }

    #[test]
    fn a_bad_image_or_dump_is_refused_with_its_cause() {
        let short = &counting().digits()[1..];
        for (text, cause) in [(short, "1023 digits"), ("", "0 digits"), ("0 1 G", "not a hex digit")] {
            assert!(read_eeprom("image", text.as_bytes()).unwrap_err().to_string().contains(cause), "{cause}");
        }
        for (text, cause) in [("4c 69", "2 bytes"), ("4c zz", "not a hex byte"), ("", "0 bytes")] {
            assert!(read_brp("dump", text.as_bytes()).unwrap_err().to_string().contains(cause), "{cause}");
        }
    }

    #[test]
    fn a_dump_is_the_same_raw_in_hex_and_in_the_order_of_steps() {
        let bank: Vec<u8> = (0..Brp::BANK_BYTES).map(|index| (index % 251) as u8).collect();
        let spelled = |bytes: &[u8], gap| bytes.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(gap);
        let mut steps = bank.clone();
        steps.chunks_exact_mut(AddressWord::GROUP).for_each(|group| group.rotate_right(1));
        let both = read_brp("own", &bank.repeat(2)).unwrap();
        for bytes in [bank.clone(), spelled(&bank, "  ").into_bytes(), spelled(&steps, "\t").into_bytes()] {
            assert!(read_brp("own", &bytes).unwrap() == both);
        }
    }
}
