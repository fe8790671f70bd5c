//! The debugger's panel: its buttons, what it is doing, the timeline and the stopwatch.

mod breakpoints;
mod remembered;
mod trace;

use egui::{Button, Label, RichText, Sides, Slider, Ui, vec2};

pub use self::remembered::Remembered;
use super::controls::{Command, SHORTCUTS};
use super::symbols::Symbols;
use super::widgets::veil;
use crate::debugger::{Goal, Pause, Reason, Trigger, place_of};
use crate::gui::names::brief;
use crate::gui::theme::Palette;
use crate::gui::{Panel, Request, WindowContext};
use crate::host::Session;
use crate::machine::{Activity, Cycles};

#[derive(Default)]
pub struct DebuggerPanel {
    shows_breakpoints: bool,
    breakpoints: breakpoints::Form,
    trace: trace::Trace,
    /// Python is being stepped by the calculator's steps, and not by its lines.
    steps_singly: bool,
    at_breakpoint: bool,
}

impl DebuggerPanel {
    pub fn steps_by_line(&self, session: &Session) -> bool {
        session.source_map().is_python() && !self.steps_singly
    }

    /// Opens the panel at a breakpoint, to explain the dark tube.
    pub fn follow(&mut self, window: &mut WindowContext) {
        let pause = window.session.debugger().paused();
        let at_breakpoint = pause.is_some_and(|pause| matches!(pause.reason, Reason::Breakpoint(_)));
        if !std::mem::replace(&mut self.at_breakpoint, at_breakpoint) && at_breakpoint {
            window.requests.push(Request::Show(Panel::Debugger));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, window: &mut WindowContext, symbols: Symbols) {
        if veil(ui, window, "debug-secret") {
            return;
        }
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        toolbar(ui, window, self.steps_by_line(window.session));
        if symbols.source.is_python() {
            let words = window.words;
            Sides::new().shrink_left().show(
                ui,
                |ui| status(ui, window, symbols),
                |ui| {
                    ui.toggle_value(&mut self.steps_singly, words.get("debug-singly"))
                        .on_hover_text(words.get("debug-singly-tip"))
                },
            );
        } else {
            status(ui, window, symbols);
        }
        timeline(ui, window);
        let (words, count) = (window.words, window.session.debugger().breakpoints().triggers().count());
        Sides::new().show(
            ui,
            |ui| {
                ui.spacing_mut().button_padding.x = 6.0;
                ui.selectable_value(&mut self.shows_breakpoints, false, words.get("debug-trace"));
                ui.selectable_value(
                    &mut self.shows_breakpoints,
                    true,
                    words.with("debug-breakpoints", &[("count", count.into())]),
                );
            },
            |ui| stopwatch(ui, window),
        );
        if self.shows_breakpoints {
            self.breakpoints.show(ui, window, symbols);
        } else {
            self.trace.show(ui, window, symbols);
        }
    }
}

fn toolbar(ui: &mut Ui, window: &mut WindowContext, by_line: bool) {
    let running = window.session.is_working() && window.session.calculator().activity() == Activity::Running;
    let buttons = [
        if running { (Command::Pause, "debug-pause") } else { (Command::Go(Goal::End), "debug-run") },
        (Command::Go(Goal::Into), "debug-into"),
        (Command::Go(Goal::Over), "debug-over"),
        (Command::Go(Goal::Out), "debug-out"),
        (Command::Back, "debug-back"),
    ];
    let width = ((ui.available_width() + 4.0) / buttons.len() as f32 - 4.0).min(90.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 2.0;
        for (command, id) in buttons {
            let tip = format!("{id}-tip");
            let keys = SHORTCUTS.iter().find(|(_, message)| *message == tip).map_or("", |(keys, _)| keys);
            let tip = format!("{} ({keys})", window.words.get(&tip));
            let response = ui.add_enabled_ui(command.is_possible(window.session), |ui| {
                ui.add_sized([width, 24.0], Button::new(window.words.get(id)).truncate())
            });
            if response.inner.on_hover_text(&tip).on_disabled_hover_text(&tip).clicked() {
                command.by_line_if(by_line).send(window);
            }
        }
    });
}

fn status(ui: &mut Ui, window: &WindowContext, symbols: Symbols) {
    let (calculator, palette) = (window.session.calculator(), Palette::of(ui));
    let next = symbols.address(calculator.page(), calculator.memory().counter);
    let at = |id| window.words.with(id, &[("address", next.as_str().into())]);
    let (text, colour) = match (window.session.debugger().paused(), calculator.activity()) {
        _ if !window.session.is_on() => (window.words.get("bench-off"), ui.visuals().weak_text_color()),
        (Some(pause), _) => (describe(pause, window, symbols), palette.warning),
        (None, Activity::Running) => (window.words.get("debug-running"), palette.good),
        (None, Activity::Busy) => (window.words.get("debug-busy"), ui.visuals().text_color()),
        _ if calculator.is_programming() => (window.words.get("debug-programming"), ui.visuals().text_color()),
        _ if calculator.display().is_error() => (at("debug-error"), palette.error),
        _ => (at("debug-idle"), ui.visuals().text_color()),
    };
    ui.add(Label::new(RichText::new(text).color(colour)).truncate());
}

