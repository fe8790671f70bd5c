//! Undo, Redo and restarts lose nothing.

use std::collections::BTreeSet;
use std::fs;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::tests::{play, with};
use super::*;
use crate::debugger::{Goal, Trigger};
use crate::formats::parse_keys;
use crate::host::autosave::Autosave;
use crate::host::{Home, kept};
use crate::package::Options;
use crate::program::Program;
use crate::testing::{PATIENCE, chips};

/// Each stop shows the number that it was given.
const ECHO: &str = "С/П БП 00";
const PAGED_ECHO: &str = ".words last 1\ntop: С/П\n.store last\n.fetch last\nБП top";

/// A session with a data folder.
struct Desk {
    folder: tempfile::TempDir,
    session: Session,
    autosave: Autosave,
}

impl Desk {
    fn new(engine: &Engine) -> Self {
        let (folder, session) = (tempfile::tempdir().unwrap(), Session::new(Model::Mk61, engine));
        Self { autosave: Autosave::new(&Home::at(folder.path()), &session), folder, session }
    }

    fn home(&self) -> Home {
        Home::at(self.folder.path())
    }

    fn open(&mut self, name: &str, text: &str) {
        fs::write(self.folder.path().join(name), text).unwrap();
        self.session.open(Program::open(self.folder.path().join(name)).unwrap(), Options::default()).unwrap();
        play(&mut self.session, "");
    }

    fn tap(&mut self, script: &str) -> String {
        for action in parse_keys("test", script).unwrap() {
            self.session.type_actions([action]);
            assert!(self.session.finish(PATIENCE));
        }
        play(&mut self.session, "")
    }

    fn save(&mut self) {
        if let Some(unsaved) = self.autosave.unsaved(&mut self.session) {
            self.autosave.save(&unsaved).unwrap();
        }
    }

    fn restart(&mut self) {
        self.save();
        self.session = Session::new(Model::Mk61, &self.session.engine());
        self.autosave = Autosave::new(&self.home(), &self.session);
        assert_eq!(self.autosave.restore(&mut self.session), Ok(Vec::new()));
    }

    fn kept(&mut self) -> Vec<Session> {
        self.save();
        let open = |kept: kept::Kept| {
            Session::with_program(&Program::open(kept.save.path).unwrap(), Options::default(), &Engine::Builtin)
                .unwrap()
        };
        kept::list(&self.home()).into_iter().map(open).collect()
    }

    /// The marks of all that Undo, Redo and Save or restore can bring back.
    fn within_reach(&mut self) -> BTreeSet<String> {
        let mut marks: BTreeSet<_> = self.kept().iter().flat_map(marks_of).collect();
        let mut session = self.session.clone();
        while session.next_deed().is_some() {
            session.redo();
        }
        marks.extend(marks_of(&session));
        while session.last_deed().is_some() {
            session.undo();
            marks.extend(marks_of(&session));
        }
        marks
    }
}

/// Its first steps, and what each of its stops showed.
fn marks_of(session: &Session) -> Vec<String> {
    let stops = session.loaded().into_iter().flat_map(|loaded| &loaded.stops);
    let shown = stops.map(|stop| stop.memory.stack[0].to_plain_string());
    shown.chain([format!("{:?}", &session.calculator().memory().program[..5])]).collect()
}

fn snapshot(session: &Session) -> String {
    session.saved_state().to_json()
}

/// Gives the mark of any new work.
fn act_at_random(desk: &mut Desk, rng: &mut ChaCha8Rng, turn: u8) -> Option<String> {
    let is_free = desk.session.is_on() && !desk.session.calculator().is_programming();
    match rng.random_range(0..16) {
        0 | 1 if is_free && desk.session.calculator().cartridge().is_none() => {
            // Every step differs from that of any other turn's program. The last may go as a correction.
            let first = usize::from(turn) % 45;
            let step = |at| format!("{} {:x}", ["x→П", "П→x", "К П→x"][(first + at) % 45 / 15], (first + at) % 15);
            desk.tap(&format!("К 0 В/О F ПРГ {} F АВТ В/О", (0..7).map(step).collect::<Vec<_>>().join(" ")));
            return marks_of(&desk.session).pop();
        }
        2..=4 if desk.session.is_ready() && desk.session.game().is_some() => {
            let number = (1_000 + u32::from(turn)).to_string();
            desk.session.make_move(parse_keys("test", &format!("{number} С/П")).unwrap());
            assert_eq!(play(&mut desk.session, ""), format!("{number}."));
            return Some(number);
        }
        5 => desk.open("echo.mk61", ECHO),
        6 => desk.open("paged.mk61", PAGED_ECHO),
        7 => _ = desk.session.edit(|memory| memory.registers[5] = turn.to_string().parse().unwrap()),
        8 if is_free => _ = desk.tap(["7", "В↑", "+", "deg"][rng.random_range(0..4)]),
        9 => desk.session.set_power(!desk.session.is_on()),
        10 => desk.restart(),
        11 => (0..rng.random_range(1..20)).for_each(|_| desk.session.redo()),
        12 => {
            let edited = desk.session.loaded().map(|loaded| loaded.program.with_source(&format!("{ECHO} ; {turn}")));
            edited.into_iter().for_each(|edited| desk.session.load_edited(&edited.unwrap(), false).unwrap());
        }
        _ => {
            let go_back =
                [Session::undo, Session::undo, Session::undo_load, Session::take_back][rng.random_range(0..4)];
            for _ in 0..[1, 1, 2, 15][rng.random_range(0..4)] {
                let (before, undone) = (snapshot(&desk.session), desk.session.history.future().count());
                go_back(&mut desk.session);
                if desk.session.history.future().count() > undone {
                    let mut redone = desk.session.clone();
                    redone.redo();
                    assert_eq!(snapshot(&redone), before, "Redo must reverse it");
                }
            }
        }
    }
    None
}

