//! Carries out one request on a calculator that has stopped for it.

use super::contents::{Block, Cartridge};
use super::inserted::Inserted;
use super::request::{BlockName, Kept, Operation, Value, WordName};
use super::sheet::Sheet;
use super::words::Words;
use crate::calculator::core::Core;
use crate::machine::{Address, Number, Place, StackRegister, Text, text};

impl Inserted {
    /// Gives whether X has changed. A failure changes nothing.
    pub(super) fn serve(&mut self, core: &mut Core, step: usize) -> Result<bool, Text> {
        let contents = &*self.contents;
        let operation = self.sheets[self.page].operation(step).expect("the task names a request");
        match *operation {
            Operation::Fetch(name) if contents.is_kept(name.block) => {
                let index = read(core, name.index);
                let word = index.ok().and_then(|index| self.kept.get(usize::try_from(index).ok()?));
                let word = *word.ok_or_else(|| out_of_range(Cartridge::KEPT, index, self.kept.len()))?;
                replace_on_stack(core, name.stack_depth(), word);
                return Ok(true);
            }
            Operation::Fetch(name) => {
                let (block, index) = find_word(contents, core, name)?;
                let declared = &contents.blocks[block];
                let word = if declared.writable { self.words.get(block, index) } else { declared.words[index] };
                replace_on_stack(core, name.stack_depth(), word);
                return Ok(true);
            }
            Operation::Length(name) => {
                let block = &contents.blocks[find_block(contents, core, name)?];
                let length = if contents.is_kept(name) { self.kept.len() } else { block.words.len() };
                replace_on_stack(core, name.stack_depth(), Number::from_whole(length as i32).unwrap_or_default());
                return Ok(true);
            }
            Operation::Store(name) => {
                let (block, index) = find_word(contents, core, name)?;
                require_writable(&contents.blocks[block])?;
                self.words.set(block, index, core.stack(StackRegister::ALL[name.stack_depth()]));
            }
            Operation::Reset(name) => {
                let block = find_block(contents, core, name)?;
                require_writable(&contents.blocks[block])?;
                fill(&mut self.words, block, &contents.blocks[block].words);
            }
            Operation::Goto(place) => self.go_to(core, place),
            Operation::Call { to, ref keeping } => {
                let needed: usize = keeping.iter().map(|&kept| size(contents, kept)).sum();
                if self.calls.len() == Cartridge::MOST_CALLS || self.kept.len() + needed > Cartridge::MOST_WORDS {
                    let depth = self.calls.len();
                    return Err(text!(
                        "the call stack is full, with {depth} calls in progress",
                        "стек вызовов полон: незавершённых вызовов {depth}",
                    ));
                }
                for &kept in keeping {
                    match kept {
                        Kept::Register(register) => self.kept.push(core.register(register)),
                        Kept::Block(block) => {
                            self.kept.extend((0..size(contents, kept)).map(|index| self.words.get(block, index)));
                        }
                    }
                }
                self.calls.push(Place { page: self.page, step });
                self.go_to(core, to);
            }
            Operation::Return => {
                let no_call = || text!("there is no call to return from", "нет вызова, из которого можно вернуться");
                let call = self.calls.pop().ok_or_else(no_call)?;
                for &kept in kept_by(&self.sheets, call).unwrap_or_default().iter().rev() {
                    let start = self.kept.len() - size(contents, kept);
                    match kept {
                        Kept::Register(register) => core.set_register(register, self.kept[start]),
                        Kept::Block(block) => fill(&mut self.words, block, &self.kept[start..]),
                    }
                    self.kept.truncate(start);
                }
                self.go_to(core, Place { step: call.step + 1, ..call });
            }
        }
        Ok(false)
    }

    pub(in crate::calculator) fn go_to(&mut self, core: &mut Core, place: Place) {
        if place.page != self.page {
            self.page = place.page;
            core.set_program(&self.sheets[place.page].cells);
        }
        core.set_counter(Address::of_step(place.step));
    }
}

/// What the call at a place keeps, or `None` if there is no call there.
pub(super) fn kept_by(sheets: &[Sheet], call: Place) -> Option<&[Kept]> {
    match sheets.get(call.page)?.operation(call.step)? {
        Operation::Call { keeping, .. } => Some(keeping),
        _ => None,
    }
}

pub(super) fn size(contents: &Cartridge, kept: Kept) -> usize {
    match kept {
        Kept::Register(_) => 1,
        Kept::Block(block) => contents.blocks[block].words.len(),
    }
}

pub(super) fn fill(words: &mut Words, block: usize, numbers: &[Number]) {
    for (index, &number) in numbers.iter().enumerate() {
        words.set(block, index, number);
    }
}

/// Takes `taken` numbers off the stack and pushes one. As after `+`, T stays when the stack drops.
#[inline(always)]
fn replace_on_stack(core: &mut Core, taken: usize, number: Number) {
    use StackRegister::{T, X, Y, Z};
    let moves: &[_] = match taken {
        0 => &[(Z, T), (Y, Z), (X, Y)],
        1 => &[],
        _ => &[(Z, Y), (T, Z)],
    };
    for &(from, to) in moves {
        core.set_stack(to, core.stack(from));
    }
    core.set_stack(X, number);
}

/// The whole number, or else what was there, for a message.
#[inline(always)]
fn read(core: &Core, value: Value) -> Result<i32, Number> {
    let number = match value {
        Value::Fixed(whole) => return Ok(whole),
        Value::X => core.stack(StackRegister::X),
        Value::Y => core.stack(StackRegister::Y),
        Value::Register(register) => core.register(register),
    };
    number.to_whole().ok_or(number)
}

fn spelled(read: Result<i32, Number>) -> String {
    read.map_or_else(Number::to_plain_string, |whole| whole.to_string())
}

#[inline(always)]
fn find_block(contents: &Cartridge, core: &Core, name: BlockName) -> Result<usize, Text> {
    let number = match name {
        BlockName::Fixed(block) => return Ok(block),
        BlockName::In(value) => read(core, value),
    };
    match number.map(usize::try_from) {
        Ok(Ok(block)) if block < contents.blocks.len() => Ok(block),
        _ => {
            let number = spelled(number);
            Err(text!("there is no block number {number}", "нет блока с номером {number}"))
        }
    }
}

#[inline(always)]
fn find_word(contents: &Cartridge, core: &Core, name: WordName) -> Result<(usize, usize), Text> {
    let block = find_block(contents, core, name.block)?;
    let length = contents.blocks[block].words.len();
    let written = read(core, name.index);
    let index = written.map(|index| if index < 0 && contents.index_from_end { index + length as i32 } else { index });
    match index.map(usize::try_from) {
        Ok(Ok(index)) if index < length => Ok((block, index)),
        _ => Err(out_of_range(&contents.blocks[block].name, written, length)),
    }
}

fn out_of_range(name: &str, index: Result<i32, Number>, length: usize) -> Text {
    let index = spelled(index);
    text!(
        "index {index} is out of range for `{name}`, whose length is {length}",
        "индекс {index} вне блока `{name}`, длина которого {length}",
    )
}

fn require_writable(block: &Block) -> Result<(), Text> {
    let name = &block.name;
    if block.writable {
        Ok(())
    } else {
        Err(text!("`{name}` is constant", "блок `{name}` нельзя изменять"))
    }
}
