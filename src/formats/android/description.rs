//! Turns a package's HTML into plain text. Nothing in it is run, and nothing that it names is fetched.

use html2text::render::TextDecorator;

use crate::diagnostic::printable;

/// Parsing takes time that grows as the square of the nesting, so the number of tags has a limit.
pub const TAG_LIMIT: usize = 4_000;
/// Wide enough that a paragraph stays one line, for the window to wrap.
const WIDTH: usize = 20_000;
const TITLE_LIMIT: usize = 200;
const ATTRIBUTE_DIGITS: usize = 4;

pub fn is_html(text: &str) -> bool {
    let start: String = text.chars().take(2_000).collect::<String>().to_ascii_lowercase();
    ["<!doctype", "<html", "<head", "<body", "<p>", "<br", "<div", "<h1", "<h2", "<h3"]
        .iter()
        .any(|tag| start.contains(tag))
}

/// Headings, lists and paragraphs, or `None` if the page is past the limit.
pub fn from_html(html: &str) -> Option<String> {
    if html.matches('<').count() > TAG_LIMIT {
        return None;
    }
    let html = with_small_numbers(html);
    let render = || {
        let config = html2text::config::with_decorator(Plain).raw_mode(true).no_table_borders().allow_width_overflow();
        config.string_from_read(html.as_bytes(), WIDTH).ok()
    };
    // The renderer panics on some malformed pages, and a description is not worth the program beside it.
    std::panic::catch_unwind(render).ok().flatten().map(|text| from_plain(&text))
}

/// The renderer does unchecked sums with attributes, so their numbers are cut short. Cells need no spans at all.
fn with_small_numbers(html: &str) -> String {
    let (mut in_tag, mut digits, mut last_letters) = (false, 0, [' '; 4]);
    let keep = |&character: &char| {
        in_tag = character == '<' || (in_tag && character != '>');
        digits = if in_tag && character.is_ascii_digit() { digits + 1 } else { 0 };
        if character.is_ascii_alphabetic() {
            last_letters.rotate_left(1);
            last_letters[3] = character.to_ascii_lowercase();
        }
        digits <= if last_letters == ['s', 'p', 'a', 'n'] { 0 } else { ATTRIBUTE_DIGITS }
    };
    html.chars().filter(keep).collect()
}

/// The same lines, safe to show, with single empty lines between paragraphs.
pub fn from_plain(text: &str) -> String {
    let mut lines: Vec<String> = text.trim().lines().map(|line| printable(line.trim_end())).collect();
    lines.dedup_by(|a, b| a.is_empty() && b.is_empty());
    lines.join("\n")
}

pub fn title(html: &str) -> Option<String> {
    let lower = html.to_ascii_lowercase();
    let start = lower.find("<title>")? + "<title>".len();
    let inner: String = html[start..start + lower[start..].find('<')?].chars().take(TITLE_LIMIT).collect();
    from_html(&inner).filter(|title| !title.is_empty())
}

/// Keeps the structure of blocks, and drops every other kind of markup.
struct Plain;

impl TextDecorator for Plain {
    type Annotation = ();

    fn header_prefix(&self, level: usize) -> String {
        "#".repeat(level) + " "
    }

    fn unordered_item_prefix(&self) -> String {
        "- ".to_owned()
    }

    fn ordered_item_prefix(&self, number: i64) -> String {
        format!("{number}. ")
    }

    fn decorate_image(&mut self, _source: &str, caption: &str) -> (String, ()) {
        (caption.to_owned(), ())
    }

    fn decorate_superscript_start(&self) -> (String, ()) {
        ("^".to_owned(), ())
    }

    fn make_subblock_decorator(&self) -> Self {
        Self
    }

    fn decorate_link_start(&mut self, _url: &str) -> (String, ()) {
        Default::default()
    }

    fn decorate_link_end(&mut self) -> String {
        String::new()
    }

    blank! {
        (String, ()): decorate_em_start, decorate_strong_start, decorate_strikeout_start, decorate_code_start;
        String: decorate_em_end, decorate_strong_end, decorate_strikeout_end, decorate_code_end;
        String: decorate_superscript_end, quote_prefix;
        (): decorate_preformat_first, decorate_preformat_cont;
    }
}

/// Defines methods that add nothing to the text.
macro_rules! blank {
    ($($result:ty: $($method:ident),+;)+) => {
        $($(fn $method(&self) -> $result {
            Default::default()
        })+)+
    };
}
use blank;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_words_and_their_structure_are_kept() {
        let html = "<html><head><title>A &amp; B</title><style>p {color: red}</style><script>go()</script></head>\
            <body><h3>Keys</h3><p>Press <b>X&rarr;П</b> <a href='https://example.invalid'>here</a>&#27;[2J</p>\
            <ul><li>one<li>two</ul><img src='https://example.invalid/a.png'></body></html>";
        assert_eq!(title(html).unwrap(), "A & B");
        let text = from_html(html).unwrap();
        assert!(text.starts_with("### Keys\n\nPress X→П here") && text.ends_with("- one\n- two"), "{text}");
        assert!(!text.contains("example") && !text.contains('\u{1B}'), "{text}");
    }

    #[test]
    fn huge_numbers_in_tags_do_no_harm_and_those_in_the_text_are_kept() {
        let huge = i64::MAX;
        for tags in
            [format!("<ol start={huge}><li>a<li>"), format!("<table><tr><td colspan={huge}>a<td rowspan={huge}>")]
        {
            assert!(from_html(&format!("{tags}55555555")).unwrap().contains("55555555"), "{tags}");
        }
    }

    #[test]
    fn nesting_up_to_the_limit_is_safe_and_more_is_left_out() {
        for tag in ["<div>", "<b>", "<ul><li>", "<table><tr><td>", "<blockquote>", "<sup>", "<a href=x><p>"] {
            let html = tag.repeat(TAG_LIMIT / tag.matches('<').count()) + "deep";
            assert!(from_html(&html).is_some_and(|text| text.contains("deep")), "{tag}");
        }
        assert_eq!(from_html(&"<p>".repeat(TAG_LIMIT + 1)), None);
    }
}
