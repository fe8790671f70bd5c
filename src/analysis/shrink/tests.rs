use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::site::spelled;
use super::{Rules, shrink, suggestions};
use crate::analysis::Subject;
use crate::analysis::instruction::{calculate, code};
use crate::analysis::testing::{bundled, collections, random_subject, subject};
use crate::calculator::{Calculator, Engine};
use crate::expression::Slot;
use crate::machine::{Cycles, Halt, Key, Number, Register, StackRegister};

fn only_x() -> Rules {
    Rules { seen: vec![StackRegister::X], may_take_registers: false, ..Rules::default() }
}

fn no_registers() -> Rules {
    Rules { may_take_registers: false, ..Rules::default() }
}

#[track_caller]
fn expect(listing: &str, rules: &Rules, expected: &str) {
    let shrunk = shrink(&subject(listing), rules);
    assert_eq!(spelled(&shrunk.subject.code), spelled(&subject(expected).code), "{listing}");
    assert_eq!(shrunk.checks.dropped, 0, "{listing}");
}

#[test]
fn a_few_steps_become_fewer() {
    for (long, short) in [
        ("ИП3 ИП3 × С/П", "ИП3 Fx^2 С/П"),
        ("ИП1 + П3 ИП3 Fsin С/П", "ИП1 + П3 Fsin С/П"),
        ("ИП1 1 0 0 0 × С/П", "ИП1 3 F10^x × С/П"),
        ("ИП1 0 . 2 5 + С/П", "ИП1 4 F1/x + С/П"),
        ("ИП1 ИП2 XY - С/П", "ИП2 ИП1 - С/П"),
        ("ИП1 ИП2 × К[x] Fsin ИП3 XY - С/П", "ИП3 ИП1 ИП2 × К[x] Fsin - С/П"),
        ("ИП1 ИП2 /-/ + С/П", "ИП1 ИП2 - С/П"),
        ("ИП1 П2 Fsin Fcos Fsin Fcos Fsin Fcos Fsin П2 С/П", "ИП1 Fsin Fcos Fsin Fcos Fsin Fcos Fsin П2 С/П"),
    ] {
        expect(long, &only_x(), short);
    }
}

#[test]
fn what_a_stop_or_a_later_step_can_see_is_kept() {
    for kept in [
        // T and then Y differ at the stop.
        "ИП3 ИП3 × С/П",
        "ИП1 + П3 ИП3 С/П",
        // `.` brings back the X2 that `В↑` left.
        "ИП1 ИП2 + В↑ + . С/П",
        // A keyed number would be carried on.
        "1 0 0 0 × С/П",
        // The cell after an error is lost.
        "ИП1 F√ КНОП + С/П",
        "ИП1 К- КНОП + С/П",
    ] {
        expect(kept, &no_registers(), kept);
    }
    expect("ИП3 ИП3 × ИП1 ИП2 × + С/П", &no_registers(), "ИП3 Fx^2 ИП1 ИП2 × + С/П");
    expect("ИП1 В↑ 5 + С/П", &no_registers(), "ИП1 5 + С/П");
    expect("ИП1 1 0 0 0 0 П2 С/П", &no_registers(), "ИП1 1 ВП 4 П2 С/П");
    // After `ВП`, `/-/` would change the exponent; and `F 10ˣ` changes X1.
    expect("ИП1 1 0 0 0 П2 /-/ С/П", &no_registers(), "ИП1 1 0 0 0 П2 /-/ С/П");
    // Showing minus zero makes it zero.
    expect("ИП1 К{x} В↑ Fx<0 00 Сx С/П", &only_x(), "ИП1 К{x} В↑ Fx<0 00 Сx С/П");
    expect("ИП1 Fsin В↑ Fx<0 00 Сx С/П", &only_x(), "ИП1 Fsin Fx<0 00 Сx С/П");
}

#[test]
fn jumps_go_or_get_shorter() {
    for (long, short) in [
        ("ИП1 БП a\na: С/П", "ИП1 С/П"),
        ("ИП1 БП a\nИП2 +\na: С/П", "ИП1 С/П"),
        ("top: Fx=0 a\nС/П БП top\na: БП top", "top: Fx=0 top\nС/П БП top"),
        ("top: ИП1 + Fx<0 a\nБП top\na: С/П", "top: ИП1 + Fx≥0 top\nС/П"),
        ("top: ПП a\nС/П БП top\na: Fsin Fcos В/О", "top: Fsin Fcos С/П БП top"),
        ("Fsin БП b\na: С/П БП 00\nb: Fcos БП a", "Fsin Fcos С/П БП 00"),
        ("Сx\ntop: ИП1 + С/П БП top", "Сx ИП1 + С/П В/О"),
        (".preset 7 0\nFx=0 00 С/П КБП7", "Кx=07 С/П КБП7"),
        ("ПП a ПП a ПП b С/П БП 00\nb: Fcos В/О\na: Fsin ПП b В/О", "ПП a ПП a ПП b С/П БП 00\na: Fsin\nb: Fcos В/О"),
    ] {
        expect(long, &no_registers(), short);
    }
}

