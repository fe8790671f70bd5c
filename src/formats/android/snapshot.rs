//! The Android app's snapshot: every nibble of its five chips, which shift the ring along where ours stands still.

use super::java::{self, Cursor, Writer};
use crate::calculator::{Calculator, Engine};
use crate::chips::board::{Board, Inputs};
use crate::chips::driver::{IDLE, IDLE_AFTER_F};
use crate::chips::ik13::{DIGITS, Ik13};
use crate::chips::layout::{MARKER_WORD, STACK_LANE};
use crate::chips::rom::Rom;
use crate::chips::{TICKS, Word};
use crate::diagnostic::printable;
use crate::machine::{Activity, Angle, Cycles, Model, Text, text};

const EMULATOR: &str = "com.cax.pmk.emulator.Emulator";
const PROCESSOR: &str = "com.cax.pmk.emulator.MCU";
const MEMORY: &str = "com.cax.pmk.emulator.Memory";
const VERSION: u32 = 1;
/// The speed setting that runs as fast as the real machine.
const REAL_SPEED: u32 = 1;
const MEMORY_WORDS: usize = 6;
const MARKER_NIBBLES: usize = 9;
/// The app saves at one point of the ring's turn, so we do too: with the marker this many words ahead of ИК1302,
/// and the memories at this position.
const SAVED_MARKER_ENTRY: usize = 5;
const SAVED_POSITION: usize = 84;
const NAME_LIMIT: usize = 200;

#[derive(Clone, Debug)]
pub struct Snapshot {
    /// A title, or the stem of the path that it was saved under.
    pub title: Option<String>,
    pub board: Board,
    angle: Angle,
}

pub fn is_snapshot(bytes: &[u8]) -> bool {
    bytes.starts_with(&java::MAGIC)
}

impl Snapshot {
    pub fn read(bytes: &[u8]) -> Result<Self, Text> {
        use crate::machine::Language::Russian;
        Self::parse(bytes).map_err(|why| {
            let russian = format!("не удалось прочитать снимок Android-приложения: {}", why.get(Russian));
            Text::new(format!("cannot read this snapshot of the Android app: {why}"), russian)
        })
    }

    fn parse(bytes: &[u8]) -> Result<Self, Text> {
        let mut stream = Cursor::new(bytes);
        stream.expect(&java::MAGIC)?;
        stream.open(EMULATOR)?;
        let head = stream.data()?;
        let mut head = Cursor::new(&head);
        let version = head.number(4)?;
        if version != VERSION {
            return Err(text!(
                "it is of version {version}, and only version {VERSION} is known",
                "у него версия {version}, а известна только версия {VERSION}",
            ));
        }
        let title = title_from(&java::decode_string(head.string()?));
        let mut processors = Vec::new();
        for _ in 0..3 {
            processors.push(record(&mut stream, PROCESSOR, read_processor)?);
        }
        let (first, second) = (record(&mut stream, MEMORY, read_memory)?, record(&mut stream, MEMORY, read_memory)?);
        let tail = stream.data()?;
        stream.close()?;
        let mut tail = Cursor::new(&tail);
        let (angle, mode) = (tail.number(4)?, tail.number(4)?);
        let angle = Angle::ALL.into_iter().find(|known| u32::from(known.matrix().0) == angle);
        let angle = angle
            .ok_or_else(|| text!("its angle switch is in no position", "положение переключателя углов неверно"))?;
        let model = [Model::Mk61, Model::Mk54].get(mode as usize >> 8).copied();
        let mut board = Board::power_on(model.ok_or_else(|| text!("its model is unknown", "модель неизвестна"))?);

        let missing = || text!("a chip is missing", "не хватает микросхемы");
        let mut held = Vec::new();
        for (index, processor) in processors.into_iter().enumerate().take(board.processors()) {
            let (chip, word) = processor.ok_or_else(missing)?;
            board.chips[index] = chip;
            held.push(word);
        }
        // In the order in which ИК1302 will meet them.
        let mut entries = vec![held.remove(0)];
        entries.extend(second.ok_or_else(missing)?.into_iter().chain(first.ok_or_else(missing)?));
        entries.extend(held.into_iter().rev());
        place_ring(&mut board, &entries)?;
        Ok(Self { title, board, angle })
    }

