//! What stands above the manual of a program that is played from the keys: Start, the switch and the steady picture.

use std::sync::Arc;

use egui::Ui;
use egui::cache::{ComputerMut, FrameCache};

use crate::gui::dialogs::primary;
use crate::gui::keyboard::ANGLES;
use crate::gui::play::layout::{card, is_touch};
use crate::gui::{Request, WindowContext};
use crate::package::Options;
use crate::program::Program;
use crate::set_up::{Play, SetUp};

/// Keeps what was found in a manual for as long as it is on show.
#[derive(Default)]
struct Reader;

impl ComputerMut<(&str, &[u8]), Arc<(SetUp, Play)>> for Reader {
    fn compute(&mut self, (manual, steps): (&str, &[u8])) -> Arc<(SetUp, Play)> {
        Arc::new((SetUp::read(manual), Play::of(manual, steps)))
    }
}

pub fn show(ui: &mut Ui, window: &mut WindowContext<'_>, program: &Program) {
    let (words, session) = (window.words, window.session);
    let (Some(manual), Some(loaded)) = (program.manual_to_follow(), session.loaded()) else { return };
    let steps = &session.calculator().memory().program[..];
    let read = ui.memory_mut(|memory| {
        memory.caches.cache::<FrameCache<Arc<(SetUp, Play)>, Reader>>().get((manual, steps)).clone()
    });
    let (set_up, play) = &*read;
    let awaits_start = loaded.stops.is_empty() && loaded.at_stop && !session.is_working() && !set_up.is_empty();
    if !(awaits_start || play.reads_switch || play.is_real_time) {
        return;
    }
    card(ui, None, |ui| {
        if awaits_start {
            ui.horizontal_wrapped(|ui| {
                let keys = [("keys", set_up.start().into())];
                let start = ui.add(primary(ui, words.get("manual-start")));
                if start.on_hover_text(words.with("start-then", &keys)).clicked() {
                    window.requests.push(Request::NewGame(Options::default()));
                }
                // For a player who has finished the set-up by hand.
                if ui.button(words.with("manual-start-alone", &keys)).clicked() {
                    let actions = set_up.start_keys();
                    window.change(|session| session.type_actions(actions));
                }
            });
        }
        if play.reads_switch {
            let [rad, grad, deg] = ANGLES.each_ref().map(|shortcut| ui.ctx().format_shortcut(&shortcut.keys).into());
            let advice = if is_touch(ui) { "manual-switch-touch" } else { "manual-switch" };
            ui.label(words.with(advice, &[("rad", rad), ("grad", grad), ("deg", deg)]));
        }
        let mut is_steady = window.steady_picture;
        if play.is_real_time
            && ui
                .checkbox(&mut is_steady, words.get("manual-steady"))
                .on_hover_text(words.get("manual-steady-hint"))
                .changed()
        {
            window.requests.push(Request::ToggleSteadyPicture);
        }
    });
}
