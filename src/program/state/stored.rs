//! A state as its file spells it. Version 2 is version 1 with a `cartridge`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::recognise::SIZE_LIMIT;
use super::{Carried, Played, SavedState};
use crate::calculator::Snapshot;
use crate::calculator::cartridge::{Cartridge, Differences, Inserted, Progress};
use crate::diagnostic::Diagnostic;
use crate::formats::{Action, decode_text, parse_keys};
use crate::machine::{Language, Model, Text, text};
use crate::package::{MOST_STOPS, Options, Package, json};
use crate::platform::files;
use crate::program::stop::Stop;

const FORMAT: &str = "mk61-state";
const PLAIN_VERSION: u32 = 1;
const CARTRIDGE_VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stored {
    format: String,
    version: u32,
    /// Keyed by the engine that made it.
    machine: Snapshot,
    switched_on: bool,
    /// A key script.
    waiting_keys: String,
    program: Option<StoredProgram>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cartridge: Option<StoredCartridge>,
}

/// Beside a cartridge, the manual, the source and the package are in its [`ConstantPart`] instead.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredProgram {
    title: String,
    manual: Option<String>,
    source: Option<String>,
    source_path: Option<PathBuf>,
    package: Option<StoredPackage>,
    options: Options,
    stops: Vec<Stop>,
    at_stop: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredPackage {
    file: String,
    path: Option<PathBuf>,
    json: String,
    files: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredCartridge {
    progress: Progress,
    /// For each of the program's stops, from the latest, how it differs from the one after it.
    stops: Vec<Differences>,
    constant: StoredConstant,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredConstant {
    Inside(Box<ConstantPart>),
    /// The name of a file in the same folder.
    Beside(String),
}

/// Everything that stays the same while a cartridge runs.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ConstantPart {
    contents: Arc<Cartridge>,
    manual: Option<String>,
    source: Option<String>,
    package: Option<StoredPackage>,
}

/// Where to put a cartridge's [`ConstantPart`].
pub enum Constant<'a> {
    Inside,
    Beside(&'a str),
}

impl StoredPackage {
    fn of(Carried { file, path, package }: &Carried) -> Self {
        Self { file: file.clone(), path: path.clone(), json: package.json.clone(), files: package.files.clone() }
    }

    fn read(self, state_file: &str, options: &Options) -> Result<Carried, Text> {
        let neighbour = |name: &str| self.files.get(name).cloned().ok_or_else(|| missing_neighbour(state_file, name));
        match Package::read(&self.file, self.json, &neighbour, &neighbour, options) {
            Ok(package) => Ok(Carried { file: self.file, path: self.path, package: Arc::new(package) }),
            Err(error) => {
                let [english, russian] = [Language::English, Language::Russian].map(|to| error.message().get(to));
                Err(text!("its package is damaged: {english}", "пакет в нём повреждён: {russian}"))
            }
        }
    }
}

impl ConstantPart {
    pub fn of(cartridge: &Inserted, played: Option<&Played>) -> Self {
        Self {
            contents: Arc::clone(cartridge.contents()),
            manual: played.and_then(|played| played.manual.clone()),
            source: played.and_then(|played| played.source.clone()),
            package: played.and_then(|played| played.package.as_ref()).map(StoredPackage::of),
        }
    }

    pub fn to_json(&self) -> String {
        to_line(self)
    }
}

impl StoredCartridge {
    fn of(cartridge: &Inserted, played: Option<&Played>, constant: Constant<'_>) -> Self {
        let mut stops = Vec::new();
        let mut later = cartridge;
        for stop in played.iter().flat_map(|played| played.stops.iter().rev()) {
            let is_the_same = |earlier: &&Inserted| Arc::ptr_eq(earlier.contents(), cartridge.contents());
            let Some(earlier) = stop.cartridge.as_ref().filter(is_the_same) else { break };
            stops.push(earlier.differences_from(later));
            later = earlier;
        }
        let constant = match constant {
            Constant::Inside => StoredConstant::Inside(Box::new(ConstantPart::of(cartridge, played))),
            Constant::Beside(name) => StoredConstant::Beside(name.to_owned()),
        };
        Self { progress: cartridge.progress(), stops, constant }
    }

    /// Gives the program back what was kept here.
    fn insert(
        &self,
        constant: ConstantPart,
        program: Option<&mut StoredProgram>,
        model: Model,
    ) -> Result<Inserted, Text> {
        let cartridge = Inserted::resumed(constant.contents, &self.progress, model)?;
        let Some(program) = program else { return Ok(cartridge) };
        program.manual = constant.manual;
        program.source = constant.source;
        program.package = constant.package;
        let mut later = &cartridge;
        for (stop, differences) in program.stops.iter_mut().rev().zip(&self.stops) {
            later = stop.cartridge.insert(later.with_differences(differences).ok_or_else(stops_out_of_range)?);
        }
        Ok(cartridge)
    }
}

impl Stored {
    pub fn of(state: &SavedState, constant: Constant<'_>) -> Self {
        let words = state.waiting.iter().map(|action| match action {
            Action::Key(key) => key.label(),
            Action::Angle(angle) => angle.name(),
        });
        let played = state.program.as_ref();
        let cartridge = state.cartridge.as_ref().map(|cartridge| StoredCartridge::of(cartridge, played, constant));
        let program = played.map(|played| {
            let plain = cartridge.is_none().then_some(played);
            StoredProgram {
                title: played.title.clone(),
                manual: plain.and_then(|played| played.manual.clone()),
                source: plain.and_then(|played| played.source.clone()),
                source_path: played.source_path.clone(),
                package: plain.and_then(|played| played.package.as_ref()).map(StoredPackage::of),
                options: played.options.clone(),
                stops: played.stops.clone(),
                at_stop: played.at_stop,
            }
        });
        Self {
            format: FORMAT.to_owned(),
            version: if cartridge.is_some() { CARTRIDGE_VERSION } else { PLAIN_VERSION },
            machine: state.machine.clone(),
            switched_on: state.switched_on,
            waiting_keys: words.collect::<Vec<_>>().join(" "),
            program,
            cartridge,
        }
    }

    pub fn to_json(&self) -> String {
        to_line(self)
    }
}

impl SavedState {
    /// An autosave names a file beside itself, so it needs its `path`.
    pub fn read(file: &str, source: &str, path: Option<&Path>) -> Result<Self, Diagnostic> {
        read(file, source, path)
    }

    pub fn to_json(&self) -> String {
        Stored::of(self, Constant::Inside).to_json()
    }

    /// Writes it as one file.
    pub fn save(&self, path: &Path) -> Result<(), Diagnostic> {
        write(path, &self.to_json())
    }
}

/// Refuses what could not be opened again.
pub fn write(path: &Path, json: &str) -> Result<(), Diagnostic> {
    if json.len() as u64 > SIZE_LIMIT {
        return Err(files::larger_than(&path.display().to_string(), SIZE_LIMIT));
    }
    files::write_atomically(path, json.as_bytes())
}

fn to_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string or a number, and every path is Unicode") + "\n"
}

