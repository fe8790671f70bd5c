//! Moves as words, for the command line: `left`, or `play H8 across horn`.

use unicode_normalization::UnicodeNormalization;

use super::Game;
use super::moves::{Move, Word};
use super::offers::{Answer, BLANK, Offer};
use crate::expression::Scalar;
use crate::formats::Action;
use crate::machine::{Language, Text, text};
use crate::package::board::Grid;
use crate::package::word_list::in_alphabet;

impl Game<'_> {
    /// The keys for a line of words. `None` if its first word is none of the package's commands.
    pub fn command(&self, line: &str) -> Option<Result<Vec<Action>, Text>> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let (first, arguments) = words.split_first()?;
        let is_it =
            |command: &Option<String>| command.as_ref().is_some_and(|c| c.to_lowercase() == first.to_lowercase());
        let mut controls = self.program.manifest().companion.all_controls();
        if !controls.any(|control| is_it(&control.command)) {
            return None;
        }
        let view = self.view(Language::English);
        let Some(offer) = view.offers.iter().find(|offer| is_it(&offer.command)) else {
            let usages: Vec<_> = view.offers.iter().filter_map(Offer::usage).collect();
            let offered = if usages.is_empty() { "—".to_owned() } else { usages.join("; ") };
            return Some(Err(text!(
                "`{first}` is not on offer now; there is: {offered}",
                "`{first}` сейчас нельзя; можно: {offered}"
            )));
        };
        let chosen = self.read_arguments(offer, arguments).ok_or_else(|| {
            let usage = offer.usage().unwrap_or_default();
            text!("write it as: {usage}", "пишите так: {usage}")
        });
        Some(chosen.and_then(|chosen| self.keys(&chosen, Language::English)))
    }

    fn read_arguments(&self, offer: &Offer, arguments: &[&str]) -> Option<Move> {
        let mut arguments = arguments.iter().copied();
        let mut square = None;
        let mut word = None;
        if !offer.pad.is_empty() {
            let pressed = [whole(arguments.next()?)?, whole(arguments.next()?)?];
            square = Some(offer.pad.iter().flatten().find(|b| b.square == pressed && !b.label.is_empty())?.square);
        }
        if let Some(spelling) = &offer.spelling {
            let start = self.program.manifest().board.grid.as_ref()?.square_named(arguments.next()?)?;
            let down = match arguments.next()?.to_lowercase().as_str() {
                "across" | "a" | "right" => false,
                "down" | "d" => true,
                _ => return None,
            };
            let tile = |letter| if letter == BLANK { Some(BLANK) } else { in_alphabet(letter, &spelling.alphabet) };
            let letters: String =
                arguments.next()?.nfc().flat_map(char::to_uppercase).map(tile).collect::<Option<_>>()?;
            if letters.ends_with(BLANK) || letters.contains("??") || letters.chars().count() > 128 {
                return None;
            }
            word = Some(Word { start, down, letters });
        }
        let entries = offer.questions.iter().map(|question| arguments.next().unwrap_or(&question.default).to_owned());
        let entries = entries.collect();
        arguments.next().is_none().then_some(Move::Control { control: offer.control, entries, square, word })
    }
}

fn whole(word: &str) -> Option<i32> {
    Scalar(word.trim_end_matches(',').to_owned()).to_whole()
}

impl Offer {
    /// Its command, with what must follow.
    pub(super) fn usage(&self) -> Option<String> {
        let mut words = vec![self.command.clone()?];
        if !self.pad.is_empty() {
            words.push("COLUMN ROW".to_owned());
        }
        if self.spelling.is_some() {
            words.push("SQUARE across|down WORD".to_owned());
        }
        words.extend(self.questions.iter().map(|question| match question.answer {
            Answer::Letters { .. } => "LETTERS".to_owned(),
            _ => question.name.to_uppercase(),
        }));
        Some(words.join(" "))
    }
}

impl Grid {
    /// What the edge calls the column at this offset.
    pub fn column_name(&self, offset: usize) -> String {
        if self.lettered {
            char::from(b'A' + offset as u8).into()
        } else {
            self.columns.number(offset as f64).to_string()
        }
    }

    pub fn row_name(&self, offset: usize) -> String {
        if self.lettered { (offset + 1).to_string() } else { self.rows.number(offset as f64).to_string() }
    }

    /// The column and row of `H8`, or of `3,4` where the columns have no letters.
    fn square_named(&self, name: &str) -> Option<[i32; 2]> {
        let name = name.to_uppercase();
        let separator = if self.lettered { "" } else { "," };
        self.columns.numbers().enumerate().find_map(|(across, column)| {
            let rest = name.strip_prefix(&self.column_name(across))?.strip_prefix(separator)?;
            let (_, row) = self.rows.numbers().enumerate().find(|&(down, _)| self.row_name(down) == rest)?;
            Some([column, row])
        })
    }
}
