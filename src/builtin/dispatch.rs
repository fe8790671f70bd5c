//! Carries out an instruction that a program has fetched. Each common one gets a copy of the rules with its code filled
//! in, from which the compiler drops all that does not apply.

use super::{Builtin, timing};
use crate::machine::Opcode;

type Handler = fn(&mut Builtin, Opcode);

static HANDLERS: [Handler; 256] = {
    let (mut handlers, mut code) = ([Builtin::begin_any as Handler; 256], 0);
    while code < 256 {
        handlers[code] = match code {
            0x00..=0x09 => Builtin::begin_within::<0x00, 0x09>,
            0x10 => Builtin::begin_within::<0x10, 0x10>,
            0x11 => Builtin::begin_within::<0x11, 0x11>,
            0x12 => Builtin::begin_within::<0x12, 0x12>,
            0x13 => Builtin::begin_within::<0x13, 0x13>,
            0x14 => Builtin::begin_within::<0x14, 0x14>,
            0x25 => Builtin::begin_within::<0x25, 0x25>,
            0x31 => Builtin::begin_within::<0x31, 0x31>,
            0x34 => Builtin::begin_within::<0x34, 0x34>,
            0x40..=0x4D => Builtin::begin_within::<0x40, 0x4D>,
            0x50 => Builtin::begin_within::<0x50, 0x50>,
            0x51 => Builtin::begin_within::<0x51, 0x51>,
            0x57 => Builtin::begin_within::<0x57, 0x57>,
            0x59 => Builtin::begin_within::<0x59, 0x59>,
            0x5C => Builtin::begin_within::<0x5C, 0x5C>,
            0x5E => Builtin::begin_within::<0x5E, 0x5E>,
            0x60..=0x6E => Builtin::begin_within::<0x60, 0x6E>,
            0xD0..=0xD6 => Builtin::begin_within::<0xD0, 0xD6>,
            _ => Builtin::begin_any,
        };
        code += 1;
    }
    handlers
};

impl Builtin {
    #[inline(always)]
    pub(super) fn begin(&mut self, opcode: Opcode) {
        HANDLERS[usize::from(opcode.0)](self, opcode);
    }

    fn begin_any(&mut self, opcode: Opcode) {
        self.await_turn();
        self.execute(opcode);
    }

    fn begin_within<const FIRST: u8, const LAST: u8>(&mut self, Opcode(code): Opcode) {
        self.await_turn();
        self.execute_in_line(Opcode(FIRST + code.wrapping_sub(FIRST).min(LAST - FIRST)));
    }

    #[inline(always)]
    fn await_turn(&mut self) {
        self.spend(timing::BEGIN);
        self.await_arithmetic();
    }
}
