//! The Library panel: our programs and the user's, each one click or one Enter from starting.

use egui::{Align, CollapsingHeader, Key, Label, Layout, Modifiers, RichText, ScrollArea, TextEdit, Ui};

use super::layout::card;
use crate::gui::theme::{Palette, bold};
use crate::gui::words::Words;
use crate::gui::{Panel, Request, WindowContext};
use crate::host::library::{Entry, Shelf};
use crate::machine::Language;
use crate::package::Options;
use crate::platform::files;
use crate::platform::job::Job;

/// More than this are found by searching.
const MOST_SHOWN: usize = 200;
/// How many entries Page Up and Page Down pass.
const PAGE: isize = 5;

#[derive(Default)]
pub struct LibraryPanel {
    search: String,
    bundled: Scanned,
    own: Scanned,
    /// Among the entries on show, the one that Enter starts.
    selected: usize,
    /// The last pass that drew the panel.
    last_drawn: Option<u64>,
    window_had_focus: bool,
}

/// A shelf that is read off the window's thread, because opening a program may compile it.
#[derive(Default)]
struct Scanned {
    shelf: Shelf,
    job: Option<Job<Shelf>>,
}

impl Scanned {
    fn start(&mut self, ui: &Ui, read: impl FnOnce() -> Shelf + Send + 'static) {
        let ctx = ui.ctx().clone();
        self.job.get_or_insert_with(|| Job::start(read, move || ctx.request_repaint()));
    }

    fn poll(&mut self) {
        if let Some(result) = self.job.as_ref().and_then(Job::poll) {
            self.shelf = result.unwrap_or_else(|failure| Shelf { failures: vec![failure], ..Shelf::default() });
            self.job = None;
        }
    }
}

impl LibraryPanel {
    pub fn show(&mut self, ui: &mut Ui, window: &mut WindowContext<'_>) {
        let words = window.words;
        let pass = ui.ctx().cumulative_pass_nr();
        let came_into_view = self.last_drawn.is_none_or(|drawn| drawn + 1 < pass);
        self.keep_fresh(ui, window, came_into_view);
        self.last_drawn = Some(pass);

        // A panel restored at launch leaves the keyboard to the calculator, and a phone keeps its keyboard down.
        let takes_keyboard = came_into_view && pass > 1 && !ui.input(|input| input.has_touch_screen());
        let search = self.search_field(ui, words, takes_keyboard);
        let wanted = self.search.to_lowercase().replace('ё', "е");
        let [bundled, own] = [&self.bundled, &self.own].map(|scanned| matching(&scanned.shelf, &wanted));
        let shown: Vec<_> = bundled.iter().chain(own.iter().take(MOST_SHOWN)).copied().collect();
        let step = if search.has_focus() { selection_step(ui) } else { 0 };
        self.selected = self.selected.saturating_add_signed(step).min(shown.len().saturating_sub(1));
        let entered = search.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let mut started = if entered { shown.get(self.selected).copied() } else { None };

        let mut wants_refresh = false;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let mut entries = |ui: &mut Ui, positions: std::ops::Range<usize>| {
                for position in positions {
                    let is_selected = search.has_focus() && position == self.selected;
                    let drawn = ui.scope(|ui| entry(ui, words, shown[position], is_selected));
                    if is_selected && (step != 0 || search.changed()) {
                        drawn.response.scroll_to_me(None);
                    }
                    if drawn.inner {
                        started = Some(shown[position]);
                    }
                }
            };
            entries(ui, 0..bundled.len());
            failures(ui, words, &self.bundled.shelf, "bundled");
            wants_refresh = own_heading(ui, window);
            entries(ui, bundled.len()..shown.len());
            if own.len() > MOST_SHOWN {
                ui.weak(words.with("library-more", &[("count", (own.len() - MOST_SHOWN).into())]));
            }
            failures(ui, words, &self.own.shelf, "own");
            if shown.is_empty() {
                ui.label(words.get(if self.is_scanning() { "library-reading" } else { "library-nothing" }));
            }
        });
        if let Some(program) = started {
            // The game's own keys must not land in the search field or on a button.
            ui.memory_mut(|memory| memory.stop_text_input());
            start(program, window);
        }
        if wants_refresh {
            self.scan_folder(ui, window);
        }
    }

    pub fn is_scanning(&self) -> bool {
        self.bundled.job.is_some() || self.own.job.is_some()
    }

    fn search_field(&mut self, ui: &mut Ui, words: &Words, takes_keyboard: bool) -> egui::Response {
        let row = ui.horizontal(|ui| {
            let label = ui.label(words.get("library-search"));
            let field = TextEdit::singleline(&mut self.search).hint_text(words.get("library-keys")).char_limit(200);
            ui.add(field.desired_width(f32::INFINITY)).labelled_by(label.id)
        });
        if takes_keyboard {
            row.inner.request_focus();
        }
        if row.inner.changed() {
            self.selected = 0;
        }
        row.inner
    }

    /// Reads the user's folder again whenever they come back to the panel or to the window.
    fn keep_fresh(&mut self, ui: &Ui, window: &WindowContext<'_>, came_into_view: bool) {
        self.bundled.poll();
        self.own.poll();
        if self.last_drawn.is_none() {
            self.bundled.start(ui, Shelf::bundled);
        }
        let has_focus = ui.input(|input| input.focused);
        if came_into_view || (has_focus && !self.window_had_focus) {
            self.scan_folder(ui, window);
        }
        self.window_had_focus = has_focus;
    }

    fn scan_folder(&mut self, ui: &Ui, window: &WindowContext<'_>) {
        let folder = window.home.programs();
        self.own.start(ui, move || {
            // It is there for the user to find. If it cannot be made, the shelf is empty.
            let _ = files::create_folder(&folder);
            Shelf::read(&folder)
        });
    }
}

