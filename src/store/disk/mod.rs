//! The output folder on the disk, the working state beside it, and the few file operations that they need.
//!
//! A process may be killed between any two steps here, and the next one puts things right. Every file is closed
//! before it is renamed or removed, as Windows and network drives refuse that otherwise.

mod error;
mod folder;
mod journal;
mod lock;
mod provenance;
mod publish;
mod reuse;
mod shards;
mod theory;
mod workspace;

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::Ledger;
use error::Context;
pub(crate) use error::Error;
pub(crate) use folder::Folder;
pub(crate) use journal::Journal;
pub(crate) use lock::Lock;
pub(crate) use publish::Notice;
pub(crate) use shards::{Shard, ShardFiles};
pub(crate) use workspace::{Locked, Workspace};

const BUFFER: usize = 1 << 16;

/// Turns "not found" into `None`.
fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

/// Opens a plain file. A link could lead out of the folder, and a pipe or a device never end.
pub(super) fn open_plain(path: &Path) -> io::Result<File> {
    if fs::symlink_metadata(path)?.is_file() {
        File::open(path)
    } else {
        Err(io::Error::new(ErrorKind::InvalidData, "it is a link, a folder or a device, not a plain file"))
    }
}

/// Takes what `ledger` wants from a file of records, if there is one.
fn read_records(path: &Path, ledger: &mut Ledger) -> Result<(), Error> {
    ledger.read_file(open_plain(path)).context("read", path)
}

/// What is in `directory`, in order of name; nothing where it doesn't exist.
fn list(directory: &Path) -> Result<Vec<PathBuf>, Error> {
    let entries = if_present(fs::read_dir(directory)).context("read", directory)?;
    let paths: io::Result<Vec<_>> = entries.into_iter().flatten().map(|entry| Ok(entry?.path())).collect();
    let mut paths = paths.context("read", directory)?;
    paths.sort();
    Ok(paths)
}

fn make_directory(directory: &Path) -> Result<(), Error> {
    fs::create_dir_all(directory).context("create", directory)
}

fn remove_directory(directory: &Path) -> Result<(), Error> {
    if_present(fs::remove_dir_all(directory)).map(drop).context("remove", directory)
}

fn remove_file(path: &Path) -> Result<(), Error> {
    if_present(fs::remove_file(path)).map(drop).context("remove", path)
}

/// Lets `write` fill `file`, and returns the SHA-256 of what it wrote.
fn fill(file: &File, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<String> {
    let mut out = BufWriter::with_capacity(BUFFER, Hashing { file, hasher: Sha256::new() });
    write(&mut out)?;
    Ok(hex::encode(out.into_inner()?.hasher.finalize()))
}

/// Waits until the file is on the disk, if the file system offers that. Other failures count, as a
/// network drive may tell only now that it is full.
fn sync(file: &File) -> io::Result<()> {
    #[cfg(unix)]
    const NOT_OFFERED: &[i32] = &[libc::EINVAL, libc::ENOSYS, libc::ENOTSUP, libc::EOPNOTSUPP, libc::ENOTTY];
    /// `ERROR_INVALID_FUNCTION`, `ERROR_NOT_SUPPORTED` and `ERROR_INVALID_PARAMETER`.
    #[cfg(not(unix))]
    const NOT_OFFERED: &[i32] = &[1, 50, 87];
    match file.sync_data() {
        Err(error) if error.raw_os_error().is_some_and(|code| NOT_OFFERED.contains(&code)) => Ok(()),
        synced => synced,
    }
}

/// Whether both are plain files with the same bytes.
fn are_equal(one: &Path, other: &Path) -> io::Result<bool> {
    let (first, second) = (one.symlink_metadata()?, other.symlink_metadata()?);
    if !first.is_file() || !second.is_file() || first.len() != second.len() {
        return Ok(false);
    }
    let (mut one, mut other) = (BufReader::with_capacity(BUFFER, File::open(one)?), File::open(other)?);
    let mut buffer = vec![0; BUFFER];
    while let piece @ [_, ..] = one.fill_buf()? {
        let length = piece.len();
        other.read_exact(&mut buffer[..length])?;
        if *piece != buffer[..length] {
            return Ok(false);
        }
        one.consume(length);
    }
    Ok(true)
}

/// Replaces a file of the working state in one step, which outlasts a power cut too.
fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    // Processes on other machines may be writing the same file.
    let directory = path.parent().unwrap_or(path);
    make_directory(directory)?;
    let temporary = tempfile::Builder::new().make_in(directory, |path| File::create_new(path));
    let written = temporary.and_then(|temporary| {
        fill(temporary.as_file(), write)?;
        sync(temporary.as_file())?;
        Ok(temporary.into_temp_path().persist(path)?)
    });
    written.context("write", path)
}

struct Hashing<'a> {
    file: &'a File,
    hasher: Sha256,
}

impl Write for Hashing<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.file.write(bytes)?;
        self.hasher.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
