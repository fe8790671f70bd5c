//! Works out what there is to see, once for each stop and not for each frame.

use std::collections::BTreeSet;
use std::time::Duration;

use super::key_log::KeyLogLine;
use super::marks::Placed;
use super::offers::Offer;
use super::transcript::Transcript;
use super::writer::{Writer, names_of, squares};
use super::{Game, Reading};
use crate::expression::Scope;
use crate::machine::Language;
use crate::package::board::{Rack, TableLayout};
use crate::package::companion::{Outcome, Prompt};
use crate::program::stop::Stop;

const MOST_CELLS: usize = 4_000;
const TICK_SECONDS: (f64, f64) = (0.01, 3_600.0);
/// What drawing one point of a plot costs, in the budget's units.
const POINT_COST: usize = 50;

#[derive(Clone, Debug, Default)]
pub struct View {
    /// `None` if the package has nothing to say at this stop.
    pub prompt: Option<String>,
    /// In its place, on a screen that has no keys.
    pub touch_prompt: Option<String>,
    /// The prompt is the program's own string or error, and not Markdown.
    pub is_verbatim: bool,
    /// The prompt is the report of an ЕГГОГ.
    pub is_failure: bool,
    pub outcome: Option<Outcome>,
    /// What to call the outcome, if the package says.
    pub heading: Option<String>,
    pub gauges: Vec<FilledGauge>,
    pub offers: Vec<Offer>,
    /// Python waits for a line of text, and the package has no control for that.
    pub takes_a_line: bool,
    /// The columns and rows of the squares that can be clicked.
    pub clickable: BTreeSet<[i32; 2]>,
    /// From the bottom up.
    pub marks: Vec<Placed>,
    /// The points of each series.
    pub lines: Vec<Vec<[f64; 2]>>,
    pub tables: Vec<FilledTable>,
    /// Oldest first.
    pub log: Vec<String>,
    /// In its place, for a program with no words of its own.
    pub key_log: Vec<KeyLogLine>,
    pub rack: Vec<RackTile>,
    /// The caption of the button that shows the rack, if it is for one player's eyes.
    pub rack_cover: Option<String>,
    /// How long until the game goes on by itself.
    pub tick: Option<Duration>,
    /// The score of which the best is kept.
    pub score: Option<f64>,
    /// From 0 to 1, while the program runs.
    pub progress: Option<f32>,
    /// The package asks for more than can be shown in reasonable time, and some of it is left out.
    pub is_cut_short: bool,
    /// Why one of its expressions can never be worked out.
    pub mistake: Option<String>,
}

#[derive(Clone, Debug)]
pub struct FilledGauge {
    /// What scripts call it.
    pub name: String,
    pub label: String,
    pub value: String,
}

#[derive(Clone, Debug)]
pub struct FilledTable {
    pub title: Option<String>,
    pub rows: Vec<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RackTile {
    pub letter: char,
    pub corner: String,
}

impl Game<'_> {
    pub fn view(&self, language: Language) -> View {
        let writer = self.writer(language);
        let mut view = View::default();
        let mut transcript = self.program.has_transcript().then(Transcript::default);
        let now = self.replay(|earlier| {
            if let Some(transcript) = &mut transcript {
                transcript.add(earlier);
            }
            writer.add_to_record(earlier, &mut view);
            view.is_cut_short |= !writer.add_markers(earlier, true, &mut view.marks);
        });
        writer.add_to_record(&now, &mut view);
        let scope = now.scope(&[]);
        if let Some(prompt) = now.prompt {
            writer.add_prompt(prompt, &now, &mut view);
        }
        if let Some(transcript) = transcript {
            view.log = transcript.finish(&now);
        }
        if !self.stops.is_empty() {
            writer.add_own_words(&now, &mut view);
        }
        let companion = &self.program.manifest().companion;
        view.gauges = writer.gauges(&scope);
        view.score = companion.best.as_ref().and_then(|best| scope.value(best));
        writer.add_board(&now, &mut view);
        view.mistake = now.mistake.get().map(|mistake| mistake.get(language).to_owned());
        if self.program.has_key_log() {
            view.key_log = self.stops.iter().map(|stop| KeyLogLine::of(stop)).collect();
        }
        view
    }

