//! Finds at load what would otherwise go wrong in the middle of a game.

use std::collections::{BTreeMap, BTreeSet};

use super::Package;
use super::board::{Board, Grid, Mark, Shape};
use super::companion::{Companion, Control, Field, Prompt};
use super::manifest::Setting;
use super::template::{LETTERS, Template};
use crate::diagnostic::Diagnostic;
use crate::expression::Expression;
use crate::formats::parse_keys;
use crate::machine::text;
use crate::package::MOST_STOPS;

const WIDEST_GRID: usize = 64;
const WIDEST_PAD: usize = 15;
/// For settings, choices, stops, controls, marks and the like.
const LONGEST_LIST: usize = 256;
const DEEPEST_DEFINITION: usize = 16;
/// In nodes of expressions with their names written out: for one, and for drawing the whole sheet.
const LARGEST_EXPRESSION: usize = 20_000;
const LARGEST_SHEET: usize = 20_000_000;
const LONGEST_RACK: usize = 20;
const MOST_LETTERS: usize = 64;
const MOST_DIGITS: usize = 8;
/// In discs and corners.
const LARGEST_PICTURE: usize = 200;
const LARGEST_MARK: f32 = 128.0;
/// In seconds: about three years.
const LONGEST_LIMIT: usize = 100_000_000;
const SQUARE: [&str; 2] = ["col", "row"];

type Checked = Result<(), Diagnostic>;

/// Of an expression with its names written out.
#[derive(Clone, Copy)]
struct Extent {
    nodes: usize,
    depth: usize,
}

struct Checker<'a> {
    package: &'a Package,
    /// The names that exist only here, such as `col`.
    local: Vec<&'a str>,
    /// The notes and the switches. They are left out while checking which stop applies, which comes before them.
    shared: BTreeSet<&'a str>,
    settings: BTreeSet<&'a str>,
    definitions: BTreeMap<&'a str, &'a Expression>,
    /// Those that have been checked with the names that exist here, so that none is walked twice.
    extents: BTreeMap<&'a str, Extent>,
    /// How many times an expression here is evaluated to draw the sheet.
    repeats: usize,
    work: usize,
    variables: BTreeMap<String, String>,
}

impl Package {
    /// Gives the names that only the program can supply, each with the first expression that uses it.
    pub(super) fn validate(&self) -> Result<BTreeMap<String, String>, Diagnostic> {
        let manifest = &self.manifest;
        let notes = manifest.companion.notes.0.iter().map(|(name, _)| name.as_str());
        let shared = notes.chain(manifest.board.switches.0.iter().map(|(name, _)| name.as_str())).collect();
        let mut checker = Checker {
            package: self,
            local: Vec::new(),
            shared,
            settings: manifest.settings.iter().map(|setting| setting.name.as_str()).collect(),
            definitions: manifest.definitions.0.iter().map(|(name, expression)| (name.as_str(), expression)).collect(),
            extents: BTreeMap::new(),
            repeats: 1,
            work: 0,
            variables: BTreeMap::new(),
        };
        checker.at_most("limit", manifest.limit.unwrap_or(0), LONGEST_LIMIT)?;
        checker.each("settings", &manifest.settings, Checker::setting)?;
        manifest.definitions.0.iter().try_for_each(|(name, _)| checker.new_name(name))?;
        checker.shared.iter().try_for_each(|name| checker.new_name(name))?;
        checker.companion(&manifest.companion)?;
        checker.board(&manifest.board)?;
        checker.each("examples", &manifest.examples, |checker, example| {
            example.steps.iter().try_for_each(|step| checker.keys(&step.keys))
        })?;
        Ok(checker.variables)
    }
}

impl<'a> Checker<'a> {
    fn at_most(&self, field: &str, count: usize, most: usize) -> Checked {
        if count <= most {
            return Ok(());
        }
        Err(self.package.fault(
            field,
            text!("`{field}` has {count}, and the limit is {most}", "в `{field}` их {count}, а предел — {most}"),
        ))
    }

