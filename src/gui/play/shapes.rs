//! The marks that a package can put on a square.

use egui::{Align2, Color32, CornerRadius, Painter, Pos2, Rect, Shape as Drawn, Stroke, StrokeKind, vec2};

use super::view::Placed;
use crate::gui::theme::bold;
use crate::package::board::{Colour, Shape};

pub fn colour(Colour([red, green, blue, opacity]): Colour) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, opacity)
}

/// Whichever of dark and light reads better on a colour.
pub fn ink_on(ground: Color32) -> Color32 {
    if ground.intensity() > 0.55 { Color32::from_gray(25) } else { Color32::from_gray(245) }
}

pub fn draw(painter: &Painter, square: Rect, mark: &Placed, paper: Color32, usual: Color32) {
    let (centre, side) = (square.center(), square.width());
    let at = |x: f32, y: f32| centre + vec2(x, y) * side;
    let bare_text = mark.shape == Shape::Square && mark.colour.is_none() && !mark.text.is_empty();
    let fill = mark.colour.map_or(if bare_text { Color32::TRANSPARENT } else { usual }, colour);
    let pen = Stroke::new((side * 0.09).max(1.2), fill);
    match mark.shape {
        Shape::Square => _ = painter.rect_filled(square, 0, fill),
        Shape::Tile => {
            let edge = Stroke::new(1.0, Color32::from_black_alpha(110));
            painter.rect(square.shrink(side * 0.04), side * 0.14, fill, edge, StrokeKind::Inside);
        }
        Shape::Disc => _ = painter.circle_filled(centre, side * 0.4, fill),
        Shape::Dot => _ = painter.circle_filled(centre, (side * 0.12).max(1.5), fill),
        Shape::Ring => _ = painter.circle_stroke(centre, side * 0.36, pen),
        Shape::Cross => {
            painter.line_segment([at(-0.3, -0.3), at(0.3, 0.3)], pen);
            painter.line_segment([at(-0.3, 0.3), at(0.3, -0.3)], pen);
        }
        Shape::Ghost => ghost(painter, at, side, fill),
        Shape::Crown => crown(painter, at, side, fill),
    }
    if !mark.text.is_empty() {
        let is_solid = matches!(mark.shape, Shape::Square | Shape::Tile | Shape::Disc | Shape::Ghost | Shape::Crown);
        let ink = if is_solid { ink_on(paper.blend(fill)) } else { ink_on(paper) };
        let size = side
            * (1.15 / mark.text.chars().count() as f32).min(0.62).min(if mark.text.chars().count() > 1 {
                0.46
            } else {
                1.0
            });
        let painter = painter.with_clip_rect(square.intersect(painter.clip_rect()));
        painter.text(centre, Align2::CENTER_CENTER, &mark.text, bold((size * 2.0).round().max(4.0) / 2.0), ink);
    }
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
