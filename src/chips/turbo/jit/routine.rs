//! The shape of compiled code.
//!
//! A command's routine takes `(chip, word, shared, call)`. It does its cycle on the word, steps to the next word, and
//! jumps straight to the next command's routine. After the last word it returns the word where it has got to.
//! While routines run, the command address is kept in the call and not in `R`.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self, AbiParam, Block, BlockArg, Function, InstBuilder, Signature};
use cranelift_codegen::isa::{CallConv, TargetIsa};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};

use super::abi::{Call, Shared, Tables};
use super::emit::{ACCESS, Emitter, Known, Pointers};
use crate::chips::TICKS;
use crate::chips::microcode::COMMANDS;
use crate::chips::turbo::effect::Effect;
use crate::chips::turbo::graph::Value;
use crate::chips::turbo::waiting::Waiting;

/// A function that takes some pointers and returns one.
fn signature(call_conv: CallConv, arguments: usize) -> Signature {
    Signature { params: vec![AbiParam::new(I64); arguments], returns: vec![AbiParam::new(I64)], call_conv }
}

fn routine_signature() -> Signature {
    signature(CallConv::Tail, 4)
}

/// Builds a function. `body` is given its first four arguments, and hands the builder back.
fn function(
    isa: &dyn TargetIsa,
    signature: Signature,
    body: impl FnOnce(FunctionBuilder<'_>, Pointers) -> FunctionBuilder<'_>,
) -> Function {
    let mut function = Function::with_name_signature(Default::default(), signature);
    let mut context = FunctionBuilderContext::new();
    let mut builder = FunctionBuilder::new(&mut function, &mut context);
    let entry = builder.create_block();
    builder.append_block_params_for_function_params(entry);
    builder.switch_to_block(entry);
    let [chip, word, shared, call] = std::array::from_fn(|n| builder.block_params(entry)[n]);
    let mut builder = body(builder, Pointers { chip, word, call, shared });
    builder.seal_all_blocks();
    builder.finalize(isa.frontend_config());
    function
}

/// The way in from Rust: an `extern "C"` function that takes a routine's arguments, and then the routine.
pub fn trampoline(isa: &dyn TargetIsa) -> Function {
    function(isa, signature(isa.default_call_conv(), 5), |mut builder, pointers| {
        let entry = builder.current_block().expect("the entry block is open");
        let routine = builder.block_params(entry)[4];
        let signature = builder.import_signature(routine_signature());
        let run = builder.ins().call_indirect(signature, routine, &pointers.arguments());
        let word = builder.inst_results(run)[0];
        builder.ins().return_(&[word]);
        builder
    })
}

/// Stands in for a command that Rust has to deal with.
pub fn stop(isa: &dyn TargetIsa) -> Function {
    function(isa, routine_signature(), |mut builder, pointers| {
        builder.ins().return_(&[pointers.word]);
        builder
    })
}

pub fn command(isa: &dyn TargetIsa, effect: &Effect, tables: &mut Tables) -> Function {
    function(isa, routine_signature(), |builder, pointers| {
        let emitter = Emitter::new(builder, pointers, &effect.graph, tables);
        let mut routine = Routine { emitter, effect };
        if let Some(waiting) = Waiting::of(effect) {
            routine.wait(&waiting);
        }
        routine.work();
        routine.go_on();
        routine.emitter.builder
    })
}

struct Routine<'a, 'f> {
    emitter: Emitter<'a, 'f>,
    effect: &'a Effect,
}

impl Routine<'_, '_> {
    /// Passes over every word on which the command would repeat, short of the last.
    ///
    /// The round that follows overwrites whatever these would write, so they work out only the carried cells.
    fn wait(&mut self, waiting: &Waiting) {
        let mut state = vec![self.emitter.pointers.word];
        state.extend(waiting.carried.iter().map(|&(cell, _)| self.emitter.old(cell)));
        let before = self.emitter.known.clone();
        let [again, done] = [(); 2].map(|()| {
            let block = self.emitter.builder.create_block();
            state.iter().for_each(|_| _ = self.emitter.builder.append_block_param(block, I64));
            block
        });
        let arguments = |state: &[ir::Value]| state.iter().map(|&value| BlockArg::from(value)).collect::<Vec<_>>();

        let changing_rounds = waiting.settles_after.unwrap_or(0);
        for round in 0..=changing_rounds {
            if round == changing_rounds {
                self.emitter.builder.ins().jump(again, &arguments(&state));
                self.emitter.builder.switch_to_block(again);
                state = self.emitter.builder.block_params(again).to_vec();
            }
            self.resume(waiting, &before, &state);
            let leaves = self.emitter.differs(&self.effect.next, self.effect.address);
            self.leave_if(leaves, done, &arguments(&state));
            let at_last = self.at_last_word();
            self.leave_if(at_last, done, &arguments(&state));
            if round < changing_rounds || waiting.settles_after.is_none() {
                for (register, &(cell, value)) in state[1..].iter_mut().zip(&waiting.carried) {
                    *register = self.emitter.new_for(cell, value);
                }
            }
            state[0] = self.next_word();
        }
        self.emitter.builder.ins().jump(again, &arguments(&state));

        self.emitter.builder.switch_to_block(done);
        let state = self.emitter.builder.block_params(done).to_vec();
        self.resume(waiting, &before, &state);
    }

    /// Starts a round from the word and the carried cells in `state`.
    fn resume(&mut self, waiting: &Waiting, before: &Known, state: &[ir::Value]) {
        self.emitter.known.clone_from(before);
        self.emitter.pointers.word = state[0];
        for (&(cell, _), &register) in waiting.carried.iter().zip(&state[1..]) {
            self.emitter.assume(cell, register);
        }
    }

    fn leave_if(&mut self, condition: ir::Value, to: Block, arguments: &[BlockArg]) {
        let stay = self.emitter.builder.create_block();
        self.emitter.builder.ins().brif(condition, to, arguments, stay, &[]);
        self.emitter.builder.switch_to_block(stay);
    }

    fn work(&mut self) {
        let effect = self.effect;
        for (done, &(cell, value)) in effect.writes.iter().enumerate() {
            let still_read = effect.graph.sources(effect.results().skip(done + 1));
            self.emitter.store(cell, value, still_read.contains(&cell));
        }
    }

    fn at_last_word(&mut self) -> ir::Value {
        let Emitter { builder, pointers, .. } = &mut self.emitter;
        let last = builder.ins().load(I64, ACCESS.with_aligned(), pointers.call, offset_of!(Call, last) as i32);
        builder.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, pointers.word, last)
    }

    fn next_word(&mut self) -> ir::Value {
        self.emitter.builder.ins().iadd_imm_u(self.emitter.pointers.word, TICKS as i64)
    }

    fn go_on(&mut self) {
        if let [first, second] = self.effect.successors()[..] {
            let other = self.emitter.builder.create_block();
            let differs = self.emitter.differs(&self.effect.next, first);
            self.leave_if(differs, other, &[]);
            let address = self.emitter.byte(&[Value::constant(first)]);
            self.go_to(address);
            self.emitter.builder.switch_to_block(other);
            let address = self.emitter.byte(&[Value::constant(second)]);
            return self.go_to(address);
        }
        let address = self.emitter.byte(&self.effect.next);
        self.go_to(address);
    }

    fn go_to(&mut self, address: ir::Value) {
        let Pointers { call, shared, .. } = self.emitter.pointers;
        self.emitter.builder.ins().istore8(ACCESS, address, call, offset_of!(Call, address) as i32);
        let leave = self.emitter.builder.create_block();
        let at_last = self.at_last_word();
        self.leave_if(at_last, leave, &[]);

        let arguments = Pointers { word: self.next_word(), ..self.emitter.pointers }.arguments();
        let builder = &mut self.emitter.builder;
        assert!(self.effect.chip < 3);
        let links = offset_of!(Shared, links) + self.effect.chip * COMMANDS * size_of::<usize>();
        let index = builder.ins().ishl_imm_u(address, i64::from(size_of::<usize>().ilog2()));
        let link = builder.ins().iadd(shared, index);
        let link = builder.ins().iadd_imm_u(link, links as i64);
        let routine = builder.ins().atomic_load(I64, ACCESS.with_aligned(), link);
        let signature = builder.import_signature(routine_signature());
        builder.ins().return_call_indirect(signature, routine, &arguments);

        builder.switch_to_block(leave);
        builder.set_cold_block(leave);
        let word = self.next_word();
        self.emitter.builder.ins().return_(&[word]);
    }
}
