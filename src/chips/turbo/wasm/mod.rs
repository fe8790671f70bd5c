//! WebAssembly for a browser, where there is no native code: one module for each chip, with all its routines.
//!
//! `encode` makes the modules, and `browser` has the page compile them and calls them.

#[cfg(target_family = "wasm")]
mod browser;
mod encode;
#[cfg(test)]
mod tests;

#[cfg(target_family = "wasm")]
pub use browser::Jit;
