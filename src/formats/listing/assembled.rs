//! An assembled program, and putting it into a calculator.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use crate::calculator::cartridge::Cartridge;
use crate::calculator::{Calculator, Engine};
use crate::diagnostic::Diagnostic;
use crate::expression::Slot;
use crate::machine::{Address, Angle, Model, Number, Place, Register, Text, text};

/// The most warnings that one file gives.
pub(crate) const WARNING_LIMIT: usize = 120;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Listing {
    /// The first page, which is all that most programs have. It is only as long as its steps.
    pub code: Vec<u8>,
    /// Every page, the first too.
    pub pages: Vec<PageSource>,
    /// Every label, on whichever page.
    pub places: BTreeMap<String, Place>,
    pub register_names: BTreeMap<String, Register>,
    pub presets: Vec<(Slot, Number)>,
    /// Where the program starts.
    pub counter: Address,
    pub model: Option<Model>,
    pub angle: Option<Angle>,
    /// `None` if the program runs on a real calculator.
    pub cartridge: Option<Arc<Cartridge>>,
    /// The line on which another program starts, which is left out.
    pub next_program: Option<usize>,
    pub warnings: Vec<Diagnostic>,
    /// Why it cannot be loaded, if it was read although it is too long.
    pub excess: Option<Diagnostic>,
}

/// Where each step of a page is written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PageSource {
    /// Counted from 1.
    pub lines: Vec<usize>,
    /// In bytes. Several steps may share one word.
    pub spans: Vec<Range<usize>>,
}

impl Listing {
    /// A fresh calculator with the steps, the presets, the angle and the cartridge.
    pub fn load(&self, engine: &Engine, model: Model) -> Result<Calculator, Text> {
        if self.code.len() > model.steps() {
            return Err(text!("the program is too long for an {model}", "программа слишком длинна для {model}"));
        }
        let mut calculator = Calculator::new(model, engine);
        let mut outcome = Ok(());
        calculator.edit(|memory| {
            memory.program.clone_from(&self.code);
            memory.counter = self.counter;
            outcome = self.presets.iter().try_for_each(|&(slot, number)| slot.write(memory, number));
        });
        outcome?;
        if let Some(angle) = self.angle {
            calculator.set_angle(angle);
        }
        if let Some(cartridge) = &self.cartridge {
            calculator.insert(Arc::clone(cartridge))?;
        }
        Ok(calculator)
    }
}
