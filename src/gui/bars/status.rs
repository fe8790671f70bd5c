//! The status bar: the speed, the calculator's time, and a quiet line about the engine.

use std::time::Duration;

use egui::{Align, Color32, Frame, Label, Layout, Margin, RichText, Sides, Slider, TextStyle, Ui};

use crate::calculator::Engine;
use crate::diagnostic::{Diagnostic, printable};
use crate::gui::closures::boxed;
use crate::gui::dock::pages;
use crate::gui::names::brief;
use crate::gui::theme::Palette;
use crate::gui::{Request, WindowContext};
use crate::host::{Pace, Session};
use crate::machine::{Activity, Key};
use crate::platform::clock::Instant;
use crate::platform::environment::IN_BROWSER;

const NOTICE_LASTS: Duration = Duration::from_secs(6);
/// A run that lasts longer is timed, with a way to stop it.
const LONG_RUN: Duration = Duration::from_secs(1);
/// Below this width the bar takes two rows.
const ONE_ROW: f32 = 760.0;
const SPEED_WIDTH: f32 = 400.0;
/// The slider's stops between the real pace and flat out, in times the real pace.
const LIMITS: [f64; 10] = [2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 300.0, 1_000.0, 3_000.0, 10_000.0];

/// A few words about what was just done.
pub struct Notice {
    words: String,
    until: Instant,
    remedy: Option<Remedy>,
}

/// What a link beside the words offers, for one who did not mean it.
#[derive(Clone, Copy)]
pub enum Remedy {
    UndoLoad,
    Redo,
}

impl Notice {
    pub fn new(words: String, now: Instant) -> Self {
        Self { words, until: now + NOTICE_LASTS, remedy: None }
    }

    pub fn offering(self, remedy: Remedy) -> Self {
        Self { remedy: Some(remedy), ..self }
    }
}

/// What the status bar knows beyond the session.
pub struct Facts<'a> {
    pub notice: &'a mut Option<Notice>,
    pub has_rom: bool,
    /// Why the work cannot be saved just now.
    pub save_failure: Option<&'a Diagnostic>,
    /// When the program that is running was first seen to be.
    pub running_since: &'a mut Option<Instant>,
}

pub fn status(ui: &mut Ui, window: &mut WindowContext, facts: Facts) {
    facts.notice.take_if(|notice| window.now >= notice.until);
    let is_running = window.session.is_working() && window.session.calculator().activity() == Activity::Running;
    *facts.running_since = is_running.then(|| facts.running_since.unwrap_or(window.now));
    let is_cramped = pages::is_cramped(ui.ctx());
    if is_cramped && news(ui, window, &facts).is_none() {
        return;
    }
    let frame = Frame::side_top_panel(ui.style()).inner_margin(Margin::symmetric(8, if is_cramped { 1 } else { 4 }));
    egui::Panel::bottom("status").resizable(false).frame(frame).show(ui, |ui| {
        ui.style_mut().override_font_id = Some(egui::FontId::proportional(12.0));
        ui.spacing_mut().item_spacing.y = 1.0;
        if pages::are_in_use(ui.ctx()) {
            ui.horizontal_wrapped(|ui| on_a_phone(ui, window, &facts));
        } else if ui.available_width() < ONE_ROW {
            ui.horizontal(|ui| speed(ui, window));
            ui.horizontal(|ui| state(ui, window, &facts));
        } else {
            ui.horizontal(|ui| {
                ui.allocate_ui(egui::vec2(SPEED_WIDTH, ui.available_height()), |ui| speed(ui, window));
                ui.separator();
                state(ui, window, &facts);
            });
        }
    });
}

/// The words wrap, and those of least weight are left out.
fn on_a_phone(ui: &mut Ui, window: &mut WindowContext, facts: &Facts) {
    if !pages::is_cramped(ui.ctx()) {
        turbo(ui, window);
    }
    let (text, colour, offer) = match news(ui, window, facts).or_else(|| long_run(ui, window, facts)) {
        Some(news) => news,
        None if window.session.calculator().cartridge().is_some() => return cartridge(ui, window),
        None => routine(ui, window, facts),
    };
    ui.colored_label(colour, text);
    if let Some((id, request)) = offer
        && ui.link(window.words.get(id)).clicked()
    {
        window.requests.push(request);
    }
}

