use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::machine::{Angle, Model};

/// Short enough to read out to a friend.
const SEEDS: std::ops::Range<u64> = 1..1_000_000;

/// The choices made when a program is loaded.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub(crate) model: Option<Model>,
    /// Where the switch starts, if not where the program puts it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) angle: Option<Angle>,
    pub(crate) seed: Option<u64>,
    pub(crate) settings: BTreeMap<String, String>,
}

impl Options {
    /// Uses this model, and not the one that the program names.
    pub fn with_model(self, model: Model) -> Self {
        Self { model: Some(model), ..self }
    }

    /// Draws a package's random presets from this seed, and not afresh.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Changes one of a package's settings from its default.
    pub fn with_setting(mut self, name: &str, value: &str) -> Self {
        self.settings.insert(name.to_owned(), value.to_owned());
        self
    }

    /// With a fresh seed, if it has none.
    pub(crate) fn seeded(self) -> Self {
        Self { seed: self.seed.or_else(|| Some(rand::random_range(SEEDS))), ..self }
    }
}
