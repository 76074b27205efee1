//! Exact theory, with no simulation.

use super::HistogramRow;
use crate::experiment::{Results, RunResults};
use crate::workflow::ask::{Constants, ask};
use crate::{Error, Plan};

/// The exact theory of one result of a run. What doesn't apply, or has no theory, is `None` or empty.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// That of its run, or its text.
    pub run_name: String,
    /// Where there are several.
    pub result_name: Option<String>,
    /// Of a number.
    pub mean: Option<f64>,
    /// Of a number.
    pub std_dev: Option<f64>,
    /// Of yes.
    pub chance: Option<f64>,
    /// Each outcome with its chance. Every count is 0.
    pub histogram: Vec<HistogramRow>,
    /// Those of a game, each with its chance.
    pub endings: Vec<(String, f64)>,
}

impl Odds {
    /// Of each result of a text in the dice language.
    ///
    /// # Errors
    /// Where the text has a fault.
    ///
    /// ```
    /// assert_eq!(croupier::Odds::of("d4 >= 4")?[0].chance, Some(0.25));
    /// # Ok::<(), croupier::Error>(())
    /// ```
    pub fn of(text: &str) -> Result<Vec<Self>, Error> {
        let question = Constants::default().read_arguments(&[text.to_owned()], |message| message.text);
        Ok(Self::all(&question.and_then(|question| ask(&question, None)).map_err(Error::new)?.results))
    }

    fn all(results: &Results) -> Vec<Self> {
        results.runs().flat_map(RunResults::each_result).map(Self::new).collect()
    }

    fn new(run: RunResults) -> Self {
        let (frequencies, [mean, std_dev, chance]) = (run.frequencies(), run.frequencies().exact_figures());
        let endings =
            run.endings().into_iter().filter_map(|own| Some((own.name.to_owned(), own.chance?.to_f64())));
        Self {
            run_name: run.run().name.clone(),
            result_name: run.has_several_results().then(|| frequencies.name.clone()),
            mean,
            std_dev,
            chance,
            histogram: HistogramRow::all(frequencies).filter(|row| row.probability.is_some()).collect(),
            endings: endings.collect(),
        }
    }
}

impl Plan {
    /// The theory of each result of each run, as `croupier odds` has it.
    ///
    /// # Errors
    /// Where a game is refused.
    pub fn odds(&self) -> Result<Vec<Odds>, Error> {
        self.refusal().map_or(Ok(()), |refusal| Err(Error::new(refusal)))?;
        Ok(Odds::all(&Results::theory_only(self.clone()).map_err(Error::new)?))
    }
}
