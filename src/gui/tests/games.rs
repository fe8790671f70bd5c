//! Games played from the computer's keyboard, against the clock, and in Python.

use std::time::Duration;

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::{Window, stroke, taps};
use crate::calculator::Engine;
use crate::game::View;
use crate::gui::Request;
use crate::host::Pace;
use crate::machine::Language;
use crate::package::Options;
use crate::program::Program;

const TICK: Duration = Duration::from_millis(125);

impl Window {
    fn playing(name: &str, seed: u64) -> Self {
        let mut window = Self::new();
        window.request(Request::Open(Program::bundled(name).unwrap(), Options::default().with_seed(seed)));
        window.settle();
        window
    }

    fn press(&mut self, keys: &[Key]) {
        self.burst(taps(keys));
        self.settle();
    }

    fn view(&self) -> View {
        self.session().game().unwrap().view(Language::English)
    }

    fn stops_made(&self) -> u32 {
        self.session().loaded().unwrap().stops_made()
    }

    fn squares_of(&self, name: &str) -> Vec<[f64; 2]> {
        self.view().marks.iter().filter(|mark| mark.name.as_deref() == Some(name)).map(|mark| mark.offset).collect()
    }

    fn let_ticks_pass(&mut self, count: usize) {
        for _ in 0..count {
            self.frame_after(TICK);
            assert!(self.session().finish(crate::testing::PATIENCE));
        }
        self.harness.step();
    }
}

#[test]
fn arrows_move_in_ghosts_and_a_move_is_taken_back_and_made_again() {
    let mut window = Window::playing("ghosts", 1);
    let opening = window.view().marks;
    window.press(&[Key::ArrowLeft]);
    let moved = window.view().marks;
    assert!(window.stops_made() == 2 && moved != opening && !window.session().has_left_stop());
    window.command(Key::Z);
    assert_eq!(window.view().marks, opening);
    window.command(Key::Y);
    assert_eq!(window.view().marks, moved);

    window.calculate("ШГ→");
    window.press(&[Key::ArrowLeft]);
    assert!(window.shows("has left the game's stop") && window.stops_made() == 2);
    window.click("Back to the game");
    window.press(&[Key::ArrowLeft]);
    assert_eq!(window.stops_made(), 3);
}

fn at_the_hunters_answer() -> (Window, String) {
    let mut window = Window::playing("hunter", 5);
    window.press(&[Key::Enter]);
    let number = window.session().calculator().memory().registers[5].to_plain_string();
    (window, number)
}

#[test]
fn an_answer_in_the_field_counts_however_it_is_sent() {
    let ways: [fn(&mut Window); 4] = [
        |window| window.click_keys("С/П"),
        |window| window.click("Answer"),
        |window| window.burst(taps(&[Key::Enter])),
        |window| window.burst([stroke(Key::Space, true, Modifiers::NONE), Event::Text(" ".to_owned())]),
    ];
    for send in ways {
        let (mut window, number) = at_the_hunters_answer();
        window.burst([Event::Text(number)]);
        send(&mut window);
        window.settle();
        assert_eq!(window.view().log.last().unwrap(), "A hit");
    }
}

#[test]
fn real_time_comes_for_the_shot_at_which_it_is_asked_for() {
    let mut window = Window::with_size(1024.0, 1400.0);
    window.session().set_pace(Pace { turbo: true, ..Pace::default() });
    window.request(Request::Open(Program::bundled("hunter").unwrap(), Options::default().with_seed(5)));
    window.settle();
    window.click("Switch to real time for me");
    assert!(!window.session().pace().turbo);
    window.press(&[Key::Enter]);
    assert!(window.session().pace().turbo);
}

#[test]
fn a_silence_keeps_the_last_hearing_and_lights_only_where_the_bear_can_be() {
    let mut window = Window::new();
    let options = Options::default().with_setting("n2", "0");
    window.request(Request::Open(Program::bundled("hunter").unwrap(), options));
    window.settle();
    assert!(window.shows("set out from (-5, 1)"));
    let heard = window.squares_of("The bear may be here");
    window.burst([true, false].map(|pressed| stroke(Key::ArrowRight, pressed, Modifiers::SHIFT)));
    window.settle();
    let shifted: Vec<_> = heard.iter().map(|[across, down]| [across - 2.0, *down]).collect();
    assert_eq!(
        [window.squares_of("Last seen or heard"), window.squares_of("The bear may be here")],
        [shifted.clone(), shifted]
    );
    assert_eq!(window.view().log, ["1. (0, 0): heard up and to the left, at 6", "2. (2, 0): silence"]);
}

