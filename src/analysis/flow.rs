//! Which steps can follow which, found by carrying [`Facts`] along every path until they settle.
//!
//! A step here is a value of the counter, so the side branches past the last cell are steps of their own.

use std::collections::{BTreeMap, BTreeSet};

use super::facts::{Facts, Source, Value};
use super::instruction::{Instruction, Pointer, When, X, typed};
use super::step_set::{STEPS, StepSet};
use super::subject::Subject;
use crate::machine::{Address, Number, Register};

/// Where `В/О` goes when there has been no call.
pub const BARE_RETURN: usize = 1;

pub struct Flow {
    pub subject: Subject,
    facts: Vec<Option<Facts>>,
    /// A call is followed by its subroutine, and `В/О` by the steps that it returns to.
    successors: Vec<StepSet>,
    /// Where each jump or call is known to lead.
    targets: Vec<StepSet>,
    /// The indirect jumps that may also lead elsewhere.
    pub computed: StepSet,
    /// The steps that some path from a start reaches.
    pub reached: StepSet,
    /// The first step of each run that no such path reaches. The user may start there, or a computed jump.
    pub strays: StepSet,
    /// Each typed number by its last step, with its first.
    numbers: BTreeMap<usize, (usize, Number)>,
    /// The registers that some jump goes through.
    jump_registers: BTreeSet<Register>,
    waiting: BTreeSet<usize>,
    /// The registers as they may be at any stop.
    at_stops: Option<Facts>,
}

impl Flow {
    pub fn of(subject: Subject) -> Self {
        let mut flow = Self {
            facts: vec![None; STEPS],
            successors: vec![StepSet::EMPTY; STEPS],
            targets: vec![StepSet::EMPTY; STEPS],
            computed: StepSet::EMPTY,
            reached: StepSet::EMPTY,
            strays: StepSet::EMPTY,
            numbers: BTreeMap::new(),
            jump_registers: Register::all(subject.model).filter(|&each| subject.is_jumped_through(each)).collect(),
            waiting: BTreeSet::new(),
            at_stops: None,
            subject,
        };
        if flow.subject.code.is_empty() {
            return flow;
        }
        flow.arrive(0, &Facts::at_start(&flow.subject));
        flow.settle();
        for start in flow.subject.starts.clone() {
            flow.arrive(start, &flow.restarted());
        }
        flow.settle();
        flow.reached = flow.steps().collect();
        while let Some(stray) = flow.first_uncovered() {
            flow.strays.insert(stray);
            flow.arrive(stray, &Facts { is_outermost: false, ..flow.restarted() });
            flow.settle();
        }
        flow
    }

    /// Every step that can run, in order.
    pub fn steps(&self) -> impl Iterator<Item = usize> {
        (0..STEPS).filter(|&step| self.runs(step))
    }

    pub fn runs(&self, step: usize) -> bool {
        self.facts.get(step).is_some_and(Option::is_some)
    }

    /// Only for a step that [runs](Self::runs).
    pub fn facts(&self, step: usize) -> &Facts {
        self.facts[step].as_ref().expect("the step runs")
    }

    pub fn instruction(&self, step: usize) -> Instruction {
        self.subject.instruction(step)
    }

    pub fn successors(&self, step: usize) -> StepSet {
        self.successors[step]
    }

    pub fn predecessors(&self, step: usize) -> StepSet {
        (0..STEPS).filter(|&from| self.successors[from].contains(step)).collect()
    }

    pub fn targets(&self, step: usize) -> StepSet {
        self.targets[step]
    }

    /// Where the user, or something that cannot be followed, sets the counter.
    pub fn roots(&self) -> StepSet {
        self.subject.starts.iter().copied().chain([0]).collect::<StepSet>().union(self.strays)
    }

    /// The first steps of subroutines.
    pub fn subroutines(&self) -> StepSet {
        let calls = self.steps().filter(|&step| matches!(self.instruction(step), Instruction::Jump(When::Call, _)));
        calls.map(|step| self.targets[step]).fold(StepSet::EMPTY, StepSet::union)
    }

    /// The steps that start a straight run, which nothing enters or leaves but at its ends.
    pub fn leaders(&self) -> StepSet {
        let (mut leaders, mut entered) = (self.roots(), StepSet::EMPTY);
        for step in self.steps() {
            for next in self.successors[step].iter() {
                let is_plain = self.instruction(step).runs_on() && next == step + 1;
                let wraps = self.subject.cell(next) == 0 && self.facts(next).number_start.is_none();
                if !is_plain || entered.contains(next) || wraps {
                    leaders.insert(next);
                }
                entered.insert(next);
            }
        }
        leaders
    }

