//! Walks every panel, dialog, menu and game on each phone. A new one needs a line in one of these tests.

use std::time::Duration;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, TouchPhase, vec2};
use egui_kittest::kittest::Queryable;

use super::{Window, taps};
use crate::calculator::Engine;
use crate::gui::dock::pages;
use crate::gui::request::Carried;
use crate::gui::{Decision, Page, Panel, Question, Request, Starting};
use crate::host::collections::{Collections, Name};
use crate::machine::{Device, Language};
use crate::package::Options;
use crate::program::{Program, bundled};
use crate::set_up::SetUp;
use crate::testing::server::Server;

/// Scenes are set up in a large English window, and then looked at on the phones.
struct Walk {
    window: Window,
    faults: Vec<String>,
}

impl Walk {
    fn new() -> Self {
        Self { window: Window::with_size(1024.0, 1400.0), faults: Vec::new() }
    }

    fn note(&mut self, scene: &str, faults: Vec<String>) {
        self.faults.extend(faults.into_iter().map(|fault| format!("{scene}: {fault}")));
    }

    fn look(&mut self, scene: &str) {
        let faults = self.window.misfits_on_phones();
        self.note(scene, faults);
    }

    fn look_after(&mut self, request: Request, scene: &str) {
        self.window.request(request);
        self.look(scene);
    }

    fn look_after_click(&mut self, name: &str) {
        self.window.click(name);
        self.look(name);
    }

    fn look_at_dialog(&mut self, request: Request, scene: &str) {
        self.window.request(request);
        assert!(self.window.app().dialogs.is_open(), "{scene}");
        self.look(scene);
        self.window.burst(taps(&[Key::Escape]));
    }

    /// For what another thread does.
    fn wait_until(&mut self, is_done: impl Fn(&mut Window) -> bool) {
        let has_come = (0..3_000).any(|_| {
            std::thread::sleep(Duration::from_millis(20));
            self.window.harness.step();
            is_done(&mut self.window)
        });
        assert!(has_come);
    }

    /// Leaves the notice of the opening behind.
    fn open(&mut self, name: &str, options: Options) {
        self.window.request(Request::Open(Program::bundled(name).unwrap(), options));
        self.window.settle();
        self.window.frame_after(Duration::from_secs(10));
    }

    /// The board, the prompt and the controls must be in view together.
    fn look_at_turn(&mut self, scene: &str) {
        let faults = self.window.on_every_phone(|window| {
            let (language, board) = (window.app().words.language(), window.app().words.get("game-board"));
            let (view, screen) = (window.session().game().unwrap().view(language), window.screen());
            let prompt = view.touch_prompt.as_ref().or(view.prompt.as_ref());
            let last_word = prompt.and_then(|prompt| prompt.split(['*', '`', ' ']).rfind(|word| word.len() > 1));
            let mut wanted: Vec<&str> = last_word.into_iter().collect();
            wanted.extend((!view.marks.is_empty()).then_some(board.as_str()));
            for offer in view.offers.iter().filter(|offer| offer.is_shown() && !offer.steers) {
                wanted.push(offer.pad.iter().flatten().last().map_or(&offer.caption, |button| &button.label));
            }
            let hidden = wanted.into_iter().filter(|words| screen.in_view(words).is_none());
            hidden.map(|words| format!("“{words}” is not in view")).take(2).chain(screen.misfits()).collect()
        });
        self.note(scene, faults);
    }

    fn end(self) {
        assert!(self.faults.is_empty(), "\n{}", self.faults.join("\n"));
    }
}

#[test]
fn the_walk_notices_what_is_cut_off_and_not_what_scrolls() {
    let mut window = Window::with_size(360.0, 600.0);
    window.request(Request::ShowHelp(Page::Shortcuts));
    assert!(window.shows("F11") && window.screen().in_view("F11").is_none() && window.screen().misfits().is_empty());
    window.request(Request::Ask(Question::Settings));
    window.harness.set_size(vec2(60.0, 600.0));
    window.rest();
    assert!(window.screen().misfits().iter().any(|fault| fault.contains("out of reach sideways")));
}

