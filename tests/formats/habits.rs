//! Each habit of `tests/faults`, in its other spellings.

use mk61::formats::Program;

use super::{gives, refused, warns};

#[test]
fn a_whole_number_among_unaddressed_steps_is_that_number() {
    warns("ИП4 12 × С/П", "64 01 02 12 50", "write `×`");
    warns("RCL 4\n12\n*\nR/S", "64 01 02 12 50", "the number 12");
    warns(".preset 4 3\nИП4 12 ×", "64 01 02 12", "the number 12");
    gives("ИП4 100 × 0,5 + 12.5 - 3.14 ÷", "64 01 00 00 12 00 0A 05 10 01 02 0A 05 11 03 0A 01 04 13");
    gives("ИП4 05 ×", "64 05 12");
    // These jumps lead to the number, to a step before it, or to a label.
    warns("ИП4 12 × С/П БП 01", "64 01 02 12 50 51 01", "the number 12");
    for directive in ["", ".angle rad\n"] {
        warns(&format!("{directive}x<0 end 12 × end: С/П"), "5C 05 01 02 12 50", "the number 12");
    }
}

#[test]
fn a_number_that_could_move_a_target_is_refused_with_both_readings() {
    let both = "either the code of `×`, in one step, or the number 12";
    for (text, place) in [
        ("x<0 05 ИП4 12 × С/П", "1:12"),
        ("ИП4 12 × С/П БП 03", "1:5"),
        ("ИП4 12 × КБП7", "1:5"),
        ("ИП4 12 34 +", "1:5"),
        ("ИП4\n12\n×\n03: С/П", "2:1"),
        (".angle rad\nИП4 12 × ПП 04", "2:5"),
        (".page\n12 КППa\n.page\nС/П", "2:1"),
    ] {
        refused(text, place, both);
    }
    refused("x<0 05 100 × С/П", "1:8", "`=100`");
}

#[test]
fn under_addresses_two_digits_are_a_code_unless_they_have_two_steps() {
    gives("00 ИП4\n01 12\n02 С/П", "64 12 50");
    gives("00 ИП4\n01 12\n03 ×\n04 С/П", "64 01 02 12 50");
}

#[test]
fn a_function_may_be_named_by_its_key() {
    for roll in ["F,", "F.", "F•", "F ,", "F ."] {
        gives(&format!("ИП3 {roll} × С/П"), "63 25 12 50");
        gives(&format!("00\tИП3\n01\t{roll}\n02\t×"), "63 25 12");
        gives(&format!("00\tИП3\t63\n01\t{roll}\t25\n02\t×\t12"), "63 25 12");
    }
    gives("F+ F- F× F* F÷ F↔ FВ↑ С/П", "20 21 22 22 23 24 0F 50");
    warns("00 | ИП3 F , ×", "63 25 0A 12", "a lone `F`");
}

#[test]
fn minutes_and_seconds_have_many_names() {
    for arrow in ["→", "->", "-", ">", ""] {
        gives(&format!("К МС{arrow}Г КГ{arrow}МС К М{arrow}Г К Г{arrow}М"), "2A 30 26 33");
    }
    warns("RCL 1\ninv\nR/S", "61 3A 50", "reciprocal");
    gives("RCL 1 F INV K INV", "61 23 3A");
}

#[test]
fn a_row_may_hold_several_steps_and_their_codes() {
    let rows = [("00", "П→x 2", "62"), ("01", "36", "03 06"), ("03", "÷", "13"), ("04", "1,5 П1", "01 0A 05 41")];
    let rows = [&rows[..], &[("08", "11", "01 01"), ("10", "БП 01", "51 01"), ("12", "С/П", "50")]].concat();
    for gap in [" | ", "\t", "   "] {
        for codes_first in [false, true] {
            let row = |&(address, keys, codes): &(&str, &str, &str)| {
                if codes_first { [address, codes, keys] } else { [address, keys, codes] }.join(gap) + "\n"
            };
            let table: String = rows.iter().map(row).collect();
            for text in [table.replace("\n01", "\n01–02").replace("\n04", "\n04-07"), table] {
                gives(&text, "62 03 06 13 01 0A 05 41 01 01 51 01 50");
            }
        }
    }
}

