//! The objects that are there before the program starts. They follow the heap's free words, and are never collected.

use std::collections::{BTreeSet, HashMap};

use super::library::LIBRARY;
use crate::python::debug::HANDLE_SCALE;

/// The first static object's address. It is round, so that the commonest handle takes few steps to type.
pub const HEAP_WORDS: usize = 900_000;
/// Each string of one character below this code has an object, where the library can work out its address.
pub const SHARED_CHARACTERS: u32 = 128;
const LIMB: u64 = 10_000;

#[derive(Default)]
pub struct Statics {
    pub words: Vec<f64>,
    /// The kinds of object that the program can hold.
    pub kinds: BTreeSet<usize>,
    known: HashMap<(usize, Vec<u64>), f64>,
}

impl Statics {
    pub fn new() -> Self {
        let mut statics = Self::default();
        statics.kinds.insert(LIBRARY.class("Int"));
        statics.missing();
        for code in 0..SHARED_CHARACTERS {
            statics.object("Str", vec![code.into()]);
        }
        statics
    }

    /// Gives its handle. Equal objects are one.
    pub fn object(&mut self, class: &str, words: Vec<f64>) -> f64 {
        let key = (LIBRARY.class(class), words.iter().map(|word| word.to_bits()).collect());
        if let Some(&handle) = self.known.get(&key) {
            return handle;
        }
        let handle = self.distinct_object(class, words);
        self.known.insert(key, handle);
        handle
    }

    pub fn distinct_object(&mut self, class: &str, words: Vec<f64>) -> f64 {
        let (kind, address) = (LIBRARY.class(class), HEAP_WORDS + self.words.len());
        self.kinds.insert(kind);
        self.words.extend([kind as f64 * -HANDLE_SCALE, words.len() as f64]);
        self.words.extend(words);
        address as f64 * HANDLE_SCALE
    }

    pub fn field_mut(&mut self, handle: f64, field: &str) -> &mut f64 {
        &mut self.words[(handle / HANDLE_SCALE) as usize - HEAP_WORDS + 2 + LIBRARY.fields[field]]
    }

    /// Stands for no value: in a variable that is not set, and after an iterator's last item.
    pub fn missing(&mut self) -> f64 {
        self.object("Missing", Vec::new())
    }

    pub fn none(&mut self) -> f64 {
        self.object("NoneType", Vec::new())
    }

    pub fn boolean(&mut self, truth: bool) -> f64 {
        self.object("Bool", vec![u8::from(truth).into()])
    }

    pub fn text(&mut self, text: &str) -> f64 {
        self.object("Str", text.chars().map(|letter| u32::from(letter).into()).collect())
    }

    pub fn float(&mut self, value: f64) -> f64 {
        self.object("Float", vec![if value < 0.0 { -1.0 } else { 1.0 }, value.abs()])
    }

    /// From a literal in any base.
    pub fn whole(&mut self, literal: &str, sign: f64) -> f64 {
        let literal = literal.to_lowercase();
        let prefixed = [("0x", 16), ("0o", 8), ("0b", 2)].into_iter().find(|(prefix, _)| literal.starts_with(prefix));
        let (prefix, base) = prefixed.unwrap_or(("", 10));
        let mut limbs = vec![0];
        for digit in literal[prefix.len()..].chars().filter_map(|letter| letter.to_digit(base)) {
            let mut carry = u64::from(digit);
            for limb in &mut limbs {
                carry += *limb * u64::from(base);
                (*limb, carry) = (carry % LIMB, carry / LIMB);
            }
            if carry > 0 {
                limbs.push(carry);
            }
        }
        if limbs.len() <= 2 {
            return sign * limbs.iter().rfold(0, |whole, limb| whole * LIMB + limb) as f64 + 0.0;
        }
        let fields = [sign, limbs.len() as f64];
        self.object("Long", fields.into_iter().chain(limbs.into_iter().map(|limb| limb as f64)).collect())
    }
}