#[test]
fn every_panel_fits() {
    let mut walk = Walk::new();
    walk.look("the keys");
    walk.open("primes", Options::default());
    for panel in Panel::ALL {
        walk.window.request(Request::Show(panel));
        walk.wait_until(|window| !window.app().play.is_scanning());
        walk.look(&format!("{panel:?}"));
    }
    walk.window.request(Request::Show(Panel::Library));
    walk.look_after_click("Collections");
    for page in [Page::Shortcuts, Page::About] {
        walk.look_after(Request::ShowHelp(page), &format!("{page:?}"));
    }
    walk.window.request(Request::Show(Panel::Program));
    walk.look_after_click("Editor");
    walk.look_after_click("Explain");
    walk.look_after(Request::OpenHunter, "a notice");
    walk.look_after(Request::ToggleCompact, "the calculator alone");
    walk.end();
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn the_panels_fit_with_python_on_the_chips() {
    let mut walk = Walk::new();
    walk.window.session().set_engine(Engine::Chips(crate::testing::rom()));
    walk.open("pig", Options::default().with_seed(1));
    for panel in [Panel::Chips, Panel::Debugger, Panel::Program, Panel::Registers] {
        walk.look_after(Request::Show(panel), &format!("{panel:?}"));
    }
    // Beside the steps, a line of the source may be cut short. The editor has all of it.
    walk.faults
        .retain(|fault| !fault.strip_prefix("Program: “").is_some_and(|text| text.starts_with(char::is_numeric)));
    walk.look_after_click("Variables");
    walk.end();
}

#[test]
fn the_mk52_its_eeprom_and_the_tape_fit() {
    let mut walk = Walk::new();
    walk.window.request(Request::SetModel(Device::Mk52));
    walk.window.calculate("F ВП 1 + С/П F /-/ 1 2 В↑ 7 ×");
    walk.look("the keys");
    walk.look_after(Request::Show(Panel::Tape), "the tape");
    walk.window.request(Request::Show(Panel::Eeprom));
    walk.window.click("Store the program");
    walk.window.settle();
    walk.look("the EEPROM");
    walk.end();
}

#[test]
fn a_lesson_fits_above_the_keys() {
    let mut walk = Walk { window: Window::with_size(390.0, 1400.0), faults: Vec::new() };
    walk.window.request(Request::ShowHelp(Page::Lesson));
    walk.look_after_click("To the keys");
    walk.end();
}

#[test]
fn pythons_console_fits() {
    let mut walk = Walk::new();
    let program = Program::read("hello.py", b"name = input('What is your name? ')\nprint('Hello,', name)\n").unwrap();
    walk.window.request(Request::Open(program, Options::default()));
    walk.window.settle();
    walk.look("in the Game panel");
    walk.window.request(Request::Show(Panel::Program));
    walk.look_after_click("Editor");
    walk.end();
}

#[test]
fn every_dialog_fits() {
    use Question::*;
    let mut walk = Walk::new();
    walk.open("primes", Options::default());
    let home = walk.window.app().home.clone();
    crate::host::saves::save(&home, "Before the long run", &walk.window.session().saved_state()).unwrap();
    for question in [
        Open,
        OpenSteps,
        Keys,
        Saves,
        Export,
        SaveListing,
        SaveChart,
        Settings,
        Rom,
        RomFile,
        OpenEeprom,
        ExportEeprom,
        OpenBrp,
        BackUp,
        RestoreBackup,
    ] {
        walk.look_at_dialog(Request::Ask(question), &format!("{question:?}"));
    }
    let fault =
        Program::read("wrong.json", br#"{"version": 1, "a field that no package has ever had": 2}"#).err().unwrap();
    let starting = Starting {
        program: Program::bundled("primes").unwrap(),
        set_up: SetUp::read("## Регистры\n\n- 7 хП0; жизни (3) хП4."),
        answers: vec![String::new()],
        presses_start: true,
        carried: Carried::Calculator,
        keeps: true,
    };
    walk.look_at_dialog(Request::Decide(Decision::Start(Box::new(starting))), "a set-up");
    walk.look_at_dialog(Request::Report(fault.clone()), "an error");
    walk.look_at_dialog(Request::Decide(Decision::Pasted("10 хП2; Сх хП5;".into())), "pasted keys");
    walk.look_at_dialog(Request::Decide(Decision::Restore(home.autosave_file())), "a session set aside");
    walk.look_at_dialog(Request::Decide(Decision::QuitUnsaved(fault)), "unsaved work");

    let server = Server::of_files(&[]);
    walk.window.app().collections = Collections::at(&home, &server.url);
    walk.window.request(Request::StartNamed(Name::parse("mkpro:action/duel").unwrap().unwrap()));
    let try_again = walk.window.app().words.get("fetch-again");
    walk.wait_until(|window| window.shows(&try_again));
    walk.look("a failed download");
    walk.end();
}

#[test]
fn every_menu_fits() {
    let mut walk = Walk::new();
    walk.open("primes", Options::default());
    let faults = walk.window.on_every_phone(|window| {
        let mut faults = Vec::new();
        for menu in ["page-more", "menu-file", "menu-calculator", "menu-view", "menu-help"] {
            let path = if pages::is_cramped(&window.harness.ctx) { vec!["page-menu", menu] } else { vec![menu] };
            for id in path
                .into_iter()
                .filter(|_| menu != "page-more" || !pages::is_cramped(&window.harness.ctx))
                .collect::<Vec<_>>()
            {
                let name = window.app().words.get(id);
                window.harness.get_all_by_label(&name).last().unwrap().click_accesskit();
                window.rest();
            }
            faults.extend(window.screen().misfits());
            egui::Popup::close_all(&window.harness.ctx);
            window.rest();
        }
        faults
    });
    walk.note("a menu", faults);
    walk.end();
}

#[test]
fn on_a_desktop_the_hunters_key_and_its_real_time_switch_are_in_view_with_its_pad() {
    for (size, language) in [([830.0, 740.0], Language::English), ([900.0, 600.0], Language::Russian)] {
        let mut window = Window::with_size(size[0], size[1]);
        window.app().settings.language = Some(language);
        window.request(Request::Open(Program::bundled("hunter").unwrap(), Options::default().with_seed(2)));
        window.settle();
        let (switch, screen) = (window.app().words.get("game-real-time-automatic"), window.screen());
        assert!(screen.in_view(&switch).is_some() && screen.in_view("↘↘").is_some(), "{size:?}");
        let last_of_key = window.session().game().unwrap().view(language).marks.pop().unwrap().name.unwrap();
        assert!(screen.in_view(&last_of_key).is_some(), "{size:?}");
        assert_eq!(screen.misfits(), [""; 0]);
    }
}

#[test]
fn every_small_game_fits() {
    let mut walk = Walk::new();
    for name in bundled::names().into_iter().filter(|&name| name != "scrabble") {
        walk.open(name, Options::default().with_seed(2));
        walk.look_at_turn(name);
    }
    walk.open("hunter", Options::default().with_seed(5));
    walk.look_at_turn("the hunter's shot");
    walk.look_after_click("New game…");
    walk.look_after_click("Manual");
    walk.end();
}

#[test]
fn scrabble_fits_at_every_stop_of_a_turn() {
    let mut walk = Walk::new();
    walk.open(
        "scrabble",
        Options::default().with_seed(1).with_setting("player2", "person").with_setting("language", "ru"),
    );
    walk.look_at_turn("the hand-over");
    for command in ["show", "play H8 across RACK", "accept"] {
        let rack = walk.window.session().game().unwrap().view(Default::default()).rack;
        let line = command.replace("RACK", &rack.iter().map(|tile| tile.letter).collect::<String>().replace('?', "Ы"));
        let keys = walk.window.session().game().unwrap().command(&line).unwrap().unwrap();
        walk.window.session().make_move(keys);
        walk.window.settle();
        if let Some(cover) = walk.window.harness.query_by_label_contains("Show the rack of") {
            cover.click_accesskit();
            walk.window.rest();
        }
        walk.look_at_turn(command);
    }
    walk.look_after_click("New game…");
    walk.end();
}

impl Window {
    /// A finger comes down on the first point, moves through the others and lifts.
    fn stroke_through(&mut self, points: &[Pos2]) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        for (index, &point) in points.iter().enumerate() {
            self.touch(if index == 0 { TouchPhase::Start } else { TouchPhase::Move }, point);
            let events = [Event::PointerMoved(point)].into_iter().chain((index == 0).then(|| button(point, true)));
            self.harness.input_mut().events.extend(events);
            self.harness.step();
        }
        let last = points[points.len() - 1];
        self.touch(TouchPhase::End, last);
        self.burst([button(last, false), Event::PointerGone]);
    }

    fn tap_on(&mut self, name: &str) {
        let middle = self.harness.get_by_label(name).rect().center();
        self.stroke_through(&[middle]);
    }

    fn editors_field(&self) -> egui_kittest::Node<'_> {
        self.harness.get_by_role(Role::MultilineTextInput)
    }
}

