//! Zip packages: a program, its description and perhaps pictures. Nothing is ever unpacked to the disk.

use std::io::Cursor;
use std::path::Path;

use zip::ZipArchive;

use crate::diagnostic::{Diagnostic, quoted};
use crate::formats::android::description;
use crate::formats::android::snapshot::is_snapshot;
use crate::formats::decode_text;
use crate::machine::{Model, text};
use crate::platform::files::{SIZE_LIMIT, read_limited, too_large};
use crate::program::document::Document;

const MEMBER_LIMIT: usize = 200;
/// How many bytes all the members together may unpack to.
const TOTAL_LIMIT: u64 = 4 * SIZE_LIMIT;

struct Member {
    /// The zip's name and then the member's.
    file: String,
    name: String,
    bytes: Vec<u8>,
}

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

pub fn read(file: &str, bytes: &[u8], model: Option<Model>) -> Result<Document, Diagnostic> {
    let members = members(file, bytes)?;
    let (snapshots, others): (Vec<&Member>, Vec<&Member>) =
        members.iter().partition(|member| is_snapshot(&member.bytes));
    let texts = others.into_iter().filter_map(|member| Some((member, decode_text(file, &member.bytes).ok()?)));
    let (pages, mut texts): (Vec<_>, Vec<_>) = texts.partition(|(_, text)| description::is_html(text));

    let candidates = if snapshots.is_empty() { texts.iter().map(|&(member, _)| member).collect() } else { snapshots };
    let outcomes =
        candidates.into_iter().map(|member| Ok((member, Document::read_unzipped(&member.file, &member.bytes, model)?)));
    let (programs, failures): (Vec<_>, Vec<Result<_, Diagnostic>>) = outcomes.partition(Result::is_ok);
    let mut programs = programs.into_iter().chain(failures.into_iter().take(1));
    let no_program = || Diagnostic::new(file, text!("there is no program in this zip", "в этом архиве нет программы"));
    let (chosen, mut document) = programs.next().ok_or_else(no_program)??;
    // An editor would save the listing over the zip.
    document.source = None;

    texts.retain(|(member, _)| member.file != chosen.file);
    for (other, _) in programs.flatten() {
        texts.retain(|(member, _)| member.file != other.file);
        let (loaded, left) = (quoted(&chosen.name), quoted(&other.name));
        let message = text!(
            "{loaded} is loaded; to open {left}, unpack the zip",
            "загружен файл {loaded}; чтобы открыть {left}, распакуйте архив",
        );
        document.warnings.push(Diagnostic::new(file, message).warning());
    }

    let stem = |member: &Member| Path::new(&member.name).with_extension("");
    match pages.iter().find(|(page, _)| stem(page) == stem(chosen)).or(pages.first()) {
        Some((page, html)) => {
            document.title = description::title(html).or(document.title);
            document.description = description::from_html(html);
            if document.description.is_none() {
                let limit = description::TAG_LIMIT;
                let message = text!(
                    "the description is left out: it has more than {limit} tags, or cannot be laid out",
                    "описание пропущено: в нём больше {limit} тегов или его не удалось разметить",
                );
                document.warnings.push(Diagnostic::new(&page.file, message).warning());
            }
        }
        None => document.description = texts.first().map(|(_, text)| description::from_plain(text)),
    }
    Ok(document)
}

fn members(file: &str, bytes: &[u8]) -> Result<Vec<Member>, Diagnostic> {
    let damaged =
        |error| Diagnostic::new(file, text!("cannot read this zip: {error}", "не удалось прочитать архив: {error}"));
    let too_much = || {
        let megabytes = TOTAL_LIMIT >> 20;
        let message = text!(
            "a zip may hold at most {MEMBER_LIMIT} files and {megabytes} MB in all",
            "в архиве может быть не больше {MEMBER_LIMIT} файлов и {megabytes} МБ в сумме",
        );
        Diagnostic::new(file, message)
    };
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.len() > MEMBER_LIMIT {
        return Err(too_much());
    }
    let (mut members, mut total) = (Vec::new(), 0);
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(damaged)?;
        // Russian Windows writes names in CP866, where the format says CP437.
        let name = decode_text(file, entry.name_raw()).unwrap_or_default();
        let file = format!("{file}/{name}");
        if entry.size() > SIZE_LIMIT {
            return Err(too_large(&file));
        }
        if entry.is_dir() || name.starts_with("__MACOSX/") {
            continue;
        }
        let bytes = read_limited(&file, entry)?;
        total += bytes.len() as u64;
        if total > TOTAL_LIMIT {
            return Err(too_much());
        }
        members.push(Member { file, name, bytes });
    }
    Ok(members)
}
