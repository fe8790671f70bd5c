//! The EEPROM panel: what lies where in the MK-52's memory, and what its cartridge has.

mod cartridge;
mod contents;
mod map;
mod widgets;

use egui::{Button, ScrollArea, TextEdit, Ui};
use widgets::{LONGEST_NAME, name_of, positions};

use super::dialogs::{buttons, close_button, modal};
use super::dock::pages;
use super::names::brief;
use super::theme::Palette;
use super::{Panel, Question, Request, Translations, WindowContext};
use crate::calculator::mk52::{Area, Operation, Source};
use crate::host::{Errand, Plan};
use crate::machine::{Device, Mk52Control};

/// From this width the map and the cartridge stand side by side.
const TWO_COLUMNS: f32 = 680.0;

#[derive(Default)]
pub struct EepromPanel {
    name: String,
    /// Where the user wants the next thing stored.
    row: Option<usize>,
    /// It would lose something, so the user is being asked.
    doubtful: Option<Errand>,
    /// Why the last errand could not be done.
    refusal: Option<String>,
    contents: contents::Contents,
    cartridge: cartridge::Cartridge,
}

impl EepromPanel {
    /// Whether a question is up, which takes the keyboard.
    pub const fn is_asking(&self) -> bool {
        self.doubtful.is_some()
    }

    /// Call in every frame, so that a download or a question outlasts the panel.
    pub fn logic(&mut self, ctx: &egui::Context, window: &mut WindowContext) {
        self.cartridge.poll(window);
        self.ask(ctx, window);
    }

    pub fn show(&mut self, ui: &mut Ui, window: &mut WindowContext) {
        if window.session.calculator().device() != Device::Mk52 {
            ui.label(window.words.get("eeprom-needs-mk52"));
            if ui.button(window.words.get("eeprom-use-mk52")).clicked() {
                window.requests.push(Request::SetModel(Device::Mk52));
            }
            return;
        }
        if let Some(refusal) = &self.refusal {
            ui.colored_label(Palette::of(ui).error, refusal);
        }
        let (mut own, mut cartridges) = (None, None);
        if ui.available_width() >= TWO_COLUMNS {
            ui.columns_const(|[left, right]| {
                scrolled(left, "eeprom", |ui| own = self.show_eeprom(ui, window));
                scrolled(right, "cartridge", |ui| cartridges = self.cartridge.show(ui, window));
            });
        } else {
            scrolled(ui, "both", |ui| {
                own = self.show_eeprom(ui, window);
                ui.separator();
                cartridges = self.cartridge.show(ui, window);
            });
        }
        if let Some(errand) = own.or(cartridges) {
            self.start(ui.ctx(), window, errand, false);
        }
    }

    fn show_eeprom(&mut self, ui: &mut Ui, window: &mut WindowContext) -> Option<Errand> {
        let words = window.words;
        switches(ui, window);
        map::show(ui, window, &mut self.row);
        let stored = self.show_storing(ui, window);
        let listed = self.contents.show(ui, window);
        ui.horizontal_wrapped(|ui| {
            for (id, question) in [("eeprom-open", Question::OpenEeprom), ("eeprom-export", Question::ExportEeprom)] {
                if ui.button(words.get(id)).clicked() {
                    window.requests.push(Request::Ask(question));
                }
            }
        });
        stored.or(listed)
    }

    fn show_storing(&mut self, ui: &mut Ui, window: &WindowContext) -> Option<Errand> {
        let (words, session) = (window.words, window.session);
        let title = session.game().map(|game| brief(words.text(&game.program.title())));
        let hint = title.clone().unwrap_or_else(|| words.get("eeprom-name"));
        let mut area = None;
        ui.horizontal_wrapped(|ui| {
            let field = TextEdit::singleline(&mut self.name).hint_text(hint).char_limit(LONGEST_NAME);
            let field = ui.add(field.desired_width(150.0)).accessible_name(words.get("eeprom-name"));
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            area = is_entered.then_some(Area::Program);
            for (id, chosen) in [("eeprom-store-program", Area::Program), ("eeprom-store-data", Area::Data)] {
                if ui.add_enabled(!session.is_working(), Button::new(words.get(id))).clicked() {
                    area = Some(chosen);
                }
            }
        });
        ui.weak(match self.row {
            Some(row) => words.with("eeprom-at-row", &[("row", row.into())]),
            None => words.get("eeprom-anywhere"),
        });
        let name = Some(self.name.trim().to_owned()).filter(|name| !name.is_empty()).or(title).unwrap_or_default();
        Some(Errand::Store { name, area: area?, row: self.row })
    }

