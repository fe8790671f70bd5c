//! Decides who gets each key and each press: a dialog, a text field, the game or the calculator.

use egui::{Context, Event, PointerButton};

use super::app::App;
use super::keyboard::Focus;
use super::workbench::Workbench;
use super::{Question, Request};
use crate::machine::Key;
use crate::platform::clock::Instant;

impl App {
    /// Each event is carried out before the next is read, however many one frame holds.
    pub(super) fn read_input(&mut self, ctx: &Context, now: Instant) {
        let (events, dropped) = ctx.input(|input| (input.events.clone(), input.raw.dropped_files.first().cloned()));
        let is_covered = self.focus == Focus::Dialog || egui::Popup::is_any_open(ctx);
        for (index, event) in events.iter().enumerate() {
            let request = match *event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } if !is_covered => {
                    self.press_face(ctx, pos)
                }
                Event::Key { .. } => self.press_keyboard(ctx, now, event, events.get(index + 1)),
                Event::Copy if has_selected_text(ctx) => None,
                Event::Text(_) if index > 0 && matches!(events[index - 1], Event::Key { pressed: true, .. }) => None,
                _ => self.keyboard.read_other(event, self.focus),
            };
            self.requests.extend(request);
            self.carry_out(ctx, now);
            if self.dialogs.is_open() {
                self.focus = Focus::Dialog;
            }
        }
        self.requests.extend(dropped.map(|file| Request::OpenFile(file.path().to_owned())));
    }

    fn press_face(&mut self, ctx: &Context, position: egui::Pos2) -> Option<Request> {
        let request = self.face.press(ctx, position)?;
        ctx.memory_mut(|memory| memory.stop_text_input());
        self.focus = Focus::Calculator;
        Some(request)
    }

    fn press_keyboard(&mut self, ctx: &Context, now: Instant, event: &Event, next: Option<&Event>) -> Option<Request> {
        let stroke = self.keyboard.stroke(event, next)?;
        if let Some(request) = super::keyboard::command(event, &stroke, self.focus) {
            // In the editor, the same keys save the listing.
            let saves_listing = matches!(request, Request::Ask(Question::Saves)) && Workbench::is_editing(ctx);
            return if saves_listing { None } else { Some(request) };
        }
        let is_free = self.focus.lets_through(stroke.place) && !super::keyboard::has_command_modifier(event);
        if stroke.pressed && !is_free {
            return None;
        }
        if self.ask_game(now, |play, window| play.take_key(window, &stroke)) {
            return None;
        }
        let usually = self.keyboard.plain_key(&stroke)?;
        let Some(instead) = self.typing.read(&stroke, &usually, &self.runner.lock()) else { return Some(usually) };
        self.keyboard.let_go(stroke.place);
        instead.request()
    }

    /// What is typed in a stop's field counts, whichever way it is sent.
    pub(super) fn tap(&mut self, now: Instant, key: Key) {
        self.face.tapped(key, now);
        self.sounds.key_pressed(self.settings.sounds);
        self.workbench.store_typed_register(&mut self.runner.lock());
        let is_answer = key == Key::RunStop && self.workbench.send_typed_answer(&self.runner.lock());
        if !is_answer && !self.ask_game(now, |play, window| play.take_tap(window, key)) {
            self.runner.lock().tap(key);
        }
    }
}

/// egui copies that itself.
fn has_selected_text(ctx: &Context) -> bool {
    ctx.plugin::<egui::text_selection::LabelSelectionState>().lock().has_selection()
}