fn describe(Pause { step, reason }: &Pause, window: &WindowContext, symbols: Symbols) -> String {
    let (model, memory) = (window.session.calculator().model(), window.session.calculator().memory());
    let operand = step.opcode.takes_address().then(|| memory.program[memory.counter.cell(model)]);
    let at = place_of(*step, model);
    let place = match symbols.source.line_at(at) {
        Some(line) if symbols.source.starts_statement(at) => {
            let text = brief(symbols.source.text_of(line).trim());
            let name = match line.file {
                0 => window.words.with("debug-line", &[("line", line.number.into())]),
                _ => symbols.source.spell_line(line),
            };
            format!("{name} ({text})")
        }
        _ => {
            format!("{} ({})", symbols.address(step.page, step.address), symbols.instruction(at, step.opcode, operand))
        }
    };
    let (id, trigger) = match reason {
        Reason::Asked | Reason::Arrived => ("debug-paused", String::new()),
        Reason::Rewound => ("debug-rewound", String::new()),
        Reason::Breakpoint(Trigger::Step(..) | Trigger::Line(..)) => ("debug-hit-address", String::new()),
        Reason::Breakpoint(Trigger::Error) => ("debug-hit-error", String::new()),
        Reason::Breakpoint(trigger @ (Trigger::Change(_) | Trigger::ChangeOfX2)) => {
            ("debug-hit-change", trigger.to_string().to_uppercase())
        }
        Reason::Breakpoint(trigger) => ("debug-hit-condition", trigger.to_string()),
    };
    window.words.with(id, &[("step", place.into()), ("trigger", trigger.into())])
}

fn timeline(ui: &mut Ui, window: &mut WindowContext) {
    let (timeline, position) = (window.session.debugger().timeline(), window.session.debugger().position());
    let (end, mut wanted) = (*timeline.end(), position);
    let mut is_moved = false;
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 5.0;
        ui.spacing_mut().slider_width = ui.available_width() - 56.0;
        let name = window.words.get("debug-timeline");
        // The scale of a running program would slide from under the pointer.
        let usable = timeline.start() < timeline.end() && !window.session.is_working();
        let slider = Slider::new(&mut wanted, *timeline.start()..=end.max(1)).show_value(false).smart_aim(false);
        let tip = window.words.with("debug-timeline-tip", &[("position", position.into()), ("end", end.into())]);
        let slider = ui.add_enabled(usable, slider).accessible_name(name);
        is_moved = slider.on_hover_text(&tip).on_disabled_hover_text(&tip).changed() && usable;
        for (glyph, id, target) in [("›", "debug-forward", position + 1), ("»", "debug-present", end)] {
            let (name, button) = (window.words.get(id), Button::new(glyph).min_size(vec2(24.0, 0.0)));
            let response = ui.add_enabled(Command::Seek(target).is_possible(window.session), button);
            if response.accessible_name(&name).on_hover_text(&name).on_disabled_hover_text(&name).clicked() {
                wanted = target;
                is_moved = true;
            }
        }
    });
    if wanted != position && is_moved {
        Command::Seek(wanted).send(window);
    }
}

fn stopwatch(ui: &mut Ui, window: &mut WindowContext) {
    let (debugger, calculator) = (window.session.debugger(), window.session.calculator());
    let rate = window.session.pace().real_rate();
    let (total, run) =
        (clock_time(debugger.stopwatch(calculator), rate), clock_time(debugger.run_time(calculator), rate));
    let name = window.words.with("debug-stopwatch", &[("time", total.as_str().into())]);
    let tip = window
        .words
        .with("debug-stopwatch-tip", &[("run", run.into()), ("cycles", debugger.run_time(calculator).0.into())]);
    ui.spacing_mut().button_padding.x = 4.0;
    let face = Button::new(RichText::new(format!("◷ {total}")).monospace()).frame_when_inactive(false);
    if ui.add(face).accessible_name(name).on_hover_text(tip).clicked() {
        window.change(|session| session.debug(|debugger, calculator| debugger.reset_stopwatch(calculator)));
    }
}

/// `0:12.34`, or from an hour up `2:56:57`. `rate` is in cycles a second.
fn clock_time(time: Cycles, rate: f64) -> String {
    let hundredths = (time.0 as f64 / rate * 100.0).round() as u64;
    let (seconds, minutes, hours) = (hundredths / 100 % 60, hundredths / 6_000 % 60, hundredths / 360_000);
    if hours > 0 {
        format!("{hours}:{minutes:02}:{seconds:02}")
    } else {
        format!("{minutes}:{seconds:02}.{:02}", hundredths % 100)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_read_as_on_a_stopwatch() {
        let time = |cycles| clock_time(Cycles(cycles), 1.0 / Cycles::SECONDS_EACH);
        assert_eq!([time(0), time(7_345), time(35_713), time(6_320_000)], ["0:00.00", "0:12.34", "1:00.00", "2:56:57"]);
    }
}
