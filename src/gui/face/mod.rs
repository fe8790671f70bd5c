//! The calculator's front panel, drawn with shapes.

mod afterglow;
mod canvas;
mod case;
mod controls;
mod keys;
mod legends;
mod lettering;
mod marks;
mod parts;
mod sideways;
mod switches;
mod tips;
mod tube;
mod upright;
mod wide;

use std::time::Duration;

use afterglow::{Afterglow, Glow};
use canvas::{CASE, Canvas};
use egui::{Context, CursorIcon, Id, LayerId, PointerButton, Pos2, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};
pub use legends::{CAPS, spelled};
use parts::Part;
pub use tips::{key_chips, what_it_does};

use super::dock::pages;
use super::keyboard::{self, Keyboard};
use super::settings::Settings;
use super::{Request, WindowContext};
use crate::gui::closures::{boxed, describe};
use crate::host::Session;
use crate::machine::{Activity, Angle, Device, Display, Key};
use crate::platform::clock::Instant;

/// The case's width over its height.
pub const ASPECT: f32 = CASE.x / CASE.y;
/// The MK-52's.
pub const WIDE_ASPECT: f32 = wide::CASE.max.x / wide::CASE.max.y;

/// The quickest tap still shows.
const SHORTEST_PRESS: Duration = Duration::from_millis(80);
/// The tube's own shade, so that on its own it has no edges.
const BEHIND_THE_TUBE: egui::Color32 = super::theme::rgb(0x030C0B);
/// Between the frames of a tube that may flash at any moment.
const FLASH_WATCH: Duration = Duration::from_millis(25);
/// In turbo, a run this short leaves the last display on the tube.
const QUICK_RUN: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Face {
    afterglow: Afterglow,
    /// Where each part was last drawn.
    parts: Vec<(Part, Rect)>,
    last_tap: Option<(Key, Instant)>,
    last_steady: Option<Display>,
    /// In the middle of a key, the chips' stack is not to be trusted.
    last_stack: Option<[String; 3]>,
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
        let (calculator, painter) = (window.session.calculator(), ui.painter().clone());
        let layout = if calculator.device() == Device::Mk52 {
            wide::lay_out(painter, room, calculator.controller().brp(), is_page)
        } else if pages::are_in_use(ui.ctx()) && room.aspect_ratio() > 1.0 {
            upright::in_halves(painter, room)
        } else {
            upright::whole(painter, room, calculator.model(), if is_page { case::cut_to_fill_width(room) } else { 0.0 })
        };
        self.show_tube(ui, &layout.tube, window, settings);
        if settings.shows_stack {
            self.show_stack(ui, &layout.tube, window);
        }
        if let Some((canvas, glass)) = &layout.sheen {
            case::draw_sheen(canvas, *glass);
        }
        for slide in &layout.slides {
            self.show_slide(ui, slide, window);
        }
        for key in &layout.keys {
            self.show_key(ui, key, window, keyboard, settings);
        }
    }

    fn show_stack(&mut self, ui: &Ui, canvas: &Canvas, window: &WindowContext) {
        let session = window.session;
        if session.steady_display().is_some() || session.debugger().is_paused() {
            self.last_stack = Some(marks::stack(session));
        } else if !session.is_on() || session.calculator().activity() == Activity::Running {
            self.last_stack = None;
        }
        let Some(stack) = &self.last_stack else { return };
        marks::draw_stack(canvas, stack);
        let foot = canvas.rect_to_screen(tube::TUBE.with_min_y(tube::TUBE.bottom() - 4.0));
        let name = || format!("{}: {}", window.words.get("face-stack"), stack.join(", "));
        describe(&ui.interact(foot, Id::unique("stack"), Sense::hover()), &|| {
            WidgetInfo::labeled(Role::Label, true, name())
        });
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
        let calculator = window.session.calculator();
        tube::draw(canvas, glow, turbo, calculator.controller().key().is_some());
        marks::draw_prefix(canvas, calculator.prefix());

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
                response.on_hover_ui(boxed(|ui| tips::command(ui, &tip, Some(&keyboard::TURBO))));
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
        if session.calculator().controller().key().is_some() {
            return Glow::Lit { display: session.calculator().display(), brightness: 1.0 };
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
}