#[test]
fn tails_and_repeats_are_shared() {
    expect(
        "Fx<0 a\nFsin ИП1 × П2 БП end\na: Fcos ИП1 × П2\nend: С/П",
        &no_registers(),
        "Fx<0 a\nFsin БП tail\na: Fcos\ntail: ИП1 × П2 С/П",
    );
    let repeat = "ИП1 × ИП2 + Fsin Fx^2 Fcos";
    expect(
        &format!("{repeat} П4 {repeat} П5 {repeat} С/П БП 00"),
        &no_registers(),
        &format!("ПП a П4 ПП a П5 ПП a С/П БП 00\na: {repeat} В/О"),
    );
}

#[test]
fn a_step_that_all_calls_have_beside_them_moves_into_the_subroutine() {
    for (long, short) in [
        ("ИП1 Fsin ПП a П4 Fsin ПП a П5 С/П БП 00\na: Fcos В/О", "ИП1 ПП a П4 ПП a П5 С/П БП 00\na: Fsin Fcos В/О"),
        (
            "ИП1 Fsin ПП a П4 Fsin ПП a П5 ПП a С/П БП 00\na: Fcos В/О",
            "ИП1 ПП b П4 ПП b П5 ПП a С/П БП 00\nb: Fsin\na: Fcos В/О",
        ),
        ("ИП1 ПП a Fsin П4 ПП a Fsin П5 С/П БП 00\na: Fcos В/О", "ИП1 ПП a П4 ПП a П5 С/П БП 00\na: Fcos Fsin В/О"),
        // The cell after an error is lost.
        ("ИП1 ПП a F√ П4 ПП a F√ П5 С/П БП 00\na: Fcos В/О", "ИП1 ПП a F√ П4 ПП a F√ П5 С/П БП 00\na: Fcos В/О"),
    ] {
        expect(long, &no_registers(), short);
    }
}

#[test]
fn spare_registers_take_numbers_and_addresses() {
    let shrunk =
        shrink(&subject("ИП0 9 . 8 1 × Fx<0 end\nС/П ИП0 9 . 8 1 + Fx<0 end\nFsin\nend: С/П"), &Rules::default());
    let expected = subject(".preset 1 9.81\n.preset 7 end\nИП0 ИП1 × Кx<07 С/П ИП0 ИП1 + Кx<07 Fsin\nend: С/П");
    assert_eq!((shrunk.subject.code, shrunk.subject.presets), (expected.code, expected.presets));
    // Any register may be the one that is reached.
    expect("П7 КИП7 9 . 8 1 × С/П", &Rules::default(), "П7 КИП7 9 . 8 1 × С/П");
    let told = Rules { spare: Register::new(8).into_iter().collect(), ..Rules::default() };
    let doubted = shrink(&subject("ИП0 КЗН К|x| П7 ИП1 ИП2 КИП7 9 . 8 1 × С/П"), &told);
    assert!(doubted.checks.obstacles[0].to_string().starts_with("r3, r4, r5, r6, r9"), "{:?}", doubted.checks);
    assert_eq!(doubted.subject.presets, subject(".preset 8 9.81").presets);
    // What is recalled only to count does not matter once it has left the stack.
    expect("КИП4 ИП4 ИП4 Fsin ИП4 Fcos 9 . 8 1 С/П", &Rules::default(), "КИП4 ИП4 ИП4 Fsin ИП4 Fcos ИП0 С/П");
}

