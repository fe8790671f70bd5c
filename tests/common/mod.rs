//! What the tests share. Unit tests reach it as `crate::testing`.
//!
//! Mark a test that calls [`rom`] with `#[cfg_attr(not(has_rom), ignore = "needs the ROM")]`, and one that calls
//! [`samples`] with `#[cfg_attr(not(has_samples), ignore = "needs the samples")]`.
//!
//! A benchmark declares it `pub mod`, since it uses only a part.

pub mod server;

use std::path::Path;
use std::sync::OnceLock;

use mk61::{Angle, Calculator, Cycles, Engine, Halt, Key, Rom};

/// An hour on the real machine.
pub const PATIENCE: Cycles = Cycles(2_000_000);

pub fn rom_path() -> &'static Path {
    Path::new(env!("MK61_TEST_ROM"))
}

pub fn rom() -> Rom {
    static ROM: OnceLock<Rom> = OnceLock::new();
    ROM.get_or_init(|| Rom::new(&std::fs::read(rom_path()).unwrap()).unwrap()).clone()
}

pub fn chips() -> Engine {
    Engine::Chips(rom())
}

pub fn samples() -> &'static Path {
    Path::new(env!("MK61_TEST_SAMPLES"))
}

pub fn key(name: &str) -> Key {
    let named = |key: &Key| key.label() == name || key.ascii_name() == name;
    Key::ALL.into_iter().find(named).unwrap_or_else(|| panic!("no key is called {name}"))
}

/// Taps keys by label or ASCII name, or moves the switch, and gives the display.
pub fn tap_all(calculator: &mut Calculator, words: &str) -> String {
    for word in words.split_whitespace() {
        match Angle::ALL.into_iter().find(|angle| angle.name() == word) {
            Some(angle) => calculator.set_angle(angle),
            None => assert_eq!(calculator.tap(key(word), PATIENCE), Halt::Settled, "at {word} of {words}"),
        }
    }
    calculator.display().to_string()
}
