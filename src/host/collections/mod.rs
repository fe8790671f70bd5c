//! Other people's programs: fetched when the user asks, and kept in the data folder. See `docs/collections.md`.

mod index;
mod name;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::time::Duration;

pub use index::{Listed, classics, known};
pub use name::{Collection, Name};

use super::home::Home;
use crate::diagnostic::Diagnostic;
use crate::formats::decode_text;
use crate::machine::{Language, Text, text};
use crate::platform::network::{Download, Downloaded, Limits};
use crate::platform::{environment, files};
use crate::program::Program;

const HOST: &str = "https://raw.githubusercontent.com";
const TIMEOUT: Duration = Duration::from_secs(20);
const DUMPS: &str = "xoiss/mk52-soft/b24ec7345a41b53664b17d2c4b6408f923bae50c/dumps";
const DUMP_BYTES: usize = 4_096;
const MANIFEST: &str = "manifest.tsv";

/// The collections as this user has them.
#[derive(Clone, Debug)]
pub struct Collections {
    folder: PathBuf,
    host: String,
    timeout: Duration,
}

/// What can be fetched.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wanted {
    Index(Collection),
    Program(Name),
    /// The dump of the MK-52's cartridge БРП-2, -3, -4 or -5.
    Dump(u8),
}

impl Collections {
    /// They come from `MK61_COLLECTIONS_URL`, or else from where they were published.
    pub fn of(home: &Home) -> Self {
        let named = environment::variable("MK61_COLLECTIONS_URL").map(|url| url.to_string_lossy().into_owned());
        Self::at(home, named.as_deref().unwrap_or(HOST))
    }

    pub fn at(home: &Home, host: &str) -> Self {
        let host = host.trim().trim_end_matches('/').to_owned();
        Self { folder: home.folder().join("collections"), host, timeout: TIMEOUT }
    }

    /// A collection's programs, unless its index has yet to be fetched.
    pub fn listed(&self, collection: Collection) -> Option<Vec<Listed>> {
        known(collection).or_else(|| {
            let path = self.folder_of(collection).join(MANIFEST);
            index::read_manifest(MANIFEST, &files::read_file(&path).ok()?).ok()
        })
    }

    /// Whether it opens with no network.
    pub fn has(&self, name: &Name) -> bool {
        files::is_file(&self.file_of(name))
    }

    /// Opens a program that has been fetched.
    pub fn open(&self, name: &Name) -> Result<Program, Diagnostic> {
        Program::open(self.file_of(name))
    }

    /// The manual that was fetched beside a listing, whether or not that opens.
    pub fn manual(&self, name: &Name) -> Option<String> {
        decode_text("", &files::read_file(&self.file_of(name).with_extension("md")).ok()?).ok()
    }

    /// The name of a program that was opened from here.
    pub fn name_of(&self, path: &Path) -> Option<Name> {
        let within = path.strip_prefix(files::absolute(&self.folder)).ok()?.to_str()?.replace('\\', "/");
        let (collection, file) = within.split_once('/')?;
        let file = file.strip_prefix("brp4-").unwrap_or(file);
        Name::new(Collection::named(collection)?, file.rsplit_once('.')?.0)
    }

    /// Calls `wake` once [`Fetch::poll`] has the outcome.
    pub fn fetch(&self, wanted: Wanted, wake: impl FnOnce() + Send + 'static) -> Result<Fetch, Diagnostic> {
        let (folder, files) = match &wanted {
            Wanted::Index(collection) => (collection.folder(), vec![MANIFEST.to_owned()]),
            Wanted::Dump(number) => (DUMPS, vec![dump_name(*number)]),
            Wanted::Program(name) => {
                // With the index at hand, a slip costs the host nothing.
                if self.listed(name.collection).is_some_and(|all| all.iter().all(|listed| listed.name != *name)) {
                    return Err(name::no_such_program(name.collection, name.path()));
                }
                (name.collection.folder(), files_of(name))
            }
        };
        let urls = files.iter().map(|file| format!("{}/{folder}/{file}", self.host)).collect();
        let download = Download::start(urls, Limits { time: self.timeout, bytes: files::SIZE_LIMIT }, wake);
        Ok(Fetch { collections: self.clone(), wanted, download })
    }

    /// For the command line: fetches a program unless it is here, and opens it.
    pub fn get(&self, name: &Name) -> Result<Program, Diagnostic> {
        if !self.has(name) {
            self.fetch(Wanted::Program(name.clone()), || ())?.wait()?;
        }
        self.open(name)
    }

    /// For the command line: fetches an index unless it is here.
    pub fn get_listed(&self, collection: Collection) -> Result<Vec<Listed>, Diagnostic> {
        if let Some(listed) = self.listed(collection) {
            return Ok(listed);
        }
        self.fetch(Wanted::Index(collection), || ())?.wait()?;
        Ok(self.listed(collection).unwrap_or_default())
    }

    /// Where a cartridge's dump is kept, once it has been fetched.
    pub fn dump_file(&self, number: u8) -> PathBuf {
        self.folder.join("dumps").join(dump_name(number))
    }

    /// For the command line: fetches a cartridge's dump unless it is here, and gives its file.
    pub fn get_dump(&self, number: u8) -> Result<PathBuf, Diagnostic> {
        if !files::is_file(&self.dump_file(number)) {
            self.fetch(Wanted::Dump(number), || ())?.wait()?;
        }
        Ok(self.dump_file(number))
    }

    fn folder_of(&self, collection: Collection) -> PathBuf {
        self.folder.join(collection.name())
    }