#[test]
fn no_program_or_game_goes_out_of_reach_and_redo_reverses_undo() {
    let mut works = 0;
    for seed in 0..30 {
        let (mut desk, mut rng) = (Desk::new(&Engine::Builtin), ChaCha8Rng::seed_from_u64(seed));
        let mut made = BTreeSet::new();
        for turn in 0..45 {
            made.extend(act_at_random(&mut desk, &mut rng, turn));
        }
        for _ in 0..2 {
            let lost: Vec<_> = made.difference(&desk.within_reach()).cloned().collect();
            assert_eq!(lost, [""; 0], "seed {seed}");
            desk.restart();
        }
        works += made.len();
    }
    assert!(works > 150, "{works}");
}

#[test]
fn undo_after_switching_on_and_keying_takes_back_one_key() {
    let mut desk = Desk::new(&Engine::Builtin);
    desk.session.set_power(false);
    desk.session.set_power(true);
    desk.tap("F ПРГ 1 2 3");
    desk.session.undo();
    assert_eq!(desk.session.calculator().memory().program[..3], [1, 2, 0]);
    desk.session.redo();
    assert_eq!(desk.session.calculator().memory().program[..3], [1, 2, 3]);
}

#[test]
fn a_long_game_leaves_the_load_before_it_in_reach() {
    let mut desk = Desk::new(&Engine::Builtin);
    desk.tap("4 2");
    desk.open("echo.mk61", ECHO);
    desk.tap(&"1 С/П ".repeat(300));
    let played = snapshot(&desk.session);
    desk.session.undo_load();
    assert_eq!(desk.tap(""), "42.");
    desk.session.redo();
    assert_eq!(snapshot(&desk.session), played);
}

#[test]
fn any_listings_moves_are_logged_and_taken_back_but_not_its_set_up() {
    let mut session = with("ИП1 + С/П БП 00", &Engine::Builtin);
    let keys = |script| parse_keys("test", script).unwrap();
    session.key_set_up(keys("100 x→П 1"), keys("5 С/П"));
    assert_eq!(play(&mut session, ""), "105.");
    for key in keys("7 В↑ 2 С/П") {
        session.type_actions([key]);
        play(&mut session, "");
    }
    let log = session.game().unwrap().view(Default::default()).key_log;
    let log: Vec<_> = log.iter().map(|line| format!("{}: {} {}", line.keys, line.x, line.y)).collect();
    assert_eq!(log, ["5 С/П: 105. 100", "7 В↑ 2 С/П: 102. 7"]);
    session.take_back();
    assert_eq!((play(&mut session, "").as_str(), session.can_take_back()), ("105.", false));
}

#[test]
fn a_set_up_is_hurried_and_the_start_is_not() {
    let mut session = with("ИП1 1 + П1 БП 00", &Engine::Builtin);
    session.key_set_up(parse_keys("test", "100 x→П 1").unwrap(), parse_keys("test", "С/П").unwrap());
    let now = std::time::Instant::now();
    while session.advance(now) == Next::Now {}
    assert_eq!((session.waiting_keys(), session.calculator().memory().registers[1].to_f64()), (0, Some(100.0)));
}

