//! An assembled program, and putting it into a calculator.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use crate::calculator::cartridge::Cartridge;
use crate::calculator::{Calculator, Engine};
use crate::diagnostic::Diagnostic;
use crate::expression::Slot;
use crate::machine::{Angle, Model, Number, Place, Register, Text, text};

/// The most warnings that one file gives.
pub(crate) const WARNING_LIMIT: usize = 120;

/// The first four fields describe page 0, which is all that most programs have.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Listing {
    /// Only as long as the program.
    pub code: Vec<u8>,
    /// The step of each label.
    pub labels: BTreeMap<String, usize>,
    /// The line of each step, counted from 1.
    pub lines: Vec<usize>,
    /// The bytes of the text that each step is written in. Several steps may share one word.
    pub spans: Vec<Range<usize>>,
    /// Every page, the first too.
    pub pages: Vec<PageSource>,
    /// Every label, on whichever page.
    pub places: BTreeMap<String, Place>,
    pub register_names: BTreeMap<String, Register>,
    pub presets: Vec<(Slot, Number)>,
    pub model: Option<Model>,
    pub angle: Option<Angle>,
    /// `None` if the program runs on a real calculator.
    pub cartridge: Option<Arc<Cartridge>>,
    /// The line on which another program starts, which is left out.
    pub next_program: Option<usize>,
    pub warnings: Vec<Diagnostic>,
}

/// Where each step of a page is written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PageSource {
    pub lines: Vec<usize>,
    pub spans: Vec<Range<usize>>,
}

impl Listing {
    /// `code` is the first page's.
    pub(super) fn new(code: Vec<u8>, pages: Vec<PageSource>, places: BTreeMap<String, Place>) -> Self {
        let PageSource { lines, spans } = pages[0].clone();
        let on_first_page = places.iter().filter(|(_, place)| place.page == 0);
        let labels = on_first_page.map(|(name, place)| (name.clone(), place.step)).collect();
        Self { code, labels, lines, spans, pages, places, ..Self::default() }
    }

    /// A fresh calculator with the steps, the presets, the angle and the cartridge.
    pub fn load(&self, engine: &Engine, model: Model) -> Result<Calculator, Text> {
        if self.code.len() > model.steps() {
            return Err(text!("the program is too long for an {model}", "программа слишком длинна для {model}"));
        }
        let mut calculator = Calculator::new(model, engine);
        let mut outcome = Ok(());
        calculator.edit(|memory| {
            memory.program.clone_from(&self.code);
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
