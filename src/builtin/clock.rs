//! Time: each thing that the calculator does falls due at some cycle, and happens at once when it does.

use super::phase::{Fetching, Mode, Phase};
use super::timing::Bursts;
use super::tube::Tube;
use super::{Builtin, timing};
use crate::machine::{Activity, Address, Cycles, Flow, Halt, Key, Model, Opcode, Step, Watcher};

/// What flashes when no cell is read.
const NO_CELL: Opcode = Opcode(0xFF);
const STEPS_PER_PAGE: u32 = 7;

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

    /// Lets an idle calculator's clock run on.
    pub fn rest_for(&mut self, time: Cycles) {
        self.cycles += time;
        self.due = self.cycles;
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

/// Spending time, in the bursts that [`timing`] gives.
impl Builtin {
    pub(super) fn work(&mut self, cycles: u32) {
        self.due += Cycles(cycles.into());
    }

    pub(super) fn work_and_wait(&mut self, work: u32) {
        self.work(work);
        // The marker passes in the second cycle of each turn. Constant divisors are much faster.
        let late = match self.model {
            Model::Mk61 => self.due.0.wrapping_sub(2) % Model::Mk61.registers() as u64,
            Model::Mk54 => self.due.0.wrapping_sub(2) % Model::Mk54.registers() as u64,
        };
        if late != 0 {
            self.work(self.turn() - late as u32);
        }
    }

    pub(super) fn spend(&mut self, bursts: Bursts) {
        bursts.iter().for_each(|&work| self.work_and_wait(work));
    }

    pub(super) const fn turn(&self) -> u32 {
        self.model.registers() as u32
    }

    /// What is left of an arithmetic step's time, given when its decoding ended.
    pub(super) fn time_left(&self, decoded: Cycles, time: u32) -> u16 {
        // The fetch and the decoding came before that, and the next burst rounds the rest up to a whole turn.
        let spent = (self.due - decoded) + Cycles((2 * self.turn() - 6).into());
        (Cycles(time.into()) - spent).0.try_into().unwrap_or(u16::MAX)
    }

    /// Finds an address's page, turns it to the cell, and turns it back.
    pub(super) fn spend_on_cell(&mut self, address: Address, lead: u32) {
        let step = address.reached_step() as u32;
        let (page, slot) = (step / STEPS_PER_PAGE, step % STEPS_PER_PAGE);
        self.work_and_wait(lead + address.step() as u32 / STEPS_PER_PAGE + 2);
        self.work_and_wait(47 + page - slot);
        self.work(10 + page);
    }
}
