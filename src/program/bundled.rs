//! The files of `programs/`, which `build.rs` builds into the binary.

const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/programs.rs"));
/// The games that a newcomer should meet first.
const FIRST: [&str; 3] = ["hunter", "pacman", "scrabble"];

pub fn file(name: &str) -> Option<&'static str> {
    FILES.iter().find(|(known, _)| *known == name).map(|(_, contents)| *contents)
}

pub fn names() -> Vec<&'static str> {
    let mut names: Vec<&str> = FILES.iter().filter_map(|(name, _)| name.strip_suffix(".json")).collect();
    names.retain(|name| !name.contains('/'));
    names.sort_by_key(|&name| (!FIRST.contains(&name), name));
    names
}
