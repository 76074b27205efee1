//! Verifies a class, for the command and the page alike: its hand-ins, whose they are, and who is missing.

use std::collections::HashMap;
use std::path::PathBuf;

use super::gradebook::Gradebook;
use super::owners::{Evidence, Owner, owners};
use super::search::{Found, IsOwn, Named, find_hand_ins};
use super::{Findings, HandIn, Roster, Student, Verifier};
use crate::phrases::{grouped, listed};
use crate::store::OpenError;
use crate::stream::Seed;
use crate::workflow::seeds::seeds_in_words;
use crate::workflow::{Error, Observer};

/// Of those who share a seed.
const MOST_NAMED: usize = 3;

pub(crate) struct Class {
    pub hand_ins: Vec<HandIn>,
    pub warnings: Vec<String>,
    pub verifier: Verifier,
    /// One for each hand-in.
    pub(super) owners: Vec<Owner>,
    /// For each row of the roster, the places of its hand-ins.
    pub(super) places: Vec<Vec<usize>>,
}

/// The places of the hand-ins that use each seed for the same runs.
type Users<'a> = HashMap<(&'a Seed, &'a [String]), Vec<usize>>;

impl Class {
    /// Of `files` in memory, each with its path.
    #[cfg(feature = "screen")]
    pub fn in_memory(files: Vec<(String, Vec<u8>)>, assignment: super::Assignment) -> Result<Self, String> {
        let items = crate::store::Item::in_memory(files)
            .and_then(|all| all.contents())
            .map_err(|why| why.to_string())?;
        let engine = crate::workflow::screen::engine()?;
        let verifier = Verifier { engine, quick: false, strict: false, max_draws: None, assignment };
        Self::open(
            items.into_iter().map(|item| (item.path.clone(), Ok(item))).collect(),
            &|_| false,
            verifier,
        )
    }

    /// Refuses a download that can't be read, as all of its students would seem to be missing.
    pub fn open(named: Named, is_own: IsOwn, verifier: Verifier) -> Result<Self, String> {
        let (roster, mut warnings) = (&verifier.assignment.roster, Vec::new());
        let hand_ins = each_once(find_hand_ins(named, is_own, roster), &mut warnings);
        let owners = owners(&hand_ins, &verifier.assignment);
        let mut all = Vec::from_iter(hand_ins.into_iter().zip(owners));
        refuse_downloads(&all, !roster.students.is_empty())?;

        // Beside a student's other work, a stray is their write-up.
        let mut has_work = vec![false; roster.students.len()];
        let is_stray = |hand_in: &HandIn| matches!(hand_in.found, Found::Stray(_));
        all.iter()
            .filter(|(one, _)| !is_stray(one))
            .flat_map(|(_, owner)| &owner.rows)
            .for_each(|&row| has_work[row] = true);
        let is_alone = all.iter().all(|(hand_in, _)| is_stray(hand_in));
        all.retain(|(one, owner)| {
            is_alone || !is_stray(one) || owner.rows.iter().chain(&owner.rivals).any(|&row| !has_work[row])
        });

        let (hand_ins, owners): (Vec<_>, Vec<Owner>) = all.into_iter().unzip();
        let mut places = vec![Vec::new(); roster.students.len()];
        for (place, owner) in owners.iter().enumerate() {
            owner.rows.iter().for_each(|&row| places[row].push(place));
        }
        Ok(Self { hand_ins, warnings, verifier, owners, places })
    }

