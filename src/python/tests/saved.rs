//! Debug information survives being saved, and a damaged copy is refused or harmless.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{compile, run, sources_in};
use crate::calculator::Engine;
use crate::python::{DebugInfo, Options, Value};

#[test]
fn debug_information_reads_back_the_same() {
    for (name, source) in sources_in("tests/python/programs") {
        let debug = compile(&source, &Options::default()).unwrap().debug;
        let read: DebugInfo = serde_json::from_str(&serde_json::to_string(&debug).unwrap()).unwrap();
        assert!(read.check().is_ok() && read == debug, "{name}");
    }
}

#[test]
fn damage_is_refused_or_harmless() {
    let source = "def f(n):\n    return 7 / n\nrows = [[1, 2], [3, 4]]\nprint(f'{f(rows[1][0]):5.1f}', 'ab')\n";
    let compiled = compile(source, &Options::default()).unwrap();
    let calculator = run(source, &Options::default(), &Engine::Builtin, &[""; 0]).calculator;
    let (memory, saved) = (calculator.memory(), serde_json::to_string(&compiled.debug).unwrap());
    let digits: Vec<usize> = saved.match_indices(|letter: char| letter.is_ascii_digit()).map(|(at, _)| at).collect();
    let (mut chance, mut accepted) = (ChaCha8Rng::seed_from_u64(1), 0);
    for _ in 0..1_000 {
        let (mut damaged, at) = (saved.clone(), *digits.choose(&mut chance).unwrap());
        damaged.replace_range(at..=at, &(chance.random::<u64>() >> chance.random_range(0..64)).to_string());
        let Some(debug) = serde_json::from_str::<DebugInfo>(&damaged).ok().filter(|debug| debug.check().is_ok()) else {
            continue;
        };
        accepted += 1;
        let reader = debug.reader(&memory, calculator.cartridge());
        _ = (reader.stop(), reader.failure());
        assert!(debug.steps().all(|(place, _)| debug.frames(place).count() <= debug.origins.len()));
        for variable in reader.variables() {
            if let Some(Value::List(list)) = variable.value {
                _ = (reader.item(list, 1), reader.text_of(list));
            }
        }
    }
    assert!((100..950).contains(&accepted), "{accepted}");
}
