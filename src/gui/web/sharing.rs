//! Makes a link of the program in the calculator, and opens the program of a link.

use std::path::Path;

use egui::{Context, Frame, Id, Modal};

use super::link::Link;
use crate::calculator::Engine;
use crate::diagnostic::Diagnostic;
use crate::formats::{Export, Origin, export_program};
use crate::gui::Words;
use crate::gui::names::brief;
use crate::host::Session;
use crate::machine::Number;
use crate::package::{Options, Package, json};
use crate::platform::browser;
use crate::program::{Program, bundled};

/// Apart from picked files, so that a link can replace none of them.
const LINKED_FOLDER: &str = "link";

/// The address that opens this session's program from its start.
pub fn address(session: &Session) -> Result<String, Diagnostic> {
    let link = match link_to_loaded(session) {
        Some(link) => link,
        None => {
            let package =
                export_program(session.calculator(), Export::Package, &Origin::default(), None).map(|file| file.bytes);
            Link::Files(vec![("program.json".to_owned(), package.map_err(|why| Diagnostic::new("#", why))?)])
        }
    };
    Ok(format!("{}#{}", browser::site_address(), link.to_fragment()?))
}

/// `None` unless the steps are still those of a file.
fn link_to_loaded(session: &Session) -> Option<Link> {
    let loaded = session.loaded()?;
    if !loaded.intact {
        return None;
    }
    if let Some(package) = loaded.program.package() {
        return Some(link_to_package(&loaded.program, package));
    }
    // The text is better than the bare steps only if it gives them again by itself.
    let (name, source) = (format!("{}.mk61", loaded.program.name()), loaded.source.as_ref()?);
    let again = Program::read(&name, source.as_bytes()).ok()?.load(&Engine::Builtin, &Options::default()).ok()?;
    (again.memory().program == session.calculator().memory().program)
        .then(|| Link::Files(vec![(name, source.clone().into())]))
}

fn link_to_package(program: &Program, package: &Package) -> Link {
    let main = Path::new(program.file()).file_name().unwrap_or_default().to_string_lossy().into_owned();
    let has_our_json = bundled::file(&main).and_then(json::find_object).as_ref() == Some(&package.json);
    if has_our_json && package.files.iter().all(|(name, text)| bundled::file(name) == Some(text)) {
        return Link::Bundled(program.name());
    }
    let mut others = package.files.clone();
    // A bare Python file is its own package.
    let text = others.remove(&main).unwrap_or_else(|| package.json.clone());
    let files = [(main, text)].into_iter().chain(others);
    Link::Files(files.map(|(name, text)| (name.trim_start_matches("./").to_owned(), text.into())).collect())
}

pub fn open(fragment: &str) -> Result<Program, Diagnostic> {
    match Link::parse(fragment)? {
        Link::Bundled(name) => Program::bundled(&name),
        Link::Files(files) => {
            let folder = Path::new(LINKED_FOLDER);
            for (name, bytes) in &files {
                browser::keep_in_memory(&folder.join(name), bytes);
            }
            Program::open(folder.join(&files[0].0))
        }
    }
}

/// Whether opening a program would replace anything.
pub fn holds_work(session: &Session) -> bool {
    let memory = session.calculator().memory();
    let has_numbers = memory.registers.iter().chain(&memory.stack).any(|&number| number != Number::ZERO);
    has_numbers || memory.program.iter().any(|&step| step != 0)
}

/// Asks whether a link's program may replace the user's work. Gives the answer once there is one.
pub fn ask(ctx: &Context, words: &Words, program: &Program) -> Option<bool> {
    let frame = Frame::window(&ctx.global_style()).inner_margin(16);
    let modal = Modal::new(Id::unique("link")).frame(frame).show(ctx, |ui| {
        ui.set_width((ctx.content_rect().width() - 52.0).clamp(100.0, 400.0));
        ui.spacing_mut().item_spacing.y = 8.0;
        ui.spacing_mut().button_padding = egui::vec2(12.0, 5.0);
        let title = brief(words.text(&program.title()));
        ui.heading(words.with("link-title", &[("title", title.into())]));
        ui.label(words.get("link-replaces"));
        let buttons = ui.horizontal(|ui| [ui.button(words.get("link-open")), ui.button(words.get("link-keep"))]);
        buttons.inner.iter().position(egui::Response::clicked).map(|index| index == 0)
    });
    if modal.should_close() { Some(false) } else { modal.inner }
}
