//! Makes a link of the program that the user sees, and finds the angle switch in one.

use super::link::Link;
use crate::calculator::Engine;
use crate::diagnostic::Diagnostic;
use crate::formats::{Export, Origin, export_program};
use crate::gui::Panel;
use crate::gui::app::App;
use crate::host::Session;
use crate::machine::Angle;
use crate::package::Options;
use crate::program::Program;

impl App {
    pub(in crate::gui) fn link_fragment(&mut self) -> Result<String, Diagnostic> {
        let session = self.runner.lock().clone();
        let is_open = !self.settings.compact && self.settings.panels.contains(&Panel::Program);
        let edited = self.workbench.edited_program(&session, is_open)?;
        let program = edited.as_ref().or_else(|| session.game().map(|game| game.program));
        match program
            .filter(|program| !program.is_unsaved())
            .and_then(|program| self.collections.name_of(program.path()?))
        {
            Some(name) => Link::Named(name).to_fragment(),
            None => fragment(&session, edited.as_ref()),
        }
    }
}

/// The fragment that opens a program from its start: the editor's if there is one, or else the calculator's.
fn fragment(session: &Session, edited: Option<&Program>) -> Result<String, Diagnostic> {
    let angle = session.calculator().angle();
    let program = edited.or_else(|| session.game().map(|game| game.program));
    let Some((link, own_angle)) = program.and_then(link_to) else {
        let package = export_program(session.calculator(), Export::Package, &Origin::default(), None);
        let bytes = package.map_err(|why| Diagnostic::new("#", why))?.bytes;
        return Link::Files(vec![("program.json".to_owned(), bytes)]).to_fragment();
    };
    // A text that is not loaded yet has had no chance to move the switch.
    let is_its_own = angle == own_angle || (edited.is_some() && own_angle != Angle::default());
    let prefix = if is_its_own { String::new() } else { format!("{}:", angle.name()) };
    Ok(prefix + &link.to_fragment()?)
}

/// With the position of the switch that it loads with.
fn link_to(program: &Program) -> Option<(Link, Angle)> {
    let link = program.bundled_name().map(Link::Bundled).or_else(|| program.to_files().map(Link::Files))?;
    let options = Options { angle: None, ..program.options().clone() };
    Some((link, program.load(&Engine::Builtin, &options).ok()?.angle()))
}

/// Any link may start with `rad:`, `grad:` or `deg:`.
pub fn split_angle(fragment: &str) -> (Option<Angle>, &str) {
    let after = |angle: Angle| Some((Some(angle), fragment.strip_prefix(angle.name())?.strip_prefix(':')?));
    Angle::ALL.into_iter().find_map(after).unwrap_or((None, fragment))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gui::Request;
    use crate::gui::testing::Window;

    fn link_of(window: &mut Window) -> (Option<Angle>, Link) {
        let fragment = window.app().link_fragment().unwrap();
        let (angle, rest) = split_angle(&fragment);
        (angle, Link::parse(rest).unwrap())
    }

    #[test]
    fn a_link_has_the_angle_switch() {
        let mut window = Window::new();
        window.request(Request::OpenHunter);
        assert_eq!(link_of(&mut window), (None, Link::Bundled("hunter".to_owned())));
        window.open_text("Fsin С/П");
        window.request(Request::SetAngle(Angle::Degrees));
        let files = vec![("clipboard.mk61".to_owned(), "Fsin С/П".into())];
        assert_eq!(link_of(&mut window), (Some(Angle::Degrees), Link::Files(files)));
    }

    #[test]
    fn a_link_holds_what_the_editor_shows() {
        let mut window = Window::new();
        window.open_text("1 + С/П");
        window.request(Request::Show(Panel::Program));
        window.click("Editor");
        window.replace_text("2 × С/П ; newer");
        let Link::Files(files) = link_of(&mut window).1 else { panic!() };
        assert_eq!(files[0].1, "2 × С/П ; newer".as_bytes());

        window.replace_text("2 × oops");
        assert!(window.app().link_fragment().unwrap_err().to_string().contains("oops"));
    }
}