#[test]
fn a_finished_hunt_offers_a_new_game_and_does_not_revive_the_bear() {
    let (mut window, number) = at_the_hunters_answer();
    window.session().edit(|memory| memory.registers[3] = "1".parse().unwrap());
    window.burst([Event::Text(number)]);
    window.press(&[Key::Enter]);
    assert!(window.shows("You win"));
    assert_eq!(window.calculate("В/О С/П"), "3.1415926");
    assert!(window.shows("The bear starts at X"));
    window.calculate("С/П");
    assert_eq!(window.stops_made(), 1);
}

#[test]
fn the_hunter_button_keeps_the_last_settings() {
    let mut window = Window::playing("hunter", 1);
    window.request(Request::NewGame(Options::default().with_setting("cartridges", "4")));
    window.open_text("1 +");
    window.click("Hunter");
    window.settle();
    assert_eq!(window.session().calculator().memory().registers[2].to_plain_string(), "4");
}

#[test]
fn a_swipe_steers_pacman_on_a_phone() {
    let mut window = Window::launch(tempfile::tempdir().unwrap(), [390.0, 844.0], Engine::Builtin, Some("pacman"));
    window.settle();
    let board = window.harness.get_by_label("Board").rect();
    assert!(board.width() > 360.0 && window.shows("Swipe across the maze"), "{board:?}");
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: egui::PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    let (from, to) = (board.center(), board.center() + egui::vec2(50.0, 8.0));
    // A flick, all within one frame.
    window.burst([Event::PointerMoved(from), button(from, true), Event::PointerMoved(to), button(to, false)]);
    window.settle();
    window.let_ticks_pass(1);
    assert_eq!(window.squares_of("Pac-Man"), [[15.0, 23.0]]);
}

#[test]
fn pacman_keeps_its_pace_at_a_third_as_many_frames() {
    let [steady, slow] = [1, 3].map(|ticks_a_frame| {
        let mut window = Window::playing("pacman", 1);
        window.burst(taps(&[Key::D]));
        window.let_ticks_pass(18);
        for _ in 0..12 / ticks_a_frame {
            window.frame_after(TICK * ticks_a_frame);
            assert!(window.session().finish(crate::testing::PATIENCE));
        }
        window.rest();
        (window.stops_made(), window.view().marks)
    });
    assert!(steady.0 > 12 && slow == steady, "{} moves for {}", slow.0, steady.0);
}

#[test]
fn pacman_waits_then_runs_steers_and_pauses() {
    let mut window = Window::playing("pacman", 1);
    window.let_ticks_pass(100);
    assert!(window.stops_made() == 1 && window.shows("Press an arrow"), "it waits for the player");
    window.press(&[Key::D]);
    window.let_ticks_pass(1);
    assert_eq!(window.squares_of("Pac-Man"), [[15.0, 23.0]]);
    window.burst(taps(&[Key::ArrowUp]));
    window.let_ticks_pass(3);
    assert_eq!(window.squares_of("Pac-Man"), [[16.0, 21.0]], "the turn waited for the corner");
    assert_eq!(window.app().play.preferences().best_scores["pacman"], 30.0);

    window.burst(taps(&[Key::Space]));
    window.let_ticks_pass(5);
    assert!(window.shows("Paused") && window.stops_made() == 6);
    window.calculate("2 С/П");
    window.let_ticks_pass(5);
    assert_eq!(window.squares_of("Pac-Man"), [[16.0, 22.0]], "one tick from the calculator's keys");
    window.burst(taps(&[Key::Space]));
    window.let_ticks_pass(2);
    assert_eq!(window.stops_made(), 9);
    window.harness.input_mut().focused = false;
    window.let_ticks_pass(5);
    assert!(window.shows("Paused") && window.stops_made() == 9);
}