#[test]
fn flashes_computed_jumps_and_entrances_are_left_alone() {
    for kept in
        ["С/П\nagain: ИП5 ИП5 ИП5 ИП5 ИП5 FL0 again\nС/П", "ИП5 КНОП КНОП КНОП ИП1 С/П", "П7 ИП1 В↑ 5 + КБП7 С/П"]
    {
        expect(kept, &only_x(), kept);
    }
    let two_programs = "ИП1 КНОП С/П БП 00\nИП2 Fsin С/П";
    assert_eq!(shrink(&subject(two_programs), &no_registers()).entrances, [(5, 4)]);
    expect(two_programs, &Rules { drops_unreached: true, ..no_registers() }, "ИП1 С/П БП 00");

    let mut with_manual = subject(two_programs);
    with_manual.take_manual("Для второй задачи нажмите `БП 05 С/П`.");
    let shrunk = shrink(&with_manual, &no_registers());
    assert_eq!(
        (shrunk.applied.len(), shrunk.checks.obstacles[0].to_string()),
        (0, "the manual says to start at 05".to_owned())
    );
}

#[test]
fn a_listing_that_is_too_long_is_played_and_made_to_fit() {
    let body: String = (0..35).map(|index| format!("ИП{} + П{} ", index % 7, index % 5 + 5)).collect();
    let long = subject(&format!("top: {body} ИП1 В↑ 5 + Fx<0 end\nС/П\nend: КНОП С/П БП top"));
    let shrunk = shrink(&long, &Rules::default());
    assert!(long.is_too_long() && shrunk.subject.code.len() < long.code.len());
    assert!(shrunk.checks.coverage.0 > 110 && shrunk.checks.dropped == 0, "{:?}", shrunk.checks);
}

#[test]
fn each_suggestion_stands_alone() {
    let listing = subject("ИП1 В↑ 5 + С/П КНОП БП a\na: ИП2 С/П");
    let (found, _) = suggestions(&listing, &no_registers());
    let said: Vec<String> = found.iter().map(|each| format!("{} -{}", each.addresses(), each.saved)).collect();
    assert_eq!(said, ["06–07 -2", "01 -1", "05 -1"]);
    assert!(found.iter().all(|each| each.result.subject.code.len() + each.saved == listing.code.len()));
}

#[test]
fn the_identities_that_rewrites_rest_on_hold_digit_for_digit() {
    let mut random = ChaCha8Rng::seed_from_u64(4);
    let mut drawn = || {
        let digits =
            [random.random_range(0..100), random.random_range(0..100_000_000), 99_999_995][random.random_range(0..3)];
        format!("{}{digits}e{}", ["", "-"][random.random_range(0..2)], random.random_range(-9..3))
            .parse::<Number>()
            .unwrap()
    };
    for _ in 0..5_000 {
        let (a, b) = (drawn(), drawn());
        let minus_b = calculate(code::NEGATE, b, b).unwrap();
        assert_eq!(calculate(code::ADD, a, b), calculate(code::ADD, b, a), "{a} {b}");
        assert_eq!(calculate(code::MULTIPLY, a, b), calculate(code::MULTIPLY, b, a), "{a} {b}");
        assert_eq!(calculate(code::ADD, a, minus_b), calculate(code::SUBTRACT, a, b), "{a} {b}");
        assert_eq!(calculate(code::SUBTRACT, Number::ZERO, b), Some(minus_b), "{b}");
        assert_eq!(calculate(code::SQUARE, b, a), calculate(code::MULTIPLY, a, a), "{a}");
    }
}

/// Plays both with other keys than the shrinker's own. Gives how many stops were alike, or `None` if one was not.
///
/// `seen` is how many places of the stack are compared.
fn replay(
    old: &Subject,
    new: &Subject,
    (engine, seen): (&Engine, usize),
    games: usize,
    random: &mut ChaCha8Rng,
) -> Option<usize> {
    const LIMIT: u64 = 100_000;
    let kept: Vec<Register> =
        Register::all(old.model).filter(|&register| old.preset(register) == new.preset(register)).collect();
    let mut stops = 0;
    for _ in 0..games {
        let numbers: Vec<Number> = (0..15).map(|_| Number::from_whole(random.random_range(-2..12)).unwrap()).collect();
        let mut machines = [old, new].map(|subject| {
            let mut calculator = Calculator::new(subject.model, engine);
            calculator.set_angle(subject.angle.unwrap_or_default());
            calculator.edit(|memory| {
                (memory.program, memory.registers) = (subject.code.clone(), numbers.clone());
                subject.presets.iter().for_each(|(slot, &number)| Slot::write(*slot, memory, number).unwrap());
            });
            calculator
        });
        for _ in 0..10 {
            let digit = Key::for_nibble(random.random_range(0..10)).unwrap();
            let keys = &[digit, Key::Enter, Key::D2][..[0, 1, 3][random.random_range(0..3)]];
            let [old_halt, new_halt] = [0, 1].map(|side| {
                keys.iter().for_each(|&key| _ = machines[side].tap(key, Cycles(LIMIT)));
                machines[side].tap(Key::RunStop, Cycles(LIMIT * (1 + 3 * side as u64)))
            });
            if old_halt != Halt::Settled || !machines[0].is_exact() {
                break;
            }
            let [before, after] = machines.each_ref().map(|machine| {
                let memory = machine.memory();
                let value =
                    |&register: &Register| memory.register(register).map(|number| number.to_whole().ok_or(number));
                (machine.display(), memory.stack[..seen].to_vec(), kept.iter().map(value).collect::<Vec<_>>())
            });
            (new_halt == Halt::Settled && before == after).then_some(())?;
            stops += 1;
            if before.0.is_error() || machines[0].memory().counter.step() >= old.code.len() {
                break;
            }
        }
    }
    Some(stops)
}

