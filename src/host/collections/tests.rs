use std::collections::BTreeSet;

use super::*;
use crate::calculator::Engine;
use crate::formats::Action;
use crate::machine::{Cycles, Halt};
use crate::package::Options;
use crate::set_up::SetUp;
use crate::testing::server::{Answer, Server};

const INDEX: &str = "title\tprogram\tsection\r\nДуэль\taction/duel.txt\taction\r\nEscape\t../../escape.txt\r\n\
    Twice\taction/duel.txt\r\nDevice\tcon.txt\r\n\r\n\tlogic/bare.txt\r\n";

fn name(text: &str) -> Name {
    Name::parse(text).unwrap().unwrap()
}

fn served_by(server: &Server) -> (Collections, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    (Collections::at(&Home::at(folder.path()), &server.url), folder)
}

#[test]
fn a_name_is_taken_as_people_write_it_and_never_leaves_its_collection() {
    for (written, plain) in
        [("MKPro:Action/Duel.txt", "mkpro:action/duel"), ("brp4:07.", "brp4:7"), ("xvadim:nim.zip", "xvadim:nim")]
    {
        assert_eq!(name(written).to_string(), plain);
    }
    for written in ["mkpro:../a", "mkpro:a/../b", "mkpro:a?b", "mkpro:", "xvadim:nul", "mkpro:a//b"] {
        assert!(Name::parse(written).unwrap().is_err(), "{written}");
    }
    assert!(Name::parse(r"C:\games\duel.txt").is_none() && Name::parse("hunter").is_none());
}

#[test]
fn nothing_is_fetched_until_it_is_asked_for_and_then_only_once() {
    let server = Server::of_files(&[(MANIFEST, INDEX), ("duel.txt", "1 + С/П"), ("duel.md", "# Дуэль\n\nRules.")]);
    let (collections, _folder) = served_by(&server);
    let counts = Collection::ALL.map(|collection| collections.listed(collection).map(|listed| listed.len()));
    assert_eq!((counts, server.asked().len()), ([None, Some(33), Some(54)], 0));

    for _ in 0..2 {
        let listed = collections.get_listed(Collection::Mkpro).unwrap();
        assert!(listed.iter().map(|listed| listed.title.to_string()).eq(["Дуэль", "logic/bare"]));
        let program = collections.get(&name("mkpro:action/duel")).unwrap();
        assert_eq!(program.title().to_string(), "Дуэль");
        assert_eq!(collections.name_of(program.path().unwrap()), Some(name("mkpro:action/duel")));
    }
    assert!(collections.get(&name("mkpro:action/dual")).unwrap_err().to_string().contains("no program `action/dual`"));
    assert_eq!(server.asked(), [MANIFEST, "duel.txt", "duel.md"]);
}

#[test]
fn a_failure_is_explained_keeps_nothing_and_can_be_tried_again() {
    let page = || Answer::File(b"\xEF\xBB\xBF\n<!DOCTYPE html><p>Sign in".to_vec());
    let late = || {
        std::thread::sleep(Duration::from_secs(1));
        Answer::Status(503)
    };
    let failures = [
        ((|| Answer::Status(404)) as fn() -> Answer, "no such file"),
        (|| Answer::Status(429), "wait a minute"),
        (|| Answer::Status(503), "try again later"),
        (late, "timed out"),
        (page, "a web page"),
    ];
    for (failure, explanation) in failures {
        let mut has_failed = false;
        let server = Server::new(move |path| match path.ends_with(".md") {
            true if !std::mem::replace(&mut has_failed, true) => failure(),
            true => Answer::File("# Duel".into()),
            false => Answer::File("1 + С/П".into()),
        });
        let (collections, folder) = served_by(&server);
        let timeout = if explanation == "timed out" { Duration::from_millis(500) } else { TIMEOUT };
        let error = Collections { timeout, ..collections.clone() }.get(&name("mkpro:duel")).unwrap_err().to_string();
        assert!(error.starts_with("mkpro:duel: ") && error.contains(explanation), "{error}");
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
        assert_eq!(collections.get(&name("mkpro:duel")).unwrap().title().to_string(), "Duel");
    }
}

#[test]
fn an_answer_that_is_no_index_or_no_program_is_not_kept() {
    let server = Server::new(|_| Answer::File("Too many requests, please wait".into()));
    let (collections, folder) = served_by(&server);
    assert!(collections.get_listed(Collection::Mkpro).unwrap_err().to_string().contains("not the collection's index"));
    assert!(collections.get(&name("xvadim:nim")).is_err());
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_cartridges_dump_is_kept_only_if_it_is_whole() {
    let whole = "4c  69\n".repeat(DUMP_BYTES / 2);
    let server = Server::of_files(&[("dumps/brp-4.hex", &whole), ("dumps/brp-3.hex", &whole[7..])]);
    let (collections, _folder) = served_by(&server);
    for _ in 0..2 {
        assert_eq!(std::fs::read_to_string(collections.get_dump(4).unwrap()).unwrap(), whole);
    }
    assert!(collections.get_dump(3).is_err() && !collections.dump_file(3).exists());
    assert_eq!(server.asked(), ["brp-4.hex", "brp-3.hex"]);
}

#[test]
fn the_programs_of_the_brp4_lie_end_to_end_in_their_banks() {
    let places: Vec<_> = known(Collection::Brp4).unwrap().iter().map(|listed| listed.on_cartridge.unwrap()).collect();
    for pair in places.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
        let (cell, steps) = (pair[0].1 / 100, pair[0].1 % 100);
        assert_eq!(cell + 2 * steps, pair[1].1 / 100, "{pair:?}");
    }
}

