//! How large a plan may be.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::experiment::{Plan, Run};
use crate::keys::Fault;
use crate::kinds::Variant;
use crate::language::MAX_TOTALS;
use crate::parallel;
use crate::phrases::grouped;
use crate::real::MAX_BUCKETS;
use crate::statistics::Expected;
use crate::tally::{Role, Series};

/// The largest plan file. Reading one byte more is enough to have a larger one refused.
pub(crate) const MAX_BYTES: usize = 4 << 20;
pub(crate) const MAX_TRIALS: u64 = 200_000;
/// Over all trials, whether or not the histograms are written.
pub(crate) const MAX_HISTOGRAM_ROWS: u64 = 20_000_000;
/// The most bytes of [`Run::repeated_bytes`] in a plan.
const MAX_REPEATED_BYTES: u128 = 2_000_000_000;

/// What the runs so far add up to.
#[derive(Default)]
pub(super) struct Totals {
    trials: u128,
    rows: u128,
    /// The cells of the sweeps' comparisons, which have the same limit as rows.
    compared: u128,
    repeated_bytes: u128,
    /// Of the tallies of reals, which have that limit too.
    buckets: u128,
}

impl Totals {
    /// The first run that passes a limit is the one at fault.
    pub fn add(
        &mut self,
        variants: &[Variant],
        trials_of_each: u128,
        header: &Range<usize>,
    ) -> Result<(), Fault> {
        if let Some(why) =
            variants.iter().find_map(|variant| variants[0].experiment.mismatch(&variant.experiment))
        {
            return Err(Fault::new(header.clone(), why).help("give them the same names, or a table each"));
        }
        let fitted = self.fit();
        let outcomes: u128 =
            variants.iter().map(|variant| u128::from(variant.experiment.outcome_count())).sum();
        let experiments = variants.len() as u128;
        self.trials += trials_of_each * experiments;
        self.rows += trials_of_each * outcomes;
        if experiments > 1 {
            self.compared += experiments * outcomes.min(span_of_totals(variants));
        }
        if fitted && !self.fit() { Err(self.excess(header)) } else { Ok(()) }
    }

    pub fn add_text(&mut self, runs: &[Run], header: &Range<usize>) -> Result<(), Fault> {
        let before = self.buckets;
        self.buckets += runs.iter().map(most_buckets).sum::<u128>();
        if (before..self.buckets).contains(&MAX_HISTOGRAM_ROWS.into()) {
            let help =
                format!("each trial keeps up to {} for a result: have fewer trials", grouped(MAX_BUCKETS));
            return Err(
                past_limit(header, MAX_HISTOGRAM_ROWS.into(), "counts of reals", self.buckets).help(help)
            );
        }
        let before = self.repeated_bytes;
        self.repeated_bytes += runs.iter().map(Run::repeated_bytes).sum::<u128>();
        if !(before..self.repeated_bytes).contains(&MAX_REPEATED_BYTES) {
            return Ok(());
        }
        let help = "each trial stores its dice or rules, and each row of a CSV file its run's name and seed: \
                    shorten those, or have fewer trials";
        Err(past_limit(header, MAX_REPEATED_BYTES, "bytes of repeated text", self.repeated_bytes).help(help))
    }

    pub fn fit(&self) -> bool {
        self.trials <= MAX_TRIALS.into() && self.rows.max(self.compared) <= MAX_HISTOGRAM_ROWS.into()
    }

    fn excess(&self, header: &Range<usize>) -> Fault {
        let (limit, what, total, help) = if self.trials > MAX_TRIALS.into() {
            (MAX_TRIALS, "trials", self.trials, "a run has one trial for each seed, size and replicate")
        } else if self.rows <= MAX_HISTOGRAM_ROWS.into() {
            let help = "a sweep has a cell for each of its expressions at every total that any of them gives";
            (MAX_HISTOGRAM_ROWS, "comparison cells", self.compared, help)
        } else {
            let help = "each trial has a row for every total or pocket, even with `histogram = false`";
            (MAX_HISTOGRAM_ROWS, "histogram rows", self.rows, help)
        };
        past_limit(header, limit.into(), what, total).help(help)
    }
}

fn most_buckets(run: &Run) -> u128 {
    let reals = run.experiment.series().iter().filter(|series| series.outcome_type.is_real()).count();
    let of_sizes: u128 = run.sizes.iter().map(|&size| u128::from(size.min(MAX_BUCKETS as u64))).sum();
    reals as u128 * of_sizes * u128::from(run.trial_count()) / run.sizes.len().max(1) as u128
}

/// The limit on rows again, once the theory of games can say how many they have.
pub(crate) fn check_rows(plan: &Plan) -> Result<(), Fault> {
    let rows = |run: &Run| {
        let (repeats, experiment) =
            (u128::from(run.trial_count()) / run.sizes.len().max(1) as u128, &run.experiment);
        // A game that can't be played is refused elsewhere.
        let theory = experiment.has_turns().then(|| experiment.theory(&BTreeSet::new()).ok()).flatten();
        let all = experiment.series().iter().zip(theory.iter().flat_map(|theory| &theory.series));
        let mut rows = u128::from(experiment.outcome_count()) * run.sizes.len() as u128;
        for (series, expected) in all.filter(|(series, _)| series.role != Role::Ending) {
            let (most, is_exact) = most_rows(run, series, expected);
            rows += run
                .sizes
                .iter()
                .map(|&size| u128::from(if is_exact { most } else { most.min(size) }))
                .sum::<u128>();
        }
        repeats * rows
    };
    let rows: u128 = parallel::map(&plan.runs, rows).into_iter().sum();
    if rows <= MAX_HISTOGRAM_ROWS.into() {
        return Ok(());
    }
    let help = "each trial of a game has a row for every score and number of turns: have fewer trials";
    let (limit, rows) = (grouped(MAX_HISTOGRAM_ROWS), grouped(rows));
    Err(Fault::of_file(format!("the limit is {limit} histogram rows in a plan, and this one has {rows}"))
        .help(help))
}

/// With whether theory lists them, however few plays there are.
fn most_rows(run: &Run, series: &Series, expected: &Expected) -> (u64, bool) {
    match &expected.distribution {
        Some(exact) => (
            exact.by_total().occurring().filter(|(total, _)| exact.listed.contains(total)).count() as u64,
            true,
        ),
        // The turns come in a band about their mean.
        None if series.role == Role::Turns => {
            (run.experiment.cost().draws / run.experiment.sides().len() as u64, false)
        }
        None => ((series.bounds.end().abs_diff(*series.bounds.start()) + 1).min(MAX_TOTALS), false),
    }
}

fn past_limit(header: &Range<usize>, limit: u128, what: &str, total: u128) -> Fault {
    let (limit, total) = (grouped(limit), grouped(total));
    Fault::new(
        header.clone(),
        format!("the limit is {limit} {what} in a plan, and this run brings it to {total}"),
    )
}

/// How many whole numbers lie from the lowest total of any of a sweep's runs to the highest.
fn span_of_totals(variants: &[Variant]) -> u128 {
    let histograms = || variants.iter().flat_map(|variant| Series::results(variant.experiment.series()));
    if histograms().any(|series| series.outcome_type.denominator() > 1 || series.outcome_type.is_real()) {
        return u128::MAX;
    }
    let ends = || histograms().flat_map(|series| [*series.bounds.start(), *series.bounds.end()]);
    ends().min().zip(ends().max()).map_or(0, |(lowest, highest)| u128::from(highest.abs_diff(lowest)) + 1)
}