    /// Verifies each hand-in under its own observer, and shows `each` its place and what was found.
    /// With `by_student` they come in the order of the roster.
    pub fn grade<O: Observer, E: From<Error>>(
        &self,
        by_student: bool,
        mut observer: impl FnMut(&HandIn) -> O,
        mut each: impl FnMut(usize, &Findings) -> Result<(), E>,
    ) -> Result<Gradebook<'_>, E> {
        let mut users = Users::new();
        for (place, HandIn { seeds, runs, .. }) in self.hand_ins.iter().enumerate() {
            if self.verifier.assignment.excess_of_seeds(seeds.len()).is_none() {
                seeds.iter().for_each(|seed| users.entry((seed, runs)).or_default().push(place));
            }
        }
        let mut order = Vec::from_iter(0..self.hand_ins.len());
        if by_student {
            order.sort_by_key(|&place| self.owners[place].rows.first().unwrap_or(&usize::MAX));
        }
        let mut all = vec![Findings::default(); order.len()];
        for place in order {
            let (hand_in, findings) = (&self.hand_ins[place], &mut all[place]);
            *findings = self.verifier.verify(hand_in, &mut observer(hand_in))?;
            self.check_owner(place, findings);
            findings.remarks.extend(self.sharing(place, &users));
            each(place, findings)?;
        }
        Ok(Gradebook::of(self, all))
    }

    pub(super) fn roster(&self) -> &Roster {
        &self.verifier.assignment.roster
    }

    /// Whether the roster is a table of students.
    pub fn has_students(&self) -> bool {
        self.roster().has_names()
    }

    /// Whose the hand-in in this place is. It is empty where the roster doesn't tell, and without one the author.
    pub fn student(&self, place: usize) -> String {
        if !self.has_students() {
            return self.hand_ins[place].author.clone().unwrap_or_default();
        }
        let mut names =
            Vec::from_iter(self.owners[place].rows.iter().map(|&row| &self.roster().students[row].name));
        names.dedup();
        listed(names, "and")
    }

    fn check_owner(&self, place: usize, findings: &mut Findings) {
        let (Owner { rows, doubt, evidence, .. }, roster) = (&self.owners[place], self.roster());
        let HandIn { seeds, author, .. } = &self.hand_ins[place];
        doubt.iter().for_each(|doubt| findings.doubt(doubt.clone()));
        let Some(&own) = rows.first().filter(|_| self.has_students()) else { return };
        let mut given = seeds.iter().filter_map(|seed| Some((seed, roster.row_of(seed)?)));
        if let Some((seed, other)) = given.clone().find(|(_, row)| !rows.contains(row)) {
            let [other, own] = [other, own].map(|row| roster.describe(row));
            findings.fault(format!("the seed \"{seed}\" was given to {other}, not to {own}"));
        } else if let Some(((seed, row), author)) = given.next().zip(author.as_ref())
            && doubt.is_none()
            && !roster.names.fit(author).all.contains(&row)
        {
            let student = roster.describe(row);
            findings
                .remarks
                .push(format!("the seed \"{seed}\" was given to {student}, but the author is {author}"));
        }
        if *evidence == Evidence::Anonymous && doubt.is_none() && !seeds.is_empty() {
            findings
                .remarks
                .push("the site doesn't tell who sent it, so it goes by its seed or author".to_owned());
        }
    }

    fn sharing(&self, place: usize, users: &Users) -> Option<String> {
        let HandIn { seeds, runs, .. } = &self.hand_ins[place];
        let of = |seed| users.get(&(seed, &runs[..])).filter(|users| users.iter().any(|&user| user != place));
        let first = seeds.iter().find_map(of)?;
        let shared = Vec::from_iter(
            seeds.iter().filter(|&seed| of(seed).is_some_and(|own| std::ptr::eq(own, first) || own == first)),
        );
        let named = first.iter().filter(|&&user| user != place).take(MOST_NAMED);
        let named = Vec::from_iter(named.map(|&user| self.hand_ins[user].path.display().to_string()));
        let more = first.len() - named.len() - usize::from(first.binary_search(&place).is_ok());
        let more = if more > 0 { format!(" and {} more", grouped(more)) } else { String::new() };
        Some(format!("shares {} with {}{more}", seeds_in_words(shared), named.join(", ")))
    }

    /// The rows of the roster that nothing counts for, each with what there is to say.
    pub fn missing(&self) -> Vec<(usize, &Student, String)> {
        let (roster, mut hints) = (self.roster(), HashMap::new());
        for (HandIn { path, seeds, author, .. }, owner) in self.hand_ins.iter().zip(&self.owners) {
            let mut hint = |row, hint| _ = hints.entry(row).or_insert((path, hint));
            seeds
                .iter()
                .filter_map(|seed| roster.row_of(seed))
                .for_each(|row| hint(row, "has this seed, but isn't this student's"));
            let authors = author.iter().flat_map(|author| roster.names.fit(author).best);
            authors.for_each(|row| hint(row, "has this author, but another seed"));
            owner.rivals.iter().for_each(|&row| hint(row, "may be this student's, but hasn't their seed"));
        }
        let missing = roster.students.iter().enumerate().filter(|(row, _)| self.places[*row].is_empty());
        let mut nobodys = self.hand_ins.iter().zip(&self.owners).filter(|(_, owner)| owner.rows.is_empty());
        let unread = nobodys.find(|(one, _)| matches!(one.found, Found::Unreadable(_)));
        let unread = unread.map(|(one, _)| (&one.path, "can't be read, and may hold this student's work"));
        let reason = |row| match hints.get(&row).or(unread.as_ref()) {
            Some((path, hint)) => format!("{} {hint}", path.display()),
            None => "nothing with this seed or name was handed in".to_owned(),
        };
        missing.map(|(row, student)| (row, student, reason(row))).collect()
    }
}

/// What can't be read is a download if no site says whose it is, and it is all there is. Beside a roster, so is
/// what is nobody's and was named, or lies among a site's files.
fn refuse_downloads(all: &[(HandIn, Owner)], has_roster: bool) -> Result<(), String> {
    let (is_all, has_site) = (all.len() == 1, all.iter().any(|(hand_in, _)| !hand_in.senders.is_empty()));
    for (HandIn { path, above, found, senders, .. }, owner) in all {
        let is_named = path.iter().count() == above + 1;
        let is_zip = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
        let is_nobodys = owner.rows.is_empty() && owner.rivals.is_empty();
        let why = match found {
            _ if senders
                .iter()
                .any(|sender| !sender.may_be_chance || !is_nobodys || !(is_all || is_named)) =>
            {
                continue;
            }
            Found::Unreadable(why @ OpenError::Faulty(_)) if is_all && is_zip && is_named => why.to_string(),
            _ if !has_roster || !is_nobodys => continue,
            Found::Unreadable(why) if is_all || is_named || has_site && is_zip => why.to_string(),
            Found::Other(why) if is_all && is_named => why.clone(),
            _ => continue,
        };
        return Err(format!("can't check {}: {why}", path.display()));
    }
    Ok(())
}

/// Patterns that overlap name a folder twice, and it would then share its seed with itself.
fn each_once(mut hand_ins: Vec<HandIn>, warnings: &mut Vec<String>) -> Vec<HandIn> {
    let mut seen: HashMap<PathBuf, PathBuf> = HashMap::new();
    hand_ins.retain(|HandIn { path, found, .. }| {
        let Found::Folder(item) = found else { return seen.insert(path.clone(), path.clone()).is_none() };
        let first = seen.insert(item.real_path(), path.clone());
        let warning = |first: &PathBuf| {
            format!("{} is the same folder as {}, and is checked once", path.display(), first.display())
        };
        warnings.extend(first.as_ref().map(warning));
        first.is_none()
    });
    hand_ins
}
