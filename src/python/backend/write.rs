//! Writes the assembler's text, and notes for the debugger what each cell is.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::allocate::Homes;
use super::code::{self, Op, Step};
use super::names::Names;
use super::pages::falls_through;
use super::spare::Spare;
use crate::formats::{Notation, mnemonic};
use crate::machine::{Opcode, Place, Text, text};
use crate::python::debug::{DebugInfo, Home, ListInfo, Location};
use crate::python::fact::Fact;
use crate::python::ir::{Kind, List, Program, Target, Variable};

const WORDS_IN_A_LINE: usize = 16;
const RECENT_MESSAGES: usize = 32;
const LONGEST_COMMENT: usize = 100;

pub struct Finished<'a> {
    pub program: &'a Program,
    pub target: Target,
    pub homes: &'a Homes,
    pub names: &'a Names,
    pub spares: &'a [(usize, Spare)],
    pub steps: &'a [Step],
    pub page_starts: &'a [usize],
}

struct Writer<'a> {
    code: &'a Finished<'a>,
    source_lines: Vec<Vec<&'a str>>,
    /// The steps that have labels.
    targets: BTreeSet<usize>,
    lines: Vec<String>,
    debug: DebugInfo,
    last_comment: Option<(usize, usize)>,
}

pub fn write(code: &Finished) -> (String, DebugInfo) {
    let Finished { program, steps, spares, page_starts, .. } = code;
    let preset =
        spares.iter().filter_map(|(_, spare)| if let Spare::Address(step) = spare { Some(*step) } else { None });
    let targets =
        steps.iter().filter_map(|step| step.op.target()).chain(preset).chain(page_starts[1..].iter().copied());
    let mut writer = Writer {
        code,
        source_lines: program.files.iter().map(|file| file.text.lines().collect()).collect(),
        targets: targets.collect(),
        lines: vec![".angle rad".to_owned()],
        debug: DebugInfo {
            files: program.files.clone(),
            origins: program.origins.clone(),
            objects: program.objects.clone(),
            ..DebugInfo::default()
        },
        last_comment: None,
    };
    writer.variables();
    program.lists.iter().enumerate().for_each(|(number, list)| writer.list(number, list));
    writer.words();
    for (page, &start) in page_starts.iter().enumerate() {
        writer.page(start..page_starts.get(page + 1).copied().unwrap_or(steps.len()));
    }
    (writer.lines.join("\n") + "\n", writer.debug)
}

/// No block can have this name, since `in` is one of Python's keywords.
fn label(step: usize) -> String {
    format!("in.{step}")
}

fn spell(value: f64) -> String {
    let Op::Number { number, .. } = Op::number(value) else { unreachable!("it is a number") };
    number.to_plain_string()
}

impl Home {
    const fn of(variable: &Variable, location: Location) -> Self {
        Self { location, is_list: variable.is_list, style: variable.style }
    }
}

