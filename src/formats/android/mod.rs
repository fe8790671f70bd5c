//! The files of the Android app: snapshots of its chips, and zip packages of a snapshot and its description.

mod java;
pub mod snapshot;
#[cfg(test)]
pub mod tests;
