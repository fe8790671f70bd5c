//! Opens the program of a link.

use std::path::Path;

use egui::{Context, Frame, Id, Modal};

use super::link::Link;
use crate::diagnostic::Diagnostic;
use crate::gui::names::brief;
use crate::gui::{Request, Words};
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
pub fn ask(ctx: &Context, words: &Words, title: &Text) -> Option<bool> {
    let frame = Frame::window(&ctx.global_style()).inner_margin(16);
    let modal = Modal::new(Id::unique("link")).frame(frame).show(ctx, |ui| {
        ui.set_width((ctx.content_rect().width() - 52.0).clamp(100.0, 400.0));
        ui.spacing_mut().item_spacing.y = 8.0;
        ui.spacing_mut().button_padding = egui::vec2(12.0, 5.0);
        let title = brief(words.text(title));
        ui.heading(words.with("link-title", &[("title", title.into())]));
        ui.label(words.get("link-replaces"));
        let buttons = ui.horizontal(|ui| [ui.button(words.get("link-open")), ui.button(words.get("link-keep"))]);
        buttons.inner.iter().position(egui::Response::clicked).map(|index| index == 0)
    });
    if modal.should_close() { Some(false) } else { modal.inner }
}
