//! Browses folders, with a field that takes a name or a whole path.

use std::io;
use std::path::{Path, PathBuf};

use egui::{Atom, Button, Frame, Label, RichText, ScrollArea, TextEdit, Ui};

use super::widgets::entered;
use crate::diagnostic::printable;
use crate::gui::WindowContext;
use crate::gui::names::searchable;
use crate::gui::theme::Palette;
use crate::host::Home;
use crate::platform::environment::{current_folder, home_folder};
use crate::platform::files;

/// More of a folder than this is not listed; the field still reaches it.
const MOST_ENTRIES: usize = 20_000;
const ROW_HEIGHT: f32 = 22.0;

pub struct Browser {
    folder: PathBuf,
    entries: io::Result<Vec<Entry>>,
    pub typed: String,
    /// The file last clicked, whose name may not survive being shown in the field.
    picked: Option<(String, PathBuf)>,
    wants_focus: bool,
    /// Whether typing narrows the list. Where a new file is named, it does not.
    filters: bool,
    /// What was last typed, unless it was a path. A click leaves it, so that the list holds still for a second one.
    filter: String,
}

#[derive(Clone)]
struct Entry {
    name: String,
    searchable: String,
    path: PathBuf,
    is_folder: bool,
}

/// The folder of the last file opened, or else where the program was started.
pub fn starting_folder(recent: &[PathBuf], home: &Home) -> PathBuf {
    let is_theirs = |folder: &&Path| files::is_folder(folder) && **folder != *home.saves();
    let last = recent.iter().filter_map(|file| file.parent()).find(is_theirs).map(Path::to_owned);
    let started_in = || current_folder().filter(|folder| folder.parent().is_some());
    last.or_else(started_in).or_else(home_folder).unwrap_or_else(|| ".".into())
}

impl Browser {
    pub fn new(folder: PathBuf) -> Self {
        Self {
            entries: list(&folder),
            folder,
            typed: String::new(),
            picked: None,
            wants_focus: true,
            filters: false,
            filter: String::new(),
        }
    }

    pub fn filtering(folder: PathBuf) -> Self {
        Self { filters: true, ..Self::new(folder) }
    }

