//! ALSA, which also reaches PulseAudio and PipeWire. It is loaded when first needed, so a build does not need it.

#![expect(unsafe_code, reason = "a C library that may be missing is called by name")]

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::ptr;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use libloading::{Error, Library};

use crate::platform::clip::Clip;

/// Then the device is let go, so that the sound card may sleep.
const HELD_FOR: Duration = Duration::from_secs(10);
const LATENCY_MICROSECONDS: c_uint = 30_000;
const PLAYBACK: c_int = 0;
const SIGNED_16_BITS: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const INTERLEAVED: c_int = 3;

type Pcm = *mut c_void;
type OnPcm = unsafe extern "C" fn(Pcm) -> c_int;
type Complaint = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);

pub fn serve(clips: &Receiver<&'static Clip>) {
    _ = serve_with_library(clips);
}

/// With no sound card, ALSA would fill the terminal with these.
extern "C" fn ignore(_: *const c_char, _: c_int, _: *const c_char, _: c_int, _: *const c_char, _: *mut c_void) {}

fn serve_with_library(clips: &Receiver<&'static Clip>) -> Result<(), Error> {
    // SAFETY: the types are those of `alsa/pcm.h` and `alsa/error.h`. A handle is used only between a successful open and
    // its close, and a write is given the length of its buffer.
    unsafe {
        let alsa = Library::new("libasound.so.2")?;
        let open = alsa.get::<unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int>(b"snd_pcm_open")?;
        let set_up = alsa.get::<unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int>(
            b"snd_pcm_set_params",
        )?;
        let write = alsa.get::<unsafe extern "C" fn(Pcm, *const i16, c_ulong) -> c_long>(b"snd_pcm_writei")?;
        let prepare = alsa.get::<OnPcm>(b"snd_pcm_prepare")?;
        let drain = alsa.get::<OnPcm>(b"snd_pcm_drain")?;
        let close = alsa.get::<OnPcm>(b"snd_pcm_close")?;
        if let Ok(on_complaint) = alsa.get::<unsafe extern "C" fn(Complaint) -> *mut c_void>(b"snd_lib_error_set_local")
        {
            on_complaint(ignore);
        }
        for first in clips {
            let mut pcm = ptr::null_mut();
            if open(&raw mut pcm, c"default".as_ptr(), PLAYBACK, 0) < 0 {
                continue;
            }
            let is_set_up = set_up(pcm, SIGNED_16_BITS, INTERLEAVED, 1, Clip::RATE, 1, LATENCY_MICROSECONDS) >= 0;
            let mut next = is_set_up.then_some(first);
            while let Some(Clip { samples }) = next
                && prepare(pcm) >= 0
                && write(pcm, samples.as_ptr(), samples.len() as c_ulong) >= 0
            {
                drain(pcm);
                next = clips.recv_timeout(HELD_FOR).ok();
            }
            close(pcm);
        }
    }
    Ok(())
}
