//! What the window remembers between runs, and the file that holds it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Panel, course, play, sounds, workbench};
use crate::diagnostic::Diagnostic;
use crate::formats::decode_text;
use crate::host::{Home, Pace};
use crate::machine::{Language, Model, text};
use crate::package::Options;
use crate::platform::files;
use crate::program::Program;

const VERSION: u64 = 1;
const MOST_RECENT: usize = 10;
const MOST_GAMES: usize = 500;
/// The editor's text is in the settings, and may be as large as any file.
const SIZE_LIMIT: u64 = 64 << 20;
const LARGEST_SIDE: f32 = 8_000.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u64,
    /// `None` follows the system.
    pub language: Option<Language>,
    pub theme: Theme,
    pub zoom: f32,
    /// Of the window's inside, in the system's logical pixels.
    pub size: [f32; 2],
    pub maximized: bool,
    pub compact: bool,
    /// The window has the MK-52's shape.
    pub wide: bool,
    /// Those that are open, with the one last asked for at the end.
    pub panels: Vec<Panel>,
    pub key_tips: bool,
    pub shows_stack: bool,
    pub sounds: sounds::Preferences,
    pub lessons: course::Finished,
    pub any_key_stops: bool,
    pub rom_offer_dismissed: bool,
    /// The user has chosen the built-in engine although the ROM is there.
    pub prefers_builtin: bool,
    pub afterglow_ms: u64,
    /// The tube holds the flash that a running program repeats.
    pub steady_picture: bool,
    pub pace: Pace,
    /// For programs that name none.
    pub model: Model,
    /// Newest first.
    pub recent: Vec<PathBuf>,
    /// The settings of each game's last New game, by its file.
    games: BTreeMap<String, BTreeMap<String, String>>,
    pub workbench: workbench::Preferences,
    pub play: play::Preferences,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    System,
    Light,
    Dark,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            language: None,
            theme: Theme::System,
            zoom: 1.0,
            size: [440.0, 740.0],
            maximized: false,
            compact: false,
            wide: false,
            panels: Vec::new(),
            key_tips: true,
            shows_stack: false,
            sounds: sounds::Preferences::default(),
            lessons: course::Finished::new(),
            any_key_stops: false,
            rom_offer_dismissed: false,
            prefers_builtin: false,
            afterglow_ms: 400,
            steady_picture: false,
            pace: Pace::default(),
            model: Model::default(),
            recent: Vec::new(),
            games: BTreeMap::new(),
            workbench: workbench::Preferences::default(),
            play: play::Preferences::default(),
        }
    }
}

impl Settings {
    pub const AFTERGLOW_MS: RangeInclusive<u64> = 50..=1_500;
    pub const ZOOM: RangeInclusive<f32> = 0.5..=3.0;

    pub fn smallest_size(&self) -> [f32; 2] {
        match (self.compact, self.wide) {
            (true, false) => [160.0, 340.0],
            (true, true) => [440.0, 162.0],
            (false, false) => [440.0, 520.0],
            (false, true) => [440.0, 560.0],
        }
    }

    pub fn remember(&mut self, path: &Path) {
        // JSON cannot hold a name that is not Unicode.
        if path.to_str().is_some() {
            self.recent.retain(|known| known != path);
            self.recent.insert(0, path.to_owned());
            self.recent.truncate(MOST_RECENT);
        }
    }

    /// `game` is a [`Program::key`].
    pub fn last_settings_of(&self, game: &str) -> BTreeMap<String, String> {
        self.games.get(game).cloned().unwrap_or_default()
    }

    /// Opens a file or a bundled program for the game that it will start, so that its Python is compiled only once.
    pub fn find_program(&self, name: &Path, options: Options) -> Result<(Program, Options), Diagnostic> {
        let seeded = options.clone().seeded();
        let remembered = Options { settings: self.last_settings_of(&Program::key_of(name)), ..seeded.clone() };
        let program = match Program::find(name, &remembered) {
            // The program may have lost those settings.
            Err(_) if remembered != seeded => Program::find(name, &seeded),
            found => found,
        }?;
        let options = if program.is_guided() { seeded } else { options };
        Ok((program, options))
    }

    pub fn remember_settings_of(&mut self, game: &Program, options: &Options) {
        if self.games.len() >= MOST_GAMES {
            self.games.pop_first();
        }
        self.games.insert(game.key(), options.settings.clone());
    }

