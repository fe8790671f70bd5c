//! What each collection has. MKPro publishes an index; for the others we keep the names and titles.

use std::collections::HashSet;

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
    pub author: String,
    pub section: Text,
    pub series: String,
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
    let listed = |row: Vec<&str>| {
        let cell = |title: &str| {
            let cell = titles.iter().position(|known| *known == title).and_then(|column| row.get(column));
            printable(&cell.unwrap_or(&"").chars().take(LONGEST_FIELD).collect::<String>())
        };
        let name = Name::new(Collection::Mkpro, cell("program").strip_suffix(".txt")?)?;
        let title = Some(cell("title")).filter(|title| !title.is_empty()).unwrap_or_else(|| name.path().to_owned());
        seen.insert(name.clone()).then(|| Listed {
            name,
            title: Text::same(title),
            author: cell("author"),
            section: section(&cell("section")),
            series: cell("series"),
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

/// Reads one of our own tables, whose rows are a path, a section, an English title, a Russian one, an author,
/// and for the БРП-4 a bank and an address.
fn read_table(collection: Collection, table: &str) -> Vec<Listed> {
    let listed = |line: &str| {
        let mut cells = line.split('\t');
        let name = Name::new(collection, cells.next()?)?;
        let (section, title) = (section(cells.next()?), Text::new(cells.next()?, cells.next()?));
        let author = cells.next().unwrap_or_default().to_owned();
        let on_cartridge = cells.next().and_then(|bank| Some((bank.parse().ok()?, cells.next()?.parse().ok()?)));
        Some(Listed { name, title, author, section, series: String::new(), keywords: String::new(), on_cartridge })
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
