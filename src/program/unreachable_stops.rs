//! Finds prompts that can never be shown. `mk61 check` objects to them, though the package opens.

use super::Program;
use super::presets::{Presets, place};
use crate::diagnostic::Diagnostic;
use crate::expression::{Expression, Scalar};
use crate::formats::read_listing;
use crate::machine::{Model, Opcode, Place, text};
use crate::package::manifest::Manifest;

impl Program {
    /// A stop whose `at` is no `С/П`, and which is not meant for an ЕГГОГ either.
    pub(crate) fn stop_that_cannot_come(&self) -> Option<Diagnostic> {
        let presets = self.built.presets().filter(|_| !self.is_python())?;
        let Presets { package, source, .. } = presets;
        let prompts = package.manifest.companion.stops.iter();
        let mut names = prompts
            .filter(|prompt| prompt.when.as_ref().is_none_or(|when| !mentions_error(&package.manifest, when)))
            .flat_map(|prompt| &prompt.at.0);
        let name = names.find(|name| place(package, source, name).is_ok_and(|place| !can_stop_at(presets, place)))?;
        let message = text!(
            "the step `{name}` is not a С/П, so the program never stops there",
            "на шаге `{name}` нет С/П, и программа там не остановится",
        );
        let help = text!(
            "`at` names the С/П itself; a stop for an ЕГГОГ needs \"when\": \"error\"",
            "в `at` указывают сам С/П; остановке по ЕГГОГ нужно \"when\": \"error\"",
        );
        Some(package.fault(&name.0, message).with_help(help))
    }
}

fn mentions_error(manifest: &Manifest, expression: &Expression) -> bool {
    let defined = |name| manifest.definitions.get(name).is_some_and(|inner| mentions_error(manifest, inner));
    expression.names().into_iter().any(|name| name == "error" || defined(name))
}

fn can_stop_at(Presets { package, listing, source }: Presets, at: Place) -> bool {
    let writes_stop = |(from, Scalar(words)): &(Scalar, Scalar)| {
        let offset = place(package, source, from).ok().and_then(|from| at.step.checked_sub(from.step));
        let patch = read_listing(&package.file, words, Model::Mk61).ok();
        offset.zip(patch).is_some_and(|(offset, patch)| patch.code.get(offset) == Some(&Opcode::STOP.0))
    };
    let choices = package.manifest.settings.iter().flat_map(|setting| &setting.choices);
    let code = match &listing.cartridge {
        Some(cartridge) => cartridge.pages.get(at.page).map(|page| &page.code),
        None => Some(&listing.code).filter(|_| at.page == 0),
    };
    code.and_then(|code| code.get(at.step)) == Some(&Opcode::STOP.0)
        || choices.flat_map(|choice| &choice.steps.0).any(writes_stop)
}
