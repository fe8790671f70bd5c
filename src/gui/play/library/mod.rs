//! The Library panel: our programs, the user's and the public collections, each one click or one Enter from starting.

mod entry;
mod shelves;
#[cfg(test)]
mod tests;

use std::ops::Range;

use egui::{
    Align, CollapsingHeader, ComboBox, Key, Label, Layout, Modifiers, Rect, RichText, ScrollArea, TextEdit, Ui,
    UiBuilder, vec2,
};
use entry::{BRIEF_HEIGHT, Look};
use shelves::{Place, Shelves};

use super::layout::card;
use crate::gui::dock::pages;
use crate::gui::theme::{Palette, bold};
use crate::gui::translations::Translations;
use crate::gui::{Request, WindowContext};
use crate::host::collections::Collection;
use crate::host::library::{Entry, Shelf, Source};
use crate::machine::Text;
use crate::platform::files;
use crate::program::Program;

const MOST_FAILURES_SHOWN: usize = 200;
/// How many entries Page Up and Page Down pass.
const PAGE: isize = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Tab {
    /// What is ready with no index. A search here looks everywhere.
    #[default]
    All,
    Classics,
    Collections,
    Own,
}

/// What decides which entries are on show.
#[derive(Clone, Default, PartialEq)]
struct Filter {
    search: String,
    tab: Tab,
    collection: Option<Collection>,
    section: Option<Text>,
}

impl Filter {
    fn is_searching(&self) -> bool {
        !self.search.trim().is_empty()
    }

    fn places(&self) -> &'static [Place] {
        match (self.tab, self.collection) {
            (Tab::All, _) if self.is_searching() => &Place::ALL,
            (Tab::All, _) => &Place::ALL[..3],
            (Tab::Classics, _) => &[Place::Classics],
            (Tab::Own, _) => &[Place::Own],
            (Tab::Collections, None) => &Place::ALL[3..],
            (Tab::Collections, Some(one)) => &Place::ALL[3 + one as usize..][..1],
        }
    }
}

#[derive(Default)]
pub struct LibraryPanel {
    filter: Filter,
    shelves: Shelves,
    shown: Vec<(Place, usize)>,
    /// Among the entries on show, the one that Enter starts.
    selected: usize,
    /// Set while the search field has the keyboard, to whether the selection has just moved.
    choosing: Option<bool>,
    /// The last pass that drew the panel.
    last_drawn: Option<u64>,
    window_had_focus: bool,
}

