use std::fs;

use serde_json::{Value, json};

use crate::diagnostic::Diagnostic;
use crate::game::Reading;
use crate::package::Options;
use crate::program::Program;
use crate::program::stop::Stop;
use crate::testing::tap_all;
use crate::{Angle, Calculator, Engine, Language, Memory, Model};

const LISTING: &str = "size: 2\nП→x 1\n×\nshow: С/П\nБП size";

fn read(mut fields: Value) -> Result<Program, Diagnostic> {
    let object = fields.as_object_mut().unwrap();
    object.entry("version").or_insert(1.into());
    object.entry("steps").or_insert(LISTING.into());
    Program::read("game.json", serde_json::to_string_pretty(&fields).unwrap().as_bytes())
}

fn load(fields: Value, options: Options) -> Calculator {
    read(fields).unwrap().load(&Engine::Builtin, &options).unwrap()
}

fn registers(memory: &Memory) -> Vec<String> {
    memory.registers.iter().map(|number| number.to_plain_string()).collect()
}

#[test]
fn presets_are_read_as_people_write_them() {
    let presets = json!({"R2": "0,5", "А": -43, " 3 ": "8.AAD", "РВ": 1e-20, "y": "7", "X": 2.5});
    let calculator = load(json!({"registers": presets, "angle": "Deg", "model": "МК-54"}), Options::default());
    let memory = calculator.memory();
    let values = registers(&memory);
    assert_eq!([&values[2], &values[3], &values[10], &values[11]], ["0.5", "8.AAD0000e+00", "-43", "1e-20"]);
    assert_eq!(memory.stack[1].to_plain_string(), "7");
    assert_eq!(calculator.display().to_string().trim(), "2.5");
    assert_eq!((calculator.angle(), calculator.model()), (Angle::Degrees, Model::Mk54));
}

#[test]
fn random_presets_follow_the_seed_and_are_otherwise_fresh() {
    let draw = |options| registers(&load(json!({"registers": {"b": "random"}}), options).memory()).remove(11);
    let drawn: Vec<f64> = (0..200).map(|seed| draw(Options::default().with_seed(seed)).parse().unwrap()).collect();
    assert!(drawn.iter().all(|&value| value > 0.0 && value < 1.0));
    assert!((60..140).contains(&drawn.iter().filter(|&&value| value < 0.5).count()));
    // Players share seeds, so this value may never change.
    assert_eq!(draw(Options::default().with_seed(1)), "0.7670543");
    assert!((0..3).any(|_| draw(Options::default()) != draw(Options::default())));
}

