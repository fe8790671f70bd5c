use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::losses::source_is_left_out;
use super::*;
use crate::calculator::Engine;
use crate::formats::android::snapshot::Snapshot;
use crate::formats::{Action, parse_keys, read_listing};
use crate::machine::{Activity, Address, Angle, Cycles, Key, Language, Model, Opcode};
use crate::package::Options;
use crate::program::Program;
use crate::testing::{self, tap_all};

fn export(calculator: &Calculator, format: Export, title: &str, rom: Option<&Rom>) -> Result<Vec<u8>, Text> {
    let origin = Origin { title: title.to_owned(), ..Origin::default() };
    export_program(calculator, format, &origin, rom).map(|file| file.bytes)
}

fn holding(model: Model, code: &[u8]) -> Calculator {
    let mut calculator = Calculator::new(model, &Engine::Builtin);
    calculator.edit(|memory| memory.program = code.to_vec());
    calculator
}

fn written(code: &[u8], format: Export) -> String {
    String::from_utf8(export(&holding(Model::Mk61, code), format, "Test", None).unwrap()).unwrap()
}

fn reopened(bytes: &[u8], engine: &Engine, options: &Options) -> Calculator {
    let opened = Program::read("written", bytes).and_then(|program| program.load(engine, options));
    opened.unwrap_or_else(|error| panic!("{error}\n{}", String::from_utf8_lossy(bytes)))
}

fn assert_survives(model: Model, code: &[u8], title: &str) {
    let calculator = holding(model, code);
    let program = calculator.memory().program;
    for format in Export::ALL.into_iter().filter(|&format| ![Export::Android, Export::Keys].contains(&format)) {
        let bytes = export(&calculator, format, title, None).unwrap();
        // Only the MK61s's script cannot say the model.
        let options =
            if format == Export::Mk61sScript { Options::default().with_model(model) } else { Options::default() };
        let back = reopened(&bytes, &Engine::Builtin, &options);
        assert_eq!(back.memory().program, program, "{}", String::from_utf8_lossy(&bytes));
    }
    for notation in Notation::ALL {
        let source = disassemble(&program, notation);
        let listing = read_listing("editor", &source, model).unwrap();
        assert_eq!(listing.code, program[..text::used_length(&program)], "{source}");
    }
}

/// Their names could be taken for something else.
const TRICKY: &[u8] =
    &[0x00, 0x01, 0x02, 0x0A, 0x0C, 0x0F, 0x10, 0x11, 0x12, 0x25, 0x28, 0x51, 0x5D, 0xA0, 0xEE, 0xF0, 0xFF];

