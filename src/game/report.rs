//! What the Game panel shows, as JSON and as text for a terminal.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::offers::Offer;
use super::{Game, Placed, View};
use crate::machine::Language;
use crate::package::board::{Grid, Shape};
use crate::package::companion::Outcome;

/// The `game` field of `mk61 run --json`.
#[derive(Serialize)]
pub struct Report {
    prompt: Option<String>,
    outcome: Option<&'static str>,
    gauges: Map<String, Value>,
    marks: Vec<NamedMark>,
    rack: String,
    tables: Vec<Value>,
    log: Vec<String>,
    commands: Vec<String>,
}

#[derive(Serialize)]
struct NamedMark {
    name: String,
    column: Value,
    row: Value,
    text: String,
}

impl Game<'_> {
    pub fn report(&self) -> Report {
        let view = self.view(Language::English);
        let named = |mark: Placed| {
            let grid = self.program.manifest().board.grid.as_ref()?;
            let column = number(grid.columns.number(mark.offset[0]));
            let row = number(grid.rows.number(mark.offset[1]));
            Some(NamedMark { name: mark.name?, column, row, text: mark.text })
        };
        Report {
            prompt: view.prompt,
            outcome: view.outcome.map(Outcome::name),
            gauges: view.gauges.into_iter().map(|gauge| (gauge.name, gauge.value.into())).collect(),
            marks: view.marks.into_iter().filter_map(named).collect(),
            rack: view.rack.iter().map(|tile| tile.letter).collect(),
            tables: view.tables.iter().map(|table| json!({"title": table.title, "rows": table.rows})).collect(),
            log: view.log,
            commands: view.offers.iter().filter_map(Offer::usage).collect(),
        }
    }

    /// The stop in a few lines of English.
    pub fn describe(&self) -> String {
        let view = self.view(Language::English);
        let mut lines = self.program.manifest().board.grid.as_ref().map(|grid| drawn(grid, &view)).unwrap_or_default();
        for table in &view.tables {
            lines.extend(table.title.clone());
            lines.extend(table.rows.iter().map(|row| format!("  {}", row.join("  "))));
        }
        let gauges: Vec<_> = view.gauges.iter().map(|gauge| format!("{}: {}", gauge.label, gauge.value)).collect();
        lines.push(gauges.join(", "));
        if !view.rack.is_empty() {
            lines.push(format!("Rack: {}", view.rack.iter().map(|tile| tile.letter).collect::<String>()));
        }
        let plain = |line: &str| if view.is_verbatim { line.to_owned() } else { line.replace("**", "") };
        lines.extend(view.prompt.iter().flat_map(|prompt| prompt.lines()).map(plain));
        lines.extend(view.mistake.iter().map(|mistake| format!("The package has a mistake: {mistake}")));
        lines.push(view.offers.iter().filter_map(Offer::usage).collect::<Vec<_>>().join(" | "));
        lines.retain(|line| !line.is_empty());
        lines.iter().map(|line| crate::diagnostic::printable(line)).collect::<Vec<_>>().join("\n")
    }
}

/// A whole number is written with no point.
fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e15 { json!(value as i64) } else { json!(value) }
}

/// A character for each square's topmost mark.
fn drawn(grid: &Grid, view: &View) -> Vec<String> {
    let columns = grid.columns.count();
    let mut rows = vec![vec![if grid.plain { ' ' } else { '.' }; columns]; grid.rows.count()];
    for mark in view.marks.iter().filter(|mark| !mark.is_hidden && mark.offset.iter().all(|&at| at >= 0.0)) {
        let square = rows.get_mut(mark.offset[1] as usize).and_then(|row| row.get_mut(mark.offset[0] as usize));
        if let Some((square, sign)) = square.zip(sign(mark)) {
            *square = sign;
        }
    }
    let mut lines = Vec::new();
    if grid.lettered {
        lines.push(format!("   {}", (0..columns).map(|at| format!(" {}", grid.column_name(at))).collect::<String>()));
    }
    for (down, row) in rows.iter().enumerate() {
        let squares: String = row.iter().flat_map(|&sign| [' ', sign]).collect();
        let name = if grid.plain { String::new() } else { format!("{:>3}", grid.row_name(down)) };
        lines.push(name + squares.trim_end());
    }
    lines
}

fn sign(mark: &Placed) -> Option<char> {
    let initial = mark.name.as_ref().and_then(|name| name.chars().next());
    match mark.shape {
        _ if mark.text.chars().count() == 1 => mark.text.chars().next(),
        _ if mark.picture.is_some() => initial,
        Shape::Wall => Some('#'),
        Shape::Dot => Some('·'),
        Shape::Line | Shape::Circle => None,
        Shape::Square => initial.map(|_| ':'),
        Shape::Tile => Some('□'),
        Shape::Cross => Some('+'),
        Shape::Disc | Shape::Ring => Some('●'),
        Shape::Ghost | Shape::Crown => initial.or(Some('●')),
    }
}
