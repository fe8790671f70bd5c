//! Where the face lies in a desktop's window, and how the window grows.
//!
//! The face's place does not depend on the panels, so that opening one never moves a key from under the pointer. It
//! gives way only in a window that cannot grow and has no room for a panel.

use std::time::Duration;

use egui::{Context, Id, Rect, Vec2, ViewportCommand, vec2};

use crate::gui::bars::{BARS_HEIGHT, RAIL_WIDTH, TALLEST_STATUS};
use crate::gui::face::{ASPECT, WIDE_ASPECT};
use crate::gui::settings::Settings;
use crate::platform::environment::IN_BROWSER;

pub const NARROWEST_COLUMN: f32 = 300.0;
pub const GAP: f32 = 6.0;
const USUAL_COLUMN: f32 = 420.0;
/// Of the panels under an MK-52.
const LOWEST_ROW: f32 = 200.0;
const USUAL_ROW: f32 = 400.0;
/// Around the face.
const MARGIN: f32 = 8.0;
/// This centres the upright face in the window that it starts in.
const INSET: f32 = 16.0;
/// The most of the screen's height that an MK-52 takes, unless that would be under its real size.
const WIDE_SHARE: f32 = 0.42;
const REAL_WIDE_HEIGHT: f32 = 280.0;
const WIDE_WINDOW: Vec2 = vec2(1_000.0, 560.0);
/// A desktop takes a few frames to resize a window, and some never do.
const TIME_TO_GROW: Duration = Duration::from_millis(500);

/// Gives the face's room and the panels'.
pub fn places(ctx: &Context, whole: Rect, settings: &Settings) -> (Rect, Rect) {
    if settings.compact {
        return (whole.shrink(2.0), Rect::ZERO);
    }
    let must_share = !settings.panels.is_empty() && !is_growing(ctx);
    let room = |length: f32, least: f32| if must_share { (length - least - GAP).max(length * 0.4) } else { length };
    // The status bar has one row or two, as the window's width allows.
    let height = whole.bottom().min(ctx.content_rect().bottom() - TALLEST_STATUS) - whole.top();
    let (face, rest) = if settings.wide {
        let height = wide_height(ctx, whole.width()).min(room(height, LOWEST_ROW)).floor();
        let (face, rest) = whole.split_top_bottom_at_y(whole.top() + height);
        (face, rest.with_min_x(rest.left() + GAP).with_min_y(rest.top() - GAP))
    } else {
        let width = upright_width(height).min(room(whole.width(), NARROWEST_COLUMN)).floor();
        let (face, rest) = whole.split_left_right_at_x(whole.left() + width);
        (face.with_min_x(face.left() + INSET).with_max_y(face.top() + height), rest)
    };
    let least = if settings.panels.is_empty() { Vec2::ZERO } else { vec2(NARROWEST_COLUMN / 2.0, LOWEST_ROW) };
    (face.shrink(MARGIN), Rect::from_min_size(rest.min, rest.size().max(least)))
}

fn upright_width(height: f32) -> f32 {
    INSET + (height - 2.0 * MARGIN) * ASPECT + 2.0 * MARGIN
}

fn wide_height(ctx: &Context, width: f32) -> f32 {
    let tallest = screen(ctx).unwrap_or_else(|| ctx.content_rect().size()).y * WIDE_SHARE;
    ((width - 2.0 * MARGIN) / WIDE_ASPECT + 2.0 * MARGIN).min(tallest.max(REAL_WIDE_HEIGHT))
}

/// The screen's size, if the window may grow on it.
fn screen(ctx: &Context) -> Option<Vec2> {
    ctx.input(|input| {
        let window = input.viewport();
        window.monitor_size.filter(|_| !IN_BROWSER && window.maximized != Some(true) && window.fullscreen != Some(true))
    })
}

fn is_growing(ctx: &Context) -> bool {
    let until = ctx.data(|data| data.get_temp(Id::unique("growing until"))).unwrap_or(0.0);
    let left = Duration::try_from_secs_f64(until - ctx.input(|input| input.time)).ok().filter(|left| !left.is_zero());
    left.inspect(|&left| ctx.request_repaint_after(left)).is_some()
}

/// Enlarges the window for so many columns of panels, as far as the screen allows. It shrinks only if `may_shrink`.
pub fn fit_window(ctx: &Context, settings: &Settings, columns: usize, may_shrink: bool) {
    resize(ctx, settings, columns, ctx.viewport_rect().size(), may_shrink);
}

/// For a calculator of the other shape.
pub fn reshape_window(ctx: &Context, settings: &Settings, columns: usize) {
    resize(ctx, settings, columns, if settings.wide { WIDE_WINDOW } else { Settings::default().size.into() }, true);
}

fn resize(ctx: &Context, settings: &Settings, columns: usize, size: Vec2, may_shrink: bool) {
    let smallest = Vec2::from(settings.smallest_size());
    ctx.send_viewport_cmd(ViewportCommand::MinInnerSize(smallest));
    let Some(screen) = screen(ctx) else { return };
    let size = size.min(screen).max(smallest);
    // The window grows along one axis only, since the other sets the size of the face.
    let (axis, face, least, usual) = match (settings.wide, settings.compact) {
        (true, true) => (1, size.x / WIDE_ASPECT, 0.0, 0.0),
        (false, true) => (0, size.y * ASPECT, 0.0, 0.0),
        (true, false) => (1, BARS_HEIGHT + wide_height(ctx, size.x - RAIL_WIDTH), LOWEST_ROW + GAP, USUAL_ROW),
        (false, false) => {
            let face = RAIL_WIDTH + upright_width(size.y - BARS_HEIGHT) + INSET;
            (0, face, NARROWEST_COLUMN, columns as f32 * USUAL_COLUMN)
        }
    };
    let [least, usual] = [least, usual].map(|panels| face + if columns == 0 { 0.0 } else { panels });
    let window = ctx.input(|input| input.viewport().clone());
    // On a second monitor the position counts from the first, and the window is left where it is.
    let outer = window.outer_rect.filter(|outer| outer.left() < screen.x && outer.top() < screen.y);
    let frame = outer.map_or(Vec2::ZERO, |outer| (outer.size() - ctx.viewport_rect().size()).max(Vec2::ZERO));
    let to_the_edge = screen - frame - outer.map_or(Vec2::ZERO, |outer| outer.min.to_vec2());
    let mut wanted = size;
    wanted[axis] = usual.min(to_the_edge[axis].max(least)).min(screen[axis]).max(smallest[axis]).round();
    if wanted[axis] <= size[axis] && !may_shrink {
        return;
    }
    if let Some(outer) = outer.filter(|_| wanted.x > to_the_edge.x || wanted.y > to_the_edge.y) {
        let corner = outer.min.min((screen - frame - wanted).max(Vec2::ZERO).to_pos2());
        ctx.send_viewport_cmd(ViewportCommand::OuterPosition(corner));
    }
    ctx.send_viewport_cmd(ViewportCommand::InnerSize(wanted));
    let until = ctx.input(|input| input.time) + TIME_TO_GROW.as_secs_f64();
    ctx.data_mut(|data| data.insert_temp(Id::unique("growing until"), until));
}
