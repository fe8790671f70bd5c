//! The example in docs/cartridges.md does what the page says.

use mk61::Engine;
use mk61::formats::{Options, Program};

use crate::common;

on_both_engines!(the_worked_example_runs);

fn the_worked_example_runs(engine: &Engine) {
    let page = include_str!("../docs/cartridges.md");
    let listing = page.split("```").nth(1).unwrap();
    let mut calculator =
        Program::read("sum.mk61", listing.as_bytes()).unwrap().load(engine, &Options::default()).unwrap();
    for _ in 0..2 {
        let shown = common::tap_all(&mut calculator, "В/О С/П");
        assert!(page.contains(&format!("prints `{}`", shown.trim())), "{shown}");
    }
}
