//! A Python program's console: what it has printed and asked, and the field that answers it.

use std::collections::VecDeque;

use egui::{Button, Context, Event, Id, Key as Physical, Label, Modifiers, RichText, ScrollArea, TextEdit, Ui};

use super::layout::is_touch;
use crate::diagnostic::Diagnostic;
use crate::formats::Action;
use crate::game::Conversation;
use crate::gui::dock::pages;
use crate::gui::theme::Palette;
use crate::gui::{Request, WindowContext};
use crate::host::Session;
use crate::machine::{Cycles, Key, Language, Text};
use crate::package::Options;
use crate::program::Program;
use crate::python::StopKind;

/// In characters. A longer line would be slow to draw.
const LONGEST_ENTRY: usize = 20_000;
const BUTTON_HEIGHT: f32 = 26.0;
const TOUCH_BUTTON_HEIGHT: f32 = 36.0;

#[derive(Default)]
pub struct Console {
    shown: Option<Shown>,
    conversation: Conversation,
    entry: String,
    /// Lines that were pasted together, or entered before they were asked for.
    ahead: VecDeque<String>,
    /// Why the last line was not taken.
    refusal: Option<Text>,
    /// The question has yet to be given the keyboard.
    is_new_question: bool,
    /// It may take the keyboard from another field.
    is_invited: bool,
    has_new_text: bool,
}

/// What the conversation was read from.
struct Shown {
    program: Program,
    stop: Option<(u32, Cycles)>,
    language: Language,
}

fn question(session: &Session) -> Option<StopKind> {
    session.python_stop().map(|stop| stop.kind).filter(|kind| kind.is_question())
}

fn button(ui: &mut Ui, caption: &str) -> egui::Response {
    let height = if is_touch(ui) { TOUCH_BUTTON_HEIGHT } else { BUTTON_HEIGHT };
    ui.add(Button::new(caption).min_size(egui::vec2(34.0, height)))
}

impl Console {
    /// Call while the Game panel's console is drawn, so that the editor leaves out its own.
    pub fn note_in_view(ctx: &Context) {
        let pass = ctx.cumulative_pass_nr();
        ctx.data_mut(|data| data.insert_temp(Id::unique("console in view"), pass));
    }

    pub fn is_in_view(ctx: &Context) -> bool {
        let drawn = ctx.data(|data| data.get_temp::<u64>(Id::unique("console in view")));
        drawn.is_some_and(|pass| pass + 1 >= ctx.cumulative_pass_nr())
    }

    pub fn invite(&mut self, is_invited: bool) {
        self.is_invited = is_invited;
    }

    /// The text takes at most `most_height`, and keeps its last lines in view.
    pub fn show(&mut self, ui: &mut Ui, window: &mut WindowContext<'_>, most_height: f32) {
        self.follow(window);
        let Conversation { text, failure } = &self.conversation;
        if !text.is_empty() || failure.is_some() {
            let frame = egui::Frame::new().fill(ui.visuals().extreme_bg_color).corner_radius(5).inner_margin(6);
            frame.show(ui, |ui| {
                let area = ScrollArea::vertical().id_salt("console").max_height(most_height).auto_shrink([false, true]);
                area.min_scrolled_height(most_height).stick_to_bottom(true).show(ui, |ui| {
                    let (plain, error) = (ui.visuals().strong_text_color(), Palette::of(ui).error);
                    let mut say = |text: &str, colour| {
                        ui.add(Label::new(RichText::new(text).monospace().color(colour)).wrap().selectable(true));
                    };
                    if !text.is_empty() {
                        say(text, plain);
                    }
                    if let Some(failure) = failure {
                        say(failure, error);
                    }
                    // Someone who scrolled up to read is brought back by a new question.
                    if std::mem::take(&mut self.has_new_text) && !window.session.is_working() {
                        ui.scroll_to_cursor_animation(Some(egui::Align::Max), egui::style::ScrollAnimation::none());
                    }
                });
            });
        }
        self.show_controls(ui, window);
    }

    /// The field alone, for a package that has its own prompt.
    pub fn ask(&mut self, ui: &mut Ui, window: &mut WindowContext<'_>) {
        self.follow(window);
        self.show_controls(ui, window);
    }

    /// What is typed in the field counts when the calculator's `С/П` is pressed. Gives whether there was anything.
    pub fn send_typed(&mut self, session: &Session) -> bool {
        let has_line = !self.entry.is_empty() && question(session).is_some();
        if has_line {
            self.ahead.push_back(std::mem::take(&mut self.entry));
        }
        has_line
    }

    fn follow(&mut self, window: &WindowContext<'_>) {
        let (Some(game), language) = (window.session.game(), window.words.language()) else { return };
        let stop = game.stops.last().map(|stop| (stop.number, stop.at));
        let is_same =
            |shown: &Shown| shown.program.is(game.program) && (shown.stop, shown.language) == (stop, language);
        if self.shown.as_ref().is_some_and(is_same) {
            return;
        }
        // A load or an undo leaves lines that were meant for other questions.
        if self.shown.as_ref().is_some_and(|shown| stop.map(|stop| stop.0) < shown.stop.map(|stop| stop.0)) {
            self.ahead.clear();
        }
        self.shown = Some(Shown { program: game.program.clone(), stop, language });
        self.conversation = game.conversation(language);
        (self.refusal, self.is_new_question, self.has_new_text) = (None, true, true);
    }

