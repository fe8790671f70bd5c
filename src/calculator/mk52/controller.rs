//! The К745ИК1801. No dump of it is known, so this is what it does and not how: it edits the ring of idle chips.
//!
//! `docs/mk52.md` lists what is a guess.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::brp::Brp;
use super::eeprom::Eeprom;
use super::lanes::{self, Spare};
use super::switches::{Area, Operation, Source, Switches};
use super::word::AddressWord;
use crate::calculator::core::{Core, on_either};
use crate::machine::{Cycles, Halt, Memory, Mk52Control, Number, StackRegister};

/// Half a second for either key, and one turn of the ring for each step moved. Nobody has measured the real times.
const KEY_TIME: Cycles = Cycles(300);
const STEP_TIME: Cycles = Cycles(15);

/// Every calculator has one, so that the EEPROM waits in it while the user has another model.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Controller {
    pub(super) state: State,
    pub(super) eeprom: Arc<Eeprom>,
    pub(super) brp: Option<Arc<Brp>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct State {
    /// The MK-61's chips are in the MK-52's case.
    pub is_fitted: bool,
    switches: Switches,
    latch: Option<AddressWord>,
    #[serde(with = "hex")]
    spare: Spare,
    pub job: Option<Job>,
    /// While the map works the keys, the name for what it writes.
    errand: Option<String>,
}

/// A key that is being obeyed. It has its effect at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Job {
    /// For `↑↓`, how the switches stood.
    transfer: Option<Switches>,
    word: AddressWord,
    pub elapsed: Cycles,
}

impl Job {
    pub fn length(self) -> Cycles {
        KEY_TIME + Cycles(if self.transfer.is_some() { STEP_TIME.0 * self.word.steps() as u64 } else { 0 })
    }
}

impl Controller {
    pub fn eeprom(&self) -> &Eeprom {
        &self.eeprom
    }

    pub fn eeprom_mut(&mut self) -> &mut Eeprom {
        Arc::make_mut(&mut self.eeprom)
    }

    pub fn brp(&self) -> Option<&Brp> {
        self.brp.as_deref()
    }

    /// A cartridge goes in switched off.
    pub fn set_brp(&mut self, brp: Option<Brp>) {
        self.brp = brp.map(Arc::new);
        self.state.switches.source = Source::Eeprom;
    }

    /// Whether the user has an MK-52, or had one before a program asked for an MK-54.
    pub const fn is_fitted(&self) -> bool {
        self.state.is_fitted
    }

    pub const fn switches(&self) -> Switches {
        self.state.switches
    }

    /// What the last `A↑` took.
    pub const fn latch(&self) -> Option<AddressWord> {
        self.state.latch
    }

    /// The key that is being obeyed.
    pub fn key(&self) -> Option<Mk52Control> {
        self.state.job.map(|job| if job.transfer.is_some() { Mk52Control::Transfer } else { Mk52Control::Address })
    }

    /// The time that the key has taken so far, which the chips' clock does not have yet.
    pub fn elapsed(&self) -> Cycles {
        self.state.job.map_or(Cycles(0), |job| job.elapsed)
    }

    /// Until the switch is moved to `СЧ`, a write gets this name, and erasing leaves the calculator's memory alone.
    pub fn start_errand(&mut self, name: &str) {
        self.state.errand = Some(name.to_owned());
    }

    pub fn end_errand(&mut self) {
        self.state.errand = None;
    }

    pub const fn is_on_errand(&self) -> bool {
        self.state.errand.is_some()
    }

    /// Takes over what outlasts switching off: the case, the EEPROM, the cartridge and the switches.
    pub fn inherit(&mut self, old: &Self) {
        self.state.is_fitted |= old.state.is_fitted;
        self.state.switches = old.state.switches;
        self.eeprom = Arc::clone(&old.eeprom);
        self.brp.clone_from(&old.brp);
    }

    pub(super) fn move_switch(&mut self, position: Mk52Control) {
        self.state.switches = self.state.switches.after(position);
        if self.brp.is_none() {
            self.state.switches.source = Source::Eeprom;
        }
        if position == Mk52Control::Read {
            self.end_errand();
        }
    }

    /// The chips must be idle. A key with no address to go by does nothing.
    pub(super) fn press(&mut self, key: Mk52Control, core: &Core) {
        let (transfer, word) = match key {
            Mk52Control::Address => (None, AddressWord::of(core.stack(StackRegister::X))),
            _ => (Some(self.state.switches), self.state.latch),
        };
        self.state.job = word.map(|word| Job { transfer, word, elapsed: Cycles(0) });
    }

    /// Works on its key. `None` if there is none.
    pub(in crate::calculator) fn run(&mut self, core: &mut Core, budget: Cycles) -> Option<Halt> {
        let job = self.state.job.as_mut()?;
        job.elapsed = (job.elapsed + budget).min(job.length());
        if job.elapsed < job.length() {
            return Some(Halt::OutOfTime);
        }
        let job = self.state.job.take()?;
        core.rest_for(job.length());
        match job.transfer {
            Some(switches) => self.transfer(core, switches, job.word),
            None => self.state.latch = Some(job.word),
        }
        Some(Halt::Settled)
    }

    fn transfer(&mut self, core: &mut Core, Switches { operation, area, source }: Switches, word: AddressWord) {
        let mut memory = on_either!(&*core, engine => engine.memory());
        let lane = lanes::read(&memory, &self.state.spare, area);
        let own = &lane[..word.span().len()];
        let cleared = vec![0; own.len()];
        let left = match (operation, source, &self.brp) {
            (Operation::Erase, ..) => {
                self.eeprom_mut().erase(word);
                if self.is_on_errand() { own.to_vec() } else { cleared }
            }
            (Operation::Write, ..) => {
                let name = self.state.errand.as_deref().unwrap_or_default();
                Arc::make_mut(&mut self.eeprom).write(word, own, area, name);
                cleared
            }
            (Operation::Read, Source::Bank1, Some(brp)) => brp.read(0, word),
            (Operation::Read, Source::Bank2, Some(brp)) => brp.read(1, word),
            (Operation::Read, ..) => self.eeprom.read(word),
        };
        lanes::write(&mut memory, &mut self.state.spare, area, &left);
        on_either!(core, engine => engine.set_memory(&memory));
    }

    /// Whether reading these cells of the EEPROM as data would change a register that is not zero.
    pub fn read_changes_registers(&self, memory: &Memory, word: AddressWord) -> bool {
        let (mut after, mut spare) = (memory.clone(), self.state.spare);
        lanes::write(&mut after, &mut spare, Area::Data, &self.eeprom.read(word));
        memory.registers.iter().zip(&after.registers).any(|(old, new)| *old != Number::ZERO && old != new)
    }

    /// Whether the program can be had again: each of its groups of steps is in the EEPROM or on the cartridge.
    ///
    /// A read leaves the end of a longer program behind it, so the groups need not lie together.
    pub fn holds_program(&self, memory: &Memory) -> bool {
        let banks = self.brp().into_iter().flat_map(|brp| [brp.bank(0), brp.bank(1)]);
        let stores: Vec<Vec<u8>> = banks.chain([self.eeprom.cells().repeat(2)]).collect();
        let is_held = |group: &[u8]| stores.iter().any(|store| store.windows(group.len()).any(|run| run == group));
        let lane = lanes::read(memory, &self.state.spare, Area::Program);
        memory.program[AddressWord::MOST_STEPS..].iter().all(|&cell| cell == 0)
            && lane
                .chunks(2 * AddressWord::GROUP)
                .all(|group| group.iter().all(|&nibble| nibble == 0) || is_held(group))
    }
}
