//! Replaces the files of an output folder.
//!
//! All of them are first written in the working state, so a full disk leaves the folder as it was.
//! Each changed one is then renamed into place, and the manifest last. Until that moment the new manifest waits
//! among the "unfinished" ones, so whenever a process dies, some manifest lists every file it moved.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::provenance::Provenance;
use super::{Context, Error, Locked, open_plain};
use crate::phrases::first_few;
use crate::store::record::short_hash;
use crate::store::{Ledger, MANIFEST, Manifest, PLAN, ReadFolder, TALLIES, disk};

/// Files that are written but not published. Dropping it removes them.
pub(crate) struct Staging<'a> {
    workspace: &'a Locked<'a>,
    directory: PathBuf,
    manifest: Manifest,
}

/// What the user should know of a publication.
pub(crate) enum Notice {
    /// The plan no longer makes this file, but it has been edited.
    Stays(PathBuf),
    /// This file had been edited, and was replaced.
    Copied { file: PathBuf, copy: PathBuf },
    /// The folder had this layout, which is newer than the one that it has now.
    NewerLayout(u32),
}

impl Locked<'_> {
    /// Starts a new version of the folder, for the tallies of `ledger`.
    pub fn stage(&self, ledger: &Ledger, layout: u32) -> Result<Staging<'_>, Error> {
        let directory = self.state.join("staging");
        // What stays is written over, or never moved.
        let _ = disk::remove_directory(&directory);
        disk::make_directory(&directory)?;
        let staging = Staging { workspace: self, directory, manifest: Manifest::new(layout) };
        self.keep_displaced(ledger, &staging.directory.join("displaced"))?;
        Ok(staging)
    }

    /// Drops the manifests that waited while the folder's files were moved.
    pub fn forget_unfinished(&self) -> Result<(), Error> {
        disk::remove_directory(&self.unfinished())
    }
}

impl Staging<'_> {
    pub fn add(
        &mut self,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        let written = File::create(self.directory.join(name)).and_then(|file| {
            let hash = disk::fill(&file, write)?;
            // Waiting for the disk is slow, and everything else can be made again from the tallies.
            if name == TALLIES {
                disk::sync(&file)?;
            }
            Ok(hash)
        });
        let hash = written.context("write", &self.workspace.folder.file(name))?;
        self.manifest.sha256.insert(name.to_owned(), hash);
        Ok(())
    }

    pub fn publish(self, mut tell: impl FnMut(Notice)) -> Result<(), Error> {
        let folder = &self.workspace.folder;
        let provenance = Provenance::of(self.workspace)?;
        for name in self.edited_files(&provenance)? {
            tell(self.keep_copy(name)?);
        }
        if let Some(newer) = provenance.layout.filter(|&old| old > self.manifest.layout) {
            tell(Notice::NewerLayout(newer));
        }

        let (text, unfinished) = (self.manifest.to_toml(), self.workspace.unfinished());
        let waiting = unfinished.join(short_hash(&text));
        let staged = self.directory.join(MANIFEST);
        let write_whole = |path: &PathBuf| {
            fs::write(&staged, &text).and_then(|()| fs::rename(&staged, path)).context("write", path)
        };
        disk::make_directory(&unfinished)?;
        write_whole(&waiting)?;

        disk::make_directory(folder.path())?;
        // One file that is held open keeps none of the others, such as the tallies, from their place.
        let mut held = Vec::new();
        // First, because where letter case doesn't count, a stale name may be a new one too.
        let is_stale = |&name: &&String| !self.manifest.sha256.contains_key(name) && folder.has(name);
        for name in provenance.names.iter().filter(is_stale) {
            let file = folder.file(name);
            // Only bytes that croupier wrote are removed: a name in a manifest is not enough.
            if !provenance.hash_of(name).is_some_and(|hash| provenance.wrote(name, &hash)) {
                tell(Notice::Stays(file));
            } else if let Err(error) = disk::if_present(fs::remove_file(&file)) {
                held.push((file, error));
            }
        }
        let names = self.manifest.sha256.keys();
        held.extend(names.filter_map(|name| put(&self.directory.join(name), folder.file(name)).err()));
        if held.is_empty() {
            held.extend(put(&waiting, folder.file(MANIFEST)).err());
        }
        let files: Vec<String> = held.iter().map(|(file, _)| file.display().to_string()).collect();
        if let Some((_, source)) = held.into_iter().next() {
            return Err(Error::Held { files: first_few(&files), source });
        }
        write_whole(&self.workspace.last_manifest())
    }

    /// Those of croupier's files that are about to be replaced. Anybody else's is an error.
    fn edited_files(&self, provenance: &Provenance) -> Result<Vec<&str>, Error> {
        let folder = &self.workspace.folder;
        let is_output_folder = folder.has(PLAN) && folder.has(TALLIES);
        let mut edited = Vec::new();
        for (name, _) in self.manifest.sha256.iter().filter(|(name, hash)| provenance.would_lose(name, hash))
        {
            if provenance.lists(name) {
                edited.push(name.as_str());
            } else if is_output_folder && provenance.names.is_empty() {
                return Err(Error::Unaccounted(folder.file(name)));
            } else {
                return Err(Error::InTheWay(folder.file(name)));
            }
        }
        if provenance.layout.is_none() && provenance.would_lose(MANIFEST, "") {
            if !is_output_folder && provenance.names.is_empty() {
                return Err(Error::InTheWay(folder.file(MANIFEST)));
            }
            edited.extend(folder.lines(MANIFEST).is_ok().then_some(MANIFEST));
        }
        Ok(edited)
    }

    fn keep_copy(&self, name: &str) -> Result<Notice, Error> {
        let (file, staged) = (self.workspace.folder.file(name), self.directory.join("edited"));
        let copied = File::create(&staged).and_then(|copy| {
            let hash = disk::fill(&copy, |out| io::copy(&mut open_plain(&file)?, out).map(drop))?;
            disk::sync(&copy).map(|()| hash)
        });
        // Named by its contents, so that no later copy replaces it.
        let edited = self.workspace.state.join("edited");
        let copy = edited.join(format!("{}-{name}", &copied.context("copy", &file)?[..8]));
        disk::make_directory(&edited)?;
        fs::rename(&staged, &copy).context("write", &copy)?;
        Ok(Notice::Copied { file, copy })
    }
}

/// Leaves an unchanged file alone: Windows can't replace one that a program has open.
fn put(staged: &Path, file: PathBuf) -> Result<(), (PathBuf, io::Error)> {
    if disk::are_equal(staged, &file).is_ok_and(|equal| equal) {
        return Ok(());
    }
    fs::rename(staged, &file).map_err(|error| (file, error))
}

impl Drop for Staging<'_> {
    fn drop(&mut self) {
        // The next run removes whatever stays.
        let _ = fs::remove_dir_all(&self.directory);
    }
}
