//! Takes the text back and forth with the calculator, when a change made in the list of steps is undone or redone.

use super::draft::Draft;
use crate::host::Session;
use crate::program::Program;

const MOST_VERSIONS: usize = 100;

#[derive(Default)]
pub struct Versions {
    /// Each text with what was loaded for it. Steps that were keyed in have no program.
    known: Vec<(Option<Program>, String)>,
    /// The next program to be loaded is that of the changed text.
    awaits_load: bool,
}

fn is_same(one: Option<&Program>, other: Option<&Program>) -> bool {
    one.zip(other).map_or(one.is_none() && other.is_none(), |(one, other)| one.is(other))
}

impl Versions {
    /// Call when the text that `loaded` was made from has been changed, and is on its way to the calculator.
    pub fn note_change(&mut self, loaded: Option<&Program>, old_text: String) {
        self.note(loaded, old_text);
        self.awaits_load = true;
    }

    /// Call when the loaded program is no longer `before`. A text that has been typed in since is left alone.
    pub fn follow(&mut self, before: Option<&Program>, draft: &mut Draft, session: &Session) {
        let loaded = session.loaded().map(|loaded| &loaded.program);
        if std::mem::take(&mut self.awaits_load) {
            self.note(loaded, draft.text.clone());
        } else if self.text_of(before) == Some(&draft.text)
            && let Some(text) = self.text_of(loaded)
        {
            let older = Draft { text: text.clone(), ..draft.clone() };
            if older.is_in_calculator(session) {
                *draft = older;
            }
        }
    }

    fn text_of(&self, program: Option<&Program>) -> Option<&String> {
        self.known.iter().rfind(|(known, _)| is_same(known.as_ref(), program)).map(|(_, text)| text)
    }

    fn note(&mut self, program: Option<&Program>, text: String) {
        self.known.push((program.cloned(), text));
        self.known.drain(..self.known.len().saturating_sub(MOST_VERSIONS));
    }
}
