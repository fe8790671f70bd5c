//! Reads the numbers of a block, refusing whatever could be read in two ways.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::diagnostic::{Diagnostic, Source, quoted};
use crate::formats::listing::words::{Word, raw_lines, span_of, words};
use crate::machine::{Number, text};

/// What spreadsheets and typesetters put between thousands.
const GROUP_SEPARATORS: [&str; 4] = ["\u{A0}", "\u{2007}", "\u{2009}", "\u{202F}"];

/// The words of one line of values, without their commas.
pub fn values<'a>(source: Source, written: &[Word<'a>]) -> Result<Vec<Word<'a>>, Diagnostic> {
    for pair in written.windows(2) {
        refuse_grouped_digits(source, pair)?;
    }
    let after = &source.text[span_of(written).end..];
    if let Some(rest) = after.strip_prefix(';').filter(|_| !written.is_empty())
        && rest.trim_start_matches('-').starts_with(|next: char| next.is_ascii_digit())
    {
        let at = span_of(written).end;
        let message = text!(
            "`;` starts a comment here, so the numbers after it would be lost",
            "`;` здесь начинает комментарий, и числа после неё пропали бы",
        );
        return Err(source
            .error(at..at + 1, message)
            .with_help(text!("part them with spaces", "разделите их пробелами")));
    }
    written.iter().map(|&word| without_comma(source, word)).collect()
}

/// `1,5` could be one number or two, so a comma parts numbers only before a space.
fn without_comma<'a>(source: Source, word: Word<'a>) -> Result<Word<'a>, Diagnostic> {
    let text = word.text.strip_suffix(',').unwrap_or(word.text);
    if text.is_empty() {
        return Err(empty_cell(source, word.span()));
    }
    if text.contains(',') {
        let shown = quoted(word.text);
        let message = text!(
            "the comma in {shown} could be a decimal point, or could part two numbers",
            "запятая в {shown} может быть десятичной, а может разделять два числа",
        );
        return Err(source.error(word.span(), message).with_help(text!(
            "write a point in a fraction, and a space between numbers",
            "в дробях пишите точку, а между числами — пробел",
        )));
    }
    Ok(Word { text, ..word })
}

fn refuse_grouped_digits(source: Source, pair: &[Word]) -> Result<(), Diagnostic> {
    let [left, right] = *pair else { return Ok(()) };
    let is_grouped = GROUP_SEPARATORS.contains(&&source.text[left.span().end..right.start])
        && left.text.trim_start_matches(['-', '−', '"']).bytes().all(|byte| byte.is_ascii_digit())
        && right.text.bytes().take_while(u8::is_ascii_digit).count() == 3;
    if !is_grouped {
        return Ok(());
    }
    let (left, right) = (left.text.trim_matches('"'), right.text.trim_matches(['"', ',']));
    let (one, two) = (quoted(&format!("{left}{right}")), quoted(&format!("{left} {right}")));
    let message = text!(
        "with its no-break space, this could be the number {one} or the two numbers {two}",
        "с неразрывным пробелом это может быть и число {one}, и два числа {two}",
    );
    let help = text!("remove the space, or type an ordinary one", "уберите пробел или поставьте обычный");
    Err(source.error(span_of(pair), message).with_help(help))
}

fn empty_cell(source: Source, span: Range<usize>) -> Diagnostic {
    let message = text!(
        "this cell is empty, so every number after it would move up",
        "эта ячейка пуста, и все числа после неё сдвинулись бы"
    );
    source.error(span, message).with_help(text!("write 0 in it, or remove it", "впишите в неё 0 или удалите её"))
}

/// A file's numbers, between spaces, tabs or semicolons, with `#` comments. Stops at the first with no room.
pub fn numbers(data: Source, room: usize) -> Result<Vec<Number>, Diagnostic> {
    let mut numbers = Vec::new();
    let mut filled_columns = BTreeSet::new();
    // The empty cells of rows that have numbers: the column, the place, and how many numbers come before.
    let mut gaps: Vec<(usize, usize, usize)> = Vec::new();
    for (offset, line) in raw_lines(data.text) {
        let row = line.split('#').next().unwrap_or_default();
        let (before, earlier_gaps) = (numbers.len(), gaps.len());
        let mut start = offset;
        for (column, cell) in row.split(if row.contains(';') { ';' } else { '\t' }).enumerate() {
            let mut previous = None;
            for word in words(cell, start) {
                previous.replace(word).map_or(Ok(()), |previous| refuse_grouped_digits(data, &[previous, word]))?;
                let number = without_comma(data, word)?.text.trim_matches('"').parse();
                numbers.push(number.map_err(|_| not_a_number(data, word))?);
                if numbers.len() > room {
                    return Ok(numbers);
                }
            }
            match previous {
                Some(_) => _ = filled_columns.insert(column),
                None => gaps.push((column, start, numbers.len())),
            }
            start += cell.len() + 1;
        }
        if numbers.len() == before {
            gaps.truncate(earlier_gaps);
        }
    }
    // A spreadsheet's margins are empty too, and so may be the end of its last row.
    let columns = filled_columns.first().zip(filled_columns.last()).map(|(&first, &last)| first..=last);
    let Some(columns) = columns else {
        return Err(Diagnostic::new(data.file, text!("there are no numbers in this file", "в этом файле нет чисел")));
    };
    match gaps.into_iter().find(|(column, _, before)| columns.contains(column) && *before < numbers.len()) {
        Some((_, at, _)) => Err(empty_cell(data, at..at)),
        None => Ok(numbers),
    }
}

fn not_a_number(data: Source, field: Word) -> Diagnostic {
    let shown = quoted(field.text);
    data.error(
        field.span(),
        text!("{shown} is not a number that a word can hold", "{shown} — не число, которое поместится в слово"),
    )
    .with_help(text!(
        "write numbers such as -12.5 or 1e-3, with a point, and spaces or line breaks between them",
        "пишите числа вроде -12.5 или 1e-3, с точкой, через пробелы или по одному в строке",
    ))
}
