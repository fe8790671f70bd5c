//! Keys, switches, the keyboard and the clipboard.

use std::time::Duration;

use egui::{Event, Key, Modifiers, OutputCommand, PointerButton};
use egui_kittest::kittest::Queryable;

use super::{Window, stroke, taps};
use crate::gui::Request;
use crate::gui::face::{CAPS, spelled};
use crate::machine::{Activity, Angle, Device};

fn clicks(window: &Window, name: &str) -> [Event; 2] {
    let pos = window.harness.get_by_label(name).rect().center();
    [true, false].map(|pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    })
}

fn copied(window: &mut Window) -> Option<String> {
    window.harness.input_mut().events.push(Event::Copy);
    window.harness.step();
    let commands = &window.harness.output().platform_output.commands;
    commands
        .iter()
        .find_map(|command| if let OutputCommand::CopyText(text) = command { Some(text.clone()) } else { None })
}

#[test]
fn it_starts_switched_on_and_every_key_reaches_the_calculator() {
    let mut window = Window::new();
    assert_eq!(window.tube(), "0.");
    for cap in &CAPS {
        window.click(&format!("Key {}", spelled(cap.label)));
        window.frame_after(Duration::from_millis(5));
        assert_eq!(window.session().typed(), Some(cap.key));
        window.click("Power switch");
        window.click("Power switch");
    }
}

#[test]
fn the_switches_work_and_switching_off_can_be_undone() {
    let mut window = Window::new();
    window.click("Г: angles in degrees");
    assert_eq!(window.calculate("9 0 F 7"), "1.");
    window.click("ГРД: angles in grads");
    assert_eq!(window.session().calculator().angle(), Angle::Grads);

    window.click("Power switch");
    window.frame_after(Duration::from_millis(100));
    assert_eq!(window.calculate("7"), "");
    window.click("Undo");
    assert_eq!(window.tube(), "1.");
}

#[test]
fn keys_and_clicks_in_one_frame_all_arrive_in_order() {
    let mut window = Window::new();
    let mut events = taps(&[Key::Num1, Key::Num1]);
    events.extend(["Key 2", "Key 2", "Key 3"].into_iter().flat_map(|name| clicks(&window, name)));
    events.extend(taps(&[Key::Num4, Key::Enter, Key::Num2]));
    events.extend(clicks(&window, "Key ×"));
    window.burst(events);
    window.settle();
    assert_eq!(window.tube(), "224468.");
}

#[test]
fn the_angle_switch_keeps_its_place_among_keys_typed_ahead() {
    let mut window = Window::new();
    window.burst(taps(&[Key::Num1, Key::F, Key::Num6, Key::U, Key::U]));
    window.settle();
    assert!(window.tube().starts_with("7.853981"), "{}", window.tube());
    assert_eq!(window.session().calculator().angle(), Angle::Degrees);
}

/// A key in some place going down, typing `typed`, and coming up.
fn typing(place: Key, typed: char, modifiers: Modifiers) -> [Event; 3] {
    [stroke(place, true, modifiers), Event::Text(typed.into()), stroke(place, false, modifiers)]
}

