//! Chooses the instructions for each statement. A block starts with what every way into it leaves in the stack.
//!
//! ```text
//! r = r * i              П→x 0  ×  x→П 4        r is in X already
//! if r < 100 …           1 0 0  −  F x<0
//! assert n > 0           П→x 5  F lg            in a plain listing
//! ```

use std::collections::BTreeSet;

use super::code::{self, COUNTDOWNS, Chunk, End, Op, POINTER, Step};
use super::context::Context;
use super::emit::Emitter;
use super::stack::Stack;
use super::terms::{Address, Term, Terms};
use super::weaving;
use crate::calculator::watch::Check;
use crate::machine::Text;
use crate::python::debug::{Location, StopInfo, StopKind};
use crate::python::flow::Liveness;
use crate::python::ir::{Action, Binary, Block, Exit, Expr, Relation, STACK_LEVELS, Statement, Target, Var};
use crate::python::live::Live;
use crate::python::options::Optimisation;
use crate::python::printing::{Part, Style};

/// More assignments than this in one statement are woven a few at a time.
const MOST_WOVEN: usize = 8;

/// A chunk for each block of each function, in order.
pub fn select(context: &Context) -> Vec<Chunk> {
    let functions = &context.program.functions;
    let firsts: Vec<usize> = functions
        .iter()
        .scan(0, |next, function| Some(std::mem::replace(next, *next + function.blocks.len())))
        .collect();
    (0..functions.len()).flat_map(|function| select_function(context, function, &firsts)).collect()
}

fn select_function(context: &Context, index: usize, firsts: &[usize]) -> Vec<Chunk> {
    let function = &context.program.functions[index];
    let (liveness, predecessors) = (Liveness::of(function, &context.program.variables), function.predecessors());
    let unreached = Chunk { function: index, ..Chunk::default() };
    let mut chunks = vec![unreached; function.blocks.len()];
    let mut entries: Vec<Option<Stack>> = vec![None; function.blocks.len()];
    let mut waiting: BTreeSet<usize> = (0..function.blocks.len().min(1)).collect();
    while let Some(at) = waiting.pop_first() {
        let block = &function.blocks[at];
        let (stack, frequency) = (entries[at].clone().unwrap_or_default(), block.frequency());
        let origin = block.statements.first().map_or(block.origin, |statement| statement.origin);
        let (steps, checks) = (Vec::new(), Vec::new());
        let out = Emitter { context, stack, steps, function: index, origin, locals: None, checks, frequency };
        let mut selector = Selector { out, firsts };
        if at == 0 {
            selector.out.receive(&function.parameters);
        }
        // The second half of `a and b` starts no statement, but a loop's next round does.
        let goes_on =
            at > 0 && predecessors[at].iter().all(|&from| from < at && function.blocks[from].origin == origin);
        let end = selector.block(block, &liveness, goes_on);
        let Emitter { steps, stack, locals, .. } = selector.out;
        let Block { origin, is_rare, .. } = *block;
        chunks[at] = Chunk { steps, end, function: index, is_rare, origin, locals, frequency, follows: None };
        // A cartridge's end leads back to its start, where nothing is known anyway.
        for next in
            end.successors().into_iter().map(|chunk| chunk.saturating_sub(firsts[index])).filter(|&next| next > 0)
        {
            let is_new = entries[next].is_none();
            if entries[next].get_or_insert_with(|| stack.clone()).meet(&stack) || is_new {
                waiting.insert(next);
            }
        }
    }
    chunks
}

struct Selector<'a> {
    out: Emitter<'a>,
    /// Each function's first chunk.
    firsts: &'a [usize],
}

