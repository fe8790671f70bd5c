//! The one line that offers the real chips until they are installed, or the offer is dismissed.

use egui::{Frame, Label, Margin, Sides, Ui};

use crate::gui::theme::Palette;
use crate::gui::{Request, WindowContext};

pub fn rom_offer(ui: &mut Ui, window: &mut WindowContext, is_downloading: bool, is_dismissed: &mut bool) {
    let words = window.words;
    let frame = Frame::new().fill(Palette::of(ui).card).inner_margin(Margin::symmetric(10, 5));
    egui::Panel::top("rom offer").resizable(false).frame(frame).show(ui, |ui| {
        let offer = |ui: &mut Ui| ui.add(Label::new(words.get("offer-chips"))).on_hover_text(words.get("offer-why"));
        let answers = |ui: &mut Ui| {
            let dismiss = ui.add(egui::Button::new("×").frame(false)).accessible_name(words.get("offer-dismiss"));
            *is_dismissed |= dismiss.on_hover_text(words.get("offer-dismiss")).clicked();
            if is_downloading {
                ui.spinner();
            } else if ui.button(words.get("offer-download")).on_hover_text(words.get("offer-why")).clicked() {
                window.requests.push(Request::FetchRom);
            }
        };
        // A second line would go as the window widens for a panel, and the calculator would move.
        Sides::new().shrink_left().truncate().show(ui, offer, answers);
    });
}
