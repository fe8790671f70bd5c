//! Our own assembler: names, numbers, presets, pages and words. See `docs/assembler.md`.
//!
//! It guesses nothing about the layout, as the readers of other people's listings must, and takes two passes.

mod data;
mod literal;
mod names;
mod requests;
mod statements;
mod steps;
mod table;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub(crate) use literal::literal_steps;
use names::Names;
use statements::Directive;
pub use statements::{has_directives, has_literals};

use super::assembled::Listing;
use crate::calculator::cartridge::Cartridge;
use crate::diagnostic::{Diagnostic, Source};
use crate::formats::Neighbour;
use crate::machine::Model;

/// `model` counts unless the listing names its own.
pub fn assemble(source: Source, model: Model, beside: Neighbour) -> Result<Listing, Diagnostic> {
    let statements = statements::read(source)?;
    let names = Names::declare(source, &statements)?;
    let (own_model, angle) = data::switches(source, &statements)?;
    let model = own_model.unwrap_or(model);
    let placed = steps::place(&names, &statements, model)?;
    let presets = data::presets(&names, &placed.places, &statements, model)?;
    let blocks = data::blocks(&names, &placed.places, &statements, beside)?;

    let places = placed.places.iter().map(|(&name, &place)| (name.to_owned(), place)).collect();
    let plain = Listing { code: placed.pages[0].code.clone(), pages: placed.sources, places, ..Listing::default() };
    let needs_cartridge = placed.pages.len() > 1 || !blocks.is_empty() || !placed.pages[0].requests.is_empty();
    let index_from_end = statements.iter().any(|statement| statement.directive == Some(Directive::IndexFromEnd));
    let cartridge = Cartridge { pages: placed.pages, blocks, index_from_end, files: vec![source.file.to_owned()] };
    if needs_cartridge && placed.excess.is_none() {
        cartridge.check(model).map_err(|why| Diagnostic::new(source.file, why))?;
    }
    Ok(Listing {
        register_names: names.registers(),
        presets,
        model: own_model,
        angle,
        cartridge: needs_cartridge.then(|| Arc::new(cartridge)),
        warnings: placed.warnings,
        excess: placed.excess,
        ..plain
    })
}
