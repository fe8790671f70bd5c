use rand::{RngExt, SeedableRng};

use super::literal_steps;
use crate::diagnostic::Diagnostic;
use crate::formats::listing::{Listing, read_listing, read_listing_beside};
use crate::machine::{Angle, Model, Number, Place, StackRegister, Text};
use crate::testing::tap_all;
use crate::{Calculator, Engine};

fn assembled(text: &str) -> Listing {
    read_listing("a.mk61", text, Model::Mk61).unwrap_or_else(|error| panic!("{error}"))
}

fn refusal(text: &str) -> String {
    read_listing("a.mk61", text, Model::Mk61).unwrap_err().to_string()
}

fn run(text: &str, engine: &Engine) -> Calculator {
    let listing = assembled(text);
    let mut calculator = listing.load(engine, listing.model.unwrap_or_default()).unwrap();
    tap_all(&mut calculator, "В/О С/П");
    calculator
}

fn result(text: &str, engine: &Engine) -> String {
    run(text, engine).memory().stack(StackRegister::X).to_plain_string()
}

#[test]
fn names_stand_for_registers_and_constants() {
    let text = ".model mk54\n.angle deg\n.register count 0\n.register sum.all ra\n.constant size 10\n.preset count size
                loop: П→x sum.all RCL count + x→П sum.all F L count loop\n=20 + =45 - F sin С/П";
    assert_eq!(assembled(text).code[..6], [0x6A, 0x60, 0x10, 0x4A, 0x5D, 0x00]);
    let calculator = run(text, &Engine::Builtin);
    assert_eq!((calculator.model(), calculator.angle()), (Model::Mk54, Angle::Degrees));
    assert_eq!(result(text, &Engine::Builtin), "0.50000002");
    assert_eq!(assembled(text).cartridge, None);
}

#[test]
fn a_literal_takes_the_fewest_steps_and_never_joins_the_number_before_it() {
    let code = |text| assembled(text).code;
    assert_eq!(code("=1000"), [1, 0x0C, 3]);
    assert_eq!(code("=-12,5"), [1, 2, 0x0A, 5, 0x0B]);
    assert_eq!(code("=1e-3"), [1, 0x0C, 3, 0x0B]);
    assert_eq!(code("=0.5 =2 + =3"), [0, 0x0A, 5, 0x0E, 2, 0x10, 3]);
    assert_eq!(code("ИП1 /-/ =2 /-/ =3"), [0x61, 0x0B, 2, 0x0B, 0x0E, 3]);
    assert_eq!(assembled("=1 again: =2 БП again").places["again"].step, 2);
}

fn literals_give_their_numbers(engine: &Engine) {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let edges = ["0", "9.9999999e99", "-1.2345678e-99", "1e-99", "99999999", "1e8", "0.0000001", "0.12345678"];
    let drawn = (0..60).map(|round| {
        let digits = 10_u32.pow(random.random_range(1..=8));
        let exponent = if round % 2 == 0 { random.random_range(-9..3) } else { random.random_range(-99..92) };
        format!("{}{}e{exponent}", if round % 3 == 0 { "-" } else { "" }, random.random_range(1..digits))
    });
    for written in edges.map(str::to_owned).into_iter().chain(drawn) {
        let number: Number = written.parse().unwrap();
        let memory = run(&format!("=7 ={written} x→П 1 С/П"), engine).memory();
        assert_eq!(memory.registers[1], number, "{written}: {:X?}", literal_steps(number));
        assert_eq!(memory.stack(StackRegister::Y).to_plain_string(), "7", "{written}");
    }
}

fn labels_lead_indirect_jumps(engine: &Engine) {
    for (register, padding) in [("0", 5), ("3", 96), ("4", 5), ("7", 5), ("e", 99)] {
        let text = format!(".preset {register} there\nК БП {register}\n{} 1 С/П there: 2 С/П", "КНОП ".repeat(padding));
        assert_eq!(result(&text, engine), "2", "{register}");
    }
    assert_eq!(result("=twice x→П 9 3 К ПП 9 С/П twice: 2 × В/О", engine), "6");
}

fn pages_and_words_work(engine: &Engine) {
    let text = "
        .register n 1
        .table primes = 2 3, 5
        .table primes += 7
        .words total 1
        .table blocks = total primes
        .index-from-end
        .page main
              =4 x→П n
              .call sum keeping n
              .fetch blocks[1]
              .fetch (x)[-1]
              .fetch total
              × П→x n + С/П
        .page sum
        next: П→x n =1 - x→П n
              .fetch primes [ x ]
              .fetch total
              +
              .store total
              П→x n F x=0 next
              .return";
    assert_eq!(result(text, engine), "123");
    let listing = assembled(text);
    assert_eq!([listing.places["sum"], listing.places["next"]], [Place { page: 1, step: 0 }; 2]);
    assert_eq!(listing.pages[1].lines[4], 17);
}

