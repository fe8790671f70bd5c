//! The list of breakpoints, and the field that adds one.

use egui::{Button, Checkbox, Key, Label, Modifiers, RichText, ScrollArea, Sides, TextEdit, Ui};

use crate::debugger::{Reach, Trigger, address_cell_note, reach};
use crate::diagnostic::printable;
use crate::gui::WindowContext;
use crate::gui::theme::Palette;
use crate::gui::workbench::controls::change_breakpoints;
use crate::gui::workbench::symbols::Symbols;
use crate::gui::workbench::widgets::{short_count, spell_line};
use crate::machine::Text;

#[derive(Default)]
pub struct Form {
    text: String,
    fault: Option<Text>,
}

impl Form {
    pub fn show(&mut self, ui: &mut Ui, window: &mut WindowContext, symbols: Symbols) {
        self.field(ui, window, symbols);
        ScrollArea::vertical().id_salt("breakpoints").auto_shrink(false).show(ui, |ui| {
            if let Some(fault) = &self.fault {
                ui.label(RichText::new(printable(window.words.text(fault))).small().color(Palette::of(ui).error));
            }
            let list = window.session.debugger().breakpoints().list();
            let own: Vec<_> =
                list.iter().map(|known| known.trigger.clone()).filter(|known| *known != Trigger::Error).collect();
            for trigger in std::iter::once(&Trigger::Error).chain(&own) {
                entry(ui, window, symbols, trigger);
            }
            if own.is_empty() {
                ui.label(RichText::new(window.words.get("breakpoints-help")).small().weak());
            }
        });
    }

    fn field(&mut self, ui: &mut Ui, window: &mut WindowContext, symbols: Symbols) {
        let words = window.words;
        let (entered, clicked) = Sides::new().shrink_left().show(
            ui,
            |ui| {
                let field = TextEdit::singleline(&mut self.text).hint_text(words.get("breakpoints-hint"));
                let response = ui.add(field.desired_width(f32::INFINITY)).accessible_name(words.get("breakpoints-new"));
                self.fault.take_if(|_| response.changed());
                response.lost_focus() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter))
            },
            |ui| ui.button(words.get("breakpoints-add")).clicked(),
        );
        if entered || clicked {
            let calculator = window.session.calculator();
            let parsed = Trigger::parse(&self.text, symbols.source, calculator).and_then(|trigger| match trigger {
                Trigger::Step(place, _) if reach(calculator, place) == Reach::Never => Err(address_cell_note(place)),
                trigger => Ok(trigger),
            });
            self.fault = parsed.map(|trigger| change_breakpoints(window, |all| all.add(trigger))).err();
            if self.fault.is_none() {
                self.text.clear();
            }
        }
    }
}

fn entry(ui: &mut Ui, window: &mut WindowContext, symbols: Symbols, trigger: &Trigger) {
    let (words, name) = (window.words, printable(&describe(trigger, window, symbols)));
    let known = window.session.debugger().breakpoints().list().iter().find(|known| known.trigger == *trigger);
    let (mut enabled, hits) = known.map_or((false, 0), |known| (known.enabled, known.hits));
    let (toggled, removed) = Sides::new().height(18.0).shrink_left().truncate().show(
        ui,
        |ui| {
            ui.spacing_mut().interact_size.y = 18.0;
            let changed = ui.add(Checkbox::without_text(&mut enabled)).accessible_name(&name).changed();
            ui.add(Label::new(&name).truncate());
            changed
        },
        |ui| {
            let remove = words.with("breakpoints-remove", &[("name", name.as_str().into())]);
            let cross = Button::new("×").small().frame_when_inactive(false);
            let removed =
                *trigger != Trigger::Error && ui.add(cross).accessible_name(&remove).on_hover_text(&remove).clicked();
            if hits > 0 {
                let about = words.with("breakpoints-hits", &[("count", hits.into())]);
                let count = ui.label(RichText::new(short_count(hits)).small().color(Palette::of(ui).accent));
                count.accessible_name(&about).on_hover_text(about);
            }
            removed
        },
    );
    if toggled || removed {
        let trigger = trigger.clone();
        change_breakpoints(window, move |all| match (removed, enabled) {
            (true, _) => all.remove(|known| *known == trigger),
            (false, true) => all.add(trigger),
            (false, false) => all.disable(&trigger),
        });
    }
}

fn describe(trigger: &Trigger, window: &WindowContext, symbols: Symbols) -> String {
    let guard = trigger.guard().map(|guard| guard.source().to_owned());
    let at = if guard.is_some() { "breakpoints-at-if" } else { "breakpoints-at" };
    let (id, place, detail) = match trigger {
        Trigger::Step(place, _) => {
            let place = format!("{} {}", symbols.place(*place), symbols.label(*place).unwrap_or_default());
            (at, place.trim_end().to_owned(), guard.unwrap_or_default())
        }
        Trigger::Line(line, _) => {
            let at = if guard.is_some() { "breakpoints-line-if" } else { "breakpoints-line" };
            (at, spell_line(window.words, window.session.debugger().source(), line.line), guard.unwrap_or_default())
        }
        Trigger::Change(_) | Trigger::ChangeOfX2 => {
            ("breakpoints-change", String::new(), trigger.to_string().to_uppercase())
        }
        Trigger::Variable(_) => ("breakpoints-change", String::new(), trigger.to_string()),
        Trigger::Condition(_) => ("breakpoints-condition", String::new(), trigger.to_string()),
        Trigger::Error => ("breakpoints-error", String::new(), String::new()),
    };
    window.words.with(id, &[("place", place.into()), ("detail", detail.into())])
}
