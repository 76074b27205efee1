//! Many hand-ins together: whose each one is, who shares a seed, and who handed nothing in.

use std::collections::{BTreeMap, BTreeSet};

use super::roster::Allotment;
use super::{Assignment, Findings, HandIn};
use crate::phrases::{first_few, listed};
use crate::stream::Seed;
use crate::workflow::seeds::seeds_in_words;

pub(crate) struct Class<'a> {
    pub hand_ins: &'a [HandIn],
    roster: &'a [Allotment],
    /// For each hand-in, the lines of the roster that it counts for.
    owners: Vec<Vec<&'a Allotment>>,
    /// The places in `hand_ins` that use each seed for the same runs.
    users: BTreeMap<(&'a Seed, &'a [String]), Vec<usize>>,
}

impl<'a> Class<'a> {
    pub fn of(hand_ins: &'a [HandIn], assignment: &'a Assignment) -> Self {
        let roster = assignment.allotments();
        let mut class = Self { hand_ins, roster, owners: Vec::new(), users: BTreeMap::new() };
        for (place, hand_in) in hand_ins.iter().enumerate() {
            // A plan that lists its classmates' seeds hands in none of them.
            let has_excess = assignment.excess_of_seeds(hand_in.seeds.len()).is_some();
            let seeds = if has_excess { &[][..] } else { &hand_in.seeds };
            for seed in seeds {
                class.users.entry((seed, &hand_in.runs)).or_default().push(place);
            }
            let by_path =
                hand_in.names().find_map(|name| class.only_student(|given| given.is_named_in(&name)));
            let by_seed = || {
                Some(Vec::from_iter(roster.iter().filter(|given| seeds.contains(&given.seed))))
                    .filter(|all| !all.is_empty())
            };
            let by_author = || {
                class.only_student(|given| {
                    hand_in.author.as_ref().is_some_and(|author| given.is_named(author))
                })
            };
            class.owners.push(by_path.or_else(by_seed).or_else(by_author).unwrap_or_default());
        }
        class
    }

    /// The lines of the roster that match, if they are all one student's.
    fn only_student(&self, matches: impl Fn(&Allotment) -> bool) -> Option<Vec<&'a Allotment>> {
        let all = Vec::from_iter(self.roster.iter().filter(|given| matches(given)));
        // `Ann Lee` isn't Ann's.
        let named = Vec::from_iter(
            all.iter().copied().filter(|given| !all.iter().any(|other| given.is_short_for(other))),
        );
        let first = named.first()?;
        named.iter().all(|given| given.student == first.student).then(|| named.clone())
    }

    /// Each student once, in the order of the roster, with the places of their hand-ins.
    pub fn students(&self) -> Vec<(&'a str, Vec<usize>)> {
        let mut seen = BTreeSet::new();
        let students = self
            .roster
            .iter()
            .filter_map(|given| given.student.as_deref())
            .filter(|student| seen.insert(*student));
        let is_theirs = |student, place: usize| {
            self.owners[place].iter().any(|owner| owner.student.as_deref() == Some(student))
        };
        students
            .map(|student| {
                (student, (0..self.hand_ins.len()).filter(|&place| is_theirs(student, place)).collect())
            })
            .collect()
    }

    /// Whose the hand-in in this place is. It is empty where the roster doesn't tell.
    pub fn student(&self, place: usize) -> String {
        let names: BTreeSet<&String> = self.owners[place].iter().flat_map(|owner| &owner.student).collect();
        listed(names, "and")
    }

    /// Adds what only the other hand-ins or the roster show about the one in this place.
    pub fn check(&self, place: usize, findings: &mut Findings) {
        let (owners, seeds) = (&self.owners[place], &self.hand_ins[place].seeds);
        let is_others = |given: &&Allotment| {
            seeds.contains(&given.seed) && owners.iter().all(|owner| owner.student != given.student)
        };
        if let Some(Allotment { seed, student: Some(other) }) =
            self.roster.iter().find(is_others).filter(|_| !owners.is_empty())
        {
            findings
                .fault(format!("the seed \"{seed}\" was given to {other}, not to {}", self.student(place)));
        }
        findings.remarks.extend(self.other_author(place).into_iter().chain(self.sharing(place)));
    }

    fn other_author(&self, place: usize) -> Option<String> {
        let HandIn { author, seeds, .. } = &self.hand_ins[place];
        let is_others = |owner: &&&Allotment| {
            seeds.contains(&owner.seed) && author.as_ref().is_some_and(|author| !owner.is_named(author))
        };
        let Allotment { seed, student } = self.owners[place].iter().find(is_others)?;
        Some(format!(
            "the seed \"{seed}\" was given to {}, but the author is {}",
            student.as_ref()?,
            author.as_ref()?
        ))
    }

    fn sharing(&self, place: usize) -> Option<String> {
        let HandIn { seeds, runs, .. } = &self.hand_ins[place];
        let others = |seed| {
            self.users.get(&(seed, &runs[..])).into_iter().flatten().copied().filter(|&user| user != place)
        };
        let shared: Vec<&Seed> = seeds.iter().filter(|seed| others(seed).next().is_some()).collect();
        let users: BTreeSet<usize> = shared.iter().flat_map(|seed| others(seed)).collect();
        let names: Vec<String> =
            users.iter().map(|&user| self.hand_ins[user].path.display().to_string()).collect();
        (!names.is_empty()).then(|| format!("shares {} with {}", seeds_in_words(shared), first_few(&names)))
    }

    /// The lines of the roster that nothing counts for, each with what there is to say.
    pub fn missing(&self) -> impl Iterator<Item = (&'a Allotment, String)> {
        let present: BTreeSet<&Seed> = self.owners.iter().flatten().map(|owner| &owner.seed).collect();
        self.roster.iter().filter(move |given| !present.contains(&given.seed)).map(|given| {
            let is_theirs =
                |hand_in: &&HandIn| hand_in.author.as_ref().is_some_and(|author| given.is_named(author));
            let reason = match self.hand_ins.iter().find(is_theirs) {
                Some(hand_in) => format!("{} has this author, but another seed", hand_in.path.display()),
                None => "nothing with this seed or name was handed in".to_owned(),
            };
            (given, reason)
        })
    }
}
