mod cpython;
mod debugging;
mod first_edition;
mod fuzz;
mod manual;
mod refusals;
mod running;
mod saved;

use super::{Compiled, Options, StopKind};
use crate::calculator::{Calculator, Engine};
use crate::diagnostic::Diagnostic;
use crate::machine::{Cycles, Halt, Key, Model, text};

const PATIENCE: Cycles = Cycles(2_000_000_000);

fn compile(source: &str, options: &Options) -> Result<Compiled, Diagnostic> {
    let no_module = |name: &str| Err(Diagnostic::new(name, text!("no such file", "нет такого файла")));
    super::compile("test.py", source, &no_module, options)
}

/// The name and the text of each Python file in one of the project's folders, in order.
fn sources_in(folder: &str) -> Vec<(String, String)> {
    let files = std::fs::read_dir(std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let mut paths: Vec<_> =
        files.map(|file| file.unwrap().path()).filter(|path| path.extension() == Some("py".as_ref())).collect();
    paths.sort();
    paths
        .iter()
        .map(|path| (path.file_name().unwrap().display().to_string(), std::fs::read_to_string(path).unwrap()))
        .collect()
}

fn as_cartridge() -> Options {
    Options { always_cartridge: true, ..Options::default() }
}

struct Run {
    /// What it printed and asked, each question on a line of its own.
    output: String,
    failure: Option<Diagnostic>,
    calculator: Calculator,
}

/// Works the program from the keys, as a user would.
fn run(compiled: &Compiled, engine: &Engine, inputs: &[impl AsRef<str>]) -> Run {
    let mut calculator = compiled.listing.load(engine, Model::Mk61).unwrap();
    let (mut output, mut inputs) = (String::new(), inputs.iter());
    calculator.tap(Key::Return, PATIENCE);
    loop {
        assert_eq!(calculator.tap(Key::RunStop, PATIENCE), Halt::Settled, "{}", compiled.assembler);
        let memory = calculator.memory();
        let reader = compiled.debug.reader(&memory, calculator.cartridge());
        if calculator.display().is_error() {
            let failure = reader.failure();
            return Run { output, failure, calculator };
        }
        let (stop, text) =
            reader.stop().unwrap_or_else(|| panic!("no stop at {:?}\n{}", reader.place(), compiled.assembler));
        output += &text;
        if stop.is_last {
            return Run { output, failure: None, calculator };
        }
        if stop.kind != StopKind::Print {
            output.push('\n');
            type_number(&mut calculator, inputs.next().expect("an answer").as_ref());
        }
    }
}

/// Round numbers get an exponent, since that leaves the calculator in its most awkward state.
fn type_number(calculator: &mut Calculator, number: &str) {
    let (digits, exponent) = number.strip_suffix("000").map_or((number, ""), |digits| (digits, " ВП 3"));
    let keys: String = digits.trim_start_matches('-').chars().flat_map(|digit| [digit, ' ']).collect();
    crate::testing::tap_all(
        calculator,
        &format!("{keys}{}{exponent}", if number.starts_with('-') { "/-/" } else { "" }),
    );
}
