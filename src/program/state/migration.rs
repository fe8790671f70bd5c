//! Works out what states of versions 1 and 2 did not hold.

use std::path::Path;

use super::moment::{LoadedSteps, Mode, Moment};
use super::stored::{EarlierPackage, StoredProgram, UnderWay};
use crate::calculator::Engine;
use crate::machine::{Model, Text};
use crate::package::Package;
use crate::program::building::Built;
use crate::program::bundled;
use crate::program::part::Code;
use crate::program::sources::{Contents, Location, Sources};

/// A session finds for itself that the program is running.
pub fn under_way() -> UnderWay {
    UnderWay { mode: Mode::Manual, last_key: None, pause: None, typed: None, keyed: Vec::new(), dialogue: None }
}

pub fn sources(stored: &mut StoredProgram) -> Sources {
    let source = stored.source.take();
    let Some(EarlierPackage { file, path, json, files }) = stored.package.take() else {
        let path = stored.source_path.take();
        // Without an extension, a title such as `x.py` cannot pass for Python.
        let file = path.as_ref().map_or_else(|| format!("{}.mk61", stored.title), |path| path.display().to_string());
        let location = path.map_or(Location::Nowhere, Location::Disk);
        let (title, manual) = (Some(stored.title.clone()), stored.manual.take());
        return Sources { title, manual, ..Sources::new(&file, location, Contents::Text(source.unwrap_or_default())) };
    };
    let location = match path {
        Some(path) => Location::Disk(path),
        None if bundled::file(&file).is_some() => Location::Bundled,
        None => Location::Nowhere,
    };
    let mut sources = Sources { beside: files, ..Sources::new(&file, location, Contents::Text(json.clone())) };
    if sources.is_python() {
        // Its JSON was made up, and only named the file.
        let name = Path::new(&file).file_name().unwrap_or_default().to_string_lossy();
        sources.main = Contents::Text(sources.beside.remove(&*name).unwrap_or_default());
        return sources;
    }
    // In version 1, an edited listing stood beside the package's own.
    let name = Package::parse(&file, json).ok().and_then(|package| package.source_name());
    match name.zip(source) {
        Some((name, edited)) if sources.beside.get(&name) != Some(&edited) => sources.with_text(&name, &edited),
        _ => sources,
    }
}

/// What the program loaded. Its Python then forgets the steps, so that only the saved game runs on the old ones.
pub fn steps(built: &mut Built, now: &Moment) -> Result<LoadedSteps, Text> {
    let fresh = match (built.presets(), &built.parts[0].code) {
        (Some(presets), _) => presets.load(&Engine::Builtin, &built.options).ok(),
        (None, code @ Code::Python(_)) => {
            code.listing().and_then(|steps| steps.load(&Engine::Builtin, Model::Mk61).ok())
        }
        _ => None,
    };
    if let Code::Python(python) = &mut built.parts[0].code {
        python.steps = None;
    }
    let saved = now.cartridge.as_ref().map(|cartridge| cartridge.contents());
    Ok(match fresh.as_ref().map(|fresh| (fresh, fresh.cartridge())) {
        Some((_, Some(cartridge))) if Some(cartridge.contents()) == saved => LoadedSteps::Cartridge,
        Some((_, Some(_))) => LoadedSteps::Cells(Vec::new()),
        Some((fresh, None)) => LoadedSteps::Cells(fresh.memory().program),
        None if saved.is_some() => LoadedSteps::Cartridge,
        None => LoadedSteps::Cells(now.machine.cells()?),
    })
}
