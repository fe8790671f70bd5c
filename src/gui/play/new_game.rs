//! The form that starts a game again, with other settings or a shared seed.

use std::path::Path;

use egui::{Button, ComboBox, Label, Response, Slider, TextEdit, Ui};

use crate::gui::theme::Palette;
use crate::gui::translations::Translations;
use crate::gui::{Panel, Request, WindowContext};
use crate::package::Options;
use crate::package::manifest::{Choice, Setting};
use crate::platform::picker::{self, Picker};
use crate::program::Program;

const NARROWEST_WITH_COLUMNS: f32 = 400.0;

#[derive(Default)]
pub struct NewGame {
    pub is_open: bool,
    /// The player has turned it down, and may run a finished game on.
    pub is_declined: bool,
    options: Options,
    /// Empty for a fresh one.
    seed: String,
    /// The setting that a file is being chosen for.
    picker: Option<(String, Picker)>,
}

impl NewGame {
    pub fn like(options: &Options) -> Self {
        Self { options: options.clone(), ..Self::default() }
    }

    /// Gives whether it was clicked.
    pub fn button(&mut self, ui: &mut Ui, window: &mut WindowContext<'_>, program: &Program) -> bool {
        let has_choices = program.is_random() || !program.manifest().settings.is_empty();
        let caption = window.words.get(match () {
            () if has_choices => "game-new",
            () if program.is_guided() => "game-restart",
            () => "start-new-game",
        });
        let is_clicked = ui.add(Button::new(caption).selected(self.is_open)).clicked();
        if is_clicked && self.is_open {
            self.close(window);
        } else if is_clicked && has_choices {
            self.is_open = true;
        } else if is_clicked {
            self.start_afresh(window);
        }
        is_clicked
    }

    /// Opens the form, or starts the game if it is open already.
    pub fn offer(&mut self, window: &mut WindowContext<'_>, program: &Program) {
        if !self.is_open {
            self.is_open = true;
            window.requests.extend([Request::Show(Panel::Game), Request::Say(window.words.get("game-is-over"))]);
        } else if self.is_sound(program) {
            self.start(window, self.seed.trim().parse().ok());
        }
    }

    fn is_sound(&self, program: &Program) -> bool {
        !self.has_wrong_seed() && !program.manifest().settings.iter().any(|setting| self.has_wrong_name(setting))
    }

    fn has_wrong_seed(&self) -> bool {
        !self.seed.trim().is_empty() && self.seed.trim().parse::<u64>().is_err()
    }

    fn has_wrong_name(&self, setting: &Setting) -> bool {
        setting.list.is_some() && setting.choose(setting.value(&self.options)).is_err()
    }

    /// With the settings of the game in play, whatever the form was left with, and a new seed.
    pub fn start_afresh(&mut self, window: &mut WindowContext<'_>) {
        self.close(window);
        self.start(window, None);
    }

    /// Forgets what was chosen in it.
    pub fn close(&mut self, window: &WindowContext<'_>) {
        let options = window.session.loaded().map(|loaded| loaded.options.clone()).unwrap_or_default();
        *self = Self { is_declined: self.is_declined, ..Self::like(&options) };
    }

    fn start(&mut self, window: &mut WindowContext<'_>, seed: Option<u64>) {
        self.is_open = false;
        window.requests.push(Request::NewGame(Options { seed, ..self.options.clone() }));
    }

