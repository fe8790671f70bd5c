//! At the start of each statement, the variables read as they should, wherever they are being kept.

use super::{PATIENCE, as_cartridge, compile};
use crate::calculator::Engine;
use crate::machine::{Flow, Halt, Key, Model, Place, Step, Watcher};
use crate::python::{DebugInfo, Options, Value};

const SOURCE: &str = "\
def twice(n):
    doubled = n + n
    return doubled
a, b = 1, 1
for _ in range(3):
    a, b = b, a + b
print(twice(a), b)
";

struct LineStepper<'a>(&'a DebugInfo);

impl Watcher for LineStepper<'_> {
    fn step(&mut self, step: Step) -> Flow {
        let place = Place { page: step.page, step: step.address.cell(Model::Mk61) };
        if self.0.starts_statement(place) { Flow::Pause } else { Flow::Continue }
    }
}

#[test]
fn each_line_shows_its_variables_and_calls() {
    for options in [Options::default(), as_cartridge()] {
        let compiled = compile(SOURCE, &options).unwrap();
        let mut calculator = compiled.listing.load(&Engine::Builtin, Model::Mk61).unwrap();
        calculator.press(Key::RunStop);
        let mut seen = Vec::new();
        while calculator.run(PATIENCE, &mut LineStepper(&compiled.debug)) != Halt::Settled {
            let memory = calculator.memory();
            let reader = compiled.debug.reader(&memory, calculator.cartridge());
            let lines: Vec<String> =
                compiled.debug.frames(reader.place()).map(|origin| origin.line.to_string()).collect();
            let spell = |(name, value)| {
                if let Value::Number(number) = value { format!(" {name}={number}") } else { String::new() }
            };
            seen.push(lines.join("<") + &reader.locals().map(spell).collect::<String>());
        }
        let rounds: Vec<&String> = seen.iter().filter(|line| line.starts_with('6')).collect();
        assert_eq!(rounds, ["6 a=1 b=1", "6 a=1 b=2", "6 a=2 b=3"], "{seen:?}");
        assert!(seen.iter().any(|line| line.starts_with("2<7") && line.contains("n=3")), "{seen:?}");
    }
}
