//! A program's manual, its author, and the other parts of its file.

mod advice;

use egui::{Key, Ui, vec2};

use super::layout::card;
use crate::gui::markdown::{self, Clicked};
use crate::gui::{Decision, Request, WindowContext};
use crate::program::Program;
use crate::set_up::{apart_from, read_typed};

/// How far an arrow key scrolls.
const LINE: f32 = 40.0;

/// Call inside a scroll area.
pub fn show(ui: &mut Ui, window: &mut WindowContext<'_>, program: &Program) {
    let words = window.words;
    advice::show(ui, window, program);
    parts(ui, window, program);
    if let Some(author) = &program.manifest().author {
        ui.weak(words.with("game-author", &[("author", words.text(&author.0).into())]));
    }
    match program.manual(words.language()) {
        Some(manual) => match markdown::show_manual(ui, words, without_title(manual, program), &program.pictures()) {
            Some(Clicked::Keys(keys)) => press(window, &keys),
            Some(Clicked::Link(target)) => window.requests.push(Request::FollowLink(target)),
            None => {}
        },
        None => _ = ui.weak(words.get("game-no-manual")),
    }
}

/// The panel's heading has it already.
fn without_title<'a>(manual: &'a str, program: &Program) -> &'a str {
    let (first, rest) = manual.split_once('\n').unwrap_or_default();
    let is_title = first.strip_prefix("# ").is_some_and(|title| title.trim() == program.title().to_string());
    if is_title && !program.is_guided() { rest } else { manual }
}

fn press(window: &mut WindowContext<'_>, keys: &str) {
    match read_typed("", keys, rand::random()) {
        Ok(actions) => window.change(|session| {
            let last = session.last_key().filter(|_| !session.calculator().is_programming());
            session.type_actions(apart_from(last, actions));
        }),
        Err(_) => window.requests.push(Request::Decide(Decision::Pasted(keys.to_owned()))),
    }
}

/// For a page that has nothing but the manual, where the arrows are free.
pub fn scroll_by_arrows(ui: &Ui) {
    if ui.is_enabled() && ui.memory(|memory| memory.focused().is_none()) {
        let lines = ui.input(|input| input.num_presses(Key::ArrowUp) as f32 - input.num_presses(Key::ArrowDown) as f32);
        if lines != 0.0 {
            ui.scroll_with_delta(vec2(0.0, lines * LINE));
        }
    }
}

fn parts(ui: &mut Ui, window: &mut WindowContext<'_>, program: &Program) {
    let (words, titles) = (window.words, program.part_titles());
    if titles.is_empty() {
        return;
    }
    card(ui, None, |ui| {
        ui.label(words.get("game-parts"));
        for (index, title) in titles.iter().enumerate() {
            ui.horizontal_wrapped(|ui| {
                let mut button = |id, name| {
                    let name = words.with(name, &[("title", title.as_str().into())]);
                    ui.button(words.get(id)).accessible_name(name).clicked().then(|| program.part(index)).flatten()
                };
                window.requests.extend(button("game-part-steps", "game-part-steps-named").map(Request::OpenSteps));
                let whole = button("game-part-open", "game-part-open-named");
                window.requests.extend(whole.map(|part| Request::Open(part, Default::default())));
                ui.label(title);
            });
        }
    });
}
