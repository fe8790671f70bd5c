//! Turns someone's HTML or plain text into Markdown. Nothing in it is run, and nothing that it names is fetched.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use crate::diagnostic::printable;

const LONGEST_TITLE: usize = 200;
/// Deeper lists are shown at this depth.
const DEEPEST_LIST: usize = 4;
/// Two spaces end a line in Markdown.
const LINE_BREAK: &str = "  \n";
const PARAGRAPH: &str = "\n\n";

#[derive(Debug, Default)]
pub struct Page {
    pub title: Option<String>,
    pub markdown: String,
}

pub fn is_html(text: &str) -> bool {
    let start: String = text.chars().take(2_000).collect::<String>().to_ascii_lowercase();
    ["<!doctype", "<html", "<head", "<body", "<p>", "<br", "<div", "<h1", "<h2", "<h3"]
        .iter()
        .any(|tag| start.contains(tag))
}

/// Whether a link leads to a file beside the manual, and not to a site or a place on the same page.
pub fn is_relative_link(target: &str) -> bool {
    !target.is_empty() && !target.contains(':') && !target.starts_with(['#', '/', '\\', '?'])
}

/// The top-level heading that a manual opens with.
pub fn title_of(markdown: &str) -> Option<String> {
    let mut events = Parser::new(markdown);
    let is_title = matches!(events.next()?, Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }));
    let title = plain_until(&mut events, TagEnd::Heading(HeadingLevel::H1));
    (is_title && !title.is_empty()).then(|| title.chars().take(LONGEST_TITLE).collect())
}

/// A manual's first paragraph of prose, without its markup. Lists, tables and labelled lines are passed over.
pub fn summary_of(markdown: &str) -> Option<String> {
    let mut events = Parser::new_ext(markdown, Options::ENABLE_TABLES);
    let mut lists = 0_usize;
    while let Some(event) = events.next() {
        match event {
            Event::Start(Tag::List(_)) => lists += 1,
            Event::End(TagEnd::List(_)) => lists -= 1,
            Event::Start(Tag::Paragraph) if lists == 0 => {
                let text = plain_until(&mut events, TagEnd::Paragraph);
                if !text.is_empty() && !text.ends_with(':') && !text.contains("С/П") && !text.contains("хП") {
                    return Some(text);
                }
            }
            _ => {}
        }
    }
    None
}

fn plain_until<'a>(events: &mut impl Iterator<Item = Event<'a>>, end: TagEnd) -> String {
    let (mut text, mut in_picture) = (String::new(), false);
    for event in events.take_while(|event| *event != Event::End(end)) {
        match event {
            Event::Start(Tag::Image { .. }) => in_picture = true,
            Event::End(TagEnd::Image) => in_picture = false,
            Event::Text(words) | Event::Code(words) if !in_picture => text.push_str(&words),
            Event::SoftBreak | Event::HardBreak => text.push(' '),
            _ => {}
        }
    }
    printable(text.trim())
}

/// The same lines, with single empty lines between paragraphs.
pub fn from_plain(text: &str) -> String {
    let mut writer = Writer::default();
    writer.write_lines(text);
    writer.markdown
}

