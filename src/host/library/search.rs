//! Finds programs by words in either alphabet, whatever their case and endings.

use unicode_normalization::UnicodeNormalization;

/// Spellings that sound alike, longest first, and what each is compared as.
const ALIKE: [(&str, &str); 17] = [
    ("shch", "š"),
    ("sch", "š"),
    ("sh", "š"),
    ("ch", "č"),
    ("zh", "ž"),
    ("kh", "h"),
    ("ts", "c"),
    ("tz", "c"),
    ("ck", "k"),
    ("yo", "e"),
    ("jo", "e"),
    ("c", "k"),
    ("q", "k"),
    ("x", "ks"),
    ("w", "v"),
    ("j", "i"),
    ("y", "i"),
];
/// The letters from `а` to `я`.
const LATIN: [&str; 32] = [
    "a", "b", "v", "g", "d", "e", "zh", "z", "i", "y", "k", "l", "m", "n", "o", "p", "r", "s", "t", "u", "f", "kh",
    "ts", "ch", "sh", "sh", "", "y", "", "e", "yu", "ya",
];
/// Those that do not end in a vowel, or have a consonant in them.
const ENDINGS: [&str; 16] =
    ["ami", "imi", "ogo", "ego", "omu", "emu", "ing", "am", "ah", "ih", "im", "om", "em", "ov", "ev", "s"];
const SHORTEST_STEM: usize = 3;

/// A program's words, ready to be compared.
#[derive(Clone, Debug, Default)]
pub struct Keywords {
    /// Each word has a space before it, and the last has one after it too.
    title: String,
    rest: String,
}

impl Keywords {
    pub fn new(title: &[&str], rest: &[&str]) -> Self {
        let spaced = |texts: &[&str]| {
            texts.iter().flat_map(|text| words(text)).fold(" ".to_owned(), |all, word| all + &word + " ")
        };
        Self { title: spaced(title), rest: spaced(rest) }
    }
}

pub struct Query(Vec<Word>);

/// What is looked for, from the best match to the worst.
struct Word {
    whole: String,
    start: String,
    stem: String,
}

impl Query {
    pub fn new(text: &str) -> Self {
        let word = |word: String| Word {
            whole: format!(" {word} "),
            start: format!(" {word}"),
            stem: format!(" {}", stem(&word)),
        };
        Self(words(text).into_iter().map(word).collect())
    }

    /// Lower for a better match. Nothing unless every word is found.
    pub fn rank(&self, known: &Keywords) -> Option<usize> {
        let rank = |Word { whole, start, stem }: &Word| {
            let part = if start.len() > SHORTEST_STEM + 1 { &start[1..] } else { start };
            let tries = [(&known.title, &**whole), (&known.title, start), (&known.title, stem), (&known.title, part)];
            tries
                .into_iter()
                .chain([(&known.rest, &**start), (&known.rest, stem)])
                .position(|(text, word)| text.contains(word))
        };
        self.0.iter().map(rank).sum()
    }
}

/// The words in Latin letters, spelled one way for each sound: «Лунолёт», `lunolet` and `Lunolyot` are all alike.
fn words(text: &str) -> Vec<String> {
    let mut latin = String::new();
    // Decomposing takes the dots off `ё`, and the breve off `й`.
    for letter in text.nfkd().flat_map(char::to_lowercase) {
        match letter {
            'а'..='я' => latin.push_str(LATIN[letter as usize - 'а' as usize]),
            '\u{300}'..='\u{36F}' | '\'' | '’' | '\u{AD}' | '\u{200B}' | '\u{FEFF}' => {}
            _ => latin.push(letter),
        }
    }
    latin.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).map(sounded).collect()
}

fn sounded(mut word: &str) -> String {
    let mut sounds = String::new();
    while let Some(first) = word.chars().next() {
        let own = &word[..first.len_utf8()];
        let (spelling, sound) =
            ALIKE.into_iter().find(|(spelling, _)| word.starts_with(spelling)).unwrap_or((own, own));
        if first.is_numeric() || !sounds.ends_with(sound) {
            sounds.push_str(sound);
        }
        word = &word[spelling.len()..];
    }
    sounds
}

fn stem(word: &str) -> &str {
    let is_long_enough = |stem: &&str| stem.chars().count() >= SHORTEST_STEM;
    let mut stem = ENDINGS.iter().filter_map(|ending| word.strip_suffix(ending)).find(is_long_enough).unwrap_or(word);
    while let Some(shorter) = stem.strip_suffix(['a', 'e', 'i', 'o', 'u']).filter(is_long_enough) {
        stem = shorter;
    }
    // An adjective finds its noun: «шахматный», «пиратский».
    let noun = ["n", "sk"].iter().find_map(|suffix| stem.strip_suffix(suffix)).filter(|_| stem != word);
    noun.filter(|noun| noun.chars().count() > SHORTEST_STEM + 1).unwrap_or(stem)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rank(query: &str, title: &str) -> Option<usize> {
        Query::new(query).rank(&Keywords::new(&[title], &["М. Пухов", "Симуляторы"]))
    }

    #[test]
    fn alphabets_case_endings_and_yo_make_no_difference() {
        for query in
            ["лунол", "lunolet", "LUNOLYOT", "луна", "лунолеты", "Луноле\u{308}т 1", "пухова", "pukhov", "симулятор"]
        {
            assert!(rank(query, "Лунолёт-1").is_some(), "{query}");
        }
        for (query, title) in
            [("ковбой", "Cowboy"), ("ohota lisy", "Охота на лис"), ("шахматный", "Shakhmaty"), ("foxes", "Fox hunt")]
        {
            assert!(rank(query, title).is_some(), "{query}");
        }
        for query in ["марс", "лунолёт 2", "ёт"] {
            assert_eq!(rank(query, "Лунолёт-1"), None, "{query}");
        }
    }

    #[test]
    fn the_very_word_comes_before_its_kin() {
        let ranks = ["Луна", "Лунатик", "Посадка на Луну", "Прилуняемся"].map(|title| rank("луна", title));
        assert_eq!(ranks, [Some(0), Some(1), Some(2), None]);
    }
}
