//! Time: each thing that the calculator does falls due at some cycle, and happens at once when it does.

use super::due::Due;
use super::phase::{Fetching, Mode, Phase};
use super::ring::Seat;
use super::timing::Bursts;
use super::tube::Tube;
use super::{Builtin, timing};
use crate::machine::{Activity, Address, Cycles, Flow, Halt, Key, Opcode, Step, Watcher};

/// What flashes when no cell is read.
const NO_CELL: Opcode = Opcode(0xFF);

impl Builtin {
    /// Starts a tap. The caller sees to it that the calculator is not busy.
    pub fn press(&mut self, key: Key) {
        match self.activity() {
            Activity::Idle => (self.phase, self.due) = (Phase::Key(key), Due::at(self.cycles + Cycles(1), self.model)),
            Activity::Running => self.interrupted = true,
            Activity::Busy => {}
        }
    }

    pub fn run(&mut self, budget: Cycles, watcher: &mut impl Watcher) -> Halt {
        let deadline = self.cycles + budget;
        loop {
            let is_due = self.due.time() <= deadline;
            let flow = match self.phase {
                // Most of a running program, which gets code of its own this way.
                Phase::Fetch(Fetching::Instruction) if is_due && self.mode == Mode::Running && !self.interrupted => {
                    self.fetch(Fetching::Instruction, watcher)
                }
                Phase::Idle => return Halt::Settled,
                phase if is_due && !matches!(phase, Phase::Hung) => self.advance(watcher),
                _ => {
                    self.cycles = deadline;
                    return Halt::OutOfTime;
                }
            };
            if flow == Flow::Pause {
                return Halt::Paused;
            }
        }
    }

    /// Lets an idle calculator's clock run on.
    pub fn rest_for(&mut self, time: Cycles) {
        self.cycles += time;
        self.due = Due::at(self.cycles, self.model);
    }

    /// Does the next thing. Each phase leaves the one that follows it, and adds its own time to `due`.
    pub(super) fn advance(&mut self, watcher: &mut impl Watcher) -> Flow {
        self.cycles = self.due.time();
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
            Phase::Execute(opcode) => self.begin(opcode),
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

    #[inline(always)]
    pub(super) fn fetch_next(&mut self, cell: Fetching, lead: u32) {
        self.due.reach(self.counter.next, lead);
        self.phase = Phase::Fetch(cell);
    }

    #[inline(always)]
    pub(super) fn await_arithmetic(&mut self) {
        let backlog = std::mem::take(&mut self.backlog);
        self.work(backlog.into());
    }

    /// Ends the work in hand, and any program.
    #[inline(always)]
    pub(super) fn settle_with(&mut self, tube: Tube) {
        self.work(timing::SETTLE);
        let spent = (self.due.time() - self.cycles).0;
        self.work(u64::from(timing::HOLD + 1).saturating_sub(spent) as u32);
        self.phase = Phase::Settle(tube);
    }

    #[inline(always)]
    fn light(&mut self, tube: Tube, span: u32, watcher: &mut impl Watcher) {
        self.tube = tube;
        if watcher.wants_light() {
            watcher.lit(&tube.into(), self.cycles, Cycles(span.into()));
        }
    }

    #[inline(always)]
    fn fetch(&mut self, cell: Fetching, watcher: &mut impl Watcher) -> Flow {
        self.cycles = self.due.time();
        let &Seat { address, next, cell: position, .. } = self.due.ring.seat(self.counter.next);
        let mut opcode = NO_CELL;
        if cell != Fetching::Skipped {
            opcode = Opcode(self.program[usize::from(position)]);
            self.counter.next = next;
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
        let step = Step { address, page: 0, opcode, at: self.cycles };
        match cell {
            Fetching::Instruction if watcher.step(step) == Flow::Continue => self.begin(opcode),
            Fetching::Instruction => {
                self.phase = Phase::Execute(opcode);
                return Flow::Pause;
            }
            Fetching::AfterError => {
                self.refuse();
                return watcher.step(step);
            }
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
        Flow::Continue
    }
}

/// Spending time, in the bursts that [`timing`] gives.
impl Builtin {
    #[inline(always)]
    pub(super) fn work(&mut self, cycles: u32) {
        self.due.work(cycles);
    }

    #[inline(always)]
    pub(super) fn work_and_wait(&mut self, work: u32) {
        self.due.work_and_wait(work);
    }

    #[inline(always)]
    pub(super) fn spend(&mut self, bursts: Bursts) {
        for &work in bursts {
            self.work_and_wait(work);
        }
    }

    pub(super) const fn turn(&self) -> u32 {
        self.due.ring.turn()
    }

    /// What is left of an arithmetic step's time, given when its decoding ended.
    #[inline(always)]
    pub(super) fn time_left(&self, decoded: Cycles, time: u32) -> u16 {
        // The fetch and the decoding came before that, and the next burst rounds the rest up to a whole turn.
        let spent = (self.due.time().0 - decoded.0) as u32 + 2 * self.turn() - 6;
        time.saturating_sub(spent) as u16
    }
}
