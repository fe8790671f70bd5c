//! Reads what `--to keys` writes, by pressing its keys.

use super::assembled::{Listing, PageSource};
use super::words::raw_lines;
use crate::calculator::{Calculator, Engine};
use crate::diagnostic::{Diagnostic, Source};
use crate::expression::Slot;
use crate::formats::keys::{Action, parse_keys};
use crate::machine::{Cycles, Key, Model, Number, Register, StackRegister, text};

/// Well above the longest that we write.
const MOST_BYTES: usize = 16 << 10;

/// Whether the text sets the angle switch and then enters ПРГ mode, which no listing does.
pub fn is_key_script(text: &str) -> bool {
    let is_keys = |line: &&str| !line.trim().is_empty() && !line.trim_start().starts_with('#');
    let opening: Vec<&str> = text.lines().filter(is_keys).take(2).collect();
    text.len() <= MOST_BYTES
        && parse_keys("", &opening.join("\n")).is_ok_and(|actions| {
            let entering = [Key::Return, Key::F, Key::Exponent].map(Action::Key);
            matches!(&actions[..], [Action::Angle(_), keys @ ..] if keys.starts_with(&entering))
        })
}

/// Stops before a key that would run the program.
pub fn read(source: Source, model: Model) -> Result<Listing, Diagnostic> {
    parse_keys(source.file, source.text)?;
    let mut calculator = Calculator::new(model, &Engine::Builtin);
    let mut page = PageSource::default();
    let mut warnings = Vec::new();
    'lines: for (index, (offset, line)) in raw_lines(source.text).enumerate() {
        let span = offset..offset + line.len();
        for action in parse_keys(source.file, line).map_err(|error| error.at(source.text, span.clone()))? {
            match action {
                Action::Angle(angle) => calculator.set_angle(angle),
                Action::Mk52(_) => {
                    let message = text!(
                        "the MK-52's own keys and switches cannot be part of a program",
                        "собственные клавиши и переключатели МК-52 не могут входить в программу",
                    );
                    return Err(source.error(span, message));
                }
                Action::Key(Key::RunStop | Key::Call) if !calculator.is_programming() => {
                    let message = text!(
                        "the keys that run the program are not pressed, nor any after them",
                        "клавиши, запускающие программу, и все следующие не нажаты",
                    );
                    warnings.push(source.error(span, message).warning());
                    break 'lines;
                }
                Action::Key(key) => _ = calculator.tap(key, Cycles::from_seconds(10.0)),
            }
            if calculator.is_programming() {
                let reached = calculator.memory().counter.step().clamp(page.lines.len(), model.steps());
                page.lines.resize(reached, index + 1);
                page.spans.resize(reached, span.clone());
            }
        }
    }
    let memory = calculator.memory();
    let slots = Register::all(model).map(Slot::Register).chain(StackRegister::ALL.map(Slot::Stack));
    let presets = slots.filter_map(|slot| Some((slot, slot.read(&memory)?)));
    Ok(Listing {
        code: memory.program[..page.lines.len()].to_vec(),
        presets: presets.filter(|&(_, number)| number != Number::ZERO).collect(),
        counter: memory.counter,
        angle: Some(calculator.angle()),
        pages: vec![page],
        warnings,
        ..Listing::default()
    })
}
