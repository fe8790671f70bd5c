//! Magnifies a board whose squares are too small for a finger.

use egui::{Rect, Response, Vec2};

/// In points, with text of the usual size.
const FINGER: f32 = 32.0;
/// Of a finger.
const TOO_SMALL: f32 = 0.75;
const LARGEST: f32 = 64.0;

#[derive(Default)]
pub struct Lens {
    /// The side of a square, if it is not the one that fits.
    square: Option<f32>,
    /// The point of the board that is in the middle of the view, in squares.
    centre: Option<Vec2>,
    fitting: f32,
    /// Enlarged text makes every point larger, so a finger needs fewer.
    pub is_enlarged: bool,
    /// It was turned on for a word, and goes off with it.
    is_for_word: bool,
}

impl Lens {
    fn finger(&self) -> f32 {
        if self.is_enlarged { FINGER / 2.0 } else { FINGER }
    }

    pub fn is_on(&self) -> bool {
        self.square.is_some()
    }

    pub fn is_of_use(&self) -> bool {
        self.is_on() || self.fitting < self.finger() * TOO_SMALL
    }

    pub fn toggle(&mut self) {
        self.square = if self.is_on() { None } else { Some(self.finger()) };
        self.is_for_word = false;
    }

    /// Magnifies around a square that was tapped, which stays under the finger. `from_middle` is in points.
    pub fn open_for_word(&mut self, square: Vec2, from_middle: Vec2) {
        if !self.is_on() && self.fitting < self.finger() * TOO_SMALL {
            *self = Self {
                square: Some(self.finger()),
                centre: Some(square - from_middle / self.finger()),
                is_for_word: true,
                ..*self
            };
        }
    }

    pub fn close_after_word(&mut self) {
        if std::mem::take(&mut self.is_for_word) {
            self.square = None;
        }
    }

    /// Where a board of so many squares lies, if it is magnified and seen through `view`.
    pub fn place(&mut self, view: Rect, squares: Vec2, fitting: f32) -> Option<Rect> {
        self.fitting = fitting;
        self.square.take_if(|square| *square <= fitting);
        let square = self.square?.round();
        let half = (view.size() / square / 2.0).min(squares / 2.0);
        let centre = self.centre.unwrap_or(squares / 2.0).clamp(half, squares - half);
        self.centre = Some(centre);
        Some(Rect::from_min_size((view.center() - centre * square).round(), squares * square))
    }

    /// Moves as little as brings a square into the view, with its neighbours.
    pub fn bring_into(&mut self, view: Rect, square: Vec2) {
        if let (Some(side), Some(centre)) = (self.square, &mut self.centre) {
            let reach = (view.size() / side / 2.0 - Vec2::splat(1.0)).max(Vec2::ZERO);
            *centre = centre.clamp(square - reach, square + reach);
        }
    }

    /// A pinch magnifies, and a drag moves the board.
    pub fn follow_fingers(&mut self, board: &Response) {
        let pinch = if board.contains_pointer() { board.ctx.input(|input| input.multi_touch()) } else { None };
        if let Some(pinch) = pinch {
            self.square = Some((self.square.unwrap_or(self.fitting) * pinch.zoom_delta).min(LARGEST));
            self.is_for_word = false;
        }
        if let (Some(side), Some(centre)) = (self.square, &mut self.centre) {
            *centre -= board.drag_delta() / side;
        }
    }
}