    /// The step that runs when this one does not jump, or when `С/П` is pressed. There is none after the last stop.
    pub fn next(&self, step: usize) -> Option<usize> {
        let (subject, next) = (&self.subject, self.subject.after(step));
        let is_past_the_end = next >= subject.code.len() && (subject.is_too_long() || !subject.is_dark(next));
        match self.instruction(step) {
            Instruction::Jump(When::Always, _) | Instruction::Return | Instruction::Hang => None,
            Instruction::Stop | Instruction::Refused if is_past_the_end => None,
            Instruction::Stop if subject.requests.get(&step).is_some_and(|request| !request.comes_back) => None,
            _ => Some(next),
        }
    }

    pub fn number(&self, source: Source) -> Number {
        match source {
            Source::Preset(register) => self.subject.preset(register).unwrap_or_default(),
            Source::Typed(last) => self.numbers[&last].1,
        }
    }

    /// The first step and the value of the number that is in X once this step has typed its part.
    pub fn typed_at(&self, step: usize) -> Option<(usize, Number)> {
        let is_plain = self.facts(step).typing_from(step, self.instruction(step)).is_some();
        self.numbers.get(&step).copied().filter(|_| is_plain)
    }

    /// The first step of a typed number, by its last.
    pub fn first_digit(&self, last: usize) -> usize {
        self.numbers[&last].0
    }

    /// The registers that an indirect store or recall may reach, or `None` if that cannot be told.
    pub fn registers_through(&self, step: usize, pointer: Pointer) -> Option<BTreeSet<Register>> {
        let value = self.facts(step).registers[pointer.register.index()];
        let reached = |source| pointer.register_for(self.number(source), self.subject.model);
        (!value.is_computed).then(|| value.sources().map(reached).collect())
    }

    /// Each written number that an indirect jump takes for its address, with the jump and where it then leads.
    pub fn pointers(&self) -> Vec<(Source, usize, usize)> {
        let mut found = Vec::new();
        for step in self.steps() {
            if let Instruction::Jump(_, Some(pointer)) = self.instruction(step) {
                let sources = self.facts(step).registers[pointer.register.index()].sources();
                found.extend(sources.map(|source| (source, step, pointer.step_for(self.number(source)))));
            }
        }
        found
    }

    /// Whether the step may stop the program with ЕГГОГ, and lose the cell after it.
    pub fn may_fail(&self, step: usize) -> bool {
        let (instruction, x) = (self.instruction(step), self.facts(step).stack[X]);
        // A preset is only a default, which the user may change.
        let is_typed = !x.is_computed && !x.has_presets();
        instruction.may_fail() && !(is_typed && x.sources().all(|source| instruction.accepts(self.number(source))))
    }

    /// The cells that are fetched as a jump's address, or lost after a refusal.
    pub fn second_cells(&self) -> StepSet {
        let long = self.steps().filter(|&step| self.instruction(step).size() == 2);
        long.map(|step| self.subject.cell((step + 1) % Address::STEPS)).collect()
    }

    fn first_uncovered(&self) -> Option<usize> {
        let covered = self.steps().map(|step| self.subject.cell(step)).collect::<StepSet>().union(self.second_cells());
        (0..self.subject.code.len()).find(|&cell| !covered.contains(cell))
    }

    /// The facts when the user sets the counter at a stop.
    fn restarted(&self) -> Facts {
        let facts = self.at_stops.unwrap_or_else(|| Facts::at_start(&self.subject));
        Facts { callers: StepSet::EMPTY, is_outermost: true, ..facts }
    }

    fn arrive(&mut self, step: usize, facts: &Facts) {
        let old = self.facts[step];
        let merged = old.map_or(*facts, |old| old.or(facts));
        if old == Some(merged) {
            return;
        }
        self.facts[step] = Some(merged);
        self.waiting.insert(step);
        // A return takes its next caller from the call.
        if matches!(self.instruction(step), Instruction::Jump(When::Call, _)) {
            let returns = self.steps().filter(|&other| self.instruction(other) == Instruction::Return);
            self.waiting.extend(returns.collect::<Vec<_>>());
        }
    }

    fn pass(&mut self, from: usize, to: usize, facts: &Facts) {
        self.successors[from].insert(to);
        self.arrive(to, facts);
    }

    fn settle(&mut self) {
        while let Some(step) = self.waiting.pop_first() {
            self.visit(step);
        }
    }

