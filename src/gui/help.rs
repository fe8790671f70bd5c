//! The Help panel: the course, the shortcut sheet and the credits.

use egui::{Grid, RichText, ScrollArea, Ui};

use super::course::{Course, Finished};
use super::face::{CAPS, key_chips, spelled, what_it_does};
pub use super::request::Page;
use super::theme;
use super::workbench;
use super::{WindowContext, about, keyboard, markdown};

#[derive(Default)]
pub struct Help {
    pub page: Page,
    pub course: Course,
}

impl Help {
    pub fn show(&mut self, ui: &mut Ui, window: &mut WindowContext, finished: &Finished) {
        ui.horizontal_wrapped(|ui| {
            for (page, id) in
                [(Page::Lesson, "help-lesson"), (Page::Shortcuts, "help-keys"), (Page::About, "help-about")]
            {
                ui.selectable_value(&mut self.page, page, window.words.get(id));
            }
        });
        ui.add_space(4.0);
        ScrollArea::vertical().id_salt(self.page as u8).auto_shrink(false).show(ui, |ui| {
            markdown::scroll_by_keys(ui);
            match self.page {
                Page::Lesson => self.course.show(ui, window, finished),
                Page::Shortcuts => shortcuts(ui, window),
                Page::About => about::show(ui, window),
            }
        });
    }
}

fn shortcuts(ui: &mut Ui, window: &WindowContext) {
    let (words, ctx) = (window.words, ui.ctx().clone());
    markdown::show(ui, &words.get("help-keys-intro"));
    markdown::show(ui, &words.get("help-typing"));

    let is_digit = |key: crate::machine::Key| key.nibble().is_some_and(|nibble| nibble < 10);
    let caps = CAPS.iter().filter(|cap| !is_digit(cap.key)).map(|cap| {
        let meaning = format!("**{}** — {}", spelled(cap.label), what_it_does(words, cap));
        (keyboard::names(cap.key).map(String::from).collect(), meaning)
    });
    let digits = (vec!["0…9".to_owned()], words.get("help-digits"));
    sheet(ui, words.get("menu-calculator"), [digits].into_iter().chain(caps));

    let clipboard = [(keyboard::COPY, "menu-copy"), (keyboard::PASTE, "menu-paste")];
    let commands = keyboard::shortcuts().map(|shortcut| (shortcut.keys, shortcut.id)).chain(clipboard);
    let name = |id| words.get(id).trim_end_matches('…').to_owned();
    sheet(ui, words.get("help-window"), commands.map(|(keys, id)| (vec![ctx.format_shortcut(&keys)], name(id))));

    let debugging = workbench::SHORTCUTS.iter().map(|(keys, id)| (vec![keys.to_string()], words.get(id)));
    sheet(ui, words.get("help-workbench"), debugging);
}

fn sheet(ui: &mut Ui, title: String, rows: impl Iterator<Item = (Vec<String>, String)>) {
    const KEYS_WIDTH: f32 = 108.0;
    ui.add_space(8.0);
    ui.label(RichText::new(&title).font(theme::bold(14.5)).strong());
    let rest = ui.available_width() - KEYS_WIDTH - 8.0;
    if rest < KEYS_WIDTH {
        for (keys, meaning) in rows {
            ui.horizontal_wrapped(|ui| key_chips(ui, keys));
            markdown::line(ui, &meaning);
            ui.add_space(6.0);
        }
        return;
    }
    Grid::new(title).striped(true).num_columns(2).min_col_width(KEYS_WIDTH).max_col_width(rest).show(ui, |ui| {
        for (keys, meaning) in rows {
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                // Long names go one to a line, to leave the width to the words.
                let to_a_line = if keys.concat().len() > 10 { 1 } else { keys.len().max(1) };
                keys.chunks(to_a_line).for_each(|line| _ = ui.horizontal(|ui| key_chips(ui, line)));
            });
            markdown::line(ui, &meaning);
            ui.end_row();
        }
    });
}
