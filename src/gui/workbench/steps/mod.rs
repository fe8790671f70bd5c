//! The program as it stands in the calculator, a row for each cell.

mod arrows;

use arrows::Arrow;
use egui::{Align, Rect, ScrollArea, Ui, vec2};

use super::controls::{Command, breakpoint_at, current_cell, toggle_breakpoint};
use super::symbols::{Symbols, used_cells};
use super::widgets::{MONO, ROW_HEIGHT, Row, SMALL, breakpoint_dot, short_count, veil};
use crate::debugger::{Goal, Jump};
use crate::expression::Slot;
use crate::formats::operands;
use crate::gui::Desk;
use crate::gui::theme::Palette;
use crate::machine::{Activity, Address, Memory, Opcode};

/// Where each column starts. The jumps' arrows lie between the breakpoints and the addresses.
const DOT: f32 = 8.0;
const ADDRESS: f32 = 52.0;
const CODE: f32 = 74.0;
const INSTRUCTION: f32 = 97.0;
const NOTE: f32 = 160.0;
const COUNT_WIDTH: f32 = 42.0;

#[derive(Default)]
pub struct Steps {
    /// The cell that was last scrolled into view.
    followed: Option<usize>,
}

/// What the rows are drawn from.
struct Sheet<'a> {
    memory: Memory,
    symbols: &'a Symbols,
    is_operand: Vec<bool>,
    /// Where each cell jumps, unless through a register that a game hides.
    jumps: Vec<Option<Jump>>,
    /// Empty while they are secret.
    counts: Vec<u64>,
    current: Option<usize>,
    used: usize,
    veiled: bool,
}

impl<'a> Sheet<'a> {
    fn new(desk: &Desk, symbols: &'a Symbols) -> Self {
        let (calculator, masks) = (desk.session.calculator(), desk.session.masks());
        let memory = calculator.memory();
        let (current, veiled) = (current_cell(desk.session), masks.hides_workings());
        let counts = if veiled { Vec::new() } else { desk.session.debugger().run_counts(calculator.model()) };
        // Programs save steps by jumping into an address, which then runs as an instruction.
        let mut is_operand = operands(&memory.program);
        for (cell, is_operand) in is_operand.iter_mut().enumerate() {
            let paused_here = current == Some(cell) && desk.session.debugger().is_paused();
            *is_operand &= !paused_here && counts.get(cell).is_none_or(|&count| count == 0);
        }
        let jump = |cell: usize| {
            let hidden = |jump: &Jump| jump.through.is_some_and(|register| masks.hides(Slot::Register(register)));
            Jump::at(cell, &memory).filter(|jump| !is_operand[cell] && !hidden(jump))
        };
        let jumps = (0..memory.program.len()).map(jump).collect();
        Self { used: used_cells(&memory.program).len(), memory, symbols, is_operand, jumps, counts, current, veiled }
    }

    /// The cell's own label, and where it jumps.
    fn note(&self, cell: usize, desk: &Desk) -> String {
        let own = self.symbols.label(cell).map(|label| format!("{label}:"));
        let jump = self.jumps[cell].map(|jump| {
            let lands = jump.target.cell(desk.session.calculator().model());
            format!("→ {} {}", Address::of_step(lands), self.symbols.label(lands).unwrap_or_default())
        });
        [own, jump].into_iter().flatten().collect::<Vec<_>>().join(" ").trim_end().to_owned()
    }
}

impl Steps {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, symbols: &Symbols) {
        veil(ui, desk, "steps-secret");
        let sheet = Sheet::new(desk, symbols);
        heading(ui, desk, &sheet);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let top = ui.cursor().min;
            let mut hovered = None;
            for cell in 0..sheet.memory.program.len() {
                let rect = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), ROW_HEIGHT));
                if !ui.is_rect_visible(rect) {
                    ui.allocate_space(rect.size());
                } else if row(ui, desk, &sheet, cell) {
                    hovered = Some(cell);
                }
                // A running program is left to run past, or the list could not be read.
                if sheet.current == Some(cell)
                    && !desk.session.is_working()
                    && self.followed.replace(cell) != Some(cell)
                {
                    ui.scroll_to_rect(rect.expand2(vec2(0.0, 3.0 * ROW_HEIGHT)), None);
                }
            }
            let model = desk.session.calculator().model();
            let jumps = sheet.jumps.iter().enumerate().filter_map(|(from, jump)| {
                let Jump { target, through } = (*jump)?;
                let (to, lit) = (target.cell(model), [hovered, sheet.current].contains(&Some(from)));
                (through.is_none() || lit).then_some(Arrow { from, to, lit: lit || hovered == Some(to) })
            });
            arrows::paint(ui, top + vec2(ADDRESS - 4.0, ROW_HEIGHT / 2.0), jumps.collect());
        });
    }
}

