//! Works out what lies on a board's squares.

use super::Reading;
use super::writer::{Writer, names_of, squares};
use crate::expression::{Expression, Scope};
use crate::package::board::{Colour, Grid, Look, Mark, Shape};

/// Four on each square of the largest grid, and as many again for the markers.
const MOST_ON_SQUARES: usize = 16_384;
const MOST_MARKS: usize = 2 * MOST_ON_SQUARES;

/// A mark that is on the board.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Placed {
    /// In squares from the top left one. A marker may lie outside the grid.
    pub offset: [f64; 2],
    pub shape: Shape,
    pub colour: Option<Colour>,
    pub ink: Option<Colour>,
    /// In squares.
    pub size: f32,
    pub text: String,
    pub corner: String,
    pub name: Option<String>,
    /// Its place among the board's pictures.
    pub picture: Option<usize>,
    /// 0 to 3 are up, left, down and right.
    pub facing: u8,
    /// Which marker it is, and the seconds that it takes to slide here.
    pub glide: Option<(usize, f32)>,
    pub blinks: bool,
    /// The offset of a line's other end.
    pub to: Option<[f64; 2]>,
    /// Its switch is off.
    pub is_hidden: bool,
    /// It is covered with the rack.
    pub is_private: bool,
}

impl Writer<'_> {
    /// Gives whether there was room for them all.
    pub(super) fn add_squares(&self, now: &Reading<'_>, marks: &mut Vec<Placed>) -> bool {
        let Some(grid) = &self.program.manifest().board.grid else { return true };
        let mut had_room = true;
        let mut letters = grid.squares.iter().flat_map(|row| row.chars());
        let most_on_each = MOST_ON_SQUARES / (grid.columns.count() * grid.rows.count());
        // A layer that is off even while the square is unknown is off on every square.
        let anywhere = names_of([0; 2]).map(|(name, _)| (name, f64::NAN));
        let is_off = |when: &Expression| now.scope(&anywhere).value(when) == Some(0.0);
        let layers: Vec<&Mark> = grid.layers.iter().filter(|layer| !layer.when.as_ref().is_some_and(is_off)).collect();
        for square in squares(grid) {
            let names = names_of(square);
            let scope = now.scope(&names);
            let printed = letters.next().and_then(|letter| grid.legend.get(&letter));
            let from_top = printed.into_iter().chain(layers.iter().copied()).rev();
            let mut shown = from_top.filter(|mark| scope.allows(mark.when.as_ref()));
            let first = marks.len();
            let placed = |mark| self.placed(grid, mark, &scope, square.map(f64::from));
            marks.extend(shown.by_ref().take(most_on_each).map(placed));
            marks[first..].reverse();
            had_room &= shown.next().is_none();
        }
        had_room
    }

    /// Of an earlier stop, only the markers that stay are wanted. Gives whether there is room for more.
    pub(super) fn add_markers(&self, reading: &Reading<'_>, is_earlier: bool, marks: &mut Vec<Placed>) -> bool {
        let Some(grid) = &self.program.manifest().board.grid else { return true };
        let mut identity = 0;
        for marker in &grid.markers {
            for index in 0..marker.each.len().max(1) {
                identity += 1;
                let look = marker.each.get(index);
                let names = [("index", index as f64)];
                let scope = reading.scope(if look.is_some() { &names } else { &[] });
                let value = |expression: &Option<Expression>| scope.value(expression.as_ref()?);
                if (marker.stays || !is_earlier)
                    && scope.allows(marker.when.as_ref())
                    && let (Some(column), Some(row)) = (value(&marker.column), value(&marker.row))
                    && marks.len() < MOST_MARKS
                {
                    let seconds = if is_earlier { None } else { value(&marker.glide) };
                    let glide = seconds.map(|seconds| (identity, seconds.clamp(0.001, 10.0) as f32));
                    let placed = Placed { glide, ..self.placed(grid, marker, &scope, [column, row]) };
                    marks.push(look.into_iter().fold(placed, |placed, look| self.with_look(placed, look)));
                }
            }
        }
        marks.len() < MOST_MARKS
    }

    fn with_look(&self, placed: Placed, look: &Look) -> Placed {
        Placed {
            name: look.name.as_ref().map(|name| self.caption(&name.0)).or(placed.name),
            colour: look.colour.or(placed.colour),
            shape: look.shape.unwrap_or(placed.shape),
            size: look.size.unwrap_or(placed.size),
            ..placed
        }
    }

    fn placed(&self, grid: &Grid, mark: &Mark, scope: &Scope<'_>, square: [f64; 2]) -> Placed {
        let offset = |[column, row]: [f64; 2]| [grid.columns.offset(column), grid.rows.offset(row)];
        let pictures = &self.program.manifest().board.pictures.0;
        let picture = self.short(&mark.picture, scope);
        let facing = mark.facing.as_ref().and_then(|facing| scope.value(facing));
        let is_off = |switch: &String| scope.outer.contains(&(switch.as_str(), 0.0));
        Placed {
            offset: offset(square),
            shape: mark.shape,
            colour: mark.colour,
            ink: mark.ink,
            size: mark.size.unwrap_or(1.0),
            text: self.short(&mark.text, scope),
            corner: self.short(&mark.corner, scope),
            name: mark.name.as_ref().map(|name| self.caption(&name.0)),
            picture: pictures.iter().position(|(name, _)| *name == picture),
            facing: facing.map_or(3, |facing| facing.rem_euclid(4.0) as u8),
            glide: None,
            blinks: mark.blink,
            to: mark.to.as_ref().and_then(|[column, row]| Some(offset([scope.value(column)?, scope.value(row)?]))),
            is_hidden: mark.switch.as_ref().is_some_and(is_off),
            is_private: mark.private,
        }
    }
}
