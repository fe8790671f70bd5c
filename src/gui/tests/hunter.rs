//! The hunter, played as a person plays it.

use std::collections::HashMap;
use std::time::Duration;

use super::Window;
use crate::calculator::Engine;
use crate::gui::{Panel, Request};
use crate::package::Options;
use crate::program::Program;

/// The beast is in sight, and the calculator is in turbo.
fn before_a_shot(engine: Engine) -> Window {
    let mut window = Window::launch(tempfile::tempdir().unwrap(), [460.0, 740.0], engine, None);
    window.request(Request::Open(Program::bundled("hunter").unwrap(), Options::default().with_seed(2)));
    window.request(Request::Hide(Panel::Game));
    window.click("Display");
    assert!(window.session().pace().turbo);
    window.settle();
    assert_eq!(window.calculate("1 /-/ В↑ 2 /-/ С/П"), "55555555.");
    window
}

/// Fires, and gives how long each mantissa stood on the tube before the program stopped.
fn watch_a_shot(window: &mut Window, frames_a_second: u32) -> HashMap<String, Duration> {
    let (frame, mut seen) = (Duration::from_secs(1) / frames_a_second, HashMap::new());
    assert_eq!(window.calculate("0"), "0.");
    window.click_keys("С/П");
    while window.session().is_working() {
        let mantissa = window.tube().replace('.', "").split(' ').next().unwrap_or_default().to_owned();
        *seen.entry(mantissa).or_default() += frame;
        window.frame_after(frame);
    }
    seen.retain(|mantissa, _| !["", "0"].contains(&mantissa.as_str()));
    seen
}

fn shoot_in_real_time(engine: Engine, frames_a_second: u32) {
    let mut window = before_a_shot(engine);
    window.click("Display");
    assert!(!window.session().pace().turbo);
    let seen = watch_a_shot(&mut window, frames_a_second);
    let (number, time) = seen.iter().max_by_key(|&(_, time)| time).unwrap();
    assert!(*time > Duration::from_millis(1_200), "{seen:?}");

    assert_eq!(window.tube(), "10.", "the cartridges");
    let keys: String = number.chars().flat_map(|digit| [digit, ' ']).collect();
    assert_eq!(window.calculate(&format!("{keys} С/П")), "0.", "a hit, after {seen:?}");
}

#[test]
fn a_shot_is_read_from_the_tube_in_real_time() {
    shoot_in_real_time(Engine::Builtin, 30);
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn a_shot_is_read_from_the_tube_on_the_chips() {
    shoot_in_real_time(crate::testing::chips(), 60);
}

#[test]
fn turbo_shows_nothing_of_the_number_even_at_its_slowest() {
    let mut window = before_a_shot(Engine::Builtin);
    let pace = window.session().pace();
    window.session().set_pace(crate::host::Pace { limit: Some(2.0), ..pace });
    assert_eq!(watch_a_shot(&mut window, 30), HashMap::new());
}

#[test]
fn the_hunter_is_one_click_away_with_its_panel() {
    let mut window = Window::new();
    window.click("Hunter");
    window.settle();
    assert_eq!(window.app().settings.panels, [Panel::Game]);
    assert!(window.shows("Cartridges") && window.session().loaded().unwrap().at_stop);
}
