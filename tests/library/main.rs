//! The bundled programs, each played from the keys against a model of its rules.

#[macro_use]
#[path = "../common/engines.rs"]
mod engines;
#[path = "../common/mod.rs"]
pub mod common;
mod player;
#[path = "../common/scrabble_set.rs"]
mod scrabble_set;

mod bulls_and_cows;
mod lander;
mod quadratic;
mod queens;
mod scrabble_bag;
mod scrabble_rules;
mod scrabble_score;
mod shuffling;
