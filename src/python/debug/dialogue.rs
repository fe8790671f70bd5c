//! One run of a program as a conversation: what it prints and asks, and the lines that answer it.
//!
//! When a run outgrows the numeric tier, the caller compiles the program again with a [`Restart`] and starts it. The
//! dialogue then gives the same answers again, and holds back what has been printed already.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::heap::{LINE, LONGEST_LINE};
use super::info::{DebugInfo, StopKind};
use crate::calculator::Calculator;
use crate::calculator::watch::EXACT;
use crate::diagnostic::quoted;
use crate::machine::{Address, Language, Number, Text, text};
use crate::python::options::{Reason, Restart};

/// What a program has said at one stop. Its shape is part of the saved-state format, as is [`Dialogue`]'s.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Remark {
    pub starts_run: bool,
    /// The line that it was given on its way here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<String>,
    /// What it prints or asks.
    pub text: String,
    /// The whole report of its ЕГГОГ.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<Text>,
    /// How many bytes of answers there had been, and what had been printed.
    #[serde(skip)]
    mark: (usize, Printed),
}

/// What a stop calls for.
pub enum Turn {
    Says(Remark),
    /// The run that is being repeated got past it, with this answer if it is a question.
    Repeats(Option<String>),
}

/// How a line gets to a program that asks for one. `С/П` follows.
#[derive(Clone, Debug, PartialEq)]
pub enum Delivery {
    /// It has been copied into the cartridge, or is not needed.
    Done,
    ToKey(Number),
    /// Only the object tier can take it.
    Outgrows(Restart),
}

/// Whole lines, and then characters of the next. The tiers may differ in a float's digits, but not in lines.
type Printed = (usize, usize);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Dialogue {
    /// These three are what it takes to repeat the run. Each answer ends with a line break.
    random_state: Vec<u32>,
    answers: String,
    printed: Printed,
    /// The next remark is the first of its run.
    is_starting: bool,
    /// The answer that the next remark will carry.
    latest_answer: Option<String>,
    /// The next `С/П` is the caller's own, and tells nothing new.
    is_prepared: bool,
    /// What is left of the run that is being repeated.
    to_answer: VecDeque<String>,
    to_hold_back: Printed,
}

impl Dialogue {
    /// Call just before `С/П` sets an idle calculator off. It may start a run, or bring an answer from the keys.
    pub fn set_off(&mut self, debug: &DebugInfo, calculator: &Calculator) {
        if std::mem::take(&mut self.is_prepared) {
            return;
        }
        let (memory, stop) = (calculator.memory(), debug.stop(calculator.last_place()));
        if stop.map_or(calculator.page() == 0 && memory.counter == Address(0), |stop| stop.is_last) {
            let random_state = debug.reader(&memory, calculator.cartridge()).random_state();
            *self = Self { random_state, is_starting: true, ..Self::default() };
        } else if let Some(stop) = stop.filter(|stop| stop.kind.is_question()) {
            let keyed = memory.stack[0].to_f64().filter(|_| stop.kind != StopKind::Pause);
            self.note_answer(debug, keyed.map(|number| number.to_string()).unwrap_or_default());
        }
    }

    /// What to compile with, if the run has stopped because it has outgrown the numeric tier.
    pub fn outgrowth(&self, debug: &DebugInfo, calculator: &Calculator) -> Option<Restart> {
        let memory = calculator.display().is_error().then(|| calculator.memory())?;
        Some(self.restart(debug, calculator, debug.reader(&memory, calculator.cartridge()).outgrowth()?))
    }

    /// Call when the program that was compiled again is in the calculator.
    pub fn repeat(&mut self) {
        self.to_answer = std::mem::take(&mut self.answers).split_terminator('\n').map(str::to_owned).collect();
        self.to_hold_back = std::mem::take(&mut self.printed);
        self.is_prepared = true;
    }

    /// Reads the stop that the calculator has settled at.
    pub fn read(&mut self, debug: &DebugInfo, calculator: &Calculator) -> Turn {
        let memory = calculator.memory();
        let reader = debug.reader(&memory, calculator.cartridge());
        let (mut text, mut failure) = (String::new(), None);
        if calculator.display().is_error() {
            failure =
                reader.failure().map(|why| Text::new(why.render(Language::English), why.render(Language::Russian)));
            if debug.stop(reader.place()).is_some_and(|stop| stop.kind.is_question()) {
                // The answer has been refused, and another may be keyed in its place.
                let earlier = self.answers.strip_suffix('\n').and_then(|answers| answers.rfind('\n'));
                self.answers.truncate(earlier.map_or(0, |end| end + 1));
            }
        } else if let Some((stop, whole)) = reader.stop() {
            let was_behind = self.to_hold_back != (0, 0) || !self.to_answer.is_empty();
            text = self.unprinted(&whole);
            if stop.kind.is_question() {
                if let Some(answer) = self.to_answer.pop_front() {
                    return Turn::Repeats(Some(answer));
                }
            } else if was_behind && text.is_empty() && !stop.is_last {
                return Turn::Repeats(None);
            }
        }
        let starts_run = std::mem::take(&mut self.is_starting);
        let (answer, mark) = (self.latest_answer.take(), (self.answers.len(), self.printed));
        Turn::Says(Remark { starts_run, answer, text, failure, mark })
    }

