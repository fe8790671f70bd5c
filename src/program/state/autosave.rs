//! Saves one file again and again, without rewriting the part of a cartridge that never changes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::recognise::read_bytes;
use super::stored::{StoredConstant, to_line};
use super::writing::{SavedState, write};
use crate::calculator::cartridge::{Cartridge, Inserted};
use crate::diagnostic::Diagnostic;
use crate::platform::files::{self, Info};
use crate::program::Program;

/// Keep one for each file.
#[derive(Debug, Default)]
pub struct Autosaver {
    /// The file beside the last save.
    companion: Option<Companion>,
    has_tidied: bool,
}

#[derive(Debug)]
struct Companion {
    name: String,
    /// As it was left, by which to notice that something else has touched it.
    info: Option<Info>,
    contents: Arc<Cartridge>,
    program: Option<Program>,
}

impl Companion {
    /// One that is there already is written again unless it is sound.
    fn write(path: &Path, state: &SavedState, cartridge: &Inserted) -> Result<Self, Diagnostic> {
        let json = to_line(&state.constant_part(cartridge));
        let name = format!("{}{}", prefix(path), hex::encode(&Sha256::digest(&json)[..8]));
        let beside = path.with_file_name(&name);
        if !read_bytes(&beside).is_ok_and(|old| old == json.as_bytes()) {
            write(&beside, &json)?;
        }
        let (contents, program) = (Arc::clone(cartridge.contents()), state.program.clone());
        Ok(Self { name, info: files::info(&beside), contents, program })
    }

    fn serves(&self, path: &Path, state: &SavedState, cartridge: &Inserted) -> bool {
        let is_same_program = match (&self.program, &state.program) {
            (Some(ours), Some(theirs)) => ours.is(theirs),
            (ours, theirs) => ours.is_none() && theirs.is_none(),
        };
        is_same_program
            && Arc::ptr_eq(&self.contents, cartridge.contents())
            && self.info == files::info(&path.with_file_name(&self.name))
    }
}

impl Autosaver {
    /// The file beside it is written first and the old one removed last, so a failure at any point leaves a whole pair.
    pub fn save(&mut self, path: &Path, state: &SavedState) -> Result<(), Diagnostic> {
        let cartridge = state.moments.now.cartridge.as_ref();
        let is_served = match (&self.companion, cartridge) {
            (Some(companion), Some(cartridge)) => companion.serves(path, state, cartridge),
            (companion, cartridge) => companion.is_none() && cartridge.is_none(),
        };
        if !is_served {
            self.companion = cartridge.map(|cartridge| Companion::write(path, state, cartridge)).transpose()?;
            self.has_tidied = false;
        }
        let name = self.companion.as_ref().map(|companion| companion.name.clone()).unwrap_or_default();
        write(path, &to_line(&state.stored(|_| StoredConstant::Beside(name.clone()))))?;
        if !std::mem::replace(&mut self.has_tidied, true) {
            remove_unused_companions(path, &name);
        }
        Ok(())
    }
}

fn prefix(path: &Path) -> String {
    format!("{}.cartridge-", path.file_stem().unwrap_or_default().display())
}

/// A session that has been set aside still needs its own. It may be damaged, so it is searched and not parsed.
fn remove_unused_companions(path: &Path, in_use: &str) {
    let name_of = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let all: Vec<PathBuf> = path.parent().and_then(|folder| files::list(folder).ok()).into_iter().flatten().collect();
    let mut unused: Vec<_> = all.iter().filter(|other| name_of(other).starts_with(&prefix(path))).collect();
    unused.retain(|companion| name_of(companion) != in_use);
    for state in all.iter().filter(|other| name_of(other).starts_with("autosave") && name_of(other).ends_with(".json"))
    {
        if unused.is_empty() {
            return;
        }
        let Ok(bytes) = read_bytes(state) else { return };
        let text = String::from_utf8_lossy(&bytes);
        unused.retain(|companion| !text.contains(&name_of(companion)));
    }
    for companion in unused {
        // One that stays behind only takes up room.
        _ = files::remove(companion);
    }
}
