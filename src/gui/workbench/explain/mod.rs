//! The Explain view: the program as formulas, and beside them as a flowchart.

mod chart;
mod lights;
pub mod register_card;
mod study;

use std::rc::Rc;

use egui::{Align2, Button, Id, Rect, RichText, ScrollArea, Sense, Ui, WidgetInfo, pos2, vec2};
use lights::Lights;
pub use study::{Names, Study};

use super::controls::{breakpoint_where, current_place, toggle_breakpoint};
use super::widgets::{MONO, ROW_HEIGHT, SMALL, breakpoint_dot, veil};
use crate::analysis::explain::chart::Chart;
use crate::analysis::explain::{Explanation, Line, Role};
use crate::diagnostic::printable;
use crate::gui::closures::{boxed, describe};
use crate::gui::theme::Palette;
use crate::gui::{Question, Request, WindowContext};
use crate::machine::{Language, Place};

/// From this width the formulas and the flowchart stand side by side.
const WIDE: f32 = 600.0;
/// Where the addresses and the words start.
const ADDRESS: f32 = 16.0;
const WORDS: f32 = 56.0;
const INDENT: f32 = 12.0;

#[derive(Default)]
pub struct ExplainView {
    /// In a narrow panel.
    shows_chart: bool,
    /// With what it was drawn from.
    chart: Option<(Rc<Explanation>, Language, Chart)>,
    /// The step that was last scrolled into view.
    followed: Option<usize>,
    /// The step of a shape that has been clicked, whose formulas are to be shown.
    asked_for: Option<usize>,
}

impl ExplainView {
    pub fn show(&mut self, ui: &mut Ui, window: &mut WindowContext, explanation: &Rc<Explanation>, page: usize) {
        let is_veiled = veil(ui, window, "explain-secret");
        if explanation.lines.is_empty() {
            ui.weak(window.words.get("explain-empty"));
            return;
        }
        let (is_wide, language) = (ui.available_width() >= WIDE, window.words.language());
        self.toolbar(ui, window, explanation, is_wide);
        self.chart.take_if(|(known, drawn_in, _)| !Rc::ptr_eq(known, explanation) || *drawn_in != language);
        let lights = self.lights(ui, window, page, is_veiled);
        let chart =
            &self.chart.get_or_insert_with(|| (Rc::clone(explanation), language, explanation.chart(language))).2;
        let mut formulas = |ui: &mut Ui| show_lines(ui, window, explanation, &lights, (!is_veiled).then_some(page));
        if is_wide {
            self.asked_for = ui.columns_const(|[left, right]| {
                formulas(left);
                chart::show(right, chart, &lights)
            });
        } else if self.shows_chart {
            self.asked_for = chart::show(ui, chart, &lights);
            self.shows_chart = self.asked_for.is_none();
        } else {
            formulas(ui);
        }
    }

    /// The flowchart that was last in view.
    pub fn svg(&self, title: &str) -> String {
        self.chart.as_ref().map_or_else(|| Chart::default().to_svg(title), |(.., chart)| chart.to_svg(title))
    }

    fn toolbar(&mut self, ui: &mut Ui, window: &mut WindowContext, explanation: &Explanation, is_wide: bool) {
        let words = window.words;
        ui.horizontal(|ui| {
            if !is_wide {
                let formulas = ui.selectable_value(&mut self.shows_chart, false, words.get("explain-formulas"));
                let chart = ui.selectable_value(&mut self.shows_chart, true, words.get("explain-chart"));
                self.followed.take_if(|_| formulas.changed() || chart.changed());
            }
            let mut exports = |ui: &mut Ui| {
                if ui.add(Button::new(words.get("explain-save-chart"))).clicked() {
                    window.requests.push(Request::Ask(Question::SaveChart));
                }
                if ui.button(words.get("explain-copy")).clicked() {
                    ui.ctx().copy_text(explanation.to_text(words.language()));
                    window.requests.push(Request::Say(words.get("explain-copied")));
                }
            };
            if is_wide {
                exports(ui);
            } else {
                ui.menu_button("…", boxed(exports)).response.accessible_name(words.get("explain-more"));
            }
        });
    }

