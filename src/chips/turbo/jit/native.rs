//! Owns the compiled code and calls it.
//!
//! # Why it is sound
//!
//! The argument holds for any ROM image and any bytes in the cells. It trusts Cranelift, `translate.rs`, and what
//! [`routine`](crate::chips::turbo::routine) promises.
//!
//! - **Targets.** The trampoline, the entries and the links are set only here, to code that `translate.rs` built with the
//!   matching signature, after its pages have become executable. Links are indexed by a byte.
//! - **Memory.** [`Native::run`] holds the chip, the words and the call exclusively. The first word exists, because an
//!   empty slice never gets in. Code whose tables do not fit is never installed.
//! - **Threads.** Code and tables are written once, before a releasing store publishes them. Entries and links are
//!   read with acquiring loads.
//! - **Lifetime.** Code is freed only on drop, when no borrow of `self`, and so no call, is left.
//! - **Unwinding.** Code calls nothing but other routines, by jumps, and has no instruction that traps.

#![allow(unsafe_code)]

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::compiler::{ALIGNMENT, Compiler, MemorySource};
use super::translate::{self, Shared};
use crate::chips::Word;
use crate::chips::ik13::Ik13;
use crate::chips::microcode::{COMMANDS, Microcode};
use crate::chips::turbo::keys::KeyCode;
use crate::chips::turbo::routine::{Call, Routine, Tables};
use crate::chips::turbo::traffic::Traffic;

/// A page is sealed once written, so each new routine is installed in a fresh copy of its page, up to this size.
/// With a page each, all routines would fight over the same few lines of the instruction cache.
const PAGE: usize = 4096;

type Trampoline = unsafe extern "C" fn(*mut Ik13, *mut Word, *const Word, *const Shared, *mut Call, usize) -> *mut Word;

/// The compiled commands of one ROM.
pub struct Native {
    trampoline: Trampoline,
    /// Each command's routine, or zero.
    entries: [[AtomicUsize; COMMANDS]; 3],
    shared: Box<Shared>,
    /// `None` only while dropping.
    growth: Mutex<Option<Growth>>,
}

/// What it takes to add a routine.
struct Growth {
    compiler: Compiler,
    tables: Tables,
    page: Vec<u8>,
    on_page: Vec<Placed>,
}

struct Placed {
    chip: usize,
    address: usize,
    linked: bool,
    offset: usize,
}

impl Native {
    pub fn new(memory: MemorySource) -> Result<Self, String> {
        let mut compiler = Compiler::new(memory)?;
        let mut code = compiler.compile(translate::trampoline(&*compiler.isa))?;
        let stop = append(&mut code, &compiler.compile(translate::stop(&*compiler.isa))?);
        let start = compiler.install(&code)?;
        let shared = bytemuck::zeroed_box::<Shared>();
        for link in shared.links.as_flattened() {
            link.store(start + stop, Ordering::Relaxed);
        }
        Ok(Self {
            // SAFETY: `translate::trampoline` has this signature, and its code is at `start`.
            trampoline: unsafe {
                std::mem::transmute::<*const u8, Trampoline>(std::ptr::with_exposed_provenance(start))
            },
            entries: [const { [const { AtomicUsize::new(0) }; COMMANDS] }; 3],
            shared,
            growth: Mutex::new(Some(Growth { compiler, tables: Tables::default(), page: vec![], on_page: vec![] })),
        })
    }

    pub fn add(&self, microcode: &Microcode, chip: usize, address: u8) -> Result<(), String> {
        let mut growth = self.growth.lock().map_err(|_| "the compiler has crashed".to_owned())?;
        let Some(Growth { compiler, tables, page, on_page }) = &mut *growth else { return Ok(()) };
        let routine = Routine::describe(microcode, chip, address, tables);
        tables.write(&self.shared.tables)?;
        let code = compiler.compile(translate::command(&*compiler.isa, chip, &routine))?;

        if page.len().next_multiple_of(ALIGNMENT) + code.len() > PAGE {
            page.clear();
            on_page.clear();
        }
        on_page.push(Placed { chip, address: address.into(), linked: !routine.is_scan, offset: append(page, &code) });
        let start = compiler.install(page)?;
        for &Placed { chip, address, linked, offset } in &*on_page {
            self.entries[chip][address].store(start + offset, Ordering::Release);
            if linked {
                self.shared.links[chip][address].store(start + offset, Ordering::Release);
            }
        }
        Ok(())
    }

    pub fn has(&self, chip: usize, address: u8) -> bool {
        self.entries[chip][usize::from(address)].load(Ordering::Relaxed) != 0
    }

    /// Runs chip `number` on one word after another, until they end or it meets a command that is not linked.
    ///
    /// Gives how many it has done: none if its first command is not compiled.
    #[inline(always)]
    pub fn run(&self, number: usize, chip: &mut Ik13, words: &mut [Word], key: KeyCode) -> (usize, Traffic) {
        let address = chip.command_address();
        let routine = self.entries[number][usize::from(address)].load(Ordering::Acquire);
        if routine == 0 || words.is_empty() {
            return (0, Traffic::NONE);
        }
        Call::on(chip, words, key, |chip, first, last, call| {
            // SAFETY: see the top of this file.
            unsafe { (self.trampoline)(chip, first, last, &*self.shared, call, routine) }
        })
    }
}

/// Gives the offset at which the routine has been put.
fn append(page: &mut Vec<u8>, routine: &[u8]) -> usize {
    let offset = page.len().next_multiple_of(ALIGNMENT);
    page.resize(offset, 0);
    page.extend_from_slice(routine);
    offset
}

impl Drop for Native {
    fn drop(&mut self) {
        if let Some(growth) = self.growth.get_mut().ok().and_then(Option::take) {
            // SAFETY: nothing is running the code, and the only pointers to it go with `self`.
            unsafe { growth.compiler.module.free_memory() }
        }
    }
}
