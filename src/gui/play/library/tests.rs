use std::fs;

use egui_kittest::kittest::Queryable;

use crate::gui::testing::Window;
use crate::gui::{Panel, Request};
use crate::host::collections::Collections;
use crate::host::{Home, Pace};
use crate::testing::server::{Answer, Server};

const INDEX: &str = "program\ttitle\tauthor\tsection\tseries\n\
    action/duel.txt\tДуэль на Луне\tА. Автор\taction\tduels\naction/duel-2.txt\tВторая\t\taction\tduels";
const DUEL: &str = "# Дуэль на Луне\n\n## Регистры\n\n- 7 хП0; жизни (3) хП4.\n\n**Начало:** В/О С/П.\n\n\
    Удар: 5 хП0. Дальше - [вторая часть](duel-2.md).";
const SECOND: &str = "# Вторая\n\n## Регистры\n\n- 9 хП1.\n\nУправление: ⇐Р-ГРД-Г⇒.";

fn duels() -> Server {
    Server::of_files(&[
        ("manifest.tsv", INDEX),
        ("duel.txt", "ИП0 ИП4 + С/П"),
        ("duel.md", DUEL),
        ("duel-2.txt", "ИП1 Fcos ИП1 С/П"),
        ("duel-2.md", SECOND),
    ])
}

fn library(server: &Server) -> Window {
    let mut window = Window::new();
    window.app().collections = Collections::at(&Home::at(window.folder.path()), &server.url);
    window.request(Request::Show(Panel::Library));
    wait(&mut window, |window| !window.app().play.library.is_scanning());
    window
}

