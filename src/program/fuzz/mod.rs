//! A seeded mutation fuzzer for every reader. The suite runs it briefly; `docs/formats.md` has the long run.

mod mutate;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use mutate::Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use super::state::SavedState;
use super::{Program, bundled};
use crate::calculator::{Calculator, Engine};
use crate::diagnostic::{Diagnostic, printable};
use crate::formats::android::snapshot;
use crate::formats::android::tests::{board, zipped};
use crate::formats::{Export, Origin, export_program, parse_keys};
use crate::machine::{Angle, Cycles, Key, Language, Model};
use crate::package::Options;

/// How many accepted inputs are kept, to be damaged further.
const POOL: usize = 200;

const SCRIPT: &str =
    "open a.md\nreinit\nkbd 9\nhin 0000 0402470050\nrun\nR8= 1.25e02\npoke X 2\ncmd 4A\nhin 0024 676810\nrun\n";
const KEYS: &str = "deg -12.5 В↑ 1e-3 F sin К x≠0 7 x→П a БП A4 F ПРГ ИП6 .5 123456789 ШГ→";
const PAGE: &str =
    "<html><title>A</title><h1>Б</h1><ol><li><b>1</b><sup>2</sup></ol><table><tr><td>3<td>4</table><pre>5\t6</pre>";