fn heading(ui: &mut Ui, desk: &mut Desk, sheet: &Sheet) {
    let room = [("used", sheet.used.into()), ("all", sheet.memory.program.len().into())];
    let (words, weak) = (desk.words, ui.visuals().weak_text_color());
    egui::Sides::new().height(ROW_HEIGHT).shrink_left().truncate().show(
        ui,
        |ui| ui.label(egui::RichText::new(words.with("steps-used", &room)).small().color(weak)),
        |ui| {
            let reset = egui::Button::new(egui::RichText::new(words.get("steps-reset-counts")).small()).small();
            if sheet.counts.iter().any(|&count| count > 0) && ui.add(reset).clicked() {
                desk.session.debug(|debugger, _| debugger.reset_run_counts());
            }
        },
    );
}

/// Gives whether the pointer is on it.
fn row(ui: &mut Ui, desk: &mut Desk, sheet: &Sheet, cell: usize) -> bool {
    let (address, opcode, is_operand) =
        (Address::of_step(cell), Opcode(sheet.memory.program[cell]), sheet.is_operand[cell]);
    let instruction = if is_operand { format!("  {opcode}") } else { sheet.symbols.instruction(opcode, None) };
    let (note, count) = (sheet.note(cell, desk), sheet.counts.get(cell).copied().unwrap_or(0));
    let is_current = sheet.current == Some(cell);
    let row = Row::new(ui, !sheet.veiled, || {
        let runs = if count > 0 { format!("×{count}") } else { String::new() };
        let parts = [if is_current { "▶" } else { "" }, &address.to_string(), instruction.trim(), &note, &runs];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
    });
    let (palette, weak, width) = (Palette::of(ui), ui.visuals().weak_text_color(), row.rect.width());
    if is_current {
        row.fill(
            ui,
            if desk.session.debugger().is_paused() { palette.changed } else { ui.visuals().selection.bg_fill },
        );
    }
    match breakpoint_at(desk.session, cell) {
        Some(solid) => breakpoint_dot(ui, row.at(DOT), solid && !sheet.veiled),
        None if row.response.hovered() && !sheet.veiled => {
            ui.painter().circle_filled(row.at(DOT), 4.0, palette.error.gamma_multiply(0.35));
        }
        None => {}
    }
    let ink = if is_operand || cell >= sheet.used { weak } else { ui.visuals().strong_text_color() };
    row.text(
        ui,
        ADDRESS..=CODE,
        Align::Min,
        &address.to_string(),
        (MONO, if is_current { palette.accent } else { weak }),
    );
    row.text(ui, CODE..=INSTRUCTION, Align::Min, &opcode.to_string(), (MONO, weak));
    let end = row.text(ui, INSTRUCTION..=width, Align::Min, &instruction, (MONO, ink)).max;
    row.text(ui, NOTE.max(end + 6.0)..=width - COUNT_WIDTH, Align::Min, &note, (SMALL, palette.accent));
    if count > 0 {
        let share = count as f32 / sheet.counts.iter().max().copied().unwrap_or(1) as f32;
        let bar = row.rect.shrink(2.0).with_min_x(row.rect.right() - 2.0 - (COUNT_WIDTH - 4.0) * share);
        ui.painter().rect_filled(bar, 2.0, palette.accent.gamma_multiply(0.16));
        row.text(
            ui,
            width - COUNT_WIDTH..=width - 4.0,
            Align::Max,
            &short_count(count),
            (SMALL, ui.visuals().text_color()),
        );
    }
    if !sheet.veiled {
        respond(&row, desk, cell, count);
    }
    row.response.hovered()
}

fn respond(row: &Row, desk: &mut Desk, cell: usize, count: u64) {
    if row.response.clicked() {
        toggle_breakpoint(desk.session, cell);
    }
    let response = &row.response;
    // Only in the margins, or the tip would cover the steps that are being read.
    let listing = row.rect.left() + ADDRESS..=row.rect.right() - COUNT_WIDTH;
    if response.hover_pos().is_some_and(|pointer| !listing.contains(&pointer.x)) {
        response.clone().on_hover_text(desk.words.with("steps-tip", &[("count", count.into())]));
    }
    response.context_menu(|ui| {
        let run = Command::Go(Goal::Cell(cell));
        if ui.add_enabled(run.is_possible(desk.session), egui::Button::new(desk.words.get("steps-run-here"))).clicked()
        {
            run.obey(desk.session);
        }
        let calculator = desk.session.calculator();
        let idle = calculator.activity() == Activity::Idle && !calculator.is_programming();
        if ui.add_enabled(idle, egui::Button::new(desk.words.get("steps-go-here"))).clicked() {
            desk.session.edit(|memory| memory.counter = Address::of_step(cell));
        }
    });
}
