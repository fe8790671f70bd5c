//! What a run of keys does to the stack and the registers, as far as reading it safely needs.

use super::tokens::{Kind, Token};
use crate::machine::{Key, Register};

/// How many numbers the keys take from the stack that they have not put there themselves.
pub fn operands_needed(tokens: &[Token]) -> usize {
    use Key::*;
    let (mut depth, mut lowest) = (0_i32, 0);
    // Whether a number would go on with the last one, or take the place of X.
    let mut replaces = false;
    for token in tokens.iter().filter(|token| token.is_keys()) {
        let (takes, leaves) = match token.keys[..] {
            _ if token.kind == Kind::Number => (0, i32::from(!replaces)),
            [Clear] | [F, Add] | [K, Enter] | [Recall, _] | [K, Recall, _] => (0, 1),
            [Enter] => (1, 2),
            [F, Enter] => (1, 2),
            [Add | Subtract | Multiply | Divide] => (2, 1),
            [Swap] | [F, Swap] | [K, D9] => (2, 2),
            // The logic keeps Y, but a manual that uses it again has put it there.
            [K, Point | Negate | Exponent] => (2, 2),
            [Return | RunStop | Call | StepForward | StepBack] | [Goto, ..] | [K, Goto, _] => (0, 0),
            _ => (1, 1),
        };
        lowest = lowest.min(depth - takes);
        depth += leaves - takes;
        replaces = token.kind == Kind::Number
            || matches!(token.keys[..], [Enter | Exponent | Point])
            || (replaces && token.is(&[Negate]));
    }
    lowest.unsigned_abs() as usize
}

pub fn recalled(tokens: &[Token]) -> Vec<Register> {
    let register = |token: &Token| match token.keys[..] {
        [Key::Recall, name] | [Key::K, _, name] if token.kind == Kind::Keys => Register::new(name.nibble()?.into()),
        _ => None,
    };
    tokens.iter().filter_map(register).collect()
}

/// Whether people would key it in different ways: `1 200`, `10,000`, or a number longer than the calculator takes.
pub fn is_ambiguous(tokens: &[Token]) -> bool {
    let keys: Vec<&Token> = tokens.iter().filter(|token| token.is_keys()).collect();
    let is_split = |pair: &[&Token]| pair.iter().all(|t| t.kind == Kind::Number) && pair.iter().any(|t| t.digits() > 1);
    let is_doubtful = |token: &&Token| {
        let text = token.text();
        let is_too_long = token.digits() > 8 && text.bytes().all(|byte| byte.is_ascii_digit()) && !text.ends_with("00");
        token.kind == Kind::Number && (is_too_long || (text.ends_with(",000") && !text.starts_with('0')))
    };
    keys.windows(2).any(is_split) || keys.iter().any(is_doubtful)
}

/// Whether the keys leave the calculator's usual mode, or come back to it.
pub fn changes_mode(token: &Token) -> bool {
    token.is(&[Key::F, Key::Exponent]) || token.is(&[Key::F, Key::Negate])
}

pub fn is_run(token: &Token) -> bool {
    token.is(&[Key::RunStop])
}

pub fn is_jump(token: &Token) -> bool {
    token.kind == Kind::Keys && matches!(token.keys[..], [Key::Return] | [Key::Goto, ..] | [Key::K, Key::Goto, _])
}
