//! A short sound, as every system's player takes it.

/// One channel.
pub struct Clip {
    pub samples: Vec<i16>,
}

impl Clip {
    /// Samples a second.
    pub const RATE: u32 = 44_100;

    /// As a WAV file.
    #[cfg(any(test, windows, target_os = "macos"))]
    pub fn to_wav(&self) -> Vec<u8> {
        const PCM_IN_ONE_CHANNEL: [u8; 4] = [1, 0, 1, 0];
        const TWO_BYTES_OF_16_BITS: [u8; 4] = [2, 0, 16, 0];
        let size = 2 * self.samples.len() as u32;
        let header = [
            *b"RIFF",
            (36 + size).to_le_bytes(),
            *b"WAVE",
            *b"fmt ",
            16_u32.to_le_bytes(),
            PCM_IN_ONE_CHANNEL,
            Self::RATE.to_le_bytes(),
            (2 * Self::RATE).to_le_bytes(),
            TWO_BYTES_OF_16_BITS,
            *b"data",
            size.to_le_bytes(),
        ];
        header.into_iter().flatten().chain(self.samples.iter().flat_map(|sample| sample.to_le_bytes())).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wav_file_is_what_pythons_wave_module_writes() {
        let written = "52494646 28000000 57415645 666d7420 10000000 01000100 44ac0000 88580100 02001000 64617461 04000000 0100feff";
        assert_eq!(hex::encode(Clip { samples: vec![1, -2] }.to_wav()), written.replace(' ', ""));
    }
}
