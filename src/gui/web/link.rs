//! A program in the fragment of an address.
//!
//! - `hunter` names a bundled program.
//! - `mkpro:action/cowboy` names one in a collection.
//! - `listing=1%20+%20С/П` is a listing, percent-encoded.
//! - `v1:NAME=DATA&NAME=DATA&end` carries files, the program first. `DATA` is deflated, in URL-safe Base64.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::diagnostic::{Diagnostic, quoted};
use crate::host::collections::Name;
use crate::machine::{Text, text};
use crate::platform::files::{SIZE_LIMIT, read_within};

const VERSION: &str = "v1";
/// Chromium opens no address longer than 2 MB.
const LONGEST_FRAGMENT: usize = 2_000_000;
/// Firefox stops at 1,048,576 characters, the site's own address among them.
const LONGEST_MADE: usize = 1_000_000;
const MOST_FILES: usize = 256;
const ESCAPED_IN_NAMES: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Link {
    Bundled(String),
    Named(Name),
    /// Names and contents. The first is the program, and there always is one.
    Files(Vec<(String, Vec<u8>)>),
}

impl Link {
    pub fn parse(fragment: &str) -> Result<Self, Diagnostic> {
        if fragment.len() > LONGEST_FRAGMENT {
            return Err(too_long(LONGEST_FRAGMENT));
        }
        if let Some(listing) = fragment.strip_prefix("listing=") {
            return Ok(Self::Files(vec![("listing.mk61".to_owned(), percent_decode_str(listing).collect())]));
        }
        if let Some(name) = Name::parse(&percent_decode_str(fragment).decode_utf8_lossy()) {
            return name.map(Self::Named);
        }
        match fragment.split_once(':') {
            None => Ok(Self::Bundled(percent_decode_str(fragment).decode_utf8_lossy().trim().to_lowercase())),
            Some((VERSION, files)) => parse_files(files).map(Self::Files),
            Some((version, _)) => {
                let version = quoted(version);
                Err(refusal(text!(
                    "this mk61 does not know links of the kind {version}",
                    "этот mk61 не знает ссылок вида {version}"
                )))
            }
        }
    }

    /// Refuses what [`Self::parse`] would, or some browser.
    pub fn to_fragment(&self) -> Result<String, Diagnostic> {
        let files = match self {
            Self::Bundled(name) => return Ok(name.clone()),
            Self::Named(name) => return Ok(name.to_string()),
            Self::Files(files) => files,
        };
        let encode = |(name, bytes): &(String, Vec<u8>)| {
            let mut encoder = DeflateEncoder::new(Vec::new(), Compression::best());
            let packed = encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("a Vec takes every write");
            format!("{}={}", utf8_percent_encode(name, ESCAPED_IN_NAMES), URL_SAFE_NO_PAD.encode(packed))
        };
        // The mark at the end shows that nothing was cut off.
        let fragment = format!("{VERSION}:{}&end", files.iter().map(encode).collect::<Vec<_>>().join("&"));
        if fragment.len() > LONGEST_MADE {
            return Err(too_long(LONGEST_MADE));
        }
        Self::parse(&fragment).map(|_| fragment)
    }
}

fn parse_files(list: &str) -> Result<Vec<(String, Vec<u8>)>, Diagnostic> {
    // What follows the mark is punctuation from the sentence that the link was pasted into.
    let (list, rest) = list.rsplit_once("&end").ok_or_else(damaged)?;
    if rest.contains('=') {
        return Err(damaged());
    }
    let mut files = Vec::new();
    let mut room = SIZE_LIMIT;
    for entry in list.split('&') {
        let (name, data) = entry.split_once('=').ok_or_else(damaged)?;
        let name = percent_decode_str(name).decode_utf8().map_err(|_| damaged())?.into_owned();
        if name.split('/').any(|part| ["", ".", ".."].contains(&part)) {
            return Err(damaged());
        }
        let packed = URL_SAFE_NO_PAD.decode(data).map_err(|_| damaged())?;
        let bytes = read_within(&name, DeflateDecoder::new(&*packed).take(room + 1), SIZE_LIMIT + 1);
        let bytes = bytes.map_err(|_| damaged())?;
        room = room.checked_sub(bytes.len() as u64).ok_or_else(|| too_long(LONGEST_FRAGMENT))?;
        files.push((name, bytes));
        if files.len() > MOST_FILES {
            return Err(too_long(LONGEST_FRAGMENT));
        }
    }
    Ok(files)
}

