//! Makes the keys and the switches answer to a finger, a pointer and a screen reader.

use egui::{Id, InputState, Pos2, Rect, Role, Ui, WidgetInfo};

use super::keys::{self, Look};
use super::legends::{CAPS, spelled};
use super::parts::{Part, PlacedKey, Slide};
use super::{Face, SHORTEST_PRESS, switches, tips};
use crate::chips::driver::HOLD;
use crate::gui::WindowContext;
use crate::gui::closures::boxed;
use crate::gui::keyboard::{self, Keyboard};
use crate::gui::settings::Settings;
use crate::machine::Mk52Control;

const SLIDE_SECONDS: f32 = 0.09;

impl Face {
    pub(super) fn show_slide(&mut self, ui: &Ui, slide: &Slide, window: &mut WindowContext) {
        let (words, session) = (window.words, window.session);
        let (angle, own) = (self.angle(session), session.calculator().controller().switches());
        let is_chosen = |part| match part {
            Part::Angle(position) => position == angle,
            Part::Mk52(position) => own.stand_at(position),
            _ => session.is_on(),
        };
        let reaches = slide.positions.iter().map(|position| slide.canvas.rect_to_screen(position.reach));
        let started_here = |input: &InputState| {
            input.pointer.press_origin().is_some_and(|start| reaches.clone().any(|reach| reach.contains(start)))
        };
        for (position, rect) in slide.positions.iter().zip(reaches.clone()) {
            let part = position.part;
            let (id, shortcut) = match part {
                Part::Angle(angle) => (format!("face-{}", angle.name()), Some(&keyboard::ANGLES[angle as usize])),
                Part::Mk52(control) => (format!("face-{}", control.name()), keyboard::shortcut_of(control)),
                _ => ("face-power".to_owned(), Some(&keyboard::POWER)),
            };
            let (role, tip) =
                if part == Part::Power { (Role::Switch, "face-power-tip") } else { (Role::RadioButton, id.as_str()) };
            let is_slid_here = ui.rect_contains_pointer(rect) && ui.input(started_here);
            if part != Part::Power && !is_chosen(part) && is_slid_here {
                window.requests.push(part.request());
            }
            self.part(ui, window, part, rect, &WidgetInfo::selected(role, true, is_chosen(part), words.get(&id)))
                .on_hover_ui(boxed(|ui| tips::command(ui, &words.get(tip), shortcut)));
        }
        let chosen = slide.positions.iter().position(|position| is_chosen(position.part));
        let knob = match slide.positions.len() {
            1 => f32::from(chosen.is_some()),
            count => chosen.unwrap_or(0) as f32 / (count - 1) as f32,
        };
        let knob = ui.ctx().animate_value_with_time(Id::unique(slide.positions[0].part), knob, SLIDE_SECONDS);
        let dangerous =
            [Mk52Control::Erase, Mk52Control::Write].map(Part::Mk52).into_iter().find(|&part| is_chosen(part));
        switches::draw(slide, knob, dangerous);
    }

    pub(super) fn show_key(
        &mut self,
        ui: &Ui,
        PlacedKey { part, canvas, reach }: &PlacedKey,
        window: &mut WindowContext,
        keyboard: &Keyboard,
        settings: &Settings,
    ) {
        let (words, session, part) = (window.words, window.session, *part);
        let (calculator, controller) = (session.calculator(), session.calculator().controller());
        let cap = CAPS.iter().find(|cap| Part::Key(cap.key) == part);
        let (label, is_held) = match (part, cap) {
            (Part::Mk52(key), _) => (key.label(), controller.key() == Some(key) && controller.elapsed() < HOLD + HOLD),
            (_, Some(cap)) => (cap.label, keyboard.holds(cap.key) || session.typed() == Some(cap.key)),
            _ => return,
        };
        let meaning = || match (part, cap) {
            (Part::Mk52(key), _) => words.get(&format!("key-{}", key.name().to_lowercase())),
            _ => cap.map(|cap| tips::what_it_does(words, cap)).unwrap_or_default(),
        };
        let mut look =
            Look { device: calculator.device(), prefix: calculator.prefix(), is_down: false, is_hovered: false };
        let name = words.with("face-key", &[("key", spelled(label).into())]);
        let selected = look.is_pending(part).then_some(true);
        let info = WidgetInfo { selected, ..WidgetInfo::labeled(Role::Button, true, name) };
        let rect = canvas.rect_to_screen(Rect::from_center_size(Pos2::ZERO, *reach));
        let response = self.part(ui, window, part, rect, &info);
        if ui.ctx().has_accesskit_node(response.id) {
            let description = meaning();
            ui.ctx().accesskit_node_builder(response.id, |node| node.set_description(description));
        }
        let was_tapped =
            self.last_tap.is_some_and(|(key, at)| Part::Key(key) == part && window.now < at + SHORTEST_PRESS);
        if was_tapped {
            ui.ctx().request_repaint_after(SHORTEST_PRESS);
        }
        let is_pressed = response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down());
        (look.is_down, look.is_hovered) = (is_pressed || is_held || was_tapped, response.hovered());
        keys::draw(canvas, part, label, look);
        if let Some(cap) = cap {
            keys::draw_legends(canvas, cap, look);
        }
        if settings.key_tips {
            response.on_hover_ui(boxed(|ui| match (part, cap) {
                (Part::Mk52(key), _) => tips::command(ui, &meaning(), keyboard::shortcut_of(key)),
                _ => cap.into_iter().for_each(|cap| tips::key(ui, words, cap, calculator.model())),
            }));
        }
    }
}