#[test]
fn settings_patch_steps_and_registers() {
    let package = json!({"settings": [
        {"name": "size", "range": [1, 7], "default": 3, "step": "size"},
        {"name": "level", "range": [1, 80], "default": "5", "register": 9},
        {"name": "mode", "default": "times", "choices": [
            {"value": "times"}, {"value": "plus", "steps": {"02": "+"}, "registers": {"1": 10}},
        ]},
    ]});
    let usual = load(package.clone(), Options::default()).memory();
    assert_eq!((&usual.program[..3], &*registers(&usual)[9]), (&[3, 0x61, 0x12][..], "5"));
    let options = Options::default().with_setting("Size", "7").with_setting("mode", "plus");
    assert_eq!(tap_all(&mut load(package.clone(), options), "С/П").trim(), "17.");

    for (name, value, cause) in
        [("size", "8", "from 1 to 7"), ("mode", "minus", "times, plus"), ("sise", "1", "no setting")]
    {
        let options = Options::default().with_setting(name, value);
        let error = read(package.clone()).unwrap().load(&Engine::Builtin, &options).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn mistakes_are_refused_with_their_place_and_cause() {
    let stop = |stop| json!({"companion": {"stops": [stop]}});
    let grid = |field: &str, value| json!({"board": {"grid": {"columns": [1, 2], "rows": [1, 2], field: value}}});
    for (fields, cause) in [
        (json!({"version": 2, "novelty": 1}), "newer mk61"),
        (json!({"registres": {}}), "unknown field `registres`"),
        (json!({"registers": {"f": 1}}), "`f` is not a register"),
        (json!({"registers": {"a": 1, "А": 2}}), "`a` is given twice"),
        (json!({"registers": {"1": "1,000.5"}}), "not a number"),
        (json!({"registers": {"1": 1e100}}), "out of range"),
        (json!({"registers": {"e": 1}, "model": "mk54"}), "no register e"),
        (json!({"manual": "../secret.md"}), "outside the package's folder"),
        (json!({"manual": "/secret.md"}), "outside the package's folder"),
        (json!({"settings": [{"name": "n", "default": 1, "range": [1, 12], "step": 0}]}), "holds 0 to 9"),
        (json!({"settings": [{"name": "n", "default": 0, "range": [1, 2], "step": 0}]}), "from 1 to 2"),
        (stop(json!({"at": "nowhere"})), "no label or step `nowhere`"),
        (stop(json!({"prompt": "{r1 +}"})), "ends too soon"),
        (stop(json!({"prompt": "{r1:names}"})), "no list `names`"),
        (stop(json!({"when": "col > 1"})), "nothing is called `col`"),
        (json!({"let": {"p": "q", "q": "p"}, "companion": {"stops": [{"when": "p"}]}}), "refer to themselves"),
        (json!({"let": {"x": "1"}}), "`x` already means"),
        (grid("squares", json!(["..", "."])), "2 rows of 2"),
        (grid("rows", json!([i32::MIN, i32::MAX])), "the limit is 64"),
        (grid("markers", json!([{"row": 1}])), "needs a `column`"),
        (grid("background", json!("red")), "expected a colour"),
    ] {
        let error = read(fields).unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains("game.json:"), "{cause}: {error}");
    }
}

#[test]
fn definitions_that_are_too_deep_or_too_large_are_refused_even_when_met_one_at_a_time() {
    let chain = |length: usize, link: &dyn Fn(usize) -> String| {
        let mut definitions = json!({"n0": "1"});
        (1..=length).for_each(|at| definitions[format!("n{at}")] = link(at - 1).into());
        let prompt: String = (0..=length).map(|at| format!("{{n{at}}}")).collect();
        read(json!({"let": definitions, "companion": {"stops": [{"prompt": prompt}]}})).is_ok()
    };
    assert_eq!([15, 16].map(|length| chain(length, &|at| format!("n{at}"))), [true, false]);
    assert_eq!([12, 13].map(|length| chain(length, &|at| format!("n{at} + n{at}"))), [true, false]);
}

#[test]
fn json_may_be_fenced_and_have_comment_lines() {
    let source = "```json\n// mine\n{\"version\": 1, \"steps\": \"С/П\",\n  // seven\n\"registers\": {\"0\": 7}}\n```";
    let calculator = Program::read("game.json", source.as_bytes()).unwrap().load(&Engine::Builtin, &Options::default());
    assert_eq!(registers(&calculator.unwrap().memory())[0], "7");
}

#[test]
fn broken_and_deeply_nested_json_is_refused() {
    let deep = format!(r#"{{"version": 1, "title": {}"#, "[".repeat(100_000));
    for source in [r#"{"version": 1,}"#, "{“version”: 1}", r#"{"version": 1} {"#, &deep] {
        let error = Program::read("game.json", source.as_bytes()).unwrap_err().to_string();
        assert!(error.contains("JSON") && error.len() < 1_000, "{error}");
    }
}

#[test]
fn a_package_finds_the_files_beside_it_in_any_encoding() {
    let folder = tempfile::tempdir().unwrap();
    let json = "\u{feff}{\"version\": 1, \"title\": \"Круг\", \"manual\": {\"ru\": \"docs\\\\круг.md\"}}\r\n";
    fs::write(folder.path().join("круг.json"), json.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
        .unwrap();
    let missing = Program::open(folder.path().join("круг.json")).unwrap_err().to_string();
    assert!(missing.contains("круг.mk61"), "{missing}");

    fs::create_dir(folder.path().join("docs")).unwrap();
    fs::write(folder.path().join("круг.mk61"), encoding_rs::WINDOWS_1251.encode("ИП1 П2 С/П").0).unwrap();
    fs::write(folder.path().join("docs/круг.md"), "# Круг").unwrap();
    let alone = Program::open(folder.path().join("круг.mk61")).unwrap();
    assert!(alone.warnings()[0].to_string().contains("open круг.json"));
    let program = Program::open(folder.path().join("круг.json")).unwrap();
    assert_eq!((program.title().to_string(), program.manual(Language::English)), ("Круг".to_owned(), Some("# Круг")));
    assert_eq!(program.load(&Engine::Builtin, &Options::default()).unwrap().memory().program[..3], [0x61, 0x42, 0x50]);
}

#[test]
fn the_first_matching_stop_gives_the_prompt_and_the_masks() {
    let program = read(json!({"registers": {"1": 4, "2": 9}, "companion": {"secret": ["1", "2"], "stops": [
        {"at": "size", "prompt": "elsewhere"},
        {"at": ["show"], "when": "r2 == 0", "prompt": "otherwise"},
        {"at": 3, "when": "r2 == 9", "reveal": ["1"], "hide": ["3"], "prompt": "{x} {y} {r1} {r2} {r3} {r4} {stops}"},
    ]}}))
    .unwrap();
    let options = Options::default();
    let mut calculator = program.load(&Engine::Builtin, &options).unwrap();
    tap_all(&mut calculator, "С/П");
    let stop = Stop::of(&calculator);
    let prompt = |cheating| {
        let reading = Reading::new(&program, &options, &stop, cheating);
        reading.prompt.unwrap().prompt.fill(&reading.scope(&[]), &program.manifest().lists, Language::English)
    };
    assert_eq!([prompt(false), prompt(true)], ["8 ? 4 ? ? 0 0", "8 0 4 9 0 0 0"]);
}

#[test]
fn every_bundled_program_has_a_manual_and_a_description_in_both_languages() {
    assert_eq!(Program::bundled_names().first(), Some(&"hunter"));
    for name in Program::bundled_names() {
        let program = Program::bundled(name).unwrap();
        let description = &program.manifest().description.0;
        assert_ne!(description.get(Language::English), description.get(Language::Russian), "{name}");
        assert_ne!(program.manual(Language::English), program.manual(Language::Russian), "{name}");
        assert_eq!(program.warnings(), [], "{name}");
    }
}

#[test]
fn a_range_and_a_seed_may_be_written_with_points_or_in_quotes() {
    let seeded = read(json!({"examples": [{"seed": 7.0, "steps": []}, {"seed": "7", "steps": []}]})).unwrap();
    assert!(seeded.package().unwrap().manifest.examples.iter().all(|example| example.seed.unwrap().0 == 7));
    let package = json!({"settings": [{"name": "level", "range": [1.0, "8.0"], "default": 5.0, "register": 9}]});
    assert_eq!(registers(&load(package, Options::default().with_setting("level", "8.0")).memory())[9], "8");
}

#[test]
fn a_stop_that_cannot_come_is_found_unless_it_is_for_an_error() {
    let doubt = |stop| read(json!({"companion": {"stops": [stop]}})).unwrap().stop_that_cannot_come();
    assert!(doubt(json!({"at": ["show", "size"]})).unwrap().to_string().contains("`size` is not a С/П"));
    assert_eq!([doubt(json!({"at": "show"})), doubt(json!({"at": "size", "when": "error"}))], [None, None]);
}

#[test]
fn python_takes_its_settings_and_seed_and_a_mistaken_name_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("dice")).unwrap();
    fs::write(folder.path().join("dice/rules.py"), "sides = 6\n").unwrap();
    let main =
        "import random\nimport rules\n\ndef show() -> None:\n    print(random.randrange(rules.sides))\n\nshow()\n";
    fs::write(folder.path().join("dice/main.py"), main).unwrap();
    let open = |variable: &str, at: &str, prompt: &str| {
        let fields = json!({
            "version": 1, "listing": "dice/main.py",
            "settings": [{"name": "sides", "range": [1, 9_999], "default": 1, "variable": variable}],
            "companion": {"stops": [{"at": at, "prompt": prompt}]},
        });
        fs::write(folder.path().join("dice.json"), fields.to_string()).unwrap();
        Program::open(folder.path().join("dice.json"))
    };
    let dice = open("rules.sides", "show", "{rules.sides}").unwrap();
    let throw =
        |options: Options| tap_all(&mut dice.load(&Engine::Builtin, &options).unwrap(), "В/О С/П").trim().to_owned();
    let large = |seed| throw(Options::default().with_setting("sides", "9999").with_seed(seed));
    assert_eq!(throw(Options::default()), "0.");
    assert!(large(1) == large(1) && large(1) != large(2));
    for (opened, cause) in [
        (open("sides", "show", ""), "no variable `sides`"),
        (open("rules.sides", "hide", ""), "no function `hide`"),
        (open("rules.sides", "show", "{rules.faces[1]}"), "nothing is called `rules.faces`"),
    ] {
        assert!(opened.unwrap_err().to_string().contains(cause), "{cause}");
    }
}
