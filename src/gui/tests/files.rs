//! Opening, exporting and saving.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use egui::{Event, Key};
use egui_kittest::kittest::Queryable;

use super::{Window, taps};
use crate::calculator::Engine;
use crate::formats::{Export, parse_keys};
use crate::gui::Request;
use crate::host::Session;
use crate::machine::{Cycles, Language, Model};
use crate::package::Options;
use crate::program::Program;

const SQUARE: &str = "Fx^2 С/П";
const SQUARE_STEPS: [u8; 2] = [0x22, 0x50];

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|cause| cause.to_string())
    }
}

impl Window {
    pub(super) fn write(&self, name: &str, contents: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    pub(super) fn drop_file(&mut self, path: PathBuf) {
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(path)));
        self.rest();
    }
}

#[test]
fn the_dialog_browses_to_a_file_which_then_is_among_the_recent() {
    let mut window = Window::new();
    window.write("старые/square.txt", SQUARE);
    window.menu(&["File", "Open…"]);
    window.enter_text(&window.folder.path().display().to_string());
    for name in ["старые/", "square.txt", "Open"] {
        window.click(name);
    }
    assert_eq!(window.calculate("7 В/О С/П"), "49.");

    window.open_text("1 + С/П");
    assert_eq!(window.steps(), [0x01, 0x10, 0x50]);
    window.menu(&["File", "Recent files", "square.txt"]);
    assert_eq!(window.steps(), SQUARE_STEPS);
}

#[test]
fn a_file_that_cannot_be_read_says_why_in_the_users_language_and_changes_nothing() {
    let mut window = Window::new();
    window.open_text(SQUARE);
    window.calculate("4 2");
    window.app().settings.language = Some(Language::Russian);
    let (bad, good) = (window.write("bad.json", "{\n  nonsense }"), window.write("good.txt", "Fπ С/П"));
    window.command(Key::O);
    window.enter_text(bad.to_str().unwrap());
    assert!(window.shows("bad.json:2:3: ошибка") && window.shows("^"));
    assert_eq!((window.steps(), window.tube()), (SQUARE_STEPS.to_vec(), "42.".to_owned()));
    assert!(window.app().settings.recent.is_empty());

    window.burst(taps(&[Key::Enter]));
    window.enter_text(good.to_str().unwrap());
    assert_eq!(window.steps(), [0x20, 0x50]);
    assert!(!window.session().is_working(), "Enter did not reach the calculator");
}

#[test]
fn a_dropped_file_shows_its_warnings_and_the_load_can_be_undone() {
    let mut window = Window::new();
    window.calculate("F ВП 7 F /-/");
    window.drop_file(window.write("gap.txt", "00. Fx^2\n02. С/П"));
    assert!(window.shows("Opened, with warnings"));
    window.click("OK");
    assert_eq!(window.steps(), [0x22, 0x00, 0x50]);
    window.command(Key::Z);
    assert_eq!(window.steps(), [0x07]);
}

#[test]
fn the_command_line_opens_a_program_or_says_why_not() {
    let launch = |name| Window::launch(tempfile::tempdir().unwrap(), [1024.0, 700.0], Engine::Builtin, Some(name));
    assert_eq!(launch("hunter").session().loaded().unwrap().program.name(), "hunter");
    assert!(launch("no-such-game").shows("no such file or bundled program"));
}

#[test]
fn a_listing_goes_into_the_chosen_model_and_a_package_into_its_own() {
    let mut window = Window::new();
    window.menu(&["Calculator", "MK-54"]);
    window.open_text(SQUARE);
    assert_eq!(window.session().calculator().model(), Model::Mk54);
    window.click("Hunter");
    assert_eq!(window.session().calculator().model(), Model::Mk61);
}

