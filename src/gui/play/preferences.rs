//! What the Game panel keeps between runs.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// Leave turbo wherever a game says that the tube must be read.
    pub automatic_real_time: bool,
    /// By the name of the game.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub best_scores: BTreeMap<String, f64>,
}
