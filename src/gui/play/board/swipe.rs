//! Reads a finger's strokes across the board as the arrow keys.

use egui::{Event, Key, Pos2, Response, Vec2};

/// In points.
const SHORTEST: f32 = 16.0;

#[derive(Default)]
pub struct Swipe {
    /// Where the stroke began, while a finger that came down on the board stays down.
    from: Option<Pos2>,
}

impl Swipe {
    /// A finger that stays down and turns gives one arrow after another. A flick may begin and end within one slow
    /// frame, where egui sees no drag, so this reads the events.
    pub fn read(&mut self, board: &Response) -> Option<Key> {
        let is_on_board = |&point: &Pos2| {
            board.interact_rect.contains(point)
                && board.ctx.layer_id_at(point).is_none_or(|layer| layer == board.layer_id)
        };
        let mut arrow = None;
        for event in board.ctx.input(|input| input.events.clone()) {
            match (event, self.from) {
                (Event::PointerButton { pos, pressed, .. }, _) => {
                    self.from = pressed.then_some(pos).filter(is_on_board)
                }
                (Event::PointerMoved(to), Some(from)) if from.distance(to) >= SHORTEST => {
                    arrow = Some(arrow_along(to - from));
                    self.from = Some(to);
                }
                (Event::PointerGone, _) => self.from = None,
                _ => {}
            }
        }
        arrow
    }
}

fn arrow_along(Vec2 { x, y }: Vec2) -> Key {
    match x.abs() > y.abs() {
        true if x < 0.0 => Key::ArrowLeft,
        true => Key::ArrowRight,
        false if y < 0.0 => Key::ArrowUp,
        false => Key::ArrowDown,
    }
}
