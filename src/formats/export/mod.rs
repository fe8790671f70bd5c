//! Writes the program, or the whole calculator, for other emulators and for print.

mod archive;
mod assembler;
mod contents;
mod format;
mod hardware;
mod losses;
mod package;
#[cfg(test)]
mod tests;
mod text;

pub(crate) use contents::Origin;
use contents::used_code;
pub(crate) use format::Export;
use losses::losses;
pub(crate) use text::{disassemble, operands, used_length};

use super::Notation;
use super::android::snapshot;
use crate::calculator::Calculator;
use crate::chips::rom::Rom;
use crate::diagnostic::printable;
use crate::machine::{Model, Text};

pub(crate) struct Exported {
    pub bytes: Vec<u8>,
    /// What the format could not hold.
    pub warnings: Vec<Text>,
}

/// Only an Android snapshot uses `rom`, when the engine has none.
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
        Export::Zip => {
            return Ok(Exported { bytes: archive::write(calculator, origin, &title, &mut warnings)?, warnings });
        }
        Export::Android => return Ok(Exported { bytes: snapshot::write(calculator, &title, rom)?, warnings }),
    };
    Ok(Exported { bytes: written.into_bytes(), warnings })
}

/// What [`export_program`] would warn of.
pub(crate) fn export_losses(calculator: &Calculator, format: Export, origin: &Origin) -> Vec<Text> {
    let file = export_program(calculator, format, origin, None);
    file.map_or_else(|_| losses(calculator, format, origin), |file| file.warnings)
}
