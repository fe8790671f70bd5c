//! Opens and exports what the MK-52 takes besides programs.

use std::path::Path;

use super::app::App;
use super::names::brief;
use super::{Panel, Request};
use crate::diagnostic::Diagnostic;
use crate::host::mk52_files::{EepromFile, open_brp, open_eeprom};
use crate::machine::Device;

/// What opens a file that was given as a program, if it is an image by its name, or a factory's dump.
pub fn request_for(path: &Path) -> Option<Request> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    if name.ends_with(".eeprom") || name == "eeprom.txt" {
        return Some(Request::OpenEeprom(path.to_owned()));
    }
    let is_dump = name.ends_with(".hex") && open_brp(path).is_ok_and(|brp| brp.number().is_some());
    is_dump.then(|| Request::OpenBrp(path.to_owned()))
}

impl App {
    pub(super) fn open_eeprom(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let (image, _) = open_eeprom(path)?;
        self.runner.lock().set_device(Device::Mk52);
        self.runner.lock().set_eeprom(image);
        self.show_what_is_in("said-eeprom-opened", &path.file_name().unwrap_or_default().to_string_lossy());
        Ok(())
    }

    pub(super) fn open_brp(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let brp = open_brp(path)?;
        self.show_what_is_in("said-brp-inserted", brp.name());
        self.runner.lock().set_device(Device::Mk52);
        self.runner.lock().set_brp(Some(brp));
        Ok(())
    }

    pub(super) fn export_eeprom(&mut self, path: &Path) -> Result<(), Diagnostic> {
        EepromFile::named(path).save(&self.runner.lock())?;
        self.wrote(path);
        Ok(())
    }

    fn show_what_is_in(&mut self, said: &str, name: &str) {
        self.dialogs.close();
        self.requests.push(Request::Show(Panel::Eeprom));
        self.requests.push(Request::Say(self.words.with(said, &[("name", brief(name).into())])));
    }
}
