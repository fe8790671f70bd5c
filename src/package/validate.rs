//! Finds at load what would otherwise go wrong in the middle of a game.

use super::Package;
use super::board::{Grid, Mark};
use super::companion::{Control, Prompt};
use super::manifest::Setting;
use super::template::Template;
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
const SQUARE: [&str; 2] = ["col", "row"];

type Checked = Result<(), Diagnostic>;

struct Checker<'a> {
    package: &'a Package,
    /// The names that exist only here, such as `col`.
    local: Vec<&'a str>,
    /// How many times an expression here is evaluated to draw the sheet.
    repeats: usize,
    work: usize,
}

impl Package {
    pub(super) fn validate(&self) -> Checked {
        let mut checker = Checker { package: self, local: Vec::new(), repeats: 1, work: 0 };
        let manifest = &self.manifest;
        checker.each("settings", &manifest.settings, Checker::setting)?;
        manifest.definitions.0.iter().try_for_each(|(name, _)| checker.new_name(name))?;
        self.try_settings()?;
        checker.each("gauges", &manifest.companion.gauges, |checker, gauge| {
            checker.condition(&gauge.when)?;
            [&gauge.name, &gauge.value].into_iter().try_for_each(|template| checker.template(template))
        })?;
        checker.each("stops", &manifest.companion.stops, Checker::prompt)?;
        checker.each("tables", &manifest.board.tables, |checker, table| {
            checker.condition(&table.when)?;
            checker.each("rows", &table.rows, |checker, row| checker.each("rows", row, Checker::template))
        })?;
        checker.within(Vec::new(), MOST_STOPS, |checker| checker.condition(&manifest.board.clear))?;
        if let Some(plot) = &manifest.board.plot {
            checker.within(Vec::new(), MOST_STOPS, |checker| {
                checker.condition(&plot.when)?;
                checker.expression(&plot.x.value)?;
                checker.each("series", &plot.series, |checker, series| checker.expression(&series.value))
            })?;
        }
        manifest.board.grid.iter().try_for_each(|grid| checker.grid(grid))?;
        checker.each("examples", &manifest.examples, |checker, example| {
            example.steps.iter().try_for_each(|step| checker.keys(&step.keys))
        })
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
        (self.local, self.repeats) = (local, repeats);
        check(self)?;
        (self.local, self.repeats) = (Vec::new(), 1);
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
        let message = match setting.range {
            _ if twins.count() > 1 => text!("two settings are called `{name}`", "две настройки называются `{name}`"),
            Some(range) if setting.step.is_some() && [range.0, range.1].iter().any(|end| !(0..=9).contains(end)) => {
                text!("`{name}` goes into a step, which holds 0 to 9", "`{name}` пишется в шаг, а в нём помещается 0–9")
            }
            Some(_) if setting.choices.is_empty() => return Ok(()),
            None if !setting.choices.is_empty() && !has_target => {
                return self.at_most("choices", setting.choices.len(), LONGEST_LIST);
            }
            _ => text!(
                "`{name}` needs either a `range`, with its `register` or `step`, or `choices`",
                "настройке `{name}` нужен либо `range` с `register` или `step`, либо `choices`",
            ),
        };
        Err(self.package.fault(name, message))
    }

    fn prompt(&mut self, prompt: &'a Prompt) -> Checked {
        self.each("at", &prompt.at.0, |checker, place| checker.package.known_step(place).map(drop))?;
        self.within(Vec::new(), MOST_STOPS, |checker| checker.condition(&prompt.when))?;
        self.template(&prompt.prompt)?;
        self.each("controls", &prompt.controls, Self::control)?;
        self.within(SQUARE.to_vec(), 1, |checker| prompt.click.iter().try_for_each(|keys| checker.script(keys)))
    }

    fn control(&mut self, control: &'a Control) -> Checked {
        self.condition(&control.when)?;
        control.button.iter().try_for_each(|button| self.template(button))?;
        self.each("ask", &control.ask, |checker, field| {
            checker.new_name(&field.name)?;
            checker.list(field.list.as_deref())?;
            checker.condition(&field.default)
        })?;
        let mut local: Vec<&str> = control.ask.iter().map(|field| field.name.as_str()).collect();
        match &control.pad {
            Some(pad) => {
                self.at_most("pad", pad.columns.count().max(pad.rows.count()), WIDEST_PAD)?;
                local.extend(SQUARE);
            }
            None if control.button.is_none() => {
                let message = text!("a control needs a `button` or a `pad`", "элементу нужно поле `button` или `pad`");
                return Err(self.package.fault("controls", message));
            }
            None => {}
        }
        self.within(local, 1, |checker| checker.script(&control.keys))
    }

    fn grid(&mut self, grid: &'a Grid) -> Checked {
        let (columns, rows) = (grid.columns.count(), grid.rows.count());
        self.at_most("columns", columns, WIDEST_GRID)?;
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
            checker.within(Vec::new(), if marker.stays { MOST_STOPS } else { 1 }, |checker| checker.mark(marker))
        })
    }

    fn mark(&mut self, mark: &'a Mark) -> Checked {
        [&mark.when, &mark.column, &mark.row].into_iter().try_for_each(|expression| self.condition(expression))?;
        self.template(&mark.text)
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
        template.values().try_for_each(|(expression, list)| self.list(list).and_then(|()| self.expression(expression)))
    }

    fn list(&self, name: Option<&str>) -> Checked {
        match name.filter(|&name| self.package.manifest.lists.get(name).is_none_or(Vec::is_empty)) {
            Some(name) => {
                Err(self.package.fault(name, text!("`lists` has no list `{name}`", "в `lists` нет списка `{name}`")))
            }
            None => Ok(()),
        }
    }

    fn condition(&mut self, expression: &Option<Expression>) -> Checked {
        expression.iter().try_for_each(|expression| self.expression(expression))
    }

    fn expression(&mut self, expression: &Expression) -> Checked {
        let mut size = 0;
        self.expand(expression, 0, &mut size)?;
        self.work += size * self.repeats;
        if self.work > LARGEST_SHEET {
            let message =
                text!("the board would take too long to draw", "рисовать такое поле пришлось бы слишком долго");
            return Err(self.package.fault(expression.source(), message));
        }
        Ok(())
    }

    fn expand(&self, expression: &Expression, depth: usize, size: &mut usize) -> Checked {
        let manifest = &self.package.manifest;
        let fault = |message| Err(self.package.fault(expression.source(), message));
        *size += expression.size();
        if depth > DEEPEST_DEFINITION || *size > LARGEST_EXPRESSION {
            return fault(text!(
                "the names in `let` refer to themselves, or grow too large",
                "имена в `let` ссылаются сами на себя или слишком разрастаются",
            ));
        }
        for name in expression.names() {
            let is_setting = manifest.settings.iter().any(|setting| setting.name == name);
            if is_setting || name == "stops" || self.local.contains(&name) || Expression::BUILT_IN_NAMES.contains(&name)
            {
                continue;
            }
            match manifest.definitions.get(name) {
                Some(definition) => self.expand(definition, depth + 1, size)?,
                None => return fault(text!("nothing is called `{name}` here", "имя `{name}` здесь не определено")),
            }
        }
        Ok(())
    }
}
