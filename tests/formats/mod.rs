//! Listings in every layout and spelling, as people save them.

mod habits;
mod keys;
mod samples;
mod scripts;

use mk61::formats::{Diagnostic, Options, Program};
use mk61::{Engine, Model};

/// Sums the squares up to X, and has a prefix, a register, a jump and a point in it.
const CODE: &str = "40 0D 60 22 10 5D 02 BA 0A 31 14 50";
const CELLS: [&str; 12] = ["хП0", "Cx", "Пх0", "Fx^2", "+", "FL0", "02", "КхПА", ",", "K|x|", "↔", "С/П"];

fn open(bytes: &[u8], model: Model) -> Result<(String, Vec<Diagnostic>), Diagnostic> {
    let program = Program::read("a.txt", bytes)?;
    let cells = program.load(&Engine::Builtin, &Options::default().with_model(model))?.memory().program;
    let used = cells.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let hex: Vec<String> = cells[..used].iter().map(|byte| format!("{byte:02X}")).collect();
    Ok((hex.join(" "), program.warnings().to_vec()))
}

#[track_caller]
fn read(text: &str) -> (String, Vec<Diagnostic>) {
    open(text.as_bytes(), Model::Mk61).unwrap_or_else(|error| panic!("{error}\nin\n{text}"))
}

#[track_caller]
fn gives(text: &str, code: &str) {
    let (found, warnings) = read(text);
    assert_eq!(found, code, "{text}");
    assert!(warnings.is_empty(), "{}\nin\n{text}", warnings[0]);
}

#[track_caller]
fn warns(text: &str, code: &str, about: &str) {
    let (found, warnings) = read(text);
    assert_eq!(found, code, "{text}");
    assert!(warnings.iter().any(|warning| warning.to_string().contains(about)), "{warnings:?}\nin\n{text}");
}

#[track_caller]
fn refused(text: &str, place: &str, about: &str) {
    let report = open(text.as_bytes(), Model::Mk61).expect_err(text).to_string();
    assert!(report.starts_with(&format!("a.txt:{place}: error: ")) && report.contains(about), "{report}");
}

fn rows(width: usize, row: impl Fn(usize, &[&str]) -> String) -> String {
    CELLS.chunks(width).enumerate().map(|(index, cells)| row(index * width, cells) + "\n").collect()
}

/// Rows of `columns` entries, with the addresses running down.
fn down(columns: usize, gap: &str, entry: impl Fn(usize, &str, &str) -> String) -> String {
    let (height, codes) = (CELLS.len().div_ceil(columns), CODE.split(' ').collect::<Vec<_>>());
    let entry = |step: usize| entry(step, CELLS[step], codes[step]);
    (0..height).map(|row| (row..CELLS.len()).step_by(height).map(entry).collect::<Vec<_>>().join(gap) + "\n").collect()
}

