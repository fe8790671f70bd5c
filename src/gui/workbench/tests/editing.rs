//! The editor loses nothing, and breakpoints keep up with it.

use std::fs;

use egui::{Event, Key, Modifiers};

use super::FACTORIAL;
use crate::calculator::Engine;
use crate::gui::Request;
use crate::gui::testing::Window;
use crate::package::Options;

const GAME: &str = r#"{"version": 1, "start": "В/О С/П", "companion": {"stops": [{"at": "turn", "prompt": "Go on"}]}}"#;

impl Window {
    pub(in crate::gui) fn replace_text(&mut self, text: &str) {
        self.app().workbench.preferences.draft.text = text.to_owned();
        self.rest();
    }

    fn with_game_on_disk() -> Self {
        let mut window = Self::at_the_bench(Engine::Builtin);
        fs::write(window.folder.path().join("game.json"), GAME).unwrap();
        fs::write(window.folder.path().join("game.mk61"), "1\nturn: С/П\n").unwrap();
        window.request(Request::OpenFile(window.folder.path().join("game.json")));
        window.settle();
        window.request(Request::Show(crate::gui::Panel::Program));
        window.click("Editor");
        window
    }

    fn prompt(&self) -> Option<String> {
        let session = self.session();
        session.guided_game()?;
        Some(session.loaded()?.reading(false).prompt?.at.0[0].0.clone())
    }
}

#[test]
fn an_edited_package_keeps_its_prompts_and_a_new_game_reads_the_saved_file() {
    let mut window = Window::with_game_on_disk();
    window.replace_text("2 В↑ 3 +\nturn: С/П\n");
    window.click("Load");
    assert_eq!((window.calculate("С/П"), window.prompt()), ("5.".to_owned(), Some("turn".to_owned())));
    window.click("Save");
    window.request(Request::NewGame(Options::default()));
    window.settle();
    assert_eq!((window.tube(), window.listing()), ("5.".to_owned(), "2 В↑ 3 +\nturn: С/П\n".to_owned()));
    assert!(!window.shows("Keep my text"));
}

#[test]
fn saving_keeps_a_files_encoding_and_line_ends() {
    let in_code_page = |text| encoding_rs::WINDOWS_1251.encode(text).0.into_owned();
    let mut window = Window::at_the_bench(Engine::Builtin);
    let path = window.folder.path().join("old.txt");
    fs::write(&path, in_code_page("ИП1\r\nС/П\r\n")).unwrap();
    window.request(Request::OpenFile(path.clone()));
    window.click("Editor");
    window.replace_text("ИП2\nС/П\n");
    window.click("Save");
    assert_eq!(fs::read(path).unwrap(), in_code_page("ИП2\r\nС/П\r\n"));
}

#[test]
fn a_listing_that_has_lost_its_packages_label_says_so_and_loads_alone() {
    let mut window = Window::with_game_on_disk();
    window.replace_text("7 С/П");
    window.expect(&["no label or step `turn`", "without its board"]);
    window.click("Load");
    assert_eq!((window.calculate("С/П"), window.prompt()), ("7.".to_owned(), None));
}

#[test]
fn a_load_takes_the_letters_typed_in_its_own_frame() {
    let mut window = Window::at_the_bench(Engine::Builtin);
    window.click("Editor");
    window.write_in("Listing", "4");
    let load =
        Event::Key { key: Key::Enter, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::COMMAND };
    window.harness.input_mut().events.extend([Event::Text(" 2 С/П".into()), load]);
    window.rest();
    assert_eq!(window.calculate("С/П"), "42.");
}

#[test]
fn tab_stores_a_typed_register() {
    let mut window = Window::at_the_bench(Engine::Builtin);
    window.click("R3 = 0");
    window.write_in("R3", "5");
    window.strike(Modifiers::NONE, Key::Tab);
    window.expect(&["R3 = 5"]);
}

#[test]
fn x2_and_a_padded_counter_read_as_on_the_tube() {
    let mut window = Window::with_listing("4 П0 КИП0 Fπ С/П");
    window.click("04 С/П");
    window.calculate("С/П");
    window.expect(&["R0 = 00000003", "X2 = 0", "X = 3.1415926", "03 F π: 3.1415926 X2=0"]);
}

#[test]
fn a_breakpoint_follows_its_step_through_an_edit_and_a_restart_and_counts_its_hits() {
    let mut window = Window::with_listing(FACTORIAL);
    window.click("03 ×");
    window.click("Editor");
    window.replace_text(&format!("КНОП КНОП\n{FACTORIAL}"));
    window.click("Load");
    window.app().save_now().unwrap();

    let mut window = Window::launch(window.folder, [1024.0, 700.0], Engine::Builtin, None);
    window.calculate("4 С/П С/П");
    window.calculate("С/П");
    window.click("Breakpoints 1");
    window.expect(&["Breakpoint before 05 (×)"]);
    assert_eq!(window.session().debugger().breakpoints().list()[0].hits, 2);
}

#[test]
fn a_program_is_mended_in_a_pause_and_carries_on() {
    let mut window = Window::with_listing("П0 0\nagain: ИП0\n-\nFL0 again\nС/П\n");
    window.click("03 -");
    window.calculate("3 С/П");
    window.click("Editor");
    window.replace_text("КНОП\nП0 0\nagain: ИП0\n+\nFL0 again\nС/П\n");
    window.strike(Modifiers::COMMAND | Modifiers::SHIFT, Key::Enter);
    window.expect(&["Counter = 04", "R0 = 3", "X = 3"]);
    window.session().debug(|debugger, _| debugger.breakpoints_mut().remove(|_| true));
    assert_eq!(window.calculate("С/П"), "6.");
}

#[test]
fn find_goes_round_the_matches_and_leaves_the_last_selected() {
    let mut window = Window::with_listing(FACTORIAL);
    window.click("Editor");
    window.strike(Modifiers::COMMAND, Key::F);
    window.write_in("Text to find", "AGAIN");
    window.expect(&["1 of 2"]);
    window.strike(Modifiers::NONE, Key::Enter);
    window.expect(&["2 of 2"]);
    window.strike(Modifiers::NONE, Key::Escape);
    window.harness.input_mut().events.push(Event::Text("02".into()));
    window.rest();
    assert_eq!(window.listing(), FACTORIAL.replace("FL0 again", "FL0 02"));
}

#[test]
fn a_typed_register_is_stored_by_a_click_on_any_row_or_key() {
    let mut window = Window::at_the_bench(Engine::Builtin);
    for (register, next) in [("R6", "R5 = 0"), ("R3", "R4 = 0"), ("R1", "Key 2")] {
        window.click(&format!("{register} = 0"));
        window.write_in(register, "8");
        window.click(next);
        window.strike(Modifiers::NONE, Key::Escape);
        window.expect(&[&format!("{register} = 8")]);
    }
}

#[test]
fn start_again_keeps_an_edit_that_was_loaded_but_not_saved() {
    let mut window = Window::with_game_on_disk();
    window.replace_text("7\nturn: С/П\n");
    window.click("Load");
    window.request(Request::NewGame(Options::default()));
    window.settle();
    assert_eq!((window.tube(), window.listing()), ("7.".to_owned(), "7\nturn: С/П\n".to_owned()));
}

#[test]
fn undoing_keyed_steps_takes_them_out_of_the_editor() {
    let mut window = Window::at_the_bench(Engine::Builtin);
    window.calculate("F ВП 1 2 +");
    window.request(Request::Undo);
    window.settle();
    assert_eq!(window.listing().split_whitespace().collect::<Vec<_>>(), ["1", "2"]);
}
