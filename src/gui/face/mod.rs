//! The calculator's front panel, drawn with shapes.

mod afterglow;
mod canvas;
mod case;
mod keys;
mod legends;
mod lettering;
mod sideways;
mod switches;
mod tips;
mod tube;

use std::time::Duration;

use afterglow::{Afterglow, Glow};
use canvas::{CASE, Canvas};
use egui::{Context, CursorIcon, Id, LayerId, PointerButton, Pos2, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};
pub use legends::{CAPS, spelled};
pub use tips::{key_chips, what_it_does};

use super::dock::pages;
use super::keyboard::{self, Keyboard};
use super::settings::Settings;
use super::{Request, WindowContext};
use crate::gui::closures::{boxed, describe};
use crate::host::Session;
use crate::machine::{Activity, Angle, Display, Key};
use crate::platform::clock::Instant;

/// The case's width over its height.
pub const ASPECT: f32 = CASE.x / CASE.y;

/// The quickest tap still shows.
const SHORTEST_PRESS: Duration = Duration::from_millis(80);
/// The tube's own shade, so that on its own it has no edges.
const BEHIND_THE_TUBE: egui::Color32 = super::theme::rgb(0x030C0B);
const SLIDE_SECONDS: f32 = 0.09;
/// Between the frames of a tube that may flash at any moment.
const FLASH_WATCH: Duration = Duration::from_millis(25);
/// In turbo, a run this short leaves the last display on the tube.
const QUICK_RUN: Duration = Duration::from_millis(250);

/// Something on the face that a finger can work.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
enum Part {
    Key(Key),
    Power,
    Angle(Angle),
    Tube,
}

impl Part {
    fn request(self) -> Request {
        match self {
            Self::Key(key) => Request::Tap(key),
            Self::Power => Request::TogglePower,
            Self::Angle(angle) => Request::SetAngle(angle),
            Self::Tube => Request::ToggleTurbo,
        }
    }
}

#[derive(Default)]
pub struct Face {
    afterglow: Afterglow,
    /// Where each part was last drawn.
    parts: Vec<(Part, Rect)>,
    last_tap: Option<(Key, Instant)>,
    last_steady: Option<Display>,
    dark_since: Option<Instant>,
    /// Where the switch has been moved to, while that waits behind keys.
    pub angle_on_its_way: Option<Angle>,
}

impl Face {
    /// What a press at `position` does. The face acts as a finger comes down, and egui's clicks come only as it
    /// lifts, one to a frame, so presses are taken straight from the events.
    pub fn press(&self, ctx: &Context, position: Pos2) -> Option<Request> {
        let uncovered = ctx.layer_id_at(position).is_none_or(|layer| layer == LayerId::background());
        self.parts.iter().find(|(_, rect)| uncovered && rect.contains(position)).map(|(part, _)| part.request())
    }

    /// Where the angle switch stands, as the user sees it.
    pub fn angle(&mut self, session: &Session) -> Angle {
        self.angle_on_its_way.take_if(|_| session.waiting_keys() == 0);
        self.angle_on_its_way.unwrap_or_else(|| session.calculator().angle())
    }

    /// Makes a key's cap dip.
    pub fn tapped(&mut self, key: Key, now: Instant) {
        self.last_tap = Some((key, now));
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        room: Rect,
        window: &mut WindowContext,
        keyboard: &Keyboard,
        settings: &Settings,
    ) {
        self.parts.clear();
        let is_page = pages::are_in_use(ui.ctx()) && !settings.compact;
        if is_page && !settings.panels.is_empty() {
            return self.show_display_alone(ui, room, window, settings);
        }
        if pages::are_in_use(ui.ctx()) && room.aspect_ratio() > 1.0 {
            let canvas = Canvas::fit(ui.painter().clone(), room, sideways::OUTLINE);
            case::draw_sideways(&canvas);
            self.show_tube(ui, &canvas.moved(sideways::TUBE), window, settings);
            self.show_switches(ui, &canvas.moved(sideways::SWITCHES), window);
            return self.show_keys(ui, &|index| canvas.moved(sideways::key(index)), window, keyboard, settings);
        }
        let cut = if is_page { case::cut_to_fill_width(room) } else { 0.0 };
        let canvas = Canvas::fit(ui.painter().clone(), room, case::outline(cut));
        case::draw(&canvas, window.session.calculator().model(), cut);
        self.show_tube(ui, &canvas.moved(vec2(0.0, case::tube_drop(cut))), window, settings);
        case::draw_sheen(&canvas, cut);
        self.show_switches(ui, &canvas, window);
        self.show_keys(ui, &|_| canvas.moved(egui::Vec2::ZERO), window, keyboard, settings);
    }