#[test]
fn digits_and_signs_go_by_what_they_type_and_letters_by_their_place() {
    use Key::*;
    let (plain, shift) = (Modifiers::NONE, Modifiers::SHIFT);
    let eight_and_two = [(Num8, '8', plain), (Enter, '\r', plain), (Num2, '2', plain)];
    type Typed = (Key, char, Modifiers);
    let layouts: [(&str, &[Typed], &str); 11] = [
        ("German minus", &[(Slash, '-', plain)], "6."),
        ("German plus", &[(CloseBracket, '+', plain)], "10."),
        ("German slash", &[(Num7, '/', shift)], "4."),
        ("German ß", &[(Minus, 'ß', plain)], "2."),
        ("US star", &[(Num8, '*', shift)], "16."),
        ("US bracket", &[(Num9, '(', shift)], "2."),
        ("Russian point", &[(Slash, '.', plain), (Num5, '5', plain)], "2.5"),
        ("Russian comma and ю", &[(Slash, ',', shift), (Period, 'ю', plain), (Num5, '5', plain)], "2.5"),
        ("Russian letters", &[(X, 'ч', plain), (Q, 'й', plain)], "2.5      -01"),
        ("French minus", &[(Num6, '-', plain)], "6."),
        ("French digits", &[(Num1, '&', plain), (Num6, '6', shift)], "216."),
    ];
    let mut window = Window::new();
    for (layout, strokes, display) in layouts {
        window.burst(taps(&[Delete]));
        let strokes = eight_and_two.iter().chain(strokes);
        window.burst(strokes.flat_map(|&(place, typed, modifiers)| typing(place, typed, modifiers)));
        window.settle();
        assert_eq!(window.tube(), display, "{layout}");
    }
}

#[test]
fn a_sign_that_comes_as_text_alone_counts() {
    let mut window = Window::new();
    window.burst(taps(&[Key::Num6, Key::Enter, Key::Num7]));
    window.burst([Event::Text("*".into())]);
    window.settle();
    assert_eq!(window.tube(), "42.");
}

#[test]
fn each_position_of_the_angle_switch_has_a_key() {
    let mut window = Window::new();
    for (place, angle) in [(Key::F4, Angle::Degrees), (Key::F3, Angle::Grads), (Key::F2, Angle::Radians)] {
        window.burst(taps(&[place]));
        assert_eq!(window.session().calculator().angle(), angle);
    }
}

#[test]
fn a_setting_makes_any_key_stop_a_program() {
    let mut window = Window::new();
    window.open_text("1 + БП 00");
    window.click_keys("С/П");
    for (any_key_stops, activity) in [(false, Activity::Running), (true, Activity::Idle)] {
        window.app().settings.any_key_stops = any_key_stops;
        window.frame_after(Duration::from_secs(1));
        window.click_keys("7");
        window.frame_after(Duration::from_secs(1));
        assert_eq!(window.session().calculator().activity(), activity);
    }
    assert_eq!(window.session().waiting_keys(), 0);
}

#[test]
fn pasted_text_that_could_be_keys_or_a_program_is_asked_about() {
    let mut window = Window::new();
    window.open_text("Fx^2 С/П");
    window.burst([Event::Paste("10 хП2 Сх хП5 хП6 28 хП7".into())]);
    window.click("Press the keys");
    window.settle();
    let register = |window: &Window, number: usize| window.session().calculator().memory().registers[number];
    assert_eq!([2, 7].map(|number| register(&window, number).to_plain_string()), ["10", "28"]);
    assert_eq!(window.steps(), [0x22, 0x50]);

    window.burst([Event::Paste("ИП2 ИП7 + С/П".into())]);
    window.click("Steps alone");
    assert_eq!(window.calculate("С/П"), "38.");
    window.burst([Event::Paste("ИП2 С/П".into())]);
    window.click("Open as a program");
    assert_eq!((window.calculate("С/П").as_str(), window.steps()), ("0.", vec![0x62, 0x50]));

    window.burst([Event::Paste("00. Fπ\n01. С/П".into())]);
    assert_eq!(window.steps(), [0x20, 0x50], "a numbered listing is not keys");
}

#[test]
fn keys_are_typed_as_a_manual_prints_them() {
    let mut window = Window::new();
    window.command(Key::K);
    window.enter_text("6 В↑ 7 умножить");
    assert!(window.shows("умножить") && !window.session().is_working());
    window.enter_text("6 В↑ 7 ×");
    window.settle();
    assert_eq!(window.tube(), "42.");
}

#[test]
fn a_held_key_counts_once_and_is_not_stuck_after_the_window_loses_focus() {
    let mut window = Window::new();
    let down = || stroke(Key::Num7, true, Modifiers::NONE);
    window.burst([down(), down()]);
    window.burst([down(), Event::WindowFocused(false), Event::WindowFocused(true), down()]);
    window.settle();
    assert_eq!(window.tube(), "77.");
}

