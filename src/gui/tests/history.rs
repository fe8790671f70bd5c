//! Undo and Redo in the window, and what a restart must not forget.

use std::fs;

use egui::Key;

use super::Window;
use crate::calculator::Engine;
use crate::gui::{Panel, Request};
use crate::package::Options;
use crate::program::Program;

#[test]
fn ctrl_z_takes_back_a_key_of_a_program_and_not_the_switching_on() {
    let mut window = Window::new();
    (0..2).for_each(|_| window.command(Key::P));
    window.calculate("F ВП 1 2 3");
    window.command(Key::Z);
    window.settle();
    assert_eq!(window.steps(), [1, 2]);
    assert!(window.shows("Undid the key"));
    window.click("Redo");
    assert_eq!(window.steps(), [1, 2, 3]);
}

#[test]
fn a_hunt_is_there_after_undoing_its_load_and_after_a_restart() {
    let mut window = Window::new();
    window.request(Request::OpenHunter);
    window.settle();
    window.calculate("1 В↑ 1 С/П");
    let hunt = window.session().calculator().memory();
    window.menu(&["File", "Undo the load"]);
    assert!(window.steps().is_empty());
    window.command(Key::Y);
    assert_eq!(window.session().calculator().memory(), hunt);

    window.request(Request::UndoLoad);
    window.autosave();
    let mut window = window.killed_and_restarted(None);
    window.command(Key::S);
    window.click(&format!("Restore: {}", Program::bundled("hunter").unwrap().title()));
    assert_eq!(window.session().calculator().memory(), hunt);
}

#[test]
fn anyones_game_has_a_log_a_take_back_and_a_fresh_start_after_a_restart_too() {
    let mut window = Window::new();
    window.write("sum.md", "Adds up.");
    window.drop_file(window.write("sum.txt", "ИП0 + П0 С/П БП 00"));
    window.calculate("5 С/П");
    window.calculate("3 0 С/П");
    assert!(window.shows("30 С/П") && window.shows("35."));
    window.autosave();

    let mut window = window.killed_and_restarted(None);
    window.click("Take the move back");
    assert!(window.tube() == "5." && !window.shows("30 С/П"));
    window.click("New game");
    assert_eq!(window.calculate("2 С/П"), "2.");
}

#[test]
fn play_again_forgets_settings_that_were_cancelled() {
    let game = r#"{"version": 1, "steps": "П→x 0 С/П", "start": "В/О С/П", "companion": {"stops": [{"outcome": "won"}]},
        "settings": [{"name": "n", "title": "Size", "default": "1", "choices": [
            {"value": "1", "title": "Small", "registers": {"0": 1}}, {"value": "2", "title": "Large", "registers": {"0": 2}}]}]}"#;
    let mut window = Window::new();
    window.open_text(game);
    window.settle();
    window.click("New game…");
    egui_kittest::kittest::Queryable::get_by_role(&window.harness, egui::Role::ComboBox).click();
    window.rest();
    for name in ["Large", "Cancel", "Play again"] {
        window.click(name);
    }
    window.settle();
    assert_eq!(window.tube(), "1.");
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn the_chosen_engine_is_remembered() {
    let launch = |folder| Window::launch(folder, [1024.0, 700.0], crate::testing::chips(), None);
    let mut window = launch(tempfile::tempdir().unwrap());
    for (request, engine) in [(Request::UseBuiltin, "builtin"), (Request::UseChips, "chips")] {
        window.request(request);
        window.app().save_now().unwrap();
        window = launch(window.folder);
        assert_eq!(window.session().calculator().engine().name(), engine);
    }
}

#[test]
fn save_or_restore_lists_a_set_aside_session_and_another_windows_text() {
    let mut window = Window::new();
    window.request(Request::Open(Program::read("a", b"7 +").unwrap(), Options::default()));
    window.replace_text("1 2 + ; only here");
    window.app().save_now().unwrap();
    let folder = window.folder;
    for (name, new_name) in [("autosave.json", "autosave.unread-1.json"), ("settings.json", "settings-2.json")] {
        fs::rename(folder.path().join(name), folder.path().join(new_name)).unwrap();
    }
    let mut window = Window::launch(folder, [1024.0, 700.0], Engine::Builtin, None);
    window.command(Key::S);
    window.click("Restore: Session 1");
    assert_eq!(window.steps(), [0x07, 0x10]);
    window.command(Key::S);
    window.click("Restore: The editor’s text in window 2");
    assert!(window.app().settings.panels.contains(&Panel::Program));
    assert_eq!(window.app().workbench.preferences().unsaved_text().unwrap().text, "1 2 + ; only here");
}

#[test]
fn python_is_saved_under_a_name_that_opens() {
    for name in ["double", "double.v2"] {
        let mut window = Window::new();
        window.request(Request::EditText(crate::gui::UnsavedText { text: "print(2)\n".to_owned(), is_python: true }));
        window.click("Save");
        window.enter_text(name);
        assert!(Program::open(window.app().home.programs().join(format!("{name}.py"))).unwrap().is_python());
    }
}
