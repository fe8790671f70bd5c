//! The MK-52: its black case, and where things are on it.
//!
//! On a phone's side the strip with the name is left out. On an upright phone the keys go under the display.

use egui::{Color32, FontFamily, Id, Painter, Pos2, Rect, Vec2, pos2, vec2};

use super::canvas::{Canvas, area, tint};
use super::case::{self, SEAM, WHITE_PRINT, WIDE_PANEL};
use super::lettering::Ink;
use super::parts::{Layout, Part, PlacedKey, Position, Slide};
use super::{keys, tube};
use crate::calculator::mk52::Brp;
use crate::gui::names::brief;
use crate::gui::theme::{self, rgb};
use crate::machine::{Angle, Key, Mk52Control};

pub const CASE: Rect = area(0.0, 0.0, 212.0, 78.0);
const PLASTIC: Color32 = rgb(0x202123);

const BEZEL: Rect = area(4.0, 16.0, 94.0, 52.0);
const GLASS: Rect = area(9.5, 20.0, 88.5, 48.0);
const SWITCH_PLATE: Rect = area(4.0, 55.0, 94.0, 75.0);
const KEY_PLATE: Rect = area(96.0, 16.0, 208.0, 75.0);
const FIRST_KEY: Pos2 = pos2(108.0, 26.0);
const PITCH: Vec2 = vec2(12.6, 13.2);
const CAP_WIDTH: f32 = 9.4;
const TUBE_ZOOM: f32 = 1.08;
const CARTRIDGE: Rect = area(146.0, 1.2, 204.0, 14.2);

#[rustfmt::skip]
const KEYS: [[Part; 8]; 4] = {
    use Key::*;
    use Mk52Control::{Address, Transfer};
    use Part::{Key as Cap, Mk52};
    [
        [Cap(F), Cap(StepForward), Cap(Recall), Cap(D7), Cap(D8), Cap(D9), Cap(Subtract), Cap(Divide)],
        [Cap(K), Cap(StepBack), Cap(Store), Cap(D4), Cap(D5), Cap(D6), Cap(Add), Cap(Multiply)],
        [Mk52(Transfer), Cap(Return), Cap(Goto), Cap(D1), Cap(D2), Cap(D3), Cap(Swap), Cap(Enter)],
        [Mk52(Address), Cap(RunStop), Cap(Call), Cap(D0), Cap(Point), Cap(Negate), Cap(Exponent), Cap(Clear)],
    ]
};

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Whole,
    Low,
    Folded,
}

impl Shape {
    fn for_room(room: Rect, may_change: bool) -> Self {
        match room.aspect_ratio() {
            ..1.3 if may_change => Self::Folded,
            ratio if may_change && ratio > CASE.aspect_ratio() => Self::Low,
            _ => Self::Whole,
        }
    }

    fn outline(self) -> Rect {
        match self {
            Self::Whole => CASE,
            Self::Low => CASE.with_min_y(13.0),
            Self::Folded => area(-10.0, 0.0, 108.0, 175.0),
        }
    }

    /// Folded, the rows have room to stand further apart.
    fn key_plate(self) -> (Rect, Vec2) {
        match self {
            Self::Folded => (area(-7.0, 78.0, 105.0, 155.0), vec2(13.5, 17.8)),
            Self::Whole | Self::Low => (KEY_PLATE, PITCH),
        }
    }

    /// The bezel and the switches' plate are then as wide as the keys'.
    fn widened(self, plate: Rect) -> Rect {
        if self == Self::Folded { plate.expand2(vec2(11.0, 0.0)) } else { plate }
    }

    fn cartridge(self) -> Option<Rect> {
        match self {
            Self::Whole => Some(CARTRIDGE),
            Self::Low => None,
            Self::Folded => Some(Rect::from_center_size(pos2(49.0, 165.0), CARTRIDGE.size())),
        }
    }
}

