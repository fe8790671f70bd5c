//! Where things are on the MK-61 and the MK-54, whole or in two halves.

use egui::{Painter, Pos2, Rect, Vec2, pos2, vec2};

use super::canvas::{Canvas, area};
use super::legends::{CAPS, COLUMNS};
use super::parts::{Layout, Part, PlacedKey, Position, Slide};
use super::{case, keys, sideways};
use crate::machine::{Angle, Model};

const FIRST_KEY: Pos2 = pos2(12.0, 77.5);
const PITCH: Vec2 = vec2(14.0, 16.1);
const POWER: Rect = area(6.8, 61.6, 18.2, 65.8);
const ANGLE: Rect = area(53.5, 61.6, 68.5, 65.8);

/// `cut` is how much of the blank glass is left out.
pub fn whole(painter: Painter, room: Rect, model: Model, cut: f32) -> Layout {
    let canvas = Canvas::fit(painter, room, case::outline(cut));
    case::draw(&canvas, model, cut);
    Layout {
        tube: canvas.moved(vec2(0.0, case::tube_drop(cut))),
        slides: slides(&canvas),
        keys: placed_keys(&canvas, |_| Vec2::ZERO),
        sheen: Some((canvas, case::glass(cut))),
    }
}

pub fn in_halves(painter: Painter, room: Rect) -> Layout {
    let canvas = Canvas::fit(painter, room, sideways::OUTLINE);
    case::draw_sideways(&canvas);
    Layout {
        tube: canvas.moved(sideways::TUBE),
        sheen: None,
        slides: slides(&canvas.moved(sideways::SWITCHES)),
        keys: placed_keys(&canvas, sideways::key),
    }
}

fn placed_keys(canvas: &Canvas, shift: fn(usize) -> Vec2) -> Vec<PlacedKey> {
    let place = |index: usize| {
        let centre = FIRST_KEY + PITCH * vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32) + shift(index);
        let reach = keys::SIZE + Vec2::splat(2.4);
        PlacedKey { part: Part::Key(CAPS[index].key), canvas: canvas.moved(centre.to_vec2()), reach }
    };
    (0..CAPS.len()).map(place).collect()
}

fn slides(canvas: &Canvas) -> Vec<Slide> {
    let power = Position {
        part: Part::Power,
        label: "Вкл",
        label_centre: POWER.right_center() + vec2(4.4, 0.0),
        reach: area(6.0, 60.0, 27.0, 67.4),
    };
    let angle = |angle, label, label_centre, left, right| Position {
        part: Part::Angle(angle),
        label,
        label_centre,
        reach: area(left, 56.5, right, 67.4),
    };
    let angles = vec![
        angle(Angle::Radians, "Р", ANGLE.left_center() - vec2(2.6, 0.0), 48.5, 58.0),
        angle(Angle::Grads, "ГРД", ANGLE.center_top() - vec2(0.0, 2.5), 58.0, 64.0),
        angle(Angle::Degrees, "Г", ANGLE.right_center() + vec2(2.7, 0.0), 64.0, 73.5),
    ];
    let slide = |slot, positions| Slide { canvas: canvas.moved(Vec2::ZERO), slot, positions };
    vec![slide(POWER, vec![power]), slide(ANGLE, angles)]
}