#[test]
fn a_last_address_may_end_the_sentence() {
    for text in [
        "00.ИП2 01.БП 02.07.",
        "00. ИП2, 01. БП, 02. 07.",
        "00. ИП2\n01. БП\n02. 07.",
        "00\tИП2\n01\tБП\n02\t7.",
        "ИП2 БП 07.",
    ] {
        gives(text, "62 51 07");
    }
    gives("00. ИП2 01. F x=0 02. 03.", "62 5E 03");
}

#[test]
fn a_manuals_set_up_is_not_taken_for_steps() {
    let listings = ["ИП1 ИП2 × С/П БП 00", "00. ИП1\n01. ИП2\n02. ×\n03. С/П\n04. БП\n05. 00"];
    let set_ups = ["500 X→П 1\n2 X→П 2\n0 X→П 3", "10 П1\n20 П2\n30 П3", "0,5 П1 — доля вклада\n1 ВП 3 П2\nВ/О С/П"];
    for (open, close) in [("```\n", "\n```"), ("~~~text\n", "\n~~~"), ("", "")] {
        for (listing, set_up) in listings.iter().flat_map(|listing| set_ups.map(|set_up| (listing, set_up))) {
            let listing = format!("Type this program in:\n\n{open}{listing}{close}\n\n");
            let set_up = format!("Fill the registers first:\n\n{open}{set_up}{close}\n\n");
            warns(&format!("{listing}{set_up}"), "61 62 12 50 51", "not loaded");
            warns(&format!("{set_up}{listing}"), "61 62 12 50 51", "not loaded");
        }
    }
    warns("```\nИП1 F√ С/П\n```\n\nFor example, try this:\n\n```\n3 В↑\n4 +\nП1\n```", "61 21 50", "not loaded");
    gives("```\nИП1 F√\n```\n\n```\nП2 С/П\n```", "61 21 42 50");
    gives("5 П1\n\nИП1 С/П", "05 41 61 50");
    warns("10 ИП1\n11 +\nА теперь вторая часть\n12 П1", &format!("{}61 10 41", "00 ".repeat(10)), "not loaded");
}

#[test]
fn a_note_may_start_with_a_register() {
    for note in ["П3 — длина отрезка", "П3 - длина", "R3 = length", "ПА — число ходов\nП3 — длина"]
    {
        warns(&format!("Перед пуском:\n{note}\n\nИП3 2 / С/П"), "63 02 13 50", "not loaded");
        warns(&format!("ИП3 2 / С/П\n\n{note}"), "63 02 13 50", "not loaded");
    }
    let (notes, code) = ("notes: |\n  5 П3\n  ИП3 — x\n", "listing: |-\n  ИП3 2\n  / С/П\n");
    warns(&format!("{notes}{code}"), "63 02 13 50", "not loaded");
    warns(&format!("{code}{notes}"), "63 02 13 50", "not loaded");
    gives("П3 - КвКор С/П", "43 11 21 50");
}

#[test]
fn a_format_that_is_not_read_is_named() {
    let dump = "0a  ff  12  00  5c  07  61  40\n".repeat(512);
    for (file, bytes, name) in [
        ("game.C3", &b"[Calculator]\nmodel=61\n"[..], "Калькуляторы 3000"),
        ("game.mkp", &[0x61, 0x00, 0x50, 0xFF], "MK-161"),
        ("brp-3.hex", dump.as_bytes(), "БРП"),
        ("BANK1.BIN", &[0x00, 0x61].repeat(1024), "БРП"),
    ] {
        let error = Program::read(file, bytes).unwrap_err().to_string();
        assert!(error.starts_with(file) && error.contains(name), "{error}");
    }
}
