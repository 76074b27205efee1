//! What croupier can show that it wrote to a folder: a name in a manifest, and the hash beside it.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use super::{Context, Error, Folder, Workspace};
use crate::store::{MANIFEST, Manifest, PLAN, ReadFolder, TALLIES, disk};

/// Reading a larger file would slow a rerun down, so its time is asked first.
const ALWAYS_READ: u64 = 1 << 20;

pub(super) struct Provenance<'a> {
    folder: &'a Folder,
    /// That of the folder's own manifest, if it is intact.
    pub layout: Option<u32>,
    pub names: BTreeSet<String>,
    /// By the name in lower case, as letter case may not count.
    hashes: HashMap<String, Vec<String>>,
    published_at: Option<SystemTime>,
}

impl Workspace {
    /// Where a manifest waits while its files are moved.
    pub(super) fn unfinished(&self) -> PathBuf {
        self.state.join("unfinished")
    }

    /// A copy of the manifest that was last published.
    pub(super) fn last_manifest(&self) -> PathBuf {
        self.state.join(MANIFEST)
    }
}

impl<'a> Provenance<'a> {
    pub fn of(workspace: &'a Workspace) -> Result<Self, Error> {
        let folder = &workspace.folder;
        let own = folder.refuse_newer()?;
        let mut others = disk::list(&workspace.unfinished())?;
        // The copy says nothing about a folder that has been deleted and made anew.
        if own.is_none() && (folder.has(PLAN) || folder.has(TALLIES)) {
            others.push(workspace.last_manifest());
        }
        let layout = own.as_ref().map(|manifest| manifest.layout);
        let mut manifests = Vec::from_iter(own);
        for path in others {
            let bytes = disk::if_present(fs::read(&path)).context("read", &path)?;
            manifests.extend(bytes.and_then(|bytes| Manifest::read(&bytes[..]).ok()));
        }

        let (mut names, mut hashes) = (BTreeSet::new(), HashMap::<_, Vec<_>>::new());
        for (name, hash) in manifests.into_iter().flat_map(|manifest| manifest.sha256) {
            hashes.entry(name.to_lowercase()).or_default().push(hash);
            names.insert(name);
        }
        let published_at = workspace.last_manifest().metadata().and_then(|copy| copy.modified()).ok();
        Ok(Self { folder, layout, names, hashes, published_at })
    }

    pub fn lists(&self, name: &str) -> bool {
        self.hashes.contains_key(&name.to_lowercase())
    }

    pub fn wrote(&self, name: &str, hash: &str) -> bool {
        self.hashes.get(&name.to_lowercase()).is_some_and(|hashes| hashes.iter().any(|own| own == hash))
    }

    /// Whether the file holds anything that replacing it with the bytes of `new_hash` would lose.
    pub fn would_lose(&self, name: &str, new_hash: &str) -> bool {
        let Ok(file) = self.folder.file(name).symlink_metadata() else { return false };
        if !file.is_file() {
            return !self.lists(name);
        }
        let is_old = file.modified().is_ok_and(|time| self.published_at.is_some_and(|last| time < last));
        // A power cut can leave files empty.
        if file.len() == 0 || (file.len() > ALWAYS_READ && is_old && self.lists(name)) {
            return false;
        }
        !self.hash_of(name).is_some_and(|hash| hash == new_hash || self.wrote(name, &hash))
    }

    pub fn hash_of(&self, name: &str) -> Option<String> {
        self.folder.lines(name).and_then(|mut lines| lines.hash()).ok()
    }
}
