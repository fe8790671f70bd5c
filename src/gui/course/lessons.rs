//! What the course asks for. The words are in `course.ftl`, under `lesson-` and `task-` with these ids.

use super::goal::{ERROR, Goal};

pub struct Lesson {
    pub id: &'static str,
    /// The last is an exercise, whose keys are not shown or pressed for the learner.
    pub tasks: &'static [Task],
}

pub struct Task {
    pub id: &'static str,
    /// One way to do it, after the tasks before it.
    pub keys: &'static str,
    pub goal: Goal,
}

const NOTHING: Goal = Goal { uses: &[], x: None, registers: &[], codes: &[], runs: &[] };

const fn sum(id: &'static str, keys: &'static str, uses: &'static [&'static str], x: &'static str) -> Task {
    Task { id, keys, goal: Goal { uses, x: Some(x), ..NOTHING } }
}

const fn storing(
    id: &'static str,
    keys: &'static str,
    uses: &'static [&'static str],
    registers: &'static [(usize, &'static str)],
) -> Task {
    Task { id, keys, goal: Goal { uses, registers, ..NOTHING } }
}

const fn program(
    id: &'static str,
    keys: &'static str,
    codes: &'static [(u8, &'static str)],
    runs: &'static [(&'static str, &'static str)],
) -> Task {
    Task { id, keys, goal: Goal { uses: &["F ПРГ", "F АВТ"], codes, runs, ..NOTHING } }
}

const CALL_AND_RETURN: &[(u8, &str)] = &[(0x53, "ПП"), (0x52, "В/О")];

#[rustfmt::skip]
pub const LESSONS: [Lesson; 7] = [
    Lesson { id: "stack", tasks: &[
        sum("add", "2 В↑ 3 +", &["+"], "5"),
        sum("chain", "2 В↑ 3 + 7 В↑ 4 − ×", &["+", "−", "×"], "15"),
        sum("swap", "4 В↑ 10 ↔ ÷", &["↔", "÷"], "2.5"),
        sum("shift", "81 F √", &["F √"], "9"),
        sum("brackets", "9 В↑ 6 + 7 В↑ 4 − ÷", &["+", "−", "÷"], "5"),
    ] },
    Lesson { id: "registers", tasks: &[
        storing("store", "42 x→П 1", &["x→П 1"], &[(1, "42")]),
        sum("recall", "Сx П→x 1", &["П→x 1"], "42"),
        storing("letters", "F π x→П a", &["x→П a"], &[(10, "3.1415926")]),
        Task {
            id: "product",
            keys: "12 x→П 5 П→x 1 ×",
            goal: Goal { uses: &["x→П 5", "П→x 1", "×"], x: Some("504"), registers: &[(5, "12")], ..NOTHING },
        },
    ] },
    Lesson { id: "program", tasks: &[
        program("circle", "В/О F ПРГ F x² F π × С/П F АВТ", &[], &[("2", "12.56637"), ("1", "3.1415926")]),
        sum("run", "В/О 2 С/П", &["С/П"], "12.56637"),
        sum("step", "В/О 3 ПП ПП ПП", &["ПП"], "28.274333"),
        program("fahrenheit", "В/О F ПРГ В↑ 1.8 × 32 + С/П F АВТ", &[], &[("100", "212"), ("20", "68"), ("-40", "-40")]),
    ] },
    Lesson { id: "loop", tasks: &[
        program("total", "В/О F ПРГ x→П 0 Сx П→x 0 + F L0 02 С/П F АВТ", &[], &[("4", "10"), ("7", "28")]),
        sum("run-loop", "В/О 10 С/П", &["С/П"], "55"),
        program("factorial", "В/О F ПРГ x→П 0 1 П→x 0 × F L0 02 С/П F АВТ", &[], &[("5", "120"), ("7", "5040"), ("1", "1")]),
    ] },
    Lesson { id: "subroutine", tasks: &[
        program("twice", "В/О F ПРГ ПП 05 ПП 05 С/П F x² 1 + В/О F АВТ", CALL_AND_RETURN, &[("2", "26"), ("3", "101")]),
        sum("run-twice", "В/О 2 С/П", &["С/П"], "26"),
        program("thrice", "В/О F ПРГ ПП 07 ПП 07 ПП 07 С/П В↑ + В/О F АВТ", CALL_AND_RETURN, &[("5", "40"), ("3", "24")]),
    ] },
    Lesson { id: "indirect", tasks: &[
        sum("pointer", "55 x→П 1 1 x→П 7 К П→x 7", &["К П→x 7"], "55"),
        storing("counting", "0 x→П 4 11 К x→П 4 22 К x→П 4", &["К x→П 4"], &[(1, "11"), (2, "22")]),
        storing("through", "9 x→П 8 99 К x→П 8", &["К x→П 8"], &[(9, "99")]),
    ] },
    Lesson { id: "error", tasks: &[
        sum("divide", "1 В↑ 0 ÷", &["÷"], ERROR),
        sum("clear", "Сx", &["Сx"], "0"),
        sum("overflow", "1 ВП 60 В↑ ×", &["×"], ERROR),
        program("guard", "Сx В/О F ПРГ F x≠0 03 F 1/x С/П F АВТ", &[], &[("4", "0.25"), ("0", "0")]),
        program("root", "В/О F ПРГ F x≥0 03 F √ С/П F АВТ", &[], &[("49", "7"), ("-4", "-4"), ("0", "0")]),
    ] },
];
