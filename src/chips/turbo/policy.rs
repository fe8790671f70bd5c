/// When to spend time on a command, counted in runs that were not native.
#[derive(Clone, Copy, Debug)]
pub struct Policy {
    /// Runs of this command before it is traced.
    pub warm: u32,
    /// Runs of this command before it is compiled, if it ever is. A browser compiles them all, in order.
    pub hot: Option<u32>,
    /// Runs of any command between two compilations. A loop's commands all get hot at once, and this spreads
    /// them out so that no short slice of a run compiles many.
    pub spacing: u32,
}

impl Policy {
    /// Each stage is paid for once the one before has cost about half as much.
    pub const USUAL: Self = Self { warm: 10, hot: Some(800), spacing: 600 };
}
