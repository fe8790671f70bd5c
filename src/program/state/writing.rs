//! Writes a saved state.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::moment::{Entry, Mode, Moment, Moments};
use super::recognise::{SIZE_LIMIT, is_state, read_bytes};
use super::stored::{
    Carried, ConstantPart, FORMAT, Stored, StoredCartridge, StoredConstant, StoredEntry, StoredHistory, StoredPause,
    StoredProgram, UnderWay, VERSION, to_line,
};
use crate::calculator::cartridge::{Differences, Inserted};
use crate::calculator::mk52::Controller;
use crate::diagnostic::Diagnostic;
use crate::machine::{Language, text};
use crate::platform::files;
use crate::program::Program;
use crate::program::sources::{Contents, Location};
use crate::program::stop::Stop;
use crate::python::Dialogue;

/// A zip with more pictures than this would make every autosave slow.
const LARGEST_CARRIED_BINARY: usize = 256 << 10;

#[derive(Clone, Debug)]
pub struct SavedState {
    pub program: Option<Program>,
    pub moments: Moments,
}

impl SavedState {
    #[cfg(test)]
    pub fn of(calculator: &crate::Calculator) -> Self {
        let moments = Moments { now: Moment::of(calculator), loaded: None, past: Vec::new(), future: Vec::new() };
        Self { program: None, moments }
    }

    pub fn to_json(&self) -> String {
        to_line(&self.stored(|cartridge| StoredConstant::Inside(Box::new(self.constant_part(cartridge)))))
    }

    /// Writes it as one file.
    pub fn save(&self, path: &Path) -> Result<(), Diagnostic> {
        write(path, &self.to_json())
    }

    /// Refuses a path that holds anything but an earlier state.
    pub fn check_target(path: &Path) -> Result<(), Diagnostic> {
        let is_free = !files::is_file(path) || read_bytes(path).is_ok_and(|old| old.is_empty() || is_state(&old));
        if is_free {
            return Ok(());
        }
        let message = text!(
            "this file is not a saved state, and saving there would lose it",
            "этот файл — не сохранённое состояние, и запись уничтожила бы его",
        );
        let help = text!("name another file, such as game.json", "укажите другой файл, например game.json");
        Err(Diagnostic::new(&path.display().to_string(), message).with_help(help))
    }

    pub(super) fn constant_part(&self, cartridge: &Inserted) -> ConstantPart {
        let (contents, carried) = (Arc::clone(cartridge.contents()), self.program.as_ref().map(carried));
        ConstantPart { contents, carried, manual: None, source: None, package: None }
    }

    pub(super) fn stored(&self, constant: impl FnOnce(&Inserted) -> StoredConstant) -> Stored {
        let Moments { now, loaded, past, future } = &self.moments;
        let program = self.program.as_ref().zip(loaded.as_ref()).map(|(program, loaded)| StoredProgram {
            title: program.title().to_string(),
            options: loaded.options.clone(),
            stops: now.progress.stops.iter().map(|stop| Stop::clone(stop)).collect(),
            at_stop: now.progress.at_stop,
            first_run: loaded.first_run.clone(),
            steps: Some(loaded.steps.clone()),
            carried: now.cartridge.is_none().then(|| carried(program)),
            manual: None,
            source: None,
            source_path: None,
            package: None,
        });
        Stored {
            format: FORMAT.to_owned(),
            version: VERSION,
            machine: now.machine.clone(),
            switched_on: now.mode != Mode::Off,
            waiting_keys: now.waiting.clone(),
            under_way: Some(under_way(now)),
            program,
            cartridge: now.cartridge.as_ref().map(|cartridge| StoredCartridge {
                progress: cartridge.progress(),
                stops: words_of(&now.progress.stops, cartridge),
                constant: constant(cartridge),
            }),
            history: (past.len() + future.len() > 0).then(|| history(&self.moments)),
            mk52: now.controller.difference_from(&Controller::default()),
        }
    }
}

