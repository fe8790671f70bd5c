//! `mk61 rom`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::outcome::{Outcome, Status, tell};
use crate::diagnostic::printable;
use crate::host::{Home, rom};

const CREDIT: &str = "The ROM is not part of mk61. Felix Lazarev published it with emu145 (GPL-3.0), \
                      and credits it to Y. K. Trokhimenko and others.";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Download the ROM, check it and install it
    Fetch {
        /// The folder that has the three tables, in place of where they were published
        #[arg(long, value_name = "URL")]
        from: Option<String>,
    },
    /// Install an image, or a folder with ucommands.h, synchro.h and mcommands.h
    Install { path: PathBuf },
    /// Say which ROM is found, and so which engine runs
    Status {
        /// The image to look at, in place of MK61_ROM or the installed one
        #[arg(long, value_name = "FILE")]
        rom: Option<PathBuf>,
    },
}

pub(super) fn run(command: &Command) -> Outcome {
    let home = Home::of_user();
    let (heading, found) = match command {
        Command::Fetch { from } => {
            let url = from.clone().unwrap_or_else(rom::source_url);
            tell(format!("{CREDIT}\nDownloading from {}", printable(&url)));
            ("Installed", Some(rom::fetch(&url, &home)?))
        }
        Command::Install { path } => ("Installed", Some(rom::install(path, &home)?)),
        Command::Status { rom } => ("ROM", rom::find(rom.as_deref(), &home)?),
    };
    let report = match found {
        Some(found) => format!("{heading}: {}\nSHA-256: {}\nEngine: chips", shown(&found.path), found.rom.sha256()),
        None => format!(
            "ROM: not installed; `mk61 rom fetch` or `mk61 rom install PATH` puts it at {}\nEngine: builtin\n{CREDIT}",
            shown(&home.rom_file()),
        ),
    };
    writeln!(io::stdout(), "{report}")?;
    Ok(Status::Done)
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
