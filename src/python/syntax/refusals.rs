//! What to say about the parts of Python that the subset leaves out.

use ruff_python_ast as ast;

use super::tree::Span;
use crate::diagnostic::{Diagnostic, Source};
use crate::machine::{Text, text};

pub const MOST_NESTING: usize = 64;

pub fn too_deep(source: Source<'_>, span: Span) -> Diagnostic {
    let message = text!(
        "this is too long or nested too deeply: the limit is {MOST_NESTING} levels",
        "слишком длинное или глубокое вложение: предел — {MOST_NESTING} уровня",
    );
    source.error(span, message).with_help(text!("give its parts names", "дайте его частям имена"))
}

pub fn outside(source: Source<'_>, span: Span, instead: Text) -> Diagnostic {
    let message = text!("the calculator's Python does not have this", "в Python для калькулятора этого нет");
    source.error(span, message).with_help(instead)
}

pub fn instead_of_statement(statement: &ast::Stmt) -> Text {
    match statement {
        ast::Stmt::ClassDef(_) => {
            text!("keep the data in lists, and write functions", "храните данные в списках и пишите функции")
        }
        ast::Stmt::Try(_) => {
            text!("test with `if` before the step that could fail", "проверьте условие через `if` заранее")
        }
        ast::Stmt::Raise(_) => text!("write `assert False, \"why\"`", "напишите `assert False, \"причина\"`"),
        ast::Stmt::Match(_) => text!("write `if` and `elif`", "напишите `if` и `elif`"),
        ast::Stmt::Nonlocal(_) => {
            text!("use `global`, or return the value", "используйте `global` или верните значение")
        }
        ast::Stmt::With(_) => text!("there are no files; ask with `input`", "файлов нет; спрашивайте через `input`"),
        _ => text!("leave this line out", "уберите эту строку"),
    }
}

pub fn instead_of_expression(expression: &ast::Expr) -> Text {
    use ast::Expr as E;
    match expression {
        E::Lambda(_) => text!("write a `def`", "напишите `def`"),
        E::Named(_) => text!("assign on a line of its own", "присвойте на отдельной строке"),
        E::Dict(_) | E::DictComp(_) | E::Set(_) | E::SetComp(_) => {
            text!(
                "use a list of a fixed length, indexed by number",
                "возьмите список постоянной длины с числовыми индексами"
            )
        }
        E::Slice(_) => text!("loop over the indexes with `range`", "переберите индексы через `range`"),
        E::NoneLiteral(_) => text!("use a number that means nothing, such as -1", "возьмите особое число, например -1"),
        E::Starred(_) => text!("write each item out", "выпишите каждый элемент"),
        E::ListComp(_) | E::Generator(_) | E::Yield(_) | E::YieldFrom(_) => text!(
            "write a `for` loop, or `[item for name in range(n)]`",
            "напишите цикл `for` или `[элемент for имя in range(n)]`",
        ),
        E::BinOp(_) | E::UnaryOp(_) => bits(),
        E::Compare(_) => text!("compare with `==` or `!=`", "сравнивайте через `==` или `!=`"),
        _ => text!(
            "values are numbers, lists, and constant tuples and strings",
            "значения — это числа, списки и постоянные кортежи и строки"
        ),
    }
}

pub fn bits() -> Text {
    text!(
        "there are no bits; use `*`, `//` and `%` with powers of two",
        "битов нет; используйте `*`, `//` и `%` со степенями двойки"
    )
}