fn layouts() -> Vec<String> {
    let dotted = |gap: &'static str| {
        rows(10, move |at, cells| cells.iter().zip(at..).map(|(cell, n)| format!("{n:02}.{gap}{cell} ")).collect())
    };
    vec![
        dotted(""),
        dotted(" "),
        rows(1, |at, cells| format!("{at:02}\t{}", cells[0])),
        rows(1, |at, cells| format!("{at:02} {}", cells[0])),
        rows(1, |at, cells| format!("{at:02}: {}", cells[0])),
        rows(1, |at, cells| format!("{at}) {}", cells[0])),
        rows(4, |at, cells| format!("{at:02}. {}", cells.join(" "))),
        rows(1, |_, cells| cells[0].to_owned()),
        rows(10, |_, cells| cells.join("\t")),
        rows(12, |_, cells| cells.join(" ")),
        rows(10, |at, cells| format!("{at:02} | {}", cells.join("  "))),
        rows(10, |at, cells| format!("{at:02}|{}", cells.join("\t"))),
        "#  | 00 01 02 03 04 05 06 07 08 09\n".to_owned()
            + &rows(10, |at, cells| format!("{at:02} | {}", cells.join(" "))),
        "\t0\t1\t2\t3\t4\t5\t6\t7\t8\t9\n".to_owned() + &rows(10, |at, cells| format!("{at}\t{}", cells.join("\t"))),
        "Адрес Команда Код Адрес Команда Код\n".to_owned()
            + &down(2, "   ", |n, cell, code| format!("{n:02} {cell} {code}")),
        down(3, "\t", |n, cell, code| format!("{n:02}\t{code}\t{cell}")),
        down(1, "", |n, cell, code| format!("{n:02}. {cell} {code}")),
        down(4, " ", |n, cell, _| format!("{n:02} {cell}")),
        down(2, "\t", |n, cell, _| format!("{n:02}.{cell}")),
        "| Address | Keys | Code |\n|---|---|---|\n".to_owned()
            + &down(1, "", |n, cell, code| format!("| {n:02} | {cell} | {code} |")),
        format!("# A dump\n{CODE} "),
        "00: 40 0D 60 22 10 5D 02 BA 0A 31\n10: 14 50\n".to_owned(),
        "хП 0 ; count\nCx\nцикл: Пх 0\nF x^2 +\nF L0\n   цикл\n07: К хП a , K |x| <-> С/П\n".to_owned(),
        ".CHARSET 1251\n.ORG 0\nM 0 CX\nA2: RM 0 F X^2 +\nF L0 A2\nK M A\n.DB 0Ah, 49\n<-> R/S\n.END\n".to_owned(),
    ]
}

#[test]
fn every_layout_gives_the_same_program() {
    layouts().iter().for_each(|text| gives(text, CODE));
}

#[test]
fn so_does_every_way_of_typing_it() {
    let changes: [fn(&str) -> String; 9] = [
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\n', "\r"),
        |text| text.replace('\n', " \n\n"),
        |text| text.replace(' ', "\u{A0}"),
        |text| format!("\u{FEFF}\n{}", text.trim_end()),
        |text| text.to_uppercase(),
        |text| text.to_lowercase(),
        |text| text.replace('х', "x").replace('К', "K").replace('С', "C").replace('А', "A").replace("Cx", "Сх"),
        |text| text.replace("С/П", "С\u{200B}/П\u{200E}"),
    ];
    for text in layouts() {
        changes.iter().for_each(|change| gives(&change(&text), CODE));
    }
}

#[test]
fn so_does_every_encoding() {
    for text in layouts().iter().map(|text| text.replace('↔', "<->")) {
        let pages = [encoding_rs::WINDOWS_1251, encoding_rs::IBM866, encoding_rs::KOI8_R];
        let mut files: Vec<Vec<u8>> = pages.iter().map(|page| page.encode(&text).0.into_owned()).collect();
        files.push(format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect());
        files.push(format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect());
        files.iter().for_each(|bytes| assert_eq!(open(bytes, Model::Mk61), Ok((CODE.to_owned(), vec![])), "{text}"));
    }
}

#[test]
fn a_title_and_notes_are_skipped_with_a_warning() {
    let titles = ["Сумма квадратов\n", "Квадраты\n", "Квадраты-2\n=====\n\n", "15 спичек\nАвтор: И. Иванов, 1987\n\n"];
    let notes = [
        "Введите число и нажмите С/П.\n",
        "\nНажмите В/О С/П\n",
        "\nИнструкция:\n1. Введите число.\n2. В/О С/П\n3. Прочитайте ответ на индикаторе.\n",
        "\nNotes: the answer is in X, and in register a too.\nВ/О С/П\nThat starts it again.\n",
    ];
    for text in layouts() {
        for (title, notes) in titles.iter().zip(notes) {
            warns(&format!("{title}{text}"), CODE, "a title");
            warns(&format!("{}\n{notes}", text.trim_end()), CODE, "a title");
        }
    }
}

