//! The Russian and English words by which manuals ask for things.

use rand::{Rng, RngExt};

use super::tokens::{Kind, Token, words_of};
use crate::machine::{Angle, Key, Register};

/// Words with spaces between them. One that ends in `*` stands for all that begin so.
#[derive(Clone, Copy)]
pub struct Words(pub &'static str);

impl Words {
    pub fn has(self, token: &Token) -> bool {
        token.kind != Kind::Remark && self.has_word(&token.word)
    }

    pub fn are_in(self, tokens: &[Token]) -> bool {
        tokens.iter().any(|token| self.has(token))
    }

    fn has_word(self, word: &str) -> bool {
        self.0.split(' ').any(|known| known.strip_suffix('*').map_or(known == word, |stem| word.starts_with(stem)))
    }
}

pub const SET_UP: Words = Words("подготовк* исходные начальные начальная заполнени* setup set-up preparation initial*");
pub const REGISTERS: Words = Words("регистр* register*");
pub const BEFORE_PLAY: Words = Words("перед before констант* constants preload* подготовь* подготовк*");
pub const START: Words = Words("начал* начина* начать начни* запуск* запуст* пуск* старт* start* begin* run");
pub const AGAIN: Words = Words("новой новая новую снова заново повтор* следующ* продолж* new again restart* next");
pub const ENTER: Words = Words(
    "ввести введите введи вводим вводится вводятся ввод введем набрать наберите набираем занести занесите записать \
     запишите задать задайте укажите указать enter type store put set preload",
);
/// What joins keys in a sentence.
pub const FILLER: Words = Words(
    "и затем потом далее а нажать нажмите нажимаем нажми нажатием выполнить выполните запустить запустите запускайте \
     клавиши клавишу команду командой командами последовательностью and then press pressing with run start by",
);
pub const INTO: Words = Words("в во in into");
/// A number after one of these is a bound or an example, and not the value.
pub const QUALIFIER: Words = Words(
    "от до о или либо и из по около не больше меньше более менее выше ниже свыше на кроме чисел from to or and of than \
     about between under over except < > <= >= ≤ ≥ ≠",
);
pub const EXAMPLE: Words =
    Words("например напр пример примера рекоменд* обычно умолчанию example e.g recommend* default usually");
pub const ALTERNATIVE: Words = Words("или либо or");
/// Keys after one of these are for some players only.
pub const VARIANT: Words = Words("если вариант* второго усложн* упрощ* if variant* optional*");
pub const CONDITION: Words = Words("если if");
/// What no number could answer.
pub const PICTURE: Words = Words("сообщени* видеосообщени* символа letter message disjunction");
pub const SEED: Words = Words("seed затравк*");
/// The label of a first move: «Игра: число пациентов, В/О С/П».
pub const GAME: Words = Words("игра game play");
const MULTIPLIER: Words = Words("тыс* млн миллион* thousand* million* до to");
const SWITCH: Words = Words("переключател* р-грд-г p-грд-г р-г switch углов*");
const NEGATION: Words = Words("не нельзя если not never if");

/// A number for us to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Random {
    Whole(i64, i64),
    /// Strictly between the two, and not whole.
    Fraction(f64, f64),
}

impl Random {
    pub const UNIT: Self = Self::Fraction(0.0, 1.0);

