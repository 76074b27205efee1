//! What can go wrong with the store.

use std::io;
use std::path::{Path, PathBuf};

use crate::store::ManifestError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("can't {action} {}: {source}", path.display())]
    Io { action: &'static str, path: PathBuf, source: io::Error },

    #[error("can't write to the output folder {}: {source}", folder.display())]
    Unwritable { folder: PathBuf, source: io::Error },

    #[error(
        "can't replace {files}: {source}\nClose whichever program has it open, such as Excel, and run the same \
         command again. Nothing is lost."
    )]
    Held { files: String, source: io::Error },

    #[error("another croupier is writing to {}; wait for it, or choose another folder with --out", .0.display())]
    Busy(PathBuf),

    #[error("{} {}", .0.display(), .1)]
    Newer(PathBuf, ManifestError),

    #[error("{} is in the way, and croupier didn't write it; move it, or choose another folder with --out", .0.display())]
    InTheWay(PathBuf),

    #[error(
        "{} is in the way, and with the manifest lost nothing shows that croupier wrote it; move it, \
         or first have `croupier report` write the manifest again",
        .0.display()
    )]
    Unaccounted(PathBuf),
}

/// Names the file that an operation failed on.
pub(super) trait Context<T> {
    fn context(self, action: &'static str, path: &Path) -> Result<T, Error>;
}

impl<T> Context<T> for io::Result<T> {
    fn context(self, action: &'static str, path: &Path) -> Result<T, Error> {
        self.map_err(|source| Error::Io { action, path: path.to_owned(), source })
    }
}
