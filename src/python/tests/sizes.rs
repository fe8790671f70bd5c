//! The manual's table of sizes must be true.

use super::compile;
use crate::python::Options;

/// The best total of any other compiler.
const TO_BEAT: usize = 315;

#[test]
fn the_eleven_tasks_fit_the_calculator_in_few_steps() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/python/tasks");
    let mut sizes = Vec::new();
    for file in std::fs::read_dir(folder).unwrap() {
        let source = std::fs::read_to_string(file.unwrap().path()).unwrap();
        let listing = compile(&source, &Options::default()).unwrap().listing;
        assert!(listing.cartridge.is_none());
        sizes.push(listing.code.len());
    }
    assert_eq!(sizes.len(), 11);
    assert!(sizes.iter().sum::<usize>() <= TO_BEAT, "{sizes:?}");
}
