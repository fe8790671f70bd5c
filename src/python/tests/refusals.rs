//! What the calculator's Python lacks is refused by name, at its line and in both languages.

use super::compile;
use crate::machine::Language;
use crate::python::Options;

/// The last line of each is at fault, and the message has these words.
const REFUSED: &[(&str, &str)] = &[
    ("class A: pass", "`class`"),
    ("import os", "no module `os`"),
    ("import math\nprint(math.gamma(2))", "`math.gamma`"),
    ("from itertools import tee", "`itertools.tee`"),
    ("x = 1\nprint(open('a'))", "`open`"),
    ("print('a'.encode())", "`.encode`"),
    ("x = 2j", "`complex`"),
    ("x = b'a'", "`bytes`"),
    ("match 1:\n    case 1: pass\nasync def f(): pass", "`async`"),
    ("break", "not valid Python"),
    ("return 1", "not valid Python"),
    ("def f(a, a): pass", "not valid Python"),
    ("def f(a):\n    global a", "not valid Python"),
    ("def f():\n    print(a); global a", "not valid Python"),
    ("def f():\n    nonlocal a", "not valid Python"),
    ("def f():\n    from math import *", "not valid Python"),
    ("print(end='', end='')", "not valid Python"),
    ("*a, *b = 1, 2", "not valid Python"),
    ("if 1:\n\tx = 1\n        y = 2", "not valid Python"),
];

#[test]
fn each_refusal_names_its_line_and_what_is_missing_in_both_languages() {
    for &(source, words) in REFUSED {
        let error = compile(source, &Options::default()).err().unwrap_or_else(|| panic!("accepted: {source}"));
        let last_line = format!("test.py:{}:", source.lines().count());
        let report = error.to_string();
        assert!(report.lines().any(|line| line.starts_with(&last_line) && line.contains(words)), "{error}");
        assert!(error.message().get(Language::Russian).contains(|letter| ('а'..='я').contains(&letter)), "{error}");
    }
}

#[test]
fn all_refusals_come_at_once() {
    let source = "import os\nclass A: pass\ndef unused():\n    return eval('1')\nprint('a'.encode())\n";
    let report = compile(source, &Options::default()).unwrap_err().to_string();
    let lines: Vec<_> = report.lines().filter_map(|line| line.strip_prefix("test.py:")?.split(':').next()).collect();
    assert_eq!(lines, ["1", "2", "4", "5"], "{report}");
}

#[test]
fn sources_past_the_limits_are_refused() {
    let numbered = |count: usize, line: fn(usize) -> String| (0..count).map(line).collect::<String>();
    let many_locals =
        numbered(300, |n| format!("    v{n} = a + {n}\n")) + &numbered(300, |n| format!("    print(v{n})\n"));
    let cases = [
        ("#".repeat(2 << 20), "1 MB"),
        (format!("x = {}1{}", "(".repeat(100_000), ")".repeat(100_000)), "nested too deeply"),
        (format!("x = {}1", "-".repeat(100_000)), "nested too deeply"),
        (format!("x = 1{}", " + 1".repeat(100_000)), "nested too deeply"),
        (format!("x = {}1", "lambda a, b: ".repeat(50_000)), "nested too deeply"),
        (numbered(200, |n| format!("{}if 1:\n", " ".repeat(n))) + &" ".repeat(200) + "pass", "nested too deeply"),
        (format!("x = {}1{}", "[".repeat(3_000), "]".repeat(3_000)), "nested too deeply"),
        (format!("def f(a):\n{many_locals}f(1)"), "at once"),
        ("x = 1e100".to_owned(), "below 10⁹⁹"),
    ];
    for (source, cause) in cases {
        let error = compile(&source, &Options::default()).err().unwrap_or_else(|| panic!("accepted, for {cause}"));
        assert!(
            error.message().get(Language::English).contains(cause),
            "{cause}: {}",
            error.message().get(Language::English)
        );
    }
}
