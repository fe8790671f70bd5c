//! Chooses a БРП cartridge, and reads programs from it.

use std::sync::LazyLock;

use egui::{Atom, Button, RichText, TextEdit, Ui};

use super::widgets::{address_field, heading, positions};
use crate::calculator::mk52::{AddressWord, Area, Brp, Source};
use crate::gui::dock::pages;
use crate::gui::names::{brief, searchable};
use crate::gui::{Question, Request, WindowContext};
use crate::host::Errand;
use crate::host::collections::{self, Collection, Fetch, Listed, Wanted};
use crate::host::mk52_files::FACTORY_BRPS;
use crate::machine::{Language, Mk52Control};
use crate::platform::files;

static BRP4: LazyLock<Vec<Listed>> = LazyLock::new(|| collections::known(Collection::Brp4).unwrap_or_default());

#[derive(Default)]
pub struct Cartridge {
    download: Option<(u8, Fetch)>,
    filter: String,
    address: String,
}

impl Cartridge {
    pub fn poll(&mut self, window: &mut WindowContext) {
        let Some((number, outcome)) = self.download.as_ref().and_then(|(number, fetch)| Some((*number, fetch.poll()?)))
        else {
            return;
        };
        self.download = None;
        window
            .requests
            .push(outcome.map_or_else(Request::Report, |()| Request::OpenBrp(window.collections.dump_file(number))));
    }

    pub fn show(&mut self, ui: &mut Ui, window: &mut WindowContext) -> Option<Errand> {
        let words = window.words;
        let Some(brp) = window.session.calculator().controller().brp() else {
            self.show_choice(ui, window);
            return None;
        };
        ui.horizontal_wrapped(|ui| {
            heading(ui, brief(brp.name()));
            positions(ui, window, &[Mk52Control::BrpOff, Mk52Control::BrpBank1, Mk52Control::BrpBank2]);
            if ui.button(words.get("brp-remove")).clicked() {
                window.change(|session| session.set_brp(None));
            }
        });
        let typed = self.show_address(ui, window);
        typed.or(self.show_programs(ui, window, brp))
    }

    fn show_choice(&mut self, ui: &mut Ui, window: &mut WindowContext) {
        let words = window.words;
        heading(ui, words.get("brp-title"));
        ui.weak(words.get("brp-about"));
        for number in FACTORY_BRPS {
            ui.horizontal(|ui| {
                if ui.add_enabled(self.download.is_none(), Button::new(format!("БРП-{number}"))).clicked() {
                    self.insert(ui.ctx().clone(), window, number);
                }
                if self.download.as_ref().is_some_and(|(wanted, _)| *wanted == number) {
                    ui.spinner();
                }
                ui.add(egui::Label::new(words.get(&format!("brp-{number}"))).wrap());
            });
        }
        if ui.button(words.get("brp-open")).clicked() {
            window.requests.push(Request::Ask(Question::OpenBrp));
        }
    }

    fn insert(&mut self, ctx: egui::Context, window: &mut WindowContext, number: u8) {
        let file = window.collections.dump_file(number);
        if files::is_file(&file) {
            return window.requests.push(Request::OpenBrp(file));
        }
        match window.collections.fetch(Wanted::Dump(number), move || ctx.request_repaint()) {
            Ok(fetch) => self.download = Some((number, fetch)),
            Err(failure) => window.requests.push(Request::Report(failure)),
        }
    }

    /// For a cartridge whose manual the user has.
    fn show_address(&mut self, ui: &mut Ui, window: &WindowContext) -> Option<Errand> {
        let (words, mut errand) = (window.words, None);
        ui.horizontal_wrapped(|ui| {
            let word =
                address_field(ui, words, &mut self.address, "brp-address").filter(|_| !window.session.is_working());
            for (bank, source) in [(1, Source::Bank1), (2, Source::Bank2)] {
                let name = words.with("brp-read", &[("bank", bank.into())]);
                if ui.add_enabled(word.is_some(), Button::new(name)).clicked() {
                    errand = word.map(|word| Errand::Recall { word, area: Area::Program, source });
                }
            }
        });
        errand
    }

    fn show_programs(&mut self, ui: &mut Ui, window: &WindowContext, brp: &Brp) -> Option<Errand> {
        let words = window.words;
        if brp.number() != Some(4) {
            ui.weak(words.get("brp-no-titles"));
            return None;
        }
        let field = TextEdit::singleline(&mut self.filter).hint_text(words.get("brp-find"));
        ui.add(field.desired_width(f32::INFINITY)).accessible_name(words.get("brp-find"));
        let (filter, mut errand) = (searchable(&self.filter), None);
        ui.spacing_mut().item_spacing.y = 0.0;
        for Listed { name, title, on_cartridge, .. } in BRP4.iter() {
            let Some((bank, digits)) = *on_cartridge else { continue };
            let known = [name.path(), title.get(Language::English), title.get(Language::Russian)].join(" ");
            if !filter.split_whitespace().all(|word| searchable(&known).contains(word)) {
                continue;
            }
            let (shown, address) = (format!("{}. {}", name.path(), words.text(title)), format!("{bank}: {digits}"));
            let row = Button::new((shown.clone(), Atom::grow(), RichText::new(address).monospace().weak()));
            let row = if pages::are_in_use(ui.ctx()) { row.wrap() } else { row.truncate() };
            let row = row.frame_when_inactive(false).min_size(egui::vec2(ui.available_width(), 24.0));
            if ui.add_enabled(!window.session.is_working(), row).accessible_name(shown).clicked() {
                let source = if bank == 1 { Source::Bank1 } else { Source::Bank2 };
                let word = AddressWord::try_from(digits.to_string()).ok();
                errand = word.map(|word| Errand::Recall { word, area: Area::Program, source });
            }
        }
        errand
    }
}
