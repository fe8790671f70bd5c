//! The sheets of the scorer and the bag show the standard set.

use serde_json::{Value, json};

use crate::scrabble_set::{premium, squares, value};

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
