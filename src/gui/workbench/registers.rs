//! The stack, the registers, the counter and the return stack.

use std::collections::BTreeMap;

use egui::{Align, Key, Label, Margin, Rect, RichText, ScrollArea, TextEdit, Ui, UiBuilder, vec2};

use super::controls::change_breakpoints;
use super::explain::{Names, Study, register_card};
use super::symbols::spell_number;
use super::widgets::{MONO, ROW_HEIGHT, Row, SMALL};
use crate::debugger::{Trigger, step_number};
use crate::diagnostic::printable;
use crate::expression::{Masks, Slot};
use crate::gui::WindowContext;
use crate::gui::dock::pages;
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
    X2,
    Counter,
}

/// Memory at a moment when the calculator stood still.
#[derive(Clone)]
struct StillMemory {
    memory: Memory,
    x2: Number,
    masks: Masks,
    at: Cycles,
}

struct Entry {
    field: Field,
    text: String,
    /// What the field began with.
    old_text: String,
    fault: Option<String>,
    wants_focus: bool,
}

#[derive(Default)]
pub struct Registers {
    latest: Option<StillMemory>,
    /// What the highlights compare with.
    earlier: Option<StillMemory>,
    entry: Option<Entry>,
    /// The register whose uses are shown.
    chosen: Option<Register>,
    own_names: BTreeMap<Register, String>,
}

