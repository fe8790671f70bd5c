//! Which of the generators in `runtime/chance.py` a program has, and the state that a seed gives it.

use serde::{Deserialize, Serialize};

/// As in `chance.py`.
const MODULUS: u64 = 262_139;
const SECOND_MODULUS: u64 = 249_989;
const LAG_MODULUS: u64 = 10_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Generator {
    /// For a plain listing that has no steps for more.
    OneWord,
    TwoWords,
    /// For a cartridge.
    #[default]
    Lagged,
}

/// Where a program's random numbers start.
#[derive(Clone, Copy)]
pub struct Start<'a> {
    pub seed: u64,
    /// The variables and then the lags, as a run that is being repeated found them. If it is empty, the seed decides.
    pub state: &'a [u32],
}

impl Start<'_> {
    fn carried(self, position: usize) -> Option<f64> {
        self.state.get(position).copied().map(f64::from)
    }
}

impl Generator {
    pub const VARIABLES: [&str; 3] = ["state", "second_state", "lag_position"];

    pub const fn words(self) -> usize {
        match self {
            Self::OneWord => 1,
            Self::TwoWords => 2,
            Self::Lagged => 55,
        }
    }

    /// The first value of one of its variables.
    pub fn preset(name: &str, start: Start) -> Option<f64> {
        let position = Self::VARIABLES.iter().position(|known| *known == name)?;
        let drawn = [1 + stirred(start.seed, 1) % (MODULUS - 1), 1 + stirred(start.seed, 2) % (SECOND_MODULUS - 1), 0];
        Some(start.carried(position).unwrap_or(drawn[position] as f64))
    }

    pub fn lags(self, start: Start) -> Vec<f64> {
        let count = if self == Self::Lagged { self.words() } else { 0 };
        // One odd word is what gives the longest period.
        let drawn = |lag: usize| ((stirred(start.seed, 3 + lag as u64) % LAG_MODULUS) | u64::from(lag == 0)) as f64;
        (0..count).map(|lag| start.carried(Self::VARIABLES.len() + lag).unwrap_or(drawn(lag))).collect()
    }
}

/// SplitMix64's numbers, so that seeds 1 and 2 give unrelated games.
fn stirred(seed: u64, number: u64) -> u64 {
    let mut bits = seed.wrapping_add(0x9E37_79B9_7F4A_7C15_u64.wrapping_mul(number));
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}
