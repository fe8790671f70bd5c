//! Plays through the command line, and so knows only what a player can see.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use mk61::Engine;
use serde::Deserialize;

use crate::common;
use crate::scrabble_set::Square;

/// A blank is the small letter that it stands for.
pub type Board = BTreeMap<Square, char>;

/// What one stop shows. Players are known by their seats, from 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub board: Board,
    pub scores: BTreeMap<usize, i32>,
    pub bag: usize,
    pub rack: String,
    pub prompt: String,
    pub outcome: Option<String>,
    pub marks: Vec<Mark>,
    pub tables: Vec<Table>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Mark {
    pub name: String,
    pub column: i32,
    pub row: i32,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Table {
    title: String,
    rows: Vec<Vec<String>>,
}

#[derive(Deserialize)]
struct Line {
    exact: bool,
    running: bool,
    game: Shown,
}

#[derive(Deserialize)]
struct Shown {
    prompt: String,
    outcome: Option<String>,
    gauges: BTreeMap<String, String>,
    marks: Vec<Mark>,
    rack: String,
    tables: Vec<Table>,
}

/// The seat of the first `Player N` in a text.
pub fn seat_in(text: &str) -> usize {
    let (_, after) = text.split_once("Player ").unwrap_or_else(|| panic!("`{text}` names nobody"));
    after[..1].parse().unwrap()
}

impl Scene {
    pub fn read(line: &str) -> Self {
        let Line { exact, running, game } = serde_json::from_str(line).unwrap();
        assert!(exact && !running, "{line}");
        let tile = |mark: &Mark| match mark.name.as_str() {
            "Tile" => Some(((mark.row, mark.column), mark.text.parse().unwrap())),
            "Blank" => Some(((mark.row, mark.column), mark.text.to_lowercase().parse().unwrap())),
            _ => None,
        };
        let score = |seat| Some((seat, game.gauges.get(&format!("Score {seat}"))?.parse().unwrap()));
        Self {
            board: game.marks.iter().filter_map(tile).collect(),
            scores: (1..=4).filter_map(score).collect(),
            bag: game.gauges["Bag"].parse().unwrap(),
            rack: game.rack,
            prompt: game.prompt,
            outcome: game.outcome,
            marks: game.marks,
            tables: game.tables,
        }
    }

    /// Empty if the table is not shown.
    pub fn table(&self, title: &str) -> &[Vec<String>] {
        self.tables.iter().find(|table| table.title == title).map_or(&[], |table| &table.rows)
    }

    pub fn racks(&self) -> BTreeMap<usize, String> {
        self.table("Racks").iter().map(|row| (seat_in(&row[0]), row[1].clone())).collect()
    }

    pub fn turn(&self) -> usize {
        seat_in(&self.prompt)
    }

    pub fn says(&self, words: &str) -> bool {
        self.prompt.contains(words)
    }
}

pub fn command(engine: &Engine, seed: u64, settings: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mk61"));
    command.args(["run", "scrabble", "--json", "--engine", engine.name(), "--seed", &seed.to_string()]);
    command.args(settings.split_whitespace().flat_map(|setting| ["--setting", setting]));
    if engine.rom().is_some() {
        command.arg("--rom").arg(common::rom_path());
    }
    command
}

pub struct Game {
    pub scene: Scene,
    process: Child,
    output: BufReader<ChildStdout>,
}

impl Game {
    /// `settings` is such as `player1=4 player2=none`.
    pub fn new(engine: &Engine, seed: u64, settings: &str) -> Self {
        Self::start(&mut command(engine, seed, settings))
    }

    pub fn start(command: &mut Command) -> Self {
        let mut process = command.arg("--play").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(process.stdout.take().unwrap());
        Self { scene: next_scene(&mut output), process, output }
    }

    pub fn send(&mut self, line: &str) -> &Scene {
        writeln!(self.process.stdin.as_ref().unwrap(), "{line}").unwrap();
        self.scene = next_scene(&mut self.output);
        &self.scene
    }

    /// Exchanges, as a lone player can for ever, until the rack has these tiles.
    pub fn collect(&mut self, wanted: &str) {
        for _ in 0..500 {
            let mut unwanted = self.scene.rack.clone();
            let found = wanted.chars().filter(|&tile| unwanted.find(tile).map(|at| unwanted.remove(at)).is_some());
            if found.count() == wanted.chars().count() {
                return;
            }
            self.send(&format!("exchange {unwanted}"));
        }
        panic!("the bag never gave {wanted}");
    }
}

fn next_scene(output: &mut impl BufRead) -> Scene {
    let mut line = String::new();
    output.read_line(&mut line).unwrap();
    Scene::read(&line)
}

impl Drop for Game {
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        _ = self.process.wait();
    }
}
