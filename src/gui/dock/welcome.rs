//! Three ways to begin, in the room that the panels will take.

use egui::{Align, Button, Layout, Rect, RichText, Ui, UiBuilder, vec2};

use crate::gui::{Page, Panel, Request, WindowContext};

const SIZE: egui::Vec2 = vec2(240.0, 132.0);

pub fn show(ui: &mut Ui, room: Rect, window: &mut WindowContext) {
    if room.width() < 1.5 * SIZE.x || room.height() < 1.5 * SIZE.y {
        return;
    }
    let place = UiBuilder::new().max_rect(Rect::from_center_size(room.center(), SIZE));
    let mut ui = ui.new_child(place.layout(Layout::top_down_justified(Align::Center)));
    for (id, request) in [
        ("welcome-course", Request::ShowHelp(Page::Lesson)),
        ("welcome-hunter", Request::OpenHunter),
        ("welcome-library", Request::Show(Panel::Library)),
    ] {
        let name = RichText::new(window.words.get(id)).size(15.0).weak();
        if ui.add(Button::new(name).frame_when_inactive(false).min_size(vec2(0.0, 38.0))).clicked() {
            window.requests.push(request);
        }
    }
}
