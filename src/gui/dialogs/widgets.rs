//! What the dialogs are made of.

use egui::{Align, Button, Context, Event, Frame, Id, Key, Layout, Modal, RichText, ScrollArea, Ui, Vec2};

use crate::diagnostic::{Diagnostic, printable};
use crate::gui::Translations;
use crate::gui::closures::boxed;
use crate::gui::dock::pages;
use crate::gui::theme::Palette;

/// Shows a dialog, at most `width` wide, under the title with this id. It scrolls if the screen is too low.
///
/// Gives `false` once `ui.close()` is called in it.
pub fn modal(ctx: &Context, words: &Translations, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    modal_headed(ctx, title, &words.get(title), width, contents)
}

/// The same, under a heading that has been put into words already.
pub fn modal_headed(ctx: &Context, id: &str, heading: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let screen = ctx.content_rect().size();
    let margin = if pages::is_cramped(ctx) { 6 } else { 16 };
    let frame = Frame::window(&ctx.global_style()).inner_margin(margin);
    let room = screen - Vec2::splat(2.0 * f32::from(margin) + 8.0);
    let contents = boxed(|ui| {
        ui.set_width(width.min(room.x));
        ui.set_max_height(room.y);
        ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 8.0;
            ui.heading(heading);
            contents(ui);
        });
    });
    !Modal::new(Id::unique(id)).frame(frame).show(ctx, contents).should_close()
}

/// A dialog's last row, from the right. With enlarged text on a phone they stand one above another.
pub fn buttons(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.add_space(4.0);
    let layout = Layout::right_to_left(Align::Min).with_main_wrap(true);
    ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), 26.0), layout, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        if pages::is_enlarged(ui.ctx()) {
            ui.vertical_centered_justified(|ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
                ui.spacing_mut().item_spacing.y = 4.0;
                contents(ui);
            });
            return;
        }
        ui.spacing_mut().button_padding = egui::vec2(12.0, 5.0);
        contents(ui);
    });
}

/// The button that a dialog is for.
pub fn primary(ui: &Ui, name: String) -> Button<'static> {
    Button::new(RichText::new(name).color(ui.visuals().panel_fill)).fill(Palette::of(ui).accent)
}

pub fn close_button(ui: &mut Ui, name: String) {
    if ui.button(name).clicked() {
        ui.close();
    }
}

/// Asks before something is lost. Gives the answer once there is one.
pub fn confirm(ui: &mut Ui, words: &Translations, question: String, yes: &str) -> Option<bool> {
    let mut answer = None;
    ui.colored_label(Palette::of(ui).warning, question);
    buttons(ui, |ui| {
        if ui.add(primary(ui, words.get(yes))).clicked() {
            answer = Some(true);
        }
        if ui.button(words.get("dialog-keep")).clicked() {
            answer = Some(false);
        }
    });
    answer
}

/// A failure and its remedy, without the file and the place.
pub fn show_plainly(ui: &mut Ui, words: &Translations, failure: &Diagnostic) {
    let parts = [Some(failure.message()), failure.help()].into_iter().flatten();
    let message: Vec<_> = parts.map(|part| printable(words.text(part))).collect();
    ui.colored_label(Palette::of(ui).error, message.join("; "));
}

/// Whether Enter has just ended the typing in a field.
pub fn entered(field: &egui::Response) -> bool {
    field.lost_focus() && enter_pressed(&field.ctx)
}

/// A held key does not count, or it would answer one dialog after another.
pub fn enter_pressed(ctx: &Context) -> bool {
    let is_enter = |event: &Event| matches!(event, Event::Key { key: Key::Enter, pressed: true, repeat: false, .. });
    ctx.input(|input| input.events.iter().any(is_enter))
}
