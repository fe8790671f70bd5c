//! The buttons, pads and fields that type a move.

use egui::{Button, ComboBox, Key, RichText, TextEdit, Ui, vec2};

use super::view::Offer;
use crate::expression::show;
use crate::gui::theme::Palette;
use crate::gui::words::Words;
use crate::machine::Number;
use crate::package::companion::{Field, Pad};
use crate::package::template::{Lists, Template};

/// Keys to type, and the values of the names in them.
pub struct Move {
    pub keys: Template,
    pub values: Vec<(String, f64)>,
}

impl Move {
    pub fn to_square(keys: &Template, [column, row]: [i32; 2]) -> Self {
        Self { keys: keys.clone(), values: vec![("col".to_owned(), column.into()), ("row".to_owned(), row.into())] }
    }
}

#[derive(Default)]
pub struct Controls {
    /// What is in each offer's fields. A list's field holds the position chosen.
    entries: Vec<Vec<String>>,
    keyboard: Keyboard,
}

/// A player who makes a move with Enter goes on typing in that field, if the next stop has it too.
#[derive(Default)]
enum Keyboard {
    #[default]
    Free,
    Left(String),
    Returning(String),
}

impl Controls {
    pub fn reset(&mut self, offers: &[Offer]) {
        let start = |(field, default): (&Field, &Option<f64>)| {
            let default = default.or(field.list.as_ref().map(|_| 0.0));
            default.map(|value| show(Some(value))).unwrap_or_default()
        };
        let entries = offers.iter().map(|offer| offer.control.ask.iter().zip(&offer.defaults).map(start).collect());
        self.entries = entries.collect();
        if let Keyboard::Left(name) = std::mem::take(&mut self.keyboard) {
            self.keyboard = Keyboard::Returning(name);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, words: &Words, offers: &[Offer], lists: &Lists) -> Option<Move> {
        // Cheating can change which controls apply.
        if !self.entries.iter().map(Vec::len).eq(offers.iter().map(|offer| offer.defaults.len())) {
            self.reset(offers);
        }
        let is_plain = |offer: &Offer| offer.control.pad.is_none() && offer.control.ask.is_empty();
        let mut rows: Vec<_> = offers.iter().zip(&mut self.entries).enumerate().collect();
        let mut chosen = None;
        for row in rows.chunk_by_mut(|(_, (left, _)), (_, (right, _))| is_plain(left) && is_plain(right)) {
            ui.horizontal_wrapped(|ui| {
                for (index, (offer, entries)) in row {
                    chosen = control(ui, words, (*index, offer), entries, lists, &mut self.keyboard).or(chosen.take());
                }
            });
        }
        chosen
    }
}

fn control(
    ui: &mut Ui,
    words: &Words,
    (index, offer): (usize, &Offer),
    entries: &mut [String],
    lists: &Lists,
    keyboard: &mut Keyboard,
) -> Option<Move> {
    let (fields, keys) = (&offer.control.ask, &offer.control.keys);
    let mut entered = false;
    for (field, entry) in fields.iter().zip(entries.iter_mut()) {
        let Some(typed) = ask(ui, words, (index, field), entry, lists) else { continue };
        if typed.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            (entered, *keyboard) = (true, Keyboard::Left(field.name.clone()));
        } else if ui.is_enabled() && matches!(keyboard, Keyboard::Returning(name) if *name == field.name) {
            typed.request_focus();
            *keyboard = Keyboard::Free;
        }
    }
    let value = |(field, entry): (&Field, &String)| Some((field.name.clone(), number(entry)?));
    let values: Option<Vec<_>> = fields.iter().zip(entries.iter()).map(value).collect();
    if let Some(squares) = &offer.control.pad {
        let square = ui.add_enabled_ui(values.is_some(), |ui| pad(ui, words, &offer.caption, squares)).inner?;
        let mut chosen = Move::to_square(keys, square);
        chosen.values.extend(values?);
        return Some(chosen);
    }
    let button = ui.add_enabled(values.is_some(), Button::new(&offer.caption).min_size(vec2(34.0, 26.0)));
    let button = button.on_hover_text(words.with("game-types", &[("keys", keys.with_every_value("…").into())]));
    let button = button.on_disabled_hover_text(words.get("game-needs-numbers"));
    values.filter(|_| button.clicked() || entered).map(|values| Move { keys: keys.clone(), values })
}