fn read(file: &str, source: &str, path: Option<&Path>) -> Result<SavedState, Diagnostic> {
    json::check_version(file, source, CARTRIDGE_VERSION)?;
    let Stored { format, machine, switched_on, waiting_keys, mut program, cartridge, .. } = json::parse(file, source)?;
    let fault = |field, message| json::point_at(file, source, field, message);
    if format != FORMAT {
        return Err(fault("format", text!("`format` must be {FORMAT}", "поле `format` должно быть равно {FORMAT}")));
    }
    machine.check().map_err(|message| fault("machine", message))?;
    let mut waiting = Vec::new();
    // One word at a time, since together `F` and `7` might be taken for one instruction.
    for word in waiting_keys.split_whitespace() {
        waiting.extend(parse_keys(&format!("{file} (waiting_keys)"), word)?);
    }
    if program.as_ref().is_some_and(|program| !are_in_range(&program.stops)) {
        return Err(fault("stops", stops_out_of_range()));
    }
    let cartridge = cartridge.map(|mut stored| {
        let constant = match std::mem::replace(&mut stored.constant, StoredConstant::Beside(String::new())) {
            StoredConstant::Inside(constant) => *constant,
            StoredConstant::Beside(name) => read_beside(file, path, &name)?,
        };
        stored.insert(constant, program.as_mut(), machine.model()).map_err(|message| fault("cartridge", message))
    });
    let cartridge = cartridge.transpose()?;
    let program =
        program.map(|StoredProgram { title, manual, source, source_path, package, options, stops, at_stop }| {
            let package =
                package.map(|package| package.read(file, &options)).transpose().map_err(|why| fault("package", why))?;
            Ok(Played { title, manual, source, source_path, package, options, stops, at_stop })
        });
    Ok(SavedState { machine, cartridge, switched_on, waiting, program: program.transpose()? })
}

/// The file beside it that a state names, if it is a state and names one.
pub fn file_beside(source: &[u8]) -> Option<String> {
    match json::parse::<Stored>("", str::from_utf8(source).ok()?).ok()?.cartridge?.constant {
        StoredConstant::Beside(name) if is_bare(&name) => Some(name),
        _ => None,
    }
}

fn is_bare(name: &str) -> bool {
    Path::new(name).file_name().is_some_and(|bare| bare == name)
}

fn read_beside(file: &str, state: Option<&Path>, name: &str) -> Result<ConstantPart, Diagnostic> {
    let path = state.map(|state| state.with_file_name(name));
    let Some(path) = path.filter(|path| is_bare(name) && files::exists(path)) else {
        let message =
            text!("this autosave needs the file `{name}` beside it", "автосохранению нужен файл `{name}` рядом");
        return Err(Diagnostic::new(file, message));
    };
    let file = path.display().to_string();
    json::parse(&file, &decode_text(&file, &files::read_file_within(&path, SIZE_LIMIT)?)?)
}

fn are_in_range(stops: &[Stop]) -> bool {
    let in_range = |stop: &Stop| {
        stop.display.codes.iter().all(|&code| code < 16) && stop.memory.registers.len() <= Model::Mk61.registers()
    };
    stops.len() <= MOST_STOPS && stops.iter().all(in_range)
}

fn stops_out_of_range() -> Text {
    text!("`stops` is out of range", "`stops` вне допустимых пределов")
}

pub fn missing_neighbour(file: &str, name: &str) -> Diagnostic {
    Diagnostic::new(
        file,
        text!("this package needs the file `{name}` beside it", "этому пакету нужен файл `{name}` рядом"),
    )
}
