//! Finds the plans that the command line names, and reads them.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::slice;
use std::{fs, io};

use super::{Failure, terminal};
use crate::plan::{Diagnostics, Draft, Overrides, folder_name};
use crate::store::{Folder, PLAN};
use crate::workflow::inputs::{self, has_plan_extension, is_output_folder, unreadable};

/// Where plans are looked for when none is named.
pub(super) const DEFAULT_FOLDER: &str = "experiments";

pub(super) struct PlanFile {
    pub path: PathBuf,
    /// The file's name without its extension, which names its output folder.
    pub name: OsString,
    pub draft: Draft,
}

impl PlanFile {
    /// Gives the number of runs in which the search for warnings was cut short.
    pub fn examine(&self, operations: u64, shows_warnings: bool) -> Result<usize, Failure> {
        let examined = self.draft.examine(operations)?;
        show_warnings(examined.warnings.as_ref().filter(|_| shows_warnings));
        Ok(examined.cut_short)
    }

    /// Its output folder within `out`, and a word on it where that may come as a surprise.
    pub fn folder(&self, out: &Path) -> (PathBuf, Option<String>) {
        let (path, name) = (self.path.display(), self.name.to_string_lossy());
        let (own, safe) = (out.join(&self.name), folder_name(&name));
        // A folder that is there already holds the plan's tallies, and perhaps its drawn seed.
        if safe != name && !Folder::at(&own).has(PLAN) {
            let folder = out.join(safe);
            let word =
                format!("{path} writes to {}, as Windows can't hold a folder \"{name}\"", folder.display());
            return (folder, Some(word));
        }
        let word =
            (self.path.ends_with(PLAN) && self.path.parent().is_some_and(is_output_folder)).then(|| {
                let advice = "to choose, give --out DIR, or copy it to NAME.toml and run that";
                format!("{path} writes to {}, as does every other {PLAN}; {advice}", own.display())
            });
        (own, word)
    }
}

pub(super) fn show_warnings(warnings: Option<&Diagnostics>) {
    warnings
        .into_iter()
        .for_each(|warnings| terminal::styled_note(format_args!("{}\n", warnings.render(true))));
}

/// The plans in `paths`, which are files or folders. The faults of all of them are told together.
pub(super) fn read_all(paths: &[PathBuf], overrides: &Overrides) -> Result<Vec<PlanFile>, Failure> {
    let (mut plans, mut faults) = (Vec::new(), Vec::new());
    for path in find(paths)? {
        match read_one(&path, overrides) {
            Ok(plan) => plans.push(plan),
            Err(failure) => faults.push(failure.styled()),
        }
    }
    if !faults.is_empty() {
        return Err(Failure::Diagnosed(faults.join("\n\n")));
    }
    check_names(&plans)?;
    check_set(&plans, overrides)?;
    Ok(plans)
}

pub(super) fn read(path: &Path, overrides: &Overrides) -> Result<PlanFile, Failure> {
    let plan = read_one(path, overrides)?;
    check_set(slice::from_ref(&plan), overrides).map(|()| plan)
}

pub(super) fn check_set(plans: &[PlanFile], overrides: &Overrides) -> Result<(), Failure> {
    Ok(inputs::check_set(plans.iter().map(|plan| &plan.draft), overrides)?)
}

pub(super) fn read_one(path: &Path, overrides: &Overrides) -> Result<PlanFile, Failure> {
    let name = path.file_stem().unwrap_or_default().to_owned();
    Ok(PlanFile { path: path.to_owned(), name, draft: inputs::read_plan(path, overrides)? })
}

/// The files that `paths` stand for. A folder stands for its `.toml` files, in order of name.
pub(super) fn find(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    if paths.is_empty() {
        return find_in(Path::new(DEFAULT_FOLDER));
    }
    let mut files = Vec::new();
    for path in paths {
        files.extend(if path.is_dir() { find_in(path)? } else { vec![path.clone()] });
    }
    Ok(files)
}

fn find_in(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let shown = folder.display();
    if is_output_folder(folder) {
        return Err(Failure::bad_input(format_args!(
            "{shown} is an output folder, not a folder of plans; `croupier verify` and `croupier report` take it"
        )));
    }
    let listed = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = match listed {
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            return Err(unreadable(folder, &error).into());
        }
        listed => listed.unwrap_or_default(),
    };
    files.retain(|path| is_plan_name(path) && !path.is_dir());
    files.sort();
    if files.is_empty() {
        let inner = folder.join(DEFAULT_FOLDER);
        let advice = match inner.is_dir() {
            true => format!("try {}", inner.display()),
            false => "`croupier init` writes some to start from".to_owned(),
        };
        return Err(Failure::bad_input(format_args!(
            "there are no plans (.toml files) in {shown}; {advice}"
        )));
    }
    Ok(files)
}

/// Hidden files are editors' locks and the like.
pub(super) fn is_plan_name(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !is_hidden && has_plan_extension(path)
}

/// Each plan needs an output folder of its own, also where letter case doesn't count.
pub(super) fn check_names(plans: &[PlanFile]) -> Result<(), Failure> {
    let mut taken = HashMap::new();
    for PlanFile { path, name, .. } in plans {
        let (path, name) = (path.display(), folder_name(&name.to_string_lossy()));
        if name.starts_with('.') {
            return Err(Failure::bad_input(format_args!(
                "{path} can't name an output folder, as it starts with a dot; rename it"
            )));
        }
        if let Some(other) = taken.insert(name.to_lowercase(), path.to_string()) {
            return Err(Failure::bad_input(format_args!(
                "{other} and {path} would share the output folder \"{name}\"; rename one of them"
            )));
        }
    }
    Ok(())
}
