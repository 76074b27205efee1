//! Finds the hand-ins in a download: each output folder, and whatever stands where one should.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::assignment::{Assignment, runs_in_words};
use super::class::Class;
use super::roster::Allotment;
use super::sites::{Prefixed, is_sites_own};
use crate::phrases::first_few;
use crate::store::{Item, ItemKind, MANIFEST, OpenError, OpenFolder, PLAN, TALLIES, is_litter};
use crate::stream::Seed;
use crate::workflow::seeds::seeds_of;
use crate::workflow::stored::read_plan;

/// Who handed in what, as the folder itself says.
pub(crate) struct HandIn {
    pub path: PathBuf,
    pub author: Option<String>,
    pub seeds: Vec<Seed>,
    /// The same for all folders of the same runs.
    pub(super) runs: Vec<String>,
    /// How many names at the start of the path lie above what the teacher named.
    above: usize,
    folder: Result<Item, OpenError>,
}

/// What was found in one place.
#[derive(Default)]
struct Finds {
    hand_ins: Vec<HandIn>,
    /// What has a student's name, and no output folder.
    named: Vec<HandIn>,
    /// Where there is no hand-in, the names of the files.
    files: Vec<String>,
}

impl HandIn {
    fn of(folder: Item) -> Self {
        let plan = folder.open().ok().and_then(|folder| read_plan(&folder).ok());
        Self {
            path: folder.path.clone(),
            author: plan.as_ref().and_then(|plan| plan.author.clone()),
            seeds: plan.iter().flat_map(seeds_of).cloned().collect(),
            runs: plan.as_ref().map(runs_in_words).unwrap_or_default(),
            above: 0,
            folder: Ok(folder),
        }
    }

    fn unopened(path: &Path, why: OpenError) -> Self {
        Self {
            path: path.to_owned(),
            author: None,
            seeds: Vec::new(),
            runs: Vec::new(),
            above: 0,
            folder: Err(why),
        }
    }

    fn without_folder(item: &Item, files: &[String]) -> Self {
        let why = match (item.kind, files) {
            (ItemKind::File, _) => "this is a file, not an output folder or a zip".to_owned(),
            (_, []) => "it is empty".to_owned(),
            _ => format!("it holds no output folder, only {}", first_few(files)),
        };
        Self::unopened(&item.path, OpenError::Faulty(why))
    }

    /// The names in the path that the course site or the student chose, the outermost first.
    pub(super) fn names(&self) -> impl Iterator<Item = String> {
        self.path.iter().skip(self.above).map(|name| name.to_string_lossy().into_owned())
    }

    pub(super) fn open(&self) -> Result<OpenFolder, OpenError> {
        self.folder.clone()?.open()
    }
}

/// Whether a file is the teacher's own, such as the roster.
pub(crate) type IsOwn<'a> = &'a dyn Fn(&Item) -> bool;

/// The hand-ins in each of the items that were named, which come with their paths.
pub(crate) fn find_hand_ins(
    named: Vec<(PathBuf, Result<Item, OpenError>)>,
    is_own: IsOwn,
    assignment: &Assignment,
) -> Vec<HandIn> {
    let (roster, is_alone) = (assignment.allotments(), named.len() == 1);
    let search_named = |(path, item): (PathBuf, Result<Item, OpenError>)| {
        let item = match item {
            Ok(item) => item,
            Err(why) => return vec![HandIn::unopened(&path, why)],
        };
        let Finds { mut hand_ins, mut named, files } = search(&item, is_alone, is_own, roster);
        hand_ins
            .iter_mut()
            .chain(&mut named)
            .for_each(|found| found.above = path.iter().count().saturating_sub(1));
        // Beside a student's output folder, it is their write-up.
        let class = Class::of(&hand_ins, assignment);
        let missing = Vec::from_iter(class.missing().map(|(given, _)| given));
        named.retain(|stray| missing.iter().any(|given| given.is_named_in(&stray.path.to_string_lossy())));
        hand_ins.extend(named);
        let has_no_folder = hand_ins.iter().all(|hand_in| hand_in.folder.is_err());
        if has_no_folder
            && item.kind == ItemKind::Folder
            && item.contents().is_ok_and(|all| all.iter().any(is_stored))
        {
            vec![HandIn::of(item)]
        } else if !hand_ins.is_empty() {
            hand_ins
        } else if !is_alone && (is_litter(&item.name) || is_sites_own(&item.name) || is_own(&item)) {
            // A wildcard has named it.
            Vec::new()
        } else {
            vec![HandIn::without_folder(&item, &files)]
        }
    };
    named.into_iter().flat_map(search_named).collect()
}