impl Writer<'_> {
    fn variables(&mut self) {
        let Finished { program, homes, spares, .. } = self.code;
        for (name, constant) in &program.constants {
            let (location, style) = (Location::Constant(constant.value), Fact::of(*constant).style());
            let home = Home { location, is_list: constant.kind == Kind::List, style };
            self.debug.globals.insert(name.clone(), home);
        }
        for (var, location) in homes.all() {
            let variable = &program.variables[var.0];
            if variable.is_shared && !variable.name.is_empty() {
                self.debug.globals.insert(variable.name.clone(), Home::of(variable, location));
            }
            if let (Some(value), Location::Register(register)) = (variable.preset, location) {
                self.lines.push(format!(".preset {register:x} {}", spell(value)));
            }
        }
        if let Some((variables, lags)) = &program.random_state {
            let home = |wanted| homes.all().find(|(var, _)| var == wanted).map(|(_, location)| location);
            self.debug.random_state = variables.iter().map(home).collect();
            self.debug.random_lags = (self.code.target == Target::Cartridge).then_some(*lags);
        }
        for (register, spare) in *spares {
            let value = match spare {
                Spare::Number(number) => number.to_plain_string(),
                Spare::Address(step) => label(*step),
            };
            self.lines.push(format!(".preset {register:x} {value}"));
        }
    }

    fn list(&mut self, number: usize, list: &List) {
        let items: Vec<f64> = list.items.iter().map(|item| item.value).collect();
        let (kind, name) = (if list.is_writable { ".words" } else { ".table" }, self.code.names.block(number));
        match self.code.target {
            Target::Plain if list.is_in_registers && !list.is_writable => {
                self.lines.extend(
                    (number..).zip(&items).map(|(register, &item)| format!(".preset {register:x} {}", spell(item))),
                );
            }
            Target::Plain => {}
            // A table cannot be declared by its size.
            Target::Cartridge if items.is_empty() => self.lines.push(format!(".words {name} {}", list.leading_zeros)),
            Target::Cartridge if list.is_writable && items.iter().all(|&item| item == 0.0) => {
                self.lines.push(format!("{kind} {name} {}", items.len()))
            }
            Target::Cartridge => {
                if list.leading_zeros > 0 {
                    self.lines.push(format!("{kind} {name} {}", list.leading_zeros));
                }
                for (row, items) in items.chunks(WORDS_IN_A_LINE).enumerate() {
                    let items: Vec<String> = items.iter().copied().map(spell).collect();
                    self.lines.push(format!(
                        "{kind} {name} {} {}",
                        if row + list.leading_zeros == 0 { "=" } else { "+=" },
                        items.join(" ")
                    ));
                }
            }
        }
        let (holds_lists, is_text, first_register) =
            (list.holds_lists, list.is_text, list.is_in_registers.then_some(number));
        let is_in_the_cartridge = self.code.target != Target::Plain && !holds_lists && !is_text;
        let (length, first_items) = (items.len(), if is_in_the_cartridge { Vec::new() } else { items });
        self.debug.lists.push(ListInfo {
            length,
            first_items,
            holds_lists,
            is_text,
            is_tuple: !list.is_writable,
            style: list.style,
            first_register,
        });
    }

    fn words(&mut self) {
        let Finished { program, homes, names, target, .. } = self.code;
        for (number, var) in (program.lists.len()..).zip(&homes.words) {
            self.lines.push(format!(
                ".words {} = {}",
                names.block(number),
                spell(program.variables[var.0].preset.unwrap_or(0.0))
            ));
        }
        if *target == Target::Cartridge {
            self.lines.push(".index-from-end".to_owned());
        }
    }

    fn page(&mut self, range: Range<usize>) {
        let steps = self.code.steps;
        self.lines.push(if self.code.target == Target::Cartridge { "\n.page" } else { "" }.to_owned());
        self.debug.steps.push(Vec::new());
        self.last_comment = None;
        // A test cannot leave its page, so it jumps to a `.goto` at the end. These are their targets and origins.
        let mut exits = BTreeMap::new();
        for (index, step) in range.clone().zip(&steps[range.clone()]) {
            let is_new_function = index == range.start || steps[index - 1].function != step.function;
            if is_new_function && self.code.program.objects.is_some() {
                self.lines.push(format!("; in {}", self.code.program.functions[step.function].name));
            }
            self.note(step);
            if self.targets.contains(&index) {
                self.lines.push(format!("{}:", label(index)));
            }
            let name = |code| mnemonic(Opcode(code), Notation::Mk61);
            let (text, cells) = match &step.op {
                Op::Code(code) | Op::Guard(code, _) => (name(*code), 1),
                Op::Number { .. } => {
                    (step.op.digits().into_iter().map(name).collect::<Vec<_>>().join("  "), step.cells())
                }
                Op::Jump { code, to } if range.contains(to) => (format!("{} {}", name(*code), label(*to)), 2),
                Op::Jump { code: code::JUMP, to } => (format!(".goto {}", label(*to)), 1),
                Op::Jump { code, to } => {
                    exits.entry(*to).or_insert(step.origin);
                    (format!("{} {}.from{}", name(*code), label(*to), range.start), 2)
                }
                Op::FarCall { to, keeping } => (format!(".call {}{keeping}", label(*to)), 1),
                Op::Request { text, .. } => (text.clone(), 1),
                Op::FarReturn => (".return".to_owned(), 1),
                Op::Stop(_) => (name(code::STOP), 1),
            };
            self.cells(&text, cells, step.origin);
        }
        if falls_through(steps, range.end - 1) {
            self.cells(&format!(".goto {}", label(range.end)), 1, steps[range.end - 1].origin);
        }
        for (to, origin) in exits {
            self.lines.push(format!("{}.from{}:", label(to), range.start));
            self.cells(&format!(".goto {}", label(to)), 1, origin);
        }
    }

    fn cells(&mut self, text: &str, count: usize, origin: usize) {
        self.lines.push(format!("        {text}"));
        self.debug.steps.last_mut().into_iter().for_each(|page| page.extend(std::iter::repeat_n(origin, count)));
    }

    /// Writes the step's source line, and notes what the debugger and the Game panel need to know of it.
    fn note(&mut self, step: &Step) {
        let (program, page) = (self.code.program, self.debug.steps.len() - 1);
        let (place, origin) = (Place { page, step: self.debug.steps[page].len() }, &program.origins[step.origin]);
        if origin.line > 0 && self.last_comment.replace((origin.file, origin.line)) != Some((origin.file, origin.line))
        {
            let line = self.source_lines[origin.file].get(origin.line - 1).copied().unwrap_or_default();
            let line: String = line
                .trim()
                .chars()
                .take(LONGEST_COMMENT)
                .filter(|&letter| letter == ' ' || !(letter.is_control() || letter.is_whitespace()))
                .collect();
            self.lines.push(format!("; {}: {line}", origin.line));
        }
        if let Some(locals) = step.locals.as_ref().filter(|_| origin.line > 0) {
            let homes = locals.iter().map(|&(var, location)| {
                let variable = &program.variables[var.0];
                (variable.name.clone(), Home::of(variable, location))
            });
            self.debug.statements.insert(place, homes.collect());
        }
        if !step.checks.is_empty() {
            let first_code = match step.op {
                Op::Code(code) | Op::Guard(code, _) | Op::Jump { code, .. } => code,
                Op::Number { .. } => step.op.digits()[0],
                _ => code::STOP,
            };
            self.debug.checks.insert(place, (first_code, step.checks.clone()));
        }
        self.debug.uses_angles |= matches!(step.op, Op::Code(code::ASIN..=code::TAN));
        match &step.op {
            Op::Code(_) if self.debug.objects.is_some() => {}
            Op::Stop(stop) => self.debug.stops.extend([(place, stop.clone())]),
            Op::Guard(_, why) => self.note_cause(place, why.clone()),
            Op::Code(code) if let Some(why) = cause(*code) => self.note_cause(place, why),
            _ => {}
        }
    }

    fn note_cause(&mut self, place: Place, why: Text) {
        // One that is not among the last few is stored again, so that a program of assertions stays quick to compile.
        let messages = &mut self.debug.messages;
        let known = messages.iter().enumerate().rev().take(RECENT_MESSAGES).find(|(_, message)| **message == why);
        let position = known.map_or(messages.len(), |(position, _)| position);
        if position == messages.len() {
            messages.push(why);
        }
        self.debug.causes.insert(place, position);
    }
}

fn cause(code: u8) -> Option<Text> {
    Some(match code {
        code::DIVIDE | code::RECIPROCAL => {
            text!("ZeroDivisionError: division by zero", "ZeroDivisionError: деление на ноль")
        }
        code::ROOT => text!(
            "ValueError: the square root of a negative number",
            "ValueError: квадратный корень из отрицательного числа"
        ),
        code::LN | code::LG => {
            text!(
                "ValueError: the logarithm of a number that is not positive",
                "ValueError: логарифм неположительного числа"
            )
        }
        code::ASIN | code::ACOS => {
            text!(
                "ValueError: a sine or a cosine outside −1 to 1",
                "ValueError: синус или косинус вне отрезка от −1 до 1"
            )
        }
        code::SIN | code::COS | code::TAN => {
            text!("the calculator cannot take this angle", "калькулятор не принимает такой угол")
        }
        code::EXP => text!(
            "OverflowError: the power is out of the calculator's range",
            "OverflowError: степень вне диапазона калькулятора"
        ),
        _ => return None,
    })
}
