//! Cuts a manual into headings, paragraphs, blocks of code and rows of tables.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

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

pub fn blocks(markdown: &str) -> Vec<Block> {
    let (mut blocks, mut text) = (Vec::new(), String::new());
    let (mut cells, mut titles) = (Vec::new(), Vec::new());
    let (mut items, mut in_picture) = (0_usize, false);
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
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
            Event::SoftBreak | Event::HardBreak => {
                text.push(if event == Event::HardBreak { '\n' } else { ' ' });
                continue;
            }
            Event::End(TagEnd::TableCell) => {
                let cell: String = std::mem::take(&mut text);
                cells.extend((cells.len() < MOST_COLUMNS).then_some(cell));
                continue;
            }
            Event::End(TagEnd::TableHead) => {
                titles = cells.drain(..).map(|title| title.chars().take(40).collect()).collect();
                continue;
            }
            Event::End(TagEnd::TableRow) => {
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