const LISTINGS: [&str; 5] = [
    ".CHARSET 1251\n.ORG 0\nA0: 3,75 M 1\nF X<0 A0\n.DB 0FFh, 1\n.END\n",
    "Название\n\n00\tП0\n01\tК x≠0 7\tпримечание\n02\tБП\n03\t00\n\n1. Нажмите С/П\n",
    "Адрес;Команда;Код\n0;П0;40\n1;\"БП 25\";51 25\n3;ИПД;6Г\n",
    "00,П0,ИП0,,+,F,\",\",1,2,3,4\n10,С/П,,,\n",
    "00 П0 02 КИП↑\n01 ИП0 03 С/П\n",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Reader {
    Listing,
    Encoding,
    Keys,
    Script,
    Snapshot,
    Zip,
    Description,
    Package,
    State,
}

impl Reader {
    #[rustfmt::skip]
    const ALL: [Self; 9] = [
        Self::Listing, Self::Encoding, Self::Keys, Self::Script, Self::Snapshot, Self::Zip, Self::Description,
        Self::Package, Self::State,
    ];

    fn seeds(self) -> Vec<Vec<u8>> {
        let load =
            |name| Program::bundled(name).unwrap().load(&Engine::Builtin, &Options::default().with_seed(1)).unwrap();
        let snapshot = |model| snapshot::encode(&board(model), Angle::Degrees, "/Игры/a.pmk");
        match self {
            Self::Listing | Self::Encoding => {
                let written = Export::ALL[..7]
                    .iter()
                    .map(|&format| export_program(&load("quadratic"), format, &Origin::default(), None).unwrap().bytes);
                written.chain(LISTINGS.map(Vec::from)).chain(bundled::file("quadratic.mk61").map(Vec::from)).collect()
            }
            Self::Keys => vec![KEYS.into()],
            Self::Script => vec![SCRIPT.into()],
            Self::Snapshot => vec![snapshot(Model::Mk61), snapshot(Model::Mk54)],
            Self::Zip => {
                vec![zipped(&[("a.pmk", &snapshot(Model::Mk61)), ("a.html", PAGE.as_bytes())]), zipped(&[("a", b"1")])]
            }
            Self::Description => vec![PAGE.into()],
            Self::Package => bundled::names().into_iter().filter_map(single_file_package).collect(),
            Self::State => {
                let mut running = load("hunter");
                running.tap(Key::RunStop, Cycles(900));
                let fixtures = [
                    include_str!("../../../tests/fixtures/state-1-builtin.json"),
                    include_str!("../../../tests/fixtures/state-1-chips.json"),
                ];
                let saved = SavedState::of(&running).to_json();
                fixtures.map(Vec::from).into_iter().chain([saved.into_bytes()]).collect()
            }
        }
    }

    fn damage(self, rng: &mut Rng, seed: &[u8], other: &[u8]) -> Vec<u8> {
        let (text, other) = (String::from_utf8_lossy(seed), String::from_utf8_lossy(other));
        match self {
            Self::Snapshot | Self::Zip => mutate::bytes(rng, seed.to_vec()),
            Self::Encoding => {
                let pages = [encoding_rs::UTF_8, encoding_rs::WINDOWS_1251, encoding_rs::IBM866, encoding_rs::KOI8_R];
                let encoded = match pages.get(rng.random_range(0..5)) {
                    Some(page) => page.encode(&text).0.into_owned(),
                    None => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                };
                mutate::bytes(rng, encoded)
            }
            Self::Package | Self::State => match serde_json::from_slice(seed) {
                Ok(mut value) if rng.random_ratio(9, 10) => {
                    mutate::json(rng, &mut value, &other);
                    value.to_string().into_bytes()
                }
                _ => mutate::text(rng, &text, &other).into_bytes(),
            },
            _ => mutate::text(rng, &text, &other).into_bytes(),
        }
    }

    /// Gives whether the input was accepted. Whatever is, must also work.
    fn exercise(self, input: &[u8], engine: &Engine) -> bool {
        let outcome = match self {
            Self::Keys => parse_keys("fuzz", &String::from_utf8_lossy(input)).map(drop),
            Self::Description => open(&zipped(&[("a", b"1"), ("a.html", input)]), engine),
            _ => open(input, engine),
        };
        outcome.inspect_err(assert_harmless).is_ok()
    }
}

/// `None` for a package in Python, which cannot be one file.
fn single_file_package(name: &str) -> Option<Vec<u8>> {
    let lines = bundled::file(&format!("{name}.json")).unwrap().lines();
    let json: String = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
    let mut package: Value = serde_json::from_str(&json).unwrap();
    package["steps"] = bundled::file(&format!("{name}.mk61"))?.into();
    package.as_object_mut().unwrap().retain(|field, _| field != "listing" && field != "manual");
    Some(package.to_string().into_bytes())
}

fn open(input: &[u8], engine: &Engine) -> Result<(), Diagnostic> {
    let program = Program::read("fuzz", input)?;
    program.warnings().iter().for_each(assert_harmless);
    if program.package().is_none() && program.state().is_none() {
        assert_plain(program.manual(Language::English).unwrap_or_default());
    }
    let mut calculator: Calculator = program.load(engine, &Options::default().with_seed(1))?;
    for key in [Key::D1, Key::Add, Key::RunStop] {
        calculator.tap(key, Cycles(400));
    }
    assert_eq!(calculator.memory().program.len(), calculator.model().steps());
    Ok(())
}

fn assert_plain(text: &str) {
    text.split('\n').for_each(|line| assert_eq!(printable(line), line));
}

fn assert_harmless(diagnostic: &Diagnostic) {
    [Language::English, Language::Russian].iter().for_each(|&language| assert_plain(&diagnostic.render(language)));
}

/// Feeds a reader so many damaged inputs, and reports how it went.
fn fuzz(reader: Reader, engine: &Engine, seed: u64, runs: u64) -> String {
    let mut rng = Rng::seed_from_u64(seed);
    let seeds = reader.seeds();
    let mut pool = seeds.clone();
    let (mut accepted, mut slowest) = (0, Duration::ZERO);
    for run in 0..runs {
        let parent = if rng.random() { seeds.choose(&mut rng) } else { pool.choose(&mut rng) }.unwrap();
        let other = seeds.choose(&mut rng).unwrap();
        let input = reader.damage(&mut rng, parent, other);
        let started = Instant::now();
        let Ok(is_accepted) = catch_unwind(AssertUnwindSafe(|| reader.exercise(&input, engine))) else {
            let path = std::env::temp_dir().join(format!("mk61-fuzz-{reader:?}"));
            std::fs::write(&path, &input).unwrap();
            panic!("run {run} of {reader:?} with seed {seed} failed; its input is in {}", path.display());
        };
        accepted += usize::from(is_accepted);
        slowest = slowest.max(started.elapsed());
        if is_accepted && input.len() < 20_000 && reader != Reader::Encoding {
            pool.push(input);
            if pool.len() > POOL {
                pool.swap_remove(rng.random_range(0..POOL));
            }
        }
    }
    assert!(0 < accepted, "no {reader:?} input got through, so the fuzzer tests nothing");
    format!("{reader:?} on {}: {runs} runs, {accepted} accepted, the slowest {slowest:.0?}", engine.name())
}

#[test]
fn damaged_files_are_refused_or_work() {
    for reader in Reader::ALL {
        fuzz(reader, &Engine::Builtin, 61, 300);
    }
}

#[test]
#[ignore = "takes minutes"]
fn fuzz_for_long() {
    let setting = |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let (runs, seed) = (setting("MK61_FUZZ_RUNS", 100_000), setting("MK61_FUZZ_SEED", 1));
    let only = std::env::var("MK61_FUZZ_READER").ok();
    for reader in
        Reader::ALL.into_iter().filter(|reader| only.as_ref().is_none_or(|only| *only == format!("{reader:?}")))
    {
        println!("{}", fuzz(reader, &Engine::Builtin, seed, runs));
        if cfg!(has_rom) && matches!(reader, Reader::Snapshot | Reader::State) {
            let chips = Engine::Reference(crate::testing::rom());
            println!("{}", fuzz(reader, &chips, seed, runs / 20));
        }
    }
}