#[test]
fn a_spreadsheet_may_part_cells_any_way() {
    for delimiter in ["\t", ",", ";"] {
        for quote_all in [false, true] {
            let row = |cells: &[&str]| {
                let field = |cell: &&str| {
                    if quote_all || *cell == delimiter { format!("\"{cell}\"") } else { cell.to_string() }
                };
                cells.iter().map(field).collect::<Vec<_>>().join(delimiter)
            };
            let padded = |cells: &[&str]| row(&[cells, &[""; 11][cells.len()..]].concat());
            gives(&rows(10, |_, cells| row(cells)), CODE);
            gives(&rows(11, |_, cells| row(cells)), CODE);
            gives(&rows(10, |at, cells| padded(&[&[&*at.to_string()], cells].concat())), CODE);
            gives(&rows(1, |at, cells| row(&[&at.to_string(), cells[0]])), CODE);
            let magazine =
                down(2, delimiter, |n, cell, code| row(&[&n.to_string(), cell, code.trim_start_matches('0')]));
            gives(&format!("{}\n{magazine}", row(&["Адрес", "Команда", "Код"].repeat(2))), CODE);
            warns(&format!("{}\n{magazine}", padded(&["Сумма квадратов"])), CODE, "a title");
            gives(&row(&CODE.split(' ').collect::<Vec<_>>()), CODE);
        }
    }
    gives("sep=;\n0;'+\n1;\"К °<-′\"\"\"\n2;С/П", "10 30 50");
    gives("00 ; 1 2 3 4 5 6 7 8 9 +\n１０ ; С/П 1 2 3 4", "01 02 03 04 05 06 07 08 09 10 50 01 02 03 04");
    gives(";П0 1 2 3 4\n;С/П 1 2 3 4", "40 01 02 03 04 50 01 02 03 04");
    refused("00,П0,40,n/a,+,10\n01,ИП0,60,04,×,12\n02,П1,41,05,С/П,50", "1:1", "columns");
    warns("00;П0;сохранить число\n01;ИП0;\n02;С/П;стоп", "40 60 50", "a title");
    warns("00\t1\t\t3\t4\t5\t6\t7\t8\t9\t1\n10\tС/П", "01 00 03 04 05 06 07 08 09 01 50", "gap");
}

#[test]
fn comments_and_points_are_not_taken_for_delimiters() {
    gives("ИП1;x\nИП2;y\n+", "61 62 10");
    gives(";П0;П1;П2\nС/П", "50");
    gives("1 , 5 П0 ; 1,2,3\n00 // 2,3", "01 0A 05 40");
    gives("П0\n0,5\nС/П", "40 00 0A 05 50");
}

