//! `mk61 explain`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::outcome::{Failure, Outcome, Status, tell};
use super::study::{self, Studied};
use crate::analysis::explain::Explanation;
use crate::analysis::{Flow, Subject};
use crate::calculator::Calculator;
use crate::debugger::{subject_of_page, varying_presets};
use crate::diagnostic::printable;
use crate::formats::{Action, parse_keys};
use crate::machine::{self, Cycles, Halt, Language, Step, Text, Watcher};
use crate::platform::files::write_atomically;

/// The calculator's time that each of `--keys` may take.
const SECONDS_PER_KEY: f64 = 3_600.0;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    study: study::Args,
    /// Tap these keys first, to see where computed jumps go
    #[arg(long, value_name = "SCRIPT", allow_hyphen_values = true)]
    keys: Option<String>,
    /// Only this page of a cartridge
    #[arg(long, value_name = "N")]
    page: Option<usize>,
    /// Also write the flowchart to this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Explain in Russian
    #[arg(long)]
    russian: bool,
}

pub(super) fn run(arguments: &Args) -> Outcome {
    let language = if arguments.russian { Language::Russian } else { Language::English };
    let mut studied = arguments.study.open()?;
    if let Some(script) = &arguments.keys {
        watch_run(&mut studied, &parse_keys("--keys", script)?)?;
    }
    if let Some(path) = &arguments.svg {
        arguments.study.protect(&studied, path)?;
    }
    // What is drawn or chosen for each game is not known, unless `--set` has given it.
    if let Some((program, calculator)) = &studied.loaded {
        let (varying, memory) = (varying_presets(program), calculator.memory());
        studied.subject.presets.retain(|slot, number| !varying.contains(slot) || slot.read(&memory) != Some(*number));
    }
    let pages = pages(studied, arguments.page)?;
    if pages.len() > 1 && arguments.svg.is_some() {
        return Err(
            Text::same("a flowchart is of one page, and this cartridge has several; choose one with --page").into()
        );
    }
    for (heading, subject) in pages {
        let explanation = Explanation::of(Flow::of(subject));
        if let Some(path) = &arguments.svg {
            let title = arguments.study.program.file_stem().unwrap_or_default().to_string_lossy();
            write_atomically(path, explanation.chart(language).to_svg(&title).as_bytes())?;
        }
        write!(io::stdout(), "{heading}{}", explanation.to_text(language))?;
    }
    Ok(Status::Done)
}

/// Each with its heading, which is empty without a cartridge.
fn pages(Studied { subject, loaded }: Studied, wanted: Option<usize>) -> Result<Vec<(String, Subject)>, Failure> {
    let cartridge =
        loaded.as_ref().and_then(|(_, calculator)| calculator.cartridge()).map(|inserted| inserted.contents());
    let count = cartridge.map_or(1, |cartridge| cartridge.pages.len());
    if let Some(page) = wanted.filter(|&page| page >= count) {
        return Err(Text::same(format!("--page {page}: the last page is {}", count - 1)).into());
    }
    let (Some((program, calculator)), Some(cartridge)) = (&loaded, cartridge) else {
        return Ok(vec![(String::new(), subject)]);
    };
    let explained = |page: usize| {
        let own = subject_of_page(calculator, program.source_map(), page)?;
        let heading = format!("== Page {page} {}", printable(&cartridge.pages[page].name));
        let gap = if page > 0 && wanted.is_none() { "\n" } else { "" };
        Some((format!("{gap}{}\n\n", heading.trim_end()), Subject { names: subject.names.clone(), ..own }))
    };
    Ok((0..count).filter(|&page| wanted.is_none_or(|wanted| wanted == page)).filter_map(explained).collect())
}

/// Notes which step has followed which.
struct Trail<'a> {
    subject: &'a mut Subject,
    last: Option<usize>,
}

impl Watcher for Trail<'_> {
    fn step(&mut self, step: Step) -> machine::Flow {
        let step = step.address.step();
        if let Some(last) = self.last.replace(step) {
            self.subject.take_sighting(last, step);
        }
        machine::Flow::Continue
    }
}

fn watch_run(studied: &mut Studied, actions: &[Action]) -> Result<(), Text> {
    let Some((_, loaded)) = studied.loaded.as_ref().filter(|(_, calculator)| calculator.cartridge().is_none()) else {
        return Err(Text::same("--keys needs a listing that fits the calculator"));
    };
    let mut calculator: Calculator = loaded.clone();
    let presets = &studied.subject.presets;
    calculator.edit(|memory| presets.iter().for_each(|(slot, &number)| _ = slot.write(memory, number)));
    for &action in actions {
        match action {
            Action::Key(key) => _ = calculator.press(key),
            Action::Angle(angle) => calculator.set_angle(angle),
            Action::Mk52(control) => _ = calculator.operate(control),
        }
        let mut trail = Trail { subject: &mut studied.subject, last: None };
        if calculator.run(Cycles::from_seconds(SECONDS_PER_KEY), &mut trail) == Halt::OutOfTime {
            tell("note: the program was still running after an hour of its own time, so the other keys were dropped");
            break;
        }
    }
    Ok(())
}