    pub fn resume(&self, engine: &Engine) -> Result<Calculator, Text> {
        if [IDLE, IDLE_AFTER_F].contains(&self.board.chips[0].command_address()) {
            Calculator::from_idle_board(&self.board, self.angle, engine)
        } else {
            Calculator::from_running_board(&self.board, self.angle, engine)
        }
    }
}

fn title_from(name: &str) -> Option<String> {
    let stem = match name.starts_with('/') {
        true => std::path::Path::new(name).file_stem()?.to_str()?,
        false => name,
    };
    Some(printable(stem).trim().chars().take(NAME_LIMIT).collect()).filter(|title: &String| !title.is_empty())
}

/// Turns the ring so that the marker lies where a cold start puts it, and sets the clock to match.
fn place_ring(board: &mut Board, entries: &[Word]) -> Result<(), Text> {
    let words = entries.len();
    let is_marker = |&entry: &usize| (0..MARKER_NIBBLES).all(|n| entries[entry][3 * n + STACK_LANE] == 0xF);
    let marker = std::iter::once(SAVED_MARKER_ENTRY).chain(0..words).find(is_marker).ok_or_else(|| {
        text!("the calculator in it had not finished switching on", "калькулятор в нём не успел включиться")
    })?;
    let first = (words + MARKER_WORD - marker) % words;
    for (entry, word) in entries.iter().enumerate() {
        board.ring[(first + entry) % words] = *word;
    }
    board.cycles = Cycles(first as u64);
    Ok(())
}

fn record<T>(stream: &mut Cursor, class: &str, read: fn(&mut Cursor) -> Result<T, Text>) -> Result<Option<T>, Text> {
    let offset = stream.offset;
    if !stream.open(class)? {
        return Ok(None);
    }
    let data = stream.data()?;
    stream.close()?;
    let mut fields = Cursor::new(&data);
    match read(&mut fields) {
        Ok(value) if fields.is_at_end() => Ok(Some(value)),
        _ => Err(text!(
            "the chip at byte {offset} holds values that no chip can",
            "у микросхемы в байте {offset} невозможные значения"
        )),
    }
}

fn at_most(fields: &mut Cursor, most: u32) -> Result<u8, Text> {
    fields.number(4).ok().filter(|&value| value <= most).map(|value| value as u8).ok_or_else(Text::default)
}

fn read_word(fields: &mut Cursor) -> Result<Word, Text> {
    let mut word = [0; TICKS];
    for nibble in &mut word {
        *nibble = at_most(fields, 0xF)?;
    }
    Ok(word)
}

/// A processor, and the ring word inside it.
fn read_processor(fields: &mut Cursor) -> Result<(Ik13, Word), Text> {
    let (r, m, st) = (read_word(fields)?, read_word(fields)?, read_word(fields)?);
    let flags = fields.take(DIGITS + 1)?;
    let points = std::array::from_fn(|digit| flags[digit] != 0);
    let (s, s1) = (at_most(fields, 0xF)?, at_most(fields, 0xF)?);
    let (l, t) = (at_most(fields, 1)? == 1, at_most(fields, 1)? == 1);
    // The adder's carry; the tick, which is 0 between cycles; and ten fields that each cycle works out afresh.
    fields.take(4)?;
    at_most(fields, 0)?;
    fields.take(4 * 10)?;
    Ok((Ik13 { r, st, s, s1, l, t, points }, m))
}

/// A memory's words, starting with the next to come out.
fn read_memory(fields: &mut Cursor) -> Result<Vec<Word>, Text> {
    fields.take(4 * 2)?;
    let position = usize::from(at_most(fields, (MEMORY_WORDS * TICKS) as u32)?);
    let mut nibbles = (0..MEMORY_WORDS).map(|_| read_word(fields)).collect::<Result<Vec<_>, _>>()?.concat();
    nibbles.rotate_left(position);
    Ok(nibbles.as_chunks().0.to_vec())
}

