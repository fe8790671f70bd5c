//! The EEPROM as the user's work, the map's errands, the tape and the number being typed.

use super::tests::play;
use super::*;
use crate::calculator::mk52::{Area, Eeprom, Label, Source};
use crate::formats::parse_keys;
use crate::host::Home;
use crate::host::autosave::Autosave;
use crate::machine::{Device, Mk52Control, Number};
use crate::package::Options;
use crate::program::Program;
use crate::testing::{PATIENCE, chips};

const SQUARE: &str = "В/О F ПРГ F x² 1 + С/П F АВТ";
const WRITE: &str = "ee-write 1000007 A↑ ↑↓ ee-read";

fn mk52(engine: &Engine) -> Session {
    let mut session = Session::new(Model::Mk61, engine);
    session.set_device(Device::Mk52);
    session
}

fn eeprom(session: &Session) -> Eeprom {
    session.calculator().controller().eeprom().clone()
}

fn open(session: &mut Session, text: &str) {
    session.open(Program::read("test", text.as_bytes()).unwrap(), Options::default()).unwrap();
    play(session, "");
}

fn storing(name: &str, area: Area, row: Option<usize>) -> Errand {
    Errand::Store { name: name.to_owned(), area, row }
}

fn run_errand(session: &mut Session, errand: &Errand) -> Plan {
    let plan = session.plan(errand).unwrap();
    session.carry_out(&plan);
    play(session, "");
    plan
}

fn kept(session: &mut Session) -> Vec<Work> {
    session.work_left_since(0).iter().map(|left| left.work).collect()
}

#[test]
fn the_eeprom_outlasts_switching_off_loads_other_models_and_a_restart() {
    let (mut session, folder) = (mk52(&Engine::Builtin), tempfile::tempdir().unwrap());
    let home = Home::at(folder.path());
    let mut autosave = Autosave::new(&home, &session);
    play(&mut session, &format!("{SQUARE} {WRITE}"));
    let written = eeprom(&session);
    session.set_power(false);
    session.set_power(true);
    assert_eq!(session.calculator().controller().latch(), None);
    open(&mut session, "1 + С/П");
    assert_eq!(session.calculator().device(), Device::Mk52);
    session.set_device(Device::Mk54);
    assert!(!session.saved_state().to_json().contains("eeprom"), "a shared save has none of it");
    autosave.save(&autosave.unsaved(&mut session).unwrap()).unwrap();

    let mut session = Session::new(Model::Mk61, &Engine::Builtin);
    Autosave::new(&home, &session).restore(&mut session).unwrap();
    assert_eq!(session.calculator().device(), Device::Mk54);
    session.set_device(Device::Mk52);
    assert_eq!(eeprom(&session), written);
    assert_eq!(play(&mut session, "Сx 1000007 A↑ ↑↓ Сx 3 В/О С/П"), "10.");
}

fn a_transfer_is_undone_saved_in_its_middle_and_rewound(engine: &Engine) {
    let mut session = mk52(engine);
    play(&mut session, &format!("{SQUARE} 3 В/О С/П ee-write 1000007 A↑"));
    let steps = session.calculator().memory().program;
    session.operate(Mk52Control::Transfer);
    session.press_next();
    session.run(Cycles(100));
    let save = Program::read("save", session.saved_state().to_json().as_bytes()).unwrap();
    play(&mut session, "");
    let written = eeprom(&session);
    assert!(!written.is_blank());

    let mut restored = Session::with_program(&save, Options::default(), engine).unwrap();
    assert!(eeprom(&restored).is_blank());
    play(&mut restored, "");
    assert_eq!((eeprom(&restored), restored.calculator().cycles()), (written.clone(), session.calculator().cycles()));

    let end = session.debugger().position();
    session.seek(1);
    assert!(eeprom(&session).is_blank() && session.calculator().memory().program == steps);
    session.seek(end);
    assert_eq!(eeprom(&session), written);
    session.undo();
    session.undo();
    assert!(eeprom(&session).is_blank() && session.calculator().memory().program == steps);
    session.redo();
    assert_eq!(eeprom(&session), written);
}

