use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Explanation;
use super::block::{Block, Statement};
use super::formula::{Formula, Variable};
use crate::analysis::instruction::{Instruction, X, calculate, named_register};
use crate::analysis::testing::{bundled, collections, flow, random_subject, subject};
use crate::analysis::{Flow, Subject, tip};
use crate::builtin::{Builtin, indirect};
use crate::machine::{Language, Model, Number, Opcode, StackRegister};

/// The lines after the registers, without their addresses.
fn explained(listing: &str) -> Vec<String> {
    let lines = Explanation::of(flow(listing)).lines;
    lines.iter().skip(1).map(|line| format!("{}{}", "  ".repeat(line.depth), line.words)).collect()
}

#[test]
fn straight_runs_become_formulas() {
    for (listing, lines) in [
        ("ИП1 ИП2 × 5 + П3 С/П", &["r3 = r1 * r2 + 5", "stop, showing r3"][..]),
        ("ИП1 ИП2 ИП3 - ÷ /-/ С/П", &["stop, showing -(r1 / (r2 - r3))"]),
        ("ИП1 ИП2 ИП3 + + Fx^2 С/П", &["stop, showing (r1 + (r2 + r3))^2"]),
        ("ИП1 1 . 5 ВП 2 /-/ × Fsin С/П", &["stop, showing sin(r1 * 0.015)"]),
        ("ИП1 ИП2 П1 XY П2 С/П", &["v1 = r1", "r1 = r2", "r2 = v1", "stop, showing r2"]),
        ("КСЧ В↑ × С/П", &["v1 = random()", "stop, showing v1 * v1"]),
        ("ИП1 КП4 ИП2 ИП3 С/П", &["r4 += 1", "r[r4] = r1", "stop, showing r3, y = r2"]),
        ("ИП2 ИП1 Fx≥0 05 С/П С/П", &["x = r1, y = r2", "if x ≥ 0:", "  stop, showing x", "stop, showing x"]),
        ("ИП1 F√ Сx С/П", &["v1 = sqrt(r1)", "stop, showing 0"]),
        (".register sum 1\nП→x sum + x→П sum С/П", &["sum = x + sum", "stop, showing sum"]),
    ] {
        assert_eq!(explained(listing), lines, "{listing}");
    }
}

#[test]
fn conditions_loops_and_subroutines_nest() {
    let listing = "П0 Сx П1\nagain: ИП0 2 - Fx<0 big\nПП add\nБП next\nbig: ИП0 П2\nnext: FL0 again\nИП1 С/П\nБП 00\n\
                   add: ИП1 1 + П1 В/О";
    let expected = [
        "r0 = x",
        "r1 = 0",
        "repeat:",
        "  if r0 - 2 < 0:",
        "    call 20 “add”",
        "  else:",
        "    r2 = r0",
        "until r0 is counted down",
        "stop, showing r1",
    ];
    let lines = explained(listing);
    let unindented: Vec<&str> = lines[1..=expected.len()].iter().map(|line| &line[2..]).collect();
    assert_eq!((lines[0].as_str(), unindented), ("repeat:", expected.to_vec()));
    assert_eq!(
        lines[expected.len() + 1..],
        ["and again", "Subroutine 20 “add”, called at 08", "r1 = r1 + 1", "return"]
    );
}

#[test]
fn indirect_jumps_follow_their_presets_or_else_a_run() {
    assert_eq!(explained(".preset 7 3\nКПП7 С/П С/П Fπ В/О")[0], "call 03 (by r7)");
    assert_eq!(explained("ИП1 6 П8 КБП8 С/П С/П ИП2 С/П")[1], "go to 06 (by r8)");
    let mut computed = subject("П7 КБП7 ИП1 С/П ИП2 С/П");
    assert!(
        Explanation::of(Flow::of(computed.clone()))
            .to_text(Language::English)
            .contains("worked out as the program runs")
    );
    computed.take_sighting(1, 4);
    let text = Explanation::of(Flow::of(computed)).to_text(Language::English);
    assert!(text.contains("go to the address in r7 (04, …)") && text.contains("a run has gone to 04"), "{text}");
}

