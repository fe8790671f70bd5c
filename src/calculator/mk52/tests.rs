//! The machine's own behaviour, by its keys alone. The values are the factory manual's, or follow from its rules.

use super::*;
use crate::calculator::{Calculator, Engine};
use crate::formats::{Action, parse_keys};
use crate::host::Home;
use crate::host::collections::{self, Collection, Collections};
use crate::host::mk52_files::open_brp;
use crate::machine::{Activity, Cycles, Halt, Key, Mk52Control, Model, Number, Unwatched};
use crate::package::Options;
use crate::testing::PATIENCE;
use crate::testing::server::Server;

macro_rules! on_both_engines {
    ($($(#[$mark:meta])* $test:ident),+ $(,)?) => {$(
        mod $test {
            #[test]
            $(#[$mark])*
            fn builtin() {
                super::$test(&crate::Engine::Builtin);
            }

            #[test]
            #[allow(unused_attributes, reason = "a test may be ignored for want of the collections too")]
            #[cfg_attr(not(has_rom), ignore = "needs the ROM")]
            $(#[$mark])*
            fn chips() {
                super::$test(&crate::testing::chips());
            }
        }
    )+};
}

on_both_engines!(
    a_program_is_moved_out_and_read_back,
    registers_are_stored_lowest_digit_first,
    a_write_over_what_was_not_erased_sets_the_bits_of_both,
    erasing_takes_whole_rows,
    the_factorys_short_test_keeps_two_registers_through_switching_off,
    a_program_read_as_registers_shows_the_order_of_nibbles,
    addresses_wrap_at_the_end,
    #[cfg_attr(not(has_collections), ignore = "needs the collections")]
    the_brp3_solves_a_quadratic,
    the_keys_end_no_number_and_work_in_prg_mode,
    odd_addresses_do_what_the_manual_page_says,
    a_running_program_hears_neither_key,
);

fn keyed(calculator: &mut Calculator, script: &str) -> String {
    for action in parse_keys("test", script).unwrap() {
        match action {
            Action::Key(key) => assert!(calculator.press(key)),
            Action::Angle(angle) => calculator.set_angle(angle),
            Action::Mk52(control) => assert!(calculator.operate(control)),
        }
        assert_eq!(calculator.run(PATIENCE, &mut Unwatched), Halt::Settled);
    }
    calculator.display().to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}

fn after(engine: &Engine, script: &str) -> Calculator {
    let mut calculator = Calculator::mk52(engine);
    keyed(&mut calculator, script);
    calculator
}

fn cells(calculator: &Calculator, first: usize, last: usize) -> String {
    calculator.controller().eeprom().digits()[first..=last].to_owned()
}

fn register(calculator: &Calculator, index: usize) -> String {
    calculator.memory().registers[index].to_plain_string()
}

fn full(engine: &Engine) -> Calculator {
    let mut calculator = Calculator::mk52(engine);
    *calculator.controller_mut().eeprom_mut() = Eeprom::of([0xF; Eeprom::CELLS]);
    calculator
}

fn cells_where(calculator: &Calculator, is_wanted: fn(u8) -> bool) -> Vec<usize> {
    (0..Eeprom::CELLS).filter(|&cell| is_wanted(calculator.eeprom().unwrap()[cell])).collect()
}

fn with_collections<T>(fetch: impl FnOnce(&Collections) -> T) -> T {
    let (folder, server) = (tempfile::tempdir().unwrap(), Server::of_collections());
    fetch(&Collections::at(&Home::at(folder.path()), &server.url))
}

fn factory(number: u8) -> Brp {
    with_collections(|collections| open_brp(&collections.get_dump(number).unwrap()).unwrap())
}

fn a_program_is_moved_out_and_read_back(engine: &Engine) {
    let mut calculator = after(engine, "F ПРГ F x² 1 + С/П F АВТ ee-write ee-program 1000007 A↑ ↑↓");
    assert_eq!(cells(&calculator, 0, 13), "10010500000022");
    assert_eq!(calculator.memory().program[..7], [0; 7]);
    assert_eq!(keyed(&mut calculator, "ee-read ↑↓ Сx 3 В/О С/П"), "10.");
}

fn registers_are_stored_lowest_digit_first(engine: &Engine) {
    let calculator = after(engine, "-12.5 x→П 0 0.001 x→П 1 ee-write ee-data 1001614 A↑ ↑↓");
    assert_eq!(cells(&calculator, 16, 43), "0000052191000000000001079900");
    assert_eq!(calculator.memory().registers[..2], [Number::ZERO; 2]);
}

fn a_write_over_what_was_not_erased_sets_the_bits_of_both(engine: &Engine) {
    let mut calculator = after(engine, "ee-write 1000007 A↑ F ПРГ 0 × F АВТ ↑↓ В/О F ПРГ 0 F √ F АВТ ↑↓");
    keyed(&mut calculator, "ee-read ↑↓");
    assert_eq!(calculator.memory().program[1], 0x33);
    assert!(calculator.controller().eeprom().labels()[0].is_damaged);
}

fn erasing_takes_whole_rows(engine: &Engine) {
    for (word, erased) in [("1000098", 0..=207), ("1020807", 208..=223), ("1001007", 0..=31)] {
        let mut calculator = full(engine);
        keyed(&mut calculator, &format!("ee-erase {word} A↑ ↑↓"));
        assert_eq!(cells_where(&calculator, |cell| cell == 0), erased.collect::<Vec<_>>(), "{word}");
    }
    let mut calculator = full(engine);
    keyed(&mut calculator, "F ПРГ 1 2 3 F АВТ");
    for start in [0, 208, 416, 624, 832] {
        keyed(&mut calculator, &format!("ee-erase Сx 1{start:04}98 A↑ ↑↓"));
    }
    assert!(calculator.controller().eeprom().is_blank());
    assert_eq!(calculator.memory().program[..3], [0; 3], "erasing clears the calculator's side too");
}

fn the_factorys_short_test_keeps_two_registers_through_switching_off(engine: &Engine) {
    let script = "1.5574078 x→П 1 4.9714983e-1 x→П 2 ee-erase ee-program F π A↑ ↑↓ ee-write ee-data ↑↓";
    let before = after(engine, script);
    assert_eq!(cells(&before, 405, 432), "8704755100000038941794099900");
    let mut calculator = Calculator::mk52(engine);
    calculator.controller_mut().inherit(before.controller());
    assert_eq!(keyed(&mut calculator, "ee-read ee-data F π A↑ ↑↓"), "3.1415926");
    assert_eq!([register(&calculator, 1), register(&calculator, 2)], ["1.5574078", "0.49714983"]);
}

fn a_program_read_as_registers_shows_the_order_of_nibbles(engine: &Engine) {
    let mut calculator = Calculator::mk52(engine);
    calculator.edit(|memory| memory.program[63..66].copy_from_slice(&[0x37, 0x54, 0x50]));
    assert_eq!(keyed(&mut calculator, "ee-write F π A↑ ↑↓ ee-read ee-data ↑↓ П→x 9"), "0.0005054");
}

fn addresses_wrap_at_the_end(engine: &Engine) {
    let mut calculator = Calculator::mk52(engine);
    calculator.edit(|memory| memory.program.fill(0x11));
    keyed(&mut calculator, "ee-write 1084098 A↑ ↑↓");
    assert_eq!(cells_where(&calculator, |cell| cell != 0), (0..=11).chain(840..=1023).collect::<Vec<_>>());
    assert_eq!(calculator.memory().program[97..99], [0, 0x11], "steps from 98 are out of reach");
}

fn the_brp3_solves_a_quadratic(engine: &Engine) {
    let mut calculator = Calculator::mk52(engine);
    calculator.controller_mut().set_brp(Some(factory(3)));
    let shown = keyed(&mut calculator, "brp-1 1000035 A↑ ↑↓ Сx 1 x→П 7 -5 x→П 8 6 x→П 9 В/О С/П");
    assert_eq!([shown, register(&calculator, 5), register(&calculator, 6)], ["2.5 -01", "3", "2"]);
}

fn the_keys_end_no_number_and_work_in_prg_mode(engine: &Engine) {
    let mut calculator = after(engine, "F ПРГ 7 + F АВТ 5 В↑ ee-write 1000007 A↑ ↑↓");
    assert_eq!(keyed(&mut calculator, "3"), "10000073.");
    assert_eq!(keyed(&mut calculator, "↔"), "5.");
    keyed(&mut calculator, "F ПРГ ee-read ↑↓");
    assert!(calculator.is_programming());
    assert_eq!(keyed(&mut calculator, "ШГ→"), "00 10 07 03");
}

fn odd_addresses_do_what_the_manual_page_says(engine: &Engine) {
    let latch = |script: &str| after(engine, script).controller().latch().map(|word| word.to_string());
    for (script, word) in [("9.0016149e-7 A↑", "1001614"), ("1000099 A↑", "1000098"), ("12 A↑", "1200000")] {
        assert_eq!(latch(script).as_deref(), Some(word), "{script}");
    }
    assert_eq!(latch("1234567 К ИНВ A↑"), None);
    let unaddressed = after(engine, "F ПРГ 7 F АВТ ee-write ↑↓ 1000000 A↑ ↑↓");
    assert!(unaddressed.controller().eeprom().is_blank() && unaddressed.memory().program[0] == 7);
    let short = after(engine, "F ПРГ 1 2 3 4 F АВТ ee-write 1000003 A↑ ↑↓");
    assert_eq!((cells(&short, 0, 7).as_str(), &short.memory().program[..4]), ("20304000", &[1, 0, 0, 0][..]));
}

fn a_running_program_hears_neither_key(engine: &Engine) {
    let mut calculator = after(engine, "F ПРГ БП 00 F АВТ 1000007 A↑ В/О");
    calculator.tap(Key::RunStop, Cycles(2_000));
    assert!(!calculator.operate(Mk52Control::Transfer) && calculator.activity() == Activity::Running);
    calculator.tap(Key::RunStop, PATIENCE);
    assert!(calculator.operate(Mk52Control::Transfer) && !calculator.press(Key::D1));
    assert!(!Calculator::new(Model::Mk61, engine).operate(Mk52Control::Write));
}

#[test]
#[cfg_attr(not(has_collections), ignore = "needs the collections")]
fn the_four_public_dumps_are_known_by_name() {
    assert_eq!([2, 3, 4, 5].map(|number| factory(number).name().to_owned()), ["БРП-2", "БРП-3", "БРП-4", "БРП-5"]);
}

#[test]
#[cfg_attr(not(has_collections), ignore = "needs the collections")]
fn the_brp4s_dump_agrees_with_its_54_listings() {
    let brp = factory(4);
    let (programs, mut differences) = (collections::known(Collection::Brp4).unwrap(), Vec::new());
    for listed in &programs {
        let (bank, address) = listed.on_cartridge.unwrap();
        let mut calculator = Calculator::mk52(&Engine::Builtin);
        calculator.controller_mut().set_brp(Some(brp.clone()));
        keyed(&mut calculator, &format!("brp-{bank} {address} A↑ ↑↓"));
        let listing = with_collections(|collections| collections.get(&listed.name).unwrap());
        let printed = listing.load(&Engine::Builtin, &Options::default()).unwrap().memory().program;
        let steps = calculator.memory().program.into_iter().zip(printed).enumerate();
        let length = calculator.controller().latch().unwrap().steps();
        // The listings are filled up with FF.
        let mut differing =
            steps.filter(|&(step, (read, printed))| read != printed && (step < length || printed != 0xFF));
        differences.extend(differing.next().map(|(step, _)| format!("{} at step {step}", listed.name)));
    }
    assert_eq!(programs.len(), 54);
    assert_eq!(differences.join(", "), "");
}