#[test]
fn each_format_is_exported_and_reads_back() {
    let engine = if cfg!(has_rom) { crate::testing::chips() } else { Engine::Builtin };
    let mut window = Window::launch(tempfile::tempdir().unwrap(), [1024.0, 700.0], engine.clone(), None);
    window.open_text(SQUARE);
    for format in Export::ALL.into_iter().filter(|&format| format != Export::Android || cfg!(has_rom)) {
        let path = window.folder.path().join(format.name());
        window.command(Key::E);
        window.click("Format");
        window.click(format.title().get(Language::English));
        window.click("File name or path");
        window.enter_text(path.to_str().unwrap());
        let written = path.with_extension(format.extension());
        let calculator = if format == Export::Keys {
            let mut fresh = Session::new(Model::Mk61, &engine);
            fresh.type_actions(parse_keys("keys", &fs::read_to_string(written).unwrap()).unwrap());
            assert!(fresh.finish(Cycles(1_000_000)));
            fresh.calculator().clone()
        } else {
            Program::open(written).unwrap().load(&engine, &Options::default()).unwrap()
        };
        assert_eq!(calculator.memory().program[..2], SQUARE_STEPS, "{}", format.name());
    }
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn an_export_in_the_middle_of_a_step_holds_the_right_program() {
    let mut window = Window::launch(tempfile::tempdir().unwrap(), [460.0, 740.0], crate::testing::chips(), None);
    window.open_text("1 + БП 00");
    window.click_keys("С/П");
    let path = window.folder.path().join("loop.txt");
    for _ in 0..30 {
        window.app().requests.push(Request::Export(Export::Listing, path.clone()));
        window.frame_after(Duration::from_millis(47));
        let exported = Program::open(&path).unwrap().load(&Engine::Builtin, &Options::default()).unwrap();
        assert_eq!(exported.memory().program[..4], [0x01, 0x10, 0x51, 0x00]);
    }
}

#[test]
fn an_export_asks_before_it_overwrites() {
    let mut window = Window::new();
    let path = window.write("mine.mk61", "precious");
    window.command(Key::E);
    window.enter_text(path.to_str().unwrap());
    window.click("Keep it");
    assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
    window.click("Export");
    window.click("Replace");
    assert!(Program::open(&path).is_ok() && !window.app().dialogs.is_open());
}

#[test]
fn in_the_editor_the_save_shortcut_writes_the_listing_to_the_library() {
    let mut window = Window::new();
    window.click("Program");
    window.click("Editor");
    window.harness.get_by_role(egui::Role::MultilineTextInput).click();
    window.rest();
    window.command(Key::A);
    window.burst([Event::Text(SQUARE.into())]);
    window.command(Key::S);
    window.enter_text("square");
    assert_eq!(fs::read_to_string(window.app().home.programs().join("square.mk61")).unwrap().trim(), SQUARE);
}

#[test]
fn a_named_save_is_made_replaced_restored_and_deleted() {
    let mut window = Window::new();
    for keys in ["1", "2"] {
        window.calculate(keys);
        window.command(Key::S);
        window.enter_text("полёт");
    }
    window.click("Replace");
    window.calculate("Cx");
    window.command(Key::S);
    window.click("Restore: полёт");
    assert_eq!(window.tube(), "12.");

    window.command(Key::S);
    window.enter_text("a/b");
    assert!(window.shows("a save's name has"));
    window.click("OK");
    window.click("Delete: полёт");
    window.click("Delete");
    assert!(window.shows("Nothing has been saved yet"));
}

#[test]
fn an_export_says_beforehand_what_it_leaves_out_and_a_package_keeps_the_rest() {
    let mut window = Window::new();
    window.request(Request::Open(Program::bundled("quadratic").unwrap(), Options::default()));
    window.command(Key::E);
    assert!(window.shows("comments and names") && window.shows("examples are left out"));
    let path = window.folder.path().join("copy.json");
    window.request(Request::Export(Export::Package, path.clone()));
    let copy = Program::open(&path).unwrap();
    assert_eq!(copy.source(), Program::bundled("quadratic").unwrap().source());
    assert_eq!(copy.package().unwrap().manifest.examples.len(), 3);
}
