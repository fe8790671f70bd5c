//! Saved state 2 is read by compiling its source again, so the first edition must never change what it gives.

use serde::Deserialize;
use sha2::{Digest, Sha256};

use super::compile;
use crate::python::printing::Part;
use crate::python::{Compiled, Edition, Options};

/// Recorded from the release. The digests are never to be recorded again.
const CORPUS: &str = include_str!("../../../tests/python/first-edition.jsonl");

#[derive(Deserialize)]
struct Case {
    source: String,
    digest: String,
}

fn digest(Compiled { assembler, debug, .. }: &Compiled) -> String {
    let mut text = assembler.clone();
    for (place, stop) in &debug.stops {
        text += &format!("{} {} {:?} {}", place.page, place.step, stop.kind, stop.is_last);
        for part in &stop.parts {
            match part {
                Part::Text(words) => text += words,
                Part::Number(format) => text += &format!("{:?} {} {:?}", format.style, format.width, format.decimals),
            }
        }
    }
    for (name, home) in &debug.globals {
        text += &format!("{name} {:?}", home.location);
    }
    Sha256::digest(text)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn the_first_edition_gives_the_steps_stops_and_names_of_its_release() {
    let options = Options { edition: Edition::First, seed: 7, ..Options::default() };
    assert!(CORPUS.lines().count() > 70);
    for line in CORPUS.lines() {
        let case: Case = serde_json::from_str(line).unwrap();
        assert_eq!(digest(&compile(&case.source, &options).unwrap()), case.digest, "{}", case.source);
    }
}