#[test]
fn tricks_are_named_and_not_guessed_at() {
    for (listing, words) in [
        ("ИП1 ИП2 + . П3 С/П", &["r3 = trick@03", "brings back X2"][..]),
        ("ИП1 П2 ВП С/П", &["`ВП` works on X2"]),
        ("ИП1 1 ВП 2 + /-/ С/П", &["may change the exponent"]),
        ("ИП1 С/П БП B3", &["B3 is a dark address: it runs the cells from 01"]),
        ("ИП1 Fx=0 61 С/П БП 02", &["also the address of the jump at 01"]),
        ("ИП1 С/П В/О", &["`В/О` goes to 01"]),
        ("С/П 5 + С/П", &["this digit carries it on"]),
        (
            ".preset 7 8.AD00003e+07\nКБП7 С/П С/П С/П",
            &["r7 holds 8-Г00003, whose digits also serve as the address 03"],
        ),
        ("again: ИП5 ИП5 FL0 again С/П", &["flash X"]),
    ] {
        let text = Explanation::of(flow(listing)).to_text(Language::English);
        assert!(words.iter().all(|words| text.contains(words)), "{listing}\n{text}");
    }
    assert!(!Explanation::of(flow("ИП1 1 . 5 /-/ ВП 3 + ИП2 /-/ С/П")).to_text(Language::English).contains('!'));
}

#[test]
fn registers_list_their_uses() {
    let text =
        Explanation::of(flow(".preset 7 2\n.register n 0\nП0 КИП7 ИП0 FL0 01 КИП4 С/П")).to_text(Language::English);
    for line in [
        "r0     n: written at 00; read at 02; counts the loop at 03",
        "r2     read at 01",
        "r7     starts as 2; a register's number at 01",
        "any register may be reached indirectly at 05",
    ] {
        assert!(text.contains(line), "{text}");
    }
}

#[test]
fn every_code_has_a_tip_in_both_languages() {
    for (byte, model) in (0..=u8::MAX).flat_map(|byte| [(byte, Model::Mk61), (byte, Model::Mk54)]) {
        let flow = Flow::of(Subject { code: vec![0x61, byte, 0x04, 0x50, 0x50], model, ..Subject::default() });
        for words in (1..=2).flat_map(|cell| tip(&flow, cell)) {
            assert_ne!(words.get(Language::English), words.get(Language::Russian), "{byte:02X}");
        }
    }
    let flow = flow(".register sum 1\nИП1 2 5 Fx<0 00 С/П");
    let said = |cell| tip(&flow, cell)[0].to_string();
    assert_eq!(said(0), "Lifts the stack, and copies sum into X.");
    assert_eq!(said(2), "Adds a digit, which makes the number 25.");
    assert_eq!(said(3), "Carries on if X < 0, and otherwise goes to 00.");
    assert_eq!(said(4), "The address of the jump at 03.");
}

#[test]
fn a_flowchart_has_every_step_and_its_svg_keeps_text_as_text() {
    for (name, subject) in bundled() {
        let explanation = Explanation::of(Flow::of(subject));
        let chart = explanation.chart(Language::Russian);
        for step in explanation.flow.steps() {
            let has_it = |steps: &Option<std::ops::RangeInclusive<usize>>| {
                steps.as_ref().is_some_and(|steps| steps.contains(&step))
            };
            assert!(chart.shapes.iter().any(|shape| has_it(&shape.steps)), "{name}: {step}");
            assert!(explanation.lines.iter().any(|line| has_it(&line.steps)), "{name}: {step}");
        }
        let points =
            chart.arrows.iter().flatten().copied().chain(chart.shapes.iter().flat_map(|shape| shape.corners()));
        assert!(
            points.into_iter().all(|[x, y]| (0.0..chart.size[0]).contains(&x) && (0.0..chart.size[1]).contains(&y)),
            "{name}"
        );
    }
    let svg = Explanation::of(flow("ИП1 Fx<0 00 С/П")).chart(Language::English).to_svg("<b>&\u{1}");
    assert!(svg.contains("<title>&lt;b&gt;&amp;\u{FFFD}</title>") && svg.contains(">x &lt; 0?</text>"), "{svg}");
}

