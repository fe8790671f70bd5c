//! What the compiler remembers about its output: the line of each step, the strings of each stop, and where each
//! variable lives.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::saved;
use crate::calculator::Calculator;
use crate::calculator::cartridge::Cartridge;
use crate::calculator::watch::{Check, Watch};
use crate::diagnostic::Diagnostic;
use crate::machine::{Language, Model, Place, Text, text};
use crate::python::chance::Generator;
use crate::python::options::Reason;
use crate::python::printing::{MOST_PLACES, Part, Style};

/// X, Y, Z and T.
pub const STACK_LEVELS: usize = 4;
const MOST_NAMED_LINES: usize = 20;

/// Its shape is part of the saved-state format. One that has been read must pass [`Self::check`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DebugInfo {
    /// The program's own file, and then its modules.
    pub files: Vec<SourceFile>,
    pub(in crate::python) origins: Vec<Origin>,
    /// The origin of each step of each page.
    #[serde(with = "saved::in_runs")]
    pub(in crate::python) steps: Vec<Vec<usize>>,
    /// The first step of each statement, and the local variables that can be read just before it runs.
    #[serde(with = "saved::by_place")]
    pub(in crate::python) statements: BTreeMap<Place, Vec<(String, Home)>>,
    #[serde(with = "saved::by_place")]
    pub(in crate::python) stops: BTreeMap<Place, StopInfo>,
    /// Why each step that can give ЕГГОГ does so: a position in `messages`.
    #[serde(with = "saved::by_place")]
    pub(in crate::python) causes: BTreeMap<Place, usize>,
    pub(in crate::python) messages: Vec<Text>,
    pub(in crate::python) globals: BTreeMap<String, Home>,
    pub(in crate::python) lists: Vec<ListInfo>,
    /// What the emulator watches at each step, with the step's code.
    #[serde(default, with = "saved::by_place")]
    pub(in crate::python) checks: BTreeMap<Place, (u8, Vec<Check>)>,
    #[serde(default)]
    pub(in crate::python) uses_angles: bool,
    /// Whether a run that outgrows the numeric tier starts again on the other.
    #[serde(default)]
    pub(in crate::python) can_restart: bool,
    #[serde(default)]
    pub(in crate::python) generator: Generator,
    /// The homes of the generator's variables, where it uses them, and its block.
    #[serde(default)]
    pub(in crate::python) random_state: Vec<Option<Location>>,
    #[serde(default)]
    pub(in crate::python) random_lags: Option<usize>,
    #[serde(default)]
    pub(in crate::python) objects: Option<ObjectInfo>,
    #[serde(default)]
    pub(in crate::python) reason: Option<Reason>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SourceFile {
    /// What messages call it.
    pub name: String,
    /// A state that holds it elsewhere may empty it, and put it back after reading.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub text: String,
}

/// Where a statement was written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "OriginRow", into = "OriginRow")]
pub struct Origin {
    /// A position in [`DebugInfo::files`].
    pub file: usize,
    /// Counted from 1.
    pub line: usize,
    pub span: Range<usize>,
    /// Empty outside any function.
    pub function: String,
    /// The call that this copy of the function stands in for.
    pub(in crate::python) inlined_at: Option<usize>,
}

type OriginRow = (usize, usize, usize, usize, String, Option<usize>);

impl From<OriginRow> for Origin {
    fn from((file, line, start, end, function, inlined_at): OriginRow) -> Self {
        Self { file, line, span: start..end, function, inlined_at }
    }
}

