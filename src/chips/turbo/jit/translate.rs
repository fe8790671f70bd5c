//! Routines as Cranelift's functions.
//!
//! Each takes `(chip, word, last, shared, call)`, and jumps to the next through [`Shared::links`]. The one that leaves
//! returns the word where it has got to. While they run, the command's address is kept in the call and not in `R`.

use std::mem::offset_of;
use std::sync::atomic::AtomicUsize;

use bytemuck::Zeroable;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{AbiParam, Block, Function, InstBuilder, MemFlagsData, Signature, Value};
use cranelift_codegen::isa::{CallConv, TargetIsa};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Variable};

use crate::chips::TICKS;
use crate::chips::microcode::COMMANDS;
use crate::chips::turbo::routine::{
    Base, Call, Condition, Expression, Operand, Place, Routine, Statement, TableMemory,
};

const ACCESS: MemFlagsData = MemFlagsData::new().with_notrap();
const ARGUMENTS: usize = 5;
const WORD_ARGUMENT: usize = 1;

/// What every routine of one ROM reads.
#[derive(Zeroable)]
pub struct Shared {
    /// For each chip and address, where to go on to: the command's routine, or one that returns at once.
    pub links: [[AtomicUsize; COMMANDS]; 3],
    pub tables: TableMemory,
}

/// A function that takes some pointers and returns one.
fn signature(call_conv: CallConv, arguments: usize) -> Signature {
    Signature { params: vec![AbiParam::new(I64); arguments], returns: vec![AbiParam::new(I64)], call_conv }
}

fn routine_signature() -> Signature {
    signature(CallConv::Tail, ARGUMENTS)
}