#[test]
fn a_package_may_forbid_taking_moves_back_but_not_undoing_its_load() {
    let mut session = with(r#"{"version": 1, "steps": "С/П БП 00", "take_back": false}"#, &Engine::Builtin);
    play(&mut session, "5 С/П");
    play(&mut session, "6");
    session.undo();
    assert_eq!((play(&mut session, "").as_str(), session.last_deed(), session.can_take_back()), ("5.", None, false));
    session.undo_load();
    assert!(session.loaded().is_none());
}

fn a_restart_keeps_moves_and_pauses(engine: &Engine) {
    let mut desk = Desk::new(engine);
    desk.open("paged.mk61", PAGED_ECHO);
    desk.tap("С/П 1 С/П 2 С/П 3 С/П");
    desk.session.take_back();
    desk.restart();
    desk.session.redo();
    assert_eq!(desk.tap(""), "3.");
    (0..2).for_each(|_| desk.session.take_back());
    assert_eq!(desk.session.calculator().cartridge().unwrap().word(0, 0).unwrap().to_f64(), Some(1.0));

    desk.open("count.mk61", "1 П0 2 П0 3 П0 С/П");
    desk.session.debug(|debugger, _| debugger.breakpoints_mut().add(Trigger::Step(Place { page: 0, step: 3 }, None)));
    desk.tap("С/П");
    desk.restart();
    let r0 = |desk: &Desk| desk.session.calculator().memory().registers[0].to_f64().unwrap();
    desk.session.finish(PATIENCE);
    assert_eq!((desk.session.debugger().is_paused(), desk.session.next_place().step, r0(&desk)), (true, 3, 1.0));
    desk.session.go(Goal::Into);
    desk.session.finish(PATIENCE);
    assert_eq!((desk.session.next_place().step, r0(&desk)), (4, 2.0));
    desk.session.undo();
    assert_eq!((desk.session.next_place().step, r0(&desk)), (3, 1.0));
    desk.session.tap(Key::RunStop);
    assert_eq!(desk.tap(""), "3.");
}

#[test]
fn a_restart_keeps_moves_to_take_back_and_a_pause() {
    a_restart_keeps_moves_and_pauses(&Engine::Builtin);
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn a_restart_keeps_moves_to_take_back_and_a_pause_on_the_chips() {
    a_restart_keeps_moves_and_pauses(&chips());
}

#[test]
fn a_restart_anywhere_in_a_move_gives_the_same_log_and_board() {
    let mut session = Session::new(Model::Mk61, &Engine::Builtin);
    session.open(Program::bundled("hunter").unwrap(), Options::default().with_seed(2)).unwrap();
    play(&mut session, "");
    session.make_move(parse_keys("test", "2 В↑ 1 С/П").unwrap());
    let report = |mut session: Session| {
        play(&mut session, "");
        serde_json::json!(session.game().unwrap().report())
    };
    let expected = report(session.clone());
    while session.is_working() {
        assert_eq!(report(with(&snapshot(&session), &Engine::Builtin)), expected);
        if session.run(Cycles(if session.waiting_keys() > 0 { 30 } else { 900 })) == crate::Halt::Settled {
            session.press_next();
        }
    }
}

#[test]
fn no_number_of_loads_of_one_program_pushes_out_another() {
    let mut desk = Desk::new(&Engine::Builtin);
    desk.tap("F ПРГ 1 2 3 4 5 F АВТ");
    desk.open("precious.mk61", ECHO);
    desk.tap("77 С/П");
    for round in 0..100 {
        desk.open("trial.mk61", ECHO);
        if round % 2 == 0 {
            let edited = desk.session.loaded().unwrap().program.with_source(&format!("{ECHO} ; {round}")).unwrap();
            desk.session.load_edited(&edited, false).unwrap();
        }
        desk.tap(&format!("{round} С/П"));
        desk.save();
    }
    let marks: Vec<_> = desk.kept().iter().flat_map(marks_of).collect();
    assert!(marks.contains(&"77".to_owned()) && marks.contains(&"[1, 2, 3, 4, 5]".to_owned()));
    assert_eq!((kept::list(&desk.home()).len(), desk.autosave.take_dropped().len()), (80, 0));
}

#[test]
fn the_user_is_told_when_a_game_has_to_go() {
    let mut desk = Desk::new(&Engine::Builtin);
    for game in 0..42 {
        desk.open(&format!("game {game}.mk61"), ECHO);
        desk.tap("1 С/П");
    }
    desk.save();
    let dropped: Vec<_> = desk.autosave.take_dropped().into_iter().map(|kept| kept.save.name).collect();
    assert_eq!(dropped, ["game 0"]);
}

#[test]
fn a_damaged_companion_is_written_again_and_a_set_aside_sessions_is_left_alone() {
    let mut desk = Desk::new(&Engine::Builtin);
    let companions = |desk: &Desk| -> Vec<_> {
        let paths = fs::read_dir(desk.folder.path()).unwrap().map(|entry| entry.unwrap().path());
        paths.filter(|path| path.to_string_lossy().contains("autosave.cartridge-")).collect()
    };
    desk.open("paged.mk61", PAGED_ECHO);
    desk.save();
    fs::write(&companions(&desk)[0], "{").unwrap();
    desk.autosave = Autosave::new(&desk.home(), &desk.session);
    assert!(desk.autosave.restore(&mut desk.session).is_err());

    desk.open("paged.mk61", PAGED_ECHO);
    desk.restart();
    desk.tap("С/П");
    desk.save();
    fs::write(&companions(&desk)[0], "{").unwrap();
    desk.tap("5 С/П");
    desk.restart();
    desk.open("echo.mk61", ECHO);
    desk.save();
    assert!(Program::open(&desk.home().files_set_aside("autosave")[0]).is_ok());
}
