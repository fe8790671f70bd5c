//! The program as it stands in the calculator, a row for each cell.

mod arrows;

use std::ops::Range;
use std::rc::Rc;

use arrows::Arrow;
use egui::{Align, Rect, ScrollArea, Ui, vec2};

use super::controls::{Command, breakpoint_where, current_place, toggle_breakpoint};
use super::editor::Kind;
use super::explain::{Names, Study};
use super::symbols::{Symbols, used_cells};
use super::widgets::{MONO, ROW_HEIGHT, Row, SMALL, breakpoint_dot, short_count, show_tip, veil};
use crate::analysis::explain::Explanation;
use crate::analysis::{StepSet, Uses, tip};
use crate::debugger::{Goal, Jump, Reach, cells_of_page, reach};
use crate::expression::Slot;
use crate::formats::operands;
use crate::gui::WindowContext;
use crate::gui::dock::pages;
use crate::gui::names::brief;
use crate::gui::theme::Palette;
use crate::machine::{Activity, Address, Memory, Opcode, Place, Text};

/// Where each column starts. The jumps' arrows lie between the breakpoints and the addresses.
const DOT: f32 = 8.0;
const ADDRESS: f32 = 52.0;
const CODE: f32 = 74.0;
const INSTRUCTION: f32 = 97.0;
const NOTE: f32 = 160.0;
const COUNT_WIDTH: f32 = 42.0;
/// Three small lines, so that the list keeps its size as the pointer moves.
const TIP_HEIGHT: f32 = 48.0;

#[derive(Default)]
pub struct Steps {
    /// The page of a cartridge that is in view.
    page: usize,
    /// The step that was last scrolled into view.
    followed: Option<Place>,
    /// The step whose page was last turned to.
    turned_to: Option<Place>,
    /// The cell that the pointer is on.
    pointed: Option<usize>,
    /// A rearrangement that has been chosen, at a cell.
    pub wanted: Option<(Kind, usize)>,
    /// The cells that a rearrangement would take away or move.
    pub marked: Range<usize>,
}

/// What the rows are drawn from.
struct PageView<'a> {
    page: usize,
    /// With that page's cells.
    memory: Memory,
    symbols: Symbols<'a>,
    is_operand: Vec<bool>,
    /// Where each cell jumps, unless through a register that a game hides.
    jumps: Vec<Option<Jump>>,
    /// Empty while they are secret.
    counts: Vec<u64>,
    current: Option<usize>,
    used: usize,
    veiled: bool,
    explanation: Rc<Explanation>,
    /// The steps that use the chosen register.
    uses: StepSet,
}

impl<'a> PageView<'a> {
    fn new(window: &WindowContext, symbols: Symbols<'a>, page: usize, study: &mut Study, names: &Names) -> Self {
        let (calculator, masks) = (window.session.calculator(), window.session.masks());
        let memory = Memory { program: cells_of_page(calculator, page), ..calculator.memory() };
        let current = current_place(window.session).filter(|place| place.page == page).map(|place| place.step);
        let veiled = masks.hides_workings();
        let counts = if veiled { Vec::new() } else { window.session.debugger().run_counts(page, calculator.model()) };
        // Programs save steps by jumping into an address, which then runs as an instruction.
        let mut is_operand = operands(&memory.program);
        for (cell, is_operand) in is_operand.iter_mut().enumerate() {
            let paused_here = current == Some(cell) && window.session.debugger().is_paused();
            *is_operand &= !paused_here && counts.get(cell).is_none_or(|&count| count == 0);
        }
        let jump = |cell: usize| {
            let hidden = |jump: &Jump| jump.through.is_some_and(|register| masks.hides(Slot::Register(register)));
            Jump::at(cell, &memory).filter(|jump| !is_operand[cell] && !hidden(jump))
        };
        let jumps = (0..memory.program.len()).map(jump).collect();
        let explanation = study.of(window.session, names, page);
        let uses = study.chosen.map_or(StepSet::EMPTY, |register| Uses::of(&explanation.flow, register).all());
        Self {
            explanation,
            uses,
            page,
            used: used_cells(&memory.program).len(),
            memory,
            symbols,
            is_operand,
            jumps,
            counts,
            current,
            veiled,
        }
    }

    fn place(&self, step: usize) -> Place {
        Place { page: self.page, step }
    }

    /// The cell's own label or line of Python, and where it jumps.
    fn note(&self, cell: usize, window: &WindowContext) -> String {
        let (place, source) = (self.place(cell), self.symbols.source);
        let own = match source.line_at(place) {
            Some(line) if source.starts_statement(place) => {
                Some(format!("{}: {}", line.number, source.text_of(line).trim()))
            }
            _ => self.symbols.label(place).map(|label| format!("{label}:")),
        };
        let jump = self.jumps[cell].map(|jump| {
            let lands = jump.target.cell(window.session.calculator().model());
            format!("→ {} {}", Address::of_step(lands), self.symbols.label(self.place(lands)).unwrap_or_default())
        });
        [own, jump].into_iter().flatten().collect::<Vec<_>>().join(" ").trim_end().to_owned()
    }
}