fn programs() -> impl Strategy<Value = Vec<u8>> {
    let tricky = || prop::sample::select(TRICKY);
    prop_oneof![
        prop::collection::vec(any::<u8>(), 105),
        prop::collection::vec(any::<u8>(), 0..105),
        prop::collection::vec(tricky(), 0..=105),
        prop::collection::vec(tricky(), 0..8),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(61), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_program_survives_every_text_format(code in programs(), title in "[ -~П\n]{0,12}", is_mk54: bool) {
        assert_survives(if is_mk54 { Model::Mk54 } else { Model::Mk61 }, &code, &title);
    }
}

#[test]
fn each_byte_survives_alone_and_repeated() {
    for byte in 0..=255 {
        for length in [1, 2, if TRICKY.contains(&byte) { 105 } else { 12 }] {
            assert_survives(Model::Mk61, &vec![byte; length], "");
        }
    }
}

#[test]
fn each_format_looks_as_the_manual_shows() {
    let code = [0x61, 0x21, 0xBA, 0x5E, 0x01, 0x50];
    for (format, expected) in [
        (Export::Listing, "00.П→x1 01.F√ 02.Кx→Пa 03.Fx=0 04.01 05.С/П\n"),
        (Export::ListingB334, "00.ИП1 01.F√ 02.КПA 03.Fx=0 04.01 05.С/П\n"),
        (Export::ListingAscii, "00.RCL1 01.FSQRT 02.KSTOA 03.FX=0 04.01 05.R/S\n"),
        (Export::Table, "#  | 00   01 02    03   04 05  06 07 08 09\n00 | П→x1 F√ Кx→Пa Fx=0 01 С/П\n"),
        (Export::Assembler, "; Test\n        П→x 1\nL01:    F √\n        К x→П a\n        F x=0 L01\n        С/П\n"),
    ] {
        assert_eq!(written(&code, format), expected);
    }
    assert!(written(&code, Export::Hex).starts_with("# Test\n61 21 BA 5E 01 50 00 00 00 00\n00 "));
    assert!(written(&code, Export::Magazine).ends_with("\n01\tF √\t21\t03\tF x=0\t5E\t05\tС/П\t50\n"));
}

#[test]
fn a_package_keeps_the_registers_the_switch_and_the_counter() {
    let mut calculator = holding(Model::Mk54, &[0x50]);
    calculator.set_angle(Angle::Grads);
    calculator.edit(|memory| {
        let numbers = ["-12.5", "8.AAD", "0.0000019e+07", "1e-99"].map(|text| text.parse().unwrap());
        memory.registers[10..].copy_from_slice(&numbers);
        memory.stack[..4].copy_from_slice(&numbers);
        memory.counter = Address(0x46);
    });
    let bytes = export(&calculator, Export::Package, "Мой \"пакет\"", None).unwrap();
    let (before, back) = (calculator.memory(), reopened(&bytes, &Engine::Builtin, &Options::default()));
    assert_eq!((back.memory().registers, back.memory().stack), (before.registers, before.stack));
    assert_eq!((back.model(), back.angle()), (Model::Mk54, Angle::Grads));
    let program = Program::read("written", &bytes).unwrap();
    assert_eq!(program.title().to_string(), "Мой \"пакет\"");
    assert_eq!((back.memory().counter, program.start_keys()), (Address(0x46), &[][..]));
}

fn converted(program: &Program, format: Export) -> (String, String) {
    let calculator = program.load(&Engine::Builtin, &Options::default().with_seed(1)).unwrap();
    let file = export_program(&calculator, format, &program.origin(Language::English, true), None).unwrap();
    (String::from_utf8(file.bytes).unwrap(), file.warnings.iter().map(Text::to_string).collect::<Vec<_>>().join("\n"))
}

#[test]
fn a_package_keeps_all_of_another_but_its_manual_and_other_formats_say_what_they_drop() {
    let hunter = Program::bundled("hunter").unwrap();
    let (json, warnings) = converted(&hunter, Export::Package);
    assert_eq!(warnings, "the manual is left out");
    let copy = Program::read("copy.json", json.as_bytes()).unwrap();
    assert_eq!(copy.source(), hunter.source());
    let [old, new] = [&hunter, &copy]
        .map(|program| serde_json::from_str::<serde_json::Value>(&program.package().unwrap().json).unwrap());
    for field in ["registers", "start", "settings", "companion", "board", "examples"] {
        assert!(!old[field].is_null() && old[field] == new[field], "{field}");
    }
    let (_, warnings) = converted(&hunter, Export::Table);
    assert!(["only the steps", "prompts, board", "manual"].iter().all(|loss| warnings.contains(loss)), "{warnings}");
}

#[test]
fn comments_and_labels_are_kept_or_their_loss_is_told() {
    for (text, is_annotated) in [("1 + ; adds one", true), ("again: 1 + БП again", true), ("00.1 01.+", false)] {
        let program = Program::read("a", text.as_bytes()).unwrap();
        assert_eq!(converted(&program, Export::Hex).1.contains("comments and names"), is_annotated, "{text}");
        let (json, warnings) = converted(&program, Export::Package);
        assert!(json.contains(text) && warnings.is_empty(), "{json}");
    }
}

#[test]
fn an_mk54_is_written_with_its_model_and_the_android_app_gets_its_own_names() {
    let written_for_mk54 = export(&holding(Model::Mk54, &[0xDE, 0x51, 0xBE]), Export::ListingB334, "", None).unwrap();
    assert_eq!(String::from_utf8(written_for_mk54).unwrap(), "# model: mk54\n00.КИП↑ 01.БП 02.BE\n");
    let code = [0x19, 0x1A, 0x1B, 0x2A, 0x55, 0x51, 0x19];
    assert_eq!(written(&code, Export::AndroidText), "00.Farcsin 01.Farccos 02.Farctg 03.КМ→Ч 04.55 05.БП 06.19\n");
}

#[test]
fn a_cartridge_survives_as_assembler_and_other_formats_warn() {
    let text = ".angle deg\n.preset a 5\n.index-from-end\n.table t = 1 -2.5 8.AD\n.words w 3\n.fetch t[-1]\n.store (y)[x]\n\
                .length (r3)\n.call far keeping r1 w\n.goto end\nend:\n.page two\n1\nfar: .reset w\nFx=0 far\n.return";
    let program = Program::read("a", text.as_bytes()).unwrap();
    let (written, warnings) = converted(&program, Export::Assembler);
    assert_eq!(warnings, source_is_left_out().to_string());
    let [old, new] = [text, &written].map(|text| read_listing("a", text, Model::Mk61).unwrap());
    assert_eq!((&new.presets, new.angle), (&old.presets, old.angle));
    let [old, new] = [old, new].map(|listing| {
        let mut cartridge = (*listing.cartridge.unwrap()).clone();
        cartridge.pages.iter_mut().flat_map(|page| page.requests.values_mut()).for_each(|request| request.line = 0);
        cartridge
    });
    assert_eq!(new, old, "{written}");
    assert!(converted(&program, Export::Keys).1.contains("needs a cartridge"));
}

fn hardware_gets_the_same_calculator(engine: &Engine) {
    let keyable = (0..=255).filter(|&byte| Opcode(byte).keys().is_some());
    let codes: Vec<u8> =
        keyable.flat_map(|byte| [byte].into_iter().chain(Opcode(byte).takes_address().then_some(0xA3))).collect();
    for code in codes.chunks(105) {
        let mut original = holding(Model::Mk61, code);
        original.set_angle(Angle::Grads);
        original.edit(|memory| {
            let numbers = ["-12.5", "1e-99", "0", "99999999"].map(|text| text.parse().unwrap());
            memory.registers[11..].copy_from_slice(&numbers);
            memory.stack[..4].copy_from_slice(&numbers);
            memory.counter = Address(0xA2);
        });
        let script = |format| String::from_utf8(export(&original, format, "A title", None).unwrap()).unwrap();
        let mut keyed = Calculator::new(Model::Mk61, engine);
        for action in parse_keys("keys", &script(Export::Keys)).unwrap() {
            match action {
                Action::Key(key) => _ = keyed.tap(key, testing::PATIENCE),
                Action::Angle(angle) => keyed.set_angle(angle),
                Action::Mk52(control) => panic!("an MK-61 has no {}", control.label()),
            }
        }
        let opened = |text: String| reopened(text.as_bytes(), engine, &Options::default());
        let after_another = format!("R0= 7\npoke Z 7\n{}", script(Export::Mk61sScript));
        for copy in [keyed, opened(script(Export::Keys)), opened(after_another)] {
            assert_eq!((copy.memory(), copy.angle()), (original.memory(), Angle::Grads), "{}", script(Export::Keys));
        }
    }
}

#[test]
fn the_keys_and_the_mk61s_script_give_the_same_calculator() {
    hardware_gets_the_same_calculator(&Engine::Builtin);
    let program = Program::read("a", b".preset 1 8.AD\n3E").unwrap();
    let (_, warnings) = converted(&program, Export::Keys);
    assert!(warnings.contains("code 3E at step 00") && warnings.contains("register 1 holds 8.AD"), "{warnings}");
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn and_so_they_do_on_the_chips() {
    hardware_gets_the_same_calculator(&testing::chips());
}

#[test]
fn a_snapshot_needs_the_rom_and_says_so() {
    let why = export(&holding(Model::Mk61, &[]), Export::Android, "", None).unwrap_err();
    assert!(why.to_string().contains("needs the ROM"), "{why}");
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn a_snapshot_from_either_engine_carries_on_where_it_was() {
    let engines = [testing::chips(), Engine::Builtin];
    for model in [Model::Mk61, Model::Mk54] {
        for (from, to) in engines.iter().flat_map(|from| engines.iter().map(move |to| (from, to))) {
            let mut original = Calculator::new(model, from);
            original.edit(|memory| memory.program = vec![0x50, 0x64, 0x10, 0x1C, 0x50]);
            tap_all(&mut original, "deg 2 0 x→П 4 С/П 1");
            let bytes = export(&original, Export::Android, "Синус", Some(&testing::rom())).unwrap();
            assert_eq!(bytes.len(), 3_991 + "Синус".len());
            let mut back = reopened(&bytes, to, &Options::default());
            assert_eq!((back.memory(), back.display()), (original.memory(), original.display()));
            assert_eq!(
                tap_all(&mut back, "0 С/П"),
                tap_all(&mut original, "0 С/П"),
                "{} to {}",
                from.name(),
                to.name()
            );
            assert_eq!(back.display().to_string(), " 5.0000002-01");
        }
    }
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn a_snapshot_of_a_running_program_runs_on() {
    let mut original = Calculator::new(Model::Mk61, &testing::chips());
    original.edit(|memory| memory.program = vec![0x09, 0x40, 0x0D, 0x60, 0x10, 0x5D, 0x03, 0x50]);
    original.tap(Key::RunStop, Cycles(1_000));
    let bytes = export(&original, Export::Android, "", None).unwrap();
    let mut back = reopened(&bytes, &testing::chips(), &Options::default());
    assert_eq!(back.activity(), Activity::Running);
    back.run(testing::PATIENCE, &mut crate::machine::Unwatched);
    assert_eq!(back.display().to_string().trim(), "45.");
    let refusal = Program::read("a", &bytes).unwrap().load(&Engine::Builtin, &Options::default()).unwrap_err();
    assert!(refusal.to_string().contains("needs the ROM"), "{refusal}");
}

#[test]
#[cfg_attr(not(all(has_rom, has_samples)), ignore = "needs the ROM and the samples")]
fn the_apps_own_snapshots_are_written_back_byte_for_byte() {
    let files = std::fs::read_dir(testing::samples().join("android")).unwrap();
    let snapshots: Vec<Vec<u8>> = files
        .map(|file| std::fs::read(file.unwrap().path()).unwrap())
        .filter(|bytes| snapshot::is_snapshot(bytes))
        .collect();
    assert!(!snapshots.is_empty());
    for original in snapshots {
        let calculator = Snapshot::read(&original).unwrap().resume(&testing::chips()).unwrap();
        let ours = export(&calculator, Export::Android, "", None).unwrap();
        let theirs = &original[original.len() - ours.len()..];
        // Apart from the name, the speed, and four fields of each processor that every tick works out afresh.
        let is_scratch = |at: usize| {
            let field = |record: usize| at.checked_sub(record + 519).map(|offset| offset / 4);
            at == 3_989 || [104, 699, 1_294].into_iter().any(|record| matches!(field(record), Some(6 | 12 | 13 | 15)))
        };
        let differing: Vec<usize> = (58..ours.len()).filter(|&at| ours[at] != theirs[at] && !is_scratch(at)).collect();
        assert!(differing.is_empty(), "{differing:?}");
    }
}
