//! Writes the program, or the whole calculator, for other emulators and for print.

mod assembler;
mod hardware;
mod package;
#[cfg(test)]
mod tests;
mod text;

#[cfg(any(test, feature = "gui"))]
pub(crate) use text::disassemble;
pub(crate) use text::{operands, used_length};

use super::Notation;
use super::android::snapshot;
use crate::calculator::Calculator;
use crate::chips::rom::Rom;
use crate::diagnostic::printable;
use crate::expression::Slot;
use crate::machine::{Address, Angle, Memory, Model, Number, Register, StackRegister, Text, text};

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
    AndroidText,
    Mk61sScript,
    Keys,
}

impl Export {
    pub(crate) const ALL: [Self; 12] = [
        Self::Listing,
        Self::ListingB334,
        Self::ListingAscii,
        Self::Table,
        Self::Magazine,
        Self::Hex,
        Self::Assembler,
        Self::Package,
        Self::Android,
        Self::AndroidText,
        Self::Mk61sScript,
        Self::Keys,
    ];

    /// What `--to` calls it.
    pub(crate) const fn name(self) -> &'static str {
        [
            "mk61",
            "b3-34",
            "ascii",
            "table",
            "magazine",
            "hex",
            "assembler",
            "package",
            "android",
            "android-text",
            "m61",
            "keys",
        ][self as usize]
    }

    /// Without the dot.
    pub(crate) const fn extension(self) -> &'static str {
        match self {
            Self::Listing | Self::Assembler | Self::AndroidText => "mk61",
            Self::Mk61sScript => "m61",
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
            Self::AndroidText => text!("Listing for the Android app", "Листинг для Android-приложения"),
            Self::Mk61sScript => text!("Script for the MK61s", "Сценарий для MK61s"),
            Self::Keys => text!("Keys to enter it by hand", "Клавиши для ввода вручную"),
        }
    }

    /// Whether the file holds the registers and the angle switch, and not only the program.
    pub(crate) const fn keeps_registers(self) -> bool {
        matches!(self, Self::Assembler | Self::Package | Self::Android | Self::Mk61sScript | Self::Keys)
    }
}

/// What a program has beyond what is in the calculator.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    pub title: String,
    /// The text that its steps came from.
    pub source: Option<String>,
    /// That text has comments or names, which only a package can keep.
    pub is_annotated: bool,
    /// What it compiled to, if it is Python.
    pub compiled: Option<String>,
    /// Its JSON, if it is a package.
    pub manifest: Option<String>,
    pub has_manual: bool,
    /// The calculator has done nothing since the program was loaded.
    pub is_as_loaded: bool,
}

pub(crate) struct Exported {
    pub bytes: Vec<u8>,
    /// What the format could not hold.
    pub warnings: Vec<Text>,
}

/// Only an Android snapshot can fail, and only it uses `rom`, when the engine has none.
pub(crate) fn export_program(
    calculator: &Calculator,
    format: Export,
    origin: &Origin,
    rom: Option<&Rom>,
) -> Result<Exported, Text> {
    let (code, model) = (&used_code(calculator), calculator.model());
    let title = printable(origin.title.trim());
    let comment = |mark: char| if title.is_empty() { String::new() } else { format!("{mark} {title}\n") };
    // Other emulators skip this line, and we read it.
    let note = if model == Model::default() { String::new() } else { format!("# model: {}\n", model.name()) };
    let mut warnings = losses(calculator, format, origin);
    let written = match format {
        Export::Listing => note + &text::numbered(code, Notation::Mk61),
        Export::ListingB334 if model == Model::Mk54 => note + &text::numbered_with_arrows(code),
        Export::ListingB334 => note + &text::numbered(code, Notation::B334),
        Export::ListingAscii => note + &text::numbered(code, Notation::Ascii),
        Export::AndroidText => note + &text::numbered_for_android(code),
        Export::Table => note + &text::table(code),
        Export::Magazine => note + &text::magazine(code),
        Export::Hex => note + &comment('#') + &text::hex(&calculator.memory().program),
        Export::Assembler => match &origin.compiled {
            Some(compiled) => comment(';') + compiled,
            None => comment(';') + &assembler::set_up(calculator) + &assembler::steps(calculator),
        },
        Export::Package => package::write(calculator, origin, &title, &mut warnings),
        Export::Mk61sScript => hardware::mk61s_script(calculator, &mut warnings),
        Export::Keys => comment('#') + &note + &hardware::keys(calculator, &mut warnings),
        Export::Android => return Ok(Exported { bytes: snapshot::write(calculator, &title, rom)?, warnings }),
    };
    Ok(Exported { bytes: written.into_bytes(), warnings })
}