    /// Reads a phrase such as «случайное число от 10 до 100». One word that it does not know could be a condition.
    pub fn read(tokens: &[Token]) -> Option<Self> {
        const ANY: Words = Words("случайн* произвольн* любое нецелое псевдослучайн* random any arbitrary");
        const FRACTIONAL: Words = Words("дробное нецелое fractional");
        const WHOLE: Words = Words("целое whole integer");
        const NOUN: Words = Words("число number seed integer");
        const OTHER: Words =
            Words("другое от о до между из в интервал* диапазон* и a an another from to between and меньше единицы");
        let tokens = &tokens
            [tokens.iter().position(|token| token.kind != Kind::Comma && !ENTER.has(token) && !FILLER.has(token))?..];
        let (phrase, rest) = tokens.split_at(tokens.iter().position(|t| t.kind == Kind::Comma).unwrap_or(tokens.len()));
        let interval = phrase.iter().any(|token| ["(0,1)", "(0;1)", "(0, 1)", "(0; 1)"].contains(&token.text()));
        let has_condition = |remark: &Token| remark.inside().iter().any(|token| token.kind == Kind::Number);
        let digits = phrase.iter().find_map(|token| length_in_digits(&token.word));
        let is_known = |token: &Token| match token.kind {
            Kind::Number => true,
            Kind::Remark => interval || !has_condition(token),
            _ => {
                [ANY, FRACTIONAL, WHOLE, NOUN, OTHER].iter().any(|words| words.has(token))
                    || length_in_digits(&token.word).is_some()
            }
        };
        if !NOUN.are_in(phrase) || !phrase.iter().all(is_known) {
            return None;
        }
        let bounds: Vec<f64> = phrase.iter().filter_map(value_of).collect();
        let is_whole = WHOLE.are_in(phrase);
        match (&bounds[..], digits) {
            ([0.0, 1.0], None) if !is_whole => Some(Self::UNIT),
            ([], None) if Words("единицы").are_in(phrase) && !is_whole => Some(Self::UNIT),
            _ if rest.iter().any(|token| token.kind == Kind::Prose) && !EXAMPLE.are_in(rest) => None,
            ([], Some(digits)) if digits == 8 || ANY.are_in(phrase) => {
                Some(Self::Whole(10_i64.pow(digits - 1), 10_i64.pow(digits) - 1))
            }
            _ if !ANY.are_in(phrase) || digits.is_some() || Words("меньше").are_in(phrase) => None,
            ([], _) if !is_whole => Some(Self::UNIT),
            (&[low, high], _) if low < high && low.abs().max(high.abs()) < 1e6 => {
                let is_fraction = FRACTIONAL.are_in(phrase) || low.fract() != 0.0 || high.fract() != 0.0;
                match is_fraction {
                    true if is_whole || high - low < 0.01 => None,
                    true => Some(Self::Fraction(low, high)),
                    false => Some(Self::Whole(low as i64, high as i64)),
                }
            }
            _ => None,
        }
    }

    /// As it is typed, in eight digits at most.
    pub fn draw(self, rng: &mut impl Rng) -> String {
        match self {
            Self::Whole(low, high) => rng.random_range(low..=high).to_string(),
            Self::Fraction(low, high) => {
                let whole_digits = (low.abs().max(high.abs()).ceil() - 1.0).max(1.0).log10() as usize + 1;
                let places = 8 - whole_digits;
                let scale = 10_f64.powi(places as i32);
                // A last digit of zero would shorten a game's seed, or make the number whole.
                let draws = std::iter::repeat_with(|| rng.random_range(low * scale..high * scale).round());
                let mut fitting = draws.take(1_000).filter(|&n| n % 10.0 != 0.0 && n > low * scale && n < high * scale);
                format!("{:.places$}", fitting.next().map_or(low.midpoint(high), |units| units / scale))
            }
        }
    }
}

fn length_in_digits(word: &str) -> Option<u32> {
    let count = word.strip_suffix("значное").or_else(|| word.strip_suffix("digit"))?.trim_end_matches('-');
    let names = ["одно", "дву", "трех", "четырех", "пяти", "шести", "семи", "восьми"];
    let named = names.iter().position(|name| *name == count).map(|index| index as u32 + 1);
    named.or_else(|| count.parse().ok()).filter(|digits| (1..=8).contains(digits))
}

fn value_of(token: &Token) -> Option<f64> {
    token.text().replace(',', ".").replace(['−', '–'], "-").parse().ok().filter(|_| token.kind == Kind::Number)
}

/// The value that the manual offers for a blank: «например 60», «(30)», or the first of «907 или 1007».
pub fn suggestion(tokens: &[Token]) -> Option<String> {
    offered(tokens).or_else(|| {
        let in_remark = |remark: &Token| match &remark.inside()[..] {
            [only] if only.kind == Kind::Number => Some(only.text().to_owned()),
            [only] if only.is(&[Key::Clear]) => Some("0".to_owned()),
            inside if inside.first().is_some_and(|first| first.kind == Kind::Number) => None,
            inside => offered(inside),
        };
        tokens.iter().find_map(in_remark)
    })
}