#[test]
fn every_spelling_is_read() {
    let spellings = "0A . • , dot\n0B /-/ /−/ +/- /–/ neg\n0C ВП EE pow10\n0D Cx Сх СX clr\n0E В↑ ↑ ^ В^ B↑ ENT push ENTER\n\
        0F FBx FВх Вx F_Вx F_ANS preX\n11 - − – sub\n12 × х x * X ⋅ mul\n13 ÷ / : div\n14 ↔ <-> XY X↔Y ⟷ swap X<>Y\n\
        15 F10^x 10^x F10ˣ F_10^x F10X 10ˣ 10X 10**X e10\n16 Fe^x Feˣ eˣ EX FEX E**X F_EXP exp\n17 Flg lg\n18 FLn ln\n\
        19 Farcsin Fsin^-1 Fsinᐨ¹ sin⁻¹ sin-1 Fasin\n1A F_cos^-1 acos\n1B Ftg^-1 Fatg F_ARCTG tg-1\n1E Ftg tg\n\
        20 Fπ пи F_pi Fпи π F@ @ FΠ Π\n21 F√ КвКор F_sqrt корень Fкорень FКвКор КвКорень\n22 Fx² FX2 x² X2 sqr\n\
        23 F1/х 1/x rec\n24 Fx^y x^y Fxy Fxʸ xʸ pow\n25 F↻ -> Fѻ Fo F⟳ F_круг FѺ О F⥁ → F-> F→ FO F_o F_R rot\n\
        26 МГ К_°->′ КМГ KМ→Г K+ →°′ K_M->D toM\n27 K- К_- K–\n28 К_* K× Kx K_x\n29 К/ K÷ K:\n\
        2A KМ→Ч KМЧ →°′″ K_MS->D toMS\n30 К_°<-′\" КЧМ ЧМ K3 ←°′″ K_D->MS inMS\n31 К|x| |x| K4 K_ABS mod\n32 Кзн ЗН K5 sgn\n\
        33 КГМ К°←′ Г→М K6 ←°′ K_D->M inM\n34 K[х] [x] K7 K_INT\n35 К{х} {x} (X) K(X) K8 frc\n36 Кmax max K9\n\
        37 KΛ K∧ К/\\ KɅ K^ K⋀ ⋀ /\\ K. KA КЛ K_AND and\n38 KV К_∨ К\\/ Kv ⋁ K/-/ KB K_OR or\n39 K⊕ К(+) (+) KВП KC xor\n\
        3A Кинв ИНВ KCx KD not\n3B Ксч СЧ KE K_RAN rnd\n3E x←y 3E\n44 хП4 П4 х-П4 X→П4 X->П4 хп4 M_4 sto4 STO_4\n\
        4B ПВ ПБ Пb хП_б\n4D ПД ПГ\n50 C/П СП С\\П R/S hlt STOP\n51 БП Б/П GOTO jmp\n52 В/0 B/O ВО RTN ret\n\
        53 ПП П/П GSB call GOSUB\n54 Кноп НОП K0 K_NOP\n55 K1\n56 К_2\n57 Fx≠o x#0 Fx!=0 x<>0 F_X!=0 jz x=\u{338}0\n\
        59 Fx≥o x>=0 x⩾0 x~0 Fx>/=0 Fx>0 jl\n5C Fx<o jme\n5D FLO LO F_L0 rpt0\n5E Fx=o jnz\n60 ПхО ИП0 П→X0 П-х0 RM_0 ld0 RCL_0\n\
        7B Kx≠oB К_x≠0_В Kx#0b Kx<>0B K_X!=0_B jz[b]\n89 КБП9 К_БП9 K_GOTO_9 jmp[9]\n90 Кx≥00 Kx>=o0 Kx⩾00 jlz[0]\n\
        A8 КПП8 K_GSB_8 call[8]\nB8 КП8 КхП8 КX→П8 Кx-П8 K_M_8 KM_8 sto[8]\nCC Кх<oС jme[c]\n\
        D1 КПх1 КИП1 К_П->X1 КП-х1 K_RM_1 ld[1]\nEE Кх=оЕ K_X=0_E jnz[e]\nCF CF СF\nFF FF";
    for (code, names) in spellings.lines().map(|line| line.split_once(' ').unwrap()) {
        for name in names.split(' ').map(|name| name.replace('_', " ")) {
            let expected = format!("50 {code} 50");
            gives(&format!("С/П {name} С/П"), &expected);
            gives(&format!("00\tС/П\n01\t{name}\n02\tС/П"), &expected);
        }
    }
    gives("00 x → П 7\n01 F x 2\n02 К x ≠ 0 7", "47 22 77");
}

#[test]
fn an_address_cell_takes_any_byte() {
    gives(
        "БП 5 БП A4 БП А0 БП -2 БП .3 БП 104 БП EE БП 2C БП КБП9 БП C",
        "51 05 51 A4 51 A0 51 A2 51 A3 51 A4 51 EE 51 2C 51 89 51 0C",
    );
    gives("00.БП 01.F 02..", "51 0F 0A");
    gives("БП 10 x БП C x", "51 10 12 51 0C 12");
    gives("0C EE 0C", "0C EE 0C");
    gives("stop: max: БП cell: Конец БП stop БП cell конец: СП", "51 06 51 00 51 01 50");
    gives("a: A: 1 b: БП A", "01 51");
    gives(".ORG 0\nA0: 400 A3: 3,75 GOTO A3 .DB 0FFh,0FEh", "04 00 00 03 0A 07 05 51 03 FF FE");
}