    pub fn show_display_alone(&mut self, ui: &Ui, room: Rect, window: &mut WindowContext, settings: &Settings) {
        self.parts.clear();
        ui.painter().rect_filled(room, 0, BEHIND_THE_TUBE);
        let digits_and_turbo_mark = tube::TUBE.shrink2(vec2(0.0, 3.0)).translate(vec2(0.0, -1.8));
        let canvas = Canvas::fit(ui.painter_at(room), room, digits_and_turbo_mark);
        self.show_tube(ui, &canvas, window, settings);
    }

    fn part(&mut self, ui: &Ui, window: &mut WindowContext, part: Part, rect: Rect, info: &WidgetInfo) -> Response {
        self.parts.push((part, rect));
        // Not focusable: Enter and Space must stay В↑ and С/П, and each part has a key of its own.
        let response = ui.interact(rect, Id::unique(("face", part)), Sense::CLICK);
        describe(&response, &|| info.clone());
        let by_screen_reader = response.clicked() && !response.clicked_by(PointerButton::Primary);
        if by_screen_reader {
            window.requests.push(part.request());
        }
        response.on_hover_cursor(CursorIcon::PointingHand)
    }

    fn show_tube(&mut self, ui: &Ui, canvas: &Canvas, window: &mut WindowContext, settings: &Settings) {
        let glow = self.glow(ui.ctx(), window, Duration::from_millis(settings.afterglow_ms));
        let turbo = window.session.pace().turbo;
        tube::draw(canvas, glow, turbo);

        let mut info = WidgetInfo::labeled(Role::Button, true, window.words.get("face-display"));
        info.current_text_value = Some(match glow {
            Glow::Lit { display, .. } => display.to_string(),
            Glow::Dark | Glow::Blur => String::new(),
        });
        let in_view = canvas.rect_to_screen(tube::TUBE).intersect(canvas.painter.clip_rect());
        let response = self.part(ui, window, Part::Tube, in_view, &info);
        if window.session.steady_display().is_some() {
            ui.ctx().accesskit_node_builder(response.id, |node| node.set_live(egui::accesskit::Live::Polite));
            if settings.key_tips {
                let tip = window.words.get(if turbo { "face-to-real-time" } else { "face-to-turbo" });
                response.on_hover_ui(boxed(|ui| tips::command(ui, &tip, &keyboard::TURBO)));
            }
        }
    }

    fn glow(&mut self, ctx: &Context, window: &mut WindowContext, afterglow: Duration) -> Glow {
        let session = window.session;
        let running = session.calculator().activity() == Activity::Running;
        for flash in window.flashes {
            if running {
                self.afterglow.flash(flash.display, flash.at);
            } else {
                // The tube stays lit under a finger, and that needs no help to be seen.
                self.afterglow.steady(flash.display, flash.at);
            }
        }
        if let Some(display) = session.steady_display() {
            self.afterglow.steady(display, window.now);
            self.last_steady = Some(display);
            self.dark_since = None;
            return Glow::Lit { display, brightness: 1.0 };
        }
        let dark_since = *self.dark_since.get_or_insert(window.now);
        if session.is_working() && session.pace().turbo {
            self.afterglow = Afterglow::default();
            // A game that makes many quick moves a second would otherwise strobe.
            return match self.last_steady {
                Some(display) if window.now < dark_since + QUICK_RUN => Glow::Lit { display, brightness: 1.0 },
                _ if running => Glow::Blur,
                _ => Glow::Dark,
            };
        }
        let glow = self.afterglow.glow(window.now, afterglow);
        if self.afterglow.is_fading() || session.is_working() {
            ctx.request_repaint_after(FLASH_WATCH);
        }
        let picture = self.afterglow.picture().filter(|_| running && window.steady_picture);
        picture.map_or(glow, |display| Glow::Lit { display, brightness: 1.0 })
    }

