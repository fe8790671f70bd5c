//! What a manual says of how its game is played.

use super::effect::is_run;
use super::phrases::{Words, mentions_switch, named_position};
use super::tokens::{Kind, Token, tokens};

/// The codes from `F sin⁻¹` to `F tg`, which alone can tell where the switch is.
const TRIGONOMETRY: std::ops::RangeInclusive<u8> = 0x19..=0x1E;
const STOP: u8 = 0x50;
const MOST_BYTES: usize = 64 << 10;
const STEERING: Words =
    Words("управл* рычаг* рул* перемещ* движени* выбира* сторону переключателем steer* control* choose*");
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
        let is_about_controls = |line: &&[Token]| {
            let is_steering = STEERING.are_in(line) || line.iter().any(|token| token.text() == "⇐");
            line.iter().any(is_of_switch) && (has_choice || is_steering || !mentions_switch(line))
        };
        let lines: Vec<&[Token]> = all.split(|token| token.text() == "\n").filter(is_about_controls).collect();
        let reads_switch = !lines.is_empty() && steps.iter().any(|step| TRIGONOMETRY.contains(step));
        // In a game of turns, the switch is moved and then `С/П` is pressed.
        let is_turn = |line: &&[Token]| {
            let after_switch = line.iter().skip_while(|token| !is_of_switch(token));
            after_switch.take_while(|token| token.kind != Kind::Stop).any(is_run)
        };
        let has_turns = steps.contains(&STOP) && lines.iter().any(is_turn);
        let says_so = ["реальном времени", "реального времени", "real time"].iter().any(|words| manual.contains(words));
        Self { reads_switch, is_real_time: says_so || FLICKER.are_in(&all) || (reads_switch && !has_turns) }
    }
}

/// Many manuals name only its positions, and of those `ГРД` can be nothing else.
fn is_of_switch(token: &Token) -> bool {
    token.text().contains("ГРД") || mentions_switch(std::slice::from_ref(token))
}
