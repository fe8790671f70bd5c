//! The Tape panel: what was keyed, and each result.

use egui::{Align, Button, Label, Layout, RichText, ScrollArea, Sense, Ui};

use super::face::{CAPS, spelled};
use super::theme::Palette;
use super::{Request, WindowContext};
use crate::formats::Action;
use crate::host::TapeLine;
use crate::machine::{Key, Mk52Control, Model};

const ROW_HEIGHT: f32 = 24.0;

pub fn show(ui: &mut Ui, window: &mut WindowContext, shows_stack: &mut bool) {
    let (words, tape, model) = (window.words, window.session.tape(), window.session.calculator().model());
    let lines = tape.lines();
    ui.horizontal_wrapped(|ui| {
        if ui.add_enabled(!lines.is_empty(), Button::new(words.get("tape-copy"))).clicked() {
            let line = |line: &TapeLine| format!("{}\t{}\n", keys_of(&line.keyed, model), result_of(line));
            ui.ctx().copy_text(lines.iter().map(|shared| line(shared)).collect());
            window.requests.push(Request::Say(words.with("tape-copied", &[("count", lines.len().into())])));
        }
        if ui.add_enabled(!lines.is_empty(), Button::new(words.get("tape-clear"))).clicked() {
            window.change(|session| session.clear_tape());
        }
        ui.checkbox(shows_stack, words.get("menu-stack"));
    });
    ui.separator();
    if lines.is_empty() && tape.keyed().is_empty() {
        ui.weak(words.get("tape-empty"));
        return;
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let area = ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
    area.show_rows(ui, ROW_HEIGHT, lines.len() + 1, |ui, rows| {
        for index in rows {
            let size = egui::vec2(ui.available_width(), ROW_HEIGHT);
            let rect = ui.allocate_exact_size(size, Sense::hover()).0;
            if index % 2 == 1 && index < lines.len() {
                ui.painter().rect_filled(rect, 4, Palette::of(ui).card);
            }
            let inside = egui::UiBuilder::new().id_salt(index).max_rect(rect.shrink2(egui::vec2(4.0, 0.0)));
            let mut row = ui.new_child(inside.layout(Layout::right_to_left(Align::Center)));
            let line = lines.get(index);
            if let Some(line) = line {
                show_result(&mut row, window, line);
            }
            let keys = keys_of(line.map_or(tape.keyed(), |line| &line.keyed), model);
            row.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(keys).truncate()));
        }
    });
}

fn show_result(ui: &mut Ui, window: &mut WindowContext, line: &TapeLine) {
    let (palette, result) = (Palette::of(ui), result_of(line));
    let text = RichText::new(&result).monospace().size(14.0);
    let Some(number) = line.number else {
        ui.add_space(ui.spacing().button_padding.x);
        ui.label(text.color(if line.shown.is_error() { palette.error } else { ui.visuals().text_color() }));
        return;
    };
    let name = window.words.with("tape-recall", &[("number", result.into())]);
    let button = ui.add(Button::new(text.color(palette.accent)).frame_when_inactive(false));
    if button.on_hover_text(&name).accessible_name(name).clicked() {
        window.requests.push(Request::EnterNumber(number));
    }
}

/// An ordinary number as other programs read it, and anything else as the tube showed it.
fn result_of(line: &TapeLine) -> String {
    match line.number {
        Some(number) if number.is_decimal() => number.to_plain_string(),
        _ => line.shown.to_string().trim().to_owned(),
    }
}

pub fn keys_of(actions: &[Action], model: Model) -> String {
    chips_of(actions, model).into_iter().map(|(name, _)| name).collect::<Vec<_>>().join(" ")
}

/// Keys as a manual prints them: numbers whole, and functions and registers by name. Each has its number of keys.
pub fn chips_of(actions: &[Action], model: Model) -> Vec<(String, usize)> {
    let mut chips: Vec<(String, usize)> = Vec::new();
    let (mut prefix, mut awaits_register, mut is_in_number) = (None, false, false);
    for &action in actions {
        let name = match action {
            Action::Key(key) => name_after(key, prefix, awaits_register, model),
            Action::Angle(angle) => format!("[{}]", ["Р", "ГРД", "Г"][angle as usize]),
            Action::Mk52(Mk52Control::BrpOff) => continue,
            Action::Mk52(key) if key.is_key() => key.label().to_owned(),
            Action::Mk52(position) => format!("[{}]", position.label()),
        };
        let key = if let Action::Key(key) = action { Some(key) } else { None };
        let is_digit =
            prefix.is_none() && !awaits_register && key.is_some_and(|key| key <= Key::D9 || key == Key::Point);
        match chips.last_mut() {
            Some((number, count)) if is_digit && is_in_number => {
                number.push_str(&name);
                *count += 1;
            }
            _ => chips.push((name, 1)),
        }
        let is_command = key.is_some_and(|key| (Key::RunStop..Key::K).contains(&key));
        awaits_register = match prefix {
            None => matches!(key, Some(Key::Store | Key::Recall)),
            Some(prefix) => prefix == Key::K && is_command,
        };
        (prefix, is_in_number) = (key.filter(|key| matches!(key, Key::F | Key::K)), is_digit);
    }
    chips
}

fn name_after(key: Key, prefix: Option<Key>, awaits_register: bool, model: Model) -> String {
    let Some(cap) = CAPS.iter().find(|cap| cap.key == key) else { return key.label().to_owned() };
    let is_conditional = matches!(key, Key::RunStop | Key::Return | Key::StepForward | Key::StepBack);
    let legend = match prefix {
        Some(Key::F) => cap.yellow,
        Some(_) if is_conditional => cap.yellow,
        Some(_) => cap.blue(model),
        None => None,
    };
    match (legend, cap.register(model)) {
        (Some(legend), _) => spelled(legend),
        (None, Some(letter)) if awaits_register => letter.to_string(),
        _ if key == Key::Point => ".".to_owned(),
        _ => spelled(cap.label),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::parse_keys;

    #[test]
    fn keys_are_written_as_a_manual_prints_them() {
        for script in ["12.5 x→П a 30 F sin 4 +", "5 К [x] К П→x b 7 К x=0 1 2 /−/ ВП 3", "F ПРГ F L0 04 С/П F АВТ"]
        {
            assert_eq!(keys_of(&parse_keys("test", script).unwrap(), Model::Mk61), script);
        }
        let switches = parse_keys("test", "deg ee-write 1000007 ADDR XFER").unwrap();
        assert_eq!(keys_of(&switches, Model::Mk61), "[Г] [З] 1000007 A↑ ↑↓");
    }
}