    /// What the package shows of a calculator that is still running, if anything. Secrets may then lie anywhere.
    pub fn view_while_running(&self, moment: &Stop, language: Language) -> Option<View> {
        let companion = &self.program.manifest().companion;
        let working = companion.working.as_ref().filter(|_| self.cheating || companion.secret.is_empty())?;
        let mut now = Reading::without_prompt(self.program, self.options, moment).with_switches(self.switches);
        now.offer_name("running", 1.0);
        let scope = now.scope(&[]);
        if !scope.allows(working.when.as_ref()) {
            return None;
        }
        let writer = self.writer(language);
        let progress = working.progress.as_ref().and_then(|progress| scope.value(progress));
        let mut view = View {
            prompt: Some(writer.fill(&working.prompt, &scope)),
            gauges: writer.gauges(&scope),
            progress: progress.map(|progress| progress.clamp(0.0, 1.0) as f32),
            ..View::default()
        };
        writer.add_board(&now, &mut view);
        Some(view)
    }

    pub(super) fn writer(&self, language: Language) -> Writer<'_> {
        let Self { program, options, .. } = *self;
        Writer { program, options, lists: program.manifest().lists(options), language }
    }
}

impl View {
    /// Whether the next move has the player read the running tube.
    pub fn wants_real_time(&self) -> bool {
        self.offers.iter().any(|offer| offer.real_time)
    }

    /// Whether the player steers while the game goes on by itself.
    pub fn is_steered(&self) -> bool {
        self.tick.is_some() && self.takes_swipes()
    }

    /// Whether a control's letters are chosen by tapping tiles, with no field.
    pub fn picks_from_rack(&self, offer: &Offer) -> bool {
        offer.picks_tiles && !self.rack.is_empty()
    }

    pub fn takes_swipes(&self) -> bool {
        self.offers.iter().any(|offer| offer.steers)
    }
}

