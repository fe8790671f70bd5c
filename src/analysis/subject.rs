//! The listing under study, with all that is known about how it is used.

use std::collections::{BTreeMap, BTreeSet};

use super::instruction::{Instruction, When};
use super::step_set::StepSet;
use crate::calculator::Calculator;
use crate::calculator::cartridge::{self, Cartridge, Operation, Page};
use crate::expression::Slot;

use crate::formats::{Listing, used_length};
use crate::machine::{Address, Angle, Model, Number, Register, StackRegister, Text, text};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Subject {
    /// Only as long as the program, which may be longer than the model's memory.
    pub code: Vec<u8>,
    pub model: Model,
    pub angle: Option<Angle>,
    /// A register that has none may hold anything.
    pub presets: BTreeMap<Slot, Number>,
    /// The registers that are set outside the listing, as by a manual's set-up, whether or not their values are known.
    pub keyed: BTreeSet<Register>,
    /// Those of them that the user keys from a manual, and will key as before whatever becomes of the listing.
    pub by_manual: BTreeSet<Register>,
    /// The steps, other than 00, at which the user starts it.
    pub starts: Vec<usize>,
    /// The steps that its package names by their addresses, and not by labels.
    pub named_by_package: BTreeSet<usize>,
    /// Its package's settings, or its manual's set-up, put other steps in.
    pub has_varying_steps: bool,
    /// Its manual speaks of watching the running tube.
    pub is_watched: bool,
    /// Where a run has seen each indirect jump go.
    pub seen: BTreeMap<usize, StepSet>,
    /// On a cartridge's page, the `С/П` cells that are requests.
    pub requests: BTreeMap<usize, Request>,
    pub names: BTreeMap<Register, String>,
    pub labels: BTreeMap<String, usize>,
    /// The comments and notes before the first step, without their marks.
    pub heading: Vec<String>,
    /// By step. Those after the last step are at the length of the code.
    pub comments: BTreeMap<usize, Comments>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    /// As the assembler takes it.
    pub spelled: String,
    /// Whether the next step may follow it.
    pub comes_back: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Comments {
    pub above: Vec<String>,
    pub beside: Vec<String>,
}

impl Subject {
    /// The counter can name no more.
    pub const MOST_STEPS: usize = Address::STEPS - 1;

    /// The steps in a calculator. Its numbers that are not zero are the presets.
    pub fn in_calculator(calculator: &Calculator) -> Self {
        let memory = calculator.memory();
        let slots = Register::all(calculator.model()).map(Slot::Register).chain(StackRegister::ALL.map(Slot::Stack));
        let presets = slots.filter_map(|slot| Some((slot, slot.read(&memory)?)));
        Self {
            code: memory.program[..used_length(&memory.program)].to_vec(),
            model: calculator.model(),
            angle: Some(calculator.angle()).filter(|&angle| angle != Angle::default()),
            presets: presets.filter(|&(_, number)| number != Number::ZERO).collect(),
            ..Self::default()
        }
    }

    /// A page of the cartridge that is in a calculator. `spell` gives the request at a step.
    ///
    /// Other pages change the registers, so it has no presets.
    pub fn of_page(cartridge: &Cartridge, page: usize, model: Model, spell: impl Fn(usize) -> String) -> Self {
        let mut starts = BTreeSet::new();
        for request in cartridge.pages.iter().flat_map(|page| page.requests.values()) {
            if let Operation::Goto(to) | Operation::Call { to, .. } = request.operation {
                starts.extend((to.page == page && to.step > 0).then_some(to.step));
            }
        }
        let request = |(&step, request): (&usize, &cartridge::Request)| {
            let comes_back = !matches!(request.operation, Operation::Goto(_) | Operation::Return);
            (step, Request { spelled: spell(step), comes_back })
        };
        let Page { code, requests, .. } = &cartridge.pages[page];
        let (starts, requests) = (starts.into_iter().collect(), requests.iter().map(request).collect());
        Self { code: code.clone(), model, starts, requests, ..Self::default() }
    }

    /// A listing that needs no cartridge, with the text that it was read from.
    pub fn of_listing(listing: &Listing, text: &str, model: Model) -> Result<Self, Text> {
        let (length, most) = (listing.code.len(), Self::MOST_STEPS);
        if listing.cartridge.is_some() {
            return Err(Self::needs_cartridge());
        }
        if length > most {
            return Err(text!(
                "the listing has {length} steps, and no address reaches past {most}",
                "шагов в листинге: {length}, а адреса кончаются на {most}",
            ));
        }
        let mut subject = Self {
            code: listing.code.clone(),
            model: listing.model.unwrap_or(model),
            angle: listing.angle,
            presets: listing.presets.iter().copied().collect(),
            ..Self::default()
        };
        // A dump pads the program with zeros.
        if length == subject.model.steps() {
            subject.code.truncate(used_length(&listing.code));
        }
        subject.take_start(listing.counter.step());
        subject.take_words(listing, text);
        Ok(subject)
    }

    /// An editor's text, with what `outside` knows of its program: the model, the set-up, the starts and the names.
    pub fn of_edited(listing: &Listing, text: &str, outside: &Self) -> Result<Self, Text> {
        let mut subject = Self::of_listing(listing, text, outside.model)?;
        for &register in &outside.keyed {
            if subject.preset(register).is_none() {
                subject.keyed.insert(register);
                subject.presets.extend(outside.preset(register).map(|number| (Slot::Register(register), number)));
            }
        }
        outside.starts.iter().for_each(|&start| subject.take_start(start));
        subject.names = outside.names.clone().into_iter().chain(subject.names).collect();
        let Self { is_watched, has_varying_steps, .. } = *outside;
        Ok(Self { is_watched, has_varying_steps, named_by_package: outside.named_by_package.clone(), ..subject })
    }

    /// For a listing that is written afresh, and takes over the presets of its package or its snapshot.
    pub fn stand_alone(&mut self) {
        let Self { keyed, presets, by_manual, .. } = self;
        keyed.retain(|&register| by_manual.contains(&register) || !presets.contains_key(&Slot::Register(register)));
        self.named_by_package.clear();
    }

    pub fn needs_cartridge() -> Text {
        text!(
            "this program needs a cartridge, and only steps that fit a real calculator can be rearranged",
            "этой программе нужен картридж, а перестраивать можно только шаги для настоящего калькулятора",
        )
    }

    pub fn take_names(&mut self, listing: &Listing) {
        self.names.extend(listing.register_names.iter().map(|(name, &register)| (register, name.clone())));
    }

    /// Takes the names, labels and comments of the listing that these steps came from.
    pub fn take_words(&mut self, listing: &Listing, text: &str) {
        self.take_names(listing);
        let length = self.code.len();
        self.labels.extend(labels_of(listing).into_iter().filter(|&(_, step)| step <= length));
        let spans = listing.pages.first().map_or(&[][..], |page| &page.spans[..page.spans.len().min(length)]);
        let mut end = 0;
        for line in text.split_inclusive('\n') {
            let start = end;
            end += line.len();
            let on_line = || spans.iter().enumerate().filter(|(_, span)| (start..end).contains(&span.start));
            if let Some((step, span)) = on_line().max_by_key(|(_, span)| span.end) {
                let remark = comment_in(text.get(span.end..end).unwrap_or_default());
                self.comments.entry(step).or_default().beside.extend(remark);
            } else if let Some(remark) = comment_in(line).or_else(|| note_in(line)) {
                let next = spans.iter().position(|span| span.start >= end).unwrap_or(self.code.len());
                let lines =
                    if next == 0 { &mut self.heading } else { &mut self.comments.entry(next).or_default().above };
                lines.push(remark);
            }
        }
    }

    pub fn take_start(&mut self, step: usize) {
        if (1..self.code.len()).contains(&step) && !self.starts.contains(&step) {
            self.starts.push(step);
        }
    }

    /// Notes that a run has gone from one step to another, which matters if the first is an indirect jump.
    pub fn take_sighting(&mut self, from: usize, to: usize) {
        if let Instruction::Jump(when, Some(_)) = self.instruction(from)
            && (to != self.after(from) || !matches!(when, When::Unless(_)))
        {
            self.seen.entry(from).or_default().insert(to);
        }
    }

    /// For when the steps have been replaced by fewer.
    pub fn forget_steps_past_the_end(&mut self) {
        let length = self.code.len();
        self.starts.retain(|&step| step < length);
        self.labels.retain(|_, step| *step <= length);
        self.comments.retain(|&step, _| step <= length);
    }

    pub fn is_too_long(&self) -> bool {
        self.code.len() > self.model.steps()
    }

    /// The cell that is fetched when the counter is at `step`. Past the last step lie the side branches.
    pub fn cell(&self, step: usize) -> usize {
        if self.is_too_long() && step < self.code.len() { step } else { address(step).cell(self.model) }
    }

    pub fn byte(&self, step: usize) -> u8 {
        self.code.get(self.cell(step)).copied().unwrap_or(0)
    }

    pub fn instruction(&self, step: usize) -> Instruction {
        Instruction::of(self.byte(step), self.model)
    }

    /// The step after the instruction at `step`.
    pub fn after(&self, step: usize) -> usize {
        (step + self.instruction(step).size()) % Address::STEPS
    }

    /// Where a jump with an address cell leads.
    pub fn direct_target(&self, step: usize) -> usize {
        Address(self.byte((step + 1) % Address::STEPS)).step()
    }

    /// Whether the counter is past the last step, where it fetches the first ones again.
    pub fn is_dark(&self, step: usize) -> bool {
        self.cell(step) != step
    }

    /// Reading from step 00, as a listing is printed.
    pub fn is_jumped_through(&self, register: Register) -> bool {
        let steps = std::iter::successors(Some(0), |&step| Some(step + self.instruction(step).size()));
        steps.take_while(|&step| step < self.code.len()).any(
            |step| matches!(self.instruction(step), Instruction::Jump(_, Some(pointer)) if pointer.register == register),
        )
    }

    pub fn preset(&self, register: Register) -> Option<Number> {
        self.presets.get(&Slot::Register(register)).copied()
    }

    pub fn label_at(&self, step: usize) -> Option<&str> {
        self.labels.iter().find(|&(_, &at)| at == step).map(|(name, _)| name.as_str())
    }

    /// Its own name, or else such as `r3`.
    pub fn name_of(&self, register: Register) -> String {
        self.names.get(&register).cloned().unwrap_or_else(|| format!("r{register}"))
    }
}

/// The address of any value of the counter, `FA` to `FF` included.
pub fn address(step: usize) -> Address {
    if step < Address::STEPS { Address::of_step(step) } else { Address(0xF0 | (step - 150) as u8) }
}

/// The step of each label on the first page.
pub fn labels_of(listing: &Listing) -> BTreeMap<String, usize> {
    listing.places.iter().filter(|(_, place)| place.page == 0).map(|(name, place)| (name.clone(), place.step)).collect()
}

/// `03, 17, A2`.
pub fn addresses(steps: impl IntoIterator<Item = usize>) -> String {
    steps.into_iter().map(|step| address(step).to_string()).collect::<Vec<_>>().join(", ")
}

fn comment_in(line: &str) -> Option<String> {
    let mark = [";", "#", "//"].into_iter().filter_map(|mark| Some((line.find(mark)?, mark.len()))).min()?;
    let words = line[mark.0 + mark.1..].trim();
    // A table's heading starts with `#` too.
    words.contains(char::is_alphabetic).then(|| words.to_owned())
}

/// A line of prose that the reader skipped.
fn note_in(line: &str) -> Option<String> {
    let words = line.split_whitespace().skip_while(|word| word.ends_with(':')).collect::<Vec<_>>();
    let is_prose = words.first().is_some_and(|word| !word.starts_with('.')) && line.contains(char::is_alphabetic);
    is_prose.then(|| line.trim().to_owned())
}
