//! Assembles the ROM image from the three C headers in which it was published.

use crate::chips::microcode::{COMMANDS, MICROINSTRUCTIONS, SYNCHROPROGRAM_BYTES, SYNCHROPROGRAMS};
use crate::diagnostic::Diagnostic;
use crate::machine::{Text, text};

/// One header, which has an array for each chip.
pub struct HeaderFile {
    pub file: &'static str,
    /// The end of each array's name.
    pub array: &'static str,
    pub values: usize,
    pub bytes_each: usize,
}

/// In the order of a chip's part of the image.
pub const TABLES: [HeaderFile; 3] = [
    HeaderFile { file: "ucommands.h", array: "urom", values: MICROINSTRUCTIONS, bytes_each: 4 },
    HeaderFile { file: "synchro.h", array: "srom", values: SYNCHROPROGRAMS * SYNCHROPROGRAM_BYTES, bytes_each: 1 },
    HeaderFile { file: "mcommands.h", array: "mrom", values: COMMANDS, bytes_each: 4 },
];
pub const CHIPS: [&str; 3] = ["ik1302", "ik1303", "ik1306"];

/// Takes each header's place, for messages, and its text, in the order of [`TABLES`].
pub fn assemble(headers: impl Iterator<Item = Result<(String, String), Diagnostic>>) -> Result<Vec<u8>, Diagnostic> {
    let mut parts = [const { Vec::new() }; CHIPS.len()];
    for (table, header) in TABLES.iter().zip(headers) {
        let (place, header) = header?;
        let code = without_comments(&header);
        for (part, chip) in parts.iter_mut().zip(CHIPS) {
            part.extend(table.bytes(&code, chip).map_err(|message| Diagnostic::new(&place, message))?);
        }
    }
    Ok(parts.concat())
}

impl HeaderFile {
    fn bytes(&self, code: &str, chip: &str) -> Result<Vec<u8>, Text> {
        let (name, expected) = (format!("{chip}_{}", self.array), self.values);
        let definition = |statement: &'_ str| {
            statement.split_once('=').filter(|(head, _)| head.contains(&name)).map(|(_, body)| body.to_owned())
        };
        let body = code.split(';').find_map(definition).ok_or_else(|| {
            text!(
                "it has no table {name}; it is cut short, or another file",
                "в нём нет таблицы {name}: он обрезан или это другой файл"
            )
        })?;
        let words = body.split(|character: char| character.is_whitespace() || ",{}".contains(character));
        let values: Result<Vec<u32>, Text> =
            words.filter(|word| !word.is_empty()).map(|word| self.value(word, &name)).collect();
        let values = values?;
        let found = values.len();
        if found != expected {
            return Err(text!(
                "its table {name} has {found} values and not {expected}; it is cut short or altered",
                "в таблице {name} значений {found}, а не {expected}: файл обрезан или изменён",
            ));
        }
        Ok(values.iter().flat_map(|value| value.to_le_bytes().into_iter().take(self.bytes_each)).collect())
    }

    fn value(&self, word: &str, name: &str) -> Result<u32, Text> {
        let value = match word.strip_prefix("0x").or_else(|| word.strip_prefix("0X")) {
            Some(digits) => u32::from_str_radix(digits, 16).ok(),
            None => word.parse().ok(),
        };
        value.filter(|&value| u64::from(value) >> (8 * self.bytes_each) == 0).ok_or_else(|| {
            let word: String = word.chars().take(20).collect();
            text!(
                "its table {name} has `{word}` for a value; it is cut short or altered",
                "в таблице {name} вместо значения `{word}`: файл обрезан или изменён"
            )
        })
    }
}

/// Comments hold numbers too.
fn without_comments(mut header: &str) -> String {
    let mut code = String::new();
    while let Some((before, after)) = header.split_once('/') {
        code.extend([before, " "]);
        header = match after.as_bytes().first() {
            Some(b'/') => after.find(['\n', '\r']).map_or("", |end| &after[end..]),
            Some(b'*') => after[1..].split_once("*/").map_or("", |(_, rest)| rest),
            _ => after,
        };
    }
    code + header
}
