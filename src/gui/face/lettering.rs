//! The printing on the face: letters from the font, and the signs that no font draws as the factory did.

use std::f32::consts::TAU;

use egui::text::LayoutJob;
use egui::{Color32, FontFamily, FontId, Pos2, TextFormat, Vec2, pos2, vec2};

use super::canvas::Canvas;

/// The height of a DejaVu capital, as a share of the font's size.
const CAPITAL: f32 = 0.73;

/// How something is printed. `size` is the font's, in millimetres.
#[derive(Clone)]
pub struct Ink {
    pub family: FontFamily,
    pub size: f32,
    pub colour: Color32,
    /// The width of a drawn sign's strokes, as a share of the size.
    pub weight: f32,
}

enum Piece {
    Letters(String),
    Raised(&'static str),
    Sign(char),
}

impl Ink {
    /// Prints `label` around `centre`. An arrow and a line break at its start put the arrow above the rest.
    pub fn print(&self, canvas: &Canvas, centre: Pos2, label: &str) {
        let Some((arrow, label)) = label.split_once('\n') else {
            return self.print_line(canvas, centre, label);
        };
        let half = vec2((self.width(canvas, label) * 0.45).max(self.size * 0.5), 0.0);
        let half = if arrow == "←" { -half } else { half };
        let above = centre - vec2(0.0, self.size * 0.5);
        self.arrow(canvas, above - half, above + half);
        let drop = if label.starts_with('°') { 0.14 } else { 0.26 };
        self.print_line(canvas, centre + vec2(0.0, self.size * drop), label);
    }

    pub fn width(&self, canvas: &Canvas, label: &str) -> f32 {
        let line = label.rsplit('\n').next().unwrap_or(label);
        pieces(line).iter().map(|piece| self.advance(canvas, piece)).sum()
    }

    fn print_line(&self, canvas: &Canvas, centre: Pos2, label: &str) {
        let mut left = centre.x - self.width(canvas, label) / 2.0;
        let baseline = centre.y + self.size * CAPITAL / 2.0;
        for piece in pieces(label) {
            let advance = self.advance(canvas, &piece);
            match piece {
                Piece::Letters(text) => self.letters(canvas, pos2(left, baseline), &text),
                Piece::Raised(text) => self.small().letters(canvas, pos2(left, baseline - self.size * 0.38), text),
                Piece::Sign(sign) => self.sign(canvas, pos2(left + advance / 2.0, centre.y), sign),
            }
            left += advance;
        }
    }

    fn small(&self) -> Self {
        Self { size: self.size * 0.72, ..self.clone() }
    }

    fn layout(&self, canvas: &Canvas, text: &str) -> std::sync::Arc<egui::Galley> {
        // Coarse sizes keep the glyph atlas from filling while the window is dragged larger.
        let font = FontId::new((self.size * canvas.scale * 2.0).round().max(2.0) / 2.0, self.family.clone());
        let extra_letter_spacing = if self.family == FontFamily::Proportional { 0.0 } else { font.size * 0.04 };
        let format = TextFormat { extra_letter_spacing, ..TextFormat::simple(font, self.colour) };
        canvas.painter.layout_job(LayoutJob::single_section(text.to_owned(), format))
    }

    fn advance(&self, canvas: &Canvas, piece: &Piece) -> f32 {
        match piece {
            Piece::Letters(text) => self.layout(canvas, text).size().x / canvas.scale,
            Piece::Raised(text) => self.small().layout(canvas, text).size().x / canvas.scale,
            Piece::Sign('↑' | '↓') => self.size * 0.6,
            Piece::Sign('°') => self.size * 0.58,
            Piece::Sign('′') => self.size * 0.36,
            Piece::Sign('″') => self.size * 0.62,
            Piece::Sign('→') => self.size * 0.85,
            Piece::Sign(_) => self.size,
        }
    }