/// Draws the case. `may_change` lets it take another shape to fill a small screen.
pub fn lay_out(painter: Painter, room: Rect, brp: Option<&Brp>, may_change: bool) -> Layout {
    let shape = Shape::for_room(room, may_change);
    let canvas = Canvas::fit(painter, room, shape.outline());
    canvas.remembered(Id::unique("wide case"), shape, || draw_plastic(&canvas, shape));
    if shape != Shape::Low {
        let ink = Ink { family: theme::bold(1.0).family, size: 4.1, colour: WHITE_PRINT, weight: 0.0 };
        case::print_spaced(&canvas, &ink, pos2(BEZEL.center().x, 11.2), "ЭЛЕКТРОНИКА  МК 52");
    }
    let mut slides = slides(&canvas, shape);
    if let Some((brp, body)) = brp.zip(shape.cartridge()) {
        slides.push(draw_cartridge(&canvas, body, brp));
    }
    let zoom = TUBE_ZOOM * shape.widened(GLASS).width() / GLASS.width();
    Layout {
        tube: canvas.moved(GLASS.center().to_vec2()).zoomed(zoom.min(1.22)).moved(-tube::TUBE.center().to_vec2()),
        slides,
        keys: placed_keys(&canvas, shape),
        sheen: Some((canvas, shape.widened(GLASS))),
    }
}

fn placed_keys(canvas: &Canvas, shape: Shape) -> Vec<PlacedKey> {
    let (plate, pitch) = shape.key_plate();
    let first = if shape == Shape::Folded { plate.min + vec2(7.9, 11.6) } else { FIRST_KEY };
    let zoom = CAP_WIDTH / keys::SIZE.x * pitch.x / PITCH.x;
    let place = |(index, &part): (usize, &Part)| {
        let centre = first + pitch * vec2((index % 8) as f32, (index / 8) as f32);
        PlacedKey { part, canvas: canvas.moved(centre.to_vec2()).zoomed(zoom), reach: (pitch - vec2(0.3, 1.0)) / zoom }
    };
    KEYS.as_flattened().iter().enumerate().map(place).collect()
}

