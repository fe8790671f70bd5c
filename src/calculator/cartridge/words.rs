//! The writable words. Clones share them, and a store copies only the chunk that it changes and that chunk's shelf.

use std::sync::Arc;

use super::contents::Block;
use crate::machine::Number;

const CHUNK: usize = 256;
/// In chunks. Python's heap has thousands, and a clone should not have to count them all.
const SHELF: usize = 64;

type Chunk = Arc<[Number; CHUNK]>;
type Shelf = Arc<[Chunk; SHELF]>;

/// Every writable block, end to end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Words {
    layout: Arc<Layout>,
    shelves: Vec<Shelf>,
}

#[derive(Debug, PartialEq, Eq)]
struct Layout {
    /// Where each block starts. A constant block takes no room.
    starts: Vec<usize>,
    /// In whole chunks.
    length: usize,
    /// The words as they were declared.
    first: Vec<Shelf>,
}

impl Words {
    pub fn new(blocks: &[Block]) -> Self {
        let mut starts = Vec::new();
        let mut all = Vec::new();
        for block in blocks {
            starts.push(all.len());
            if block.writable {
                all.extend_from_slice(&block.words);
            }
        }
        all.resize(all.len().next_multiple_of(CHUNK), Number::ZERO);
        let zeros: Chunk = Arc::new([Number::ZERO; CHUNK]);
        let share = |chunk: Option<&[Number; CHUNK]>| match chunk {
            Some(chunk) if *chunk != *zeros => Arc::new(*chunk),
            _ => Arc::clone(&zeros),
        };
        let shelve = |chunks: &[[Number; CHUNK]]| Arc::new(std::array::from_fn(|chunk| share(chunks.get(chunk))));
        let shelves: Vec<Shelf> = all.as_chunks().0.chunks(SHELF).map(shelve).collect();
        Self { layout: Arc::new(Layout { starts, length: all.len(), first: shelves.clone() }), shelves }
    }

    #[inline]
    pub fn get(&self, block: usize, index: usize) -> Number {
        let at = self.layout.starts[block] + index;
        self.shelves[at / CHUNK / SHELF][at / CHUNK % SHELF][at % CHUNK]
    }

    pub fn set(&mut self, block: usize, index: usize, number: Number) {
        if self.get(block, index) != number {
            self.put(self.layout.starts[block] + index, number);
        }
    }

    /// Writes at a position that [`Self::differences`] gave, or gives `None` if there is no such position.
    pub fn put(&mut self, at: usize, number: Number) -> Option<()> {
        let shelf = self.shelves.get_mut(at / CHUNK / SHELF).filter(|_| at < self.layout.length)?;
        Arc::make_mut(&mut Arc::make_mut(shelf)[at / CHUNK % SHELF])[at % CHUNK] = number;
        Some(())
    }

    pub fn as_declared(&self) -> Self {
        Self { layout: Arc::clone(&self.layout), shelves: self.layout.first.clone() }
    }

    /// The positions at which these words differ from another's of the same cartridge, and what is there.
    pub fn differences(&self, other: &Self) -> (Vec<usize>, Vec<Number>) {
        let differing = self.chunks_not_shared_with(other).flat_map(|(start, ours, theirs)| {
            (0..CHUNK).filter(|&at| ours[at] != theirs[at]).map(move |at| (start + at, ours[at]))
        });
        differing.unzip()
    }

    /// Runs of words that hold all that differs from what was declared, each with its position.
    pub fn written(&self) -> Vec<(usize, Vec<Number>)> {
        let run = |(start, ours, theirs): (usize, &Chunk, &Chunk)| {
            let differs = |at: &usize| ours[*at] != theirs[*at];
            let (first, last) = ((0..CHUNK).find(differs)?, (0..CHUNK).rfind(differs)?);
            Some((start + first, ours[first..=last].to_vec()))
        };
        self.chunks_not_shared_with(&self.as_declared()).filter_map(run).collect()
    }

    /// Each with the position of its first word.
    pub fn chunks_not_shared_with<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (usize, &'a Chunk, &'a Chunk)> {
        let shelves = self.shelves.iter().zip(&other.shelves).enumerate();
        shelves.filter(|(_, (ours, theirs))| !Arc::ptr_eq(ours, theirs)).flat_map(|(shelf, (ours, theirs))| {
            let unshared = (0..SHELF).filter(|&chunk| !Arc::ptr_eq(&ours[chunk], &theirs[chunk]));
            unshared.map(move |chunk| ((shelf * SHELF + chunk) * CHUNK, &ours[chunk], &theirs[chunk]))
        })
    }
}