#[test]
fn careless_listings_shrink_and_play_the_same() {
    let mut random = ChaCha8Rng::seed_from_u64(5);
    let count = std::env::var("MK61_LISTINGS").map_or(40, |count| count.parse().unwrap());
    let (mut saved, mut stops) = (0, 0);
    for _ in 0..count {
        let old = random_subject(&mut random);
        let shrunk = shrink(&old, &Rules { drops_unreached: true, ..Rules::default() });
        let said: Vec<String> =
            shrunk.applied.iter().map(|each| format!("{} {}", each.addresses(), each.words)).collect();
        let alike = replay(&old, &shrunk.subject, (&Engine::Builtin, 5), 10, &mut random);
        stops += alike.unwrap_or_else(|| panic!("{}\n{:?}\n{said:#?}", spelled(&old.code), old.presets));
        saved += old.code.len() - shrunk.subject.code.len();
    }
    assert!(saved > 5 * count && stops > 20 * count, "{saved} {stops}");
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn the_chips_play_shrunk_programs_the_same() {
    let mut random = ChaCha8Rng::seed_from_u64(6);
    let careless = std::iter::repeat_with(|| random_subject(&mut ChaCha8Rng::seed_from_u64(random.random())))
        .take(6)
        .collect::<Vec<_>>();
    let mut stops = 0;
    for old in bundled().into_iter().map(|(_, subject)| subject).chain(careless) {
        let shrunk = shrink(&old, &Rules::default());
        if !shrunk.applied.is_empty() {
            stops += replay(&old, &shrunk.subject, (&crate::testing::chips(), 5), 1, &mut random).unwrap();
        }
    }
    assert!(stops > 10, "{stops}");
}

#[test]
#[ignore = "a measurement; see docs/explain.md"]
fn measure_savings_in_the_collections() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let subjects = collections();
    let loosest = Rules { seen: vec![StackRegister::X], may_move_set_up: true, ..Rules::default() };
    for (title, rules) in [("default", Rules::default()), ("loosest", loosest)] {
        if std::env::var("MK61_RULES").is_ok_and(|wanted| wanted != title) {
            continue;
        }
        // Of all the listings, and of those over 90 steps: how many there are, how many shrink, and the steps saved.
        let mut totals = [[0; 3]; 2];
        let (mut dropped, mut stops, mut differing, mut computed) = (0, 0, Vec::new(), 0);
        for (name, subject) in &subjects {
            let (shrunk, is_long) = (shrink(subject, &rules), subject.code.len() > 90);
            let saved = subject.code.len() - shrunk.subject.code.len();
            for total in &mut totals[..=usize::from(is_long)] {
                *total = [total[0] + 1, total[1] + usize::from(saved > 0), total[2] + saved];
            }
            dropped += shrunk.checks.dropped;
            computed += usize::from(is_long && !crate::analysis::Flow::of(subject.clone()).computed.is_empty());
            let obstacle = shrunk.checks.obstacles.first().map(ToString::to_string).unwrap_or_default();
            println!("{name} {} -{saved} dropped {} {obstacle}", subject.code.len(), shrunk.checks.dropped);
            if saved > 0 {
                match replay(subject, &shrunk.subject, (&Engine::Builtin, rules.seen.len()), 10, &mut random) {
                    Some(alike) => stops += alike,
                    None => differing.push(name),
                }
            }
        }
        println!("{title}: {totals:?}; {computed} long ones have computed jumps; {dropped} rewrites dropped");
        println!("{title}: other keys gave {stops} stops alike, and these differ: {differing:?}");
    }
    assert!(!subjects.is_empty());
}
