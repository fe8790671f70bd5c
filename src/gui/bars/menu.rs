//! The menus.

use egui::{Button, Frame, Margin, MenuBar, Popup, PopupCloseBehavior, Rect, Ui, ViewportCommand};

use crate::gui::closures::boxed;
use crate::gui::dock::pages;
use crate::gui::keyboard::{self, Shortcut};
use crate::gui::names::{about_deed, brief};
use crate::gui::settings::{Settings, Theme};
use crate::gui::{Page, Panel, Question, Request, WindowContext};
use crate::machine::{Device, Language};
use crate::platform::environment::IN_BROWSER;
use crate::program::state::Deed;

pub fn menu(ui: &mut Ui, window: &mut WindowContext, settings: &mut Settings) {
    if pages::is_cramped(ui.ctx()) {
        return;
    }
    let frame = Frame::side_top_panel(ui.style()).inner_margin(Margin::symmetric(6, 3));
    egui::Panel::top("menu").frame(frame).show(ui, |ui| {
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 7.0;
            ui.spacing_mut().item_spacing.x = 2.0;
            menus(ui, window, settings);
        });
    });
}

/// The same menus on a right click, which in the compact mode is the only way to them.
pub fn face_menu(ui: &Ui, face: Rect, window: &mut WindowContext, settings: &mut Settings) {
    let response = ui.interact(face, egui::Id::unique("face menu"), egui::Sense::hover());
    let open = if ui.rect_contains_pointer(face) && ui.input(|input| input.pointer.secondary_clicked()) {
        Some(egui::SetOpenCommand::Bool(true))
    } else {
        None
    };
    with_menus(Popup::context_menu(&response).open_memory(open), window, settings, &|ui, window, settings| {
        check(ui, window, &keyboard::COMPACT, settings.compact);
        clipboard(ui, window);
    });
}

/// Shows a popup that has some entries of its own, and then all the menus.
pub fn with_menus(
    popup: Popup,
    window: &mut WindowContext,
    settings: &mut Settings,
    entries: &dyn Fn(&mut Ui, &mut WindowContext, &Settings),
) {
    // A click that only unfolds a menu must not close it.
    let unfolds = pages::is_cramped(popup.ctx());
    let popup = if unfolds { popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside) } else { popup };
    popup.show(pages::menu(|ui| {
        let requests = window.requests.len();
        entries(ui, window, settings);
        ui.separator();
        menus(ui, window, settings);
        if window.requests.len() > requests {
            ui.close();
        }
    }));
}

/// On a cramped screen there is no room beside a menu, so one inside it unfolds in place.
fn submenu(ui: &mut Ui, title: String, contents: Box<dyn FnOnce(&mut Ui) + '_>) {
    if pages::is_cramped(ui.ctx()) {
        ui.spacing_mut().indent = 14.0;
        ui.collapsing(title, contents);
    } else {
        ui.menu_button(title, contents);
    }
}

fn menus(ui: &mut Ui, window: &mut WindowContext, settings: &mut Settings) {
    let words = window.words;
    submenu(ui, words.get("menu-file"), boxed(|ui| file(ui, window, settings)));
    submenu(ui, words.get("menu-calculator"), boxed(|ui| calculator(ui, window)));
    submenu(ui, words.get("menu-view"), boxed(|ui| view(ui, window, settings)));
    submenu(
        ui,
        words.get("menu-help"),
        boxed(|ui| {
            entry(ui, window, "menu-lesson", Request::ShowHelp(Page::Lesson));
            entry(ui, window, "menu-shortcuts", Request::ShowHelp(Page::Shortcuts));
            entry(ui, window, "menu-about", Request::ShowHelp(Page::About));
        }),
    );
}

fn file(ui: &mut Ui, window: &mut WindowContext, settings: &mut Settings) {
    command(ui, window, &keyboard::OPEN);
    entry(ui, window, "menu-open-steps", Request::Ask(Question::OpenSteps));
    ui.add_enabled_ui(!settings.recent.is_empty(), |ui| {
        submenu(
            ui,
            window.words.get("menu-recent"),
            boxed(|ui| {
                for path in &settings.recent {
                    let name = brief(&path.file_name().unwrap_or_default().to_string_lossy());
                    if ui.button(name).on_hover_text(path.display().to_string()).clicked() {
                        window.requests.push(Request::OpenFile(path.clone()));
                    }
                }
                ui.separator();
                if ui.button(window.words.get("menu-forget-recent")).clicked() {
                    settings.recent.clear();
                }
            }),
        );
    });
    ui.separator();
    undo(ui, window);
    ui.separator();
    command(ui, window, &keyboard::SAVES);
    command(ui, window, &keyboard::EXPORT);
    #[cfg(target_family = "wasm")]
    entry(ui, window, "link-copy", Request::CopyLink);
    ui.separator();
    entry(ui, window, "menu-back-up", Request::Ask(Question::BackUp));
    entry(ui, window, "menu-restore-backup", Request::Ask(Question::RestoreBackup));
    ui.separator();
    command(ui, window, &keyboard::SETTINGS);
    if !IN_BROWSER {
        command(ui, window, &keyboard::QUIT);
    }
}

