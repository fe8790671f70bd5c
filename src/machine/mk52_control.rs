/// A key or a position of a switch that only the MK-52 has. The MK-61's chips never see these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mk52Control {
    /// The key `A↑`, which takes an address from X.
    Address,
    /// The key `↑↓`, which erases, writes or reads.
    Transfer,
    /// `С` on the switch `С З СЧ`.
    Erase,
    /// `З` on the same.
    Write,
    /// `СЧ` on the same.
    Read,
    /// `Д` on the switch `Д П`: the registers.
    Data,
    /// `П` on the same: the program.
    Program,
    /// The БРП cartridge is switched off, so the EEPROM is read.
    BrpOff,
    /// The cartridge's first bank is read.
    BrpBank1,
    /// Its second bank is read.
    BrpBank2,
}

impl Mk52Control {
    pub(crate) const ALL: [Self; 10] = {
        use Mk52Control::*;
        [Address, Transfer, Erase, Write, Read, Data, Program, BrpOff, BrpBank1, BrpBank2]
    };

    /// As it is printed on the case.
    pub const fn label(self) -> &'static str {
        ["A↑", "↑↓", "С", "З", "СЧ", "Д", "П", "БРП выкл", "БРП 1", "БРП 2"][self as usize]
    }

    /// Its word in a key script, which any keyboard can type.
    pub const fn name(self) -> &'static str {
        ["ADDR", "XFER", "ee-erase", "ee-write", "ee-read", "ee-data", "ee-program", "brp-off", "brp-1", "brp-2"]
            [self as usize]
    }

    /// Whether it is one of the two keys, which take time.
    pub const fn is_key(self) -> bool {
        matches!(self, Self::Address | Self::Transfer)
    }
}