#[test]
fn the_last_five_steps_go_by_many_names() {
    let first_hundred: String = (0..100).map(|step| format!("{step:02}.1 ")).collect();
    for names in [
        "A0 A1 A2 A3 A4",
        "А0 А1 А2 А3 А4",
        "-0 -1 -2 -3 -4",
        ".0 .1 .2 .3 .4",
        "100 101 102 103 104",
        "A0 A0 A0 A0 A0",
    ] {
        let last: String = names.split(' ').map(|name| format!("{name}.2 ")).collect();
        gives(&format!("{first_hundred}\n{last}"), &format!("{}02 02 02 02 02", "01 ".repeat(100)));
    }
}

#[test]
fn numbers_that_start_lines_are_not_always_addresses() {
    gives("1 П0 ИП0 x#0\n02 С/П", "01 40 60 57 02 50");
    gives("0 П4\n1 П5\nС/П", "00 44 01 45 50");
    gives("П0 БП\n00 1 БП\n01 С/П", "40 51 00 01 51 01 50");
    gives("00 01 01 01 01 01 01 01 01 01\n01 50", "00 01 01 01 01 01 01 01 01 01 01 50");
}

#[test]
fn a_code_column_is_trusted() {
    gives("00 ИПД 6Г 03 F Вx 0\n01 КП1 L1 04 ПП 53\n02 ПА 4- 05 A0 -0", "6D B1 4A 0F 53 A0");
    gives("00 П0 40\n01 БП 25 51 25\n03 С/П 50", "40 51 25 50");
    warns("00 П0 40\n01 ИП1 62\n02 С/П 50", "40 62 50", "`ИП1` does not agree with its code `62`");
    warns("00 П0 40\n01 И П l 61\n02 С/П 50", "40 61 50", "does not agree");
}

#[test]
fn what_is_legal_but_suspect_gets_a_warning() {
    warns("00.П0 03.С/П", "40 00 00 50", "nothing is given for 01–02");
    warns("01. П0 ИП0\n03. С/П", "00 40 60 50", "nothing is given for 00");
    warns("00 БП\n01 03\n02 ШГ->\n03 С/П", "51 03 00 50", "left empty");
    warns("КИП↑ КП↑", "DE BE", "Б3-34");
    warns("00 | хПА F х 2 F + F", "4A 25 12 02 25 10 25", "a lone `F`");
    warns("П0 -5", "40 A5", "read as the code A5");
    warns("П0 БП", "40 51", "ends before this jump's address");
    warns("00 П0\n01 С/П\n\n00 П1\n01 В/О", "40 50", "lines 4 to 5");
    warns("00 П0\nВторая часть программы\n01 С/П", "40 50", "a title");
    warns("П0 С/П\n\nПуск: В/О С/П", "40 50 52 50", "read as a label");
    warns(".ORG 0\nR/S\n.END\nRTN", "50", "not loaded");
}

#[test]
fn an_mk54_holds_98_steps() {
    let on_mk54 = |text: String| open(text.as_bytes(), Model::Mk54);
    assert_eq!(on_mk54("КИП↑".to_owned()).unwrap().0, "DE");
    assert_eq!(on_mk54("50 ".repeat(98) + &"00 ".repeat(7)).unwrap().0.len(), 3 * 98 - 1);
    assert_eq!(on_mk54("С/П\n".repeat(99)).unwrap_err().line(), Some(99));
}

