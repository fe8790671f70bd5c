//! Programs with pages and words.

use crate::gui::testing::Window;

const PAGED: &str = ".words total 1\n.words squares = 1 4 9\n.call add\nС/П\n\
    .page far\nadd: .fetch squares[x]\n.store total\n.return\n";

#[test]
fn the_window_shows_the_page_the_requests_and_the_words() {
    let mut window = Window::with_listing(PAGED);
    window.expect(&["Cartridge, page 0", "00 .call add"]);
    window.click("The next page");
    window.click("02 .return");
    window.calculate("2 С/П");
    window.expect(&["Cartridge, page 1", "Breakpoint before 1:02 (.return)", "1:00 .fetch squares[x]: 9"]);
    window.click("Words");
    window.click("squares = [1, 4, 9]");
    window.expect(&["total = 9", "[2] = 9", "add, 1:02", "(top level), 0:00"]);
    window.click("Editor");
    window.expect(&["Needs a cartridge: 5 steps against 105, pages: 2", "in the calculator"]);
}

#[test]
fn a_bad_index_is_explained_until_the_next_key() {
    let mut window = Window::with_listing(PAGED);
    assert_eq!(window.calculate("3 С/П"), "EГГ0Г");
    window.expect(&["Line 6: "]);
    window.click("Details");
    window.expect(&["test:6: error", "squares"]);
    window.click("OK");
    window.calculate("Cx");
    assert!(!window.shows("Line 6"));
}
