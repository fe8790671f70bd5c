//! Draws a slide switch.

use egui::{Color32, FontFamily, Rect, pos2, vec2};

use super::canvas::{area, tint};
use super::case::{PANEL, WHITE_PRINT};
use super::lettering::Ink;
use super::parts::{Part, Slide};
use crate::gui::theme::rgb;

const KNOB_WIDTH: f32 = 5.6;
const WARNING: Color32 = rgb(0xFF8A5C);

/// `knob` runs from 0 on the left to 1 on the right. The label of `dangerous` is lit.
pub fn draw(Slide { canvas, slot, positions }: &Slide, knob: f32, dangerous: Option<Part>) {
    canvas.shaded(slot.expand(0.4), 1.0, tint(PANEL, -0.5), tint(PANEL, 0.17));
    canvas.shaded(*slot, 0.7, rgb(0x070708), rgb(0x1B1C1D));

    let left = slot.left() + 0.25 + (slot.width() - 0.5 - KNOB_WIDTH) * knob;
    let knob = area(left, slot.top() + 0.2, left + KNOB_WIDTH, slot.bottom() - 0.2);
    let plastic = rgb(0x5A5E60);
    canvas.blurred(knob.translate(vec2(0.15, 0.5)), 0.6, 1.1, Color32::from_black_alpha(190));
    canvas.shaded(knob, 0.6, tint(plastic, 0.4), tint(plastic, -0.45));
    canvas.shaded(knob.shrink(0.28), 0.4, tint(plastic, 0.06), tint(plastic, -0.18));
    for rib in -2..=2 {
        let centre = pos2(knob.center().x + rib as f32 * 0.95, knob.center().y);
        let groove = Rect::from_center_size(centre, vec2(0.3, knob.height() - 1.1));
        canvas.plate(groove.translate(vec2(0.28, 0.0)), 0.1, tint(plastic, 0.25));
        canvas.plate(groove, 0.1, tint(plastic, -0.62));
    }
    for position in positions {
        let is_lit = dangerous == Some(position.part);
        if is_lit {
            canvas.glow(Rect::from_center_size(position.label_centre, vec2(4.0, 4.0)), WARNING);
        }
        let colour = if is_lit { WARNING } else { WHITE_PRINT };
        let ink = Ink { family: FontFamily::Proportional, size: 2.9, colour, weight: 0.0 };
        ink.print(canvas, position.label_centre, position.label);
    }
}
