//! The rail's line drawings, each on a square from −10 to 10.

use IconPart::{Dot, Frame, Line, Ring};
use egui::{Color32, Painter, Pos2, Rect, Stroke, StrokeKind, vec2};

use crate::gui::Panel;

pub enum IconPart {
    Line(&'static [(f32, f32)]),
    Ring(f32, f32, f32),
    Dot(f32, f32, f32),
    /// Half the width, half the height and the corners' radius.
    Frame(f32, f32, u8),
}

pub type Icon = &'static [IconPart];

/// A paw print.
pub const HUNTER: Icon = &[
    Dot(0.0, 3.2, 4.8),
    Dot(-3.4, 5.6, 3.4),
    Dot(3.4, 5.6, 3.4),
    Dot(-7.8, -1.6, 2.2),
    Dot(-3.1, -6.2, 2.5),
    Dot(3.1, -6.2, 2.5),
    Dot(7.8, -1.6, 2.2),
];

#[rustfmt::skip]
pub const fn of(panel: Panel) -> Icon {
    match panel {
        Panel::Game => &[Frame(9.0, 9.0, 4), Dot(-4.0, -4.0, 1.6), Dot(0.0, 0.0, 1.6), Dot(4.0, 4.0, 1.6)],
        Panel::Library => &[
            Line(&[(0.0, -5.5), (-4.0, -7.5), (-10.0, -7.5), (-10.0, 6.5), (-4.0, 6.5), (0.0, 8.5)]),
            Line(&[(0.0, -5.5), (4.0, -7.5), (10.0, -7.5), (10.0, 6.5), (4.0, 6.5), (0.0, 8.5)]),
            Line(&[(0.0, -5.5), (0.0, 8.5)]),
        ],
        Panel::Registers => &[
            Frame(10.0, 9.0, 2), Line(&[(-9.0, -2.5), (9.0, -2.5)]), Line(&[(-9.0, 3.0), (9.0, 3.0)]),
            Line(&[(-3.5, -8.0), (-3.5, 8.0)]),
        ],
        Panel::Program => &[
            Dot(-8.0, -6.0, 1.4), Dot(-8.0, 0.0, 1.4), Dot(-8.0, 6.0, 1.4),
            Line(&[(-3.5, -6.0), (9.0, -6.0)]), Line(&[(-3.5, 0.0), (5.0, 0.0)]), Line(&[(-3.5, 6.0), (9.0, 6.0)]),
        ],
        Panel::Debugger => &[
            Line(&[(-7.0, 0.0), (-7.0, -7.5), (4.0, 0.0), (-7.0, 7.5), (-7.0, 0.0)]), Line(&[(7.5, -8.0), (7.5, 8.0)]),
        ],
        Panel::Chips => &[
            Frame(10.0, 6.0, 2), Dot(-5.5, 1.5, 1.2),
            Line(&[(-5.5, -9.5), (-5.5, -6.0)]), Line(&[(0.0, -9.5), (0.0, -6.0)]), Line(&[(5.5, -9.5), (5.5, -6.0)]),
            Line(&[(-5.5, 9.5), (-5.5, 6.0)]), Line(&[(0.0, 9.5), (0.0, 6.0)]), Line(&[(5.5, 9.5), (5.5, 6.0)]),
        ],
        Panel::Tape => &[
            Line(&[(-7.0, 9.0), (-7.0, -9.0), (7.0, -9.0), (7.0, 9.0), (3.5, 6.5), (0.0, 9.0), (-3.5, 6.5), (-7.0, 9.0)]),
            Line(&[(-3.5, -4.5), (3.5, -4.5)]), Line(&[(0.0, 0.5), (3.5, 0.5)]),
        ],
        Panel::Eeprom => &[
            Frame(10.0, 8.0, 2), Dot(-5.0, -3.0, 1.5), Dot(0.0, -3.0, 1.5), Dot(5.0, -3.0, 1.5), Dot(-5.0, 3.0, 1.5),
        ],
        Panel::Help => &[
            Ring(0.0, 0.0, 8.8), Dot(0.0, 4.6, 1.1),
            Line(&[(-2.9, -2.2), (-2.1, -4.0), (0.0, -4.9), (2.1, -4.1), (2.8, -2.3), (2.0, -0.9), (0.0, 0.4), (0.0, 2.0)]),
        ],
    }
}

pub fn draw(painter: &Painter, icon: Icon, centre: Pos2, colour: Color32) {
    let stroke = Stroke::new(1.5, colour);
    for part in icon {
        match *part {
            Line(points) => painter.line(points.iter().map(|&(x, y)| centre + vec2(x, y)).collect(), stroke),
            Ring(x, y, radius) => painter.circle_stroke(centre + vec2(x, y), radius, stroke),
            Dot(x, y, radius) => painter.circle_filled(centre + vec2(x, y), radius, colour),
            Frame(x, y, radius) => painter.rect_stroke(
                Rect::from_center_size(centre, 2.0 * vec2(x, y)),
                radius,
                stroke,
                StrokeKind::Inside,
            ),
        };
    }
}
