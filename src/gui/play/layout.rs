//! Containers that the panels share.

use egui::{Color32, Frame, Margin, Stroke, Ui};

use crate::gui::theme::Palette;

pub fn card<T>(ui: &mut Ui, edge: Option<Color32>, contents: impl FnOnce(&mut Ui) -> T) {
    let fill = Palette::of(ui).card;
    let frame = Frame::new().fill(fill).stroke(Stroke::new(1.0, edge.unwrap_or(fill))).corner_radius(7);
    frame.inner_margin(Margin::symmetric(9, 7)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui);
    });
}

/// Stays as tall as it has ever been at this width, so that the controls below it stay under the pointer.
pub fn never_shrinking(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    let (id, width) = (ui.scope_id().with(name), ui.available_width());
    let height = ui.scope(contents).response.rect.height();
    let earlier = ui.data(|data| data.get_temp::<[f32; 2]>(id)).filter(|[then, _]| (then - width).abs() < 10.0);
    let [width, tallest] = earlier.map_or([width, height], |[width, tallest]| [width, tallest.max(height)]);
    ui.data_mut(|data| data.insert_temp(id, [width, tallest]));
    ui.add_space(tallest - height);
}
