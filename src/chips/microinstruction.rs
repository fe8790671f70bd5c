//! The fields of a К145ИК13 microinstruction: 28 bits that steer one nibble through the adder.

/// One word of the microinstruction ROM.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Microinstruction(pub u32);

/// What `R[i]` becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToR {
    Keep,
    NextDigit,
    Sum,
    S,
    ROrSOrSum,
    SOrSum,
    ROrS,
    ROrSum,
}

/// What `S` becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToS {
    Keep,
    S1,
    Sum,
    S1OrSum,
}

/// What `S1` becomes. The last two also gather the key lines at the start of the tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToS1 {
    Keep,
    Sum,
    Keys,
    KeysOrSum,
}

/// What the three stack nibbles from `ST[i]` become.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToStack {
    Keep,
    Push,
    Rotate,
    Merge,
}

macro_rules! flags {
    ($($name:ident = $bit:literal,)*) => {
        $(pub const fn $name(self) -> bool {
            self.field($bit, 1) == 1
        })*
    };
}

impl Microinstruction {
    const fn field(self, lowest: u32, width: u32) -> usize {
        ((self.0 >> lowest) & ((1 << width) - 1)) as usize
    }

    flags! {
        alpha_r = 0,
        alpha_m = 1,
        alpha_st = 2,
        alpha_not_r = 3,
        alpha_ten_unless_l = 4,
        alpha_s = 5,
        alpha_four = 6,
        beta_s = 7,
        beta_not_s = 8,
        beta_s1 = 9,
        beta_six = 10,
        beta_one = 11,
        gamma_l = 12,
        gamma_not_l = 13,
        gamma_not_t = 14,
        sum_to_r_minus_1 = 18,
        sum_to_r_minus_2 = 19,
        s_to_m = 20,
        carry_to_l = 21,
        gathers_keys = 25,
    }

    pub const fn to_r(self) -> ToR {
        use ToR::*;
        [Keep, NextDigit, Sum, S, ROrSOrSum, SOrSum, ROrS, ROrSum][self.field(15, 3)]
    }

    pub const fn to_s(self) -> ToS {
        [ToS::Keep, ToS::S1, ToS::Sum, ToS::S1OrSum][self.field(22, 2)]
    }

    pub const fn to_s1(self) -> ToS1 {
        [ToS1::Keep, ToS1::Sum, ToS1::Keys, ToS1::KeysOrSum][self.field(24, 2)]
    }

    pub const fn to_stack(self) -> ToStack {
        [ToStack::Keep, ToStack::Push, ToStack::Rotate, ToStack::Merge][self.field(26, 2)]
    }
}
