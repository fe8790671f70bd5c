//! The compiler's speed, the speed of its programs against CPython's, and the share of a compiled cartridge's cycles
//! that goes on page changes and spills.

use std::collections::HashSet;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use mk61::formats::{Options, Program};
use mk61::{Address, Cycles, Engine, Flow, Key, Step, Watcher};
use serde_json::Value;

const LINES: [usize; 3] = [200, 2_000, 20_000];
const ROUNDS: usize = 5;
const RUNS: usize = 3;

/// Twenty lines for each function, which calls the one before it on a few of its ways.
fn in_functions(lines: usize) -> String {
    let function = |n: usize| {
        let earlier = if n.is_multiple_of(10) { "abs".to_owned() } else { format!("step{}", n - 1) };
        format!(
            "count{n} = 0\ndef step{n}(a):\n    global count{n}\n    total = 0\n    for i in range(a % 7):\n{}\
             \x20   if total > {n}:\n        count{n} += 1\n        return {earlier}(total - a)\n\
             \x20   while total < 9:\n        total = max(total + 2, count{n})\n    return total\n\
             score += step{n}(score)\nif score > 1000:\n    print(score, step{n}(3))\n    score //= 2\n",
            "        if cells[i] > a and i != 3:\n            cells[i] = (cells[i - 1] * 3 + a) // 2\n\
             \x20       elif i % 2 == 0:\n            total += cells[i] - a\n        total -= 1\n",
        )
    };
    format!("cells = [0] * 50\nscore = int(input())\n{}", (0..lines / 20).map(function).collect::<String>())
}

/// One long main program, which is the hardest shape for the passes.
fn in_one_piece(lines: usize) -> String {
    let part = |n: usize| {
        format!("v{} = v{n} % 9\nfor i in range(v{n}):\n    if i * i > v{}:\n        print(i // 3)\n", n + 1, n / 2)
    };
    format!("v0 = int(input())\n{}", (0..lines / 4).map(part).collect::<String>())
}

fn compile_time(source: &str) -> Duration {
    let once = |_| {
        let start = Instant::now();
        Program::read("bench.py", source.as_bytes()).unwrap();
        start.elapsed()
    };
    (0..ROUNDS).map(once).min().unwrap()
}

/// The pages and steps of every `.goto`, `.call` and `.return`, and of every request for a variable.
fn overhead_steps(path: &Path) -> HashSet<(usize, usize)> {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("saved.json");
    let mut command = Command::new(env!("CARGO_BIN_EXE_mk61"));
    assert!(command.arg("run").arg(path).arg("--save").arg(&saved).output().unwrap().status.success());
    let state: Value = serde_json::from_slice(&std::fs::read(saved).unwrap()).unwrap();
    let contents = &state["cartridge"]["constant"]["inside"]["contents"];
    let is_overhead = |operation: &Value| match operation.get("fetch").or(operation.get("store")) {
        Some(word) => word["block"]["fixed"].as_u64().is_some_and(|block| {
            contents["blocks"][block as usize]["words"].as_str().unwrap().split_whitespace().count() == 1
        }),
        None => operation.get("goto").or(operation.get("call")).is_some() || operation == "return",
    };
    let mut steps = HashSet::new();
    for (number, page) in contents["pages"].as_array().unwrap().iter().enumerate() {
        let requests = page["requests"].as_object().into_iter().flatten();
        let costly = requests.filter(|(_, request)| is_overhead(&request["operation"]));
        steps.extend(costly.map(|(step, _)| (number, step.parse::<usize>().unwrap())));
    }
    steps
}

fn cell(Address(digits): Address) -> usize {
    usize::from(digits >> 4) * 10 + usize::from(digits & 0xF)
}

struct Meter {
    overhead_steps: HashSet<(usize, usize)>,
    overhead_since: Option<Cycles>,
    overhead: u64,
    steps: u64,
}

impl Watcher for Meter {
    fn step(&mut self, step: Step) -> Flow {
        self.steps += 1;
        self.overhead += self.overhead_since.map_or(0, |since| (step.at - since).0);
        let is_overhead = self.overhead_steps.contains(&(step.page, cell(step.address)));
        self.overhead_since = is_overhead.then_some(step.at);
        Flow::Continue
    }
}

/// CPython times itself, since its start takes about as long as the programs do.
const TIMER: &str = "import sys, time
code = compile(open(sys.argv[1], encoding='utf-8').read(), sys.argv[1], 'exec')
start = time.perf_counter()
exec(code, {})
print(time.perf_counter() - start, file=sys.stderr)";

/// The best time of a command, or the seconds that it gives on standard error, and what it printed.
fn best_run(command: &mut Command) -> (Duration, Vec<u8>) {
    let mut once = |_| {
        let (start, output) = (Instant::now(), command.output().unwrap());
        let (whole, remark) = (start.elapsed(), String::from_utf8_lossy(&output.stderr));
        assert!(output.status.success(), "{remark}");
        (remark.trim().parse().map_or(whole, Duration::from_secs_f64), output.stdout)
    };
    (0..RUNS).map(&mut once).min().unwrap()
}

/// Our time is the whole command's, with its compiling.
fn compare_with_cpython() {
    let folder = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/workloads")).unwrap();
    let mut paths: Vec<_> = folder.map(|file| file.unwrap().path()).collect();
    paths.sort();
    for path in paths {
        let source = std::fs::read_to_string(&path).unwrap();
        let (theirs, expected) = best_run(Command::new("python3").args(["-c", TIMER]).arg(&path));
        let mut ours = Command::new(env!("CARGO_BIN_EXE_mk61"));
        let (ours, printed) = best_run(ours.arg("run").arg(&path).args(["--console", "--engine", "builtin"]));
        assert_eq!(printed, expected);
        let name = path.file_name().unwrap().display();
        let (lines, compiling, ratio) = (source.lines().count(), compile_time(&source), ours.div_duration_f64(theirs));
        println!(
            "{name}: {lines} lines compile in {compiling:.0?}; {ours:.2?}, against {theirs:.0?}: {ratio:.0} times"
        );
    }
}

fn main() {
    compare_with_cpython();
    for (shape, source) in [("functions", in_functions as fn(usize) -> String), ("one piece", in_one_piece)] {
        for source in LINES.map(source) {
            println!("{shape}, {} lines: {:.1?}", source.lines().count(), compile_time(&source));
        }
    }
    for name in ["sieve.py", "quicksort.py"] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/python/programs").join(name);
        let mut calculator = Program::open(&path).unwrap().load(&Engine::Builtin, &Options::default()).unwrap();
        let mut meter = Meter { overhead_steps: overhead_steps(&path), overhead_since: None, overhead: 0, steps: 0 };
        calculator.press(Key::RunStop);
        calculator.run(Cycles(u64::MAX / 2), &mut meter);
        let (cycles, Meter { steps, overhead, .. }) = (calculator.cycles().0, meter);
        let share = 100.0 * overhead as f64 / cycles as f64;
        println!("{name}: {steps} steps, {cycles} cycles, {share:.1}% on pages, calls and spills");
    }
}
