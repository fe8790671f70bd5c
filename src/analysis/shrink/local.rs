//! Shorter steps for a few that stand together, found by trying all that are short enough.

use std::ops::Range;
use std::sync::LazyLock;

use super::site::{Rewrite, Site, spelled};
use super::symbolic::{State, Terms, Word};
use crate::analysis::edit::plan::Cell;
use crate::analysis::flow::Flow;
use crate::analysis::instruction::{Instruction, X, calculate, code};
use crate::analysis::liveness::Live;
use crate::formats::literal_steps;
use crate::machine::{Model, Number, text};

/// The most words that are replaced at once, and the most phrases that replace them.
const WINDOW: usize = 6;
const DEPTH: usize = 3;
/// How many words apart a shuffle may be from the word whose move makes it needless.
const REACH: usize = 12;
/// Tried in every window, beside its own words.
const HELPERS: [u8; 8] =
    [code::ENTER, code::LAST_X, code::SWAP, code::ROTATE, code::SQUARE, code::NEGATE, code::ADD, code::SUBTRACT];

/// Words that go together, such as `3 F 10ˣ`.
type Phrase = Vec<Word>;

/// The numbers that a function makes of one or two digits.
static SHORT_WAYS: LazyLock<Vec<(Number, Phrase)>> = LazyLock::new(|| {
    let way = |whole: i32, function: u8| {
        let number = Number::from_whole(whole)?;
        Some((calculate(function, number, number)?, vec![number_word(number)?, word(function)]))
    };
    let functions = [code::TEN_TO_THE, code::SQUARE, code::RECIPROCAL, 0x21];
    (1..100).flat_map(|whole| functions.into_iter().filter_map(move |function| way(whole, function))).collect()
});

fn word(code: u8) -> Word {
    Word { codes: vec![code], instruction: Instruction::of(code, Model::Mk61), number: None }
}

fn number_word(number: Number) -> Option<Word> {
    let codes = literal_steps(number)?;
    Some(Word { instruction: Instruction::Digit(codes[0]), codes, number: Some(number) })
}

fn length(words: &[Word]) -> usize {
    words.iter().map(|word| word.codes.len()).sum()
}

/// The word at a step, unless it is a part of a number that starts elsewhere or leans on X2.
pub fn word_at(site: &Site, step: usize) -> Option<Word> {
    let (flow, instruction) = (&site.flow, site.instruction(step));
    let code = &flow.subject.code;
    if flow.typed_at(step).is_some_and(|(first, _)| first == step) {
        let is_part = |&next: &usize| flow.runs(next) && flow.typed_at(next).is_some_and(|(first, _)| first == step);
        let last = (step..code.len()).take_while(is_part).last()?;
        return Some(Word { codes: code[step..=last].to_vec(), instruction, number: Some(flow.typed_at(last)?.1) });
    }
    let is_plain = !instruction.is_entry() || instruction == Instruction::Negate && flow.typed_at(step).is_none();
    is_plain.then(|| Word { codes: vec![code[step]], instruction, number: None })
}

/// Plain words in a row, which nothing enters but at the first.
struct Run {
    terms: Terms,
    words: Vec<Word>,
    /// Each of these has one more than there are words: what holds before each, and at the end.
    steps: Vec<usize>,
    states: Vec<State>,
    lives: Vec<Live>,
}

pub fn shorter_runs(site: &Site) -> Vec<Rewrite> {
    let is_decimal = is_decimal(&site.flow);
    let (mut rewrites, mut end) = (Vec::new(), 0);
    for step in site.steps() {
        if step >= end
            && let Some(mut run) = Run::from(site, step, is_decimal)
        {
            end = run.steps[run.words.len()];
            rewrites.extend((0..run.words.len()).filter_map(|first| run.best_from(site, first)));
            rewrites.extend((0..run.words.len()).filter_map(|shuffle| run.reordered(site, shuffle)));
        }
    }
    rewrites
}

/// Whether nothing in the listing makes or holds a number with letters.
fn is_decimal(flow: &Flow) -> bool {
    let makes_letters = |step: usize| match flow.instruction(step) {
        Instruction::FunctionOfBoth(0x37..) | Instruction::Function(0x3A) => true,
        instruction => flow.facts(step).leans_on_x2(instruction),
    };
    flow.subject.presets.values().all(|number| number.is_decimal()) && !flow.steps().any(makes_letters)
}

impl Run {
    fn from(site: &Site, first: usize, is_decimal: bool) -> Option<Self> {
        let mut terms = Terms::new(is_decimal);
        let mut state = terms.start(site.flow.facts(first))?;
        let (mut words, mut steps, mut states, mut lives) = (Vec::new(), vec![first], vec![state], vec![Live::ALL]);
        let mut step = first;
        while step < site.flow.subject.code.len()
            && (step == first || !site.leaders.contains(step))
            && let Some(word) = word_at(site, step)
            && site.is_free(step..step + word.codes.len())
            && let Some(next) = terms.after(&state, &word)
        {
            step += word.codes.len();
            state = next;
            words.push(word);
            steps.push(step);
            states.push(state);
            lives.push(site.live_after(step - 1));
        }
        (!words.is_empty()).then_some(Self { terms, words, steps, states, lives })
    }

