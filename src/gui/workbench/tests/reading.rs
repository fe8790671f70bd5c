//! Tips, the uses of registers and the Explain view.

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::FACTORIAL;
use crate::calculator::Engine;
use crate::gui::Request;
use crate::gui::testing::Window;
use crate::machine::Language;

#[test]
fn pointing_at_a_step_says_what_it_does() {
    let mut window = Window::with_listing(FACTORIAL);
    window.expect(&["00: Copies X into r0."]);
    window.harness.get_by_label_contains("04 F L0").hover();
    window.rest();
    window.expect(&["04: Carries on if r0 is 1. Otherwise takes 1 from it, and goes to 02."]);
    window.app().settings.language = Some(Language::Russian);
    window.rest();
    window.expect(&["04: Идёт дальше, если в r0 единица."]);
}

#[test]
fn a_register_shows_its_uses_and_takes_a_name_that_the_formulas_use() {
    let mut window = Window::with_listing(FACTORIAL);
    window.click("R0 = 0");
    window.expect(&["written at 00; read at 02; counts the loop at 04"]);
    window.enter_in("The register’s name", "n left");
    window.click("Explain");
    window.expect(&["00 n_left = x", "until n_left is counted down"]);
    assert_eq!(window.tube(), "0.");
    window.click("R5 = 0");
    window.expect(&["no step uses it"]);

    window.strike(Modifiers::NONE, Key::Escape);
    window.request(Request::OpenHunter);
    assert!(!window.shows("n_left"));
}

#[test]
fn the_formulas_and_the_flowchart_light_up_where_the_program_is() {
    let mut window = Window::with_listing(FACTORIAL);
    window.click("Explain");
    window.click("Breakpoint at 02–03");
    window.calculate("4 С/П");
    window.expect(&["▶ 02–03 x = x * r0"]);
    window.click("Flowchart");
    window.strike(Modifiers::NONE, Key::F11);
    window.strike(Modifiers::NONE, Key::F11);
    window.expect(&["▶ r0 counted down?"]);
}

#[test]
fn indirect_jumps_follow_keyed_addresses_and_what_a_run_has_seen() {
    let mut window = Window::with_listing("П8 КБП8 ИП1 С/П КБП7 Fπ С/П");
    window.click("Explain");
    window.expect(&["r7 has no preset", "the address in r8 is worked out"]);
    window.calculate("5 x→П 7 2 В/О С/П");
    window.expect(&["go to 05 (by r7)", "go to the address in r8 (02, …)"]);
}

#[test]
fn a_cartridge_is_explained_a_page_at_a_time() {
    let mut window = Window::at_the_bench(Engine::Builtin);
    window.open_listing(".page one\nИП1 2 × П2\n.goto two\n.page two\nИП2 Fx^2 С/П");
    window.click("Explain");
    window.expect(&["r2 = r1 * 2", ".goto"]);
    window.click("The next page");
    window.expect(&["stop, showing r2^2"]);
}

#[test]
fn the_flowchart_is_saved_as_svg() {
    let mut window = Window::with_listing(FACTORIAL);
    window.click("Explain");
    window.click("Save or copy the explanation");
    window.click("Save the flowchart…");
    let path = window.folder.path().join("chart");
    window.write_in("File name or path", "");
    window.strike(Modifiers::COMMAND, Key::A);
    window.enter_in("File name or path", path.to_str().unwrap());
    let svg = std::fs::read_to_string(path.with_extension("svg")).unwrap();
    assert!(svg.starts_with("<svg") && svg.contains("r0 counted down?"), "{svg}");
    assert!(window.app().settings.recent.iter().all(|recent| recent.extension().is_none_or(|kind| kind != "svg")));
}