    /// Takes the choices in a backup, but not what belongs to another screen or disk, or would lose something here.
    pub fn adopt(&mut self, theirs: Self) {
        let ours = std::mem::take(self);
        let Self { zoom, size, maximized, compact, wide, panels, recent, workbench, play, .. } = ours;
        *self = Self { zoom, size, maximized, compact, wide, panels, recent, workbench, ..theirs };
        self.games.extend(ours.games);
        self.lessons.extend(ours.lessons);
        for (game, score) in play.best_scores {
            let best = self.play.best_scores.entry(game).or_default();
            *best = best.max(score);
        }
    }

    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let file = path.display().to_string();
        let json = decode_text(&file, &files::read_file_within(path, SIZE_LIMIT)?)?;
        let damaged = |cause: serde_json::Error| {
            Diagnostic::new(&file, text!("the settings are damaged: {cause}", "настройки повреждены: {cause}"))
        };
        let fields: serde_json::Map<_, _> = serde_json::from_str(&json).map_err(damaged)?;
        if let Some(version) = fields.get("version").and_then(|found| found.as_u64()).filter(|&found| found > VERSION) {
            let message = text!(
                "these settings are of version {version}, from a newer mk61; this one reads version {VERSION}",
                "это настройки версии {version} от более новой mk61, а эта читает версию {VERSION}",
            );
            return Err(Diagnostic::new(&file, message));
        }
        serde_json::from_str(&json).map(Self::in_range).map_err(damaged)
    }

    fn in_range(mut self) -> Self {
        let smallest = self.smallest_size();
        self.version = VERSION;
        self.size = [0, 1].map(|side| self.size[side].clamp(smallest[side], LARGEST_SIDE));
        self.zoom = self.zoom.clamp(*Self::ZOOM.start(), *Self::ZOOM.end());
        self.afterglow_ms = self.afterglow_ms.clamp(*Self::AFTERGLOW_MS.start(), *Self::AFTERGLOW_MS.end());
        self.recent.truncate(MOST_RECENT);
        let mut seen = std::collections::HashSet::new();
        self.panels.retain(|&panel| seen.insert(panel));
        self
    }
}

pub struct SettingsFile {
    /// `None` if an unreadable file could not be moved out of harm's way.
    path: Option<PathBuf>,
    saved: Settings,
    /// Why the defaults are in use.
    pub report: Option<Diagnostic>,
}

impl SettingsFile {
    /// A file that cannot be read is set aside, so that it is never overwritten.
    pub fn read(home: &Home) -> Self {
        let path = home.settings_file();
        let read = if files::exists(&path) { Settings::read(&path) } else { Ok(Settings::default()) };
        let error = match read {
            Ok(saved) => return Self { path: Some(path), saved, report: None },
            Err(error) => error,
        };
        let (path, help) = match Home::set_aside(&path).map(|place| place.display().to_string()) {
            Ok(place) => (Some(path), text!("the file has been set aside as {place}", "файл отложен в {place}")),
            Err(_) => (None, text!("settings will not be saved over it", "поверх него настройки не пишутся")),
        };
        Self { path, saved: Settings::default(), report: Some(error.with_help(help)) }
    }

    pub fn saved(&self) -> &Settings {
        &self.saved
    }

    pub fn save_if_changed(&mut self, settings: &Settings) -> Result<(), Diagnostic> {
        let Some(path) = &self.path else { return Ok(()) };
        if *settings == self.saved {
            return Ok(());
        }
        let json = serde_json::to_vec_pretty(settings).map_err(|cause| {
            let message = text!("cannot write the settings: {cause}", "не удаётся записать настройки: {cause}");
            Diagnostic::new(&path.display().to_string(), message)
        })?;
        if json.len() as u64 > SIZE_LIMIT {
            return Err(files::larger_than(&path.display().to_string(), SIZE_LIMIT));
        }
        Home::store(path, &json)?;
        self.saved = settings.clone();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn read(json: &str) -> (tempfile::TempDir, SettingsFile) {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        fs::write(home.settings_file(), json).unwrap();
        (folder, SettingsFile::read(&home))
    }

    #[test]
    fn version_1_is_still_read() {
        let (_folder, file) = read(include_str!("../../tests/fixtures/settings-v1.json"));
        let expected = Settings {
            language: Some(Language::Russian),
            theme: Theme::Light,
            zoom: 1.5,
            size: [1024.0, 700.0],
            maximized: true,
            compact: true,
            panels: vec![Panel::Registers, Panel::Program],
            key_tips: false,
            afterglow_ms: 650,
            pace: Pace { turbo: true, limit: Some(50.0), kilohertz: 88.0 },
            model: Model::Mk54,
            recent: vec!["programs/луна.mk61".into()],
            ..Settings::default()
        };
        assert_eq!((file.saved, file.report), (expected, None));
    }

    #[test]
    fn a_damaged_or_newer_file_is_set_aside_and_reported() {
        for (json, cause) in [
            ("", "damaged"),
            ("[]", "damaged"),
            (r#"{"version": 1, "theme": 7}"#, "damaged"),
            (r#"{"version": 2, "theme": 7}"#, "newer"),
        ] {
            let (folder, mut file) = read(json);
            let report = file.report.take().unwrap().render(Language::English);
            assert!(report.contains(cause) && report.contains("settings.unread-1.json"), "{report}");
            file.save_if_changed(&Settings { compact: true, ..Settings::default() }).unwrap();
            assert_eq!(fs::read_to_string(folder.path().join("settings.unread-1.json")).unwrap(), json);
            assert!(SettingsFile::read(&Home::at(folder.path())).saved.compact);
        }
    }

    #[test]
    fn wild_values_are_brought_into_range() {
        let (_folder, file) = read(r#"{"size": [-4, 1e30], "zoom": 0, "afterglow_ms": 0, "panels": ["game", "game"]}"#);
        let Settings { size, zoom, afterglow_ms, panels, .. } = file.saved;
        assert_eq!((size, zoom, afterglow_ms, panels), ([440.0, 8_000.0], 0.5, 50, vec![Panel::Game]));
    }
}
