//! Sets a fresh calculator up with a program.

use super::Program;
use super::part::Code;
use crate::calculator::{Calculator, Engine};
use crate::diagnostic::Diagnostic;
use crate::machine::{Device, Model, Text, text};
use crate::package::Options;

impl Program {
    /// Gives a fresh calculator with the program in it. A package's start keys are not typed.
    pub fn load(&self, engine: &Engine, options: &Options) -> Result<Calculator, Diagnostic> {
        let refused = |why| Diagnostic::new(self.file(), why);
        if let Some(name) = options.settings.keys().next()
            && (self.package().is_none() || self.state().is_some())
        {
            return Err(refused(text!(
                "only a package has settings such as `{name}`",
                "настройки вроде `{name}` есть только у пакета"
            )));
        }
        if let Some(moments) = self.state() {
            return moments.now.restore(engine, options.model).map_err(refused);
        }
        if !self.suits(options) {
            let options = Options { seed: Some(options.seed.unwrap_or_else(rand::random)), ..options.clone() };
            return self.suited_to(&options)?.load(engine, &options);
        }
        let mut calculator = self.set_up(engine, options)?;
        let wants_mk52 = self.manifest().model.is_some_and(|name| name.0 == Device::Mk52);
        calculator.set_mk52_case(wants_mk52 && calculator.model() == Model::Mk61);
        if let Some(angle) = options.angle {
            calculator.set_angle(angle);
        }
        Ok(calculator)
    }

    /// The same program, built again from the same texts if these options change its steps.
    pub(crate) fn suited_to(&self, options: &Options) -> Result<Self, Diagnostic> {
        if self.state().is_some() || self.suits(options) {
            return Ok(self.clone());
        }
        Ok(self.same_part_of(Self::build(self.built.sources.clone(), options)?))
    }

    pub(super) fn same_part_of(&self, rebuilt: Self) -> Self {
        rebuilt.part(self.part).unwrap_or(rebuilt)
    }

    pub(super) fn suits(&self, options: &Options) -> bool {
        let (manifest, ours) = (self.manifest(), self.options());
        let has_same_lists = manifest.own_word_lists(options) == manifest.own_word_lists(ours)
            && manifest.word_lists(options) == manifest.word_lists(ours);
        match &self.own().code {
            Code::Python(python) => {
                let has_same_seed = !python.facts.is_random || options.seed == Some(ours.seed.unwrap_or(0));
                let has_same_globals = manifest.variable_values(options) == manifest.variable_values(ours);
                python.steps.is_some() && has_same_seed && has_same_globals && has_same_lists
            }
            _ if self.package().is_some() => has_same_lists,
            // What fits, and what is padding, depends on the model.
            Code::Listing(_, model) => options.model == ours.model || self.model(options) == *model,
            Code::Script(_) | Code::Snapshot(_) | Code::Cells(_) => true,
        }
    }

    /// The one that the options ask for, or else the one that the file names.
    fn model(&self, options: &Options) -> Model {
        let named = self.manifest().model.map(|name| name.0.model()).or(self.own().code.model());
        options.model.or(named).or(self.built.parts[0].code.model()).unwrap_or_default()
    }

    fn set_up(&self, engine: &Engine, options: &Options) -> Result<Calculator, Diagnostic> {
        let (model, refused) = (self.model(options), |why| Diagnostic::new(self.file(), why));
        if self.is_python() && model != Model::Mk61 {
            return Err(refused(text!(
                "Python is compiled for an MK-61, and needs keys that an {model} lacks",
                "Python компилируется для МК-61, и ему нужны клавиши, которых нет у {model}",
            )));
        }
        if let Some(presets) = self.built.presets() {
            return presets.load(engine, options);
        }
        match &self.own().code {
            Code::Script(script) => script.execute(self.file(), engine, model),
            Code::Snapshot(snapshot) if snapshot.board.model != model => {
                let help = text!(
                    "open it without choosing a model, or convert it to a listing",
                    "откройте его, не выбирая модель, или сохраните как листинг",
                );
                Err(refused(of_another_model(snapshot.board.model, model)).with_help(help))
            }
            Code::Snapshot(snapshot) => snapshot.resume(engine).map_err(refused),
            Code::Cells(cells) => {
                let mut calculator = Calculator::new(model, engine);
                calculator.edit(|memory| memory.program.clone_from(cells));
                Ok(calculator)
            }
            code => code.listing().expect("what suits its options has steps").load(engine, model).map_err(refused),
        }
    }
}

fn of_another_model(saved: Model, model: Model) -> Text {
    text!(
        "this is a snapshot of an {saved}, and cannot be resumed on an {model}",
        "это снимок {saved}, его нельзя продолжить на {model}",
    )
}
