//! Writes for real machines: the keys that enter a program by hand, and a script for the MK61s.

use std::fmt::Write;
use std::ops::RangeInclusive;

use super::contents::{presets, used_code};
use super::text::operands;
use crate::calculator::Calculator;
use crate::expression::Slot;
use crate::formats::{Action, Notation, literal_steps, mnemonic, parse_keys};
use crate::machine::{Address, Angle, Key, Model, Number, Opcode, StackRegister, Text, text};

const STEPS_TO_A_LINE: usize = 10;
/// The MK61s's own scripts have this many.
const BYTES_TO_A_LINE: usize = 24;
const SWITCH_ON: &str = "# First switch the calculator off and on. Сначала выключите и включите калькулятор.";
/// `F sin⁻¹` to `F tg`.
const TRIGONOMETRY: RangeInclusive<u8> = 0x19..=0x1E;
const NO_OPERATION: Opcode = Opcode(0x54);

/// A key script. It leaves out what is zero, so it starts by asking for a calculator that has just been switched on.
pub fn keys(calculator: &Calculator, warnings: &mut Vec<Text>) -> String {
    let (code, memory) = (used_code(calculator), calculator.memory());
    let operands = operands(&code);
    let cell = |step: usize| {
        let (byte, is_address) = (code[step], operands[step]);
        // A jump in the last cell would take the next keys for its address.
        let is_unfinished = !is_address && Opcode(byte).takes_address() && step + 1 == code.len();
        let typed = if is_unfinished {
            None
        } else if is_address {
            digits(byte)
        } else {
            instruction(Opcode(byte))
        };
        typed.unwrap_or_else(|| {
            let (step, stand_in) = (
                Address::of_step(step),
                if is_address { "0 0".to_owned() } else { mnemonic(NO_OPERATION, Notation::Mk61) },
            );
            warnings.push(text!(
                "no keys enter the code {byte:02X} at step {step}, so `{stand_in}` stands in its place",
                "код {byte:02X} на шаге {step} не набирается с клавиатуры, вместо него стоит `{stand_in}`",
            ));
            stand_in
        })
    };
    let cells: Vec<String> = (0..code.len()).map(cell).collect();
    let mut script = format!("{SWITCH_ON}\n{}\nВ/О F ПРГ\n", calculator.angle().name());
    for (row, cells) in cells.chunks(STEPS_TO_A_LINE).enumerate() {
        _ = writeln!(script, "{}   # from {}", cells.join("   "), Address::of_step(row * STEPS_TO_A_LINE));
    }
    script += "F АВТ\n";

    let mut typed = |slot: Slot, number: Number| {
        let steps = literal_steps(normalised(slot, number, warnings)).unwrap_or_default();
        steps.into_iter().filter_map(|step| Some(Key::for_nibble(step)?.label())).collect::<Vec<_>>().join(" ")
    };
    let presets = presets(&memory);
    for &(slot, number) in &presets {
        if let Slot::Register(register) = slot {
            _ = writeln!(script, "{}   x→П {register}", typed(slot, number));
        }
    }
    if !presets.is_empty() {
        let stack = [StackRegister::T, StackRegister::Z, StackRegister::Y, StackRegister::X];
        _ = writeln!(
            script,
            "{}",
            stack.map(|register| typed(Slot::Stack(register), memory.stack(register))).join("   В↑   ")
        );
    }
    match digits(memory.counter.0) {
        Some(address) if memory.counter != Address(0) => _ = writeln!(script, "БП {address}"),
        _ => script += "В/О\n",
    }
    script
}

fn digits(byte: u8) -> Option<String> {
    Some(format!("{} {}", Key::for_nibble(byte >> 4)?.label(), Key::for_nibble(byte & 0xF)?.label()))
}

/// Its name, as the legends have it, or else the caps of its keys.
fn instruction(opcode: Opcode) -> Option<String> {
    let (keys, name) = (opcode.keys()?, mnemonic(opcode, Notation::Mk61));
    let is_read_back =
        parse_keys("", &name).is_ok_and(|read| read.into_iter().eq(keys.iter().copied().map(Action::Key)));
    Some(if is_read_back { name } else { keys.iter().map(|key| key.label()).collect::<Vec<_>>().join(" ") })
}

/// The nearest that can be typed, with a warning if that is not the number itself.
fn normalised(slot: Slot, number: Number, warnings: &mut Vec<Text>) -> Number {
    let plain = number.to_f64().and_then(Number::from_f64).unwrap_or(Number::ZERO);
    if plain != number {
        let written = plain.to_plain_string();
        warnings.push(text!(
            "register {slot} holds {number}, which cannot be typed, and gets {written}",
            "в регистре {slot} лежит {number}; набрать это нельзя, и он получит {written}",
        ));
    }
    plain
}

pub fn mk61s_script(calculator: &Calculator, warnings: &mut Vec<Text>) -> String {
    let memory = calculator.memory();
    if calculator.model() == Model::Mk54 {
        warnings.push(text!(
            "the MK61s is an MK-61, and this program is for an MK-54",
            "MK61s — это МК-61, а программа написана для МК-54"
        ));
    }
    let angle_key = match calculator.angle() {
        Angle::Degrees => "04",
        Angle::Grads => "09",
        Angle::Radians => "0E",
    };
    let is_instruction = operands(&memory.program).into_iter().map(|is_operand| !is_operand);
    if memory.program.iter().zip(is_instruction).any(|(byte, counts)| counts && TRIGONOMETRY.contains(byte)) {
        let angle = calculator.angle().name();
        warnings.push(text!(
            "the script sets the angle on an MK61s mini; on a Classic, set it to {angle} by hand",
            "сценарий задаёт меру углов на MK61s mini; на Classic выберите её сами: {angle}",
        ));
    }
    // `reinit` clears all but the angle: what the last program left, and the digit that this scan code is on a Classic.
    let mut script = format!("kbd {angle_key}\nreinit\n");
    for (row, bytes) in memory.program.chunks(BYTES_TO_A_LINE).enumerate() {
        let hex: String = bytes.iter().map(|&byte| Opcode(byte).to_string()).collect();
        _ = writeln!(script, "hin {:04} {hex}", row * BYTES_TO_A_LINE);
    }
    for (slot, number) in presets(&memory) {
        let name = slot.to_string().to_uppercase();
        match slot {
            Slot::Register(_) => {
                _ = writeln!(script, "R{name}= {}", normalised(slot, number, warnings).to_plain_string())
            }
            Slot::Stack(StackRegister::X1) => {}
            Slot::Stack(_) => {
                _ = writeln!(script, "poke {name} {}", normalised(slot, number, warnings).to_plain_string())
            }
        }
    }
    if memory.counter != Address(0) && digits(memory.counter.0).is_some() {
        _ = writeln!(script, "cmd 51\ncmd {:02X}\ncmd {:02X}", memory.counter.0 >> 4, memory.counter.0 & 0xF);
    }
    script
}
