//! Just enough of Java's serialisation for objects that write their own fields. No class is ever looked up.

use crate::machine::{Text, text};

pub const MAGIC: [u8; 4] = [0xAC, 0xED, 0x00, 0x05];

const NULL: u8 = 0x70;
const REFERENCE: u8 = 0x71;
const CLASS: u8 = 0x72;
const OBJECT: u8 = 0x73;
const SHORT_BLOCK: u8 = 0x77;
const END: u8 = 0x78;
const LONG_BLOCK: u8 = 0x7A;
/// After a class's name: its serial version, "externalizable, in blocks", no fields, no notes and no superclass.
const CLASS_TAIL: [u8; 13] = [0, 0, 0, 0, 0, 0, 0, 1, 0x0C, 0, 0, END, NULL];
/// Classes and objects are numbered from here, in the order they appear.
const FIRST_HANDLE: u32 = 0x7E_0000;
/// Java cuts longer data into several blocks.
const BLOCK_LIMIT: usize = 1024;

/// Bytes that are read from the front, and that know their offset for the sake of errors.
pub struct Cursor<'a> {
    bytes: &'a [u8],
    pub offset: usize,
}

impl<'a> Cursor<'a> {
    pub const fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, offset: 0 }
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8], Text> {
        let taken = self.bytes[self.offset..].get(..count).ok_or_else(|| text!("it is cut short", "он обрывается"))?;
        self.offset += count;
        Ok(taken)
    }

    /// An unsigned big-endian number of up to four bytes.
    pub fn number(&mut self, width: usize) -> Result<u32, Text> {
        Ok(self.take(width)?.iter().fold(0, |number, &byte| (number << 8) | u32::from(byte)))
    }

    pub fn string(&mut self) -> Result<&'a [u8], Text> {
        let length = self.number(2)?;
        self.take(length as usize)
    }

    pub const fn is_at_end(&self) -> bool {
        self.offset == self.bytes.len()
    }

    fn skip(&mut self, tag: u8) -> bool {
        let found = self.bytes.get(self.offset) == Some(&tag);
        self.offset += usize::from(found);
        found
    }

    pub fn expect(&mut self, expected: &[u8]) -> Result<(), Text> {
        let offset = self.offset;
        if self.take(expected.len())? == expected {
            return Ok(());
        }
        Err(text!("there is unexpected data at byte {offset}", "в байте {offset} неожиданные данные"))
    }

    /// Enters an object of this class. Gives `false` if a null stands in its place.
    pub fn open(&mut self, class: &str) -> Result<bool, Text> {
        if self.skip(NULL) {
            return Ok(false);
        }
        self.expect(&[OBJECT])?;
        if self.skip(REFERENCE) {
            self.take(4)?;
            return Ok(true);
        }
        self.expect(&[CLASS])?;
        if self.string()? != class.as_bytes() {
            return Err(text!("it holds another program's objects", "в нём объекты другой программы"));
        }
        self.expect(&CLASS_TAIL).map(|()| true)
    }

    /// The data blocks that come next, joined.
    pub fn data(&mut self) -> Result<Vec<u8>, Text> {
        let mut data = Vec::new();
        while let Some((_, width)) = [(SHORT_BLOCK, 1), (LONG_BLOCK, 4)].into_iter().find(|&(tag, _)| self.skip(tag)) {
            let length = self.number(width)?;
            data.extend(self.take(length as usize)?);
        }
        Ok(data)
    }

    pub fn close(&mut self) -> Result<(), Text> {
        self.expect(&[END])
    }
}

pub struct Writer {
    pub bytes: Vec<u8>,
    /// What each handle stands for: a class, or `None` for an object.
    handles: Vec<Option<&'static str>>,
}

impl Writer {
    pub fn new() -> Self {
        Self { bytes: MAGIC.to_vec(), handles: Vec::new() }
    }

    pub fn open(&mut self, class: &'static str) {
        self.bytes.push(OBJECT);
        if let Some(handle) = self.handles.iter().position(|&known| known == Some(class)) {
            self.bytes.push(REFERENCE);
            self.bytes.extend((FIRST_HANDLE + handle as u32).to_be_bytes());
        } else {
            self.bytes.push(CLASS);
            self.bytes.extend(encode_string(class));
            self.bytes.extend(CLASS_TAIL);
            self.handles.push(Some(class));
        }
        self.handles.push(None);
    }

    pub fn data(&mut self, data: &[u8]) {
        for block in data.chunks(BLOCK_LIMIT) {
            match u8::try_from(block.len()) {
                Ok(length) => self.bytes.extend([SHORT_BLOCK, length]),
                Err(_) => self.bytes.extend([LONG_BLOCK].into_iter().chain((block.len() as u32).to_be_bytes())),
            }
            self.bytes.extend(block);
        }
    }

    pub fn close(&mut self) {
        self.bytes.push(END);
    }
}

/// A length, then modified UTF-8: each UTF-16 unit is encoded by itself, and NUL takes two bytes.
pub fn encode_string(text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    for unit in text.encode_utf16().take(usize::from(u16::MAX) / 3) {
        let tail = |shift: u16| 0x80 | ((unit >> shift) as u8 & 0x3F);
        match unit {
            1..0x80 => bytes.push(unit as u8),
            0..0x800 => bytes.extend([0xC0 | (unit >> 6) as u8, tail(0)]),
            _ => bytes.extend([0xE0 | (unit >> 12) as u8, tail(6), tail(0)]),
        }
    }
    (bytes.len() as u16).to_be_bytes().into_iter().chain(bytes).collect()
}

pub fn decode_string(bytes: &[u8]) -> String {
    let unit = |sequence: &[u8]| {
        let lead = sequence[0] & (0x7F >> sequence[0].leading_ones().min(7));
        sequence[1..].iter().fold(u16::from(lead), |unit, &byte| (unit << 6) | u16::from(byte & 0x3F))
    };
    String::from_utf16_lossy(&bytes.chunk_by(|_, next| next & 0xC0 == 0x80).map(unit).collect::<Vec<_>>())
}
