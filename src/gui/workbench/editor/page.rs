//! The text itself: its colours, and the margin with addresses and breakpoints.

use std::ops::Range;

use egui::text::{LayoutJob, TextFormat};
use egui::{
    Align2, Frame, Id, Margin, Rect, Role, ScrollArea, Sense, Stroke, TextBuffer, TextEdit, Ui, WidgetInfo, pos2, vec2,
};

use crate::diagnostic::Diagnostic;
use crate::formats::Listing;
use crate::gui::Desk;
use crate::gui::theme::Palette;
use crate::gui::workbench::controls::{breakpoint_at, current_cell, toggle_breakpoint};
use crate::gui::workbench::widgets::{MONO, SMALL, breakpoint_dot};
use crate::machine::Address;

const MARGIN: f32 = 38.0;

pub fn text_id() -> Id {
    Id::unique("listing")
}

#[derive(Default)]
pub struct Page {
    /// A line to scroll into view, counted from 1.
    pub wanted_line: Option<usize>,
    /// The cell that was last scrolled into view.
    followed: Option<usize>,
}

/// What is known about the text.
pub struct Reading<'a> {
    pub listing: Option<&'a Listing>,
    pub fault: Option<&'a Diagnostic>,
    /// The calculator holds just these steps, so its counter and breakpoints can be shown on them.
    pub is_loaded: bool,
}

impl Page {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, text: &mut String, reading: &Reading) {
        let frame =
            Frame::new().fill(ui.visuals().extreme_bg_color).corner_radius(5).inner_margin(Margin::symmetric(0, 4));
        frame.show(ui, |ui| {
            let size = ui.available_size();
            ScrollArea::both().id_salt("editor").auto_shrink(false).show(ui, |ui| {
                let underlay = ui.painter().add(egui::Shape::Noop);
                let fault = reading.fault.and_then(|fault| Some((fault.span()?, fault.is_warning())));
                let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _| {
                    ui.painter().layout_job(coloured(ui, text.as_str(), fault.clone()))
                };
                let field = TextEdit::multiline(text).id(text_id()).code_editor().font(MONO).layouter(&mut layouter);
                let field = field.frame(Frame::new().inner_margin(Margin { left: MARGIN as i8 + 4, ..Margin::ZERO }));
                let output = field.hint_text(desk.words.get("editor-example")).min_size(size - vec2(8.0, 8.0)).show(ui);
                (*output.response).clone().accessible_name(desk.words.get("editor-text"));

                let (left, right) = (output.response.rect.left(), output.response.rect.right());
                let line_rect = |line: usize| {
                    let row =
                        output.galley.rows.get(line.checked_sub(1)?)?.rect().translate(output.galley_pos.to_vec2());
                    Some(Rect::from_x_y_ranges(left..=right, row.y_range()))
                };
                let lines = reading.listing.map_or(&[][..], |listing| &listing.lines);
                let live = reading.is_loaded && !desk.session.masks().hides_workings();
                let current = current_cell(desk.session).filter(|_| live && desk.session.debugger().is_paused());
                let current_line = current.and_then(|cell| lines.get(cell)).copied();
                if let Some(rect) = current_line.and_then(line_rect) {
                    ui.painter().set(underlay, egui::Shape::rect_filled(rect, 0.0, Palette::of(ui).changed));
                }
                if std::mem::replace(&mut self.followed, current) != current {
                    self.wanted_line = current_line;
                }
                if let Some(rect) = self.wanted_line.take().and_then(line_rect) {
                    ui.scroll_to_rect(rect.with_max_x(left + MARGIN).expand2(vec2(0.0, 40.0)), None);
                }
                for (cell, &line) in
                    lines.iter().enumerate().filter(|&(cell, line)| cell == 0 || lines[cell - 1] != *line)
                {
                    let cells = cell..cell + lines[cell..].iter().take_while(|&&other| other == line).count();
                    if let Some(rect) = line_rect(line).filter(|&rect| ui.is_rect_visible(rect)) {
                        margin(ui, desk, rect.with_max_x(left + MARGIN), cells, live);
                    }
                }
            });
        });
    }
}

/// The address of a line's first step. While the text is what is running, a click sets a breakpoint there.
fn margin(ui: &mut Ui, desk: &mut Desk, rect: Rect, mut cells: Range<usize>, live: bool) {
    let (first, weak) = (cells.start, ui.visuals().weak_text_color());
    let address = Address::of_step(first).to_string();
    ui.painter().text(rect.right_center() - vec2(5.0, 0.0), Align2::RIGHT_CENTER, &address, SMALL, weak);
    if !live {
        return;
    }
    let set = cells.find_map(|cell| Some((cell, breakpoint_at(desk.session, cell)?)));
    let response = ui
        .interact(rect, Id::unique(("listing margin", first)), Sense::CLICK)
        .on_hover_cursor(egui::CursorIcon::PointingHand);
    let name = || desk.words.with("editor-margin", &[("address", address.as_str().into())]);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name()));
    if set.is_some() || response.hovered() {
        breakpoint_dot(ui, pos2(rect.left() + 9.0, rect.center().y), set.is_some_and(|(_, solid)| solid));
    }
    if response.clicked() {
        toggle_breakpoint(desk.session, set.map_or(first, |(cell, _)| cell));
    }
}

/// Comments are pale, labels stand out, and a fault is underlined.
fn coloured(ui: &Ui, text: &str, fault: Option<(Range<usize>, bool)>) -> LayoutJob {
    let (palette, mut job) = (Palette::of(ui), LayoutJob::default());
    let mut in_comment = false;
    for word in text.split_inclusive(char::is_whitespace) {
        in_comment |= word.starts_with('#') || word.starts_with("//");
        let (code, comment) = word.split_at(if in_comment { 0 } else { word.find(';').unwrap_or(word.len()) });
        let is_label = code.trim_end().len() > 1 && code.trim_end().ends_with(':');
        let mut format =
            TextFormat::simple(MONO, if is_label { palette.accent } else { ui.visuals().strong_text_color() });
        let start = job.text.len();
        match &fault {
            Some((span, is_warning)) if span.start < start + code.trim_end().len() && start < span.end => {
                format.color = if *is_warning { palette.warning } else { palette.error };
                format.underline = Stroke::new(1.0, format.color);
            }
            _ => {}
        }
        let (shown, space) = code.split_at(code.trim_end().len());
        job.append(shown, 0.0, format);
        for pale in [space, comment].into_iter().filter(|pale| !pale.is_empty()) {
            job.append(pale, 0.0, TextFormat::simple(MONO, ui.visuals().weak_text_color()));
        }
        in_comment = (in_comment || !comment.is_empty()) && !word.ends_with('\n');
    }
    if text.is_empty() {
        job.append("", 0.0, TextFormat::simple(MONO, ui.visuals().text_color()));
    }
    job
}
