//! The text itself, with its margin of addresses and breakpoints, and each Python line's steps beside it.

use std::collections::BTreeMap;

use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditOutput;
use egui::{
    Align2, Context, Frame, Id, Margin, Rect, Role, ScrollArea, Sense, TextBuffer, TextEdit, Ui, WidgetInfo, pos2, vec2,
};

use super::assembly::LineSteps;
use super::colours::{Highlights, coloured};
use super::find::Found;
use crate::analysis::edit::starts_with_address;
use crate::debugger::Line;
use crate::gui::WindowContext;
use crate::gui::closures::describe;
use crate::gui::theme::Palette;
use crate::gui::workbench::controls::{breakpoint_where, toggle_line_breakpoint};
use crate::gui::workbench::widgets::{MONO, SMALL, breakpoint_dot};
use crate::machine::Address;

const MARGIN: f32 = 38.0;
/// Python has a line's number there, and then the count of its steps.
const PYTHON_MARGIN: f32 = 44.0 + COUNT_WIDTH;
const COUNT_WIDTH: f32 = 24.0;
/// Short lines have their steps in one column, at most this far from the margin.
const STEPS_COLUMN: f32 = 190.0;

/// Each file has its own cursor.
pub fn text_id(companion: Option<&str>) -> Id {
    Id::unique(("listing", companion))
}

pub fn has_focus(ctx: &Context) -> bool {
    let shown = ctx.data(|data| data.get_temp(Id::unique("listing in view")));
    shown.is_some_and(|id: Id| ctx.memory(|memory| memory.has_focus(id)))
}

#[derive(Default)]
pub struct TextView {
    /// A line to scroll into view, counted from 1.
    pub wanted_line: Option<usize>,
    /// The byte of the text that the pointer is on.
    pub pointed: Option<usize>,
    /// The byte that the cursor was last before.
    pub cursor: usize,
}

/// What is known about the text.
pub struct Annotations<'a> {
    /// Its name among the program's companions, if it is one.
    pub companion: Option<&'a str>,
    /// Which of the compiled files it is, if any.
    pub file: usize,
    pub highlights: Highlights<'a>,
    pub steps: Option<&'a BTreeMap<Line, LineSteps>>,
    /// The calculator holds just this text's steps, so its breakpoints can be shown and set.
    pub is_live: bool,
    /// The line that the program is paused at.
    pub current_line: Option<usize>,
    pub found: Option<Found>,
}

impl TextView {
    pub fn show(&mut self, ui: &mut Ui, window: &mut WindowContext, text: &mut dyn TextBuffer, notes: &Annotations) {
        let id = text_id(notes.companion);
        ui.data_mut(|data| data.insert_temp(Id::unique("listing in view"), id));
        let frame =
            Frame::new().fill(ui.visuals().extreme_bg_color).corner_radius(5).inner_margin(Margin::symmetric(0, 4));
        frame.show(ui, |ui| {
            let size = ui.available_size();
            ScrollArea::both().id_salt(("editor", notes.companion)).auto_shrink(false).show(ui, |ui| {
                let underlay = ui.painter().add(egui::Shape::Noop);
                let is_python = notes.highlights.is_python;
                let margin = if is_python { PYTHON_MARGIN } else { MARGIN };
                let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _| {
                    ui.painter().layout_job(coloured(ui, text.as_str(), &notes.highlights))
                };
                let example = window.words.get(if is_python { "editor-python-example" } else { "editor-example" });
                let example = if notes.companion.is_some() { String::new() } else { example };
                let field = TextEdit::multiline(text).id(id).code_editor().font(MONO).layouter(&mut layouter);
                let field = field.frame(Frame::new().inner_margin(Margin { left: margin as i8 + 4, ..Margin::ZERO }));
                let output = field.hint_text(example).min_size(size - vec2(8.0, 8.0)).show(ui);
                (*output.response).clone().accessible_name(window.words.get("editor-text"));

                if let Some(rect) = notes.current_line.and_then(|line| line_rect(&output, line)) {
                    ui.painter().set(underlay, egui::Shape::rect_filled(rect, 0.0, Palette::of(ui).changed));
                }
                if let Some(rect) = self.wanted_line.take().and_then(|line| line_rect(&output, line)) {
                    ui.scroll_to_rect(rect.with_max_x(rect.left() + margin).expand2(vec2(0.0, 40.0)), None);
                }
                let column = output.galley.size().x.min(STEPS_COLUMN);
                for ((number, row), words) in (1..).zip(&output.galley.rows).zip(text.as_str().split('\n')) {
                    if let Some(rect) = line_rect(&output, number)
                        && ui.is_rect_visible(rect)
                    {
                        let line = Line { file: notes.file, number };
                        let numbers = rect.with_max_x(rect.left() + margin - if is_python { COUNT_WIDTH } else { 0.0 });
                        show_margin(ui, window, numbers, (line, words), notes);
                        show_steps(ui, numbers, output.galley_pos.x + row.rect().right().max(column), number, notes);
                    }
                }
                self.note_places(&output, text.as_str());
                show_found(ui, output, text.as_str(), notes);
            });
        });
    }

