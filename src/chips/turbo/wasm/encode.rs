//! Routines as one WebAssembly function, which needs nothing newer than the language's first version.
//!
//! It takes `(chip, word, last, call)`, and returns the word where it has got to. Its body is a loop round a block for
//! each command, nested so that a command's routine follows the end of its block:
//!
//! ```text
//! block $leave  loop $dispatch  block $FF … block $01  block $00
//!     br_table on the address
//! end  routine 00  end  routine 01 … end  routine FF  end  end
//! ```

use std::mem::offset_of;

use wasm_encoder::{
    BlockType, CodeSection, ExportKind, ExportSection, Function, FunctionSection, ImportSection, InstructionSink,
    MemArg, MemArgTarget, MemoryType, Module, TypeSection, ValType,
};

use crate::chips::TICKS;
use crate::chips::microcode::COMMANDS;
use crate::chips::turbo::routine::{Base, Call, Condition, Expression, Operand, Place, Routine, Statement};

/// The names of the memory that a module imports, and of the function that it exports.
pub const MEMORY: (&str, &str) = ("mk61", "memory");
pub const FUNCTION: &str = "run";

const CHIP: u32 = 0;
const WORD: u32 = 1;
const LAST: u32 = 2;
const CALL: u32 = 3;
const ARGUMENTS: u32 = 4;
const ADDRESS: u32 = ARGUMENTS;
const FIRST_WORD: u32 = ADDRESS + 1;
/// All routines share these.
const FIRST_LOCAL: u32 = FIRST_WORD + 1;

/// One chip's module, a routine at a time in the order of their addresses.
pub struct ModuleBuilder {
    /// Where the look-up tables are in memory.
    tables: usize,
    routines: usize,
    code: Vec<u8>,
    locals: u32,
}

impl ModuleBuilder {
    pub const fn new(tables: usize) -> Self {
        Self { tables, routines: 0, code: Vec::new(), locals: 0 }
    }

    /// `None` once it has them all.
    pub fn next_address(&self) -> Option<u8> {
        self.routines.try_into().ok()
    }

    pub fn add(&mut self, routine: &Routine) {
        let address = self.next_address().expect("the module has room").into();
        let mut code = InstructionSink::new(&mut self.code);
        code.end();
        let mut encoder = Encoder { code, tables: self.tables, address, depth: 0 };
        if routine.is_scan {
            let leave = encoder.leave();
            encoder.code.local_get(WORD).local_get(FIRST_WORD).i32_ne().br_if(leave);
        }
        encoder.statements(&routine.statements, 0);
        self.locals = self.locals.max(routine.locals);
        self.routines += 1;
    }

    pub fn finish(&self) -> Vec<u8> {
        assert_eq!(self.routines, COMMANDS);
        let mut types = TypeSection::new();
        types.ty().function([ValType::I32; ARGUMENTS as usize], [ValType::I32]);
        let any_memory = MemoryType { minimum: 0, maximum: None, memory64: false, shared: false, page_size_log2: None };
        let mut module = Module::new();
        module
            .section(&types)
            .section(ImportSection::new().import(MEMORY.0, MEMORY.1, any_memory))
            .section(FunctionSection::new().function(0))
            .section(ExportSection::new().export(FUNCTION, ExportKind::Func, 0))
            .section(CodeSection::new().function(&self.function()));
        module.finish()
    }

    fn function(&self) -> Function {
        let address = byte_at(offset_of!(Call, address));
        let mut function = Function::new([(FIRST_LOCAL - ARGUMENTS + self.locals, ValType::I32)]);
        let mut code = function.instructions();
        code.local_get(CALL).i32_load8_u(address).local_set(ADDRESS).local_get(WORD).local_set(FIRST_WORD);
        code.block(BlockType::Empty).loop_(BlockType::Empty);
        for _ in 0..COMMANDS {
            code.block(BlockType::Empty);
        }
        code.local_get(ADDRESS).br_table(0..COMMANDS as u32, COMMANDS as u32 + 1);
        function.raw(self.code.iter().copied());
        function
            .instructions()
            .end()
            .end()
            .local_get(CALL)
            .local_get(ADDRESS)
            .i32_store8(address)
            .local_get(WORD)
            .end();
        function
    }
}

const fn byte_at(offset: usize) -> MemArg {
    MemArg { offset: offset as u64, align: 0, target: MemArgTarget::Memory(0), ordering: None }
}