    fn start(&mut self, ctx: &egui::Context, window: &mut WindowContext, errand: Errand, is_agreed: bool) {
        ctx.request_repaint();
        self.refusal = None;
        match window.session.plan(&errand) {
            Err(why) => {
                self.refusal = Some(window.words.with("eeprom-refused", &[("cause", window.words.text(&why).into())]))
            }
            Ok(plan) if plan.loses_something() && !is_agreed => self.doubtful = Some(errand),
            Ok(plan) => {
                if matches!(errand, Errand::Store { .. }) {
                    (self.name, self.row) = (String::new(), None);
                }
                window.change(move |session| session.carry_out(&plan));
                // A phone has room for the keys or for the map.
                if pages::are_in_use(ctx) {
                    window.requests.extend(Panel::ALL.map(Request::Hide));
                }
            }
        }
    }

    fn ask(&mut self, ctx: &egui::Context, window: &mut WindowContext) {
        let Some(errand) = self.doubtful.take() else { return };
        let (Ok(plan), words) = (window.session.plan(&errand), window.words) else { return };
        let yes = match errand {
            Errand::Store { .. } => "eeprom-write-over",
            Errand::Recall { .. } => "dialog-replace",
            Errand::Erase(_) => "eeprom-erase",
        };
        let mut is_agreed = false;
        let stays = modal(ctx, words, "eeprom-sure", 380.0, |ui| {
            losses(&plan, words).into_iter().for_each(|loss| _ = ui.label(loss));
            buttons(ui, |ui| {
                is_agreed = ui.button(words.get(yes)).clicked();
                close_button(ui, words.get("dialog-keep"));
            });
        });
        if is_agreed {
            self.start(ctx, window, errand, true);
        } else if stays {
            self.doubtful = Some(errand);
        }
    }
}

fn scrolled(ui: &mut Ui, id: &str, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().id_salt(id).auto_shrink(false).show(ui, |ui| {
        ui.with_layout(egui::Layout::top_down(egui::Align::Min), contents);
    });
}

fn losses(plan: &Plan, words: &Translations) -> Vec<String> {
    let erased = |label| words.with("eeprom-loses", &[("name", name_of(label, words).into())]);
    let others = [
        (plan.erases_unlabelled, "eeprom-loses-unnamed"),
        (plan.replaces_own_steps, "eeprom-loses-steps"),
        (plan.replaces_numbers, "eeprom-loses-numbers"),
    ];
    let others = others.into_iter().filter(|(is_lost, _)| *is_lost).map(|(_, id)| words.get(id));
    plan.erased.iter().map(erased).chain(others).collect()
}

/// The switches again, within a keyboard's reach, and what `↑↓` would do as they stand.
fn switches(ui: &mut Ui, window: &mut WindowContext) {
    use Mk52Control::{Data, Erase, Program, Read, Write};
    let (words, controller) = (window.words, window.session.calculator().controller());
    let set = controller.switches();
    ui.horizontal_wrapped(|ui| {
        positions(ui, window, &[Erase, Write, Read]);
        positions(ui, window, &[Data, Program]);
        let id = match (set.operation, set.source) {
            (Operation::Erase, _) => "eeprom-would-erase",
            (Operation::Write, _) => "eeprom-would-write",
            (Operation::Read, Source::Eeprom) => "eeprom-would-read",
            (Operation::Read, _) => "eeprom-would-read-cartridge",
        };
        let text = match controller.latch() {
            Some(word) => words.with(id, &[("address", word.to_string().into())]),
            None => words.get("eeprom-no-address"),
        };
        let is_safe = set.operation == Operation::Read;
        ui.colored_label(if is_safe { ui.visuals().weak_text_color() } else { Palette::of(ui).warning }, text);
    });
}
