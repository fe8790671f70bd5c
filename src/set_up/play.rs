//! What a manual says of how its game is played.

use super::phrases::{Words, mentions_switch, named_position};
use super::tokens::{Kind, Token, tokens};
use crate::machine::Key;

/// The codes from `F sin⁻¹` to `F tg`, which alone can tell where the switch is.
const TRIGONOMETRY: std::ops::RangeInclusive<u8> = 0x19..=0x1E;
const STOP: u8 = 0x50;
const MOST_BYTES: usize = 64 << 10;
const FLICKER: Words = Words(
    "мерца* мига* мельк* динамическ* успева* успеть успели вовремя реакци* мультфильм* секундомер* \
     flicker* flashes flashing blink* real-time reaction animation stopwatch",
);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Play {
    /// The angle switch is one of its controls.
    pub reads_switch: bool,
    /// The player watches the tube, or steers, while the program runs.
    pub is_real_time: bool,
}

impl Play {
    pub fn of(manual: &str, steps: &[u8]) -> Self {
        let manual = manual[..manual.floor_char_boundary(MOST_BYTES)].replace(['*', '|', '(', ')'], " ");
        let all = tokens(&manual);
        let mut positions = all.iter().filter_map(named_position);
        let has_choice = positions.next().is_some_and(|first| positions.any(|other| other != first));
        let is_steering = |token: &Token| token.text() == "⇐" || Words("управл* рычаг* steer* control*").has(token);
        let lines = || all.split(|token| token.kind == Kind::Break).filter(|line| mentions_switch(line));
        let reads_switch = steps.iter().any(|step| TRIGONOMETRY.contains(step))
            && lines().any(|line| has_choice || line.iter().any(is_steering));
        // In a game of turns, the switch is moved and then `С/П` is pressed.
        let has_turns = lines().any(|line| {
            let mut after_switch = line.iter().skip_while(|token| !mentions_switch(std::slice::from_ref(token)));
            after_switch.any(|token| token.is(&[Key::RunStop]))
        });
        let says_so = ["реальном времени", "реального времени", "real time"].iter().any(|words| manual.contains(words));
        let says_so = says_so || (!steps.contains(&STOP) && reads_switch);
        Self { reads_switch, is_real_time: says_so || FLICKER.are_in(&all) || (reads_switch && !has_turns) }
    }
}
