//! The arrows in the margin that lead from each jump to its target.

use egui::{Pos2, Shape, Stroke, Ui, vec2};

use crate::gui::theme::Palette;
use crate::gui::workbench::widgets::ROW_HEIGHT;

const LANES: usize = 7;
const LANE_WIDTH: f32 = 4.0;
const HEAD: f32 = 5.0;

#[derive(Clone, Copy)]
pub struct Arrow {
    pub from: usize,
    pub to: usize,
    pub lit: bool,
}

impl Arrow {
    fn crosses(self, other: Self) -> bool {
        self.from.min(self.to) <= other.from.max(other.to) && other.from.min(other.to) <= self.from.max(self.to)
    }
}

/// `origin` is where an arrow to the first row would point. With no lane left, only a lit arrow is drawn.
pub fn paint(ui: &Ui, origin: Pos2, mut arrows: Vec<Arrow>) {
    arrows.sort_by_key(|arrow| arrow.from.abs_diff(arrow.to));
    let mut placed: Vec<(Arrow, usize)> = Vec::new();
    for arrow in arrows {
        let is_free = |lane: &usize| !placed.iter().any(|(other, taken)| taken == lane && other.crosses(arrow));
        placed.extend((0..LANES).find(is_free).or(arrow.lit.then_some(LANES)).map(|lane| (arrow, lane)));
    }
    placed.sort_by_key(|(arrow, _)| arrow.lit);
    let faint = ui.visuals().weak_text_color().lerp_to_gamma(ui.visuals().panel_fill, 0.45);
    for (arrow, lane) in placed {
        let stroke = if arrow.lit { Stroke::new(1.5, Palette::of(ui).accent) } else { Stroke::new(1.0, faint) };
        let [tail, tip] = [arrow.from, arrow.to].map(|cell| origin + vec2(0.0, cell as f32 * ROW_HEIGHT));
        let (tail, out) = (tail + vec2(0.0, 3.0), vec2(HEAD + 3.0 + lane as f32 * LANE_WIDTH, 0.0));
        ui.painter().line(vec![tail, tail - out, tip - out, tip - vec2(HEAD, 0.0)], stroke);
        let head = vec![tip, tip + vec2(-HEAD, 3.0), tip + vec2(-HEAD, -3.0)];
        ui.painter().add(Shape::convex_polygon(head, stroke.color, Stroke::NONE));
    }
}
