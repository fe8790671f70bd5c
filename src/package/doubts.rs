//! What `mk61 check` objects to, though the package opens.

use super::Package;
use crate::diagnostic::Diagnostic;
use crate::expression::Scalar;
use crate::formats::read_listing;
use crate::machine::{Model, Place, text};

const STOP: u8 = 0x50;

impl Package {
    /// A stop whose `at` is no `С/П`, and which is not meant for an ЕГГОГ either.
    pub fn stop_that_cannot_come(&self) -> Option<Diagnostic> {
        let prompts = self.manifest.companion.stops.iter().filter(|_| self.python.is_none());
        let mut places = prompts
            .filter(|prompt| prompt.when.as_ref().is_none_or(|when| !self.mentions_error(when)))
            .flat_map(|prompt| &prompt.at.0);
        let name = places.find(|name| self.place(name).is_ok_and(|place| !self.can_stop_at(place)))?;
        let message = text!(
            "the step `{name}` is not a С/П, so the program never stops there",
            "на шаге `{name}` нет С/П, и программа там не остановится",
        );
        let help = text!(
            "`at` names the С/П itself; a stop for an ЕГГОГ needs \"when\": \"error\"",
            "в `at` указывают сам С/П; остановке по ЕГГОГ нужно \"when\": \"error\"",
        );
        Some(self.fault(&name.0, message).with_help(help))
    }

    fn mentions_error(&self, expression: &crate::expression::Expression) -> bool {
        let defined = |name| self.manifest.definitions.get(name).is_some_and(|inner| self.mentions_error(inner));
        expression.names().into_iter().any(|name| name == "error" || defined(name))
    }

    fn can_stop_at(&self, place: Place) -> bool {
        let writes_stop = |(from, Scalar(words)): &(Scalar, Scalar)| {
            let offset = self.place(from).ok().and_then(|from| place.step.checked_sub(from.step));
            let patch = read_listing(&self.file, words, Model::Mk61).ok();
            offset.zip(patch).is_some_and(|(offset, patch)| patch.code.get(offset) == Some(&STOP))
        };
        let mut patches = self.manifest.settings.iter().flat_map(|setting| &setting.choices).flat_map(|c| &c.steps.0);
        let code = self.listing.cartridge.as_ref().map_or(&self.listing.code, |words| &words.pages[place.page].code);
        code.get(place.step) == Some(&STOP) || patches.any(writes_stop)
    }
}
