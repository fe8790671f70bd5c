//! The list of shorter steps for the editor's listing. Each can be applied to the text.

use egui::{Button, Label, RichText, ScrollArea, Sense, Ui};

use crate::analysis::Subject;
use crate::analysis::edit::rewritten;
use crate::analysis::shrink::{Rules, shrink, suggestions};
use crate::diagnostic::printable;
use crate::formats::Notation;
use crate::gui::Translations;
use crate::gui::theme::Palette;
use crate::machine::{StackRegister, Text};
use crate::platform::job::Job;

const TALLEST_LIST: f32 = 150.0;

/// All that the list depends on.
#[derive(Clone, PartialEq)]
struct Question {
    text: String,
    subject: Subject,
    notation: Notation,
    rules: Rules,
}

#[derive(Default)]
struct Found {
    offers: Vec<Offer>,
    /// The steps that all the rewrites save together, and the text then.
    together: (usize, String),
    obstacles: Vec<Text>,
}

struct Offer {
    step: usize,
    addresses: String,
    saved: usize,
    words: Text,
    text: String,
}

pub enum Choice {
    Show { step: usize },
    Apply { text: String, saved: usize },
}

#[derive(Default)]
pub struct Suggestions {
    pub is_open: bool,
    stops_show_only_x: bool,
    done: Option<(Question, Found)>,
    running: Option<(Question, Job<Found>)>,
}

impl Question {
    fn answer(&self) -> Found {
        let (found, checks) = suggestions(&self.subject, &self.rules);
        let offer = |each: crate::analysis::shrink::Suggestion| Offer {
            step: each.at.start,
            addresses: each.addresses(),
            saved: each.saved,
            text: rewritten(&self.text, &self.subject, &each.result, self.notation),
            words: each.words,
        };
        let (mut saved, mut text, mut subject) = (0, self.text.clone(), self.subject.clone());
        for change in if found.is_empty() { Vec::new() } else { shrink(&self.subject, &self.rules).applied } {
            text = rewritten(&text, &subject, &change.result, self.notation);
            (saved, subject) = (saved + change.saved, change.result.subject);
        }
        Found { offers: found.into_iter().map(offer).collect(), together: (saved, text), obstacles: checks.obstacles }
    }
}

impl Suggestions {
    /// `subject` is what the text gives, or why it cannot be shortened.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        words: &Translations,
        text: &str,
        subject: Result<Subject, String>,
        notation: Notation,
    ) -> Option<Choice> {
        ui.checkbox(&mut self.stops_show_only_x, RichText::new(words.get("shrink-only-x")).small())
            .on_hover_text(words.get("shrink-only-x-tip"));
        let found = match subject {
            Ok(subject) => self.found(ui, text, subject, notation).ok_or_else(|| words.get("shrink-searching")),
            Err(why) => Err(why),
        };
        let list =
            ScrollArea::vertical().id_salt("suggestions").max_height(TALLEST_LIST).min_scrolled_height(TALLEST_LIST);
        let shown = list.auto_shrink([false, true]).show(ui, |ui| match found {
            Ok(found) => found.show(ui, words),
            Err(why) => {
                ui.label(RichText::new(why).small().weak());
                None
            }
        });
        shown.inner
    }

    /// `None` while the search goes on.
    fn found(&mut self, ui: &Ui, text: &str, subject: Subject, notation: Notation) -> Option<&Found> {
        if let Some(outcome) = self.running.as_ref().and_then(|(_, job)| job.poll()) {
            let found =
                outcome.unwrap_or_else(|fault| Found { obstacles: vec![fault.message().clone()], ..Found::default() });
            self.done = self.running.take().map(|(question, _)| (question, found));
        }
        let mut rules = Rules::default();
        rules.seen.retain(|&place| place == StackRegister::X || !self.stops_show_only_x);
        let question = Question { text: text.to_owned(), subject, notation, rules };
        self.done.take_if(|(asked, _)| *asked != question);
        if self.done.is_none() && self.running.is_none() {
            let (copy, ctx) = (question.clone(), ui.ctx().clone());
            self.running = Some((question, Job::start(move || copy.answer(), move || ctx.request_repaint())));
        }
        self.done.as_ref().map(|(_, found)| found)
    }
}

impl Found {
    fn show(&self, ui: &mut Ui, words: &Translations) -> Option<Choice> {
        let mut choice = None;
        let (saved, text) = &self.together;
        if self.offers.is_empty() {
            ui.label(RichText::new(words.get("shrink-nothing")).small().weak());
        } else if self.offers.iter().all(|offer| offer.saved < *saved)
            && ui.button(words.with("shrink-apply-all", &[("count", (*saved).into())])).clicked()
        {
            choice = Some(Choice::Apply { text: text.clone(), saved: *saved });
        }
        for offer in &self.offers {
            ui.horizontal_top(|ui| {
                let name = words
                    .with("shrink-apply", &[("count", offer.saved.into()), ("steps", offer.addresses.as_str().into())]);
                let button = ui.add(Button::new(format!("−{}", offer.saved)).min_size(egui::vec2(34.0, 0.0)));
                if button.accessible_name(&name).on_hover_text(&name).clicked() {
                    choice = Some(Choice::Apply { text: offer.text.clone(), saved: offer.saved });
                }
                let said =
                    RichText::new(printable(&format!("{}: {}", offer.addresses, words.text(&offer.words)))).small();
                if ui
                    .add(Label::new(said).wrap().sense(Sense::click()))
                    .on_hover_cursor(egui::CursorIcon::PointingHand)
                    .clicked()
                {
                    choice = Some(Choice::Show { step: offer.step });
                }
            });
        }
        for obstacle in &self.obstacles {
            let said = words.with("shrink-obstacle", &[("cause", printable(words.text(obstacle)).into())]);
            ui.add(Label::new(RichText::new(said).small().color(Palette::of(ui).warning)).wrap());
        }
        choice
    }
}
