//! Replaces the files of an output folder.
//!
//! All of them are first written in the working state, so a full disk leaves the folder as it was.
//! Each is then renamed into place, and the manifest last. Until that moment the new manifest waits
//! among the "unfinished" ones, so whenever a process dies, some manifest lists every file it moved.

use std::collections::{BTreeSet, HashSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use super::{Context, Error, Ledger, Locked, MANIFEST, Manifest, TALLIES, disk};

/// Files that are written but not published. Dropping it removes them.
pub(crate) struct Staging<'a> {
    workspace: &'a Locked<'a>,
    directory: PathBuf,
    manifest: Manifest,
}

impl Locked<'_> {
    /// Starts a new version of the folder, for the tallies of `ledger`.
    pub fn stage(&self, ledger: &Ledger, layout: u32) -> Result<Staging<'_>, Error> {
        let directory = self.state.join("staging");
        disk::remove_directory(&directory)?;
        disk::make_directory(&directory)?;
        let staging = Staging { workspace: self, directory, manifest: Manifest::new(layout) };
        self.keep_displaced(ledger, &staging.directory.join("displaced"))?;
        Ok(staging)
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
                file.sync_data()?;
            }
            Ok(hash)
        });
        let hash = written.context("write", &self.workspace.folder.file(name))?;
        self.manifest.sha256.insert(name.to_owned(), hash);
        Ok(())
    }

    /// Returns the files that the plan no longer makes, but that stay because they have been edited.
    pub fn publish(self) -> Result<Vec<PathBuf>, Error> {
        let folder = &self.workspace.folder;
        let unfinished = self.workspace.state.join("unfinished");
        let mut earlier = Vec::from_iter(folder.manifest()?);
        let has_manifest = !earlier.is_empty();
        for path in disk::list(&unfinished)? {
            earlier.extend(Manifest::parse(&fs::read(&path).context("read", &path)?));
        }
        // With its manifest damaged or lost, a folder is still recognised by its tallies.
        let recognised =
            || Ok((folder.has(MANIFEST) && folder.has(TALLIES)) || !folder.tallied_seeds()?.is_empty());
        if has_manifest || !recognised()? {
            self.refuse_to_replace_others_files(&earlier)?;
        }

        let text = self.manifest.to_toml();
        let waiting = unfinished.join(disk::short_hash(&text));
        let staged = self.directory.join(MANIFEST);
        disk::make_directory(&unfinished)?;
        fs::write(&staged, text).and_then(|()| fs::rename(&staged, &waiting)).context("write", &waiting)?;

        disk::make_directory(folder.path())?;
        // First, because where letter case doesn't count, a stale name may be a new one too.
        let edited = self.remove_stale(&earlier)?;
        for name in self.manifest.sha256.keys() {
            fs::rename(self.directory.join(name), folder.file(name))
                .context("replace", &folder.file(name))?;
        }
        fs::rename(&waiting, folder.file(MANIFEST)).context("replace", &folder.file(MANIFEST))?;
        disk::remove_directory(&unfinished)?;
        Ok(edited)
    }

    fn refuse_to_replace_others_files(&self, earlier: &[Manifest]) -> Result<(), Error> {
        let folder = &self.workspace.folder;
        let listed: HashSet<String> = earlier
            .iter()
            .flat_map(|manifest| manifest.sha256.keys())
            .map(|name| name.to_lowercase())
            .collect();
        for (name, hash) in &self.manifest.sha256 {
            if !listed.contains(&name.to_lowercase())
                && folder.has(name)
                && self.hash_of(name).as_ref() != Some(hash)
            {
                return Err(Error::InTheWay(folder.file(name)));
            }
        }
        if earlier.is_empty() && folder.has(MANIFEST) {
            return Err(Error::InTheWay(folder.file(MANIFEST)));
        }
        Ok(())
    }

    /// Only bytes that croupier wrote are removed: a name in a manifest is not enough.
    fn remove_stale(&self, earlier: &[Manifest]) -> Result<Vec<PathBuf>, Error> {
        let folder = &self.workspace.folder;
        let listed: BTreeSet<&String> = earlier.iter().flat_map(|manifest| manifest.sha256.keys()).collect();
        let mut edited = Vec::new();
        for name in
            listed.into_iter().filter(|&name| !self.manifest.sha256.contains_key(name) && folder.has(name))
        {
            let was_written = |hash| earlier.iter().any(|manifest| manifest.sha256.get(name) == Some(&hash));
            if self.hash_of(name).is_some_and(was_written) {
                disk::remove_file(&folder.file(name))?;
            } else {
                edited.push(folder.file(name));
            }
        }
        Ok(edited)
    }

    fn hash_of(&self, published: &str) -> Option<String> {
        self.workspace.folder.lines(published).and_then(|mut lines| lines.hash()).ok()
    }
}

impl Drop for Staging<'_> {
    fn drop(&mut self) {
        // The next run removes whatever stays.
        let _ = fs::remove_dir_all(&self.directory);
    }
}
