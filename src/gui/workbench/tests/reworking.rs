//! Mending, rearranging and shrinking a listing.

use std::time::Duration;

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::FACTORIAL;
use crate::calculator::Engine;
use crate::gui::Request;
use crate::gui::testing::Window;

impl Window {
    fn choose_at_step(&mut self, step: &str, item: &str) {
        self.harness.get_by_label_contains(step).click_secondary();
        self.rest();
        self.click(item);
    }

    fn cells(&self, count: usize) -> Vec<u8> {
        self.session().calculator().memory().program[..count].to_vec()
    }

    /// The search has a thread of its own.
    fn wait_for_suggestions(&mut self) {
        for _ in 0..6_000 {
            if !self.shows("Looking for shorter steps") {
                return self.rest();
            }
            std::thread::sleep(Duration::from_millis(10));
            self.harness.step();
        }
        panic!("the search never ended");
    }
}

#[test]
fn a_step_is_inserted_deleted_and_moved_from_the_list_and_the_jumps_follow() {
    let mut window = Window::with_listing("00. П0\n01. 1 ; start\n02. ИП0\n03. ×\n04. FL0\n05. 02\n06. С/П\n");
    window.choose_at_step("01 1", "Insert steps…");
    window.enter_in("The steps to insert", "Fπ КНОП");
    assert_eq!(window.cells(9), [0x40, 0x20, 0x54, 1, 0x60, 0x12, 0x5D, 0x04, 0x50]);
    assert_eq!(window.calculate("5 С/П"), "120.");
    assert!(window.listing().contains("; start"));

    window.choose_at_step("02 К НОП", "Delete steps…");
    window.click("Delete");
    window.choose_at_step("01 F π", "Move steps…");
    window.enter_in("Put before step", "07");
    assert_eq!(window.cells(8), [0x40, 1, 0x60, 0x12, 0x5D, 0x02, 0x20, 0x50]);
}

#[test]
fn undoing_a_rearrangement_takes_the_text_back_too() {
    let mut window = Window::with_listing(FACTORIAL);
    window.choose_at_step("01 1", "Insert steps…");
    window.enter_in("The steps to insert", "Fπ");
    let changed = window.listing();
    window.request(Request::Undo);
    assert_eq!((window.listing().as_str(), window.cells(2)), (FACTORIAL, vec![0x40, 1]));
    window.request(Request::Redo);
    assert_eq!(window.listing(), changed);
    window.request(Request::Undo);
    window.choose_at_step("01 1", "Delete steps…");
    window.click("Delete");
    assert_eq!(window.cells(2), [0x40, 0x60]);
}

#[test]
fn a_target_that_cannot_follow_is_named_before_anything_changes() {
    let mut window = Window::with_listing("2 × П7 КБП7 Fπ С/П");
    window.choose_at_step("04 F π", "Insert steps…");
    window.enter_in("The steps to insert", "Сx");
    window.expect(&["the address in r7 (jump at 03) is computed"]);
    assert_eq!(window.cells(5)[4], 0x20);
    window.click("Change it anyway");
    assert_eq!(window.cells(5)[4], 0x0D);
}

#[test]
fn an_address_that_was_keyed_into_a_register_follows_too() {
    let mut window = Window::with_listing("КБП7 Сx С/П Fπ С/П");
    window.calculate("3 x→П 7");
    window.choose_at_step("02 С/П", "Insert steps…");
    window.enter_in("The steps to insert", "1");
    window.expect(&["r7 is set to 3 outside the listing, and must now be 4"]);
    window.click("Change it anyway");
    assert_eq!(window.calculate("С/П"), "3.1415926");
}

#[test]
fn a_listing_that_grows_too_long_goes_to_the_editor_and_leaves_the_calculator_alone() {
    let mut window = Window::with_listing(&format!("Сx\n{}С/П", "Fsin\n".repeat(103)));
    window.choose_at_step("01 F sin", "Insert steps…");
    window.enter_in("The steps to insert", "Fπ Fπ");
    window.expect(&["too long by 2"]);
    assert_eq!(window.cells(2), [0x0D, 0x1C]);
}