    /// Gives the program a line. After an error it still waits for one.
    pub fn answer(&mut self, debug: &DebugInfo, calculator: &mut Calculator, line: &str) -> Result<Delivery, Text> {
        let line = line.replace(['\n', '\r'], " ");
        let kind = debug.stop(calculator.last_place()).map(|stop| stop.kind);
        let number = match kind {
            Some(StopKind::WholeInput | StopKind::Input) => {
                Some(read_number(&line, kind == Some(StopKind::WholeInput))?)
            }
            Some(StopKind::Line) => copy_in(calculator, &line).map(|()| None)?,
            Some(StopKind::Pause) => None,
            _ => return Err(text!("the program is not asking anything", "программа ничего не спрашивает")),
        };
        let delivery = match number {
            None => Delivery::Done,
            Some(Some(number)) => Delivery::ToKey(number),
            Some(None) if debug.can_restart => {
                Delivery::Outgrows(self.restart(debug, calculator, text!("a long number", "длинное число")))
            }
            Some(None) => {
                let line = quoted(&line);
                return Err(text!(
                    "OverflowError: {line} is too long for this program",
                    "OverflowError: {line} слишком длинно для этой программы"
                ));
            }
        };
        self.note_answer(debug, line);
        self.is_prepared = true;
        Ok(delivery)
    }

    /// Tells a program on the object tier that there are no more lines. Gives `false` for any other.
    pub fn end_input(&mut self, debug: &DebugInfo, calculator: &mut Calculator) -> bool {
        let end = Number::from_whole(-1).unwrap_or_default();
        let is_told = debug.objects.is_some()
            && calculator.cartridge_mut().is_some_and(|cartridge| cartridge.set_word(LINE, 0, end));
        self.is_prepared = is_told;
        is_told
    }

    /// Goes back to the way between two stops of this run. There is no earlier one at its start.
    pub fn rewind(&mut self, earlier: Option<&Remark>, later: &Remark) {
        self.answers.truncate(self.answers.floor_char_boundary(later.mark.0));
        self.printed = earlier.filter(|_| !later.starts_run).map_or((0, 0), |earlier| earlier.mark.1);
        self.is_starting = later.starts_run;
        self.latest_answer.clone_from(&later.answer);
    }

    fn note_answer(&mut self, debug: &DebugInfo, line: String) {
        if debug.can_restart {
            self.answers.extend([line.as_str(), "\n"]);
        }
        // While a run is repeated, the last answer of the first still waits to be shown.
        self.latest_answer.get_or_insert(line);
    }

    fn restart(&self, debug: &DebugInfo, calculator: &Calculator, why: Text) -> Restart {
        let origin = debug.origin(calculator.last_place());
        let reason =
            Reason { file: origin.map_or(0, |origin| origin.file), line: origin.map(|origin| origin.line), why };
        Restart { reason, generator: debug.generator, random_state: self.random_state.clone() }
    }

    fn unprinted(&mut self, text: &str) -> String {
        let mut fresh = String::new();
        for letter in text.chars() {
            let (lines, letters) = self.printed;
            self.printed =
                if letter == '\n' { (lines.saturating_add(1), 0) } else { (lines, letters.saturating_add(1)) };
            match &mut self.to_hold_back {
                (0, 0) => fresh.push(letter),
                (0, letters) if letter == '\n' => {
                    *letters = 0;
                    fresh.push(letter);
                }
                (0, letters) => *letters -= 1,
                (lines, _) => *lines -= usize::from(letter == '\n'),
            }
        }
        fresh
    }
}

fn copy_in(calculator: &mut Calculator, line: &str) -> Result<(), Text> {
    let length = line.chars().count();
    if length > LONGEST_LINE {
        return Err(text!("a line may have {LONGEST_LINE} characters", "в строке может быть {LONGEST_LINE} символов"));
    }
    if let Some(cartridge) = calculator.cartridge_mut() {
        for (position, word) in [length as u32 + 1].into_iter().chain(line.chars().map(u32::from)).enumerate() {
            cartridge.set_word(LINE, position, Number::from_whole(word as i32).unwrap_or_default());
        }
    }
    Ok(())
}

/// Reads a line as `int` or `float` would, to the calculator's eight digits. `None` if it cannot hold the number.
fn read_number(line: &str, is_whole: bool) -> Result<Option<Number>, Text> {
    let parts: Vec<&str> = line.trim().split('_').collect();
    let is_digit = |letter: char| letter.is_ascii_digit();
    let is_grouped_well = parts.windows(2).all(|pair| pair[0].ends_with(is_digit) && pair[1].starts_with(is_digit));
    let (plain, line) = (parts.concat(), quoted(line));
    let is_allowed = !is_whole || plain.chars().all(|letter| is_digit(letter) || "+-".contains(letter));
    match plain.parse::<f64>() {
        Ok(value) if is_grouped_well && is_allowed => {
            Ok(Number::from_f64(value + 0.0).filter(|_| !is_whole || value.abs() < EXACT))
        }
        _ if is_whole => {
            Err(text!("ValueError: expected a whole number, not {line}", "ValueError: нужно целое число, а не {line}"))
        }
        _ => Err(text!(
            "ValueError: expected a number such as 12.5, not {line}",
            "ValueError: нужно число вроде 12.5, а не {line}"
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_int_and_float_read_them() {
        let read = |line| [true, false].map(|is_whole| read_number(line, is_whole).ok());
        let keyed = |value| Some(Number::from_f64(value));
        for (line, value) in [("12", 12.0), (" +007 ", 7.0), ("-1_000", -1000.0)] {
            assert_eq!(read(line), [keyed(value); 2], "{line}");
        }
        for (line, value) in [("5.", 5.0), ("-.5", -0.5), ("1E3", 1000.0), ("0.123456789", 0.12345679)] {
            assert_eq!(read(line), [None, keyed(value)], "{line}");
        }
        for line in ["", "1,5", "1 2", "_1", "1__0", "--1"] {
            assert_eq!(read(line), [None; 2], "{line}");
        }
        assert_eq!(read("123456789"), [Some(None), keyed(1.2345679e8)]);
        assert_eq!(read("inf"), [None, Some(None)]);
    }
}
