//! Names for the instructions' codes, for whatever writes or rewrites steps.

pub const POINT: u8 = 0x0A;
pub const NEGATE: u8 = 0x0B;
pub const EXPONENT: u8 = 0x0C;
pub const CLEAR: u8 = 0x0D;
pub const ENTER: u8 = 0x0E;
pub const LAST_X: u8 = 0x0F;
pub const ADD: u8 = 0x10;
pub const SUBTRACT: u8 = 0x11;
pub const MULTIPLY: u8 = 0x12;
pub const DIVIDE: u8 = 0x13;
pub const SWAP: u8 = 0x14;
pub const TEN_TO_THE: u8 = 0x15;
pub const EXP: u8 = 0x16;
pub const LG: u8 = 0x17;
pub const LN: u8 = 0x18;
pub const ASIN: u8 = 0x19;
pub const ACOS: u8 = 0x1A;
pub const ATAN: u8 = 0x1B;
pub const SIN: u8 = 0x1C;
pub const COS: u8 = 0x1D;
pub const TAN: u8 = 0x1E;
pub const ROOT: u8 = 0x21;
pub const SQUARE: u8 = 0x22;
pub const RECIPROCAL: u8 = 0x23;
pub const POWER: u8 = 0x24;
pub const ROTATE: u8 = 0x25;
pub const FIRST_BLUE: u8 = 0x26;
/// `К −`, which is always ЕГГОГ.
pub const ERROR: u8 = 0x27;
pub const ABS: u8 = 0x31;
pub const SIGN: u8 = 0x32;
pub const TRUNCATE: u8 = 0x34;
pub const FRACTION: u8 = 0x35;
pub const STOP: u8 = 0x50;
pub const JUMP: u8 = 0x51;
pub const RETURN: u8 = 0x52;
pub const CALL: u8 = 0x53;
pub const NOTHING: u8 = 0x54;
/// A test goes on to the next step if it holds, and jumps if it does not.
pub const NONZERO: u8 = 0x57;
pub const NOT_NEGATIVE: u8 = 0x59;
pub const NEGATIVE: u8 = 0x5C;
pub const ZERO: u8 = 0x5E;
/// `F L0` to `F L3`, which hold when the count has run out.
pub const COUNTDOWNS: [u8; 4] = [0x5D, 0x5B, 0x58, 0x5A];
/// A register's number is added to these.
pub const STORE: u8 = 0x40;
pub const RECALL: u8 = 0x60;
pub const STORE_THROUGH: u8 = 0xB0;
pub const RECALL_THROUGH: u8 = 0xD0;
