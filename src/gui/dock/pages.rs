//! On a phone there is room for one thing at a time, so the keys and each panel are pages.

use egui::{Context, Rect};

use crate::platform::environment::IN_BROWSER;

/// A desktop window grows to hold its panels, and is never narrower than this. A browser's cannot grow.
const NARROWEST_WITHOUT_PAGES: f32 = if IN_BROWSER { 700.0 } else { 400.0 };
/// A phone on its side is lower than this.
const LOWEST_WITHOUT_PAGES: f32 = 400.0;
/// The display stays in view above a panel.
const DISPLAY_HEIGHT: f32 = 56.0;

pub fn are_in_use(ctx: &Context) -> bool {
    let size = ctx.content_rect().size();
    size.x < NARROWEST_WITHOUT_PAGES || size.y < LOWEST_WITHOUT_PAGES
}

/// Gives the face's room and the panel's.
pub fn split(whole: Rect, shows_panel: bool) -> (Rect, Rect) {
    whole.split_top_bottom_at_y(if shows_panel { whole.top() + DISPLAY_HEIGHT } else { whole.bottom() })
}
