//! The lines here are made up, in the forms that manuals use.

use proptest::prelude::*;

use super::*;
use crate::calculator::{Calculator, Engine};
use crate::machine::{Cycles, Model};

fn under_heading(lines: &str) -> SetUp {
    SetUp::read(&format!("# Игра\n\n## Подготовка\n\n{lines}\n"))
}

fn keyed(keys: Vec<Action>) -> Calculator {
    let mut calculator = Calculator::new(Model::Mk61, &Engine::Builtin);
    for action in keys {
        match action {
            Action::Key(key) => _ = calculator.tap(key, Cycles(1_000_000)),
            Action::Angle(angle) => calculator.set_angle(angle),
            Action::Mk52(control) => panic!("a set-up has no {control:?}"),
        }
    }
    calculator
}

/// The registers that are not zero, as `0=1 a=2.5`.
fn registers(keys: Vec<Action>) -> String {
    let memory = keyed(keys).memory();
    let set = memory.registers.iter().enumerate().filter(|(_, number)| number.mantissa() != 0);
    set.map(|(index, number)| format!("{index:x}={}", number.to_plain_string())).collect::<Vec<_>>().join(" ")
}

fn set_by(set_up: &SetUp, answers: &[&str]) -> String {
    registers(set_up.keys(&answers.iter().map(|&answer| answer.to_owned()).collect::<Vec<_>>(), 1).unwrap())
}

fn value(set_up: &SetUp, register: usize, seed: u64) -> f64 {
    keyed(set_up.keys(&[], seed).unwrap()).memory().registers[register].to_f64().unwrap()
}

#[test]
fn keys_and_values_are_read_in_every_printed_form() {
    for (lines, expected) in [
        ("- 1 хП0 хП1; 250 /-/ хП6; 3 F10^x хПД.", "0=1 1=1 6=-250 d=1000"),
        ("100 (деньги, $; не больше 500) хП5", "5=100"),
        ("```\n4 хП0 ; жизни\n2,5 Х-П1\n/-/ 15 хПa\n```", "0=4 1=2.5 a=-15"),
        ("- 70 хПВ 30 – хПС; 2 хП1; F1/x хП2", "1=2 2=0.5 b=70 c=40"),
        ("- 2\nF10^x хП3; Пх3 5 х хП4", "3=100 4=500"),
        ("Ra: 40; Rb: 41", "a=40 b=41"),
        ("- `R9 = 9`, `RД=−3`\n- Регистр 2: 7 - адрес", "2=7 9=9 d=-3"),
        ("| Регистр | Значение |\n|---|---|\n| `Р1` | `1,62` |\n| R2 | 5,4000098-02 |", "1=1.62 2=0.054000098"),
        ("Store `101` in `Re`, and 2 in R1.", "1=2 e=101"),
        ("- запас хода: `12 хП3` - в километрах", "3=12"),
        ("| R1 | `R2` |\n|---|---|\n| 5 | -6 |", "1=5 2=-6"),
        ("В регистры 1 и 2 занести 5; в R3 — 7", "1=5 2=5 3=7"),
        ("-\u{A0}6\u{A0}хП1<br>7 хП2", "1=6 2=7"),
        ("- R4: буква (5 F x^2 хП4)", "4=25"),
    ] {
        let set_up = under_heading(lines);
        assert_eq!((set_up.blanks().count(), set_up.unread().count()), (0, 0), "{lines}");
        assert_eq!(set_by(&set_up, &[]), expected, "{lines}");
    }
}

#[test]
fn a_picture_comes_from_the_calculators_own_arithmetic() {
    let set_up = under_heading("88880808 В↑ 44112233 KV K{x} ВП 7 хП8");
    let by_hand = keyed(parse_keys("", "88880808 ENT 44112233 K OR K FRAC EE 7 STO 8").unwrap()).memory().registers[8];
    assert!(!by_hand.is_decimal());
    assert_eq!(keyed(set_up.keys(&[], 0).unwrap()).memory().registers[8], by_hand);
}

