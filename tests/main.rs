//! The tests of the public interface and the commands. They are one program, since each further one lengthens the build.

#[macro_use]
#[path = "common/engines.rs"]
mod engines;

mod arithmetic;
mod builtin;
mod cartridge_manual;
mod cli;
mod common;
mod debugger;
mod environment;
mod formats;
mod ghosts;
mod hunter;
mod library;
mod packages;
mod pacman;
mod released_api;
mod scrabble;
#[path = "common/scrabble_set.rs"]
mod scrabble_set;
mod vectors;
