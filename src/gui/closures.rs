//! egui compiles a whole menu or tip afresh for each type of closure. These give them one type, for a shorter build.

use egui::{Response, Ui, WidgetInfo};

/// What a menu, a tip or a dialog holds.
pub fn boxed<'a, R>(contents: impl FnOnce(&mut Ui) -> R + 'a) -> Box<dyn FnOnce(&mut Ui) -> R + 'a> {
    Box::new(contents)
}

/// Tells a screen reader what a painted widget is.
pub fn describe(response: &Response, info: &dyn Fn() -> WidgetInfo) {
    response.widget_info(info);
}
