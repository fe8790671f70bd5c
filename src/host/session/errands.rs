//! What the map of the EEPROM does for the user: it works out the addresses, and presses the machine's own keys.

use std::collections::BTreeSet;

use super::Session;
use crate::calculator::mk52::{AddressWord, Area, Eeprom, Label, Source};
use crate::formats::{Action, used_length};
use crate::machine::{Key, Mk52Control, Number, Prefix, Text, text};
use crate::program::state::Deed;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Errand {
    /// With no row, it goes where one of that name is, or else into the first free rows.
    Store {
        name: String,
        area: Area,
        row: Option<usize>,
    },
    Recall {
        word: AddressWord,
        area: Area,
        source: Source,
    },
    Erase(AddressWord),
}

/// An errand, ready to be keyed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    pub word: AddressWord,
    /// What is in the rows that it erases.
    pub erased: Vec<Label>,
    /// Those rows also hold something that has no label.
    pub erases_unlabelled: bool,
    /// It replaces steps of the user's own, which are in no file and not in the EEPROM.
    pub replaces_own_steps: bool,
    /// It puts other numbers into registers that are in use.
    pub replaces_numbers: bool,
    name: String,
    /// They come after the address has been latched.
    controls: Vec<Mk52Control>,
    rewinds: bool,
}

impl Plan {
    pub const fn loses_something(&self) -> bool {
        !self.erased.is_empty() || self.erases_unlabelled || self.replaces_own_steps || self.replaces_numbers
    }
}

impl Session {
    pub fn plan(&self, errand: &Errand) -> Result<Plan, Text> {
        use Mk52Control::{BrpBank1, BrpBank2, BrpOff, Data, Erase, Program, Read, Transfer, Write};
        if !self.is_on() {
            return Err(text!("the calculator is switched off", "калькулятор выключен"));
        }
        if self.is_working() || !self.state.is_idle() {
            return Err(text!("the calculator is busy", "калькулятор занят"));
        }
        let position = |area| if area == Area::Data { Data } else { Program };
        Ok(match *errand {
            Errand::Store { ref name, area, row } => {
                let steps = self.steps_to_store(area)?;
                let row = row.map_or_else(|| self.place_for(name, steps), Ok)?;
                let mut plan = self.erasing(AddressWord::new(row * Eeprom::ROW, steps));
                let erase = if plan.loses_something() { &[Erase, Transfer][..] } else { &[] };
                // A write is a move, so it is read back.
                plan.controls = [&[BrpOff, position(area)], erase, &[Write, Transfer, Read, Transfer]].concat();
                Plan { name: name.clone(), ..plan }
            }
            Errand::Recall { word, area, source } => Plan {
                word,
                erased: Vec::new(),
                erases_unlabelled: false,
                replaces_own_steps: area == Area::Program && self.state.has_own_steps() && !self.is_program_stored(),
                replaces_numbers: area == Area::Data
                    && self.calculator().controller().read_changes_registers(&self.calculator().memory(), word),
                name: String::new(),
                controls: vec![[BrpOff, BrpBank1, BrpBank2][source as usize], position(area), Read, Transfer],
                rewinds: area == Area::Program,
            },
            Errand::Erase(word) => Plan { controls: vec![Erase, Transfer, Read], ..self.erasing(word) },
        })
    }

    /// The address is keyed above X and rolled away afterwards, so only T is lost.
    pub fn carry_out(&mut self, plan: &Plan) {
        let calculator = self.calculator();
        let is_plain = !calculator.is_programming() && calculator.prefix() == Prefix::None;
        let digits = plan.word.to_string().into_bytes().into_iter().filter_map(|digit| Key::for_nibble(digit - b'0'));
        let to_calculating = if is_plain { &[][..] } else { &[Key::F, Key::Negate] };
        let address = to_calculating.iter().copied().chain([Key::Enter]).chain(digits).map(Action::Key);
        let roll = [Key::F, Key::Point].into_iter().chain(plan.rewinds.then_some(Key::Return)).map(Action::Key);
        let latch = [Action::Mk52(Mk52Control::Address)];
        let controls = plan.controls.iter().copied().map(Action::Mk52);
        self.queue(Deed::Eeprom, address.chain(latch).chain(roll).chain(controls).collect());
        self.state.calculator.controller_mut().start_errand(&plan.name);
    }

