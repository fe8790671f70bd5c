//! The image that holds all three chips' microcode.

use std::fmt;
use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::microcode::Microcode;
use super::turbo::{Policy, Turbo};

/// The microcode of ИК1302, ИК1303 and ИК1306. Clones share it, and the native code that is made from it.
#[derive(Clone)]
pub struct Rom {
    sha256: Arc<str>,
    turbo: Turbo,
}

/// Why some bytes are not the MK-61's ROM.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RomError {
    /// The image is cut short or too long.
    #[error("it has {0} bytes, and the ROM has {size}", size = Rom::BYTES)]
    WrongSize(usize),
    /// The image has been altered, or is another machine's.
    #[error("its SHA-256 is {0}, and the ROM's is {sha256}", sha256 = Rom::SHA256)]
    WrongChecksum(String),
}

impl Rom {
    /// The size of an image.
    pub const BYTES: usize = 3 * Microcode::BYTES;
    /// The SHA-256 of the MK-61's image.
    pub const SHA256: &str = "24e5e663c7766548302c63f9731c03b541afce968776c8331dd5adac0db9bf9b";

    /// Accepts the MK-61's image and no other.
    pub fn new(image: &[u8]) -> Result<Self, RomError> {
        let image = image.try_into().map_err(|_| RomError::WrongSize(image.len()))?;
        let rom = Self::unverified(image);
        if rom.sha256() == Self::SHA256 { Ok(rom) } else { Err(RomError::WrongChecksum(rom.sha256().to_owned())) }
    }

    /// Takes any bytes as microcode.
    pub(crate) fn unverified(image: &[u8; Self::BYTES]) -> Self {
        Self::with_policy(image, Policy::USUAL)
    }

    pub(super) fn with_policy(image: &[u8; Self::BYTES], policy: Policy) -> Self {
        let chips = image.as_chunks::<{ Microcode::BYTES }>().0;
        let sha256: String = Sha256::digest(image).iter().map(|byte| format!("{byte:02x}")).collect();
        let microcode = std::array::from_fn(|chip| Microcode::from_bytes(&chips[chip]));
        Self { sha256: sha256.into(), turbo: Turbo::new(microcode, policy) }
    }

    /// The same microcode, never compiled to native code. For benchmarks.
    #[doc(hidden)]
    pub fn interpreted(&self) -> Self {
        let turbo = Turbo::new(self.microcode().clone(), Policy { hot: None, ..Policy::USUAL });
        Self { sha256: self.sha256.clone(), turbo }
    }

    /// This image's SHA-256, in lower-case hex.
    pub fn sha256(&self) -> &str {
        &self.sha256
    }

    pub(crate) fn microcode(&self) -> &[Microcode; 3] {
        self.turbo.microcode()
    }

    pub(crate) fn turbo(&self) -> &Turbo {
        &self.turbo
    }
}

impl fmt::Debug for Rom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rom").field(&self.sha256()).finish()
    }
}
