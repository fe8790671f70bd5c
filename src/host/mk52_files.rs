//! Reads and writes images of the MK-52's EEPROM, and reads its cartridges.

use std::path::{Path, PathBuf};

use super::collections::Collections;
use super::{Home, Session};
use crate::calculator::mk52::{Brp, Eeprom};
use crate::diagnostic::Diagnostic;
use crate::formats::mk52_images::{ImageFormat, SIZE_LIMIT, read_brp, read_eeprom, write_eeprom};
use crate::machine::{Device, Text};
use crate::platform::files;

/// The numbers of the cartridges that the collections have.
pub const FACTORY_BRPS: [u8; 4] = [2, 3, 4, 5];

/// What the command line names for an MK-52.
#[derive(Clone, Default, clap::Args)]
#[group(id = "mk52")]
pub struct Mk52Files {
    /// An MK-52's EEPROM: an image that is read if it exists, and written at the end
    #[arg(long, value_name = "FILE")]
    eeprom: Option<PathBuf>,
    /// An MK-52's cartridge: a dump, or 2 to 5 for one from the collections
    #[arg(long, value_name = "FILE")]
    brp: Option<PathBuf>,
}

/// The file that the EEPROM goes back to, spelled as it was found.
#[derive(Clone)]
pub struct EepromFile {
    path: PathBuf,
    format: ImageFormat,
}

impl Mk52Files {
    /// Either file asks for an MK-52, unless `named` is another calculator.
    pub fn fit(
        &self,
        session: &mut Session,
        named: Option<Device>,
        home: &Home,
    ) -> Result<Option<EepromFile>, Diagnostic> {
        let given = [("--eeprom", &self.eeprom), ("--brp", &self.brp)].into_iter().find(|(_, path)| path.is_some());
        let Some((flag, _)) = given else { return Ok(None) };
        if named.is_some_and(|named| named != Device::Mk52) {
            return Err(Diagnostic::new(flag, Text::same("only an MK-52 has this; give --model mk52")));
        }
        session.set_device(Device::Mk52);
        if let Some(name) = &self.brp {
            let number = name.to_str().and_then(|name| name.parse().ok()).filter(|_| !files::exists(name));
            session.set_brp(Some(number.map_or_else(|| open_brp(name), |number| factory_brp(number, home))?));
        }
        self.eeprom.as_deref().map(|path| EepromFile::open(path, session)).transpose()
    }

    pub const fn are_named(&self) -> bool {
        self.eeprom.is_some() || self.brp.is_some()
    }
}

impl EepromFile {
    /// A new or empty one is written at once, so that a path that cannot be is refused before any work is done.
    fn open(path: &Path, session: &mut Session) -> Result<Self, Diagnostic> {
        if files::info(path).is_none_or(|info| info.size == 0) {
            let file = Self::named(path);
            return file.save(session).map(|()| file);
        }
        let (image, format) = open_eeprom(path)?;
        session.set_eeprom(image);
        Ok(Self { path: path.to_owned(), format })
    }

    /// In digits if its name says that it is text.
    pub fn named(path: &Path) -> Self {
        let is_text = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
        Self { path: path.to_owned(), format: if is_text { ImageFormat::Digits } else { ImageFormat::Raw } }
    }

    /// An image that has not changed is left alone, and so may be read-only.
    pub fn save(&self, session: &Session) -> Result<(), Diagnostic> {
        let eeprom = session.calculator().controller().eeprom();
        let is_there = open_eeprom(&self.path).is_ok_and(|(old, _)| old.cells() == eeprom.cells());
        if is_there { Ok(()) } else { files::write_atomically(&self.path, &write_eeprom(eeprom, self.format)) }
    }
}

pub fn open_eeprom(path: &Path) -> Result<(Eeprom, ImageFormat), Diagnostic> {
    read_eeprom(&path.display().to_string(), &files::read_file_within(path, SIZE_LIMIT)?)
}

pub fn open_brp(path: &Path) -> Result<Brp, Diagnostic> {
    read_brp(&path.display().to_string(), &files::read_file_within(path, SIZE_LIMIT)?)
}

/// Fetches it unless it is here.
fn factory_brp(number: u8, home: &Home) -> Result<Brp, Diagnostic> {
    if !FACTORY_BRPS.contains(&number) {
        return Err(Diagnostic::new(&format!("--brp {number}"), Text::same("the collections have cartridges 2 to 5")));
    }
    open_brp(&Collections::of(home).get_dump(number)?)
}
