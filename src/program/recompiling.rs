//! Compiles a program's Python once more from the same texts, for another purpose.

use super::Program;
use super::building::{Built, Occasion};
use super::part::Code;
use crate::calculator::{Calculator, Engine};
use crate::diagnostic::Diagnostic;
use crate::machine::{Model, text};
use crate::python::Restart;

impl Program {
    /// On the object tier, with a calculator that holds it. It keeps no steps, so a new game or an export is numeric.
    pub(crate) fn outgrown(&self, restart: &Restart, engine: &Engine) -> Result<(Self, Calculator), Diagnostic> {
        let mut built = self.rebuilt(&Occasion::Outgrown(restart.clone()))?;
        let steps = if let Code::Python(python) = &mut built.parts[0].code { python.steps.take() } else { None };
        let steps = steps.ok_or_else(|| self.is_not_python())?;
        let calculator = steps.listing.load(engine, Model::Mk61).map_err(|why| Diagnostic::new(self.file(), why))?;
        Ok((Self::of(built), calculator))
    }

    /// As text, after one of the compiler's passes.
    pub(crate) fn intermediate_form(&self, pass: &str) -> Result<String, Diagnostic> {
        let built = self.rebuilt(&Occasion::Studied(pass.to_owned()))?;
        let steps = built.parts[0].code.python().and_then(|python| python.steps.as_ref());
        steps.ok_or_else(|| self.is_not_python())?.intermediate.clone().ok_or_else(|| {
            let message =
                text!("this program does not go through `{pass}`", "эта программа не проходит через `{pass}`");
            Diagnostic::new(self.file(), message)
        })
    }

    fn rebuilt(&self, occasion: &Occasion) -> Result<Built, Diagnostic> {
        Built::new(self.built.sources.clone(), self.options(), occasion)
    }

    fn is_not_python(&self) -> Diagnostic {
        Diagnostic::new(self.file(), text!("this is not a program in Python", "это не программа на Python"))
    }
}
