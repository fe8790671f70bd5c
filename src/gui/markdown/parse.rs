//! Turns Markdown into the few kinds of block that a manual is drawn from.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::formats::description::is_relative_link;
use crate::host::collections::Name;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Style {
    pub bold: bool,
    pub italic: bool,
    pub code: bool,
    /// Another program, or a file beside this one. A link to a site is only text.
    pub link: Option<String>,
}

pub type Runs = Vec<(String, Style)>;

#[derive(Debug, PartialEq)]
pub enum Block {
    Heading(usize, Runs),
    Paragraph(Runs),
    /// Only an item's first paragraph has a marker.
    Item {
        depth: usize,
        marker: String,
        runs: Runs,
    },
    Code(String),
    Table(Vec<Vec<Runs>>),
    Picture {
        name: String,
        description: Runs,
    },
    Rule,
}

#[derive(Default)]
struct Builder {
    blocks: Vec<Block>,
    runs: Runs,
    style: Style,
    /// For each list that is open, the number of its next item if it is numbered.
    lists: Vec<Option<u64>>,
    marker: String,
    /// The rows of a table that is open.
    rows: Option<Vec<Vec<Runs>>>,
    picture: Option<String>,
}

pub fn blocks(text: &str) -> Vec<Block> {
    let mut builder = Builder::default();
    for (event, span) in Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter() {
        // In `a*b*c` the stars multiply.
        let is_product = text[..span.start].ends_with(|last: char| last.is_alphanumeric() || last == ')');
        match event {
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) if is_product => builder.push("*"),
            Event::Start(tag) => builder.start(tag),
            Event::End(tag) => builder.end(tag),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => builder.push(&text),
            Event::Code(code) => builder.runs.push((code.into_string(), Style { code: true, ..builder.style.clone() })),
            Event::SoftBreak => builder.push(" "),
            Event::HardBreak => builder.push("\n"),
            Event::Rule => builder.blocks.push(Block::Rule),
            _ => {}
        }
    }
    builder.blocks
}

impl Builder {
    fn push(&mut self, text: &str) {
        match self.runs.last_mut() {
            Some((last, style)) if *style == self.style => last.push_str(text),
            _ => self.runs.push((text.to_owned(), self.style.clone())),
        }
    }

    fn start(&mut self, tag: Tag) {
        match tag {
            Tag::Strong => self.style.bold = true,
            Tag::Emphasis => self.style.italic = true,
            Tag::Link { dest_url, .. } => self.style.link = is_local_link(&dest_url).then(|| dest_url.into_string()),
            Tag::List(first) => {
                self.end_paragraph();
                self.lists.push(first);
            }
            Tag::Item => match self.lists.last_mut() {
                Some(Some(number)) => {
                    self.marker = format!("{number}.");
                    *number += 1;
                }
                _ => self.marker = "•".to_owned(),
            },
            Tag::Table(_) => {
                self.end_paragraph();
                self.rows = Some(Vec::new());
            }
            Tag::TableHead | Tag::TableRow => self.rows.get_or_insert_default().push(Vec::new()),
            // A table's cell has room only for a picture's description.
            Tag::Image { dest_url, .. } if self.rows.is_none() => {
                self.end_paragraph();
                self.picture = Some(dest_url.into_string());
            }
            Tag::Paragraph | Tag::Heading { .. } | Tag::CodeBlock(_) | Tag::HtmlBlock => self.end_paragraph(),
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong => self.style.bold = false,
            TagEnd::Emphasis => self.style.italic = false,
            TagEnd::Link => self.style.link = None,
            TagEnd::List(_) => _ = self.lists.pop(),
            TagEnd::Heading(level) => self.blocks.push(Block::Heading(level as usize, std::mem::take(&mut self.runs))),
            TagEnd::CodeBlock => {
                let code: String = self.runs.drain(..).map(|(text, _)| text).collect();
                self.blocks.push(Block::Code(code.trim_end().to_owned()));
            }
            TagEnd::TableCell => {
                let cell = std::mem::take(&mut self.runs);
                if let Some(row) = self.rows.as_mut().and_then(|rows| rows.last_mut()) {
                    row.push(cell);
                }
            }
            TagEnd::Table => self.blocks.extend(self.rows.take().map(Block::Table)),
            TagEnd::Image => {
                if let Some(name) = self.picture.take() {
                    self.blocks.push(Block::Picture { name, description: std::mem::take(&mut self.runs) });
                }
            }
            TagEnd::Paragraph | TagEnd::Item | TagEnd::HtmlBlock => self.end_paragraph(),
            _ => {}
        }
    }