fn the_map_stores_and_recalls_by_name_and_leaves_the_stack(engine: &Engine) {
    let mut session = mk52(engine);
    play(&mut session, &format!("{SQUARE} 5 x→П 2 7 В↑ 8 В↑ 9"));
    let before = session.calculator().memory();
    assert!(!run_errand(&mut session, &storing("square", Area::Program, None)).loses_something());
    run_errand(&mut session, &storing("five", Area::Data, None));
    let after = session.calculator().memory();
    assert_eq!(
        (&after.program, &after.registers, &after.stack[..3]),
        (&before.program, &before.registers, &before.stack[..3])
    );
    let listed = |label: &Label| format!("{} {}", label.name, label.word);
    assert_eq!(eeprom(&session).labels().iter().map(listed).collect::<Vec<_>>(), ["square 1000007", "five 1001621"]);

    play(&mut session, "Сx 8 x→П 2 В/О F ПРГ 2 × С/П");
    for Label { word, area, .. } in eeprom(&session).labels().to_vec() {
        let plan = run_errand(&mut session, &Errand::Recall { word, area, source: Source::Eeprom });
        assert_eq!([plan.replaces_own_steps, plan.replaces_numbers], [area == Area::Program, area == Area::Data]);
    }
    assert_eq!(play(&mut session, "П→x 2 С/П"), "26.");

    play(&mut session, "В/О F ПРГ 2 × С/П F АВТ");
    let doubling = session.calculator().memory().program;
    let plan = run_errand(&mut session, &storing("square", Area::Program, None));
    assert_eq!((plan.erased.len(), plan.word.start()), (1, 0));
    assert!(session.calculator().memory().program == doubling && !eeprom(&session).labels()[1].is_damaged);
    session.undo();
    assert_eq!(&eeprom(&session).digits()[..14], "10010500000022", "an errand is one thing to undo");
}

fn digits_are_taken_back_and_the_stack_stays(engine: &Engine) {
    for (typed, times, shown) in
        [("123", 1, "12."), ("1.25", 3, "1."), ("123456789", 1, "1234567."), ("15 ВП 12", 1, "15. 01")]
    {
        let mut session = Session::new(Model::Mk61, engine);
        play(&mut session, "7 В↑ 2 В↑ 3 +");
        let keys = typed.split(' ').flat_map(|word| {
            if word == "ВП" { vec![word.to_owned()] } else { word.chars().map(String::from).collect() }
        });
        session.type_actions(keys.map(|key| Action::Key(crate::testing::key(&key))));
        assert!((0..times).all(|_| session.take_back_digit()), "{typed}");
        assert_eq!(play(&mut session, "").split_whitespace().collect::<Vec<_>>().join(" "), shown);
        assert_eq!(session.calculator().memory().stack[1..3], ["5", "7"].map(|text| text.parse::<Number>().unwrap()));
    }
    for no_number in ["5", "12 +", "12 x→П 3", "12 F", "F ПРГ 12", "БП 12"] {
        let mut session = Session::new(Model::Mk61, engine);
        play(&mut session, no_number);
        assert!(!session.take_back_digit(), "{no_number}");
    }
}

fn the_tape_has_a_line_for_each_result(engine: &Engine) {
    let mut session = Session::new(Model::Mk61, engine);
    play(&mut session, &format!("12 В↑ 4 F √ + x→П 1 {SQUARE} В/О С/П 0 ÷ 7"));
    let results: Vec<_> = session.tape().lines().iter().map(|line| line.number.map(Number::to_plain_string)).collect();
    let expected = ["12", "2", "14", "14", "14", "197"].map(|number| Some(number.to_owned()));
    assert_eq!(results, [&expected[..], &[None]].concat());
    assert_eq!(session.tape().lines()[1].keyed, parse_keys("test", "4 F √").unwrap());
    assert_eq!(session.tape().keyed(), [Action::Key(Key::D7)]);
}