#[test]
fn a_fault_is_refused_with_its_place_and_cause() {
    refused("П0 ИП0\nFsni С/П", "2:1", "`F sin`");
    refused("П0 F sni", "1:4", "`F sin`");
    refused("00.П0 01.ИПП5 02.С/П", "1:10", "`ИП5`");
    refused("00;П0;40\n01;ИП0;60\n02;С/П;50\n02;В/О;52", "4:1", "already filled by line 3");
    refused("0;П0;40\n1;\"\"\" БЛ\";51\n2;С/П;50\n2;+;10", "2:4", "not an instruction");
    refused("\"П0\"\n\"\"\"БЛ ПП\"\n\"С/П\"", "2:2", "not an instruction");
    refused("хП\nС/П", "1:1", "needs a register");
    refused("П0 F + С/П", "1:4", "not an instruction");
    refused("x=0 XX", "1:5", "placeholder");
    refused("П0\n...\nС/П", "2:1", "placeholder");
    refused("00 П0\n01 4(5)\n02 С/П", "2:4", "placeholder");
    refused("00 П0\n01 212\n02 С/П", "2:4", "one step");
    refused("БП 105", "1:4", "not an address");
    refused("loop: БП lopo", "1:10", "`loop`");
    refused("a: 1\na: БП a", "2:1", "defined twice");
    refused("Cx\n05: Cx", "2:1", "this is step 01, not 05");
    refused("00: Cx\n05: Cx", "2:1", "this is step 01, not 05");
    refused(".ORG 0\n.DB 1, 256", "2:8", "not a byte");
    refused(&"1\n".repeat(106), "106:1", "105 steps");
    refused(&"00 ".repeat(106), "1:316", "105 steps");
    refused("A4 П0\nA5 П1", "2:4", "105 steps");
    refused(&"1 ".repeat(30_000), "1:40001", "20000 words");
    for empty in ["", "\n; only a comment\n"] {
        assert!(open(empty.as_bytes(), Model::Mk61).unwrap_err().to_string().contains("no program"));
    }
}

#[test]
fn an_unknown_word_in_any_cell_of_any_layout_is_never_passed_over() {
    for text in layouts() {
        for (cell, slip) in CELLS.iter().filter(|cell| cell.len() > 2).flat_map(|cell| [(cell, "Fsni"), (cell, "фыва")])
        {
            let Some(at) = text.find(cell) else { continue };
            let line = 1 + text[..at].matches('\n').count();
            let damaged = text.replacen(cell, slip, 1);
            match open(damaged.as_bytes(), Model::Mk61) {
                Err(error) => assert_eq!(error.line(), Some(line), "{error}\nin\n{damaged}"),
                // Only a code column can make up for it, or else it is alone on the first line, like a title.
                Ok((code, warnings)) => {
                    assert!(warnings.iter().any(|warning| warning.line() == Some(line)), "{damaged}");
                    assert!(code == CODE || damaged.starts_with("фыва\n"), "{damaged}");
                }
            }
        }
    }
}

#[test]
fn a_spaced_instruction_that_has_lost_its_address_is_refused() {
    let table = "00\tx→П c\t4C\tn/a\tП→x 3\t63\n01\tF sin\t1C\t04\tП→x 2\t62\n02\t+\t10\t05\tС/П\t50";
    let error = Program::read("table.txt", table.as_bytes()).unwrap_err().to_string();
    assert!(error.starts_with("table.txt:1:") && error.contains("columns"), "{error}");
}