/// Works formulas out with the machine's arithmetic.
struct Sheet {
    model: Model,
    stack: [Number; 5],
    registers: Vec<Number>,
    temporaries: BTreeMap<usize, Number>,
    /// The machine's stack after each step, for what the formulas leave unsaid.
    after: BTreeMap<usize, [Number; 5]>,
}

/// A recall takes leading zeros away, which formulas do not show.
fn shown(number: Number) -> Number {
    calculate(0x0E, number, number).unwrap_or(number)
}

impl Sheet {
    fn place(&mut self, variable: Variable) -> &mut Number {
        match variable {
            Variable::Register(register) => &mut self.registers[register.index()],
            Variable::Through(pointer) => {
                let name = indirect::register(self.registers[pointer.register.index()]);
                &mut self.registers[named_register(name, self.model).index()]
            }
            Variable::Stack(place) => &mut self.stack[place as usize],
            Variable::Temporary(number) => self.temporaries.entry(number).or_default(),
        }
    }

    fn value(&mut self, formula: &Formula) -> Option<Number> {
        match formula {
            Formula::Number(number) => Some(*number),
            Formula::Pi => calculate(0x20, Number::ZERO, Number::ZERO),
            Formula::Variable(variable) => Some(shown(*self.place(*variable))),
            Formula::Random(step) => Some(self.after[step][X]),
            Formula::Unknown(step, place) => Some(self.after[step][*place as usize]),
            Formula::Function(code, x) => calculate(*code, Number::ZERO, self.value(x)?),
            Formula::Operation(code, y, x) => calculate(*code, self.value(y)?, self.value(x)?),
        }
    }
}

/// Whether the formulas give what the steps give, or `None` if these inputs end in an error.
fn agrees(flow: &Flow, block: &Block, random: &mut ChaCha8Rng) -> Option<bool> {
    let model = flow.subject.model;
    let mut drawn = || match random.random_range(0..3) {
        0 => Number::from_whole(random.random_range(1..14)).unwrap(),
        1 => Number::from_f64(random.random_range(0.01..0.59)).unwrap(),
        _ => Number::from_f64(random.random_range(-20.0..60.0)).unwrap(),
    };
    let (stack, registers) = ([(); 5].map(|()| drawn()), (0..model.registers()).map(|_| drawn()).collect());
    let mut sheet = Sheet { model, stack, registers, temporaries: BTreeMap::new(), after: BTreeMap::new() };
    let mut machine = Builtin::power_on(model);
    machine.perform(Opcode(if flow.facts(block.first()).entry.may_lift() { 0x54 } else { 0x0E }));
    StackRegister::ALL.into_iter().zip(stack).for_each(|(place, number)| machine.set_stack(place, number));
    sheet.registers.iter().enumerate().for_each(|(index, &number)| machine.set_register(index, number));
    for &step in &block.steps {
        let instruction = flow.instruction(step);
        let runs = instruction.runs_on() && machine.perform(Opcode(flow.subject.byte(step)));
        if instruction == Instruction::Refused {
            machine.perform(Opcode(flow.subject.byte(step)));
        }
        let is_in_range = machine.is_exact() && machine.stack(StackRegister::X).exponent().abs() < 100;
        (is_in_range && runs == instruction.runs_on()).then_some(())?;
        sheet.after.insert(step, machine.memory().stack);
    }
    for (_, statement) in &block.statements {
        match statement {
            Statement::Set(variable, formula) => *sheet.place(*variable) = sheet.value(formula)?,
            Statement::Count(pointer) => {
                let register = sheet.place(Variable::Register(pointer.register));
                *register = pointer.used(*register);
            }
        }
    }
    let left: Vec<Number> = block.leaves.iter().map(|(_, formula)| sheet.value(formula)).collect::<Option<_>>()?;
    let memory = machine.memory();
    let mut pairs: Vec<(Number, Number)> =
        sheet.registers.iter().copied().zip(memory.registers.iter().copied()).collect();
    for (&(place, _), number) in block.leaves.iter().zip(left) {
        sheet.stack[place as usize] = number;
        pairs.push((number, memory.stack(place)));
    }
    if let Some(tested) = &block.tested {
        pairs.push((sheet.value(tested)?, memory.stack[X]));
    }
    Some(pairs.into_iter().all(|(ours, theirs)| shown(ours) == shown(theirs)))
}

