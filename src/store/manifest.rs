//! `manifest.toml`: a folder's versions, and the hash of every other file.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Read};

use serde::{Deserialize, Serialize};

use super::{FORMAT, Lines};
use crate::stream;

/// More than the manifest of the plan with the most runs.
const MAX_BYTES: usize = 64 << 20;
/// For all but the lines of hashes. The TOML parser takes many times the memory of its text.
const MAX_OTHER_BYTES: usize = 64 << 10;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Manifest {
    stream: u32,
    format: u32,
    pub layout: u32,
    /// By the file's name, which never leads out of the folder.
    pub sha256: BTreeMap<String, String>,
}

/// The part of a manifest that every format to come must keep.
#[derive(Deserialize)]
struct Versions {
    stream: Option<u64>,
    format: Option<u64>,
}

/// Each message goes on from the name of the folder or the file.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ManifestError {
    #[error("has {what} {found}, and this croupier only knows {what} {known}; install a newer croupier")]
    Newer { what: &'static str, found: u64, known: u32 },
    #[error("is missing")]
    Missing,
    #[error("is damaged: {0}")]
    Damaged(String),
}

impl Manifest {
    pub fn new(layout: u32) -> Self {
        Self { stream: stream::VERSION, format: FORMAT, layout, sha256: BTreeMap::new() }
    }

    #[cfg(any(test, feature = "screen"))]
    pub fn add(&mut self, name: &str, bytes: &[u8]) {
        self.sha256.insert(name.to_owned(), hex::encode(<sha2::Sha256 as sha2::Digest>::digest(bytes)));
    }

    pub(super) fn read(file: impl Read) -> Result<Self, ManifestError> {
        let damaged = |why: &str| ManifestError::Damaged(why.to_owned());
        let (mut lines, mut length, mut has_reached_hashes) = (Lines::of(file), 0, false);
        let (mut hashes, mut other) = (Vec::new(), Vec::new());
        let mut is_too_large = false;
        while !is_too_large && let Some(line) = lines.next_line()? {
            match hash_line(line).filter(|_| has_reached_hashes) {
                Some(entry) => hashes.push(entry),
                None if other.len() + line.len() <= MAX_OTHER_BYTES => other.extend(line),
                None => is_too_large = true,
            }
            has_reached_hashes |= line == b"[sha256]\n";
            length += line.len();
            is_too_large |= length > MAX_BYTES;
        }

        let versions: Versions = toml::from_slice(&other).map_err(|error| damaged(error.message()))?;
        for (what, found, known) in
            [("format", versions.format, FORMAT), ("stream", versions.stream, stream::VERSION)]
        {
            match found {
                Some(0) => return Err(damaged(&format!("there is no {what} 0"))),
                Some(found) if found > known.into() => {
                    return Err(ManifestError::Newer { what, found, known });
                }
                _ => {}
            }
        }
        if is_too_large {
            return Err(damaged("it is larger than any that croupier writes"));
        }
        let mut manifest: Self = toml::from_slice(&other).map_err(|error| damaged(error.message()))?;
        if hashes.into_iter().any(|(name, hash)| manifest.sha256.insert(name, hash).is_some()) {
            return Err(damaged("it lists a file twice"));
        }
        match manifest.sha256.keys().find(|name| !is_plain_name(name)) {
            Some(name) => Err(damaged(&format!("{name:?} is not the name of a file in the folder"))),
            None if manifest.layout == 0 => Err(damaged("there is no layout 0")),
            None => Ok(manifest),
        }
    }

    pub fn has_present_format(&self) -> bool {
        self.format == FORMAT
    }

    pub fn to_toml(&self) -> String {
        let tables = toml::to_string(self).expect("numbers and text have a TOML form");
        format!("# Check this folder with `croupier verify`.\n{tables}")
    }
}

impl From<io::Error> for ManifestError {
    fn from(error: io::Error) -> Self {
        if error.kind() == ErrorKind::NotFound { Self::Missing } else { Self::Damaged(error.to_string()) }
    }
}

/// The name and the hash of a line as croupier writes it.
fn hash_line(line: &[u8]) -> Option<(String, String)> {
    let (name, hash) =
        str::from_utf8(line).ok()?.strip_prefix('"')?.strip_suffix("\"\n")?.split_once("\" = \"")?;
    (hash.len() == 64 && !name.contains(['"', '\\'])).then(|| (name.to_owned(), hash.to_owned()))
}

/// Whether `name` stays inside its folder, on every system.
fn is_plain_name(name: &str) -> bool {
    !name.trim_matches(['.', ' ']).is_empty()
        && !name.contains(|c: char| "/\\:".contains(c) || c.is_control())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listing(name: &str) -> Result<Manifest, ManifestError> {
        let mut manifest = Manifest::new(1);
        manifest.add(name, b"");
        Manifest::read(manifest.to_toml().as_bytes())
    }

    #[test]
    fn names_that_leave_the_folder_are_damage() {
        assert!(listing("zoë's run.statistics.csv").is_ok());
        for name in ["../x", "/etc/x", "a/b", "..\\x", "C:x", "..", ".", "", ".. ", "a\nb"] {
            assert!(matches!(listing(name), Err(ManifestError::Damaged(_))), "{name:?}");
        }
    }

    #[test]
    fn a_newer_format_is_recognised_whatever_else_it_changed() {
        let text = format!("format = 3\nlayout = 'wide'\n{}", "[[blake3]]\n".repeat(100_000));
        let newer = Manifest::read(text.as_bytes());
        assert!(matches!(newer, Err(ManifestError::Newer { what: "format", found: 3, known: 2 })));
    }

    #[test]
    fn it_may_list_very_many_files_but_hold_little_else() {
        let mut manifest = Manifest::new(1);
        (0..2000).for_each(|number| manifest.add(&format!("{number}.csv"), b""));
        let text = manifest.to_toml();
        assert_eq!(Manifest::read(text.as_bytes()).unwrap(), manifest);
        for more in ["\n".repeat(70_000), format!("x = [{}]", "1, ".repeat(30_000))] {
            let error = Manifest::read((text.clone() + &more).as_bytes()).unwrap_err();
            assert_eq!(error.to_string(), "is damaged: it is larger than any that croupier writes");
        }
    }
}
