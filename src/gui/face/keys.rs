//! Draws a key, with its legends, around its canvas's origin.

use egui::{Color32, FontFamily, Id, Pos2, Rect, Vec2, pos2, vec2};

use super::canvas::{Canvas, tint};
use super::case::{PANEL, WHITE_PRINT, WIDE_PANEL};
use super::legends::Cap;
use super::lettering::Ink;
use super::parts::Part;
use crate::gui::theme::{self, rgb};
use crate::machine::{Device, Key, Prefix};

pub const YELLOW: Color32 = rgb(0xE3BE45);
pub const BLUE: Color32 = rgb(0x62B2EE);

pub const SIZE: Vec2 = vec2(10.4, 7.5);
const CAP: Rect = Rect::from_min_max(pos2(-SIZE.x / 2.0, -SIZE.y / 2.0), pos2(SIZE.x / 2.0, SIZE.y / 2.0));
const RADIUS: f32 = 1.25;
/// How far the top of a cap moves down the screen when it is pressed.
const TRAVEL: f32 = 0.6;

#[derive(Clone, Copy, PartialEq)]
pub struct Look {
    pub device: Device,
    pub prefix: Prefix,
    pub is_down: bool,
    pub is_hovered: bool,
}

impl Look {
    /// Whether this is `F` or `К`, and waits for the next key.
    pub fn is_pending(self, part: Part) -> bool {
        matches!((part, self.prefix), (Part::Key(Key::F), Prefix::F) | (Part::Key(Key::K), Prefix::K))
    }
}

pub fn draw(canvas: &Canvas, part: Part, label: &str, look: Look) {
    let (plastic, print) = colours(part, look.device);
    let is_pending = look.is_pending(part);
    let depth = if look.is_down || is_pending { 1.0 } else { 0.0 };
    let plastic = tint(plastic, if look.is_hovered { 0.1 } else { 0.0 });
    let plastic = tint(plastic, if is_pending { 0.25 } else { -0.2 * depth });

    let sunk = TRAVEL * depth;
    let body = CAP.with_min_y(CAP.top() + sunk);
    let top = body.with_max_y(CAP.bottom() - 0.85 + sunk).shrink2(vec2(0.16, 0.0));
    canvas.remembered(Id::unique(("cap", part)), (look.device, look.is_down, look.is_hovered, is_pending), || {
        let well = CAP.expand(0.38);
        let panel = if look.device == Device::Mk52 { WIDE_PANEL } else { PANEL };
        canvas.plate(well.translate(vec2(0.0, 0.22)), RADIUS + 0.35, tint(panel, 0.1));
        canvas.plate(well, RADIUS + 0.35, rgb(0x111213));
        if is_pending {
            canvas.blurred(CAP.expand(1.0), RADIUS + 1.0, 2.6, plastic.gamma_multiply(0.8));
        }
        let shadow = Color32::from_black_alpha(170).gamma_multiply(1.0 - depth);
        canvas.blurred(CAP.translate(vec2(0.15, 0.85)), RADIUS, 1.7, shadow);
        canvas.shaded(body, RADIUS, tint(plastic, -0.1), tint(plastic, -0.42));
        canvas.shaded(top, RADIUS, tint(plastic, if print == WHITE_PRINT { 0.3 } else { 0.65 }), tint(plastic, -0.08));
        canvas.shaded(top.shrink(0.3), RADIUS - 0.25, tint(plastic, -0.035), tint(plastic, 0.06));
    });

    let ink = cap_ink(part, label, print);
    if part == Part::Key(Key::K) {
        // White on this pale blue needs an edge to be read.
        Ink { colour: tint(plastic, -0.42), ..ink.clone() }.print(canvas, top.center() + vec2(0.14, 0.2), label);
    }
    ink.print(canvas, top.center(), label);
}

/// The colours of the plastic and of the print.
fn colours(part: Part, device: Device) -> (Color32, Color32) {
    let dark = rgb(0x1D2021);
    let of = |mk61, mk52| rgb(if device == Device::Mk52 { mk52 } else { mk61 });
    match part {
        Part::Key(Key::F) => (of(0xEEDB41, 0xE8D75C), dark),
        Part::Key(Key::K) => (of(0x76E2FE, 0x3DBDE2), WHITE_PRINT),
        Part::Key(Key::Clear) => (of(0xFF3448, 0xD84A3C), WHITE_PRINT),
        Part::Key(key) if key < Key::RunStop => (of(0xC9CFCD, 0xD3D1CA), dark),
        _ => (of(0x3A3E3F, 0x2A2A2D), WHITE_PRINT),
    }
}

fn cap_ink(part: Part, label: &str, colour: Color32) -> Ink {
    let size = match label.chars().count() {
        1 if matches!(part, Part::Key(Key::Add | Key::Subtract | Key::Multiply | Key::Divide)) => 5.2,
        1 => 4.6,
        2 => 3.8,
        _ => 3.3,
    };
    Ink { family: theme::engraved(), size, colour, weight: 0.125 }
}

/// Those that the pending prefix selects are lit, and the rest are dimmed.
pub fn draw_legends(canvas: &Canvas, cap: &Cap, Look { device, prefix, .. }: Look) {
    let ink = |colour, size| Ink { family: FontFamily::Proportional, size, colour, weight: 0.1 };
    let print = |ink: Ink, centre: Pos2, legend: &str, is_selected: bool| {
        let colour = if is_selected {
            canvas.glow(Rect::from_center_size(centre, vec2(ink.width(canvas, legend) + 0.8, 3.4)), ink.colour);
            tint(ink.colour, 0.55)
        } else if matches!(prefix, Prefix::F | Prefix::K) {
            ink.colour.gamma_multiply(0.35)
        } else {
            ink.colour
        };
        Ink { colour, ..ink }.print(canvas, centre, legend);
    };
    let (yellow, blue) = (ink(YELLOW, 2.85), ink(BLUE, 2.85));
    let above = CAP.center_top() - vec2(0.0, 2.55);
    match (cap.yellow, cap.blue(device.model())) {
        (Some(left), Some(right)) => {
            let (left_width, right_width) = (yellow.width(canvas, left), blue.width(canvas, right));
            // A long pair is set smaller, to keep clear of its neighbours.
            let squeeze = (10.9 / (left_width + right_width)).min(1.0);
            let span = ((left_width + right_width) * squeeze + 0.9).max(SIZE.x - 1.4);
            let inset = |width: f32| vec2((span - width * squeeze) / 2.0, 0.0);
            print(ink(YELLOW, yellow.size * squeeze), above - inset(left_width), left, prefix == Prefix::F);
            print(ink(BLUE, blue.size * squeeze), above + inset(right_width), right, prefix == Prefix::K);
        }
        (Some(alone), None) => print(yellow, above, alone, prefix == Prefix::F),
        (None, _) => {}
    }
    if let Some(letter) = cap.register(device.model()) {
        let beside = CAP.right_center() + vec2(2.0, -0.3);
        let centre = if cap.key == Key::Enter { beside } else { CAP.center_bottom() + vec2(0.0, 2.7) };
        print(ink(WHITE_PRINT, 2.6), centre, &letter.to_string(), matches!(prefix, Prefix::Digit(_)));
    }
}
