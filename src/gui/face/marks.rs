//! What we show around the tube's digits, and the real tube does not: a pending prefix, and the stack.

use egui::{Color32, FontFamily, pos2};

use super::canvas::Canvas;
use super::keys::{BLUE, YELLOW};
use super::lettering::Ink;
use super::tube::TUBE;
use crate::expression::Slot;
use crate::gui::theme::{self, rgb};
use crate::host::Session;
use crate::machine::{Prefix, StackRegister};

const DIM_PHOSPHOR: Color32 = rgb(0x6FD9BE);
const STACK: [StackRegister; 3] = [StackRegister::Y, StackRegister::Z, StackRegister::T];

pub fn draw_prefix(canvas: &Canvas, prefix: Prefix) {
    let (label, colour) = match prefix {
        Prefix::F => ("F", YELLOW),
        Prefix::K => ("К", BLUE),
        _ => return,
    };
    let ink = Ink { family: theme::bold(1.0).family, size: 3.8, colour, weight: 0.0 };
    ink.print(canvas, pos2(TUBE.right() - 3.4, TUBE.top() + 3.5), label);
}

/// Y, Z and T, as far as a game lets them be seen.
pub fn stack(session: &Session) -> [String; 3] {
    let (memory, masks) = (session.calculator().memory(), session.masks());
    STACK.map(|register| {
        let is_hidden = masks.hides(Slot::Stack(register));
        let value = if is_hidden { "•••".to_owned() } else { memory.stack(register).to_plain_string() };
        format!("{}: {}", register.name().to_uppercase(), value.replace('-', "−"))
    })
}

pub fn draw_stack(canvas: &Canvas, stack: &[String; 3]) {
    let column = (TUBE.width() - 3.0) / 3.0;
    for (index, text) in stack.iter().enumerate() {
        let mut ink = Ink { family: FontFamily::Proportional, size: 3.0, colour: DIM_PHOSPHOR, weight: 0.0 };
        ink.size *= ((column - 1.2) / ink.width(canvas, text)).min(1.0);
        let left = TUBE.left() + 2.2 + column * index as f32;
        ink.print(canvas, pos2(left + ink.width(canvas, text) / 2.0, TUBE.bottom() - 2.5), text);
    }
}
