//! The stack, the registers, the counter and the return stack.

use egui::{Align, Key, Label, Margin, Rect, RichText, ScrollArea, TextEdit, Ui, UiBuilder, vec2};

use super::widgets::{MONO, ROW_HEIGHT, Row, SMALL};
use crate::debugger::Trigger;
use crate::diagnostic::printable;
use crate::expression::{Masks, Slot};
use crate::gui::Desk;
use crate::gui::theme::Palette;
use crate::host::Session;
use crate::machine::{Activity, Address, Cycles, Memory, Number, NumberError, Register, StackRegister};

/// Room for `X1` and the longest number.
const STACK_WIDTH: f32 = 136.0;
const NAME_WIDTH: f32 = 26.0;
const MASK: &str = "•••••";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Field {
    Number(Slot),
    Counter,
}

/// Memory at a moment when the calculator stood still.
#[derive(Clone)]
struct Rest {
    memory: Memory,
    masks: Masks,
    at: Cycles,
}

struct Entry {
    field: Field,
    text: String,
    fault: Option<String>,
    wants_focus: bool,
}

#[derive(Default)]
pub struct Registers {
    latest: Option<Rest>,
    /// What the highlights compare with.
    earlier: Option<Rest>,
    entry: Option<Entry>,
}

impl Registers {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        if !desk.session.is_on() {
            ui.weak(desk.words.get("bench-off"));
            return;
        }
        let calculator = desk.session.calculator();
        let (model, mut memory) = (calculator.model(), calculator.memory());
        if let Some(pause) = desk.session.debugger().paused() {
            memory.counter = pause.step.address;
        }
        let now = Rest { memory, masks: desk.session.masks(), at: calculator.cycles() };
        self.remember(&now, desk.session.is_working());
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(STACK_WIDTH);
                    use StackRegister::*;
                    for register in [T, Z, Y, X, X1] {
                        self.field(ui, desk, &now, Field::Number(Slot::Stack(register)));
                    }
                    ui.add_space(6.0);
                    self.field(ui, desk, &now, Field::Counter);
                    self.returns(ui, desk, &now);
                    ui.add_space(6.0);
                    self.footnote(ui, desk, now.masks);
                });
                ui.vertical(|ui| {
                    for register in Register::all(model) {
                        self.field(ui, desk, &now, Field::Number(Slot::Register(register)));
                    }
                });
            });
        });
    }

    fn remember(&mut self, now: &Rest, working: bool) {
        if working {
            self.earlier.clone_from(&self.latest);
        } else if self.latest.as_ref().is_none_or(|latest| latest.at != now.at || latest.memory != now.memory) {
            self.earlier = self.latest.replace(now.clone());
        }
    }

    /// Whether something in view has changed. That it was changed while masked would be a clue.
    fn has_changed<T: PartialEq>(&self, now: &Rest, read: impl Fn(&Rest) -> Option<T>) -> bool {
        self.earlier.as_ref().and_then(&read).zip(read(now)).is_some_and(|(earlier, now)| earlier != now)
    }

    fn field(&mut self, ui: &mut Ui, desk: &mut Desk, now: &Rest, field: Field) {
        let (name, value) = (field.name(desk), field.read(now));
        let editable = value.is_some() && field.is_editable(desk.session);
        if self.entry.as_ref().is_some_and(|entry| entry.field == field) {
            if editable {
                return self.edit(ui, desk, &name);
            }
            self.entry = None;
        }
        let (caption, shown) = (field.caption(desk), value.as_deref().unwrap_or(MASK));
        let row = Row::new(ui, editable, || format!("{name} = {shown}"));
        if self.has_changed(now, |rest| field.read(rest)) {
            row.fill(ui, Palette::of(ui).changed);
        }
        let (weak, right) = (ui.visuals().weak_text_color(), row.rect.width() - 4.0);
        let ink = match field {
            Field::Number(Slot::Stack(StackRegister::X)) => Palette::of(ui).accent,
            _ if value.is_none() || shown == "0" => weak,
            _ => ui.visuals().strong_text_color(),
        };
        let font = if field == Field::Counter { SMALL } else { MONO };
        let name_end = row.text(ui, 4.0..=right, Align::Min, &name, (font, weak)).max;
        let value_start = row.text(ui, name_end..=right, Align::Max, shown, (MONO, ink)).min;
        row.text(ui, NAME_WIDTH..=value_start - 6.0, Align::Min, &caption, (SMALL, ui.visuals().text_color()));

        let stored = if let Field::Number(slot) = field { visible(slot, now).map(String::from) } else { None };
        let tip = [caption, stored.unwrap_or_default()].join("\n");
        let response = if tip.trim().is_empty() { row.response } else { row.response.on_hover_text(tip.trim()) };
        if response.clicked() {
            self.entry = Some(Entry { field, text: shown.to_owned(), fault: None, wants_focus: true });
        }
        if let (Field::Number(slot), false) = (field, now.masks.hides_workings()) {
            response.context_menu(|ui| {
                if ui.button(desk.words.get("registers-watch")).clicked() {
                    super::controls::change_breakpoints(desk.session, |all| all.add(Trigger::Change(slot)));
                }
            });
        }
    }

    /// Enter stores the number, and Esc or a click elsewhere leaves the old one.
    fn edit(&mut self, ui: &mut Ui, desk: &mut Desk, name: &str) {
        let Some(entry) = &mut self.entry else { return };
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
        let room = Rect::from_min_max(rect.min + vec2(NAME_WIDTH - 4.0, 0.0), rect.max);
        if entry.field != Field::Counter {
            let weak = ui.visuals().weak_text_color();
            ui.painter().text(rect.left_center() + vec2(4.0, 0.0), egui::Align2::LEFT_CENTER, name, MONO, weak);
        }
        let field = TextEdit::singleline(&mut entry.text).id_salt(name).font(MONO).margin(Margin::symmetric(3, 1));
        let field = field.align(egui::Align2::RIGHT_CENTER).desired_width(room.width()).char_limit(40);
        let mut inside = ui.new_child(UiBuilder::new().max_rect(room));
        inside.spacing_mut().interact_size.y = ROW_HEIGHT;
        let mut output = field.show(&mut inside);
        let response = (*output.response).clone().accessible_name(name);
        if std::mem::take(&mut entry.wants_focus) {
            response.request_focus();
            output.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&output.galley)));
            output.state.store(ui.ctx(), response.id);
        } else if response.lost_focus() {
            // The calculator would take Enter for В↑.
            let entered = ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter));
            entry.fault = entered.then(|| entry.field.write(&entry.text, desk).err()).flatten();
            entry.wants_focus = true;
            self.entry.take_if(|entry| entry.fault.is_none());
        }
    }

    fn returns(&self, ui: &mut Ui, desk: &Desk, now: &Rest) {
        let read = |rest: &Rest| (!rest.masks.hides_workings()).then_some(rest.memory.returns);
        let shown = read(now).map_or(MASK.to_owned(), |returns| returns.map(|address| address.to_string()).join(" "));
        let (name, weak) = (desk.words.get("registers-returns"), ui.visuals().weak_text_color());
        let heading = Row::new(ui, false, || name.clone());
        heading.text(ui, 4.0..=STACK_WIDTH, Align::Min, &name, (SMALL, weak));
        let row = Row::new(ui, false, || format!("{name} = {shown}"));
        if self.has_changed(now, read) {
            row.fill(ui, Palette::of(ui).changed);
        }
        let ink = if read(now).is_some() { ui.visuals().text_color() } else { weak };
        row.text(ui, 4.0..=STACK_WIDTH - 4.0, Align::Max, &shown, (MONO, ink));
        (heading.response | row.response).on_hover_text(desk.words.get("registers-returns-tip"));
    }

    fn footnote(&self, ui: &mut Ui, desk: &mut Desk, masks: Masks) {
        let (weak, error) = (ui.visuals().weak_text_color(), Palette::of(ui).error);
        let (text, colour) = match &self.entry {
            Some(Entry { fault: Some(fault), .. }) => (fault.clone(), error),
            Some(_) => (desk.words.get("registers-editing"), weak),
            None if masks.hides_workings() => (desk.words.get("registers-secret"), weak),
            None if desk.session.is_working() => (desk.words.get("registers-working"), weak),
            None => (desk.words.get("registers-hint"), weak),
        };
        ui.add(Label::new(RichText::new(text).small().color(colour)).wrap());
        ui.add_space(6.0);
        let cheating = desk.session.is_cheating();
        let choice = desk.words.get(if cheating { "secret-hide" } else { "secret-show" });
        if (cheating || masks.hides_workings()) && ui.button(choice).clicked() {
            desk.session.set_cheating(!cheating);
        }
    }
}