fn slides(canvas: &Canvas, shape: Shape) -> Vec<Slide> {
    use Mk52Control::{Data, Erase, Program, Read, Write};
    let own = |control: Mk52Control| (Part::Mk52(control), control.label());
    let angles = [(Angle::Radians, "Р"), (Angle::Grads, "ГРД"), (Angle::Degrees, "Г")];
    let plate = shape.widened(SWITCH_PLATE);
    let switches: [(f32, &[(Part, &'static str)]); 4] = [
        (0.135, &[(Part::Power, "ВКЛ")]),
        (0.365, &[Erase, Write, Read].map(own)),
        (0.635, &angles.map(|(angle, label)| (Part::Angle(angle), label))),
        (0.865, &[Data, Program].map(own)),
    ];
    let slide = |(share, positions): (f32, &[(Part, &'static str)])| {
        let centre = pos2(plate.left() + plate.width() * share, 62.6);
        let width = if positions.len() == 3 { 14.0 } else { 10.6 };
        let reach = vec2(plate.width() * if positions.len() == 3 { 0.262 } else { 0.19 }, plate.height());
        let reach = Rect::from_center_size(pos2(centre.x, plate.center().y), reach);
        slide(canvas, Rect::from_center_size(centre, vec2(width, 5.4)), reach, 7.0, positions)
    };
    switches.into_iter().map(slide).collect()
}

/// The positions share `reach`, and their labels stand `drop` below the slot's middle.
fn slide(canvas: &Canvas, slot: Rect, reach: Rect, drop: f32, positions: &[(Part, &'static str)]) -> Slide {
    let count = positions.len() as f32;
    let position = |(index, &(part, label)): (usize, &(Part, &'static str))| {
        let left = reach.left() + reach.width() * index as f32 / count;
        // «ВКЛ» stands at the side to which the switch is moved.
        let across = if count == 1.0 { 2.2 } else { (index as f32 - (count - 1.0) / 2.0) * 6.0 };
        let reach = reach.with_min_x(left).with_max_x(left + reach.width() / count);
        Position { part, label, label_centre: slot.center() + vec2(across, drop), reach }
    };
    Slide { canvas: canvas.moved(Vec2::ZERO), slot, positions: positions.iter().enumerate().map(position).collect() }
}

fn draw_plastic(canvas: &Canvas, shape: Shape) {
    let case = shape.outline();
    let edge = canvas.edges_only(1.9);
    edge.blurred(case.translate(vec2(0.0, 0.9)), 3.4, 4.6, Color32::from_black_alpha(150));
    edge.shaded(case, 3.4, rgb(0x0B0B0C), rgb(0x060607));
    edge.shaded(case.shrink(0.25), 3.2, tint(PLASTIC, 0.36), tint(PLASTIC, 0.1));
    canvas.shaded(case.shrink(0.75), 2.8, tint(PLASTIC, 0.06), tint(PLASTIC, -0.16));
    if shape != Shape::Low {
        draw_flaps(canvas, case);
    }
    for plate in [shape.widened(SWITCH_PLATE), shape.key_plate().0] {
        canvas.edges_only(1.0).shaded(plate.expand(0.55), 2.0, SEAM, tint(PLASTIC, 0.16));
        canvas.edges_only(1.0).plate(plate.expand(0.25), 1.8, SEAM);
        canvas.shaded(plate, 1.6, tint(WIDE_PANEL, 0.04), tint(WIDE_PANEL, -0.1));
    }
    let bezel = shape.widened(BEZEL);
    canvas.edges_only(1.0).plate(bezel.expand(0.4), 2.0, SEAM);
    canvas.edges_only(1.0).shaded(bezel, 1.7, tint(PLASTIC, 0.3), tint(PLASTIC, 0.04));
    // The bezel slopes in to the glass, so its top is in shade and its foot catches the light.
    canvas.shaded(bezel.shrink(0.45), 1.4, rgb(0x0C0D0E), tint(PLASTIC, 0.08));
    case::draw_glass(canvas, shape.widened(GLASS));
}

/// They cover the batteries and the connectors.
fn draw_flaps(canvas: &Canvas, case: Rect) {
    let strip = area(case.left() + 4.0, 0.75, case.right() - 4.0, 6.0);
    let seam = |groove: Rect| {
        canvas.plate(groove.translate(Vec2::splat(0.28)), 0.1, tint(PLASTIC, 0.14));
        canvas.plate(groove, 0.1, rgb(0x08090A));
    };
    seam(strip.with_min_y(strip.bottom() - 0.35));
    let edges = [0.0, 0.2, 0.446, 0.69, 1.0].map(|share| strip.left() + strip.width() * share);
    for x in edges {
        seam(area(x - 0.17, strip.top(), x + 0.17, strip.bottom()));
    }
    for flap in edges.windows(2) {
        let middle = (flap[0] + flap[1]) / 2.0;
        for y in [2.2, 3.2, 4.2] {
            seam(Rect::from_center_size(pos2(middle, y), vec2(9.0, 0.3)));
        }
    }
}

/// The real one has two switches, for its power and for its bank. They are one here.
fn draw_cartridge(canvas: &Canvas, body: Rect, brp: &Brp) -> Slide {
    let plastic = rgb(0x37393C);
    canvas.blurred(body.translate(vec2(0.2, 0.7)), 1.6, 2.2, Color32::from_black_alpha(210));
    canvas.shaded(body, 1.6, tint(plastic, 0.3), tint(plastic, -0.4));
    canvas.shaded(body.shrink(0.4), 1.3, tint(plastic, 0.04), tint(plastic, -0.16));
    let name: String = brief(brp.name()).chars().take(12).collect();
    let mut ink = Ink { family: theme::bold(1.0).family, size: 4.2, colour: WHITE_PRINT, weight: 0.0 };
    ink.size *= (26.0 / ink.width(canvas, &name)).min(1.0);
    ink.print(canvas, body.left_center() + vec2(16.0, 0.0), &name);
    let off = Ink { family: FontFamily::Proportional, size: 2.9, ..ink };
    let slot = Rect::from_center_size(body.right_center() - vec2(13.0, 2.2), vec2(14.0, 4.4));
    off.print(canvas, slot.center() + vec2(-8.2, 5.4), "ВЫКЛ");
    let positions = [(Mk52Control::BrpOff, ""), (Mk52Control::BrpBank1, "1"), (Mk52Control::BrpBank2, "2")];
    let reach = Rect::from_center_size(pos2(slot.center().x, body.center().y), vec2(22.0, body.height()));
    slide(canvas, slot, reach, 5.4, &positions.map(|(control, label)| (Part::Mk52(control), label)))
}
