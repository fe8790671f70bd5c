//! The whole of a calculator as plain data. Reading one checks every range.

use serde::{Deserialize, Serialize};

use super::cartridge::Inserted;
use super::core::Core;
use super::{Calculator, Engine};
use crate::builtin::Builtin;
use crate::chips::TICKS;
use crate::chips::board::Board;
use crate::chips::driver::{Driver, Execution, Finger, HOLD, Tap};
use crate::chips::ik13::{DIGITS, Ik13};
use crate::machine::{Activity, Address, Angle, Cycles, Display, Key, Model, Text, text};

/// Millions of years, which leaves the clock room to run on.
const LATEST: Cycles = Cycles(1 << 60);

/// Its shape is part of the saved-state format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Snapshot {
    Chips(Box<Chips>),
    Builtin(Box<Builtin>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chips {
    model: Model,
    rom_sha256: String,
    angle: Angle,
    cycles: Cycles,
    processors: [Processor; 3],
    ring: Vec<Nibbles<TICKS>>,
    doing: Doing,
    key: Option<Key>,
    key_until: Option<Cycles>,
    #[serde(rename = "errand")]
    execution: Purpose,
    inside_jump: bool,
    display: Nibbles<{ Display::PLACES }>,
    display_points: Nibbles<{ Display::PLACES }>,
    addresses: [u8; 6],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Processor {
    r: Nibbles<TICKS>,
    st: Nibbles<TICKS>,
    s: Nibbles<1>,
    s1: Nibbles<1>,
    l: bool,
    t: bool,
    points: Nibbles<DIGITS>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Doing {
    Idle,
    Busy,
    Running,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Purpose {
    Manual,
    Step,
    Run,
}

/// Exactly `N` hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
struct Nibbles<const N: usize>([u8; N]);

impl<const N: usize> From<Nibbles<N>> for String {
    fn from(nibbles: Nibbles<N>) -> Self {
        nibbles.0.iter().map(|nibble| format!("{nibble:X}")).collect()
    }
}

impl<const N: usize> TryFrom<String> for Nibbles<N> {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits: Option<Vec<u8>> = text.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect();
        digits.and_then(|digits| digits.try_into().ok()).map(Self).ok_or_else(|| format!("expected {N} hex digits"))
    }
}

impl<const N: usize> Nibbles<N> {
    fn of_flags(flags: [bool; N]) -> Self {
        Self(flags.map(u8::from))
    }

    fn flags(self) -> Result<[bool; N], Text> {
        if self.0.iter().any(|&flag| flag > 1) {
            return Err(text!("`points` may hold only 0 and 1", "в `points` допустимы только 0 и 1"));
        }
        Ok(self.0.map(|flag| flag == 1))
    }
}

impl Chips {
    fn of(Driver { board, tap, angle, rom, .. }: &Driver) -> Self {
        Self {
            model: board.model,
            rom_sha256: rom.sha256().to_owned(),
            angle: *angle,
            cycles: board.cycles,
            processors: board.chips.each_ref().map(|chip| Processor {
                r: Nibbles(chip.r),
                st: Nibbles(chip.st),
                s: Nibbles([chip.s]),
                s1: Nibbles([chip.s1]),
                l: chip.l,
                t: chip.t,
                points: Nibbles::of_flags(chip.points),
            }),
            ring: board.ring[..board.words()].iter().copied().map(Nibbles).collect(),
            doing: match tap.activity {
                Activity::Idle => Doing::Idle,
                Activity::Busy => Doing::Busy,
                Activity::Running => Doing::Running,
            },
            key: tap.finger.map(|finger| finger.key),
            key_until: tap.finger.and_then(|finger| finger.until),
            execution: match tap.execution {
                Execution::Manual => Purpose::Manual,
                Execution::Step => Purpose::Step,
                Execution::Run => Purpose::Run,
            },
            inside_jump: tap.inside_jump,
            display: Nibbles(tap.shown.codes),
            display_points: Nibbles::of_flags(tap.shown.points),
            addresses: tap.addresses.map(|address| address.0),
        }
    }

    fn board(&self) -> Result<Board, Text> {
        let mut board = Board::power_on(self.model);
        let (model, words) = (self.model, board.words());
        if self.ring.len() != words {
            return Err(text!(
                "the `ring` of an {model} has {words} words",
                "в `ring` у {model} должно быть слов: {words}"
            ));
        }
        if self.cycles > LATEST || self.key_until.is_some_and(|until| until > self.cycles + HOLD) {
            return Err(text!(
                "`cycles` or `key_until` is out of range",
                "`cycles` или `key_until` вне допустимых пределов"
            ));
        }
        board.cycles = self.cycles;
        board.ring.iter_mut().zip(&self.ring).for_each(|(word, saved)| *word = saved.0);
        for (chip, &Processor { r, st, s, s1, l, t, points }) in board.chips.iter_mut().zip(&self.processors) {
            *chip = Ik13 { r: r.0, st: st.0, s: s.0[0], s1: s1.0[0], l, t, points: points.flags()? };
        }
        Ok(board)
    }

    fn tap(&self) -> Result<Tap, Text> {
        Ok(Tap {
            activity: match self.doing {
                Doing::Idle => Activity::Idle,
                Doing::Busy => Activity::Busy,
                Doing::Running => Activity::Running,
            },
            finger: self.key.map(|key| Finger { key, until: self.key_until }),
            execution: match self.execution {
                Purpose::Manual => Execution::Manual,
                Purpose::Step => Execution::Step,
                Purpose::Run => Execution::Run,
            },
            inside_jump: self.inside_jump,
            shown: Display { codes: self.display.0, points: self.display_points.flags()? },
            addresses: self.addresses.map(Address),
        })
    }

    fn restore(&self, engine: &Engine) -> Result<Calculator, Text> {
        let saved = &self.rom_sha256;
        if engine.rom().is_some_and(|rom| rom.sha256() != saved) {
            return Err(text!(
                "it was saved with another ROM, whose SHA-256 is {saved}",
                "оно сохранено с другим ПЗУ, SHA-256 которого {saved}"
            ));
        }
        Calculator::from_board(&self.board()?, self.tap()?, self.angle, engine)
    }
}

impl Snapshot {
    pub fn of(calculator: &Calculator) -> Self {
        match &calculator.core {
            Core::Chips(driver) => Self::Chips(Box::new(Chips::of(driver))),
            Core::Builtin(builtin) => Self::Builtin(builtin.clone()),
        }
    }

    pub fn model(&self) -> Model {
        match self {
            Self::Chips(chips) => chips.model,
            Self::Builtin(builtin) => builtin.model(),
        }
    }

    /// What is in program memory.
    pub fn cells(&self) -> Result<Vec<u8>, Text> {
        Ok(match self {
            Self::Chips(chips) => chips.board()?.memory().program,
            Self::Builtin(builtin) => builtin.memory().program,
        })
    }

    /// Checks the ranges that depend on other fields.
    pub fn check(&self) -> Result<(), Text> {
        match self {
            Self::Chips(chips) => chips.board().and(chips.tap()).map(drop),
            Self::Builtin(_) => Ok(()),
        }
    }

    pub fn restore(&self, cartridge: Option<Inserted>, engine: &Engine) -> Result<Calculator, Text> {
        let cartridge = cartridge.map(Box::new);
        match self {
            Self::Chips(chips) => Ok(Calculator { cartridge, ..chips.restore(engine)? }),
            Self::Builtin(builtin) => {
                Calculator { cartridge, ..Calculator::of(Core::Builtin(builtin.clone())) }.moved_to(engine)
            }
        }
    }
}
