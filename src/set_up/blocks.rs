//! Cuts a manual into headings, paragraphs, blocks of code and rows of tables.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::phrases::registers_named;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Heading,
    Paragraph,
    Item,
    Code,
    /// With the titles of the table's columns.
    Row {
        cells: Vec<String>,
        titles: Vec<String>,
    },
}

/// Its text keeps the backticks around code, and the line breaks that a reader would see.
#[derive(Clone, Debug)]
pub struct Block {
    pub kind: Kind,
    pub text: String,
}

/// Wider tables are pictures of a board.
const MOST_COLUMNS: usize = 6;
/// Of a table that has a column for each.
const MOST_REGISTERS: usize = 15;

pub fn blocks(markdown: &str) -> Vec<Block> {
    let (mut blocks, mut text) = (Vec::new(), String::new());
    let (mut cells, mut titles) = (Vec::new(), Vec::new());
    let (mut items, mut in_picture) = (0_usize, false);
    // Markdown's own marks need plain spaces.
    let markdown = markdown.replace('\u{A0}', " ");
    for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES) {
        let prose = if items > 0 { Kind::Item } else { Kind::Paragraph };
        let finished = match event {
            Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => {
                in_picture = matches!(event, Event::Start(_));
                continue;
            }
            Event::Text(_) if in_picture => continue,
            Event::Text(words) => {
                text.push_str(&words);
                continue;
            }
            Event::Code(code) => {
                text.extend(["`", &code, "`"]);
                continue;
            }
            // Without its tags, `10<sup>3</sup>` would be 103.
            Event::InlineHtml(tag) => {
                let is = |name: &str| tag.to_ascii_lowercase().starts_with(name);
                text.extend(
                    [("<br", '\n'), ("<sup", '^'), ("<sub", '_')].iter().find(|(name, _)| is(name)).map(|mark| mark.1),
                );
                continue;
            }
            Event::SoftBreak | Event::HardBreak => {
                text.push(if event == Event::HardBreak { '\n' } else { ' ' });
                continue;
            }
            Event::End(TagEnd::TableCell) => {
                cells.push(std::mem::take(&mut text));
                continue;
            }
            Event::End(TagEnd::TableHead) => {
                titles = cells.drain(..).take(MOST_REGISTERS).map(|title| title.chars().take(40).collect()).collect();
                continue;
            }
            Event::End(TagEnd::TableRow)
                if titles.len() > 1 && titles.iter().all(|title: &String| is_register(title)) =>
            {
                let pairs = titles.iter().zip(cells.drain(..));
                text = pairs.map(|(register, value)| format!("{register}: {value}\n")).collect();
                Kind::Code
            }
            Event::End(TagEnd::TableRow) => {
                cells.truncate(MOST_COLUMNS);
                text = cells.join(" — ");
                Kind::Row { cells: std::mem::take(&mut cells), titles: titles.clone() }
            }
            Event::Start(Tag::Item) => {
                items += 1;
                prose
            }
            Event::End(TagEnd::Item) => {
                items -= 1;
                prose
            }
            Event::End(TagEnd::Heading(_)) => Kind::Heading,
            Event::End(TagEnd::CodeBlock) => Kind::Code,
            Event::End(TagEnd::Paragraph) | Event::Start(Tag::CodeBlock(_) | Tag::Table(_) | Tag::Heading { .. }) => {
                prose
            }
            _ => continue,
        };
        let whole = std::mem::take(&mut text);
        if !whole.trim().is_empty() {
            blocks.push(Block { kind: finished, text: whole.trim().to_owned() });
        }
    }
    blocks
}

fn is_register(title: &str) -> bool {
    registers_named(title.trim_matches(['`', ' '])).is_some()
}
