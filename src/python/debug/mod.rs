//! What the compiler remembers about its output, and a running program as it is read through that. The Game panel, the
//! debugger and `--console` know a Python program only from here.

mod dialogue;
mod heap;
mod info;
mod reader;
mod saved;
mod values;

pub use dialogue::{Delivery, Dialogue, Remark, Turn};
pub use heap::{BLOCKS, GLOBALS, HANDLE_SCALE, HEAP, LONGEST_LINE};
pub use info::{DebugInfo, ObjectInfo, Origin, STACK_LEVELS, SourceFile, StopInfo, StopKind};
pub(super) use info::{Home, ListInfo, Location};
pub use reader::Reader;
pub use values::Value;
