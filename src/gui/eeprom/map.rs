//! Draws the EEPROM's 64 rows, each in the colour of what is in it.

use egui::{Align2, Color32, FontId, Id, Rect, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2};

use super::widgets::name_of;
use crate::calculator::mk52::{AddressWord, Eeprom, Label, Source};
use crate::gui::WindowContext;
use crate::gui::closures::{boxed, describe};
use crate::gui::theme::{Palette, rgb};

const ROWS_ACROSS: usize = 16;
const ROW_HEIGHT: f32 = 20.0;
const GAP: f32 = 2.0;
const COLOURS: [u32; 6] = [0x3FB8A0, 0x5B9BE6, 0xD9A441, 0xB07FE0, 0x7FBF55, 0xE07FA8];
const UNLABELLED: Color32 = rgb(0x8A9096);

/// Neighbours differ, and none changes when something is stored further on.
pub fn colour(eeprom: &Eeprom, label: &Label) -> Color32 {
    let before = eeprom.labels().iter().filter(|other| other.word.start() < label.word.start()).count();
    rgb(COLOURS[before % COLOURS.len()])
}

/// A click chooses a row, and another lets it go. The rows of the latched address have a line under them.
pub fn show(ui: &mut Ui, window: &WindowContext, chosen: &mut Option<usize>) {
    let (words, controller) = (window.words, window.session.calculator().controller());
    let (eeprom, palette) = (controller.eeprom(), Palette::of(ui));
    let lines = (Eeprom::ROWS / ROWS_ACROSS) as f32;
    let (_, whole) = ui.allocate_space(vec2(ui.available_width(), lines * (ROW_HEIGHT + GAP)));
    let pitch = vec2((whole.width() + GAP) / ROWS_ACROSS as f32, ROW_HEIGHT + GAP);
    let latch = controller.latch().filter(|_| controller.switches().source == Source::Eeprom);
    let latched = latch.map(Eeprom::rows_of).unwrap_or_default();
    let labels: Vec<_> = eeprom.labels().iter().map(|label| (label, Eeprom::rows_of(label.word))).collect();
    for (row, cells) in eeprom.cells().chunks(Eeprom::ROW).enumerate() {
        let corner = whole.min + pitch * vec2((row % ROWS_ACROSS) as f32, (row / ROWS_ACROSS) as f32);
        let rect = Rect::from_min_size(corner, pitch - vec2(GAP, GAP));
        let here = || labels.iter().filter(|(_, rows)| rows.contains(&row)).map(|(label, _)| *label);
        let fill = match here().next_back() {
            Some(label) if label.is_damaged => Some(palette.error),
            Some(label) => Some(colour(eeprom, label)),
            None => cells.iter().any(|&cell| cell != 0).then_some(UNLABELLED),
        };
        let ink = if fill.is_some() { Color32::BLACK } else { ui.visuals().weak_text_color() };
        ui.painter().rect_filled(rect, 3, fill.unwrap_or(palette.card));
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, row, FontId::proportional(9.5), ink);
        if latched.contains(&row) {
            ui.painter().hline(rect.x_range(), rect.bottom() - 1.0, (2.0, ui.visuals().strong_text_color()));
        }
        let response = ui.interact(rect, Id::unique(("eeprom row", row)), Sense::CLICK);
        let name = || {
            let start = AddressWord::new(row * Eeprom::ROW, 0).to_string();
            words.with("eeprom-row", &[("row", row.into()), ("start", start[..5].into())])
        };
        describe(&response, &|| WidgetInfo::selected(Role::RadioButton, true, *chosen == Some(row), name()));
        if *chosen == Some(row) || response.hovered() {
            ui.painter().rect_stroke(rect, 3, (2.0, palette.accent), StrokeKind::Outside);
        }
        let tip = boxed(|ui| {
            ui.label(name());
            ui.monospace(cells.iter().map(|cell| format!("{cell:X}")).collect::<String>());
            here().for_each(|label| _ = ui.label(name_of(label, words)));
        });
        if response.on_hover_ui(tip).clicked() {
            *chosen = (*chosen != Some(row)).then_some(row);
        }
    }
}