#[test]
fn a_random_number_stays_within_its_bounds_and_follows_the_seed() {
    for (lines, low, high, is_whole) in [
        ("число от 0 до 1 (Ксч) хП6", 0.0, 1.0, false),
        ("КСЧ хП6", 0.0, 1.0, false),
        ("Ксч 1 + хП6", 1.0, 2.0, false),
        ("случайное число от 10 до 100 хП6", 9.0, 101.0, true),
        ("R6: нецелое число от 11 до 99", 11.0, 99.0, false),
        ("любое 8-значное число хП6", 9_999_999.0, 1e8, true),
        ("a random number between 0 and 1 хП6", 0.0, 1.0, false),
    ] {
        let set_up = under_heading(lines);
        let drawn: Vec<f64> = (0..20).map(|seed| value(&set_up, 6, seed)).collect();
        assert!(
            drawn.iter().all(|&one| low < one && one < high && (one.fract() == 0.0) == is_whole),
            "{lines}: {drawn:?}"
        );
        assert!(drawn[0] == value(&set_up, 6, 0) && drawn.iter().any(|&one| one != drawn[0]), "{lines}");
    }
}

#[test]
fn a_blank_is_asked_in_the_manuals_words_with_its_suggestion() {
    for (lines, question, suggestion) in [
        ("кол-во жизней хП4", "кол-во жизней", None),
        ("13 (или 14) хП4", "13 (или 14)", Some("13")),
        ("штраф (250) хП4", "штраф (250)", Some("250")),
        ("Регистр 4: число патронов (рекомендуется 10)", "число патронов (рекомендуется 10)", Some("10")),
        ("- дальность, например `60`, в `хП4`", "дальность, например 60", Some("60")),
        ("цифра от 1 до 6 хП4", "цифра от 1 до 6", None),
        ("ампулы (3-5) хП4", "ампулы (3-5)", None),
        ("скорость игрока 2 хП4", "скорость игрока 2", None),
        ("10<sup>3</sup> хП4", "10^3", None),
        ("0 < n < 100 хП4", "0 < n < 100", None),
        ("случайное число, кратное 5 хП4", "случайное число, кратное 5", None),
        ("казна, например 5 тысяч хП4", "казна, например 5 тысяч", None),
        ("```\n7 хП4 ; трудно\n5 хП4 ; легко\n```", "7 хП4 ; трудно; 5 хП4 ; легко", Some("7")),
    ] {
        let set_up = under_heading(lines);
        let asked: Vec<_> = set_up.blanks().map(|blank| (&*blank.question, blank.suggestion.as_deref())).collect();
        assert_eq!(asked, [(question, suggestion)], "{lines}");
        assert_eq!(set_by(&set_up, &[]), suggestion.map_or(String::new(), |value| format!("4={value}")), "{lines}");
        assert_eq!(set_by(&set_up, &["-2,5"]), "4=-2.5", "{lines}");
    }
}

#[test]
fn keys_that_work_on_an_empty_blank_are_left_out_with_it() {
    let set_up = under_heading("9 хП0; длина В↑ 2 ÷ хП1; F1/x хП2; Пх1 3 + хП3; 4 хП4");
    assert_eq!(set_by(&set_up, &["10"]), "0=9 1=5 2=0.2 3=8 4=4");
    assert_eq!(set_by(&set_up, &[""]), "0=9 4=4");
    for answer in ["три", "1 200", "10,000", "5 хП0", "С/П", "+", "1e100"] {
        assert!(set_up.keys(&[answer.to_owned()], 0).is_err(), "{answer}");
    }
}

#[test]
fn what_could_be_a_wrong_number_is_shown_and_not_keyed() {
    for doubtful in [
        "1 200 хП1",
        "10,000 хП1",
        "123456789 хП1",
        "88008 Вт 83056 KV хП1",
        "1 ЕГ ВП хП1",
        "5 - хП1",
        "после обеда: 0.45 x + хП1",
        "код сообщения LOSE в хП1",
        "если играете вдвоём: 2 хП1",
        "88 В↑ 22 KV P1",
        "2 хП1, если играете вдвоём",
        "П1=5",
    ] {
        let set_up = under_heading(&format!("- 3 хП0\n- {doubtful}\n- 4 хП2"));
        assert_eq!(set_up.unread().collect::<Vec<_>>(), [doubtful]);
        assert_eq!(set_by(&set_up, &[]), "0=3 2=4", "{doubtful}");
    }
    let following = under_heading("1 ЕГ ВП хП1; F1/x хП2; Пх1 хП3");
    assert_eq!((following.unread().count(), set_by(&following, &[])), (3, String::new()));
}

