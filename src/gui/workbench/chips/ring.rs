//! The picture of the ring: the processors along the top, and a shift register down each side.

use egui::{
    Align, Align2, Color32, FontId, Id, Layout, Pos2, Rect, Role, Sense, Shape, Stroke, StrokeKind, Ui, UiBuilder,
    WidgetInfo, pos2, vec2,
};

use super::processor::{CHIP_NAMES, lane_digits};
use crate::chips::board::Board;
use crate::chips::layout::{MARKER_WORD, STEPS_PER_WORD, stack_word};
use crate::gui::closures::{boxed, describe};
use crate::gui::theme::{Palette, bold};
use crate::gui::{Translations, WindowContext};
use crate::machine::{Address, StackRegister};

const WORDS_IN_IR2: usize = 6;
const WORD_HEIGHT: f32 = 18.0;
const TITLE_HEIGHT: f32 = 18.0;
const PADDING: f32 = 3.0;
/// Between two chips, for the arrow.
const GAP: f32 = 14.0;
const WIDEST: f32 = 460.0;
const LABEL: FontId = FontId::monospace(10.5);

/// `caption` goes in the middle.
pub fn show(ui: &mut Ui, window: &WindowContext, board: &Board, caption: &str) {
    let height = |words: usize| TITLE_HEIGHT + words as f32 * WORD_HEIGHT + PADDING;
    let (_, room) = ui.allocate_space(vec2(ui.available_width(), height(1) + GAP + height(WORDS_IN_IR2)));
    let room = Rect::from_center_size(room.center(), vec2(room.width().min(WIDEST), room.height()));
    let width = (room.width() - 2.0 * GAP) / 3.0;
    let package = |column: f32, top: f32, words: usize| {
        Rect::from_min_size(room.min + vec2(column * (width + GAP), top), vec2(width, height(words)))
    };
    let processors = board.processors();
    let mut chips: Vec<(String, Rect)> = (0..processors)
        .map(|chip| (CHIP_NAMES[chip].to_owned(), package(2.0 * chip as f32 / (processors - 1) as f32, 0.0, 1)))
        .collect();
    chips.extend(
        [(1, 2.0), (2, 0.0)]
            .map(|(number, column)| (format!("ИР2 №{number}"), package(column, height(1) + GAP, WORDS_IN_IR2))),
    );

    let mut slot = 0;
    for (index, (name, rect)) in chips.iter().enumerate() {
        let edge = if index < processors { Palette::of(ui).accent } else { ui.visuals().weak_text_color() };
        ui.painter().rect(*rect, 5.0, Palette::of(ui).card, (1.0, edge.gamma_multiply(0.7)), StrokeKind::Inside);
        let title = rect.center_top() + vec2(0.0, TITLE_HEIGHT / 2.0 + 1.0);
        ui.painter().text(title, Align2::CENTER_CENTER, name, bold(10.5), ui.visuals().text_color());
        let count = if index < processors { 1 } else { WORDS_IN_IR2 };
        for place in 0..count {
            // Words go down the first shift register and up the second.
            let row = if index == processors + 1 { count - 1 - place } else { place };
            let corner = rect.min + vec2(PADDING, TITLE_HEIGHT + row as f32 * WORD_HEIGHT);
            let cell = Rect::from_min_size(corner, vec2(width - 2.0 * PADDING, WORD_HEIGHT - 1.0));
            word(ui, window.words, board, board.word_in(slot), cell, name);
            slot += 1;
        }
        link(ui, *rect, chips[(index + 1) % chips.len()].1);
    }
    let middle = package(1.0, height(1) + GAP, WORDS_IN_IR2 - 1).expand2(vec2(GAP - 4.0, 0.0));
    let layout = Layout::top_down(Align::Center);
    ui.new_child(UiBuilder::new().max_rect(middle.with_min_y(middle.top() + 8.0)).layout(layout)).small(caption);
}

/// An arrow from one chip's edge to the next one's.
fn link(ui: &Ui, from: Rect, to: Rect) {
    let low = from.bottom() - PADDING - WORD_HEIGHT / 2.0;
    let [tail, tip]: [Pos2; 2] = match (to.top() - from.top(), to.left() > from.left()) {
        (1.0.., _) => [from.center_bottom(), to.center_top()],
        (..-1.0, _) => [from.center_top(), to.center_bottom()],
        (_, true) => [pos2(from.right(), low), pos2(to.left(), low)],
        (_, false) => [pos2(from.left(), low), pos2(to.right(), low)],
    };
    let (along, colour) = ((tip - tail).normalized(), Palette::of(ui).accent);
    let base = tip - along * 7.0;
    ui.painter().line_segment([tail, base], (1.5, colour));
    ui.painter().add(Shape::convex_polygon(
        vec![tip, base + along.rot90() * 4.0, base - along.rot90() * 4.0],
        colour,
        Stroke::NONE,
    ));
}

/// What a word holds in each of its three lanes.
fn contents(board: &Board, word: usize) -> [String; 3] {
    let page = (0..board.words()).find(|&page| board.page_word(page) == word).unwrap_or(0);
    let stack = StackRegister::ALL.into_iter().find(|&register| stack_word(register) == word);
    let middle = stack
        .map_or(if word == MARKER_WORD { "⚑" } else { "" }.to_owned(), |register| register.name().to_uppercase());
    let [first, last] = [0, STEPS_PER_WORD - 1].map(|step| Address::of_step(page * STEPS_PER_WORD + step));
    [format!("R{page:x}"), middle, format!("{first}–{last}")]
}

fn word(ui: &mut Ui, words: &Translations, board: &Board, word: usize, rect: Rect, chip: &str) {
    let (palette, [register, middle, steps]) = (Palette::of(ui), contents(board, word));
    let fill = match word {
        MARKER_WORD => palette.changed,
        _ if !middle.is_empty() => ui.visuals().selection.bg_fill,
        _ => ui.visuals().extreme_bg_color,
    };
    ui.painter().rect_filled(rect, 3.0, fill);
    let write = |at: Pos2, anchor, text: &str, colour: Color32| ui.painter().text(at, anchor, text, LABEL, colour);
    write(rect.left_center() + vec2(5.0, 0.0), Align2::LEFT_CENTER, &register, ui.visuals().strong_text_color());
    write(rect.lerp_inside(vec2(0.38, 0.5)), Align2::CENTER_CENTER, &middle, ui.visuals().strong_text_color());
    write(rect.right_center() - vec2(5.0, 0.0), Align2::RIGHT_CENTER, &steps, ui.visuals().text_color());

    let middle = match word {
        MARKER_WORD => words.get("chips-lane-marker"),
        _ if middle.is_empty() => words.get("chips-lane-spare"),
        _ => words.with("chips-lane-stack", &[("name", middle.into())]),
    };
    let lanes = [
        words.with("chips-lane-register", &[("name", register.into())]),
        middle,
        words.with("chips-lane-steps", &[("steps", steps.into())]),
    ];
    let response = ui.interact(rect, Id::unique(("ring", word)), Sense::hover());
    describe(&response, &|| WidgetInfo::labeled(Role::Label, true, format!("{chip}: {}", lanes.join(", "))));
    response.on_hover_ui(boxed(|ui| {
        for (lane, name) in lanes.iter().enumerate() {
            ui.horizontal(|ui| (ui.monospace(lane_digits(&board.ring[word], lane)), ui.label(name)));
        }
    }));
}
