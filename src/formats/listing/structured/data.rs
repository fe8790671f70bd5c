//! What a listing sets up before its first step: the model, the angle, presets and blocks of words.

use std::path::{Component, Path};

use super::names::{Meaning, Names, Places, Quantity};
use super::statements::{Directive, Statement};
use super::table;
use crate::builtin::indirect;
use crate::calculator::cartridge::{Block, Cartridge};
use crate::diagnostic::{Diagnostic, Source, quoted};
use crate::expression::Slot;
use crate::formats::Neighbour;
use crate::formats::listing::words::{Word, span_of};
use crate::formats::spelling::fold;
use crate::machine::{Angle, Model, Number, StackRegister, text};

pub fn switches(source: Source, statements: &[Statement]) -> Result<(Option<Model>, Option<Angle>), Diagnostic> {
    let models = [Model::Mk61, Model::Mk54].map(|model| (model.name(), model));
    let angles = Angle::ALL.map(|angle| (angle.name(), angle));
    Ok((switch(source, statements, Directive::Model, &models)?, switch(source, statements, Directive::Angle, &angles)?))
}

fn switch<T: Copy + PartialEq>(
    source: Source,
    statements: &[Statement],
    directive: Directive,
    positions: &[(&str, T)],
) -> Result<Option<T>, Diagnostic> {
    let mut chosen = None;
    for statement in statements.iter().filter(|statement| statement.directive == Some(directive)) {
        let [word] = statement.arguments() else { return Err(statement.malformed(source)) };
        let named = positions.iter().find(|(name, _)| fold(name) == fold(word.text).replace('-', ""));
        let &(_, position) = named.ok_or_else(|| statement.malformed(source))?;
        if chosen.replace(position).is_some_and(|earlier| earlier != position) {
            let message = text!("this contradicts an earlier line", "это противоречит одной из строк выше");
            return Err(source.error(statement.span(), message));
        }
    }
    Ok(chosen)
}

pub fn presets(
    names: &Names,
    places: &Places,
    statements: &[Statement],
    model: Model,
) -> Result<Vec<(Slot, Number)>, Diagnostic> {
    let mut presets: Vec<(Slot, Number)> = Vec::new();
    for statement in statements.iter().filter(|statement| statement.directive == Some(Directive::Preset)) {
        let &[register, value] = statement.arguments() else { return Err(statement.malformed(names.source)) };
        let slot = match StackRegister::ALL.into_iter().find(|stack| fold(stack.name()) == fold(register.text)) {
            Some(stack) => Slot::Stack(stack),
            None => Slot::Register(names.register(register, model)?),
        };
        if presets.iter().any(|&(earlier, _)| earlier == slot) {
            let message = text!("register {slot} already has a preset", "регистру {slot} значение уже задано");
            return Err(names.source.error(register.span(), message));
        }
        let change = match slot {
            Slot::Register(register) => indirect::change(register.index() as u8),
            Slot::Stack(_) => 0,
        };
        presets.push((slot, number(names, places, value, change)?));
    }
    Ok(presets)
}

/// For a label, gives what leads an indirect jump there once the jump has added `change` to it.
fn number(names: &Names, places: &Places, word: Word, change: i32) -> Result<Number, Diagnostic> {
    let step = match names.quantity(word)? {
        Quantity::Number(number) => return Ok(number),
        Quantity::Label => places[word.text].step,
    };
    indirect::pointer_to(step, change).ok_or_else(|| {
        let message = text!(
            "a step past 99 can be reached only through registers 7 to e",
            "к шагу после 99-го можно перейти только через регистры от 7 до e",
        );
        names.source.error(word.span(), message)
    })
}

pub fn blocks(
    names: &Names,
    places: &Places,
    statements: &[Statement],
    beside: Neighbour,
) -> Result<Vec<Block>, Diagnostic> {
    let mut blocks: Vec<Block> = Vec::new();
    let mut room = Cartridge::MOST_WORDS;
    for statement in statements {
        let Some(directive @ (Directive::Words | Directive::Table)) = statement.directive else { continue };
        let writable = directive == Directive::Words;
        let [name, form, rest @ ..] = statement.arguments() else { return Err(statement.malformed(names.source)) };
        let added = match (form.text, rest) {
            ("=" | "+=", values) => {
                let values = table::values(names.source, values)?;
                values.into_iter().map(|word| number(names, places, word, 0)).collect::<Result<_, _>>()?
            }
            ("from", [_, ..]) => from_file(names.source, rest, beside, room)?,
            (_, []) if writable => vec![Number::ZERO; size(names, *form)?.min(room + 1)],
            _ => return Err(statement.malformed(names.source)),
        };
        room = room.checked_sub(added.len()).ok_or_else(|| {
            let most = Cartridge::MOST_WORDS;
            let message = text!("a cartridge holds at most {most} words", "в картридже не больше {most} слов");
            names.source.error(name.span(), message)
        })?;
        match names.meaning(name.text) {
            _ if form.text != "+=" => blocks.push(Block { name: name.text.to_owned(), writable, words: added }),
            Some(Meaning::Block { number, writable: was }) if number < blocks.len() && was == writable => {
                blocks[number].words.extend(added);
            }
            _ => {
                let wanted =
                    text!("a block that the same directive declares above", "блок, объявленный выше той же директивой");
                return Err(names.wrong_kind(*name, &wanted));
            }
        }
    }
    Ok(blocks)
}

fn size(names: &Names, word: Word) -> Result<usize, Diagnostic> {
    let size = match names.quantity(word)? {
        Quantity::Number(number) => number.to_whole().and_then(|size| size.try_into().ok()),
        Quantity::Label => None,
    };
    size.ok_or_else(|| names.wrong_kind(word, &text!("a number of words", "число слов")))
}

fn from_file(source: Source, written: &[Word], beside: Neighbour, room: usize) -> Result<Vec<Number>, Diagnostic> {
    let span = span_of(written);
    let file = source.text[span.clone()].trim_matches(['"', '\'', '“', '”', '«', '»']).replace('\\', "/");
    if !Path::new(&file).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
        let shown = quoted(&file);
        return Err(
            source.error(span, text!("{shown} is outside the listing's folder", "{shown} лежит вне папки листинга"))
        );
    }
    let text = beside(&file)?;
    table::numbers(Source { file: &file, text: &text }, room)
}