impl Writer<'_> {
    fn gauges(&self, scope: &Scope<'_>) -> Vec<FilledGauge> {
        let gauges = self.program.manifest().companion.gauges.iter().filter(|gauge| scope.allows(gauge.when.as_ref()));
        let filled = gauges.map(|gauge| {
            let name = self.short(&gauge.name, scope);
            let label = gauge.label.as_ref().map_or_else(|| name.clone(), |label| self.short(label, scope));
            FilledGauge { name, label, value: self.short(&gauge.value, scope) }
        });
        filled.collect()
    }

    /// Adds a stop to the log and the plot.
    fn add_to_record(&self, reading: &Reading<'_>, view: &mut View) {
        let board = &self.program.manifest().board;
        let scope = reading.scope(&[]);
        if board.clear.as_ref().is_some_and(|clear| scope.holds(clear)) {
            view.marks.clear();
            view.lines.clear();
            view.log.clear();
        }
        view.log.extend(reading.prompt.and_then(|prompt| Some(self.short(prompt.log.as_ref()?, &scope))));
        let Some(plot) = &board.plot else { return };
        view.lines.resize(plot.series.len(), Vec::new());
        if scope.allows(plot.when.as_ref())
            && let Some(x) = scope.value(&plot.x.value)
        {
            for (line, series) in view.lines.iter_mut().zip(&plot.series) {
                scope.spend(POINT_COST);
                line.extend(scope.value(&series.value).map(|y| [x, y]));
            }
        }
    }

    fn add_prompt(&self, prompt: &Prompt, now: &Reading<'_>, view: &mut View) {
        let scope = now.scope(&[]);
        view.prompt = Some(self.fill(&prompt.prompt, &scope));
        view.touch_prompt = prompt.touch_prompt.as_ref().map(|prompt| self.fill(prompt, &scope));
        view.outcome = prompt.outcome;
        view.heading = prompt.heading.as_ref().map(|heading| self.short(heading, &scope));
        view.offers = self.offers(now);
        view.takes_a_line = now.takes_a_line();
        if let Some(tick) = &prompt.tick
            && scope.allows(tick.when.as_ref())
        {
            let seconds = scope.value(&tick.seconds).map(|seconds| seconds.clamp(TICK_SECONDS.0, TICK_SECONDS.1));
            view.tick = seconds.map(Duration::from_secs_f64);
        }
        if let (Some(_), Some(grid)) = (&prompt.click, &self.program.manifest().board.grid) {
            let can_click = |square: &[i32; 2]| now.scope(&names_of(*square)).allows(prompt.click_when.as_ref());
            view.clickable = squares(grid).filter(can_click).collect();
        }
    }

    /// Where the package says nothing, Python's strings serve, and so does a cartridge's fault.
    fn add_own_words(&self, now: &Reading<'_>, view: &mut View) {
        let fault = || Some(now.stop.cartridge.as_ref()?.fault()?.render(self.language));
        if view.prompt.as_ref().is_none_or(String::is_empty)
            && let Some(words) = now.own_words(self.language).or_else(fault)
        {
            view.prompt = Some(words);
            view.is_verbatim = true;
            view.is_failure = now.stop.display.is_error();
        }
    }

    fn add_board(&self, now: &Reading<'_>, view: &mut View) {
        let board = &self.program.manifest().board;
        view.rack = board.rack.as_ref().map(|rack| self.rack(rack, now)).unwrap_or_default();
        let cover = board.rack.as_ref().and_then(|rack| rack.cover.as_ref());
        let cover = cover.filter(|cover| !view.rack.is_empty() && now.scope(&[]).allows(cover.when.as_ref()));
        view.rack_cover = cover.map(|cover| self.short(&cover.button, &now.scope(&[])));
        let trail = std::mem::take(&mut view.marks);
        view.is_cut_short |= !self.add_squares(now, &mut view.marks);
        view.marks.extend(trail);
        view.is_cut_short |= !self.add_markers(now, false, &mut view.marks);
        let mut cells_left = MOST_CELLS;
        let tables = board.tables.iter().filter(|table| now.scope(&[]).allows(table.when.as_ref()));
        view.tables = tables.map(|table| self.table(table, now, &mut cells_left)).collect();
        view.is_cut_short |= cells_left == 0 || now.budget.is_spent() || !now.has_whole_past;
    }

    fn rack(&self, rack: &Rack, now: &Reading<'_>) -> Vec<RackTile> {
        if !now.scope(&[]).allows(rack.when.as_ref()) {
            return Vec::new();
        }
        let tile = |place: usize| {
            let names = [("col", place as f64)];
            let scope = now.scope(&names);
            let letter = scope.letters(&rack.letter).chars().next()?;
            Some(RackTile { letter, corner: self.short(&rack.corner, &scope) })
        };
        (0..rack.size).filter_map(tile).collect()
    }

    fn table(&self, table: &TableLayout, now: &Reading<'_>, cells_left: &mut usize) -> FilledTable {
        let count = table.repeat.as_ref().map_or(1.0, |repeat| now.scope(&[]).value(repeat).unwrap_or(0.0));
        let mut rows = Vec::new();
        let repeats = 0..(count as usize).min(MOST_CELLS);
        for (repeat, row) in repeats.flat_map(|repeat| table.rows.iter().map(move |row| (repeat, row))) {
            *cells_left = cells_left.saturating_sub(row.len().max(1));
            if *cells_left == 0 {
                break;
            }
            let names = [("row", repeat as f64)];
            let scope = now.scope(if table.repeat.is_some() { &names } else { &[] });
            rows.push(row.iter().map(|cell| self.fill(cell, &scope)).collect());
        }
        FilledTable { title: table.title.as_ref().map(|title| self.caption(&title.0)), rows }
    }
}
