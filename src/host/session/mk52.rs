//! The MK-52's keys and switches, and its EEPROM, which is the user's work whatever else is in the calculator.

use std::sync::Arc;

use super::Session;
use super::state::{Inherits, State, Work};
use crate::calculator::mk52::{Brp, Controller, Eeprom, Label};
use crate::formats::Action;
use crate::machine::{Activity, Cycles, Device, Mk52Control, Unwatched};
use crate::program::state::Deed;

impl Session {
    /// Between the MK-61 and the MK-52 only the case changes, so even a running program carries on.
    pub fn set_device(&mut self, device: Device) {
        if device == self.calculator().device() {
            return;
        }
        if device.model() == self.calculator().model() {
            self.replace(Deed::Model, self.present());
        } else {
            self.set_model(device.model());
        }
        self.state.calculator.set_mk52_case(device == Device::Mk52);
    }

    /// As a finger does it. A running program hears neither key, and a switch waits its turn behind keys.
    pub fn operate(&mut self, control: Mk52Control) {
        if self.calculator().device() != Device::Mk52 {
            return;
        }
        let is_running = self.calculator().activity() == Activity::Running;
        if control.is_key() {
            if !is_running {
                self.queue(Deed::Key, vec![Action::Mk52(control)]);
            }
        } else if self.is_working() && !is_running {
            if self.state.keys.waiting.back() != Some(&Action::Mk52(control)) {
                self.queue(Deed::Switch, vec![Action::Mk52(control)]);
            }
        } else if !self.calculator().controller().switches().stand_at(control) {
            self.begin(Deed::Switch);
            self.obey(control);
        }
    }

    /// The first of these that this calculator has no key or switch for.
    pub fn lacking(&self, actions: &[Action]) -> Option<Mk52Control> {
        let (is_mk52, brp) = (self.calculator().device() == Device::Mk52, self.calculator().controller().brp());
        actions.iter().find_map(|&action| match action {
            Action::Mk52(control) if !is_mk52 => Some(control),
            Action::Mk52(bank @ (Mk52Control::BrpBank1 | Mk52Control::BrpBank2)) if brp.is_none() => Some(bank),
            _ => None,
        })
    }

    /// Gives whether that has set the controller to work.
    pub(super) fn obey(&mut self, control: Mk52Control) -> bool {
        if control == Mk52Control::Transfer {
            self.keep_what_a_transfer_loses();
        }
        if control.is_key() && self.state.is_idle() {
            self.debugger.changed(&self.state.calculator);
        }
        let is_obeyed = self.state.calculator.operate(control);
        if is_obeyed {
            self.note_keyed(Action::Mk52(control));
        }
        if !control.is_key() {
            self.debugger.changed(&self.state.calculator);
        }
        self.revision += 1;
        is_obeyed && control.is_key() && !self.state.is_idle()
    }

    /// Names that still fit what is there are kept.
    pub fn set_eeprom(&mut self, image: Eeprom) {
        let image = image.with_labels_from(self.calculator().controller().eeprom());
        self.keep_eeprom_that_gives_way_to(&image);
        self.change_controller(|controller| *controller.eeprom_mut() = image);
    }

    pub fn set_brp(&mut self, brp: Option<Brp>) {
        self.change_controller(|controller| controller.set_brp(brp));
    }

    pub fn label_eeprom(&mut self, label: Label) {
        self.change_controller(|controller| controller.eeprom_mut().add_label(label));
    }

    fn change_controller(&mut self, change: impl FnOnce(&mut Controller)) {
        self.begin(Deed::Eeprom);
        change(self.state.calculator.controller_mut());
        self.debugger.changed(&self.state.calculator);
    }

    /// Gives a state that is about to take this one's place what outlasts a load.
    pub(super) fn hand_on(&mut self, state: &mut State, is_another: bool) {
        let inherits = std::mem::replace(&mut state.inherits, Inherits::Nothing);
        let (old, new) = (self.calculator().controller(), state.calculator.controller_mut());
        // Only an autosave has an EEPROM without an MK-52.
        let has_its_own = new.is_fitted() || (old.eeprom().is_blank() && !new.eeprom().is_blank());
        if inherits == Inherits::TapeAndEeprom || (inherits == Inherits::Tape && !has_its_own) {
            new.inherit(old);
        }
        if inherits != Inherits::Nothing {
            state.tape = self.state.tape.continued();
        }
        if is_another {
            self.keep_eeprom_that_gives_way_to(state.calculator.controller().eeprom());
        }
    }

    /// Undo brings it back, but not after another load and a restart.
    fn keep_eeprom_that_gives_way_to(&mut self, other: &Eeprom) {
        if self.calculator().controller().eeprom().has_more_than(other) {
            self.keep_at_rest(Work::Eeprom, self.present());
        }
    }

    pub(super) fn keep_eeprom_of_the_future(&mut self) {
        let Some(furthest) = self.history.near_future().last().map(|entry| &entry.state) else { return };
        if furthest.calculator.controller().eeprom().has_more_than(self.calculator().controller().eeprom()) {
            self.keep_at_rest(Work::Eeprom, furthest.clone());
        }
    }

    /// A switch left in the wrong place is how owners lost their programs.
    fn keep_what_a_transfer_loses(&mut self) {
        let (before, mut after) = (self.calculator(), self.calculator().clone());
        if !after.operate(Mk52Control::Transfer) {
            return;
        }
        after.run(Cycles(u64::MAX), &mut Unwatched);
        let memory = before.memory();
        let loses_steps = after.memory().program != memory.program && !after.controller().holds_program(&memory);
        if before.controller().eeprom().has_more_than(after.controller().eeprom()) {
            self.keep_at_rest(Work::Eeprom, self.present());
        } else if loses_steps && self.state.has_own_steps() {
            self.keep_at_rest(Work::Program, self.present());
        }
    }

    /// Without the keys that would go on to lose it again.
    fn keep_at_rest(&mut self, work: Work, mut kept: State) {
        kept.keys.waiting.clear();
        kept.calculator.controller_mut().end_errand();
        kept.calculator.set_mk52_case(true);
        self.outbox.add_as(work, Arc::new(kept));
    }
}
