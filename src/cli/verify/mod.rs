//! `croupier verify`

mod listing;

use std::path::PathBuf;

use super::flags::EngineFlags;
use super::narrator::Narrator;
use super::{Failure, plans, terminal};
use crate::keys::parse_whole;
use crate::phrases::{as_one_line, counted};
use crate::plan::Overrides;
use crate::workflow::inputs::{open_class, read_roster};
use crate::workflow::verify::{Assignment, Class, Findings, HandIn, Roster, RosterColumns, Verifier};
use listing::Listing;

const EXAMPLES: &str = "\
Examples:
  croupier verify output/roulette
  croupier verify --quick output/*
  croupier verify download.zip --plan assigned.toml --roster roster.csv --gradebook > grades.csv
  croupier verify download.zip --answers model.toml
  croupier verify download.zip --roster export.csv --seed-column ID --fill 'Lab 1 (77)' --points 10 > import.csv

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

    /// The roster's column of names, where it isn't found; repeat it for first and last names
    #[arg(long, value_name = "NAME", requires = "roster")]
    name_column: Vec<String>,

    /// Fail a folder that has no run with the exact theory of each run of this plan, however it is spelled
    #[arg(long, value_name = "MODEL", conflicts_with = "quick")]
    answers: Option<PathBuf>,

    /// Print a table with one row for each student of the roster, whose best hand-in counts
    #[arg(long, conflicts_with_all = ["csv", "details"])]
    gradebook: bool,

    /// Print the roster as it is, but with --points in this column for each student who passes
    #[arg(long, value_name = "COLUMN", requires_all = ["roster", "points"])]
    #[arg(conflicts_with_all = ["gradebook", "csv", "details", "quick"])]
    fill: Option<String>,

    /// What --fill gives for a pass
    #[arg(long, value_name = "N", requires = "fill")]
    points: Option<String>,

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
        let class = self.open()?;
        class.warnings.iter().for_each(terminal::warning);
        let passes = match self.fill.as_ref().zip(self.points.as_ref()) {
            Some((column, points)) => fill(&class, column, points)?,
            None if self.gradebook => {
                if self.quick {
                    terminal::note(ONLY_HASHES);
                }
                let gradebook = class.grade(false, narrator, unlisted)?;
                terminal::print(|out| gradebook.write_csv(out))?;
                gradebook.passes()
            }
            None => self.list(&class)?,
        };
        if passes { Ok(()) } else { Err(Failure::Reported) }
    }

    fn open(&self) -> Result<Class, Failure> {
        let read = |path: &Option<PathBuf>, is_for_theory| {
            let overrides = Overrides { is_for_theory, ..Overrides::default() };
            path.as_deref().map(|path| plans::read(path, &overrides).map(|file| file.draft)).transpose()
        };
        let columns = RosterColumns { seed: self.seed_column.clone(), name: self.name_column.clone() };
        let roster = match (&self.seeds, &self.roster) {
            (Some(path), _) => Some(read_roster((path, "the seeds"), Roster::of_seeds, terminal::warning)?),
            (_, Some(path)) => Some(read_roster(
                (path, "the roster"),
                |bytes| Roster::of_table(bytes, &columns),
                terminal::warning,
            )?),
            (None, None) => None,
        };
        let assignment = Assignment::new(read(&self.plan, false)?, read(&self.answers, true)?, roster);
        let verifier = Verifier {
            engine: self.engine.engine()?,
            quick: self.quick,
            strict: self.strict,
            max_draws: self.max_draws,
            assignment: assignment.map_err(Failure::bad_input)?,
        };
        let own_files = [&self.plan, &self.seeds, &self.roster, &self.answers].into_iter().flatten();
        Ok(open_class(&self.folders, own_files.map(PathBuf::as_path), verifier)?)
    }

    /// Prints each hand-in as soon as it is verified, and says whether all pass.
    fn list(&self, class: &Class) -> Result<bool, Failure> {
        let count = class.hand_ins.len();
        let listing = match self.csv {
            true => Listing::Csv { has_students: self.roster.is_some(), has_answers: self.answers.is_some() },
            false => Listing::lines(&class.hand_ins, self.details || count == 1),
        };
        terminal::print(|out| listing.write_header(out))?;
        // People read by student, and scripts by folder.
        let gradebook = class.grade(!self.csv && class.has_students(), narrator, |place, findings| {
            terminal::print(|out| {
                listing.write_hand_in(&class.hand_ins[place], &class.student(place), findings, out)
            })
        })?;
        for (_, student, reason) in class.missing() {
            match class.has_students() {
                true => {
                    terminal::print(|out| listing.write_missing(&student.name, &student.seed, &reason, out))?
                }
                false => listing.remark(format_args!("Nobody handed in the seed \"{}\".", student.seed))?,
            }
        }
        if self.quick {
            listing.remark(ONLY_HASHES)?;
        }
        let passed = gradebook.findings.iter().filter(|findings| findings.verdict().passes()).count();
        if count != 1 {
            terminal::note(format_args!("{passed} of {count} folders pass."));
            if !self.details && gradebook.findings.iter().any(Findings::has_more_than_a_line) {
                terminal::note("Some have more reasons than their lines hold, which --details shows.");
            }
        }
        Ok(passed == count && count > 0)
    }
}

fn fill(class: &Class, column: &str, points: &str) -> Result<bool, Failure> {
    let filled = |rows: &[usize]| {
        let filled = class.verifier.assignment.roster.filled(column, points, rows);
        filled.map_err(|why| Failure::bad_input(format_args!("can't fill the roster: {why}")))
    };
    // A wrong column is refused before the work.
    filled(&[])?;
    let gradebook = class.grade(false, narrator, unlisted)?;
    let rows = gradebook.passing_rows();
    terminal::print_file(&filled(&rows)?)?;
    for grade in gradebook.grades.iter().filter(|grade| !grade.verdict.passes()) {
        let who = if grade.student.is_empty() {
            gradebook.folder(grade)
        } else {
            format!("{} ({})", grade.student, grade.seed)
        };
        terminal::note(as_one_line(&format!("{}: {who}: {}", grade.verdict.name(), grade.reason)));
    }
    terminal::note(format_args!(
        "Filled in {}. The other cells are as they were.",
        counted(rows.len(), "grade")
    ));
    Ok(gradebook.passes())
}

fn narrator(hand_in: &HandIn) -> Narrator {
    Narrator::of_verifying(hand_in.path.display())
}

fn unlisted(_: usize, _: &Findings) -> Result<(), Failure> {
    Ok(())
}
