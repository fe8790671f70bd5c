//! Reads a saved state, and checks every range.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::migration;
use super::moment::{Entry, LoadedAs, LoadedSteps, Mode, Moment, Moments, Progress};
use super::recognise::SIZE_LIMIT;
use super::stored::{
    Carried, ConstantPart, FORMAT, Stored, StoredCartridge, StoredConstant, StoredEntry, StoredHistory, StoredProgram,
    UnderWay, VERSION,
};
use crate::calculator::Snapshot;
use crate::calculator::cartridge::{Differences, Inserted};
use crate::calculator::mk52::Controller;
use crate::diagnostic::Diagnostic;
use crate::formats::{Action, decode_text};
use crate::machine::{Address, Model, Opcode, Step, Text, text};
use crate::package::{MOST_STOPS, Options, json};
use crate::platform::files;
use crate::program::building::{Built, Occasion};
use crate::program::sources::{Contents, Location, Sources};
use crate::program::stop::Stop;
use crate::program::{Program, Save};

/// Far more than an autosave holds.
const MOST_ENTRIES: usize = 2_000;
const MOST_EARLIER_STOPS: usize = 20 * MOST_STOPS;

/// An autosave names a file beside itself, so it needs its `path`.
pub fn read(file: &str, source: &str, path: Option<PathBuf>) -> Result<Program, Diagnostic> {
    json::check_version(file, source, VERSION)?;
    let Stored { format, machine, switched_on, waiting_keys, under_way, mut program, cartridge, history, mk52, .. } =
        json::parse(file, source)?;
    let fault = |field| move |message| json::point_at(file, source, field, message);
    if format != FORMAT {
        return Err(fault("format")(text!("`format` must be {FORMAT}", "поле `format` должно быть равно {FORMAT}")));
    }
    machine.check().map_err(fault("machine"))?;
    let stops = program.as_mut().map(|program| std::mem::take(&mut program.stops)).unwrap_or_default();
    let (cartridge, words) = match cartridge {
        Some(StoredCartridge { progress, stops, constant }) => {
            let constant = read_constant(file, path.as_deref(), constant)?;
            let inserted = Inserted::resumed(Arc::clone(&constant.contents), &progress, machine.model());
            if let Some(program) = &mut program {
                program.take_back(constant);
            }
            (Some(inserted.map_err(fault("cartridge"))?), stops)
        }
        None => (None, Vec::new()),
    };
    let stops = with_words(stops, &words, cartridge.as_ref(), MOST_STOPS).map_err(fault("stops"))?;
    let at_stop = program.as_ref().is_none_or(|program| program.at_stop);
    let under_way = under_way.unwrap_or_else(migration::under_way);
    let mut now = moment(machine, cartridge, waiting_keys, under_way, stops, at_stop);
    now.controller = now.controller.with_difference(mk52).map_err(fault("mk52"))?;
    if !switched_on {
        now.mode = Mode::Off;
    }
    let [past, future] = match history {
        Some(history) => read_history(history, &now).map_err(fault("history"))?,
        None => Default::default(),
    };
    let Restored { built, part, loaded, warning } = match program {
        Some(program) => restore(file, program, &now).map_err(fault("program"))?,
        None => Restored::nothing(file),
    };
    let moments = Moments { now, loaded, past, future };
    let save = Save { file: file.to_owned(), path, moments, warnings: warning.into_iter().collect() };
    Ok(Program { built: Arc::new(built), part, save: Some(Arc::new(save)) })
}

impl StoredProgram {
    /// Beside a cartridge, the program's files are kept with it.
    fn take_back(&mut self, constant: ConstantPart) {
        let ConstantPart { carried, manual, source, package, .. } = constant;
        (self.carried, self.manual, self.source, self.package) = (carried, manual, source, package);
    }
}

fn read_constant(file: &str, state: Option<&Path>, constant: StoredConstant) -> Result<ConstantPart, Diagnostic> {
    let name = match constant {
        StoredConstant::Inside(constant) => return Ok(*constant),
        StoredConstant::Beside(name) => name,
    };
    let is_bare = Path::new(&name).file_name().is_some_and(|bare| bare == &*name);
    let Some(path) = state.map(|state| state.with_file_name(&name)).filter(|path| is_bare && files::exists(path))
    else {
        let message =
            text!("this autosave needs the file `{name}` beside it", "автосохранению нужен файл `{name}` рядом");
        return Err(Diagnostic::new(file, message));
    };
    let file = path.display().to_string();
    json::parse(&file, &decode_text(&file, &files::read_file_within(&path, SIZE_LIMIT)?)?)
}

/// Gives each stop its cartridge back, from the latest.
fn with_words(
    mut stops: Vec<Stop>,
    words: &[Differences],
    now: Option<&Inserted>,
    most: usize,
) -> Result<Vec<Arc<Stop>>, Text> {
    let is_sound = |stop: &Stop| {
        stop.display.codes.iter().all(|&code| code < 16) && stop.memory.registers.len() <= Model::Mk61.registers()
    };
    if stops.len() > most || !stops.iter().all(is_sound) {
        return Err(stops_out_of_range());
    }
    if let Some(mut later) = now {
        for (stop, differences) in stops.iter_mut().rev().zip(words) {
            later = stop.cartridge.insert(later.with_differences(differences).ok_or_else(stops_out_of_range)?);
        }
    }
    Ok(stops.into_iter().map(Arc::new).collect())
}

