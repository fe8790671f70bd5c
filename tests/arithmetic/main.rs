//! The built-in engine's arithmetic. `docs/arithmetic.md` describes these tests.

mod answers;
#[path = "../common/mod.rs"]
pub mod common;
mod comparison;
mod operands;
mod quirks;
mod trial;
