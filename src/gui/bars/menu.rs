//! The menus.

use egui::{Button, Frame, Margin, MenuBar, Popup, Rect, Ui, ViewportCommand};

use super::brief;
use crate::calculator::Engine;
use crate::gui::dialogs::Question;
use crate::gui::help::Page;
use crate::gui::keyboard::{self, Shortcut};
use crate::gui::settings::{Settings, Theme};
use crate::gui::{Desk, Panel, Request};
use crate::machine::{Language, Model};

pub fn menu(ui: &mut Ui, desk: &mut Desk, settings: &mut Settings) {
    let frame = Frame::side_top_panel(ui.style()).inner_margin(Margin::symmetric(6, 3));
    egui::Panel::top("menu").frame(frame).show(ui, |ui| {
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 7.0;
            ui.spacing_mut().item_spacing.x = 2.0;
            menus(ui, desk, settings);
        });
    });
}

/// The same menus on a right click, which in the compact mode is the only way to them.
pub fn face_menu(ui: &Ui, face: Rect, desk: &mut Desk, settings: &mut Settings) {
    let response = ui.interact(face, egui::Id::unique("face menu"), egui::Sense::hover());
    let open = if ui.rect_contains_pointer(face) && ui.input(|input| input.pointer.secondary_clicked()) {
        Some(egui::SetOpenCommand::Bool(true))
    } else {
        None
    };
    Popup::context_menu(&response).open_memory(open).show(|ui| {
        check(ui, desk, &keyboard::COMPACT, settings.compact);
        clipboard(ui, desk);
        ui.separator();
        menus(ui, desk, settings);
    });
}

fn menus(ui: &mut Ui, desk: &mut Desk, settings: &mut Settings) {
    let words = desk.words;
    ui.menu_button(words.get("menu-file"), |ui| file(ui, desk, settings));
    ui.menu_button(words.get("menu-calculator"), |ui| calculator(ui, desk));
    ui.menu_button(words.get("menu-view"), |ui| view(ui, desk, settings));
    ui.menu_button(words.get("menu-help"), |ui| {
        entry(ui, desk, "menu-lesson", Request::ShowHelp(Page::Lesson));
        entry(ui, desk, "menu-shortcuts", Request::ShowHelp(Page::Shortcuts));
        entry(ui, desk, "menu-about", Request::ShowHelp(Page::About));
    });
}

fn file(ui: &mut Ui, desk: &mut Desk, settings: &mut Settings) {
    command(ui, desk, &keyboard::OPEN);
    ui.add_enabled_ui(!settings.recent.is_empty(), |ui| {
        ui.menu_button(desk.words.get("menu-recent"), |ui| {
            for path in &settings.recent {
                let name = brief(&path.file_name().unwrap_or_default().to_string_lossy());
                if ui.button(name).on_hover_text(path.display().to_string()).clicked() {
                    desk.requests.push(Request::OpenFile(path.clone()));
                }
            }
            ui.separator();
            if ui.button(desk.words.get("menu-forget-recent")).clicked() {
                settings.recent.clear();
            }
        });
    });
    ui.add_enabled_ui(desk.session.can_undo(), |ui| command(ui, desk, &keyboard::UNDO));
    ui.separator();
    command(ui, desk, &keyboard::SAVES);
    command(ui, desk, &keyboard::EXPORT);
    ui.separator();
    command(ui, desk, &keyboard::SETTINGS);
    command(ui, desk, &keyboard::QUIT);
}

fn calculator(ui: &mut Ui, desk: &mut Desk) {
    clipboard(ui, desk);
    ui.separator();
    check(ui, desk, &keyboard::TURBO, desk.session.pace().turbo);
    check(ui, desk, &keyboard::POWER, desk.session.is_on());
    ui.separator();
    for (model, id) in [(Model::Mk61, "title-mk61"), (Model::Mk54, "title-mk54")] {
        if ui.radio(desk.session.calculator().model() == model, desk.words.get(id)).clicked() {
            desk.requests.push(Request::SetModel(model));
        }
    }
    ui.separator();
    let on_chips = desk.session.engine().rom().is_some();
    if ui.radio(on_chips, desk.words.get("engine-chips")).clicked() {
        desk.requests.push(Request::UseChips);
    }
    if ui.radio(!on_chips, desk.words.get("engine-builtin")).clicked() {
        desk.change(|session| session.set_engine(Engine::Builtin));
    }
    entry(ui, desk, "menu-rom", Request::Ask(Question::Rom));
}

fn clipboard(ui: &mut Ui, desk: &mut Desk) {
    if ui.add(keyed(ui, desk.words.get("menu-copy"), &keyboard::COPY)).clicked() {
        desk.requests.push(Request::CopyX);
    }
    if ui.add(keyed(ui, desk.words.get("menu-paste"), &keyboard::PASTE)).clicked() {
        ui.ctx().send_viewport_cmd(ViewportCommand::RequestPaste);
    }
}

fn view(ui: &mut Ui, desk: &mut Desk, settings: &mut Settings) {
    for (panel, shortcut) in Panel::ALL.iter().zip(&keyboard::PANELS) {
        check(ui, desk, shortcut, settings.panels.contains(panel));
    }
    ui.separator();
    check(ui, desk, &keyboard::COMPACT, settings.compact);
    ui.separator();
    ui.menu_button(desk.words.get("menu-language"), |ui| {
        ui.radio_value(&mut settings.language, None, desk.words.get("menu-follow-system"));
        ui.radio_value(&mut settings.language, Some(Language::English), "English");
        ui.radio_value(&mut settings.language, Some(Language::Russian), "Русский");
    });
    ui.menu_button(desk.words.get("menu-theme"), |ui| {
        for (theme, id) in
            [(Theme::System, "menu-follow-system"), (Theme::Light, "menu-light"), (Theme::Dark, "menu-dark")]
        {
            ui.radio_value(&mut settings.theme, theme, desk.words.get(id));
        }
    });
}

fn keyed(ui: &Ui, name: String, keys: &egui::KeyboardShortcut) -> Button<'static> {
    Button::new(name).shortcut_text(ui.ctx().format_shortcut(keys))
}

fn entry(ui: &mut Ui, desk: &mut Desk, id: &str, request: Request) {
    if ui.button(desk.words.get(id)).clicked() {
        desk.requests.push(request);
    }
}

fn command(ui: &mut Ui, desk: &mut Desk, shortcut: &Shortcut) {
    check(ui, desk, shortcut, false);
}

fn check(ui: &mut Ui, desk: &mut Desk, shortcut: &Shortcut, on: bool) {
    let name = desk.words.get(shortcut.id);
    let shown = if on { format!("{name}  ✓") } else { name };
    if ui.add(keyed(ui, shown, &shortcut.keys)).clicked() {
        desk.requests.push((shortcut.request)());
    }
}
