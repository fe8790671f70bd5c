//! Slides markers from the squares of one stop to those of the next.

use std::collections::HashMap;
use std::time::Duration;

use egui::Vec2;

use crate::platform::clock::Instant;

/// In squares. A marker that goes further, as through a tunnel, jumps.
const LONGEST_GLIDE: f32 = 2.5;

#[derive(Default)]
pub struct Glides {
    by_marker: HashMap<usize, Glide>,
}

struct Glide {
    from: Vec2,
    to: Vec2,
    start: Instant,
    length: Duration,
}

impl Glide {
    fn position(&self, now: Instant) -> Vec2 {
        let done = now.saturating_duration_since(self.start).div_duration_f32(self.length).min(1.0);
        self.from + (self.to - self.from) * done
    }
}

impl Glides {
    /// Sends each marker from where it is now seen to its new place. Markers that are not listed are forgotten.
    pub fn head_for(&mut self, places: impl Iterator<Item = (usize, Vec2, Duration)>, now: Instant) {
        let mut earlier = std::mem::take(&mut self.by_marker);
        for (marker, to, length) in places {
            let glide = match earlier.remove(&marker) {
                Some(glide) if glide.to == to => glide,
                Some(glide) if (to - glide.to).length() <= LONGEST_GLIDE => {
                    Glide { from: glide.position(now), to, start: now, length }
                }
                _ => Glide { from: to, to, start: now, length },
            };
            self.by_marker.insert(marker, glide);
        }
    }

    pub fn position(&self, marker: usize, now: Instant) -> Option<Vec2> {
        Some(self.by_marker.get(&marker)?.position(now))
    }

    pub fn is_moving(&self, now: Instant) -> bool {
        self.by_marker.values().any(|glide| glide.from != glide.to && now < glide.start + glide.length)
    }
}

#[cfg(test)]
mod tests {
    use egui::vec2;

    use super::*;

    #[test]
    fn a_marker_slides_to_a_neighbour_without_a_jerk_and_jumps_a_tunnel() {
        let start = Instant::now();
        let at = |millis| start + Duration::from_millis(millis);
        let mut glides = Glides::default();
        let mut send = |x: f32, millis, seen_at| {
            glides.head_for([(7, vec2(x, 0.0), Duration::from_millis(1_000))].into_iter(), at(millis));
            (glides.position(7, at(seen_at)).unwrap().x, glides.is_moving(at(seen_at)))
        };
        assert_eq!(send(2.0, 0, 0), (2.0, false));
        assert_eq!(send(1.0, 0, 250), (1.75, true));
        assert_eq!(send(1.0, 250, 500), (1.5, true), "the same square again does not restart it");
        assert_eq!(send(0.0, 500, 500), (1.5, true));
        assert_eq!(send(0.0, 500, 1_500), (0.0, false));
        assert_eq!(send(27.0, 1_500, 1_500), (27.0, false));
    }
}
