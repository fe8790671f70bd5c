//! The buttons, pads and fields that type a move.

use egui::{Align, Button, ComboBox, Key, Layout, RichText, TextEdit, TextWrapMode, Ui, Vec2, vec2};

use super::layout::{button_size, icon_side, is_enlarged, is_touch};
use crate::game::{Answer, Offer, Question, View};
use crate::gui::dock::pages;
use crate::gui::theme::Palette;
use crate::gui::translations::Translations;
use crate::package::hotkey::Hotkey;

const PAD_GAP: f32 = 3.0;

/// One of the offers, and the button if it is a pad.
#[derive(Clone, Copy)]
pub struct Pressed {
    pub offer: usize,
    pub square: Option<[i32; 2]>,
    /// The key of the computer that pressed it.
    pub key: Option<Key>,
}

#[derive(Default)]
pub struct Controls {
    /// What is in each offer's fields. A list's field holds the position chosen.
    entries: Vec<Vec<String>>,
    /// The offer whose field the player last changed.
    edited: Option<usize>,
    /// The field that the last move was sent from. The player goes on typing there, if the next stop has it too.
    sent_from: Option<String>,
    /// The field that takes the keyboard when it is next drawn.
    wants_keyboard: Option<String>,
}

impl Controls {
    /// With `takes_keyboard`, the first field does.
    pub fn reset(&mut self, offers: &[Offer], takes_keyboard: bool) {
        let first = offers
            .iter()
            .filter(|offer| offer.is_shown())
            .flat_map(|offer| &offer.questions)
            .next()
            .filter(|_| takes_keyboard);
        let wants_keyboard = self.sent_from.take().or(first.map(|question| question.name.clone()));
        let defaults = |offer: &Offer| offer.questions.iter().map(|question| question.default.clone()).collect();
        *self = Self { entries: offers.iter().map(defaults).collect(), wants_keyboard, ..Self::default() };
    }

    /// Cheating and switches can change which controls apply.
    pub fn keep_up_with(&mut self, offers: &[Offer]) {
        if !self.entries.iter().map(Vec::len).eq(offers.iter().map(|offer| offer.questions.len())) {
            self.reset(offers, false);
        }
    }

    pub fn entries(&self, offer: usize) -> Vec<String> {
        self.entries.get(offer).cloned().unwrap_or_default()
    }

    /// The offer whose fields hold something that the player has typed.
    pub fn edited(&self) -> Option<usize> {
        self.edited.filter(|&offer| self.entries[offer].iter().any(|entry| !entry.trim().is_empty()))
    }

    pub fn forget_edit(&mut self) {
        self.edited = None;
    }

    /// Shows the offers that `wanted` picks.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        words: &Translations,
        view: &View,
        wanted: impl Fn(usize) -> bool,
    ) -> Option<Pressed> {
        let offers = &view.offers;
        let is_plain = |&index: &usize| offers[index].pad.is_empty() && offers[index].questions.len() < 2;
        let shown: Vec<usize> = (0..offers.len()).filter(|&index| wanted(index) && offers[index].is_shown()).collect();
        let mut pressed = None;
        for row in shown.chunk_by(|left, right| is_plain(left) && is_plain(right)) {
            ui.horizontal_wrapped(|ui| {
                for &index in row {
                    let offer = &offers[index];
                    let sent_by = if view.picks_from_rack(offer) { None } else { self.fields(ui, index, offer) };
                    pressed = control(ui, words, index, offer, sent_by).or(pressed);
                }
            });
        }
        pressed
    }

    /// Gives the key that has sent them.
    fn fields(&mut self, ui: &mut Ui, index: usize, offer: &Offer) -> Option<Key> {
        let mut sent_by = None;
        for (question, entry) in offer.questions.iter().zip(&mut self.entries[index]) {
            let field = ask(ui, (index, offer), question, entry);
            if field.changed() {
                self.edited = Some(index);
            }
            let is_text = matches!(question.answer, Answer::Letters { .. });
            if matches!(question.answer, Answer::Choice(_)) {
                continue;
            }
            if ui.is_enabled() && self.wants_keyboard.take_if(|name| *name == question.name).is_some() && !is_touch(ui)
            {
                field.request_focus();
            }
            // Space is С/П everywhere else.
            let has_space =
                field.has_focus() && offer.questions.len() == 1 && ui.input(|input| input.key_pressed(Key::Space));
            if has_space || (field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))) {
                *entry = entry.trim().to_owned();
                field.surrender_focus();
                let key = if has_space { Key::Space } else { Key::Enter };
                sent_by = (!entry.is_empty() && offer.pad.is_empty()).then_some(key);
                self.sent_from = Some(question.name.clone()).filter(|_| offer.questions.len() == 1 && !is_text);
                self.wants_keyboard = Some(question.name.clone()).filter(|_| question.read(entry).is_err());
            }
        }
        sent_by
    }
}

fn control(ui: &mut Ui, words: &Translations, index: usize, offer: &Offer, sent_by: Option<Key>) -> Option<Pressed> {
    if !offer.pad.is_empty() {
        return pad(ui, words, offer).map(|square| Pressed { offer: index, square: Some(square), key: None });
    }
    let mut button = Button::new(&offer.caption).min_size(button_size(ui));
    if let Some(hotkey) = offer.hotkeys.first().filter(|key| !is_touch(ui) && key.to_string() != offer.caption) {
        button = button.shortcut_text(RichText::new(hotkey.to_string()).small());
    }
    let button = add_whole(ui, button, &offer.caption).accessible_name(&offer.caption);
    let button = button.on_hover_text(words.with("game-types", &[("keys", offer.keys.as_str().into())]));
    (button.clicked() || sent_by.is_some()).then_some(Pressed { offer: index, square: None, key: sent_by })
}

