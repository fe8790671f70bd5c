//! Work survives a kill, a load, a second window and a full disk.

use std::fs;
use std::time::Duration;

use egui::{Key, ViewportCommand, ViewportId};

use super::{Window, taps};
use crate::gui::{Panel, Request};
use crate::host::Home;
use crate::machine::Activity;

const KEYED_IN: &str = "F ВП F × С/П F /-/";
const KEYED_STEPS: [u8; 2] = [0x22, 0x50];

impl Window {
    /// Gives whether the window then asked the system to close it.
    fn closes_after(&mut self, request: Request) -> bool {
        self.app().requests.push(request);
        self.harness.step();
        let closes =
            self.harness.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::Close);
        self.rest();
        closes
    }
}

#[test]
fn a_killed_window_comes_back_as_it_was_even_in_mid_run() {
    let mut window = Window::new();
    window.open_text("1 + БП 00");
    window.request(Request::Show(Panel::Registers));
    window.menu(&["View", "Language", "Русский"]);
    window.click_keys("С/П");
    (0..35).for_each(|_| window.frame_after(Duration::from_millis(100)));

    let mut window = window.killed_and_restarted(None);
    assert_eq!(window.session().calculator().activity(), Activity::Running);
    assert_eq!(window.steps(), [0x01, 0x10, 0x51]);
    assert_eq!(window.app().settings.panels, [Panel::Registers]);
    assert!(window.shows("Калькулятор"));
}

#[test]
fn damaged_files_of_its_own_are_reported_at_the_start() {
    let window = Window::new();
    window.write("settings.json", "{\"version\": 99}");
    window.write("autosave.json", "{\"version\"");
    let window = window.killed_and_restarted(None);
    assert!(window.shows("settings.unread-1.json") && window.shows("autosave.unread-1.json"));
}

#[test]
fn a_keyed_in_program_that_a_load_replaced_is_there_after_a_restart() {
    let mut window = Window::new();
    window.calculate(KEYED_IN);
    window.autosave();
    let mut window = window.killed_and_restarted(Some("hunter"));
    window.settle();
    window.autosave();

    let mut window = window.killed_and_restarted(None);
    assert_eq!(window.session().loaded().unwrap().program.name(), "hunter");
    window.command(Key::S);
    window.click("Restore: Keyed in by hand");
    assert_eq!(window.steps(), KEYED_STEPS);
    assert!(window.app().settings.recent.is_empty());
}

#[test]
fn another_windows_work_can_be_opened() {
    let mut window = Window::new();
    window.calculate(KEYED_IN);
    window.autosave();
    fs::rename(window.app().home.autosave_file(), window.folder.path().join("autosave-2.json")).unwrap();
    let mut window = window.killed_and_restarted(None);
    window.command(Key::S);
    window.click("Restore: Window 2");
    assert_eq!(window.steps(), KEYED_STEPS);
}

#[test]
fn a_failed_save_is_reported_once_shown_throughout_and_tried_again() {
    let mut window = Window::new();
    let in_the_way = window.folder.path().join("autosave.json");
    fs::create_dir(&in_the_way).unwrap();
    window.calculate(KEYED_IN);
    for is_first in [true, false] {
        window.autosave();
        assert_eq!(window.app().dialogs.is_open(), is_first);
        window.burst(taps(&[Key::Escape]));
        assert!(window.shows("Your work is not saved"));
    }
    fs::remove_dir(&in_the_way).unwrap();
    window.autosave();
    assert!(!window.shows("Your work is not saved"));
    assert_eq!(window.killed_and_restarted(None).steps(), KEYED_STEPS);
}

#[test]
fn quitting_asks_first_if_the_work_cannot_be_saved() {
    let mut window = Window::new();
    let in_the_way = window.folder.path().join("settings.json");
    fs::create_dir(&in_the_way).unwrap();
    assert!(!window.closes_after(Request::Quit));
    assert!(window.shows("Quit without saving"));
    window.click("Cancel");

    // The close button of the title bar.
    let root = window.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default();
    root.events.push(egui::ViewportEvent::Close);
    window.harness.step();
    let commands = &window.harness.output().viewport_output[&ViewportId::ROOT].commands;
    assert!(commands.contains(&ViewportCommand::CancelClose));

    fs::remove_dir(&in_the_way).unwrap();
    assert!(window.closes_after(Request::Quit));
}

#[test]
fn a_session_that_brought_the_window_down_is_restored_only_when_asked() {
    let mut window = Window::new();
    window.calculate(KEYED_IN);
    window.autosave();
    // The window dies before it has drawn what it opened.
    window.app().crash_guard.arm();

    let mut window = window.killed_and_restarted(None);
    assert!(window.shows("autosave.unread-1.json") && window.steps().is_empty());
    window.click("Restore it anyway");
    window.autosave();
    let mut window = window.killed_and_restarted(None);
    assert!(!window.app().dialogs.is_open());
    assert_eq!(window.steps(), KEYED_STEPS);
}

#[test]
fn the_first_launch_offers_the_chips_until_that_is_dismissed() {
    let mut window = Window::new();
    window.app().settings.rom_offer_dismissed = false;
    window.rest();
    assert!(window.shows("real chips") && window.shows("Download them"));
    window.click("Do not offer this again");
    window.autosave();
    assert!(!window.shows("real chips"));
    let file = crate::gui::settings::SettingsFile::read(&Home::at(window.folder.path()));
    assert!(file.saved().rom_offer_dismissed);
}
