//! Has the page compile each chip's module in the background, and calls it from then on.
//!
//! # Why it is sound
//!
//! It trusts `encode.rs`, and what [`routine`](crate::chips::turbo::routine) promises. A module's function is put into
//! a new place in the program's own table of functions, which is what a function pointer is an index of, and the
//! browser checks its signature at each call. [`Compiled::run`] holds the chip, the words and the call exclusively,
//! and the first word exists. The look-up tables live as long as the pointers to the functions do.

#![allow(unsafe_code)]

use std::sync::{Arc, OnceLock};

use js_sys::WebAssembly::{self, Table};
use js_sys::{Object, Reflect};
use parking_lot::Mutex;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;

use super::encode::{FUNCTION, MEMORY, ModuleBuilder};
use crate::chips::Word;
use crate::chips::ik13::Ik13;
use crate::chips::microcode::Microcode;
use crate::chips::turbo::interpreter::{Interpreter, Traces};
use crate::chips::turbo::keys::KeyCode;
use crate::chips::turbo::policy::Policy;
use crate::chips::turbo::routine::{Call, Routine, TableMemory, Tables};
use crate::chips::turbo::scheduler::Executor;
use crate::chips::turbo::traffic::Traffic;

type Function = unsafe extern "C" fn(*mut Ik13, *mut Word, *const Word, *mut Call) -> *mut Word;

/// One ROM's modules.
pub struct Jit {
    policy: Policy,
    tables: Box<TableMemory>,
    growth: Mutex<Growth>,
    loaded: Arc<Loaded>,
}

#[derive(Default)]
struct Loaded {
    functions: [OnceLock<Function>; 3],
    failure: OnceLock<String>,
}

/// The module that is being made.
struct Growth {
    chip: usize,
    module: ModuleBuilder,
    tables: Tables,
    /// Since the last routine was added.
    interpreted: usize,
}

impl Jit {
    pub fn new(policy: Policy) -> Self {
        let tables = bytemuck::zeroed_box::<TableMemory>();
        let module = ModuleBuilder::new(tables.as_ptr().expose_provenance());
        let growth = Mutex::new(Growth { chip: 0, module, tables: Tables::default(), interpreted: 0 });
        Self { policy, tables, growth, loaded: Arc::default() }
    }

    /// What runs the code, or why there is to be none.
    pub fn executor<'a>(&'a self, microcode: &'a [Microcode; 3], traces: &'a Traces) -> Result<Compiled<'a>, &'a str> {
        if let Some(reason) = self.loaded.failure.get() {
            return Err(reason);
        }
        let functions = std::array::from_fn(|chip| self.loaded.functions[chip].get().copied());
        Ok(Compiled { jit: self, functions, microcode, traces })
    }

    /// Adds a routine whenever the interpreter has done enough, so that no slice of a run makes many.
    fn note_runs(&self, microcode: &[Microcode; 3], runs: usize) {
        let Growth { chip, module, tables, interpreted } = &mut *self.growth.lock();
        let (Some(microcode), Some(address)) = (microcode.get(*chip), module.next_address()) else { return };
        *interpreted += runs;
        if self.policy.hot.is_none() || *interpreted < self.policy.spacing as usize {
            return;
        }
        *interpreted = 0;
        module.add(&Routine::describe(microcode, *chip, address, tables));
        if module.next_address().is_none() {
            let whole = std::mem::replace(module, ModuleBuilder::new(self.tables.as_ptr().expose_provenance()));
            match tables.write(&self.tables) {
                Ok(()) => self.load(*chip, whole.finish()),
                Err(reason) => _ = self.loaded.failure.set(reason),
            }
            *chip += 1;
        }
    }

    fn load(&self, chip: usize, module: Vec<u8>) {
        let loaded = Arc::clone(&self.loaded);
        wasm_bindgen_futures::spawn_local(async move {
            match instantiate(&module).await {
                Ok(function) => _ = loaded.functions[chip].set(function),
                Err(error) => _ = loaded.failure.set(format!("the browser compiles no WebAssembly ({error:?})")),
            }
        });
    }
}

async fn instantiate(module: &[u8]) -> Result<Function, JsValue> {
    let (imports, ours) = (Object::new(), Object::new());
    Reflect::set(&ours, &MEMORY.1.into(), &wasm_bindgen::memory())?;
    Reflect::set(&imports, &MEMORY.0.into(), &ours)?;
    let made = JsFuture::from(WebAssembly::instantiate_buffer(module, &imports)).await?;
    let function =
        ["instance", "exports", FUNCTION].iter().try_fold(made, |at, &name| Reflect::get(&at, &name.into()))?;
    let table: Table = wasm_bindgen::function_table().dyn_into()?;
    let index = table.grow(1)?;
    table.set(index, &function.dyn_into()?)?;
    // SAFETY: see the top of this file.
    Ok(unsafe { std::mem::transmute::<*const (), Function>(std::ptr::with_exposed_provenance(index as usize)) })
}

/// Runs a chip's module once there is one, and interprets until then.
pub struct Compiled<'a> {
    jit: &'a Jit,
    functions: [Option<Function>; 3],
    microcode: &'a [Microcode; 3],
    traces: &'a Traces,
}

impl Compiled<'_> {
    #[inline(never)]
    fn interpret(&self, number: usize, chip: &mut Ik13, words: &mut [Word], key: KeyCode) -> (usize, Traffic) {
        let (done, traffic) = Interpreter::new(self.microcode, self.traces).run(number, chip, words, key);
        self.jit.note_runs(self.microcode, done);
        (done, traffic)
    }
}

impl Executor for Compiled<'_> {
    #[inline(always)]
    fn run(&mut self, number: usize, chip: &mut Ik13, words: &mut [Word], key: KeyCode) -> (usize, Traffic) {
        match self.functions[number] {
            Some(function) if !words.is_empty() => Call::on(chip, words, key, |chip, first, last, call| {
                // SAFETY: see the top of this file.
                unsafe { function(chip, first, last, call) }
            }),
            _ => self.interpret(number, chip, words, key),
        }
    }
}
