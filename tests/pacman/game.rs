//! Plays through the command line, and so knows only what a player can see.

use std::collections::{BTreeSet, HashMap};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use mk61::Engine;
use serde::Deserialize;

use crate::common;

pub type Square = (i32, i32);

pub const GHOSTS: [&str; 4] = ["Blinky", "Pinky", "Inky", "Clyde"];
pub const WIDTH: i32 = 28;
/// Up, left, down and right, with their keys.
pub const WAYS: [(Square, u8); 4] = [((0, -1), 8), ((-1, 0), 4), ((0, 1), 2), ((1, 0), 6)];

pub fn next((column, row): Square, (across, down): Square) -> Square {
    ((column + across).rem_euclid(WIDTH), row + down)
}

/// What one stop shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub walls: BTreeSet<Square>,
    pub door: BTreeSet<Square>,
    pub dots: BTreeSet<Square>,
    pub energisers: BTreeSet<Square>,
    pub symbols: BTreeSet<Square>,
    pub fruit: Option<Square>,
    pub pacman: Square,
    pub ghosts: [Square; 4],
    pub targets: [Square; 4],
    pub score: i32,
    pub lives: i32,
    pub level: i32,
    pub mode: String,
    pub is_lost: bool,
}

impl Scene {
    pub fn is_open(&self, square: Square) -> bool {
        !self.walls.contains(&square) && !self.door.contains(&square)
    }

    pub fn food(&self) -> usize {
        self.dots.len() + self.energisers.len()
    }
}

#[derive(Deserialize)]
struct Line<'a> {
    display: String,
    exact: bool,
    running: bool,
    #[serde(borrow)]
    game: Shown<'a>,
}

#[derive(Deserialize)]
struct Shown<'a> {
    outcome: Option<&'a str>,
    gauges: HashMap<&'a str, &'a str>,
    marks: Vec<Mark<'a>>,
}

#[derive(Deserialize)]
struct Mark<'a> {
    name: &'a str,
    column: i32,
    row: i32,
}

pub struct Game {
    process: Child,
    output: BufReader<ChildStdout>,
}

impl Game {
    pub fn new(engine: &Engine, level: i32, seed: u64) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mk61"));
        command.args(["run", "pacman", "--json", "--keys", "-", "--engine", engine.name()]);
        command.args(["--setting", &format!("level={level}"), "--seed", &seed.to_string()]);
        if engine.rom().is_some() {
            command.arg("--rom").arg(common::rom_path());
        }
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { output: BufReader::new(process.stdout.take().unwrap()), process }
    }

    pub fn start(&mut self) -> Scene {
        self.send("В/О С/П")
    }

    pub fn tick(&mut self, key: u8) -> Scene {
        self.send(&format!("{key} С/П"))
    }

    fn send(&mut self, keys: &str) -> Scene {
        writeln!(self.process.stdin.as_ref().unwrap(), "{keys}").unwrap();
        let mut text = String::new();
        self.output.read_line(&mut text).unwrap();
        let Line { display, exact, running, game } = serde_json::from_str(&text).unwrap();
        let all = |name: &str| -> BTreeSet<Square> {
            game.marks.iter().filter(|mark| mark.name == name).map(|mark| (mark.column, mark.row)).collect()
        };
        let one = |name: &str| {
            let squares = all(name);
            assert_eq!(squares.len(), 1, "{name}");
            *squares.first().unwrap()
        };
        let gauge = |name: &str| game.gauges[name].parse().unwrap();
        assert!(exact && !running);
        assert_eq!(display.trim(), format!("{}.", gauge("Score")));
        Scene {
            walls: all("Wall"),
            door: all("Door"),
            dots: all("Dot"),
            energisers: all("Energiser"),
            symbols: all("Symbol"),
            fruit: all("Fruit").first().copied(),
            pacman: one("Pac-Man"),
            ghosts: GHOSTS.map(one),
            targets: GHOSTS.map(|ghost| one(&format!("{ghost}'s target"))),
            score: gauge("Score"),
            lives: gauge("Lives"),
            level: gauge("Level"),
            mode: game.gauges["Mode"].to_owned(),
            is_lost: game.outcome == Some("lost"),
        }
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        _ = self.process.wait();
    }
}