/// Each is a way in which people have written the same six steps.
#[test]
fn the_habits_of_manuals_blogs_and_notebooks_are_understood() {
    const SIX: &str = "61 22 62 10 21 50";
    let steps = ["ИП1", "Fx²", "ИП2", "+", "F√", "С/П"];
    let (codes, remarks) = ([97, 34, 98, 16, 33, 80], ["вызов a", "квадрат", "вызов b", "сумма", "корень", "стоп"]);
    let lines = |line: &dyn Fn(usize, &str) -> String| (0..6).map(|at| line(at, steps[at]) + "\n").collect::<String>();
    for bullet in ["-", "*", "•", "—"] {
        gives(&lines(&|_, step| format!("{bullet} {step}")), SIX);
        gives(&lines(&|at, step| format!("{bullet} {at:02}. {step}")), SIX);
    }
    for sign in ["-", "–", ":", "→"] {
        gives(&lines(&|at, step| format!("{at:02} {sign} {step}")), SIX);
        gives(&lines(&|at, step| format!("{at:02} {sign} {step} ")).replace('\n', ""), SIX);
    }
    for (open, close) in [("[", "]"), ("`", "`"), ("<kbd>", "</kbd>"), ("**", "**")] {
        gives(&lines(&|at, step| format!("| {at:02} | {open}{step}{close} |")), SIX);
    }
    for gap in ["\t", "  ", ";"] {
        gives(&lines(&|at, step| format!("{step}{gap}{at:02}")), SIX);
        gives(&lines(&|at, step| format!("{at:02}{gap}{}{gap}{step}", codes[at])), SIX);
        gives(&lines(&|at, step| format!("{at:02}{gap}{step}{gap}{}", codes[at])), SIX);
    }
    gives(&lines(&|at, step| format!("{step}\t{at:02}\t{:02X}", codes[at])), SIX);
    gives(&lines(&|at, step| format!("{at:02} ; {step}")), SIX);
    warns(&lines(&|at, step| format!("{at:02}\t{step}\t{}", remarks[at])), SIX, "not loaded");
    warns(&lines(&|at, step| format!("{at:02} {step} {}", remarks[at])), SIX, "not loaded");
    warns(&lines(&|at, step| format!("{step}\t{}", remarks[at])), SIX, "not loaded");
    for text in [
        "ИП1 ; Fx² ; ИП2 ; + ; F√ ; С/П",
        "[П→x][1] [F][x²] [П→x 2] [+] [F] [√] [С/П].",
        "В/О F ПРГ\nИП1 Fx² ИП2 + F√ С/П\nF АВТ",
        "В/О\nFПРГ ИП1 Fx² ИП2 + F√ С/П FАВТ",
        "ИП1, Fx², ИП2, +, F√, С/П.",
    ] {
        gives(text, SIX);
    }
    warns("F ПРГ ИП1 Fx² ИП2 + F√ С/П F АВТ В/О С/П", SIX, "not loaded");
    warns("ИП1 Fx² ИП2 + F√ С/П\n\nKeys: В/О С/П side С/П side", SIX, "not loaded");
}

#[test]
fn what_could_be_misread_is_read_rightly_or_pointed_out() {
    gives("00\t2\n01\tFe\n02\tК[]\n03\tK√\n04\tK{}", "02 16 34 27 35");
    gives("00.ИП8; 01.Fx^2; 02.x→П9; 03.С/П.", "68 22 49 50");
    gives("[К] [x] [×] x→П 9.", "34 12 49");
    gives("БП 00\nБП 01\nБП 02", "51 00 51 01 51 02");
    warns("00\tИП1\n01\tFx<0\n02\t\n03\tF√\n04\tС/П\n05\t\n06\t", "61 5C 00 21 50", "gap");
    warns("ИП1 F7", "61 F7", "does nothing");
    refused("ИП1\tFx²\t#ИМЯ?\tС/П", "1:9", "spreadsheet");
    refused("00 99 П→x 3\n01 33 F √\n02 81 С/П", "3:1", "decimal");
    refused("БП 2 0 F ПРГ ИП1 С/П", "1:8", "ПРГ");
}

#[test]
fn every_known_fault_gives_its_steps_or_says_why_not() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/faults");
    for line in std::fs::read_to_string(folder.join("expected.jsonl")).unwrap().lines() {
        let expected: serde_json::Value = serde_json::from_str(line).unwrap();
        let bytes = std::fs::read(folder.join(expected["file"].as_str().unwrap())).unwrap();
        let outcome = open(&bytes, if expected["file"] == "model-lost.json" { Model::Mk54 } else { Model::Mk61 });
        let is_right =
            outcome.as_ref().is_ok_and(|(code, _)| expected["hex"].as_str().unwrap().trim_end_matches(" 00") == code);
        let says = !outcome.as_ref().is_ok_and(|(_, warnings)| warnings.is_empty());
        assert!(is_right || (says && expected["or_says"] == true), "{line}: {outcome:?}");
    }
}