    fn each<T>(&mut self, field: &str, items: &'a [T], check: impl Fn(&mut Self, &'a T) -> Checked) -> Checked {
        self.at_most(field, items.len(), LONGEST_LIST)?;
        items.iter().try_for_each(|item| check(self, item))
    }

    fn within(&mut self, local: Vec<&'a str>, repeats: usize, check: impl FnOnce(&mut Self) -> Checked) -> Checked {
        self.local = local;
        self.repeats = repeats;
        self.extents.clear();
        check(self)?;
        self.extents.clear();
        self.local.clear();
        self.repeats = 1;
        Ok(())
    }

    /// A name such as `x` would be read as the register, and never as what the package meant.
    fn new_name(&self, name: &str) -> Checked {
        let is_a_name = name.parse::<Expression>().is_ok_and(|expression| expression.names() == [name]);
        if is_a_name && !Expression::BUILT_IN_NAMES.contains(&name) {
            return Ok(());
        }
        let message = text!(
            "`{name}` already means something in an expression; choose another name",
            "`{name}` в выражениях уже кое-что значит; выберите другое имя",
        );
        Err(self.package.fault(name, message))
    }

    fn setting(&mut self, setting: &'a Setting) -> Checked {
        let name = &setting.name;
        let twins = self.package.manifest.settings.iter().filter(|other| other.name.eq_ignore_ascii_case(name));
        let has_target = setting.register.is_some() || setting.step.is_some();
        let changes_words =
            setting.choices.iter().any(|choice| choice.word_list.is_some() || choice.alphabet.is_some());
        let word_lists = self.package.manifest.settings.iter().filter(|other| other.word_list.is_some());
        let message = match setting.range {
            _ if twins.count() > 1 => text!("two settings are called `{name}`", "две настройки называются `{name}`"),
            Some(range) if setting.step.is_some() && [range.0, range.1].iter().any(|end| !(0..=9).contains(end)) => {
                text!("`{name}` goes into a step, which holds 0 to 9", "`{name}` пишется в шаг, а в нём помещается 0–9")
            }
            _ if changes_words && word_lists.count() != 1 => text!(
                "a choice of `{name}` changes the word list, so just one setting must have a `word_list`",
                "вариант настройки `{name}` меняет список слов, поэтому `word_list` нужен ровно одной настройке",
            ),
            // A package must not choose which of the player's files is read.
            _ if setting.word_list.is_some() && !setting.default.0.is_empty() => {
                text!("the default of `{name}` must be \"\"", "у `{name}` значение по умолчанию должно быть \"\"")
            }
            _ if setting.word_list.is_some() && setting.variable.is_some() != self.package.is_python() => text!(
                "the word list `{name}` needs a `variable` in Python, and none in a listing",
                "списку слов `{name}` в Python нужна `variable`, а в листинге она не нужна",
            ),
            Some(_) if setting.choices.is_empty() && !setting.is_text() => return Ok(()),
            None if setting.choices.is_empty() && setting.is_text() && !has_target => return Ok(()),
            None if !setting.choices.is_empty() && !setting.is_text() && !has_target => {
                return self.at_most("choices", setting.choices.len(), LONGEST_LIST);
            }
            _ => text!(
                "`{name}` needs either a `range`, with its `register` or `step`, or `choices`",
                "настройке `{name}` нужен либо `range` с `register` или `step`, либо `choices`",
            ),
        };
        Err(self.package.fault(name, message))
    }

    fn companion(&mut self, companion: &'a Companion) -> Checked {
        self.each("gauges", &companion.gauges, |checker, gauge| {
            checker.condition(&gauge.when)?;
            [&gauge.name, &gauge.value]
                .into_iter()
                .chain(&gauge.label)
                .try_for_each(|template| checker.template(template))
        })?;
        self.each("stops", &companion.stops, Self::prompt)?;
        self.each("controls", &companion.controls, Self::control)?;
        self.within(Vec::new(), MOST_STOPS, |checker| {
            checker.each("notes", &companion.notes.0, |checker, (_, note)| checker.expression(note))
        })?;
        if let Some(working) = &companion.working {
            self.condition(&working.when)?;
            self.condition(&working.progress)?;
            self.template(&working.prompt)?;
        }
        self.condition(&companion.best)
    }

    fn prompt(&mut self, prompt: &'a Prompt) -> Checked {
        self.at_most("at", prompt.at.0.len(), LONGEST_LIST)?;
        let shared = std::mem::take(&mut self.shared);
        self.within(Vec::new(), MOST_STOPS, |checker| checker.condition(&prompt.when))?;
        self.shared = shared;
        self.template(&prompt.prompt)?;
        [&prompt.log, &prompt.heading, &prompt.touch_prompt]
            .into_iter()
            .flatten()
            .try_for_each(|line| self.template(line))?;
        if let Some(tick) = &prompt.tick {
            self.expression(&tick.seconds)?;
            self.condition(&tick.when)?;
            self.script(&tick.keys)?;
        }
        self.each("controls", &prompt.controls, Self::control)?;
        self.within(SQUARE.to_vec(), 1, |checker| {
            checker.condition(&prompt.click_when)?;
            prompt.click.iter().try_for_each(|keys| checker.script(keys))
        })
    }

    fn control(&mut self, control: &'a Control) -> Checked {
        self.condition(&control.when)?;
        control.button.iter().try_for_each(|button| self.template(button))?;
        self.each("ask", &control.ask, Self::field)?;
        self.at_most("hotkey", control.hotkey.0.len(), WIDEST_PAD)?;
        let mut local: Vec<&str> = control.ask.iter().map(|field| field.name.as_str()).collect();
        match &control.pad {
            Some(pad) => {
                self.at_most("pad", pad.columns.count().max(pad.rows.count()), WIDEST_PAD)?;
                local.extend(SQUARE);
            }
            None if control.button.is_none() && control.command.is_none() => {
                let message = text!("a control needs a `button` or a `pad`", "элементу нужно поле `button` или `pad`");
                return Err(self.package.fault("controls", message));
            }
            None => {}
        }
        if let Some(spell) = &control.spell {
            if self.package.manifest.board.grid.is_none() {
                return Err(self.package.fault("spell", text!("`spell` needs a `grid`", "для `spell` нужен `grid`")));
            }
            self.at_most(
                "alphabet",
                spell.alphabet.as_ref().map_or(0, |letters| letters.chars().count()),
                MOST_LETTERS,
            )?;
            self.within(SQUARE.to_vec(), 1, |checker| checker.expression(&spell.taken))?;
            local.extend(["col", "row", "down", "word"]);
        }
        self.within(local, 1, |checker| checker.script(&control.keys))
    }

    fn field(&mut self, field: &'a Field) -> Checked {
        self.new_name(&field.name)?;
        self.list(field.list.as_deref())?;
        self.at_most("letters", field.letters.unwrap_or(0), MOST_LETTERS)?;
        self.at_most("digits", field.digits.unwrap_or(0), MOST_DIGITS)?;
        field.range.iter().flatten().try_for_each(|end| self.expression(end))?;
        self.condition(&field.default)
    }

    fn board(&mut self, board: &'a Board) -> Checked {
        self.each("tables", &board.tables, |checker, table| {
            checker.condition(&table.when)?;
            checker.condition(&table.repeat)?;
            checker.within(if table.repeat.is_some() { vec!["row"] } else { Vec::new() }, 1, |checker| {
                checker.each("rows", &table.rows, |checker, row| checker.each("rows", row, Self::template))
            })
        })?;
        self.within(Vec::new(), MOST_STOPS, |checker| {
            checker.condition(&board.clear)?;
            let Some(plot) = &board.plot else { return Ok(()) };
            checker.condition(&plot.when)?;
            checker.expression(&plot.x.value)?;
            checker.each("series", &plot.series, |checker, series| checker.expression(&series.value))
        })?;
        if let Some(rack) = &board.rack {
            self.at_most("rack", rack.size, LONGEST_RACK)?;
            self.condition(&rack.when)?;
            if let Some(cover) = &rack.cover {
                self.condition(&cover.when)?;
                self.template(&cover.button)?;
            }
            self.within(vec!["col"], rack.size, |checker| {
                checker.expression(&rack.letter)?;
                checker.template(&rack.corner)
            })?;
        }
        self.at_most("switches", board.switches.0.len(), WIDEST_PAD)?;
        self.each("pictures", &board.pictures.0, |checker, (name, picture)| {
            checker.at_most("frames", picture.frames.len(), MOST_LETTERS)?;
            checker.at_most(name, picture.complexity(), LARGEST_PICTURE)
        })?;
        board.grid.iter().try_for_each(|grid| self.grid(grid))
    }

    fn grid(&mut self, grid: &'a Grid) -> Checked {
        let (columns, rows) = (grid.columns.count(), grid.rows.count());
        self.at_most("columns", columns, if grid.lettered { 26 } else { WIDEST_GRID })?;
        self.at_most("rows", rows, WIDEST_GRID)?;
        let ragged = grid.squares.iter().find(|row| row.chars().count() != columns);
        if ragged.is_some() || ![0, rows].contains(&grid.squares.len()) {
            let message = text!(
                "`squares` must be {rows} rows of {columns}",
                "в `squares` нужно строк: {rows}, по {columns} знаков"
            );
            return Err(self.package.fault(ragged.map_or("squares", String::as_str), message));
        }
        self.within(SQUARE.to_vec(), columns * rows, |checker| {
            checker.each("legend", &grid.legend.0, |checker, (_, mark)| checker.mark(mark))?;
            checker.each("layers", &grid.layers, Self::mark)
        })?;
        self.each("markers", &grid.markers, |checker, marker| {
            if marker.column.is_none() || marker.row.is_none() {
                let message = text!("a marker needs a `column` and a `row`", "маркеру нужны `column` и `row`");
                return Err(checker.package.fault("markers", message));
            }
            checker.at_most("each", marker.each.len(), LONGEST_LIST)?;
            let local = if marker.each.is_empty() { Vec::new() } else { vec!["index"] };
            let repeats = marker.each.len().max(1) * if marker.stays { MOST_STOPS } else { 1 };
            checker.within(local, repeats, |checker| checker.mark(marker))
        })
    }

    fn mark(&mut self, mark: &'a Mark) -> Checked {
        let expressions = [&mark.when, &mark.column, &mark.row, &mark.facing, &mark.glide];
        expressions.into_iter().try_for_each(|expression| self.condition(expression))?;
        mark.to.iter().flatten().try_for_each(|end| self.expression(end))?;
        [&mark.text, &mark.corner, &mark.picture].into_iter().try_for_each(|template| self.template(template))?;
        let board = &self.package.manifest.board;
        let picture = mark.picture.with_every_value("");
        let mut sizes = mark.each.iter().filter_map(|look| look.size).chain(mark.size);
        let is_line = mark.shape == Shape::Line || mark.each.iter().any(|look| look.shape == Some(Shape::Line));
        let (value, message) = if is_line && mark.to.is_none() {
            ("line", text!("a line needs `to`", "линии нужно поле `to`"))
        } else if !mark.each.is_empty() && self.local == SQUARE {
            ("each", text!("only a marker has `each`", "поле `each` бывает только у маркера"))
        } else if sizes.any(|size| size <= 0.0 || size > LARGEST_MARK) {
            ("size", text!("`size` is above 0 and at most {LARGEST_MARK}", "`size` — больше 0 и до {LARGEST_MARK}"))
        } else if let Some(name) = &mark.switch
            && board.switches.get(name).is_none()
        {
            (name.as_str(), text!("`switches` has no `{name}`", "в `switches` нет `{name}`"))
        } else if !picture.is_empty() && mark.picture.values().count() == 0 && board.pictures.get(&picture).is_none() {
            (picture.as_str(), text!("`pictures` has no `{picture}`", "в `pictures` нет `{picture}`"))
        } else {
            return Ok(());
        };
        Err(self.package.fault(value, message))
    }

    fn script(&mut self, keys: &Template) -> Checked {
        self.template(keys)?;
        // A list may hold keys of its own, which only the game's course picks.
        if keys.values().any(|(_, list)| list.is_some()) { Ok(()) } else { self.keys(&keys.with_every_value("1")) }
    }

    fn keys(&self, script: &str) -> Checked {
        parse_keys(&format!("{} (keys)", self.package.file), script).map(drop)
    }

    fn template(&mut self, template: &Template) -> Checked {
        for (expression, list) in template.values() {
            let is_names = self.package.manifest.settings.iter().any(|setting| setting.list.as_deref() == list);
            if list != Some(LETTERS) && !is_names {
                self.list(list)?;
            }
            self.expression(expression)?;
        }
        Ok(())
    }

    fn list(&self, name: Option<&str>) -> Checked {
        match name {
            Some(name) if self.package.manifest.lists.get(name).is_none_or(Vec::is_empty) => {
                Err(self.package.fault(name, text!("`lists` has no list `{name}`", "в `lists` нет списка `{name}`")))
            }
            _ => Ok(()),
        }
    }

    fn condition(&mut self, expression: &Option<Expression>) -> Checked {
        expression.iter().try_for_each(|expression| self.expression(expression))
    }

    fn expression(&mut self, expression: &Expression) -> Checked {
        let size = self.expand(expression, 0)?.nodes;
        self.work = self.work.saturating_add(size.saturating_mul(self.repeats));
        if self.work > LARGEST_SHEET {
            let message =
                text!("the board would take too long to draw", "рисовать такое поле пришлось бы слишком долго");
            return Err(self.package.fault(expression.source(), message));
        }
        Ok(())
    }

    /// `depth` is how many definitions lie around it.
    fn expand(&mut self, expression: &Expression, depth: usize) -> Result<Extent, Diagnostic> {
        let package = self.package;
        let too_large = || {
            let message = text!(
                "the names in `let` refer to themselves, or grow too large",
                "имена в `let` ссылаются сами на себя или слишком разрастаются",
            );
            package.fault(expression.source(), message)
        };
        if depth > DEEPEST_DEFINITION {
            return Err(too_large());
        }
        let mut extent = Extent { nodes: expression.size(), depth: 0 };
        for name in expression.names() {
            let is_at_hand = self.settings.contains(name) || self.shared.contains(name) || self.local.contains(&name);
            if is_at_hand || name == "stops" || Expression::BUILT_IN_NAMES.contains(&name) {
                continue;
            }
            let Some((&name, &definition)) = self.definitions.get_key_value(name) else {
                if name != "running" {
                    self.note_variable(name, expression);
                }
                continue;
            };
            let inner = match self.extents.get(name) {
                Some(&known) => known,
                None => self.expand(definition, depth + 1)?,
            };
            self.extents.insert(name, inner);
            extent.nodes += inner.nodes;
            extent.depth = extent.depth.max(inner.depth + 1);
            if extent.depth > DEEPEST_DEFINITION || extent.nodes > LARGEST_EXPRESSION {
                return Err(too_large());
            }
        }
        for name in expression.indexed_names() {
            self.note_variable(name, expression);
        }
        Ok(extent)
    }

    fn note_variable(&mut self, name: &str, expression: &Expression) {
        if !self.variables.contains_key(name) {
            self.variables.insert(name.to_owned(), expression.source().to_owned());
        }
    }
}