fn is_stored(item: &Item) -> bool {
    [PLAN, MANIFEST, TALLIES].contains(&item.name.as_str())
}

/// Some sites put all files in one folder. Those of one attempt become a folder again, if they are an output folder's.
fn with_loose_files_gathered(contents: Vec<Item>) -> Vec<Item> {
    let mut attempts: BTreeMap<&str, Vec<Item>> = BTreeMap::new();
    let attempt_of = |item| Prefixed::of(item).filter(|parts| !parts.name.is_empty());
    for item in contents.iter().filter(|item| item.kind == ItemKind::File) {
        let Some(Prefixed { attempt, name, .. }) = attempt_of(&item.name) else { continue };
        let mut file = item.clone();
        name.clone_into(&mut file.name);
        attempts.entry(attempt).or_default().push(file);
    }
    attempts.retain(|_, files| files.iter().filter(|file| is_stored(file)).count() > 1);
    let is_gathered = |item: &Item| {
        item.kind == ItemKind::File
            && Prefixed::of(&item.name).is_some_and(|parts| attempts.contains_key(parts.attempt))
    };
    let mut all = Vec::from_iter(contents.iter().filter(|item| !is_gathered(item)).cloned());
    all.extend(attempts.into_iter().map(|(attempt, files)| Item::gathering(attempt, files)));
    all.sort_by(|a, b| a.name.cmp(&b.name));
    all
}

/// `is_whole` says that the item is all that was named, and so more likely a class than one student's.
fn search(item: &Item, is_whole: bool, is_own: IsOwn, roster: &[Allotment]) -> Finds {
    let found = |hand_in| Finds { hand_ins: vec![hand_in], ..Finds::default() };
    if item.kind == ItemKind::File {
        return Finds { files: vec![item.name.clone()], ..Finds::default() };
    }
    let (folder, mut contents) =
        match item.clone().unzipped().and_then(|folder| Ok((folder.contents()?, folder))) {
            Ok((contents, folder)) => (folder, contents),
            Err(why) => return found(HandIn::unopened(&item.path, why)),
        };
    // One alone may be a plan that somebody named so.
    if contents.iter().filter(|inner| is_stored(inner)).count() > 1 {
        return found(HandIn::of(folder));
    }
    contents.retain(|inner| !is_own(inner) && !is_sites_own(&inner.name));
    let contents = with_loose_files_gathered(contents);
    let inner_finds: Vec<Finds> =
        contents.iter().map(|inner| search(inner, is_whole && contents.len() == 1, is_own, roster)).collect();

    // What lies beside one student's output folder is their write-up, and beside a class's a hand-in.
    let holders = inner_finds.iter().filter(|finds| !finds.hand_ins.is_empty());
    let first_folders =
        holders.clone().filter_map(|finds| finds.hand_ins.iter().find(|own| !own.seeds.is_empty()));
    let students: BTreeSet<_> =
        first_folders.map(|hand_in| hand_in.author.as_ref().ok_or(&hand_in.seeds)).collect();
    let holders = holders.count();
    let student_of = |inner| Prefixed::of(inner).map(|parts| parts.student);
    let has_handed_in = BTreeSet::from_iter(
        contents
            .iter()
            .zip(&inner_finds)
            .filter(|(_, finds)| !finds.hand_ins.is_empty())
            .filter_map(|(inner, _)| student_of(&inner.name)),
    );
    let is_class = students.len() > 1 || (is_whole && holders > 1);

    let mut finds = Finds::default();
    for (inner, Finds { hand_ins, named, files }) in contents.iter().zip(inner_finds) {
        let has_report =
            files.iter().any(|name| name.ends_with("report.txt") || name.ends_with("report.html"));
        let is_apart = inner.kind != ItemKind::File || holders > 0;
        let is_named = roster.iter().any(|given| given.is_named_in(&inner.name));
        let is_write_up = student_of(&inner.name).is_some_and(|student| has_handed_in.contains(student));
        if !hand_ins.is_empty() || is_write_up || (!is_named && !named.is_empty()) {
            finds.named.extend(named);
        } else if (is_class && (has_report || !is_named)) || (is_whole && has_report && is_apart) {
            finds.hand_ins.push(HandIn::without_folder(inner, &files));
        } else if is_named {
            finds.named.push(HandIn::without_folder(inner, &files));
        }
        finds.hand_ins.extend(hand_ins);
        finds.files.extend(files);
    }
    finds
}