#[test]
fn the_story_the_moves_and_the_legend_are_no_set_up() {
    let manual = "# Игра\n\n### Регистры\n- 5 хП1.\n\n**Начало:** БП 54 С/П... Ход: 7 хП2, С/П.\n\n- ставка хП3\n\n\
        ## Регистры и сообщения\n- R4: счёт\n\n## Для новой игры\n\n9 хП1";
    let set_up = SetUp::read(manual);
    assert_eq!((set_by(&set_up, &[]), set_up.blanks().count(), set_up.start()), ("1=5".to_owned(), 0, "БП 54 С/П"));
    assert!(SetUp::read("# Листинг\n\n```\n10 Пх0  11 хП7  12 ↔  13 хП8\n```").is_empty());
    assert_eq!(set_by(&SetUp::read("Играют двое.\n\n`1 хП6`; `90 хП7`."), &[]), "6=1 7=90");
}

#[test]
fn a_store_apart_from_the_set_up_is_keyed_if_it_is_an_order_and_otherwise_shown() {
    let manual = "# Игра\n\n## Регистры\n\n- 5 хП1\n\n## Правила\n\nВводим остальные константы: 92 хП7; 2 /-/ хП5.\n\n\
        Бывает и так: 4 хП3.\n\nЕсли трудно, введите 9 хП2.\n\n**Начало:** В/О С/П.\n\nВведите 8 хП4.";
    let set_up = SetUp::read(manual);
    assert_eq!(set_by(&set_up, &[]), "1=5 5=-2 7=92");
    assert_eq!(set_up.unread().collect::<Vec<_>>(), ["Бывает и так: 4 хП3"]);

    let roles = under_heading("| Register | Role |\n|---|---|\n| R0 | losses |\n| Rd | a five-digit seed |\n\n7 хП1");
    assert_eq!(set_by(&roles, &["12345"]), "1=7 d=12345");
}

#[test]
fn the_switch_is_moved_by_an_order_and_not_by_the_controls() {
    for (lines, angle) in [
        ("Переключатель поставить в положение `Г`.", Some(Angle::Degrees)),
        ("- 1 хП0. **Р-ГРД-Г** ⇒ \"ГРД\".", Some(Angle::Grads)),
        ("Set the angle switch to grads.", Some(Angle::Grads)),
        ("Переключатель: Р - влево, Г - вправо.", None),
        ("Переключатель в `ГРД` не ставить.", None),
    ] {
        assert_eq!(under_heading(lines).angle, angle, "{lines}");
    }
}

#[test]
fn the_start_is_found_with_what_it_asks_for() {
    for (line, start, blanks) in [
        ("Ничего.", "В/О С/П", 0),
        ("**Начало:** ПхЕ КБП8 С/П... Затем С/П.", "ПхЕ КБП8 С/П", 0),
        ("Для начала нажать `В/О`, `С/П`.", "В/О С/П", 0),
        ("Выстрел: 5 С/П.\n\nНачало игры: 10 В/О С/П.", "10 В/О С/П", 0),
        ("**Игра:** число больных, В/О С/П...", "В/О С/П", 1),
        ("Начало игры: вводим число мин. Рекомендую 20. Затем В/О С/П.", "В/О С/П", 1),
        ("«Число камней» ↑ «предел», В/О С/П.", "В/О С/П", 2),
        ("В регистр `X` занесите номера колец.\n\nНажмите В/О С/П.", "В/О С/П", 1),
        ("**Начало:** БП 91.", "БП 91", 0),
        ("Начало: В/О число зондов ПП число дыр С/П.", "С/П", 2),
    ] {
        let set_up = SetUp::read(&format!("## Регистры\n- 1 хП0\n\n{line}"));
        assert_eq!((set_up.start(), set_up.blanks().count()), (start, blanks), "{line}");
    }
    let seeded = SetUp::read("Запуск: введите число от 0 до 1, затем В/О С/П.");
    let x = keyed(seeded.keys(&[], 3).unwrap()).memory().stack[0].to_f64().unwrap();
    assert!(0.0 < x && x < 1.0 && seeded.start() == "В/О С/П");
}

#[test]
fn pasted_keys_take_the_same_forms_and_every_other_word_is_marked() {
    let pasted = "2 хП0; число от 0 до 1 хП6; 100 (деньги) хП5; Ra: 40. Р-ГРД-Г ⇒ \"Г\". Начало: 3 хП1...";
    let calculator = keyed(read_typed("", pasted, 0).unwrap());
    let [two, three, hundred, forty, random] =
        [0, 1, 5, 10, 6].map(|r| calculator.memory().registers[r].to_f64().unwrap());
    assert_eq!(([two, three, hundred, forty], calculator.angle()), ([2.0, 3.0, 100.0, 40.0], Angle::Degrees));
    assert!(0.0 < random && random < 1.0);

    let with_blanks = "число от 0 до 1 хП6; деньги хП5; длина пути хП4";
    let faults = read_typed("", with_blanks, 0).unwrap_err();
    assert!(faults.iter().map(|fault| &with_blanks[fault.span().unwrap()]).eq(["деньги", "длина", "пути"]));
    assert!(looks_like_keys(pasted) && looks_like_keys(with_blanks));
    for listing in ["00. 1\n01. хП0", "ИП1 ; load\nхП2 ; keep\nloop: БП loop"] {
        assert!(!looks_like_keys(listing), "{listing}");
    }
}

