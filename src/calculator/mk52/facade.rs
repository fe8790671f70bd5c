//! The MK-52's part of [`Calculator`].

use super::controller::Controller;
use crate::calculator::{Calculator, Engine};
use crate::machine::{Activity, Cycles, Device, Mk52Control, Model};

impl Calculator {
    /// Switches on an MK-52 with an erased EEPROM. It has the MK-61's chips, so its model is [`Model::Mk61`].
    ///
    /// ```
    /// use mk61::{Calculator, Cycles, Engine, Key, Mk52Control, Unwatched};
    ///
    /// let mut calculator = Calculator::mk52(&Engine::Builtin);
    /// for key in [Key::F, Key::Add, Key::Store, Key::D0] {
    ///     calculator.tap(key, Cycles::from_seconds(10.0));
    /// }
    /// // π is the address of cell 391, so that is where register 0 goes.
    /// for control in [Mk52Control::Data, Mk52Control::Write, Mk52Control::Address, Mk52Control::Transfer] {
    ///     calculator.operate(control);
    ///     calculator.run(Cycles::from_seconds(10.0), &mut Unwatched);
    /// }
    /// assert_eq!(calculator.eeprom().unwrap()[391..399], [6, 2, 9, 5, 1, 4, 1, 3]);
    /// ```
    pub fn mk52(engine: &Engine) -> Self {
        let mut calculator = Self::new(Model::Mk61, engine);
        calculator.set_mk52_case(true);
        calculator
    }

    /// Moves one of the MK-52's own switches, or starts a tap of one of its own keys, which [`Self::run`] carries out.
    ///
    /// Gives `false`, and does nothing, on any other calculator, and for a key unless it is idle.
    pub fn operate(&mut self, control: Mk52Control) -> bool {
        if self.device() != Device::Mk52 || (control.is_key() && self.activity() != Activity::Idle) {
            return false;
        }
        if control.is_key() {
            self.controller.press(control, &self.core);
        } else {
            self.controller.move_switch(control);
        }
        true
    }

    /// An MK-52's 1024 cells, a nibble to a byte.
    pub fn eeprom(&self) -> Option<&[u8]> {
        (self.device() == Device::Mk52).then(|| &self.controller.eeprom().cells()[..])
    }

    pub(crate) fn device(&self) -> Device {
        match self.model() {
            Model::Mk54 => Device::Mk54,
            Model::Mk61 if self.controller.state.is_fitted => Device::Mk52,
            Model::Mk61 => Device::Mk61,
        }
    }

    /// Moves the chips into the MK-52's case or out of it. A transfer is finished first.
    pub(crate) fn set_mk52_case(&mut self, is_fitted: bool) {
        if !is_fitted {
            self.controller.run(&mut self.core, Cycles(u64::MAX));
            self.controller.end_errand();
        }
        self.controller.state.is_fitted = is_fitted;
    }

    pub(crate) const fn controller(&self) -> &Controller {
        &self.controller
    }

    pub(crate) const fn controller_mut(&mut self) -> &mut Controller {
        &mut self.controller
    }
}