    fn show_switches(&mut self, ui: &Ui, canvas: &Canvas, window: &mut WindowContext) {
        let (words, on, angle) = (window.words, window.session.is_on(), self.angle(window.session));
        let info = WidgetInfo::selected(Role::Switch, true, on, words.get("face-power"));
        self.part(ui, window, Part::Power, canvas.rect_to_screen(switches::POWER_REACH), &info)
            .on_hover_ui(boxed(|ui| tips::command(ui, &words.get("face-power-tip"), &keyboard::POWER)));

        for ((position, reach), shortcut) in Angle::ALL.into_iter().zip(switches::ANGLE_REACH).zip(&keyboard::ANGLES) {
            let name = words.get(&format!("face-{}", position.name()));
            let info = WidgetInfo::selected(Role::RadioButton, true, position == angle, &name);
            let rect = canvas.rect_to_screen(reach);
            let slid_here = |input: &egui::InputState| {
                let started_on_switch =
                    |start| switches::ANGLE_REACH.iter().any(|&part| canvas.rect_to_screen(part).contains(start));
                input.pointer.press_origin().is_some_and(started_on_switch)
            };
            if position != angle && ui.rect_contains_pointer(rect) && ui.input(slid_here) {
                window.requests.push(Request::SetAngle(position));
            }
            self.part(ui, window, Part::Angle(position), rect, &info)
                .on_hover_ui(boxed(|ui| tips::command(ui, &name, shortcut)));
        }
        let slide = |name, to| ui.ctx().animate_value_with_time(Id::unique(name), to, SLIDE_SECONDS);
        switches::draw(canvas, slide("power", on.into()), slide("angle", f32::from(angle as u8) / 2.0));
    }

    fn show_keys(
        &mut self,
        ui: &Ui,
        canvas_of_key: &dyn Fn(usize) -> Canvas,
        window: &mut WindowContext,
        keyboard: &Keyboard,
        settings: &Settings,
    ) {
        let (words, model) = (window.words, window.session.calculator().model());
        self.last_tap.take_if(|&mut (_, at)| window.now >= at + SHORTEST_PRESS);
        if self.last_tap.is_some() {
            ui.ctx().request_repaint_after(SHORTEST_PRESS);
        }
        for (index, cap) in CAPS.iter().enumerate() {
            let canvas = &canvas_of_key(index);
            let name = words.with("face-key", &[("key", spelled(cap.label).into())]);
            let rect = canvas.rect_to_screen(keys::place(index).expand(1.2));
            let response =
                self.part(ui, window, Part::Key(cap.key), rect, &WidgetInfo::labeled(Role::Button, true, name));
            if ui.ctx().has_accesskit_node(response.id) {
                let description = what_it_does(words, cap);
                ui.ctx().accesskit_node_builder(response.id, |node| node.set_description(description));
            }
            let down = response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down())
                || keyboard.holds(cap.key)
                || window.session.typed() == Some(cap.key)
                || self.last_tap.is_some_and(|(key, _)| key == cap.key);
            keys::draw(canvas, index, model, down.into(), response.hovered());
            if settings.key_tips {
                response.on_hover_ui(boxed(|ui| tips::key(ui, words, cap, model)));
            }
        }
    }
}
