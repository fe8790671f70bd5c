//! The list of breakpoints, and the field that adds one.

use egui::{Button, Checkbox, Key, Label, Modifiers, RichText, ScrollArea, Sides, TextEdit, Ui};

use crate::debugger::Trigger;
use crate::diagnostic::printable;
use crate::gui::Desk;
use crate::gui::theme::Palette;
use crate::gui::workbench::controls::change_breakpoints;
use crate::gui::workbench::symbols::Symbols;
use crate::machine::{Address, Text};

#[derive(Default)]
pub struct Form {
    text: String,
    fault: Option<Text>,
}

impl Form {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, symbols: &Symbols) {
        self.field(ui, desk, symbols);
        ScrollArea::vertical().id_salt("breakpoints").auto_shrink(false).show(ui, |ui| {
            if let Some(fault) = &self.fault {
                ui.label(RichText::new(printable(desk.words.text(fault))).small().color(Palette::of(ui).error));
            }
            let list = desk.session.debugger().breakpoints().list();
            let own: Vec<_> =
                list.iter().map(|known| known.trigger.clone()).filter(|known| *known != Trigger::Error).collect();
            for trigger in std::iter::once(&Trigger::Error).chain(&own) {
                entry(ui, desk, symbols, trigger);
            }
            if own.is_empty() {
                ui.label(RichText::new(desk.words.get("breakpoints-help")).small().weak());
            }
        });
    }

    fn field(&mut self, ui: &mut Ui, desk: &mut Desk, symbols: &Symbols) {
        let words = desk.words;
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
            let parsed = Trigger::parse(&self.text, &symbols.labels, desk.session.calculator().model());
            self.fault = parsed.map(|trigger| change_breakpoints(desk.session, |all| all.add(trigger))).err();
            if self.fault.is_none() {
                self.text.clear();
            }
        }
    }
}

fn entry(ui: &mut Ui, desk: &mut Desk, symbols: &Symbols, trigger: &Trigger) {
    let (words, name) = (desk.words, printable(&describe(trigger, desk, symbols)));
    let mut enabled = desk.session.debugger().breakpoints().triggers().any(|known| known == trigger);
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
            *trigger != Trigger::Error && ui.add(cross).accessible_name(&remove).on_hover_text(&remove).clicked()
        },
    );
    if toggled || removed {
        change_breakpoints(desk.session, |all| match (removed, enabled) {
            (true, _) => all.remove(|known| known == trigger),
            (false, true) => all.add(trigger.clone()),
            (false, false) => all.disable(trigger),
        });
    }
}

fn describe(trigger: &Trigger, desk: &Desk, symbols: &Symbols) -> String {
    let place =
        |cell| format!("{} {}", Address::of_step(cell), symbols.label(cell).unwrap_or_default()).trim_end().to_owned();
    let (id, place, detail) = match trigger {
        Trigger::Cell(cell, None) => ("breakpoints-at", place(*cell), String::new()),
        Trigger::Cell(cell, Some(guard)) => ("breakpoints-at-if", place(*cell), guard.source().to_owned()),
        Trigger::Change(_) => ("breakpoints-change", String::new(), trigger.to_string().to_uppercase()),
        Trigger::Condition(_) => ("breakpoints-condition", String::new(), trigger.to_string()),
        Trigger::Error => ("breakpoints-error", String::new(), String::new()),
    };
    desk.words.with(id, &[("place", place.into()), ("detail", detail.into())])
}
