//! The MK61s's `.m61` scripts. They are executed, since most run one program to fill the registers for another.

use std::ops::Range;

use crate::calculator::{Calculator, Engine};
use crate::diagnostic::{Diagnostic, Source, quoted};
use crate::formats::keys;
use crate::formats::listing::{self, Word, span_of};
use crate::formats::spelling::{self, fold};
use crate::machine::{
    Activity, Angle, Cycles, Halt, Key, Model, Number, Opcode, Register, StackRegister, Text, Unwatched, text,
};

const COMMAND_LIMIT: usize = 2_000;
/// How many minutes of the calculator's time a whole script may take.
const MINUTES_LIMIT: u64 = 60;
/// How long the last run may take and still count as setting up. A longer one is the game itself.
const LAST_RUN_SECONDS: f64 = 180.0;
/// Long enough for `С/П` to start a program.
const START: Cycles = Cycles(200);

const SUPPORTED: [&str; 6] = ["hin", "run", "cmd", "kbd", "poke", "reinit"];
/// These change nothing in the calculator.
const SKIPPED: [&str; 4] = ["open", "beep", "led", "reg"];
/// Those that games use. Its terminal has many more.
const UNSUPPORTED: [&str; 10] = ["print", "wait", "trap", "ret", "asm", "ins", "set$", "if", "bind", "load"];
/// The MK61s has this many steps in its extended mode.
const EXTENDED_STEPS: usize = 112;

/// The MK61s's keyboard, by scan code. The gaps are the angle keys, and keys that an MK-61 lacks.
#[rustfmt::skip]
const SCAN_CODES: [(u8, Key); 30] = {
    use Key::*;
    [
        (0x00, Clear), (0x01, Enter), (0x02, Multiply), (0x03, Divide), (0x05, Exponent), (0x06, Swap), (0x07, Add),
        (0x08, Subtract), (0x0A, Negate), (0x0F, Point), (0x14, D0), (0x15, D1), (0x10, D2), (0x0B, D3), (0x16, D4),
        (0x11, D5), (0x0C, D6), (0x17, D7), (0x12, D8), (0x0D, D9), (0x19, Call), (0x1A, Goto), (0x1B, Store),
        (0x1C, Recall), (0x1E, RunStop), (0x1F, Return), (0x20, StepForward), (0x21, StepBack), (0x25, K), (0x26, F),
    ]
};

#[derive(Clone, Debug)]
enum Command {
    Write { start: usize, bytes: Vec<u8> },
    Press(Vec<Key>),
    Switch(Angle),
    Set(Register, Number),
    Poke(StackRegister, Number),
    Restart,
}

/// A script whose every line has been understood.
#[derive(Clone, Debug)]
pub(super) struct Script {
    text: String,
    commands: Vec<(Command, Range<usize>)>,
}

/// Whether some line is one that only a script has.
pub(super) fn is_script(text: &str) -> bool {
    text.lines().any(|line| {
        let words: Vec<Word> = listing::words(line, 0).take(2).collect();
        let is = |name: &str| fold(words[0].text) == fold(name);
        words.len() == 2
            && words[1].text.starts_with(|c: char| c.is_ascii_hexdigit())
            && ["hin", "kbd", "cmd"].into_iter().any(is)
    })
}

fn name_of(word: Word) -> Option<&'static str> {
    SUPPORTED.into_iter().chain(SKIPPED).chain(UNSUPPORTED).find(|name| fold(name) == fold(word.text))
}

fn nearest_command(word: Word) -> (usize, &'static str) {
    SUPPORTED
        .map(|name| (strsim::osa_distance(&fold(name), &fold(word.text)), name))
        .into_iter()
        .min()
        .unwrap_or_default()
}

/// The register and the value's text in `R0= 1`.
fn assignment(line: &str) -> Option<(&str, &str)> {
    line.split_once('=').filter(|(name, _)| name.trim().chars().count() == 2 && fold(name).starts_with('R'))
}

