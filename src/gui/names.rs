//! Shortens names for titles, menus and notices.

const LONGEST_NAME: usize = 48;

/// A name from a user's file, cut to fit on one line.
pub fn brief(name: &str) -> String {
    let mut brief: String = name.chars().map(|c| if c.is_control() { ' ' } else { c }).take(LONGEST_NAME).collect();
    if name.chars().nth(LONGEST_NAME).is_some() {
        brief.push('…');
    }
    brief
}
