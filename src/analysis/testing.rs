//! What the analysis's tests share.

use std::path::{Path, PathBuf};

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::{Flow, Subject};
use crate::calculator::Engine;
use crate::debugger::subject_of;
use crate::formats::listing::read_listing_of_any_length;
use crate::machine::{Address, Model};
use crate::package::Options;
use crate::program::Program;

pub fn subject(text: &str) -> Subject {
    Subject::of_listing(&read_listing_of_any_length("", text, Model::Mk61).unwrap(), text, Model::Mk61).unwrap()
}

pub fn flow(text: &str) -> Flow {
    Flow::of(subject(text))
}

/// The bundled programs that fit the calculator.
pub fn bundled() -> Vec<(&'static str, Subject)> {
    let fitting = |name: &'static str| {
        let calculator =
            Program::bundled(name).unwrap().load(&Engine::Builtin, &Options::default().with_seed(1)).unwrap();
        (name, Subject::in_calculator(&calculator))
    };
    ["bulls-and-cows", "gcd", "ghosts", "hunter", "lander", "primes", "quadratic", "queens"].map(fitting).to_vec()
}

/// A listing as careless as can be: a few registers, repeats, tricks, and jumps anywhere.
pub fn random_subject(random: &mut ChaCha8Rng) -> Subject {
    const PLAIN: [u8; 44] = [
        0, 1, 1, 2, 5, 0, 0x0A, 0x0B, 0x0C, 0x0D, 0x0E, 0x0E, 0x0F, 0x10, 0x10, 0x11, 0x12, 0x12, 0x13, 0x14, 0x14,
        0x20, 0x21, 0x22, 0x25, 0x31, 0x34, 0x35, 0x3B, 0x41, 0x42, 0x43, 0x50, 0x50, 0x52, 0x54, 0x61, 0x61, 0x62,
        0x62, 0x63, 0x63, 0x61, 0x62,
    ];
    const JUMPS: [u8; 9] = [0x51, 0x51, 0x53, 0x53, 0x57, 0x59, 0x5C, 0x5E, 0x5D];
    let length = random.random_range(12..45);
    let mut instructions: Vec<u8> = Vec::new();
    while instructions.len() < length {
        match random.random_range(0..40) {
            0..4 => instructions.extend(JUMPS.choose(random)),
            4 => instructions.extend([0x87, 0xA7, 0xE7, 0xD4, 0xB3, 0x27].choose(random)),
            5..7 if instructions.len() > 7 => {
                let from = random.random_range(0..instructions.len() - 6);
                instructions.extend_from_within(from..from + random.random_range(3..7));
            }
            _ => instructions.extend(PLAIN.choose(random)),
        }
    }
    instructions.extend([0x50, 0x51]);
    let size = |&byte: &u8| 1 + usize::from(JUMPS.contains(&byte));
    let starts: Vec<usize> =
        (0..instructions.len()).map(|count| instructions[..count].iter().map(size).sum()).collect();
    let mut subject = subject(&format!(".preset 7 {}", starts.choose(random).unwrap()));
    for byte in instructions {
        subject.code.push(byte);
        subject.code.extend(JUMPS.contains(&byte).then(|| Address::of_step(*starts.choose(random).unwrap()).0));
    }
    subject
}

/// Every listing and snapshot under a folder.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_under(&path));
        } else if path.extension().is_some_and(|extension| ["txt", "mkl", "zip"].iter().any(|kind| extension == *kind))
        {
            files.push(path);
        }
    }
    files.sort();
    files
}

/// The programs of the collections that open, as `mk61 shrink` takes them.
pub fn collections() -> Vec<(String, Subject)> {
    let open = |path: PathBuf| {
        let program = Program::open(&path).ok()?;
        let mut subject = subject_of(&program, &program.load(&Engine::Builtin, &Options::default()).ok()?);
        subject.stand_alone();
        // A cartridge's dump is padded with `FF`, and dropping that is no saving.
        if subject.code.ends_with(&[0xFF; 2]) {
            while subject.code.pop_if(|byte| matches!(byte, 0 | 0xFF)).is_some() {}
            subject.forget_steps_past_the_end();
        }
        Some((path.display().to_string(), subject))
    };
    files_under(Path::new(env!("MK61_TEST_COLLECTIONS"))).into_iter().filter_map(open).collect()
}