fn refusal(message: Text) -> Diagnostic {
    Diagnostic::new("#", message)
}

fn damaged() -> Diagnostic {
    refusal(text!("the link is cut short or damaged", "ссылка обрезана или повреждена"))
        .with_help(text!("copy the whole of it, up to `&end`", "скопируйте её целиком, до `&end`"))
}

fn too_long(characters: usize) -> Diagnostic {
    let megabytes = SIZE_LIMIT >> 20;
    refusal(text!(
        "a link holds at most {MOST_FILES} files of {megabytes} MB in all, in {characters} characters",
        "в ссылке помещается не больше {MOST_FILES} файлов общим размером {megabytes} МБ и {characters} знаков",
    ))
    .with_help(text!("share the program as a file", "передайте программу файлом"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files(files: &[(&str, &str)]) -> Link {
        Link::Files(files.iter().map(|&(name, text)| (name.to_owned(), text.into())).collect())
    }

    fn game() -> Link {
        files(&[("игра 1.json", r#"{"version": 1, "listing": "end&=.mk61"}"#), ("end&=.mk61", "Fx^2 С/П")])
    }

    fn refused(fragment: &str) -> String {
        Link::parse(fragment).unwrap_err().to_string()
    }

    #[test]
    fn a_name_or_a_listing_can_be_written_by_hand() {
        assert_eq!(Link::parse("Hunter"), Ok(Link::Bundled("hunter".to_owned())));
        assert_eq!(Link::parse("MKPro%3Aaction/duel).").unwrap().to_fragment().unwrap(), "mkpro:action/duel");
        assert_eq!(Link::parse("listing=a:%201%20+%20%D0%A1/П"), Ok(files(&[("listing.mk61", "a: 1 + С/П")])));
    }

    #[test]
    fn files_come_back_as_they_went_even_from_the_end_of_a_sentence() {
        let fragment = game().to_fragment().unwrap();
        assert!(fragment.bytes().all(|byte| byte.is_ascii_graphic()));
        assert_eq!(Link::parse(&fragment), Ok(game()));
        assert_eq!(Link::parse(&format!("{fragment}).")), Ok(game()));
    }

    #[test]
    fn version_1_still_opens() {
        let fragment = include_str!("../../../tests/fixtures/link-1.txt").trim();
        assert_eq!(
            Link::parse(fragment),
            Ok(files(&[("квадрат.json", r#"{"version": 1, "listing": "a.mk61"}"#), ("a.mk61", "Fx^2 С/П")]))
        );
    }

    #[test]
    fn a_link_cut_anywhere_is_refused() {
        let fragment = files(&[("a.json", "{}"), ("b.mk61", "1 + С/П")]).to_fragment().unwrap();
        for length in "v1:".len()..fragment.len() {
            assert!(refused(&fragment[..length]).contains("cut short"), "{length}");
        }
        assert!(refused("v2:a=b&end").contains("`v2`"));
    }

    #[test]
    fn no_link_is_made_that_firefox_would_refuse() {
        let mut noise = vec![0; 800_000];
        rand::RngExt::fill(&mut <rand_chacha::ChaCha8Rng as rand::SeedableRng>::seed_from_u64(1), &mut noise[..]);
        let link = Link::Files(vec![("a".to_owned(), noise)]);
        assert!(link.to_fragment().unwrap_err().to_string().contains("1000000 characters"));
    }

    #[test]
    fn a_link_keeps_to_its_folder_and_to_the_limits() {
        for name in ["/mk61/settings.json", "../a", ""] {
            assert!(files(&[(name, "1")]).to_fragment().is_err(), "{name}");
        }
        let half = " ".repeat(SIZE_LIMIT as usize / 2 + 1);
        assert!(files(&[("a", &half), ("b", &half)]).to_fragment().unwrap_err().to_string().contains("4 MB"));
        assert!(refused(&"a".repeat(LONGEST_FRAGMENT + 1)).contains("at most"));
    }
}