#[test]
fn keys_in_prose_are_found_without_the_numbers_of_the_prose() {
    let text = "По ходу: число от 0 до 1 хП6; 100 (деньги) хП5. К цели - нажмите 5 С/П или В/О, С/П... Цифра от 1 до 9, ПП и 1 ВП 7, где К - число.";
    let runs: Vec<&str> = key_runs(text).into_iter().map(|span| &text[span]).collect();
    assert_eq!(runs, ["число от 0 до 1 хП6", "100 (деньги) хП5", "5 С/П", "В/О, С/П", "ПП", "1 ВП 7"]);
    assert!(runs.iter().all(|keys| read_typed("", keys, 0).is_ok()));
}

#[test]
fn a_manual_tells_a_game_in_real_time_from_one_of_turns() {
    let (with_cosine, without) = (&[0x1D, 0x50][..], &[0x10, 0x50][..]);
    for (manual, steps, reads_switch, is_real_time) in [
        ("Управление: ⇐Р-ГРД-Г⇒.", with_cosine, true, true),
        ("Переключатель в Р - купить, в Г - продать, С/П.", with_cosine, true, false),
        ("Р - влево, ГРД - огонь, Г - вправо. Для новой игры С/П.", with_cosine, true, true),
        ("Р - влево, ГРД - бой, Г - вправо; С/П.", with_cosine, true, false),
        ("Переключатель Р-ГРД-Г ⇒ \"ГРД\".", with_cosine, false, false),
        ("Мерцает число, запомните его.", without, false, true),
        ("Переключатель поставьте в Г.", with_cosine, false, false),
    ] {
        assert_eq!(Play::of(manual, steps), Play { reads_switch, is_real_time }, "{manual}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: proptest::test_runner::RngSeed::Fixed(61), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_words_are_read_without_a_panic(words in proptest::collection::vec(proptest::sample::select(
        "1 25 0,5 хП1 хПА хП В↑ С/П В/О БП К F ВП /-/ - ( ) (или (3) ; , . : = ` \" ⇒ \n \n\n \n- | число от 0 до случайное R1 R2-R4 \
         Регистр в введите Начало: например Р-ГРД-Г Г Ксч Сх или RX жизни".split(' ').collect::<Vec<_>>()), 0..24))
    {
        for text in [words.join(" "), words.concat()] {
            for heading in ["Регистры", "Подготовка", "Игра"] {
                _ = SetUp::read(&format!("# A\n## {heading}\n- {text}")).keys(&[], 0);
            }
            _ = (read_typed("", &text, 0), looks_like_keys(&text), key_runs(&text), answer_keys(&text));
        }
    }
}

#[test]
#[ignore = "prints how each manual of the collections is read, to compare before and after a change"]
fn readings() {
    let mut folders = vec![std::path::PathBuf::from(env!("MK61_TEST_COLLECTIONS"))];
    let mut manuals = std::collections::BTreeMap::new();
    while let Some(folder) = folders.pop() {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else if let Ok(program) = crate::program::Program::open(&path)
                && path.extension().is_some_and(|extension| extension != "md")
                && let Some(manual) = program.manual_to_follow()
            {
                let steps = program.load(&Engine::Builtin, &Default::default()).unwrap().memory().program;
                manuals.insert(path, (SetUp::read(manual), Play::of(manual, &steps)));
            }
        }
    }
    assert!(!manuals.is_empty());
    for (path, (set_up, play)) in manuals {
        println!("@{} {:?} {:?} {play:?}", path.file_name().unwrap().display(), set_up.angle, set_up.start);
        for Statement { text, value, keys, .. } in set_up.statements {
            let keys: String = keys.iter().map(|key| key.label()).collect();
            match value {
                Value::Printed => println!("keys\t{text}\t{keys}"),
                Value::Random(random) => println!("random\t{text}\t{random:?} {keys}"),
                Value::Blank(blank) => println!("blank\t{}\t{:?} {keys}", blank.question, blank.suggestion),
                Value::Unread => println!("unread\t{text}"),
            }
        }
    }
}
