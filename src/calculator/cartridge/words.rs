//! The writable words. Clones share them, and a store copies only the chunk that it changes.

use std::sync::Arc;

use super::contents::Block;
use crate::machine::Number;

const CHUNK: usize = 256;

/// Every writable block, end to end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Words {
    /// Where each block starts. A constant block takes no room.
    starts: Arc<[usize]>,
    chunks: Vec<Arc<[Number; CHUNK]>>,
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
        Self { starts: starts.into(), chunks: all.as_chunks().0.iter().copied().map(Arc::new).collect() }
    }

    pub fn get(&self, block: usize, index: usize) -> Number {
        let at = self.starts[block] + index;
        self.chunks[at / CHUNK][at % CHUNK]
    }

    pub fn set(&mut self, block: usize, index: usize, number: Number) {
        if self.get(block, index) != number {
            let at = self.starts[block] + index;
            Arc::make_mut(&mut self.chunks[at / CHUNK])[at % CHUNK] = number;
        }
    }

    /// The positions at which these words differ from another's of the same cartridge, and what is there.
    pub fn differences(&self, other: &Self) -> (Vec<usize>, Vec<Number>) {
        let chunks = self.chunks.iter().zip(&other.chunks).enumerate();
        let unshared = chunks.filter(|(_, (ours, theirs))| !Arc::ptr_eq(ours, theirs));
        let differing = unshared.flat_map(|(chunk, (ours, theirs))| {
            (0..CHUNK).filter(|&at| ours[at] != theirs[at]).map(move |at| (chunk * CHUNK + at, ours[at]))
        });
        differing.unzip()
    }

    /// Writes at a position that [`Self::differences`] gave, or gives `None` if there is no such position.
    pub fn put(&mut self, at: usize, number: Number) -> Option<()> {
        Arc::make_mut(self.chunks.get_mut(at / CHUNK)?)[at % CHUNK] = number;
        Some(())
    }

    #[cfg(test)]
    pub fn chunks_not_shared_with(&self, other: &Self) -> usize {
        self.chunks.iter().zip(&other.chunks).filter(|(ours, theirs)| !Arc::ptr_eq(ours, theirs)).count()
    }
}
