//! What is outside the subset is refused at its line, with what to write instead, in both languages.

use super::compile;
use crate::machine::Language;
use crate::python::Options;

/// The last line of each is at fault, and the advice has these words.
const REFUSED: &[(&str, &str)] = &[
    ("class A: pass", "functions"),
    ("x = {1: 2}", "list"),
    ("x = lambda: 1", "def"),
    ("x = None", "-1"),
    ("x = 1\ny = x << 2", "powers of two"),
    ("x = [1, 2]\nx.append(3)", "full length"),
    ("x = [1, 2]\nprint(x[:1])", "range"),
    ("x = [1, 2]\nprint(x)", "loop"),
    ("n = int(input())\nx = [0] * n", "constant"),
    ("x = [[0] * 2] * 2", "for _ in range"),
    ("x = (1, 2)\nx[0] = 3", "list"),
    ("x = input()", "int(input"),
    ("import os", "math"),
    ("import math\nprint(math.gamma(2))", "sqrt"),
    ("print(round(2.5))", "floor"),
    ("print(hex(2))", "abs"),
    ("for i, x in enumerate([1]): pass", "range(len"),
    ("def f(a=1): pass", "defaults"),
    ("def f(): return [1]\nx = 1; y = f() + [2]", ""),
    ("a = int(input())\nif a:\n    b = 1\nprint(b)", "before"),
    ("x = [1, 2]\nprint(x[int(input()) / 2])", "//"),
    ("for c in 'ab':\n    print(c + 1)", "ord"),
    ("for c in 'ab':\n    print(c == 97)", "ord"),
    ("x = 1\nx = [1]", "another name"),
    ("x = 'a' + 'bc'", "index"),
    ("def f(a):\n    b = [1]\n    f(b)\nf([0])", ""),
    ("print(f'{1!r}')", ".2f"),
];

#[test]
fn each_refusal_has_its_line_and_advice_in_both_languages() {
    for &(source, advice) in REFUSED {
        let error = compile(source, &Options::default()).err().unwrap_or_else(|| panic!("accepted: {source}"));
        let help = error.help().unwrap_or_else(|| panic!("no advice: {error}"));
        assert!(help.get(Language::English).contains(advice), "{error}");
        assert!(advice.is_empty() || error.line() == Some(source.lines().count()), "{error}");
        assert!(error.span().is_some_and(|span| !span.is_empty()), "{error}");
        for text in [error.message(), help] {
            assert!(text.get(Language::Russian).contains(|letter| ('а'..='я').contains(&letter)), "{error}");
        }
    }
}

#[test]
fn a_function_that_may_give_no_result_is_refused() {
    let error =
        compile("def f(a):\n    if a:\n        return 1\nprint(f(int(input())))", &Options::default()).unwrap_err();
    assert_eq!(error.line(), Some(1));
    assert!(error.to_string().contains("can end without one"), "{error}");
}

#[test]
fn sources_past_the_limits_are_refused() {
    let numbered = |count: usize, line: fn(usize) -> String| (0..count).map(line).collect::<String>();
    let many_locals =
        numbered(300, |n| format!("    v{n} = a + {n}\n")) + &numbered(300, |n| format!("    print(v{n})\n"));
    let chain = numbered(2_000, |n| format!("def f{n}(a):\n    return f{}(a) + 1\n", n + 1));
    let cases = [
        ("#".repeat(2 << 20), "1 MB"),
        (format!("x = {}1{}", "(".repeat(100_000), ")".repeat(100_000)), "nested too deeply"),
        (format!("x = {}1", "-".repeat(100_000)), "nested too deeply"),
        (format!("x = 1{}", " + 1".repeat(100_000)), "nested too deeply"),
        (format!("x = {}1", "lambda a, b: ".repeat(50_000)), "nested too deeply"),
        (numbered(200, |n| format!("{}if 1:\n", " ".repeat(n))) + &" ".repeat(200) + "pass", "nested too deeply"),
        (chain + "print(f0(1))", "levels deep"),
        ("x = [0] * 10**50".to_owned(), "items in all"),
        ("x = [[0] * 2000 for _ in range(2000)]".to_owned(), "items in all"),
        (format!("def f(a):\n{many_locals}f(1)"), "at once"),
        ("x = 1e100".to_owned(), "below 10¹⁰⁰"),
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
