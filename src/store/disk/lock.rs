//! Keeps two processes from doing the same work at once, where the file system can.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;

use super::{Context, Error};

/// It ends with this value or with the process.
pub(crate) struct Lock {
    _file: File,
    /// Why nobody is kept out after all. Network drives have many ways to say that they have no locks,
    /// and must be usable all the same.
    pub refusal: Option<io::Error>,
}

impl Lock {
    /// None if another process has it.
    pub(super) fn take(path: &Path) -> Result<Option<Self>, Error> {
        let file = open(path)?;
        Ok(match file.try_lock() {
            Err(TryLockError::WouldBlock) => None,
            taken => Some(Self { _file: file, refusal: taken.err().map(io::Error::from) }),
        })
    }

    pub(super) fn wait_for(path: &Path) -> Result<Self, Error> {
        let file = open(path)?;
        Ok(Self { refusal: file.lock().err(), _file: file })
    }
}

fn open(path: &Path) -> Result<File, Error> {
    File::options().create(true).write(true).truncate(false).open(path).context("create", path)
}
