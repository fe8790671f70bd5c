//! Works the board as a finger and an eye do: holds keys long enough, and reads each scan.

use super::board::{Board, Inputs};
pub use super::layout::{IDLE, IDLE_AFTER_F};
use super::rom::Rom;
use super::turbo::{Scans, Turbo};
use crate::machine::{
    Activity, Address, Angle, Cycles, Display, Flow, Halt, Key, Memory, Model, Number, Opcode, StackRegister, Step,
    Unwatched, Watcher,
};

/// How long a tap holds its key. Under 18 cycles, results can differ from a real finger's.
pub const HOLD: Cycles = Cycles(60);
/// Far more than the 99 cycles that the ROM takes to clear the ring.
const POWER_ON_LIMIT: Cycles = Cycles(1_000);
/// Twice the longest dark spell of chips that have not hung.
const LONGEST_DARK: Cycles = Cycles(5_000);

/// ИК1302's scan command for each cell of a program.
const FETCH: u8 = 0x09;
/// ИК1302's command once the other chips have finished, and before it acts on the cell that it fetched.
const GO_AHEAD: u8 = 0x9E;
/// ИК1303's command at that moment, unless it has answered with its result still to be written.
const LISTENING: u8 = 0x5E;
/// From then until the word with X has passed through ИК1303.
const LATE_RESULT: Cycles = Cycles(4);
const RETURN: Opcode = Opcode(0x52);

/// A key that is down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finger {
    pub key: Key,
    /// When it comes up, or `None` while a running program has yet to notice it.
    pub until: Option<Cycles>,
}

/// What the last key may have started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Execution {
    /// No program step. `ШГ` fetches cells too, but does not run them.
    Manual,
    /// One step, after `ПП`.
    Step,
    /// The program, after `С/П`.
    Run,
}

/// Everything about the tap in progress that the board itself does not hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tap {
    pub activity: Activity,
    pub finger: Option<Finger>,
    pub execution: Execution,
    /// The next fetch is the tail of a jump or a return, not an instruction.
    pub inside_jump: bool,
    /// The last thing that the tube showed.
    pub shown: Display,
    /// The counter and the return stack at the last scan.
    pub addresses: [Address; 6],
}

impl Tap {
    /// No key down, and the tube not read yet.
    pub const SETTLING: Self = Self {
        activity: Activity::Busy,
        finger: None,
        execution: Execution::Manual,
        inside_jump: false,
        shown: Display::DARK,
        addresses: [Address(0); 6],
    };
}

/// The chips behind the facade.
#[derive(Clone, Debug)]
pub struct Driver {
    pub board: Board,
    pub tap: Tap,
    pub angle: Angle,
    pub rom: Rom,
    /// The tuned path, or `None` for one plain tick at a time.
    pub turbo: Option<Turbo>,
    /// When the last scan was read, if it is known.
    scanned_at: Option<Cycles>,
}

impl Driver {
    pub fn resume(board: Board, tap: Tap, angle: Angle, rom: Rom, turbo: Option<Turbo>) -> Self {
        Self { board, tap, angle, rom, turbo, scanned_at: None }
    }

    /// Switches on, and waits for the first idle cycle.
    pub fn power_on(model: Model, rom: Rom, turbo: Option<Turbo>) -> Self {
        let mut driver = Self::resume(Board::power_on(model), Tap::SETTLING, Angle::default(), rom, turbo);
        driver.run(POWER_ON_LIMIT, &mut Unwatched);
        driver
    }

    pub fn inputs(&self) -> Inputs {
        Inputs { key: self.tap.finger.map(|finger| finger.key), angle: self.angle }
    }

    pub fn press(&mut self, key: Key) {
        let stops_program = self.tap.activity == Activity::Running;
        self.tap.finger = Some(Finger { key, until: (!stops_program).then_some(self.board.cycles + HOLD) });
        self.tap.execution = match key {
            Key::RunStop if !stops_program => Execution::Run,
            Key::Call if !stops_program => Execution::Step,
            _ => Execution::Manual,
        };
        self.tap.inside_jump = false;
        self.tap.activity = Activity::Busy;
    }

    pub fn run(&mut self, budget: Cycles, watcher: &mut impl Watcher) -> Halt {
        let deadline = self.board.cycles + budget;
        while self.tap.activity != Activity::Idle {
            let release = self.tap.finger.and_then(|finger| finger.until);
            if release.is_some_and(|release| release <= self.board.cycles) {
                self.tap.finger = None;
                continue;
            }
            if self.board.cycles >= deadline {
                return Halt::OutOfTime;
            }
            if self.run_until(release.map_or(deadline, |release| release.min(deadline)), watcher) == Flow::Pause {
                return Halt::Paused;
            }
        }
        Halt::Settled
    }

    /// From a fetch, runs on until the last step's results are in memory.
    pub fn let_results_arrive(&mut self) {
        for _ in 0..LONGEST_DARK.0 {
            let [control, arithmetic] = [0, 1].map(|chip| self.board.chips[chip].command_address());
            // A scan is for the caller's watcher to see.
            if self.rom.microcode()[0].commands[usize::from(control)].is_scan() {
                return;
            }
            if control == GO_AHEAD {
                self.run(if arithmetic == LISTENING { Cycles(0) } else { LATE_RESULT }, &mut Unwatched);
                return;
            }
            self.run(Cycles(1), &mut Unwatched);
        }
    }

