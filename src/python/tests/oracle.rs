//! Asks CPython what programs do, and holds ours to that.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;

use super::{Run, run};
use crate::calculator::Engine;
use crate::python::Options;

/// Eight digits, less what a short calculation loses.
const FLOAT_TOLERANCE: f64 = 2e-6;

#[derive(Deserialize)]
pub struct Case {
    pub name: String,
    pub source: String,
    inputs: Vec<String>,
    output: String,
    error: Option<String>,
    line: Option<usize>,
    /// What its refusal must name, if it is not to be run.
    pub lacks: Option<String>,
    /// Its floats need not have CPython's digits.
    #[serde(skip)]
    is_rounded: bool,
}

impl Case {
    pub fn rounded(self) -> Self {
        Self { is_rounded: true, ..self }
    }
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/python")
}

pub fn files_in(name: &str) -> Vec<String> {
    let files = std::fs::read_dir(folder().join(name)).unwrap();
    let mut paths: Vec<_> = files.map(|file| file.unwrap().path().display().to_string()).collect();
    paths.sort();
    paths
}

pub fn ask_cpython(mode: &str, arguments: Vec<String>) -> Vec<Case> {
    let mut command = Command::new("python3");
    let output = command.arg("-B").arg(folder().join("oracle.py")).arg(mode).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect()
}

pub fn seeded_cases(mode: &str, first: usize, count: usize) -> Vec<Case> {
    let cases = ask_cpython(mode, vec![first.to_string(), count.to_string()]);
    assert_eq!(cases.len(), count);
    cases
}

/// The first seed, the number of programs and the engine that the environment asks for.
pub fn long_run(usual_count: usize) -> (usize, usize, Engine) {
    let number = |name, usual| std::env::var(name).map_or(usual, |number| number.parse().unwrap());
    let engine = if std::env::var_os("MK61_CHIPS").is_some() { crate::testing::chips() } else { Engine::Builtin };
    (number("MK61_FIRST_SEED", 1_000), number("MK61_PROGRAMS", usual_count), engine)
}

fn differ_only_in_floats(ours: &str, theirs: &str) -> bool {
    let pieces = |text: &str| {
        let is_numeric = |letter: char| letter.is_ascii_digit() || letter == '.';
        let letters: Vec<char> = text.chars().collect();
        letters.chunk_by(|&one, &next| is_numeric(one) == is_numeric(next)).map(String::from_iter).collect::<Vec<_>>()
    };
    let float = |piece: &str| piece.trim_end_matches('.').parse::<f64>().ok().filter(|_| piece.contains('.'));
    let is_near = |(ours, theirs): (&String, &String)| {
        ours == theirs || float(ours).zip(float(theirs)).is_some_and(|(a, b)| (a - b).abs() <= b * FLOAT_TOLERANCE)
    };
    let (ours, theirs) = (pieces(ours), pieces(theirs));
    ours.len() == theirs.len() && ours.iter().zip(&theirs).all(is_near)
}

/// It must print the same, and fail on the same line with the same exception.
pub fn compare(case: &Case, options: &Options, engine: &Engine) -> Result<Run, String> {
    let run = run(&case.source, options, engine, &case.inputs);
    let failure = run.failure.as_ref().map(|failure| (failure.message().to_string(), failure.line()));
    let error = failure.as_ref().map(|(message, line)| (message.split(':').next().unwrap_or_default(), *line));
    let is_same = run.output == case.output || (case.is_rounded && differ_only_in_floats(&run.output, &case.output));
    if is_same && error == case.error.as_deref().map(|error| (error, case.line)) && run.calculator.is_exact() {
        return Ok(run);
    }
    let Case { name, inputs, source, output, error, line, .. } = case;
    Err(format!(
        "{name} on {inputs:?} with {options:?}\n{source}\nCPython: {output:?} {error:?} {line:?}\nours:    {:?} {failure:?}",
        run.output
    ))
}

pub fn agree(case: &Case, options: &Options, engine: &Engine) -> Run {
    compare(case, options, engine).unwrap_or_else(|difference| panic!("{difference}"))
}
