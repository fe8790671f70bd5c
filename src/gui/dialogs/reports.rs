//! Shows errors and warnings as the command line prints them, with the fault underlined.

use egui::text::LayoutJob;
use egui::{Context, Frame, Label, ScrollArea, TextFormat, TextStyle, Ui};

use super::widgets::{buttons, enter_pressed, modal, primary};
use crate::diagnostic::Diagnostic;
use crate::gui::Translations;
use crate::gui::theme::Palette;

pub fn show(ctx: &Context, words: &Translations, reports: &[Diagnostic]) -> bool {
    let title = if reports.iter().all(Diagnostic::is_warning) { "report-warnings" } else { "report-error" };
    let rendered: Vec<String> = reports.iter().map(|report| report.render(words.language())).collect();
    modal(ctx, words, title, 640.0, |ui| {
        let height = (ctx.content_rect().height() - 190.0).max(60.0);
        ScrollArea::vertical().max_height(height).show(ui, |ui| {
            for (index, (report, text)) in reports.iter().zip(&rendered).enumerate() {
                let frame = Frame::group(ui.style()).fill(ui.visuals().extreme_bg_color).inner_margin(10);
                frame.show(ui, |ui| ui.push_id(index, |ui| show_one(ui, text, report.is_warning())));
            }
        });
        buttons(ui, |ui| {
            let enter = enter_pressed(ctx) && ui.memory(|memory| memory.focused().is_none());
            if ui.add(primary(ui, words.get("dialog-ok"))).clicked() || enter {
                ui.close();
            }
            if ui.button(words.get("report-copy")).clicked() {
                ctx.copy_text(rendered.join("\n\n"));
            }
        });
    })
}

/// Sentences wrap. The quoted lines scroll instead, so that the marks stay under the fault.
fn show_one(ui: &mut Ui, text: &str, is_warning: bool) {
    ui.set_width(ui.available_width());
    ui.spacing_mut().item_spacing.y = 3.0;
    let (palette, font) = (Palette::of(ui), TextStyle::Monospace.resolve(ui.style()));
    let (alarm, plain) = (if is_warning { palette.warning } else { palette.error }, ui.visuals().text_color());
    let is_quoted = |line: &str| line.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit()).starts_with('|');
    let lines: Vec<&str> = text.lines().collect();
    for (index, run) in lines.chunk_by(|a, b| is_quoted(a) && is_quoted(b)).enumerate() {
        let mut job = LayoutJob::default();
        for (number, line) in run.iter().enumerate() {
            let is_marks = line.trim_start_matches([' ', '|']).starts_with('^');
            let format = TextFormat::simple(font.clone(), if index == 0 || is_marks { alarm } else { plain });
            job.append(&format!("{}{line}", if number == 0 { "" } else { "\n" }), 0.0, format);
        }
        let label = Label::new(job).selectable(true);
        if is_quoted(run[0]) {
            ScrollArea::horizontal().id_salt(index).show(ui, |ui| ui.add(label.extend()));
        } else {
            ui.add(label.wrap());
        }
    }
}