impl From<Origin> for OriginRow {
    fn from(Origin { file, line, span, function, inlined_at }: Origin) -> Self {
        (file, line, span.start, span.end, function, inlined_at)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StopKind {
    Print,
    /// `int(input())`, which must be given a whole number.
    WholeInput,
    /// `float(input())`.
    Input,
    /// A bare `input()`, which waits for `С/П`.
    Pause,
    /// `input()` on the object tier, which takes a line of text.
    Line,
    /// The end of a program whose last act is not a `print`.
    End,
}

impl StopKind {
    pub const fn is_question(self) -> bool {
        !matches!(self, Self::Print | Self::End)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StopInfo {
    pub kind: StopKind,
    /// Whether the program has finished when it stops here.
    pub is_last: bool,
    pub(in crate::python) parts: Vec<Part>,
}

/// Where a variable is. With `is_list`, what is there is the number of a list.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::python) struct Home {
    #[serde(flatten)]
    pub location: Location,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_list: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::python) enum Location {
    #[serde(rename = "r")]
    Register(usize),
    /// From X.
    Stack(usize),
    /// A block of one word.
    Word(usize),
    Constant(f64),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::python) struct ListInfo {
    pub length: usize,
    /// Empty for numbers that a cartridge holds.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub first_items: Vec<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub holds_lists: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub is_text: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub is_tuple: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub style: Style,
    /// In a program with no cartridge.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_register: Option<usize>,
}

/// What the object tier adds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ObjectInfo {
    /// By kind, as the library names them.
    pub classes: Vec<String>,
    /// By their words of the cartridge. The compiler's own have no names.
    pub globals: Vec<String>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Origin {
    /// Of the run-time library's steps, which belong to no line.
    pub const IN_LIBRARY: Self = Self { file: 0, line: 0, span: 0..0, function: String::new(), inlined_at: None };
}

impl DebugInfo {
    /// Whether it names only what it has, so that reading a program through it can neither panic nor loop.
    pub fn check(&self) -> Result<(), Text> {
        let is_sound_origin = |(index, origin): (usize, &Origin)| {
            origin.file < self.files.len() && origin.inlined_at.is_none_or(|call| call < index)
        };
        let is_sound_stop = |stop: &StopInfo| {
            let formats: Vec<_> = stop.parts.iter().filter_map(Part::format).collect();
            formats.len() <= STACK_LEVELS
                && formats.iter().all(|format| format.width.max(format.decimals.unwrap_or(0)) <= MOST_PLACES)
        };
        let is_sound_list = |(index, list): (usize, &ListInfo)| {
            list.length <= Cartridge::MOST_WORDS
                && list.first_register.is_none_or(|register| register < Model::Mk61.registers())
                && !(list.holds_lists && list.first_items.iter().any(|&row| row as usize == index))
        };
        let is_sound = !self.files.is_empty()
            && self.origins.iter().enumerate().all(is_sound_origin)
            && self.steps.iter().flatten().all(|&origin| origin < self.origins.len())
            && self.stops.values().all(is_sound_stop)
            && self.causes.values().all(|&cause| cause < self.messages.len())
            && self.checks.keys().all(|place| place.page < self.steps.len() && place.step < Model::Mk61.steps())
            && self.reason.as_ref().is_none_or(|reason| reason.file < self.files.len())
            && self.lists.iter().enumerate().all(is_sound_list);
        if is_sound {
            Ok(())
        } else {
            Err(text!("the Python program's debug information is damaged", "отладочные данные программы повреждены"))
        }
    }

    /// `None` in the run-time library.
    pub fn origin(&self, place: Place) -> Option<&Origin> {
        self.origins.get(*self.steps.get(place.page)?.get(place.step)?).filter(|origin| origin.line > 0)
    }

    /// Every step of the program's own, in order.
    pub fn steps(&self) -> impl Iterator<Item = (Place, &Origin)> {
        let all = self.steps.iter().enumerate().flat_map(move |(page, steps)| {
            steps.iter().enumerate().map(move |(step, &origin)| (Place { page, step }, &self.origins[origin]))
        });
        all.filter(|(_, origin)| origin.line > 0)
    }

    /// Whether a line's work begins here, so that stepping by lines and a line's breakpoint should pause.
    pub fn starts_statement(&self, place: Place) -> bool {
        self.statements.contains_key(&place)
    }

    /// A step's origin, and then those of the calls that were compiled into their callers around it.
    pub fn frames(&self, place: Place) -> impl Iterator<Item = &Origin> {
        std::iter::successors(self.origin(place), |origin| self.origins.get(origin.inlined_at?))
    }

    /// What the `С/П` at a place is for.
    pub fn stop(&self, place: Place) -> Option<&StopInfo> {
        self.stops.get(&place)
    }

    /// Whether a reader knows this `name` or `module.name`.
    pub fn has_global(&self, name: &str) -> bool {
        self.globals.contains_key(name)
            || self.objects.iter().flat_map(|objects| &objects.globals).any(|known| known == name)
    }

    /// Whether this is a global, or a local variable that some statement can read.
    pub fn has_variable(&self, name: &str) -> bool {
        self.has_global(name) || self.statements.values().flatten().any(|(local, _)| local == name)
    }

    /// Has the emulator check what the steps leave unchecked. It must be called for each calculator that is loaded
    /// with the program, or restored from a snapshot.
    pub fn watch(&self, calculator: &mut Calculator) {
        let is_needed = self.uses_angles || !self.checks.is_empty();
        calculator.set_watch(is_needed.then(|| Arc::new(Watch::new(&self.checks, self.uses_angles))));
    }

    /// Warns of what [`Self::watch`] does, for someone who takes the steps elsewhere.
    pub fn unwatched(&self) -> Vec<Text> {
        let lines: BTreeSet<_> =
            self.checks.keys().filter_map(|&place| self.origin(place)).map(|at| (at.file, at.line)).collect();
        let spell = |&(file, line): &(usize, usize)| match Path::new(&self.files[file].name).file_name() {
            Some(name) if file > 0 => format!("{}:{line}", name.display()),
            _ => line.to_string(),
        };
        let more = (lines.len() > MOST_NAMED_LINES).then(|| "…".to_owned());
        let named = lines.iter().take(MOST_NAMED_LINES).map(spell).chain(more).collect::<Vec<_>>().join(", ");
        let unchecked = text!(
            "the steps alone do not notice a number that is too long or not whole, or a bad index, on these lines: {named}",
            "сами шаги не заметят слишком длинного или нецелого числа и неверного индекса в строках: {named}",
        );
        let angles = text!("the angle switch must stand at radians", "переключатель Р–ГРД–Г должен стоять на «Р»");
        [(!lines.is_empty()).then_some(unchecked), self.uses_angles.then_some(angles)].into_iter().flatten().collect()
    }

    pub const fn is_on_object_tier(&self) -> bool {
        self.objects.is_some()
    }

    /// The file and the line of [`Self::reason`].
    pub fn place_of_reason(&self) -> Option<(&SourceFile, usize)> {
        let reason = self.reason.as_ref()?;
        Some((&self.files[reason.file], reason.line?))
    }

    /// What put the program on the object tier, if it is there.
    pub fn reason(&self) -> Option<Text> {
        let Reason { file, line, why } = self.reason.as_ref()?;
        let name = Path::new(&self.files[*file].name).file_name().unwrap_or_default().display();
        let place = match line {
            Some(line) if *file == 0 => text!("line {line}: ", "строка {line}: "),
            Some(line) => Text::same(format!("{name}:{line}: ")),
            None => Text::default(),
        };
        let [english, russian] = [Language::English, Language::Russian].map(|to| [place.get(to), why.get(to)].concat());
        Some(Text::new(english, russian))
    }

    pub(in crate::python) fn diagnostic(&self, origin: Option<&Origin>, message: Text) -> Diagnostic {
        let file = &self.files[origin.map_or(0, |origin| origin.file)];
        let diagnostic = Diagnostic::new(&file.name, message);
        match origin {
            Some(origin) => diagnostic.at(&file.text, origin.span.clone()),
            None => diagnostic,
        }
    }
}
