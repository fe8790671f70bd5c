mod cpython;
mod debugging;
mod first_edition;
mod fuzz;
mod manual;
mod objects;
mod oracle;
mod refusals;
mod running;
mod saved;

use super::{Compiled, Delivery, Dialogue, Options, Turn};
use crate::calculator::{Calculator, Engine};
use crate::diagnostic::Diagnostic;
use crate::formats::{Action, parse_keys};
use crate::machine::{Cycles, Halt, Key, Model, Number, text};

const PATIENCE: Cycles = Cycles(100_000_000_000);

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

fn on_object_tier() -> Options {
    Options { restart: Some(Default::default()), ..Options::default() }
}

struct Run {
    /// What it printed and asked, each question on a line of its own.
    output: String,
    failure: Option<Diagnostic>,
    calculator: Calculator,
    /// Whether it ended on the object tier.
    has_objects: bool,
}

/// Works a program from the keys as a user would, and compiles it again if it outgrows its tier.
fn run(source: &str, options: &Options, engine: &Engine, inputs: &[impl AsRef<str>]) -> Run {
    run_compiled(&|options| compile(source, options), options, engine, inputs)
}

fn run_compiled(
    compile: &dyn Fn(&Options) -> Result<Compiled, Diagnostic>,
    options: &Options,
    engine: &Engine,
    inputs: &[impl AsRef<str>],
) -> Run {
    let (mut dialogue, mut output, mut inputs) = (Dialogue::default(), String::new(), inputs.iter());
    let mut options = options.clone();
    loop {
        let Compiled { listing, debug, .. } = compile(&options).unwrap_or_else(|error| panic!("{error}"));
        let mut calculator = listing.load(engine, Model::Mk61).unwrap();
        debug.watch(&mut calculator);
        let restart = loop {
            dialogue.set_off(&debug, &calculator);
            assert_eq!(calculator.tap(Key::RunStop, PATIENCE), Halt::Settled, "{}", debug.files[0].text);
            if let Some(restart) = dialogue.outgrowth(&debug, &calculator) {
                break restart;
            }
            let stop = debug.stop(calculator.last_place()).filter(|_| !calculator.display().is_error());
            let line = match dialogue.read(&debug, &calculator) {
                Turn::Repeats(line) => line,
                Turn::Says(remark) => {
                    output += &remark.text;
                    let Some(stop) = stop.filter(|stop| !stop.is_last) else {
                        let memory = calculator.memory();
                        let failure =
                            debug.reader(&memory, calculator.cartridge()).failure().filter(|_| stop.is_none());
                        return Run { output, failure, calculator, has_objects: debug.is_on_object_tier() };
                    };
                    if !stop.kind.is_question() {
                        continue;
                    }
                    output.push('\n');
                    let line = inputs.next().map(|line| line.as_ref().to_owned());
                    assert!(line.is_some() || dialogue.end_input(&debug, &mut calculator), "no answer is left");
                    line
                }
            };
            match line.map(|line| dialogue.answer(&debug, &mut calculator, &line)) {
                Some(Ok(Delivery::Outgrows(restart))) => break restart,
                Some(Ok(Delivery::ToKey(number))) => type_number(&mut calculator, number),
                Some(Err(why)) => {
                    let failure = Some(debug.reader(&calculator.memory(), calculator.cartridge()).error(why));
                    return Run { output, failure, calculator, has_objects: debug.is_on_object_tier() };
                }
                Some(Ok(Delivery::Done)) | None => {}
            }
        };
        options.restart = Some(restart);
        dialogue.repeat();
    }
}

/// Round numbers get an exponent, since that leaves the calculator in its most awkward state.
fn type_number(calculator: &mut Calculator, number: Number) {
    let number = number.to_plain_string();
    let round = number.strip_suffix("000").filter(|_| !number.contains(['.', 'e']));
    for action in parse_keys("", &round.map_or(number.clone(), |digits| format!("{digits} ВП 3"))).unwrap() {
        let Action::Key(key) = action else { unreachable!("a number is only keys") };
        calculator.tap(key, PATIENCE);
    }
}