    fn visit(&mut self, step: usize) {
        let (before, instruction) = (*self.facts(step), self.instruction(step));
        let result = self.result(step, &before);
        let mut after = before.after(step, instruction, result);
        match instruction {
            Instruction::Store(register) => after.registers[register.index()] = before.stack[X],
            Instruction::StoreThrough(pointer) => {
                // A store that cannot be followed is taken to spare the addresses of jumps.
                let unknown = Register::all(self.subject.model).filter(|each| !self.jump_registers.contains(each));
                let reached = self.registers_through(step, pointer).unwrap_or_else(|| unknown.collect());
                use_pointer(&mut after, pointer);
                for register in reached {
                    after.registers[register.index()] = after.registers[register.index()].or(before.stack[X]);
                }
            }
            Instruction::RecallThrough(pointer) => use_pointer(&mut after, pointer),
            Instruction::Stop | Instruction::Refused => {
                after = after.after_stop();
                self.at_stops = Some(self.at_stops.map_or(after, |others| others.or(&after)));
                for start in self.subject.starts.clone().into_iter().chain([0]) {
                    if self.runs(start) {
                        self.arrive(start, &self.restarted());
                    }
                }
            }
            Instruction::Return => self.go_back(step, &after),
            Instruction::Jump(when, pointer) => {
                if let When::Counting(register) = when {
                    after.registers[register.index()] = Value::COMPUTED;
                }
                self.jump(step, when, pointer, after);
                if when == When::Call && !self.computed.contains(step) {
                    return;
                }
                if when == When::Call {
                    after.stack = [Value::computed(true); 5];
                }
                // A direct jump that is not taken shows X.
                after.stack[X].is_raw &= pointer.is_some();
                after.in_exponent &= pointer.is_some();
            }
            _ => {}
        }
        if let Some(next) = self.next(step) {
            self.pass(step, next, &after);
        }
    }

    /// What the instruction puts in X, if it is not just moved there.
    fn result(&mut self, step: usize, before: &Facts) -> Value {
        let instruction = self.instruction(step);
        let first = if instruction == Instruction::Clear { Some(step) } else { before.typing_from(step, instruction) };
        if let Some(first) = first.filter(|&first| first <= step) {
            if self.numbers.get(&step).is_none_or(|known| known.0 != first) {
                let codes: Vec<u8> = (first..=step).map(|each| self.subject.byte(each)).collect();
                let Some(number) = typed(&codes) else { return Value::COMPUTED };
                self.numbers.insert(step, (first, number));
            }
            return Value::of(Source::Typed(step));
        }
        match instruction {
            Instruction::Recall(register) => before.registers[register.index()],
            Instruction::RecallThrough(pointer) => {
                let held = |register: Register| {
                    if register == pointer.register { Value::COMPUTED } else { before.registers[register.index()] }
                };
                let reached = self.registers_through(step, pointer);
                reached
                    .map_or(Value::COMPUTED, |reached| reached.into_iter().map(held).fold(Value::default(), Value::or))
            }
            _ => Value::computed(instruction.is_blue()),
        }
    }

    fn jump(&mut self, step: usize, when: When, pointer: Option<Pointer>, mut facts: Facts) {
        let mut targets = StepSet::of(self.subject.direct_target(step));
        if let Some(pointer) = pointer {
            let value = facts.registers[pointer.register.index()];
            targets = value.sources().map(|source| pointer.step_for(self.number(source))).collect();
            if value.is_computed {
                self.computed.insert(step);
                targets = targets.union(self.subject.seen.get(&step).copied().unwrap_or_default());
            }
            use_pointer(&mut facts, pointer);
        }
        if when == When::Call {
            facts = Facts { callers: StepSet::of(step), is_outermost: false, ..facts };
        }
        self.targets[step] = self.targets[step].union(targets);
        targets.iter().for_each(|target| self.pass(step, target, &facts));
    }

    fn go_back(&mut self, step: usize, facts: &Facts) {
        for call in facts.callers.iter() {
            let Facts { callers, is_outermost, .. } = *self.facts(call);
            self.pass(step, self.subject.after(call), &Facts { callers, is_outermost, ..*facts });
        }
        if facts.is_outermost {
            self.pass(step, BARE_RETURN, &Facts { callers: StepSet::EMPTY, ..*facts });
        }
    }
}

fn use_pointer(facts: &mut Facts, pointer: Pointer) {
    if pointer.change() != 0 {
        facts.registers[pointer.register.index()] = Value::COMPUTED;
    }
}
