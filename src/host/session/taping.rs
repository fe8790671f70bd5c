//! Decides where a line of the tape ends.

use super::Session;
use super::tape::Tape;
use crate::expression::Slot;
use crate::formats::Action;
use crate::machine::{Key, Prefix, StackRegister};

impl Session {
    pub fn tape(&self) -> &Tape {
        &self.state.tape
    }

    pub fn clear_tape(&mut self) {
        self.state.tape.tear_off();
    }

    /// Call whenever the calculator is idle. A number, a prefix or a program being keyed in has no result yet.
    pub(super) fn end_tape_line(&mut self) {
        let has_result = match self.state.tape.keyed().last() {
            None | Some(Action::Angle(_) | Action::Key(Key::Return)) => false,
            Some(Action::Mk52(control)) => control.is_key() && !self.calculator().is_programming(),
            Some(Action::Key(_)) => {
                let calculator = self.calculator();
                calculator.prefix() == Prefix::None && !calculator.is_entering() && !calculator.is_programming()
            }
        };
        if has_result {
            let is_secret = self.masks().hides(Slot::Stack(StackRegister::X));
            let calculator = &self.state.calculator;
            let x = calculator.memory().stack(StackRegister::X);
            self.state.tape.end_line(calculator, (!is_secret && !calculator.display().is_error()).then_some(x));
        }
    }
}
