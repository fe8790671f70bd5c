//! What one command does to a chip, found by running its 42 ticks on unknown values.
//!
//! [`Trace::act`] is [`Ik13::tick`](crate::chips::ik13::Ik13::tick) again, row for row.

use super::graph::{Cell, Domain, Graph, Value};
use super::keys::KeyCode;
use super::traffic::Traffic;
use crate::chips::TICKS;
use crate::chips::board::Inputs;
use crate::chips::ik13::KeyLines;
use crate::chips::microcode::{ADDRESS_TICK, Command, Microcode};
use crate::chips::microinstruction::{Microinstruction, ToR, ToS, ToS1, ToStack};
use crate::machine::{Angle, Key};

const NIBBLE: Domain = 0xFFFF;
const FLAG: Domain = 0b11;
const ZERO: Value = Value::constant(0);
/// The cells that hold the next command's address, low nibble first.
const ADDRESS_CELLS: [Cell; 2] = [Cell::R(36), Cell::R(39)];

/// A longer chain would seldom fit into what is left of a revolution.
const LONGEST_CHAIN: usize = 6;

/// One or more whole cycles of one chip, as new values for its cells in terms of the old.
///
/// It assumes that `T` is already clear if no key is down.
#[derive(Debug)]
pub struct Effect {
    chip: usize,
    /// The first command's.
    pub address: u8,
    pub cycles: usize,
    pub graph: Graph,
    /// The cells that change, in the order of their last change. The address cells are not among them.
    pub writes: Vec<(Cell, Value)>,
    /// The next command's address is the sum of these.
    pub next: Vec<Value>,
}

impl Effect {
    pub fn of(microcode: &Microcode, chip: usize, address: u8) -> Self {
        Self::of_chain(microcode, chip, address, 1)
    }

    /// This command and those that are sure to follow it, if any are. ИК1302's scans stand alone.
    pub fn with_sure_successors(&self, microcode: &Microcode) -> Option<Self> {
        let leads_on = matches!(self.successors()[..], [only] if only != self.address);
        leads_on.then(|| Self::of_chain(microcode, self.chip, self.address, LONGEST_CHAIN)).filter(|all| all.cycles > 1)
    }

    fn of_chain(microcode: &Microcode, chip: usize, address: u8, most_cycles: usize) -> Self {
        let stands_alone = |address: u8| chip == 0 && microcode.commands[usize::from(address)].is_scan();
        let mut trace = Trace { keys: key_domain(chip), ..Trace::default() };
        let mut next = trace.cycle(microcode, address);
        while trace.cycles < most_cycles
            && let Some(sure) = next[0].as_constant().filter(|_| next.len() == 1)
            && !stands_alone(address)
            && !stands_alone(sure)
        {
            next = trace.cycle(microcode, sure);
        }
        let mut writes = std::mem::take(&mut trace.writes);
        writes.retain(|&(cell, value)| !ADDRESS_CELLS.contains(&cell) && value != trace.initial(cell));
        Self { chip, address, cycles: trace.cycles, graph: trace.graph, writes, next }
    }

    /// The addresses that can come next, and perhaps some that cannot.
    pub fn successors(&self) -> Vec<u8> {
        self.next.iter().fold(vec![0], |sums, &term| {
            let mut sums: Vec<u8> = self.graph.range(term).flat_map(|n| sums.iter().map(move |sum| sum + n)).collect();
            sums.sort_unstable();
            sums.dedup();
            sums
        })
    }

    /// Everything that the command works out: the writes in order, then the next address.
    pub fn results(&self) -> impl Iterator<Item = Value> {
        self.writes.iter().map(|&(_, value)| value).chain(self.next.iter().copied())
    }

    /// What it may do to the ring. ИК1302 never sleeps, so what that reads is left out.
    pub fn traffic(&self) -> Traffic {
        let nibble = |cell| if let Cell::M(nibble) = cell { Some(nibble) } else { None };
        let reads = if self.chip == 0 { Vec::new() } else { self.graph.sources(self.results()) };
        let reads = reads.into_iter().filter_map(nibble).map(Traffic::reading);
        let writes = self.writes.iter().filter_map(|&(cell, _)| nibble(cell)).map(Traffic::writing);
        reads.chain(writes).fold(Traffic::NONE, |all, one| all | one)
    }
}

/// The codes of what the wiring can put on a chip's key lines.
fn key_domain(chip: usize) -> Domain {
    let keys = Key::ALL.into_iter().map(Some).chain([None]);
    keys.flat_map(|key| Angle::ALL.map(|angle| Inputs { key, angle }.lines()[chip]))
        .fold(0, |domain, lines| domain | (1 << KeyCode::of(lines).0))
}