fn selection_step(ui: &Ui) -> isize {
    let steps = [(Key::ArrowUp, -1), (Key::ArrowDown, 1), (Key::PageUp, -PAGE), (Key::PageDown, PAGE)];
    ui.input_mut(|input| {
        steps.into_iter().map(|(key, step)| input.count_and_consume_key(Modifiers::NONE, key) as isize * step).sum()
    })
}

fn start(entry: &Entry, window: &mut WindowContext<'_>) {
    match entry.open() {
        Ok(program) => window.requests.extend([Request::Open(program, Options::default()), Request::Show(Panel::Game)]),
        Err(error) => window.requests.push(Request::Report(error)),
    }
}

/// Gives whether the user asked for the folder to be read again.
fn own_heading(ui: &mut Ui, window: &WindowContext<'_>) -> bool {
    let words = window.words;
    ui.add_space(6.0);
    let row = ui.horizontal(|ui| {
        ui.label(RichText::new(words.get("library-yours")).font(bold(13.0)));
        ui.small_button(words.get("library-refresh")).clicked()
    });
    if !crate::platform::environment::IN_BROWSER {
        let folder = window.home.programs().display().to_string();
        let advice = words.with("library-folder", &[("folder", folder.into())]);
        ui.add(Label::new(RichText::new(advice).weak()).selectable(true));
    }
    row.inner
}

fn failures(ui: &mut Ui, words: &Words, shelf: &Shelf, name: &str) {
    if shelf.failures.is_empty() {
        return;
    }
    let heading = words.with("library-failures", &[("count", shelf.failures.len().into())]);
    CollapsingHeader::new(RichText::new(heading).color(Palette::of(ui).warning)).id_salt(name).show(ui, |ui| {
        for failure in shelf.failures.iter().take(MOST_SHOWN) {
            ui.label(RichText::new(failure.render(words.language())).monospace().size(11.0));
        }
    });
}

/// Every word must be somewhere in a program's name, title or description, in either language. Programs that have
/// the words in their name or title come first, so that Enter starts the one that was meant.
fn matching<'a>(shelf: &'a Shelf, wanted: &str) -> Vec<&'a Entry> {
    if wanted.trim().is_empty() {
        return shelf.programs.iter().collect();
    }
    let has_every_word = |known: &str| {
        let known = known.to_lowercase().replace('ё', "е");
        wanted.split_whitespace().all(|word| known.contains(word))
    };
    let mut by_title = Vec::new();
    let mut by_description = Vec::new();
    for program in &shelf.programs {
        let Entry { name, title, description, .. } = program;
        let names = [name, title.get(Language::English), title.get(Language::Russian)].join(" ");
        let all = [&names, description.get(Language::English), description.get(Language::Russian)].join(" ");
        if has_every_word(&names) {
            by_title.push(program);
        } else if has_every_word(&all) {
            by_description.push(program);
        }
    }
    [by_title, by_description].concat()
}

/// Gives whether it was started.
fn entry(ui: &mut Ui, words: &Words, program: &Entry, is_selected: bool) -> bool {
    let title = words.text(&program.title).to_owned();
    let mut started = false;
    card(ui, is_selected.then_some(Palette::of(ui).accent), |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let name = words.with("library-start-named", &[("title", title.as_str().into())]);
                let start = ui.button(words.get("library-start")).accessible_name(name);
                if start.gained_focus() {
                    start.scroll_to_me(Some(Align::Center));
                }
                started = start.clicked();
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(RichText::new(&title).font(bold(13.5))).truncate());
                });
            });
        });
        let about = words.text(&program.description);
        if !about.is_empty() {
            ui.label(about);
        } else if let Some(name) = program.path.as_ref().and_then(|path| path.file_name()) {
            ui.weak(name.to_string_lossy());
        }
    });
    started
}