/// Keeps headings, paragraphs, lists, rows and links to files beside it. `picture` gives the name to show for an image's address, if we have it.
///
/// No tree is built, so the cost is the same however the tags are nested.
pub fn from_html(html: &str, picture: &mut dyn FnMut(&str) -> Option<String>) -> Page {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut reader = Reader::default();
    for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
        match token {
            Token::StartTag(tag) => reader.open(&tag, picture),
            Token::EndTag(tag) => reader.close(&tag.name),
            Token::String(text) => reader.text(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    let title: String =
        reader.title.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(LONGEST_TITLE).collect();
    Page { title: (!title.is_empty()).then(|| printable(&title)), markdown: reader.writer.markdown }
}

/// Where the text that comes next goes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Within {
    #[default]
    Prose,
    Preformatted,
    Title,
    Hidden,
}

#[derive(Default)]
struct Reader {
    writer: Writer,
    title: String,
    within: Within,
    /// For each open list, the next item's number, or `None` for bullets.
    lists: Vec<Option<u32>>,
}

impl Reader {
    fn open(&mut self, tag: &StartTag<()>, picture: &mut dyn FnMut(&str) -> Option<String>) {
        let attribute = |name: &str| tag.attributes.get(name.as_bytes()).map(|value| String::from_utf8_lossy(value));
        self.part_blocks(&tag.name);
        match &tag.name[..] {
            b"script" | b"style" => self.within = Within::Hidden,
            b"title" => self.within = Within::Title,
            b"pre" => self.within = Within::Preformatted,
            b"br" => self.writer.part(if self.writer.gap == LINE_BREAK { PARAGRAPH } else { LINE_BREAK }),
            b"td" | b"th" => self.writer.part(" "),
            b"sup" => self.writer.write("^"),
            b"ul" => self.lists.push(None),
            b"ol" => self
                .lists
                .push(Some(attribute("start").and_then(|start| start.parse::<u16>().ok()).unwrap_or(1).into())),
            b"li" => self.start_item(),
            b"a" => {
                let is_plain = |target: &str| target.len() < LONGEST_TITLE && !target.contains(['<', '>', '\\', '\n']);
                let target = attribute("href").filter(|target| is_relative_link(target) && is_plain(target));
                self.writer.link = target.map(|target| printable(&target));
            }
            &[b'h', level @ b'1'..=b'6'] => self.writer.marker = "#".repeat((level - b'0').into()) + " ",
            b"img" => match attribute("src").and_then(|source| picture(&source)) {
                Some(name) => self.writer.write_markup(&format!("![](<{name}>)")),
                None => self.writer.write(&attribute("alt").unwrap_or_default()),
            },
            _ => {}
        }
    }

    fn close(&mut self, name: &[u8]) {
        match name {
            b"script" | b"style" | b"title" | b"pre" => self.within = Within::Prose,
            b"a" => self.writer.link = None,
            b"ul" | b"ol" => _ = self.lists.pop(),
            b"li" | [b'h', b'1'..=b'6'] => self.writer.marker.clear(),
            _ => {}
        }
        self.part_blocks(name);
    }

    fn part_blocks(&mut self, name: &[u8]) {
        match name {
            b"tr" | b"dt" | b"dd" => self.writer.part(LINE_BREAK),
            b"p" | b"div" if !self.lists.is_empty() => self.writer.part(LINE_BREAK),
            b"ul" | b"ol" if !self.lists.is_empty() => {}
            b"p"
            | b"div"
            | b"ul"
            | b"ol"
            | b"table"
            | b"pre"
            | b"blockquote"
            | b"center"
            | b"hr"
            | [b'h', b'1'..=b'6'] => {
                self.writer.part(PARAGRAPH);
            }
            _ => {}
        }
    }

    fn start_item(&mut self) {
        let indent = "    ".repeat(self.lists.len().clamp(1, DEEPEST_LIST) - 1);
        self.writer.part(LINE_BREAK);
        self.writer.marker = match self.lists.last_mut() {
            Some(Some(number)) => {
                *number += 1;
                format!("{indent}{}. ", *number - 1)
            }
            _ => format!("{indent}- "),
        };
    }

    fn text(&mut self, text: &str) {
        match self.within {
            Within::Prose if self.writer.link.is_some() && !text.trim().is_empty() => self.writer.write_link(text),
            Within::Prose => self.writer.write(text),
            Within::Preformatted => self.writer.write_lines(text),
            Within::Title => self.title.push_str(text),
            Within::Hidden => {}
        }
    }
}

/// Writes text so that Markdown shows it as it is.
#[derive(Default)]
struct Writer {
    markdown: String,
    /// What goes before the next word: nothing, a space, a line break or an empty line.
    gap: &'static str,
    /// What makes the next words a heading or an item.
    marker: String,
    /// Where the next text leads.
    link: Option<String>,
}

impl Writer {
    fn part(&mut self, gap: &'static str) {
        let width = |gap: &str| ["", " ", LINE_BREAK, PARAGRAPH].iter().position(|known| *known == gap);
        if width(gap) > width(self.gap) {
            self.gap = gap;
        }
    }

    fn write_markup(&mut self, markup: &str) {
        if !self.markdown.is_empty() {
            self.markdown.push_str(self.gap);
        }
        self.gap = "";
        self.markdown.push_str(&std::mem::take(&mut self.marker));
        self.markdown.push_str(markup);
    }

    /// Runs of white space count as one space.
    fn write(&mut self, text: &str) {
        for (index, word) in text.split(|character: char| character.is_ascii_whitespace()).enumerate() {
            if index > 0 {
                self.part(" ");
            }
            if !word.is_empty() {
                let starts_line = self.markdown.is_empty() || self.gap.contains('\n');
                self.write_markup(&escaped(&printable(word), starts_line));
            }
        }
    }

    /// Only a link's first text leads anywhere, so that one which is never closed ends there.
    fn write_link(&mut self, text: &str) {
        let words: Vec<String> = text.split_whitespace().map(|word| escaped(&printable(word), false)).collect();
        let target = self.link.take().unwrap_or_default();
        self.write(&text[..text.len() - text.trim_start().len()]);
        self.write_markup(&format!("[{}](<{target}>)", words.join(" ")));
        self.write(&text[text.trim_end().len()..]);
    }

    fn write_lines(&mut self, text: &str) {
        for (index, line) in text.split('\n').enumerate() {
            if index > 0 {
                self.part(if self.gap.contains('\n') { PARAGRAPH } else { LINE_BREAK });
            }
            self.write(line);
        }
    }
}

fn escaped(word: &str, starts_line: bool) -> String {
    let mut escaped = String::new();
    for character in word.chars() {
        if r"\`*_[]<>&|~#".contains(character) || (starts_line && "-+=.):".contains(character)) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    fn converted(html: &str) -> Page {
        from_html(html, &mut |source| (source == "map.png").then(|| "my map.png".to_owned()))
    }

    #[test]
    fn only_the_words_their_structure_and_our_own_pictures_are_kept() {
        let page = converted(
            "<html><head><title>A &amp; B</title><style>p {color: red}</style><script>if (a<b) go()</script></head>\
             <body><h3>Keys</h3><p>Press <b>X&rarr;П</b> <a href='https://example.invalid'>here</a>&#27;</p>\
             <ol start=7><li>one<li>two</ol><img src='https://example.invalid/a.png' alt=gone><br><img src=map.png>",
        );
        assert_eq!(page.title.unwrap(), "A & B");
        assert_eq!(
            page.markdown,
            "### Keys\n\nPress X→П here\u{FFFD}\n\n7. one  \n8. two\n\ngone  \n![](<my map.png>)"
        );
    }

    #[test]
    fn a_link_to_a_file_beside_the_page_is_kept() {
        let page = converted("<p>Go on to <a href='part 2.html'>part [2]</a>, or <a href='#top'>back</a>.");
        assert_eq!(page.markdown, r"Go on to [part \[2\]](<part 2.html>), or back.");
    }

    #[test]
    fn a_manual_gives_its_title_and_its_first_prose_without_markup() {
        let manual =
            "# The *Moon*\n\n- Author: X\n\n![map](a.png)\n\n**Start:** В/О С/П\n\nLand a [ship](b.md)\n`softly`.";
        assert_eq!(title_of(manual).as_deref(), Some("The Moon"));
        assert_eq!(summary_of(manual).as_deref(), Some("Land a ship softly."));
        assert_eq!(title_of("Notes\n\n# Registers"), None);
    }

    #[test]
    fn plain_text_stays_text() {
        let text = "# 1 * 2 * 3\n- К |x|\n===\n1. [x](y) <b> &amp; a_b_c \\";
        let shown = Parser::new(&from_plain(text)).fold(String::new(), |shown, event| match event {
            Event::Text(text) => shown + &text,
            Event::HardBreak => shown + "\n",
            _ => shown,
        });
        assert_eq!(shown, text);
    }

    #[test]
    fn the_result_grows_no_faster_than_the_page() {
        let attributes: String = (0..20_000).map(|number| format!(" a{number}=\">\"")).collect();
        for tags in ["<ul><li>x", "<ol start=65535><li>x", "<blockquote>", "<table><tr><td colspan=99999999999>"] {
            let html = format!("{}<p{attributes}>deep", tags.repeat(5_000));
            let markdown = converted(&html).markdown;
            assert!(markdown.ends_with("deep") && markdown.len() < html.len(), "{tags}");
        }
    }
}
