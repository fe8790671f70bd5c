//! The sheet of squared paper, with its numbered edges and its key.

use egui::{Align2, Color32, FontId, Pos2, Rect, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, pos2, vec2};

use super::layout::never_shrinking;
use super::shapes::{self, colour, ink_on};
use super::view::Placed;
use crate::gui::theme::Palette;
use crate::gui::words::Words;
use crate::package::board::Grid;

/// Room for the numbers along the left and the top.
const EDGE: Vec2 = vec2(20.0, 13.0);
const LARGEST_SQUARE: f32 = 44.0;
const SMALLEST_SQUARE: f32 = 4.0;

struct Sheet {
    area: Rect,
    square: f32,
    size: [usize; 2],
    paper: Color32,
}

/// Gives the column and row of a square that was clicked.
pub fn show(
    ui: &mut Ui,
    words: &Words,
    grid: &Grid,
    marks: &[Placed],
    height: f32,
    clickable: bool,
) -> Option<[i32; 2]> {
    let size = [grid.columns.count(), grid.rows.count()];
    let squares = vec2(size[0] as f32, size[1] as f32);
    let room = (vec2(ui.available_width() - EDGE.x / 2.0, height) - EDGE) / squares;
    let pixels = ui.pixels_per_point();
    let square = (room.min_elem().clamp(SMALLEST_SQUARE, LARGEST_SQUARE) * pixels).floor() / pixels;
    let sense = if clickable { Sense::click() } else { Sense::hover() };
    let (whole, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), square * squares.y + EDGE.y + 2.0), sense);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, words.get("game-board")));
    let left = (whole.center().x - square * squares.x / 2.0).max(whole.left() + EDGE.x);
    let corner = (pos2(left, whole.top() + EDGE.y) * pixels).round() / pixels;
    let paper = grid.background.map_or(Palette::of(ui).card, colour);
    let sheet = Sheet { area: Rect::from_min_size(corner, squares * square), square, size, paper };

    sheet.draw(ui, grid, marks);
    never_shrinking(ui, "key", |ui| key(ui, marks, paper));
    let [across, down] = sheet.square_at(response.hover_pos().or(response.interact_pointer_pos())?)?;
    let square = [grid.columns.numbers().nth(across)?, grid.rows.numbers().nth(down)?];
    let offset = [across as f64, down as f64];
    if clickable {
        ui.painter().rect_stroke(sheet.place(offset), 2, Stroke::new(2.0, Palette::of(ui).accent), StrokeKind::Middle);
    }
    let names = marks.iter().filter(|mark| mark.offset == offset).filter_map(|mark| mark.name.clone());
    let place = words.with("game-square", &[("column", square[0].into()), ("row", square[1].into())]);
    response
        .on_hover_text_at_pointer([place].into_iter().chain(names).collect::<Vec<_>>().join("\n"))
        .clicked()
        .then_some(square)
}

impl Sheet {
    /// A marker beyond the sheet is drawn small, on the edge nearest to it.
    fn place(&self, offset: [f64; 2]) -> Rect {
        let kept = [0, 1].map(|axis| offset[axis].clamp(-0.5, self.size[axis] as f64 - 0.5));
        let centre = self.area.min + vec2(kept[0] as f32 + 0.5, kept[1] as f32 + 0.5) * self.square;
        Rect::from_center_size(centre, Vec2::splat(if kept == offset { self.square } else { self.square * 0.55 }))
    }

    fn square_at(&self, pointer: Pos2) -> Option<[usize; 2]> {
        let offset = (pointer - self.area.min) / self.square;
        self.area.contains(pointer).then_some([offset.x as usize, offset.y as usize])
    }

    fn draw(&self, ui: &Ui, grid: &Grid, marks: &[Placed]) {
        let painter = ui.painter();
        let rule = Stroke::new(1.0, ink_on(self.paper).gamma_multiply(0.13));
        painter.rect(self.area, 0, self.paper, rule, StrokeKind::Outside);
        (1..self.size[0]).for_each(|line| {
            _ = painter.vline(self.area.left() + line as f32 * self.square, self.area.y_range(), rule)
        });
        (1..self.size[1])
            .for_each(|line| _ = painter.hline(self.area.x_range(), self.area.top() + line as f32 * self.square, rule));
        for mark in marks {
            shapes::draw(painter, self.place(mark.offset), mark, self.paper, Palette::of(ui).accent);
        }
        let widest = [grid.columns.0, grid.columns.1].map(|end| end.to_string().len()).into_iter().max().unwrap_or(1);
        let every = ((6.0 * widest as f32 + 5.0) / self.square).ceil() as usize;
        let number = |at: Pos2, anchor: Align2, number: i32| {
            let text = number.to_string().replace('-', "−");
            painter.text(at, anchor, text, FontId::proportional(9.0), ui.visuals().weak_text_color());
        };
        let is_shown = |(_, number): &(usize, i32)| (number.unsigned_abs() as usize).is_multiple_of(every);
        for (index, column) in grid.columns.numbers().enumerate().filter(is_shown) {
            number(self.place([index as f64, 0.0]).center_top() - vec2(0.0, 2.0), Align2::CENTER_BOTTOM, column);
        }
        for (index, row) in grid.rows.numbers().enumerate().filter(is_shown) {
            number(self.place([0.0, index as f64]).left_center() - vec2(4.0, 0.0), Align2::RIGHT_CENTER, row);
        }
    }
}

/// Names each kind of mark that is on the sheet.
fn key(ui: &mut Ui, marks: &[Placed], paper: Color32) {
    let mut named: Vec<&Placed> = Vec::new();
    for mark in marks.iter().filter(|mark| mark.name.is_some()) {
        if named.iter().all(|earlier| earlier.name != mark.name) {
            named.push(mark);
        }
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(9.0, 1.0);
        ui.spacing_mut().interact_size.y = 14.0;
        for mark in named {
            let name = mark.name.clone().unwrap_or_default();
            let text = ui.painter().layout_no_wrap(name, FontId::proportional(11.0), ui.visuals().weak_text_color());
            let (_, place) = ui.allocate_space(vec2(17.0 + text.size().x, 14.0));
            let swatch = Rect::from_min_size(place.min, Vec2::splat(14.0));
            ui.painter().rect_filled(swatch, 2, paper);
            let wordless = Placed { text: String::new(), name: None, ..*mark };
            shapes::draw(ui.painter(), swatch, &wordless, paper, Palette::of(ui).accent);
            ui.painter().galley(place.min + vec2(17.0, 0.5), text, Color32::PLACEHOLDER);
        }
    });
}
