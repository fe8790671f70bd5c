//! Time: each thing that the calculator does falls due at some cycle, and happens at once when it does.

use serde::{Deserialize, Serialize};

use super::tube::Tube;
use super::{Builtin, timing};
use crate::machine::{Activity, Address, Cycles, Flow, Halt, Key, Opcode, Step, Watcher};

/// What flashes when no cell is read.
const NO_CELL: Opcode = Opcode(0xFF);

/// Where instructions come from, and where they go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// From the keys.
    Manual,
    /// The same, while a jump's address is awaited.
    Jumping,
    /// From the keys into the program.
    Programming,
    /// One from the program, after `ПП`.
    Stepping,
    /// After `С/П`, until the first fetch.
    Starting,
    Running,
}

impl Mode {
    pub const fn is_from_program(self) -> bool {
        matches!(self, Self::Stepping | Self::Starting | Self::Running)
    }
}

/// What happens next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Idle,
    /// A key is noticed.
    Key(Key),
    /// `С/П` or `ПП` comes up. The tube has been lit until now.
    Release,
    /// A cell is fetched, with a flash.
    Fetch(Fetching),
    /// The instruction just fetched is carried out.
    Execute(Opcode),
    /// The tube comes on, and the calculator is idle.
    Settle(Tube),
    /// Nothing ever again.
    Hung,
}

/// What a fetch is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fetching {
    Instruction,
    /// The instruction after one that was refused. It is lost, and ЕГГОГ follows.
    AfterError,
    /// Where to jump.
    Address,
    /// No cell is read: a return, or a jump that is not taken. X is then brought to the tube.
    Skipped,
}

impl Builtin {
    /// Starts a tap. The caller sees to it that the calculator is not busy.
    pub fn press(&mut self, key: Key) {
        match self.activity() {
            Activity::Idle => (self.phase, self.due) = (Phase::Key(key), self.cycles + Cycles(1)),
            Activity::Running => self.interrupted = true,
            Activity::Busy => {}
        }
    }

    pub fn run(&mut self, budget: Cycles, watcher: &mut impl Watcher) -> Halt {
        let deadline = self.cycles + budget;
        while self.phase != Phase::Idle {
            // The last cycle that a count can hold never comes.
            if self.due > deadline || self.due == Cycles(u64::MAX) || self.phase == Phase::Hung {
                self.cycles = deadline;
                return Halt::OutOfTime;
            }
            if self.advance(watcher) == Flow::Pause {
                return Halt::Paused;
            }
        }
        Halt::Settled
    }

    /// Does the next thing. Each phase leaves the one that follows it, and adds its own time to `due`.
    pub(super) fn advance(&mut self, watcher: &mut impl Watcher) -> Flow {
        self.cycles = self.due;
        match self.phase {
            Phase::Key(key) => {
                self.light(self.tube, 1, watcher);
                self.obey(key);
            }
            Phase::Release => {
                self.light(self.tube, timing::HOLD - 1, watcher);
                self.fetch_next(Fetching::Instruction, timing::LEAD_AFTER_KEY);
            }
            Phase::Fetch(cell) => return self.fetch(cell, watcher),
            Phase::Execute(opcode) => {
                self.spend(timing::BEGIN);
                self.await_arithmetic();
                self.execute(opcode);
            }
            Phase::Settle(tube) => {
                self.light(tube, 1, watcher);
                self.phase = Phase::Idle;
                self.interrupted = false;
                if self.mode.is_from_program() {
                    self.mode = Mode::Manual;
                }
            }
            Phase::Idle | Phase::Hung => {}
        }
        Flow::Continue
    }

    pub(super) fn fetch_next(&mut self, cell: Fetching, lead: u32) {
        self.spend_on_cell(self.counter.next, lead);
        self.phase = Phase::Fetch(cell);
    }

    pub(super) fn await_arithmetic(&mut self) {
        let backlog = std::mem::take(&mut self.backlog);
        self.work(backlog.into());
    }

    /// Ends the work in hand, and any program.
    pub(super) fn settle_with(&mut self, tube: Tube) {
        self.work(timing::SETTLE);
        self.due = self.due.max(self.cycles + Cycles(u64::from(timing::HOLD) + 1));
        self.phase = Phase::Settle(tube);
    }

    fn light(&mut self, tube: Tube, span: u32, watcher: &mut impl Watcher) {
        self.tube = tube;
        if watcher.wants_light() {
            watcher.lit(&tube.into(), self.cycles, Cycles(span.into()));
        }
    }

    fn fetch(&mut self, cell: Fetching, watcher: &mut impl Watcher) -> Flow {
        let address = Address::of_step(self.counter.next.step());
        let mut opcode = NO_CELL;
        if cell != Fetching::Skipped {
            opcode = Opcode(self.program[self.counter.next.cell(self.model)]);
            self.counter.advance();
        }
        self.light(Tube::flash(self.indicator.face, opcode), 1, watcher);
        if self.mode == Mode::Starting {
            self.mode = Mode::Running;
        }
        // Chips that are stopped with a result still to come race each other for X. So a key waits for a later
        // fetch, as if it had been pressed a moment later, unless the program does nothing but calculate.
        let racing = cell == Fetching::AfterError || self.backlog > 0;
        if self.interrupted && (!racing || address == Address(0)) {
            self.exact &= !racing;
            self.work(timing::HOLD);
            self.await_arithmetic();
            self.finish_by_showing_x();
            if cell == Fetching::Address {
                // The next key is taken for the address.
                self.mode = Mode::Jumping;
            }
            return Flow::Continue;
        }
        match cell {
            Fetching::Instruction => self.phase = Phase::Execute(opcode),
            Fetching::AfterError => self.refuse(),
            Fetching::Address => {
                self.counter.next = Address(opcode.0);
                self.proceed(timing::LEAD_AFTER_ADDRESS);
            }
            Fetching::Skipped => {
                self.spend(timing::BEGIN);
                self.spend(timing::READ_X);
                self.proceed_showing_x();
            }
        }
        match cell {
            Fetching::Instruction | Fetching::AfterError => {
                watcher.step(Step { address, page: 0, opcode, at: self.cycles })
            }
            Fetching::Address | Fetching::Skipped => Flow::Continue,
        }
    }
}
