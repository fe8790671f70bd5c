//! Draws the flowchart, lit where the program is and where it has been.

use egui::{Align2, Color32, FontId, Pos2, Rect, Role, ScrollArea, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo};

use super::lights::Lights;
use crate::analysis::explain::chart::{Chart, FONT_SIZE, Point, SMALL_FONT_SIZE, head};
use crate::diagnostic::printable;
use crate::gui::closures::describe;
use crate::gui::theme::Palette;

/// A narrow panel shrinks the chart this far, and then scrolls it.
const SMALLEST_SCALE: f32 = 0.8;

/// Gives the first step of the shape that was clicked.
pub fn show(ui: &mut Ui, chart: &Chart, lights: &Lights) -> Option<usize> {
    let room = ui.available_width() - ui.spacing().scroll.allocated_width();
    // Whole tenths, or each width of the panel would need fonts of its own.
    let scale = ((room / chart.size[0] * 10.0).floor() / 10.0).clamp(SMALLEST_SCALE, 1.0);
    let area = ScrollArea::both().id_salt("flowchart").auto_shrink(false);
    let shown = area.show(ui, |ui| {
        let size = Vec2::from(chart.size) * scale;
        let (_, whole) = ui.allocate_space(size.max(Vec2::new(room, 0.0)));
        let origin = whole.min + Vec2::new((whole.width() - size.x) / 2.0, 0.0);
        paint(ui, chart, lights, scale, &|point: Point| origin + Vec2::from(point) * scale)
    });
    shown.inner
}

fn paint(ui: &Ui, chart: &Chart, lights: &Lights, scale: f32, at: &dyn Fn(Point) -> Pos2) -> Option<usize> {
    let (palette, visuals, painter) = (Palette::of(ui), ui.visuals(), ui.painter());
    let placed = |points: &[Point]| points.iter().copied().map(at).collect::<Vec<_>>();
    let thin = Stroke::new(1.0, visuals.weak_text_color());
    for arrow in &chart.arrows {
        painter.line(placed(arrow), thin);
        painter.add(Shape::convex_polygon(placed(&head(arrow)), thin.color, Stroke::NONE));
    }
    for (point, words) in &chart.captions {
        painter.text(at(*point), Align2::LEFT_CENTER, words, FontId::monospace(SMALL_FONT_SIZE * scale), thin.color);
    }
    let mut clicked = None;
    for (index, shape) in chart.shapes.iter().enumerate() {
        let rect = Rect::from_center_size(at(shape.centre), Vec2::from(shape.size) * scale);
        let is_current = lights.is_at(&shape.steps);
        if lights.is_sought(&shape.steps) {
            ui.scroll_to_rect(rect.expand2(Vec2::new(0.0, 50.0)), None);
        }
        if !ui.is_rect_visible(rect) {
            continue;
        }
        let fill = match lights.heat(&shape.steps) {
            _ if is_current => lights.current_colour,
            Some(heat) => palette.card.lerp_to_gamma(palette.accent, 0.08 + 0.2 * heat),
            None => palette.card,
        };
        let stroke = if is_current { Stroke::new(2.0, palette.accent) } else { thin };
        painter.add(Shape::convex_polygon(placed(&shape.corners()), fill, stroke));
        shape.bars().iter().for_each(|bar| _ = painter.line(placed(bar), stroke));
        let ink: Color32 = visuals.strong_text_color();
        for (point, line) in shape.placed_lines() {
            painter.text(at(point), Align2::LEFT_CENTER, printable(line), FontId::monospace(FONT_SIZE * scale), ink);
        }
        let response = ui.interact(rect, ui.scope_id().with(index), Sense::CLICK);
        let name = || format!("{}{}", if is_current { "▶ " } else { "" }, shape.lines.join(" "));
        describe(&response, &|| WidgetInfo::labeled(Role::Button, true, name()));
        if response.clicked() {
            clicked = shape.steps.as_ref().map(|steps| *steps.start());
        }
    }
    clicked
}