/// Refuses what could not be opened again.
pub fn write(path: &Path, json: &str) -> Result<(), Diagnostic> {
    if json.len() as u64 > SIZE_LIMIT {
        return Err(files::larger_than(&path.display().to_string(), SIZE_LIMIT));
    }
    files::write_atomically(path, json.as_bytes())
}

fn carried(program: &Program) -> Carried {
    let mut sources = program.built.sources.clone();
    // JSON cannot hold a path that is not Unicode, and the state is worth more than the path.
    if program.without_state().path().is_some_and(|path| path.to_str().is_none()) {
        sources.location = Location::Nowhere;
    }
    if sources.main.text().is_none() && sources.main.bytes().len() > LARGEST_CARRIED_BINARY {
        sources.main = Contents::Text(String::new());
        sources.title = Some(program.title().to_string());
        sources.manual = program.manual(Language::English).map(str::to_owned);
    }
    Carried { sources, part: program.part, python: program.own().code.python().map(|python| python.facts.clone()) }
}

fn under_way(moment: &Moment) -> UnderWay {
    UnderWay {
        mode: moment.mode,
        last_key: moment.last_key,
        pause: moment.pause.map(|step| StoredPause { address: step.address.0, opcode: step.opcode.0, at: step.at }),
        typed: moment.progress.typed,
        keyed: moment.progress.keyed.clone(),
        dialogue: Some(moment.progress.dialogue.clone()).filter(|dialogue| *dialogue != Dialogue::default()),
    }
}

/// For each stop, from the latest, how its words differ from those of the one after it.
fn words_of<'a>(stops: &'a [Arc<Stop>], mut later: &'a Inserted) -> Vec<Differences> {
    let mut differences = Vec::new();
    for stop in stops.iter().rev() {
        let is_the_same = |earlier: &&Inserted| Arc::ptr_eq(earlier.contents(), later.contents());
        let Some(earlier) = stop.cartridge.as_ref().filter(is_the_same) else { break };
        differences.push(earlier.differences_from(later));
        later = earlier;
    }
    differences
}

fn history(Moments { now, past, future, .. }: &Moments) -> StoredHistory {
    let mut pool = StopPool::default();
    pool.runs_of(&now.progress.stops);
    let [past, future] = [past, future].map(|entries| {
        let (mut stored, mut nearer) = (Vec::new(), now);
        for Entry { deed, is_joined, state } in entries.iter().rev() {
            let cartridges = state.cartridge.as_ref().zip(nearer.cartridge.as_ref());
            stored.push(StoredEntry {
                deed: *deed,
                joined: *is_joined,
                machine: state.machine.clone(),
                waiting_keys: state.waiting.clone(),
                under_way: under_way(state),
                stops: pool.runs_of(&state.progress.stops),
                at_stop: state.progress.at_stop,
                cartridge: cartridges.map(|(own, nearer)| own.change_from(nearer)),
                mk52: state.controller.difference_from(&nearer.controller),
            });
            nearer = state;
        }
        stored
    });
    let others = &pool.stops[now.progress.stops.len()..];
    StoredHistory {
        stops: others.iter().map(|stop| Stop::clone(stop)).collect(),
        words: now.cartridge.as_ref().map(|cartridge| words_of(others, cartridge)).unwrap_or_default(),
        past,
        future,
    }
}

/// Moments share most of their stops, so each is written once.
#[derive(Default)]
struct StopPool {
    stops: Vec<Arc<Stop>>,
    positions: HashMap<*const Stop, usize>,
}

impl StopPool {
    fn runs_of(&mut self, stops: &[Arc<Stop>]) -> Vec<[usize; 2]> {
        let mut runs: Vec<[usize; 2]> = Vec::new();
        for stop in stops {
            let position = *self.positions.entry(Arc::as_ptr(stop)).or_insert(self.stops.len());
            if position == self.stops.len() {
                self.stops.push(Arc::clone(stop));
            }
            match runs.last_mut() {
                Some([first, length]) if *first + *length == position => *length += 1,
                _ => runs.push([position, 1]),
            }
        }
        runs
    }
}
