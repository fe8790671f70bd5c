//! Draws what never moves: the rim, the panel, the glass and the name.
//!
//! A phone is too short for the whole case, so `cut` millimetres of blank glass may be left out.

use egui::{Color32, Id, Pos2, Rect, pos2, vec2};

use super::canvas::{CASE, Canvas, area, tint};
use super::lettering::Ink;
use super::sideways;
use crate::gui::theme::{self, rgb};
use crate::machine::Model;

pub const PANEL: Color32 = rgb(0x343537);
/// The MK-52's.
pub const WIDE_PANEL: Color32 = rgb(0x28292B);
pub const WHITE_PRINT: Color32 = rgb(0xF2F3EF);

const RIM: Color32 = rgb(0xC6C8C5);
pub const SEAM: Color32 = rgb(0x101112);
const GLASS: Rect = area(3.3, 3.3, 76.7, 54.0);
/// This leaves a narrow band of glass around the tube.
const DEEPEST_CUT: f32 = 23.0;
const DEEPEST_CUT_WITH_NAME: f32 = 8.0;
const LOWEST_TUBE_DROP: f32 = 20.0;

pub fn cut_to_fill_width(room: Rect) -> f32 {
    (CASE.y - CASE.x * room.height() / room.width().max(1.0)).clamp(0.0, DEEPEST_CUT)
}

/// The keys stay where they are, and the top comes down.
pub fn outline(cut: f32) -> Rect {
    area(0.0, cut, CASE.x, CASE.y)
}

pub fn tube_drop(cut: f32) -> f32 {
    cut.min(LOWEST_TUBE_DROP)
}

pub fn glass(cut: f32) -> Rect {
    GLASS.with_min_y(GLASS.top() + cut)
}

pub fn draw(canvas: &Canvas, model: Model, cut: f32) {
    canvas.remembered(Id::unique("case"), cut, || draw_plastic(canvas, cut));
    if cut <= DEEPEST_CUT_WITH_NAME {
        draw_name(canvas, model);
    }
}

pub fn draw_sideways(canvas: &Canvas) {
    canvas.remembered(Id::unique("sideways case"), (), || {
        draw_rim(canvas, sideways::OUTLINE);
        canvas.shaded(sideways::OUTLINE.shrink(2.6), 1.6, tint(PANEL, 0.035), tint(PANEL, -0.1));
        draw_glass(canvas, sideways::GLASS);
    });
}

fn draw_rim(canvas: &Canvas, case: Rect) {
    let rim = canvas.edges_only(1.9);
    rim.blurred(case.translate(vec2(0.0, 0.9)), 4.0, 4.6, Color32::from_black_alpha(140));
    rim.shaded(case, 4.0, tint(RIM, -0.25), tint(RIM, -0.5));
    rim.shaded(case.shrink(0.25), 3.8, tint(RIM, 0.75), tint(RIM, -0.12));
    rim.shaded(case.shrink(0.7), 3.4, tint(RIM, 0.2), tint(RIM, -0.06));
    rim.shaded(case.shrink(1.85), 2.4, tint(RIM, -0.3), tint(RIM, 0.45));
    rim.plate(case.shrink(2.25), 2.0, SEAM);
}

fn draw_plastic(canvas: &Canvas, cut: f32) {
    let case = outline(cut);
    draw_rim(canvas, case);
    canvas.plate(area(2.4, 52.0, 77.6, 57.0), 0.1, SEAM);
    canvas.shaded(case.shrink(2.6).with_min_y(55.0), 1.6, tint(PANEL, 0.035), tint(PANEL, -0.1));
    canvas.plate(area(3.4, 55.0, 76.6, 55.25), 0.1, tint(PANEL, 0.2));
    draw_glass(canvas, glass(cut));
}

pub fn draw_glass(canvas: &Canvas, glass: Rect) {
    canvas.edges_only(1.2).shaded(glass.expand(0.6), 1.6, rgb(0x0C1614), rgb(0x2E403C));
    canvas.shaded(glass, 1.2, rgb(0x1A3530), rgb(0x182724));
}

/// The reflection, which lies over the tube.
pub fn draw_sheen(canvas: &Canvas, glass: Rect) {
    let edge = area(glass.left() + 1.3, glass.top() + 0.2, glass.right() - 1.3, glass.top() + 0.45);
    let glass = glass.shrink(0.4);
    let streak = |top: (f32, f32), strength: f32| {
        let bottom = |x: f32| pos2((x - glass.height() * 0.48).max(glass.left()), glass.bottom());
        let outline = [pos2(top.0, glass.top()), pos2(top.1, glass.top()), bottom(top.1), bottom(top.0)];
        let fade = |point: Pos2| strength * (glass.bottom() - point.y) / glass.height();
        canvas.fill(&outline, 0.5, |point| Color32::WHITE.gamma_multiply(fade(point)));
    };
    streak((glass.left(), glass.left() + 32.3), 0.05);
    streak((glass.left() + 34.8, glass.left() + 38.3), 0.032);
    canvas.plate(edge, 0.1, Color32::from_white_alpha(34));
}

fn draw_name(canvas: &Canvas, model: Model) {
    let name = match model {
        Model::Mk61 => "ЭЛЕКТРОНИКА  МК 61",
        Model::Mk54 => "ЭЛЕКТРОНИКА  МК 54",
    };
    let ink = Ink { family: theme::bold(1.0).family, size: 3.9, colour: WHITE_PRINT, weight: 0.0 };
    print_spaced(canvas, &ink, pos2(CASE.x / 2.0, 45.6), name);
}

pub fn print_spaced(canvas: &Canvas, ink: &Ink, centre: Pos2, name: &str) {
    let letters: Vec<String> = name.chars().map(String::from).collect();
    let advance = |letter: &String| ink.width(canvas, letter) + 0.62;
    let mut left = centre.x - letters.iter().map(advance).sum::<f32>() / 2.0;
    for letter in &letters {
        ink.print(canvas, pos2(left + advance(letter) / 2.0, centre.y), letter);
        left += advance(letter);
    }
}