#[test]
fn a_tap_leads_back_from_the_calculator_alone() {
    for size in [[360.0, 600.0], [844.0, 340.0]] {
        let mut window = Window::with_size(size[0], size[1]);
        window.request(Request::ToggleCompact);
        window.tap_on("Key 5");
        window.tap_on("Show the menus and panels");
        assert!(!window.app().settings.compact);
    }
}

#[test]
fn a_swipe_scrolls_the_editor_and_undo_brings_back_what_a_key_erased() {
    let mut window = Window::with_size(360.0, 600.0);
    window.request(Request::OpenHunter);
    window.request(Request::Show(Panel::Program));
    window.click("Editor");
    let (text, top) = (window.editors_field().value().unwrap(), window.editors_field().rect().top());
    window.stroke_through(&[Pos2::new(200.0, 250.0)]);
    assert!(window.editors_field().is_focused());
    window.stroke_through(&[0.0, 20.0, 60.0, 120.0, 180.0].map(|up| Pos2::new(200.0, 420.0 - up)));
    assert!(window.editors_field().rect().top() < top - 100.0);
    window.burst([Event::Text("#".to_owned())]);
    assert_eq!(window.editors_field().value().unwrap().len(), text.len() + 1);

    window.command(Key::A);
    window.burst([Event::Text("oops".to_owned())]);
    window.tap_on("Undo the typing");
    assert_eq!(window.editors_field().value().unwrap(), text);
    window.tap_on("Redo the typing");
    assert_eq!(window.editors_field().value().unwrap(), "oops");
}

