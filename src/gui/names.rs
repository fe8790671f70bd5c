//! Names for titles, menus and notices.

use unicode_normalization::UnicodeNormalization;

use super::translations::Translations;
use crate::host::Work;
use crate::host::kept::Kept;
use crate::program::state::Deed;

const LONGEST_NAME: usize = 48;

/// A name from a user's file, cut to fit on one line.
pub fn brief(name: &str) -> String {
    let mut brief: String = name.chars().map(|c| if c.is_control() { ' ' } else { c }).take(LONGEST_NAME).collect();
    if name.chars().nth(LONGEST_NAME).is_some() {
        brief.push('…');
    }
    brief
}

/// Case does not matter, nor how a system stores `й`, and `е` finds `ё`.
pub fn searchable(name: &str) -> String {
    name.nfc().collect::<String>().to_lowercase().replace('ё', "е")
}

pub fn kept_name(words: &Translations, kept: &Kept) -> String {
    match kept.work {
        _ if !kept.save.name.is_empty() => words.text(&kept.title).to_owned(),
        Work::Eeprom => words.get("saves-eeprom"),
        Work::Numbers => words.get("saves-numbers"),
        Work::Program | Work::Game => words.get("saves-keyed-in"),
    }
}

/// A message whose `$deed` is something that the user did.
pub fn about_deed(words: &Translations, id: &str, deed: Deed) -> String {
    words.with(id, &[("deed", words.get(&format!("deed-{deed:?}").to_lowercase()).into())])
}
