//! Paints a package's pictures into textures, each once for the size at which it is shown.

use std::collections::HashMap;

use egui::{Color32, ColorImage, Rect, TextureHandle, TextureOptions, Ui, pos2};

use super::shapes::colour;
use crate::game::Placed;
use crate::gui::theme::Palette;
use crate::package::board::Colour;
use crate::package::picture::{HALF_SIDE, Picture};

/// In pixels. A larger picture is stretched.
const LARGEST_SIDE: usize = 96;
/// Along each side of a pixel.
const SAMPLES: usize = 3;
const MOST_TEXTURES: usize = 1_000;
/// In samples times discs and corners. What is left over waits for the next frame.
const WORK_IN_A_FRAME: usize = 10_000_000;
const FACINGS: [[f32; 2]; 4] = [[0.0, -1.0], [-1.0, 0.0], [0.0, 1.0], [1.0, 0.0]];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Look {
    picture: usize,
    frame: usize,
    facing: u8,
    tint: Colour,
    side: usize,
}

#[derive(Default)]
pub struct Textures {
    painted: HashMap<Look, TextureHandle>,
    work_done: usize,
}

impl Textures {
    pub fn begin_frame(&mut self) {
        self.work_done = 0;
        if self.painted.len() > MOST_TEXTURES {
            self.painted.clear();
        }
    }

    pub fn draw(&mut self, ui: &Ui, place: Rect, (index, picture): (usize, &Picture), frame: usize, mark: &Placed) {
        let side = ((place.width() * ui.pixels_per_point()) as usize).next_multiple_of(4).clamp(4, LARGEST_SIDE);
        let tint = mark.colour.unwrap_or(Colour(Palette::of(ui).accent.to_array()));
        let look = Look { picture: index, frame, facing: mark.facing, tint, side };
        if !self.painted.contains_key(&look) {
            if self.work_done > WORK_IN_A_FRAME {
                ui.ctx().request_repaint();
                return;
            }
            self.work_done += (side * SAMPLES).pow(2) * picture.complexity().max(1);
            self.painted.insert(look, ui.ctx().load_texture("picture", paint(picture, look), TextureOptions::LINEAR));
        }
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        ui.painter().image(self.painted[&look].id(), place, whole, Color32::WHITE);
    }
}

fn paint(picture: &Picture, look: Look) -> ColorImage {
    let facing = FACINGS[usize::from(look.facing) % FACINGS.len()];
    let coordinate = |sample: usize| ((sample as f32 + 0.5) / (look.side * SAMPLES) as f32 * 2.0 - 1.0) * HALF_SIDE;
    let pixel = |index: usize| {
        let mut sum = [0; 4];
        for sample in 0..SAMPLES * SAMPLES {
            let x = coordinate(index % look.side * SAMPLES + sample % SAMPLES);
            let y = coordinate(index / look.side * SAMPLES + sample / SAMPLES);
            let found = picture.colour_at([x, y], look.frame, facing, look.tint).map_or(Color32::TRANSPARENT, colour);
            for (total, part) in sum.iter_mut().zip(found.to_array()) {
                *total += usize::from(part);
            }
        }
        let [red, green, blue, opacity] = sum.map(|total| (total / (SAMPLES * SAMPLES)) as u8);
        Color32::from_rgba_premultiplied(red, green, blue, opacity)
    };
    ColorImage::new([look.side; 2], (0..look.side * look.side).map(pixel).collect())
}
