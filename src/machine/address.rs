use std::fmt;

use super::Model;

/// The chips reach sixteen groups of seven steps, and then start again.
const REACHABLE_STEPS: usize = 112;

/// A program address as the machine holds it: a tens nibble and a units nibble.
///
/// Step 39 is `0x39` and step 104 is `0xA4`. Any byte is an address, and real programs use the odd ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Address(pub u8);

impl Address {
    /// How many steps the counter passes through before it comes back to 00.
    pub(crate) const STEPS: usize = 160;

    /// The address of the step with this number, counted from zero. Numbers wrap at 160.
    pub const fn of_step(step: usize) -> Self {
        Self((((step / 10 % 16) << 4) | (step % 10)) as u8)
    }

    /// Ten times the tens nibble plus the units nibble, which may lie past the last step.
    pub const fn step(self) -> usize {
        (self.0 >> 4) as usize * 10 + (self.0 & 0xF) as usize
    }

    /// Where the counter stood one step earlier.
    pub(crate) const fn previous(self) -> Self {
        Self::of_step(self.step() + Self::STEPS - 1)
    }

    /// The step that the chips look for, which may lie past the model's last.
    pub(crate) const fn reached_step(self) -> usize {
        self.step() % REACHABLE_STEPS
    }

    /// The cell that it reaches. Steps that a model lacks lead round the ring to its first ones.
    pub(crate) const fn cell(self, model: Model) -> usize {
        let step = self.reached_step();
        if step < model.steps() { step } else { step - model.steps() }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02X}", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_from_100_have_a_for_their_tens() {
        assert_eq!(Address::of_step(39).to_string(), "39");
        assert_eq!(Address::of_step(104).to_string(), "A4");
        assert_eq!(Address(0xA4).step(), 104);
    }

    #[test]
    fn the_cell_before_the_counter_depends_on_the_model() {
        let before = |counter, model| Address(counter).previous().cell(model);
        for (counter, on_mk61, on_mk54) in
            [(0x01, 0, 0), (0x98, 97, 97), (0x99, 98, 0), (0xA5, 104, 6), (0xA6, 0, 7), (0xB3, 0, 0), (0x00, 47, 47)]
        {
            assert_eq!([before(counter, Model::Mk61), before(counter, Model::Mk54)], [on_mk61, on_mk54], "{counter:X}");
        }
    }
}
