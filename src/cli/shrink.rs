//! `mk61 shrink`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::outcome::{Outcome, Status, tell};
use super::study;
use crate::analysis::edit::write_listing;
use crate::analysis::shrink::{Rules, Shrunk, shrink};
use crate::analysis::{Subject, address};
use crate::diagnostic::Diagnostic;
use crate::expression::Slot;
use crate::formats::Notation;
use crate::machine::{Register, StackRegister};
use crate::platform::files::write_atomically;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    study: study::Args,
    /// Write to this file, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// What the user reads at a stop, such as `x` or `x,y`; less leaves more to save
    #[arg(long, value_name = "PLACES", value_delimiter = ',', value_parser = place, default_value = "x,y,z,t,x1")]
    stops_show: Vec<StackRegister>,
    /// Put no number or address in a spare register
    #[arg(long)]
    keep_registers: bool,
    /// Registers that you know no indirect step to reach, such as `7,e`
    #[arg(long, value_name = "REGS", value_delimiter = ',', value_parser = register, conflicts_with = "keep_registers")]
    spare: Vec<Register>,
    /// Let the addresses that the manual gives change
    #[arg(long)]
    move_set_up: bool,
    /// Drop all the steps that nothing leads to, even those that look made to be started by hand
    #[arg(long)]
    drop_unreached: bool,
}

fn place(name: &str) -> Result<StackRegister, &'static str> {
    match name.parse() {
        Ok(Slot::Stack(place)) => Ok(place),
        _ => Err("expected x, y, z, t or x1"),
    }
}

fn register(name: &str) -> Result<Register, &'static str> {
    match name.parse() {
        Ok(Slot::Register(register)) => Ok(register),
        _ => Err("expected 0 to 9 or a to e"),
    }
}

pub(super) fn run(arguments: &Args) -> Outcome {
    let mut studied = arguments.study.open()?;
    let output = arguments.output.as_deref().filter(|&path| path != Path::new("-"));
    output.map_or(Ok(()), |path| arguments.study.protect(&studied, path))?;
    studied.subject.stand_alone();
    if studied.loaded.as_ref().is_some_and(|(_, calculator)| calculator.cartridge().is_some()) {
        return Err(Diagnostic::new(&arguments.study.program.display().to_string(), Subject::needs_cartridge()).into());
    }
    let rules = Rules {
        seen: arguments.stops_show.clone(),
        may_take_registers: !arguments.keep_registers,
        spare: arguments.spare.iter().copied().collect(),
        may_move_set_up: arguments.move_set_up,
        drops_unreached: arguments.drop_unreached,
    };
    let shrunk = shrink(&studied.subject, &rules);
    // What the manual keys stays with the manual, unless it has changed.
    let mut written = shrunk.subject.clone();
    for &register in &studied.subject.by_manual {
        if studied.subject.preset(register) == written.preset(register) && !studied.is_preset(register) {
            written.presets.remove(&Slot::Register(register));
        }
    }
    let text = write_listing(&written, Notation::Mk61);
    match output {
        Some(path) => write_atomically(path, text.as_bytes())?,
        None => io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush())?,
    }
    report(&studied.subject, &shrunk);
    if !rules.may_move_set_up && !shrunk.checks.obstacles.is_empty() {
        let shorter = shrink(&studied.subject, &Rules { may_move_set_up: true, ..rules }).subject.code.len();
        if shorter < shrunk.subject.code.len() {
            tell(format!("note: --move-set-up would leave {shorter} steps, and change the manual's addresses"));
        }
    }
    Ok(if shrunk.subject.is_too_long() { Status::BadInput } else { Status::Done })
}

fn report(old: &Subject, shrunk: &Shrunk) {
    let Shrunk { subject: new, applied, entrances, checks } = shrunk;
    for change in applied {
        tell(format!("{:6} -{}  {}", change.addresses(), change.saved, change.words));
    }
    for (slot, number) in new.presets.iter().filter(|(slot, number)| old.presets.get(slot) != Some(number)) {
        let before = old.presets.get(slot).map(|old| format!(", not {}", old.to_picture())).unwrap_or_default();
        let is_keyed = matches!(slot, Slot::Register(register) if old.by_manual.contains(register));
        let advice = if is_keyed { "; change the manual's set-up to match" } else { "" };
        tell(format!("register {slot} now starts as {}{before}{advice}", number.to_picture()));
    }
    for (index, &(from, to)) in entrances.iter().enumerate() {
        let (moved, from) =
            (if from == to { String::new() } else { format!(", now at {}", address(to)) }, address(from));
        if index >= old.starts.len() {
            tell(format!(
                "kept: nothing leads to step {from}{moved}, but it may be started by hand; --drop-unreached drops it"
            ));
        } else if !moved.is_empty() {
            tell(format!("the start at {from} has moved{moved}"));
        }
    }
    checks.obstacles.iter().for_each(|obstacle| tell(format!("in the way: {obstacle}")));
    if !applied.is_empty() || checks.dropped > 0 {
        let (stops, (run, all), dropped) = (checks.stops, checks.coverage, checks.dropped);
        tell(format!(
            "seeded play: {stops} stops compared, {run} of {all} instructions run, rewrites dropped: {dropped}"
        ));
    }
    let (before, after, room) = (old.code.len(), new.code.len(), new.model.steps());
    match before - after {
        0 => tell(format!("nothing shorter was found; steps: {before}")),
        saved => tell(format!("{before} → {after} steps: {saved} saved")),
    }
    if new.is_too_long() {
        tell(format!("error: it is still too long by {}: an {} holds {room} steps", after - room, new.model));
    }
}