impl Selector<'_> {
    fn block(&mut self, block: &Block, liveness: &Liveness, goes_on: bool) -> End {
        // What is live before each statement, and before the exit.
        let mut lives = Vec::new();
        let first = liveness.walk_back(block, |_, live| lives.push(live.clone()));
        lives.push(first);
        lives.reverse();
        let mut last_origin = goes_on.then_some(self.out.origin);
        let mut position = 0;
        while let Some(statement) = block.statements.get(position) {
            self.start(statement.origin, &mut last_origin, &lives[position]);
            if let Some((count, runs)) = self.woven(&block.statements[position..]) {
                runs.iter().for_each(|run| self.out.terms(run));
                position += count;
                continue;
            }
            position += 1;
            let is_last = position == block.statements.len() && matches!(block.exit, Exit::End);
            self.action(&statement.action, &lives[position], is_last);
        }
        self.start(block.origin, &mut last_origin, &lives[block.statements.len()]);
        self.exit(&block.exit)
    }

    /// How many of the first statements are shorter woven together, and their terms then.
    ///
    /// They are of one line, so that the debugger never sees a variable change early.
    fn woven(&self, statements: &[Statement]) -> Option<(usize, Vec<Vec<Term>>)> {
        let context @ Context { homes, target, options, .. } = self.out.context;
        if *target != Target::Plain || !options.is_current() || !options.allows(Optimisation::StackReuse) {
            return None;
        }
        let blank = Stack::default();
        let (mut assignments, mut runs) = (Vec::new(), Vec::new());
        for statement in statements.iter().take(MOST_WOVEN).take_while(|each| each.origin == self.out.origin) {
            let Action::Assign(var, value) = &statement.action else { break };
            let (mut terms, home) = (Terms::new(context, &blank), homes.of(*var));
            terms.expr(value, STACK_LEVELS);
            if !terms.list.iter().all(weaving::is_plain) {
                break;
            }
            assignments.push((*var, value));
            runs.extend((terms.list != [Term::Push(home)]).then(|| [terms.list, vec![Term::Store(home)]].concat()));
        }
        if runs.len() < 2 {
            return None;
        }
        let runs = weaving::weave(runs);
        let together = self.cells_of(&|trial| runs.iter().for_each(|run| trial.out.terms(run)));
        let apart = self.cells_of(&|trial| assignments.iter().for_each(|&(var, value)| trial.assign(var, value)));
        (together < apart).then_some((assignments.len(), runs))
    }

    /// How many cells something would take from here.
    fn cells_of(&self, emit: &dyn Fn(&mut Selector)) -> usize {
        let (stack, steps, checks) = (self.out.stack.clone(), Vec::new(), Vec::new());
        let mut trial = Selector { out: Emitter { stack, steps, checks, locals: None, ..self.out }, ..*self };
        emit(&mut trial);
        trial.out.steps.iter().map(Step::cells).sum()
    }

    fn start(&mut self, origin: usize, last_origin: &mut Option<usize>, live: &Live) {
        self.out.origin = origin;
        if last_origin.replace(origin) != Some(origin) {
            let Context { program, homes, .. } = self.out.context;
            let named = live.vars().iter().filter(|var| !program.variables[var.0].name.is_empty());
            // The store of a value that is in the stack may turn out to be needless.
            let locate = |&var: &Var| (var, self.out.stack.find(homes.of(var)).map_or(homes.of(var), Location::Stack));
            self.out.locals = Some(named.map(locate).collect());
        }
    }

    fn terms(&self, add: impl FnOnce(&mut Terms)) -> Vec<Term> {
        let mut terms = Terms::new(self.out.context, &self.out.stack);
        add(&mut terms);
        terms.list
    }

    fn evaluate(&mut self, operands: &[Expr]) {
        let terms = self.terms(|terms| terms.operands(operands));
        self.out.terms(&terms);
    }

    /// Says whether X has yet to be shown. Any stop will do that, and so will a recall.
    fn all_but_showing(&mut self, mut terms: Vec<Term>) -> bool {
        let is_unshown = terms.pop_if(|term| *term == Term::Show).is_some();
        self.out.terms(&terms);
        is_unshown
    }

    fn assign(&mut self, var: Var, value: &Expr) {
        let homes = self.out.context.homes;
        let home = homes.of(var);
        if matches!(value, Expr::Var(source) if homes.of(*source) == home) {
            return;
        }
        if let (Expr::Unary(operation, operand), Location::Register(register)) = (value, home)
            && code::counting_registers(*operation).contains(&register)
            && matches!(**operand, Expr::Var(source) if homes.of(source) == home)
        {
            self.out.stack.forget(home);
            return self.out.apply(Op::Code(code::RECALL_THROUGH + register as u8), 0);
        }
        let is_unshown = self.all_but_showing(self.terms(|terms| terms.expr(value, STACK_LEVELS)));
        self.out.store(home);
        if is_unshown && matches!(home, Location::Register(_)) {
            self.out.stack.forget(home);
        }
    }

    fn action(&mut self, action: &Action, live_after: &Live, is_last: bool) {
        let Context { names, target, .. } = self.out.context;
        match action {
            Action::Assign(var, value) => self.assign(*var, value),
            Action::Store { value, index, .. } if *target == Target::Plain => self.store_in_register(value, index),
            Action::Store { value, list, index } => {
                let mut terms = Terms::new(self.out.context, &self.out.stack);
                terms.expr(value, STACK_LEVELS);
                let Address { text, reads, .. } = terms.address(list, Some(index), STACK_LEVELS - 1);
                self.all_but_showing(terms.list);
                self.out.op(Op::Request { text: format!(".store {text}"), reads });
            }
            Action::Reset(list) => {
                self.out.op(Op::Request { text: format!(".reset {}", names.block(*list)), reads: 0 })
            }
            Action::Call { function, arguments, results } => {
                self.evaluate(arguments);
                let to = self.firsts[*function];
                self.out.op(match target {
                    Target::Plain => Op::Jump { code: code::CALL, to },
                    Target::Cartridge => Op::FarCall { to, keeping: self.keeping(*function, live_after, results) },
                });
                self.out.receive(results);
            }
            Action::Stop { kind, parts, shown, result } => {
                self.all_but_showing(self.terms(|terms| terms.operands(shown)));
                let is_last = is_last && *kind == StopKind::Print;
                let parts = self.watch_stop(*kind, parts);
                self.out.op(Op::Stop(StopInfo { kind: *kind, is_last, parts }));
                self.out.receive(result.filter(|var| live_after.contains(var)).as_slice());
            }
        }
    }

    /// Notes the checks of the stop that comes next. Gives its parts without what only the compiler needs.
    fn watch_stop(&mut self, kind: StopKind, parts: &[Part]) -> Vec<Part> {
        if kind == StopKind::WholeInput && self.out.context.options.is_current() {
            self.out.checks.push(Check::WholeAnswer);
        }
        let mut parts = parts.to_vec();
        for (level, format) in (0..).zip(parts.iter_mut().rev().filter_map(Part::format_mut)) {
            if std::mem::take(&mut format.is_doubtful) {
                let check = if format.style == Style::Character { Check::Character } else { Check::Fraction };
                self.out.checks.push(check(level));
            }
            format.is_decimal = false;
        }
        parts
    }

    fn store_in_register(&mut self, value: &Expr, address: &Expr) {
        if let Some(register) = address.constant() {
            self.all_but_showing(self.terms(|terms| terms.expr(value, STACK_LEVELS)));
            return self.out.op(Op::Code(code::STORE + register as u8));
        }
        // An item in the value would spoil the pointer, so the pointer is set last.
        self.evaluate(&[value.clone(), address.clone()]);
        self.out.op(Op::Code(code::STORE + POINTER as u8));
        self.out.shuffle(code::SWAP);
        self.out.op(Op::Code(code::STORE_THROUGH + POINTER as u8));
    }

    /// What the cartridge must restore after a call.
    fn keeping(&self, callee: usize, live: &Live, results: &[Var]) -> String {
        let Context { program, calls, homes, names, .. } = self.out.context;
        // The collector finds its roots among what is kept.
        let is_recursive = calls.is_recursive(self.out.function, callee) || program.objects.is_some();
        let homes = live.vars().iter().filter(|var| !results.contains(var)).map(|&var| homes.of(var));
        let lists = program.functions[self.out.function].lists.iter().map(|&list| Location::Word(list));
        let spell = |home| match home {
            Location::Register(register) => Some(format!(" r{register:x}")),
            Location::Word(block) if is_recursive => Some(format!(" {}", names.block(block))),
            _ => None,
        };
        let kept: BTreeSet<String> = homes.chain(lists).filter_map(spell).collect();
        if kept.is_empty() { String::new() } else { format!(" keeping{}", kept.into_iter().collect::<String>()) }
    }

    fn exit(&mut self, exit: &Exit) -> End {
        let (first, is_plain) = (self.firsts[self.out.function], self.out.context.target == Target::Plain);
        match exit {
            Exit::Jump(to) => {
                self.out.locals = None;
                End::Jump(first + to)
            }
            Exit::Branch { left, relation, right, yes, no } => self.branch(left, *relation, right, *yes, *no),
            Exit::Countdown { counter, again, done } => {
                End::Test { code: self.count_down(*counter), holds: first + done, fails: first + again }
            }
            Exit::Return(values) => {
                self.evaluate(values);
                self.out.op(if is_plain { Op::Code(code::RETURN) } else { Op::FarReturn });
                End::Gone
            }
            Exit::Fail(why) => {
                self.out.op(Op::Guard(code::ERROR, why.clone()));
                if !is_plain {
                    // The calculator fetches one more step, which must be on this page.
                    self.out.op(Op::Code(code::NOTHING));
                }
                End::Gone
            }
            Exit::End => {
                self.out.locals = None;
                if !matches!(self.out.steps.last(), Some(step) if matches!(&step.op, Op::Stop(stop) if stop.is_last)) {
                    self.out.op(Op::Stop(StopInfo { kind: StopKind::End, is_last: true, parts: Vec::new() }));
                }
                if is_plain { End::Gone } else { End::Jump(0) }
            }
        }
    }

    fn branch(&mut self, left: &Expr, relation: Relation, right: &Expr, yes: usize, no: usize) -> End {
        let first = self.firsts[self.out.function];
        let guard = match (relation, self.failure(yes), self.failure(no)) {
            (Relation::Equal, Some(why), _) => Some((code::RECIPROCAL, why, no)),
            (Relation::Less, Some(why), _) => Some((code::ROOT, why, no)),
            (Relation::Less, _, Some(why)) => Some((code::LG, why, yes)),
            _ => None,
        };
        let (left, right) = if matches!(guard, Some((code::LG, ..))) { (right, left) } else { (left, right) };
        let terms = self.terms(|terms| {
            if right.constant() == Some(0.0) {
                return terms.expr(left, STACK_LEVELS);
            }
            terms.pair(left, right, STACK_LEVELS, relation == Relation::Equal);
            terms.list.push(Term::Apply(Op::Code(code::SUBTRACT), 2));
        });
        self.out.terms(&terms);
        match guard {
            Some((code, (why, origin), next)) => {
                // What fails may be a later line, whose test this one has settled.
                self.out.origin = origin;
                self.out.apply(Op::Guard(code, why), 1);
                End::Jump(first + next)
            }
            None => {
                let code = if relation == Relation::Equal { code::ZERO } else { code::NEGATIVE };
                End::Test { code, holds: first + yes, fails: first + no }
            }
        }
    }

    /// The cause and its origin, if a block only fails and the listing is short of steps.
    fn failure(&self, block: usize) -> Option<(Text, usize)> {
        let block = &self.out.context.program.functions[self.out.function].blocks[block];
        match &block.exit {
            Exit::Fail(why) if block.statements.is_empty() && self.out.context.target == Target::Plain => {
                Some((why.clone(), block.origin))
            }
            _ => None,
        }
    }

    /// Gives the test that holds when the count has run out.
    fn count_down(&mut self, counter: Var) -> u8 {
        let home = self.out.context.homes.of(counter);
        if let Location::Register(register) = home
            && let Some(&code) = COUNTDOWNS.get(register)
        {
            self.out.stack.forget(home);
            return code;
        }
        self.evaluate(&[Expr::Var(counter).binary(Binary::Subtract, Expr::int(1))]);
        self.out.store(home);
        code::ZERO
    }
}
