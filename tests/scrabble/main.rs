//! The bundled Scrabble, played through the command line under a referee.

#[path = "../common/mod.rs"]
pub mod common;
mod game;
mod games;
mod opponent;
mod referee;
mod rules;
#[path = "../common/scrabble_set.rs"]
mod set;
mod turns;
