//! What an export may keep of a program, beyond what is in the calculator.

use crate::formats::Origin;
use crate::machine::{Language, Model};
use crate::program::Program;

impl Program {
    /// `is_as_loaded` says that no key has been pressed since.
    pub(crate) fn origin(&self, language: Language, is_as_loaded: bool) -> Origin {
        let carried = self.carried_package();
        let program = carried.as_ref().unwrap_or(self);
        let has_comments = program.source().is_some_and(|text| text.contains("; ") || text.contains("// "));
        let listing = program.listing(Model::default());
        let has_names = listing.is_some_and(|listing| listing.places.len() + listing.register_names.len() > 0);
        let package = program.package();
        Origin {
            is_annotated: has_comments || has_names || program.is_python(),
            compiled: package.and_then(|package| package.assembler.clone()),
            title: self.title().get(language).to_owned(),
            source: program.source().map(str::to_owned),
            manifest: if program.is_bare_python() { None } else { package.map(|package| package.json.clone()) },
            has_manual: program.manual(language).is_some(),
            is_as_loaded: is_as_loaded && self.state().is_none(),
        }
    }
}
