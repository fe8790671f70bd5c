//! Work that has left the calculator, kept on the disk so that it outlives the history and the window.
//!
//! A file is called `TIME-WINDOW-NUMBER-GAME-DIGEST KIND TITLE.json`, with `¦` and the Russian title if that differs.
//! Each kind of work has its own room, and within
//! that the program with the most files gives way, so that no amount of one thing pushes out another.

use std::cmp::Reverse;
use std::path::PathBuf;

use sha2::{Digest, Sha256};

use super::saves::{self, Save};
use super::{Home, Left, Work};
use crate::diagnostic::Diagnostic;
use crate::machine::{Language, Text};
use crate::platform::clock::SystemTime;
use crate::platform::environment::IN_BROWSER;
use crate::platform::files;
use crate::program::state;

/// Of each kind. The newest is kept whatever its size.
const MOST_FILES: usize = 40;
/// In bytes, so that both languages' fit in a file's name.
const LONGEST_TITLE: usize = 80;
const BEFORE_RUSSIAN: char = '¦';

/// What a file's name says of it.
#[derive(Clone, Debug)]
pub struct Kept {
    /// Its name is the program's English title, or empty if none was loaded.
    pub save: Save,
    pub title: Text,
    pub work: Work,
    stamp: String,
}

impl Kept {
    fn of(save: Save) -> Option<Self> {
        let [stamp, kind, title] = save.name.splitn(3, ' ').collect::<Vec<_>>()[..] else { return None };
        let work = [Work::Program, Work::Game, Work::Numbers, Work::Eeprom]
            .into_iter()
            .find(|&work| word_for(work) == kind)?;
        let (english, russian) = title.split_once(BEFORE_RUSSIAN).unwrap_or((title, title));
        let title = Text::new(english, russian);
        Some(Self { stamp: stamp.to_owned(), work, title, save: Save { name: english.to_owned(), ..save } })
    }

    fn game(&self) -> Option<&str> {
        self.stamp.split('-').nth(3).filter(|_| self.work == Work::Game)
    }

    fn digest(&self) -> Option<&str> {
        self.stamp.split('-').nth(4)
    }

    fn size(&self) -> u64 {
        files::info(&self.save.path).map_or(0, |info| info.size)
    }
}

const fn word_for(work: Work) -> &'static str {
    match work {
        Work::Program => "work",
        Work::Game => "game",
        Work::Numbers => "numbers",
        Work::Eeprom => "eeprom",
    }
}

/// Before a browser compresses them.
const fn most_bytes(work: Work) -> u64 {
    match work {
        _ if !IN_BROWSER => 64 << 20,
        Work::Game => 32 << 20,
        _ => 8 << 20,
    }
}

pub fn folder(home: &Home) -> PathBuf {
    home.folder().join("replaced")
}

/// Newest first, by name, since files written together can have the same time.
pub fn list(home: &Home) -> Vec<Kept> {
    let mut all: Vec<_> = saves::list_folder(&folder(home)).into_iter().filter_map(Kept::of).collect();
    all.sort_by(|left, right| right.stamp.cmp(&left.stamp));
    all
}

/// Gives what had to make room for it, if the user would miss that.
pub fn keep(home: &Home, left: &Left) -> Result<Vec<Kept>, Diagnostic> {
    let json = left.state.to_json();
    let digest = hex::encode(&Sha256::digest(&json)[..6]);
    let time = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis();
    let [title, russian] = [Language::English, Language::Russian].map(|language| {
        let title = left.title.as_ref().map_or("", |title| title.get(language));
        title[..title.floor_char_boundary(LONGEST_TITLE)]
            .replace(|c| saves::is_forbidden(c) || c == BEFORE_RUSSIAN, " ")
    });
    let titles = if russian == title { title.clone() } else { format!("{title}{BEFORE_RUSSIAN}{russian}") };
    let stamp = format!("{time:015}-{}-{:06}-{:08x}-{digest}", home.window(), left.number, left.game);
    let path = folder(home).join(format!("{stamp} {} {titles}.json", word_for(left.work)));
    files::create_folder(&folder(home))?;
    state::write(&path, &json)?;

    let others = list(home).into_iter().filter(|kept| kept.work == left.work && kept.stamp != stamp);
    // Undo and Redo leave the same work again and again.
    let (twins, mut others): (Vec<_>, Vec<_>) = others.partition(|kept| kept.digest() == Some(&digest));
    twins.iter().for_each(remove);
    let game = format!("{:08x}", left.game);
    let mut missed = Vec::new();
    while others.len() >= MOST_FILES
        || (!others.is_empty()
            && json.len() as u64 + others.iter().map(Kept::size).sum::<u64>() > most_bytes(left.work))
    {
        let superseded = earlier_moment_of_a_game(&others, &game);
        let dropped = others.remove(superseded.unwrap_or_else(|| oldest_of_the_commonest(&others, &title)));
        remove(&dropped);
        let is_its_own_kin = dropped.save.name == title && (!title.is_empty() || left.work == Work::Numbers);
        if superseded.is_none() && !is_its_own_kin {
            missed.push(dropped);
        }
    }
    Ok(missed)
}

/// One that stays behind only takes up room.
fn remove(kept: &Kept) {
    _ = files::remove(&kept.save.path);
}

fn earlier_moment_of_a_game(newest_first: &[Kept], newest_game: &str) -> Option<usize> {
    (0..newest_first.len()).rfind(|&index| {
        newest_first[index].game().is_some_and(|game| {
            game == newest_game || newest_first[..index].iter().any(|newer| newer.game() == Some(game))
        })
    })
}

fn oldest_of_the_commonest(newest_first: &[Kept], newest_title: &str) -> usize {
    let copies = |title: &str| {
        newest_first.iter().filter(|kept| kept.save.name == title).count() + usize::from(title == newest_title)
    };
    (0..newest_first.len()).rev().min_by_key(|&index| Reverse(copies(&newest_first[index].save.name))).unwrap_or(0)
}
