//! The shape of compiled code.
//!
//! A command's routine takes `(chip, word, call, shared, address)`. It does its cycle on the word, steps to the next
//! word, and jumps straight to the next command's routine. At the last word it returns `(word, address)` instead.
//! While routines run, the address lives in a register and not in `R`.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self, AbiParam, BlockArg, Function, InstBuilder, Signature};
use cranelift_codegen::isa::{CallConv, TargetIsa};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};

use super::abi::{Call, Shared, Tables};
use super::effect::Effect;
use super::emit::{ACCESS, Emitter, Pointers};
use super::graph::{Cell, Value};
use crate::chips::TICKS;
use crate::chips::microcode::COMMANDS;

/// The most cells that a waiting loop keeps in registers.
const MAX_CARRIED: usize = 7;

fn signature(call_conv: CallConv, returns: usize) -> Signature {
    Signature { params: vec![AbiParam::new(I64); 5], returns: vec![AbiParam::new(I64); returns], call_conv }
}

fn routine_signature() -> Signature {
    signature(CallConv::Tail, 2)
}

/// Builds a function of five arguments. `body` is given the first four and the last, and hands the builder back.
fn function(
    isa: &dyn TargetIsa,
    signature: Signature,
    body: impl FnOnce(FunctionBuilder<'_>, Pointers, ir::Value, &dyn Fn(FunctionBuilder<'_>)),
) -> Function {
    let mut function = Function::with_name_signature(Default::default(), signature);
    let mut context = FunctionBuilderContext::new();
    let mut builder = FunctionBuilder::new(&mut function, &mut context);
    let entry = builder.create_block();
    builder.append_block_params_for_function_params(entry);
    builder.switch_to_block(entry);
    let [chip, word, call, shared, last] = std::array::from_fn(|n| builder.block_params(entry)[n]);
    body(builder, Pointers { chip, word, call, shared }, last, &|mut builder| {
        builder.seal_all_blocks();
        builder.finalize(isa.frontend_config());
    });
    function
}

/// The way in from Rust: `extern "C" fn(chip, word, call, shared, routine) -> word`.
pub fn doorway(isa: &dyn TargetIsa) -> Function {
    function(isa, signature(isa.default_call_conv(), 1), |mut builder, pointers, routine, finish| {
        let Pointers { chip, word, call, shared } = pointers;
        let offset = offset_of!(Call, address) as i32;
        let address = builder.ins().uload8(I64, ACCESS, call, offset);
        let signature = builder.import_signature(routine_signature());
        let run = builder.ins().call_indirect(signature, routine, &[chip, word, call, shared, address]);
        let [word, address] = std::array::from_fn(|n| builder.inst_results(run)[n]);
        builder.ins().istore8(ACCESS, address, call, offset);
        builder.ins().return_(&[word]);
        finish(builder);
    })
}

/// Stands in for a command that Rust has to deal with.
pub fn stop(isa: &dyn TargetIsa) -> Function {
    function(isa, routine_signature(), |mut builder, pointers, address, finish| {
        builder.ins().return_(&[pointers.word, address]);
        finish(builder);
    })
}

pub fn command(isa: &dyn TargetIsa, effect: &Effect, tables: &mut Tables) -> Function {
    function(isa, routine_signature(), |builder, pointers, _, finish| {
        let emitter = Emitter::new(builder, pointers, &effect.graph, tables);
        let mut routine = Routine { emitter, effect, reads: effect.reads() };
        if let Some(carried) = routine.carried_while_waiting() {
            routine.wait(&carried);
        }
        routine.work();
        routine.go_on();
        finish(routine.emitter.builder);
    })
}

struct Routine<'a> {
    emitter: Emitter<'a>,
    effect: &'a Effect,
    reads: Vec<Cell>,
}