fn function(
    isa: &dyn TargetIsa,
    signature: Signature,
    body: impl FnOnce(&mut FunctionBuilder<'_>, &[Value]),
) -> Function {
    let mut function = Function::with_name_signature(Default::default(), signature);
    let mut context = FunctionBuilderContext::new();
    let mut builder = FunctionBuilder::new(&mut function, &mut context);
    let entry = builder.create_block();
    builder.append_block_params_for_function_params(entry);
    builder.switch_to_block(entry);
    builder.seal_block(entry);
    let arguments = builder.block_params(entry).to_vec();
    body(&mut builder, &arguments);
    builder.finalize(isa.frontend_config());
    function
}

/// The way in from Rust: an `extern "C"` function that takes a routine's arguments, and then the routine.
pub fn trampoline(isa: &dyn TargetIsa) -> Function {
    function(isa, signature(isa.default_call_conv(), ARGUMENTS + 1), |builder, arguments| {
        let signature = builder.import_signature(routine_signature());
        let run = builder.ins().call_indirect(signature, arguments[ARGUMENTS], &arguments[..ARGUMENTS]);
        let word = builder.inst_results(run)[0];
        builder.ins().return_(&[word]);
    })
}

/// Stands in for a command that Rust has to deal with.
pub fn stop(isa: &dyn TargetIsa) -> Function {
    function(isa, routine_signature(), |builder, arguments| _ = builder.ins().return_(&[arguments[WORD_ARGUMENT]]))
}

pub fn command(isa: &dyn TargetIsa, chip: usize, routine: &Routine) -> Function {
    assert!(chip < 3);
    let links = offset_of!(Shared, links) + chip * COMMANDS * size_of::<usize>();
    function(isa, routine_signature(), |builder, arguments| {
        let [chip, first_word, last, shared, call] = std::array::from_fn(|n| arguments[n]);
        let locals = (0..routine.locals).map(|_| builder.declare_var(I64)).collect();
        let word = builder.declare_var(I64);
        builder.def_var(word, first_word);
        Translator { builder, chip, word, last, shared, call, links, locals }.statements(&routine.statements, None);
    })
}

struct Translator<'a, 'f> {
    builder: &'a mut FunctionBuilder<'f>,
    chip: Value,
    word: Variable,
    last: Value,
    shared: Value,
    call: Value,
    /// Where this chip's are in [`Shared`].
    links: usize,
    locals: Vec<Variable>,
}

impl Translator<'_, '_> {
    /// `after` is where a break leads.
    fn statements(&mut self, statements: &[Statement], after: Option<Block>) {
        for statement in statements {
            match *statement {
                Statement::Set(local, expression) => {
                    let value = self.expression(expression);
                    self.builder.def_var(self.locals[local.0 as usize], value);
                }
                Statement::Store(place, operand) => self.store(place, operand),
                Statement::Block(ref inside) => {
                    let after = self.builder.create_block();
                    self.statements(inside, Some(after));
                    self.enter(after);
                }
                Statement::Loop(ref inside) => {
                    let again = self.builder.create_block();
                    self.builder.ins().jump(again, &[]);
                    self.builder.switch_to_block(again);
                    self.statements(inside, after);
                    self.builder.ins().jump(again, &[]);
                    self.builder.seal_block(again);
                }
                Statement::BreakIf(condition) => self.branch_if(condition, after.expect("a break is inside a block")),
                Statement::Advance(words) => {
                    let word = self.word_after(words);
                    self.builder.def_var(self.word, word);
                }
                Statement::GoTo(address) => self.go_to(address),
                Statement::Leave(address) => {
                    self.store_address(address);
                    self.leave();
                }
            }
        }
    }

    /// For a block that everything has branched to already.
    fn enter(&mut self, block: Block) {
        self.builder.switch_to_block(block);
        self.builder.seal_block(block);
    }

    fn branch_if(&mut self, condition: Condition, to: Block) {
        let holds = match condition {
            Condition::Equal(x, n) => self.compare(IntCC::Equal, x, n),
            Condition::Unequal(x, n) => self.compare(IntCC::NotEqual, x, n),
            Condition::WordsAtMost(0) => {
                let word = self.word_after(0);
                self.builder.ins().icmp(IntCC::UnsignedGreaterThan, word, self.last)
            }
            Condition::WordsAtMost(words) => {
                let furthest = self.word_after(words - 1);
                self.builder.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, furthest, self.last)
            }
        };
        let stay = self.builder.create_block();
        self.builder.ins().brif(holds, to, &[], stay, &[]);
        self.enter(stay);
    }

    fn compare(&mut self, relation: IntCC, x: Operand, n: u8) -> Value {
        let x = self.operand(x);
        self.builder.ins().icmp_imm_u(relation, x, i64::from(n))
    }

    fn word_after(&mut self, words: usize) -> Value {
        let word = self.builder.use_var(self.word);
        if words == 0 { word } else { self.builder.ins().iadd_imm_u(word, (words * TICKS) as i64) }
    }

    fn go_to(&mut self, address: Operand) {
        self.store_address(address);
        let leave = self.builder.create_block();
        self.branch_if(Condition::WordsAtMost(0), leave);

        let arguments = [self.chip, self.word_after(0), self.last, self.shared, self.call];
        let link = match address {
            Operand::Constant(n) => {
                self.builder.ins().iadd_imm_u(self.shared, (self.links + usize::from(n) * size_of::<usize>()) as i64)
            }
            Operand::Local(_) => {
                let address = self.operand(address);
                let index = self.builder.ins().ishl_imm_u(address, i64::from(size_of::<usize>().ilog2()));
                let link = self.builder.ins().iadd(self.shared, index);
                self.builder.ins().iadd_imm_u(link, self.links as i64)
            }
        };
        let routine = self.builder.ins().atomic_load(I64, ACCESS.with_aligned(), link);
        let signature = self.builder.import_signature(routine_signature());
        self.builder.ins().return_call_indirect(signature, routine, &arguments);

        self.enter(leave);
        self.builder.set_cold_block(leave);
        self.leave();
    }

    fn store_address(&mut self, address: Operand) {
        self.store(Place { base: Base::Call, offset: offset_of!(Call, address) }, address);
    }

    fn leave(&mut self) {
        let word = self.word_after(0);
        self.builder.ins().return_(&[word]);
    }

    fn store(&mut self, place: Place, operand: Operand) {
        let byte = match operand {
            // A narrow constant goes into the store instruction itself.
            Operand::Constant(n) => self.builder.ins().iconst(I8, i64::from(n)),
            Operand::Local(_) => {
                let value = self.operand(operand);
                self.builder.ins().ireduce(I8, value)
            }
        };
        let base = self.base(place.base);
        self.builder.ins().store(ACCESS, byte, base, place.offset as i32);
    }

    fn base(&mut self, base: Base) -> Value {
        match base {
            Base::Chip => self.chip,
            Base::Word => self.word_after(0),
            Base::Call => self.call,
        }
    }

    fn operand(&mut self, operand: Operand) -> Value {
        match operand {
            Operand::Local(local) => self.builder.use_var(self.locals[local.0 as usize]),
            Operand::Constant(n) => self.builder.ins().iconst(I64, i64::from(n)),
        }
    }

    fn operands<const N: usize>(&mut self, operands: [Operand; N]) -> [Value; N] {
        operands.map(|operand| self.operand(operand))
    }

    fn expression(&mut self, expression: Expression) -> Value {
        match expression {
            Expression::Copy(x) => self.operand(x),
            Expression::Load(place) => {
                let base = self.base(place.base);
                self.builder.ins().uload8(I64, ACCESS, base, place.offset as i32)
            }
            Expression::Lookup(table, index) => {
                let index = self.operand(index);
                let entry = self.builder.ins().iadd(self.shared, index);
                self.builder.ins().uload8(I64, ACCESS, entry, (offset_of!(Shared, tables) + table) as i32)
            }
            Expression::Add(a, b) => {
                let [a, b] = self.operands([a, b]);
                self.builder.ins().iadd(a, b)
            }
            Expression::Or(a, b) => {
                let [a, b] = self.operands([a, b]);
                self.builder.ins().bor(a, b)
            }
            Expression::Xor(a, b) => {
                let [a, b] = self.operands([a, b]);
                self.builder.ins().bxor(a, b)
            }
            Expression::And(x, mask) => {
                let x = self.operand(x);
                self.builder.ins().band_imm_u(x, i64::from(mask))
            }
            Expression::ShiftRight(x, bits) => {
                let x = self.operand(x);
                self.builder.ins().ushr_imm_u(x, i64::from(bits))
            }
            Expression::Select(condition, yes, no) => {
                let [condition, yes, no] = self.operands([condition, yes, no]);
                self.builder.ins().select(condition, yes, no)
            }
        }
    }
}
