//! The chips fetch a step while the one before is still being worked out, so at a fetch X may be stale.

use crate::calculator::Calculator;
use crate::machine::{Cycles, Unwatched};

/// ИК1302's command once the other chips have finished, and before it acts on the cell that it fetched.
const GO_AHEAD: u8 = 0x9E;
/// ИК1303's command at that moment, unless it has answered with its result still to be written.
const LISTENING: u8 = 0x5E;
/// From then until the word with X has passed through ИК1303.
const LATE_RESULT: Cycles = Cycles(4);
/// Twice as long as ИК1302 waits before it gives up with ЕГГОГ.
const LONGEST_WAIT: usize = 5_000;

/// From a fetch, runs on until the last step's results are in memory. The new step has had no effect by then.
pub(super) fn let_results_arrive(calculator: &mut Calculator) {
    for _ in 0..LONGEST_WAIT {
        let Some(chips) = calculator.chips() else { return };
        let [control, arithmetic] = [0, 1].map(|chip| chips.board.chips[chip].command_address());
        // A scan is for the caller's watcher to see.
        if chips.rom.microcode()[0].commands[usize::from(control)].is_scan() {
            return;
        }
        if control == GO_AHEAD {
            calculator.run(if arithmetic == LISTENING { Cycles(0) } else { LATE_RESULT }, &mut Unwatched);
            return;
        }
        calculator.run(Cycles(1), &mut Unwatched);
    }
}
