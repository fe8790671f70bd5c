//! The debugger's panel: its buttons, what it is doing, the timeline and the stopwatch.

mod breakpoints;
mod trace;

use egui::{Button, Label, RichText, Sides, Slider, Ui, vec2};

use super::controls::{Command, change_breakpoints};
use super::symbols::Symbols;
use super::widgets::veil;
use crate::debugger::{Goal, Pause, Reason, Trigger};
use crate::gui::theme::Palette;
use crate::gui::{Desk, Panel, Request};
use crate::machine::{Activity, Cycles};

#[derive(Default)]
pub struct DebuggerPanel {
    shows_breakpoints: bool,
    breakpoints: breakpoints::Form,
    trace: trace::Trace,
    /// The file of the program that the breakpoints were set in.
    program: Option<String>,
    at_breakpoint: bool,
}

impl DebuggerPanel {
    /// Drops the addresses of another program, and opens the panel at a breakpoint to explain the dark tube.
    pub fn follow(&mut self, desk: &mut Desk) {
        let opened = desk.session.loaded().map(|loaded| loaded.program.file().to_owned());
        if opened.is_some_and(|opened| self.program.replace(opened.clone()).is_some_and(|earlier| earlier != opened)) {
            change_breakpoints(desk.session, |all| all.remove(|trigger| matches!(trigger, Trigger::Cell(..))));
        }
        let pause = desk.session.debugger().paused();
        let at_breakpoint = pause.is_some_and(|pause| matches!(pause.reason, Reason::Breakpoint(_)));
        if !std::mem::replace(&mut self.at_breakpoint, at_breakpoint) && at_breakpoint {
            desk.requests.push(Request::Show(Panel::Debugger));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, symbols: &Symbols) {
        if veil(ui, desk, "debug-secret") {
            return;
        }
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        toolbar(ui, desk);
        status(ui, desk, symbols);
        timeline(ui, desk);
        let (words, count) = (desk.words, desk.session.debugger().breakpoints().triggers().count());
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
            |ui| stopwatch(ui, desk),
        );
        if self.shows_breakpoints {
            self.breakpoints.show(ui, desk, symbols);
        } else {
            self.trace.show(ui, desk, symbols);
        }
    }
}

fn toolbar(ui: &mut Ui, desk: &mut Desk) {
    let running = desk.session.is_working() && desk.session.calculator().activity() == Activity::Running;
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
            let keys =
                super::Workbench::SHORTCUTS.iter().find(|(_, message)| *message == tip).map_or("", |(keys, _)| keys);
            let tip = format!("{} ({keys})", desk.words.get(&tip));
            let response = ui.add_enabled_ui(command.is_possible(desk.session), |ui| {
                ui.add_sized([width, 24.0], Button::new(desk.words.get(id)).truncate())
            });
            if response.inner.on_hover_text(&tip).on_disabled_hover_text(&tip).clicked() {
                command.obey(desk.session);
            }
        }
    });
}

fn status(ui: &mut Ui, desk: &Desk, symbols: &Symbols) {
    let (calculator, palette) = (desk.session.calculator(), Palette::of(ui));
    let at = |id| desk.words.with(id, &[("address", calculator.memory().counter.to_string().into())]);
    let (text, colour) = match (desk.session.debugger().paused(), calculator.activity()) {
        _ if !desk.session.is_on() => (desk.words.get("bench-off"), ui.visuals().weak_text_color()),
        (Some(pause), _) => (describe(pause, desk, symbols), palette.warning),
        (None, Activity::Running) => (desk.words.get("debug-running"), palette.good),
        (None, Activity::Busy) => (desk.words.get("debug-busy"), ui.visuals().text_color()),
        _ if calculator.is_programming() => (desk.words.get("debug-programming"), ui.visuals().text_color()),
        _ if calculator.display().is_error() => (at("debug-error"), palette.error),
        _ => (at("debug-idle"), ui.visuals().text_color()),
    };
    ui.add(Label::new(RichText::new(text).color(colour)).truncate());
}

fn describe(Pause { step, reason }: &Pause, desk: &Desk, symbols: &Symbols) -> String {
    let (model, memory) = (desk.session.calculator().model(), desk.session.calculator().memory());
    let operand = step.opcode.takes_address().then(|| memory.program[memory.counter.cell(model)]);
    let place = format!("{} ({})", step.address, symbols.instruction(step.opcode, operand));
    let (id, trigger) = match reason {
        Reason::Asked | Reason::Arrived => ("debug-paused", String::new()),
        Reason::Rewound => ("debug-rewound", String::new()),
        Reason::Breakpoint(Trigger::Cell(..)) => ("debug-hit-address", String::new()),
        Reason::Breakpoint(Trigger::Error) => ("debug-hit-error", String::new()),
        Reason::Breakpoint(trigger @ Trigger::Change(_)) => ("debug-hit-change", trigger.to_string().to_uppercase()),
        Reason::Breakpoint(trigger) => ("debug-hit-condition", trigger.to_string()),
    };
    desk.words.with(id, &[("step", place.into()), ("trigger", trigger.into())])
}

fn timeline(ui: &mut Ui, desk: &mut Desk) {
    let (timeline, position) = (desk.session.debugger().timeline(), desk.session.debugger().position());
    let (end, mut wanted) = (*timeline.end(), position);
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 5.0;
        ui.spacing_mut().slider_width = ui.available_width() - 56.0;
        let name = desk.words.get("debug-timeline");
        // The scale of a running program would slide from under the pointer.
        let usable = timeline.start() < timeline.end() && !desk.session.is_working();
        let slider = Slider::new(&mut wanted, *timeline.start()..=end.max(1)).show_value(false).smart_aim(false);
        let tip = desk.words.with("debug-timeline-tip", &[("position", position.into()), ("end", end.into())]);
        ui.add_enabled(usable, slider).accessible_name(name).on_hover_text(&tip).on_disabled_hover_text(&tip);
        for (glyph, id, target) in [("›", "debug-forward", position + 1), ("»", "debug-present", end)] {
            let (name, button) = (desk.words.get(id), Button::new(glyph).min_size(vec2(24.0, 0.0)));
            let response = ui.add_enabled(Command::Seek(target).is_possible(desk.session), button);
            if response.accessible_name(&name).on_hover_text(&name).on_disabled_hover_text(&name).clicked() {
                wanted = target;
            }
        }
    });
    Command::Seek(wanted).obey(desk.session);
}

fn stopwatch(ui: &mut Ui, desk: &mut Desk) {
    let (debugger, calculator) = (desk.session.debugger(), desk.session.calculator());
    let rate = desk.session.pace().real_rate();
    let (total, run) =
        (clock_time(debugger.stopwatch(calculator), rate), clock_time(debugger.run_time(calculator), rate));
    let name = desk.words.with("debug-stopwatch", &[("time", total.as_str().into())]);
    let tip = desk
        .words
        .with("debug-stopwatch-tip", &[("run", run.into()), ("cycles", debugger.run_time(calculator).0.into())]);
    ui.spacing_mut().button_padding.x = 4.0;
    let face = Button::new(RichText::new(format!("◷ {total}")).monospace()).frame_when_inactive(false);
    if ui.add(face).accessible_name(name).on_hover_text(tip).clicked() {
        desk.session.debug(|debugger, calculator| debugger.reset_stopwatch(calculator));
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
