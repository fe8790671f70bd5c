//! One processor: its registers, and what it is about to do.

use egui::text::{LayoutJob, TextFormat};
use egui::{FontId, Frame, Label, RichText, Sides, Ui};

use super::notation::transfers;
use super::replica::Replica;
use crate::chips::Word;
use crate::chips::board::Board;
use crate::chips::ik13::{DIGITS, Ik13};
use crate::gui::Translations;
use crate::gui::theme::{Palette, bold};

pub const CHIP_NAMES: [&str; 3] = ["ИК1302", "ИК1303", "ИК1306"];
const ROLES: [&str; 3] = ["chips-control", "chips-arithmetic", "chips-blue"];
const NIBBLES: FontId = FontId::monospace(10.5);

/// The places of one lane, the most significant first, so that it reads as a number.
fn lane_places(lane: usize) -> impl Iterator<Item = usize> {
    (0..DIGITS).rev().map(move |digit| 3 * digit + lane)
}

pub fn lane_digits(word: &Word, lane: usize) -> String {
    lane_places(lane).map(|place| format!("{:X}", word[place])).collect()
}

/// `before` is the board before the last step, against which changes are marked.
pub fn show(ui: &mut Ui, words: &Translations, replica: &Replica, before: &Board, chip: usize) {
    Frame::new().fill(Palette::of(ui).card).corner_radius(6).inner_margin(6).show(ui, |ui| {
        ui.take_available_width();
        ui.spacing_mut().item_spacing = egui::vec2(6.0, 1.0);
        let (now, earlier, word) = (&replica.board.chips[chip], &before.chips[chip], replica.board.word_in(chip));
        let flags = flags(ui, now, earlier);
        Sides::new().height(16.0).shrink_left().truncate().show(
            ui,
            |ui| (ui.label(RichText::new(CHIP_NAMES[chip]).font(bold(12.0))), ui.small(words.get(ROLES[chip]))),
            |ui| ui.label(flags).on_hover_text(words.get("chips-flags-tip")),
        );
        ui.columns_const(|columns: &mut [Ui; 3]| {
            let shown = [
                ("R", &now.r, &earlier.r),
                ("ST", &now.st, &earlier.st),
                ("M", &replica.board.ring[word], &before.ring[word]),
            ];
            for (ui, (name, nibbles, earlier)) in columns.iter_mut().zip(shown) {
                let tip = words.get(&format!("chips-{}-tip", name.to_lowercase()));
                ui.vertical(|ui| {
                    ui.add(Label::new(lanes(ui, name, nibbles, earlier, replica.tick)).extend()).on_hover_text(tip)
                });
            }
        });
        ui.add_space(2.0);
        microcode(ui, words, replica, chip);
    });
}

fn marked(ui: &Ui, changed: bool) -> TextFormat {
    let plain = TextFormat::simple(NIBBLES, ui.visuals().text_color());
    if changed {
        TextFormat { background: Palette::of(ui).changed, color: ui.visuals().strong_text_color(), ..plain }
    } else {
        plain
    }
}

fn flags(ui: &Ui, now: &Ik13, earlier: &Ik13) -> LayoutJob {
    let values = |chip: &Ik13| [chip.s, chip.s1, chip.l.into(), chip.t.into()];
    let mut job = LayoutJob::default();
    for (name, (value, old)) in ["S", " S1", " L", " T"].into_iter().zip(values(now).into_iter().zip(values(earlier))) {
        job.append(&format!("{name}="), 0.0, TextFormat::simple(NIBBLES, ui.visuals().weak_text_color()));
        job.append(&format!("{value:X}"), 0.0, marked(ui, value != old));
    }
    job
}

/// Three lanes under a name. The nibble of the coming tick is in reverse.
fn lanes(ui: &Ui, name: &str, nibbles: &Word, earlier: &Word, tick: usize) -> LayoutJob {
    let pale = TextFormat::simple(NIBBLES, ui.visuals().weak_text_color());
    let mut job = LayoutJob::single_section(name.to_owned(), pale.clone());
    for lane in 0..3 {
        job.append("\n", 0.0, pale.clone());
        for place in lane_places(lane) {
            let mut format = marked(ui, nibbles[place] != earlier[place]);
            if place == tick {
                format.background = Palette::of(ui).accent;
                format.color = ui.visuals().extreme_bg_color;
            }
            job.append(&format!("{:X}", nibbles[place]), 0.0, format);
        }
    }
    job
}

fn microcode(ui: &mut Ui, words: &Translations, replica: &Replica, chip: usize) {
    let ((address, command), microcode, tick) = (replica.command(chip), replica.microcode(chip), replica.tick);
    let hex = |byte: u8| format!("{byte:02X}");
    let third =
        command.jump().map_or(hex(command.third), |target| words.with("chips-jump", &[("target", hex(target).into())]));
    let mut parts = vec![words.with(
        "chips-command",
        &[
            ("address", hex(address).into()),
            ("parts", [hex(command.first), hex(command.second), third].join(", ").into()),
        ],
    )];
    parts.extend(
        [(command.is_scan(), "chips-scan"), (command.hold != 0, "chips-hold")]
            .iter()
            .filter(|(so, _)| *so)
            .map(|(_, id)| words.get(id)),
    );
    ui.add(Label::new(RichText::new(parts.join(" · ")).small()).truncate())
        .on_hover_text(words.get("chips-command-tip"));

    let number = microcode.microinstruction_number(command, tick, replica.board.chips[chip].l);
    let moves = transfers(microcode.microinstructions[number], tick, command.writes_r(tick));
    let moves = if moves.is_empty() { words.get("chips-nothing") } else { moves.join("  ") };
    let line = RichText::new(format!("µ{number:02}  {moves}")).font(NIBBLES).color(Palette::of(ui).accent);
    // Room for two lines, so that the chips below stay put from tick to tick.
    ui.vertical(|ui| {
        ui.set_min_height(26.0);
        ui.add(Label::new(line).wrap()).on_hover_text(words.get("chips-micro-tip"));
    });
}
