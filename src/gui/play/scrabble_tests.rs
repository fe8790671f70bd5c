use egui::Key as Physical;

use crate::gui::Request;
use crate::gui::testing::Window;
use crate::package::Options;
use crate::program::Program;

fn press(window: &mut Window, key: Physical) {
    window.harness.key_press(key);
    window.settle();
}

#[test]
fn a_word_is_typed_challenged_and_confirmed_in_spite_of_stray_keys() {
    let mut window = Window::with_size(800.0, 600.0);
    let options = Options::default().with_seed(1).with_setting("player2", "none");
    window.request(Request::Open(Program::bundled("scrabble").unwrap(), options));
    window.settle();
    let report = |window: &Window| serde_json::json!(window.session().game().unwrap().report());
    let rack = report(&window)["rack"].as_str().unwrap().replace('?', "Q");
    for letter in rack.chars() {
        press(&mut window, Physical::from_name(&letter.to_string()).unwrap());
    }
    press(&mut window, Physical::Enter);
    assert!(window.shows("Accept"));
    for stray in [Physical::Enter, Physical::Enter, Physical::F, Physical::Space, Physical::Backspace] {
        press(&mut window, stray);
        assert!(window.shows("Confirm"), "{stray:?}");
    }
    press(&mut window, Physical::Y);
    assert_eq!(report(&window)["gauges"]["Bag"], "86");
}
