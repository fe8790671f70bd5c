//! The controller in a saved state. The moments of a history share most of it, so each says only what differs.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::brp::Brp;
use super::controller::{Controller, State};
use super::eeprom::Eeprom;
use crate::machine::{Text, text};

/// Its shape is part of the saved-state format.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedController {
    controller: State,
    #[serde(skip_serializing_if = "Option::is_none")]
    eeprom: Option<Arc<Eeprom>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    brp: Option<Socket>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Socket {
    Empty,
    Holding(Arc<Brp>),
}

impl Controller {
    /// `None` if nothing differs.
    pub fn difference_from(&self, other: &Self) -> Option<SavedController> {
        (self != other).then(|| SavedController {
            controller: self.state.clone(),
            eeprom: (self.eeprom != other.eeprom).then(|| Arc::clone(&self.eeprom)),
            brp: (self.brp != other.brp).then(|| self.brp.clone().map_or(Socket::Empty, Socket::Holding)),
        })
    }

    pub fn with_difference(&self, difference: Option<SavedController>) -> Result<Self, Text> {
        let Some(SavedController { controller, eeprom, brp }) = difference else { return Ok(self.clone()) };
        if controller.job.is_some_and(|job| job.elapsed > job.length()) {
            return Err(text!("`elapsed` is out of range", "`elapsed` вне допустимых пределов"));
        }
        let brp = match brp {
            None => self.brp.clone(),
            Some(Socket::Empty) => None,
            Some(Socket::Holding(brp)) => Some(brp),
        };
        Ok(Self { state: controller, eeprom: eeprom.unwrap_or_else(|| Arc::clone(&self.eeprom)), brp })
    }
}
