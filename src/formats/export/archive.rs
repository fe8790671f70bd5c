//! A program's own files as one zip.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use super::contents::Origin;
use super::package;
use crate::calculator::Calculator;
use crate::machine::{Text, text};

/// A program with no files of its own, such as one that was keyed in, goes as a package.
pub fn write(calculator: &Calculator, origin: &Origin, title: &str, warnings: &mut Vec<Text>) -> Result<Vec<u8>, Text> {
    let zipped = match &origin.files {
        Some(files) => {
            if !origin.is_as_loaded {
                warnings.push(text!(
                    "the zip holds the program as it starts; a saved state keeps what has been done since",
                    "в архиве программа в начальном виде; сделанное после загрузки хранит сохранённое состояние",
                ));
            }
            zip(files)
        }
        None => {
            let package = package::write(calculator, origin, title, warnings);
            let manual = origin.manual.clone().map(|manual| ("program.md".to_owned(), manual.into_bytes()));
            zip(&[("program.json".to_owned(), package.into_bytes())].into_iter().chain(manual).collect::<Vec<_>>())
        }
    };
    zipped.map_err(|error| text!("the zip cannot be made: {error}", "не удалось создать архив: {error}"))
}

fn zip(files: &[(String, Vec<u8>)]) -> ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
