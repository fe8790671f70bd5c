//! A breakpoint on a program's own names either can fire or is refused.

use super::Trigger;
use crate::Engine;
use crate::formats::parse_keys;
use crate::host::Session;
use crate::machine::Key;
use crate::package::Options;
use crate::program::Program;
use crate::testing::PATIENCE;

const PYTHON: &str = "\
seen = [0] * 6
def double(a1):
    return a1 + a1  # twice
x = int(input())
while x < 6:
    seen[x] = double(x)
    x += 1
print(seen[5], double(x))
";
const BLOCKS: &str = ".words seen 6\nВ↑ 6\n.store seen[3]\nК НОП\nС/П";

/// How often it pauses.
fn pauses(file: &str, source: &str, breakpoint: &str) -> Result<usize, String> {
    let program = Program::read(file, source.as_bytes()).unwrap();
    let mut session = Session::with_program(&program, Options::default(), &Engine::Builtin).unwrap();
    session.finish(PATIENCE);
    let trigger = Trigger::parse(breakpoint, session.source_map(), session.calculator());
    let trigger = trigger.map_err(|why| why.to_string())?;
    session.debug(|debugger, _| debugger.breakpoints_mut().add(trigger));
    session.type_actions(parse_keys("test", "1 С/П").unwrap());
    let mut pauses = 0;
    while session.finish(PATIENCE) && session.debugger().is_paused() {
        pauses += 1;
        session.tap(Key::RunStop);
    }
    Ok(pauses)
}

#[test]
fn items_of_lists_and_blocks_are_read() {
    assert_eq!(pauses("a.py", PYTHON, "seen[3] == 6"), Ok(1));
    assert_eq!(pauses("a.py", PYTHON, "seen[3]"), Ok(1));
    assert_eq!(pauses("a.mk61", BLOCKS, "seen[3] == 6"), Ok(1));
}

#[test]
fn pythons_variables_come_before_registers_and_steps() {
    for (breakpoint, count) in
        [("x == 4", 1), ("x", 5), ("line 6 if x > 1 and not x == 3 or False", 3), ("line 7 if seen[x] == 2 * x", 5)]
    {
        assert_eq!(pauses("a.py", PYTHON, breakpoint), Ok(count), "{breakpoint}");
    }
    let source = "a1 = int(input())\nwhile a1 < 4:\n    a1 += 1\nprint(a1)\n";
    assert_eq!(pauses("a.py", source, "a1"), Ok(3));
}

#[test]
fn what_could_never_fire_is_refused() {
    for (file, source, breakpoint, cause) in [
        ("a.py", PYTHON, "double > 1", "`double` is not"),
        ("a.py", PYTHON, "twice == 2", "`twice` is not"),
        ("a.py", PYTHON, "seen == 6", "needs an index"),
        ("a.py", PYTHON, "seen[1][2] == 6", "an index too many"),
        ("a.py", PYTHON, "seen[-1] == 6", "from 0"),
        ("a.py", PYTHON, "unseen[1] == 6", "`unseen` is not"),
        ("a.mk61", BLOCKS, "seen[6] == 6", "only 6"),
    ] {
        let refusal = pauses(file, source, breakpoint).unwrap_err();
        assert!(refusal.contains(cause), "{breakpoint}: {refusal}");
    }
}
