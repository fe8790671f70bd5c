//! Builds `programs/` into the binary, and tells the tests whether the ROM, the samples, the collections and Python are there.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const BUNDLED: [&str; 5] = ["json", "md", "mk61", "py", "txt"];

fn main() -> io::Result<()> {
    let root = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    let shared = root.join("../shared");
    announce("has_rom", "MK61_TEST_ROM", "MK61_ROM", shared.join("rom/mk61.rom"));
    announce("has_samples", "MK61_TEST_SAMPLES", "MK61_SAMPLES", shared.join("samples"));
    announce("has_collections", "MK61_TEST_COLLECTIONS", "MK61_COLLECTIONS", shared.join("collections"));
    announce_python();
    bundle(&root.join("programs"))
}

fn bundle(folder: &Path) -> io::Result<()> {
    println!("cargo::rerun-if-changed={}", folder.display());
    let mut entries = Vec::new();
    list_files(folder, "", &mut entries)?;
    entries.sort();
    let output = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(output.join("programs.rs"), format!("&[{}]", entries.join(",")))
}

/// Names have `/` between their parts on every system.
fn list_files(folder: &Path, prefix: &str, entries: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, name) = (entry.path(), format!("{prefix}{}", entry.file_name().display()));
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        }
        if path.is_dir() {
            list_files(&path, &format!("{name}/"), entries)?;
        } else if path.extension().is_some_and(|extension| BUNDLED.iter().any(|kind| extension == *kind)) {
            entries.push(format!("({name:?}, include_str!({path:?}))"));
        }
    }
    Ok(())
}

/// The compiler's tests compare with CPython, where there is one.
fn announce_python() {
    println!("cargo::rustc-check-cfg=cfg(has_python)");
    if Command::new("python3").arg("--version").output().is_ok_and(|output| output.status.success()) {
        println!("cargo::rustc-cfg=has_python");
    }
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
        // Cargo would run this script on every build if it watched a missing path.
        if path.exists() {
            println!("cargo::rerun-if-changed={}", path.display());
        }
    }
}