    /// In whole groups, since a part of one would lose its first step.
    fn steps_to_store(&self, area: Area) -> Result<usize, Text> {
        const MOST: usize = AddressWord::MOST_STEPS;
        let memory = self.calculator().memory();
        let used = match area {
            Area::Program => used_length(&memory.program),
            Area::Data => {
                let reached = &memory.registers[..MOST / AddressWord::GROUP];
                reached.iter().rposition(|&number| number != Number::ZERO).map_or(0, |last| last + 1)
                    * AddressWord::GROUP
            }
        };
        match area {
            Area::Program if self.calculator().cartridge().is_some() && !self.state.has_own_steps() => Err(text!(
                "this program has many pages, and the EEPROM takes only one of {MOST} steps",
                "в этой программе много страниц, а в ППЗУ помещается только одна, до {MOST} шагов",
            )),
            Area::Program if used == 0 => Err(text!("there is no program to store", "в памяти нет программы")),
            Area::Data if used == 0 => Err(text!("registers 0 to d are all zero", "в регистрах от 0 до d одни нули")),
            _ if used > MOST => Err(text!(
                "this program has {used} steps, and an address reaches only the first {MOST}",
                "шагов в этой программе: {used}, а адрес охватывает только первые {MOST}",
            )),
            _ => Ok(used.next_multiple_of(AddressWord::GROUP)),
        }
    }

    fn place_for(&self, name: &str, steps: usize) -> Result<usize, Text> {
        let rows = (2 * steps).div_ceil(Eeprom::ROW);
        let plan = |row: usize| self.erasing(AddressWord::new(row * Eeprom::ROW, steps));
        let namesakes = self.calculator().controller().eeprom().labels().iter().filter(|label| label.name == name);
        let mut own_rows = namesakes.map(|label| label.word.start() / Eeprom::ROW).filter(|_| !name.is_empty());
        let spares_others = |plan: Plan| !plan.erases_unlabelled && plan.erased.iter().all(|label| label.name == name);
        let free = || (0..=Eeprom::ROWS - rows).find(|&row| !plan(row).loses_something());
        own_rows.find(|&row| spares_others(plan(row))).or_else(free).ok_or_else(|| {
            text!(
                "there is no room for {rows} rows together; erase something, or choose a row to write over",
                "нет свободных строк подряд, а нужно {rows}; сотрите что-нибудь или выберите строку для записи",
            )
        })
    }

    fn erasing(&self, word: AddressWord) -> Plan {
        let (eeprom, rows) = (self.calculator().controller().eeprom(), Eeprom::rows_of(word));
        let is_hit = |label: &&Label| !Eeprom::rows_of(label.word).is_disjoint(&rows);
        let erased: Vec<Label> = eeprom.labels().iter().filter(is_hit).cloned().collect();
        let labelled: BTreeSet<usize> = erased.iter().flat_map(|label| Eeprom::cells_of(label.word)).collect();
        let mut cells = rows.iter().flat_map(|row| row * Eeprom::ROW..(row + 1) * Eeprom::ROW);
        Plan {
            word,
            erased,
            erases_unlabelled: cells.any(|cell| eeprom.cells()[cell] != 0 && !labelled.contains(&cell)),
            replaces_own_steps: false,
            replaces_numbers: false,
            name: String::new(),
            controls: Vec::new(),
            rewinds: false,
        }
    }

    /// Whether every step came from the EEPROM or the cartridge, or has been stored.
    fn is_program_stored(&self) -> bool {
        self.calculator().controller().holds_program(&self.calculator().memory())
    }
}
