use std::fs;

use tempfile::TempDir;

use super::*;

fn home_with(files: &[(&str, &str)]) -> (TempDir, Home) {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path().join("home"));
    for (name, text) in files {
        Home::store(&home.folder().join(name), text.as_bytes()).unwrap();
    }
    (folder, home)
}

fn contents(home: &Home) -> Vec<String> {
    let mut names = Vec::new();
    list(home.folder(), "", &mut names).unwrap();
    names.iter().map(|(name, path)| format!("{name}: {}", fs::read_to_string(path).unwrap())).collect()
}

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn restore_bytes(home: &Home, bytes: &[u8]) -> Result<Restored, Diagnostic> {
    let path = home.folder().with_file_name("backup.zip");
    fs::write(&path, bytes).unwrap();
    restore(home, &path)
}

const HEADER: (&str, &str) = (MANIFEST, r#"{"version": 1, "window": 1}"#);

#[test]
fn everything_arrives_nothing_is_written_over_and_a_second_time_adds_nothing() {
    let (_theirs, theirs) = home_with(&[
        ("autosave.json", "their session"),
        ("autosave.cartridge-12", "its cartridge"),
        ("settings-2.json", "another window"),
        ("saves/Луна.json", "theirs"),
        ("saves/same.json", "same"),
        ("programs/games/a.mk61", "1 +"),
        ("mk61.rom", "their ROM"),
        ("locks/1", ""),
        ("unproven.json", "{}"),
    ]);
    let backup = make(&theirs, "backup.zip").unwrap();
    let (_ours, ours) = home_with(&[
        ("autosave.json", "our session"),
        ("saves/Луна.json", "ours"),
        ("saves/same.json", "same"),
        ("mk61.rom", "our ROM"),
    ]);
    let session = Some(ours.folder().join("autosave.unread-1.json"));
    assert_eq!(restore_bytes(&ours, &backup), Ok(Restored { added: 5, session: session.clone(), settings: None }));
    assert_eq!(restore_bytes(&ours, &backup), Ok(Restored { added: 0, session, settings: None }));
    assert_eq!(
        contents(&ours),
        [
            "autosave.cartridge-12: its cartridge",
            "autosave.json: our session",
            "autosave.unread-1.json: their session",
            "mk61.rom: our ROM",
            "programs/games/a.mk61: 1 +",
            "saves/same.json: same",
            "saves/Луна (2).json: theirs",
            "saves/Луна.json: ours",
            "settings-2.unread-1.json: another window",
        ]
    );
    assert!(!ours.folder().join("unproven.json").exists() && !ours.folder().join("locks").exists());
}

#[test]
fn a_backup_kept_in_the_data_folder_is_left_out_of_the_next() {
    let (_folder, home) = home_with(&[("saves/a.json", "a")]);
    let first = make(&home, "first.zip").unwrap();
    fs::write(home.folder().join("first.zip"), &first).unwrap();
    assert_eq!(ZipArchive::new(Cursor::new(make(&home, "second.zip").unwrap())).unwrap().len(), 2);
}

#[test]
fn one_that_was_packed_again_or_has_another_systems_names_is_restored() {
    for slash in ["/", "\\"] {
        let names = [MANIFEST, "programs/a:b?.mk61", "programs/con.py", ".DS_Store"];
        let names = names.map(|name| format!("my backup/{name}").replace('/', slash));
        let files = [(&*names[0], HEADER.1), (&names[1], "1"), (&names[2], "2"), (&names[3], ""), ("__MACOSX/x", "")];
        let (_folder, home) = home_with(&[]);
        restore_bytes(&home, &zipped(&files)).unwrap();
        assert_eq!(contents(&home), ["programs/_con.py: 2", "programs/a_b_.mk61: 1"]);
    }
}

#[test]
fn a_bad_one_is_refused_and_changes_nothing() {
    let first = ("saves/a.json", "a");
    let whole = zipped(&[HEADER, first]);
    for (bytes, cause) in [
        (zipped(&[first]), "not a backup"),
        (zipped(&[(MANIFEST, r#"{"version": 2}"#), first]), "newer mk61"),
        (zipped(&[(MANIFEST, "{"), first]), "damaged"),
        (zipped(&[HEADER, first, ("../out", "")]), "no place"),
        (zipped(&[HEADER, first, ("/out", "")]), "no place"),
        (zipped(&[HEADER, first, (&format!("{}a", "a/".repeat(DEEPEST)), "")]), "no place"),
        (whole[..whole.len() - 30].to_vec(), "damaged"),
        (Vec::new(), "damaged"),
    ] {
        let (_folder, home) = home_with(&[]);
        let report = restore_bytes(&home, &bytes).unwrap_err().to_string();
        assert!(report.contains(cause) && report.contains("backup.zip"), "{report}");
        assert_eq!(contents(&home), [""; 0]);
    }
}
