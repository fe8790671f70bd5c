//! The panels, the compact mode, and what an idle window costs.

use std::time::Duration;

use egui::{Key, Rect, pos2, vec2};
use egui_kittest::kittest::Queryable;

use super::{Window, taps};

use crate::gui::face::{CAPS, spelled};
use crate::gui::{Page, Panel, Question, Request};
use crate::machine::Language;

#[test]
fn the_program_registers_and_debugger_fit_beside_the_face_at_1024_by_700() {
    let mut window = Window::new();
    let names = ["Program", "Registers", "Debugger"];
    names.into_iter().for_each(|name| window.click(name));
    let screen = Rect::from_min_size(pos2(0.0, 0.0), vec2(1024.0, 700.0));
    for name in names {
        assert!(screen.contains_rect(window.harness.get_by_label(&format!("Close the {name} panel")).rect()));
    }
    assert!(window.harness.get_by_label("Key 7").rect().width() > 40.0);
    window.click("Close the Registers panel");
    assert_eq!(window.app().settings.panels, [Panel::Program, Panel::Debugger]);
}

#[test]
fn a_panel_behind_a_tab_comes_forward_before_it_closes() {
    let mut window = Window::with_size(800.0, 700.0);
    window.command(Key::Num2);
    window.burst(taps(&[Key::F1]));
    assert!(window.shows("Library tab") && window.shows("Close the Guide panel"));
    window.command(Key::Num2);
    assert!(window.shows("Close the Library panel"));
    window.command(Key::Num2);
    assert_eq!(window.app().settings.panels, [Panel::Help]);
}

#[test]
fn the_compact_mode_shows_only_the_face_and_a_right_click_leads_back() {
    let mut window = Window::new();
    window.click("Registers");
    window.command(Key::M);
    assert!(!window.shows("File") && !window.shows("Registers"));
    assert_eq!(window.calculate("5"), "5.");
    window.harness.get_by_label("Key 9").click_secondary();
    window.rest();
    window.menu(&["Calculator only"]);
    assert!(window.shows("Close the Registers panel") && !window.session().is_working());
}

/// The harness refuses a missing glyph or message, and here also a control with no name.
#[test]
fn everything_is_drawn_and_named_in_both_languages() {
    for language in [Language::English, Language::Russian] {
        let mut window = Window::with_size(440.0, 520.0);
        window.app().settings.language = Some(language);
        for question in [Question::Saves, Question::Export, Question::Settings, Question::Rom, Question::RomFile] {
            window.request(Request::Ask(question));
            window.harness.check_accessibility();
            window.burst(taps(&[Key::Escape]));
            assert!(!window.app().dialogs.is_open(), "{question:?}");
        }
        for cap in &CAPS {
            let name = window.app().words.with("face-key", &[("key", spelled(cap.label).into())]);
            window.harness.ctx.all_styles_mut(|style| style.interaction.tooltip_delay = 0.0);
            window.harness.get_by_label(&name).hover();
            window.harness.run_steps(10);
            let keyboard = window.app().words.get("face-shortcut");
            assert!(window.shows(&keyboard), "{name}");
        }
        for page in [Page::Lesson, Page::Shortcuts, Page::About] {
            window.request(Request::ShowHelp(page));
            window.harness.check_accessibility();
        }
    }
}

#[test]
fn an_idle_window_asks_for_no_more_frames() {
    let mut window = Window::with_size(2_400.0, 900.0);
    window.click("Hunter");
    Panel::ALL.into_iter().for_each(|panel| window.request(Request::Show(panel)));
    window.settle();
    for _ in 0..3 {
        window.frame_after(Duration::from_secs(5));
        window.wait_for_disk();
        window.harness.run_steps(50);
    }
    let delay = window.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay;
    assert_eq!(delay, Duration::MAX, "{:?}", window.harness.ctx.repaint_causes());
}

#[test]
fn on_a_phone_the_keys_fill_the_width_and_panels_are_pages_under_the_display() {
    let mut window = Window::with_size(390.0, 844.0);
    let screen = Rect::from_min_size(pos2(0.0, 0.0), vec2(390.0, 844.0));
    let [first, last] = ["Key 7", "Key Сx"].map(|name| window.harness.get_by_label(name).rect());
    assert!(screen.contains_rect(last) && last.right() - first.left() > 325.0, "{first:?} {last:?}");
    assert_eq!(window.calculate("4 2"), "42.");

    window.click("Library");
    window.menu(&["More", "Registers"]);
    assert!(!window.shows("Key 7"));
    assert_eq!(window.tube(), "42.");
    assert_eq!(window.app().settings.panels.last(), Some(&Panel::Registers));
    window.harness.check_accessibility();
    window.click("Keys");
    assert_eq!(window.calculate("1"), "421.");
}

#[test]
fn on_a_phones_side_the_keys_lie_in_two_halves_and_are_large_enough_for_a_finger() {
    let mut window = Window::with_size(844.0, 340.0);
    let [f, seven] = ["Key F", "Key 7"].map(|name| window.harness.get_by_label(name).rect());
    assert!(seven.left() > f.right() && seven.width() > 38.0 && seven.height() > 29.0, "{f:?} {seven:?}");
    assert_eq!(window.calculate("4 2"), "42.");
}
