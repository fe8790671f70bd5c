//! Writes a flowchart as SVG, black on white.

use std::fmt::Write;

use super::chart::{Chart, FONT_SIZE, Point, SMALL_FONT_SIZE, head};
use crate::diagnostic::printable;

impl Chart {
    pub fn to_svg(&self, title: &str) -> String {
        let [width, height] = self.size.map(f32::ceil);
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"DejaVu Sans Mono, Consolas, monospace\">\n\
             <title>{}</title>\n<rect width=\"{width}\" height=\"{height}\" fill=\"white\"/>\n",
            escaped(title),
        );
        for arrow in &self.arrows {
            _ = writeln!(svg, "<polyline points=\"{}\" fill=\"none\" stroke=\"black\"/>", listed(arrow));
            _ = writeln!(svg, "<polygon points=\"{}\"/>", listed(&head(arrow)));
        }
        for shape in &self.shapes {
            _ = writeln!(svg, "<polygon points=\"{}\" fill=\"white\" stroke=\"black\"/>", listed(&shape.corners()));
            for bar in shape.bars() {
                _ = writeln!(svg, "<polyline points=\"{}\" stroke=\"black\"/>", listed(&bar));
            }
            svg.extend(shape.placed_lines().map(|(at, line)| words(at, line, FONT_SIZE)));
        }
        svg.extend(self.captions.iter().map(|(at, caption)| words(*at, caption, SMALL_FONT_SIZE)));
        svg + "</svg>\n"
    }
}

fn listed(points: &[Point]) -> String {
    points.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}

fn words([x, y]: Point, line: &str, size: f32) -> String {
    let (baseline, line) = (y + 0.35 * size, escaped(line));
    format!("<text x=\"{x:.1}\" y=\"{baseline:.1}\" font-size=\"{size}\" xml:space=\"preserve\">{line}</text>\n")
}

fn escaped(words: &str) -> String {
    printable(words).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