impl Script {
    /// Gives the script and its warnings.
    pub fn read(source: Source) -> Result<(Self, Vec<Diagnostic>), Diagnostic> {
        let lines = listing::lines(source, source.text)?;
        let is_command = |words: &[Word]| {
            name_of(words[0]).is_some()
                || words[0].text.starts_with(':')
                || assignment(&source.text[span_of(words)]).is_some()
                || nearest_command(words[0]).0 <= 1
        };
        let start = lines.iter().position(|line| is_command(&line.words)).unwrap_or(0);
        let mut end = lines.iter().rposition(|line| is_command(&line.words)).map_or(0, |last| last + 1);
        // Notes stand apart or read as a sentence. Anything else is an unknown command.
        if lines.get(end).is_some_and(|line| !line.follows_gap && line.words.len() < 3) {
            end += 1;
        }
        let skipped = |range: Range<usize>| listing::skipped(source, lines[range].iter().map(|line| &line.words[..]));
        let mut warnings = Vec::from_iter(skipped(0..start));
        let mut commands = Vec::new();
        for (index, line) in lines[start..end].iter().enumerate() {
            let span = span_of(&line.words);
            if index == COMMAND_LIMIT {
                let message = text!(
                    "a script may have at most {COMMAND_LIMIT} commands",
                    "в сценарии может быть не больше {COMMAND_LIMIT} команд",
                );
                return Err(source.error(span, message));
            }
            let skipped = match (name_of(line.words[0]), &line.words[1..]) {
                (Some("ret"), []) if start + index + 1 == end => continue,
                (Some("open" | "run"), [file, ..]) if !file.text.starts_with(':') => {
                    let name = line.words[0].text;
                    text!(
                        "`{name}` is skipped: no other file is opened",
                        "`{name}` пропущена: другие файлы не открываются"
                    )
                }
                (Some(name), _) if SKIPPED.contains(&name) => {
                    text!(
                        "`{name}` is skipped: it is for the MK61s itself",
                        "`{name}` пропущена: она только для самого MK61s"
                    )
                }
                _ => {
                    commands.push((command(source, &line.words)?, span));
                    continue;
                }
            };
            if warnings.len() < listing::WARNING_LIMIT {
                warnings.push(source.error(span, skipped).warning());
            }
        }
        warnings.extend(skipped(end..lines.len()));
        Ok((Self { text: source.text.to_owned(), commands }, warnings))
    }

    /// Switches a calculator on and executes the script on it.
    pub fn execute(&self, file: &str, engine: &Engine, model: Model) -> Result<Calculator, Diagnostic> {
        let mut fresh = Calculator::new(model, engine);
        // As the MK61s does.
        fresh.set_angle(Angle::Degrees);
        let mut calculator = fresh.clone();
        let mut budget = Cycles::from_seconds(60.0 * MINUTES_LIMIT as f64);
        let last = self.commands.iter().rposition(|(command, _)| !matches!(command, Command::Switch(_)));
        for (index, (command, span)) in self.commands.iter().enumerate() {
            let error = |message| Source { file, text: &self.text }.error(span.clone(), message);
            match command {
                Command::Write { start, bytes } => {
                    let bytes = within(model, *start, bytes).map_err(error)?;
                    calculator.edit(|memory| {
                        memory.program.iter_mut().skip(*start).zip(bytes).for_each(|(cell, &byte)| *cell = byte)
                    });
                }
                Command::Set(register, _) if register.index() >= model.registers() => {
                    return Err(error(text!(
                        "an {model} has no register {register}",
                        "в {model} нет регистра {register}"
                    )));
                }
                Command::Set(register, value) => {
                    _ = calculator.edit(|memory| memory.registers[register.index()] = *value)
                }
                Command::Poke(register, value) => {
                    _ = calculator.edit(|memory| memory.stack[*register as usize] = *value)
                }
                Command::Switch(angle) => calculator.set_angle(*angle),
                Command::Restart => {
                    let angle = calculator.angle();
                    calculator = fresh.clone();
                    calculator.set_angle(angle);
                }
                Command::Press(keys) => {
                    press(&mut calculator, keys, &mut budget, Some(index) == last).map_err(error)?
                }
            }
        }
        Ok(calculator)
    }
}

fn press(calculator: &mut Calculator, keys: &[Key], budget: &mut Cycles, is_last: bool) -> Result<(), Text> {
    for &key in keys {
        let before = calculator.cycles();
        if is_last && key == Key::RunStop {
            finish_or_leave_running(calculator);
        } else if calculator.tap(key, *budget) != Halt::Settled {
            return Err(text!(
                "the calculator had not stopped after {MINUTES_LIMIT} minutes of its time, the limit for a script",
                "калькулятор не остановился за {MINUTES_LIMIT} минут своего времени — это предел для сценария",
            ));
        }
        *budget = *budget - (calculator.cycles() - before);
    }
    Ok(())
}

/// A program that does not stop soon is handed over just started, so that the player misses none of it.
fn finish_or_leave_running(calculator: &mut Calculator) {
    calculator.tap(Key::RunStop, START);
    if calculator.activity() != Activity::Idle {
        let mut ahead = calculator.clone();
        if ahead.run(Cycles::from_seconds(LAST_RUN_SECONDS), &mut Unwatched) == Halt::Settled {
            *calculator = ahead;
        }
    }
}

/// The bytes that fit, if the rest are only padding.
fn within(model: Model, start: usize, bytes: &[u8]) -> Result<&[u8], Text> {
    let (fitting, rest) = bytes.split_at(model.steps().saturating_sub(start).min(bytes.len()));
    let is_padding = start.saturating_add(bytes.len()) <= EXTENDED_STEPS && rest.iter().all(|&byte| byte == 0);
    if is_padding { Ok(fitting) } else { Err(past_the_end(model)) }
}

fn past_the_end(model: Model) -> Text {
    let steps = model.steps();
    text!("this goes past the {steps} steps of an {model}", "это не помещается в память {model}: шагов всего {steps}")
}

