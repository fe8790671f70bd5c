//! What CPython cannot judge: failures, overflow, `random`, modules, and what a package asks for.

use std::collections::BTreeSet;

use super::{Run, as_cartridge, compile, run, run_compiled};
use crate::calculator::Engine;
use crate::diagnostic::Diagnostic;
use crate::machine::{Language, Text};
use crate::python::{Options, Override, Value};

fn both_ways(source: &str, inputs: &[&str]) -> [Run; 2] {
    [Options::default(), as_cartridge()].map(|options| {
        let compiled = compile(source, &options).unwrap();
        assert!(compiled.listing.cartridge.is_none() || options.always_cartridge, "{source}");
        run(source, &options, &Engine::Builtin, inputs)
    })
}

fn cause(run: &Run) -> (usize, &str) {
    let failure = run.failure.as_ref().unwrap_or_else(|| panic!("it printed {}", run.output));
    (failure.line().unwrap(), failure.message().get(Language::English))
}

#[test]
fn a_failure_names_its_line_and_cause() {
    let cases = [
        ("print(1 / a)", "ZeroDivisionError: division by zero"),
        ("b = 7 % a", "ZeroDivisionError: division by zero"),
        ("print(math.sqrt(a - 1))", "ValueError: the square root of a negative number"),
        ("print(math.log(a))", "ValueError: the logarithm of a number that is not positive"),
        ("assert a > 0, 'too few'", "AssertionError: too few"),
        ("assert a", "AssertionError"),
        ("assert a == 1", "AssertionError"),
        ("for i in range(0, 5, a): print(i)", "ValueError: the step of a `range` is zero"),
    ];
    for (line, why) in cases {
        for run in both_ways(&format!("import math\na = int(input())\n{line}\nprint(a + 1)"), &["0"]) {
            assert_eq!(cause(&run), (3, why), "{line}");
        }
    }
}

#[test]
fn a_cartridge_checks_indexes_and_the_depth_of_calls() {
    let [_, indexed] = both_ways("x = [1, 2]\nx[0] = 5\nprint(x[int(input())])", &["2"]);
    assert_eq!(cause(&indexed), (3, "IndexError: index 2 is out of range for `x`, whose length is 2"));
    assert_eq!(indexed.calculator.fault().unwrap().line(), Some(3));
    let endless =
        run("def f(n):\n    return f(n + 1) + 1\nprint(f(0))", &Options::default(), &Engine::Builtin, &[""; 0]);
    assert_eq!(cause(&endless), (2, "RecursionError: the call stack is full, with 100000 calls in progress"));
}

#[test]
fn an_overflow_is_never_taken_for_a_result() {
    let sources = [
        "x = a\nfor i in range(900, 0, -1):\n    x *= i\nprint(x)",
        "x = a\nwhile x > 0:\n    x += x\nprint(x)",
        "x = a ** 64\nprint(x * x * x * x + 1)",
        "x = a ** 64\nprint(x * x, 1)",
        "x = a ** 64\nprint(1 + (x * x) ** 2 // 3)",
        "x = [a, a]\nfor i in range(999):\n    x[i % 2] *= 1000\nprint(x[0])",
        "def f(p, q):\n    return q + p\nx = a ** 64\nprint(f(x * x, 1), f(1, a))",
    ];
    for source in sources {
        for run in both_ways(&format!("a = float(input())\n{source}"), &["9"]) {
            assert_eq!(cause(&run).1, "OverflowError: a number has reached 10¹⁰⁰", "{source}");
            assert!(run.calculator.is_exact(), "{source}");
        }
    }
}

#[test]
fn a_number_that_is_too_small_becomes_zero() {
    for run in both_ways("x = float(input())\nfor _ in range(2000):\n    x /= 10\nprint(x + 1, x)", &["3"]) {
        assert_eq!((run.output.as_str(), run.calculator.is_exact()), ("\n1.0 0.0\n", true));
    }
}

#[test]
fn random_is_even_and_follows_the_seed() {
    let source = "import random\ncounts = [0] * 6\nfor _ in range(1200):\n    counts[random.randint(1, 6) - 1] += 1\nfor n in counts:\n    print(n)";
    let counts = |seed, always_cartridge| {
        let options = Options { seed, always_cartridge, ..Options::default() };
        assert!(compile(source, &options).unwrap().is_random);
        run(source, &options, &Engine::Builtin, &[""; 0]).output
    };
    assert_ne!(counts(1, false), counts(2, false));
    for counts in [counts(1, false), counts(1, true)] {
        assert!(counts.lines().all(|count| (150..250).contains(&count.parse().unwrap())), "{counts}");
    }
    assert!(!compile("print(2 ** int(input()))", &Options::default()).unwrap().is_random);
}