const ON_BOTH_ENGINES: [fn(&Engine); 4] = [
    a_transfer_is_undone_saved_in_its_middle_and_rewound,
    the_map_stores_and_recalls_by_name_and_leaves_the_stack,
    digits_are_taken_back_and_the_stack_stays,
    the_tape_has_a_line_for_each_result,
];

#[test]
fn on_the_built_in_engine() {
    ON_BOTH_ENGINES.iter().for_each(|test| test(&Engine::Builtin));
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn on_the_chips() {
    ON_BOTH_ENGINES.iter().for_each(|test| test(&chips()));
}

#[test]
fn what_a_switch_left_in_the_wrong_place_destroys_is_kept() {
    let mut session = mk52(&Engine::Builtin);
    play(&mut session, &format!("{SQUARE} {WRITE} ↑↓"));
    assert_eq!(kept(&mut session), []);
    play(&mut session, "ee-erase ↑↓");
    assert_eq!(kept(&mut session), [Work::Eeprom]);
    play(&mut session, &format!("{SQUARE} ee-read ↑↓"));
    assert_eq!(kept(&mut session), [Work::Eeprom, Work::Program]);
}

#[test]
fn an_older_save_brings_its_own_eeprom_and_the_newer_one_is_kept() {
    let mut session = mk52(&Engine::Builtin);
    let older = session.saved_state().to_json();
    let of_an_mk61 = Session::new(Model::Mk61, &Engine::Builtin).saved_state().to_json();
    play(&mut session, &format!("{SQUARE} {WRITE}"));
    open(&mut session, &of_an_mk61);
    assert!(!eeprom(&session).is_blank() && !kept(&mut session).contains(&Work::Eeprom));
    open(&mut session, &older);
    assert!(eeprom(&session).is_blank() && kept(&mut session).contains(&Work::Eeprom));
    session.undo();
    assert!(!eeprom(&session).is_blank());
}

#[test]
fn the_map_refuses_what_does_not_fit_and_says_why() {
    let mut session = mk52(&Engine::Builtin);
    let refusal = |session: &Session| session.plan(&storing("new", Area::Program, None)).unwrap_err().to_string();
    assert!(refusal(&session).contains("no program"));
    session.edit(|memory| memory.program[..99].fill(1));
    assert!(refusal(&session).contains("99 steps"));
    session.edit(|memory| memory.program[98] = 0);
    for name in ["a", "b", "c", "d"] {
        run_errand(&mut session, &storing(name, Area::Program, None));
    }
    assert!(refusal(&session).contains("no room"));
    let plan = session.plan(&storing("new", Area::Program, Some(12))).unwrap();
    assert_eq!(plan.erased.iter().map(|label| label.name.as_str()).collect::<Vec<_>>(), ["a", "b"]);
}

#[test]
fn a_package_may_ask_for_an_mk52_and_a_run_carries_on_in_another_case() {
    let mut session = Session::new(Model::Mk61, &Engine::Builtin);
    open(&mut session, r#"{"version": 1, "model": "МК-52", "steps": "x→П 0 F L0 01 7 С/П"}"#);
    assert_eq!(session.calculator().device(), Device::Mk52);
    session.type_actions(parse_keys("test", "90 С/П").unwrap());
    while session.press_next() {
        session.run(Cycles(1_000));
    }
    assert_eq!(session.calculator().activity(), Activity::Running);
    session.set_device(Device::Mk61);
    assert!(session.finish(PATIENCE) && session.calculator().device() == Device::Mk61);
    assert_eq!(play(&mut session, ""), "7.");
}

#[test]
fn a_state_of_version_3_has_the_eeprom_and_its_switches() {
    let mut session = Session::new(Model::Mk61, &Engine::Builtin);
    open(&mut session, include_str!("../../../tests/fixtures/state-3-mk52.json"));
    assert_eq!(eeprom(&session).labels()[0].word.to_string(), "1001607");
    assert!(session.calculator().controller().switches().stand_at(Mk52Control::Write));
    assert_eq!(play(&mut session, "ee-read ↑↓ Сx 3 В/О С/П"), "10.");
}
