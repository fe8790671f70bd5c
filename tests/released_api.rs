//! Every public item that has been released, by its path, signature and traits. A break fails to compile.
//!
//! Add to this file with each release, and never change what is in it.

use std::error::Error;
use std::fmt::{self, Debug};
use std::hash::Hash;
use std::ops::{Add, AddAssign, Range, Sub};
use std::panic::UnwindSafe;
use std::path::PathBuf;
use std::str::FromStr;

use mk61::formats::{Action, Diagnostic, Options, Program, parse_keys};
use mk61::{
    Activity, Address, Angle, Calculator, Cycles, Display, Engine, Flow, Halt, Key, Language, Memory, Model, Number,
    NumberError, Opcode, Register, Rom, RomError, StackRegister, Step, Text, Unwatched, Watcher,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Every public type may also be cloned, printed and sent between threads.
macro_rules! implements {
    ($($type:ty: $($bound:path),*;)+) => {$(
        const _: () = {
            const fn check<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe $(+ $bound)*>() {}
            check::<$type>();
        };
    )+};
}

implements! {
    Action: Copy, Eq;
    Activity: Copy, Eq;
    Address: Copy, Default, Ord, Hash, fmt::Display;
    Angle: Copy, Default, Eq, Hash, Serialize, DeserializeOwned;
    Calculator: ;
    Cycles: Copy, Default, Ord, Hash, Serialize, DeserializeOwned, Add<Output = Cycles>, AddAssign, Sub<Output = Cycles>;
    Diagnostic: Eq, Error;
    Display: Copy, Eq, Hash, Serialize, DeserializeOwned, fmt::Display;
    Engine: ;
    Flow: Copy, Eq;
    Halt: Copy, Eq;
    Key: Copy, Ord, Hash, Serialize, DeserializeOwned;
    Language: Copy, Default, Eq, Hash, Serialize, DeserializeOwned;
    Memory: Eq;
    Model: Copy, Default, Eq, Hash, Serialize, DeserializeOwned, fmt::Display;
    Number: Copy, Default, Eq, Hash, Serialize, DeserializeOwned, fmt::Display, FromStr<Err = NumberError>, Into<String>, TryFrom<String>;
    NumberError: Eq, Error;
    Opcode: Copy, Ord, Hash, fmt::Display;
    Options: Default, Eq, Serialize, DeserializeOwned;
    Program: ;
    Register: Copy, Ord, Hash, fmt::Display;
    Rom: ;
    RomError: Eq, Error;
    StackRegister: Copy, Ord, Hash;
    Step: Copy, Eq;
    Text: Default, Eq, Error;
    Unwatched: Copy, Default, Watcher;
}

const _: fn(Model, &Engine) -> Calculator = Calculator::new;
const _: fn(&Calculator) -> Engine = Calculator::engine;
const _: fn(&Calculator, &Engine) -> Result<Calculator, Text> = Calculator::moved_to;
const _: fn(&mut Calculator, Key) -> bool = Calculator::press;
const _: fn(&mut Calculator, Cycles, &mut Unwatched) -> Halt = Calculator::run;
const _: fn(&mut Calculator, Key, Cycles) -> Halt = Calculator::tap;
const _: fn(&Calculator) -> Activity = Calculator::activity;
const _: [fn(&Calculator) -> bool; 2] = [Calculator::is_programming, Calculator::is_exact];
const _: fn(&Calculator) -> Model = Calculator::model;
const _: fn(&Calculator) -> Cycles = Calculator::cycles;
const _: fn(&Calculator) -> Display = Calculator::display;
const _: fn(&Calculator) -> Angle = Calculator::angle;
const _: fn(&mut Calculator, Angle) = Calculator::set_angle;
const _: fn(&Calculator) -> Memory = Calculator::memory;
const _: fn(&mut Calculator, fn(&mut Memory)) -> bool = Calculator::edit;
const _: [fn(Rom) -> Engine; 2] = [Engine::Chips, Engine::Reference];
const _: fn(&[u8]) -> Result<Rom, RomError> = Rom::new;
const _: fn(&Rom) -> &str = Rom::sha256;
const _: fn(String) -> RomError = RomError::WrongChecksum;
const _: [fn(String) -> NumberError; 2] = [NumberError::Malformed, NumberError::OutOfRange];

const _: fn(Model) -> Memory = Memory::blank;
const _: fn(&Memory, StackRegister) -> Number = Memory::stack;
const _: fn(&Memory, Register) -> Option<Number> = Memory::register;
const _: fn(Number) -> Option<f64> = Number::to_f64;
const _: fn(f64) -> Option<Number> = Number::from_f64;
const _: fn(Number) -> String = Number::to_plain_string;
const _: fn(Opcode) -> Option<Vec<Key>> = Opcode::keys;
const _: fn(&str) -> Option<Register> = Register::from_name;
const _: fn(f64) -> Cycles = Cycles::from_seconds;
const _: fn(Cycles) -> f64 = Cycles::seconds;
const _: fn(&Display) -> bool = Display::is_error;
const _: fn(&Text, Language) -> &str = Text::get;

const _: fn(PathBuf) -> Result<Program, Diagnostic> = Program::open;
const _: fn(&str, &[u8]) -> Result<Program, Diagnostic> = Program::read;
const _: fn(&str) -> Result<Program, Diagnostic> = Program::bundled;
const _: fn() -> Vec<&'static str> = Program::bundled_names;
const _: fn(&Program, &Engine, &Options) -> Result<Calculator, Diagnostic> = Program::load;
const _: fn(&Program) -> &[Action] = Program::start_keys;
const _: fn(&Program) -> Text = Program::title;
const _: fn(&Program) -> &[Diagnostic] = Program::warnings;
const _: fn(Options, Model) -> Options = Options::with_model;
const _: fn(Options, u64) -> Options = Options::with_seed;
const _: fn(Options, &str, &str) -> Options = Options::with_setting;
const _: fn(&str, &str) -> Result<Vec<Action>, Diagnostic> = parse_keys;
const _: fn(&Diagnostic) -> &Text = Diagnostic::message;
const _: fn(&Diagnostic) -> Option<&Text> = Diagnostic::help;
const _: [fn(&Diagnostic) -> Option<usize>; 2] = [Diagnostic::line, Diagnostic::column];
const _: fn(&Diagnostic) -> Option<Range<usize>> = Diagnostic::span;
const _: fn(&Diagnostic) -> bool = Diagnostic::is_warning;
const _: fn(&Diagnostic, Language) -> String = Diagnostic::render;

// What could be used in a constant still can.
const NUMBER: Number = Number::new(true, 0x1250_0000, 0);
const _: [Number; 2] = [Number::ZERO, Number::from_nibbles(0_u8, 0_u32, 0_u16)];
const _: (u32, u8, u16) = (NUMBER.mantissa(), NUMBER.sign_nibble(), NUMBER.exponent_nibbles());
const _: (bool, i32, bool) = (NUMBER.is_negative(), NUMBER.exponent(), NUMBER.is_decimal());
const _: (usize, u8) = (Address::of_step(1_usize).step(), Address(0).0);
const _: (bool, u8) = (Opcode(0_u8).takes_address(), Opcode(0).0);
const _: (f64, u64) = (Cycles::SECONDS_EACH, Cycles(0).0);
const _: (usize, u8, Display, char) = (Display::PLACES, Display::BLANK, Display::DARK, Display::glyph(0_u8));
const _: Display = Display { codes: [0_u8; 12], points: [false; 12] };
const _: (&str, &str) = (Key::F.label(), Key::F.ascii_name());
const _: (Option<Key>, Option<u8>) = (Key::for_nibble(0_u8), Key::F.nibble());
const _: (usize, usize, &str) = (Model::Mk61.registers(), Model::Mk61.steps(), Model::Mk61.name());
const _: (&str, &str, &str) = (Angle::Grads.name(), StackRegister::X.name(), Engine::Builtin.name());
const _: Option<&Rom> = Engine::Builtin.rom();
const _: usize = Register::new(0_usize).unwrap().index();
const _: (usize, &str) = (Rom::BYTES, Rom::SHA256);

/// A new variant of any of these would break a caller's `match`.
#[test]
fn exhaustive_enums_have_the_same_variants_in_the_same_order() {
    macro_rules! variants {
        ($type:ident: $($variant:ident)+) => {{
            let _ = |value: $type| match value { $($type::$variant)|+ => () };
            let all = [$($type::$variant),+];
            assert!(all.iter().enumerate().all(|(position, &variant)| variant as usize == position));
            all
        }};
    }
    variants!(Model: Mk61 Mk54);
    variants!(Activity: Idle Busy Running);
    variants!(Halt: Settled OutOfTime Paused);
    variants!(Flow: Continue Pause);
    assert_eq!(variants!(Angle: Radians Grads Degrees), Angle::ALL);
    assert_eq!(variants!(StackRegister: X Y Z T X1), StackRegister::ALL);
    let keys = variants!(Key: D0 D1 D2 D3 D4 D5 D6 D7 D8 D9 Add Subtract Multiply Divide Swap Point Negate Exponent Clear
        Enter RunStop Goto Return Call Store StepForward Recall StepBack K F);
    assert_eq!(keys, Key::ALL);
}

#[derive(Default)]
struct Recorder {
    steps: Vec<(Address, Opcode, Cycles)>,
    flashes: usize,
}

impl Watcher for Recorder {
    fn wants_light(&self) -> bool {
        true
    }

    fn lit(&mut self, _display: &Display, _until: Cycles, _span: Cycles) {
        self.flashes += 1;
    }

    fn step(&mut self, Step { address, opcode, at, .. }: Step) -> Flow {
        self.steps.push((address, opcode, at));
        Flow::Continue
    }
}

/// No method of a watcher is required.
struct Indifferent;

impl Watcher for Indifferent {}

#[test]
fn a_program_written_for_the_first_release_still_works() {
    let program = Program::read("square.txt", "Fx^2 С/П".as_bytes()).unwrap();
    let mut calculator = program.load(&Engine::Builtin, &Options::default()).unwrap();
    for action in parse_keys("keys", "deg 1 2").unwrap() {
        match action {
            Action::Key(key) => assert_eq!(calculator.tap(key, Cycles(1_000)), Halt::Settled),
            Action::Angle(angle) => calculator.set_angle(angle),
            _ => unreachable!(),
        }
    }
    let mut recorder = Recorder::default();
    assert!(calculator.press(Key::RunStop));
    assert_eq!(calculator.run(Cycles(10_000), &mut recorder), Halt::Settled);
    assert_eq!(calculator.run(Cycles(1), &mut Indifferent), Halt::Settled);
    assert_eq!((recorder.steps.len(), recorder.steps[0].1, recorder.flashes > 0), (2, Opcode(0x22), true));

    let Memory { stack, registers, program, counter, returns, .. } = calculator.memory();
    let _: ([Number; 5], Vec<Number>, Vec<u8>, [Address; 5]) = (stack, registers, program, returns);
    assert_eq!((stack[0].to_f64(), counter), (Some(144.0), Address(2)));
    assert_eq!(Register::all(Model::Mk54).count(), 14);
    assert_eq!(Rom::new(&[0]).unwrap_err(), RomError::WrongSize(1_usize));
    assert_eq!(Text::new("yes", "да".to_owned()).get(Language::Russian), Text::same("да").get(Language::English));
    let bundled =
        ["hunter", "bulls-and-cows", "ghosts", "lander", "quadratic", "queens", "scrabble-bag", "scrabble-score"];
    assert!(bundled.iter().all(|name| Program::bundled_names().contains(name)));
}
