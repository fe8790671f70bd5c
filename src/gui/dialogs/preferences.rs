//! The settings that need a slider or a word of explanation.

use egui::{Checkbox, Context, RichText, Slider, Ui};

use super::widgets::{buttons, modal, primary};
use crate::gui::dock::pages;
use crate::gui::settings::Settings;
use crate::gui::{Translations, WindowContext, theme};
use crate::host::Pace;
use crate::platform::environment::IN_BROWSER;

const ZOOMS: [f32; 5] = [0.9, 1.0, 1.25, 1.5, 2.0];

pub fn show(ctx: &Context, window: &mut WindowContext, settings: &mut Settings) -> bool {
    let words = window.words;
    let mut pace = window.session.pace();
    let stays = modal(ctx, words, "settings-title", 400.0, |ui| {
        ui.spacing_mut().slider_width = (ui.available_width() - 96.0).max(40.0);
        let clock = Slider::new(&mut pace.kilohertz, Pace::KILOHERTZ).step_by(1.0).fixed_decimals(0);
        slider(ui, words, "settings-clock", clock);
        let afterglow = Slider::new(&mut settings.afterglow_ms, Settings::AFTERGLOW_MS).step_by(10.0);
        slider(ui, words, "settings-afterglow", afterglow);

        ui.label(RichText::new(words.get("settings-zoom")).font(theme::bold(13.0)));
        ui.horizontal_wrapped(|ui| {
            for zoom in ZOOMS {
                if ui.selectable_label(zoom == settings.zoom, format!("{:.0}%", zoom * 100.0)).clicked() {
                    ctx.set_zoom_factor(zoom);
                }
            }
        });
        ui.checkbox(&mut settings.steady_picture, words.get("manual-steady"))
            .on_hover_text(words.get("manual-steady-hint"));
        // The tips come up under a pointer, which a phone has not got.
        if !pages::are_in_use(ctx) {
            ui.checkbox(&mut settings.key_tips, words.get("settings-key-tips"));
        }
        ui.checkbox(&mut settings.any_key_stops, words.get("settings-any-key-stops"))
            .on_hover_text(words.get("settings-any-key-stops-hint"));
        ui.checkbox(&mut settings.sounds.is_on, words.get("menu-sound"));
        ui.indent("sounds", |ui| {
            let Settings { sounds, .. } = settings;
            ui.add_enabled(sounds.is_on, Checkbox::new(&mut sounds.clicks, words.get("settings-clicks")));
            ui.add_enabled(sounds.is_on, Checkbox::new(&mut sounds.chimes, words.get("settings-chimes")));
            if IN_BROWSER {
                ui.add_enabled(sounds.is_on, Checkbox::new(&mut sounds.vibrates, words.get("settings-vibrates")));
            }
        });
        buttons(ui, |ui| {
            if ui.add(primary(ui, words.get("dialog-close"))).clicked() {
                ui.close();
            }
            if ui.button(words.get("settings-defaults")).clicked() {
                let usual = Settings::default();
                pace.kilohertz = usual.pace.kilohertz;
                settings.afterglow_ms = usual.afterglow_ms;
                settings.steady_picture = usual.steady_picture;
                settings.key_tips = usual.key_tips;
                settings.sounds = usual.sounds;
                settings.any_key_stops = usual.any_key_stops;
                ctx.set_zoom_factor(usual.zoom);
            }
        });
    });
    if pace != window.session.pace() {
        window.change(move |session| session.set_pace(pace));
    }
    stays
}

fn slider(ui: &mut Ui, words: &Translations, id: &str, slider: Slider) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        let name = ui.label(RichText::new(words.get(id)).font(theme::bold(13.0)));
        let unit = format!(" {}", words.get(&format!("{id}-unit")));
        ui.label_inputs_by(name.id, |ui| ui.add(slider.suffix(unit)));
        ui.weak(words.get(&format!("{id}-hint")));
    });
}
