//! The recent steps with their results. Only the rows in view are replayed.

use std::ops::Range;

use egui::style::ScrollAnimation;
use egui::{Align, Rect, RichText, ScrollArea, Ui};

use crate::debugger::{Debugger, Traced};
use crate::gui::Desk;
use crate::gui::theme::Palette;
use crate::gui::workbench::controls::Command;
use crate::gui::workbench::symbols::Symbols;
use crate::gui::workbench::widgets::{MONO, ROW_HEIGHT, Row, SMALL};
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
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, symbols: &Symbols) {
        let debugger = desk.session.debugger();
        let (known, position) = (debugger.traceable(), debugger.position());
        if known.is_empty() {
            ui.label(RichText::new(desk.words.get("trace-empty")).small().weak());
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
            if !desk.session.is_working() || now - self.asked_at >= REFRESH {
                self.fetch(desk.session.debugger(), in_view, now);
            }
            for traced in self.rows.iter().take(rows.len()) {
                clicked = row(ui, desk, symbols, traced, position).then_some(traced.position).or(clicked);
            }
        });
        if let Some(position) = clicked {
            Command::Seek(position).obey(desk.session);
        }
    }

    fn fetch(&mut self, debugger: &Debugger, positions: Range<u64>, now: f64) {
        let wanted = (debugger.revision(), positions);
        if wanted != self.asked {
            (self.rows, self.asked, self.asked_at) = (debugger.trace(wanted.1.clone()), wanted, now);
        }
    }
}

/// Gives whether it was clicked.
fn row(ui: &mut Ui, desk: &Desk, symbols: &Symbols, traced: &Traced, position: u64) -> bool {
    let (address, instruction) =
        (traced.step.address.to_string(), symbols.instruction(traced.step.opcode, traced.operand));
    let failed = traced.stop.filter(|display| display.is_error());
    let result = failed.map_or_else(|| traced.stack[0].to_plain_string(), |_| "ЕГГОГ".to_owned());
    let stored = traced.stored.iter().map(|(register, number)| format!("R{register}={}", number.to_plain_string()));
    let stored = stored.collect::<Vec<_>>().join(" ");
    let row = Row::new(ui, true, || format!("{address} {instruction}: {result} {stored}").trim_end().to_owned());
    let (palette, weak, right) = (Palette::of(ui), ui.visuals().weak_text_color(), row.rect.width() - 4.0);
    if traced.position == position {
        row.fill(ui, palette.changed);
    }
    // What has been rewound is pale.
    let ink = |colour| if traced.position < position { colour } else { weak };
    row.text(ui, 4.0..=INSTRUCTION, Align::Min, &address, (MONO, weak));
    let end = row.text(ui, INSTRUCTION..=right, Align::Min, &instruction, (MONO, ink(ui.visuals().text_color()))).max;
    let colour = if failed.is_some() { palette.error } else { ui.visuals().strong_text_color() };
    let end = row.text(ui, RESULT.max(end + 6.0)..=right, Align::Min, &result, (MONO, ink(colour))).max;
    row.text(ui, end + 8.0..=right, Align::Max, &stored, (SMALL, ink(palette.accent)));
    if traced.stop.is_some() {
        ui.painter().hline(row.rect.x_range(), row.rect.bottom() - 0.5, (1.0, weak.gamma_multiply(0.5)));
    }
    let response = row.response.on_hover_ui(|ui| {
        for (register, number) in StackRegister::ALL.into_iter().zip(traced.stack) {
            ui.monospace(format!("{:<2} {}", register.name().to_uppercase(), number.to_plain_string()));
        }
        if !stored.is_empty() {
            ui.monospace(&stored);
        }
        ui.weak(desk.words.with("trace-tip", &[("number", (traced.position + 1).into())]));
    });
    response.clicked()
}