/// What [`export_program`] would warn of.
#[cfg(feature = "gui")]
pub(crate) fn export_losses(calculator: &Calculator, format: Export, origin: &Origin) -> Vec<Text> {
    let file = export_program(calculator, format, origin, None);
    file.map_or_else(|_| losses(calculator, format, origin), |file| file.warnings)
}

/// Even an empty program gets a step, or the file could not be opened again.
fn used_code(calculator: &Calculator) -> Vec<u8> {
    let mut code = calculator.memory().program;
    code.truncate(used_length(&code).max(1));
    code
}

/// The registers that are not zero, and then the stack.
fn presets(memory: &Memory) -> Vec<(Slot, Number)> {
    let slots = Register::all(memory.model()).map(Slot::Register).chain(StackRegister::ALL.map(Slot::Stack));
    slots.filter_map(|slot| Some((slot, slot.read(memory)?))).filter(|&(_, number)| number != Number::ZERO).collect()
}

/// What this format has no place for.
fn losses(calculator: &Calculator, format: Export, origin: &Origin) -> Vec<Text> {
    let memory = calculator.memory();
    let mut losses = Vec::new();
    if !format.keeps_registers() {
        if memory.registers.iter().any(|&number| number != Number::ZERO) {
            losses.push(text!(
                "this format holds only the steps; a package keeps the registers too",
                "в этом формате только шаги; регистры сохранит пакет",
            ));
        }
        if calculator.angle() != Angle::default() {
            let angle = calculator.angle().name();
            losses.push(text!(
                "the angle switch is left out; it stands at {angle}",
                "положение переключателя Р–ГРД–Г не записано: {angle}"
            ));
        }
    }
    if memory.counter != Address(0) && (format == Export::Assembler || !format.keeps_registers()) {
        losses.push(counter_is_left_out(memory.counter));
    }
    if calculator.cartridge().is_some() && !matches!(format, Export::Assembler | Export::Package) {
        losses.push(text!(
            "the program needs a cartridge, and this format holds only the page that is in, which will not run alone",
            "программе нужен картридж, а в этом формате только вставленная страница, и сама она работать не будет",
        ));
    }
    if origin.compiled.is_some() {
        losses.push(text!(
            "this is the compiled program: it stops as the Python does, but without its prompts",
            "это скомпилированная программа: остановки у неё те же, что на Python, но без подсказок",
        ));
    } else if origin.is_annotated && format != Export::Package {
        losses.push(source_is_left_out());
    }
    if origin.manifest.is_some() && format != Export::Package {
        losses.push(package_is_left_out());
    }
    if origin.has_manual {
        losses.push(text!("the manual is left out", "руководство не записано"));
    }
    losses
}

fn counter_is_left_out(counter: Address) -> Text {
    text!("the counter is left out; it stands at {counter}", "счётчик шагов не записан; он стоит на {counter}")
}

fn source_is_left_out() -> Text {
    text!(
        "the steps are written afresh, without the source's comments and names",
        "шаги записаны заново, без комментариев и имён исходного текста",
    )
}

fn package_is_left_out() -> Text {
    text!(
        "the package's start keys, prompts, board, settings and examples are left out",
        "клавиши запуска, подсказки, поле, настройки и примеры пакета не записаны",
    )
}