impl Registers {
    pub fn show(&mut self, ui: &mut Ui, window: &mut WindowContext, study: &mut Study, names: &mut Names) {
        if !window.session.is_on() {
            ui.weak(window.words.get("bench-off"));
            return;
        }
        let calculator = window.session.calculator();
        let (model, mut memory) = (calculator.model(), calculator.memory());
        if let Some(pause) = window.session.debugger().paused() {
            memory.counter = pause.step.address;
        }
        let now = StillMemory { memory, x2: calculator.x2(), masks: window.session.masks(), at: calculator.cycles() };
        self.remember(&now, window.session.is_working());
        egui::Panel::bottom("register card").frame(egui::Frame::new()).show_separator_line(false).show(ui, |ui| {
            register_card::show(ui, window, study, names);
        });
        self.chosen = study.chosen;
        self.own_names = names.of(window.session).map(|(register, name)| (register, name.clone())).collect();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(STACK_WIDTH);
                    use StackRegister::*;
                    for register in [T, Z, Y, X, X1] {
                        self.field(ui, window, &now, Field::Number(Slot::Stack(register)));
                    }
                    self.field(ui, window, &now, Field::X2);
                    ui.add_space(6.0);
                    self.field(ui, window, &now, Field::Counter);
                    self.returns(ui, window, &now);
                    ui.add_space(6.0);
                    self.footnote(ui, window, now.masks);
                });
                ui.vertical(|ui| {
                    for register in Register::all(model) {
                        self.field(ui, window, &now, Field::Number(Slot::Register(register)));
                    }
                });
            });
        });
        if std::mem::replace(&mut study.chosen, self.chosen) != self.chosen {
            ui.ctx().request_repaint();
        }
    }

    fn remember(&mut self, now: &StillMemory, working: bool) {
        if working {
            self.earlier.clone_from(&self.latest);
        } else if self.latest.as_ref().is_none_or(|latest| latest.at != now.at || latest.memory != now.memory) {
            self.earlier = self.latest.replace(now.clone());
        }
    }

    /// Whether something in view has changed. That it was changed while masked would be a clue.
    fn has_changed<T: PartialEq>(&self, now: &StillMemory, read: impl Fn(&StillMemory) -> Option<T>) -> bool {
        self.earlier.as_ref().and_then(&read).zip(read(now)).is_some_and(|(earlier, now)| earlier != now)
    }

    fn field(&mut self, ui: &mut Ui, window: &mut WindowContext, now: &StillMemory, field: Field) {
        let (name, value) = (field.name(window), field.read(now));
        let editable = value.is_some() && field.is_editable(window.session);
        if self.entry.as_ref().is_some_and(|entry| entry.field == field) {
            if editable {
                return self.edit(ui, window, &name);
            }
            self.entry = None;
        }
        let register = if let Field::Number(Slot::Register(register)) = field { Some(register) } else { None };
        let caption = register.and_then(|register| self.own_names.get(&register).cloned());
        let (caption, shown) = (caption.unwrap_or_else(|| field.caption(window)), value.as_deref().unwrap_or(MASK));
        let row = Row::new(ui, editable || register.is_some(), || format!("{name} = {shown}"));
        if register.is_some() && register == self.chosen {
            row.fill(ui, Palette::of(ui).card);
        }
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

        let about = if field == Field::X2 { window.words.get("registers-x2-tip") } else { caption };
        let tip = [about, field.number(now).map(String::from).unwrap_or_default()].join("\n");
        let is_on_name =
            row.response.interact_pointer_pos().is_some_and(|pointer| pointer.x < row.rect.left() + NAME_WIDTH);
        let response = if tip.trim().is_empty() { row.response } else { row.response.on_hover_text(tip.trim()) };
        if response.clicked() && register.is_some() {
            self.chosen = register;
        }
        // The row that is being typed in may lie below this one, and has yet to hear that it lost the keyboard.
        if response.clicked() && editable && !(is_on_name && register.is_some()) && self.finish_entry(window) {
            // The stored form of a padded counter reads back exactly.
            let text = field.number(now).map_or_else(|| shown.to_owned(), Number::to_plain_string);
            self.entry = Some(Entry { field, old_text: text.clone(), text, fault: None, wants_focus: true });
        }
        if let Some(trigger) = field.trigger()
            && !now.masks.hides_workings()
        {
            response.context_menu(pages::menu(|ui| {
                if ui.button(window.words.get("registers-watch")).clicked() {
                    change_breakpoints(window, |all| all.add(trigger));
                }
            }));
        }
    }

    /// Esc leaves the old number. Enter, Tab or a click elsewhere stores the new one.
    fn edit(&mut self, ui: &mut Ui, window: &mut WindowContext, name: &str) {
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
            ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter));
            if ui.input(|input| input.key_pressed(Key::Escape)) {
                self.entry = None;
            }
            self.finish_entry(window);
        }
    }

    /// Stores what has been typed. Gives `false` if it will not do, and then the field stays open and says why.
    fn finish_entry(&mut self, window: &mut WindowContext) -> bool {
        let Some(entry) = self.entry.take().filter(|entry| entry.text != entry.old_text) else { return true };
        match entry.typed(window.session) {
            Ok(typed) => window.change(move |session| typed.store(session)),
            Err(id) => {
                let fault = window.words.with(id, &[("text", printable(entry.text.trim()).into())]);
                self.entry = Some(Entry { fault: Some(fault), wants_focus: true, ..entry });
            }
        }
        self.entry.is_none()
    }

    /// Call before a key is pressed, which would leave the calculator too busy to take the number.
    pub fn store_typed(&mut self, session: &mut Session) {
        let changed = self.entry.take().filter(|entry| entry.text != entry.old_text);
        if let Some(typed) = changed.and_then(|entry| entry.typed(session).ok()) {
            typed.store(session);
        }
    }

    fn returns(&self, ui: &mut Ui, window: &WindowContext, now: &StillMemory) {
        let read = |rest: &StillMemory| (!rest.masks.hides_workings()).then_some(rest.memory.returns);
        let shown = read(now).map_or(MASK.to_owned(), |returns| returns.map(|address| address.to_string()).join(" "));
        let (name, weak) = (window.words.get("registers-returns"), ui.visuals().weak_text_color());
        let heading = Row::new(ui, false, || name.clone());
        heading.text(ui, 4.0..=STACK_WIDTH, Align::Min, &name, (SMALL, weak));
        let row = Row::new(ui, false, || format!("{name} = {shown}"));
        if self.has_changed(now, read) {
            row.fill(ui, Palette::of(ui).changed);
        }
        let ink = if read(now).is_some() { ui.visuals().text_color() } else { weak };
        row.text(ui, 4.0..=STACK_WIDTH - 4.0, Align::Max, &shown, (MONO, ink));
        (heading.response | row.response).on_hover_text(window.words.get("registers-returns-tip"));
    }

    fn footnote(&self, ui: &mut Ui, window: &mut WindowContext, masks: Masks) {
        let (weak, error) = (ui.visuals().weak_text_color(), Palette::of(ui).error);
        let (text, colour) = match &self.entry {
            Some(Entry { fault: Some(fault), .. }) => (fault.clone(), error),
            Some(_) => (window.words.get("registers-editing"), weak),
            None if masks.hides_workings() => (window.words.get("registers-secret"), weak),
            None if window.session.is_working() => (window.words.get("registers-working"), weak),
            None => (window.words.get("registers-hint"), weak),
        };
        ui.add(Label::new(RichText::new(text).small().color(colour)).wrap());
        ui.add_space(6.0);
        let cheating = window.session.is_cheating();
        let choice = window.words.get(if cheating { "secret-hide" } else { "secret-show" });
        if (cheating || masks.hides_workings()) && ui.button(choice).clicked() {
            window.change(move |session| session.set_cheating(!cheating));
        }
    }
}