    /// Stops sooner if a scan changes what the finger is to do, or ends the tap. Gives the watcher's last answer.
    fn run_until(&mut self, until: Cycles, watcher: &mut impl Watcher) -> Flow {
        let (inputs, finger) = (self.inputs(), self.tap.finger);
        // Nothing comes of a scan while a key is being held for a known time.
        let is_held = finger.is_some_and(|finger| finger.until.is_some()) && !watcher.wants_light();
        let Self { board, tap, scanned_at, turbo, rom, .. } = self;
        let mut answer = Flow::Continue;
        let mut read = |board: &Board, command| {
            *scanned_at = Some(board.cycles);
            answer = tap.read_scan(board, command, watcher);
            if tap.finger == finger && tap.activity != Activity::Idle { answer } else { Flow::Pause }
        };
        match turbo {
            Some(turbo) if is_held => {
                turbo.run(board, inputs, until, Scans::Latest(&mut |board, command| _ = read(board, command)));
            }
            Some(turbo) => turbo.run(board, inputs, until, Scans::Each(&mut read)),
            None => _ = board.run_to_scan(rom.microcode(), inputs, until).map(|command| read(board, command)),
        }
        answer
    }
}

/// These read only ИК1302 and the clock.
impl Tap {
    fn read_scan(&mut self, board: &Board, command: u8, watcher: &mut impl Watcher) -> Flow {
        self.shown = board.display();
        self.addresses = board.addresses();
        if watcher.wants_light() {
            watcher.lit(&self.shown, board.cycles, Cycles(1));
        }
        match (&mut self.finger, command) {
            (Some(finger), _) => _ = finger.until.get_or_insert(board.cycles + HOLD),
            (None, IDLE | IDLE_AFTER_F) => self.activity = Activity::Idle,
            (None, FETCH) if self.execution != Execution::Manual => return self.read_fetch(board, watcher),
            _ => {}
        }
        Flow::Continue
    }

    fn read_fetch(&mut self, board: &Board, watcher: &mut impl Watcher) -> Flow {
        if self.execution == Execution::Run {
            self.activity = Activity::Running;
        }
        if std::mem::take(&mut self.inside_jump) {
            return Flow::Continue;
        }
        let opcode = board.fetched();
        self.inside_jump = opcode.takes_address() || opcode == RETURN;
        // The counter has already moved on.
        let address = self.addresses[0].previous();
        watcher.step(Step { address, page: 0, opcode, at: board.cycles })
    }
}

/// What the facade reads and writes. The built-in engine has the same methods.
impl Driver {
    pub fn model(&self) -> Model {
        self.board.model
    }

    pub fn activity(&self) -> Activity {
        self.tap.activity
    }

    pub fn is_programming(&self) -> bool {
        self.tap.activity == Activity::Idle && self.board.is_programming()
    }

    pub fn cycles(&self) -> Cycles {
        self.board.cycles
    }

    pub fn display(&self) -> Display {
        self.tap.shown
    }

    /// Between scans the chips use the counter's nibbles for other work, so those come from the last scan.
    pub fn memory(&self) -> Memory {
        let [counter, returns @ ..] = self.tap.addresses;
        let memory = Memory { counter, returns, ..self.board.memory() };
        if self.activity() == Activity::Idle || self.scanned_at == Some(self.board.cycles) {
            return memory;
        }
        // A fetch shifts the program's cells along the ring. By the next scan they are back in their places.
        let (mut ahead, until) = (self.board.clone(), self.board.cycles + LONGEST_DARK);
        let scan = match &self.turbo {
            Some(turbo) => turbo.run_to_scan(&mut ahead, self.inputs(), until),
            None => ahead.run_to_scan(self.rom.microcode(), self.inputs(), until),
        };
        if scan.is_some() { Memory { program: ahead.memory().program, ..memory } } else { memory }
    }

    /// In a debugger's pause the counter and the program may be on the move, so they are left alone if unchanged.
    pub fn set_memory(&mut self, memory: &Memory) {
        let (seen, stored) = (self.memory(), self.board.memory());
        let mut memory = memory.clone();
        if memory.program == seen.program {
            memory.program = stored.program;
        }
        if (memory.counter, memory.returns) == (seen.counter, seen.returns) {
            return self.board.set_memory(&Memory { counter: stored.counter, returns: stored.returns, ..memory });
        }
        self.board.set_memory(&memory);
        self.tap.addresses = self.board.addresses();
    }
}

/// Single places in memory, while the chips are idle.
impl Driver {
    pub fn x2(&self) -> Number {
        self.board.x2()
    }

    pub fn shows_error(&self) -> bool {
        self.tap.shown.is_error()
    }

    pub fn stack(&self, register: StackRegister) -> Number {
        self.board.stack(register)
    }

    pub fn set_stack(&mut self, register: StackRegister, number: Number) {
        self.board.set_stack(register, number);
    }

    pub fn register(&self, register: usize) -> Number {
        self.board.register(register)
    }

    pub fn set_register(&mut self, register: usize, number: Number) {
        self.board.set_register(register, number);
    }

    pub const fn counter(&self) -> Address {
        self.tap.addresses[0]
    }

    pub fn set_counter(&mut self, address: Address) {
        self.board.set_address(0, address);
        self.tap.addresses[0] = address;
    }

    pub fn set_program(&mut self, code: &[u8]) {
        self.board.set_program(code);
    }
}
