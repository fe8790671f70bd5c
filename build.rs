//! Tells the tests whether the ROM and the samples are there, so those that need them show as ignored otherwise.

use std::env;
use std::path::{Path, PathBuf};

fn main() {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared");
    announce("has_rom", "MK61_TEST_ROM", "MK61_ROM", shared.join("rom/mk61.rom"));
    announce("has_samples", "MK61_TEST_SAMPLES", "MK61_SAMPLES", shared.join("samples"));
}

fn announce(flag: &str, for_tests: &str, variable: &str, usual: PathBuf) {
    println!("cargo::rustc-check-cfg=cfg({flag})");
    println!("cargo::rerun-if-env-changed={variable}");
    let path = env::var_os(variable).filter(|path| !path.is_empty()).map_or(usual, PathBuf::from);
    println!("cargo::rustc-env={for_tests}={}", path.display());
    if path.exists() {
        println!("cargo::rustc-cfg={flag}");
    }
    // Watching a missing path rebuilds on every run, which only a test build should pay for.
    if path.exists() || env::var("PROFILE").is_ok_and(|profile| profile == "debug") {
        println!("cargo::rerun-if-changed={}", path.display());
    }
}
