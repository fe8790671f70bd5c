//! Names the formats that users meet and that mk61 does not read.

use std::path::Path;

use crate::diagnostic::Diagnostic;
use crate::machine::text;

/// A БРП cartridge has two banks of this many bytes.
const BANK: usize = 2048;

/// A better refusal than a reader's own, if the file is of such a format.
pub(super) fn refusal(file: &str, bytes: &[u8]) -> Option<Diagnostic> {
    let extension = Path::new(file).extension().unwrap_or_default().to_ascii_lowercase();
    let (message, help) = if extension == "c3" {
        (
            text!(
                "a .c3 file belongs to the emulator «Калькуляторы 3000», and mk61 does not read that format",
                "файл .c3 — от эмулятора «Калькуляторы 3000»; mk61 этот формат не читает",
            ),
            text!(
                "open it there, and copy the program out as text",
                "откройте его в том эмуляторе и скопируйте программу как текст"
            ),
        )
    } else if extension == "mkp" {
        (
            text!(
                "a .mkp file is a compiled program for SEMICO's MK-152 or MK-161, and mk61 does not read that format",
                "файл .mkp — скомпилированная программа для МК-152 или МК-161 фирмы СЕМИКО; mk61 этот формат не читает",
            ),
            text!("its source, the .mkl file, opens", "откройте её исходный текст, файл .mkl"),
        )
    } else if is_dump(bytes) || (extension == "bin" && is_cartridge_size(bytes.len())) {
        (
            text!(
                "this is a dump of a БРП, the MK-52's cartridge, which holds dozens of programs end to end",
                "это дамп БРП, блока расширения памяти МК-52: в нём десятки программ подряд",
            ),
            text!(
                "put it into an MK-52, from the EEPROM panel or with --brp FILE",
                "вставьте его в МК-52 на панели «ППЗУ» или ключом --brp ФАЙЛ",
            ),
        )
    } else {
        return None;
    };
    Some(Diagnostic::new(file, message).with_help(help))
}

const fn is_cartridge_size(bytes: usize) -> bool {
    bytes == BANK || bytes == 2 * BANK
}

fn is_dump(text: &[u8]) -> bool {
    let codes = || text.split(u8::is_ascii_whitespace).filter(|code| !code.is_empty());
    codes().all(|code| code.len() == 2 && code.iter().all(u8::is_ascii_hexdigit)) && is_cartridge_size(codes().count())
}
