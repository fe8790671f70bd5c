//! Who made what, and the notices that come with other people's work.

use egui::{Label, RichText, TextStyle, TextWrapMode, Ui, WidgetText};

use super::{WindowContext, markdown};

const CRATES: &str = include_str!("../../assets/notices/crates.txt");
/// Starts each licence in that file. The rest of its line names the licence, and the next names the crates.
const HEADING: &str = "\n======== ";

pub fn show(ui: &mut Ui, window: &WindowContext) {
    let words = window.words;
    markdown::show(ui, &words.with("about", &[("version", env!("CARGO_PKG_VERSION").into())]));
    markdown::show(ui, &words.get("about-trademarks"));
    for (title, text) in [
        ("about-licence", include_str!("../../LICENSE")),
        ("about-fonts", include_str!("../../assets/notices/fonts.txt")),
        ("about-words", include_str!("../../programs/scrabble/NOTICE")),
    ] {
        unfolding(ui, words.get(title), |ui| notice(ui, text));
    }
    unfolding(ui, words.get("about-crates"), |ui| {
        for (index, (title, text)) in licences().enumerate() {
            ui.push_id(index, |ui| unfolding(ui, title, |ui| notice(ui, text)));
        }
    });
}

/// Each under the name of the first crate that has it.
fn licences() -> impl Iterator<Item = (String, &'static str)> {
    CRATES.split(HEADING).skip(1).filter_map(|section| {
        let (licence, text) = section.split_once('\n')?;
        let crates = text.lines().next()?;
        let more = if crates.contains(',') { ", …" } else { "" };
        Some((format!("{}{more} ({licence})", crates.split(' ').next()?), text))
    })
}

/// As `Ui::collapsing`, with a title that wraps.
fn unfolding(ui: &mut Ui, title: String, contents: impl FnOnce(&mut Ui)) {
    let width = ui.available_width() - ui.spacing().indent - 2.0 * ui.spacing().button_padding.x;
    let title = WidgetText::from(title).into_galley(ui, Some(TextWrapMode::Wrap), width, TextStyle::Button);
    ui.collapsing(title, contents);
}

fn notice(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text.trim()).small()).selectable(true));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gui::testing::Window;
    use crate::gui::{Page, Request};

    #[test]
    fn a_crates_notice_can_be_read() {
        let (title, text) = licences().find(|(_, text)| text.starts_with("zip ")).unwrap();
        assert!(text.contains("Copyright"));
        let mut window = Window::with_size(900.0, 9_000.0);
        window.request(Request::ShowHelp(Page::About));
        window.click("The licences of the Rust crates");
        window.click(&title);
        assert!(window.shows(text.trim()));
    }
}
