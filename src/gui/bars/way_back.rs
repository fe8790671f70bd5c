//! A finger has no right click and no Ctrl+M, so the calculator alone keeps one button for it.

use egui::{Button, Frame, Panel, Ui, vec2};

use crate::gui::dock::pages;
use crate::gui::theme::Palette;
use crate::gui::{Request, WindowContext};
use crate::platform::environment::IN_BROWSER;

pub fn way_back(ui: &mut Ui, window: &mut WindowContext) {
    // A page learns of a touch screen only when it is first touched.
    if !IN_BROWSER && !ui.input(|input| input.has_touch_screen()) {
        return;
    }
    let side = if pages::is_enlarged(ui.ctx()) { 20.0 } else { 32.0 };
    let bar = if pages::is_sideways(ui.ctx()) { Panel::left("way back") } else { Panel::top("way back") };
    let bar = bar.exact_size(side).resizable(false).show_separator_line(false);
    bar.frame(Frame::new().fill(Palette::of(ui).backdrop)).show(ui, |ui| {
        ui.spacing_mut().button_padding = vec2(0.0, 0.0);
        let name = window.words.get("page-way-back");
        let button = ui.add(Button::new("☰").frame_when_inactive(false).min_size(vec2(side, side)));
        if button.on_hover_text(&name).accessible_name(name).clicked() {
            window.requests.push(Request::ToggleCompact);
        }
    });
}
