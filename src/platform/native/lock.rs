//! A window's number is a locked file, which the system frees however the process ends.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

#[derive(Debug)]
pub struct WindowLock {
    number: usize,
    _file: Option<File>,
}

impl WindowLock {
    /// Takes the lowest free number, from 1. A folder that allows no locks gives every window the first.
    pub fn claim(folder: &Path) -> Self {
        Self::lowest_free(&folder.join("locks")).unwrap_or(Self { number: 1, _file: None })
    }

    fn lowest_free(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let mut number = 1;
        loop {
            let file =
                File::options().create(true).write(true).truncate(false).open(folder.join(number.to_string()))?;
            match file.try_lock() {
                Ok(()) => return Ok(Self { number, _file: Some(file) }),
                Err(TryLockError::WouldBlock) => number += 1,
                Err(TryLockError::Error(error)) => return Err(error),
            }
        }
    }

    pub fn number(&self) -> usize {
        self.number
    }
}
