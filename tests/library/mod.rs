//! The bundled programs, each played from the keys against a model of its rules.

mod player;

mod bulls_and_cows;
mod lander;
mod quadratic;
mod queens;
mod scrabble_bag;
mod scrabble_rules;
mod scrabble_score;
mod shuffling;