    fn best_from(&mut self, site: &Site, first: usize) -> Option<Rewrite> {
        let last = self.words.len().min(first + WINDOW);
        let phrases = self.phrases(first, last);
        let mut best = self.makes_up(self.states[first], first + 1).then(|| (first + 1, Vec::new()));
        self.terms.is_closed = true;
        self.search(first..last, &phrases, self.states[first], (&mut Vec::new(), 0), &mut best);
        self.terms.is_closed = false;

        best.map(|(end, words)| self.rewrite(site, first..end, &words))
    }

    /// Does without a shuffle by moving one other word: `ИП1 ИП2 × ИП3 ↔ −` is `ИП3 ИП1 ИП2 × −`.
    fn reordered(&mut self, site: &Site, shuffle: usize) -> Option<Rewrite> {
        if !matches!(self.words[shuffle].instruction, Instruction::Swap | Instruction::Enter | Instruction::Roll) {
            return None;
        }
        let near = shuffle.saturating_sub(REACH)..self.words.len().min(shuffle + 3);
        let mut moves: Vec<(usize, usize)> =
            near.clone().flat_map(|from| near.clone().map(move |to| (from, to))).collect();
        let span = |&(from, to): &(usize, usize)| from.min(to).min(shuffle)..from.max(to).max(shuffle) + 1;
        moves.retain(|&(from, to)| from != shuffle && from != to);
        moves.sort_by_key(|each| span(each).len());
        self.terms.is_closed = true;
        let found = moves.iter().find_map(|each @ &(from, to)| {
            let mut order: Vec<usize> = span(each).filter(|&index| index != from).collect();
            order.insert(to - span(each).start, from);
            order.retain(|&index| index != shuffle);
            let start = self.states[span(each).start];
            let state = order.iter().try_fold(start, |state, &index| self.terms.after(&state, &self.words[index]))?;
            self.makes_up(state, span(each).end).then(|| (span(each), order))
        });
        self.terms.is_closed = false;
        let (window, order) = found?;
        Some(self.rewrite(site, window, &order.into_iter().map(|index| self.words[index].clone()).collect::<Vec<_>>()))
    }

    fn rewrite(&self, site: &Site, window: Range<usize>, words: &[Word]) -> Rewrite {
        let at = self.steps[window.start]..self.steps[window.end];
        let codes: Vec<u8> = words.iter().flat_map(|word| word.codes.iter().copied()).collect();
        let (old, new) = (site.spelled(at.clone()), spelled(&codes));
        let words = match codes.is_empty() {
            true => text!("`{old}` changes nothing that is used", "`{old}` не меняет ничего нужного"),
            false => text!("`{new}` does the work of `{old}`", "`{new}` делает то же, что `{old}`"),
        };
        let mut plan = site.plan();
        plan.replace(at.clone(), codes.into_iter().map(Cell::new).collect());
        Rewrite { plan, at, words }
    }

    /// Whether the rest of the run, however long, makes up for having this state before the word `from`.
    fn makes_up(&mut self, mut state: State, from: usize) -> bool {
        for next in from..=self.words.len() {
            if state.agrees(&self.states[next], self.lives[next]) {
                return true;
            }
            match self.words.get(next).and_then(|word| self.terms.after(&state, word)) {
                Some(after) => state = after,
                None => break,
            }
        }
        false
    }

    /// The window's own words, the helpers, and the short ways to each number that the window makes.
    fn phrases(&mut self, first: usize, last: usize) -> Vec<Phrase> {
        let mut phrases: Vec<Phrase> =
            self.words[first..last].iter().cloned().chain(HELPERS.map(word)).map(|word| vec![word]).collect();
        let numbers: Vec<Number> =
            self.states[first + 1..=last].iter().filter_map(|state| self.terms.number(state.stack[X])).collect();
        for number in numbers {
            let typed = number_word(number);
            let longest = typed.as_ref().map_or(usize::MAX, |word| word.codes.len());
            phrases.extend(typed.map(|word| vec![word]));
            for (_, phrase) in SHORT_WAYS.iter().filter(|(made, phrase)| *made == number && length(phrase) < longest) {
                self.terms.admit(phrase[0].number);
                phrases.push(phrase.clone());
            }
        }
        let mut distinct = Vec::new();
        for phrase in phrases {
            if !distinct.contains(&phrase) {
                distinct.push(phrase);
            }
        }
        distinct
    }

    /// Keeps in `best` the end of the window that saves most, and what replaces it.
    fn search(
        &mut self,
        window: Range<usize>,
        phrases: &[Phrase],
        state: State,
        (tried, depth): (&mut Vec<Word>, usize),
        best: &mut Option<(usize, Vec<Word>)>,
    ) {
        let start = self.steps[window.start];
        let saving = |end: usize, words: &[Word]| (self.steps[end] - start).saturating_sub(length(words));
        for end in window.start + 1..=window.end {
            // Of equal savings, the smallest change is the plainest.
            let is_better =
                |(known, words): &(usize, Vec<Word>)| (saving(end, tried), *known) > (saving(*known, words), end);
            if saving(end, tried) > 0
                && state.agrees(&self.states[end], self.lives[end])
                && best.as_ref().is_none_or(is_better)
            {
                *best = Some((end, tried.clone()));
            }
        }
        let room = saving(window.end, tried);
        for phrase in phrases.iter().filter(|phrase| depth < DEPTH && length(phrase) < room) {
            if let Some(next) = phrase.iter().try_fold(state, |state, word| self.terms.after(&state, word)) {
                tried.extend_from_slice(phrase);
                self.search(window.clone(), phrases, next, (tried, depth + 1), best);
                tried.truncate(tried.len() - phrase.len());
            }
        }
    }
}
