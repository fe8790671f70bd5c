//! The MK-52's face, the map of its EEPROM, and its cartridges.

use std::time::Duration;

use egui::{Event, Key, Rect, pos2, vec2};
use egui_kittest::kittest::Queryable;

use super::{Window, taps};
use crate::gui::{Panel, Question, Request};
use crate::host::Home;
use crate::host::collections::Collections;
use crate::machine::{Device, Language, Mk52Control};
use crate::testing::server::Server;

const SQUARE: &str = "F ВП F × 1 + С/П F /-/";

fn mk52(width: f32, height: f32) -> Window {
    let mut window = Window::with_size(width, height);
    window.request(Request::SetModel(Device::Mk52));
    window
}

fn with_map() -> Window {
    let mut window = mk52(1024.0, 900.0);
    window.click("EEPROM");
    window
}

fn store(window: &mut Window, name: &str) {
    window.harness.get_by_label("Name to store under").focus();
    window.rest();
    window.burst([Event::Text(name.to_owned())]);
    window.click("Store the program");
}

#[test]
fn its_own_keys_and_switches_store_a_program_that_outlasts_a_restart() {
    let mut window = Window::new();
    window.menu(&["Calculator", "Elektronika MK-52"]);
    assert_eq!(window.harness.query_all_by_label_contains("Key ").count(), 32);
    window.calculate(&format!("{SQUARE} 1 0 0 0 0 0 7"));
    window.menu(&["З: ", "Key A↑", "Key ↑↓"]);
    window.frame_after(Duration::from_millis(100));
    assert!(window.session().is_working() && window.tube() == "1000007.");
    window.settle();
    assert!(window.steps().is_empty());
    window.menu(&["Power switch", "Power switch", "СЧ: "]);
    window.autosave();

    let mut window = window.killed_and_restarted(None);
    window.calculate("1 0 0 0 0 0 7");
    window.burst(taps(&[Key::I, Key::O]));
    assert_eq!(window.calculate("Cx 3 В/О С/П"), "10.");
}

#[test]
fn the_map_presses_the_real_keys_and_warns_before_it_writes_over_anything() {
    let mut window = with_map();
    window.calculate(SQUARE);
    store(&mut window, "**Square**");
    let mut seen = Vec::new();
    while window.session().is_working() {
        window.frame_after(Duration::from_millis(100));
        seen.extend(window.session().calculator().controller().key());
    }
    seen.dedup();
    assert_eq!(seen, [Mk52Control::Address, Mk52Control::Transfer]);

    window.calculate("В/О F ВП 2 × С/П F /-/");
    let doubling = window.steps();
    window.click("Row 0: its address begins 10000");
    store(&mut window, "Double");
    assert!(window.shows("“**Square**” is in the rows"));
    window.click("Keep it");
    window.click("Recall: **Square**");
    assert!(window.shows("not stored anywhere"));
    window.click("Keep it");
    window.click("Store the program");
    window.click("Write over it");
    window.settle();
    assert!(window.shows("Recall: Double") && !window.shows("Square") && window.steps() == doubling);

    window.click("Double");
    window.enter_text("Twice");
    window.click("Erase: Twice");
    window.click("Erase");
    window.settle();
    assert!(!window.shows("Twice") && window.steps() == doubling);
    window.command(Key::Z);
    assert!(window.shows("Recall: Twice"));
}

#[test]
fn an_image_is_exported_and_opened_in_another_window() {
    let mut window = with_map();
    window.calculate(SQUARE);
    store(&mut window, "Square");
    window.settle();
    let path = window.folder.path().join("mine.eeprom");
    window.request(Request::ExportEeprom(path.clone()));

    let mut other = Window::with_size(1024.0, 900.0);
    other.request(Request::OpenFile(path));
    other.harness.get_by_label("Address in the EEPROM").focus();
    other.rest();
    other.burst([Event::Text("1 0000 07".to_owned())]);
    other.click("It is a program");
    other.click("Recall: Program at 1000007");
    other.settle();
    assert_eq!(other.calculate("3 С/П"), "10.");
}

#[test]
#[cfg_attr(not(has_collections), ignore = "needs the collections")]
fn one_click_keys_the_address_of_a_program_of_the_brp4() {
    let (mut window, server) = (with_map(), Server::of_collections());
    window.app().collections = Collections::at(&Home::at(window.folder.path()), &server.url);
    window.click("БРП-4");
    for _ in 0..2_000 {
        if window.shows("Take out") {
            break;
        }
        std::thread::sleep(Duration::from_millis(5));
        window.rest();
    }
    window.menu(&["2. A child"]);
    window.settle();
    assert_eq!(window.session().calculator().controller().latch().unwrap().to_string(), "1018298");
    assert!(window.steps().len() > 90);
    window.menu(&["3. An older"]);
    assert!(window.session().is_working(), "what came from the cartridge is no loss");
}

#[test]
fn it_fills_a_phone_on_its_side_or_upright_with_keys_fit_for_a_finger() {
    for (width, height) in [(844.0, 340.0), (390.0, 844.0)] {
        let mut window = mk52(width, height);
        let screen = Rect::from_min_size(pos2(0.0, 0.0), vec2(width, height));
        for key in window.harness.query_all_by_label_contains("Key ").map(|key| key.rect()) {
            assert!(screen.contains_rect(key) && key.size().min_elem() > 40.0, "{key:?}");
        }
        assert_eq!(window.calculate("4 2"), "42.");
    }
}

#[test]
fn its_panels_and_dialogs_are_named_in_both_languages() {
    for language in [Language::English, Language::Russian] {
        let mut window = with_map();
        window.app().settings.language = Some(language);
        window.request(Request::Show(Panel::Tape));
        window.calculate("2 В↑ 3 +");
        window.harness.check_accessibility();
        for question in [Question::OpenEeprom, Question::ExportEeprom, Question::OpenBrp] {
            window.request(Request::Ask(question));
            window.harness.check_accessibility();
            window.burst(taps(&[Key::Escape]));
        }
    }
}
