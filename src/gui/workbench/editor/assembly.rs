//! Assembles or compiles the editor's text as it is typed.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::slice;
use std::time::Duration;

use egui::Context;

use super::draft::Draft;
use crate::analysis::edit::all_faults;
use crate::calculator::{Calculator, Engine};
use crate::debugger::{Line, SourceMap, cells_of_page, spell_step};
use crate::diagnostic::Diagnostic;
use crate::formats::listing::read_listing_of_any_length;
use crate::formats::{Notation, operands};
use crate::host::Session;
use crate::machine::{Address, Model, Opcode, Place};
use crate::package::Options;
use crate::platform::clock::Instant;
use crate::platform::job::Job;
use crate::program::{Edits, Program};

/// A listing of more bytes than this, and any Python, is done in the background once the typing pauses.
const QUICK_LISTING: usize = 20_000;
const TYPING_PAUSE: Duration = Duration::from_millis(250);
/// More of a line's steps than this would not fit beside it.
const MOST_SPELLED: usize = 24;

/// All that the result depends on.
#[derive(Clone)]
struct Input {
    text: String,
    edits: Edits,
    path: Option<PathBuf>,
    is_python: bool,
    /// The loaded program, if this is its text.
    base: Option<Program>,
    model: Model,
    notation: Notation,
}

pub struct Assembled {
    pub program: Program,
    /// The first page.
    pub cells: Vec<u8>,
    pub steps: usize,
    /// `None` if it needs no cartridge.
    pub pages: Option<usize>,
    pub lines: BTreeMap<Line, LineSteps>,
}

pub struct LineSteps {
    pub first: Place,
    pub count: usize,
    /// The first few instructions.
    pub spelled: String,
}

pub struct Refused {
    /// There is at least one.
    pub faults: Vec<Diagnostic>,
    /// Known only for a listing whose one fault is its length.
    pub lines: BTreeMap<Line, LineSteps>,
}

impl Refused {
    fn for_only(fault: Diagnostic) -> Self {
        Self { faults: [slice::from_ref(&fault), fault.others()].concat(), lines: BTreeMap::new() }
    }
}

type Outcome = Result<Assembled, Refused>;

/// Its errors, or else its warnings.
pub fn faults_of(outcome: &Outcome) -> &[Diagnostic] {
    outcome.as_ref().map_or_else(|refused| &refused.faults[..], |done| done.program.warnings())
}

#[derive(Default)]
pub struct Assembly {
    done: Option<(Input, Outcome)>,
    running: Option<(Input, Job<Outcome>)>,
    /// The text that is waiting for the typing to pause, and when it was typed.
    waiting: Option<(Input, Instant)>,
}

impl Input {
    fn of(draft: &Draft, session: &Session, notation: Notation) -> Self {
        Self {
            text: draft.text.clone(),
            edits: draft.companions.edits(),
            path: draft.path.clone(),
            is_python: draft.is_python,
            base: draft.loaded_program(session).cloned(),
            model: session.calculator().model(),
            notation,
        }
    }

    fn is_same(&self, other: &Self) -> bool {
        let is_same_base = match (&self.base, &other.base) {
            (Some(ours), Some(theirs)) => ours.file() == theirs.file() && ours.options() == theirs.options(),
            (ours, theirs) => ours.is_none() && theirs.is_none(),
        };
        let is_same_kind = self.is_python == other.is_python && self.model == other.model;
        is_same_base
            && is_same_kind
            && self.text == other.text
            && self.edits == other.edits
            && self.path == other.path
            && self.notation == other.notation
    }

    fn assemble(&self) -> Outcome {
        self.build().map_err(|fault| if self.is_python { Refused::for_only(fault) } else { self.refused(fault) })
    }

    /// A reader stops at the first fault.
    fn refused(&self, first: Diagnostic) -> Refused {
        let mut faults = all_faults(&first.file().to_string_lossy(), &self.text, self.model);
        if !faults.iter().any(|fault| fault.span() == first.span()) || first.span().is_none() {
            faults = vec![first];
        }
        let mut lines = BTreeMap::new();
        let pages =
            read_listing_of_any_length("", &self.text, self.model).map(|listing| listing.pages).unwrap_or_default();
        for (page, source) in pages.iter().enumerate() {
            for (step, &number) in source.lines.iter().enumerate().take(Address::STEPS) {
                lines.entry(Line { file: 0, number }).or_insert(LineSteps {
                    first: Place { page, step },
                    count: 0,
                    spelled: String::new(),
                });
            }
        }
        Refused { faults, lines }
    }

