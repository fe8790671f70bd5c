//! What is said of a source that cannot be read.

use super::tree::Span;
use crate::diagnostic::{Diagnostic, Source};
use crate::machine::text;

pub fn too_deep(source: Source<'_>, span: Span) -> Diagnostic {
    let message = text!("this is too long or nested too deeply", "слишком длинное или глубокое вложение");
    source.error(span, message).with_help(text!("give its parts names", "дайте его частям имена"))
}

pub fn invalid(source: Source<'_>, span: Span, cause: impl std::fmt::Display) -> Diagnostic {
    source.error(span, text!("this is not valid Python: {cause}", "ошибка в синтаксисе Python: {cause}"))
}
