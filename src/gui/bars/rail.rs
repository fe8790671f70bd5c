//! The buttons that open the hunter and the panels: down the side, or on a phone along the bottom.

use egui::{Align2, FontId, Frame, Margin, Popup, RectAlign, Response, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use super::icons::IconPart::{Dot, Frame as Outline, Line};
use super::icons::{self, Icon};
use super::menu::with_menus;
use crate::gui::closures::{boxed, describe};
use crate::gui::dock::pages;
use crate::gui::settings::Settings;
use crate::gui::theme::Palette;
use crate::gui::{Panel, Request, WindowContext, keyboard};

pub const RAIL_WIDTH: f32 = 84.0;
const BUTTON_HEIGHT: f32 = 50.0;
const LOW_BUTTON_HEIGHT: f32 = 42.0;
/// One that is smaller has an icon, and no caption.
const PAGE_BUTTON: Vec2 = vec2(70.0, 44.0);
const ICON_BUTTON: Vec2 = vec2(26.0, 24.0);
const NARROWEST_CAPTION: f32 = 66.0;
/// These have a button of their own on a phone, and the rest share one.
const MAIN_PAGES: [Panel; 3] = [Panel::Game, Panel::Library, Panel::Program];

const KEYS: Icon = &[
    Outline(7.0, 10.0, 2),
    Line(&[(-3.5, -5.0), (3.5, -5.0)]),
    Dot(-2.5, 0.5, 1.2),
    Dot(2.5, 0.5, 1.2),
    Dot(-2.5, 5.0, 1.2),
    Dot(2.5, 5.0, 1.2),
];
const MORE: Icon = &[Dot(-7.0, 0.0, 1.8), Dot(0.0, 0.0, 1.8), Dot(7.0, 0.0, 1.8)];
const MENU: Icon =
    &[Line(&[(-8.0, -6.0), (8.0, -6.0)]), Line(&[(-8.0, 0.0), (8.0, 0.0)]), Line(&[(-8.0, 6.0), (8.0, 6.0)])];

pub fn rail(ui: &mut Ui, window: &mut WindowContext, settings: &mut Settings) {
    if pages::are_in_use(ui.ctx()) {
        return page_bar(ui, window, settings);
    }
    let open = &settings.panels;
    let frame = Frame::side_top_panel(ui.style()).inner_margin(Margin::symmetric(3, 5));
    let side = egui::Panel::left("rail").exact_size(RAIL_WIDTH).resizable(false).frame(frame);
    side.show(ui, |ui| egui::ScrollArea::vertical().show(ui, |ui| side_buttons(ui, window, open)));
}

fn side_buttons(ui: &mut Ui, window: &mut WindowContext, open: &[Panel]) {
    let session = window.session;
    let panels =
        Panel::ALL.into_iter().zip(&keyboard::PANELS).filter(|(panel, _)| panel.suits(session) || open.contains(panel));
    // An MK-52's window is low, and grows for a panel. The buttons must not move when it does.
    let size = vec2(ui.available_width(), if Panel::Eeprom.suits(session) { LOW_BUTTON_HEIGHT } else { BUTTON_HEIGHT });
    ui.spacing_mut().item_spacing.y = 2.0;
    let words = window.words;
    let hunter = button(ui, size, icons::HUNTER, &words.get("rail-hunter"), None);
    if hunter.on_hover_text(words.get("rail-hunter-tip")).clicked() {
        window.requests.push(Request::OpenHunter);
    }
    ui.separator();
    for (panel, shortcut) in panels {
        let response = button(ui, size, icons::of(panel), &panel.title(words), Some(open.contains(&panel)));
        let tip = |ui: &mut Ui| {
            ui.label(words.get(&format!("{}-tip", shortcut.id)));
            ui.weak(ui.ctx().format_shortcut(&shortcut.keys));
        };
        if response.on_hover_ui(boxed(tip)).clicked() {
            window.requests.push(Request::Toggle(panel));
        }
    }
}

/// Along the bottom, or down the side of a phone that lies on its side.
fn page_bar(ui: &mut Ui, window: &mut WindowContext, settings: &mut Settings) {
    const COUNT: f32 = (MAIN_PAGES.len() + 2) as f32;
    let least = if pages::is_enlarged(ui.ctx()) { ICON_BUTTON } else { PAGE_BUTTON };
    let frame = Frame::side_top_panel(ui.style()).inner_margin(2);
    if pages::is_cramped(ui.ctx()) && pages::is_sideways(ui.ctx()) {
        egui::Panel::left("side pages").exact_size(least.x + 4.0).resizable(false).frame(frame).show(ui, |ui| {
            page_buttons(ui, vec2(least.x, ui.available_height() / COUNT), window, settings);
        });
    } else {
        egui::Panel::bottom("pages").exact_size(least.y + 4.0).resizable(false).frame(frame).show(ui, |ui| {
            let size = vec2(ui.available_width() / COUNT, least.y);
            ui.horizontal_top(|ui| page_buttons(ui, size, window, settings));
        });
    }
}

fn page_buttons(ui: &mut Ui, size: Vec2, window: &mut WindowContext, settings: &mut Settings) {
    let (words, shown) = (window.words, settings.panels.last().copied());
    ui.spacing_mut().item_spacing = Vec2::ZERO;
    if button(ui, size, KEYS, &words.get("page-calculator"), Some(shown.is_none())).clicked() {
        window.requests.extend(settings.panels.iter().copied().map(Request::Hide));
    }
    for panel in MAIN_PAGES {
        if button(ui, size, icons::of(panel), &panel.title(words), Some(shown == Some(panel))).clicked() {
            window.requests.push(Request::Show(panel));
        }
    }
    let other = shown.filter(|panel| !MAIN_PAGES.contains(panel));
    if pages::is_cramped(ui.ctx()) {
        let menu = button(ui, size, MENU, &words.get("page-menu"), Some(other.is_some()));
        return with_menus(Popup::menu(&menu), window, settings, &|ui, window, _| list_other_pages(ui, window));
    }
    let more = match other {
        Some(panel) => button(ui, size, icons::of(panel), &panel.title(words), Some(true)),
        None => button(ui, size, MORE, &words.get("page-more"), Some(false)),
    };
    Popup::menu(&more).align(RectAlign::TOP_END).show(boxed(|ui| other_pages(ui, window)));
}

fn list_other_pages(ui: &mut Ui, window: &mut WindowContext) {
    if ui.button(window.words.get("rail-hunter")).clicked() {
        window.requests.push(Request::OpenHunter);
    }
    for panel in Panel::ALL.into_iter().filter(|panel| !MAIN_PAGES.contains(panel) && panel.suits(window.session)) {
        if ui.button(panel.title(window.words)).clicked() {
            window.requests.push(Request::Show(panel));
        }
    }
}

fn other_pages(ui: &mut Ui, window: &mut WindowContext) {
    let size = vec2(RAIL_WIDTH, PAGE_BUTTON.y);
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.set_width(size.x);
    if button(ui, size, icons::HUNTER, &window.words.get("rail-hunter"), None).clicked() {
        window.requests.push(Request::OpenHunter);
    }
    for panel in Panel::ALL.into_iter().filter(|panel| !MAIN_PAGES.contains(panel) && panel.suits(window.session)) {
        if button(ui, size, icons::of(panel), &panel.title(window.words), Some(false)).clicked() {
            window.requests.push(Request::Show(panel));
        }
    }
}

/// `open` is `None` for a button that acts and does not stay down.
fn button(ui: &mut Ui, size: Vec2, icon: Icon, name: &str, open: Option<bool>) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    describe(&response, &|| WidgetInfo { selected: open, ..WidgetInfo::labeled(Role::Button, true, name) });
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
    if size.x < NARROWEST_CAPTION || size.y < 1.5 * ICON_BUTTON.y {
        icons::draw(ui.painter(), icon, rect.center(), colour);
        return response;
    }
    icons::draw(ui.painter(), icon, rect.center() - vec2(0.0, 7.0), colour);
    let caption = rect.center() + vec2(0.0, 20.0);
    ui.painter().text(caption, Align2::CENTER_BOTTOM, name, FontId::proportional(10.5), colour);
    response
}
