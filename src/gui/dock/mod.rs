//! Shares the window out between the calculator and the open panels.

pub mod pages;
mod placing;
mod welcome;

use egui::scroll_area::{DragScroll, ScrollSource};
use egui::{Align, Button, Context, CursorIcon, Id, Layout, Rect, RichText, ScrollArea, Sense, Ui, UiBuilder, vec2};
use placing::{GAP, NARROWEST_COLUMN};

use super::settings::Settings;
use super::theme::{self, Palette};
use super::{Panel, Request, WindowContext, swipes};

const PADDING: f32 = 8.0;
const HEADER: f32 = 32.0;

/// Panels that take turns in one place. The last is in view.
type Tabs = Vec<Panel>;

/// These two are short enough to share a column, one above the other.
const SHORT: [Panel; 2] = [Panel::Registers, Panel::Debugger];

/// A room that is lower than this has each panel in a column of its own.
const LOWEST_FOR_TWO: f32 = 430.0;

/// Columns from the left, each from the top. With too few, panels double up as tabs.
fn arrange(open: &[Panel], room_for: usize, stacks: bool) -> Vec<Vec<Tabs>> {
    let sharing = if stacks { &SHORT[..] } else { &[] };
    let short: Vec<Tabs> = sharing.iter().filter(|panel| open.contains(panel)).map(|&panel| vec![panel]).collect();
    let tall: Tabs = open.iter().copied().filter(|panel| !sharing.contains(panel)).collect();
    let for_tall = room_for.max(1) - usize::from(!short.is_empty());
    if for_tall == 0 && !tall.is_empty() {
        return vec![vec![open.to_vec()]];
    }
    let (shared, alone) = tall.split_at(tall.len() - for_tall.saturating_sub(1).min(tall.len()));
    let mut places: Vec<Tabs> = alone.iter().map(|&panel| vec![panel]).chain([shared.to_vec()]).collect();
    places.retain(|tabs| !tabs.is_empty());
    places.sort_by_key(|tabs| tabs.iter().map(|&panel| panel as u8).min());
    places.into_iter().map(|tabs| vec![tabs]).chain([short]).filter(|column| !column.is_empty()).collect()
}

/// How many columns the window grows to hold.
pub fn columns_wanted(open: &[Panel]) -> usize {
    arrange(open, 2, true).len().min(1 + usize::from(open.iter().any(|panel| SHORT.contains(panel))))
}

/// Gives the face's room and the panels'.
pub fn places(ui: &Ui, settings: &Settings) -> (Rect, Rect) {
    if pages::are_in_use(ui.ctx()) && !settings.compact {
        return pages::split(ui.max_rect(), !settings.panels.is_empty());
    }
    placing::places(ui.ctx(), ui.max_rect(), settings)
}

/// Enlarges the window for what it now shows, as far as the screen allows. It shrinks only if `may_shrink`.
pub fn fit_window(ctx: &Context, settings: &Settings, may_shrink: bool) {
    placing::fit_window(ctx, settings, columns_wanted(&settings.panels), may_shrink);
}

/// For a calculator of the other shape.
pub fn reshape_window(ctx: &Context, settings: &Settings) {
    placing::reshape_window(ctx, settings, columns_wanted(&settings.panels));
}

/// Whether the panel is open and not behind another's tab.
pub fn is_in_view(ctx: &Context, settings: &Settings, panel: Panel) -> bool {
    if pages::are_in_use(ctx) {
        return !settings.compact && settings.panels.last() == Some(&panel);
    }
    let (room_for, stacks) = ctx.data(|data| data.get_temp(Id::unique("columns"))).unwrap_or((1_usize, true));
    !settings.compact
        && arrange(&settings.panels, room_for, stacks).iter().flatten().any(|tabs| tabs.last() == Some(&panel))
}

pub fn show(
    ui: &mut Ui,
    room: Rect,
    open: &[Panel],
    window: &mut WindowContext,
    mut fill: impl FnMut(&mut Ui, &mut WindowContext, Panel),
) {
    if pages::are_in_use(ui.ctx()) {
        if let Some(&panel) = open.last() {
            show_page(ui, room, panel, |ui| fill(ui, window, panel));
        }
        return;
    }
    if open.is_empty() {
        return welcome::show(ui, room, window);
    }
    let room = room.shrink2(vec2(0.0, GAP)).with_max_x(room.right() - GAP);
    let room_for = ((room.width() + GAP) / (NARROWEST_COLUMN + GAP)) as usize;
    let stacks = room.height() >= LOWEST_FOR_TWO;
    ui.data_mut(|data| data.insert_temp(Id::unique("columns"), (room_for, stacks)));
    let columns = arrange(open, room_for, stacks);
    for (column, room) in columns.iter().zip(divide(ui, room, 0, columns.len(), NARROWEST_COLUMN)) {
        for (tabs, room) in column.iter().zip(divide(ui, room, 1, column.len(), 4.0 * HEADER)) {
            let Some(&panel) = tabs.last() else { continue };
            ui.painter().rect_filled(room, 8, ui.visuals().panel_fill);
            let (header, below) = room.split_top_bottom_at_y(room.top() + HEADER);
            ui.painter().hline(room.x_range(), header.bottom(), (1.0, Palette::of(ui).backdrop));
            show_header(&mut child(ui, header.shrink2(vec2(4.0, 0.0)), ("header", panel)), tabs, panel, window);
            fill(&mut body(ui, below, ("body", panel)), window, panel);
        }
    }
}

