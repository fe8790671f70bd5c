//! Turns a plain list of words into numbers that a program can search. See `docs/word-lists.md`.
//!
//! The numbers are the smallest graph in which the words are the paths from the root. A node is a run of pairs, each a
//! letter's code and the place of the node that it leads to, from the highest code down. After them comes −1 if a word
//! ends at the node, and otherwise 0. Place 0 is a node that leads nowhere, and the root is at place 1.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::{Diagnostic, Source, is_line_break};
use crate::machine::{Text, text};

pub const LATIN: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

const LONGEST_WORD: usize = 64;
/// Leaves a tenth of a cartridge for the program.
const MOST_NUMBERS: usize = 900_000;
const ROOT: usize = 1;

/// A capital as the alphabet has it. A Russian one without Ё counts it as Е.
pub fn in_alphabet(capital: char, alphabet: &str) -> Option<char> {
    let plain = if capital == 'Ё' { 'Е' } else { capital };
    [capital, plain].into_iter().find(|&letter| alphabet.contains(letter))
}

/// The graph of a list that has a word on each line, in any order and in either case.
pub fn graph(file: &str, text: &str, alphabet: &str) -> Result<Vec<f64>, Diagnostic> {
    let words = read_words(Source { file, text }, &alphabet.to_uppercase())?;
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let mut builder = Builder::default();
    if builder.add(&words, 0).is_none() {
        let message = text!(
            "these words need more than {MOST_NUMBERS} numbers, which is all that a cartridge has room for",
            "для этих слов нужно больше {MOST_NUMBERS} чисел, а больше в картридж не поместится",
        );
        let help = text!("leave out the longest or the rarest words", "уберите самые длинные или самые редкие слова");
        return Err(Diagnostic::new(file, message).with_help(help));
    }
    Ok(builder.numbers())
}

/// In capitals, sorted, and each once.
fn read_words(source: Source<'_>, alphabet: &str) -> Result<Vec<String>, Diagnostic> {
    let mut words = Vec::new();
    let mut first_fault = None;
    let mut faults = 0;
    let mut line_start = 0;
    // Two files that have been joined leave a byte order mark in the middle.
    let is_padding = |character: char| character.is_whitespace() || character == '\u{feff}';
    for line in source.text.split_inclusive(is_line_break) {
        let start = line_start + line.len() - line.trim_start_matches(is_padding).len();
        line_start += line.len();
        let written = line.trim_matches(is_padding);
        if written.is_empty() {
            continue;
        }
        let capitals = written.chars().take(4 * LONGEST_WORD).nfc().flat_map(char::to_uppercase);
        let word: String = capitals.map(|capital| in_alphabet(capital, alphabet).unwrap_or(capital)).collect();
        if word.chars().count() <= LONGEST_WORD && word.chars().all(|letter| alphabet.contains(letter)) {
            words.push(word);
        } else {
            faults += 1;
            first_fault.get_or_insert_with(|| source.error(start..start + written.len(), fault(&word, alphabet)));
        }
    }
    let help = text!("write one word on each line", "пишите по одному слову в строке");
    if let Some(error) = first_fault {
        let count = text!("{help}; lines that are no word: {faults}", "{help}; строк, в которых не слово: {faults}");
        return Err(error.with_help(count));
    }
    if words.is_empty() {
        return Err(Diagnostic::new(source.file, text!("the list has no words", "в списке нет слов")).with_help(help));
    }
    words.sort_unstable();
    words.dedup();
    Ok(words)
}

fn fault(word: &str, alphabet: &str) -> Text {
    match word.chars().find(|&letter| !alphabet.contains(letter)) {
        Some(gap) if gap.is_whitespace() => {
            text!("this is not one word: it has a space in it", "это не одно слово: в строке есть пробел")
        }
        Some(stranger) => text!(
            "this is not a word: `{stranger}` is none of the letters {alphabet}",
            "это не слово: среди букв {alphabet} нет `{stranger}`",
        ),
        None => text!("a word has at most {LONGEST_WORD} letters", "в слове может быть не больше {LONGEST_WORD} букв"),
    }
}

#[derive(PartialEq, Eq, Hash)]
struct Node {
    /// Each letter, and how far from the graph's end the node that it leads to starts.
    arcs: Vec<(char, usize)>,
    ends_word: bool,
}

/// A node is made after those that it leads to, so the graph is laid out from its end.
#[derive(Default)]
struct Builder {
    distances: HashMap<Node, usize>,
    length: usize,
}

impl Builder {
    /// Adds the node for sorted words that share their first `shared` bytes, unless there is one like it already.
    /// Gives its distance from the end, or `None` once the graph is too large.
    fn add(&mut self, words: &[&str], shared: usize) -> Option<usize> {
        let next_letter = |word: &str| word[shared..].chars().next();
        let mut node = Node { arcs: Vec::new(), ends_word: false };
        for group in words.chunk_by(|a, b| next_letter(a) == next_letter(b)).rev() {
            match next_letter(group[0]) {
                Some(letter) => node.arcs.push((letter, self.add(group, shared + letter.len_utf8())?)),
                None => node.ends_word = true,
            }
        }
        let size = 2 * node.arcs.len() + 1;
        let distance = *self.distances.entry(node).or_insert_with(|| {
            self.length += size;
            self.length
        });
        (ROOT + self.length <= MOST_NUMBERS).then_some(distance)
    }