fn turbo(ui: &mut Ui, window: &mut WindowContext) {
    let toggle = ui.add(egui::Button::new(window.words.get("menu-turbo")).selected(window.session.pace().turbo));
    if toggle.on_hover_text(window.words.get("status-turbo-tip")).clicked() {
        window.requests.push(Request::ToggleTurbo);
    }
}

fn speed(ui: &mut Ui, window: &mut WindowContext) {
    let (words, pace) = (window.words, window.session.pace());
    let flat_out = LIMITS.len() + 1;
    let mut stop = match pace.limit {
        _ if !pace.turbo => 0,
        Some(limit) => LIMITS.iter().position(|&stop| stop >= limit).map_or(LIMITS.len(), |index| index + 1),
        None => flat_out,
    };
    turbo(ui, window);
    ui.spacing_mut().slider_width = 84.0;
    let slider =
        ui.add(Slider::new(&mut stop, 0..=flat_out).show_value(false)).accessible_name(words.get("status-speed"));
    if slider.on_hover_text(words.get("status-speed")).changed() {
        let limit = stop.checked_sub(1).and_then(|index| LIMITS.get(index).copied());
        window.change(move |session| session.set_pace(Pace { turbo: stop > 0, limit, ..pace }));
    }
    ui.label(match pace.limit {
        _ if !pace.turbo => words.get("status-real-time"),
        Some(limit) => times(limit),
        None => words.get("status-flat-out"),
    });
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let seconds = window.session.calculator().cycles().seconds() * Pace::default().kilohertz / pace.kilohertz;
        let time = RichText::new(clock(seconds)).text_style(TextStyle::Monospace).weak();
        ui.label(time).on_hover_text(words.get("status-time"));
        if pace.turbo
            && let Some(reached) = window.session.speed()
        {
            let reached = Label::new(RichText::new(times(reached)).color(Palette::of(ui).accent)).truncate();
            ui.add(reached).on_hover_text(words.get("status-reached"));
        }
    });
}

fn state(ui: &mut Ui, window: &mut WindowContext, facts: &Facts) {
    cartridge(ui, window);
    if window.session.calculator().cartridge().is_some() {
        ui.separator();
    }
    let message = news(ui, window, facts).or_else(|| long_run(ui, window, facts));
    let (text, colour, offer) = message.unwrap_or_else(|| routine(ui, window, facts));
    let (_, clicked) = Sides::new().shrink_left().truncate().show(
        ui,
        |ui| ui.colored_label(colour, text),
        |ui| offer.as_ref().is_some_and(|(id, _)| ui.link(window.words.get(id)).clicked()),
    );
    if clicked {
        window.requests.extend(offer.map(|(_, request)| request));
    }
}

/// It stays in view whatever else the bar has to say.
fn cartridge(ui: &mut Ui, window: &WindowContext) {
    let Some(cartridge) = window.session.calculator().cartridge() else { return };
    let (words, pages) = (window.words, &cartridge.contents().pages);
    // Figure spaces keep the width still while the pages change.
    let width = (pages.len() - 1).to_string().len();
    let page = format!("{:\u{2007}>width$}", cartridge.page());
    let label = ui.colored_label(Palette::of(ui).accent, words.with("status-cartridge", &[("page", page.into())]));
    label.on_hover_ui(boxed(|ui| {
        ui.label(words.with("status-cartridge-tip", &[("count", pages.len().into())]));
        let name = &pages[cartridge.page()].name;
        if !name.is_empty() {
            ui.weak(words.with("status-page-name", &[("name", brief(name).into())]));
        }
    }));
}