const fn local_of(base: Base) -> u32 {
    match base {
        Base::Chip => CHIP,
        Base::Word => WORD,
        Base::Call => CALL,
    }
}

struct Encoder<'a> {
    code: InstructionSink<'a>,
    tables: usize,
    address: u32,
    /// How many of the routine's own blocks and loops are open.
    depth: u32,
}

impl Encoder<'_> {
    /// The label that leads to the routine of a later command.
    const fn later(&self, address: u32) -> u32 {
        self.depth + address - self.address - 1
    }

    const fn dispatch(&self) -> u32 {
        self.later(COMMANDS as u32)
    }

    const fn leave(&self) -> u32 {
        self.dispatch() + 1
    }

    /// `block` is the depth just inside the innermost block.
    fn statements(&mut self, statements: &[Statement], block: u32) {
        for statement in statements {
            match *statement {
                Statement::Set(local, expression) => _ = self.expression(expression).local_set(FIRST_LOCAL + local.0),
                Statement::Store(place, operand) => {
                    self.code.local_get(local_of(place.base));
                    self.push([operand]).i32_store8(byte_at(place.offset));
                }
                Statement::Block(ref inside) => {
                    self.code.block(BlockType::Empty);
                    self.nested(inside, self.depth + 1).end();
                }
                Statement::Loop(ref inside) => {
                    self.code.loop_(BlockType::Empty);
                    self.nested(inside, block).br(0).end();
                }
                Statement::BreakIf(condition) => self.branch_if(condition, self.depth - block),
                Statement::Advance(words) => _ = self.word_after(words).local_set(WORD),
                Statement::GoTo(address) => {
                    self.push([address]).local_set(ADDRESS);
                    self.branch_if(Condition::WordsAtMost(0), self.leave());
                    self.code.br(match address {
                        Operand::Constant(next) if u32::from(next) > self.address => self.later(next.into()),
                        _ => self.dispatch(),
                    });
                }
                Statement::Leave(address) => {
                    let leave = self.leave();
                    self.push([address]).local_set(ADDRESS).br(leave);
                }
            }
        }
    }

    fn branch_if(&mut self, condition: Condition, label: u32) {
        match condition {
            Condition::Equal(x, n) => self.push([x, Operand::Constant(n)]).i32_eq(),
            Condition::Unequal(x, n) => self.push([x, Operand::Constant(n)]).i32_ne(),
            Condition::WordsAtMost(words) => self.word_after(words).local_get(LAST).i32_gt_u(),
        }
        .br_if(label);
    }
}

/// These give the code, for more instructions to follow.
impl<'a> Encoder<'a> {
    fn nested(&mut self, statements: &[Statement], block: u32) -> &mut InstructionSink<'a> {
        self.depth += 1;
        self.statements(statements, block);
        self.depth -= 1;
        &mut self.code
    }

    fn word_after(&mut self, words: usize) -> &mut InstructionSink<'a> {
        self.code.local_get(WORD);
        if words > 0 {
            self.code.i32_const((words * TICKS) as i32).i32_add();
        }
        &mut self.code
    }

    fn push<const N: usize>(&mut self, operands: [Operand; N]) -> &mut InstructionSink<'a> {
        for operand in operands {
            match operand {
                Operand::Local(local) => self.code.local_get(FIRST_LOCAL + local.0),
                Operand::Constant(n) => self.code.i32_const(n.into()),
            };
        }
        &mut self.code
    }

    fn expression(&mut self, expression: Expression) -> &mut InstructionSink<'a> {
        let tables = self.tables;
        match expression {
            Expression::Copy(x) => self.push([x]),
            Expression::Load(Place { base, offset }) => {
                self.code.local_get(local_of(base)).i32_load8_u(byte_at(offset))
            }
            Expression::Lookup(table, index) => self.push([index]).i32_load8_u(byte_at(tables + table)),
            Expression::Add(a, b) => self.push([a, b]).i32_add(),
            Expression::Or(a, b) => self.push([a, b]).i32_or(),
            Expression::Xor(a, b) => self.push([a, b]).i32_xor(),
            Expression::And(x, mask) => self.push([x]).i32_const(mask as i32).i32_and(),
            Expression::ShiftRight(x, bits) => self.push([x]).i32_const(bits as i32).i32_shr_u(),
            Expression::Select(condition, yes, no) => self.push([yes, no, condition]).select(),
        }
    }
}