#[test]
fn neighbouring_seeds_start_with_every_face_of_a_die() {
    let first_roll = |seed| {
        let options = Options { seed, ..Options::default() };
        run("import random\nprint(random.randint(1, 6))", &options, &Engine::Builtin, &[""; 0]).output
    };
    assert_eq!((0..30).map(first_roll).collect::<BTreeSet<_>>().len(), 6);
}

#[test]
fn a_run_that_outgrows_its_tier_goes_on_with_the_same_deal() {
    let source =
        "import random\nn = int(input())\nprint(random.randint(1, 9999))\nprint(n * n)\nprint(random.randint(1, 9999))";
    for options in [Options::default(), as_cartridge()] {
        let [small, large] = ["2", "20000"].map(|n| run(source, &options, &Engine::Builtin, &[n]));
        assert!(large.has_objects && !small.has_objects);
        assert_eq!(large.output, small.output.replace("\n4\n", "\n400000000\n"));
    }
}

#[test]
fn shuffle_and_choice_keep_to_their_items() {
    let source = "import random\nx = [i for i in range(20)]\nrandom.shuffle(x)\nfor n in x:\n    print(n)\nprint(random.choice('ab'))";
    let output = run(source, &Options::default(), &Engine::Builtin, &[""; 0]).output;
    let mut numbers: Vec<u32> = output.lines().take(20).map(|line| line.parse().unwrap()).collect();
    assert!(!numbers.is_sorted());
    numbers.sort_unstable();
    assert!(numbers.into_iter().eq(0..20) && (output.ends_with("a\n") || output.ends_with("b\n")));
}

#[test]
fn a_package_sets_and_reads_a_modules_globals() {
    let module =
        "level = 1\nWORDS = (1,)\nscore = 0\ndef earn(points):\n    global score\n    score += points * level\n";
    let beside = |name: &str| {
        if name == "game.py" { Ok(module.to_owned()) } else { Err(Diagnostic::new(name, Text::same("no"))) }
    };
    let overrides =
        [("game.level", Override::Number(3.0)), ("game.WORDS", Override::Tuple((0..60_000).map(f64::from).collect()))];
    let options = Options {
        overrides: overrides.map(|(name, value)| (name.to_owned(), value)).into(),
        observed: BTreeSet::from(["game.score".to_owned(), "absent".to_owned()]),
        ..Options::default()
    };
    let source = "import game\ngame.earn(game.WORDS[int(input())])\n";
    let compile = |options: &Options| crate::python::compile("main.py", source, &beside, options);
    let compiled = compile(&options).unwrap();
    let Run { calculator, .. } = run_compiled(&compile, &options, &Engine::Builtin, &["50001"]);
    let memory = calculator.memory();
    let reader = compiled.debug.reader(&memory, calculator.cartridge());
    assert_eq!(reader.global("game.score"), Some(Value::Number(150_003.0)));
    let Some(Value::List(words)) = reader.global("game.WORDS") else { panic!("it is a tuple") };
    assert_eq!((reader.length(words), reader.item(words, 7)), (Some(60_000), Some(Value::Number(7.0))));
}

#[test]
fn the_way_that_a_file_was_saved_makes_no_difference() {
    let clean = "x = int(input('Сколько?'))\nif x:\n    print('да', x)\n";
    let expected = compile(clean, &Options::default()).unwrap().listing.code;
    let spellings = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace("    ", "\t"),
        format!("\u{feff}{}", clean.trim_end()),
    ];
    for source in spellings {
        let text = crate::python::decode("test.py", source.as_bytes()).unwrap();
        let compiled = compile(&text, &Options::default()).unwrap();
        assert_eq!(compiled.listing.code, expected);
        assert_eq!(compiled.debug.steps().map(|(_, origin)| origin.line).max(), Some(3));
        assert!(compiled.assembler.contains("; 3: print('да', x)\n"), "{source:?}");
    }
}

#[test]
fn names_that_mean_something_to_the_assembler_are_free() {
    let source = "x = [0] * 20\nr3 = [0] * 20\nkeeping = [0] * 20\nСП = [0] * 20\ne = [0] * 20\ndef f(i):\n    x[i] = r3[i] = keeping[i] = СП[i] = e[i] = i\nf(1)\nf(int(input()))\nprint(x[2] + r3[2] + keeping[2] + СП[2] + e[2])";
    assert_eq!(run(source, &Options::default(), &Engine::Builtin, &["2"]).output, "\n10\n");
}
