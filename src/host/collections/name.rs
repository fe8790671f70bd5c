//! The public collections, and how a program in one is named.

use std::fmt;
use std::path::Path;

use crate::diagnostic::{Diagnostic, quoted};
use crate::machine::{Text, text};
use crate::platform::files;

const LONGEST_PATH: usize = 160;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Collection {
    Mkpro,
    Xvadim,
    Brp4,
}

impl Collection {
    pub const ALL: [Self; 3] = [Self::Mkpro, Self::Xvadim, Self::Brp4];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|collection| collection.name().eq_ignore_ascii_case(name.trim()))
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Mkpro => "mkpro",
            Self::Xvadim => "xvadim",
            Self::Brp4 => "brp4",
        }
    }

    pub fn title(self) -> Text {
        match self {
            Self::Mkpro => Text::same("MKPro"),
            Self::Xvadim => text!("The Android app", "Android-приложение"),
            Self::Brp4 => Text::same("БРП-4"),
        }
    }

    /// Whose programs they are, and where they come from.
    pub fn credit(self) -> Text {
        match self {
            Self::Mkpro => text!(
                "Programs from magazines, books and notebooks, gathered by Evgeny Stepanischev. They belong to their \
                 authors, and come from github.com/bolknote/MKPro.",
                "Программы из журналов, книг и тетрадей, которые собрал Евгений Степанищев. Они принадлежат своим \
                 авторам и скачиваются с github.com/bolknote/MKPro.",
            ),
            Self::Xvadim => text!(
                "The programs published for xvadim's MK 61/54 app. They belong to their authors, and come from \
                 github.com/xvadim/xvadim.github.io.",
                "Программы, опубликованные для приложения «МК 61/54» от xvadim. Они принадлежат своим авторам и \
                 скачиваются с github.com/xvadim/xvadim.github.io.",
            ),
            Self::Brp4 => text!(
                "The factory's programs for the MK-52's БРП-4 cartridge. They come from Serge Vakulenko's \
                 github.com/sergev/mk-61.",
                "Заводские программы блока БРП-4 для МК-52. Они скачиваются из репозитория Сергея Вакуленко \
                 github.com/sergev/mk-61.",
            ),
        }
    }

    /// Its folder on the host, at the commit that we know.
    pub(super) const fn folder(self) -> &'static str {
        match self {
            Self::Mkpro => "bolknote/MKPro/26d6108561b7dfef95f5dcf9d9e21d7bd53047ba/games",
            Self::Xvadim => "xvadim/xvadim.github.io/b7c4b3ec4f5bf97623bd666e92418c3ad78d98d3/xbasoft/pmk",
            Self::Brp4 => "sergev/mk-61/296d766ea0861d19f7b85b624b38757307c17288/brp4",
        }
    }
}

/// Such as `mkpro:action/cowboy`. Its path is safe in an address and on every disk.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Name {
    pub collection: Collection,
    path: String,
}

impl Name {
    pub fn new(collection: Collection, path: &str) -> Option<Self> {
        let is_safe = |part: &str| {
            part.starts_with(|first: char| first.is_ascii_alphanumeric())
                && part.chars().all(|character| character.is_ascii_alphanumeric() || "-_.".contains(character))
                && !files::is_reserved_name(part)
        };
        let path = match (collection, path.parse::<u8>()) {
            (Collection::Brp4, Ok(number)) => number.to_string(),
            _ => path.to_ascii_lowercase(),
        };
        (path.len() <= LONGEST_PATH && path.split('/').all(is_safe)).then_some(Self { collection, path })
    }

    /// Gives nothing for text that does not begin with a collection's name, which may be a file's.
    pub fn parse(text: &str) -> Option<Result<Self, Diagnostic>> {
        let (collection, path) = text.split_once(':')?;
        let collection = Collection::named(collection)?;
        // A link is often pasted with the end of its sentence, and a name with its file's extension.
        let path = path.trim().trim_matches('/').trim_end_matches(['.', ',', ')', '!']).replace('\\', "/");
        let path = [".txt", ".md", ".zip", ".mkl"].iter().find_map(|end| path.strip_suffix(end)).unwrap_or(&path);
        Some(Self::new(collection, path).ok_or_else(|| no_such_program(collection, path)))
    }

    /// The same, for what was given as a program's file. A file that has this very name comes first.
    pub fn in_place_of_file(file: &Path) -> Option<Result<Self, Diagnostic>> {
        Self::parse(file.to_str().filter(|_| !files::is_file(file))?)
    }

    pub fn path(&self) -> &str {
        &self.path
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.collection.name(), self.path)
    }
}

pub(super) fn no_such_program(collection: Collection, path: &str) -> Diagnostic {
    let (name, path) = (collection.name(), quoted(path));
    Diagnostic::new(name, text!("this collection has no program {path}", "в этой коллекции нет программы {path}"))
        .with_help(text!(
            "look for it in the library, or with `mk61 list --collection {name}`",
            "поищите её в библиотеке или командой `mk61 list --collection {name}`",
        ))
}
