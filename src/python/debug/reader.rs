//! Where a program has stopped and why.

use super::heap::Heap;
use super::info::{DebugInfo, Origin, StopInfo, StopKind};
use crate::calculator::cartridge::Inserted;
use crate::calculator::watch::Check;
use crate::diagnostic::Diagnostic;
use crate::machine::{Language, Memory, Place, Text, text};
use crate::python::printing::{Part, spell};

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub(super) info: &'a DebugInfo,
    pub(super) memory: &'a Memory,
    pub(super) cartridge: Option<&'a Inserted>,
}

impl DebugInfo {
    /// Reads the program as it stands in this memory.
    pub fn reader<'a>(&'a self, memory: &'a Memory, cartridge: Option<&'a Inserted>) -> Reader<'a> {
        Reader { info: self, memory, cartridge }
    }
}

impl<'a> Reader<'a> {
    /// The step before the counter: at a stop its `С/П`, and in a pause the instruction about to run.
    pub fn place(&self) -> Place {
        let page = self.cartridge.map_or(0, Inserted::page);
        Place { page, step: self.memory.counter.previous().cell(self.memory.model()) }
    }

    pub(super) fn heap(&self) -> Option<Heap<'a>> {
        Some(Heap { info: self.info.objects.as_ref()?, cartridge: self.cartridge? })
    }

    /// The statement that is running. Inside the run-time library, it is the one that called there.
    pub fn origin(&self) -> Option<&'a Origin> {
        let calls = self.cartridge.map_or(&[][..], Inserted::calls).iter().rev().copied();
        [self.place()].into_iter().chain(calls).find_map(|place| self.info.origin(place))
    }

    /// An error at the statement that is running.
    pub fn error(&self, message: Text) -> Diagnostic {
        self.info.diagnostic(self.origin(), message)
    }

    /// The stop that the program is at, and what it prints or asks. A `print` ends with its line break.
    pub fn stop(&self) -> Option<(&'a StopInfo, String)> {
        let stop = self.info.stop(self.place())?;
        if let Some(heap) = self.heap().filter(|_| stop.kind != StopKind::End) {
            return Some((stop, heap.message().unwrap_or_default()));
        }
        let numbers = stop.parts.iter().filter_map(Part::format).count();
        let mut values = self.memory.stack[..numbers].iter().rev().map(|number| number.to_f64().unwrap_or(f64::NAN));
        let text = stop.parts.iter().map(|part| match part {
            Part::Text(text) => text.clone(),
            Part::Number(format) => spell(values.next().unwrap_or_default(), *format, |list| self.text_of(list)),
        });
        Some((stop, text.collect()))
    }

    /// The line and the cause of the ЕГГОГ that the tube shows.
    pub fn failure(&self) -> Option<Diagnostic> {
        if let Some(fault) = self.cartridge.and_then(Inserted::fault) {
            let [english, russian] = [Language::English, Language::Russian].map(|to| fault.message().get(to));
            let name = match self.cartridge?.request(self.place()) {
                Some(request) if request.is_call() => "RecursionError",
                _ => "IndexError",
            };
            return Some(self.error(text!("{name}: {english}", "{name}: {russian}")));
        }
        if let Some(heap) = self.heap() {
            let origin = heap.word(1).and_then(|mark| (mark as usize).checked_sub(1));
            let message = origin.and_then(|_| heap.message());
            let origin = origin.and_then(|origin| self.info.origins.get(origin)).filter(|origin| origin.line > 0);
            let unknown = || text!("the calculator cannot work this out", "калькулятор не может это вычислить");
            return Some(self.info.diagnostic(origin.or(self.origin()), message.map_or_else(unknown, Text::same)));
        }
        if let Some(check) = self.failed_check() {
            return Some(self.error(self.explain(check)));
        }
        Some(match self.failed_step() {
            Some((place, cause)) => self.info.diagnostic(self.info.origin(place), cause.clone()),
            None => {
                self.error(text!("OverflowError: a number has reached 10¹⁰⁰", "OverflowError: число достигло 10¹⁰⁰"))
            }
        })
    }

    /// At ЕГГОГ, what the numeric tier has met that the object tier could take.
    pub fn outgrowth(&self) -> Option<Text> {
        if !self.info.can_restart || self.cartridge.is_some_and(|cartridge| cartridge.fault().is_some()) {
            return None;
        }
        let long_number = text!("a whole number of more than eight digits", "целое число длиннее восьми цифр");
        Some(match self.failed_check() {
            Some(Check::Index(_)) => return None,
            Some(Check::WholeAnswer) if self.x().fract() != 0.0 => return None,
            Some(Check::Exact | Check::WholeAnswer) => long_number,
            Some(Check::Unrounded | Check::Unreached) => text!("a power or a logarithm", "степень или логарифм"),
            Some(Check::LikelyIndex(_)) => text!("lists of different lengths", "списки разной длины"),
            Some(Check::Fraction(_) | Check::Character(_)) => {
                text!(
                    "a value whose type is known only as the program runs",
                    "значение, тип которого известен только при работе"
                )
            }
            None => {
                let (place, _) = self.failed_step()?;
                (self.memory.program.get(place.step) == Some(&EXP))
                    .then(|| text!("a very large or small power", "очень большая или малая степень"))?
            }
        })
    }

    fn x(&self) -> f64 {
        self.memory.stack[0].to_f64().unwrap_or_default()
    }

    fn failed_check(&self) -> Option<Check> {
        let (_, checks) = self.info.checks.get(&self.place())?;
        checks.iter().copied().find(|check| !check.holds(|level| self.memory.stack[level]))
    }

    /// The step that refused its operand. A running program has fetched one more by the time that it stops.
    fn failed_step(&self) -> Option<(Place, &'a Text)> {
        let last = self.place();
        let before = Place { step: last.step.saturating_sub(1), ..last };
        let cause_at = |place| Some((place, &self.info.messages[*self.info.causes.get(&place)?]));
        [before, last].into_iter().find_map(cause_at).filter(|_| self.memory.stack[0].exponent() < 100)
    }

    fn explain(&self, check: Check) -> Text {
        let x = self.x();
        match check {
            Check::Index(_) | Check::LikelyIndex(_) => {
                text!("IndexError: list index out of range", "IndexError: индекс за пределами списка")
            }
            Check::WholeAnswer if x.fract() != 0.0 => {
                text!("ValueError: expected a whole number, not {x}", "ValueError: нужно целое число, а не {x}")
            }
            Check::Character(_) => {
                text!("ValueError: no character has this code", "ValueError: нет символа с таким кодом")
            }
            Check::Exact | Check::WholeAnswer => text!(
                "OverflowError: a whole number has more than eight digits",
                "OverflowError: в целом числе больше восьми цифр",
            ),
            Check::Unrounded | Check::Unreached | Check::Fraction(_) => {
                text!("this result needs the object tier", "для этого результата нужен уровень объектов")
            }
        }
    }

    /// What a run that starts now would draw its random numbers from.
    pub(super) fn random_state(&self) -> Vec<u32> {
        let variables =
            self.info.random_state.iter().map(|home| home.and_then(|home| self.number_at(home)).unwrap_or(1.0));
        let lag = |lag| self.cartridge?.word(self.info.random_lags?, lag)?.to_f64();
        variables.chain((0..).map_while(lag)).map(|word| word as u32).collect()
    }
}

/// `F eˣ`.
const EXP: u8 = 0x16;
