//! The chips fetch a step while the one before is still being worked out, so at a fetch X may be stale.

use crate::calculator::Calculator;
use crate::chips::driver::Driver;
use crate::machine::{Cycles, Unwatched};

/// ИК1302's command once the other chips have finished, and before it acts on the cell that it fetched.
const GO_AHEAD: u8 = 0x9E;
/// Twice as long as ИК1302 waits before it gives up with ЕГГОГ.
const LONGEST_WAIT: usize = 5_000;

/// From a fetch, runs on until the last step's results are in memory. The new step has had no effect by then.
pub(super) fn let_results_arrive(calculator: &mut Calculator) {
    for _ in 0..LONGEST_WAIT {
        if !calculator.chips().is_some_and(is_waiting) {
            return;
        }
        calculator.run(Cycles(1), &mut Unwatched);
    }
}

/// It stops short of any scan, which is for the caller's watcher to see.
fn is_waiting(chips: &Driver) -> bool {
    let address = chips.board.chips[0].command_address();
    address != GO_AHEAD && !chips.rom.microcode()[0].commands[usize::from(address)].is_scan()
}