    fn numbers(self) -> Vec<f64> {
        let end = ROOT + self.length;
        let mut numbers = vec![0.0; end];
        for (node, distance) in self.distances {
            let mut place = end - distance;
            for (letter, next) in node.arcs {
                numbers[place] = u32::from(letter).into();
                numbers[place + 1] = (end - next) as f64;
                place += 2;
            }
            numbers[place] = if node.ends_word { -1.0 } else { 0.0 };
        }
        numbers
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::calculator::Engine;
    use crate::machine::Language;
    use crate::package::Options;
    use crate::program::Program;
    use crate::testing::tap_all;

    fn latin(text: &str) -> Result<Vec<f64>, Diagnostic> {
        graph("words.txt", text, LATIN)
    }

    /// Every path, in alphabetical order.
    fn words_of(numbers: &[f64], mut place: usize, so_far: &str) -> Vec<String> {
        let mut branches = Vec::new();
        while numbers[place] > 0.0 {
            let letter = char::from_u32(numbers[place] as u32).unwrap();
            branches.push(words_of(numbers, numbers[place + 1] as usize, &format!("{so_far}{letter}")));
            place += 2;
        }
        let own = (numbers[place] == -1.0).then(|| so_far.to_owned());
        own.into_iter().chain(branches.into_iter().rev().flatten()).collect()
    }

    #[test]
    fn the_example_in_the_docs_is_laid_out_as_they_say() {
        let expected = [0, 84, 9, 65, 6, 0, 84, 12, 0, 79, 12, 0, -1];
        assert_eq!(latin("at\nto\n").unwrap(), expected.map(f64::from));
    }

    #[test]
    fn a_list_as_people_save_it_gives_the_same_graph() {
        let clean = latin("cat\ncats\ndog\n").unwrap();
        for saved in [
            "CAT\nCats\ndOG",
            "cat\r\ncats\r\ndog\r\n",
            "cat\rcats\rdog\r",
            "\n\ncat\n \t\ncats\n\ndog\n\n",
            "dog\ncats\ncat\ndog\nCAT\n",
            "\u{feff}  cat \ncats\t\n\u{feff}dog\u{a0}\n",
        ] {
            assert_eq!(latin(saved).unwrap(), clean, "{saved:?}");
        }
    }

    #[test]
    fn a_line_that_is_no_word_is_reported_with_its_place() {
        let long = "a".repeat(LONGEST_WORD + 1);
        for (line, cause) in
            [("cat's", "`'`"), ("ice cream", "a space"), ("café", "`É`"), ("cat,", "`,`"), ("12", "`1`"), (&long, "64")]
        {
            let error = latin(&format!("dog\r\n\r\n  {line}\r\nx-ray\r\n")).unwrap_err();
            assert_eq!((error.line(), error.column()), (Some(3), Some(3)), "{line}");
            let shown = error.render(Language::English);
            assert!(shown.contains("words.txt") && shown.contains(cause) && shown.contains("no word: 2"), "{shown}");
        }
    }

    #[test]
    fn a_list_needs_a_word() {
        assert!(latin(" \n\n").unwrap_err().to_string().contains("no words"));
    }

    #[test]
    fn another_alphabet_is_read_in_either_normal_form() {
        let numbers = graph("слова.txt", "мои\u{306}\nДОМ\nмой\n", "дймои").unwrap();
        assert_eq!(words_of(&numbers, ROOT, ""), ["ДОМ", "МОЙ"]);
        assert_eq!(words_of(&graph("слова.txt", "ёж\nеж", "еж").unwrap(), ROOT, ""), ["ЕЖ"]);
    }

    #[test]
    fn a_list_that_no_cartridge_could_hold_is_refused() {
        let random = &mut ChaCha8Rng::seed_from_u64(1);
        let letters = (1..400_000).map(|at| if at % 60 == 0 { '\n' } else { random.random_range('a'..='z') });
        assert!(latin(&letters.collect::<String>()).unwrap_err().to_string().contains("900000 numbers"));
    }

    #[test]
    fn the_bundled_lists_come_back_whole() {
        for (list, alphabet) in [
            (include_str!("../../programs/scrabble/words.txt"), LATIN.to_owned()),
            (include_str!("../../programs/scrabble/words-ru.txt"), ('А'..='Я').collect()),
        ] {
            let words = words_of(&graph("words.txt", list, &alphabet).unwrap(), ROOT, "");
            assert!(words.len() >= 35_000 && words.iter().all(|word| (2..=15).contains(&word.chars().count())));
            assert!(words.iter().eq(list.to_uppercase().lines()));
        }
    }

    #[test]
    fn a_listing_takes_the_graph_as_a_table() {
        let folder = tempfile::tempdir().unwrap();
        let package = r#"{"version": 1, "steps": ".table graph from \"words.txt\"\n.fetch graph[1]\nС/П",
            "settings": [{"name": "words", "default": "", "word_list": "words.txt", "alphabet": "АДЯ"}]}"#;
        for (name, text) in [("game.json", package), ("words.txt", "да\nад\n"), ("own.txt", "яд\n")] {
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        let program = Program::open(folder.path().join("game.json")).unwrap();
        let own = folder.path().join("own.txt").display().to_string();
        for (list, first) in [("", 'Д'), (&own, 'Я')] {
            let options = Options::default().with_setting("words", list);
            let mut calculator = program.load(&Engine::Builtin, &options).unwrap();
            assert_eq!(tap_all(&mut calculator, "В/О С/П").trim(), format!("{}.", u32::from(first)));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 100, ..ProptestConfig::default() })]

        #[test]
        fn the_paths_are_the_words(words in prop::collection::btree_set("[A-D]{1,5}", 1..60)) {
            let words: Vec<String> = words.into_iter().collect();
            prop_assert_eq!(words_of(&latin(&words.join("\n")).unwrap(), ROOT, ""), words);
        }
    }
}
