//! Gives each variable a register, or else a word of the cartridge. Variables that are never needed at once may share.
//!
//! ```text
//! t = a % b;  a = b;  b = t        t: R6,  a: R4,  b: R5
//! i = counter                      both in R0, so the copy is no step
//! ```

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::code::{COUNTDOWNS, POINTER, Registers, counting_registers};
use crate::python::debug::Location;
use crate::python::flow::{Calls, Liveness};
use crate::python::ir::{Action, Exit, Expr, Function, Program, Target, Unary, Var};
use crate::python::live::Live;
use crate::python::options::{Optimisation, Options};

/// R0–R3 are wanted for counting, and R7–Re for jump addresses, so the three between them go first.
const PREFERRED: [usize; 15] = [4, 5, 6, 3, 2, 1, 0, 7, 8, 9, 10, 11, 12, 13, 14];
/// The object tier counts upwards too, in R4–R6.
const PREFERRED_FOR_OBJECTS: [usize; 15] = [7, 8, 9, 10, 11, 12, 13, 14, 3, 2, 6, 1, 5, 0, 4];
/// In a cartridge, how many registers the functions give up to the busiest globals.
const MOST_GLOBAL_REGISTERS: usize = 5;
const RETURN_STACK: usize = 5;

pub struct Homes {
    locations: BTreeMap<Var, Location>,
    /// For each block of one word, a variable that lives there. These blocks follow the lists.
    pub words: Vec<Var>,
    /// Held by lists and shared variables for the whole run.
    pub reserved: Registers,
}

impl Homes {
    pub fn of(&self, var: Var) -> Location {
        self.locations[&var]
    }

    pub fn all(&self) -> impl Iterator<Item = (Var, Location)> {
        self.locations.iter().map(|(&var, &location)| (var, location))
    }

    fn new_word(&mut self, var: Var, program: &Program) -> Location {
        self.words.push(var);
        Location::Word(program.lists.len() + self.words.len() - 1)
    }
}

/// `None` if a plain listing runs out of registers or of return stack.
pub fn allocate(program: &Program, calls: &Calls, target: Target, options: &Options) -> Option<Homes> {
    let mut homes = Homes { locations: BTreeMap::new(), words: Vec::new(), reserved: list_registers(program)? };
    let most_registers = if target == Target::Plain { PREFERRED.len() } else { MOST_GLOBAL_REGISTERS };
    for (rank, var) in shared_by_use(program, calls).into_iter().enumerate() {
        let mut unreserved = PREFERRED.into_iter().filter(|register| homes.reserved >> register & 1 == 0);
        let free = match program.objects {
            Some(_) => unreserved.next_back().filter(|_| program.variables[var.0].is_busy),
            None => unreserved.next().filter(|_| rank < most_registers),
        };
        homes.reserved |= free.map_or(0, |register| 1 << register);
        let location = free.map_or_else(|| homes.new_word(var, program), Location::Register);
        homes.locations.insert(var, location);
    }

    // A cartridge restores a caller's registers. In a plain listing, the caller avoids those of its callees.
    let mut spoilt: Vec<Registers> = vec![0; program.functions.len()];
    let mut depths = vec![0; program.functions.len()];
    for &index in &calls.callees_first {
        let function = &program.functions[index];
        let mut groups = Groups::of(function, program, &spoilt);
        if options.allows(Optimisation::Coalescing) {
            groups.merge_copies();
        }
        let used = groups.place(&mut homes, program);
        if target == Target::Plain {
            spoilt[index] = function.calls().fold(used, |all, (callee, _)| all | spoilt[callee]);
            depths[index] = function.calls().map(|(callee, _)| depths[callee] + 1).max().unwrap_or(0);
            if depths[index] > RETURN_STACK || function.calls().any(|(callee, _)| calls.is_recursive(index, callee)) {
                return None;
            }
        }
    }
    (target == Target::Cartridge || homes.words.is_empty()).then_some(homes)
}

/// With the pointer, if an address has to be worked out.
fn list_registers(program: &Program) -> Option<Registers> {
    let lists = program.lists.iter().enumerate().filter(|(_, list)| list.is_in_registers);
    let Some(count) = lists.map(|(first, list)| first + list.items.len()).max() else { return Some(0) };
    let is_worked_out = |expr: &Expr| matches!(expr, Expr::Item(_, index) if index.constant().is_none());
    let needs_pointer = program.functions.iter().flat_map(|function| &function.blocks).any(|block| {
        let stores = |action: &Action| matches!(action, Action::Store { index, .. } if index.constant().is_none());
        block.operands().any(|operand| operand.count(is_worked_out) > 0)
            || block.statements.iter().any(|statement| stores(&statement.action))
    });
    (count <= POINTER || !needs_pointer).then(|| ((1 << count) - 1) | Registers::from(needs_pointer) << POINTER)
}

/// The busiest first.
fn shared_by_use(program: &Program, calls: &Calls) -> Vec<Var> {
    let mut uses = vec![0.0; program.variables.len()];
    for (function, frequency) in program.functions.iter().zip(calls.frequencies(program)) {
        function.blocks.iter().for_each(|block| block.each_var(|var| uses[var.0] += frequency * block.frequency()));
    }
    let is_needed =
        |&var: &usize| program.variables[var].is_observed || (program.variables[var].is_shared && uses[var] > 0.0);
    let mut shared: Vec<usize> = (0..uses.len()).filter(is_needed).collect();
    shared.sort_by(|&a, &b| uses[b].total_cmp(&uses[a]));
    shared.into_iter().map(Var).collect()
}