#[test]
fn pacman_is_restored_paused_and_rewinds_in_mid_chase() {
    let mut window = Window::playing("pacman", 1);
    window.press(&[Key::ArrowLeft]);
    window.let_ticks_pass(60);
    window.burst(taps(&[Key::Space]));
    let (before, position) = (window.view(), window.session().debugger().position());
    assert!(before.gauges.iter().any(|gauge| gauge.value == "chase"));
    window.calculate("2 С/П");
    let after = window.view().marks;
    window.session().seek(position + 100);
    assert!(after != before.marks && window.view().marks == before.marks);

    window.autosave();
    let mut window = window.killed_and_restarted(None);
    window.settle();
    window.let_ticks_pass(3);
    assert!(window.session().debugger().is_paused() && window.view().marks == before.marks);
    window.calculate("С/П");
    window.let_ticks_pass(3);
    assert!(window.shows("Paused"));
    assert!(window.view().marks == after, "the tick that was rewound is finished");
}

#[test]
fn a_bare_python_file_asks_and_answers_in_its_own_words() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("share.py");
    let source = "a = int(input('How many **sweets**?'))\nb = int(input('Children?'))\nprint('Each gets', a // b)\n";
    std::fs::write(&path, source).unwrap();
    let mut window = Window::launch(folder, [1024.0, 700.0], Engine::Builtin, path.to_str());
    window.settle();
    assert!(window.shows("How many **sweets**?"));
    for answer in ["17", "2.5", "5"] {
        window.enter_text(answer);
        window.settle();
        assert_eq!(window.shows("expected a whole number"), answer == "2.5");
    }
    assert!(window.shows("Each gets 3") && window.shows("Children? 5"));

    window.press(&[Key::Enter]);
    window.calculate("1 С/П 0 С/П");
    assert!(window.shows("share.py:3:"));
    window.harness.get_by_label("Run again");
}

#[test]
fn the_parts_of_a_file_are_offered_and_keep_the_registers() {
    let mut window = Window::new();
    window.open_text("00. ИП1\n01. С/П\n\nPart two\n00. ИП1\n01. Fx^2\n02. С/П");
    window.click("OK");
    window.calculate("7 x→П 1");
    window.click("Load the steps of clipboard (2)");
    assert_eq!(window.calculate("С/П"), "49.");
    window.click("Load the steps of clipboard");
    assert_eq!(window.steps(), [0x61, 0x50]);
}

#[test]
fn the_small_games_refuse_an_entry_that_they_would_change() {
    let mut window = Window::playing("bulls-and-cows", 1);
    for wrong in ["12345", "123", "1.23", "-123", "1e3"] {
        window.enter_text(wrong);
        window.settle();
        assert!(window.shows("just 4 digits are needed") && window.stops_made() == 1, "{wrong}");
    }
    window.enter_text("0123");
    window.settle();
    assert!(window.shows("Bulls:"));

    let window = Window::playing("lander", 1);
    let burn = |line| window.session().game().unwrap().command(line).unwrap().is_ok();
    assert_eq!(
        ["burn 8 2", "burn 9 2", "burn -1 2", "burn 3 -2", "burn 3 0"].map(burn),
        [true, false, false, false, false]
    );
}

#[test]
fn pig_shows_both_totals_and_a_doubled_key_does_not_roll_for_the_next_turn() {
    let mut window = Window::playing("pig", 1);
    while !window.shows("Hold") {
        window.press(&[Key::Enter]);
    }
    let stake = window.tube().trim_end_matches('.').to_owned();
    window.burst(taps(&[Key::H]));
    window.settle_in_haste();
    let (stops, gauges) = (window.stops_made(), window.view().gauges);
    assert_eq!([&gauges[0].label, &gauges[0].value, &gauges[1].label], ["You", &stake, "Calculator"]);
    window.burst(taps(&[Key::R]));
    window.settle_in_haste();
    assert_eq!(window.stops_made(), stops);
    window.frame_after(Duration::from_secs(1));
    window.press(&[Key::R]);
    assert_eq!(window.stops_made(), stops + 1);
}
