//! Opens the program of a link.

use std::path::Path;

use egui::Context;

use super::link::Link;
use crate::diagnostic::Diagnostic;
use crate::gui::dialogs::{buttons, close_button, modal_headed};
use crate::gui::names::brief;
use crate::gui::{Request, Translations};
use crate::host::Session;
use crate::machine::{Number, Text};
use crate::package::Options;
use crate::platform::browser;
use crate::program::Program;

/// Apart from picked files, so that a link can replace none of them.
const LINKED_FOLDER: &str = "link";

/// Gives the title of a link's program, and the request that opens it.
pub fn open(fragment: &str, options: Options) -> Result<(Text, Request), Diagnostic> {
    let program = match Link::parse(fragment)? {
        Link::Named(name) => return Ok((Text::same(name.to_string()), Request::StartNamed(name))),
        Link::Bundled(name) => Program::bundled(&name),
        Link::Files(files) => {
            let folder = Path::new(LINKED_FOLDER);
            for (name, bytes) in &files {
                browser::keep_in_memory(&folder.join(name), bytes);
            }
            Program::open(folder.join(&files[0].0))
        }
    }?;
    Ok((program.title(), Request::Open(program, options)))
}

/// Whether opening a program would replace anything.
pub fn holds_work(session: &Session) -> bool {
    let memory = session.calculator().memory();
    let has_numbers = memory.registers.iter().chain(&memory.stack).any(|&number| number != Number::ZERO);
    has_numbers || memory.program.iter().any(|&step| step != 0)
}

/// Asks whether a link's program may replace the user's work. Gives the answer once there is one.
pub fn ask(ctx: &Context, words: &Translations, title: &Text) -> Option<bool> {
    let heading = words.with("link-title", &[("title", brief(words.text(title)).into())]);
    let mut is_agreed = false;
    let stays = modal_headed(ctx, "link", &heading, 400.0, |ui| {
        ui.label(words.get("link-replaces"));
        buttons(ui, |ui| {
            is_agreed = ui.button(words.get("link-open")).clicked();
            close_button(ui, words.get("link-keep"));
        });
    });
    (is_agreed || !stays).then_some(is_agreed)
}