    fn file_of(&self, name: &Name) -> PathBuf {
        self.folder_of(name.collection).join(&files_of(name)[0])
    }

    /// Keeps nothing unless all of it is sound, so that trying again starts afresh.
    fn keep(&self, wanted: &Wanted, downloaded: Downloaded) -> Result<(), Diagnostic> {
        let place = match wanted {
            Wanted::Index(collection) => collection.name().to_owned(),
            Wanted::Program(name) => name.to_string(),
            Wanted::Dump(number) => format!("БРП-{number}"),
        };
        let contents = downloaded.map_err(|failure| explained(&place, &failure))?;
        if contents.iter().any(|bytes| is_web_page(bytes)) {
            let message =
                text!("the server sent a web page in place of the file", "вместо файла сервер прислал веб-страницу",);
            let help = text!(
                "if this network wants you to sign in, do so, and try again",
                "если эта сеть требует входа, войдите и попробуйте снова",
            );
            return Err(Diagnostic::new(&place, message).with_help(help));
        }
        match wanted {
            Wanted::Index(collection) => {
                index::read_manifest(&place, &contents[0])?;
                Home::store(&self.folder_of(*collection).join(MANIFEST), &contents[0])
            }
            Wanted::Dump(number) if is_dump(&contents[0]) => Home::store(&self.dump_file(*number), &contents[0]),
            Wanted::Dump(_) => {
                Err(Diagnostic::new(&place, text!("this is not a cartridge's dump", "это не дамп блока")))
            }
            Wanted::Program(name) => {
                // A listing that was published with a blank or a misprint is kept, for the user to mend.
                if !has_numbered_steps(&contents[0]) {
                    Program::read(&place, &contents[0])?;
                }
                let file = self.file_of(name);
                // The program comes last, as it is the sign that all is here.
                if let Some(manual) = contents.get(1).cloned().or_else(|| title_page(name)) {
                    Home::store(&file.with_extension("md"), &manual)?;
                }
                Home::store(&file, &contents[0])
            }
        }
    }
}

/// A download that goes on while the window is drawn.
pub struct Fetch {
    collections: Collections,
    pub wanted: Wanted,
    download: Download,
}

impl Fetch {
    /// Keeps the files once they have come.
    pub fn poll(&self) -> Option<Result<(), Diagnostic>> {
        Some(self.collections.keep(&self.wanted, self.download.poll()?))
    }

    fn wait(self) -> Result<(), Diagnostic> {
        self.collections.keep(&self.wanted, self.download.wait())
    }
}

/// The program's file, and then its manual if that is apart.
fn files_of(name: &Name) -> Vec<String> {
    let path = name.path();
    match name.collection {
        Collection::Mkpro => vec![format!("{path}.txt"), format!("{path}.md")],
        Collection::Xvadim => vec![format!("{path}.zip")],
        Collection::Brp4 => vec![format!("brp4-{path:0>2}.mkl")],
    }
}

/// The БРП-4's listings come with no manual to take a title from.
fn title_page(name: &Name) -> Option<Vec<u8>> {
    let all = known(name.collection).filter(|_| name.collection == Collection::Brp4)?;
    let Listed { title, on_cartridge, .. } = all.into_iter().find(|listed| listed.name == *name)?;
    let (bank, address) = on_cartridge?;
    let (number, english, russian) = (name.path(), title.get(Language::English), title.get(Language::Russian));
    let page = format!(
        "# {russian}\n\nПрограмма {number} блока БРП-4: банк {bank}, адрес {address}. \
         Заводского руководства в этой коллекции нет.\n\n\
         {english}: program {number} of the БРП-4 cartridge, in bank {bank} at {address}. \
         The factory's manual is not in this collection.\n"
    );
    Some(page.into())
}

fn dump_name(number: u8) -> String {
    format!("brp-{number}.hex")
}

fn is_dump(text: &[u8]) -> bool {
    let mut bytes = text.split(u8::is_ascii_whitespace).filter(|byte| !byte.is_empty());
    bytes.clone().count() == DUMP_BYTES && bytes.all(|byte| byte.len() == 2 && byte.iter().all(u8::is_ascii_hexdigit))
}

fn has_numbered_steps(bytes: &[u8]) -> bool {
    let text = decode_text("", bytes).unwrap_or_default();
    ["00", "01"].iter().all(|address| text.lines().any(|line| line.split_whitespace().next() == Some(address)))
}

fn is_web_page(bytes: &[u8]) -> bool {
    let text = decode_text("", &bytes[..bytes.len().min(200)]).unwrap_or_default().trim_start().to_ascii_lowercase();
    ["<!doctype", "<html", "<head", "<body", "<?xml", "<h1", "<title", "<!--"].iter().any(|tag| text.starts_with(tag))
}

/// Names what was asked for in place of a long address, and says what to do.
fn explained(place: &str, failure: &Diagnostic) -> Diagnostic {
    let help: Text = match failure.message().to_string().rsplit_once("status ").map(|(_, status)| status) {
        Some("404") => text!(
            "the collection has no such file; check the name, or try again later",
            "в коллекции нет такого файла; проверьте название или попробуйте позже",
        ),
        Some("429" | "403") => text!(
            "the server has had too many requests; wait a minute, and try again",
            "сервер получил слишком много запросов; подождите минуту и попробуйте снова",
        ),
        Some(_) => text!("the server is at fault; try again later", "сбой на сервере; попробуйте позже"),
        None => text!(
            "check the network, and try again; what you have opened before works without it",
            "проверьте сеть и попробуйте снова; то, что вы уже открывали, работает и без неё",
        ),
    };
    Diagnostic::new(place, failure.message().clone()).with_help(help)
}
