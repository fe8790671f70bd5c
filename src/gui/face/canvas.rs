//! Paints in the millimetres of the real case, so that the face is sharp at any size.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use egui::{Color32, Id, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};

/// The real case, in millimetres.
pub const CASE: Vec2 = vec2(80.0, 170.0);

/// A painter whose unit is the millimetre and whose origin is the case's upper left corner.
pub struct Canvas {
    pub painter: Painter,
    origin: Pos2,
    /// Points to the millimetre.
    pub scale: f32,
    /// How far in from its edge a shape is filled, if not all the way.
    depth: Option<f32>,
}

impl Canvas {
    /// Puts `part` of the case in the middle of `room`, as large as it fits.
    pub fn fit(painter: Painter, room: Rect, part: Rect) -> Self {
        let scale = (room.size() / part.size()).min_elem().max(0.5);
        Self { painter, origin: (room.center() - part.center().to_vec2() * scale).round(), scale, depth: None }
    }

    /// Paints everything this many millimetres to the right and lower.
    pub fn moved(&self, by: Vec2) -> Self {
        Self { painter: self.painter.clone(), origin: (self.origin + by * self.scale).round(), ..*self }
    }

    /// Paints everything so many times larger, about the origin.
    pub fn zoomed(&self, times: f32) -> Self {
        Self { painter: self.painter.clone(), scale: self.scale * times, ..*self }
    }

    /// For large shapes whose middles will be covered. A computer with no graphics card pays for every pixel.
    pub fn edges_only(&self, depth: f32) -> Self {
        Self { painter: self.painter.clone(), depth: Some(depth), ..*self }
    }