fn undo(ui: &mut Ui, window: &mut WindowContext) {
    let (words, session) = (window.words, window.session);
    for (shortcut, id, deed) in [
        (&keyboard::UNDO, "menu-undo-deed", session.last_deed()),
        (&keyboard::REDO, "menu-redo-deed", session.next_deed()),
    ] {
        let name = deed.map_or_else(|| words.get(shortcut.id), |deed| about_deed(words, id, deed));
        if ui.add_enabled(deed.is_some(), keyed(ui, name, &shortcut.keys)).clicked() {
            window.requests.push((shortcut.request)());
        }
    }
    if session.can_undo_load() && !session.last_deed().is_some_and(Deed::replaces) {
        entry(ui, window, "menu-undo-load", Request::UndoLoad);
    }
}

fn calculator(ui: &mut Ui, window: &mut WindowContext) {
    clipboard(ui, window);
    command(ui, window, &keyboard::KEYS);
    ui.separator();
    check(ui, window, &keyboard::TURBO, window.session.pace().turbo);
    check(ui, window, &keyboard::POWER, window.session.is_on());
    ui.separator();
    for device in [Device::Mk61, Device::Mk52, Device::Mk54] {
        let name = window.words.get(&format!("title-{}", device.name()));
        if ui.radio(window.session.calculator().device() == device, name).clicked() {
            window.requests.push(Request::SetModel(device));
        }
    }
    ui.separator();
    let on_chips = window.session.engine().rom().is_some();
    if ui.radio(on_chips, window.words.get("engine-chips")).clicked() {
        window.requests.push(Request::UseChips);
    }
    if ui.radio(!on_chips, window.words.get("engine-builtin")).clicked() {
        window.requests.push(Request::UseBuiltin);
    }
    entry(ui, window, "menu-rom", Request::Ask(Question::Rom));
}

fn clipboard(ui: &mut Ui, window: &mut WindowContext) {
    if ui.add(keyed(ui, window.words.get("menu-copy"), &keyboard::COPY)).clicked() {
        window.requests.push(Request::CopyX);
    }
    if ui.add(keyed(ui, window.words.get("menu-paste"), &keyboard::PASTE)).clicked() {
        ui.ctx().send_viewport_cmd(ViewportCommand::RequestPaste);
        Popup::close_all(ui.ctx());
    }
}

fn view(ui: &mut Ui, window: &mut WindowContext, settings: &mut Settings) {
    for (panel, shortcut) in Panel::ALL.iter().zip(&keyboard::PANELS) {
        check(ui, window, shortcut, settings.panels.contains(panel));
    }
    ui.separator();
    check(ui, window, &keyboard::COMPACT, settings.compact);
    for (id, is_on) in [("menu-stack", &mut settings.shows_stack), ("menu-sound", &mut settings.sounds.is_on)] {
        *is_on ^= ui.button(ticked(window.words.get(id), *is_on)).clicked();
    }
    ui.separator();
    submenu(
        ui,
        window.words.get("menu-language"),
        boxed(|ui| {
            ui.radio_value(&mut settings.language, None, window.words.get("menu-follow-system"));
            ui.radio_value(&mut settings.language, Some(Language::English), "English");
            ui.radio_value(&mut settings.language, Some(Language::Russian), "Русский");
        }),
    );
    submenu(
        ui,
        window.words.get("menu-theme"),
        boxed(|ui| {
            let is_following = settings.theme == Theme::System;
            // Linux never says which theme the desktop has.
            let can_follow = ui.ctx().system_theme().is_some();
            if can_follow {
                ui.radio_value(&mut settings.theme, Theme::System, window.words.get("menu-follow-system"));
            }
            for (theme, id, is_dark) in [(Theme::Light, "menu-light", false), (Theme::Dark, "menu-dark", true)] {
                let is_default = is_following && !can_follow && ui.visuals().dark_mode == is_dark;
                if ui.radio(settings.theme == theme || is_default, window.words.get(id)).clicked() {
                    settings.theme = theme;
                }
            }
        }),
    );
}

fn keyed(ui: &Ui, name: String, keys: &egui::KeyboardShortcut) -> Button<'static> {
    // A phone has no keyboard, and no room.
    let shortcut = if pages::are_in_use(ui.ctx()) { String::new() } else { ui.ctx().format_shortcut(keys) };
    Button::new(name).shortcut_text(shortcut)
}

fn entry(ui: &mut Ui, window: &mut WindowContext, id: &str, request: Request) {
    if ui.button(window.words.get(id)).clicked() {
        window.requests.push(request);
    }
}

fn command(ui: &mut Ui, window: &mut WindowContext, shortcut: &Shortcut) {
    check(ui, window, shortcut, false);
}

fn check(ui: &mut Ui, window: &mut WindowContext, shortcut: &Shortcut, on: bool) {
    if ui.add(keyed(ui, ticked(window.words.get(shortcut.id), on), &shortcut.keys)).clicked() {
        window.requests.push((shortcut.request)());
    }
}

fn ticked(name: String, on: bool) -> String {
    if on { format!("{name}  ✓") } else { name }
}
