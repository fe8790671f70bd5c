//! The built-in engine against the chips: live where there is a ROM, and against their recorded answers anywhere.

mod answers;
mod differential;
mod long_run;
mod moving;
mod pacing;
mod play;
mod quirks;
mod random;
