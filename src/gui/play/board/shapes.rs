//! The marks that a package can put on a square.

use egui::{Align2, Color32, CornerRadius, Painter, Pos2, Rect, Shape as Drawn, Stroke, StrokeKind, vec2};

use crate::game::Placed;
use crate::gui::theme::bold;
use crate::package::board::{Colour, Shape};

const SMALLEST_WITH_TEXT: f32 = 6.0;
const SMALLEST_WITH_CORNER: f32 = 16.0;

pub fn colour(Colour([red, green, blue, opacity]): Colour) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, opacity)
}

/// Whichever of dark and light reads better on a colour.
pub fn ink_on(ground: Color32) -> Color32 {
    if ground.intensity() > 0.55 { Color32::from_gray(25) } else { Color32::from_gray(245) }
}

pub fn draw(painter: &Painter, square: Rect, mark: &Placed, usual: Color32) {
    let (centre, side) = (square.center(), square.width());
    let at = |x: f32, y: f32| centre + vec2(x, y) * side;
    let fill = fill(mark, usual);
    let pen = Stroke::new((side * 0.09).max(1.2), fill);
    match mark.shape {
        Shape::Square | Shape::Wall => _ = painter.rect_filled(square, 0, fill),
        Shape::Tile => {
            let edge = Stroke::new(1.0, Color32::from_black_alpha(110));
            painter.rect(square.shrink(side * 0.04), side * 0.14, fill, edge, StrokeKind::Inside);
        }
        Shape::Disc => _ = painter.circle_filled(centre, side * 0.4, fill),
        Shape::Dot => _ = painter.circle_filled(centre, (side * 0.12).max(1.5), fill),
        Shape::Line => _ = painter.line_segment([at(-0.4, 0.4), at(0.4, -0.4)], pen),
        Shape::Ring | Shape::Circle => _ = painter.circle_stroke(centre, side * 0.36, pen),
        Shape::Cross => {
            painter.line_segment([at(-0.3, -0.3), at(0.3, 0.3)], pen);
            painter.line_segment([at(-0.3, 0.3), at(0.3, -0.3)], pen);
        }
        Shape::Ghost => ghost(painter, at, side, fill),
        Shape::Crown => crown(painter, at, side, fill),
    }
}

fn fill(mark: &Placed, usual: Color32) -> Color32 {
    let is_bare_text = mark.shape == Shape::Square && !(mark.text.is_empty() && mark.corner.is_empty());
    mark.colour.map_or(if is_bare_text { Color32::TRANSPARENT } else { usual }, colour)
}

/// Draws a mark's text, and the small figure in its corner.
pub fn write(painter: &Painter, square: Rect, mark: &Placed, paper: Color32, usual: Color32) {
    if (mark.text.is_empty() && mark.corner.is_empty()) || square.width() < SMALLEST_WITH_TEXT {
        return;
    }
    let is_solid = matches!(mark.shape, Shape::Square | Shape::Tile | Shape::Disc | Shape::Ghost | Shape::Crown);
    let ink = mark.ink.map_or(ink_on(if is_solid { paper.blend(fill(mark, usual)) } else { paper }), colour);
    let side = square.width();
    // Each size of a font is rendered anew, so there are few of them.
    let font = |share: f32| bold((side * share).round().clamp(4.0, 96.0));
    let letters = mark.text.chars().count();
    // Each clipping is a draw call of its own, so only a text that may not fit gets one.
    let may_overflow = letters.max(mark.corner.chars().count()) as f32 * 3.0 > side;
    let painter = painter.with_clip_rect(if may_overflow { square } else { painter.clip_rect() });
    // On a tile that is too small for both, the letter matters more.
    let has_corner = !mark.corner.is_empty() && side >= SMALLEST_WITH_CORNER;
    let share = match letters {
        2.. => (1.2 / letters as f32).min(0.48),
        _ if has_corner => 0.58,
        _ => 0.68,
    };
    let shift = if has_corner { vec2(-0.07, -0.07) * side } else { vec2(0.0, 0.0) };
    painter.text(square.center() + shift, Align2::CENTER_CENTER, &mark.text, font(share), ink);
    if has_corner {
        let corner = square.right_bottom() - vec2(0.11, 0.06) * side;
        let font = egui::FontId::proportional((side * 0.32).round().clamp(7.0, 48.0));
        painter.text(corner, Align2::RIGHT_BOTTOM, &mark.corner, font, ink);
    }
}

pub fn thin_pen(square: f32, ink: Color32) -> Stroke {
    Stroke::new((square * 0.07).max(1.0), ink)
}

/// Outlines the square where the next letter goes, with an arrow for the way that the word runs.
pub fn cursor(painter: &Painter, square: Rect, is_down: bool, ink: Color32) {
    painter.rect(square, 2, Color32::from_black_alpha(90), Stroke::new(2.0, Color32::GOLD), StrokeKind::Inside);
    let corners = [(0.28, 0.0), (-0.16, 0.24), (-0.16, -0.24)];
    let corners = corners.map(|(along, across)| if is_down { vec2(-across, along) } else { vec2(along, across) });
    let points = corners.map(|corner| square.center() + corner * square.width());
    painter.add(Drawn::convex_polygon(points.into(), Color32::GOLD, Stroke::new(0.5, ink)));
}

fn ghost(painter: &Painter, at: impl Fn(f32, f32) -> Pos2, side: f32, fill: Color32) {
    let dome = (side * 0.38) as u8;
    let body = Rect::from_min_max(at(-0.38, -0.4), at(0.38, 0.28));
    painter.circle_filled(at(0.0, -0.03), side * 0.38, fill);
    painter.rect_filled(body, CornerRadius { nw: dome, ne: dome, sw: 0, se: 0 }, fill);
    for x in [-0.253, 0.0, 0.253] {
        painter.circle_filled(at(x, 0.28), side * 0.127, fill);
    }
    for x in [-0.15, 0.15] {
        painter.circle_filled(at(x, -0.09), side * 0.115, Color32::WHITE);
        painter.circle_filled(at(x + 0.03, -0.07), side * 0.06, Color32::from_rgb(20, 30, 110));
    }
}

fn crown(painter: &Painter, at: impl Fn(f32, f32) -> Pos2, side: f32, fill: Color32) {
    for (x, y) in [(-0.35, -0.16), (-0.18, -0.27), (0.0, -0.32), (0.18, -0.27), (0.35, -0.16)] {
        let foot = x * 0.43;
        painter.add(Drawn::convex_polygon(
            vec![at(x, y), at(foot + 0.1, 0.2), at(foot - 0.1, 0.2)],
            fill,
            Stroke::NONE,
        ));
        painter.circle_filled(at(x, y), side * 0.055, fill);
    }
    painter.rect_filled(Rect::from_min_max(at(-0.27, 0.17), at(0.27, 0.35)), side * 0.04, fill);
}
