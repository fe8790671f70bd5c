//! Our own saved states: the whole machine, and the program that it was playing. See `docs/saves.md`.

mod autosave;
#[cfg(test)]
mod cartridge_tests;
mod migration;
mod moment;
mod reading;
mod recognise;
#[cfg(test)]
mod released_tests;
mod stored;
#[cfg(test)]
mod tests;
mod writing;

pub use autosave::Autosaver;
pub use moment::{Deed, Entry, FirstRun, LoadedAs, LoadedSteps, Mode, Moment, Moments, Progress};
pub(super) use reading::read;
pub use recognise::{check_size, is_state, read_bytes};
pub use writing::{SavedState, write};
