//! Shares the Game panel out, and the containers that the panels use.

use egui::{Align, Button, Color32, Frame, Layout, Margin, Rect, Stroke, Ui, UiBuilder, Vec2, vec2};

use crate::gui::dock::pages;
use crate::gui::theme::Palette;

const GAP: f32 = 4.0;
/// Of the column for the prompt and the controls, when it stands beside the board.
const SIDE_WIDTHS: std::ops::RangeInclusive<f32> = 215.0..=420.0;
/// However much the prompt and the controls want, the board keeps this much of the height.
const LEAST_BOARD_SHARE: f32 = 0.2;
/// Beside a board that is lower than this, the column wraps too much unless it is wider.
const LOW_ROOM: f32 = 320.0;

#[derive(Debug, PartialEq)]
pub struct Places {
    /// The gauges, and on a cramped screen the heading.
    pub gauges: Rect,
    pub board: Rect,
    /// The prompt, the controls and all that follows them.
    pub rest: Rect,
    pub is_side_by_side: bool,
}

/// Puts the rest below the board or beside it, whichever leaves the board larger.
///
/// `largest` is the board at the largest size that is of any use. `gauges_height` is asked for a width.
pub fn share(room: Rect, largest: Vec2, gauges_height: impl Fn(f32) -> f32, rest_height: f32) -> Places {
    let scale_within = |size: Vec2| (size / largest).min_elem().clamp(0.0, 1.0);
    let (gauges, below) = room.split_top_bottom_at_y(room.top() + gauges_height(room.width()));
    let height = (below.height() - rest_height - GAP).max(room.height() * LEAST_BOARD_SHARE);
    let stacked = scale_within(vec2(room.width(), height));
    let least_side = SIDE_WIDTHS.start().max(if room.height() < LOW_ROOM { room.width() / 2.0 } else { 0.0 });
    let beside = scale_within(room.size() - vec2(least_side + GAP, 0.0));
    if stacked >= beside {
        let (board, rest) = below.split_top_bottom_at_y(below.top() + largest.y * stacked);
        return Places { gauges, board, rest: rest.with_min_y(rest.top() + GAP), is_side_by_side: false };
    }
    let size = largest * beside;
    let side_width = (room.width() - size.x - GAP).min(*SIDE_WIDTHS.end());
    let used = Rect::from_center_size(room.center(), vec2(size.x + GAP + side_width, room.height()));
    let side = used.with_min_x(used.right() - side_width);
    let (gauges, rest) = side.split_top_bottom_at_y(side.top() + gauges_height(side_width));
    Places { gauges, board: Rect::from_min_size(used.min, size), rest, is_side_by_side: true }
}

/// A part of the panel that keeps its ids wherever it is put.
pub fn part(ui: &mut Ui, name: &str, place: Rect) -> Ui {
    ui.new_child(
        UiBuilder::new().scope_id(ui.scope_id().with(name)).max_rect(place).layout(Layout::top_down(Align::Min)),
    )
}

/// The greatest height that something has had at its present width. Room that is kept by it does not come and go, so
/// the board and the controls stay under the pointer.
#[derive(Clone, Copy, Default)]
pub struct Tallest {
    width: f32,
    pub height: f32,
}

impl Tallest {
    /// Nothing, if it has not been seen at this width.
    pub fn at(&self, width: f32) -> f32 {
        if (width - self.width).abs() > 10.0 { 0.0 } else { self.height }
    }

    pub fn note(&mut self, ui: &Ui, size: Vec2) {
        if (size.x - self.width).abs() > 10.0 || size.y > self.height + 0.5 {
            *self = Self { width: size.x, height: size.y };
            ui.ctx().request_repaint();
        }
    }
}

pub fn card<T>(ui: &mut Ui, edge: Option<Color32>, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let fill = Palette::of(ui).card;
    let frame = Frame::new().fill(fill).stroke(Stroke::new(1.0, edge.unwrap_or(fill))).corner_radius(7);
    let shown = frame
        .inner_margin(if is_enlarged(ui) { Margin::symmetric(3, 0) } else { Margin::symmetric(8, 5) })
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            contents(ui)
        });
    shown.inner
}

/// A small button with a sign for its caption. Gives whether it was clicked.
pub fn icon_button(ui: &mut Ui, is_enabled: bool, button: Button<'_>, name: &str) -> bool {
    let button = ui.add_enabled(is_enabled, button.min_size(Vec2::splat(icon_side(ui))));
    button.on_hover_text(name).on_disabled_hover_text(name).accessible_name(name).clicked()
}

pub fn is_enlarged(ui: &Ui) -> bool {
    pages::is_enlarged(ui.ctx())
}

pub fn icon_side(ui: &Ui) -> f32 {
    if is_enlarged(ui) {
        20.0
    } else if is_touch(ui) {
        32.0
    } else {
        24.0
    }
}

/// The least that a game's button measures.
pub fn button_size(ui: &Ui) -> Vec2 {
    vec2(icon_side(ui) + 6.0, if is_enlarged(ui) { 18.0 } else { (icon_side(ui) * 1.1).round() })
}

/// Whether the player may be using a finger, which needs larger targets than a pointer and has no keys.
pub fn is_touch(ui: &Ui) -> bool {
    ui.input(|input| input.has_touch_screen()) || pages::are_in_use(ui.ctx())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board_in(width: f32, height: f32, rest_height: f32) -> (f32, bool) {
        let room = Rect::from_min_size(egui::Pos2::ZERO, vec2(width, height));
        let places = share(room, Vec2::splat(900.0), |_| 30.0, rest_height);
        assert!(room.contains_rect(places.board) && !places.board.intersects(places.rest), "{places:?}");
        (places.board.height().round(), places.is_side_by_side)
    }

    #[test]
    fn the_board_takes_the_room_that_the_rest_leaves() {
        assert_eq!(board_in(450.0, 470.0, 130.0), (306.0, false));
        assert_eq!(board_in(370.0, 640.0, 130.0), (370.0, false));
        assert_eq!(board_in(780.0, 550.0, 130.0), (550.0, true));
        assert_eq!(board_in(200.0, 400.0, 900.0), (80.0, false));
        assert_eq!(board_in(3_000.0, 2_000.0, 130.0), (900.0, false));
    }
}