/// Words, their colour, and the link beside them.
type Message = (String, Color32, Option<(&'static str, Request)>);

fn to_chips(facts: &Facts) -> Option<(&'static str, Request)> {
    Some((if facts.has_rom { "status-use-chips" } else { "status-get-rom" }, Request::UseChips))
}

/// The most urgent thing to say, if it is worth room on any screen.
fn news(ui: &Ui, window: &WindowContext, facts: &Facts) -> Option<Message> {
    let (words, session, palette) = (window.words, window.session, Palette::of(ui));
    let calculator = session.calculator();
    let plain = ui.visuals().text_color();
    let undo = session.can_undo_load().then_some(("status-undo", Request::UndoLoad));
    let details = |report| Some(("status-details", Request::Report(report)));

    Some(if let Some(fault) = calculator.fault() {
        let cause = printable(words.text(fault.message()));
        let place = [("line", fault.line().unwrap_or_default().into()), ("cause", cause.into())];
        (words.with("status-fault", &place), palette.error, details(fault))
    } else if let Some(notice) = &*facts.notice {
        ui.ctx().request_repaint_after(notice.until - window.now);
        let offer = notice.remedy.and_then(|remedy| match remedy {
            Remedy::UndoLoad => undo,
            Remedy::Redo => session.next_deed().map(|_| ("status-redo", Request::Redo)),
        });
        (notice.words.clone(), plain, offer)
    } else if let Some(failure) = facts.save_failure {
        (words.get("status-unsaved"), palette.error, details(failure.clone()))
    } else if !session.is_on() {
        (words.get("status-off"), plain, undo)
    } else if session.debugger().is_paused() && calculator.activity() != Activity::Idle {
        (words.get("status-paused"), palette.warning, None)
    } else if !calculator.is_exact() && session.engine().name() == calculator.engine().name() {
        (words.get("status-inexact"), palette.warning, to_chips(facts))
    } else {
        return None;
    })
}

fn routine(ui: &Ui, window: &WindowContext, facts: &Facts) -> Message {
    let (words, session, calculator) = (window.words, window.session, window.session.calculator());
    let (plain, weak) = (ui.visuals().text_color(), ui.visuals().weak_text_color());
    let fallback = calculator.chips().and_then(|chips| chips.turbo.as_ref()?.fallback_reason());
    if calculator.activity() == Activity::Running && session.waiting_keys() > 0 {
        (words.with("status-waiting", &[("count", session.waiting_keys().into())]), plain, None)
    } else if session.engine().name() != calculator.engine().name() {
        (words.get("status-moving"), plain, None)
    } else if let Some(reason) = fallback
        && !IN_BROWSER
    {
        (words.with("status-fallback", &[("reason", reason.into())]), weak, None)
    } else {
        let offer = if matches!(calculator.engine(), Engine::Builtin) { to_chips(facts) } else { None };
        (words.get(&format!("engine-{}", calculator.engine().name())), weak, offer)
    }
}

fn long_run(ui: &Ui, window: &WindowContext, facts: &Facts) -> Option<Message> {
    let lasted = window.now - (*facts.running_since)?;
    (lasted > LONG_RUN && window.session.waiting_keys() == 0).then(|| {
        let said = window.words.with("status-running", &[("time", clock(lasted.as_secs_f64()).into())]);
        (said, ui.visuals().text_color(), Some(("status-stop", Request::Change(Box::new(stop)))))
    })
}

/// The program may have stopped since the frame was drawn, and С/П would start it again.
fn stop(session: &mut Session) -> Result<(), Diagnostic> {
    if session.calculator().activity() == Activity::Running {
        session.tap(Key::RunStop);
    }
    Ok(())
}

/// A speed to three figures at the most, which is all that holds still.
fn times(speed: f64) -> String {
    let step = 10_f64.powf((speed.log10().floor() - 2.0).max(0.0));
    let mut digits = format!("{:.0}", (speed / step).round() * step);
    for place in (1..=(digits.len() - 1) / 3).map(|group| digits.len() - 3 * group).collect::<Vec<_>>() {
        digits.insert(place, '\u{A0}');
    }
    format!("×{digits}")
}

fn clock(seconds: f64) -> String {
    let whole = seconds as u64;
    format!("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gui::testing::Window;

    #[test]
    fn a_long_run_is_timed_and_can_be_stopped() {
        let mut window = Window::new();
        window.open_text("КИП4 БП 00");
        window.session().set_pace(Pace::default());
        window.request(Request::Tap(Key::RunStop));
        (0..16).for_each(|_| window.frame_after(Duration::from_millis(500)));
        assert!(window.shows("Running for 0:00:0"));
        window.click("Stop");
        window.settle();
        assert!(!window.shows("Running for") && window.session().calculator().activity() == Activity::Idle);
    }

    #[test]
    fn speeds_and_times_are_easy_to_read() {
        let speeds = [0.0, 1.96, 999.7, 48_213.0, 1_234_567.0].map(times).join(" ").replace('\u{A0}', "_");
        assert_eq!(speeds, "×0 ×2 ×1_000 ×48_200 ×1_230_000");
        assert_eq!([59.9, 10_617.6].map(clock), ["0:00:59", "2:56:57"]);
    }
}