fn stops_out_of_range() -> Text {
    text!("`stops` is out of range", "`stops` вне допустимых пределов")
}

fn moment(
    machine: Snapshot,
    cartridge: Option<Inserted>,
    waiting: Vec<Action>,
    UnderWay { mode, last_key, pause, typed, keyed, dialogue }: UnderWay,
    stops: Vec<Arc<Stop>>,
    at_stop: bool,
) -> Moment {
    let page = cartridge.as_ref().map_or(0, Inserted::page);
    let pause =
        pause.map(|pause| Step { address: Address(pause.address), page, opcode: Opcode(pause.opcode), at: pause.at });
    let progress = Progress { stops, at_stop, typed, keyed, dialogue: dialogue.unwrap_or_default() };
    Moment { machine, cartridge, controller: Controller::default(), mode, waiting, last_key, pause, progress }
}

fn read_history(history: StoredHistory, now: &Moment) -> Result<[Vec<Entry<Moment>>; 2], Text> {
    let StoredHistory { stops, words, past, future } = history;
    if past.len() + future.len() > MOST_ENTRIES {
        return Err(text!("`history` has over {MOST_ENTRIES} moments", "в `history` больше {MOST_ENTRIES} моментов"));
    }
    let others = with_words(stops, &words, now.cartridge.as_ref(), MOST_EARLIER_STOPS)?;
    let pool = [&now.progress.stops[..], &others].concat();
    Ok([read_entries(past, now, &pool)?, read_entries(future, now, &pool)?])
}

fn read_entries(stored: Vec<StoredEntry>, now: &Moment, pool: &[Arc<Stop>]) -> Result<Vec<Entry<Moment>>, Text> {
    let misfit = || text!("a moment of `history` does not fit the rest", "момент в `history` не подходит к остальным");
    let mut entries: Vec<Entry<Moment>> = Vec::new();
    for StoredEntry { deed, joined, machine, waiting_keys, under_way, stops: runs, at_stop, cartridge, mk52 } in stored
    {
        machine.check()?;
        let nearer = entries.last().map_or(now, |entry| &entry.state);
        let cartridge = match (&nearer.cartridge, cartridge) {
            (Some(nearer), Some(change)) => Some(nearer.changed_by(&change).ok_or_else(misfit)?),
            (None, None) => None,
            _ => return Err(misfit()),
        };
        if deed.replaces() || machine.model() != now.machine.model() {
            return Err(misfit());
        }
        let mut stops = Vec::new();
        for [first, length] in runs {
            let run = pool.get(first..).and_then(|rest| rest.get(..length));
            stops.extend_from_slice(run.filter(|_| stops.len() + length <= MOST_STOPS).ok_or_else(stops_out_of_range)?);
        }
        let controller = nearer.controller.with_difference(mk52)?;
        let state = Moment { controller, ..moment(machine, cartridge, waiting_keys, under_way, stops, at_stop) };
        entries.push(Entry { deed, is_joined: joined, state });
    }
    entries.reverse();
    Ok(entries)
}

struct Restored {
    built: Built,
    part: usize,
    loaded: Option<LoadedAs>,
    warning: Option<Diagnostic>,
}

impl Restored {
    fn nothing(file: &str) -> Self {
        let sources = Sources::new(file, Location::Nowhere, Contents::Text(String::new()));
        Self { built: Built::of_cells(sources, Vec::new(), &Options::default()), part: 0, loaded: None, warning: None }
    }
}

/// The calculator is worth more than its program's names, so sources that no longer build do not keep it shut.
fn restore(file: &str, mut stored: StoredProgram, now: &Moment) -> Result<Restored, Text> {
    let options = std::mem::take(&mut stored.options);
    let (sources, part, occasion) = match stored.carried.take() {
        Some(Carried { sources, part, python }) => {
            python.as_ref().map_or(Ok(()), |python| python.debug.check())?;
            (sources, part, Occasion::Restored(python))
        }
        None => (migration::sources(&mut stored), 0, Occasion::Migrated),
    };
    let (mut built, warning) = match Built::new(sources.clone(), &options, &occasion) {
        Ok(built) => (built, None),
        Err(error) => {
            let warning = (sources.is_python() || sources.json().is_some()).then(|| {
                let help = text!(
                    "the calculator is restored, but without the game's board and prompts",
                    "калькулятор восстановлен, но без поля и подсказок игры",
                );
                Diagnostic::new(file, error.message().clone()).with_help(help).warning()
            });
            let sources = Sources { title: Some(stored.title), ..sources };
            (Built::of_cells(sources, now.machine.cells()?, &options), warning)
        }
    };
    let steps: LoadedSteps = match stored.steps {
        Some(steps) => steps,
        None => migration::steps(&mut built, now)?,
    };
    let part = part.min(built.parts.len() - 1);
    Ok(Restored { built, part, loaded: Some(LoadedAs { options, steps, first_run: stored.first_run }), warning })
}
