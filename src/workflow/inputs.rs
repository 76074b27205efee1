//! Reads the files that a user names: plans, rosters and hand-ins.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::Error;
use super::verify::{Class, Roster, Verifier};
use crate::error::Message;
use crate::phrases::printable;
use crate::plan::{Draft, MAX_BYTES, Overrides};
use crate::store::{Folder, Item, MANIFEST, PLAN};

pub(crate) fn read_plan(path: &Path, overrides: &Overrides) -> Result<Draft, Error> {
    if path.is_dir() {
        let (shown, stored) = (path.display(), path.join(PLAN));
        return Err(Error::bad_input(match is_output_folder(path) {
            true => format!("{shown} is an output folder, not a plan; its plan is {}", stored.display()),
            false => format!("{shown} is a folder, not a plan; name a .toml file"),
        }));
    }
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| unreadable(path, &error))?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    Draft::read(&printable(path.display()), &name, &bytes, overrides).map_err(Error::Plan)
}

/// Refuses values for a parameter that none of the plans has.
pub(crate) fn check_set<'a>(
    drafts: impl Iterator<Item = &'a Draft> + Clone,
    overrides: &Overrides,
) -> Result<(), Error> {
    let unknown =
        overrides.set.iter().find(|(name, _)| !drafts.clone().any(|draft| draft.set.contains(name)));
    unknown.map_or(Ok(()), |(name, _)| {
        Err(Error::bad_input(format!("`{name}` is given values, but no run has that among its `parameters`")))
    })
}

pub(crate) fn is_output_folder(folder: &Path) -> bool {
    [PLAN, MANIFEST].iter().all(|name| Folder::at(folder).has(name))
}

pub(crate) fn has_plan_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

pub(crate) fn unreadable(path: &Path, error: &io::Error) -> Error {
    Error::bad_input(format!("can't read {}: {error}", path.display()))
}

/// `what` names it in a message, and `warn` gets what was passed over.
pub(crate) fn read_roster(
    (path, what): (&Path, &str),
    parse: impl Fn(&[u8]) -> Result<Roster, Message>,
    warn: impl FnMut(String),
) -> Result<Roster, Error> {
    let shown = path.display();
    let roster = fs::read(path).map_err(|error| error.to_string().into()).and_then(|bytes| parse(&bytes));
    let roster = roster.map_err(|why| {
        Error::bad_input(why.reworded(|why| format!("can't read {what} in {shown}: {why}")))
    })?;
    roster.notes.iter().map(|note| format!("in {shown}, {note}")).for_each(warn);
    Ok(roster)
}

/// The hand-ins in these folders and zips. The teacher's `own_files` are none, though they may lie among them.
pub(crate) fn open_class<'a>(
    folders: &[PathBuf],
    own_files: impl Iterator<Item = &'a Path>,
    verifier: Verifier,
) -> Result<Class, Error> {
    let own_files = Vec::from_iter(own_files.flat_map(Path::canonicalize));
    let is_own =
        |item: &Item| own_files.iter().any(|own| own.ends_with(&item.name) && item.real_path() == *own);
    let named = folders.iter().cloned().zip(Item::on_disk(folders)).collect();
    Class::open(named, &is_own, verifier).map_err(Error::bad_input)
}