/// How many trials of its blocks agree, and the first step of each block with one that does not.
fn check(subject: Subject, trials: usize, random: &mut ChaCha8Rng) -> (usize, Vec<usize>) {
    let Explanation { flow, blocks, .. } = Explanation::of(Flow::of(subject));
    let (mut agreed, mut wrong) = (0, Vec::new());
    for block in &blocks {
        let outcomes: Vec<bool> = (0..trials).filter_map(|_| agrees(&flow, block, random)).collect();
        agreed += outcomes.iter().filter(|&&agrees| agrees).count();
        wrong.extend(outcomes.contains(&false).then(|| block.first()));
    }
    (agreed, wrong)
}

#[test]
fn formulas_give_what_their_steps_give() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut subjects: Vec<Subject> = bundled().into_iter().map(|(_, subject)| subject).collect();
    subjects.extend((0..300).map(|_| random_subject(&mut random)));
    let mut total = 0;
    for subject in subjects {
        let (agreed, wrong) = check(subject.clone(), 4, &mut random);
        assert!(
            wrong.is_empty(),
            "{wrong:?}\n{:02X?}\n{}",
            subject.code,
            Explanation::of(Flow::of(subject.clone())).to_text(Language::English)
        );
        total += agreed;
    }
    assert!(total > 8_000, "{total}");
}

#[test]
fn any_bytes_are_explained() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for length in (0..=Subject::MOST_STEPS).step_by(3).chain([98; 10]).chain([105; 30]) {
        let model = if length % 2 == 0 { Model::Mk54 } else { Model::Mk61 };
        let subject = Subject { code: (0..length).map(|_| random.random()).collect(), model, ..Subject::default() };
        let explanation = Explanation::of(Flow::of(subject));
        assert_eq!(explanation.to_text(Language::English).is_empty(), length == 0);
        assert_eq!(explanation.chart(Language::English).shapes.is_empty(), length == 0);
        assert!((0..model.steps()).all(|cell| !tip(&explanation.flow, cell).is_empty()));
    }
}

#[test]
#[ignore = "a measurement; see docs/explain.md"]
fn measure_formulas_of_the_collections() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let (mut listings, mut blocks, mut agreed, mut wrong) = (0, 0, 0, 0);
    let mut slowest = std::time::Duration::ZERO;
    for (name, subject) in collections() {
        let started = std::time::Instant::now();
        let explanation = Explanation::of(Flow::of(subject.clone()));
        assert!(
            !explanation.to_text(Language::English).is_empty()
                && !explanation.chart(Language::English).shapes.is_empty()
        );
        slowest = slowest.max(started.elapsed());
        let (trials, differing) = check(subject, 10, &mut random);
        if !differing.is_empty() {
            println!("{name}: the blocks at {differing:?} differ");
        }
        (listings, blocks) = (listings + 1, blocks + explanation.blocks.len());
        (agreed, wrong) = (agreed + trials, wrong + differing.len());
    }
    println!("{listings} listings, {blocks} blocks, {agreed} trials agree, {wrong} blocks differ; slowest {slowest:?}");
    assert!(listings > 0);
}