fn command(source: Source, words: &[Word]) -> Result<Command, Diagnostic> {
    let span = span_of(words);
    let at = |word: &Word, message| source.error(word.span(), message);
    let usage =
        |form: &str| source.error(span.clone(), text!("write this as `{form}`", "эта команда пишется так: `{form}`"));
    let number = |text: &str| {
        text.parse::<Number>().map_err(|_| {
            let shown = quoted(text.trim());
            let message = text!(
                "{shown} is not a number that a register can hold",
                "{shown} — не число, которое помещается в регистр"
            );
            source.error(span.end - text.trim_start().len()..span.end, message)
        })
    };
    let byte = |word: &Word| u8::from_str_radix(&fold(word.text), 16).ok();

    if let Some((name, value)) = assignment(&source.text[span.clone()]) {
        return Ok(Command::Set(Register::from_name(name).ok_or_else(|| usage("R0= 12.5"))?, number(value)?));
    }
    match (name_of(words[0]), &words[1..]) {
        (Some("hin"), [start, hex @ ..]) if !hex.is_empty() => {
            let start: usize = start.text.parse().map_err(|_| usage("hin 0024 0D4050"))?;
            let bytes: Vec<u8> =
                hex.iter().map(|&word| bytes_of(source, word)).collect::<Result<Vec<_>, _>>()?.concat();
            within(Model::Mk61, start, &bytes).map_err(|why| source.error(span, why))?;
            Ok(Command::Write { start, bytes })
        }
        (Some("hin"), _) => Err(usage("hin 0024 0D4050")),
        (Some("run"), []) => Ok(Command::Press(vec![Key::F, Key::Negate, Key::Return, Key::RunStop])),
        (Some("reinit"), []) => Ok(Command::Restart),
        (Some("reinit"), _) => Err(usage("reinit")),
        (Some("cmd"), [code]) => {
            let opcode = Opcode(byte(code).ok_or_else(|| usage("cmd 4A"))?);
            opcode.keys().map(Command::Press).ok_or_else(|| at(code, keys::no_keys(opcode)))
        }
        (Some("cmd"), _) => Err(usage("cmd 4A")),
        (Some("kbd"), [code]) => byte(code).and_then(scan_code).ok_or_else(|| {
            at(code, text!("no key of an MK-61 has this scan code", "у клавиш МК-61 нет такого скан-кода"))
        }),
        (Some("kbd"), _) => Err(usage("kbd 1E")),
        (Some("poke"), [name, value]) => {
            let register = StackRegister::ALL.into_iter().find(|register| fold(register.name()) == fold(name.text));
            Ok(Command::Poke(register.ok_or_else(|| usage("poke X 12.5"))?, number(value.text)?))
        }
        (Some("poke"), _) => Err(usage("poke X 12.5")),
        (None, _)
            if nearest_command(words[0]).0 > 1 && words[0].text.bytes().all(|byte| byte.is_ascii_alphanumeric()) =>
        {
            let shown = quoted(words[0].text);
            let message =
                text!("the MK61s command {shown} is not supported", "команда MK61s {shown} не поддерживается");
            let help = text!(
                "mk61 follows `hin`, `run`, `cmd`, `kbd`, `poke`, `reinit` and `R0=`",
                "mk61 выполняет `hin`, `run`, `cmd`, `kbd`, `poke`, `reinit` и `R0=`",
            );
            Err(at(&words[0], message).with_help(help))
        }
        (None, _) if !words[0].text.starts_with(':') => {
            let shown = quoted(words[0].text);
            let message = text!("{shown} is not a command of an MK61s script", "{shown} — не команда сценария MK61s");
            Err(at(&words[0], message).with_help(spelling::suggestion(nearest_command(words[0]).1)))
        }
        _ => {
            let shown = quoted(&source.text[span.clone()]);
            let message = text!(
                "{shown} is not supported: it needs the MK61s's own LCD or script control, which an MK-61 lacks",
                "{shown} не поддерживается: для этого нужен ЖК-экран MK61s или его управление сценарием, а в МК-61 их нет",
            );
            Err(source.error(span, message))
        }
    }
}

fn scan_code(code: u8) -> Option<Command> {
    match code {
        0x04 => Some(Command::Switch(Angle::Degrees)),
        0x09 => Some(Command::Switch(Angle::Grads)),
        0x0E => Some(Command::Switch(Angle::Radians)),
        _ => SCAN_CODES.iter().find(|(known, _)| *known == code).map(|&(_, key)| Command::Press(vec![key])),
    }
}

fn bytes_of(source: Source, word: Word) -> Result<Vec<u8>, Diagnostic> {
    let nibble = |(at, character): (usize, char)| {
        let span = word.start + at..word.start + at + character.len_utf8();
        let nibble = fold(&source.text[span.clone()]).parse().ok().and_then(spelling::nibble);
        nibble.ok_or_else(|| source.error(span, text!("this is not a hex digit", "это не шестнадцатеричная цифра")))
    };
    let most = 2 * (EXTENDED_STEPS + 1);
    let nibbles = word.text.char_indices().take(most).map(nibble).collect::<Result<Vec<u8>, _>>()?;
    match nibbles.as_chunks() {
        (pairs, []) => Ok(pairs.iter().map(|[high, low]| (high << 4) | low).collect()),
        _ => {
            Err(source
                .error(word.span(), text!("the last byte lacks a hex digit", "в последнем байте не хватает цифры")))
        }
    }
}
