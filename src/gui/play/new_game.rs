//! The game's title, and the form that starts it again with other settings or a shared seed.

use egui::{Align, Button, ComboBox, Grid, Label, Layout, RichText, Role, Slider, TextEdit, Ui, WidgetInfo};

use super::layout::card;
use crate::gui::words::Words;
use crate::gui::{Request, WindowContext};
use crate::package::manifest::{Choice, Setting};
use crate::package::{Options, Package};
use crate::program::Program;

#[derive(Default)]
pub struct NewGame {
    open: bool,
    options: Options,
    /// Empty for a fresh one.
    seed: String,
}

impl NewGame {
    pub fn like(options: &Options) -> Self {
        Self { options: options.clone(), ..Self::default() }
    }

    /// Gives whether the player asked for the manual.
    pub fn heading(
        &mut self,
        ui: &mut Ui,
        window: &mut WindowContext<'_>,
        program: &Program,
        package: &Package,
    ) -> bool {
        let mut wants_manual = false;
        let has_choices = package.is_random() || !package.manifest.settings.is_empty();
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if has_choices {
                    self.open ^= ui.add(Button::new(window.words.get("game-new")).selected(self.open)).clicked();
                } else if ui.button(window.words.get("game-restart")).clicked() {
                    self.start_afresh(window);
                }
                if package.manual.is_some() {
                    let name = window.words.get("game-to-manual");
                    let button = ui.button("?").on_hover_text(&name);
                    button.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
                    wants_manual = button.clicked();
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(RichText::new(window.words.text(&program.title())).heading()).truncate());
                });
            });
        });
        if self.open {
            card(ui, None, |ui| self.form(ui, window, &package.manifest.settings, package.is_random()));
        }
        wants_manual
    }

    /// With the same settings and a new seed.
    pub fn start_afresh(&mut self, window: &mut WindowContext<'_>) {
        self.start(window, None);
    }

    fn start(&mut self, window: &mut WindowContext<'_>, seed: Option<u64>) {
        self.open = false;
        window.requests.push(Request::NewGame(Options { seed, ..self.options.clone() }));
    }

    fn form(&mut self, ui: &mut Ui, window: &mut WindowContext<'_>, settings: &[Setting], is_random: bool) {
        let words = window.words;
        let column = (ui.available_width() - 10.0) / 2.0;
        Grid::new("settings").num_columns(2).min_col_width(column).max_col_width(column).show(ui, |ui| {
            for setting in settings {
                if let Some(value) = choose(ui, words, setting, setting.value(&self.options), column) {
                    self.options.settings.insert(setting.name.clone(), value);
                }
                ui.end_row();
            }
            if is_random {
                let label = ui.label(words.get("game-seed"));
                let field = TextEdit::singleline(&mut self.seed).hint_text(words.get("game-seed-fresh")).char_limit(19);
                ui.add(field.desired_width(column)).labelled_by(label.id).on_hover_text(words.get("game-seed-help"));
                ui.end_row();
            }
        });
        let seed = Some(self.seed.trim()).filter(|seed| !seed.is_empty()).map(str::parse::<u64>).transpose();
        ui.horizontal_wrapped(|ui| {
            let start = ui.add_enabled(seed.is_ok(), Button::new(words.get("game-start")));
            if start.on_disabled_hover_text(words.get("game-seed-help")).clicked() {
                self.start(window, seed.unwrap_or_default());
            }
            if let Some(current) = window.session.loaded().and_then(|loaded| loaded.options.seed).filter(|_| is_random)
            {
                let copy = ui.button(words.with("game-seed-copy", &[("seed", current.to_string().into())]));
                if copy.on_hover_text(words.get("game-seed-help")).clicked() {
                    ui.ctx().copy_text(current.to_string());
                }
            }
        });
    }
}

/// Gives the setting's new value, if the player changed it.
fn choose(ui: &mut Ui, words: &Words, setting: &Setting, value: &str, width: f32) -> Option<String> {
    let label = ui.add(Label::new(setting.title.as_ref().map_or(&*setting.name, |title| words.text(&title.0))).wrap());
    if let Some(range) = setting.range {
        let mut number = value.parse().unwrap_or(range.0);
        ui.spacing_mut().slider_width = (width - 60.0).max(40.0);
        let slider = Slider::new(&mut number, range.0.min(range.1)..=range.0.max(range.1));
        return ui.add(slider).labelled_by(label.id).changed().then(|| number.to_string());
    }
    let title =
        |choice: &Choice| choice.title.as_ref().map_or(&*choice.value.0, |title| words.text(&title.0)).to_owned();
    let choices = &setting.choices;
    let mut position = choices.iter().position(|choice| choice.value.0.eq_ignore_ascii_case(value)).unwrap_or(0);
    let list = ComboBox::from_id_salt(&setting.name).width(width).truncate();
    let response = list.show_index(ui, &mut position, choices.len(), |at| title(&choices[at])).labelled_by(label.id);
    response.changed().then(|| choices[position].value.0.clone())
}
