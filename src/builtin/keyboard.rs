//! Turns keys into instructions, and carries them out or writes them into the program.

use super::phase::{Mode, Phase};
use super::tube::Tube;
use super::{Builtin, timing};
use crate::machine::{Address, Key, Opcode, Prefix};

const STORE: u8 = 0x4;
const RECALL: u8 = 0x6;
/// Keys to a row of the matrix.
const ROW: u8 = 10;
/// ПРГ mode takes addresses from here up for ones before 00.
const FIRST_UNLISTED: Address = Address(0xC0);
const BLANK_CELL: u8 = 0xFF;

/// What a key means after a prefix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Meaning {
    Prefix(Prefix),
    Instruction(Opcode),
    /// The second digit of a [`Prefix::Digit`] completes this.
    Cell(u8),
    Forward,
    Back,
    /// `F ПРГ`.
    Program,
    /// `F АВТ`.
    Calculate,
}

fn meaning(prefix: Prefix, key: Key) -> Meaning {
    let (row, column) = (key as u8 / ROW, key as u8 % ROW);
    let code = |code| Meaning::Instruction(Opcode(code));
    // The keys + to ↔ stand in for 0 to 4.
    let nibble = key.nibble().unwrap_or(column);
    match (prefix, key) {
        (_, Key::F) => Meaning::Prefix(Prefix::F),
        (_, Key::K) => Meaning::Prefix(Prefix::K),

        (Prefix::F, Key::Negate) => Meaning::Calculate,
        (Prefix::F, Key::Exponent) => Meaning::Program,
        (Prefix::F, Key::Clear) => Meaning::Prefix(Prefix::None),
        (Prefix::F, Key::Enter) => code(0x0F),
        (Prefix::F, _) => code([0x15, 0x20, 0x57][usize::from(row)] + column),

        (Prefix::K, _) if row == 2 => Meaning::Prefix(Prefix::Digit(7 + column)),
        (Prefix::K, Key::D0 | Key::D1 | Key::D2) => code(0x54 + column),
        (Prefix::K, _) if key.nibble().is_some() => code(0x2D + nibble),
        (Prefix::K, _) => code(0x26 + column),

        (_, Key::Store) => Meaning::Prefix(Prefix::Digit(STORE)),
        (_, Key::Recall) => Meaning::Prefix(Prefix::Digit(RECALL)),
        (_, Key::StepForward) => Meaning::Forward,
        (_, Key::StepBack) => Meaning::Back,
        _ if row == 2 => code(0x50 + column),

        (Prefix::Address, _) => Meaning::Prefix(Prefix::Digit(nibble)),
        (Prefix::Digit(first), _) => Meaning::Cell((first << 4) | nibble),
        (Prefix::None, _) => code(key.nibble().unwrap_or(0x10 + column)),
    }
}

impl Builtin {
    /// What the keys so far have left unfinished, and whether a number is being typed.
    pub const fn unfinished(&self) -> (Prefix, bool) {
        (self.prefix, self.indicator.typed != 0)
    }

    /// Does what a key asks of an idle calculator.
    #[inline]
    pub(super) fn obey(&mut self, key: Key) {
        // A cartridge presses this after every request.
        if (key, self.prefix, self.mode) == (Key::RunStop, Prefix::None, Mode::Manual) {
            return self.start(Mode::Starting);
        }
        self.obey_any(key);
    }

    fn obey_any(&mut self, key: Key) {
        let prefix = std::mem::replace(&mut self.prefix, Prefix::None);
        let meaning = meaning(prefix, key);
        if self.mode == Mode::Jumping && key as u8 >= 2 * ROW {
            self.mode = Mode::Manual;
        }
        if !matches!(meaning, Meaning::Prefix(_) | Meaning::Instruction(Opcode(0x50..=0x53))) {
            self.spend(timing::KEY);
        }
        match meaning {
            Meaning::Prefix(prefix) => self.await_key(prefix),
            Meaning::Program => {
                self.mode = Mode::Programming;
                self.lift = false;
                self.list();
            }
            Meaning::Calculate => {
                self.mode = Mode::Manual;
                self.stop();
            }
            Meaning::Forward | Meaning::Back => {
                if meaning == Meaning::Forward {
                    self.counter.advance()
                } else {
                    self.counter.retreat()
                }
                if self.mode == Mode::Programming { self.list() } else { self.finish_by_showing_x() }
            }
            Meaning::Cell(cell) if self.mode == Mode::Programming => self.record(cell),
            Meaning::Instruction(opcode) if self.mode == Mode::Programming => {
                self.record(opcode.0);
                if opcode.takes_address() {
                    self.prefix = Prefix::Address;
                }
            }
            Meaning::Cell(address) | Meaning::Instruction(Opcode(address)) if self.mode == Mode::Jumping => {
                self.counter.next = Address(address);
                self.lift = true;
                self.mode = Mode::Manual;
                self.spend(timing::READ_X);
                self.finish_by_showing_x();
            }
            Meaning::Cell(cell) => self.execute(Opcode(cell)),
            Meaning::Instruction(opcode) => self.command(opcode),
        }
    }

    /// The keys that steer the program mean something else when they are not part of it.
    fn command(&mut self, opcode: Opcode) {
        match opcode.0 {
            0x50 => self.start(Mode::Starting),
            0x53 => self.start(Mode::Stepping),
            0x51 => {
                self.mode = Mode::Jumping;
                self.await_key(Prefix::Address);
            }
            0x52 => {
                self.counter.next = Address(0);
                self.await_key(Prefix::None);
            }
            0x57..=0x5E => self.await_key(Prefix::None),
            _ => self.execute(opcode),
        }
    }

    fn start(&mut self, mode: Mode) {
        self.mode = mode;
        self.work(timing::HOLD - 1);
        self.phase = Phase::Release;
    }

    fn await_key(&mut self, prefix: Prefix) {
        self.prefix = prefix;
        self.settle_with(self.tube);
    }

    fn record(&mut self, cell: u8) {
        self.program[self.counter.next.cell(self.model)] = cell;
        self.due.reach(self.counter.next, timing::LEAD_AFTER_KEY);
        self.spend(timing::WRITE_CELL);
        self.counter.advance();
        self.list();
    }

    /// Shows the cells before the counter.
    fn list(&mut self) {
        // The chips count up to a counter that ends in a letter for ever, and wreck the program as they go.
        self.exact &= self.counter.next.0 & 0xF <= 9;
        self.counter.lose_oldest_return();
        let mut address = self.counter.next;
        let cells = [(); 3].map(|()| {
            address = address.previous();
            if address >= FIRST_UNLISTED {
                return BLANK_CELL;
            }
            self.due.reach(address, timing::LEAD_IN_LISTING);
            self.program[address.cell(self.model)]
        });
        let tube = Tube::listing(cells, self.counter.next);
        self.indicator.face = tube.face();

        self.settle_with(tube);
    }
}
