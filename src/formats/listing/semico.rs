//! SEMICO's assembler for the MK-152 and MK-161, as far as an MK-61 can follow it.

use super::assembler::Assembler;
use super::prose;
use super::words::{Line, Word, is_semico_directive, span_of};
use crate::diagnostic::{Diagnostic, Source, quoted};
use crate::formats::spelling::fold;
use crate::machine::text;

pub fn assemble<'a>(assembler: &mut Assembler<'a>, source: Source, lines: &[Line<'a>]) -> Result<(), Diagnostic> {
    for (index, line) in lines.iter().enumerate() {
        let split = line.words.iter().position(|&word| is_semico_directive(word)).unwrap_or(line.words.len());
        let (code, directive) = line.words.split_at(split);
        assembler.feed(code)?;
        let Some((name, arguments)) = directive.split_first() else {
            continue;
        };
        match (fold(name.text).as_str(), arguments) {
            // The text is decoded already, and files that declare CP1251 are often UTF-8.
            (".CHARSET", [_]) => {}
            (".ORG", &[step]) => assembler.skip_to(number(source, step)?.into(), step)?,
            (".DB", [_, ..]) => {
                for value in arguments.iter().flat_map(|word| word.split(',')) {
                    assembler.push(number(source, value)?, &[value])?;
                }
            }
            (".END", []) => {
                assembler.note(prose::skipped(source, lines[index + 1..].iter().map(|line| &line.words[..])));
                break;
            }
            _ => {
                let message = text!("this directive is malformed", "директива записана неверно");
                let help = text!(
                    "write `.CHARSET 1251`, `.ORG 0`, `.DB 0FFh, 12` or `.END`",
                    "пишите `.CHARSET 1251`, `.ORG 0`, `.DB 0FFh, 12` или `.END`",
                );
                return Err(source.error(span_of(directive), message).with_help(help));
            }
        }
    }
    Ok(())
}

fn number(source: Source, word: Word) -> Result<u8, Diagnostic> {
    let folded = fold(word.text);
    let hex = folded.strip_suffix('H').or_else(|| folded.strip_prefix("0X"));
    hex.map_or_else(|| folded.parse(), |hex| u8::from_str_radix(hex, 16)).map_err(|_| {
        let shown = quoted(word.text);
        let message = text!(
            "{shown} is not a byte: write 0 to 255, or 0h to 0FFh",
            "{shown} — не байт: нужно от 0 до 255 или от 0h до 0FFh"
        );
        source.error(word.span(), message)
    })
}
