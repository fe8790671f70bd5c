//! Reads a finger's strokes across the board as the arrow keys.

use egui::{Key, Response, Vec2};

/// In points.
const SHORTEST: f32 = 16.0;

#[derive(Default)]
pub struct Swipe {
    travelled: Vec2,
}

impl Swipe {
    /// A finger that stays down and turns gives one arrow after another.
    pub fn read(&mut self, board: &Response) -> Option<Key> {
        if !board.dragged() {
            self.travelled = Vec2::ZERO;
            return None;
        }
        if board.drag_started() {
            self.travelled = board.total_drag_delta().unwrap_or_default();
        } else {
            self.travelled += board.drag_delta();
        }
        if self.travelled.length() < SHORTEST {
            return None;
        }
        let Vec2 { x, y } = std::mem::take(&mut self.travelled);
        Some(match x.abs() > y.abs() {
            true if x < 0.0 => Key::ArrowLeft,
            true => Key::ArrowRight,
            false if y < 0.0 => Key::ArrowUp,
            false => Key::ArrowDown,
        })
    }
}