    /// Repeats the shapes that `draw` made last time, unless they have moved or `look` has changed. Working them all
    /// out would take half of a frame's time. Text cannot be kept, because its glyphs may move in their texture.
    pub fn remembered<L: Clone + PartialEq + Send + Sync + 'static>(&self, id: Id, look: L, draw: impl FnOnce()) {
        let (ctx, layer) = (self.painter.ctx(), self.painter.layer_id());
        let key = (self.origin, self.scale, self.painter.pixels_per_point(), look);
        match ctx.data(|data| data.get_temp::<((Pos2, f32, f32, L), Arc<[Shape]>)>(id)) {
            Some((old, shapes)) if old == key => self.painter.extend(shapes.iter().cloned()),
            _ => {
                let first = ctx.graphics_mut(|layers| layers.entry(layer).next_idx().0);
                draw();
                let shapes: Arc<[Shape]> = ctx.graphics_mut(|layers| {
                    layers.entry(layer).all_entries().skip(first).map(|entry| entry.shape.clone()).collect()
                });
                ctx.data_mut(|data| data.insert_temp(id, (key, shapes)));
            }
        }
    }

    pub fn to_screen(&self, point: Pos2) -> Pos2 {
        self.origin + point.to_vec2() * self.scale
    }

    pub fn rect_to_screen(&self, rect: Rect) -> Rect {
        Rect::from_min_max(self.to_screen(rect.min), self.to_screen(rect.max))
    }

    /// The size of one pixel of the screen.
    pub fn pixel(&self) -> f32 {
        1.0 / (self.scale * self.painter.pixels_per_point())
    }

    /// A rounded rectangle of one colour.
    pub fn plate(&self, rect: Rect, radius: f32, colour: Color32) {
        self.shaded(rect, radius, colour, colour);
    }

    /// A rounded rectangle whose colour runs from top to bottom. Its edges fall on whole pixels.
    pub fn shaded(&self, rect: Rect, radius: f32, top: Color32, bottom: Color32) {
        let pixel = self.pixel();
        let snap = |point: Pos2| (point / pixel).round() * pixel;
        let rect = Rect::from_min_max(snap(rect.min), snap(rect.max).max(snap(rect.min) + Vec2::splat(pixel)));
        let colour = |point: Pos2| top.lerp_to_gamma(bottom, ((point.y - rect.top()) / rect.height()).clamp(0.0, 1.0));
        self.fill(&rounded(rect, radius, pixel), 0.0, colour);
    }

    /// A shadow or a glow. Three layers of different softness make its edge fall off in a curve.
    pub fn blurred(&self, rect: Rect, radius: f32, blur: f32, colour: Color32) {
        for share in [1.0, 0.62, 0.3] {
            let outline = rounded(rect, radius.max(blur * 0.55), self.pixel());
            self.fill(&outline, blur * share, |_| colour.gamma_multiply(0.4));
        }
    }

    /// The light around print that is lit.
    pub fn glow(&self, rect: Rect, colour: Color32) {
        self.blurred(rect, 1.2, 1.8, colour.gamma_multiply(0.26));
    }

    pub fn disc(&self, centre: Pos2, radius: f32, colour: Color32) {
        self.painter.circle_filled(self.to_screen(centre), radius * self.scale, colour);
    }

    pub fn line(&self, points: impl IntoIterator<Item = Pos2>, width: f32, colour: Color32) {
        let points = points.into_iter().map(|point| self.to_screen(point)).collect();
        self.painter.add(Shape::line(points, Stroke::new(width.max(self.pixel()) * self.scale, colour)));
    }

    /// A convex polygon, given clockwise, whose edge fades over `softness` or one pixel.
    pub fn fill(&self, outline: &[Pos2], softness: f32, colour: impl Fn(Pos2) -> Color32) {
        let reach = softness.max(self.pixel()) / 2.0;
        let count = outline.len();
        let outward = |from: usize| (outline[(from + 1) % count] - outline[from % count]).normalized().rot90();
        let rings = 2 + u32::from(self.depth.is_some());
        let mut mesh = Mesh::default();
        for (index, &point) in outline.iter().enumerate() {
            let middle = (outward(index + count - 1) + outward(index)) / 2.0;
            let mitre = middle / middle.length_sq().max(0.25);
            mesh.colored_vertex(self.to_screen(point + mitre * reach), Color32::TRANSPARENT);
            mesh.colored_vertex(self.to_screen(point - mitre * reach), colour(point));
            if let Some(depth) = self.depth {
                mesh.colored_vertex(self.to_screen(point - mitre * (reach + depth)), colour(point));
            }
            let (this, next) = (rings * index as u32, rings * ((index + 1) % count) as u32);
            for band in 0..rings - 1 {
                mesh.add_triangle(this + band, this + band + 1, next + band);
                mesh.add_triangle(this + band + 1, next + band + 1, next + band);
            }
            if self.depth.is_none() && this > 0 && next > 0 {
                mesh.add_triangle(1, this + 1, next + 1);
            }
        }
        self.painter.add(mesh);
    }
}

/// The outline of a rounded rectangle, clockwise.
fn rounded(rect: Rect, radius: f32, pixel: f32) -> Vec<Pos2> {
    // Just under a half, so that the arcs of a pill never share a point.
    let radius = radius.min(rect.size().min_elem() * 0.49);
    // These keep an arc within about a seventh of a pixel of its circle.
    let steps = ((radius / pixel).sqrt() * 1.5).ceil().clamp(2.0, 8.0) as usize;
    let core = rect.shrink(radius);
    let centres = [core.right_bottom(), core.left_bottom(), core.left_top(), core.right_top()];
    let arc = |(quarter, centre): (usize, Pos2)| {
        (0..=steps)
            .map(move |step| centre + radius * Vec2::angled((quarter as f32 + step as f32 / steps as f32) * FRAC_PI_2))
    };
    centres.into_iter().enumerate().flat_map(arc).collect()
}

pub const fn area(left: f32, top: f32, right: f32, bottom: f32) -> Rect {
    Rect::from_min_max(pos2(left, top), pos2(right, bottom))
}

/// Towards white for a positive amount, towards black for a negative one.
pub fn tint(colour: Color32, amount: f32) -> Color32 {
    colour.lerp_to_gamma(if amount > 0.0 { Color32::WHITE } else { Color32::BLACK }, amount.abs())
}