    fn show_controls(&mut self, ui: &mut Ui, window: &mut WindowContext<'_>) {
        let (session, words) = (window.session, window.words);
        if session.is_working() || question(session).is_some() {
            self.show_field(ui, window);
        } else if !session.debugger().is_paused() || session.is_ready() {
            self.ahead.clear();
            self.entry.clear();
            show_ways_on(ui, window);
        }
        if let Some(refusal) = &self.refusal {
            ui.colored_label(Palette::of(ui).error, words.text(refusal));
        }
    }

    /// It stays while the program works, so that what is typed ahead does not reach the calculator's keys.
    fn show_field(&mut self, ui: &mut Ui, window: &mut WindowContext<'_>) {
        let (words, asked, id) = (window.words, question(window.session), ui.scope_id().with("console's field"));
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        if has_focus {
            self.take_pasted_lines(ui.ctx());
            if self.entry.is_empty() && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Physical::Z)) {
                window.change(Session::take_back);
            }
        }
        let hint = words.get(match asked {
            Some(StopKind::WholeInput) => "console-whole-number",
            Some(StopKind::Input) => "console-number",
            Some(StopKind::Pause) => "console-pause",
            Some(_) => "console-line",
            None => "console-working",
        });
        let edit = TextEdit::singleline(&mut self.entry).id(id).font(egui::TextStyle::Monospace).hint_text(hint);
        let (field, (mut is_sent, mut is_ended)) = pages::field_and_buttons(
            ui,
            BUTTON_HEIGHT,
            |ui| ui.add(edit.char_limit(LONGEST_ENTRY).desired_width(f32::INFINITY).return_key(None)),
            |ui| {
                if asked.is_none() {
                    if button(ui, &words.get("console-stop")).clicked() {
                        window.change(Session::stop_python);
                    }
                    return (false, false);
                }
                let is_ended = asked == Some(StopKind::Line)
                    && button(ui, "EOF").on_hover_text(words.get("console-end-of-input")).clicked();
                (button(ui, &words.get("console-send")).clicked(), is_ended)
            },
        );
        let field = field.accessible_name(words.get("console-answer"));
        if is_sent {
            field.request_focus();
        }
        if has_focus {
            let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
            // Space is С/П everywhere else, and no number has one.
            let is_number = matches!(asked, Some(StopKind::Input | StopKind::WholeInput));
            let is_entered = pressed(Modifiers::NONE, Physical::Enter);
            is_sent |= is_entered && (!self.entry.is_empty() || (asked.is_some() && !is_number));
            is_sent |= is_number && !self.entry.trim().is_empty() && pressed(Modifiers::NONE, Physical::Space);
            is_ended |= asked == Some(StopKind::Line) && pressed(Modifiers::CTRL, Physical::D);
        }
        if is_sent || (is_ended && !self.entry.is_empty()) {
            self.ahead.push_back(std::mem::take(&mut self.entry));
        }
        if asked.is_none() || !ui.is_enabled() {
            return;
        }
        let is_free = self.is_invited || ui.memory(|memory| memory.focused().is_none());
        if std::mem::take(&mut self.is_new_question) && window.session.passes_prints() && is_free && !is_touch(ui) {
            field.request_focus();
        }
        if let Some(line) = self.ahead.pop_front() {
            self.send(window, line);
        } else if is_ended {
            window.change(|session| session.end_input().then(|| session.pass_prints()));
        }
    }

    /// Each whole line of what is pasted answers a question, and the rest goes into the field.
    fn take_pasted_lines(&mut self, ctx: &Context) {
        ctx.input_mut(|input| {
            for event in &mut input.events {
                if let Event::Paste(pasted) = event
                    && let Some((lines, rest)) = pasted.rsplit_once('\n')
                {
                    let lines = std::mem::take(&mut self.entry) + lines;
                    self.ahead.extend(lines.split('\n').map(|line| line.trim_end_matches('\r').to_owned()));
                    *pasted = rest.to_owned();
                }
            }
        });
    }

    fn send(&mut self, window: &mut WindowContext<'_>, line: String) {
        self.refusal = window.session.refusal_of(&line);
        if self.refusal.is_some() {
            self.ahead.clear();
            return;
        }
        window.try_change(move |session| {
            session.answer(&line).map_err(|why| Diagnostic::new("input", why))?;
            session.pass_prints();
            Ok(())
        });
    }
}

/// For a program that neither works nor asks.
fn show_ways_on(ui: &mut Ui, window: &mut WindowContext<'_>) {
    let (session, words) = (window.session, window.words);
    let Some(loaded) = session.loaded() else { return };
    let has_failed = loaded.at_stop && loaded.stops.last().is_some_and(|stop| stop.display.is_error());
    let has_ended = has_failed || session.python_stop().is_some_and(|stop| stop.is_last);
    let is_fresh = loaded.stops.is_empty() && loaded.at_stop;
    let mut press = |keys: &'static [Key]| {
        window.change(|session| {
            session.make_move(keys.iter().copied().map(Action::Key).collect());
            session.pass_prints();
        });
    };
    let is_restarted = ui.horizontal_wrapped(|ui| {
        if is_fresh || has_ended {
            if button(ui, &words.get(if is_fresh { "console-run" } else { "console-run-again" })).clicked() {
                press(&[Key::Return, Key::RunStop]);
            }
            if has_ended && !has_failed {
                ui.weak(words.get("console-ended"));
            }
            return false;
        }
        if (!loaded.at_stop || !session.has_left_stop()) && button(ui, &words.get("console-continue")).clicked() {
            press(&[Key::RunStop]);
        }
        button(ui, &words.get("console-restart")).clicked()
    });
    if is_restarted.inner {
        window.requests.push(Request::NewGame(Options { seed: None, ..loaded.options.clone() }));
    }
}
