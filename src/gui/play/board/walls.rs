//! Turns squares of wall into rounded outlines, so that neighbours join up as in an arcade maze.

use std::collections::{BTreeMap, BTreeSet};

use egui::{Pos2, Vec2, pos2, vec2};

/// How far inside its squares an outline runs. A wall one square thick becomes a double line.
const INSET: f32 = 0.32;
const LARGEST_RADIUS: f32 = 0.45;
const SEGMENTS_IN_A_CORNER: usize = 5;

type Corner = [i32; 2];
type Direction = [i32; 2];

/// Closed paths, measured in squares from the board's top left corner.
pub fn outlines(squares: &BTreeSet<[i32; 2]>) -> Vec<Vec<Pos2>> {
    let mut edges = open_edges(squares);
    let mut outlines = Vec::new();
    while let Some((&start, directions)) = edges.first_key_value() {
        let direction = directions[0];
        outlines.push(rounded(&follow(&mut edges, start, direction)));
    }
    outlines
}

/// The sides that face no other wall, by the corner where each starts. Each runs with its square on its right.
fn open_edges(squares: &BTreeSet<[i32; 2]>) -> BTreeMap<Corner, Vec<Direction>> {
    let mut edges: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for &[x, y] in squares {
        for (neighbour, start, direction) in [
            ([x, y - 1], [x, y], [1, 0]),
            ([x + 1, y], [x + 1, y], [0, 1]),
            ([x, y + 1], [x + 1, y + 1], [-1, 0]),
            ([x - 1, y], [x, y + 1], [0, -1]),
        ] {
            if !squares.contains(&neighbour) {
                edges.entry(start).or_default().push(direction);
            }
        }
    }
    edges
}

/// Takes one loop out of `edges`, and gives its turning points, already moved inward.
fn follow(edges: &mut BTreeMap<Corner, Vec<Direction>>, start: Corner, first: Direction) -> Vec<Pos2> {
    let mut turns = Vec::new();
    let mut at = start;
    let mut heading = first;
    loop {
        at = [at[0] + heading[0], at[1] + heading[1]];
        let Some(ways) = edges.get_mut(&at) else { return turns };
        // Where two squares touch only at a corner, turning right keeps them apart.
        let next = ways.swap_remove(ways.iter().position(|&way| way == right_of(heading)).unwrap_or(0));
        if ways.is_empty() {
            edges.remove(&at);
        }
        if next != heading {
            let inward = as_vector(right_of(heading)) + as_vector(right_of(next));
            turns.push(pos2(at[0] as f32, at[1] as f32) + inward * INSET);
        }
        if at == start && next == first {
            return turns;
        }
        heading = next;
    }
}

fn right_of([x, y]: Direction) -> Direction {
    [-y, x]
}

fn as_vector([x, y]: Direction) -> Vec2 {
    vec2(x as f32, y as f32)
}

fn rounded(turns: &[Pos2]) -> Vec<Pos2> {
    let mut path = Vec::new();
    for (index, &turn) in turns.iter().enumerate() {
        let back = turns[(index + turns.len() - 1) % turns.len()] - turn;
        let ahead = turns[(index + 1) % turns.len()] - turn;
        // Just short of half a side, so that two arcs never share a point.
        let radius = LARGEST_RADIUS.min(back.length().min(ahead.length()) * 0.49);
        let back = back.normalized() * radius;
        let ahead = ahead.normalized() * radius;
        path.extend((0..=SEGMENTS_IN_A_CORNER).map(|step| {
            let angle = std::f32::consts::FRAC_PI_2 * step as f32 / SEGMENTS_IN_A_CORNER as f32;
            turn + back * (1.0 - angle.sin()) + ahead * (1.0 - angle.cos())
        }));
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For each outline, its number of corners and its bounds in hundredths of a square.
    fn traced(rows: &[&str]) -> Vec<(usize, [i32; 4])> {
        let walls_in = |(y, row): (usize, &&str)| {
            row.match_indices('#').map(move |(x, _)| [x as i32, y as i32]).collect::<Vec<_>>()
        };
        let describe = |path: Vec<Pos2>| {
            let egui::Rect { min, max } = egui::Rect::from_points(&path);
            (
                path.len() / (SEGMENTS_IN_A_CORNER + 1),
                [min.x, min.y, max.x, max.y].map(|at| (at * 100.0).round() as i32),
            )
        };
        outlines(&rows.iter().enumerate().flat_map(walls_in).collect()).into_iter().map(describe).collect()
    }

    #[test]
    fn neighbours_share_one_outline() {
        assert_eq!(traced(&["###", "###"]), [(4, [32, 32, 268, 168])]);
        assert_eq!(traced(&["###", ".#."]), [(8, [32, 32, 268, 168])]);
        assert_eq!(traced(&[]), []);
    }

    #[test]
    fn a_ring_has_an_inner_outline_and_a_diagonal_is_no_neighbour() {
        assert_eq!(traced(&["###", "#.#", "###"]), [(4, [32, 32, 268, 268]), (4, [68, 68, 232, 232])]);
        assert_eq!(traced(&["#.", ".#"]), [(4, [32, 32, 68, 68]), (4, [132, 132, 168, 168])]);
    }
}