    fn note_places(&mut self, output: &TextEditOutput, text: &str) {
        let byte_at =
            |cursor: CCursor| text.char_indices().nth(cursor.index.into()).map_or(text.len(), |(byte, _)| byte);
        if let Some(range) = output.cursor_range {
            self.cursor = byte_at(range.primary);
        }
        self.pointed = output.response.hover_pos().and_then(|pointer| {
            // The nearest gap between letters is then the one before the letter.
            let place = pointer - output.galley_pos - vec2(MONO.size / 4.0, 0.0);
            let cursor = output.galley.cursor_from_pos(place);
            output
                .galley
                .pos_from_cursor(cursor)
                .expand2(vec2(MONO.size / 2.0, 0.0))
                .contains(place.to_pos2())
                .then(|| byte_at(cursor))
        });
    }
}

fn line_rect(output: &TextEditOutput, line: usize) -> Option<Rect> {
    let row = output.galley.rows.get(line.checked_sub(1)?)?.rect().translate(output.galley_pos.to_vec2());
    Some(Rect::from_x_y_ranges(output.response.rect.x_range(), row.y_range()))
}

/// A listing's line has the address of its first step, and Python's its number. A click sets a breakpoint there.
fn show_margin(ui: &mut Ui, window: &mut WindowContext, rect: Rect, (line, words): (Line, &str), notes: &Annotations) {
    let steps = notes.steps.and_then(|steps| steps.get(&line));
    let caption = match steps {
        _ if notes.highlights.is_python || notes.companion.is_some() => line.number.to_string(),
        Some(steps) => Address::of_step(steps.first.step).to_string(),
        None => return,
    };
    let weak = ui.visuals().weak_text_color();
    if notes.highlights.is_python || steps.is_none_or(|steps| !starts_with_address(words, steps.first.step)) {
        ui.painter().text(rect.right_center() - vec2(5.0, 0.0), Align2::RIGHT_CENTER, &caption, SMALL, weak);
    }
    if !notes.is_live {
        return;
    }
    let source = window.session.source_map();
    let set = breakpoint_where(window.session, |place| source.line_at(place) == Some(line));
    let response = ui.interact(rect, Id::unique(("listing margin", line.number)), Sense::CLICK);
    let name = || window.words.with("editor-margin", &[("address", caption.as_str().into())]);
    describe(&response, &|| WidgetInfo::labeled(Role::Button, true, name()));
    let is_offered = response.hovered() && !source.entries_of(line).is_empty();
    if set.is_some() || is_offered {
        breakpoint_dot(ui, pos2(rect.left() + 9.0, rect.center().y), set == Some(true));
    }
    if response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
        toggle_line_breakpoint(window, line);
    }
}

/// How many steps a line of Python takes, beside its number, and which, after its end.
fn show_steps(ui: &mut Ui, number: Rect, text_end: f32, line: usize, notes: &Annotations) {
    let Some(steps) = notes.steps.and_then(|steps| steps.get(&Line { file: notes.file, number: line })) else { return };
    if !notes.highlights.is_python {
        return;
    }
    let badge = Rect::from_x_y_ranges(number.right() - 2.0..=number.right() + COUNT_WIDTH, number.y_range());
    let faint = ui.visuals().weak_text_color().gamma_multiply(0.8);
    ui.painter().text(pos2(text_end + 16.0, badge.center().y), Align2::LEFT_CENTER, &steps.spelled, SMALL, faint);
    ui.painter().rect_filled(badge.shrink(1.0), 3.0, Palette::of(ui).card);
    ui.painter().text(badge.center(), Align2::CENTER_CENTER, steps.count, SMALL, Palette::of(ui).accent);
    let response = ui.interact(badge, Id::unique(("steps of a line", line)), Sense::hover());
    describe(&response, &|| WidgetInfo::labeled(Role::Label, true, format!("{line}: {}", steps.spelled.trim_end())));
    response.on_hover_text(steps.spelled.trim_end().replace("  ", "\n"));
}

fn show_found(ui: &Ui, mut output: TextEditOutput, text: &str, notes: &Annotations) {
    let Some(found) = notes.found else { return };
    if found == Found::Select {
        output.response.request_focus();
    }
    let Some(span) = notes.highlights.found.get(notes.highlights.current_found) else { return };
    let [start, end] =
        [span.start, span.end].map(|at| CCursor::new(text[..text.floor_char_boundary(at)].chars().count()));
    let place = output.galley.pos_from_cursor(start).translate(output.galley_pos.to_vec2());
    ui.scroll_to_rect(place.expand2(vec2(80.0, 40.0)), None);
    output.state.cursor.set_char_range(Some(CCursorRange::two(start, end)));
    output.state.store(ui.ctx(), text_id(notes.companion));
}
