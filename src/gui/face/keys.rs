//! Draws the keys, with their legends.

use egui::{Color32, FontFamily, Id, Pos2, Rect, Vec2, pos2, vec2};

use super::canvas::{Canvas, tint};
use super::case::{PANEL, WHITE_PRINT};
use super::legends::{CAPS, COLUMNS, Cap};
use super::lettering::Ink;
use crate::gui::theme::{self, rgb};
use crate::machine::{Key, Model};

pub const YELLOW: Color32 = rgb(0xE3BE45);
pub const BLUE: Color32 = rgb(0x62B2EE);

const FIRST: Pos2 = pos2(12.0, 77.5);
const PITCH: Vec2 = vec2(14.0, 16.1);
const SIZE: Vec2 = vec2(10.4, 7.5);
const RADIUS: f32 = 1.25;
/// How far the top of a cap moves down the screen when it is pressed.
const TRAVEL: f32 = 0.6;

/// Where the nth of [`CAPS`] is.
pub fn place(index: usize) -> Rect {
    Rect::from_center_size(FIRST + PITCH * vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32), SIZE)
}

/// Draws the nth of [`CAPS`]. `depth` runs from 0 at rest to 1 when it is pressed home.
pub fn draw(canvas: &Canvas, index: usize, model: Model, depth: f32, hovered: bool) {
    let (cap, rect) = (&CAPS[index], place(index));
    let (plastic, print) = colours(index);
    let plastic = tint(plastic, if hovered { 0.1 } else { 0.0 });
    let plastic = tint(plastic, -0.2 * depth);

    let sunk = TRAVEL * depth;
    let body = rect.with_min_y(rect.top() + sunk);
    let top = body.with_max_y(rect.bottom() - 0.85 + sunk).shrink2(vec2(0.16, 0.0));
    canvas.remembered(Id::unique(("cap", index)), (depth, hovered), || {
        let well = rect.expand(0.38);
        canvas.plate(well.translate(vec2(0.0, 0.22)), RADIUS + 0.35, tint(PANEL, 0.1));
        canvas.plate(well, RADIUS + 0.35, rgb(0x111213));
        let shadow = Color32::from_black_alpha(170).gamma_multiply(1.0 - depth);
        canvas.blurred(rect.translate(vec2(0.15, 0.85)), RADIUS, 1.7, shadow);
        canvas.shaded(body, RADIUS, tint(plastic, -0.1), tint(plastic, -0.42));
        canvas.shaded(top, RADIUS, tint(plastic, if print == WHITE_PRINT { 0.3 } else { 0.65 }), tint(plastic, -0.08));
        canvas.shaded(top.shrink(0.3), RADIUS - 0.25, tint(plastic, -0.035), tint(plastic, 0.06));
    });

    let ink = cap_ink(cap, print);
    if cap.key == Key::K {
        // White on this pale blue needs an edge to be read.
        Ink { colour: tint(plastic, -0.42), ..ink.clone() }.print(canvas, top.center() + vec2(0.14, 0.2), cap.label);
    }
    ink.print(canvas, top.center(), cap.label);
    draw_legends(canvas, cap, rect, model);
}

/// The colours of the plastic and of the print.
fn colours(index: usize) -> (Color32, Color32) {
    let dark = rgb(0x1D2021);
    match CAPS[index].key {
        Key::F => (rgb(0xEEDB41), dark),
        Key::K => (rgb(0x76E2FE), WHITE_PRINT),
        Key::Clear => (rgb(0xFF3448), WHITE_PRINT),
        _ if index < 2 * COLUMNS => (rgb(0x3A3E3F), WHITE_PRINT),
        _ => (rgb(0xC9CFCD), dark),
    }
}

fn cap_ink(cap: &Cap, colour: Color32) -> Ink {
    let size = match cap.label.chars().count() {
        1 if matches!(cap.key, Key::Add | Key::Subtract | Key::Multiply | Key::Divide) => 5.2,
        1 => 4.6,
        2 => 3.8,
        _ => 3.3,
    };
    Ink { family: theme::engraved(), size, colour, weight: 0.125 }
}

fn draw_legends(canvas: &Canvas, cap: &Cap, rect: Rect, model: Model) {
    let ink = |colour, size| Ink { family: FontFamily::Proportional, size, colour, weight: 0.1 };
    let (yellow, blue) = (ink(YELLOW, 2.85), ink(BLUE, 2.85));
    let above = rect.center_top() - vec2(0.0, 2.55);
    match (cap.yellow, cap.blue(model)) {
        (Some(left), Some(right)) => {
            let (left_width, right_width) = (yellow.width(canvas, left), blue.width(canvas, right));
            // A long pair is set smaller, to keep clear of its neighbours.
            let squeeze = (10.9 / (left_width + right_width)).min(1.0);
            let span = ((left_width + right_width) * squeeze + 0.9).max(SIZE.x - 1.4);
            let inset = |width: f32| vec2((span - width * squeeze) / 2.0, 0.0);
            ink(YELLOW, yellow.size * squeeze).print(canvas, above - inset(left_width), left);
            ink(BLUE, blue.size * squeeze).print(canvas, above + inset(right_width), right);
        }
        (Some(alone), None) => yellow.print(canvas, above, alone),
        (None, _) => {}
    }
    if let Some(letter) = cap.register(model) {
        let beside = rect.right_center() + vec2(2.0, -0.3);
        let centre = if cap.key == Key::Enter { beside } else { rect.center_bottom() + vec2(0.0, 2.7) };
        ink(WHITE_PRINT, 2.6).print(canvas, centre, &letter.to_string());
    }
}
