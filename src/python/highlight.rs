//! Splits source into the pieces that an editor colours. It takes any text, right or wrong.

use std::ops::Range;

const KEYWORDS: [&str; 33] = [
    "False", "None", "True", "and", "as", "assert", "break", "class", "continue", "def", "del", "elif", "else",
    "except", "finally", "for", "from", "global", "if", "import", "in", "is", "lambda", "nonlocal", "not", "or",
    "pass", "raise", "return", "try", "while", "with", "yield",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Keyword,
    Number,
    String,
    Comment,
}

/// In order. Whatever lies between them is plain.
pub fn highlight(source: &str) -> Vec<(Range<usize>, Token)> {
    let mut tokens = Vec::new();
    let mut at = 0;
    while let Some(first) = source[at..].chars().next() {
        let rest = &source[at..];
        let run = |belongs: fn(char) -> bool| rest.find(|letter| !belongs(letter)).unwrap_or(rest.len());
        let (length, token) = match first {
            '#' => (run(|letter| letter != '\n'), Some(Token::Comment)),
            '"' | '\'' => (string_length(rest), Some(Token::String)),
            '0'..='9' => (run(|letter| is_in_name(letter) || letter == '.'), Some(Token::Number)),
            _ if is_in_name(first) => {
                let length = run(is_in_name);
                (length, KEYWORDS.contains(&&rest[..length]).then_some(Token::Keyword))
            }
            _ => (first.len_utf8(), None),
        };
        tokens.extend(token.map(|token| (at..at + length, token)));
        at += length;
    }
    tokens
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn string_length(text: &str) -> usize {
    let quote = ["\"\"\"", "'''"].into_iter().find(|triple| text.starts_with(triple)).unwrap_or(&text[..1]);
    let mut letters = text.char_indices().skip(quote.len());
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\\' => _ = letters.next(),
            '\n' if quote.len() == 1 => return at,
            _ if text[at..].starts_with(quote) => return at + quote.len(),
            _ => {}
        }
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_hide_comments_and_an_open_one_ends_with_its_line() {
        let source = "if x2 > 1.5: 'a\\'#' # да\n\"open\nor";
        let pieces: Vec<_> = highlight(source).into_iter().map(|(span, _)| &source[span]).collect();
        assert_eq!(pieces, ["if", "1.5", "'a\\'#'", "# да", "\"open", "or"]);
    }
}
