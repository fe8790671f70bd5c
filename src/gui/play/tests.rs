use std::fs;

use egui::accesskit::Role;
use egui_kittest::kittest::Queryable;

use crate::game::View;
use crate::gui::testing::Window;
use crate::gui::{Panel, Request};
use crate::host::Pace;
use crate::machine::Language;
use crate::package::Options;
use crate::package::board::Shape;
use crate::program::Program;

/// The fixture of the package format's first version, which uses every field.
fn adder() -> Program {
    Program::read("adder.json", include_bytes!("../../../tests/fixtures/package-1.json")).unwrap()
}

fn playing() -> Window {
    let mut window = Window::with_size(1024.0, 1400.0);
    window.request(Request::Open(adder(), Options::default()));
    window.settle();
    window
}

fn choose(window: &mut Window, name: &str) {
    window.click(name);
    window.settle();
}

fn enter(window: &mut Window, field: &str, text: &str) {
    window.harness.get_by_role_and_label(Role::TextInput, field).focus();
    window.rest();
    window.harness.get_by_role_and_label(Role::TextInput, field).type_text(text);
    window.rest();
}

#[test]
fn buttons_pads_fields_and_the_board_type_moves() {
    let mut window = playing();
    assert!(window.shows("Total 0,"));
    choose(&mut window, "One");
    choose(&mut window, "−1, 1");
    assert!(window.shows("Total 10,"));
    window.calculate("7 F");
    enter(&mut window, "Amount", "-2,5");
    choose(&mut window, "Add");
    assert!(window.shows("Total 7.5,"));
    choose(&mut window, "Board");
    assert_eq!(window.tube(), "29.5");
    enter(&mut window, "Amount", "50");
    window.harness.key_press(egui::Key::Enter);
    window.settle();
    window.harness.event(egui::Event::Text("50".to_owned()));
    window.harness.key_press(egui::Key::Enter);
    window.settle();
    assert!(window.shows("You win"));
    choose(&mut window, "Play again");
    assert!(window.shows("Total 0,"));
}

#[test]
fn a_secret_shows_only_when_the_player_cheats() {
    let mut window = playing();
    assert!(window.shows("secret ?") && !window.shows("secret 77"));
    window.click("Cheat: show what the rules hide");
    assert!(window.shows("secret 77"));
}

#[test]
fn turbo_earns_a_reminder_or_is_left_for_the_player_if_they_ask() {
    let mut window = playing();
    window.session().set_pace(Pace { turbo: true, ..Pace::default() });
    choose(&mut window, "One");
    assert!(window.shows("cannot be read in turbo") && window.session().pace().turbo);

    window.click("Switch to real time for me");
    choose(&mut window, "Blink");
    assert!(!window.shows("cannot be read in turbo") && !window.session().pace().turbo);
    choose(&mut window, "One");
    assert!(window.session().pace().turbo);
}

#[test]
fn a_new_game_takes_its_settings_and_a_shared_seed() {
    let mut window = playing();
    window.click("New game…");
    window.harness.get_by_role_and_label(Role::ComboBox, "Head start").click();
    window.rest();
    window.click("Five");
    enter(&mut window, "Seed", "1");
    choose(&mut window, "Start");
    assert!(window.shows("Total 5,"));
    assert_eq!(window.session().calculator().memory().registers[11].to_plain_string(), "0.7670543");
}

#[test]
fn the_sheet_shows_what_was_computed_and_nothing_masked() {
    let mut window = playing();
    let mut view_after = |name| {
        choose(&mut window, name);
        window.session().game().unwrap().view(Language::English)
    };
    let marks = |view: &View| view.marks.iter().map(|mark| (mark.shape, mark.offset)).collect::<Vec<_>>();
    let (wall, disc) = ((Shape::Square, [0.0, 0.0]), |across| (Shape::Disc, [across, 2.0]));
    view_after("One");
    let view = view_after("One");
    assert_eq!(marks(&view), [wall, (Shape::Dot, [2.0, 1.0]), disc(-1.0), disc(0.0), disc(1.0)]);
    assert_eq!(view.lines, [[[1.0, 0.0], [2.0, 1.0], [3.0, 2.0]]]);
    let cleared = view_after("One");
    assert_eq!(marks(&cleared), [wall, (Shape::Dot, [2.0, 0.0]), disc(2.0)]);
    assert_eq!(cleared.lines, [[[4.0, 3.0]]]);
}

#[test]
fn the_library_searches_both_languages_and_starts_a_users_program_beside_a_bad_one() {
    let mut window = Window::with_size(1024.0, 4000.0);
    let folder = window.folder.path().join("programs");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("mine.json"), r#"{"version": 1, "title": "Seven", "steps": "7 С/П", "start": "С/П"}"#)
        .unwrap();
    fs::write(folder.join("broken.json"), r#"{"version": 1, "steps": "1 2 wibble"}"#).unwrap();
    window.request(Request::Show(Panel::Library));
    while window.app().play.library.is_scanning() {
        window.rest();
    }
    window.rest();
    assert!(window.shows("One file cannot be opened"));
    let starts = |window: &Window| window.harness.query_all_by_label_contains("Start ").count();
    let all = starts(&window);
    choose(&mut window, "Start Seven");
    assert_eq!(window.tube(), "7.");

    window.request(Request::Show(Panel::Library));
    enter(&mut window, "Search", "МЕДВЕД");
    assert!(all > Program::bundled_names().len() && !window.shows("Start Seven"));
    let hunter = Program::bundled("hunter").unwrap().title().to_string();
    choose(&mut window, &format!("Start {hunter}"));
    assert_eq!(
        window.session().loaded().map(|loaded| (loaded.program.name(), loaded.stops.len())),
        Some(("hunter".to_owned(), 1))
    );
}

#[test]
fn every_bundled_program_greets_the_player_in_both_languages() {
    for language in [Language::English, Language::Russian] {
        let mut window = Window::new();
        window.app().settings.language = Some(language);
        for name in Program::bundled_names() {
            window.request(Request::Open(Program::bundled(name).unwrap(), Options::default().with_seed(1)));
            window.settle();
            let view = window.session().game().unwrap().view(language);
            assert!(view.prompt.is_some() && !view.offers.is_empty(), "{name}");
        }
    }
}
