//! The tools that change a listing's text for the user: rearranging, renumbering and shrinking.

use std::ops::Range;

use egui::Ui;

use super::draft::Draft;
use super::rearranging::{Answer, Kind, Rearranging};
use super::renumbering::Renumbering;
use super::suggestions::{Choice, Suggestions};
use crate::analysis::edit::{rewritten, write_listing};
use crate::analysis::{Flow, Subject, tip};
use crate::formats::Notation;
use crate::formats::listing::read_listing_of_any_length;
use crate::gui::{Request, Translations, WindowContext};
use crate::machine::{Text, text};

/// A longer text is a cartridge's, and is not read again at each key.
const LONGEST_TEXT: usize = 20_000;

#[derive(Default)]
pub struct Reworking {
    /// What is known of the text's program, beyond the text.
    pub outside: Subject,
    /// With the text and the `outside` that it was read from.
    read: Option<(String, Subject, Result<Listed, Text>)>,
    /// A rearrangement that has been asked for, at a cell.
    pub wanted: Option<(Kind, usize)>,
    rearranging: Option<Rearranging>,
    renumbering: Renumbering,
    suggestions: Suggestions,
}

struct Listed {
    flow: Flow,
    /// Where each step is written.
    spans: Vec<Range<usize>>,
}

impl Listed {
    fn of(draft: &Draft, outside: &Subject) -> Result<Self, Text> {
        if draft.is_python {
            return Err(text!("the compiler lays Python's steps out itself", "шаги для Python расставляет компилятор"));
        }
        if draft.text.len() > LONGEST_TEXT && draft.text.contains(".page") {
            return Err(Subject::needs_cartridge());
        }
        let listing = read_listing_of_any_length("", &draft.text, outside.model);
        let listing =
            listing.map_err(|_| text!("mend the listing's faults first", "сначала исправьте ошибки в листинге"))?;
        let spans = listing.pages.first().map(|page| page.spans.clone()).unwrap_or_default();
        Ok(Self { flow: Flow::of(Subject::of_edited(&listing, &draft.text, outside)?), spans })
    }
}

impl Reworking {
    fn read(&mut self, draft: &Draft) {
        self.read.take_if(|(text, outside, _)| *text != draft.text || *outside != self.outside);
        self.read.get_or_insert_with(|| (draft.text.clone(), self.outside.clone(), Listed::of(draft, &self.outside)));
    }

    fn listed(&mut self, draft: &Draft) -> Option<&Listed> {
        self.read(draft);
        self.read.as_ref()?.2.as_ref().ok()
    }

    /// What the step that is written at this byte of the text does.
    pub fn tip_at(&mut self, draft: &Draft, byte: usize) -> Option<Vec<Text>> {
        let listed = self.listed(draft)?;
        Some(tip(&listed.flow, listed.spans.iter().rposition(|span| span.contains(&byte))?))
    }

    /// The items of the editor's menu. `cursor` is a byte of the text.
    pub fn menu(&mut self, ui: &mut Ui, words: &Translations, draft: &mut Draft, cursor: usize, notation: Notation) {
        let listed = self.listed(draft);
        let cell = listed.map_or(0, |listed| listed.spans.iter().filter(|span| span.end < cursor).count());
        ui.add_enabled_ui(listed.is_some(), |ui| {
            if ui.button(words.get("rearrange-labels")).clicked()
                && let Some(Listed { flow, .. }) = self.listed(draft)
            {
                draft.text = write_listing(&flow.subject, notation);
            }
            self.wanted = Kind::menu(ui, words).map(|kind| (kind, cell)).or(self.wanted);
        });
    }

    pub fn shrink_button(&mut self, ui: &mut Ui, words: &Translations) {
        ui.toggle_value(&mut self.suggestions.is_open, words.get("shrink")).on_hover_text(words.get("shrink-tip"));
    }

    pub fn is_rearranging(&self) -> bool {
        self.wanted.is_some() || self.rearranging.is_some()
    }

    /// The cells that the open bar would take away or move.
    pub fn marked_cells(&self) -> Range<usize> {
        self.rearranging.as_ref().map_or(0..0, Rearranging::cells)
    }

    /// Shows the bar, if it is open. When it has changed the text, gives whether that still fits the calculator.
    ///
    /// `is_stale` says that the user is looking at steps which the text does not give.
    pub fn rearrange(
        &mut self,
        ui: &mut Ui,
        words: &Translations,
        draft: &mut Draft,
        notation: Notation,
        is_stale: bool,
    ) -> Option<bool> {
        if !self.is_rearranging() {
            return None;
        }
        self.read(draft);
        let flow = match &self.read.as_ref()?.2 {
            _ if is_stale => Err(words.get("rearrange-stale")),
            Ok(listed) => Ok(&listed.flow),
            Err(why) => Err(refusal(words, why)),
        };
        if let Some((kind, cell)) = self.wanted.take() {
            self.rearranging = Some(Rearranging::at(kind, flow.as_ref().ok().copied(), cell));
        }
        let answer = self.rearranging.as_mut()?.show(ui, words, flow.clone())?;
        self.rearranging = None;
        ui.ctx().request_repaint();
        let Answer::Apply(changed) = answer else { return None };
        draft.text = rewritten(&draft.text, &flow.ok()?.subject, &changed, notation);
        Some(!changed.subject.is_too_long())
    }

    /// Call when the user has typed over `before`.
    pub fn follow_typing(&mut self, before: &str, draft: &Draft, notation: Notation) {
        if !draft.is_python && draft.text.len() <= LONGEST_TEXT {
            self.renumbering.accept(before);
            self.renumbering.follow_typing(&draft.text, &self.outside, notation);
        }
    }

    /// The offers that go under the text. Gives a line to scroll to.
    pub fn offers(
        &mut self,
        ui: &mut Ui,
        window: &mut WindowContext,
        draft: &mut Draft,
        notation: Notation,
    ) -> Option<usize> {
        self.renumbering.accept(&draft.text);
        if let Some(text) = self.renumbering.show(ui, window) {
            draft.text = text;
        }
        if !self.suggestions.is_open || draft.is_python {
            return None;
        }
        self.read(draft);
        let (words, listed) = (window.words, self.read.as_ref()?.2.as_ref());
        let subject = match listed {
            Ok(listed) => Ok(listed.flow.subject.clone()),
            Err(why) => Err(refusal(words, why)),
        };
        match self.suggestions.show(ui, words, &draft.text, subject, notation)? {
            Choice::Show { step } => Some(draft.text.get(..listed.ok()?.spans.get(step)?.start)?.split('\n').count()),
            Choice::Apply { text, saved } => {
                draft.text = text;
                window.requests.push(Request::Say(words.with("shrink-applied", &[("count", saved.into())])));
                None
            }
        }
    }
}

fn refusal(words: &Translations, why: &Text) -> String {
    words.with("rearrange-refused", &[("cause", words.text(why).into())])
}