    fn build(&self) -> Result<Assembled, Diagnostic> {
        let untitled = if self.is_python { "untitled.py" } else { "untitled" };
        let model = (!self.is_python).then_some(self.model);
        let options = Options { model, ..Options::default() }.with_seed(1);
        let program = match (&self.base, &self.path) {
            (Some(base), _) => base.edited(&self.text, &self.edits)?,
            (None, path) => {
                let name = path.as_ref().map_or_else(|| untitled.to_owned(), |path| path.display().to_string());
                Program::from_texts(&name, path.as_deref(), &self.text, &self.edits, &options)?
            }
        };
        let options = if program.is_guided() { Options { model: None, ..program.options().clone() } } else { options };
        let calculator = program.load(&Engine::Builtin, &options)?;
        let source = program.source_map();
        Ok(Assembled {
            cells: calculator.memory().program,
            steps: source.cells().count(),
            pages: calculator.cartridge().map(|cartridge| cartridge.contents().pages.len()),
            lines: steps_by_line(source, &calculator, self.notation),
            program,
        })
    }
}

fn steps_by_line(source: &SourceMap, calculator: &Calculator, notation: Notation) -> BTreeMap<Line, LineSteps> {
    let mut lines = BTreeMap::new();
    let all: Vec<_> = source.cells().collect();
    for page in all.chunk_by(|one, other| one.0.page == other.0.page) {
        let cells = cells_of_page(calculator, page[0].0.page);
        let is_operand = operands(&cells);
        for &(place, line) in page {
            let steps = lines.entry(line).or_insert(LineSteps { first: place, count: 0, spelled: String::new() });
            steps.count += 1;
            if source.is_python() && steps.count <= MOST_SPELLED && !is_operand[place.step] {
                let opcode = Opcode(cells[place.step]);
                let operand = if opcode.takes_address() { cells.get(place.step + 1).copied() } else { None };
                steps.spelled += &spell_step(calculator, source, place, (opcode, operand), notation);
                steps.spelled += "  ";
            }
        }
    }
    lines
}

impl Assembly {
    /// Call each frame. Gives whether [`Self::outcome`] is of the text as it is now.
    pub fn follow(
        &mut self,
        ctx: &Context,
        now: Instant,
        draft: &Draft,
        session: &Session,
        notation: Notation,
    ) -> bool {
        if let Some(outcome) = self.running.as_ref().and_then(|(_, job)| job.poll()) {
            self.done = self.running.take().map(|(input, _)| (input, outcome.map_err(Refused::for_only).flatten()));
        }
        let input = Input::of(draft, session, notation);
        self.done.take_if(|(done, _)| done.is_python != input.is_python);
        if self.done.as_ref().is_some_and(|(done, _)| done.is_same(&input)) {
            return true;
        }
        if !input.is_python && input.text.len() <= QUICK_LISTING {
            self.finish(draft, session, notation);
            return true;
        }
        self.waiting.take_if(|(waiting, _)| waiting.text != input.text || waiting.edits != input.edits);
        let due = self.waiting.get_or_insert_with(|| (input.clone(), now)).1 + TYPING_PAUSE;
        if now < due {
            ctx.request_repaint_after(due - now);
        } else if self.running.is_none() {
            let (copy, ctx) = (input.clone(), ctx.clone());
            self.running = Some((input, Job::start(move || copy.assemble(), move || ctx.request_repaint())));
        }
        false
    }

    /// The outcome for the text as it is now, however long that takes.
    pub fn finish(&mut self, draft: &Draft, session: &Session, notation: Notation) -> &Outcome {
        let input = Input::of(draft, session, notation);
        self.running = None;
        // The files beside it may have changed since, or have been mended.
        let is_up_to_date = |outcome: &Outcome| outcome.as_ref().is_ok_and(|done| done.program.is_up_to_date());
        self.done.take_if(|(done, outcome)| !done.is_same(&input) || !is_up_to_date(outcome));
        &self.done.get_or_insert_with(|| (input.clone(), input.assemble())).1
    }

    /// Of the last text that was finished.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.done.as_ref().map(|(_, outcome)| outcome)
    }
}
