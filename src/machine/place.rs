use serde::{Deserialize, Serialize};

/// A step of a program that may have several pages. One that fits the calculator has only page 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub page: usize,
    pub step: usize,
}