fn offered(tokens: &[Token]) -> Option<String> {
    let numbers: Vec<usize> = (0..tokens.len()).filter(|&at| tokens[at].kind == Kind::Number).collect();
    let is_offered = |&&at: &&usize| {
        let before = tokens[..at].iter().rfind(|token| !matches!(token.kind, Kind::Comma | Kind::Colon));
        let opens_choice = match &tokens[at + 1..] {
            [or, other, ..] if ALTERNATIVE.has(or) => other.kind == Kind::Number && at == 0,
            [remark, ..] => at == 0 && remark.inside().first().is_some_and(|first| ALTERNATIVE.has(first)),
            [] => false,
        };
        let is_bound = before.is_some_and(|word| QUALIFIER.has(word));
        let stands_out = numbers.len() == 1 && tokens[at].is_code && !is_bound && at > 0;
        opens_choice || stands_out || before.is_some_and(|word| EXAMPLE.has(word) || word.word == "чисел")
    };
    let at = *numbers.iter().find(is_offered)?;
    let is_part = |token: &&Token| token.kind == Kind::Number || (token.kind == Kind::Keys && token.is_surely_keys());
    let run = &tokens[at..at + tokens[at..].iter().take_while(is_part).count()];
    let goes_on = match &tokens[at + run.len()..] {
        [dash, next, ..] if dash.is_keys() => next.kind == Kind::Number,
        [next, ..] => MULTIPLIER.has(next) || next.text().starts_with(['<', '≤']),
        [] => false,
    };
    (!goes_on && !super::effect::is_ambiguous(run)).then(|| words_of(run))
}

pub fn mentions_switch(tokens: &[Token]) -> bool {
    SWITCH.are_in(tokens)
}

pub fn named_position(token: &Token) -> Option<Angle> {
    match token.text() {
        "Р" | "P" | "R" => Some(Angle::Radians),
        "ГРД" => Some(Angle::Grads),
        "Г" => Some(Angle::Degrees),
        _ if Words("радиан* radian*").has(token) => Some(Angle::Radians),
        _ if Words("градус* degree*").has(token) => Some(Angle::Degrees),
        _ if Words("грады градах grad grads gradians").has(token) => Some(Angle::Grads),
        _ => None,
    }
}

/// Where a sentence tells the reader to put the switch. One that names several places describes the controls.
pub fn switch_position(tokens: &[Token]) -> Option<Angle> {
    let mut positions = tokens.iter().filter_map(named_position);
    let first = positions.next().filter(|_| mentions_switch(tokens))?;
    let is_plain =
        |sentence: &[Token]| !sentence.iter().any(|t| named_position(t).is_some()) || !NEGATION.are_in(sentence);
    let is_plain = tokens.split(|token| matches!(token.kind, Kind::Stop | Kind::Break)).all(is_plain);
    (is_plain && positions.all(|other| other == first)).then_some(first)
}

/// The registers that the tokens begin by naming, and how many tokens that takes: `R9`, `Регистр 2`, `R1-R4`, `R7, R8`.
pub fn leading_registers(tokens: &[Token]) -> Option<(Vec<Register>, usize)> {
    let (mut registers, mut length) = match tokens {
        [word, name, ..] if REGISTERS.has(word) => (Register::from_name(name.text()).map(|one| vec![one])?, 2),
        _ => (registers_named(tokens.first()?.text())?, 1),
    };
    let is_plural = Words("регистры регистрах registers").has(&tokens[0]);
    let bare = |name: &str| Register::from_name(name).filter(|_| is_plural).map(|one| vec![one]);
    while let [between, next, ..] = &tokens[length..]
        && let Some(more) = registers_named(next.text()).or_else(|| bare(next.text()))
    {
        match between.text() {
            "," | "и" | "and" => registers.extend(more),
            ".." | "..." | "…" | "-" | "–" => registers.extend(span(*registers.last()?, *more.last()?).skip(1)),
            _ => break,
        }
        length += 2;
    }
    Some((registers, length))
}

pub fn registers_named(word: &str) -> Option<Vec<Register>> {
    let one = |name: &str| {
        let is_name =
            name.starts_with(['R', 'Р', 'P']) && name.chars().count() == 2 && !["Ра", "Ре", "РГ"].contains(&name);
        Register::from_name(name).filter(|_| is_name)
    };
    match ["..", "-", "–", "…"].into_iter().find_map(|between| word.split_once(between)) {
        Some((first, last)) => Some(span(one(first)?, one(last)?).collect::<Vec<_>>()).filter(|all| !all.is_empty()),
        None => one(word).map(|register| vec![register]),
    }
}

fn span(first: Register, last: Register) -> impl Iterator<Item = Register> {
    (first.index()..=last.index()).filter_map(Register::new)
}

/// Every register that is named or stored into, remarks included.
pub fn mentioned_registers(tokens: &[Token]) -> Vec<Register> {
    let named = |token: &Token| token.stored().map(|one| vec![one]).or_else(|| registers_named(token.text()));
    let inside = tokens.iter().flat_map(Token::inside).filter_map(|token| token.stored());
    tokens.iter().filter_map(named).flatten().chain(inside).collect()
}
