//! On a phone there is room for one thing at a time, so the keys and each panel are pages.

use egui::{Context, Rect};

use crate::platform::environment::IN_BROWSER;

/// A desktop window grows to hold its panels, and is never narrower than this. A browser's cannot grow.
const NARROWEST_WITHOUT_PAGES: f32 = if IN_BROWSER { 700.0 } else { 400.0 };
const LOWEST_WITHOUT_PAGES: f32 = 400.0;
/// Under these, there is no room for both a menu bar and named page buttons.
const NARROWEST_WITH_BARS: f32 = 310.0;
const LOWEST_WITH_BARS: f32 = 440.0;

pub fn are_in_use(ctx: &Context) -> bool {
    let size = ctx.content_rect().size();
    size.x < NARROWEST_WITHOUT_PAGES || size.y < LOWEST_WITHOUT_PAGES
}

/// A phone on its side, or with large text: one bar of icons then has the pages and the menus.
pub fn is_cramped(ctx: &Context) -> bool {
    let size = ctx.content_rect().size();
    are_in_use(ctx) && (size.x < NARROWEST_WITH_BARS || size.y < LOWEST_WITH_BARS)
}

/// Gives the face's room and the panel's. The display stays in view above a panel.
pub fn split(whole: Rect, shows_panel: bool) -> (Rect, Rect) {
    let display_height = (whole.height() * 0.085).clamp(20.0, 56.0).round();
    whole.split_top_bottom_at_y(if shows_panel { whole.top() + display_height } else { whole.bottom() })
}