/// In a row that wraps, a button goes to the next line whole. Only a caption too long for any line is broken.
fn add_whole(ui: &mut Ui, button: Button<'_>, caption: &str) -> egui::Response {
    let is_too_long = width_of(ui, caption) + 2.0 * ui.spacing().button_padding.x > ui.max_rect().width();
    ui.add(button.wrap_mode(if is_too_long { TextWrapMode::Wrap } else { TextWrapMode::Extend }))
}

fn width_of(ui: &Ui, text: &str) -> f32 {
    let font = egui::TextStyle::Body.resolve(ui.style());
    ui.painter().layout_no_wrap(text.to_owned(), font, ui.visuals().text_color()).size().x
}

fn ask(ui: &mut Ui, (index, offer): (usize, &Offer), question: &Question, entry: &mut String) -> egui::Response {
    let choices = if let Answer::Choice(choices) = &question.answer { &choices[..] } else { &[] };
    let field_width = if is_enlarged(ui) { 44.0 } else { 84.0 };
    let width =
        choices.iter().map(|choice| width_of(ui, choice) + 36.0).reduce(f32::max).unwrap_or(field_width).min(220.0);
    // A title and its field wrap as one.
    let (row, width) = (ui.max_rect().width(), width.min(ui.max_rect().width() - 2.0));
    let wanted = width_of(ui, &question.title) + ui.spacing().item_spacing.x + width + 2.0;
    let layout = if wanted > row { Layout::top_down(Align::Min) } else { Layout::left_to_right(Align::Center) };
    let field = ui.allocate_ui_with_layout(vec2(wanted.min(row), button_size(ui).y.min(26.0)), layout, |ui| {
        let label = (!question.title.is_empty()).then(|| ui.label(&question.title));
        let field = if choices.is_empty() {
            let is_wrong = !entry.trim().is_empty() && question.read(entry).is_err();
            let edit = TextEdit::singleline(entry).id(egui::Id::unique(("game's field", index, &question.name)));
            ui.add(edit.desired_width(width).char_limit(64).text_color_opt(is_wrong.then_some(Palette::of(ui).error)))
        } else {
            let mut position = entry.parse::<usize>().unwrap_or(0).min(choices.len() - 1);
            let list = ComboBox::from_id_salt((index, &question.name)).width(width).wrap();
            let list = list.height(pages::list_height(ui.ctx(), 320.0));
            let list = list.show_index(ui, &mut position, choices.len(), |at| &choices[at]);
            *entry = position.to_string();
            list
        };
        match label {
            Some(label) => field.labelled_by(label.id),
            None => field.accessible_name(&offer.caption),
        }
    });
    field.inner
}

/// The width that a pad needs for its captions to be read.
pub fn pad_width(ui: &Ui, offer: &Offer) -> f32 {
    let (letter, least) = if is_enlarged(ui) { (6.5, 22.0) } else { (7.2, 36.0 + PAD_GAP) };
    let longest = offer.pad.iter().flatten().map(|button| button.label.chars().count()).max().unwrap_or(0);
    offer.pad.first().map_or(0.0, |row| row.len() as f32 * (longest as f32 * letter).max(least))
}

fn pad(ui: &mut Ui, words: &Translations, offer: &Offer) -> Option<[i32; 2]> {
    let buttons = vec2(offer.pad[0].len() as f32, offer.pad.len() as f32);
    let (gap, scale) = if is_enlarged(ui) { (1.0, 0.8) } else { (PAD_GAP, 1.0) };
    let width = ((ui.max_rect().width() + gap) / buttons.x - gap).min(60.0);
    let height = (icon_side(ui) * scale * if offer.pad.len() > 3 { 0.9 } else { 1.0 }).round();
    let size = vec2(width, height);
    let labels = || offer.pad.iter().flatten().map(|button| &button.label);
    let widest =
        labels().map(|label| width_of(ui, label)).fold(1.0, f32::max) / egui::TextStyle::Body.resolve(ui.style()).size;
    let usual: f32 = if labels().any(|label| label.chars().count() > 2) || scale < 1.0 { 11.0 } else { 14.0 };
    let font_size = usual.min(((width - 1.0) / widest * 2.0).floor() / 2.0).max(7.0);
    let mut chosen = None;
    ui.vertical_centered(|ui| {
        if !offer.caption.is_empty() {
            ui.weak(&offer.caption);
        }
        let step = size + Vec2::splat(gap);
        let (_, area) = ui.allocate_space(step * buttons - Vec2::splat(gap));
        ui.spacing_mut().button_padding = vec2(0.0, 0.0);
        ui.spacing_mut().interact_size = size;
        for (down, row) in offer.pad.iter().enumerate() {
            for (across, button) in row.iter().enumerate().filter(|(_, button)| !button.label.is_empty()) {
                let text = RichText::new(&button.label).size(font_size);
                let place = egui::Rect::from_min_size(area.min + step * vec2(across as f32, down as f32), size);
                let mut response = ui.place(place, Button::new(text).truncate());
                if !button.hotkeys.is_empty() {
                    let keys = button.hotkeys.iter().map(Hotkey::to_string).collect::<Vec<_>>().join(", ");
                    response = response.on_hover_text(words.with("game-hotkeys", &[("keys", keys.into())]));
                }
                if response.clicked() {
                    chosen = Some(button.square);
                }
            }
        }
    });
    chosen
}
