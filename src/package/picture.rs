//! Pictures for marks, made of discs and polygons on a square that runs from −10 to 10, rightward and downward.

use serde::Deserialize;

use super::colour::Colour;

pub const HALF_SIDE: f32 = 10.0;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Picture {
    /// Drawn in every frame, from the bottom up.
    pub parts: Vec<Part>,
    /// Each is drawn over the parts, in turn.
    pub frames: Vec<Vec<Part>>,
    /// Frames a second.
    pub rate: f32,
    /// The frames play once from the stop, and the last one stays.
    pub once: bool,
    /// It is drawn facing right, and turns with its mark.
    pub turns: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Part {
    /// Its centre and radius.
    pub disc: Option<[f32; 3]>,
    pub polygon: Vec<[f32; 2]>,
    /// The mark's own, if none is given.
    pub colour: Option<Colour>,
    /// Rubs out what is under it.
    pub erase: bool,
    /// How far it shifts the way that the mark faces.
    pub looks: f32,
}

impl Picture {
    /// The frame to show after so many seconds.
    pub fn frame_at(&self, seconds: f32) -> usize {
        let frame = (seconds * self.rate) as usize;
        let count = self.frames.len().max(1);
        if self.once { frame.min(count - 1) } else { frame % count }
    }

    /// The colour at a point. `facing` is a unit vector along an axis.
    pub fn colour_at(&self, point: [f32; 2], frame: usize, facing: [f32; 2], tint: Colour) -> Option<Colour> {
        let [x, y] = point;
        let [ahead_x, ahead_y] = facing;
        let mut from_top = self.parts.iter().chain(self.frames.get(frame).into_iter().flatten()).rev();
        let top = from_top.find(|part| {
            let [x, y] = [x - ahead_x * part.looks, y - ahead_y * part.looks];
            part.covers(if self.turns { [x * ahead_x + y * ahead_y, y * ahead_x - x * ahead_y] } else { [x, y] })
        })?;
        (!top.erase).then_some(top.colour.unwrap_or(tint))
    }

    /// The discs and corners of its largest frame.
    pub fn complexity(&self) -> usize {
        let count = |parts: &Vec<Part>| parts.iter().map(|part| 1 + part.polygon.len()).sum::<usize>();
        count(&self.parts) + self.frames.iter().map(count).max().unwrap_or(0)
    }
}

impl Part {
    fn covers(&self, [x, y]: [f32; 2]) -> bool {
        if self.disc.is_some_and(|[cx, cy, radius]| (x - cx).powi(2) + (y - cy).powi(2) <= radius.powi(2)) {
            return true;
        }
        // A ray from inside crosses the outline an odd number of times.
        let sides = self.polygon.iter().zip(self.polygon.iter().cycle().skip(1));
        let crosses = |&(a, b): &(&[f32; 2], &[f32; 2])| {
            (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])
        };
        sides.filter(crosses).count() % 2 == 1
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;

    #[test]
    fn a_mouth_turns_and_an_eye_looks_the_way_the_mark_faces() {
        let (tint, white) = (Colour([255, 255, 0, 255]), Colour([255; 4]));
        let mouth = json!({"polygon": [[0, 0], [10, -6], [10, 6]], "erase": true});
        let eater = json!({"turns": true, "rate": 10, "parts": [{"disc": [0, 0, 10]}], "frames": [[], [mouth]]});
        let eater: Picture = from_value(eater).unwrap();
        let (right, up) = ([1.0, 0.0], [0.0, -1.0]);
        let at = |point, frame, facing| eater.colour_at(point, frame, facing, tint);
        assert_eq!([at([7.0, 0.0], 0, right), at([7.0, 0.0], 1, right)], [Some(tint), None]);
        assert_eq!([at([7.0, 0.0], 1, up), at([0.0, -7.0], 1, up), at([9.0, 9.0], 0, up)], [Some(tint), None, None]);
        assert_eq!([0.05, 0.15, 0.25].map(|seconds| eater.frame_at(seconds)), [0, 1, 0]);

        let eye: Picture = from_value(json!({"parts": [{"disc": [0, 0, 1], "colour": "#fff", "looks": 3}]})).unwrap();
        assert_eq!([up, right].map(|facing| eye.colour_at([0.0, -3.0], 0, facing, tint)), [Some(white), None]);
    }
}
