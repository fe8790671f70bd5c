//! What the panel's parts share.

use egui::{Button, RichText, TextEdit, Ui};

use crate::calculator::mk52::{AddressWord, Area, Label};
use crate::gui::names::brief;
use crate::gui::{Request, Translations, WindowContext, theme};
use crate::machine::Mk52Control;

pub const LONGEST_NAME: usize = 40;

pub fn name_of(label: &Label, words: &Translations) -> String {
    match label.area {
        _ if !label.name.is_empty() => brief(&label.name),
        Area::Program => words.with("eeprom-unnamed-program", &[("address", label.word.to_string().into())]),
        Area::Data => words.with("eeprom-unnamed-data", &[("address", label.word.to_string().into())]),
    }
}

pub fn positions(ui: &mut Ui, window: &mut WindowContext, positions: &[Mk52Control]) {
    let set = window.session.calculator().controller().switches();
    let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 1.0);
    for &position in positions {
        let name = window.words.get(&format!("face-{}", position.name()));
        let button = ui.add(Button::new(position.label()).selected(set.stand_at(position)));
        if button.on_hover_text(&name).accessible_name(position.label()).clicked() {
            window.requests.push(Request::Operate(position));
        }
    }
    ui.spacing_mut().item_spacing.x = gap;
    ui.add_space(gap);
}

/// A field for the seven digits that `A↑` takes. Gives them once they are whole.
pub fn address_field(ui: &mut Ui, words: &Translations, typed: &mut String, name: &str) -> Option<AddressWord> {
    let field = TextEdit::singleline(typed)
        .hint_text(RichText::new("1000098").monospace())
        .char_limit(12)
        .font(egui::TextStyle::Monospace);
    ui.add(field.desired_width(84.0)).on_hover_text(words.get("eeprom-address-tip")).accessible_name(words.get(name));
    AddressWord::try_from(typed.split_whitespace().collect::<String>()).ok().filter(|word| word.steps() > 0)
}

pub fn heading(ui: &mut Ui, text: String) {
    ui.label(RichText::new(text).font(theme::bold(13.0)));
}
