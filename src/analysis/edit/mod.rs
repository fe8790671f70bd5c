//! Rearranging a listing's steps so that its jumps keep to them.

mod change;
mod faults;
mod patching;
pub(super) mod plan;
pub(super) mod pointers;
mod rearranged;
mod renumbering;
#[cfg(test)]
mod tests;
mod writing;

pub use change::{Change, whole};
pub use faults::all_faults;
pub use patching::rewritten;
pub use rearranged::Rearranged;
pub use renumbering::{Typed, renumbered, starts_with_address};
pub use writing::{is_name, write_listing};
