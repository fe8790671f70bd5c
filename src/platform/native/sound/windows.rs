//! `PlaySound`, which every Windows has.

use std::ptr;
use std::sync::mpsc::Receiver;

use windows_sys::Win32::Media::Audio::{PlaySoundW, SND_MEMORY, SND_NODEFAULT};

use crate::platform::clip::Clip;

#[expect(unsafe_code, reason = "no safe call plays a sound")]
pub fn serve(clips: &Receiver<&'static Clip>) {
    for clip in clips {
        let wav = clip.to_wav();
        // SAFETY: it is a whole WAV file, and without `SND_ASYNC` the call has finished with it when it returns.
        unsafe { PlaySoundW(wav.as_ptr().cast(), ptr::null_mut(), SND_MEMORY | SND_NODEFAULT) };
    }
}
