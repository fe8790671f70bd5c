//! Keeps the breakpoints in the settings, so that they survive a restart.

use serde::{Deserialize, Serialize};

use crate::debugger::Trigger;
use crate::host::Session;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Remembered {
    /// The program that they were set in.
    program: String,
    /// Each as it would be typed, and whether it is enabled.
    list: Vec<(String, bool)>,
}

impl Remembered {
    pub fn of(session: &Session) -> Self {
        let (source, breakpoints) = (session.debugger().source(), session.debugger().breakpoints().list());
        let list = breakpoints.iter().map(|known| (known.trigger.spelled_by_label(source), known.enabled)).collect();
        Self { program: source.program.clone(), list }
    }

    /// Those on steps come back only in their own program, and only if their label is still there.
    pub fn restore(self, session: &mut Session) {
        session.debug(|debugger, calculator| {
            let is_same_program = debugger.source().program == self.program;
            for (text, is_enabled) in self.list {
                if let Ok(trigger) = Trigger::parse(&text, debugger.source(), calculator)
                    && (is_same_program || trigger.places().is_empty())
                {
                    debugger.breakpoints_mut().add(trigger.clone());
                    if !is_enabled {
                        debugger.breakpoints_mut().disable(&trigger);
                    }
                }
            }
        });
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }
}