fn number(entry: &str) -> Option<f64> {
    entry.parse::<Number>().ok()?.to_f64()
}

/// Gives the field, if it is one to type in.
fn ask(
    ui: &mut Ui,
    words: &Words,
    (index, field): (usize, &Field),
    entry: &mut String,
    lists: &Lists,
) -> Option<egui::Response> {
    let title = words.text(&field.title.0);
    let choices = field.list.as_ref().and_then(|list| lists.get(list));
    let width_of = |ui: &Ui, text: &str| {
        let font = egui::TextStyle::Body.resolve(ui.style());
        ui.painter().layout_no_wrap(text.to_owned(), font, ui.visuals().text_color()).size().x
    };
    let widths = choices.into_iter().flatten().map(|choice| width_of(ui, words.text(&choice.0)) + 36.0);
    let width = widths.reduce(f32::max).unwrap_or(84.0).min(220.0);
    // A title and its field wrap as one.
    let size = vec2(width_of(ui, title) + ui.spacing().item_spacing.x + width + 2.0, 26.0);
    let field = ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Center), |ui| {
        let label = ui.label(title);
        let Some(choices) = choices else {
            let is_wrong = !entry.trim().is_empty() && number(entry).is_none();
            let edit = TextEdit::singleline(entry).id_salt((index, &field.name)).desired_width(width).char_limit(24);
            let response = ui.add(edit.text_color_opt(is_wrong.then_some(Palette::of(ui).error))).labelled_by(label.id);
            return Some(response);
        };
        let mut position = entry.parse::<usize>().unwrap_or(0).min(choices.len() - 1);
        let list = ComboBox::from_id_salt((index, &field.name)).width(width).height(320.0).truncate();
        list.show_index(ui, &mut position, choices.len(), |at| words.text(&choices[at].0)).labelled_by(label.id);
        *entry = position.to_string();
        None
    });
    field.inner
}

fn pad(ui: &mut Ui, words: &Words, caption: &str, pad: &Pad) -> Option<[i32; 2]> {
    const GAP: f32 = 3.0;
    let columns = pad.columns.count() as f32;
    let width = ((ui.max_rect().width() + GAP) / columns - GAP).min(60.0);
    let size = vec2(width, if pad.rows.count() > 3 { 23.0 } else { 30.0 });
    let mut chosen = None;
    ui.vertical_centered(|ui| {
        if !caption.is_empty() {
            ui.weak(caption);
        }
        let step = size + vec2(GAP, GAP);
        let (_, area) = ui.allocate_space(step * vec2(columns, pad.rows.count() as f32) - vec2(GAP, GAP));
        for (down, row) in pad.rows.numbers().enumerate() {
            for (across, column) in pad.columns.numbers().enumerate() {
                let own = pad.labels.as_ref().map(|rows| rows.get(down).and_then(|labels| labels.get(across)));
                let label = match own {
                    None => format!("{column}, {row}").replace('-', "−"),
                    Some(label) => label.map_or("", |label| words.text(&label.0)).to_owned(),
                };
                if label.is_empty() {
                    continue;
                }
                let text = RichText::new(&label).size(if label.chars().count() > 2 { 11.5 } else { 14.0 });
                let place = egui::Rect::from_min_size(area.min + step * vec2(across as f32, down as f32), size);
                ui.spacing_mut().button_padding = vec2(1.0, 1.0);
                if ui.place(place, Button::new(text).truncate()).clicked() {
                    chosen = Some([column, row]);
                }
            }
        }
    });
    chosen
}
