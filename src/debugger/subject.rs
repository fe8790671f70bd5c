//! What a program's files say of its steps, for the analysis.

use std::collections::BTreeSet;

use super::{SourceMap, spell_step};
use crate::analysis::Subject;
use crate::calculator::Calculator;
use crate::expression::Slot;
use crate::formats::Notation;
use crate::machine::{Language, Opcode, Place};
use crate::package::manifest::{Manifest, Preset};
use crate::program::Program;

/// `calculator` has just been loaded with the program.
pub fn subject_of(program: &Program, calculator: &Calculator) -> Subject {
    let (mut subject, memory) = (Subject::in_calculator(calculator), calculator.memory());
    let own: BTreeSet<Slot> = program.listing().iter().flat_map(|listing| &listing.presets).map(|own| own.0).collect();
    let packaged: BTreeSet<Slot> = package_presets(program.manifest()).map(|(slot, _)| slot).collect();
    // These count even if they are zero.
    subject.presets.extend(own.union(&packaged).filter_map(|&slot| Some((slot, slot.read(&memory)?))));
    for slot in subject.presets.keys().filter(|slot| packaged.contains(slot) || !own.contains(slot)) {
        if let Slot::Register(register) = *slot {
            subject.keyed.insert(register);
        }
    }
    if let Some(listing) = program.listing() {
        subject.take_start(memory.counter.step());
        match program.source().filter(|_| !program.is_python() && listing.cartridge.is_none()) {
            Some(text) => subject.take_words(listing, text),
            None => subject.take_names(listing),
        }
    }
    for language in [Language::English, Language::Russian] {
        subject.take_manual(program.manual(language).unwrap_or_default());
    }
    if let Some(manual) = program.manual_to_follow().filter(|_| calculator.cartridge().is_none()) {
        subject.take_set_up(manual, calculator);
    }
    take_package(&mut subject, program);
    subject
}

/// The registers whose presets are drawn or chosen afresh for each game.
pub fn varying_presets(program: &Program) -> Vec<Slot> {
    package_presets(program.manifest()).filter_map(|(slot, varies)| varies.then_some(slot)).collect()
}

/// A page of the cartridge that is in a calculator.
pub fn subject_of_page(calculator: &Calculator, source: &SourceMap, page: usize) -> Option<Subject> {
    let spell = |step| spell_step(calculator, source, Place { page, step }, (Opcode::STOP, None), Notation::Mk61);
    let mut subject = Subject::of_page(calculator.cartridge()?.contents(), page, calculator.model(), spell);
    let labels = source.labels.iter().filter(|(_, place)| place.page == page && !source.is_python());
    subject.labels.extend(labels.map(|(name, place)| (name.clone(), place.step)));
    Some(subject)
}

/// Each with whether it may differ from game to game.
fn package_presets(manifest: &Manifest) -> impl Iterator<Item = (Slot, bool)> {
    let own = manifest.registers.0.iter().map(|&(slot, preset)| (slot, matches!(preset, Preset::Random)));
    let choices = manifest.settings.iter().flat_map(|setting| &setting.choices);
    let chosen = choices.flat_map(|choice| &choice.registers.0).map(|&(slot, _)| slot);
    own.chain(manifest.settings.iter().filter_map(|setting| setting.register).chain(chosen).map(|slot| (slot, true)))
}

fn take_package(subject: &mut Subject, program: &Program) {
    let manifest = program.manifest();
    subject.take_manual(&manifest.start);
    let choices = manifest.settings.iter().flat_map(|setting| &setting.choices);
    let patched = choices.flat_map(|choice| &choice.steps.0).map(|(step, _)| step);
    let patched: Vec<_> = manifest.settings.iter().flat_map(|setting| &setting.step).chain(patched).collect();
    subject.has_varying_steps = !patched.is_empty();
    let prompts = manifest.companion.stops.iter().flat_map(|prompt| &prompt.at.0);
    let source = program.source_map();
    let numbered = patched.into_iter().chain(prompts).filter(|name| !source.labels.contains_key(&name.0));
    subject.named_by_package = numbered.filter_map(|name| Some(source.place_named(&name.0)?.step)).collect();
}
