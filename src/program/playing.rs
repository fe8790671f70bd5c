//! How a program is played: by its package's rules, by Python's, or from the keys alone.

use std::sync::LazyLock;

use super::Program;
use crate::formats::Action;
use crate::machine::{Key, Place};
use crate::package::MOST_STOPS;
use crate::package::manifest::{Manifest, Preset};

/// As many as the Game panel shows.
const KEY_LOG_STOPS: usize = 200;

impl Program {
    /// The keys that start it, if it is Python or a package that has any.
    pub fn start_keys(&self) -> &[Action] {
        match self.package() {
            _ if self.state().is_some() => &[],
            Some(package) => &package.start,
            None if self.is_python() => &[Action::Key(Key::Return), Action::Key(Key::RunStop)],
            None => &[],
        }
    }

    /// Its package's, or else one that asks for nothing.
    pub(crate) fn manifest(&self) -> &Manifest {
        static NONE: LazyLock<Manifest> = LazyLock::new(Manifest::default);
        self.package().map_or(&NONE, |package| &package.manifest)
    }

    /// The steps that each of the manifest's prompts is `at`.
    pub(crate) fn stop_places(&self) -> &[Vec<Place>] {
        &self.built.stop_places
    }

    /// Whether it is a package or Python, which set themselves up and speak at their stops.
    pub(crate) fn is_guided(&self) -> bool {
        self.package().is_some() || self.is_python()
    }

    /// Whether a seed makes any difference to it.
    pub(crate) fn is_random(&self) -> bool {
        let manifest = self.manifest();
        let chosen = manifest.settings.iter().flat_map(|setting| &setting.choices).map(|choice| &choice.registers);
        let mut presets = chosen.chain([&manifest.registers]).flat_map(|presets| &presets.0);
        self.own().code.python().is_some_and(|python| python.facts.is_random)
            || presets.any(|(_, preset)| matches!(preset, Preset::Random))
    }

    pub(crate) fn wants_turbo(&self, has_cartridge: bool) -> bool {
        self.manifest().turbo.unwrap_or(self.is_python() && has_cartridge)
    }

    pub(crate) fn allows_take_back(&self) -> bool {
        self.manifest().take_back.unwrap_or(true)
    }

    /// Whether its log is what its Python has printed and been told.
    pub(crate) fn has_transcript(&self) -> bool {
        self.is_python() && self.manifest().companion.stops.is_empty()
    }

    /// Whether its log is what was keyed and what each stop showed, for want of any words of its own.
    pub(crate) fn has_key_log(&self) -> bool {
        let Manifest { companion, board, .. } = self.manifest();
        !self.is_python() && companion.stops.is_empty() && companion.secret.is_empty() && board.rack.is_none()
    }

    /// Whether anything reads a stop's words. Python's heap would be a costly thing to keep for nothing.
    pub(crate) fn needs_words(&self) -> bool {
        self.package().is_some() || self.source_map().python.as_ref().is_none_or(|python| !python.is_on_object_tier())
    }

    /// Whether its stops must remember X and Y as the player left them.
    pub(crate) fn needs_typed(&self) -> bool {
        self.package().is_some_and(|package| package.reads_typed)
    }

    /// How many of the latest stops it has any use for.
    pub(crate) fn stops_kept(&self) -> usize {
        let Manifest { companion, board, .. } = self.manifest();
        let has_trail = board.grid.iter().flat_map(|grid| &grid.markers).any(|marker| marker.stays);
        let has_log = self.has_transcript() || companion.stops.iter().any(|prompt| prompt.log.is_some());
        if has_trail || has_log || board.plot.is_some() || !companion.notes.0.is_empty() {
            MOST_STOPS
        } else if self.has_key_log() {
            KEY_LOG_STOPS
        } else {
            1
        }
    }
}
