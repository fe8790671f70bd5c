//! Scrabble's board and tiles, and a check that both packages' sheets show them.

use serde_json::{Value, json};

/// The blank, then A to Z.
pub const TILES: [u32; 27] = [2, 9, 2, 2, 4, 12, 2, 3, 2, 9, 1, 1, 4, 2, 6, 8, 2, 1, 6, 4, 6, 4, 2, 2, 1, 2, 1];
const VALUES: [(&str, i32); 7] =
    [("AEILNORSTU", 1), ("DG", 2), ("BCMP", 3), ("FHVWY", 4), ("K", 5), ("JX", 8), ("QZ", 10)];

/// A row and a column, each from 1 to 15.
pub type Square = (i32, i32);

/// Anything but a capital letter is a blank.
pub fn value(letter: char) -> i32 {
    VALUES.iter().find(|(letters, _)| letters.contains(letter)).map_or(0, |&(_, value)| value)
}

/// The multipliers of the letter and of the word.
pub fn premium((row, column): Square) -> (i32, i32) {
    let (row, column) = (row.min(16 - row), column.min(16 - column));
    match (row.min(column), row.max(column)) {
        (1, 1 | 8) => (1, 3),
        (2, 2) | (3, 3) | (4, 4) | (5, 5) | (8, 8) => (1, 2),
        (2 | 6, 6) => (3, 1),
        (1, 4) | (3 | 7, 7) | (4, 8) => (2, 1),
        _ => (1, 1),
    }
}

pub fn squares() -> impl Iterator<Item = Square> {
    (1..=15).flat_map(|row| (1..=15).map(move |column| (row, column)))
}

fn packages() -> [Value; 2] {
    [include_str!("../../programs/scrabble-score.json"), include_str!("../../programs/scrabble-bag.json")]
        .map(|json| serde_json::from_str(json).unwrap())
}

#[test]
fn the_sheets_show_the_premiums() {
    let count = |kind| squares().filter(|&square| premium(square) == kind).count();
    assert_eq!([(2, 1), (3, 1), (1, 2), (1, 3)].map(count), [24, 12, 17, 8]);
    for package in packages() {
        for (row, column) in squares() {
            let line = package["board"]["grid"]["squares"][row as usize - 1].as_str().unwrap();
            let drawn = match line.as_bytes()[column as usize - 1] {
                b'l' => (2, 1),
                b'L' => (3, 1),
                b'w' | b'*' => (1, 2),
                b'W' => (1, 3),
                _ => (1, 1),
            };
            assert_eq!(drawn, premium((row, column)), "row {row}, column {column}");
        }
    }
}

#[test]
fn the_pads_show_the_values_that_they_type() {
    let [score, bag] = packages();
    let lowered = |digit: char| char::from_u32('₀' as u32 + digit.to_digit(10).unwrap()).unwrap();
    let face = |letter| format!("{letter}{}", value(letter).to_string().chars().map(lowered).collect::<String>());
    let faces: Vec<String> = ('A'..='Z').chain(['□']).map(face).collect();
    for (package, stop) in [(&score, "tile"), (&bag, "give")] {
        let prompt = package["companion"]["stops"].as_array().unwrap().iter().find(|prompt| prompt["at"] == stop);
        assert_eq!(prompt.unwrap()["controls"][0]["pad"]["labels"], json!(faces.chunks(9).collect::<Vec<_>>()));
    }
    let values: Vec<String> = ('A'..='Z').map(|letter| value(letter).to_string()).collect();
    assert_eq!(score["let"]["worth"], format!("pick(face, {}, 0)", values.join(", ")));
}