#[test]
fn a_dialog_keeps_keys_and_clicks_from_the_calculator() {
    let mut window = Window::new();
    let click = clicks(&window, "Key 0");
    window.command(Key::S);
    window.burst(taps(&[Key::Num5, Key::T]));
    window.burst(click);
    assert!(!window.session().is_working() && !window.session().pace().turbo);
    assert_eq!(window.calculate("6"), "6.");
}

#[test]
fn a_text_field_keeps_keys_from_the_calculator_until_the_face_is_clicked() {
    let mut window = Window::new();
    window.click("Program");
    window.click("Editor");
    window.harness.get_by_role(egui::Role::MultilineTextInput).click();
    window.rest();
    window.burst(taps(&[Key::Num5, Key::Space, Key::Enter]));
    assert!(!window.session().is_working());
    let events = clicks(&window, "Key 1").into_iter().chain(taps(&[Key::Num2]));
    window.burst(events);
    window.settle();
    assert_eq!(window.tube(), "12.");
}

#[test]
fn a_screen_reader_can_press_a_key() {
    let mut window = Window::new();
    window.harness.get_by_label("Key 8").click_accesskit();
    window.settle();
    assert_eq!(window.tube(), "8.");
}

#[test]
fn a_tooltip_tells_what_the_key_does_on_this_model() {
    let mut window = Window::new();
    for (model, has_blue) in [(Device::Mk61, true), (Device::Mk54, false)] {
        window.request(Request::SetModel(model));
        window.harness.get_by_label("Key В↑").hover();
        window.harness.run_steps(60);
        assert!(window.shows("copy it up to Y") && window.shows("Bring back the last X") && window.shows("Keyboard"));
        assert_eq!([window.shows("A random number"), window.shows("Register e")], [has_blue; 2]);
    }
}

#[test]
fn the_tube_is_dark_while_computing_and_an_endless_loop_stops_at_either_pace() {
    let mut window = Window::new();
    window.open_text("1 + БП 00");
    window.calculate("2 F");
    window.click_keys("7");
    (0..15).for_each(|_| window.frame_after(Duration::from_millis(50)));
    assert_eq!(window.tube(), "");
    window.settle();
    for turbo in [false, true] {
        assert_eq!(window.session().pace().turbo, turbo);
        window.click_keys("В/О С/П");
        (0..20).for_each(|_| window.frame_after(Duration::from_millis(100)));
        assert_eq!(window.session().calculator().activity(), Activity::Running);
        assert_ne!(window.calculate("С/П"), "");
        window.burst(taps(&[Key::T]));
    }
}

#[test]
fn the_slider_runs_from_the_real_pace_to_flat_out() {
    let mut window = Window::new();
    let mut paces = Vec::new();
    for stop in [1.0, 11.0, 0.0] {
        window.harness.get_by_role(egui::Role::Slider).set_value_accesskit(stop);
        window.rest();
        let pace = window.session().pace();
        paces.push((pace.turbo, pace.limit));
    }
    assert_eq!(paces, [(true, Some(2.0)), (true, None), (false, None)]);
}

#[test]
fn a_pasted_number_lifts_the_stack_and_x_is_copied() {
    let mut window = Window::new();
    window.calculate("3");
    window.burst([Event::Paste(" −12,5\n".into())]);
    assert_eq!(window.calculate("×"), "-37.5");
    assert_eq!(copied(&mut window).as_deref(), Some("-37.5"));
}

#[test]
fn x_is_not_copied_while_a_game_hides_it() {
    let mut window = Window::new();
    window.click("Hunter");
    window.settle();
    window.click_keys("С/П");
    (0..10).for_each(|_| window.frame_after(Duration::from_millis(100)));
    assert_eq!(copied(&mut window), None);
    window.rest();
    assert!(window.shows("keeps X secret"));
}
