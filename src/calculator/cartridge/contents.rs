//! The part of a cartridge that running it never changes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::request::{BlockName, Kept, Operation, Request, WordName};
use super::stored_blocks;
use crate::machine::{Model, Number, Place, Text, text};

/// Pages of steps and blocks of words. Calculators share it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cartridge {
    /// The program starts on the first.
    pub pages: Vec<Page>,
    #[serde(with = "stored_blocks")]
    pub blocks: Vec<Block>,
    /// Whether index −1 is a block's last word, as in Python, and not an error.
    pub index_from_end: bool,
    /// The source files that [`Request::file`] counts.
    pub files: Vec<String>,
}

/// As many steps as the calculator holds at once.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Page {
    /// Empty if it has none.
    pub name: String,
    pub code: Vec<u8>,
    /// By the step of their `С/П`.
    pub requests: BTreeMap<usize, Request>,
}

/// A named row of numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Block {
    pub name: String,
    pub writable: bool,
    /// What it holds to begin with.
    pub words: Vec<Number>,
}

impl Cartridge {
    pub const MOST_PAGES: usize = 4_096;
    pub const MOST_BLOCKS: usize = 65_536;
    /// In all its blocks together, and again in what its calls keep.
    pub const MOST_WORDS: usize = 1_000_000;
    pub const MOST_CALLS: usize = 100_000;
    /// An empty block of this name reads as the words that the calls in progress are keeping.
    pub const KEPT: &str = "calls.kept";

    pub(super) fn is_kept(&self, name: BlockName) -> bool {
        matches!(name, BlockName::Fixed(block) if self.blocks[block].words.is_empty() && self.blocks[block].name == Self::KEPT)
    }

    /// The number of the block with this name.
    pub fn block_named(&self, name: &str) -> Option<usize> {
        self.blocks.iter().position(|block| block.name == name)
    }

    /// Whether it is within the limits, fits the model, and names only what it has.
    pub fn check(&self, model: Model) -> Result<(), Text> {
        let words: usize = self.blocks.iter().map(|block| block.words.len()).sum();
        if self.pages.len() > Self::MOST_PAGES || self.blocks.len() > Self::MOST_BLOCKS || words > Self::MOST_WORDS {
            let (pages, blocks, words) = (Self::MOST_PAGES, Self::MOST_BLOCKS, Self::MOST_WORDS);
            return Err(text!(
                "a cartridge holds at most {pages} pages, and {words} words in {blocks} blocks",
                "в картридже не больше {pages} страниц и {words} слов в {blocks} блоках",
            ));
        }
        if self.pages.is_empty() {
            return Err(text!("the cartridge has no pages", "в картридже нет страниц"));
        }
        for (number, page) in self.pages.iter().enumerate() {
            if page.code.len() > model.steps() {
                return Err(text!(
                    "page {number} of the cartridge is too long for an {model}",
                    "страница {number} картриджа слишком длинна для {model}",
                ));
            }
            let is_sound = |request: &Request| request.file < self.files.len() && self.can_serve(request, model);
            if let Some((step, _)) = page.requests.iter().find(|(_, request)| !is_sound(request)) {
                return Err(text!(
                    "the request at step {step} of page {number} names what the cartridge or an {model} does not have",
                    "запрос на шаге {step} страницы {number} называет то, чего нет в картридже или в {model}",
                ));
            }
        }
        Ok(())
    }

    fn can_serve(&self, request: &Request, model: Model) -> bool {
        let has_block = |name: &BlockName| match *name {
            BlockName::Fixed(block) => block < self.blocks.len(),
            BlockName::In(value) => value.exists_on(model),
        };
        let has_word = |name: &WordName| has_block(&name.block) && name.index.exists_on(model);
        let can_keep = |kept: &Kept| match *kept {
            Kept::Register(register) => register < model.registers(),
            Kept::Block(block) => self.blocks.get(block).is_some_and(|block| block.writable),
        };
        let has_place = |place: &Place| place.page < self.pages.len() && place.step < model.steps();
        match &request.operation {
            Operation::Fetch(word) | Operation::Store(word) => has_word(word),
            Operation::Length(block) | Operation::Reset(block) => has_block(block),
            Operation::Goto(place) => has_place(place),
            Operation::Call { to, keeping } => has_place(to) && keeping.iter().all(can_keep),
            Operation::Return => true,
        }
    }
}