impl Steps {
    /// Chooses among a cartridge's pages, and turns to the one that the program rests on.
    pub fn page(&mut self, ui: &mut Ui, window: &WindowContext) -> usize {
        let resting_at = resting_place(window);
        if let Some(place) = resting_at.filter(|_| self.turned_to != resting_at) {
            (self.page, self.turned_to) = (place.page, resting_at);
        }
        self.choose_page(ui, window);
        self.page
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        window: &mut WindowContext,
        symbols: Symbols,
        study: &mut Study,
        names: &Names,
    ) {
        veil(ui, window, "steps-secret");
        let resting_at = resting_place(window);
        let has_moved = resting_at.is_some() && std::mem::replace(&mut self.followed, resting_at) != resting_at;
        let view = PageView::new(window, symbols, self.page(ui, window), study, names);
        heading(ui, window, &view);
        self.show_tip(ui, window, &view);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let top = ui.cursor().min;
            let mut hovered = None;
            for cell in 0..view.memory.program.len() {
                let rect = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), ROW_HEIGHT));
                if !ui.is_rect_visible(rect) {
                    ui.allocate_space(rect.size());
                } else {
                    self.mark(ui, rect, &view, cell);
                    let row = row(ui, window, &view, cell);
                    hovered = row.response.hovered().then_some(cell).or(hovered);
                    self.wanted = respond(&row, window, &view, cell).map(|kind| (kind, cell)).or(self.wanted);
                }
                if has_moved && view.current == Some(cell) {
                    ui.scroll_to_rect(rect.expand2(vec2(0.0, 3.0 * ROW_HEIGHT)), None);
                }
            }
            if std::mem::replace(&mut self.pointed, hovered) != hovered || self.wanted.is_some() {
                ui.ctx().request_repaint();
            }
            let model = window.session.calculator().model();
            let jumps = view.jumps.iter().enumerate().filter_map(|(from, jump)| {
                let Jump { target, through } = (*jump)?;
                let (to, lit) = (target.cell(model), [hovered, view.current].contains(&Some(from)));
                (through.is_none() || lit).then_some(Arrow { from, to, lit: lit || hovered == Some(to) })
            });
            arrows::paint(ui, top + vec2(ADDRESS - 4.0, ROW_HEIGHT / 2.0), jumps.collect());
        });
    }

    fn mark(&self, ui: &Ui, rect: Rect, view: &PageView, cell: usize) {
        let palette = Palette::of(ui);
        let colour = match (self.marked.contains(&cell), view.uses.contains(cell)) {
            (true, _) => palette.warning,
            (_, true) => palette.accent,
            _ => return,
        };
        ui.painter().rect_filled(rect.with_min_x(rect.left() + ADDRESS - 3.0), 0.0, colour.gamma_multiply(0.18));
    }

    /// For the step that is pointed at, or else the one that runs next.
    fn show_tip(&self, ui: &mut Ui, window: &WindowContext, view: &PageView) {
        let resting = view.current.filter(|&cell| !window.session.is_working() && cell < view.used);
        let panel = egui::Panel::bottom("step tip").frame(egui::Frame::new()).exact_size(TIP_HEIGHT);
        panel.resizable(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add_space(3.0);
            let Some(cell) = self.pointed.or(resting) else {
                let hint = if pages::are_in_use(ui.ctx()) { "steps-hint-touch" } else { "steps-hint" };
                ui.label(egui::RichText::new(window.words.get(hint)).small().weak());
                return;
            };
            let mut lines = tip(&view.explanation.flow, cell);
            lines[0] = Text::joined([&Text::same(Address::of_step(cell).to_string()), &lines[0]], ": ");
            let area = ScrollArea::vertical().id_salt("tip").min_scrolled_height(0.0).auto_shrink(false);
            area.show(ui, |ui| show_tip(ui, window.words, &lines));
        });
    }

    fn choose_page(&mut self, ui: &mut Ui, window: &WindowContext) {
        let Some(cartridge) = window.session.calculator().cartridge() else {
            self.page = 0;
            return;
        };
        let (words, pages) = (window.words, &cartridge.contents().pages);
        let last = pages.len() - 1;
        self.page = self.page.min(last);
        ui.horizontal(|ui| {
            let name = ui.label(words.get("steps-page"));
            if ui
                .add_enabled(self.page > 0, egui::Button::new("‹"))
                .accessible_name(words.get("steps-page-before"))
                .clicked()
            {
                self.page -= 1;
            }
            ui.add(egui::DragValue::new(&mut self.page).range(0..=last).speed(0.1)).labelled_by(name.id);
            if ui
                .add_enabled(self.page < last, egui::Button::new("›"))
                .accessible_name(words.get("steps-page-after"))
                .clicked()
            {
                self.page += 1;
            }
            let is_in = (self.page == cartridge.page()).then(|| words.get("steps-page-is-in"));
            let about = format!("{} {}", brief(&pages[self.page].name), is_in.unwrap_or_default());
            ui.add(egui::Label::new(egui::RichText::new(about.trim()).small().weak()).truncate());
        });
    }
}

