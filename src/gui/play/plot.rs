//! Charts of registers from stop to stop: one for each series, over a shared axis.

use egui::{Align2, FontId, Rangef, Rect, Role, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};

use super::board::shapes::colour;
use crate::expression::show as number;
use crate::gui::closures::describe;
use crate::gui::theme::Palette;
use crate::gui::translations::Translations;
use crate::package::board::Plot;

const LEFT: f32 = 44.0;
const TITLE: f32 = 19.0;
const FOOT: f32 = 14.0;
/// Of one series, with its title.
const HEIGHTS: Rangef = Rangef { min: 46.0, max: 180.0 };

/// A range that starts and ends on round numbers and takes in zero.
struct Axis {
    low: f64,
    high: f64,
    step: f64,
}

impl Axis {
    fn over(values: impl Iterator<Item = f64>, divisions: f64) -> Self {
        let (low, high) = values.fold((0.0_f64, 0.0_f64), |(low, high), value| (low.min(value), high.max(value)));
        let (low, high) = (low.max(-1e99), high.min(1e99));
        let high = if high - low < 1e-99 { low + 1.0 } else { high };
        let rough = (high - low) / divisions;
        let power = 10_f64.powf(rough.log10().floor());
        let step = power * [1.0, 2.0, 5.0].into_iter().find(|factor| power * factor >= rough).unwrap_or(10.0);
        Self { low: (low / step).floor() * step, high: (high / step).ceil() * step, step }
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        (0..=((self.high - self.low) / self.step).round() as u8).map(|tick| self.low + f64::from(tick) * self.step)
    }

    fn place(&self, value: f64, along: Rangef) -> f32 {
        egui::lerp(along, ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0) as f32)
    }
}

pub fn least_height(plot: &Plot) -> f32 {
    plot.series.len() as f32 * HEIGHTS.min + FOOT
}

pub fn show(ui: &mut Ui, words: &Translations, plot: &Plot, lines: &[Vec<[f64; 2]>], height: f32) {
    let each = ((height - FOOT) / lines.len().max(1) as f32).clamp(HEIGHTS.min, HEIGHTS.max);
    let (whole, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), each * lines.len() as f32 + FOOT), Sense::hover());
    describe(&response, &|| WidgetInfo::labeled(Role::Image, true, words.get("game-plot")));
    let (painter, palette, weak) = (ui.painter(), Palette::of(ui), ui.visuals().weak_text_color());
    let (small, rule) = (FontId::proportional(9.5), Stroke::new(1.0, weak.gamma_multiply(0.25)));
    let across =
        Axis::over(lines.iter().flatten().map(|point| point[0]), if whole.width() < 200.0 { 2.0 } else { 5.0 });
    let width = Rangef::new(whole.left() + LEFT, whole.right() - 12.0);

    for (index, (series, points)) in plot.series.iter().zip(lines).enumerate() {
        let top = whole.top() + each * index as f32;
        let chart = Rect::from_x_y_ranges(width, top + TITLE..=top + each - 5.0);
        let (up, upward) = (
            Axis::over(points.iter().map(|point| point[1]), if each < 64.0 { 1.0 } else { 3.0 }),
            Rangef::new(chart.bottom(), chart.top()),
        );
        let ink = series.colour.map_or(palette.accent, colour);
        painter.rect_filled(chart, 2, palette.card);
        let (font, left) =
            (FontId::proportional(11.0), if whole.width() < 200.0 { whole.left() } else { chart.left() });
        let title = painter.text(pos2(left, top), Align2::LEFT_TOP, words.text(&series.name.0), font.clone(), ink);
        let along = painter.layout_no_wrap(format!("{} →", words.text(&plot.x.name.0)), font, weak);
        if index == 0 && title.right() + along.size().x < chart.right() {
            painter.galley(pos2(chart.right() - along.size().x, top), along, weak);
        }
        across.ticks().for_each(|tick| _ = painter.vline(across.place(tick, width), chart.y_range(), rule));
        for tick in up.ticks() {
            let y = up.place(tick, upward);
            painter.hline(width, y, rule);
            painter.text(pos2(chart.left() - 4.0, y), Align2::RIGHT_CENTER, number(Some(tick)), small.clone(), weak);
        }
        let path: Vec<_> = points.iter().map(|&[x, y]| pos2(across.place(x, width), up.place(y, upward))).collect();
        path.windows(2).for_each(|pair| _ = painter.line_segment([pair[0], pair[1]], Stroke::new(1.8, ink)));
        path.iter().for_each(|&point| _ = painter.circle_filled(point, 2.0, ink));
        path.last().map(|&point| painter.circle_filled(point, 3.8, ink));
    }
    for tick in across.ticks() {
        let at = pos2(across.place(tick, width), whole.bottom() - FOOT - 2.0);
        painter.text(at, Align2::CENTER_TOP, number(Some(tick)), small.clone(), weak);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_has_a_few_round_ticks_around_any_values() {
        let ticks = |values: &[f64]| {
            Axis::over(values.iter().copied(), 4.0).ticks().map(|tick| number(Some(tick))).collect::<Vec<_>>()
        };
        assert_eq!(ticks(&[130.0, 1_750.0]), ["0", "500", "1000", "1500", "2000"]);
        assert_eq!(ticks(&[-0.25, 0.1]), ["-0.3", "-0.2", "-0.1", "0", "0.1"]);
        assert_eq!(ticks(&[]), ["0", "0.5", "1"]);
        assert!(ticks(&[-1e308, 1e308]).len() < 8);
    }
}
