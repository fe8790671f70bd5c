//! Taps, steps and flashes, as the driver reads them from the real microcode.

use crate::machine::{Activity, Address, Cycles, Display, Flow, Halt, Key, Model, Opcode, Step, Unwatched, Watcher};
use crate::testing::{self, PATIENCE, tap_all};
use crate::{Calculator, Engine};

/// `П→x 0  1  +  x→П 0  БП 00`
const ENDLESS: [u8; 6] = [0x60, 0x01, 0x10, 0x40, 0x51, 0x00];

#[derive(Default)]
struct Log {
    steps: Vec<(u8, u8)>,
    flashes: Vec<String>,
    pauses: bool,
}

impl Watcher for Log {
    fn wants_light(&self) -> bool {
        true
    }

    fn lit(&mut self, display: &Display, _until: Cycles, _span: Cycles) {
        self.flashes.push(display.to_string());
    }

    fn step(&mut self, step: Step) -> Flow {
        self.steps.push((step.address.0, step.opcode.0));
        if self.pauses { Flow::Pause } else { Flow::Continue }
    }
}

fn holding(model: Model, program: &[u8]) -> Calculator {
    let mut calculator = Calculator::new(model, &testing::chips());
    assert!(calculator.edit(|memory| memory.program[..program.len()].copy_from_slice(program)));
    calculator
}

