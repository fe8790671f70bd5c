//! A running program's variables: as numbers for conditions and boards, and as `repr` spells them for people.

use super::heap::{GLOBALS, Object};
use super::info::{Home, Location};
use super::reader::Reader;
use crate::python::printing::{Format, Style, spell};

/// In characters. What is left out of a longer text is shown as an ellipsis.
const LONGEST_SPELLING: usize = 200;

/// What a Python name stands for. A character is its code, and `True` is 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    /// A list, tuple or string, for [`Reader::item`] and [`Reader::length`].
    List(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Variable<'a> {
    pub name: &'a str,
    /// `None` for what is neither a number nor a sequence, such as a dict.
    pub value: Option<Value>,
    /// As Python shows it.
    pub spelling: String,
}

impl<'a> Reader<'a> {
    /// A constant, a list, or a variable that functions or a package use. Other variables are among the locals.
    pub fn global(&self, name: &str) -> Option<Value> {
        match self.heap() {
            Some(heap) => {
                self.value_of_word(self.global_word(heap.info.globals.iter().position(|known| known == name)?)?)
            }
            None => self.read(*self.info.globals.get(name)?),
        }
    }

    /// In a pause at the start of a statement, the variables whose values are still needed.
    pub fn locals(self) -> impl Iterator<Item = (&'a str, Value)> {
        self.local_homes().filter_map(move |(name, home)| Some((name, self.read(home)?)))
    }

    /// The locals, and then the globals that they do not hide. Functions and what is not set are left out.
    pub fn variables(self) -> Vec<Variable<'a>> {
        let globals = self.global_homes().filter(|(name, _)| self.local_homes().all(|(local, _)| local != *name));
        let variable = |(name, home): (&'a str, Home)| {
            let (number, mut spelling) = (self.number_in(home)?, String::new());
            match self.heap() {
                Some(heap) if heap.object(number).is_some_and(|object| object.class == "Function") => return None,
                Some(_) => self.spell_word(number, &mut spelling)?,
                None => self.spell_value(self.read(home)?, home.style, &mut spelling)?,
            }
            Some(Variable { name, value: self.read(home), spelling: cut_short(spelling) })
        };
        self.local_homes().chain(globals).filter_map(variable).collect()
    }

    pub fn spell_item(&self, list: usize, index: usize) -> Option<String> {
        let mut spelling = String::new();
        match self.heap() {
            Some(heap) => self.spell_word(heap.object_at(list)?.items()?.0.word(index)?, &mut spelling)?,
            None => self.spell_value(self.item(list, index)?, self.info.lists.get(list)?.style, &mut spelling)?,
        }
        Some(cut_short(spelling))
    }

    pub fn length(&self, list: usize) -> Option<usize> {
        match self.heap() {
            Some(heap) => Some(heap.object_at(list)?.items()?.1),
            None => Some(self.info.lists.get(list)?.length),
        }
    }

    pub fn item(&self, list: usize, index: usize) -> Option<Value> {
        if let Some(heap) = self.heap() {
            let (items, _) = heap.object_at(list)?.items().filter(|&(_, length)| index < length)?;
            return self.value_of_word(items.word(index)?);
        }
        let info = self.info.lists.get(list).filter(|info| index < info.length)?;
        let first = info.first_items.get(index).copied();
        let number = match (self.cartridge, info.first_register) {
            _ if info.holds_lists => return Some(Value::List(first? as usize)),
            (Some(cartridge), _) => cartridge.word(list, index)?,
            (None, Some(register)) => *self.memory.registers.get(register + index)?,
            (None, None) => return first.map(Value::Number),
        };
        number.to_whole().map(f64::from).or_else(|| number.to_f64()).map(Value::Number)
    }

    /// The string that a list stands for, if it is one. Of a string in the heap, only the start.
    pub fn text_of(&self, list: usize) -> Option<String> {
        if let Some(heap) = self.heap() {
            return heap.object_at(list)?.text(LONGEST_SPELLING);
        }
        let info = self.info.lists.get(list).filter(|info| info.is_text)?;
        info.first_items.iter().map(|&code| char::from_u32(code as u32)).collect()
    }

    fn local_homes(self) -> impl Iterator<Item = (&'a str, Home)> {
        self.info.statements.get(&self.place()).into_iter().flatten().map(|(name, home)| (name.as_str(), *home))
    }

    fn global_homes(self) -> impl Iterator<Item = (&'a str, Home)> {
        let in_words = self.info.objects.iter().flat_map(|objects| objects.globals.iter().enumerate());
        let in_words = in_words.filter(|(_, name)| !name.is_empty()).filter_map(move |(global, name)| {
            let location = Location::Constant(self.global_word(global)?);
            Some((name.as_str(), Home { location, is_list: false, style: Style::Int }))
        });
        self.info.globals.iter().map(|(name, home)| (name.as_str(), *home)).chain(in_words)
    }

    fn global_word(&self, global: usize) -> Option<f64> {
        self.cartridge?.word(GLOBALS, global)?.to_f64()
    }

    pub(super) fn number_at(&self, location: Location) -> Option<f64> {
        match location {
            Location::Register(register) => self.memory.registers.get(register)?.to_f64(),
            Location::Stack(level) => self.memory.stack.get(level)?.to_f64(),
            Location::Word(block) => self.cartridge?.word(block, 0)?.to_f64(),
            Location::Constant(number) => Some(number),
        }
    }

    fn number_in(&self, home: Home) -> Option<f64> {
        let number = self.number_at(home.location)?;
        match self.heap().and_then(|heap| heap.object(number)) {
            Some(cell) if cell.class == "Cell" => cell.word(0),
            _ => Some(number),
        }
    }

    fn read(&self, home: Home) -> Option<Value> {
        let number = self.number_in(home)?;
        if self.heap().is_some() {
            return self.value_of_word(number);
        }
        Some(if home.is_list { Value::List(number as usize) } else { Value::Number(number) })
    }

    fn value_of_word(&self, word: f64) -> Option<Value> {
        let Some(object) = self.heap()?.object(word) else { return Some(Value::Number(word)) };
        match object.class {
            "Bool" => object.word(0).map(Value::Number),
            "Str" if object.size() == 1 => object.word(0).map(Value::Number),
            "Float" => Some(Value::Number(object.word(0)? * object.word(1)?)),
            "Long" => long_digits(object)?.parse().ok().map(Value::Number),
            _ => object.items().map(|_| Value::List(object.address)),
        }
    }

    fn spell_value(&self, value: Value, style: Style, out: &mut String) -> Option<()> {
        match value {
            Value::Number(code) if style == Style::Character => quote(&char::from_u32(code as u32)?.to_string(), out),
            Value::Number(number) => *out += &spell(number, Format { style, ..Format::default() }, |_| None),
            Value::List(list) if let Some(text) = self.text_of(list) => quote(&text, out),
            Value::List(list) => {
                let info = self.info.lists.get(list)?;
                let is_tuple = info.is_tuple && !info.holds_lists;
                let item = |index, out: &mut String| self.spell_value(self.item(list, index)?, info.style, out);
                spell_items(brackets(is_tuple, info.length), 0..info.length, item, out)?;
            }
        }
        Some(())
    }

    fn spell_word(&self, word: f64, out: &mut String) -> Option<()> {
        let heap = self.heap()?;
        let Some(object) = heap.object(word) else { return self.spell_value(Value::Number(word), Style::Int, out) };
        let is_key = |slots: Object, position: usize| {
            slots.inner(position).is_none_or(|key| key.class != "Missing" && key.address != slots.address)
        };
        match object.class {
            "Missing" => return None,
            "NoneType" => *out += "None",
            "Bool" => self.spell_value(self.value_of_word(word)?, Style::Bool, out)?,
            "Float" if object.word(1)? > 1e99 => *out += if object.word(0)? < 0.0 { "-inf" } else { "inf" },
            "Float" => self.spell_value(self.value_of_word(word)?, Style::Float, out)?,
            "Long" => *out += &long_digits(object)?,
            "Str" => quote(&object.text(LONGEST_SPELLING)?, out),
            "List" | "Tuple" => {
                let (slots, length) = object.items()?;
                let item = |position, out: &mut String| self.spell_word(slots.word(position)?, out);
                spell_items(brackets(object.class == "Tuple", length), 0..length, item, out)?;
            }
            "Set" | "FrozenSet" if object.word(0)? == 0.0 => *out += "set()",
            "Set" | "FrozenSet" => {
                let slots = object.inner(1)?;
                let keys = (0..slots.size()).filter(|&position| is_key(slots, position));
                spell_items(["{", "}"], keys, |position, out| self.spell_word(slots.word(position)?, out), out)?;
            }
            "Dict" | "DefaultDict" | "Counter" => {
                let slots = object.inner(1)?;
                let keys =
                    (0..slots.size().min(object.word(2)? as usize)).step_by(3).filter(|&place| is_key(slots, place));
                let entry = |place, out: &mut String| {
                    self.spell_word(slots.word(place)?, out)?;
                    *out += ": ";
                    self.spell_word(slots.word(place + 1)?, out)
                };
                spell_items(["{", "}"], keys, entry, out)?;
            }
            "Range" => spell_items(["range(", ")"], 0..3, |field, out| self.spell_word(object.word(field)?, out), out)?,
            other => *out += &format!("<{}>", other.to_lowercase()),
        }
        Some(())
    }
}

