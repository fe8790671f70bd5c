//! Who reads and writes a register, and the user's name for it.

use egui::{Button, Frame, Key, Label, Modifiers, RichText, TextEdit, Ui};

use super::study::{Names, Study};
use crate::analysis::Uses;
use crate::analysis::edit::is_name;
use crate::diagnostic::printable;
use crate::gui::WindowContext;
use crate::gui::theme::Palette;

const LONGEST_NAME: usize = 24;

/// For the register that has been clicked, if any.
pub fn show(ui: &mut Ui, window: &WindowContext, study: &mut Study, names: &mut Names) {
    let (session, words) = (window.session, window.words);
    let Some(register) = study.chosen.filter(|chosen| chosen.index() < session.calculator().model().registers()) else {
        return;
    };
    let page = session.calculator().page();
    let explanation = study.of(session, names, page);
    let (uses, subject) = (Uses::of(&explanation.flow, register), &explanation.flow.subject);
    Frame::new().fill(Palette::of(ui).card).corner_radius(6).inner_margin(6).show(ui, |ui| {
        ui.take_available_width();
        ui.spacing_mut().item_spacing.y = 2.0;
        let mut name = names.get(session, register).to_owned();
        ui.horizontal(|ui| {
            ui.monospace(format!("R{register}"));
            let hint = subject.names.get(&register).map_or_else(|| words.get("uses-name-hint"), |own| printable(own));
            let field = TextEdit::singleline(&mut name).hint_text(hint).char_limit(LONGEST_NAME);
            let field = ui.add(field.id_salt(register.index()).desired_width(ui.available_width() - 36.0));
            if field.changed() {
                names.set(session, register, &name.replace(char::is_whitespace, "_"));
            }
            if field.accessible_name(words.get("uses-name")).lost_focus() {
                // The calculator would take Enter for В↑.
                ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
            }
            if ui.add(Button::new("×").frame(false)).accessible_name(words.get("uses-close")).clicked() {
                study.chosen = None;
            }
        });
        let mut lines: Vec<String> = uses.described().iter().map(|each| words.text(each).to_owned()).collect();
        if lines.is_empty() {
            lines.push(words.get("uses-none"));
        }
        lines.extend(uses.doubt().map(|doubt| words.text(&doubt).to_owned()));
        let mut said = lines.join("; ");
        if session.calculator().cartridge().is_some() {
            said = words.with("uses-on-page", &[("page", page.into()), ("uses", said.into())]);
        }
        ui.add(Label::new(RichText::new(said).small()).wrap());
        if !name.is_empty() && !is_name(&name) {
            ui.add(Label::new(RichText::new(words.get("uses-odd-name")).small().color(Palette::of(ui).warning)).wrap());
        }
    });
}