fn watch(calculator: &mut Calculator, key: Key) -> Log {
    let mut log = Log::default();
    assert!(calculator.press(key));
    assert_eq!(calculator.run(PATIENCE, &mut log), Halt::Settled);
    log
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn each_instruction_is_reported_once() {
    // 2  x→П 0  ПП 08  F L0 02  С/П, a gap, then 08: F √  В/О
    let program = [0x02, 0x40, 0x53, 0x08, 0x5D, 0x02, 0x50, 0x54, 0x21, 0x52];
    let round = [(2, 0x53), (8, 0x21), (9, 0x52), (4, 0x5D)];
    let expected = [&[(0, 0x02), (1, 0x40)][..], &round, &round, &[(6, 0x50)]].concat();
    for model in [Model::Mk61, Model::Mk54] {
        assert_eq!(watch(&mut holding(model, &program), Key::RunStop).steps, expected, "{model}");
    }
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn indirect_jumps_and_conditions_are_reported_once() {
    // 4  x→П 7  К БП 7, a gap, then 04: F x=0 07  С/П  F x≠0 06  К x≠0 7  С/П
    let program = [0x04, 0x47, 0x87, 0x54, 0x5E, 0x07, 0x50, 0x57, 0x06, 0x77, 0x50];
    let expected = [(0, 0x04), (1, 0x47), (2, 0x87), (4, 0x5E), (7, 0x57), (9, 0x77), (0x10, 0x50)];
    assert_eq!(watch(&mut holding(Model::Mk61, &program), Key::RunStop).steps, expected);
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn stepping_reports_one_instruction_and_browsing_none() {
    let mut calculator = holding(Model::Mk61, &ENDLESS);
    assert_eq!(watch(&mut calculator, Key::Call).steps, [(0, 0x60)]);
    assert_eq!(watch(&mut calculator, Key::StepForward).steps, []);
    assert_eq!(watch(&mut calculator, Key::Call).steps, [(2, 0x10)]);
    assert_eq!(calculator.memory().counter, Address(3));
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn a_running_program_flashes_the_mantissa_and_the_coming_code() {
    let mut calculator = holding(Model::Mk61, &[0x54, 0x54, 0x50]);
    tap_all(&mut calculator, "4 2 . 5");
    let flashes = watch(&mut calculator, Key::RunStop).flashes;
    assert_eq!(flashes.iter().filter(|flash| *flash == " .425     54.E.").count(), 1, "{flashes:?}");
    assert_eq!(flashes.last().unwrap(), " 42.5        ");
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn a_key_stops_a_running_program_whenever_it_comes() {
    let mut running = holding(Model::Mk61, &ENDLESS);
    running.press(Key::RunStop);
    running.run(Cycles(1_000), &mut Unwatched);
    for _ in 0..200 {
        assert_eq!(running.run(Cycles(7), &mut Unwatched), Halt::OutOfTime);
        assert_eq!(running.activity(), Activity::Running);
        let mut stopped = running.clone();
        assert_eq!(stopped.tap(Key::RunStop, Cycles(3_000)), Halt::Settled);
        assert_eq!(stopped.activity(), Activity::Idle);
    }
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn watching_pausing_and_reading_disturb_nothing() {
    const END: Cycles = Cycles(20_000);
    let mut alone = holding(Model::Mk61, &ENDLESS);
    alone.press(Key::RunStop);
    let mut watched = alone.clone();
    alone.run(END - alone.cycles(), &mut Unwatched);

    let mut log = Log { pauses: true, ..Log::default() };
    let mut counts = Vec::new();
    while watched.cycles() < END {
        watched.run((END - watched.cycles()).min(Cycles(37)), &mut log);
        counts.push(watched.memory().registers[0].to_f64());
    }
    assert!(log.steps.len() > 50 && counts.contains(&Some(10.0)));
    assert_eq!(watched.chips().unwrap().board, alone.chips().unwrap().board);
    assert_eq!(watched.memory(), alone.memory());
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn a_machine_that_never_scans_again_runs_out_of_time() {
    let mut calculator = Calculator::new(Model::Mk61, &testing::chips());
    tap_all(&mut calculator, "1 ВП 7 0 F × F × F");
    assert_eq!(calculator.tap(Key::Multiply, Cycles(100_000)), Halt::OutOfTime);
    assert!(!calculator.press(Key::Clear));
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn every_opcode_is_entered_by_its_keys() {
    let mut programming = holding(Model::Mk61, &[0xFF; 2]);
    assert!(!programming.is_programming());
    tap_all(&mut programming, "F ВП");
    assert!(programming.is_programming());

    let mut entered = 0;
    for (opcode, keys) in (0..=0xFF).filter_map(|code| Some((Opcode(code), Opcode(code).keys()?))) {
        let mut calculator = programming.clone();
        for &key in &keys {
            assert_eq!(calculator.tap(key, PATIENCE), Halt::Settled);
        }
        let memory = calculator.memory();
        assert_eq!((&memory.program[..2], memory.counter), (&[opcode.0, 0xFF][..], Address(1)), "{keys:?}");
        entered += 1;
    }
    assert_eq!(entered, 219);
}

#[test]
fn microcode_that_never_goes_idle_cannot_hang_power_on() {
    let rom = crate::Rom::unverified(&super::image_of([&super::Tables::IDLE; 3]));
    for engine in [Engine::Reference(rom.clone()), Engine::Chips(rom)] {
        let mut calculator = Calculator::new(Model::Mk61, &engine);
        assert_eq!(calculator.activity(), Activity::Busy);
        assert_eq!(calculator.tap(Key::D1, Cycles(100)), Halt::OutOfTime);
    }
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn the_program_and_the_registers_read_true_in_every_cycle_of_a_run() {
    // Through three words of program, with a call, an indirect recall and a function.
    let program = [0x61, 0x1C, 0x53, 0x16, 0xD7, 0x25, 0x54, 0x54, 0x0E, 0x12, 0x51, 0x00, 0, 0, 0, 0, 0x21, 0x52];
    for model in [Model::Mk61, Model::Mk54] {
        let mut calculator = holding(model, &program);
        tap_all(&mut calculator, "1 x→П 1 x→П 7 K П→x 7");
        let before = calculator.memory();
        calculator.press(Key::RunStop);
        for cycle in 0..5_000 {
            assert_eq!(calculator.run(Cycles(1), &mut Unwatched), Halt::OutOfTime);
            let now = calculator.memory();
            assert_eq!((&now.program, &now.registers), (&before.program, &before.registers), "{model}, cycle {cycle}");
        }
    }
}