/// Variables that will have one home.
#[derive(Default)]
struct Group {
    members: Vec<Var>,
    /// Variables that are needed at the same time as one of these.
    rivals: BTreeSet<Var>,
    forbidden: Registers,
    uses: f64,
    /// The registers in which it could count by itself.
    counters: Range<usize>,
}

#[derive(Default)]
struct Groups {
    /// By their first members.
    groups: BTreeMap<Var, Group>,
    leaders: BTreeMap<Var, Var>,
    /// With how often each is made.
    copies: Vec<(f64, Var, Var)>,
}

impl Groups {
    fn of(function: &Function, program: &Program, spoilt: &[Registers]) -> Self {
        let (mut all, liveness) = (Self::default(), Liveness::of(function, &program.variables));
        let is_local = |var: &Var| !program.variables[var.0].is_shared;
        if let Some(live) = liveness.entries.first() {
            all.set(&function.parameters, live, None);
        }
        for block in &function.blocks {
            block.each_var(|var| {
                if is_local(&var) {
                    all.group(var).uses += block.frequency();
                }
            });
            if let Exit::Countdown { counter, .. } = block.exit {
                all.group(counter).counters = 0..COUNTDOWNS.len();
                all.set(&[counter], &liveness.after_exit(&block.exit), None);
            }
            liveness.walk_back(block, |position, live| {
                let action = &block.statements[position].action;
                match *action {
                    Action::Assign(var, _) if !is_local(&var) => {}
                    Action::Assign(var, Expr::Var(source)) if is_local(&source) => {
                        all.copies.push((block.frequency(), var, source));
                        all.set(&[var], live, Some(source));
                    }
                    _ => all.set(action.results(), live, None),
                }
                if let Action::Assign(var, Expr::Unary(operation @ (Unary::Following | Unary::Preceding), _)) = *action
                    && is_local(&var)
                {
                    all.group(var).counters = counting_registers(operation);
                }
                if let Action::Call { function, results, .. } = action {
                    live.vars()
                        .iter()
                        .filter(|var| !results.contains(var))
                        .for_each(|&var| all.group(var).forbidden |= spoilt[*function]);
                }
            });
        }
        all
    }

    fn group(&mut self, var: Var) -> &mut Group {
        let leader = *self.leaders.entry(var).or_insert(var);
        self.groups.entry(leader).or_insert_with(|| Group { members: vec![var], ..Group::default() })
    }

    /// Notes that setting these must spoil neither each other nor what is live, but for what they are a copy of.
    fn set(&mut self, vars: &[Var], live: &Live, source: Option<Var>) {
        for &var in vars {
            self.group(var);
            for &other in live.vars().iter().chain(vars).filter(|&&other| other != var && Some(other) != source) {
                self.group(var).rivals.insert(other);
                self.group(other).rivals.insert(var);
            }
        }
    }

    fn merge_copies(&mut self) {
        self.copies.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, a, b) in std::mem::take(&mut self.copies) {
            let mut pair = [a, b].map(|var| self.leaders[&var]);
            pair.sort_by_key(|leader| self.groups[leader].members.len());
            let [small, large] = pair;
            if small == large || self.groups[&small].members.iter().any(|var| self.groups[&large].rivals.contains(var))
            {
                continue;
            }
            let Group { members, rivals, forbidden, uses, counters } = self.groups.remove(&small).unwrap_or_default();
            self.leaders.extend(members.iter().map(|&var| (var, large)));
            let group = self.group(large);
            group.members.extend(members);
            group.rivals.extend(rivals);
            group.forbidden |= forbidden;
            group.uses += uses;
            if !counters.is_empty() {
                group.counters = counters;
            }
        }
    }

    /// The busiest groups choose first. Gives the registers that were chosen.
    fn place(self, homes: &mut Homes, program: &Program) -> Registers {
        let mut groups: Vec<Group> = self.groups.into_values().collect();
        let priority = |group: &Group| if group.counters.is_empty() { group.uses } else { 4.0 * group.uses };
        groups.sort_by(|a, b| priority(b).total_cmp(&priority(a)));
        let preferred = if program.objects.is_some() { PREFERRED_FOR_OBJECTS } else { PREFERRED };
        let (mut used, mut words) = (0, Vec::new());
        for group in groups {
            let taken: Vec<Location> =
                group.rivals.iter().filter_map(|rival| homes.locations.get(rival)).copied().collect();
            let registers = group.counters.chain(preferred);
            let registers = registers.filter(|register| (homes.reserved | group.forbidden) >> register & 1 == 0);
            let free =
                registers.map(Location::Register).chain(words.iter().copied()).find(|home| !taken.contains(home));
            let home = free.unwrap_or_else(|| {
                words.push(homes.new_word(group.members[0], program));
                words[words.len() - 1]
            });
            if let Location::Register(register) = home {
                used |= 1 << register;
            }
            homes.locations.extend(group.members.iter().map(|&var| (var, home)));
        }
        used
    }
}
