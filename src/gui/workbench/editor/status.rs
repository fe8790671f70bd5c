//! The lines under the editor: its faults, how many steps it takes, and Python's tier.

use egui::{Label, RichText, ScrollArea, Sense, Sides, TextWrapMode, Ui};

use super::assembly::Assembled;
use crate::diagnostic::{Diagnostic, printable};
use crate::gui::Translations;
use crate::gui::dock::pages;
use crate::gui::theme::Palette;
use crate::machine::Model;
use crate::python::DebugInfo;

/// More faults than fit in this scroll.
const TALLEST_FAULTS: f32 = 96.0;

/// Gives the one that was clicked. `own_line` is a fault's line, if that is in the editor's text.
pub fn faults<'a>(
    ui: &mut Ui,
    words: &Translations,
    faults: &'a [Diagnostic],
    own_line: &dyn Fn(&Diagnostic) -> Option<usize>,
) -> Option<&'a Diagnostic> {
    if faults.is_empty() {
        return None;
    }
    let list = ScrollArea::vertical().id_salt("faults").max_height(TALLEST_FAULTS).min_scrolled_height(TALLEST_FAULTS);
    let shown = list.auto_shrink([false, true]).show(ui, |ui| {
        faults.iter().filter(|each| fault(ui, words, each, own_line(each))).min_by_key(|each| each.line())
    });
    shown.inner
}

/// Gives whether it was clicked. `line` is `None` for a fault in another file, or in no one place.
fn fault(ui: &mut Ui, words: &Translations, fault: &Diagnostic, line: Option<usize>) -> bool {
    let parts = [Some(fault.message()), fault.help()].into_iter().flatten();
    let message = parts.map(|text| printable(words.text(text))).collect::<Vec<_>>().join("; ");
    let text = match (line, fault.line()) {
        (Some(line), _) => words.with("editor-fault", &[("line", line.into()), ("message", message.into())]),
        (None, Some(line)) => format!("{}:{line}: {message}", super::file::name(Some(fault.file()))),
        (None, None) => message,
    };
    let colour = if fault.is_warning() { Palette::of(ui).warning } else { Palette::of(ui).error };
    let label = Label::new(RichText::new(text).color(colour)).wrap().sense(Sense::click());
    ui.add(label).on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}

pub fn size(ui: &mut Ui, words: &Translations, assembled: &Assembled, model: Model, is_loaded: bool) {
    let (used, all) = (("used", assembled.steps.into()), ("all", model.steps().into()));
    let python = assembled.program.source_map().python.as_deref();
    let size = match assembled.pages {
        Some(pages) if python.is_some_and(DebugInfo::is_on_object_tier) => {
            words.with("editor-objects-size", &[("pages", pages.into())])
        }
        Some(1) if assembled.steps <= model.steps() => words.with("editor-cartridge-short", &[used, all]),
        Some(pages) => words.with("editor-cartridge", &[used, all, ("pages", pages.into())]),
        None if assembled.program.is_python() => words.with("editor-fits", &[used, all]),
        None => words.with("editor-room", &[used, ("left", model.steps().saturating_sub(assembled.steps).into())]),
    };
    let palette = Palette::of(ui);
    let (id, colour) = if is_loaded { ("editor-is-loaded", palette.good) } else { ("editor-differs", palette.warning) };
    let wrap = if pages::are_in_use(ui.ctx()) { TextWrapMode::Wrap } else { TextWrapMode::Truncate };
    Sides::new().height(16.0).shrink_left().wrap_mode(wrap).show(
        ui,
        |ui| ui.small(size),
        |ui| ui.label(RichText::new(words.get(id)).small().color(colour)),
    );
}

/// Gives whether it was clicked.
pub fn tier(ui: &mut Ui, words: &Translations, python: &DebugInfo) -> bool {
    let (text, tip) = match python.reason() {
        Some(why) => {
            (words.with("editor-objects", &[("why", printable(words.text(&why)).into())]), "editor-objects-tip")
        }
        None => (words.get("editor-numeric"), "editor-numeric-tip"),
    };
    let label = Label::new(RichText::new(text).small()).wrap().sense(Sense::click());
    ui.add(label).on_hover_text(words.get(tip)).clicked()
}
