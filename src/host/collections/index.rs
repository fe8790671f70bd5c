//! What each collection has. MKPro publishes an index; for the others we keep the names and titles.

use std::collections::{HashMap, HashSet};

use super::name::{Collection, Name};
use crate::diagnostic::{Diagnostic, printable};
use crate::formats::decode_text;
use crate::machine::{Text, text};

const MOST_PROGRAMS: usize = 20_000;
const LONGEST_FIELD: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    pub name: Name,
    pub title: Text,
    /// Or else the book that it comes from.
    pub author: String,
    pub section: Text,
    pub series: Text,
    /// Its tags and its source, for searching.
    pub keywords: String,
    /// Its bank on the БРП-4, and the seven digits that load it from there.
    pub on_cartridge: Option<(u8, u32)>,
}

/// Reads MKPro's `manifest.tsv`, whose first row names the columns. A row whose path is not safe is left out.
pub fn read_manifest(file: &str, bytes: &[u8]) -> Result<Vec<Listed>, Diagnostic> {
    let text = decode_text(file, bytes)?;
    let mut rows = text.lines().map(|line| line.split('\t').map(str::trim).collect::<Vec<_>>());
    let titles = rows.next().unwrap_or_default();
    let mut seen = HashSet::new();
    let russian_titles: HashMap<_, _> =
        include_str!("mkpro-titles.tsv").lines().filter_map(|line| line.split_once('\t')).collect();
    let listed = |row: Vec<&str>| {
        let cell = |title: &str| {
            let cell = titles.iter().position(|known| *known == title).and_then(|column| row.get(column));
            printable(&cell.unwrap_or(&"").chars().take(LONGEST_FIELD).collect::<String>())
        };
        let name = Name::new(Collection::Mkpro, cell("program").strip_suffix(".txt")?)?;
        let title = Some(cell("title")).filter(|title| !title.is_empty()).unwrap_or_else(|| name.path().to_owned());
        // The index gives many a Russian title only as its file's name, in Latin letters.
        let title = match russian_titles.get(name.path()) {
            Some(&russian) if title.starts_with(char::is_lowercase) => Text::same(russian),
            Some(&russian) => Text::new(title, russian),
            None => Text::same(title),
        };
        seen.insert(name.clone()).then(|| Listed {
            name,
            title,
            author: Some(cell("author"))
                .filter(|author| !author.is_empty())
                .unwrap_or_else(|| book(&cell("source_url"))),
            section: section(&cell("section")),
            series: series(&cell("series")),
            keywords: ["real_name", "kind", "tags", "collection"].map(cell).join(" "),
            on_cartridge: None,
        })
    };
    let programs: Vec<Listed> = rows.filter_map(listed).take(MOST_PROGRAMS).collect();
    if programs.is_empty() {
        let message = text!("this is not the collection's index", "это не указатель коллекции");
        return Err(Diagnostic::new(file, message));
    }
    Ok(programs)
}

/// Tells apart programs of one title that name no author. A source that is an address names no book.
fn book(source: &str) -> String {
    if source.contains("://") { String::new() } else { source.split(", ").take(2).collect::<Vec<_>>().join(", ") }
}

fn section(name: &str) -> Text {
    match name {
        "action" => text!("Action", "Боевики"),
        "adventure" => text!("Adventure", "Приключения"),
        "arcade" => text!("Arcade", "Аркады"),
        "educational" => text!("Educational", "Обучающие"),
        "gambling" => text!("Gambling", "Азартные"),
        "health" => text!("Health", "Здоровье"),
        "logic" => text!("Logic", "Логические"),
        "simulation" => text!("Simulation", "Симуляторы"),
        "sports" => text!("Sports", "Спорт"),
        "strategy" => text!("Strategy", "Стратегии"),
        "utilities" => text!("Utilities", "Расчёты"),
        other => Text::same(other),
    }
}

fn series(name: &str) -> Text {
    match name {
        "kon-tiki" => text!("Kon-Tiki", "Кон-Тики"),
        "lunar-landing" => text!("Lunar Landing", "Посадка на Луну"),
        "fox-hunt" => text!("Fox Hunt", "Охота на лис"),
        "sea-battle" => text!("Sea Battle", "Морской бой"),
        "odd-even" => text!("Odd or Even", "Чёт-нечёт"),
        "cooperative-cafe" => text!("The Co-operative Café", "Кооперативное кафе"),
        "elite" => text!("Elite", "Элита"),
        "tank-battle" => text!("Tank Battle", "Танковая баталия"),
        "star-fighter" => text!("Star Fighter", "Звёздный боец"),
        "tic-tac-toe" => text!("Tic-Tac-Toe", "Крестики-нолики"),
        "harvest" => text!("Harvest", "Урожай"),
        "helicopter" => text!("Helicopter", "Вертолёт"),
        "karate" => text!("Karate", "Каратэ"),
        "klingi" => text!("Klingi", "Клинги"),
        "rambo" => text!("Rambo", "Рэмбо"),
        "dead-zone" => text!("Dead Zone", "Мёртвая зона"),
        "ocean-mysteries" => text!("Ocean Mysteries", "Тайны океана"),
        "tom-and-jerry" => text!("Tom and Jerry", "Том и Джерри"),
        "dune" => text!("Dune", "Дюна"),
        "defender" => text!("Defender", "Защитник"),
        "universe-wanderer" => text!("Wanderer of the Universe", "Бродяга Вселенной"),
        "jungle" => text!("Jungle", "Джунгли"),
        "klondike" => text!("Klondike", "Клондайк"),
        "minesweeper" => text!("Minesweeper", "Сапёр"),
        "vostok-1" => text!("Vostok-1", "Восток-1"),
        other => Text::same(other.replace('-', " ")),
    }
}

/// Reads one of our own tables, whose rows are a path, a section, an English title, a Russian one, an author,
/// and for the БРП-4 a bank and an address.
fn read_table(collection: Collection, table: &str) -> Vec<Listed> {
    let listed = |line: &str| {
        let mut cells = line.split('\t');
        let name = Name::new(collection, cells.next()?)?;
        let (section, title) = (section(cells.next()?), Text::new(cells.next()?, cells.next()?));
        let author = cells.next().unwrap_or_default().to_owned();
        let on_cartridge = cells.next().and_then(|bank| Some((bank.parse().ok()?, cells.next()?.parse().ok()?)));
        Some(Listed { name, title, author, section, series: Text::default(), keywords: String::new(), on_cartridge })
    };
    table.lines().filter_map(listed).collect()
}

/// The programs of a collection that has no index of its own.
pub fn known(collection: Collection) -> Option<Vec<Listed>> {
    match collection {
        Collection::Mkpro => None,
        Collection::Xvadim => Some(read_table(collection, include_str!("xvadim.tsv"))),
        Collection::Brp4 => Some(read_table(collection, include_str!("brp4.tsv"))),
    }
}

/// A shelf to start with, which needs no index. Each row is a name, and what we say of it in English and in Russian.
pub fn classics() -> Vec<(Listed, Text)> {
    let classic = |line: &str| {
        let (name, rest) = line.split_once('\t')?;
        let (row, russian) = rest.rsplit_once('\t')?;
        let (row, english) = row.rsplit_once('\t')?;
        let name = Name::parse(name)?.ok()?;
        Some((read_table(name.collection, &format!("{}\t{row}", name.path())).pop()?, Text::new(english, russian)))
    };
    include_str!("classics.tsv").lines().filter_map(classic).collect()
}