fn cut_short(mut spelling: String) -> String {
    if let Some((end, _)) = spelling.char_indices().nth(LONGEST_SPELLING) {
        spelling.replace_range(end.., "…");
    }
    spelling
}

const fn brackets(is_tuple: bool, length: usize) -> [&'static str; 2] {
    match (is_tuple, length) {
        (true, 1) => ["(", ",)"],
        (true, _) => ["(", ")"],
        (false, _) => ["[", "]"],
    }
}

/// It stops once there is too much to show, which also ends a list that holds itself.
fn spell_items(
    [opening, closing]: [&str; 2],
    positions: impl Iterator<Item = usize>,
    item: impl Fn(usize, &mut String) -> Option<()>,
    out: &mut String,
) -> Option<()> {
    *out += opening;
    for (count, position) in positions.enumerate() {
        if out.chars().count() > LONGEST_SPELLING {
            return Some(());
        }
        *out += if count > 0 { ", " } else { "" };
        item(position, out)?;
    }
    *out += closing;
    Some(())
}

fn quote(text: &str, out: &mut String) {
    let mark = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    out.push(mark);
    for letter in text.chars() {
        match letter {
            '\\' | '\n' | '\r' | '\t' => out.extend(letter.escape_default()),
            _ if letter == mark => out.extend(['\\', mark]),
            _ if letter.is_control() => *out += &format!("\\x{:02x}", u32::from(letter)),
            _ => out.push(letter),
        }
    }
    out.push(mark);
}

/// Its leading digits, if it has too many to show.
fn long_digits(long: Object) -> Option<String> {
    let mut limbs =
        (0..long.size().min(long.word(1)? as usize)).rev().take(LONGEST_SPELLING).map(|limb| long.word(2 + limb));
    let head = (long.word(0)? * limbs.next()??).to_string();
    limbs.try_fold(head, |digits, limb| Some(format!("{digits}{:04}", limb?)))
}
