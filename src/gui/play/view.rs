//! Works out what the panel shows, once for each stop and not for each frame.

use crate::expression::Scope;
use crate::game::Reading;
use crate::host::Loaded;
use crate::machine::Language;
use crate::package::Package;
use crate::package::board::{Colour, Grid, Mark, Plot, Shape};
use crate::package::companion::{Control, Outcome};
use crate::package::template::Template;

#[derive(Debug, Default)]
pub struct View {
    /// `None` if the package has nothing to say at this stop.
    pub prompt: Option<String>,
    pub outcome: Option<Outcome>,
    pub gauges: Vec<(String, String)>,
    pub controls: Vec<Offer>,
    pub click: Option<Template>,
    /// From the bottom up.
    pub marks: Vec<Placed>,
    /// The points of each series.
    pub lines: Vec<Vec<[f64; 2]>>,
    pub tables: Vec<FilledTable>,
}

/// A control that applies now.
#[derive(Debug)]
pub struct Offer {
    pub control: Control,
    pub caption: String,
    /// What each of its fields starts with.
    pub defaults: Vec<Option<f64>>,
}

#[derive(Debug, PartialEq)]
pub struct Placed {
    /// In squares from the top left one. A marker may lie outside the grid.
    pub offset: [f64; 2],
    pub shape: Shape,
    pub colour: Option<Colour>,
    pub text: String,
    pub name: Option<String>,
}

#[derive(Debug)]
pub struct FilledTable {
    pub title: Option<String>,
    pub rows: Vec<Vec<String>>,
}

struct Builder<'a> {
    package: &'a Package,
    language: Language,
}

impl View {
    pub fn of(package: &Package, loaded: &Loaded, cheating: bool, language: Language) -> Self {
        let builder = Builder { package, language };
        let (companion, board) = (&package.manifest.companion, &package.manifest.board);
        let needs_history =
            board.plot.is_some() || board.grid.iter().flat_map(|grid| &grid.markers).any(|mark| mark.stays);
        let stops = &loaded.stops[if needs_history { 0 } else { loaded.stops.len().saturating_sub(1) }..];
        let readings: Vec<_> =
            stops.iter().map(|stop| Reading::new(package, &loaded.options, stop, cheating)).collect();
        let is_fresh =
            |reading: &Reading<'_>| board.clear.as_ref().is_some_and(|clear| reading.scope(&[]).holds(clear));
        let readings = &readings[readings.iter().rposition(is_fresh).unwrap_or(0)..];
        let Some(now) = &loaded.reading(cheating) else { return Self::default() };
        let scope = now.scope(&[]);
        let fill = |template: &Template| builder.fill(template, &scope);

        let gauges = companion.gauges.iter().filter(|gauge| scope.allows(gauge.when.as_ref()));
        let controls = now.prompt.iter().flat_map(|prompt| &prompt.controls);
        let offers = controls.filter(|control| scope.allows(control.when.as_ref())).map(|control| Offer {
            control: control.clone(),
            caption: control.button.as_ref().map(fill).unwrap_or_default(),
            defaults: control.ask.iter().map(|field| scope.value(field.default.as_ref()?)).collect(),
        });
        let tables = board.tables.iter().filter(|table| scope.allows(table.when.as_ref())).map(|table| FilledTable {
            title: table.title.as_ref().map(|title| title.0.get(language).to_owned()),
            rows: table.rows.iter().map(|row| row.iter().map(fill).collect()).collect(),
        });
        Self {
            prompt: now.prompt.map(|prompt| fill(&prompt.prompt)),
            outcome: now.prompt.and_then(|prompt| prompt.outcome),
            gauges: gauges.map(|gauge| (fill(&gauge.name), fill(&gauge.value))).collect(),
            controls: offers.collect(),
            click: now.prompt.and_then(|prompt| prompt.click.clone()),
            marks: board.grid.as_ref().map(|grid| builder.marks(grid, now, readings)).unwrap_or_default(),
            lines: board.plot.as_ref().map(|plot| lines(plot, readings)).unwrap_or_default(),
            tables: tables.collect(),
        }
    }

    /// Whether the next move has the player read the running tube.
    pub fn wants_real_time(&self) -> bool {
        self.controls.iter().any(|offer| offer.control.real_time)
    }
}

impl Builder<'_> {
    fn fill(&self, template: &Template, scope: &Scope<'_>) -> String {
        template.fill(scope, &self.package.manifest.lists, self.language)
    }

    fn marks(&self, grid: &Grid, now: &Reading<'_>, readings: &[Reading<'_>]) -> Vec<Placed> {
        let mut marks = Vec::new();
        for (down, row) in grid.rows.numbers().enumerate() {
            let mut letters = grid.squares.get(down).into_iter().flat_map(|letters| letters.chars());
            for column in grid.columns.numbers() {
                let square = [("col", f64::from(column)), ("row", f64::from(row))];
                let printed = letters.next().and_then(|letter| grid.legend.get(&letter));
                let layers = printed.into_iter().chain(&grid.layers);
                marks.extend(
                    layers.filter_map(|mark| self.place(grid, mark, &now.scope(&square), square.map(|(_, at)| at))),
                );
            }
        }
        let earlier = &readings[..readings.len().saturating_sub(1)];
        let lasting =
            earlier.iter().flat_map(|then| grid.markers.iter().filter(|mark| mark.stays).map(move |mark| (then, mark)));
        marks.extend(lasting.chain(grid.markers.iter().map(|mark| (now, mark))).filter_map(|(reading, mark)| {
            let scope = reading.scope(&[]);
            self.place(grid, mark, &scope, [scope.value(mark.column.as_ref()?)?, scope.value(mark.row.as_ref()?)?])
        }));
        marks
    }

    fn place(&self, grid: &Grid, mark: &Mark, scope: &Scope<'_>, [column, row]: [f64; 2]) -> Option<Placed> {
        scope.allows(mark.when.as_ref()).then(|| Placed {
            offset: [grid.columns.offset(column), grid.rows.offset(row)],
            shape: mark.shape,
            colour: mark.colour,
            text: self.fill(&mark.text, scope),
            name: mark.name.as_ref().map(|name| name.0.get(self.language).to_owned()),
        })
    }
}

fn lines(plot: &Plot, readings: &[Reading<'_>]) -> Vec<Vec<[f64; 2]>> {
    let scopes: Vec<_> =
        readings.iter().map(|reading| reading.scope(&[])).filter(|scope| scope.allows(plot.when.as_ref())).collect();
    let line =
        |value| scopes.iter().filter_map(|scope| Some([scope.value(&plot.x.value)?, scope.value(value)?])).collect();
    plot.series.iter().map(|series| line(&series.value)).collect()
}
