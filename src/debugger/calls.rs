//! The calls that are in progress.

use crate::calculator::Calculator;
use crate::machine::Place;
use crate::program::source_map::{Line, SourceMap};
use crate::python::Origin;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Call {
    /// A function or the nearest label. Empty if there is none.
    pub name: String,
    pub place: Place,
    pub line: Option<Line>,
}

/// The innermost first, starting with the step that the program is at.
pub(crate) fn calls(source: &SourceMap, calculator: &Calculator) -> impl Iterator<Item = Call> {
    let here = calculator.last_place();
    let callers = match calculator.cartridge() {
        Some(cartridge) => cartridge.calls().iter().rev().copied().collect(),
        None => callers_on_the_return_stack(source, calculator, here),
    };
    std::iter::once(here).chain(callers).flat_map(|place| frames(source, place))
}

/// The return stack has no pointer, so it is read only for as long as Python is inside a function.
fn callers_on_the_return_stack(source: &SourceMap, calculator: &Calculator, mut place: Place) -> Vec<Place> {
    let mut callers = Vec::new();
    for address in calculator.memory().returns {
        if !source.is_python() || frames(source, place).last().is_none_or(|call| call.name.is_empty()) {
            break;
        }
        place = Place { page: 0, step: address.cell(calculator.model()) };
        callers.push(place);
    }
    callers
}

fn frames(source: &SourceMap, place: Place) -> Vec<Call> {
    let Some(python) = &source.python else {
        let name = source.label_before(place).map_or("", |(label, _)| label).to_owned();
        return vec![Call { name, place, line: source.line_at(place) }];
    };
    let call = |origin: &Origin| Call {
        name: origin.function.clone(),
        place,
        line: Some(Line { file: origin.file, number: origin.line }),
    };
    python.frames(place).map(call).collect()
}
