//! Builds `programs/` into the binary, and tells the tests whether the ROM and the samples are there.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let root = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    let shared = root.join("../shared");
    announce("has_rom", "MK61_TEST_ROM", "MK61_ROM", shared.join("rom/mk61.rom"));
    announce("has_samples", "MK61_TEST_SAMPLES", "MK61_SAMPLES", shared.join("samples"));
    bundle(&root.join("programs"))
}

fn bundle(folder: &Path) -> io::Result<()> {
    println!("cargo::rerun-if-changed={}", folder.display());
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)? {
        let (path, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
        if path.extension().is_some_and(|extension| ["json", "mk61", "md"].iter().any(|kind| extension == *kind)) {
            entries.push(format!("({name:?}, include_str!({path:?}))"));
        }
    }
    entries.sort();
    let output = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(output.join("programs.rs"), format!("&[{}]", entries.join(",")))
}

/// Sets `flag` if the files are there, so that the tests which need them show as ignored otherwise.
fn announce(flag: &str, for_tests: &str, variable: &str, usual: PathBuf) {
    println!("cargo::rustc-check-cfg=cfg({flag})");
    let path = env::var_os(variable).filter(|path| !path.is_empty()).map_or(usual, PathBuf::from);
    println!("cargo::rustc-env={for_tests}={}", path.display());
    if path.exists() {
        println!("cargo::rustc-cfg={flag}");
    }
    // A release build is for running, and must not be redone whenever the variable changes or the path is missing.
    if env::var("PROFILE").is_ok_and(|profile| profile == "debug") {
        println!("cargo::rerun-if-env-changed={variable}");
        // Cargo would overlook a file that arrives with an old date, but always looks again for one that is never there.
        let watched = if path.exists() { path } else { path.with_extension("never-there") };
        println!("cargo::rerun-if-changed={}", watched.display());
    }
}
