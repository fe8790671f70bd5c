//! The tape, typing and pasting numbers, sounds, and a calculator that holds still.

use std::time::Duration;

use egui::{Event, Key, OutputCommand, PointerButton};
use egui_kittest::kittest::{NodeT, Queryable};

use super::{Window, taps};
use crate::gui::sounds::Signal;
use crate::gui::{Panel, Question, Request};
use crate::machine::Device;

fn typed(window: &mut Window, places: &[Key]) -> String {
    window.burst(taps(places));
    window.settle();
    window.session().calculator().memory().stack[0].to_plain_string()
}

/// What the next frames put on the clipboard.
fn copied(window: &mut Window) -> Vec<String> {
    let mut texts = Vec::new();
    for _ in 0..4 {
        window.harness.step();
        texts.extend(window.harness.output().platform_output.commands.iter().filter_map(|command| match command {
            OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        }));
    }
    texts
}

#[test]
fn a_number_is_typed_as_on_a_computer() {
    use Key::{Backspace, E, Enter, Minus, Num1, Num2, Num3, Num5, Period, Plus, R, S};
    for (places, x) in [
        (&[Num1, Period, Num5, E, Num3][..], "1500"),
        (&[Num1, Period, Num5, E, Minus, Num3], "0.0015"),
        (&[Num2, E, Plus, Num2, Enter, Num1, Minus], "199"),
        (&[Num1, Num2, Num3, Backspace, Num5], "125"),
        (&[Num5, Enter, Num1, Num2, Backspace, Backspace, Num3, Plus], "8"),
        (&[Num2, E, Backspace, Num1], "21"),
        (&[Num5, S, E, Num1, R, E], "5"),
    ] {
        assert_eq!(typed(&mut Window::new(), places), x, "{places:?}");
    }
}

#[test]
fn a_pasted_number_may_have_its_thousands_set_apart() {
    let mut window = Window::new();
    window.burst([Event::Paste("1 234,50".to_owned())]);
    assert_eq!(window.calculate(""), "1234.5");
}

#[test]
fn the_tape_is_copied_and_a_click_recalls_a_result() {
    let mut window = Window::new();
    window.click("Tape");
    window.calculate("1 2 В↑ 3 + 4 F -");
    window.click("Bring back 15");
    assert_eq!(window.calculate("×"), "30.");
    window.harness.get_by_label("Copy the tape").click_accesskit();
    assert_eq!(copied(&mut window), ["12 В↑\t12\n3 +\t15\n4 F √\t2\n\t15\n×\t30\n"]);
    window.command(Key::Z);
    assert!(!window.shows("Bring back 30"));
    window.menu(&["View", "Stack under"]);
    assert!(window.shows("Stack: Y: 2, Z: 15, T: 0"));
}

#[test]
fn a_pending_prefix_shows_until_the_next_key() {
    let mut window = Window::new();
    let is_lit = |window: &Window, name| window.harness.get_by_label(name).accesskit_node().toggled().is_some();
    window.calculate("F");
    assert!(is_lit(&window, "Key F") && !is_lit(&window, "Key К"));
    window.calculate("Cx K");
    assert!(!is_lit(&window, "Key F") && is_lit(&window, "Key К"));
    window.calculate("0");
    assert!(!is_lit(&window, "Key К"));
}

#[test]
fn copying_selected_text_leaves_x_alone() {
    let mut window = Window::new();
    std::fs::write(window.folder.path().join("game.txt"), "1 + С/П").unwrap();
    std::fs::write(window.folder.path().join("game.md"), "Remarkable words to be copied").unwrap();
    window.request(Request::OpenFile(window.folder.path().join("game.txt")));
    let text = window.harness.get_by_label_contains("Remarkable").rect();
    let (start, end) = (text.left_center() + egui::vec2(1.0, 0.0), text.right_center() - egui::vec2(1.0, 0.0));
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Default::default(),
    };
    for event in [Event::PointerMoved(start), button(start, true), Event::PointerMoved(end), button(end, false)] {
        window.burst([event]);
    }
    window.harness.input_mut().events.push(Event::Copy);
    assert_eq!(copied(&mut window), ["Remarkable words to be copied"]);
    assert!(!window.shows("Copied 0"));
    window.calculate("7");
    window.harness.input_mut().events.push(Event::Copy);
    assert_eq!(copied(&mut window), ["7"]);
}

#[test]
fn keys_click_a_long_run_chimes_and_one_switch_silences_both() {
    let mut window = Window::new();
    window.open_text("x→П 0 F L0 01 С/П");
    let mut heard_after_running = |keys: &str, is_on: bool| {
        if window.app().settings.sounds.is_on != is_on {
            window.menu(&["View", "Sound"]);
        }
        window.click_keys(keys);
        let mut heard = window.app().sounds.take_due();
        while window.session().is_working() {
            window.frame_after(Duration::from_millis(250));
        }
        heard.extend(window.app().sounds.take_due());
        [Signal::Click, Signal::Vibration, Signal::Chime]
            .map(|kind| heard.iter().filter(|&&signal| signal == kind).count())
    };
    assert_eq!(heard_after_running("3 В/О С/П", true), [3, 3, 0]);
    assert_eq!(heard_after_running("9 9 В/О С/П", true), [4, 4, 1]);
    assert_eq!(heard_after_running("9 9 В/О С/П", false), [0, 0, 0]);
}

#[test]
fn no_panel_moves_the_calculator() {
    for (device, sizes) in [
        (Device::Mk61, [[1024.0, 700.0], [1024.0, 700.0]]),
        (Device::Mk52, [[1280.0, 720.0], [1280.0, 720.0]]),
        // The window grows, as on a desktop.
        (Device::Mk61, [[440.0, 740.0], [1260.0, 740.0]]),
    ] {
        let mut window = Window::with_size(sizes[0][0], sizes[0][1]);
        window.request(Request::SetModel(device));
        let before = window.harness.get_by_label("Key 7").rect();
        window.harness.set_size(sizes[1].into());
        for panel in Panel::ALL {
            window.request(Request::Show(panel));
            assert_eq!(window.harness.get_by_label("Key 7").rect(), before, "{device:?}, {panel:?}");
        }
    }
}

#[test]
fn the_open_dialog_filters_as_you_type_and_enter_takes_the_only_match() {
    let mut window = Window::new();
    for (name, steps) in [("Ёлка.txt", "1 С/П"), ("Луна 1.txt", "2 С/П"), ("Луна 2.txt", "3 С/П")] {
        std::fs::write(window.folder.path().join(name), steps).unwrap();
    }
    let any = window.folder.path().join("Луна 1.txt");
    window.app().settings.remember(&any);
    window.request(Request::Ask(Question::Open));
    window.enter_text("лун");
    assert!(window.shows("Луна 1") && window.shows("Луна 2") && !window.shows("Ёлка"));
    window.enter_text("елк");
    assert_eq!(window.steps(), [1, 0x50]);
}
