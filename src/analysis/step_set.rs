//! A set of the counter's values.

/// One more than the highest value, which is that of the address `FF`.
pub const STEPS: usize = 166;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StepSet([u64; 3]);

impl StepSet {
    pub const EMPTY: Self = Self([0; 3]);

    pub const fn of(step: usize) -> Self {
        let mut set = Self::EMPTY;
        set.insert(step);
        set
    }

    pub const fn insert(&mut self, step: usize) {
        self.0[step / 64] |= 1 << (step % 64);
    }

    pub const fn contains(self, step: usize) -> bool {
        step < STEPS && self.0[step / 64] >> (step % 64) & 1 == 1
    }

    pub const fn union(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1], self.0[2] | other.0[2]])
    }

    pub const fn len(self) -> usize {
        (self.0[0].count_ones() + self.0[1].count_ones() + self.0[2].count_ones()) as usize
    }

    pub const fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The step, if there is just one.
    pub fn only(self) -> Option<usize> {
        self.iter().next().filter(|_| self.len() == 1)
    }

    /// In order.
    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let word = self.0.iter().position(|&bits| bits != 0)?;
            let bit = self.0[word].trailing_zeros() as usize;
            self.0[word] &= !(1 << bit);
            Some(64 * word + bit)
        })
    }
}

impl FromIterator<usize> for StepSet {
    fn from_iter<I: IntoIterator<Item = usize>>(steps: I) -> Self {
        steps.into_iter().map(Self::of).fold(Self::EMPTY, Self::union)
    }
}
