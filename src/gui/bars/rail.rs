//! The buttons down the side, which open the hunter and the panels.

use egui::{Align2, FontId, Frame, Margin, Response, Role, Sense, Ui, WidgetInfo, vec2};

use super::icons::{self, Icon};
use crate::gui::theme::Palette;
use crate::gui::{Desk, Panel, Request, keyboard};

pub const RAIL_WIDTH: f32 = 84.0;
const BUTTON_HEIGHT: f32 = 50.0;

pub fn rail(ui: &mut Ui, desk: &mut Desk, open: &[Panel]) {
    let frame = Frame::side_top_panel(ui.style()).inner_margin(Margin::symmetric(3, 5));
    egui::Panel::left("rail").exact_size(RAIL_WIDTH).resizable(false).frame(frame).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let words = desk.words;
        let hunter = button(ui, icons::HUNTER, &words.get("rail-hunter"), None);
        if hunter.on_hover_text(words.get("rail-hunter-tip")).clicked() {
            desk.requests.push(Request::OpenHunter);
        }
        ui.separator();
        for (panel, shortcut) in Panel::ALL.into_iter().zip(&keyboard::PANELS) {
            let response = button(ui, icons::of(panel), &panel.title(words), Some(open.contains(&panel)));
            let tip = |ui: &mut Ui| {
                ui.label(words.get(&format!("{}-tip", shortcut.id)));
                ui.weak(ui.ctx().format_shortcut(&shortcut.keys));
            };
            if response.on_hover_ui(tip).clicked() {
                desk.requests.push(Request::Toggle(panel));
            }
        }
    });
}

/// `open` is `None` for a button that acts and does not stay down.
fn button(ui: &mut Ui, icon: Icon, name: &str, open: Option<bool>) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), BUTTON_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo { selected: open, ..WidgetInfo::labeled(Role::Button, true, name) });
    let (palette, visuals) = (Palette::of(ui), ui.visuals());
    let noticed = response.hovered() || response.has_focus();
    if open == Some(true) || noticed {
        let fill = if open == Some(true) { visuals.selection.bg_fill } else { palette.card };
        let edge = if response.has_focus() { visuals.selection.stroke } else { egui::Stroke::NONE };
        ui.painter().rect(rect, 7, fill, edge, egui::StrokeKind::Inside);
    }
    let colour = match open {
        None => palette.warning,
        Some(true) => palette.accent,
        Some(false) if noticed => visuals.text_color(),
        Some(false) => visuals.weak_text_color(),
    };
    icons::draw(ui.painter(), icon, rect.center_top() + vec2(0.0, 18.0), colour);
    let caption = rect.center_bottom() - vec2(0.0, 5.0);
    ui.painter().text(caption, Align2::CENTER_BOTTOM, name, FontId::proportional(10.5), colour);
    response
}