#[test]
fn the_built_in_engine_runs_what_is_assembled() {
    literals_give_their_numbers(&Engine::Builtin);
    labels_lead_indirect_jumps(&Engine::Builtin);
    pages_and_words_work(&Engine::Builtin);
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn the_chips_run_what_is_assembled() {
    let chips = crate::testing::chips();
    literals_give_their_numbers(&chips);
    labels_lead_indirect_jumps(&chips);
    pages_and_words_work(&chips);
}

#[test]
fn words_come_from_a_file_beside_the_listing() {
    let read = |line: &str, data: &'static str| {
        let beside = |name: &str| match name {
            "my data.txt" => Ok(data.to_owned()),
            _ => Err(Diagnostic::new(name, Text::same("missing"))),
        };
        read_listing_beside("a.mk61", &format!("{line}\nС/П"), Model::Mk61, &beside)
    };
    let cartridge = read(".table t from \"my data.txt\"", "# squares\r\n1, 4;9\r\n-1.6e1").unwrap().cartridge.unwrap();
    assert_eq!(
        cartridge.blocks[0].words.iter().map(|word| word.to_plain_string()).collect::<Vec<_>>(),
        ["1", "4", "9", "-16"]
    );
    assert!(read(".table t from \"my data.txt\"", "1\n2,5").unwrap_err().to_string().starts_with("my data.txt:2:1"));
    assert!(read(".table t from \"../my data.txt\"", "").unwrap_err().to_string().contains("outside"));

    let words = |data| {
        read(".table t from \"my data.txt\"", data).map(|listing| listing.cartridge.unwrap().blocks[0].words.len())
    };
    for tidy in [";1;2;\n;3;4;\n;;;\n", "1\t2\t3\n\n4\t\t\n", "1\u{A0}20\u{A0}3 400"] {
        assert_eq!(words(tidy), Ok(4), "{tidy}");
    }
    for (data, cause) in [
        ("1\u{A0}200\n7", "1:1: error: with its no-break space"),
        ("5;-1\u{202F}200.5", "`-1200.5`"),
        ("1;;3", "1:3: error: this cell is empty"),
        ("1\t2\n\t4", "2:1: error: this cell is empty"),
        ("1;\n3;4", "empty"),
        ("1, , 3", "empty"),
        ("", "no numbers"),
        ("# squares\n\n", "no numbers"),
    ] {
        let error = words(data).unwrap_err().to_string();
        assert!(error.starts_with("my data.txt") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_mistake_is_named_with_its_place() {
    for (text, expected) in [
        (".page\nБП far\n.page\nfar: С/П", "2:4: error: `far` is on another page"),
        (".register count 0\nП→x cuont", "nearest valid spelling is `count`"),
        (".register n 5\nF L n 00", "registers 0 to 3"),
        (".register a 5", "own name"),
        (".table t = 1\n.store t[0]", "`t` is a table"),
        (".words w 2\n.fetch w[1.5]", "a whole number"),
        (".words w 2\n.fetch (y)[0]", "malformed"),
        (".words w 2\n.table w += 1", "same directive"),
        (".words w 2\nw: 1", "defined twice, first on line 1"),
        (".words w 600000\n.words v 600000", "2:8: error: a cartridge holds at most 1000000 words"),
        (".table a = 10,20 30,40", "1:12: error: the comma in `10,20`"),
        (".table a = 1\u{A0}200 5", "`1200`"),
        (".table a = 1, , 3", "empty"),
        (".table a = 1;2;3", "would be lost"),
        (".words w 99999999", "at most"),
        (".page\n1 .return", "a line of its own"),
        (".page\n.fecth a", "`.fetch`"),
        (".page\nБП\n.return", "no address"),
        (".model mk54\n.preset e 1", "no register e"),
        (".angle deg\n.angle rad", "contradicts"),
        ("=8.AD", "letters"),
        ("=1e100", "1e-99"),
    ] {
        assert!(refusal(text).contains(expected), "{text}: {}", refusal(text));
    }
    assert!(refusal(&".page\n".repeat(4_097)).contains("4097:1"));
}

#[test]
fn a_long_listing_is_told_its_excess_and_where_a_register_would_help() {
    let steps = format!("top: ИП7 1 2 . 5\n× Fx=0 top\n{}БП top", "+\n".repeat(98));
    for text in [steps.clone(), format!("{steps}\n.angle deg")] {
        let report = refusal(&text);
        assert!(report.contains("too long by 3 steps"), "{report}");
        assert!(report.contains("register 0 would save 3 by holding the number (line 1)"), "{report}");
        assert!(
            report.contains("register 8 would save 2 by holding the address of the jump (line 2, 101)"),
            "{report}"
        );
    }
}

#[test]
fn a_title_with_an_equals_sign_is_still_a_title() {
    assert_eq!(assembled("Square of a number, result =x*x\n\nFx^2 С/П").code, [0x22, 0x50]);
}
