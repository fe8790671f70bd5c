//! What a listing does: its flow, its uses of registers, its formulas, and shorter steps. See `docs/explain.md`.

pub mod edit;
pub mod explain;
mod facts;
mod flashes;
mod flow;
mod instruction;
mod liveness;
mod manual;
pub mod shrink;
mod step_set;
mod subject;
#[cfg(test)]
mod testing;
mod tips;
mod tricks;
mod uses;

pub use flow::Flow;
pub use step_set::StepSet;
pub use subject::{Subject, address};
pub use tips::tip;
pub use uses::Uses;
