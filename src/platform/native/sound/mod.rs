//! Plays clips one after another, on a thread that starts with the first.

#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "alsa.rs")]
mod speaker;

use std::sync::LazyLock;
use std::sync::mpsc::{self, SyncSender};
use std::thread;

use crate::platform::clip::Clip;

/// A click that came any later would belong to no key.
const MOST_WAITING: usize = 2;

static QUEUE: LazyLock<SyncSender<&'static Clip>> = LazyLock::new(|| {
    let (queue, clips) = mpsc::sync_channel(MOST_WAITING);
    _ = thread::Builder::new().name("sound".into()).spawn(move || speaker::serve(&clips));
    queue
});

pub fn play(clip: &'static Clip) {
    _ = QUEUE.try_send(clip);
}

/// A desktop has no motor.
pub fn vibrate(_milliseconds: u32) {}