    pub fn form(&mut self, ui: &mut Ui, window: &mut WindowContext<'_>, program: &Program) {
        let (words, is_random) = (window.words, program.is_random());
        self.take_chosen_file(window);
        for setting in &program.manifest().settings {
            let title = setting.title.as_ref().map_or(&*setting.name, |title| words.text(&title.0));
            let note = self.has_wrong_name(setting).then(|| words.get("game-wrong-name"));
            row(ui, title, note, |ui, label| {
                if let Some(value) = self.choose(ui, words, setting, title, label) {
                    self.options.settings.insert(setting.name.clone(), value);
                }
            });
        }
        if is_random {
            let note = self.has_wrong_seed().then(|| words.get("game-seed-help"));
            row(ui, &words.get("game-seed"), note, |ui, label| {
                let field = TextEdit::singleline(&mut self.seed).hint_text(words.get("game-seed-fresh")).char_limit(19);
                let field = ui.add(field.desired_width(f32::INFINITY));
                field.labelled_by(label.id).on_hover_text(words.get("game-seed-help"));
            });
        }
        ui.horizontal_wrapped(|ui| {
            if ui.add_enabled(self.is_sound(program), Button::new(words.get("game-start"))).clicked() {
                self.start(window, self.seed.trim().parse().ok());
            }
            if ui.button(words.get("game-cancel")).clicked() {
                self.close(window);
                self.is_declined = true;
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

    fn take_chosen_file(&mut self, window: &mut WindowContext<'_>) {
        let Some((setting, picker)) = &self.picker else { return };
        match picker.poll() {
            None => return,
            Some(Ok(None)) => {}
            Some(Ok(Some(path))) => _ = self.options.settings.insert(setting.clone(), path.display().to_string()),
            Some(Err(error)) => window.requests.push(Request::Report(error)),
        }
        self.picker = None;
    }

    /// Gives the setting's new value, if the player changed it.
    fn choose(
        &mut self,
        ui: &mut Ui,
        words: &Translations,
        setting: &Setting,
        title: &str,
        label: &Response,
    ) -> Option<String> {
        if !setting.is_text() {
            return choose_number(ui, words, setting, setting.value(&self.options), ui.available_width(), label);
        }
        // As it was typed, with the space that another word will follow.
        let mut text = self.options.settings.get(&setting.name).cloned().unwrap_or_else(|| setting.default.0.clone());
        let row = ui.horizontal(|ui| {
            if setting.word_list.is_some() && picker::IS_AVAILABLE && ui.button(words.get("game-choose-file")).clicked()
            {
                let ctx = ui.ctx().clone();
                self.picker = Some((setting.name.clone(), Picker::open(Path::new("."), move || ctx.request_repaint())));
            }
            let field = match setting.word_list {
                Some(_) => TextEdit::singleline(&mut text).hint_text(words.get("game-own-list")),
                None => TextEdit::singleline(&mut text).hint_text(title).char_limit(Setting::LONGEST_NAME),
            };
            ui.add(field.desired_width(f32::INFINITY)).labelled_by(label.id).changed()
        });
        row.inner.then_some(text)
    }
}

/// A title with its field beside it, or under it where there is no room, and what is wrong with the field.
fn row(ui: &mut Ui, title: &str, note: Option<String>, field: impl FnOnce(&mut Ui, &Response)) {
    let add_title = |ui: &mut Ui| ui.add(Label::new(title).wrap());
    let add_field = |ui: &mut Ui, label| {
        field(ui, &label);
        note.map(|note| ui.colored_label(Palette::of(ui).error, note));
    };
    ui.scope(|ui| {
        if ui.available_width() < NARROWEST_WITH_COLUMNS {
            let label = add_title(ui);
            add_field(ui, label);
        } else {
            ui.columns_const(|[left, right]| {
                let label = left.vertical(add_title).inner;
                right.vertical(|ui| add_field(ui, label));
            });
        }
    });
}

fn choose_number(
    ui: &mut Ui,
    words: &Translations,
    setting: &Setting,
    value: &str,
    width: f32,
    label: &egui::Response,
) -> Option<String> {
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
    let list = ComboBox::from_id_salt(&setting.name).width(width).wrap();
    let response = list.show_index(ui, &mut position, choices.len(), |at| title(&choices[at])).labelled_by(label.id);
    response.changed().then(|| choices[position].value.0.clone())
}