/// Gives one panel all of `room`, with no header.
pub fn show_page(ui: &mut Ui, room: Rect, panel: Panel, fill: impl FnOnce(&mut Ui)) {
    ui.painter().rect_filled(room, 0, ui.visuals().panel_fill);
    let least = pages::least_size(panel);
    let is_short = [0, 1].map(|axis| room.size()[axis] - PADDING < least[axis]);
    if is_short == [false; 2] {
        return fill(&mut body(ui, room, ("body", panel)));
    }
    let source = ScrollSource { drag: DragScroll::Never, ..ScrollSource::default() };
    let page = ScrollArea::new(is_short).auto_shrink(false).scroll_source(source);
    page.show(&mut body(ui, room, ("page", panel)), |ui| {
        let place = Rect::from_min_size(ui.cursor().min, ui.available_size().max(least));
        let mut body = child(ui, place, ("body", panel));
        fill(&mut body);
        ui.advance_cursor_after_rect(place.union(body.min_rect()));
        swipes::scroll_along(ui);
    });
}

fn body(ui: &mut Ui, room: Rect, name: (&str, Panel)) -> Ui {
    let padding = if pages::is_cramped(ui.ctx()) { PADDING / 2.0 } else { PADDING };
    let mut body = child(ui, room.shrink(padding), name);
    body.set_clip_rect(room.shrink(2.0));
    body
}

/// A panel keeps its id, and so its scroll position, wherever it is put.
fn child(ui: &mut Ui, room: Rect, name: (&str, Panel)) -> Ui {
    ui.new_child(UiBuilder::new().scope_id(Id::unique(name)).max_rect(room).layout(Layout::top_down(Align::Min)))
}

/// Cuts `room` into `count` parts along an axis, with a gap between them that can be dragged.
fn divide(ui: &Ui, room: Rect, axis: usize, count: usize, least: f32) -> Vec<Rect> {
    let (mut parts, mut rest) = (Vec::new(), room);
    for following in (1..count).rev() {
        let id = Id::unique(("divider", axis, count, following));
        let length = rest.size()[axis] - GAP;
        let share = ui.data(|data| data.get_temp(id)).unwrap_or(1.0 / (following + 1) as f32);
        let most = length - following as f32 * (least + GAP) + GAP;
        let (mut part, mut gap) = (rest, rest);
        part.max[axis] = (rest.min[axis] + (length * share).max(least).min(most.max(length / 2.0 - GAP))).round();
        gap.min[axis] = part.max[axis];
        gap.max[axis] = part.max[axis] + GAP;
        let cursor = [CursorIcon::ResizeHorizontal, CursorIcon::ResizeVertical][axis];
        if let Some(pointer) = ui.interact(gap, id, Sense::DRAG).on_hover_and_drag_cursor(cursor).interact_pointer_pos()
        {
            ui.data_mut(|data| data.insert_temp(id, (pointer[axis] - GAP / 2.0 - rest.min[axis]) / length));
        }
        rest.min[axis] = gap.max[axis];
        parts.push(part);
    }
    parts.push(rest);
    parts
}

fn show_header(ui: &mut Ui, tabs: &[Panel], shown: Panel, window: &mut WindowContext) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let name = window.words.with("panel-close", &[("panel", shown.title(window.words).into())]);
        let close = ui.add(Button::new(RichText::new("✕").weak()).frame_when_inactive(false));
        if close.on_hover_text(&name).accessible_name(name).clicked() {
            window.requests.push(Request::Hide(shown));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            if tabs.len() == 1 {
                ui.add_space(PADDING - 2.0);
                ui.label(RichText::new(shown.title(window.words)).font(theme::bold(13.0)));
                return;
            }
            ScrollArea::horizontal().show(ui, |ui| {
                for panel in Panel::ALL.into_iter().filter(|panel| tabs.contains(panel)) {
                    let name = window.words.with("panel-tab", &[("panel", panel.title(window.words).into())]);
                    if ui.selectable_label(panel == shown, panel.title(window.words)).accessible_name(name).clicked() {
                        window.requests.push(Request::Show(panel));
                    }
                }
            });
        });
    });
}

#[cfg(test)]
mod tests {
    use Panel::*;

    use super::*;

    #[test]
    fn panels_double_up_only_when_they_must() {
        let open = [Debugger, Program, Registers, Game];
        let short = vec![vec![Registers], vec![Debugger]];
        assert_eq!(arrange(&open, 4, true), [vec![vec![Game]], vec![vec![Program]], short.clone()]);
        assert_eq!(arrange(&open, 2, true), [vec![vec![Program, Game]], short.clone()]);
        assert_eq!(arrange(&open, 1, true), [[open]]);
        assert_eq!(arrange(&[Debugger, Registers], 0, true), [short]);
        assert_eq!(arrange(&[Debugger, Registers], 2, false), [[[Registers]], [[Debugger]]]);
        assert!(arrange(&[], 3, true).is_empty());
    }
}