impl LibraryPanel {
    pub fn show(&mut self, ui: &mut Ui, window: &mut WindowContext<'_>) {
        let pass = ui.ctx().cumulative_pass_nr();
        let came_into_view = self.last_drawn.is_none_or(|drawn| drawn + 1 < pass);
        let shelves_changed = self.keep_fresh(ui, window, came_into_view);
        self.last_drawn = Some(pass);

        // A panel restored at launch leaves the keyboard to the calculator, and a phone keeps its keyboard down.
        let takes_keyboard = came_into_view && pass > 1 && !ui.input(|input| input.has_touch_screen());
        let before = self.filter.clone();
        let search = self.search_field(ui, window.words, takes_keyboard);
        self.filters(ui, window.words);
        let filter_changed = self.filter != before;
        if filter_changed || shelves_changed {
            let section = self.filter.section.as_ref().filter(|_| self.filter.tab == Tab::Collections);
            self.shown = self.shelves.find(self.filter.places(), section, &self.filter.search);
        }
        let step = if search.has_focus() { selection_step(ui) } else { 0 };
        let from = if filter_changed { 0 } else { self.selected };
        self.selected = from.saturating_add_signed(step).min(self.shown.len().saturating_sub(1));
        self.choosing = search.has_focus().then_some(step != 0);
        if search.lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter))
            && let Some(&at) = self.shown.get(self.selected)
        {
            start(ui, self.shelves.entry(at), window);
        }

        let list = ScrollArea::vertical().auto_shrink(false);
        let list = if filter_changed { list.vertical_scroll_offset(0.0) } else { list };
        list.show(ui, |ui| if self.filter.is_searching() { self.found(ui, window) } else { self.shelved(ui, window) });
    }

    pub fn is_scanning(&self) -> bool {
        self.shelves.is_scanning()
    }

    fn search_field(&mut self, ui: &mut Ui, words: &Translations, takes_keyboard: bool) -> egui::Response {
        let row = ui.horizontal(|ui| {
            let label = ui.label(words.get("library-search"));
            let keys = if pages::are_in_use(ui.ctx()) { String::new() } else { words.get("library-keys") };
            let field = TextEdit::singleline(&mut self.filter.search).hint_text(keys);
            ui.add(field.char_limit(200).desired_width(f32::INFINITY)).labelled_by(label.id)
        });
        if takes_keyboard {
            row.inner.request_focus();
        }
        row.inner
    }

    fn filters(&mut self, ui: &mut Ui, words: &Translations) {
        let Self { filter, shelves, .. } = self;
        ui.horizontal_wrapped(|ui| {
            for tab in [Tab::All, Tab::Classics, Tab::Collections, Tab::Own] {
                ui.selectable_value(&mut filter.tab, tab, words.get(&format!("library-tab-{tab:?}").to_lowercase()));
            }
        });
        if filter.tab != Tab::Collections {
            return;
        }
        let is_narrow = pages::are_in_use(ui.ctx()) && !pages::is_sideways(ui.ctx());
        let width =
            if is_narrow { ui.available_width() } else { (ui.available_width() - ui.spacing().item_spacing.x) / 2.0 };
        let layout = if is_narrow { Layout::top_down(Align::Min) } else { Layout::left_to_right(Align::Min) };
        let named =
            |title: Option<&Text>, all: &str| title.map_or_else(|| words.get(all), |title| words.text(title).into());
        ui.with_layout(layout, |ui| {
            let title = |one: Option<Collection>| named(one.map(Collection::title).as_ref(), "library-all-collections");
            let list =
                ComboBox::from_id_salt("collection").width(width).truncate().selected_text(title(filter.collection));
            list.show_ui(ui, |ui| {
                pages::wrap_entries(ui);
                for one in [None].into_iter().chain(Collection::ALL.map(Some)) {
                    ui.selectable_value(&mut filter.collection, one, title(one));
                }
            });
            let title = |one: Option<&Text>| named(one, "library-all-sections");
            let list =
                ComboBox::from_id_salt("section").width(width).height(pages::list_height(ui.ctx(), 400.0)).truncate();
            list.selected_text(title(filter.section.as_ref())).show_ui(ui, |ui| {
                pages::wrap_entries(ui);
                for one in [None].into_iter().chain(shelves.sections().into_iter().map(Some)) {
                    let caption = title(one.as_ref());
                    ui.selectable_value(&mut filter.section, one, caption);
                }
            });
        });
    }

    /// What a search has found, in one list.
    fn found(&mut self, ui: &mut Ui, window: &mut WindowContext<'_>) {
        let words = window.words;
        for collection in Collection::ALL {
            if self.filter.places().contains(&Place::Collection(collection)) && self.shelves.lacks_index(collection) {
                card(ui, None, |ui| {
                    ui.add(Label::new(RichText::new(words.text(&collection.credit())).weak()).wrap());
                    self.offer_index(ui, window, collection);
                });
            }
        }
        self.brief_entries(ui, window, 0..self.shown.len());
        if self.shown.is_empty() {
            ui.label(words.get(if self.is_scanning() { "library-reading" } else { "library-nothing" }));
            if self.filter.tab != Tab::All && ui.button(words.get("library-everywhere")).clicked() {
                self.filter.tab = Tab::All;
                self.shown = self.shelves.find(&Place::ALL, None, &self.filter.search);
            }
        }
    }

    /// Each shelf under its heading.
    fn shelved(&mut self, ui: &mut Ui, window: &mut WindowContext<'_>) {
        let words = window.words;
        let mut first = 0;
        for &place in self.filter.places() {
            let count = self.shown[first..].partition_point(|&(own, _)| own == place);
            let positions = first..first + count;
            first += count;
            match place {
                Place::Bundled => self.whole_entries(ui, window, positions),
                Place::Classics => {
                    heading(ui, words.get("library-classics"));
                    ui.weak(words.get("library-classics-credit"));
                    self.whole_entries(ui, window, positions);
                }
                Place::Own => {
                    if own_heading(ui, window) {
                        self.scan_folder(ui, window);
                    }
                    self.brief_entries(ui, window, positions);
                }
                Place::Collection(collection) if count > 0 || self.shelves.lacks_index(collection) => {
                    let title = words.text(&collection.title()).to_owned();
                    heading(ui, if count > 0 { format!("{title} · {count}") } else { title });
                    ui.weak(words.text(&collection.credit()));
                    if self.shelves.lacks_index(collection) {
                        self.offer_index(ui, window, collection);
                    }
                    self.brief_entries(ui, window, positions);
                }
                Place::Collection(_) => {}
            }
            failures(ui, words, self.shelves.get(place), place);
        }
    }

    fn offer_index(&mut self, ui: &mut Ui, window: &WindowContext<'_>, collection: Collection) {
        let words = window.words;
        if self.shelves.fetch.is_some() {
            ui.horizontal(|ui| {
                ui.spinner();
                ui.label(words.get("fetch-under-way"));
            });
            return;
        }
        if let Some(failure) = &self.shelves.fetch_failure {
            crate::gui::dialogs::show_plainly(ui, words, failure);
        }
        let caption = if self.shelves.fetch_failure.is_some() { "fetch-again" } else { "library-get-index" };
        if ui.button(words.get(caption)).clicked() {
            self.shelves.fetch_index(ui.ctx(), window.collections, collection);
        }
    }

    fn whole_entries(&self, ui: &mut Ui, window: &mut WindowContext<'_>, positions: Range<usize>) {
        for position in positions {
            let drawn = ui.push_id(self.shown[position], |ui| self.entry(ui, window, position, false));
            if position == self.selected && self.choosing == Some(true) {
                drawn.response.scroll_to_me(None);
            }
        }
    }

    /// Draws only those in view, and one more at either end for the Tab key to reach.
    fn brief_entries(&self, ui: &mut Ui, window: &mut WindowContext<'_>, positions: Range<usize>) {
        let pitch = BRIEF_HEIGHT + ui.spacing().item_spacing.y;
        let (_, whole) = ui.allocate_space(vec2(ui.available_width(), pitch * positions.len() as f32));
        let place = |position: usize| {
            let corner = whole.min + vec2(0.0, pitch * (position - positions.start) as f32);
            Rect::from_min_size(corner, vec2(whole.width(), BRIEF_HEIGHT))
        };
        if self.choosing == Some(true) && positions.contains(&self.selected) {
            ui.scroll_to_rect(place(self.selected), None);
        }
        let at =
            |height: f32| (positions.start + ((height - whole.top()) / pitch).max(0.0) as usize).min(positions.end);
        let in_view = ui.clip_rect().expand(pitch);
        for position in at(in_view.top())..at(in_view.bottom() + pitch) {
            let id = ui.scope_id().with(self.shown[position]);
            self.entry(
                &mut ui.new_child(UiBuilder::new().scope_id(id).max_rect(place(position))),
                window,
                position,
                true,
            );
        }
    }

    fn entry(&self, ui: &mut Ui, window: &mut WindowContext<'_>, position: usize, is_brief: bool) {
        let program = self.shelves.entry(self.shown[position]);
        let is_here = matches!(&program.source, Source::Collection(name) if window.collections.has(name));
        let look = Look { is_selected: self.choosing.is_some() && position == self.selected, is_brief, is_here };
        if entry::show(ui, window.words, program, look) {
            start(ui, program, window);
        }
    }

    /// Reads the user's folder again whenever they come back to the panel or to the window. Gives whether a shelf changed.
    fn keep_fresh(&mut self, ui: &Ui, window: &WindowContext<'_>, came_into_view: bool) -> bool {
        let has_changed = self.shelves.poll(ui.ctx(), window.collections);
        if self.last_drawn.is_none() {
            self.shelves.scan(ui.ctx(), Place::Bundled, Shelf::bundled);
            self.shelves.scan(ui.ctx(), Place::Classics, Shelf::classics);
        }
        let has_focus = ui.input(|input| input.focused);
        if came_into_view || (has_focus && !self.window_had_focus) {
            self.scan_folder(ui, window);
            for collection in Collection::ALL {
                if self.shelves.lacks_index(collection) {
                    self.shelves.scan_collection(ui.ctx(), window.collections, collection);
                }
            }
        }
        self.window_had_focus = has_focus;
        has_changed
    }

    fn scan_folder(&mut self, ui: &Ui, window: &WindowContext<'_>) {
        let folder = window.home.programs();
        self.shelves.scan(ui.ctx(), Place::Own, move || {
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

fn start(ui: &Ui, entry: &Entry, window: &mut WindowContext<'_>) {
    // The game's own keys must not land in the search field or on a button.
    ui.memory_mut(|memory| memory.stop_text_input());
    window.requests.push(match &entry.source {
        Source::Bundled => Program::bundled(&entry.name).map_or_else(Request::Report, Request::Start),
        Source::File(path) => Program::open(path).map_or_else(Request::Refuse, Request::Start),
        Source::Collection(name) => Request::StartNamed(name.clone()),
    });
}

fn heading(ui: &mut Ui, title: String) {
    ui.add_space(6.0);
    ui.label(RichText::new(title).font(bold(13.0)));
}

/// Gives whether the user asked for the folder to be read again.
fn own_heading(ui: &mut Ui, window: &WindowContext<'_>) -> bool {
    let words = window.words;
    ui.add_space(6.0);
    let row = ui.horizontal_wrapped(|ui| {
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

fn failures(ui: &mut Ui, words: &Translations, shelf: &Shelf, place: Place) {
    if shelf.failures.is_empty() {
        return;
    }
    let heading = words.with("library-failures", &[("count", shelf.failures.len().into())]);
    CollapsingHeader::new(RichText::new(heading).color(Palette::of(ui).warning)).id_salt(place).show(ui, |ui| {
        for failure in shelf.failures.iter().take(MOST_FAILURES_SHOWN) {
            ui.label(RichText::new(failure.render(words.language())).monospace().size(11.0));
        }
    });
}
