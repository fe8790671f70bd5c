//! `mk61 list`.

use std::io::{self, Write};

use super::outcome::{Outcome, Status, tell};
use crate::diagnostic::printable;
use crate::host::Home;
use crate::host::collections::{Collection, Collections};
use crate::host::library::{Entry, Shelf, Source, matching};
use crate::machine::{Language, Text};

#[derive(clap::Args)]
pub struct Args {
    /// Show only the programs that have these words, in either alphabet
    words: Vec<String>,
    /// List a public collection in place of ours: mkpro, xvadim or brp4. MKPro's index is downloaded once
    #[arg(long, value_name = "NAME", value_parser = collection, conflicts_with_all = ["classics", "own"])]
    collection: Option<Collection>,
    /// List a dozen classics from the collections
    #[arg(long, conflicts_with = "own")]
    classics: bool,
    /// List the programs in your own folder
    #[arg(long)]
    own: bool,
}

fn collection(name: &str) -> Result<Collection, String> {
    Collection::named(name)
        .ok_or_else(|| format!("expected one of {}", Collection::ALL.map(Collection::name).join(", ")))
}

pub(super) fn run(arguments: &Args) -> Outcome {
    let home = Home::of_user();
    let Shelf { programs, failures } = match arguments.collection {
        Some(collection) => {
            tell(collection.credit());
            Shelf::listed(Collections::of(&home).get_listed(collection)?)
        }
        None if arguments.classics => Shelf::classics(),
        None if arguments.own => Shelf::read(&home.programs()),
        None => Shelf::bundled(),
    };
    let mut output = io::stdout().lock();
    for found in matching(programs.iter(), &arguments.words.join(" ")) {
        writeln!(output, "{}", printable(&line(&programs[found])))?;
    }
    failures.iter().for_each(tell);
    Ok(if failures.is_empty() { Status::Done } else { Status::BadInput })
}

fn line(program: &Entry) -> String {
    let Entry { name, title, description, author, section, series, .. } = program;
    match &program.source {
        Source::Bundled => format!("{name:<16} {title}. {description}"),
        Source::File(path) => format!("{}  {title}. {description}", path.display()),
        Source::Collection(_) => {
            let (english, russian) = (title.get(Language::English), title.get(Language::Russian));
            let title = if english == russian { russian.to_owned() } else { format!("{russian} / {english}") };
            let series = if *series == Text::default() { String::new() } else { format!("series {series}") };
            let facts =
                [author.as_str(), section.get(Language::English), &series].into_iter().filter(|fact| !fact.is_empty());
            format!("{name:<40} {title} ({}) {description}", facts.collect::<Vec<_>>().join("; ")).trim_end().to_owned()
        }
    }
}
