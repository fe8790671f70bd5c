//! Our own saved states: the whole machine, and the program that it was playing. See `docs/saves.md`.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::stop::Stop;
use super::{Program, missing_neighbour};
use crate::calculator::{Calculator, Engine, Snapshot};
use crate::diagnostic::Diagnostic;
use crate::formats::{Action, parse_keys};
use crate::machine::{Language, Model, Text, text};
use crate::package::{MOST_STOPS, Options, json};

const FORMAT: &str = "mk61-state";
const VERSION: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedState {
    format: String,
    version: u32,
    /// Keyed by the engine that made it.
    pub machine: Snapshot,
    pub switched_on: bool,
    /// A key script of what was typed but not yet taken.
    waiting_keys: String,
    pub program: Option<Played>,
    #[serde(skip)]
    pub waiting: Vec<Action>,
    /// The package that `program` carries, read again.
    #[serde(skip)]
    pub package: Option<Program>,
}

/// What was loaded, carried whole so that the state outlives the files that it came from.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Played {
    pub title: String,
    pub manual: Option<String>,
    pub source: Option<String>,
    pub source_path: Option<PathBuf>,
    package: Option<CarriedPackage>,
    pub options: Options,
    pub stops: Vec<Stop>,
    /// Whether the machine is still at the last of the stops.
    pub at_stop: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct CarriedPackage {
    file: String,
    path: Option<PathBuf>,
    json: String,
    files: BTreeMap<String, String>,
}

impl Played {
    pub fn new(program: &Program, source: Option<&str>, options: &Options, stops: &[Stop], at_stop: bool) -> Self {
        // JSON cannot hold a path that is not Unicode, and the state is worth more than the path.
        let storable = |path: &PathBuf| path.to_str().is_some();
        let package = program.package().map(|package| CarriedPackage {
            file: program.file().to_owned(),
            path: program.path().map(PathBuf::from).filter(storable),
            json: package.json.clone(),
            files: package.files.clone(),
        });
        Self {
            title: program.title().to_string(),
            manual: program.manual(Language::English).filter(|_| package.is_none()).map(str::to_owned),
            source: source.map(str::to_owned),
            source_path: program.source_path().filter(storable),
            package,
            options: options.clone(),
            stops: stops.to_vec(),
            at_stop,
        }
    }
}

impl SavedState {
    pub fn new(calculator: &Calculator, switched_on: bool, waiting: Vec<Action>, program: Option<Played>) -> Self {
        let words = waiting.iter().map(|action| match action {
            Action::Key(key) => key.label(),
            Action::Angle(angle) => angle.name(),
        });
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            machine: Snapshot::of(calculator),
            switched_on,
            waiting_keys: words.collect::<Vec<_>>().join(" "),
            program,
            waiting,
            package: None,
        }
    }

    /// Tells a state from a package. A state that is cut short is still a state.
    pub fn is_one(json: &str) -> bool {
        json.split("\"format\"").nth(1).is_some_and(|rest| rest.trim_start().starts_with(':'))
    }

    pub fn read(file: &str, source: &str) -> Result<Self, Diagnostic> {
        json::check_version(file, source, VERSION)?;
        let mut state: Self = json::parse(file, source)?;
        let fault = |field, message| json::point_at(file, source, field, message);
        if state.format != FORMAT {
            return Err(fault(
                "format",
                text!("`format` must be {FORMAT}", "поле `format` должно быть равно {FORMAT}"),
            ));
        }
        state.machine.check().map_err(|message| fault("machine", message))?;
        // One word at a time, since together `F` and `7` might be taken for one instruction.
        for word in state.waiting_keys.split_whitespace() {
            state.waiting.extend(parse_keys(&format!("{file} (waiting_keys)"), word)?);
        }
        let Some(played) = &state.program else {
            return Ok(state);
        };
        let in_range =
            |stop: &Stop| stop.display.codes.iter().all(|&code| code < 16) && stop.memory.registers.len() <= 15;
        if played.stops.len() > MOST_STOPS || !played.stops.iter().all(in_range) {
            return Err(fault("stops", text!("`stops` is out of range", "`stops` вне допустимых пределов")));
        }
        if let Some(carried) = &played.package {
            let neighbour = |name: &str| carried.files.get(name).cloned().ok_or_else(|| missing_neighbour(file, name));
            let package =
                Program::from_package_files(&carried.file, carried.path.clone(), carried.json.clone(), &neighbour);
            state.package = Some(package.map_err(|error| {
                let cause = error.message();
                let (english, russian) = (cause.get(Language::English), cause.get(Language::Russian));
                fault("package", text!("its package is damaged: {english}", "пакет в нём повреждён: {russian}"))
            })?);
        }
        Ok(state)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key is a string and every path is Unicode") + "\n"
    }

    pub fn restore(&self, engine: &Engine, model: Option<Model>) -> Result<Calculator, Text> {
        let saved = self.machine.model();
        match model {
            Some(model) if model != saved => {
                Err(text!("this is the state of an {saved}, not an {model}", "это состояние {saved}, а не {model}"))
            }
            _ => self.machine.restore(engine),
        }
    }
}
