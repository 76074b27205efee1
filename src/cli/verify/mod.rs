//! `croupier verify`

mod listing;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fs;
use std::path::{Path, PathBuf};

use super::flags::EngineFlags;
use super::narrator::Narrator;
use super::{Failure, plans, terminal};
use crate::keys::parse_whole;
use crate::plan::Overrides;
use crate::store::Item;
use crate::workflow::verify::{
    Answers, Assignment, Class, Gradebook, HandIn, Roster, Verifier, find_hand_ins,
};
use listing::Listing;

const EXAMPLES: &str = "\
Examples:
  croupier verify output/roulette
  croupier verify --quick output/*
  croupier verify download.zip --plan assigned.toml --roster roster.csv --gradebook > grades.csv
  croupier verify download.zip --answers model.toml

Exit status: 0 if every folder passes, 1 if any doesn't.";

const ONLY_HASHES: &str = "\
Only hashes were checked. That finds accidents, but doesn't prove that the numbers came from the seed:
whoever edits a file can edit its hash too. Without --quick, everything is simulated again.";

/// Simulate the plan of an output folder again, and check every file
///
/// It needs nothing but the folder, trusts nothing in it, and writes nothing.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Output folders, or folders and zip files to look for them in
    #[arg(value_name = "FOLDER", required = true)]
    folders: Vec<PathBuf>,

    /// Only check the files against their hashes, which finds accidents but no forgery
    #[arg(long)]
    quick: bool,

    /// Fail a folder whose runs aren't those of this plan; title, author and seeds may differ, but not how many seeds
    #[arg(long, value_name = "ASSIGNED")]
    plan: Option<PathBuf>,

    /// Fail a seed that isn't a line of this file, and list those that nobody handed in
    #[arg(long, value_name = "FILE")]
    seeds: Option<PathBuf>,

    /// As --seeds, from a CSV file with the columns name and seed; each student gets a row
    #[arg(long, value_name = "FILE", conflicts_with = "seeds")]
    roster: Option<PathBuf>,

    /// The roster's column of seeds, such as that of student numbers
    #[arg(long, value_name = "NAME", default_value = "seed", requires = "roster")]
    seed_column: String,

    /// Fail a folder that has no run with the exact theory of each run of this plan, however it is spelled
    #[arg(long, value_name = "MODEL", conflicts_with = "quick")]
    answers: Option<PathBuf>,

    /// Print a table with one row for each student of the roster, whose best hand-in counts
    #[arg(long, requires = "roster", conflicts_with_all = ["csv", "details"])]
    gradebook: bool,

    /// Fail a folder that is only partly verified, as anybody can lower a layout number
    #[arg(long, conflicts_with = "quick")]
    strict: bool,

    /// Refuse a folder whose plan takes more draws than this, such as 2e10; an operation of theory counts as one
    #[arg(long, value_name = "N", value_parser = |text: &str| parse_whole(text, 1..=u64::MAX))]
    max_draws: Option<u64>,

    /// Print a table of folder, author, seed, verdict, reason and numbers, with --roster student, and with --answers answers
    #[arg(long)]
    csv: bool,

    /// Name every row that differs for several folders too, as for a single one
    #[arg(long, conflicts_with = "csv")]
    details: bool,

    #[command(flatten)]
    engine: EngineFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let assigned =
            self.plan.as_deref().map(|path| plans::read(path, &Overrides::default())).transpose()?;
        let roster = match (&self.seeds, &self.roster) {
            (Some(path), _) => Some(read_roster(path, "the seeds", Roster::of_seeds)?),
            (_, Some(path)) => {
                Some(read_roster(path, "the roster", |bytes| Roster::of_table(bytes, &self.seed_column))?)
            }
            (None, None) => None,
        };
        let mut assignment = Assignment::new(assigned.map(|file| file.draft), roster);
        if let Some(path) = &self.answers {
            let model = plans::read(path, &Overrides { is_for_theory: true, ..Overrides::default() })?;
            assignment.answers = Some(Answers::of(model.draft.unseeded()));
        }
        let verifier = Verifier {
            engine: self.engine.engine()?,
            quick: self.quick,
            strict: self.strict,
            max_draws: self.max_draws,
            assignment,
        };
        let own_files = [&self.plan, &self.seeds, &self.roster, &self.answers].into_iter().flatten();
        let own_files = Vec::from_iter(own_files.flat_map(|path| path.canonicalize()));
        let is_own = |item: &Item| {
            own_files.iter().any(|own| {
                own.ends_with(&item.name) && item.path.canonicalize().is_ok_and(|path| path == *own)
            })
        };
        let named = self.folders.iter().cloned().zip(Item::on_disk(&self.folders)).collect();
        let hand_ins = each_once(find_hand_ins(named, &is_own, &verifier.assignment));
        let (class, count) = (Class::of(&hand_ins, &verifier.assignment), hand_ins.len());
        let verify = |place: usize| {
            let hand_in = &hand_ins[place];
            let mut findings =
                verifier.verify(hand_in, &mut Narrator::of_verifying(hand_in.path.display()))?;
            class.check(place, &mut findings);
            Ok::<_, Failure>(findings)
        };
        if self.gradebook {
            if self.quick {
                terminal::note(ONLY_HASHES);
            }
            let findings = (0..count).map(verify).collect::<Result<Vec<_>, _>>()?;
            let gradebook = Gradebook::of(&class, &findings);
            terminal::print(|out| gradebook.write_csv(out))?;
            return if gradebook.passes() { Ok(()) } else { Err(Failure::Reported) };
        }
        let listing = match self.csv {
            true => Listing::Csv { has_students: self.roster.is_some(), has_answers: self.answers.is_some() },
            false => Listing::lines(&hand_ins, self.details || count == 1),
        };

        terminal::print(|out| listing.write_header(out))?;
        let mut passed = 0;
        // People read by student, and scripts have always had the order of the folders.
        let (mut order, students) =
            (Vec::from_iter(0..count), if self.csv { Vec::new() } else { class.students() });
        order.sort_by_cached_key(|place| {
            students.iter().position(|(_, own)| own.contains(place)).unwrap_or(usize::MAX)
        });
        for place in order {
            let (hand_in, findings) = (&hand_ins[place], verify(place)?);
            terminal::print(|out| listing.write_hand_in(hand_in, &class.student(place), &findings, out))?;
            passed += usize::from(findings.verdict().passes());
        }

        for (given, reason) in class.missing() {
            match &given.student {
                Some(student) => {
                    terminal::print(|out| listing.write_missing(student, &given.seed, &reason, out))?
                }
                None => listing.remark(format_args!("Nobody handed in the seed \"{}\".", given.seed))?,
            }
        }
        if self.quick {
            listing.remark(ONLY_HASHES)?;
        }
        if count != 1 {
            terminal::note(format_args!("{passed} of {count} folders pass."));
        }
        if passed == count && count > 0 { Ok(()) } else { Err(Failure::Reported) }
    }
}

/// Patterns that overlap name a folder twice, and it would then share its seed with itself.
fn each_once(mut hand_ins: Vec<HandIn>) -> Vec<HandIn> {
    let mut seen: HashMap<PathBuf, PathBuf> = HashMap::new();
    hand_ins.retain(|HandIn { path, .. }| {
        // A path into a zip is on the disk only as far as the zip.
        let real = path
            .ancestors()
            .find_map(|start| Some(start.canonicalize().ok()?.join(path.strip_prefix(start).ok()?)));
        match seen.entry(real.unwrap_or_else(|| path.clone())) {
            Entry::Occupied(first) => {
                let (path, first) = (path.display(), first.get().display());
                terminal::warning(format_args!("{path} is the same folder as {first}, and is checked once"));
                false
            }
            Entry::Vacant(place) => {
                place.insert(path.clone());
                true
            }
        }
    });
    hand_ins
}

fn read_roster(
    path: &Path,
    what: &str,
    parse: impl Fn(&[u8]) -> Result<Roster, String>,
) -> Result<Roster, Failure> {
    let shown = path.display();
    let roster = fs::read(path).map_err(|error| error.to_string()).and_then(|bytes| parse(&bytes));
    let roster =
        roster.map_err(|why| Failure::bad_input(format_args!("can't read {what} in {shown}: {why}")))?;
    for (line, seed) in &roster.repeats {
        terminal::warning(format_args!("line {line} of {shown} repeats the seed \"{seed}\""));
    }
    Ok(roster)
}
