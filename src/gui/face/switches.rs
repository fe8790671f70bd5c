//! Draws the two slide switches.

use egui::{Color32, FontFamily, Rect, pos2, vec2};

use super::canvas::{Canvas, area, tint};
use super::case::{PANEL, WHITE_PRINT};
use super::lettering::Ink;
use crate::gui::theme::rgb;

const POWER: Rect = area(6.8, 61.6, 18.2, 65.8);
const ANGLE: Rect = area(53.5, 61.6, 68.5, 65.8);
const KNOB_WIDTH: f32 = 5.6;

/// The power switch with its label.
pub const POWER_REACH: Rect = area(6.0, 60.0, 27.0, 67.4);
/// The angle switch's three positions from the left, each with its label.
pub const ANGLE_REACH: [Rect; 3] =
    [area(48.5, 56.5, 58.0, 67.4), area(58.0, 56.5, 64.0, 67.4), area(64.0, 56.5, 73.5, 67.4)];

/// Each position runs from 0 on the left to 1 on the right.
pub fn draw(canvas: &Canvas, power: f32, angle: f32) {
    draw_slide(canvas, POWER, power);
    draw_slide(canvas, ANGLE, angle);
    let ink = Ink { family: FontFamily::Proportional, size: 2.9, colour: WHITE_PRINT, weight: 0.0 };
    ink.print(canvas, POWER.right_center() + vec2(4.4, 0.0), "Вкл");
    ink.print(canvas, ANGLE.left_center() - vec2(2.6, 0.0), "Р");
    ink.print(canvas, ANGLE.center_top() - vec2(0.0, 2.5), "ГРД");
    ink.print(canvas, ANGLE.right_center() + vec2(2.7, 0.0), "Г");
}

fn draw_slide(canvas: &Canvas, slot: Rect, position: f32) {
    canvas.shaded(slot.expand(0.4), 1.0, tint(PANEL, -0.5), tint(PANEL, 0.17));
    canvas.shaded(slot, 0.7, rgb(0x070708), rgb(0x1B1C1D));

    let left = slot.left() + 0.25 + (slot.width() - 0.5 - KNOB_WIDTH) * position;
    let knob = area(left, slot.top() + 0.2, left + KNOB_WIDTH, slot.bottom() - 0.2);
    let plastic = rgb(0x5A5E60);
    canvas.blurred(knob.translate(vec2(0.15, 0.5)), 0.6, 1.1, Color32::from_black_alpha(190));
    canvas.shaded(knob, 0.6, tint(plastic, 0.4), tint(plastic, -0.45));
    canvas.shaded(knob.shrink(0.28), 0.4, tint(plastic, 0.06), tint(plastic, -0.18));
    for rib in -2..=2 {
        let groove = Rect::from_center_size(pos2(knob.center().x + rib as f32 * 0.95, knob.center().y), vec2(0.3, 2.7));
        canvas.plate(groove.translate(vec2(0.28, 0.0)), 0.1, tint(plastic, 0.25));
        canvas.plate(groove, 0.1, tint(plastic, -0.62));
    }
}