fn visible(slot: Slot, rest: &Rest) -> Option<Number> {
    slot.read(&rest.memory).filter(|_| !rest.masks.hides(slot))
}

impl Field {
    fn name(self, desk: &Desk) -> String {
        match self {
            Self::Number(Slot::Register(register)) => format!("R{register}"),
            Self::Number(Slot::Stack(register)) => register.name().to_uppercase(),
            Self::Counter => desk.words.get("registers-counter"),
        }
    }

    /// What the package calls it.
    fn caption(self, desk: &Desk) -> String {
        let Self::Number(slot) = self else { return String::new() };
        let game = desk.session.loaded().and_then(|loaded| loaded.game());
        let caption = game.and_then(|game| game.manifest.companion.names.get(&slot));
        caption.map(|caption| printable(desk.words.text(&caption.0))).unwrap_or_default()
    }

    /// `None` if it is masked.
    fn read(self, rest: &Rest) -> Option<String> {
        match self {
            Self::Number(slot) => visible(slot, rest).map(Number::to_plain_string),
            Self::Counter => (!rest.masks.hides_workings()).then(|| rest.memory.counter.to_string()),
        }
    }

    /// In a pause a step has been fetched already, so it is too late to move the counter.
    fn is_editable(self, session: &Session) -> bool {
        let calculator = session.calculator();
        match self {
            Self::Number(_) => !session.is_working(),
            Self::Counter => calculator.activity() == Activity::Idle && !calculator.is_programming(),
        }
    }

    fn write(self, text: &str, desk: &mut Desk) -> Result<(), String> {
        let fault = |id| desk.words.with(id, &[("text", printable(text.trim()).into())]);
        let mut changed = desk.session.calculator().memory();
        match self {
            Self::Number(slot) => {
                let number = Number::try_from(text.to_owned()).map_err(|error| match error {
                    NumberError::OutOfRange(_) => fault("registers-out-of-range"),
                    NumberError::Malformed(_) => fault("registers-malformed"),
                })?;
                slot.write(&mut changed, number).map_err(|error| desk.words.text(&error).to_owned())?;
            }
            Self::Counter => {
                let Ok(Trigger::Cell(cell, None)) =
                    Trigger::parse(text, &Default::default(), desk.session.calculator().model())
                else {
                    return Err(fault("registers-not-an-address"));
                };
                changed.counter = Address::of_step(cell);
            }
        }
        if !desk.session.edit(|memory| memory.clone_from(&changed)) {
            desk.session.debug(|debugger, calculator| debugger.edit_paused(calculator, |memory| *memory = changed));
        }
        Ok(())
    }
}