/// Every program that the copy has, fetched over loopback. The copy lacks some that the index names.
fn all_programs(collection: Collection) -> Vec<(Name, Result<Program, Diagnostic>)> {
    let server = Server::of_collections();
    let (collections, _folder) = served_by(&server);
    // With no index at hand, it is not read again for each program.
    let (fetching, _other_folder) = served_by(&server);
    let listed = collections.get_listed(collection).unwrap();
    let all = listed.into_iter().map(|listed| (listed.name.clone(), fetching.get(&listed.name)));
    all.filter(|(_, got)| !got.as_ref().is_err_and(|error| error.to_string().contains("404"))).collect()
}

#[test]
#[cfg_attr(not(has_collections), ignore = "needs the collections")]
fn the_collections_open_and_nine_set_ups_in_ten_are_read_whole() {
    let (mut with_set_up, mut whole, mut names) = (0, 0, BTreeSet::new());
    let mut refused = Vec::new();
    for (name, program) in Collection::ALL.into_iter().flat_map(all_programs) {
        // Some were published with blanks or misprints among their steps.
        let Ok(program) = program.map_err(|fault| refused.push(fault)) else { continue };
        let set_up = SetUp::read(program.manual(Language::Russian).unwrap());
        assert!(!set_up.start_keys().is_empty(), "{name}");
        if name.collection == Collection::Mkpro && set_up.has_keys_or_values() {
            with_set_up += 1;
            whole += usize::from(set_up.unread().next().is_none());
        }
        set_up.keys(&[], 0).unwrap_or_else(|why| panic!("{name}: {why}"));
        names.insert(name.to_string());
    }
    assert!(refused.len() <= 23 && refused.iter().all(|fault| fault.span().is_some()), "{refused:?}");
    assert!(with_set_up > 200 && whole * 10 >= with_set_up * 9, "{whole} of {with_set_up}");
    let missing: Vec<_> = classics()
        .into_iter()
        .map(|(listed, _)| listed.name.to_string())
        .filter(|name| !names.contains(name))
        .collect();
    assert!(missing.iter().all(|name| name.contains("bear_hunt")), "{missing:?}");
}

#[test]
#[cfg_attr(not(has_collections), ignore = "needs the collections")]
fn no_title_is_a_file_name() {
    let server = Server::of_collections();
    let listed = served_by(&server).0.get_listed(Collection::Mkpro).unwrap();
    let titles = listed.iter().flat_map(|listed| [Language::English, Language::Russian].map(|to| listed.title.get(to)));
    assert_eq!(titles.filter(|title| title.starts_with(char::is_lowercase)).collect::<Vec<_>>(), [""; 0]);
    assert!(listed.iter().any(|listed| listed.title.to_string() == "Замок с призраками"));
}

#[test]
fn a_listing_that_was_published_with_a_blank_is_kept_for_the_user_to_fill() {
    let server = Server::of_files(&[("duel.txt", "00\tИП1\n01\tN\n02\tС/П"), ("duel.md", "# Duel\n\nN is the level.")]);
    let ((collections, _folder), duel) = (served_by(&server), name("mkpro:duel"));
    let fault = collections.get(&duel).unwrap_err();
    assert!(collections.manual(&duel).unwrap().contains("the level"));
    std::fs::write(fault.file(), "00\tИП1\n01\t3\n02\tС/П").unwrap();
    assert_eq!((collections.get(&duel).unwrap().title().to_string(), server.asked().len()), ("Duel".to_owned(), 2));
}

/// Prints the figures in `docs/collections.md`, and a line for each program that falls short.
#[test]
#[ignore = "runs every game of the collections to its first stop"]
fn first_stops() {
    let mut counts = std::collections::BTreeMap::<&str, usize>::new();
    for (name, program) in all_programs(Collection::Mkpro) {
        let Ok(program) = program else { continue };
        let set_up = SetUp::read(program.manual(Language::Russian).unwrap());
        // A blank with no suggestion gets the first number of its question, or else 5.
        let answer = |blank: &crate::set_up::Blank| {
            let first =
                blank.question.split(|c: char| !c.is_ascii_digit()).find(|n| n.parse::<u32>().is_ok_and(|n| n > 0));
            blank.suggestion.clone().unwrap_or_else(|| first.unwrap_or("5").to_owned())
        };
        let keys = set_up.keys(&set_up.blanks().map(answer).collect::<Vec<_>>(), 61).unwrap();
        let mut calculator = program.load(&Engine::Builtin, &Options::default()).unwrap();
        let mut press = |action| match action {
            Action::Key(key) => calculator.tap(key, Cycles::from_seconds(1_800.0)) == Halt::Settled,
            Action::Angle(angle) => {
                calculator.set_angle(angle);
                true
            }
            Action::Mk52(control) => panic!("a set-up has no {control:?}"),
        };
        let outcome = match () {
            () if !set_up.has_keys_or_values() => "no keys or values",
            () if set_up.unread().next().is_some() => "not read whole",
            () if !keys.into_iter().chain(set_up.start_keys()).all(&mut press) => "still running after 30 minutes",
            () if calculator.display().to_string().contains("EГГ0Г") => "ЕГГОГ",
            () => "a first stop",
        };
        *counts.entry(outcome).or_default() += 1;
        if !["a first stop", "no keys or values"].contains(&outcome) {
            let steps = calculator.memory().program;
            let play = crate::set_up::Play::of(program.manual(Language::Russian).unwrap(), &steps);
            println!("{name}: {outcome}, {} blanks, {play:?}", set_up.blanks().count());
        }
    }
    println!("{counts:#?}");
    assert!(counts["a first stop"] > counts.get("ЕГГОГ").copied().unwrap_or(0));
}
