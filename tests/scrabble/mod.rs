//! The bundled Scrabble, played through the command line under a referee.

mod game;
mod games;
mod opponent;
mod referee;
mod rules;
mod turns;
