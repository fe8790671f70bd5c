//! Draws the vacuum fluorescent tube, ИЛЦ2-12/8Л.

use egui::{Color32, Pos2, Rect, Vec2, pos2, vec2};

use super::afterglow::Glow;
use super::canvas::{Canvas, area};
use crate::gui::theme::rgb;
use crate::machine::Display;

/// The tube behind the glass.
pub const TUBE: Rect = area(5.4, 9.5, 74.6, 31.0);

/// Segments a to g of each code, from the lowest bit.
const SEGMENTS: [u8; 16] =
    [0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F, 0x40, 0x38, 0x39, 0x31, 0x79, 0x00];
const MIDDLE: u8 = 0x40;
const LETTER_E: u8 = 0xE;

/// The real digits are 2.4 × 4.3 mm at a pitch of 3.8. A screen has coarser grain than the eye, so ours are larger.
const ENLARGED: f32 = 1.42;
const DIGIT: Vec2 = vec2(2.4 * ENLARGED, 4.3 * ENLARGED);
const PITCH: f32 = 3.8 * ENLARGED;
const SLANT: f32 = 0.13;

const PHOSPHOR: Color32 = rgb(0x8CFFE0);
/// With no alpha, these add their light to what lies beneath.
const HALO: Color32 = Color32::from_rgba_premultiplied(6, 92, 72, 0);
const BLOOM: Color32 = Color32::from_rgba_premultiplied(0, 20, 16, 0);
/// The mesh in front of each place, and the cathode wires that cross them all.
const GRID: Color32 = Color32::from_rgba_premultiplied(3, 5, 5, 0);
const FILAMENT: Color32 = Color32::from_rgba_premultiplied(9, 7, 5, 0);
const UNLIT: Color32 = Color32::from_rgba_premultiplied(7, 13, 11, 0);

/// The MK-52's controller lights the middle segment of every place while it works, which `is_barred` says.
pub fn draw(canvas: &Canvas, glow: Glow, turbo: bool, is_barred: bool) {
    canvas.blurred(TUBE, 2.4, 1.3, Color32::from_rgba_unmultiplied(3, 12, 11, 215));
    canvas.plate(area(8.0, TUBE.bottom() + 0.2, 72.0, TUBE.bottom() + 0.45), 0.1, Color32::from_white_alpha(9));

    let first = pos2(TUBE.center().x - PITCH * 5.5 - 0.3, TUBE.center().y + 0.9);
    for place in 0..Display::PLACES {
        let digit = Digit { centre: first + vec2(PITCH * place as f32, 0.0), size: DIGIT };
        canvas.plate(Rect::from_center_size(digit.centre + vec2(0.3, 0.0), vec2(PITCH - 0.45, 9.4)), 0.5, GRID);
        digit.paint(canvas, 0xFF, 0.0, UNLIT);
        match glow {
            Glow::Dark => {}
            Glow::Lit { display, brightness } => {
                let code = SEGMENTS[usize::from(display.codes[place] & 0xF)] | if is_barred { MIDDLE } else { 0 };
                digit.light(canvas, code | u8::from(display.points[place]) << 7, brightness);
            }
            // The two places for signs never show more than a dash.
            Glow::Blur => digit.light(canvas, if place % 9 == 0 { MIDDLE } else { 0xFF }, 0.17),
        }
    }
    for height in [-1.7, 1.7] {
        let wire = |x: f32| pos2(x, first.y + height);
        canvas.line([wire(TUBE.left() + 1.0), wire(TUBE.right() - 1.0)], 0.05, FILAMENT);
    }
    if turbo {
        let mark = Digit { centre: TUBE.left_top() + vec2(3.3, 3.5), size: DIGIT * 0.5 };
        mark.light(canvas, SEGMENTS[usize::from(LETTER_E)], 1.0);
    }
}

struct Digit {
    centre: Pos2,
    size: Vec2,
}

impl Digit {
    /// `segments` has a to g from the lowest bit, then the point.
    fn light(&self, canvas: &Canvas, segments: u8, brightness: f32) {
        let share = segments.count_ones() as f32 / 5.0;
        let around = Rect::from_center_size(self.centre, self.size * vec2(1.7, 1.35));
        canvas.blurred(around, 0.0, self.size.x * 1.45, BLOOM.gamma_multiply(brightness * share.min(1.0)));
        for (spread, strength) in [(1.1, 0.22), (0.45, 0.5)] {
            self.paint(canvas, segments, spread, HALO.gamma_multiply(brightness * strength));
        }
        self.paint(canvas, segments, 0.0, PHOSPHOR.gamma_multiply(brightness));
    }

    fn paint(&self, canvas: &Canvas, segments: u8, spread: f32, colour: Color32) {
        let half = self.size.x * 0.082;
        let (x, y) = (self.size.x / 2.0 - half, self.size.y / 2.0 - half);
        let corners = [(-x, -y), (x, -y), (x, 0.0), (x, y), (-x, y), (-x, 0.0)].map(Vec2::from);
        let slanted = |offset: Vec2| self.centre + vec2(offset.x - offset.y * SLANT, offset.y);
        let spread = spread * self.size.x / DIGIT.x;
        for segment in (0..7).filter(|segment| segments >> segment & 1 == 1) {
            let (from, to) = if segment == 6 { (5, 2) } else { (segment, (segment + 1) % 6) };
            let along = (corners[to] - corners[from]).normalized();
            let (gap, thick) = (along * (half * 0.4 - spread * 0.7), half + spread / 2.0);
            let (start, end) = (corners[from] + gap, corners[to] - gap);
            let (taper, side) = (along * thick, along.rot90() * thick);
            let outline =
                [start, start + taper + side, end - taper + side, end, end - taper - side, start + taper - side];
            canvas.fill(&outline.map(slanted), spread, |_| colour);
        }
        if segments >> 7 == 1 {
            let centre = slanted(vec2(x + half * 4.4, y + half * 1.2));
            let rim = |step: usize| centre + Vec2::angled(step as f32 * 0.628) * (half * 1.45 + spread / 2.0);
            canvas.fill(&std::array::from_fn::<_, 10, _>(rim), spread, |_| colour);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_code_lights_the_segments_of_the_real_tube() {
        let real = "abcdef,bc,abdeg,abcdg,bcfg,acdfg,acdefg,abc,abcdefg,abcdfg,g,def,adef,aef,adefg,";
        let named = |bits: u8| ('a'..='g').zip(0..).filter(|(_, bit)| bits >> bit & 1 == 1).map(|lit| lit.0).collect();
        assert_eq!(SEGMENTS.map::<_, String>(named).join(","), real);
    }
}