#[test]
fn a_tap_on_scrabbles_board_makes_its_squares_large_enough_for_a_finger() {
    let mut window = Window::with_size(360.0, 600.0);
    let options = Options::default().with_seed(1).with_setting("player2", "none");
    window.request(Request::Open(Program::bundled("scrabble").unwrap(), options));
    window.settle();
    let centre = window.harness.get_by_label("Board").rect().center();
    window.stroke_through(&[centre]);
    // One square to the left, if a square is now 32 points.
    window.stroke_through(&[centre - vec2(42.0, 0.0)]);
    for tile in 0..2 {
        let is_plain = |node: &egui_kittest::Node| !format!("{node:?}").contains("Tile ?");
        let tiles = window.harness.get_all_by_label_contains("Tile ").filter(is_plain);
        let middle = tiles.map(|node| node.rect().center()).nth(tile).unwrap();
        window.stroke_through(&[middle]);
    }
    window.tap_on("Play");
    window.settle();
    let view = window.session().game().unwrap().view(Default::default());
    let laid: Vec<_> = view.marks.iter().filter(|mark| mark.is_private).map(|mark| mark.offset).collect();
    assert_eq!(laid, [[6.0, 7.0], [7.0, 7.0]]);
}

#[test]
fn a_replaced_game_is_named_in_the_windows_language() {
    let mut window = Window::new();
    window.request(Request::OpenHunter);
    window.calculate("1 С/П");
    window.open_text("1\nС/П");
    window.autosave();
    window.app().settings.language = Some(Language::Russian);
    window.request(Request::Ask(Question::Saves));
    assert!(window.shows("Охота на медведя"));
}
