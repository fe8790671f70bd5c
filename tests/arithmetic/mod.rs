//! The built-in engine's arithmetic. `docs/arithmetic.md` describes these tests.

mod answers;
mod comparison;
mod operands;
mod quirks;
mod trial;