    fn letters(&self, canvas: &Canvas, start: Pos2, text: &str) {
        let galley = self.layout(canvas, text);
        let ascent = galley.rows.first().and_then(|row| row.glyphs.first()).map_or(0.0, |glyph| glyph.pos.y);
        canvas.painter.galley(canvas.to_screen(start) - vec2(0.0, ascent), galley, self.colour);
    }

    fn sign(&self, canvas: &Canvas, centre: Pos2, sign: char) {
        let at = |x: f32, y: f32| centre + vec2(x, y) * self.size;
        let stroke = |points: &[(f32, f32)]| {
            canvas.line(points.iter().map(|&(x, y)| at(x, y)), self.size * self.weight, self.colour);
        };
        let arc = |radius: f32, from: f32, turns: f32| {
            let point = |step: u8| Vec2::angled((from + turns * f32::from(step) / 24.0) * TAU) * radius;
            stroke(&(0..=24).map(point).map(|point| (point.x, point.y)).collect::<Vec<_>>());
        };
        match sign {
            '→' => self.arrow(canvas, at(-0.36, 0.06), at(0.4, 0.06)),
            '↑' => self.arrow(canvas, at(0.03, 0.38), at(0.03, -0.44)),
            '↓' => self.arrow(canvas, at(0.03, -0.42), at(0.03, 0.42)),
            '↔' => {
                self.arrow(canvas, centre, at(0.72, 0.0));
                self.arrow(canvas, centre, at(-0.72, 0.0));
            }
            '·' => canvas.disc(centre, self.size * 0.13, self.colour),
            '√' => stroke(&[(-0.6, 0.02), (-0.44, -0.05), (-0.25, 0.36), (0.0, -0.4), (0.62, -0.4)]),
            '∧' => stroke(&[(-0.3, 0.36), (0.0, -0.32), (0.3, 0.36)]),
            '∨' => stroke(&[(-0.3, -0.36), (0.0, 0.32), (0.3, -0.36)]),
            '°' => arc(0.18, 0.0, 1.02),
            '′' => stroke(&[(0.09, -0.24), (-0.05, 0.22)]),
            '″' => [-0.09, 0.14].into_iter().for_each(|x| stroke(&[(x + 0.09, -0.24), (x - 0.05, 0.22)])),
            '⊕' => {
                arc(0.38, 0.0, 1.02);
                stroke(&[(-0.38, 0.0), (0.38, 0.0)]);
                stroke(&[(0.0, -0.38), (0.0, 0.38)]);
            }
            _ => {
                arc(0.38, -0.1, 0.78);
                self.arrow(canvas, at(-0.2, -0.33), at(0.16, -0.46));
            }
        }
    }

    fn arrow(&self, canvas: &Canvas, from: Pos2, tip: Pos2) {
        let along = (tip - from).normalized() * self.size;
        let (neck, barb) = (tip - along * 0.36, along.rot90() * (0.09 + self.weight * 0.75));
        canvas.line([from, neck + along * 0.05], self.size * self.weight * 0.85, self.colour);
        canvas.fill(&[tip, neck - barb, neck + barb], 0.0, |_| self.colour);
    }
}

fn pieces(label: &str) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for letter in label.chars() {
        match (letter, pieces.last_mut()) {
            ('→' | '↑' | '↓' | '↔' | '·' | '√' | '∧' | '∨' | '⊕' | '↻' | '°' | '′' | '″', _) => {
                pieces.push(Piece::Sign(letter))
            }
            ('ˣ', _) => pieces.push(Piece::Raised("x")),
            ('ʸ', _) => pieces.push(Piece::Raised("y")),
            ('²', _) => pieces.push(Piece::Raised("2")),
            ('⁻', _) => pieces.push(Piece::Raised("-")),
            ('¹', _) => pieces.push(Piece::Raised("1")),
            (_, Some(Piece::Letters(text))) => text.push(letter),
            _ => pieces.push(Piece::Letters(letter.into())),
        }
    }
    pieces
}
