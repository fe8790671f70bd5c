//! The window's messages, in the user's language.

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};

use crate::machine::{Language, Text};

macro_rules! translations {
    ($tag:literal) => {
        vec![
            include_str!(concat!("../../assets/translations/", $tag, "/window.ftl")),
            include_str!(concat!("../../assets/translations/", $tag, "/workbench.ftl")),
            include_str!(concat!("../../assets/translations/", $tag, "/play.ftl")),
            include_str!(concat!("../../assets/translations/", $tag, "/platform.ftl")),
            include_str!(concat!("../../assets/translations/", $tag, "/mk52.ftl")),
            include_str!(concat!("../../assets/translations/", $tag, "/course.ftl")),
            include_str!(concat!("../../assets/translations/", $tag, "/library.ftl")),
        ]
    };
}

pub struct Translations {
    language: Language,
    bundle: FluentBundle<FluentResource>,
}

impl Translations {
    pub fn new(language: Language) -> Self {
        let (tag, sources) = sources(language);
        let mut bundle = FluentBundle::new(vec![tag.parse::<unic_langid::LanguageIdentifier>().unwrap_or_default()]);
        // Neither language runs right to left, and egui would draw the isolating marks.
        bundle.set_use_isolating(false);
        for source in sources {
            let resource = FluentResource::try_new(source.to_owned()).unwrap_or_else(|(readable, _)| readable);
            bundle.add_resource_overriding(resource);
        }
        Self { language, bundle }
    }

    pub fn language(&self) -> Language {
        self.language
    }

    /// The message with this id.
    pub fn get(&self, id: &str) -> String {
        self.with(id, &[])
    }

    /// A message with arguments, as in `words.with("steps-left", &[("count", 3.into())])`.
    ///
    /// A missing message or argument fails a test. A user would see its name.
    pub fn with(&self, id: &str, arguments: &[(&str, FluentValue<'_>)]) -> String {
        let Some(pattern) = self.bundle.get_message(id).and_then(|message| message.value()) else {
            return if cfg!(test) { panic!("there is no message {id}") } else { id.to_owned() };
        };
        let arguments: FluentArgs = arguments.iter().cloned().collect();
        let mut errors = Vec::new();
        let message = self.bundle.format_pattern(pattern, Some(&arguments), &mut errors).into_owned();
        assert!(errors.is_empty() || !cfg!(test), "{id}: {errors:?}");
        message
    }

    /// The user's half of a message from below the window.
    pub fn text<'a>(&self, text: &'a Text) -> &'a str {
        text.get(self.language)
    }
}

/// The first language that the user asks of the system and that we speak.
pub fn system_language() -> Language {
    preferred(sys_locale::get_locales())
}

fn preferred(locales: impl IntoIterator<Item = String>) -> Language {
    let spoken = |locale: String| match locale.to_lowercase().split(['-', '_', '.']).next() {
        Some("ru") => Some(Language::Russian),
        Some("en" | "c" | "posix") => Some(Language::English),
        _ => None,
    };
    locales.into_iter().find_map(spoken).unwrap_or_default()
}

fn sources(language: Language) -> (&'static str, Vec<&'static str>) {
    match language {
        Language::English => ("en", translations!("en")),
        Language::Russian => ("ru", translations!("ru")),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    /// Each message's id, with the arguments that it uses.
    fn messages(language: Language) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
        let mut messages = BTreeMap::new();
        let mut id = "";
        for source in sources(language).1 {
            FluentResource::try_new(source.to_owned()).map_err(|(_, errors)| errors).unwrap();
            for line in source.lines().filter(|line| !line.starts_with('#')) {
                if line.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
                    id = line.split('=').next().unwrap().trim();
                    assert!(messages.insert(id, BTreeSet::new()).is_none(), "{id} is defined twice");
                }
                for rest in line.split('$').skip(1) {
                    messages.get_mut(id).unwrap().extend(rest.split([' ', '}', ',', ')']).next());
                }
            }
        }
        messages
    }

    #[test]
    fn both_languages_have_the_same_messages_and_arguments() {
        let (english, russian) = (messages(Language::English), messages(Language::Russian));
        for id in english.keys().chain(russian.keys()) {
            assert_eq!(english.get(id), russian.get(id), "{id}");
        }
    }

    #[test]
    fn the_fonts_have_every_glyph_of_the_messages() {
        let ctx = egui::Context::default();
        crate::gui::theme::install(&ctx);
        let letters: BTreeSet<char> = [Language::English, Language::Russian]
            .into_iter()
            .flat_map(|language| sources(language).1)
            .flat_map(str::chars)
            .filter(|letter| !letter.is_whitespace())
            .collect();
        let mut output = ctx.run_ui(egui::RawInput::default(), |ui| {
            for font in [egui::FontId::proportional(13.0), egui::FontId::monospace(13.0), crate::gui::theme::bold(13.0)]
            {
                let known = ui.fonts_mut(|fonts| letters.iter().filter(|&&c| !fonts.has_glyph(&font, c)).collect());
                assert_eq!(String::new(), String::from_iter::<Vec<&char>>(known), "missing from {font:?}");
            }
        });
        output.textures_delta.clear();
    }

    #[test]
    fn the_first_spoken_language_of_the_system_is_chosen() {
        let chosen = |locales: &[&str]| preferred(locales.iter().map(ToString::to_string));
        assert_eq!(chosen(&["ru-RU", "en-US"]), Language::Russian);
        assert_eq!(chosen(&["de-DE", "ru_RU.UTF-8"]), Language::Russian);
        assert_eq!(chosen(&["en-GB", "ru"]), Language::English);
        assert_eq!(chosen(&["rue"]), Language::English);
        assert_eq!(chosen(&[]), Language::English);
    }
}
