//! How an experiment's results are put into words, tables and plots.

use std::fmt::Debug;
use std::io;
use std::panic::RefUnwindSafe;

use super::{RunResults, TrialResults};
use crate::document::Document;
use crate::document::csv::Rows;
use crate::document::plot::Figure;
use crate::statistics::Measure;
use crate::tally::Series;

pub(crate) type WriteRows<'a> = Box<dyn Fn(&mut Rows) -> io::Result<()> + Send + Sync + 'a>;

/// Only what differs from kind to kind. What follows from its series is in `report`.
pub(crate) trait Presentation: Debug + Send + Sync + RefUnwindSafe {
    /// What is played, in a sentence or two.
    fn in_words(&self) -> String;

    /// What quick answers add to those words, where the text could be taken for another.
    fn advice(&self) -> Option<&str> {
        None
    }

    /// Where that says better than "total" what an axis shows.
    fn text_of_dice(&self) -> Option<String> {
        None
    }

    fn heading(&self, result: &Series, measure: Measure) -> String;

    /// Whether a statistic of a trial of this size tells a reader anything. CSV files have them all.
    fn shows(&self, _result: &Series, _: Measure, _size: u64) -> bool {
        true
    }

    /// What a reader must know to make sense of a trial's statistics.
    fn caveat(&self, trial: TrialResults) -> Option<String>;

    /// The sentences that open the run's report. With none, it opens with its first trial.
    fn answer(&self, trial: TrialResults) -> Vec<String>;

    /// What must be said before any figure, as they all rest on it.
    fn proviso(&self, _: RunResults) -> Option<String> {
        None
    }

    /// What [`Self::in_words`] has no room for, such as a game's rules.
    fn describe(&self, _: RunResults, _: &mut dyn Document) -> io::Result<()> {
        Ok(())
    }

    /// The lines that an assignment asks for, where they are few. Plain text has them with each trial.
    fn own_lines(&self, _: RunResults, _author: Option<&str>) -> io::Result<Vec<u8>> {
        Ok(Vec::new())
    }

    /// A CSV file that only this kind has, such as `RUN.strategy.csv`: its word, and what writes its rows.
    fn own_table(&self) -> Option<(&'static str, WriteRows<'_>)> {
        None
    }

    /// Everything about one trial, such as its answers in full and its tables.
    fn report_trial(&self, trial: TrialResults, document: &mut dyn Document) -> io::Result<()>;

    /// What follows the run's last trial.
    fn close_report(&self, _: RunResults, _author: Option<&str>, _: &mut dyn Document) -> io::Result<()> {
        Ok(())
    }

    /// Those that matter most come first.
    fn figures<'a>(&'a self, run: RunResults<'a>) -> Vec<Figure<'a>>;
}
