//! The parts of a manual's text that can be clicked: keys, and links to other programs.

use std::ops::Range;

use egui::text::CCursor;
use egui::{CursorIcon, Galley, Pos2, Rect, Role, Sense, Ui, WidgetInfo};

use super::parse::Runs;
use crate::gui::Translations;
use crate::gui::theme::Palette;
use crate::set_up::key_runs;

/// A longer paragraph is not searched for keys.
const LONGEST_SEARCHED: usize = 8 << 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clicked {
    Keys(String),
    /// Where the link leads, as the manual gives it.
    Link(String),
}

/// Each with its place, in characters.
pub type Actions = Vec<(Range<usize>, Clicked)>;

pub fn find(runs: &Runs) -> Actions {
    let (mut text, mut actions): (String, Actions) = Default::default();
    let mut length = 0;
    for (run, style) in runs {
        let span = length..length + run.chars().count();
        length = span.end;
        text.push_str(run);
        let Some(link) = style.link.clone().map(Clicked::Link) else { continue };
        match actions.last_mut() {
            Some((last, known)) if last.end == span.start && *known == link => last.end = span.end,
            _ => actions.push((span, link)),
        }
    }
    if text.len() <= LONGEST_SEARCHED {
        let links = actions.len();
        for keys in key_runs(&text) {
            let start = text[..keys.start].chars().count();
            let span = start..start + text[keys.clone()].chars().count();
            if actions[..links].iter().all(|(link, _)| link.end <= span.start || span.end <= link.start) {
                actions.push((span, Clicked::Keys(text[keys].to_owned())));
            }
        }
    }
    actions
}

/// Marks the actions of a text that was drawn at `origin`, and gives the one that was clicked.
pub fn show(
    ui: &Ui,
    words: &Translations,
    id: egui::Id,
    origin: Pos2,
    galley: &Galley,
    actions: &Actions,
) -> Option<Clicked> {
    let (accent, mut clicked) = (Palette::of(ui).accent, None);
    for (number, (span, action)) in actions.iter().enumerate() {
        let (role, sense, name) = match action {
            // Not focusable: Enter and Space must stay В↑ and С/П.
            Clicked::Keys(keys) => {
                (Role::Button, Sense::CLICK, words.with("manual-press", &[("keys", keys.as_str().into())]))
            }
            Clicked::Link(_) => {
                let title: String = galley.text().chars().skip(span.start).take(span.len()).collect();
                (Role::Link, Sense::click(), words.with("manual-open", &[("title", title.into())]))
            }
        };
        let places: Vec<Rect> = places(galley, span).map(|place| place.translate(origin.to_vec2())).collect();
        let mut is_hovered = false;
        for (row, &place) in places.iter().enumerate() {
            let response = ui.interact(place, id.with((number, row)), sense).on_hover_cursor(CursorIcon::PointingHand);
            if row == 0 {
                response.widget_info(|| WidgetInfo::labeled(role, true, &name));
            }
            is_hovered |= response.hovered() || response.has_focus();
            if response.on_hover_text(&name).clicked() {
                clicked = Some(action.clone());
            }
        }
        for place in places {
            if matches!(action, Clicked::Keys(_)) || is_hovered {
                let tint = accent.gamma_multiply(if is_hovered { 0.3 } else { 0.13 });
                ui.painter().rect_filled(place.expand2(egui::vec2(1.5, -1.0)), 3, tint);
            }
            if matches!(action, Clicked::Link(_)) {
                ui.painter().hline(place.x_range(), place.bottom() - 2.5, (1.0, accent));
            }
        }
    }
    clicked
}

/// One rectangle for each row that some characters are on.
fn places(galley: &Galley, span: &Range<usize>) -> impl Iterator<Item = Rect> {
    let cursor =
        |index: usize, prefer_next_row| galley.layout_from_cursor(CCursor { prefer_next_row, ..CCursor::new(index) });
    let (first, last) = (cursor(span.start, true), cursor(span.end, false));
    galley.rows.iter().enumerate().take(last.row + 1).skip(first.row).map(move |(index, row)| {
        let left = if index == first.row { row.pos.x + row.x_offset(first.column) } else { row.rect().left() };
        let right = if index == last.row { row.pos.x + row.x_offset(last.column) } else { row.rect().right() };
        Rect::from_x_y_ranges(left..=right, row.rect().y_range())
    })
}
