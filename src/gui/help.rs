//! The Help panel: a first lesson, the shortcut sheet and the credits.

use egui::{Frame, Grid, Label, RichText, ScrollArea, Ui};

use super::face::{CAPS, key_chips, spelled, what_it_does};
pub use super::request::Page;
use super::theme::{self, Palette};
use super::workbench;
use super::{Request, WindowContext, keyboard, markdown};
use crate::diagnostic::Diagnostic;
use crate::formats::{Action, parse_keys};
use crate::host::Session;
use crate::machine::{Cycles, Memory, Number};

const PROGRAM: &str = "В/О F ПРГ F x² F π × С/П F АВТ";
/// Far longer than any part of the lesson takes.
const LONGEST_PART: Cycles = Cycles(20_000);
/// Each part of the lesson: the id of its words, its keys, and what they leave on the tube.
const LESSON: [(&str, &str, &str); 6] = [
    ("lesson-add", "2 В↑ 3 +", "5."),
    ("lesson-chain", "2 В↑ 3 + 7 В↑ 4 − ×", "15."),
    ("lesson-shift", "8 1 F √", "9."),
    ("lesson-store", "4 2 x→П 1 Сx П→x 1", "42."),
    ("lesson-program", PROGRAM, ""),
    ("lesson-run", "В/О 2 С/П", "12.56637"),
];

#[derive(Default)]
pub struct Help {
    pub page: Page,
}

impl Help {
    pub fn show(&mut self, ui: &mut Ui, window: &mut WindowContext) {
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
                Page::Lesson => lesson(ui, window),
                Page::Shortcuts => shortcuts(ui, window),
                Page::About => about(ui, window),
            }
        });
    }
}

fn lesson(ui: &mut Ui, window: &mut WindowContext) {
    let words = window.words;
    for (id, keys, result) in LESSON {
        markdown::show(ui, &words.get(id));
        Frame::new().fill(Palette::of(ui).card).corner_radius(6).inner_margin(8).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal_wrapped(|ui| key_chips(ui, keys.split(' ')));
            ui.horizontal(|ui| {
                let name = format!("{}: {keys}", words.get("lesson-try"));
                if ui.button(words.get("lesson-try")).accessible_name(name).clicked()
                    && let Err(error) = demonstrate(window, id, keys)
                {
                    window.requests.push(Request::Report(error));
                }
                if !result.is_empty() {
                    ui.weak(words.get("lesson-result"));
                    ui.label(RichText::new(result).monospace().color(Palette::of(ui).accent));
                }
            });
        });
        ui.add_space(8.0);
    }
    markdown::show(ui, &words.get("lesson-next"));
}

/// Where the keys would write over anything, they get a fresh calculator, which can be undone.
fn demonstrate(window: &mut WindowContext, id: &str, keys: &str) -> Result<(), Diagnostic> {
    // Whatever was half typed must not become part of the first number.
    let parse = |script: &str| parse_keys(id, &format!("Cx {script}"));
    let mut actions = parse(keys)?;
    if id == "lesson-run" {
        let keyed = try_out(window.session, parse(PROGRAM)?);
        if keyed.is_none_or(|(before, after)| before.program != after.program) {
            actions = parse(&format!("{PROGRAM} {keys}"))?;
        }
    }
    if try_out(window.session, actions.clone()).is_some_and(|(before, after)| loses_nothing(&before, &after)) {
        window.change(|session| {
            session.set_power(true);
            session.type_actions(actions);
        });
    } else {
        window.change(|session| session.type_afresh(actions));
        window.requests.push(Request::Say(window.words.get("said-lesson-cleared")));
    }
    Ok(())
}

/// The memory of a copy before these keys and after. `None` in a game, in ПРГ mode, and while a program runs.
fn try_out(session: &Session, actions: Vec<Action>) -> Option<(Memory, Memory)> {
    let mut copy = session.clone();
    copy.set_power(true);
    let is_free = copy.loaded().is_none() && copy.finish(LONGEST_PART) && copy.steady_display().is_some();
    if !is_free || copy.calculator().is_programming() {
        return None;
    }
    let before = copy.calculator().memory();
    copy.type_actions(actions);
    copy.finish(LONGEST_PART).then(|| (before, copy.calculator().memory()))
}

fn loses_nothing(before: &Memory, after: &Memory) -> bool {
    let is_blank = before.program.iter().all(|&cell| cell == 0);
    let mut registers = before.registers.iter().zip(&after.registers);
    (is_blank || before.program == after.program) && registers.all(|(old, new)| *old == Number::ZERO || old == new)
}

fn shortcuts(ui: &mut Ui, window: &WindowContext) {
    let (words, ctx) = (window.words, ui.ctx().clone());
    markdown::show(ui, &words.get("help-keys-intro"));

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

fn about(ui: &mut Ui, window: &WindowContext) {
    markdown::show(ui, &window.words.with("about", &[("version", env!("CARGO_PKG_VERSION").into())]));
    for (title, notice) in [
        ("about-fonts", include_str!("../../assets/fonts-licence.txt")),
        ("about-words", include_str!("../../programs/scrabble/NOTICE")),
    ] {
        ui.collapsing(window.words.get(title), |ui| ui.add(Label::new(RichText::new(notice).small()).selectable(true)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gui::Panel;
    use crate::gui::testing::Window;

    #[test]
    fn the_lesson_gives_the_results_that_it_promises() {
        let mut window = Window::with_size(900.0, 2_000.0);
        window.request(Request::OpenHunter);
        window.request(Request::Show(Panel::Help));
        for (_, keys, result) in LESSON {
            window.click(&format!("Press them for me: {keys}"));
            window.settle();
            assert!(result.is_empty() || window.tube() == result, "{keys} gave {}", window.tube());
        }
    }

    #[test]
    fn no_part_of_the_lesson_writes_over_the_users_steps_or_registers() {
        for own in ["F ВП 7 8 9", "F ВП 7 8 9 F /-/", "5 x→П 1"] {
            for (_, keys, result) in LESSON {
                let mut window = Window::with_size(900.0, 2_000.0);
                window.request(Request::Show(Panel::Help));
                window.calculate(own);
                let before = window.session().calculator().memory();
                window.click(&format!("Press them for me: {keys}"));
                window.settle();
                assert!(result.is_empty() || window.tube() == result, "after {own}, {keys} gave {}", window.tube());
                if window.session().can_undo_load() {
                    window.request(Request::Undo);
                }
                let after = window.session().calculator().memory();
                assert!(loses_nothing(&before, &after), "{own}, then {keys}");
            }
        }
    }
}
