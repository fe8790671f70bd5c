//! Scrabble as people play it, slips included.

use std::time::Duration;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::game::View;
use crate::gui::Request;
use crate::gui::testing::Window;
use crate::machine::Language;
use crate::package::Options;
use crate::program::Program;

fn playing(player2: &str, seed: u64) -> Window {
    let mut window = Window::with_size(800.0, 600.0);
    let options = Options::default().with_seed(seed).with_setting("player2", player2);
    window.request(Request::Open(Program::bundled("scrabble").unwrap(), options));
    window.settle();
    window
}

fn view(window: &Window) -> View {
    window.session().game().unwrap().view(Language::English)
}

fn rack(window: &Window) -> String {
    view(window).rack.iter().map(|tile| tile.letter).collect()
}

fn tiles_on_show(window: &Window) -> usize {
    let is_tile = |node: &egui_kittest::Node| node.accesskit_node().role() == Role::Button;
    window.harness.query_all_by_label_contains("Tile ").filter(is_tile).count()
}

fn strike(window: &mut Window, key: Key, typed: Option<char>, modifiers: Modifiers) {
    let event = |pressed| Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers };
    let text = typed.map(|typed| Event::Text(typed.into()));
    window.harness.input_mut().events.extend([event(true)].into_iter().chain(text).chain([event(false)]));
    window.harness.step();
}

fn press(window: &mut Window, key: Key) {
    strike(window, key, None, Modifiers::NONE);
    window.settle();
}

fn type_text(window: &mut Window, text: &str) {
    for typed in text.chars() {
        let key = if typed == '?' { Key::Slash } else { Key::from_name(&typed.to_string()).unwrap_or(Key::F) };
        let is_shifted = typed.is_uppercase() || typed == '?';
        strike(window, key, Some(typed), if is_shifted { Modifiers::SHIFT } else { Modifiers::NONE });
    }
}

fn tap(window: &mut Window, pos: Pos2) {
    window.harness.input_mut().events.push(Event::PointerMoved(pos));
    for pressed in [true, false] {
        let button = PointerButton::Primary;
        window.harness.input_mut().events.push(Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        });
        window.harness.step();
    }
    window.settle_in_haste();
}

/// Lays the whole rack, which makes no word, as far as its score.
fn lay_nonsense(window: &mut Window) {
    let word = rack(window).replace('?', "Q").to_lowercase();
    type_text(window, &word);
    press(window, Key::Enter);
    assert!(window.shows("Accept"));
}

#[test]
fn a_word_is_typed_challenged_and_confirmed_in_spite_of_stray_keys() {
    let window = &mut playing("none", 1);
    lay_nonsense(window);
    for stray in [Key::Enter, Key::Enter, Key::F, Key::Space, Key::Backspace, Key::Num1, Key::Space] {
        press(window, stray);
        assert!(window.shows("Confirm"), "{stray:?}");
    }
    press(window, Key::Y);
    assert_eq!(view(window).gauges.last().unwrap().value, "86");
}

#[test]
fn a_capital_spares_the_blank_a_question_mark_spends_it_and_a_digit_is_left_out() {
    let window = &mut playing("none", 1);
    while !rack(window).contains('?') || rack(window).starts_with("??") {
        let exchange = format!("exchange {}", rack(window));
        let keys = window.session().game().unwrap().command(&exchange).unwrap().unwrap();
        window.session().make_move(keys);
        window.settle();
    }
    let letters: Vec<char> = rack(window).replace('?', "").chars().take(2).collect();
    let (first, second) = (letters[0], letters[1].to_ascii_lowercase());
    for (typed, scored) in [
        (format!("{first}5{second}"), format!("{first}{}", letters[1])),
        (format!("{first}?{second}"), format!("{first}{second}")),
    ] {
        press(window, Key::Escape);
        type_text(window, &typed);
        press(window, Key::Enter);
        assert!(view(window).prompt.unwrap().starts_with(&format!("**{scored}** for")), "{typed}");
        press(window, Key::Backspace);
    }
}

#[test]
fn a_double_tap_on_accept_confirms_nothing() {
    let window = &mut playing("none", 1);
    window.harness.set_size(egui::vec2(900.0, 1_400.0));
    lay_nonsense(window);
    let accept = window.harness.get_by_label("Accept").rect().center();
    tap(window, accept);
    assert!(window.harness.get_by_label("Confirm").rect().contains(accept));
    for _ in 0..4 {
        window.frame_after(Duration::from_millis(250));
        tap(window, accept);
        assert!(window.shows("Challenge"));
    }
    window.frame_after(Duration::from_secs(1));
    tap(window, accept);
    assert!(!window.shows("Challenge"));
}

#[test]
fn no_slip_shows_one_persons_rack_to_the_other() {
    let window = &mut playing("person", 1);
    strike(window, Key::Enter, None, Modifiers::SHIFT);
    window.settle();
    assert_eq!(tiles_on_show(window), 7);
    lay_nonsense(window);
    for key in [Key::Enter, Key::Y, Key::Enter, Key::Enter, Key::Space] {
        press(window, key);
        assert_eq!(tiles_on_show(window), 0, "{key:?}");
    }
    for button in ["Take the move back", "Take the move back", "Take the move back", "Make the move again"] {
        window.click(button);
        window.settle();
        assert_eq!(tiles_on_show(window), 0);
    }
    press(window, Key::Enter);
    window.harness.get_by_label_contains("Show the rack of Player").click();
    window.rest();
    assert_eq!(tiles_on_show(window), 7);
}

#[test]
fn tiles_are_picked_on_and_off_for_an_exchange() {
    let window = &mut playing("none", 1);
    let before = rack(window);
    window.click("Exchange");
    for tile in [0, 1, 6, 1] {
        window.harness.get_all_by_label_contains("Tile ").nth(tile).unwrap().click();
        window.rest();
    }
    window.click("Exchange: 2");
    window.settle();
    let mut after = rack(window);
    for kept in before[1..6].chars() {
        after.remove(after.find(kept).unwrap());
    }
    assert_eq!(view(window).tables.last().unwrap().rows[0][1], "exchanged");
}

#[test]
fn a_name_that_will_not_do_gets_a_note_and_a_good_one_goes_on_its_gauge() {
    let window = &mut playing("none", 1);
    window.click("New game…");
    window.harness.get_by_role_and_label(Role::TextInput, "Player 1").focus();
    window.rest();
    window.harness.get_by_role_and_label(Role::TextInput, "Player 1").type_text("Ann_");
    window.rest();
    assert!(window.shows("A name has only letters"));
    press(window, Key::Backspace);
    window.harness.get_by_label("Start").click_accesskit();
    window.rest();
    window.settle();
    assert!(!window.app().dialogs.is_open());
    let gauge = view(window).gauges.remove(0);
    assert_eq!([gauge.name, gauge.label], ["Score 1", "Ann"]);
}

#[test]
fn a_russian_window_deals_russian_tiles() {
    let window = &mut Window::with_size(800.0, 600.0);
    window.app().settings.language = Some(Language::Russian);
    window.rest();
    window.request(Request::OpenFile("scrabble".into()));
    window.settle();
    assert!(!rack(window).is_ascii());

    let options = Options::default().with_seed(1).with_setting("player2", "none").with_setting("language", "ru");
    window.request(Request::NewGame(options));
    window.settle();
    let word: String = rack(window).replace('?', "").chars().take(2).collect();
    type_text(window, &word.to_lowercase());
    press(window, Key::Enter);
    assert!(view(window).prompt.unwrap().starts_with(&format!("**{word}**")));
}