impl Routine<'_> {
    /// If the command can repeat without writing the ring, the few cells that each round passes to the next.
    fn carried_while_waiting(&self) -> Option<Vec<(Cell, Value)>> {
        let Effect { writes, address, .. } = self.effect;
        let carried: Vec<_> = writes.iter().copied().filter(|(cell, _)| self.reads.contains(cell)).collect();
        let waits = carried.len() <= MAX_CARRIED
            && writes.iter().all(|(cell, _)| !matches!(cell, Cell::M(_)))
            && self.effect.successors().contains(address);
        waits.then_some(carried)
    }

    /// Passes over every word on which the command would repeat, short of the last.
    ///
    /// The round that follows overwrites whatever these would write, so they work out only the carried cells.
    fn wait(&mut self, carried: &[(Cell, Value)]) {
        let emitter = &mut self.emitter;
        let [round, repeats, again, done] = std::array::from_fn(|_| emitter.builder.create_block());
        let mut first = vec![BlockArg::from(emitter.pointers.word)];
        first.extend(carried.iter().map(|&(cell, _)| BlockArg::from(emitter.old(cell))));
        emitter.builder.ins().jump(round, &first);

        emitter.builder.switch_to_block(round);
        emitter.pointers.word = emitter.builder.append_block_param(round, I64);
        for &(cell, _) in carried {
            let register = emitter.builder.append_block_param(round, I64);
            emitter.assume(cell, register);
        }
        let before = emitter.known.clone();
        let next = emitter.byte(&self.effect.next);
        let same = emitter.builder.ins().icmp_imm_u(IntCC::Equal, next, i64::from(self.effect.address));
        emitter.builder.ins().brif(same, repeats, &[], done, &[]);

        emitter.builder.switch_to_block(repeats);
        let (word, more) = self.step();
        let emitter = &mut self.emitter;
        emitter.builder.ins().brif(more, again, &[], done, &[]);

        emitter.builder.switch_to_block(again);
        let mut later = vec![BlockArg::from(word)];
        later.extend(carried.iter().map(|&(cell, value)| BlockArg::from(emitter.new_for(cell, value))));
        emitter.builder.ins().jump(round, &later);

        emitter.builder.switch_to_block(done);
        emitter.known = before;
    }

    fn work(&mut self) {
        let effect = self.effect;
        for (done, &(cell, value)) in effect.writes.iter().enumerate() {
            let register = self.emitter.new_for(cell, value);
            let later = effect.writes[done + 1..].iter().map(|write| write.1).chain(effect.next.iter().copied());
            if self.reads.contains(&cell) && effect.graph.sources(later).contains(&cell) {
                self.emitter.old(cell);
            }
            self.emitter.store(cell, register);
        }
    }

    /// The next word, and whether it is ours to work on.
    fn step(&mut self) -> (ir::Value, ir::Value) {
        let Emitter { builder, pointers, .. } = &mut self.emitter;
        let word = builder.ins().iadd_imm_u(pointers.word, TICKS as i64);
        let end = builder.ins().load(I64, ACCESS, pointers.call, offset_of!(Call, end) as i32);
        (word, builder.ins().icmp(IntCC::UnsignedLessThan, word, end))
    }

    fn go_on(&mut self) {
        let address = self.emitter.byte(&self.effect.next);
        let (word, more) = self.step();
        let Emitter { builder, pointers: Pointers { chip, call, shared, .. }, .. } = &mut self.emitter;
        let [chain, leave] = std::array::from_fn(|_| builder.create_block());
        builder.ins().brif(more, chain, &[], leave, &[]);

        builder.switch_to_block(chain);
        assert!(self.effect.chip < 3);
        let links = offset_of!(Shared, links) + self.effect.chip * COMMANDS * size_of::<usize>();
        let index = builder.ins().ishl_imm_u(address, i64::from(size_of::<usize>().ilog2()));
        let link = builder.ins().iadd(*shared, index);
        let link = builder.ins().iadd_imm_u(link, links as i64);
        let routine = builder.ins().atomic_load(I64, ACCESS.with_aligned(), link);
        let signature = builder.import_signature(routine_signature());
        builder.ins().return_call_indirect(signature, routine, &[*chip, word, *call, *shared, address]);

        builder.switch_to_block(leave);
        builder.set_cold_block(leave);
        builder.ins().return_(&[word, address]);
    }
}
