use super::Model;

/// The calculator that the user holds. The MK-52 has the MK-61's chips, so the two are one [`Model`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Device {
    Mk61,
    Mk54,
    Mk52,
}

impl Device {
    pub const fn model(self) -> Model {
        match self {
            Self::Mk61 | Self::Mk52 => Model::Mk61,
            Self::Mk54 => Model::Mk54,
        }
    }

    /// As files and the command line spell it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Mk52 => "mk52",
            other => other.model().name(),
        }
    }
}
