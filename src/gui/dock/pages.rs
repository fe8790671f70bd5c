//! On a phone there is room for one thing at a time, so the keys and each panel are pages.

use egui::{Align, Context, Layout, Rect, ScrollArea, Sides, TextWrapMode, Ui, Vec2, vec2};

use crate::gui::Panel;
use crate::gui::closures::boxed;
use crate::platform::environment::IN_BROWSER;

/// A desktop window grows to hold its panels, and is never narrower than this. A browser's cannot grow.
const NARROWEST_WITHOUT_PAGES: f32 = if IN_BROWSER { 700.0 } else { 400.0 };
const LOWEST_WITHOUT_PAGES: f32 = 400.0;
/// Under these, there is no room for both a menu bar and named page buttons.
const NARROWEST_WITH_BARS: f32 = 310.0;
const LOWEST_WITH_BARS: f32 = 440.0;
/// No phone has a shorter side unless its text is enlarged.
const SHORTEST_SIDE: f32 = 280.0;
/// What a menu's frame takes of the screen.
const MENU_MARGINS: f32 = 22.0;

pub fn are_in_use(ctx: &Context) -> bool {
    let size = ctx.content_rect().size();
    size.x < NARROWEST_WITHOUT_PAGES || size.y < LOWEST_WITHOUT_PAGES
}

/// A phone on its side, or with large text: one bar of icons then has the pages and the menus.
pub fn is_cramped(ctx: &Context) -> bool {
    let size = ctx.content_rect().size();
    are_in_use(ctx) && (size.x < NARROWEST_WITH_BARS || size.y < LOWEST_WITH_BARS)
}

/// Points are then large enough for a finger already, and there are few of them.
pub fn is_enlarged(ctx: &Context) -> bool {
    ctx.content_rect().size().min_elem() < SHORTEST_SIDE && ctx.content_rect().size().max_elem() < 2.0 * SHORTEST_SIDE
}

/// An upright phone that is half covered by its keyboard is not.
pub fn is_sideways(ctx: &Context) -> bool {
    ctx.content_rect().aspect_ratio() > 1.5
}

/// On a smaller page a panel keeps this size, and the page scrolls. Tables and listings cannot wrap as prose does.
pub fn least_size(panel: Panel) -> Vec2 {
    match panel {
        Panel::Game | Panel::Help => Vec2::ZERO,
        Panel::Library => vec2(0.0, 220.0),
        _ => vec2(330.0, 280.0),
    }
}

/// What a menu or a drop-down list holds. On a cramped screen its entries wrap, and it scrolls.
pub fn menu<'a>(contents: impl FnOnce(&mut Ui) + 'a) -> Box<dyn FnOnce(&mut Ui) + 'a> {
    boxed(move |ui| {
        if !is_cramped(ui.ctx()) {
            return contents(ui);
        }
        let height = ui.ctx().content_rect().height() - MENU_MARGINS;
        wrap_entries(ui);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, contents);
    })
}

/// Keeps the entries of a menu or a drop-down list within a phone's width.
pub fn wrap_entries(ui: &mut Ui) {
    if are_in_use(ui.ctx()) {
        ui.set_width((ui.ctx().content_rect().width() - MENU_MARGINS - 8.0).min(300.0));
        ui.style_mut().wrap_mode = Some(TextWrapMode::Wrap);
    }
}

/// Whether there is too little width for a field or a title to share its row.
pub fn is_narrow(ui: &Ui) -> bool {
    ui.available_width() < 240.0
}

/// A field with its buttons beside it, from the right, or under it where it is narrow.
pub fn field_and_buttons<F, B>(
    ui: &mut Ui,
    height: f32,
    field: impl FnOnce(&mut Ui) -> F,
    buttons: impl FnOnce(&mut Ui) -> B,
) -> (F, B) {
    if !is_narrow(ui) {
        return Sides::new().height(height).shrink_left().show(ui, field, buttons);
    }
    let field = field(ui);
    let row = vec2(ui.available_width(), height);
    (field, ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), buttons).inner)
}

/// The height for a drop-down list that would like to have `most`.
pub fn list_height(ctx: &Context, most: f32) -> f32 {
    most.min(ctx.content_rect().height() - MENU_MARGINS)
}

/// Gives the face's room and the panel's. The display stays in view above a panel.
pub fn split(whole: Rect, shows_panel: bool) -> (Rect, Rect) {
    let display_height = (whole.height() * 0.085).clamp(20.0, 56.0).round();
    whole.split_top_bottom_at_y(if shows_panel { whole.top() + display_height } else { whole.bottom() })
}
