//! What a finger can work on the face, and where a layout has put it.

use egui::{Pos2, Rect, Vec2};

use super::canvas::Canvas;
use crate::gui::Request;
use crate::machine::{Angle, Key, Mk52Control};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Part {
    Key(Key),
    Power,
    Angle(Angle),
    Mk52(Mk52Control),
    Tube,
}

impl Part {
    pub fn request(self) -> Request {
        match self {
            Self::Key(key) => Request::Tap(key),
            Self::Power => Request::TogglePower,
            Self::Angle(angle) => Request::SetAngle(angle),
            Self::Mk52(control) => Request::Operate(control),
            Self::Tube => Request::ToggleTurbo,
        }
    }
}

/// A case that has been drawn, with the places of all that moves on it.
pub struct Layout {
    pub tube: Canvas,
    /// The glass that lies over the tube.
    pub sheen: Option<(Canvas, Rect)>,
    pub slides: Vec<Slide>,
    pub keys: Vec<PlacedKey>,
}

pub struct PlacedKey {
    pub part: Part,
    /// Its origin is the middle of the cap.
    pub canvas: Canvas,
    /// How large an area answers to a finger.
    pub reach: Vec2,
}

pub struct Slide {
    pub canvas: Canvas,
    pub slot: Rect,
    /// From the left. The power switch has only one, which it toggles.
    pub positions: Vec<Position>,
}

pub struct Position {
    pub part: Part,
    pub label: &'static str,
    pub label_centre: Pos2,
    pub reach: Rect,
}