impl Field {
    fn name(self, window: &WindowContext) -> String {
        match self {
            Self::Number(Slot::Register(register)) => format!("R{register}"),
            Self::Number(Slot::Stack(register)) => register.name().to_uppercase(),
            Self::X2 => "X2".to_owned(),
            Self::Counter => window.words.get("registers-counter"),
        }
    }

    /// What the package or the listing calls it.
    fn caption(self, window: &WindowContext) -> String {
        let Self::Number(slot) = self else { return String::new() };
        let caption = window.session.game().and_then(|game| game.program.manifest().companion.names.get(&slot));
        let mut named = window.session.source_map().register_names.iter();
        let in_listing = named.find(|&(_, &register)| slot == Slot::Register(register)).map(|(name, _)| name.as_str());
        printable(caption.map(|caption| window.words.text(&caption.0)).or(in_listing).unwrap_or_default())
    }

    fn number(self, rest: &StillMemory) -> Option<Number> {
        match self {
            Self::Number(slot) if !rest.masks.hides(slot) => slot.read(&rest.memory),
            // It is a copy of some earlier X.
            Self::X2 if !rest.masks.hides_workings() => Some(rest.x2),
            _ => None,
        }
    }

    fn trigger(self) -> Option<Trigger> {
        match self {
            Self::Number(slot) => Some(Trigger::Change(slot)),
            Self::X2 => Some(Trigger::ChangeOfX2),
            Self::Counter => None,
        }
    }

    /// `None` if it is masked.
    fn read(self, rest: &StillMemory) -> Option<String> {
        match self {
            Self::Number(_) | Self::X2 => self.number(rest).map(spell_number),
            Self::Counter => (!rest.masks.hides_workings()).then(|| rest.memory.counter.to_string()),
        }
    }

    /// In a pause a step has been fetched already, so it is too late to move the counter.
    fn is_editable(self, session: &Session) -> bool {
        let calculator = session.calculator();
        match self {
            Self::Number(_) => !session.is_working(),
            Self::X2 => false,
            Self::Counter => calculator.activity() == Activity::Idle && !calculator.is_programming(),
        }
    }
}

impl Entry {
    /// The error is the id of a message.
    fn typed(&self, session: &Session) -> Result<Typed, &'static str> {
        if let Field::Number(slot) = self.field {
            return Number::try_from(self.text.clone()).map(|number| Typed::Number(slot, number)).map_err(|error| {
                match error {
                    NumberError::OutOfRange(_) => "registers-out-of-range",
                    NumberError::Malformed(_) => "registers-malformed",
                }
            });
        }
        let step = step_number(self.text.trim()).filter(|&step| step < session.calculator().model().steps());
        step.map(|step| Typed::Counter(Address::of_step(step))).ok_or("registers-not-an-address")
    }
}

#[derive(Clone, Copy)]
enum Typed {
    Number(Slot, Number),
    Counter(Address),
}

impl Typed {
    fn store(self, session: &mut Session) {
        session.edit(|memory| match self {
            Self::Number(slot, number) => _ = slot.write(memory, number),
            Self::Counter(address) => memory.counter = address,
        });
    }
}
