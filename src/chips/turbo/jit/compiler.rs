//! Cranelift, and the executable memory that its output goes into.

use cranelift_codegen::Context;
use cranelift_codegen::ir::{Function, Signature};
use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_jit::{JITBuilder, JITMemoryProvider, JITModule};
use cranelift_module::{Module, default_libcall_names};

/// Routines start on a boundary of this many bytes.
pub const ALIGNMENT: usize = 32;

const SETTINGS: [(&str, &str); 5] = [
    // The graph has done the optimising, and warm-up is most of a short run.
    ("opt_level", "none"),
    ("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }),
    ("unwind_info", "false"),
    // Tail calls need them.
    ("preserve_frame_pointers", "true"),
    ("is_pic", "false"),
];

/// Where executable memory comes from.
pub type MemorySource = Box<dyn JITMemoryProvider + Send>;

/// Makes machine code for this processor. Errors are sentences for the user.
pub struct Compiler {
    pub isa: OwnedTargetIsa,
    pub module: JITModule,
    context: Context,
}

impl Compiler {
    pub fn new(memory: MemorySource) -> Result<Self, String> {
        let unsupported = |cause: &dyn std::fmt::Display| format!("Cranelift cannot serve this processor ({cause})");
        if !cfg!(target_pointer_width = "64") {
            return Err(unsupported(&"it is not 64-bit"));
        }
        let mut flags = settings::builder();
        for (name, value) in SETTINGS {
            flags.set(name, value).map_err(|error| unsupported(&error))?;
        }
        let isa = cranelift_native::builder().map_err(|error| unsupported(&error))?;
        let isa = isa.finish(settings::Flags::new(flags)).map_err(|error| unsupported(&error))?;
        let mut builder = JITBuilder::with_isa(isa.clone(), default_libcall_names());
        builder.memory_provider(memory);
        Ok(Self { isa, module: JITModule::new(builder), context: Context::new() })
    }

    /// Gives code that refers to nothing outside itself, and so runs wherever it is put.
    pub fn compile(&mut self, function: Function) -> Result<Vec<u8>, String> {
        self.context.clear();
        self.context.func = function;
        let code = self.context.compile(&*self.isa, &mut Default::default());
        let code = code.map_err(|error| format!("Cranelift could not compile a command ({})", error.inner))?;
        if !code.buffer.relocs().is_empty() || code.buffer.alignment as usize > ALIGNMENT {
            return Err("Cranelift made code that cannot be moved".to_owned());
        }
        Ok(code.code_buffer().to_vec())
    }

    /// Copies code into pages of its own, makes them executable and no longer writable, and gives their address.
    pub fn install(&mut self, code: &[u8]) -> Result<usize, String> {
        let refused = |error| format!("the system gave no executable memory ({error})");
        let unused = Signature::new(self.isa.default_call_conv());
        let id = self.module.declare_anonymous_function(&unused).map_err(refused)?;
        self.module.define_function_bytes(id, ALIGNMENT as u64, code, &[]).map_err(refused)?;
        self.module.finalize_definitions().map_err(refused)?;
        Ok(self.module.get_finalized_function(id).expose_provenance())
    }
}
