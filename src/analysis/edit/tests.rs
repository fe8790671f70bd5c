use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::renumbering::typed_change;
use super::{Change, Typed, all_faults, renumbered, rewritten, write_listing};
use crate::analysis::testing::{bundled, flow, random_subject, subject};
use crate::analysis::{Flow, Subject};
use crate::formats::{Notation, read_listing};
use crate::machine::Model;
use crate::program::Program;

fn insert(before: usize, words: &str) -> Change {
    Change::Insert { before, words: words.to_owned(), takes_jumps: false }
}

fn changed(text: &str, change: &Change) -> String {
    let changed = change.apply(&flow(text)).unwrap();
    assert_eq!(changed.obstacles, [], "{text}");
    rewritten(text, &subject(text), &changed, Notation::B334)
}

fn obstacles(text: &str, change: &Change) -> String {
    change.apply(&flow(text)).unwrap().obstacles.iter().map(|obstacle| format!("{obstacle}\n")).collect()
}

const COUNTING: &str =
    "; Counts\n.constant size 12\n        =size П0\nagain:  ИП1 +   ; add\n        FL0 again\n        С/П\n";

#[test]
fn a_labelled_text_keeps_its_layout() {
    for (change, old, new) in [
        (insert(3, "Сx"), "П0\n", "П0\n        Сх\n"),
        (Change::Insert { before: 3, words: "=10".to_owned(), takes_jumps: true }, "again:  ", "again:  1 0 "),
        (insert(4, "Fx<0 again"), "ИП1 +", "ИП1 F x<0 again +"),
        (insert(0, "Fπ"), "        =size", "        F π\n        =size"),
        (Change::Delete(3..4), "ИП1 +", "+"),
        (Change::Delete(6..7), "        FL0 again\n", ""),
        (Change::Delete(1..2), "=size", "1"),
        (
            Change::Move { steps: 4..5, before: 7 },
            "+   ; add\n        FL0 again\n",
            "   ; add\n        FL0 again\n        +\n",
        ),
    ] {
        assert_eq!(changed(COUNTING, &change), COUNTING.replace(old, new), "{change:?}");
    }
}

#[test]
fn a_numbered_text_gets_labels_and_keeps_its_notes() {
    let text = "Sum of two\n\n00. ИП1 ; first\n01. Fx<0\n02. 04\n03. /-/\n04. С/П ; done\n";
    let new = changed(text, &insert(3, "В↑"));
    assert_eq!(subject(&new).code, [0x61, 0x5C, 0x05, 0x0E, 0x0B, 0x50]);
    assert!(
        ["; Sum of two", "; first", "F x<0 L05", "L05:    С/П", "; done"].iter().all(|words| new.contains(words)),
        "{new}"
    );
}

#[test]
fn addresses_in_presets_and_typed_numbers_follow() {
    let new = changed(".preset 7 3 ; exit\n.preset 4 1\nКБП4 Fπ КБП7 БП 03", &insert(1, "Сx Сx"));
    let moved = subject(&new);
    assert_eq!(moved.presets, subject(".preset 7 5\n.preset 4 3").presets);
    assert!(new.contains(".preset 7 L05") && new.contains("; exit"), "{new}");
    assert_eq!(subject(&changed("ИП1 0 6 П8 Сx КБП8 С/П", &insert(5, "Fπ"))).code[1..3], [0, 7]);
    let labelled = ".preset 7 end\nКБП7 Сx\nend: С/П\n";
    assert_eq!(changed(labelled, &Change::Delete(1..2)), labelled.replace(" Сx", " "));
}

#[test]
fn what_cannot_follow_is_named() {
    for (text, words) in [
        ("ИП1 2 × П7 КБП7 С/П", "the address in r7 (jump at 04) is computed"),
        (
            ".preset 7 4\nИП7 + С/П КБП7 С/П",
            "leads to 04 by the number 4 (r7), which cannot follow: step 01 also uses it",
        ),
        ("Сx 9 П7 Сx КБП7 Сx Сx Сx Сx С/П", "the new address does not fit"),
        ("ИП1 С/П БП B3", "the dark address B3"),
        ("ИП1 Fx=0 05 БП 02 С/П", "the address in 02 also runs as an instruction"),
        ("ИП1 С/П В/О", "goes to 01 when there has been no call"),
    ] {
        let said = obstacles(text, &insert(1, "Fπ Fπ"));
        assert!(said.contains(words), "{text}: {said}");
    }
    assert_eq!(obstacles("ИП1 2 × П7 КБП7 С/П", &insert(6, "Fπ")), "");
}

#[test]
fn bad_steps_are_refused_with_the_cause() {
    let flow = flow(COUNTING);
    for (words, cause) in
        [("ИП", "needs a register"), ("БП", "no address"), ("БП agian", "agian"), (" ", "write the steps")]
    {
        let said = insert(2, words).apply(&flow).unwrap_err().to_string();
        assert!(said.contains(cause), "{words}: {said}");
    }
}

#[test]
fn a_listing_may_grow_too_long_and_be_mended() {
    let full = format!("{}end: С/П БП end", "Fπ\n".repeat(102));
    let long = changed(&full, &insert(0, "Сx Сx Сx Сx"));
    assert!(all_faults("", &long, Model::Mk61)[0].to_string().contains("too long by 4"));
    assert_eq!(subject(&changed(&long, &Change::Delete(0..4))).code, subject(&full).code);
}

