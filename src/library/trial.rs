//! One trial's results.

use std::fmt;

use super::{Ending, HistogramRow, JointRow, Outcome, Statistic, TurnRow};
use crate::amount::Amount;
use crate::experiment::TrialResults;
use crate::statistics::{Measure, interval};
use crate::stream::Seed;
use crate::tally::Role;

/// One simulation: a run's dice or wheel, played [`size`](Self::size) times.
#[derive(Clone, Copy)]
pub struct Trial<'a>(pub(super) TrialResults<'a>);

impl<'a> Trial<'a> {
    /// The name of its run.
    pub fn run_name(&self) -> &'a str {
        &self.0.run.name
    }

    /// Its seed, as text.
    pub fn seed(&self) -> &'a str {
        self.0.seed.map(Seed::as_str).expect("a plan's trials are seeded")
    }

    /// How many rolls or spins it has.
    pub fn size(&self) -> u64 {
        self.0.size
    }

    /// Which of the trials of this seed and size it is, counted from 1.
    pub fn replicate(&self) -> u64 {
        self.0.replicate.expect("a plan's trials are numbered")
    }

    /// The same trial, once for each of its results. A trial's statistics and histogram are of one result, at first the first.
    pub fn results(&self) -> impl Iterator<Item = Self> + use<'a> {
        self.0.each_result().map(Self)
    }

    /// The name of its result, where there are several.
    pub fn result_name(&self) -> Option<&'a str> {
        self.0.results.has_several_results().then_some(&self.0.frequencies().series.name)
    }

    /// One statistic. All its figures are `None` where this trial doesn't measure it.
    pub fn statistic(&self, measure: Measure) -> Statistic {
        Statistic::new(self.0.statistic(measure), self.0.results)
    }

    /// Every statistic that it measures, in the order of the CSV file.
    pub fn statistics(&self) -> impl Iterator<Item = Statistic> + use<'a> {
        let run = self.0.results;
        self.0.statistics().into_iter().map(move |statistic| Statistic::new(statistic, run))
    }

    /// Every possible outcome in ascending order or, for dice without theory, those that came.
    pub fn histogram(&self) -> impl Iterator<Item = HistogramRow> + use<'a> {
        HistogramRow::all(self.0.frequencies())
    }

    /// Each combination of several results that can come or came. There are none where they are too many.
    pub fn joint(&self) -> impl Iterator<Item = JointRow> + use<'a> {
        self.0.joint().into_iter().flat_map(|joint| {
            joint.rows().map(move |row| JointRow {
                outcomes: joint
                    .results
                    .iter()
                    .zip(row.totals)
                    .map(|(result, &total)| Outcome::new(&result.outcome_type, total))
                    .collect(),
                count: row.count,
                probability: row.chance.map(|chance| chance.to_f64()),
            })
        })
    }

    /// How many turns ended with each value of this watched state, or `None` where the game doesn't watch it.
    pub fn visits(&self, state: &str) -> Option<Vec<HistogramRow>> {
        let (visits, _) = self.0.watched().find(|(visits, _)| visits.name.eq_ignore_ascii_case(state))?;
        Some(HistogramRow::all(visits).collect())
    }

    /// The same state after each of the first 1,000 turns.
    pub fn by_turn(&self, state: &str) -> Option<Vec<TurnRow>> {
        let (_, rows) = self.0.watched().find(|(visits, _)| visits.name.eq_ignore_ascii_case(state))?;
        let row = |row: crate::statistics::TurnRow| TurnRow {
            turn: row.turn as u64,
            playing: row.playing,
            mean: row.mean.map(Amount::to_f64),
            theory: row.theory.map(Amount::to_f64),
        };
        Some(rows.into_iter().map(row).collect())
    }

    /// How a game's plays ended, in the order of the CSV file. Dice and wheels have no endings.
    pub fn endings(&self) -> impl Iterator<Item = Ending<'a>> + use<'a> {
        let size = self.0.size;
        self.0.endings().into_iter().map(move |ending| Ending {
            interval: {
                let [low, high] = interval::of_share(ending.count, size);
                low..=high
            },
            name: ending.name,
            count: ending.count,
            probability: ending.chance.map(|chance| chance.to_f64()),
        })
    }

    /// The histogram of the turns of a game with a `score`. Without one, that is [`histogram`](Self::histogram).
    pub fn turns(&self) -> impl Iterator<Item = HistogramRow> + use<'a> {
        self.0.all_series().skip(1).filter(|series| series.role == Role::Turns).flat_map(HistogramRow::all)
    }
}

impl fmt::Debug for Trial<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Trial"))
            .field("run_name", &self.run_name())
            .field("seed", &self.seed())
            .field("size", &self.size())
            .field("replicate", &self.replicate())
            .finish_non_exhaustive()
    }
}
