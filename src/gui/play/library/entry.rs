//! One program in the Library panel.

use egui::{Align, Label, Layout, RichText, Ui};

use crate::gui::dock::pages;
use crate::gui::play::layout::card;
use crate::gui::theme::{Palette, bold};
use crate::gui::translations::Translations;
use crate::host::library::{Entry, Source};

/// Of a brief entry. They are all alike, so that only those in view need be drawn.
pub const BRIEF_HEIGHT: f32 = 54.0;

#[derive(Clone, Copy)]
pub struct Look {
    pub is_selected: bool,
    /// Its description is cut to one line.
    pub is_brief: bool,
    /// It has been fetched.
    pub is_here: bool,
}

/// Gives whether it was started.
pub fn show(ui: &mut Ui, words: &Translations, program: &Entry, look: Look) -> bool {
    let title = words.text(&program.title).to_owned();
    let mut started = false;
    card(ui, look.is_selected.then_some(Palette::of(ui).accent), |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let whole = |text: RichText| if look.is_brief { Label::new(text).truncate() } else { Label::new(text).wrap() };
        let heading = || whole(RichText::new(&title).font(bold(13.5)));
        // Beside its button, a title would be broken in mid-word.
        let is_narrow = !look.is_brief && pages::is_narrow(ui);
        if is_narrow {
            ui.add(heading());
        }
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let name = words.with("library-start-named", &[("title", title.as_str().into())]);
                let start = ui.button(words.get("library-start")).accessible_name(name);
                if start.gained_focus() {
                    start.scroll_to_me(Some(Align::Center));
                }
                started = start.clicked();
                if look.is_here {
                    ui.label(RichText::new("✓").color(Palette::of(ui).good)).on_hover_text(words.get("library-here"));
                }
                if !is_narrow {
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(heading()));
                }
            });
        });
        let (about, facts) = (words.text(&program.description), facts(words, program));
        match (look.is_brief, about.is_empty()) {
            (_, true) => _ = ui.add(whole(RichText::new(facts).weak())),
            (true, false) => _ = ui.add(Label::new(about).truncate()),
            (false, false) => {
                ui.label(about);
                if matches!(program.source, Source::Collection(_)) {
                    ui.add(whole(RichText::new(facts).weak()));
                }
            }
        }
    });
    started
}

/// Whose it is and where it belongs.
fn facts(words: &Translations, program: &Entry) -> String {
    let home = match &program.source {
        Source::Bundled => String::new(),
        Source::File(path) => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        Source::Collection(name) => words.text(&name.collection.title()).to_owned(),
    };
    let series = Some(words.text(&program.series)).filter(|series| !series.is_empty());
    let series = series.map(|series| words.with("library-series", &[("series", series.into())]));
    let parts = [program.author.as_str(), words.text(&program.section), &series.unwrap_or_default(), &home];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}