    /// The entries that have every typed word in their names.
    fn matching(&self) -> Vec<&Entry> {
        let words: Vec<&str> = self.filter.split(|c: char| c.is_whitespace() || c == '"' || c == '\'').collect();
        let has_them = |entry: &&Entry| words.iter().all(|word| entry.searchable.contains(word));
        self.entries.iter().flatten().filter(has_them).collect()
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    fn go(&mut self, folder: PathBuf) {
        if !std::mem::take(&mut self.filter).is_empty() {
            self.typed.clear();
        }
        self.entries = list(&folder);
        self.picked = None;
        self.wants_focus = true;
        self.folder = folder;
    }

    /// The file that the field names. If it names a folder, the browser goes there instead.
    pub fn submit(&mut self) -> Option<PathBuf> {
        self.wants_focus = true;
        let picked = self.picked.clone().filter(|(name, _)| *name == self.typed).map(|(_, path)| path);
        let path = picked.or_else(|| resolve(&self.folder, &self.typed))?;
        let path = match self.matching()[..] {
            _ if self.filter.is_empty() || files::exists(&path) => path,
            [] => path,
            [only] => only.path.clone(),
            // The user has yet to say which.
            _ => return None,
        };
        if !files::is_folder(&path) {
            return Some(path);
        }
        self.typed.clear();
        self.go(files::without_dots(&path));
        None
    }

    /// Gives a file once one is chosen with Enter or a double click. `taken` is the height of the rest of the dialog.
    pub fn show(&mut self, ui: &mut Ui, window: &WindowContext, taken: f32) -> Option<PathBuf> {
        self.show_places(ui, window);
        let height = (ui.ctx().content_rect().height() - taken - 150.0).clamp(3.0 * ROW_HEIGHT, 14.0 * ROW_HEIGHT);
        let frame = Frame::group(ui.style()).fill(ui.visuals().extreme_bg_color).inner_margin(4);
        let double_clicked = frame.show(ui, |ui| self.show_entries(ui, window, height)).inner;

        let field = TextEdit::singleline(&mut self.typed).hint_text(window.words.get("browser-path"));
        let field = ui.add(field.desired_width(f32::INFINITY).margin(egui::vec2(6.0, 5.0)));
        let field = field.accessible_name(window.words.get("browser-path"));
        if field.changed() && self.filters {
            let is_path =
                self.typed.contains(std::path::is_separator) || self.typed.trim_start().starts_with(['~', '.']);
            self.filter = if is_path { String::new() } else { searchable(self.typed.trim()) };
            ui.ctx().request_repaint();
        }
        if double_clicked || entered(&field) {
            // The field takes the keyboard again when the dialog is next drawn, which may be after a report.
            ui.ctx().request_repaint();
            return self.submit();
        }
        if !ui.is_sizing_pass() && ui.memory(|memory| memory.allows_interaction(ui.layer_id())) && self.wants_focus {
            self.wants_focus = false;
            field.request_focus();
        }
        None
    }

    fn show_places(&mut self, ui: &mut Ui, window: &WindowContext) {
        ui.horizontal_wrapped(|ui| {
            for (id, place) in [
                ("browser-up", self.folder.parent().map(Path::to_owned)),
                ("browser-home", home_folder()),
                ("browser-library", Some(window.home.programs()).filter(|folder| files::is_folder(folder))),
            ] {
                let clicked = ui.add_enabled(place.is_some(), Button::new(window.words.get(id))).clicked();
                if clicked && let Some(place) = place {
                    self.go(place);
                }
            }
        });
        ui.add(Label::new(RichText::new(printable(&self.folder.to_string_lossy())).weak()).truncate());
    }

    /// Gives whether a file was double-clicked.
    fn show_entries(&mut self, ui: &mut Ui, window: &WindowContext, height: f32) -> bool {
        ui.set_min_size(egui::vec2(ui.available_width(), height));
        let entries = self.matching();
        if entries.is_empty() {
            ui.weak(match &self.entries {
                Ok(all) => window.words.get(if all.is_empty() { "browser-empty" } else { "browser-no-match" }),
                Err(cause) => window.words.with("browser-unreadable", &[("cause", cause.to_string().into())]),
            });
            return false;
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut clicked = None;
        let area = ScrollArea::vertical().id_salt(&self.folder).auto_shrink(false).max_height(height);
        area.min_scrolled_height(height).show_rows(ui, ROW_HEIGHT, entries.len(), |ui, rows| {
            for entry in &entries[rows] {
                let name = match entry.is_folder {
                    true => RichText::new(format!("{}/", entry.name)).color(Palette::of(ui).accent),
                    false => RichText::new(&entry.name),
                };
                let row = Button::selectable(entry.name == self.typed, (name, Atom::grow())).truncate();
                let response = ui.add_sized([ui.available_width(), ROW_HEIGHT], row);
                if response.clicked() {
                    clicked = Some(((*entry).clone(), response.double_clicked()));
                }
            }
        });
        let Some((entry, twice)) = clicked else { return false };
        if entry.is_folder {
            // The second half of a double click on a folder lands on whatever has taken its place.
            if !twice {
                self.go(entry.path.clone());
            }
            return false;
        }
        let again = self.typed == entry.name;
        self.typed.clone_from(&entry.name);
        self.picked = Some((entry.name.clone(), entry.path.clone()));
        self.wants_focus = true;
        twice && again
    }
}

/// Folders first, and nothing hidden.
fn list(folder: &Path) -> io::Result<Vec<Entry>> {
    let describe = |path: PathBuf| {
        let name = printable(&path.file_name()?.to_string_lossy());
        (!name.starts_with('.')).then(|| Entry {
            searchable: searchable(&name),
            name,
            is_folder: files::is_folder(&path),
            path,
        })
    };
    let mut entries: Vec<Entry> = files::list(folder)?.take(MOST_ENTRIES).filter_map(describe).collect();
    entries.sort_by_cached_key(|entry| (!entry.is_folder, entry.name.to_lowercase()));
    Ok(entries)
}

/// Takes a path as people paste it: in quotes, after `file://`, or from `~`.
fn resolve(folder: &Path, typed: &str) -> Option<PathBuf> {
    let typed = typed.trim();
    let unquoted = ['"', '\''].into_iter().find_map(|quote| typed.strip_prefix(quote)?.strip_suffix(quote));
    let typed = unquoted.unwrap_or(typed);
    let path = Path::new(typed.strip_prefix("file://").unwrap_or(typed));
    match path.strip_prefix("~") {
        _ if typed.is_empty() => None,
        Ok(below) => Some(home_folder()?.join(below)),
        Err(_) => Some(folder.join(path)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_taken_as_people_paste_it() {
        let resolved = |typed| resolve(Path::new("/games"), typed);
        for typed in ["луна 2.txt", " \"луна 2.txt\" ", "'/games/луна 2.txt'", "file:///games/луна 2.txt"]
        {
            assert_eq!(resolved(typed), Some("/games/луна 2.txt".into()), "{typed}");
        }
        assert_eq!(resolved("~/a"), home_folder().map(|home| home.join("a")));
        assert_eq!(resolved("  "), None);
    }
}
