//! The files and folders of a download: on the disk, in memory or in zips. Nothing is unpacked to the disk.

use std::collections::BTreeMap;
use std::io::{self, Cursor, ErrorKind, Read, Seek};
use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;

use super::archive::{Archive, RecentZips};
use super::{ReadFolder, is_litter};
use crate::phrases::shortened;

/// Of folders in folders.
const MAX_DEPTH: usize = 32;

/// Why a hand-in can't be looked into.
#[derive(Debug, Clone, thiserror::Error)]
pub(crate) enum OpenError {
    #[error("{0}")]
    Refused(String),
    #[error("{0}")]
    Faulty(String),
}

/// A file or a folder.
#[derive(Clone)]
pub(crate) struct Item {
    /// It goes through a zip as if that were a folder.
    pub path: PathBuf,
    pub name: String,
    pub kind: ItemKind,
    depth: usize,
    source: Source,
    pub(super) recent_zips: Rc<RecentZips>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ItemKind {
    Folder,
    Zip,
    /// Links, pipes and devices too, which are never opened.
    File,
}

#[derive(Clone)]
enum Source {
    #[cfg(feature = "cli")]
    Disk,
    /// The entries of a listing whose paths start with the same `parts` names.
    Listed { listing: Rc<Listing>, entries: Range<usize>, parts: usize },
    /// Files that lie among others, and belong together.
    Gathered(Rc<[Item]>),
}

struct Listing {
    /// Sorted: the names in each path, and its place in `files`. A folder's last name is empty.
    entries: Vec<(Vec<String>, usize)>,
    files: Files,
}

enum Files {
    #[cfg(any(test, feature = "screen"))]
    InMemory(Vec<Rc<[u8]>>),
    Zipped(Archive),
}

/// The files of one folder, by their names.
pub(crate) struct OpenFolder(pub BTreeMap<String, Item>);

pub(crate) trait Seekable: Read + Seek {}

impl<T: Read + Seek> Seekable for T {}

impl Item {
    /// A folder with no name, of files that are given with their paths in it.
    #[cfg(any(test, feature = "screen"))]
    pub fn in_memory(files: Vec<(String, Vec<u8>)>) -> Result<Self, OpenError> {
        let entry = |(place, (path, _)): (usize, &(String, _))| Ok((names_in(path)?, place));
        let entries = files.iter().enumerate().map(entry).collect::<Result<_, OpenError>>()?;
        let source = listed(entries, Files::InMemory(files.into_iter().map(|file| file.1.into()).collect()));
        let (path, name, recent_zips) = Default::default();
        Ok(Self { path, name, kind: ItemKind::Folder, depth: 0, source, recent_zips })
    }

    /// Paths that the user gave, which unlike those below them may be links.
    #[cfg(feature = "cli")]
    pub fn on_disk(paths: &[PathBuf]) -> Vec<Result<Self, OpenError>> {
        let recent_zips = Rc::<RecentZips>::default();
        let item = |path: &PathBuf| {
            let metadata = path.metadata().map_err(|error| match error.kind() {
                ErrorKind::NotFound => OpenError::Faulty("there is no such folder".to_owned()),
                _ => error.into(),
            })?;
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let (kind, recent_zips) =
                (kind_of(&name, metadata.is_dir(), metadata.is_file()), recent_zips.clone());
            Ok(Self { path: path.clone(), name, kind, depth: 0, source: Source::Disk, recent_zips })
        };
        paths.iter().map(item).collect()
    }

    /// A folder of this name beside the `files`, which holds just them. There is at least one.
    pub fn gathering(name: &str, files: Vec<Self>) -> Self {
        let (path, first) = (files[0].path.with_file_name(name), files[0].clone());
        Self {
            path,
            name: name.to_owned(),
            kind: ItemKind::Folder,
            source: Source::Gathered(files.into()),
            ..first
        }
    }

    /// A zip as the folder that it holds. Anything else stays what it is.
    pub fn unzipped(self) -> Result<Self, OpenError> {
        if self.kind != ItemKind::Zip {
            return Ok(self);
        }
        let (archive, paths) = Archive::open(self.clone())?;
        let source = listed(paths.into_iter().zip(0..).collect(), Files::Zipped(archive));
        Ok(Self { kind: ItemKind::Folder, source, ..self })
    }

    /// What is in a folder, in order of name and without litter.
    pub fn contents(&self) -> Result<Vec<Self>, OpenError> {
        if self.depth == MAX_DEPTH {
            return Err(OpenError::past_limit(format!("it lies {MAX_DEPTH} folders deep")));
        }
        let (mut items, depth) = (Vec::new(), self.depth + 1);
        let mut add = |path, name: &str, is_folder, is_plain, source| {
            let (kind, recent_zips) = (kind_of(name, is_folder, is_plain), self.recent_zips.clone());
            items.push(Self { path, name: name.to_owned(), kind, depth, source, recent_zips });
        };
        match &self.source {
            #[cfg(feature = "cli")]
            Source::Disk => {
                for entry in self.path.read_dir()? {
                    let (kind, entry) = entry.and_then(|entry| Ok((entry.file_type()?, entry)))?;
                    let name = entry.file_name();
                    add(entry.path(), &name.to_string_lossy(), kind.is_dir(), kind.is_file(), Source::Disk);
                }
            }
            Source::Gathered(files) => items.extend(files.iter().cloned()),
            Source::Listed { listing, entries, parts } => {
                let is_same = |a: &[String], b: &[String]| a[*parts] == b[*parts] && a.len() > parts + 1;
                let mut start = entries.start;
                for group in listing.entries[entries.clone()].chunk_by(|a, b| is_same(&a.0, &b.0)) {
                    let (names, entries) = (&group[0].0, start..start + group.len());
                    start = entries.end;
                    // Windows would take a name such as `Q: why.txt` for a drive, and drop the folder.
                    let mut path = self.path.join("").into_os_string();
                    path.push(&names[*parts]);
                    let source = Source::Listed { listing: listing.clone(), entries, parts: parts + 1 };
                    add(path.into(), &names[*parts], names.len() > parts + 1, true, source);
                }
            }
        }
        items.retain(|item| !item.name.is_empty() && !is_litter(&item.name));
        items.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(items)
    }

