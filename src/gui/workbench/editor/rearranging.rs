//! The bar in which steps are inserted, deleted or moved. It says what cannot follow before anything changes.

use std::ops::Range;

use egui::{Button, Frame, Key, Label, Modifiers, Response, RichText, TextEdit, Ui};

use crate::analysis::edit::{Change, Rearranged, whole};
use crate::analysis::{Flow, Subject, address};
use crate::debugger::step_number;
use crate::diagnostic::printable;
use crate::gui::Translations;
use crate::gui::theme::Palette;
use crate::gui::workbench::widgets::MONO;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Insert,
    Delete,
    Move,
}

impl Kind {
    /// A menu's item for each. Gives the one that was clicked.
    pub fn menu(ui: &mut Ui, words: &Translations) -> Option<Self> {
        let items = [(Self::Insert, "steps-insert"), (Self::Delete, "steps-delete"), (Self::Move, "steps-move")];
        items
            .into_iter()
            .filter(|(_, id)| ui.button(words.get(id)).clicked())
            .map(|(kind, _)| kind)
            .reduce(|first, _| first)
    }
}

pub struct Rearranging {
    kind: Kind,
    /// The addresses as they are typed.
    first: String,
    last: String,
    before: String,
    steps: String,
    takes_jumps: bool,
    wants_focus: bool,
    /// What the change would give, with what it was worked out for.
    preview: Option<(Change, Subject, Result<Rearranged, String>)>,
}

pub enum Answer {
    Apply(Box<Rearranged>),
    Cancel,
}

impl Rearranging {
    pub fn at(kind: Kind, flow: Option<&Flow>, cell: usize) -> Self {
        let cells = flow.map_or(cell..cell + 1, |flow| whole(flow, cell..cell + 1));
        let [first, last] = [cells.start, cells.end.saturating_sub(1)].map(|step| address(step).to_string());
        let before = if kind == Kind::Insert { first.clone() } else { String::new() };
        Self { kind, first, last, before, steps: String::new(), takes_jumps: false, wants_focus: true, preview: None }
    }

    /// The cells that would go or move.
    pub fn cells(&self) -> Range<usize> {
        match &self.preview {
            Some((Change::Delete(cells) | Change::Move { steps: cells, .. }, ..)) => cells.clone(),
            _ => 0..0,
        }
    }

    /// In place of the flow there may be the reason why no change can be made just now.
    pub fn show(&mut self, ui: &mut Ui, words: &Translations, flow: Result<&Flow, String>) -> Option<Answer> {
        let frame = Frame::new().fill(Palette::of(ui).card).corner_radius(6).inner_margin(8);
        let shown = frame.show(ui, |ui| {
            ui.take_available_width();
            let flow = match flow {
                Ok(flow) => flow,
                Err(refusal) => {
                    self.preview = None;
                    ui.add(Label::new(refusal).wrap());
                    return ui.button(words.get("dialog-cancel")).clicked().then_some(Answer::Cancel);
                }
            };
            let is_entered = self.fields(ui, words, flow);
            let (palette, change) = (Palette::of(ui), self.change(flow));
            self.preview.take_if(|(known, subject, _)| Some(&*known) != change.as_ref() || *subject != flow.subject);
            if let (None, Some(change)) = (&self.preview, change) {
                let outcome = change.apply(flow).map_err(|why| words.text(&why).to_owned());
                self.preview = Some((change, flow.subject.clone(), outcome));
            }
            let outcome = self.preview.as_ref().map(|(.., outcome)| outcome.as_ref());
            let mut say = |message: &str, colour| {
                _ = ui.add(Label::new(RichText::new(printable(message)).small().color(colour)).wrap())
            };
            outcome.and_then(Result::err).into_iter().for_each(|why| say(why, palette.error));
            let changed = outcome.and_then(Result::ok);
            let obstacles = changed.map_or(&[][..], |changed| &changed.obstacles);
            obstacles.iter().for_each(|obstacle| say(&format!("• {}", words.text(obstacle)), palette.warning));
            let excess =
                changed.map_or(0, |changed| changed.subject.code.len().saturating_sub(changed.subject.model.steps()));
            if excess > 0 {
                say(&words.with("rearrange-too-long", &[("count", excess.into())]), palette.warning);
            }
            let action = match self.kind {
                _ if !obstacles.is_empty() => "rearrange-anyway",
                Kind::Insert => "rearrange-insert",
                Kind::Delete => "rearrange-delete",
                Kind::Move => "rearrange-move",
            };
            let buttons = ui.horizontal(|ui| {
                let agreed = ui.add_enabled(changed.is_some(), Button::new(words.get(action))).clicked();
                (agreed || is_entered && obstacles.is_empty(), ui.button(words.get("dialog-cancel")).clicked())
            });
            match buttons.inner {
                (true, _) => changed.map(|changed| Answer::Apply(Box::new(changed.clone()))),
                (_, is_cancelled) => {
                    (is_cancelled || ui.input(|input| input.key_pressed(Key::Escape))).then_some(Answer::Cancel)
                }
            }
        });
        shown.inner
    }

    /// Gives whether Enter was pressed in one.
    fn fields(&mut self, ui: &mut Ui, words: &Translations, flow: &Flow) -> bool {
        let field = |ui: &mut Ui, id: &str, text: &mut String| {
            let name = ui.label(words.get(id));
            ui.add(TextEdit::singleline(text).font(MONO).desired_width(42.0).char_limit(3)).labelled_by(name.id)
        };
        let mut fields: Vec<Response> = Vec::new();
        ui.horizontal_wrapped(|ui| {
            if self.kind != Kind::Insert {
                fields.push(field(ui, "rearrange-first", &mut self.first));
                fields.push(field(ui, "rearrange-last", &mut self.last));
            }
            if self.kind != Kind::Delete {
                fields.push(field(ui, "rearrange-before", &mut self.before));
            }
        });
        if self.kind == Kind::Insert {
            let steps = TextEdit::singleline(&mut self.steps).font(MONO).desired_width(f32::INFINITY).char_limit(400);
            fields.push(ui.add(steps.hint_text("ИП1 2 ×")).accessible_name(words.get("rearrange-steps")));
            let is_target = |step: usize| flow.steps().any(|jump| flow.targets(jump).contains(step));
            if step_number(self.before.trim()).is_some_and(is_target) {
                ui.checkbox(
                    &mut self.takes_jumps,
                    words.with("rearrange-takes-jumps", &[("address", self.before.trim().into())]),
                );
            }
        }
        let entered = fields.iter().find(|field| field.lost_focus()).filter(|_| {
            // The calculator would take Enter for В↑.
            ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter))
        });
        if let Some(field) = entered.or(fields.last().filter(|_| std::mem::take(&mut self.wants_focus))) {
            field.request_focus();
        }
        entered.is_some()
    }

    /// `None` until the fields are filled in.
    fn change(&self, flow: &Flow) -> Option<Change> {
        let step = |text: &str| step_number(text.trim()).filter(|&step| step <= flow.subject.code.len());
        let cells = || Some(whole(flow, step(&self.first)?..step(&self.last)? + 1)).filter(|cells| !cells.is_empty());
        Some(match self.kind {
            Kind::Insert if self.steps.trim().is_empty() => return None,
            Kind::Insert => {
                Change::Insert { before: step(&self.before)?, words: self.steps.clone(), takes_jumps: self.takes_jumps }
            }
            Kind::Delete => Change::Delete(cells()?),
            Kind::Move => Change::Move { steps: cells()?, before: step(&self.before)? },
        })
    }
}
