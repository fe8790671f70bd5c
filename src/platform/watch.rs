//! Notices when another program changes a file.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::files::{self, Info};
use super::system::Repeating;

const BETWEEN_LOOKS: Duration = Duration::from_secs(1);

/// Looks in the background, since drawing frames just to look at a file would keep an idle window busy.
pub struct Watch {
    path: PathBuf,
    /// The file as [`Self::changed`] last saw it.
    seen: Option<Option<Info>>,
    _looking: Repeating,
}

impl Watch {
    /// Calls `wake` after each change, until the watch is dropped.
    pub fn start(path: &Path, wake: impl Fn() + Send + 'static) -> Self {
        let watched = path.to_owned();
        let mut last = files::info(path);
        let look = move || {
            let info = files::info(&watched);
            if info != last {
                last = info;
                wake();
            }
            Some(BETWEEN_LOOKS)
        };
        Self { path: path.to_owned(), seen: None, _looking: Repeating::start("file watch", look) }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// True at the first call, and then whenever the file has changed since the last.
    pub fn changed(&mut self) -> bool {
        let info = files::info(&self.path);
        self.seen.replace(info) != Some(info)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_wakes_the_caller_and_is_told_once() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        let (wake, woken) = std::sync::mpsc::channel();
        let mut watch = Watch::start(&path, move || _ = wake.send(()));
        assert_eq!([watch.changed(), watch.changed()], [true, false]);
        files::write_atomically(&path, b"new").unwrap();
        woken.recv_timeout(Duration::from_secs(60)).unwrap();
        assert_eq!([watch.changed(), watch.changed()], [true, false]);
    }
}
