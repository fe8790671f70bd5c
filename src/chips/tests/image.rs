//! Which bytes pass for the ROM.

use super::real_image;
use crate::chips::rom::{Rom, RomError};

#[test]
fn an_image_of_the_wrong_size_is_refused() {
    for size in [0, Rom::BYTES - 1, Rom::BYTES + 1] {
        assert_eq!(Rom::new(&vec![0; size]).unwrap_err(), RomError::WrongSize(size));
    }
    assert_eq!(RomError::WrongSize(5).to_string(), "it has 5 bytes, and the ROM has 7344");
}

#[test]
fn another_image_is_refused_with_both_checksums() {
    let error = Rom::new(&[0; Rom::BYTES]).unwrap_err();
    assert_eq!(
        error,
        RomError::WrongChecksum("2d3964709a35a2292d7001f5617a8868eb8539248a48d5d0a4854070746eab41".to_owned())
    );
    assert!(error.to_string().contains(Rom::SHA256));
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn one_changed_bit_is_enough_to_refuse_the_real_image() {
    let mut image = real_image();
    assert_eq!(Rom::new(&image).unwrap().sha256(), Rom::SHA256);
    image[Rom::BYTES - 1] ^= 0x80;
    assert!(matches!(Rom::new(&image), Err(RomError::WrongChecksum(_))));
}