/// A chip part-way through a command.
#[derive(Default)]
struct Trace {
    graph: Graph,
    command: Command,
    /// Those that are over.
    cycles: usize,
    keys: Domain,
    writes: Vec<(Cell, Value)>,
}

impl Trace {
    /// Gives the terms of the next command's address.
    fn cycle(&mut self, microcode: &Microcode, address: u8) -> Vec<Value> {
        self.command = microcode.commands[usize::from(address)];
        self.set(ADDRESS_CELLS[0], Value::constant(address & 0xF));
        self.set(ADDRESS_CELLS[1], Value::constant(address >> 4));
        if self.command.is_scan() {
            self.set(Cell::T, ZERO);
        }
        for i in 0..TICKS {
            self.tick(microcode, i);
        }
        self.cycles += 1;

        let [low, high] = ADDRESS_CELLS.map(|cell| self.get(cell));
        let high = self.graph.map(high, |nibble| nibble << 4);
        if low.folds_with(high) { vec![self.graph.zip(low, high, |a, b| a + b)] } else { vec![low, high] }
    }

    /// A nibble of the word that is passing.
    const fn m(&self, i: usize) -> Cell {
        Cell::M(self.cycles * TICKS + i)
    }

    fn key(&mut self, f: impl Fn(KeyLines) -> u8) -> Value {
        self.mapped(Cell::Key, |code| f(KeyCode(code).lines()))
    }

    fn initial(&mut self, cell: Cell) -> Value {
        let domain = match cell {
            Cell::R(_) | Cell::St(_) | Cell::M(_) | Cell::S | Cell::S1 => NIBBLE,
            // Only a key can set it.
            Cell::T if self.keys == 1 << KeyCode::NONE.0 => return ZERO,
            Cell::Point(_) | Cell::L | Cell::T => FLAG,
            Cell::Key => self.keys,
        };
        self.graph.cell(cell, domain)
    }

    fn get(&mut self, cell: Cell) -> Value {
        match self.writes.iter().rfind(|write| write.0 == cell) {
            Some(&(_, value)) => value,
            None => self.initial(cell),
        }
    }

    fn set(&mut self, cell: Cell, value: Value) {
        self.writes.retain(|write| write.0 != cell);
        self.writes.push((cell, value));
    }

    fn mapped(&mut self, cell: Cell, f: impl Fn(u8) -> u8) -> Value {
        let value = self.get(cell);
        self.graph.map(value, f)
    }

    /// A function of a cell if the microinstruction asks for it, or else zero.
    fn when(&mut self, wanted: bool, cell: Cell, f: impl Fn(u8) -> u8) -> Value {
        if wanted { self.mapped(cell, f) } else { ZERO }
    }

    fn tick(&mut self, microcode: &Microcode, i: usize) {
        if let (ADDRESS_TICK, Some(address)) = (i, self.command.jump()) {
            self.set(Cell::R(37), Value::constant(address & 0xF));
            self.set(Cell::R(40), Value::constant(address >> 4));
        }
        let [without, with] = [false, true].map(|l| microcode.microinstruction(self.command, i, l));
        if with == without {
            return self.act(with, i);
        }

        // The carry chooses: run both, and choose between the results.
        let (l, before) = (self.get(Cell::L), self.writes.clone());
        self.act(with, i);
        let after_with = std::mem::replace(&mut self.writes, before);
        self.act(without, i);
        let mut cells: Vec<Cell> = self.writes.iter().map(|write| write.0).collect();
        cells.extend(after_with.iter().map(|write| write.0).filter(|cell| self.writes.iter().all(|w| w.0 != *cell)));
        for cell in cells {
            let yes = after_with.iter().find(|write| write.0 == cell).map_or_else(|| self.initial(cell), |w| w.1);
            let no = self.get(cell);
            if yes != no {
                let chosen = self.graph.select(l, yes, no);
                self.set(cell, chosen);
            }
        }
    }

    fn act(&mut self, micro: Microinstruction, i: usize) {
        let digit = i / 3;
        if micro.gathers_keys() {
            let gathered = self.key(|key| if key.selects(digit) { 0 } else { key.y });
            self.merge_into(Cell::S1, &[Cell::S1], gathered);
        }
        let alpha = self.alpha(micro, i);
        let beta = self.beta(micro);
        if self.command.is_scan() {
            self.scan(digit);
        }
        let gamma = self.gamma(micro);
        let total = self.graph.add([alpha, beta, gamma]);
        let sum = self.graph.map(total, |total| total & 0xF);

        if self.command.writes_r(i) {
            self.write_r(micro, i, sum);
        }
        if micro.s_to_m() {
            self.merge_into(self.m(i), &[Cell::S], ZERO);
        }
        if micro.carry_to_l() {
            self.set(Cell::L, self.graph.map(total, |total| total >> 4));
        }
        match micro.to_s() {
            ToS::Keep => {}
            ToS::S1 => self.merge_into(Cell::S, &[Cell::S1], ZERO),
            ToS::Sum => self.set(Cell::S, sum),
            ToS::S1OrSum => self.merge_into(Cell::S, &[Cell::S1], sum),
        }
        match micro.to_s1() {
            ToS1::Keep | ToS1::Keys => {}
            ToS1::Sum => self.set(Cell::S1, sum),
            ToS1::KeysOrSum => self.merge_into(Cell::S1, &[Cell::S1], sum),
        }
        self.write_stack(micro, i, sum);
    }