    fn end_paragraph(&mut self) {
        let runs = std::mem::take(&mut self.runs);
        if runs.iter().all(|(text, _)| text.trim().is_empty()) {
            return;
        }
        self.blocks.push(match self.lists.len() {
            0 => Block::Paragraph(runs),
            open => Block::Item { depth: open - 1, marker: std::mem::take(&mut self.marker), runs },
        });
    }
}

fn is_local_link(target: &str) -> bool {
    is_relative_link(target) || Name::parse(target).is_some()
}

/// A prompt may be a program's own output, so all of it stays as written but the marks of `**bold**` and code.
pub fn prompt(text: &str) -> Runs {
    let mut builder = Builder::default();
    let mut done = 0;
    for (event, span) in Parser::new(text).into_offset_iter() {
        let is_bold = text[span.clone()].starts_with("**") && !text[..span.start].ends_with(char::is_alphanumeric);
        let mark = match event {
            Event::Start(Tag::Strong) if is_bold => span.start..span.start + 2,
            Event::End(TagEnd::Strong) if is_bold => span.end - 2..span.end,
            Event::Code(_) => span,
            _ => continue,
        };
        builder.push(text.get(done..mark.start).unwrap_or_default());
        done = mark.end;
        match event {
            Event::Code(code) => builder.runs.push((code.into_string(), Style { code: true, ..builder.style.clone() })),
            _ => builder.style.bold = matches!(event, Event::Start(_)),
        }
    }
    builder.push(&text[done..]);
    builder.runs.retain(|(text, _)| !text.is_empty());
    builder.runs
}

#[cfg(test)]
mod tests {
    use super::*;

    const CODE: Style = Style { bold: false, italic: false, code: true, link: None };
    const BOLD: Style = Style { bold: true, italic: false, code: false, link: None };

    fn plain(text: &str) -> Runs {
        vec![(text.to_owned(), Style::default())]
    }

    #[test]
    fn a_manual_is_split_into_blocks() {
        let text = "# Title\nOne\na*b*c <b>\n\n- first\n  more\n\n  2. [inner](file:///x)\n\n\
            | a | `\\|x\\|` |\n|---|---|\n| \\| | |\n\n```\n# 1\n```\n![start](a.png)";
        let expected = [
            Block::Heading(1, plain("Title")),
            Block::Paragraph(plain("One a*b*c <b>")),
            Block::Item { depth: 0, marker: "•".into(), runs: plain("first more") },
            Block::Item { depth: 1, marker: "2.".into(), runs: plain("inner") },
            Block::Table(vec![vec![plain("a"), vec![("|x|".into(), CODE)]], vec![plain("|"), Vec::new()]]),
            Block::Code("# 1".into()),
            Block::Picture { name: "a.png".into(), description: plain("start") },
        ];
        assert_eq!(blocks(text), expected);
    }

    #[test]
    fn a_prompt_keeps_all_but_its_bold_and_code_marks() {
        for text in ["1. 2*3*4 **", "# 5\n- 6", "[link](file:///x) <b> &amp; \\*", "2**3 + 4**5"] {
            assert_eq!(prompt(text), plain(text));
        }
        let marked =
            [("a ".into(), Style::default()), ("b ".into(), BOLD), ("2**3".into(), Style { bold: true, ..CODE })];
        assert_eq!(prompt("a **b `2**3`**"), marked);
    }
}
