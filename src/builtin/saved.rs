//! The engine as it is stored. This shape is frozen, and reading it checks every range.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Builtin;
use super::arithmetic::Arithmetic;
use super::due::Due;
use super::indicator::{IN_EXPONENT, Indicator};
use super::phase::{Fetching, Mode, Phase};
use super::tube::{NO_POINT, Tube};
use crate::machine::{Address, Angle, Cycles, Display, Key, Memory, Model, Number, Opcode, Prefix};

/// Far longer than any instruction takes.
const LONGEST_WAIT: u64 = 100_000;
/// Millions of years, which leaves the clock room to run on.
const LATEST: Cycles = Cycles(1 << 60);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Saved {
    model: Model,
    angle: Angle,
    exact: bool,
    cycles: Cycles,
    /// X, Y, Z, T and X1.
    stack: [Number; 5],
    registers: Vec<Number>,
    /// Two hex digits a cell.
    program: String,
    counter: Hex<2>,
    returns: [Hex<2>; 5],
    arithmetic: Arithmetic,
    x2: SavedIndicator,
    lift: bool,
    prefix: Prefix,
    mode: Mode,
    tube: SavedTube,
    next: Next,
    /// The cycles until `next` happens.
    wait: u64,
    backlog: u16,
    interrupted: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedIndicator {
    number: Number,
    face: Hex<9>,
    power: Hex<3>,
    point: u8,
    typed: u8,
    base: Hex<3>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedTube {
    codes: Hex<12>,
    /// The places whose points are lit, counted from 0 on the left.
    points: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Next {
    Idle,
    Key(Key),
    Release,
    Fetch(Fetching),
    Execute(Hex<2>),
    Settle(SavedTube),
    Hung,
}

/// Exactly so many hex digits.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
struct Hex<const DIGITS: usize>(u64);

impl<const DIGITS: usize> From<Hex<DIGITS>> for String {
    fn from(Hex(value): Hex<DIGITS>) -> Self {
        format!("{value:0DIGITS$X}")
    }
}

impl<const DIGITS: usize> TryFrom<String> for Hex<DIGITS> {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = hex_digits(&text, DIGITS).ok_or_else(|| format!("expected {DIGITS} hex digits"))?;
        Ok(Self(digits.into_iter().fold(0, |value, digit| (value << 4) | u64::from(digit))))
    }
}

fn hex_digits(text: &str, count: usize) -> Option<Vec<u8>> {
    (text.len() == count).then(|| text.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect())?
}

fn require(holds: bool, complaint: impl Into<String>) -> Result<(), String> {
    if holds { Ok(()) } else { Err(complaint.into()) }
}

impl From<Tube> for SavedTube {
    fn from(tube: Tube) -> Self {
        let Display { codes, points } = tube.into();
        Self {
            codes: Hex(codes.into_iter().fold(0, |codes, code| (codes << 4) | u64::from(code))),
            points: (0..Display::PLACES).filter(|&place| points[place]).collect(),
        }
    }
}

impl TryFrom<SavedTube> for Tube {
    type Error = String;

    fn try_from(SavedTube { codes: Hex(codes), points }: SavedTube) -> Result<Self, String> {
        require(points.iter().all(|&place| place < Display::PLACES), "`points` must be places from 0 to 11")?;
        let unlit = Display::from(Self::new(codes >> 12, codes as u16 & 0xFFF, NO_POINT));
        Ok(Display { points: std::array::from_fn(|place| points.contains(&place)), ..unlit }.into())
    }
}

impl Serialize for Builtin {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Saved::from(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Builtin {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Saved::deserialize(deserializer)?.try_into().map_err(de::Error::custom)
    }
}

impl From<&Builtin> for Saved {
    fn from(builtin: &Builtin) -> Self {
        let Memory { stack, registers, program, counter, returns } = builtin.memory();
        let Indicator { face, power, point, number, typed, base } = builtin.indicator;
        Self {
            model: builtin.model,
            angle: builtin.angle,
            exact: builtin.exact,
            cycles: builtin.cycles,
            stack,
            registers,
            program: program.into_iter().map(|cell| Opcode(cell).to_string()).collect(),
            counter: Hex(counter.0.into()),
            returns: returns.map(|address| Hex(address.0.into())),
            arithmetic: builtin.arithmetic,
            x2: SavedIndicator {
                number,
                face: Hex(face),
                power: Hex(power.into()),
                point,
                typed,
                base: Hex(base.into()),
            },
            lift: builtin.lift,
            prefix: builtin.prefix,
            mode: builtin.mode,
            tube: builtin.tube.into(),
            next: match builtin.phase {
                Phase::Idle => Next::Idle,
                Phase::Key(key) => Next::Key(key),
                Phase::Release => Next::Release,
                Phase::Fetch(cell) => Next::Fetch(cell),
                Phase::Execute(opcode) => Next::Execute(Hex(opcode.0.into())),
                Phase::Settle(tube) => Next::Settle(tube.into()),
                Phase::Hung => Next::Hung,
            },
            wait: (builtin.due.time() - builtin.cycles).0,
            backlog: builtin.backlog,
            interrupted: builtin.interrupted,
        }
    }
}

impl TryFrom<Saved> for Builtin {
    type Error = String;

    fn try_from(saved: Saved) -> Result<Self, String> {
        let Saved { model, x2, .. } = saved;
        let (registers, steps) = (model.registers(), model.steps());
        require(saved.registers.len() == registers, format!("`registers` must hold {registers} numbers"))?;
        let program = hex_digits(&saved.program, 2 * steps);
        let program = program.ok_or_else(|| format!("`program` must hold {steps} cells of two hex digits"))?;
        require(x2.point <= NO_POINT, "`x2.point` must be from 0 to 8")?;
        require(x2.typed <= IN_EXPONENT, "`x2.typed` must be from 0 to 15")?;
        let at_rest = !saved.interrupted && !saved.mode.is_from_program();
        require(at_rest || !matches!(saved.next, Next::Idle | Next::Key(_)), "an idle calculator runs no program")?;
        require(!matches!(saved.prefix, Prefix::Digit(0x10..)), "`prefix.digit` must be from 0 to 15")?;
        require(saved.cycles <= LATEST, format!("`cycles` must be at most {}", LATEST.0))?;
        require(saved.wait <= LONGEST_WAIT, format!("`wait` must be at most {LONGEST_WAIT}"))?;

        let mut builtin = Self {
            angle: saved.angle,
            exact: saved.exact,
            arithmetic: saved.arithmetic,
            indicator: Indicator {
                face: x2.face.0,
                power: x2.power.0 as u16,
                point: x2.point,
                number: x2.number,
                typed: x2.typed,
                base: x2.base.0 as u16,
            },
            lift: saved.lift,
            prefix: saved.prefix,
            mode: saved.mode,
            tube: saved.tube.try_into()?,
            cycles: saved.cycles,
            phase: match saved.next {
                Next::Idle => Phase::Idle,
                Next::Key(key) => Phase::Key(key),
                Next::Release => Phase::Release,
                Next::Fetch(cell) => Phase::Fetch(cell),
                Next::Execute(Hex(code)) => Phase::Execute(Opcode(code as u8)),
                Next::Settle(tube) => Phase::Settle(tube.try_into()?),
                Next::Hung => Phase::Hung,
            },
            due: Due::at(saved.cycles + Cycles(saved.wait), model),
            backlog: saved.backlog,
            interrupted: saved.interrupted,
            ..Self::power_on(model)
        };
        builtin.set_memory(&Memory {
            stack: saved.stack,
            registers: saved.registers,
            program: program.as_chunks().0.iter().map(|[high, low]| (high << 4) | low).collect(),
            counter: Address(saved.counter.0 as u8),
            returns: saved.returns.map(|Hex(address)| Address(address as u8)),
        });
        Ok(builtin)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use serde_json::{Value, json};

    use super::*;
    use crate::machine::{Activity, Unwatched};

    /// The engine at each cycle of a session that reaches every phase.
    fn moments() -> Vec<Builtin> {
        let mut builtin = Builtin::power_on(Model::Mk54);
        builtin.program[..12]
            .copy_from_slice(&[0x03, 0x0A, 0x53, 0x08, 0x59, 0x00, 0x29, 0x54, 0x21, 0x41, 0x52, 0x5F]);
        let mut moments = Vec::new();
        for name in "1 ВП 2 x→П 7 С/П F ВП ШГ← F /-/ БП 1 1 С/П".split(' ') {
            builtin.press(crate::testing::key(name));
            while builtin.activity() != Activity::Idle && builtin.phase != Phase::Hung {
                builtin.run(Cycles(1), &mut Unwatched);
                moments.push(builtin.clone());
                assert!(moments.len() < 10_000, "the program does not stop");
            }
        }
        assert_eq!(builtin.phase, Phase::Hung);
        moments
    }

    fn saved(builtin: &Builtin) -> Value {
        serde_json::to_value(builtin).unwrap()
    }

    #[test]
    fn every_moment_is_restored_whole() {
        for builtin in moments().into_iter().step_by(3) {
            assert_eq!(serde_json::from_value::<Builtin>(saved(&builtin)).unwrap(), builtin);
        }
    }

    #[test]
    fn what_is_out_of_range_is_refused_by_name() {
        for (pointer, value, cause) in [
            ("/model", json!("mk61"), "`registers` must hold 15"),
            ("/program", json!("00"), "`program` must hold 98"),
            ("/counter", json!("100"), "2 hex digits"),
            ("/returns/4", json!("+1"), "2 hex digits"),
            ("/x2/face", json!("FFFFГFFF"), "9 hex digits"),
            ("/x2/point", json!(9), "`x2.point`"),
            ("/x2/typed", json!(16), "`x2.typed`"),
            ("/prefix", json!({"digit": 16}), "`prefix.digit`"),
            ("/tube/points", json!([12]), "`points`"),
            ("/mode", json!("running"), "idle"),
            ("/cycles", json!(u64::MAX), "`cycles`"),
            ("/wait", json!(u64::MAX), "`wait`"),
        ] {
            let mut edited = saved(&Builtin::power_on(Model::Mk54));
            *edited.pointer_mut(pointer).unwrap() = value;
            let error = serde_json::from_value::<Builtin>(edited).unwrap_err().to_string();
            assert!(error.contains(cause), "{pointer}: {error}");
        }
    }

    #[test]
    fn any_state_that_is_accepted_takes_any_keys() {
        let rng = &mut rand_chacha::ChaCha8Rng::seed_from_u64(3);
        let moments: Vec<Value> = moments().iter().step_by(7).map(saved).collect();
        let mut accepted = 0;
        for _ in 0..2_000 {
            let mut edited = moments[0].clone();
            for (name, value) in edited.as_object_mut().unwrap() {
                *value = moments[rng.random_range(0..moments.len())][name].clone();
            }
            let mut number = || Number::from_bits(rng.random());
            edited["stack"] = json!([(); 5].map(|()| number()));
            edited["registers"] = json!([(); 14].map(|()| number()));
            edited["x2"] = json!({
                "number": number(), "face": Hex::<9>(number().bits() >> 12), "power": Hex::<3>(number().bits() >> 36),
                "base": Hex::<3>(number().bits() >> 36), "point": rng.random_range(0..9), "typed": rng.random_range(0..16),
            });
            edited["program"] = json!((0..98).map(|_| Opcode(rng.random()).to_string()).collect::<String>());
            let Ok(mut builtin) = serde_json::from_value::<Builtin>(edited) else { continue };
            accepted += 1;
            for _ in 0..20 {
                builtin.run(Cycles(3_000), &mut Unwatched);
                builtin.press(Key::ALL[rng.random_range(0..Key::ALL.len())]);
            }
            assert_eq!(serde_json::from_value::<Builtin>(saved(&builtin)).unwrap().memory(), builtin.memory());
        }
        assert!(accepted > 1_000, "{accepted}");
    }
}