/// A running program is left to run past, or the list could not be read.
fn resting_place(window: &WindowContext) -> Option<Place> {
    if window.session.is_working() { None } else { current_place(window.session) }
}

fn heading(ui: &mut Ui, window: &mut WindowContext, view: &PageView) {
    let room = [("used", view.used.into()), ("all", view.memory.program.len().into())];
    let (words, weak) = (window.words, ui.visuals().weak_text_color());
    egui::Sides::new().height(ROW_HEIGHT).shrink_left().truncate().show(
        ui,
        |ui| ui.label(egui::RichText::new(words.with("steps-used", &room)).small().color(weak)),
        |ui| {
            let reset = egui::Button::new(egui::RichText::new(words.get("steps-reset-counts")).small()).small();
            if view.counts.iter().any(|&count| count > 0) && ui.add(reset).clicked() {
                window.change(|session| session.debug(|debugger, _| debugger.reset_run_counts()));
            }
        },
    );
}

fn row(ui: &mut Ui, window: &WindowContext, view: &PageView, cell: usize) -> Row {
    let (address, opcode, is_operand) =
        (Address::of_step(cell), Opcode(view.memory.program[cell]), view.is_operand[cell]);
    let place = view.place(cell);
    let instruction = if is_operand { format!("  {opcode}") } else { view.symbols.instruction(place, opcode, None) };
    let (note, count) = (view.note(cell, window), view.counts.get(cell).copied().unwrap_or(0));
    let is_current = view.current == Some(cell);
    let row = Row::new(ui, !view.veiled, || {
        let runs = if count > 0 { format!("×{count}") } else { String::new() };
        let parts = [if is_current { "▶" } else { "" }, &address.to_string(), instruction.trim(), &note, &runs];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
    });
    let (palette, weak, width) = (Palette::of(ui), ui.visuals().weak_text_color(), row.rect.width());
    if is_current {
        row.fill(
            ui,
            if window.session.debugger().is_paused() { palette.changed } else { ui.visuals().selection.bg_fill },
        );
    }
    match breakpoint_where(window.session, |known| known == place) {
        Some(solid) => breakpoint_dot(ui, row.at(DOT), solid && !view.veiled),
        None if row.response.hovered() && !view.veiled => {
            ui.painter().circle_filled(row.at(DOT), 4.0, palette.error.gamma_multiply(0.35));
        }
        None => {}
    }
    let ink = if is_operand || cell >= view.used { weak } else { ui.visuals().strong_text_color() };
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
        let share = count as f32 / view.counts.iter().max().copied().unwrap_or(1) as f32;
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
    row
}

/// Gives the rearrangement that was chosen from its menu.
fn respond(row: &Row, window: &mut WindowContext, view: &PageView, cell: usize) -> Option<Kind> {
    if view.veiled {
        return None;
    }
    let (place, count) = (view.place(cell), view.counts.get(cell).copied().unwrap_or(0));
    if row.response.clicked() {
        // A click on a jump's address means the jump.
        let is_address = reach(window.session.calculator(), place) == Reach::Never;
        toggle_breakpoint(window, Place { step: place.step - usize::from(is_address), ..place });
    }
    let response = &row.response;
    // Only in the margins, or the tip would cover the steps that are being read.
    let listing = row.rect.left() + ADDRESS..=row.rect.right() - COUNT_WIDTH;
    if response.hover_pos().is_some_and(|pointer| !listing.contains(&pointer.x)) {
        response.clone().on_hover_text(window.words.with("steps-tip", &[("count", count.into())]));
    }
    let mut chosen = None;
    response.context_menu(pages::menu(|ui| {
        // A finger cannot point without pressing.
        ui.set_max_width(240.0);
        show_tip(ui, window.words, &tip(&view.explanation.flow, cell));
        ui.separator();
        let run = Command::Go(Goal::Step(place));
        if ui
            .add_enabled(run.is_possible(window.session), egui::Button::new(window.words.get("steps-run-here")))
            .clicked()
        {
            run.send(window);
        }
        let calculator = window.session.calculator();
        let idle = calculator.activity() == Activity::Idle && !calculator.is_programming();
        if ui.add_enabled(idle, egui::Button::new(window.words.get("steps-go-here"))).clicked() {
            window.change(move |session| session.go_to(place));
        }
        if calculator.cartridge().is_none() && !view.symbols.source.is_python() {
            ui.separator();
            chosen = Kind::menu(ui, window.words);
        }
    }));
    chosen
}