#[test]
fn unloaded_edits_are_not_rearranged_from_the_list() {
    let mut window = Window::with_listing(FACTORIAL);
    window.click("Editor");
    window.write_in("Listing", "Fπ");
    window.click("Steps");
    window.choose_at_step("01 1", "Delete steps…");
    window.expect(&["The editor’s text does not give these steps."]);
}

#[test]
fn typing_a_step_into_a_listing_with_addresses_offers_to_move_them() {
    let mut window = Window::with_listing("Fx<0 03 /-/ С/П");
    window.click("Editor");
    window.write_in("Listing", "");
    window.strike(Modifiers::NONE, Key::Home);
    for letter in ["F", "π", " "] {
        window.write_in("Listing", letter);
    }
    window.click("Make them follow");
    window.strike(Modifiers::COMMAND, Key::Enter);
    assert_eq!(window.cells(5), [0x20, 0x5C, 0x04, 0x0B, 0x50]);
    assert!(!window.shows("Make them follow"));
}

#[test]
fn a_refused_file_opens_in_the_editor_and_loads_once_it_is_mended() {
    let mut window = Window::with_listing(FACTORIAL);
    let path = window.folder.path().join("bad.txt");
    std::fs::write(&path, "ИП1 Fsinn\nС/П Пъ\n").unwrap();
    window.request(Request::OpenFile(path.clone()));
    window.expect(&["bad.txt was not loaded", "Line 1: ", "Line 2: "]);
    assert_eq!((window.cells(1), window.app().dialogs.is_open()), (vec![0x40], false));

    window.write_in("Listing", "");
    window.strike(Modifiers::COMMAND, Key::A);
    window.write_in("Listing", "Fπ С/П");
    window.strike(Modifiers::COMMAND, Key::S);
    window.strike(Modifiers::COMMAND, Key::Enter);
    assert!(std::fs::read_to_string(&path).unwrap().contains("Fπ С/П"));

    std::fs::write(&path, "Fsin\n".repeat(108)).unwrap();
    window.request(Request::OpenFile(path));
    window.expect(&["Line 106: ", "too long by 3"]);
}

#[test]
fn a_refused_file_does_not_push_unsaved_edits_out() {
    let mut window = Window::at_the_bench(Engine::Builtin);
    window.click("Editor");
    window.write_in("Listing", "Fπ С/П");
    let path = window.folder.path().join("bad.txt");
    std::fs::write(&path, "ИП1 Fsinn\nС/П\n").unwrap();
    window.request(Request::OpenFile(path));
    assert_eq!(window.listing(), "Fπ С/П");
    window.click("Replace the listing");
    assert_eq!(window.listing(), "ИП1 Fsinn\nС/П\n");
}

#[test]
fn a_pasted_listing_with_a_fault_goes_to_the_editor() {
    let mut window = Window::at_the_bench(Engine::Builtin);
    window.request(Request::Paste("00. Fπ\n01. Fsinn\n02. С/П".into()));
    window.expect(&["The pasted text was not loaded", "Line 2: "]);
}

#[test]
fn all_of_a_texts_faults_are_listed() {
    let mut window = Window::at_the_bench(Engine::Builtin);
    window.click("Editor");
    window.write_in("Listing", "ИП1 Fsinn\nБП nowhere\nС/П Пъ");
    window.expect(&["Line 1: ", "Line 2: ", "Line 3: "]);
}

#[test]
fn suggestions_are_applied_to_the_text_one_by_one_or_together() {
    let mut window = Window::with_listing("ИП1 В↑ 5 + ; add\nБП next\nnext: КНОП С/П\n");
    window.click("Editor");
    window.click("Shrink");
    window.wait_for_suggestions();
    window.expect(&["04–05: this jump leads to the next step", "Apply all, and save 4"]);
    window.click("Rewrite 01, and save 1");
    assert_eq!(window.listing(), "ИП1 5 + ; add\nБП next\nnext: КНОП С/П\n");
    window.wait_for_suggestions();
    window.click("Apply all, and save 3");
    window.wait_for_suggestions();
    window.expect(&["Nothing shorter was found.", "4 steps, 101 left"]);
}
