//! The recent steps with their results. Only the rows in view are replayed.

use std::ops::Range;

use egui::style::ScrollAnimation;
use egui::{Align, Rect, RichText, ScrollArea, Ui};

use crate::debugger::{Debugger, Traced, place_of};
use crate::gui::WindowContext;
use crate::gui::closures::boxed;
use crate::gui::names::brief;
use crate::gui::theme::Palette;
use crate::gui::workbench::controls::Command;
use crate::gui::workbench::symbols::{Symbols, spell_number};
use crate::gui::workbench::widgets::{MONO, ROW_HEIGHT, Row, SMALL, spell_line};
use crate::machine::StackRegister;

const INSTRUCTION: f32 = 26.0;
const RESULT: f32 = 112.0;
/// Seconds between replays while a program runs, so that they take little from turbo.
const REFRESH: f64 = 0.2;

#[derive(Default)]
pub struct Trace {
    rows: Vec<Traced>,
    /// The debugger's revision and the positions that `rows` were asked for.
    asked: (u64, Range<u64>),
    asked_at: f64,
    /// The position that was last scrolled into view, with the frame and the height that showed it.
    followed: Option<(u64, u64, f32)>,
}

impl Trace {
    pub fn show(&mut self, ui: &mut Ui, window: &mut WindowContext, symbols: Symbols) {
        let debugger = window.session.debugger();
        let (known, position) = (debugger.traceable(), debugger.position());
        if known.is_empty() {
            ui.label(RichText::new(window.words.get("trace-empty")).small().weak());
            return;
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let list = ScrollArea::vertical().id_salt("trace").auto_shrink(false).min_scrolled_height(ROW_HEIGHT);
        let (frame, height) = (ui.ctx().cumulative_frame_nr(), ui.available_height());
        let last = self.followed.replace((position, frame, height));
        let is_in_view = last.is_some_and(|last| (last.0, last.2) == (position, height) && last.1 + 1 >= frame);
        let mut clicked = None;
        list.show_rows(ui, ROW_HEIGHT, (known.end - known.start) as usize, |ui, rows| {
            let in_view = known.start + rows.start as u64..known.start + rows.end as u64;
            if !is_in_view {
                let top =
                    |position: u64| ui.max_rect().top() + (position as f64 - in_view.start as f64) as f32 * ROW_HEIGHT;
                let around = top(position.saturating_sub(2).max(known.start))..=top((position + 2).min(known.end));
                let around = Rect::from_x_y_ranges(ui.max_rect().x_range(), around);
                ui.scroll_to_rect_animation(around, None, ScrollAnimation::none());
            }
            let now = ui.input(|input| input.time);
            if !window.session.is_working() || now - self.asked_at >= REFRESH {
                self.fetch(window.session.debugger(), in_view, now);
            }
            for traced in self.rows.iter().take(rows.len()) {
                if row(ui, window, symbols, traced, position) {
                    clicked = Some(traced.position);
                }
            }
        });
        if let Some(position) = clicked {
            Command::Seek(position).send(window);
        }
    }

    fn fetch(&mut self, debugger: &Debugger, positions: Range<u64>, now: f64) {
        let wanted = (debugger.revision(), positions);
        if wanted != self.asked {
            self.rows = debugger.trace(wanted.1.clone());
            self.asked = wanted;
            self.asked_at = now;
        }
    }
}

/// Gives whether it was clicked.
fn row(ui: &mut Ui, window: &WindowContext, symbols: Symbols, traced: &Traced, position: u64) -> bool {
    let place = place_of(traced.step, window.session.calculator().model());
    let address = symbols.address(place.page, traced.step.address);
    let instruction = symbols.instruction(place, traced.step.opcode, traced.operand);
    let failed = traced.stop.filter(|display| display.is_error());
    let result = failed.map_or_else(|| spell_number(traced.stack[0]), |_| "ЕГГОГ".to_owned());
    let stored = traced.stored.iter().map(|(register, number)| format!("R{register}={}", spell_number(*number)));
    // X2 is news only where it lags behind X.
    let x2 = (traced.x2 != traced.stack[0]).then(|| format!("X2={}", spell_number(traced.x2)));
    let stored = stored.chain(x2).collect::<Vec<_>>().join(" ");
    let row = Row::new(ui, true, || format!("{address} {instruction}: {result} {stored}").trim_end().to_owned());
    let (palette, weak, right) = (Palette::of(ui), ui.visuals().weak_text_color(), row.rect.width() - 4.0);
    if traced.position == position {
        row.fill(ui, palette.changed);
    }
    // What has been rewound is pale.
    let ink = |colour| if traced.position < position { colour } else { weak };
    let end = row.text(ui, 4.0..=right, Align::Min, &address, (MONO, weak)).max;
    let end = row
        .text(ui, INSTRUCTION.max(end + 6.0)..=right, Align::Min, &instruction, (MONO, ink(ui.visuals().text_color())))
        .max;
    let colour = if failed.is_some() { palette.error } else { ui.visuals().strong_text_color() };
    let end = row.text(ui, RESULT.max(end + 6.0)..=right, Align::Min, &result, (MONO, ink(colour))).max;
    row.text(ui, end + 8.0..=right, Align::Max, &stored, (SMALL, ink(palette.accent)));
    if traced.stop.is_some() {
        ui.painter().hline(row.rect.x_range(), row.rect.bottom() - 0.5, (1.0, weak.gamma_multiply(0.5)));
    }
    let response = row.response.on_hover_ui(boxed(|ui| {
        for (register, number) in StackRegister::ALL.into_iter().zip(traced.stack) {
            ui.monospace(format!("{:<2} {}", register.name().to_uppercase(), spell_number(number)));
        }
        ui.monospace(format!("X2 {}", spell_number(traced.x2)));
        if let Some(line) = symbols.source.line_at(place) {
            let text = brief(symbols.source.text_of(line).trim());
            ui.label(format!("{}: {text}", spell_line(window.words, symbols.source, line)));
        }
        for (register, number) in &traced.stored {
            ui.monospace(format!("R{register} {}", spell_number(*number)));
        }
        ui.weak(window.words.with("trace-tip", &[("number", (traced.position + 1).into())]));
    }));
    response.clicked()
}
