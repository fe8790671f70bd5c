//! Which tests are ignored is settled at build time, and cargo cannot watch for a file that is not there.

use std::path::Path;

use crate::common;

#[test]
fn the_tests_were_built_for_the_files_that_are_here() {
    let (found, built_for) =
        ([common::rom_path(), common::samples()].map(Path::exists), [cfg!(has_rom), cfg!(has_samples)]);
    assert_eq!(found, built_for, "the ROM or the samples have arrived since the last build: run `touch build.rs`");
}
