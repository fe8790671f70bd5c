//! Follows the numbers through a straight run of steps, and records what is done with them.

use super::formula::{Formula, Variable};
use crate::analysis::flow::Flow;
use crate::analysis::instruction::{Instruction, Pointer, T, X, Y, code};
use crate::machine::{Number, Register, StackRegister};

/// A position in [`Trace::events`], of an event that makes a number.
pub type Made = usize;

#[derive(Clone, Debug)]
pub enum Event {
    /// A number that needs no others.
    Plain(Formula),
    /// What a variable holds just now.
    Read(Variable),
    Function(u8, Made),
    Operation(u8, Made, Made),
    Store(Register, Made),
    StoreThrough(Pointer, Made),
    /// A register is used as an index.
    Count(Pointer),
}

pub struct Trace {
    /// Each with its step.
    pub events: Vec<(usize, Event)>,
    pub stack: [Made; 5],
    /// The results of operations that may end in ЕГГОГ, which matter even if nothing uses them.
    pub risky: Vec<Made>,
}

impl Trace {
    /// The first five events read the stack, in its order.
    pub fn of(flow: &Flow, steps: &[usize]) -> Self {
        let read = |place| (steps[0], Event::Read(Variable::Stack(place)));
        let mut trace =
            Self { events: StackRegister::ALL.map(read).to_vec(), stack: [0, 1, 2, 3, 4], risky: Vec::new() };
        for &step in steps {
            trace.take(flow, step);
        }
        trace
    }

    fn add(&mut self, step: usize, event: Event) -> Made {
        self.events.push((step, event));
        self.events.len() - 1
    }

    fn unknown(&mut self, step: usize, place: usize) -> Made {
        self.add(step, Event::Plain(Formula::Unknown(step, StackRegister::ALL[place])))
    }

    fn take(&mut self, flow: &Flow, step: usize) {
        let (instruction, facts) = (flow.instruction(step), flow.facts(step));
        let (x, y) = (self.stack[X], self.stack[Y]);
        if let Instruction::StoreThrough(pointer) | Instruction::RecallThrough(pointer) = instruction {
            self.add(step, Event::Count(pointer));
        }
        let event = match (instruction, flow.typed_at(step)) {
            (Instruction::Digit(_), _) if facts.entry.may_lift() && facts.entry.may_stay() => {
                return (X..=T).for_each(|place| self.stack[place] = self.unknown(step, place));
            }
            (_, Some((_, number))) => Event::Plain(Formula::Number(number)),
            (Instruction::Negate, _) if !facts.leans_on_x2(instruction) => Event::Function(code::NEGATE, x),
            _ if instruction.is_entry() => Event::Plain(Formula::Unknown(step, StackRegister::X)),
            (Instruction::Clear, _) => Event::Plain(Formula::Number(Number::ZERO)),
            (Instruction::Pi, _) => Event::Plain(Formula::Pi),
            (Instruction::Random, _) => Event::Plain(Formula::Random(step)),
            (Instruction::Function(code), _) => Event::Function(code, x),
            (Instruction::Arithmetic(code) | Instruction::FunctionOfBoth(code), _) => Event::Operation(code, y, x),
            (Instruction::Recall(register), _) => Event::Read(Variable::Register(register)),
            (Instruction::RecallThrough(pointer), _) => Event::Read(Variable::Through(pointer)),
            (Instruction::Store(register), _) => Event::Store(register, x),
            (Instruction::StoreThrough(pointer), _) => Event::StoreThrough(pointer, x),
            _ => return self.stack = instruction.moved(self.stack, false, x),
        };
        let made = self.add(step, event);
        self.risky.extend(flow.may_fail(step).then_some(made));
        self.stack = instruction.moved(self.stack, facts.entry.may_lift(), made);
    }

    /// Whether a later event takes this number.
    pub fn is_used(&self, made: Made) -> bool {
        self.events[made..].iter().any(|(_, event)| match *event {
            Event::Function(_, x) | Event::Store(_, x) | Event::StoreThrough(_, x) => x == made,
            Event::Operation(_, y, x) => y == made || x == made,
            Event::Plain(_) | Event::Read(_) | Event::Count(_) => false,
        })
    }
}