#[test]
fn what_is_written_reads_back_after_any_change() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let own = |name: &str| Program::bundled(name).unwrap().source().unwrap().to_owned();
    let mut texts = vec![own("quadratic"), own("lander"), own("hunter")];
    let mut subjects: Vec<Subject> = bundled().into_iter().map(|(_, subject)| subject).collect();
    subjects.extend((0..30).map(|_| random_subject(&mut random)));
    subjects.extend(
        (0..20).map(|_| Subject {
            code: (0..60).map(|_| random.random()).chain([0x50; 2]).collect(),
            ..Subject::default()
        }),
    );
    for (written, notation) in subjects.iter().zip(Notation::ALL.into_iter().cycle()) {
        let text = write_listing(written, notation);
        let read = subject(&text);
        assert_eq!((&read.code, &read.presets), (&written.code, &written.presets), "{text}");
        texts.push(text);
    }
    for text in texts {
        let flow = Flow::of(subject(&text));
        let mut step = || random.random_range(0..flow.subject.code.len());
        let (first, other) = (step(), step());
        for change in [
            insert(first, "Fπ БП 03"),
            Change::Delete(first..first + 2),
            Change::Move { steps: first..first + 3, before: other },
        ] {
            let Ok(changed) = change.apply(&flow) else { continue };
            let new = subject(&rewritten(&text, &flow.subject, &changed, Notation::Mk61));
            let (mut code, length) = (changed.subject.code, new.code.len());
            assert!(code.drain(length..).all(|byte| byte == 0));
            assert_eq!((new.code, new.presets), (code, changed.subject.presets), "{change:?}\n{text}");
        }
    }
}

#[test]
fn a_step_typed_into_a_numbered_text_is_taken_as_an_insertion() {
    let (column, row) = ("00\tИП1\n01\tFx<0\n02\t04\n03\t/-/\n04\tС/П\n", "00.ИП1 01.Fx<0 02.04 03./-/ 04.С/П");
    for (old, new, change) in [
        (column, column.replace("03\t", "03\tF sin\n03\t"), Some(insert(3, "F sin"))),
        (column, column.replace("03\t", "БП 04\n03\t"), Some(insert(3, "БП 04"))),
        (column, column.replace("03\t/-/\n", ""), Some(Change::Delete(3..4))),
        (column, column.replace("/-/", "+"), None),
        (row, row.replace("03.", "03.Сx 04.5 03."), Some(insert(3, "Сx 5"))),
        (row, row.replace("01.Fx<0 02.04 ", ""), Some(Change::Delete(1..3))),
        ("ИП1\nС/П", "ИП1\nСx\nС/П".to_owned(), Some(insert(1, "Сx"))),
        ("ИП1\nС/П", "ИП1\n25 +\nС/П".to_owned(), Some(insert(1, "25 +"))),
    ] {
        assert_eq!(typed_change(old, &read_listing("", old, Model::Mk61).unwrap(), &new), change, "{new}");
    }
}

#[test]
fn addresses_that_typing_has_left_stale_are_offered_anew() {
    let typed = |old: &str, new: &str| renumbered(old, new, &Subject::default(), Notation::B334);
    for (old, new, code) in [
        ("00. Fx<0\n01. 03\n02. /-/\n03. С/П", "00. Fx<0\n01. 03\n02. /-/\nFπ ; mine\n03. С/П", "Fx<0 04 /-/ Fπ С/П"),
        ("Fx<0 03 /-/\nС/П", "Fx<0 03 /-/ Fπ ; mine\nС/П", "Fx<0 04 /-/ Fπ С/П"),
        (
            "; mine\n00. Fx<0\n01. 04\n02. /-/\n03. +\n04. С/П",
            "; mine\n00. Fx<0\n01. 04\n03. +\n04. С/П",
            "Fx<0 03 + С/П",
        ),
    ] {
        let Typed::Stale { text, obstacles } = typed(old, new) else { panic!("{new}") };
        assert_eq!(
            (subject(&text).code, obstacles, text.contains("; mine")),
            (subject(code).code, vec![], true),
            "{text}"
        );
    }
    let labelled = "Fx<0 end /-/\nend: С/П";
    for new in ["Fx<0 end /-/ Fπ\nend: С/П", "Fx<0 end /-/\nend: Fπ С/П", "Fx<0 end\nend: С/П", "Fx<0 end +\nend: С/П"]
    {
        assert!(matches!(typed(labelled, new), Typed::Sound), "{new}");
    }
    assert!(matches!(typed(labelled, "Fx<0 end /-/ ИП\nend: С/П"), Typed::Unfinished));
}

#[test]
fn every_fault_is_found_in_its_place() {
    let long = format!("{}ёж\nС/П", "Fπ\n".repeat(105));
    for (text, expected) in [
        ("ИП1 БЛ 5 +\nБП нигде\nИП ИП2 Fsinn С/П", &["БЛ", "нигде", "ИП ИП2", "Fsinn"][..]),
        ("00. ИП1\n01. Fsinn\n02. +\n03. Пъ\n04. С/П", &["Fsinn", "Пъ"]),
        (".preset q 1\n.angel deg\na: Fπ\na: БП out\n", &["q", ".angel", "a", "out"]),
        ("00: ИП1\nСx\n01: +\n02: Пъ\n03: +\n04: С/П", &["01:", "Пъ"]),
        (&long, &["ёж", "ёж"][..1]),
        ("ИП1 С/П", &[]),
    ] {
        let faults = all_faults("", text, Model::Mk61);
        let words: Vec<&str> = faults.iter().map(|fault| &text[fault.span().unwrap()]).collect();
        assert_eq!(words, expected, "{faults:#?}");
    }
}
