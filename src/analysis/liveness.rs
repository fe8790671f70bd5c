//! What later steps and stops can still see of the stack and of the tube's hidden state.

use super::flow::Flow;
use super::instruction::{Instruction, T, When, X, X1};
use super::step_set::STEPS;

/// A set of the five places of the stack, X2 and the lift.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Live(u8);

impl Live {
    pub const STACK: Self = Self(0x1F);
    /// With all else that `.` and `ВП` find on the tube.
    pub const X2: Self = Self(0x20);
    /// What a digit would do.
    pub const LIFT: Self = Self(0x40);
    /// Whether `/-/` would change an exponent.
    pub const EXPONENT: Self = Self(0x80);
    pub const ALL: Self = Self(0xFF);

    pub const fn place(place: usize) -> Self {
        Self(1 << place)
    }

    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Whether they share anything.
    pub const fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn places(self) -> impl Iterator<Item = usize> {
        (X..=X1).filter(move |&place| self.has(Self::place(place)))
    }

    const fn only(self, kept: Self) -> Self {
        Self(self.0 & kept.0)
    }
}

/// What the user is taken to do at a stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    /// Reads X, and keys one number. It is the usual case, and enough to explain a listing by.
    Usual,
    /// Reads these places, at ЕГГОГ too, keys any numbers, and may start again. A rewrite must allow for all that.
    Anything(Live),
}

/// What is live just before each step.
pub struct Liveness(Vec<Live>);

impl Liveness {
    pub fn of(flow: &Flow, sight: Sight) -> Self {
        let mut liveness = Self(vec![Live::default(); STEPS]);
        let steps: Vec<(usize, bool)> = flow.steps().map(|step| (step, flow.may_fail(step))).collect();
        loop {
            let old = liveness.0.clone();
            for &(step, may_fail) in steps.iter().rev() {
                liveness.0[step] = liveness.through(flow, step, may_fail, sight);
            }
            if liveness.0 == old {
                return liveness;
            }
        }
    }

    pub fn before(&self, step: usize) -> Live {
        self.0[step]
    }

    /// What is live before any step that may follow.
    pub fn after(&self, flow: &Flow, step: usize, sight: Sight) -> Live {
        let is_lost = flow.instruction(step) == Instruction::Return && flow.successors(step).is_empty();
        let unknown = match sight {
            _ if !is_lost && !flow.computed.contains(step) => Live::default(),
            Sight::Usual => Live::place(X),
            Sight::Anything(_) => Live::ALL,
        };
        flow.successors(step).iter().map(|next| self.0[next]).fold(unknown, Live::or)
    }

    /// What a stop needs, if `later` is live when the program goes on.
    pub fn at_stop(&self, flow: &Flow, later: Live, sight: Sight) -> Live {
        match sight {
            Sight::Usual => Live((later.0 & 0xF) >> 1).or(Live::place(X)),
            Sight::Anything(seen) => {
                let later = flow.roots().iter().map(|root| self.0[root]).fold(later, Live::or);
                // Each keyed number moves the rest up.
                let deepest = (X..=T).rfind(|&place| later.has(Live::place(place))).unwrap_or(X);
                Live((2 << deepest) - 1).or(later.only(Live::place(X1))).or(seen)
            }
        }
    }

    fn through(&self, flow: &Flow, step: usize, may_fail: bool, sight: Sight) -> Live {
        let (instruction, facts) = (flow.instruction(step), flow.facts(step));
        let mut later = self.after(flow, step, sight);
        if matches!(instruction, Instruction::Stop | Instruction::Refused) {
            later = self.at_stop(flow, later, sight).or(later.only(Live::X2));
        }
        let mut live = match (instruction, sight) {
            (Instruction::Random, Sight::Usual) => Live::default(),
            _ => Live((1 << instruction.operands()) - 1),
        };
        let is_wary = sight != Sight::Usual && facts.entry.follows_keys;
        for (lifts, is_possible) in [(true, facts.entry.may_lift()), (false, facts.entry.may_stay() || is_wary)] {
            let sources = later.places().filter_map(|place| instruction.sources(lifts)[place]);
            live = sources.filter(|_| is_possible).map(Live::place).fold(live, Live::or);
        }
        if may_fail && sight != Sight::Usual {
            let resumed = self.at_stop(flow, self.0[(step + 2) % STEPS], sight);
            // X1 has taken X by then.
            live = live.or(resumed.only(Live(0xF)));
        }
        live.or(self.hidden(flow, step, later))
    }

    /// What the step needs of X2 and the entry.
    fn hidden(&self, flow: &Flow, step: usize, later: Live) -> Live {
        let (instruction, facts) = (flow.instruction(step), flow.facts(step));
        let tube = Live::X2.or(Live::EXPONENT);
        match instruction {
            Instruction::Digit(_) if facts.entry.joins => Live::LIFT.or(tube),
            Instruction::Digit(_) => Live::LIFT,
            Instruction::Point | Instruction::Exponent => tube.or(later.only(Live::LIFT)),
            Instruction::Negate if facts.in_exponent => tube.or(later.only(Live::LIFT)),
            Instruction::Negate => Live::EXPONENT.or(later.only(Live::LIFT)),
            Instruction::Clear => later.only(Live::LIFT),
            // What is shown becomes X2.
            _ if instruction.shows_x() && later.has(Live::X2) => {
                instruction.sources(true)[X].map_or(Live::default(), Live::place)
            }
            _ if instruction.shows_x() => Live::default(),
            Instruction::Jump(When::Unless(_) | When::Counting(_), None) => {
                let taken = self.0[flow.subject.direct_target(step)].only(tube);
                if later.has(Live::X2) { taken.or(Live::place(X)) } else { taken }
            }
            // `ВП` takes a digit from what the last step left on the tube.
            _ if later.has(Live::X2) => later.only(tube).or(Live::place(X)),
            _ => later.only(tube),
        }
    }
}
