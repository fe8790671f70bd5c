//! System Sound Services, which every macOS has. They play only files.

#![expect(unsafe_code, reason = "no safe call plays a sound")]

use std::collections::HashMap;
use std::ffi::c_void;
use std::os::unix::ffi::OsStrExt;
use std::sync::mpsc::Receiver;
use std::{env, ptr};

use crate::platform::clip::Clip;

#[link(name = "CoreFoundation", kind = "framework")]
unsafe extern "C" {
    fn CFURLCreateFromFileSystemRepresentation(
        allocator: *const c_void,
        path: *const u8,
        length: isize,
        is_folder: u8,
    ) -> *const c_void;
    fn CFRelease(object: *const c_void);
}

#[link(name = "AudioToolbox", kind = "framework")]
unsafe extern "C" {
    fn AudioServicesCreateSystemSoundID(file: *const c_void, sound: *mut u32) -> i32;
    safe fn AudioServicesPlaySystemSound(sound: u32);
}

pub fn serve(clips: &Receiver<&'static Clip>) {
    let mut sounds = HashMap::new();
    for clip in clips {
        if let Some(sound) = *sounds.entry(ptr::from_ref(clip)).or_insert_with(|| register(clip)) {
            AudioServicesPlaySystemSound(sound);
        }
    }
}

/// The temporary folder is the user's own, and the file's name is the same in every run.
fn register(clip: &Clip) -> Option<u32> {
    let path = env::temp_dir().join(format!("mk61-{}.wav", clip.samples.len()));
    std::fs::write(&path, clip.to_wav()).ok()?;
    let (path, mut sound) = (path.as_os_str().as_bytes(), 0);
    // SAFETY: the path is given with its length, and the URL is released once, after its last use.
    unsafe {
        let url = CFURLCreateFromFileSystemRepresentation(ptr::null(), path.as_ptr(), path.len() as isize, 0);
        if url.is_null() {
            return None;
        }
        let status = AudioServicesCreateSystemSoundID(url, &raw mut sound);
        CFRelease(url);
        (status == 0).then_some(sound)
    }
}
