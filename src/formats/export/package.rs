//! Writes a package as one JSON file.

use serde_json::{Map, Value, json};

use super::contents::{Origin, presets};
use super::{assembler, losses};
use crate::calculator::Calculator;
use crate::formats::{Listing, read_listing};
use crate::machine::{Activity, Address, Text, text};

pub fn write(calculator: &Calculator, origin: &Origin, title: &str, warnings: &mut Vec<Text>) -> String {
    if let Some(compiled) = &origin.compiled {
        // Its package's expressions read Python's names, which the steps do not have.
        warnings.extend(origin.manifest.is_some().then(losses::package_is_left_out));
        return format!("{:#}\n", json!({"version": 1, "title": title, "start": "В/О С/П", "steps": compiled}));
    }
    let source =
        origin.source.as_ref().and_then(|source| Some((source, read_listing("", source, calculator.model()).ok()?)));
    // A package's settings may have changed some steps as it was loaded.
    let is_trusted = origin.is_as_loaded && origin.manifest.is_some();
    let source = source.filter(|(_, listing)| is_trusted || gives_the_same_steps(listing, calculator));
    let manifest = origin.manifest.as_ref().and_then(|json| serde_json::from_str::<Map<String, Value>>(json).ok());

    let mut fields = match manifest {
        Some(manifest) if source.is_some() => kept_manifest(manifest, calculator, origin, warnings),
        _ => {
            if origin.manifest.is_some() {
                warnings.push(losses::package_is_left_out());
            }
            new_manifest(calculator, title, warnings)
        }
    };
    if source.is_none() && origin.is_annotated {
        warnings.push(losses::source_is_left_out());
    }
    let steps = source.map_or_else(|| assembler::steps(calculator), |(source, _)| source.clone());
    fields.insert("steps".to_owned(), steps.into());
    format!("{:#}\n", Value::Object(fields))
}

fn gives_the_same_steps(listing: &Listing, calculator: &Calculator) -> bool {
    let mut code = listing.code.clone();
    code.resize(calculator.model().steps(), 0);
    match (&listing.cartridge, calculator.cartridge()) {
        (Some(ours), Some(inserted)) => {
            ours.pages == inserted.contents().pages && ours.blocks == inserted.contents().blocks
        }
        (None, None) => code == calculator.memory().program,
        _ => false,
    }
}

fn registers(calculator: &Calculator) -> Value {
    presets(&calculator.memory())
        .into_iter()
        .map(|(slot, number)| (slot.to_string(), number.to_plain_string()))
        .collect()
}

fn kept_manifest(
    mut fields: Map<String, Value>,
    calculator: &Calculator,
    origin: &Origin,
    warnings: &mut Vec<Text>,
) -> Map<String, Value> {
    fields.shift_remove("listing");
    fields.shift_remove("manual");
    fields.insert("model".to_owned(), json!(calculator.model()));
    if !origin.is_as_loaded {
        fields.insert("angle".to_owned(), json!(calculator.angle()));
        fields.insert("registers".to_owned(), registers(calculator));
        warnings.push(text!(
            "the package starts afresh, with the registers as they are now; a save keeps a game in play",
            "пакет начинается заново, с нынешними значениями регистров; начатую игру хранит сохранение",
        ));
    }
    fields
}

fn new_manifest(calculator: &Calculator, title: &str, warnings: &mut Vec<Text>) -> Map<String, Value> {
    let mut fields = Map::from_iter([("version".to_owned(), json!(1))]);
    fields.extend((!title.is_empty()).then(|| ("title".to_owned(), json!(title))));
    fields.insert("model".to_owned(), json!(calculator.model()));
    fields.insert("angle".to_owned(), json!(calculator.angle()));
    fields.insert("registers".to_owned(), registers(calculator));
    let counter = calculator.memory().counter;
    let is_a_step = Address::of_step(counter.step()) == counter && counter.step() < calculator.model().steps();
    if counter != Address(0) && calculator.activity() == Activity::Idle {
        if is_a_step && calculator.page() == 0 {
            fields.insert("counter".to_owned(), json!(counter.to_string()));
        } else {
            warnings.push(losses::counter_is_left_out(counter));
        }
    }
    fields
}