    /// Sets a cell to the OR of some cells and a value.
    fn merge_into(&mut self, target: Cell, cells: &[Cell], value: Value) {
        let terms: Vec<Value> = cells.iter().map(|&cell| self.get(cell)).chain([value]).collect();
        let merged = self.graph.or(terms);
        self.set(target, merged);
    }

    fn scan(&mut self, digit: usize) {
        let found = self.key(|key| u8::from(key.selects(digit) && key.is_down()));
        if found != ZERO {
            let (y, s1, t) = (self.key(|key| key.y), self.get(Cell::S1), self.get(Cell::T));
            let (s1, t) = (self.graph.select(found, y, s1), self.graph.or([t, found]));
            self.set(Cell::S1, s1);
            self.set(Cell::T, t);
        }
        self.merge_into(Cell::Point(digit), &[Cell::L], ZERO);
    }

    fn alpha(&mut self, micro: Microinstruction, i: usize) -> Value {
        let terms = [
            self.when(micro.alpha_r(), Cell::R(i), |r| r),
            self.when(micro.alpha_not_r(), Cell::R(i), |r| r ^ 0xF),
            self.when(micro.alpha_m(), self.m(i), |m| m),
            self.when(micro.alpha_st(), Cell::St(i), |st| st),
            self.when(micro.alpha_ten_unless_l(), Cell::L, |l| 10 * (1 - l)),
            self.when(micro.alpha_s(), Cell::S, |s| s),
            Value::constant(4 * u8::from(micro.alpha_four())),
        ];
        self.graph.or(terms)
    }

    fn beta(&mut self, micro: Microinstruction) -> Value {
        let terms = [
            self.when(micro.beta_s(), Cell::S, |s| s),
            self.when(micro.beta_not_s(), Cell::S, |s| s ^ 0xF),
            self.when(micro.beta_s1(), Cell::S1, |s1| s1),
            Value::constant(6 * u8::from(micro.beta_six()) + u8::from(micro.beta_one())),
        ];
        self.graph.or(terms)
    }

    fn gamma(&mut self, micro: Microinstruction) -> Value {
        let terms = [
            self.when(micro.gamma_l(), Cell::L, |l| l),
            self.when(micro.gamma_not_l(), Cell::L, |l| 1 - l),
            self.when(micro.gamma_not_t(), Cell::T, |t| 1 - t),
        ];
        self.graph.or(terms)
    }

    fn write_r(&mut self, micro: Microinstruction, i: usize, sum: Value) {
        let (r, s) = (Cell::R(i), Cell::S);
        match micro.to_r() {
            ToR::Keep => {}
            ToR::NextDigit => self.merge_into(r, &[Cell::R((i + 3) % TICKS)], ZERO),
            ToR::Sum => self.set(r, sum),
            ToR::S => self.merge_into(r, &[s], ZERO),
            ToR::ROrSOrSum => self.merge_into(r, &[r, s], sum),
            ToR::SOrSum => self.merge_into(r, &[s], sum),
            ToR::ROrS => self.merge_into(r, &[r, s], ZERO),
            ToR::ROrSum => self.merge_into(r, &[r], sum),
        }
        if micro.sum_to_r_minus_1() {
            self.set(Cell::R((i + TICKS - 1) % TICKS), sum);
        }
        if micro.sum_to_r_minus_2() {
            self.set(Cell::R((i + TICKS - 2) % TICKS), sum);
        }
    }

    fn write_stack(&mut self, micro: Microinstruction, i: usize, sum: Value) {
        if micro.to_stack() == ToStack::Keep {
            return;
        }
        let cells = [0, 1, 2].map(|ahead| Cell::St((i + ahead) % TICKS));
        let [p, q, r] = cells.map(|cell| self.get(cell));
        let values = match micro.to_stack() {
            ToStack::Keep => [p, q, r],
            ToStack::Push => [sum, p, q],
            ToStack::Rotate => [q, r, p],
            ToStack::Merge => [[sum, q], [p, r], [p, q]].map(|terms| self.graph.or(terms)),
        };
        for (cell, value) in cells.into_iter().zip(values) {
            self.set(cell, value);
        }
    }
}
