//! Time: each thing that the calculator does falls due at some cycle, and happens at once when it does.

use serde::{Deserialize, Serialize};

use super::tube::Tube;
use super::{Builtin, counter, timing};
use crate::machine::{Activity, Address, Cycles, Flow, Halt, Key, Opcode, Step, Watcher};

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

/// What happens next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Idle,
    /// A key is noticed.
    Key(Key),
    /// `С/П` or `ПП` comes up. The tube has been lit until now.
    Release,
    /// A cell is fetched, with a flash.
    Fetch(Cell),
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
pub enum Cell {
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
            Activity::Idle => self.schedule(Phase::Key(key), 1),
            Activity::Running => self.interrupted = true,
            Activity::Busy => {}
        }
    }

    pub fn run(&mut self, budget: Cycles, watcher: &mut impl Watcher) -> Halt {
        let deadline = self.cycles + budget;
        while self.phase != Phase::Idle {
            if self.due > deadline || self.phase == Phase::Hung {
                self.cycles = deadline;
                return Halt::OutOfTime;
            }
            self.cycles = self.due;
            match self.phase {
                Phase::Key(key) => {
                    self.light(self.tube, 1, watcher);
                    self.obey(key);
                }
                Phase::Release => {
                    self.light(self.tube, timing::HOLD, watcher);
                    self.schedule(Phase::Fetch(Cell::Instruction), timing::FIRST_FETCH);
                }
                Phase::Fetch(cell) => {
                    if self.fetch(cell, watcher) == Flow::Pause {
                        return Halt::Paused;
                    }
                }
                Phase::Execute(opcode) => self.execute(opcode),
                Phase::Settle(tube) => {
                    self.light(tube, 1, watcher);
                    self.phase = Phase::Idle;
                }
                Phase::Idle | Phase::Hung => {}
            }
            // The last cycle that a count can hold is the end of time.
            if self.due == Cycles(u64::MAX) && self.phase != Phase::Idle {
                self.phase = Phase::Hung;
            }
        }
        Halt::Settled
    }

    pub(super) fn schedule(&mut self, phase: Phase, after: u32) {
        (self.phase, self.due) = (phase, self.cycles + Cycles(after.into()));
    }

    /// Ends the work in hand, and any program.
    pub(super) fn settle_with(&mut self, tube: Tube, after: u32) {
        if matches!(self.mode, Mode::Stepping | Mode::Starting | Mode::Running) {
            self.mode = Mode::Manual;
        }
        self.interrupted = false;
        self.schedule(Phase::Settle(tube), after);
    }

    fn light(&mut self, tube: Tube, span: u32, watcher: &mut impl Watcher) {
        self.tube = tube;
        if watcher.wants_light() {
            watcher.lit(&tube.into(), self.cycles, Cycles(span.into()));
        }
    }

    fn fetch(&mut self, cell: Cell, watcher: &mut impl Watcher) -> Flow {
        let address = Address::of_step(self.counter.next.step());
        let mut opcode = Opcode(0xFF);
        if cell != Cell::Skipped {
            opcode = Opcode(self.program[counter::cell(self.counter.next, self.model)]);
            self.counter.advance();
        }
        self.light(Tube::flash(self.indicator.face, opcode), 1, watcher);
        if self.mode == Mode::Starting {
            self.mode = Mode::Running;
        }
        if self.interrupted {
            self.stop(timing::HOLD + timing::SHOW);
            match cell {
                // The next key is taken for the address.
                Cell::Address => self.mode = Mode::Jumping,
                // The error is still on its way, and falls on some later key.
                Cell::AfterError => self.exact = false,
                Cell::Instruction | Cell::Skipped => {}
            }
            return Flow::Continue;
        }
        match cell {
            Cell::Instruction => self.schedule(Phase::Execute(opcode), 1),
            Cell::AfterError => self.finish_with_error(timing::ERROR),
            Cell::Address => {
                self.counter.next = Address(opcode.0);
                self.proceed(timing::JUMP);
            }
            Cell::Skipped => self.proceed_showing_x(timing::AFTER_SKIP),
        }
        match cell {
            Cell::Instruction | Cell::AfterError => watcher.step(Step { address, opcode, at: self.cycles }),
            Cell::Address | Cell::Skipped => Flow::Continue,
        }
    }
}
