//! An output folder together with its working state, which is in `.croupier/NAME` beside it.

use std::ffi::OsStr;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{Error, Folder, Journal, Lock};
use crate::experiment::Plan;
use crate::store::disk;
use crate::store::record::short_hash;
use crate::stream::Seed;

const STATE: &str = ".croupier";
const LOCK: &str = "lock";
const DRAWN_SEED: &str = "seed";
pub(super) const PROGRESS: &str = "progress";
pub(super) const FORCED_PROGRESS: &str = "forced";

#[derive(Debug, Clone)]
pub(crate) struct Workspace {
    pub folder: Folder,
    pub(super) state: PathBuf,
}

/// The right to publish, which ends with this value or with the process.
pub(crate) struct Locked<'a> {
    workspace: &'a Workspace,
    pub lock: Lock,
}

impl Workspace {
    /// Makes the working state, and finds the folder writable and of a format that is known.
    pub fn open(folder: Folder) -> Result<Self, Error> {
        folder.refuse_newer()?;
        match Self::make_state(folder.path()) {
            Ok(state) => Ok(Self { folder, state }),
            Err(source) => Err(Error::Unwritable { folder: folder.path().to_owned(), source }),
        }
    }

    fn make_state(folder: &Path) -> io::Result<PathBuf> {
        // Every name of a folder must lead to one lock, and staged files be on its file system.
        let real = disk::if_present(folder.canonicalize())?;
        let folder = real.as_deref().unwrap_or(folder);
        let (Some(parent), Some(name)) = (folder.parent(), folder.file_name()) else {
            return Err(io::ErrorKind::InvalidFilename.into());
        };
        let states = parent.join(STATE);
        let state = states.join(name);
        refuse_links([states.clone(), state.clone()])?;
        fs::create_dir_all(&state)?;
        refuse_links(fs::read_dir(&state)?.flatten().map(|entry| entry.path()))?;
        let ignore = states.join(".gitignore");
        if !ignore.symlink_metadata().is_ok_and(|file| file.len() > 0) {
            fs::write(ignore, "*\n")?;
        }
        tempfile::NamedTempFile::new_in(real.as_deref().unwrap_or(parent))?.into_temp_path();
        Ok(state)
    }

    pub fn lock(&self) -> Result<Locked<'_>, Error> {
        let lock = Lock::take(&self.state.join(LOCK))?;
        Ok(Locked { workspace: self, lock: lock.ok_or_else(|| Error::Busy(self.folder.path().to_owned()))? })
    }

    /// Keeps a copy of `plan` that no later edit changes. The copy's file is named `name`, so that
    /// running it with the same `--out` writes to this folder.
    pub fn snapshot(&self, plan: &Plan, name: &OsStr) -> Result<PathBuf, Error> {
        let text = plan.to_toml();
        let mut file_name = name.to_owned();
        file_name.push(".toml");
        let path = self.state.join("snapshots").join(short_hash(&text)).join(file_name);
        disk::replace(&path, |out| out.write_all(text.as_bytes()))?;
        Ok(path)
    }

    /// A folder for the logs of jobs.
    pub fn logs(&self) -> Result<PathBuf, Error> {
        let logs = self.state.join("logs");
        disk::make_directory(&logs).map(|()| logs)
    }

    /// Keeps a copy of `plan`, and returns it with the `--out` under which it runs into this folder.
    pub fn rerun_of(&self, plan: &Plan) -> Result<(PathBuf, &Path), Error> {
        let out = self.state.ancestors().nth(2).filter(|out| !out.as_os_str().is_empty());
        Ok((self.snapshot(plan, self.state.file_name().unwrap_or_default())?, out.unwrap_or(Path::new("."))))
    }
}

/// The working state may have arrived in a stranger's archive, and things are removed from it.
fn refuse_links(paths: impl IntoIterator<Item = PathBuf>) -> io::Result<()> {
    match paths.into_iter().find(|path| path.is_symlink()) {
        Some(link) => Err(io::Error::other(format!("{} is a link; delete it", link.display()))),
        None => Ok(()),
    }
}

impl Deref for Locked<'_> {
    type Target = Workspace;

    fn deref(&self) -> &Workspace {
        self.workspace
    }
}

impl Locked<'_> {
    /// The seed that was drawn for a run that didn't get as far as publishing.
    pub fn drawn_seed(&self) -> Option<Seed> {
        fs::read_to_string(self.state.join(DRAWN_SEED)).ok()?.parse().ok()
    }

    pub fn keep_drawn_seed(&self, seed: &Seed) -> Result<(), Error> {
        disk::replace(&self.state.join(DRAWN_SEED), |out| write!(out, "{seed}"))
    }

    /// Forced runs have a journal of their own, which is all that they go on from.
    pub fn journal(&self, forced: bool) -> Journal {
        Journal::in_directory(self.state.join(if forced { FORCED_PROGRESS } else { PROGRESS }))
    }

    /// Drops what the folder now holds itself.
    pub fn forget_progress(&self) -> Result<(), Error> {
        disk::remove_file(&self.state.join(DRAWN_SEED)).and(self.journal(false).clear())
    }
}
