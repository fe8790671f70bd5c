//! The window's flows, from the outside.

mod every_day;
mod files;
mod games;
mod history;
mod hunter;
mod input;
mod layout;
mod lost_work;
mod mk52;
mod phone;
mod rom;

use std::time::Duration;

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::testing::Window;
use crate::calculator::Engine;

/// A key of the computer's keyboard going down or coming up.
fn stroke(place: Key, pressed: bool, modifiers: Modifiers) -> Event {
    Event::Key { key: place, physical_key: Some(place), pressed, repeat: false, modifiers }
}

fn taps(places: &[Key]) -> Vec<Event> {
    places.iter().flat_map(|&place| [true, false].map(|pressed| stroke(place, pressed, Modifiers::NONE))).collect()
}

impl Window {
    /// Delivers all the events in a single frame.
    fn burst(&mut self, events: impl IntoIterator<Item = Event>) {
        self.harness.input_mut().events.extend(events);
        self.rest();
    }

    fn command(&mut self, place: Key) {
        self.burst([true, false].map(|pressed| stroke(place, pressed, Modifiers::COMMAND)));
    }

    fn menu(&mut self, path: &[&str]) {
        for name in path {
            // The newest thing of that name is in the menu that has just opened.
            self.harness.get_all_by_label_contains(name).last().unwrap().click();
            self.rest();
        }
    }

    /// Replaces what is in the field that has the keyboard, and presses Enter.
    fn enter_text(&mut self, text: &str) {
        self.command(Key::A);
        self.burst([Event::Text(text.to_owned())]);
        self.burst(taps(&[Key::Enter]));
    }

    fn steps(&self) -> Vec<u8> {
        let mut steps = self.session().calculator().memory().program;
        steps.truncate(steps.iter().rposition(|&step| step != 0).map_or(0, |last| last + 1));
        steps
    }

    /// Starts again from what is on the disk, with no chance to save first.
    fn killed_and_restarted(mut self, program: Option<&str>) -> Self {
        self.wait_for_disk();
        Self::launch(self.folder, [1024.0, 700.0], Engine::Builtin, program)
    }

    /// Lets enough time pass for the next autosave, and waits for it.
    fn autosave(&mut self) {
        self.frame_after(Duration::from_secs(4));
        self.wait_for_disk();
        self.rest();
    }
}
