//! Makes a finger's swipe scroll, where egui would have it select text or go unanswered.

use egui::text_edit::TextEditState;
use egui::{Context, Pos2, Sense, Ui};

/// Where the finger that is being dragged came down.
fn start(ctx: &Context) -> Option<Pos2> {
    ctx.input(|input| {
        input.pointer.press_origin().filter(|_| input.any_touches() && input.pointer.is_decidedly_dragging())
    })
}

/// Call before anything is drawn. A drag that began with a double tap has a word selected, and goes on selecting.
pub fn scroll_text_fields(ctx: &Context) {
    let (Some(start), Some(dragged)) = (start(ctx), ctx.dragged_id()) else { return };
    let Some(field) = TextEditState::load(ctx, dragged) else { return };
    if field.cursor.char_range().is_some_and(|range| !range.is_empty()) {
        return;
    }
    // Only a scroll area senses drags and nothing else. The last is the innermost.
    let area = ctx.viewport(|viewport| {
        let widgets = &viewport.prev_pass.widgets;
        let beside = widgets.get_layer(widgets.get(dragged)?.layer_id);
        beside.filter(|widget| widget.sense == Sense::DRAG && widget.interact_rect.contains(start)).last().copied()
    });
    match area {
        Some(area) => ctx.set_dragged_id(area.id),
        None => ctx.stop_dragging(),
    }
}

/// Call last in a scroll area that takes no drags itself. It then follows swipes over the scroll areas in it too.
pub fn scroll_along(ui: &Ui) {
    let is_over_it =
        |start| ui.clip_rect().contains(start) && ui.layer_id_at(start).is_none_or(|layer| layer == ui.layer_id());
    let dragged = ui.dragged_id().and_then(|id| ui.read_response(id));
    if start(ui.ctx()).is_some_and(is_over_it) && dragged.is_none_or(|dragged| dragged.sense == Sense::DRAG) {
        ui.scroll_with_delta_animation(ui.input(|input| input.pointer.delta()), egui::style::ScrollAnimation::none());
    }
}