/// Writes a calculator as the app would. The built-in engine has no chips, so it needs the ROM to make some.
pub fn write(calculator: &Calculator, title: &str, rom: Option<&Rom>) -> Result<Vec<u8>, Text> {
    let moved = match (calculator.chips(), rom) {
        (None, Some(rom)) => Some(calculator.moved_to(&Engine::Reference(rom.clone()))?),
        _ => None,
    };
    let driver = moved.as_ref().unwrap_or(calculator).chips().ok_or_else(|| {
        text!(
            "an Android snapshot holds the state of the chips, so writing one needs the ROM",
            "снимок для Android хранит состояние микросхем, поэтому для его записи нужно ПЗУ",
        )
    })?;
    if driver.activity() == Activity::Busy {
        return Err(text!(
            "the calculator is in the middle of a key press",
            "калькулятор ещё обрабатывает нажатие клавиши"
        ));
    }
    let mut board = driver.board.clone();
    while (board.word_in(0) + SAVED_MARKER_ENTRY) % board.words() != MARKER_WORD {
        board.cycle(driver.rom.microcode(), Inputs { key: None, angle: driver.angle });
    }
    Ok(encode(&board, driver.angle, title))
}

fn integers(values: impl IntoIterator<Item = impl Into<u32>>) -> Vec<u8> {
    values.into_iter().flat_map(|value| value.into().to_be_bytes()).collect()
}

pub fn encode(board: &Board, angle: Angle, title: &str) -> Vec<u8> {
    let entry = |n: usize| board.ring[(board.word_in(0) + n) % board.words()];
    // The wires between chips still carry the last nibble that each has taken in.
    let last_of = |n: usize| entry(n)[TICKS - 1];
    let mut stream = Writer::new();
    stream.open(EMULATOR);
    let name: String = title.chars().take(NAME_LIMIT).collect();
    stream.data(&[integers([VERSION]), java::encode_string(&name)].concat());
    for (index, chip) in board.chips.iter().enumerate() {
        stream.open(PROCESSOR);
        let at = board.words() - index;
        let keys = if index == 1 { angle.matrix() } else { (0, 0) };
        stream.data(&match index {
            0 => processor_record(chip, &entry(0), keys, [0, last_of(at - 1)]),
            _ if index < board.processors() => processor_record(chip, &entry(at), keys, [last_of(at), last_of(at - 1)]),
            _ => processor_record(&Ik13::POWER_ON, &[0; TICKS], keys, [0, 0]),
        });
        stream.close();
    }
    for first in [1 + MEMORY_WORDS, 1] {
        let mut nibbles: Vec<u8> = (first..first + MEMORY_WORDS).flat_map(entry).collect();
        nibbles.rotate_right(SAVED_POSITION);
        let head = [last_of(first + MEMORY_WORDS - 1), last_of(first - 1), SAVED_POSITION as u8];
        stream.open(MEMORY);
        stream.data(&integers(head.into_iter().chain(nibbles)));
        stream.close();
    }
    stream.data(&integers([angle.matrix().0.into(), REAL_SPEED | (u32::from(board.model == Model::Mk54) << 8)]));
    stream.close();
    stream.bytes
}

fn processor_record(chip: &Ik13, m: &Word, (key_x, key_y): (u8, u8), [input, output]: [u8; 2]) -> Vec<u8> {
    let Ik13 { r, st, s, s1, l, t, points } = chip;
    let comma = points[..DIGITS - 1].iter().rposition(|&lit| lit).unwrap_or(0) as u8;
    let address = chip.command_address();
    let is_lit = points.contains(&true) && [IDLE, IDLE_AFTER_F].contains(&address);
    let scalars = [*s, *s1, u8::from(*l), u8::from(*t), 0, 0, 0, key_x, key_y, comma, input, output, 0, 0, address, 0];
    let flags = points.iter().chain([&is_lit]).map(|&flag| u8::from(flag)).collect();
    [integers([*r, *m, *st].concat()), flags, integers(scalars)].concat()
}
