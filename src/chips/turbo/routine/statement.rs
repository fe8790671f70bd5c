//! The small language in which a routine is described, for either back end to translate.
//!
//! Besides its locals, a routine has the chip, the call, the current word, and the last word that it may touch.

/// A whole number of 32 bits. Locals are numbered from 0 in each routine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Local(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Local(Local),
    Constant(u8),
}

#[derive(Clone, Copy, Debug)]
pub enum Base {
    Chip,
    Word,
    Call,
}

/// One byte of memory.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub base: Base,
    pub offset: usize,
}

#[derive(Clone, Copy, Debug)]
pub enum Expression {
    Copy(Operand),
    Load(Place),
    /// The byte at this offset in the tables, plus the index.
    Lookup(usize, Operand),
    Add(Operand, Operand),
    Or(Operand, Operand),
    Xor(Operand, Operand),
    And(Operand, u32),
    ShiftRight(Operand, u32),
    /// The second if the first is not zero, or else the third.
    Select(Operand, Operand, Operand),
}

#[derive(Clone, Copy, Debug)]
pub enum Condition {
    Equal(Operand, u8),
    Unequal(Operand, u8),
    /// No more than so many words may be touched, the current one included.
    WordsAtMost(usize),
}

#[derive(Debug)]
pub enum Statement {
    Set(Local, Expression),
    Store(Place, Operand),
    /// Never reaches its own end: it is left by a break, or leaves the routine.
    Block(Vec<Statement>),
    /// Repeats until a break.
    Loop(Vec<Statement>),
    /// Leaves the innermost block.
    BreakIf(Condition),
    /// Steps over so many words.
    Advance(usize),
    /// Goes on to this command's routine, unless the words have run out or it is a scan. Then it leaves.
    GoTo(Operand),
    /// Returns the current word, with this as the next command's address.
    Leave(Operand),
}
