//! Writes the program, or the whole calculator, for other emulators and for print.

#[cfg(test)]
mod tests;
mod text;

use serde_json::{Map, Value, json};
#[cfg(any(test, feature = "gui"))]
pub(crate) use text::disassemble;
#[cfg(feature = "gui")]
pub(crate) use text::operands;
pub(crate) use text::used_length;

use super::Notation;
use super::android::snapshot;
use crate::calculator::Calculator;
use crate::chips::rom::Rom;
use crate::diagnostic::printable;
use crate::machine::{Activity, Address, Key, Number, Register, StackRegister, Text, text};

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Export {
    Listing,
    ListingB334,
    ListingAscii,
    Table,
    Magazine,
    Hex,
    Assembler,
    Package,
    Android,
}

impl Export {
    pub(crate) const ALL: [Self; 9] = [
        Self::Listing,
        Self::ListingB334,
        Self::ListingAscii,
        Self::Table,
        Self::Magazine,
        Self::Hex,
        Self::Assembler,
        Self::Package,
        Self::Android,
    ];

    /// What `--to` calls it.
    pub(crate) const fn name(self) -> &'static str {
        ["mk61", "b3-34", "ascii", "table", "magazine", "hex", "assembler", "package", "android"][self as usize]
    }

    /// Without the dot.
    pub(crate) const fn extension(self) -> &'static str {
        match self {
            Self::Listing | Self::Assembler => "mk61",
            Self::Package => "json",
            Self::Android => "pmk",
            _ => "txt",
        }
    }

    pub(crate) fn title(self) -> Text {
        match self {
            Self::Listing => text!("Numbered listing, MK-61 notation", "Листинг с адресами, запись МК-61"),
            Self::ListingB334 => text!("Numbered listing, Б3-34 notation", "Листинг с адресами, запись Б3-34"),
            Self::ListingAscii => text!("Numbered listing, ASCII notation", "Листинг с адресами, запись ASCII"),
            Self::Table => text!("Table, ten steps to a row", "Таблица по десять шагов в строке"),
            Self::Magazine => text!("Magazine table, with codes", "Журнальная таблица с кодами"),
            Self::Hex => text!("Hex dump", "Шестнадцатеричный дамп"),
            Self::Assembler => text!("Assembler with labels", "Ассемблер с метками"),
            Self::Package => text!("Package with the registers", "Пакет с регистрами"),
            Self::Android => text!("Snapshot for the Android app", "Снимок для Android-приложения"),
        }
    }

    /// Whether the file holds the registers and the angle switch, and not only the program.
    pub(crate) const fn keeps_registers(self) -> bool {
        matches!(self, Self::Package | Self::Android)
    }
}

/// The bytes of a file. Only an Android snapshot can fail, and only it uses `rom`, when the engine has none.
pub(crate) fn export(calculator: &Calculator, format: Export, title: &str, rom: Option<&Rom>) -> Result<Vec<u8>, Text> {
    let program = calculator.memory().program;
    // Even an empty program gets a step, or the file could not be opened again.
    let code = &program[..used_length(&program).max(1)];
    let title = printable(title.trim());
    let comment = |mark: char| if title.is_empty() { String::new() } else { format!("{mark} {title}\n") };
    let written = match format {
        Export::Listing => text::numbered(code, Notation::Mk61),
        Export::ListingB334 => text::numbered(code, Notation::B334),
        Export::ListingAscii => text::numbered(code, Notation::Ascii),
        Export::Table => text::table(code),
        Export::Magazine => text::magazine(code),
        Export::Hex => comment('#') + &text::hex(&program),
        Export::Assembler => comment(';') + &text::labelled(code, Notation::Mk61),
        Export::Package => format!("{:#}\n", package(calculator, &title, code)),
        Export::Android => return snapshot::write(calculator, &title, rom),
    };
    Ok(written.into_bytes())
}

fn package(calculator: &Calculator, title: &str, code: &[u8]) -> Value {
    let memory = calculator.memory();
    let data =
        Register::all(calculator.model()).map(|register| (register.to_string(), memory.registers[register.index()]));
    let stack = StackRegister::ALL.map(|register| (register.name().to_owned(), memory.stack(register)));
    let presets = data.chain(stack).filter(|&(_, number)| number != Number::ZERO);
    let registers: Map<String, Value> = presets.map(|(name, number)| (name, number.to_plain_string().into())).collect();
    let start = (calculator.activity() == Activity::Idle).then(|| keys_to(memory.counter)).flatten();
    let mut package = json!({
        "version": 1,
        "title": Some(title).filter(|title| !title.is_empty()),
        "model": calculator.model(),
        "angle": calculator.angle(),
        "registers": registers,
        "start": start,
        "steps": text::labelled(code, Notation::Mk61),
    });
    if let Some(fields) = package.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    package
}

/// The keys that put the counter back, unless it is at the start.
fn keys_to(counter: Address) -> Option<String> {
    let [tens, units] = [counter.0 >> 4, counter.0 & 0xF].map(Key::for_nibble);
    (counter != Address(0)).then_some(format!("{} {} {}", Key::Goto.label(), tens?.label(), units?.label()))
}
