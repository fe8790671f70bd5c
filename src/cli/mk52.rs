//! The MK-52's keys and switches in a script.

use crate::diagnostic::Diagnostic;
use crate::formats::Action;
use crate::host::Session;
use crate::machine::{Device, Text};

/// Refuses a script with a key or a switch that this calculator lacks, which would silently do nothing.
pub fn check_script(name: &str, actions: Vec<Action>, session: &Session) -> Result<Vec<Action>, Diagnostic> {
    let Some(control) = session.lacking(&actions) else { return Ok(actions) };
    let word = if control.is_key() { control.label() } else { control.name() };
    let message = match session.calculator().device() {
        Device::Mk52 => format!("`{word}` needs a cartridge; give --brp FILE"),
        _ => format!("only an MK-52 has `{word}`; give --model mk52"),
    };
    Err(Diagnostic::new(name, Text::same(message)))
}
