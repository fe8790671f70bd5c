//! The pieces that several panels are drawn from.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align, Color32, FontId, Frame, Pos2, Rangef, Rect, Response, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use crate::debugger::{Line, SourceMap};
use crate::diagnostic::printable;
use crate::gui::closures::describe;
use crate::gui::theme::Palette;
use crate::gui::{Translations, WindowContext};
use crate::machine::Text;

pub const ROW_HEIGHT: f32 = 17.0;
pub const MONO: FontId = FontId::monospace(12.5);
pub const SMALL: FontId = FontId::proportional(11.0);

/// One line of a table, which is painted and not laid out: a list has a hundred of them.
pub struct Row {
    pub rect: Rect,
    pub response: Response,
}

impl Row {
    /// `name` is what a screen reader says.
    pub fn new(ui: &mut Ui, clickable: bool, name: impl Fn() -> String) -> Self {
        let (sense, role) = if clickable { (Sense::click(), Role::Button) } else { (Sense::hover(), Role::Label) };
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), sense);
        describe(&response, &|| WidgetInfo::labeled(role, true, name()));
        let row = Self { rect, response };
        if clickable && (row.response.hovered() || row.response.has_focus()) {
            row.fill(ui, Palette::of(ui).card);
        }
        row
    }

    pub fn fill(&self, ui: &Ui, colour: Color32) {
        ui.painter().rect_filled(self.rect.shrink2(vec2(0.0, 0.5)), 3.0, colour);
    }

    /// The middle of the row, `x` from its left edge.
    pub fn at(&self, x: f32) -> Pos2 {
        pos2(self.rect.left() + x, self.rect.center().y)
    }

    /// Paints text between two distances from the left edge, cut short if need be. Gives those that it spans.
    pub fn text(&self, ui: &Ui, room: impl Into<Rangef>, align: Align, text: &str, ink: (FontId, Color32)) -> Rangef {
        let room = room.into();
        if room.span() < 1.6 * ink.0.size || text.is_empty() {
            return Rangef::point(if align == Align::Min { room.min } else { room.max });
        }
        let mut job = LayoutJob::simple_singleline(printable(text), ink.0, ink.1);
        job.wrap = TextWrapping::truncate_at_width(room.span());
        let galley = ui.painter().layout_job(job);
        let span = align.align_size_within_range(galley.size().x, room);
        ui.painter().galley(self.at(span.min) - vec2(0.0, galley.size().y / 2.0), galley, ink.1);
        span
    }
}

/// Text in a box of its own, with buttons below. Gives the id of the one that was clicked.
pub fn notice<'a>(ui: &mut Ui, window: &WindowContext, message: &str, buttons: &[&'a str]) -> Option<&'a str> {
    let frame = Frame::new().fill(Palette::of(ui).card).corner_radius(6).inner_margin(8);
    let shown = frame.show(ui, |ui| {
        ui.take_available_width();
        ui.label(message);
        let mut clicked = None;
        if !buttons.is_empty() {
            ui.horizontal_wrapped(|ui| {
                for &id in buttons {
                    if ui.button(window.words.get(id)).clicked() {
                        clicked = Some(id);
                    }
                }
            });
        }
        clicked
    });
    shown.inner
}

/// If a game is keeping a secret, says what is hidden, offers to show it, and gives `true`.
pub fn veil(ui: &mut Ui, window: &mut WindowContext, message: &str) -> bool {
    let veiled = window.session.masks().hides_workings();
    if veiled && notice(ui, window, &window.words.get(message), &["secret-show"]).is_some() {
        window.change(|session| session.set_cheating(true));
    }
    veiled
}

/// What a step does, and then what is odd about it.
pub fn show_tip(ui: &mut Ui, words: &Translations, tip: &[Text]) {
    for (index, line) in tip.iter().enumerate() {
        let colour = if index == 0 { ui.visuals().text_color() } else { Palette::of(ui).warning };
        ui.add(egui::Label::new(egui::RichText::new(printable(words.text(line))).small().color(colour)).wrap());
    }
}

/// The dot of a breakpoint: hollow if it is disabled or has a condition.
pub fn breakpoint_dot(ui: &Ui, centre: Pos2, solid: bool) {
    let colour = Palette::of(ui).error;
    ui.painter().circle(centre, 4.0, if solid { colour } else { Color32::TRANSPARENT }, (1.2, colour));
}

/// `line 12`, or in a module `maze.py:12`.
pub fn spell_line(words: &Translations, source: &SourceMap, line: Line) -> String {
    if line.file == 0 { words.with("bench-line", &[("line", line.number.into())]) } else { source.spell_line(line) }
}

/// A count in at most five characters.
pub fn short_count(count: u64) -> String {
    match count {
        ..100_000 => count.to_string(),
        100_000..10_000_000 => format!("{}k", count / 1_000),
        10_000_000..10_000_000_000 => format!("{}M", count / 1_000_000),
        _ => format!("{}G", count / 1_000_000_000),
    }
}