    fn lights(&mut self, ui: &Ui, window: &WindowContext, page: usize, is_veiled: bool) -> Lights {
        let (session, palette) = (window.session, Palette::of(ui));
        let current = current_place(session).filter(|place| place.page == page).map(|place| place.step);
        // A running program is left to run past, or nothing could be read.
        let resting_at = current.filter(|_| !session.is_working());
        let has_moved = resting_at.is_some() && std::mem::replace(&mut self.followed, resting_at) != resting_at;
        Lights {
            current,
            current_colour: if session.debugger().is_paused() {
                palette.changed
            } else {
                ui.visuals().selection.bg_fill
            },
            counts: if is_veiled {
                Vec::new()
            } else {
                session.debugger().run_counts(page, session.calculator().model())
            },
            sought: self.asked_for.take().or(resting_at.filter(|_| has_moved)),
        }
    }
}

/// `page` is `None` if no breakpoint may be set.
fn show_lines(
    ui: &mut Ui,
    window: &mut WindowContext,
    explanation: &Explanation,
    lights: &Lights,
    page: Option<usize>,
) {
    ScrollArea::vertical().id_salt("formulas").auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, line) in explanation.lines.iter().enumerate() {
            if line.role == Role::Heading {
                ui.add_space(if index == 0 { 0.0 } else { 8.0 });
                ui.label(RichText::new(printable(window.words.text(&line.words))).small().strong());
                ui.add_space(2.0);
                continue;
            }
            let rect = show_line(ui, window, line, lights);
            let subject = &explanation.flow.subject;
            if let Some((steps, page)) = line.steps.clone().zip(page) {
                let is_here =
                    |place: Place| place.page == page && steps.clone().any(|step| subject.cell(step) == place.step);
                if let Some(solid) = breakpoint_where(window.session, is_here) {
                    breakpoint_dot(ui, rect.left_top() + vec2(7.0, ROW_HEIGHT / 2.0), solid);
                }
                let margin =
                    ui.interact(rect.with_max_x(rect.left() + WORDS), Id::unique(("formula", index)), Sense::CLICK);
                let name = || window.words.with("editor-margin", &[("address", line.addresses().into())]);
                describe(&margin, &|| WidgetInfo::labeled(egui::Role::Button, true, name()));
                if margin.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                    toggle_breakpoint(window, Place { page, step: subject.cell(*steps.start()) });
                }
            }
        }
    });
}

fn show_line(ui: &mut Ui, window: &WindowContext, line: &Line, lights: &Lights) -> Rect {
    let (palette, weak) = (Palette::of(ui), ui.visuals().weak_text_color());
    let (font, ink) = match line.role {
        Role::Note => (SMALL, palette.warning),
        Role::Control => (MONO, palette.accent),
        Role::Stop => (MONO, palette.good),
        Role::Formula | Role::Heading => (MONO, ui.visuals().strong_text_color()),
    };
    let (words, width) = (printable(window.words.text(&line.words)), ui.available_width());
    let left = (WORDS + INDENT * line.depth as f32).min(width / 2.0);
    let galley = ui.painter().layout(words.clone(), font, ink, width - left - 4.0);
    let (rect, response) = ui.allocate_exact_size(vec2(width, (galley.size().y + 2.0).max(ROW_HEIGHT)), Sense::hover());
    let is_current = lights.is_at(&line.steps);
    let name = || format!("{} {} {words}", if is_current { "▶" } else { "" }, line.addresses()).trim().to_owned();
    describe(&response, &|| WidgetInfo::labeled(egui::Role::Label, true, name()));
    if lights.is_sought(&line.steps) {
        ui.scroll_to_rect(rect.expand2(vec2(0.0, 3.0 * ROW_HEIGHT)), None);
    }
    if is_current {
        ui.painter().rect_filled(rect, 3.0, lights.current_colour);
    }
    for level in (0..line.depth).map(|level| WORDS + 3.0 + INDENT * level as f32).filter(|&level| level < left) {
        ui.painter().vline(rect.left() + level, rect.y_range(), (1.0, weak.gamma_multiply(0.3)));
    }
    let address_ink = if lights.heat(&line.steps).is_some() { ui.visuals().text_color() } else { weak };
    let middle = rect.top() + ROW_HEIGHT / 2.0;
    ui.painter().text(pos2(rect.left() + ADDRESS, middle), Align2::LEFT_CENTER, line.addresses(), SMALL, address_ink);
    ui.painter().galley(rect.left_top() + vec2(left, 1.0), galley, ink);
    rect
}
