//! The face for a phone on its side: the tube, the switches and two rows of keys, with the other four rows beside them.

use egui::{Rect, Vec2, vec2};

use super::canvas::area;
use super::legends::COLUMNS;

pub const OUTLINE: Rect = area(0.0, 0.0, 155.0, 74.5);
pub const GLASS: Rect = area(3.6, 3.6, 76.4, 24.6);

// How far each part is from its place on the real case, in millimetres.
pub const TUBE: Vec2 = vec2(0.0, -6.2);
pub const SWITCHES: Vec2 = vec2(0.0, -30.4);

pub fn key(index: usize) -> Vec2 {
    if index < 2 * COLUMNS { vec2(0.0, -30.7) } else { vec2(74.5, -95.1) }
}
