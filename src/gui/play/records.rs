//! What a game has to show in words: gauges, tables and logs.

use egui::{Color32, Grid, Label, Rect, RichText, ScrollArea, TextStyle, Ui, vec2};

use super::layout::part;
use crate::game::{FilledGauge, FilledTable, KeyLogLine};
use crate::gui::theme::{Palette, bold};
use crate::gui::translations::Translations;

const GAUGE: egui::Vec2 = vec2(64.0, 34.0);
const MOST_LINES: usize = 200;

/// Each is as wide as the longest label needs.
fn gauge_rows(ui: &Ui, gauges: &[FilledGauge], width: f32) -> usize {
    let font = TextStyle::Small.resolve(ui.style());
    let label_width =
        |gauge: &FilledGauge| ui.painter().layout_no_wrap(gauge.label.clone(), font.clone(), Color32::WHITE).size().x;
    let widest = gauges.iter().map(|gauge| label_width(gauge) + 2.0).fold(GAUGE.x, f32::max);
    gauges.len().div_ceil((width / widest).max(1.0) as usize)
}

pub fn gauges_height(ui: &Ui, gauges: &[FilledGauge], width: f32) -> f32 {
    gauge_rows(ui, gauges, width) as f32 * GAUGE.y
}

pub fn gauges(ui: &mut Ui, gauges: &[FilledGauge]) {
    if gauges.is_empty() {
        return;
    }
    let width = ui.available_width();
    let (_, room) = ui.allocate_space(vec2(width, gauges_height(ui, gauges, width)));
    // Rows of equal length look deliberate: five gauges go three and two.
    let columns = gauges.len().div_ceil(gauge_rows(ui, gauges, width));
    let size = vec2(width / columns as f32, GAUGE.y);
    for (index, FilledGauge { label, value, .. }) in gauges.iter().enumerate() {
        let corner = room.min + size * vec2((index % columns) as f32, (index / columns) as f32);
        part(ui, &format!("gauge {index}"), Rect::from_min_size(corner, size)).vertical_centered(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let font = bold((size.x * 1.45 / value.chars().count() as f32).clamp(10.0, 15.0).floor());
            ui.add(
                Label::new(RichText::new(value).font(font).line_height(Some(17.0)).color(Palette::of(ui).accent))
                    .truncate(),
            );
            ui.add(Label::new(RichText::new(label).small().weak()).truncate());
        });
    }
}

pub fn table(ui: &mut Ui, index: usize, filled: &FilledTable) {
    ui.add_space(4.0);
    if let Some(title) = &filled.title {
        ui.label(RichText::new(title).font(bold(13.0)));
    }
    ScrollArea::horizontal().id_salt(("table", index)).show(ui, |ui| {
        let grid =
            Grid::new(("table", index)).striped(true).min_col_width(12.0).min_row_height(17.0).spacing([12.0, 2.0]);
        grid.show(ui, |ui| {
            for row in &filled.rows {
                for cell in row {
                    ui.label(cell);
                }
                ui.end_row();
            }
        });
    });
}

/// The latest line comes first, where it can be seen without scrolling.
pub fn log(ui: &mut Ui, words: &Translations, lines: &[String]) {
    if lines.is_empty() {
        return;
    }
    ui.add_space(4.0);
    ui.label(RichText::new(words.get("game-log")).font(bold(13.0)));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for line in lines.iter().rev().take(MOST_LINES) {
            ui.label(RichText::new(line).size(12.0));
        }
    });
}

/// What was keyed and what each stop showed, with the latest in view at the bottom.
pub fn key_log(ui: &mut Ui, words: &Translations, lines: &[KeyLogLine], most_height: f32) {
    if lines.is_empty() {
        return;
    }
    let number_width = (ui.available_width() * 0.3).min(104.0);
    let keys_width = ui.available_width() - 2.0 * number_width - 3.0 * ui.spacing().item_spacing.x;
    let row = |ui: &mut Ui, cells: [RichText; 3]| {
        ui.horizontal_top(|ui| {
            for (cell, width) in cells.into_iter().zip([keys_width, number_width, number_width]) {
                ui.vertical(|ui| {
                    ui.set_width(width);
                    ui.add(Label::new(cell).wrap());
                });
            }
        });
    };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 14.0;
        row(
            ui,
            [words.get("game-keyed"), "X".to_owned(), "Y".to_owned()].map(|name| RichText::new(name).small().weak()),
        );
        let area = ScrollArea::vertical().id_salt("key log").max_height(most_height).auto_shrink([false, true]);
        area.stick_to_bottom(true).show(ui, |ui| {
            for KeyLogLine { keys, x, y } in &lines[lines.len().saturating_sub(MOST_LINES)..] {
                let number = |text| RichText::new(text).monospace().size(11.0);
                row(ui, [RichText::new(keys).size(12.0), number(x).color(Palette::of(ui).accent), number(y)]);
            }
        });
    });
    ui.separator();
}
