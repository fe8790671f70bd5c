//! Saves one file again and again, without rewriting the part of a cartridge that never changes.

use std::path::Path;
use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::recognise::read_bytes;
use super::stored::{self, Constant, ConstantPart, Stored, write};
use super::{Played, SavedState};
use crate::calculator::cartridge::{Cartridge, Inserted};
use crate::diagnostic::Diagnostic;
use crate::package::Package;
use crate::platform::files;

/// Keep one for each file.
#[derive(Debug, Default)]
pub struct Autosaver {
    /// What the file beside the last save was made from.
    written: Option<Written>,
    has_saved: bool,
}

#[derive(Debug)]
struct Written {
    name: String,
    contents: Arc<Cartridge>,
    package: Option<Arc<Package>>,
    source: Option<String>,
}

impl Written {
    fn is_of(&self, cartridge: &Inserted, played: Option<&Played>) -> bool {
        Arc::ptr_eq(&self.contents, cartridge.contents())
            && self.package.as_ref().map(Arc::as_ptr) == package_of(played).map(Arc::as_ptr)
            && self.source.as_ref() == played.and_then(|played| played.source.as_ref())
    }
}

fn package_of(played: Option<&Played>) -> Option<&Arc<Package>> {
    Some(&played?.package.as_ref()?.package)
}

impl Autosaver {
    /// The file beside it is written first and the old one removed last, so a failure at any point leaves a whole pair.
    pub fn save(&mut self, path: &Path, state: &SavedState) -> Result<(), Diagnostic> {
        let old_name = match &self.written {
            Some(written) => Some(written.name.clone()),
            None if self.has_saved => None,
            None => read_bytes(path).ok().and_then(|bytes| stored::file_beside(&bytes)),
        };
        let played = state.program.as_ref();
        let is_written = |cartridge| {
            let written = self.written.as_ref();
            written.is_some_and(|old| old.is_of(cartridge, played) && files::exists(&path.with_file_name(&old.name)))
        };
        match &state.cartridge {
            None => {
                state.save(path)?;
                self.written = None;
            }
            Some(cartridge) if is_written(cartridge) => {
                return write_naming(path, state, &old_name.unwrap_or_default());
            }
            Some(cartridge) => {
                let written = write_constant_part(path, cartridge, played)?;
                write_naming(path, state, &written.name)?;
                self.written = Some(written);
            }
        }
        self.has_saved = true;
        let new_name = self.written.as_ref().map(|written| &written.name);
        if let Some(old) = old_name.filter(|old| Some(old) != new_name && old.starts_with(&prefix(path))) {
            // One that stays behind only takes up room.
            _ = files::remove(&path.with_file_name(old));
        }
        Ok(())
    }
}

fn write_naming(path: &Path, state: &SavedState, beside: &str) -> Result<(), Diagnostic> {
    write(path, &Stored::of(state, Constant::Beside(beside)).to_json())
}

fn prefix(path: &Path) -> String {
    format!("{}.cartridge-", path.file_stem().unwrap_or_default().display())
}

fn write_constant_part(path: &Path, cartridge: &Inserted, played: Option<&Played>) -> Result<Written, Diagnostic> {
    let json = ConstantPart::of(cartridge, played).to_json();
    let hash: String = Sha256::digest(&json).iter().take(8).map(|byte| format!("{byte:02x}")).collect();
    let name = format!("{}{hash}", prefix(path));
    let beside = path.with_file_name(&name);
    if !files::exists(&beside) {
        write(&beside, &json)?;
    }
    Ok(Written {
        name,
        contents: Arc::clone(cartridge.contents()),
        package: package_of(played).cloned(),
        source: played.and_then(|played| played.source.clone()),
    })
}