fn wait(window: &mut Window, mut is_done: impl FnMut(&mut Window) -> bool) {
    for _ in 0..500 {
        window.rest();
        if is_done(window) {
            return window.rest();
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    panic!("the window never got there");
}

fn wait_for(window: &mut Window, words: &str) {
    wait(window, |window| window.shows(words));
}

fn type_into(window: &mut Window, field: &str, text: &str) {
    window.harness.get_by_role_and_label(egui::Role::TextInput, field).focus();
    window.rest();
    window.harness.get_by_role_and_label(egui::Role::TextInput, field).type_text(text);
    window.rest();
}

fn start(window: &mut Window, name: &str) {
    window.request(Request::StartNamed(crate::host::collections::Name::parse(name).unwrap().unwrap()));
}

#[test]
fn a_game_is_found_fetched_set_up_and_started_again_with_the_same_answers() {
    let server = duels();
    let mut window = library(&server);
    type_into(&mut window, "Search", "luna duel");
    assert!(window.shows("Stepanischev") && server.asked().is_empty());
    window.click("Download the list of 600 programs");
    wait_for(&mut window, "А. Автор · Action");
    window.click("Start Дуэль на Луне");
    wait_for(&mut window, "The manual leaves");
    assert!(window.session().loaded().is_none());
    type_into(&mut window, "R4: жизни (3)", "30");
    window.click("Start the program");
    window.settle();
    assert_eq!(window.tube(), "37.");

    window.click("Press 5 хП0");
    window.settle();
    assert_eq!(window.calculate("В/О С/П"), "35.");
    window.click("New game");
    window.click("Start the program");
    window.settle();
    assert_eq!((window.tube().as_str(), server.asked().len()), ("37.", 3));
}

#[test]
fn a_link_opens_another_part_and_a_game_in_real_time_leaves_turbo() {
    let mut window = library(&duels());
    window.session().set_pace(Pace { turbo: true, ..Pace::default() });
    start(&mut window, "mkpro:action/duel");
    wait_for(&mut window, "The manual leaves");
    window.click("Read the manual");
    assert!(window.session().pace().turbo && !window.shows("reads the angle switch"));
    window.click("Open вторая часть");
    wait_for(&mut window, "F2 moves it to Р");
    window.settle();
    assert_eq!(window.tube(), "9.");
    assert!(!window.session().pace().turbo && window.session().users_pace().turbo);
}

#[test]
fn a_failed_download_says_why_and_can_be_tried_again() {
    let mut answers = [Answer::Status(429), Answer::File("5 С/П".into())].into_iter();
    let mut window = library(&Server::new(move |_| answers.next().unwrap()));
    start(&mut window, "brp4:44");
    wait_for(&mut window, "wait a minute");
    window.click("Try again");
    wait_for(&mut window, "No set-up was found");
    window.click("Start the program");
    window.settle();
    assert_eq!(window.tube(), "5.");
}

#[test]
fn what_was_not_read_is_shown_and_holds_the_start_back() {
    let mut window = library(&duels());
    let folder = window.folder.path().join("programs");
    fs::write(folder.join("own.mk61"), "ИП0 1 + С/П").unwrap();
    fs::write(folder.join("own.md"), "# My *Moon*\n\nLand `softly`.\n\n## Setup\n\n4 хП0; 1 200 хП1").unwrap();
    window.click("Yours");
    window.click("Refresh");
    wait_for(&mut window, "Land softly.");
    window.click("Start My Moon");
    assert!(window.shows("• 1 200 хП1"));
    window.click("Key the rest");
    window.settle();
    assert_eq!(window.tube(), "4.");
}

#[test]
fn only_the_entries_in_view_are_drawn_of_five_thousand() {
    let rows = (0..5_000).map(|number| format!("\nlogic/game-{number}.txt\tИгра {number}"));
    let mut window =
        library(&Server::of_files(&[("manifest.tsv", &format!("program\ttitle{}", rows.collect::<String>()))]));
    window.click("Collections");
    window.click("Download the list of 600 programs");
    wait_for(&mut window, "MKPro · 5000");
    assert!(window.harness.query_all_by_label_contains("Start Игра").count() < 20);
    type_into(&mut window, "Search", "игры 4999");
    assert!(window.shows("Start Игра 4999"));
}

#[test]
fn a_pasted_set_up_is_keys_and_leaves_the_program_alone() {
    let mut window = Window::new();
    window.open_text("ИП5 С/П");
    window.request(Request::Paste("1 хП0 хП1; число от 0 до 1 хП6; 100 (деньги, $) хП5.".to_owned()));
    window.click("Press the keys");
    window.settle();
    assert_eq!(window.calculate("Cx В/О С/П"), "100.");
    window.request(Request::Paste("1 хП0; деньги хП5; срок хП4".to_owned()));
    assert!(window.shows("`деньги` is not a key") && window.shows("`срок` is not a key") && !window.shows("nearest"));
}

#[test]
fn a_plain_listing_has_a_log_taking_back_and_a_new_game_with_the_numbers_that_were_keyed() {
    let mut window = Window::new();
    window.open_text("ИП1 ↔ - П1 7 ↔ С/П БП 00");
    window.request(Request::Show(Panel::Game));
    assert_eq!(window.calculate("9 x→П 1 2 С/П"), "7.");
    assert_eq!(window.calculate("3 С/П"), "4.");
    assert!(window.shows("9 x→П 1 2 С/П") && window.shows("3 С/П"));
    window.click("Take the move back");
    assert_eq!(window.tube(), "7.");

    let saved = window.session().saved_state().to_json();
    window.open_text(&saved);
    window.click("New game");
    assert!(window.shows("back in R1") && !window.shows("9 x→П 1"));
    assert_eq!(window.calculate("1 С/П"), "8.");
}

#[test]
fn a_new_game_keys_again_what_the_manual_left_to_the_hand() {
    let manual = "# Duel\n\n## Setup\n\n4 хП0; 1 200 хП1; lives хП2; money хП3";
    let mut window = library(&Server::of_files(&[("duel.txt", "ИП0 ИП1 + ИП2 + ИП3 + П1 С/П"), ("duel.md", manual)]));
    start(&mut window, "mkpro:duel");
    wait_for(&mut window, "The manual leaves");
    for answer in ["10", "100"] {
        window.harness.event(egui::Event::Text(answer.to_owned()));
        window.rest();
        window.harness.key_press(egui::Key::Enter);
        window.rest();
    }
    window.settle();
    assert_eq!(window.calculate("1 2 0 0 x→П 1 В/О С/П"), "1314.");
    window.app().last_start = None;
    window.click("New game");
    assert!(window.shows("my own numbers again: R1"));
    window.click("Start the program");
    window.settle();
    assert_eq!(window.tube(), "1314.");
}

#[test]
fn a_listing_with_a_blank_shows_its_manual_and_goes_to_the_editor() {
    let mut window = library(&Server::of_files(&[("duel.txt", "00 N\n01 С/П"), ("duel.md", "N is the level.")]));
    start(&mut window, "mkpro:duel");
    wait_for(&mut window, "N is the level.");
    window.click("Open it in the editor");
    assert!(window.shows("It is in the editor") && window.session().loaded().is_none());
}