    /// A folder, ready for its files to be read.
    pub fn open(&self) -> Result<OpenFolder, OpenError> {
        let contents = self.contents()?;
        Archive::check_readable(contents.iter().filter_map(Self::in_zip))?;
        Ok(OpenFolder(contents.into_iter().map(|item| (item.name.clone(), item)).collect()))
    }

    /// The refusal of a file that has the name of another in its zip.
    pub fn clash(&self) -> Option<OpenError> {
        self.in_zip().and_then(|(archive, place)| archive.check_name(place).err())
    }

    /// The same however it was reached. A path into a zip is on the disk only as far as the zip.
    pub fn real_path(&self) -> PathBuf {
        let starts = self.path.ancestors().filter(|_| cfg!(feature = "cli"));
        let mut real = starts
            .filter_map(|start| Some(start.canonicalize().ok()?.join(self.path.strip_prefix(start).ok()?)));
        real.next().unwrap_or_else(|| self.path.clone())
    }

    /// The zip that a file lies in, and its place there.
    pub(super) fn in_zip(&self) -> Option<(&Archive, usize)> {
        match &self.source {
            Source::Listed { listing, entries, .. } if self.kind != ItemKind::Folder => {
                match &listing.files {
                    Files::Zipped(archive) => Some((archive, listing.entries[entries.start].1)),
                    #[cfg(any(test, feature = "screen"))]
                    Files::InMemory(_) => None,
                }
            }
            _ => None,
        }
    }

    pub fn reader(&self) -> Result<Box<dyn Seekable>, OpenError> {
        if self.kind == ItemKind::Folder {
            return Err(OpenError::Faulty("it is not a plain file".to_owned()));
        }
        match &self.source {
            Source::Gathered(_) => unreachable!("it is a folder"),
            #[cfg(feature = "cli")]
            Source::Disk if self.kind == ItemKind::Zip => {
                Ok(Box::new(io::BufReader::new(std::fs::File::open(&self.path)?)))
            }
            #[cfg(feature = "cli")]
            Source::Disk => Ok(Box::new(super::disk::open_plain(&self.path)?)),
            Source::Listed { listing, entries, .. } => {
                let place = listing.entries[entries.start].1;
                Ok(Box::new(Cursor::new(match &listing.files {
                    #[cfg(any(test, feature = "screen"))]
                    Files::InMemory(files) => files[place].clone(),
                    Files::Zipped(archive) => archive.unpack(place)?,
                })))
            }
        }
    }
}

impl ReadFolder for OpenFolder {
    fn open(&self, name: &str) -> io::Result<Box<dyn Read>> {
        let reader = self.0.get(name).ok_or(ErrorKind::NotFound)?.reader();
        Ok(reader.map_err(|why| io::Error::other(why.to_string().trim_start_matches(UNREADABLE)))?)
    }
}

fn listed(mut entries: Vec<(Vec<String>, usize)>, files: Files) -> Source {
    entries.sort();
    Source::Listed { entries: 0..entries.len(), parts: 0, listing: Rc::new(Listing { entries, files }) }
}

fn kind_of(name: &str, is_folder: bool, is_plain: bool) -> ItemKind {
    match is_folder {
        true => ItemKind::Folder,
        false if is_plain && name.to_ascii_lowercase().ends_with(".zip") => ItemKind::Zip,
        false => ItemKind::File,
    }
}

/// PowerShell's zips have backslashes, and some sites' have an entry `/` for the top.
pub(super) fn names_in(path: &str) -> Result<Vec<String>, OpenError> {
    let mut names: Vec<&str> = path.splitn(MAX_DEPTH + 1, ['/', '\\']).collect();
    let has_drive = matches!(names[0].as_bytes(), [drive, b':'] if drive.is_ascii_alphabetic());
    if (path.starts_with(['/', '\\']) && path.len() > 1) || names.contains(&"..") || has_drive {
        return Err(OpenError::Refused(format!("the path \"{}\" leads out of the zip", shortened(path))));
    }
    if names.len() > MAX_DEPTH {
        return Err(OpenError::past_limit(format!("the zip has a path {MAX_DEPTH} folders deep")));
    }
    let last = names.pop();
    names.retain(|name| !matches!(*name, "" | "."));
    Ok(names.into_iter().chain(last).map(str::to_owned).collect())
}

const UNREADABLE: &str = "it can't be read: ";

impl OpenError {
    pub(super) fn past_limit(what: String) -> Self {
        Self::Refused(format!("{what}, which is past the limit"))
    }
}

impl From<io::Error> for OpenError {
    fn from(error: io::Error) -> Self {
        Self::Faulty(format!("{UNREADABLE}{error}"))
    }
}
