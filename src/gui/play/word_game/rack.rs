//! The player's tiles, which can be clicked, dragged into another order and shuffled.

use egui::{Button, Rect, Role, Sense, Ui, Vec2, WidgetInfo, vec2};
use rand::seq::SliceRandom;

use super::speller::Speller;
use crate::game::{BLANK, Placed};
use crate::gui::closures::describe;
use crate::gui::play::board::shapes;
use crate::gui::play::layout::{icon_button, icon_side};
use crate::gui::theme::Palette;
use crate::gui::translations::Translations;
use crate::package::board::{Colour, Shape};

const USUAL_COLOUR: Colour = Colour([240, 217, 160, 255]);
/// How far a picked tile stands out of the rack.
const LIFT: f32 = 4.0;

/// Gives the place of a tile that was clicked. While some are being `picked`, they keep their order.
pub fn show(
    ui: &mut Ui,
    words: &Translations,
    speller: &mut Speller,
    picked: Option<&[usize]>,
    colour: Option<Colour>,
) -> Option<usize> {
    let count = speller.rack.len();
    let button_width = icon_side(ui) + 4.0;
    let largest = (icon_side(ui) * 1.4).round();
    let side = ((ui.available_width() - button_width) / count as f32).clamp(14.0, largest).floor();
    let mut order: Vec<usize> = (0..count).collect();
    let mut clicked = None;
    let sense = if picked.is_some() { Sense::CLICK } else { Sense::CLICK | Sense::DRAG };
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.add_space(((ui.available_width() - button_width - side * count as f32) / 2.0).max(0.0));
        let (_, row) = ui.allocate_space(vec2(side * count as f32, side));
        for (index, tile) in speller.rack.iter().enumerate() {
            let mut place = Rect::from_min_size(row.min + vec2(side * index as f32, 0.0), Vec2::splat(side));
            let response = ui.interact(place, ui.scope_id().with(("tile", index)), sense);
            let is_picked = picked.map(|picked| picked.contains(&index));
            let name = words.with("game-tile", &[("letter", tile.letter.to_string().into())]);
            describe(&response, &|| WidgetInfo {
                selected: is_picked,
                ..WidgetInfo::labeled(Role::Button, true, &name)
            });
            let mut painter = ui.painter().clone();
            if let Some(pointer) = response.interact_pointer_pos() {
                if response.dragged() {
                    place = place.translate(vec2(pointer.x.clamp(row.left(), row.right()) - place.center().x, -3.0));
                    painter.set_layer_id(egui::LayerId::new(egui::Order::Tooltip, response.id));
                } else if response.drag_stopped() {
                    order.remove(index);
                    order.insert((((pointer.x - row.left()) / side) as usize).min(count - 1), index);
                }
            }
            if response.clicked() {
                clicked = Some(index);
            }
            if speller.is_laid(index) {
                painter.multiply_opacity(0.25);
            }
            if is_picked == Some(true) {
                place = place.translate(vec2(0.0, -LIFT));
                painter.rect_filled(place.expand(1.0), 5, Palette::of(ui).accent);
                place = place.shrink(1.5);
            }
            let mark = Placed {
                shape: Shape::Tile,
                colour: Some(colour.unwrap_or(USUAL_COLOUR)),
                text: if tile.letter == BLANK { String::new() } else { tile.letter.into() },
                corner: tile.corner.clone(),
                ..Placed::default()
            };
            let (paper, usual) = (ui.visuals().panel_fill, ui.visuals().text_color());
            shapes::draw(&painter, place, &mark, usual);
            shapes::write(&painter, place, &mark, paper, usual);
        }
        if speller.has_cursor() {
            if icon_button(ui, true, Button::new("✕"), &words.get("game-clear-word")) {
                speller.clear();
            }
        } else if icon_button(ui, picked.is_none(), Button::new("⇄"), &words.get("game-shuffle")) {
            order.shuffle(&mut rand::rng());
        }
    });
    speller.rearrange(&order);
    clicked
}

/// Asks which letter a blank stands for. The answer is `None` if the player thinks better of it.
pub fn choose_letter(ui: &mut Ui, words: &Translations, alphabet: &str) -> Option<Option<char>> {
    let size = Vec2::splat(icon_side(ui));
    let row = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(2.0);
        ui.spacing_mut().button_padding = Vec2::splat(2.0);
        let clicked =
            alphabet.chars().filter(|letter| ui.add(Button::new(letter.to_string()).min_size(size)).clicked());
        let letter = clicked.last();
        let is_cancelled = icon_button(ui, true, Button::new("✕"), &words.get("game-cancel"));
        (letter.is_some() || is_cancelled).then_some(letter)
    });
    row.inner
}
