//! The answer to a quick question, for a screen to lay out: its headlines, sentences, chart and table.

use super::groups::are_amounts;
use super::plot::{Chances, View};
use super::{curve, notes, rounding, table};
use crate::amount::Amount;
use crate::document::plot::chart::{Chart, Plot};
use crate::document::{Table, number};
use crate::experiment::Results;
use crate::outcome::OutcomeType;
use crate::phrases::{counted, grouped, shortened};
use crate::statistics::{Frequencies, HistogramRow};
use crate::theory::Chance;

const MOST_HEADLINES: usize = 6;

pub(crate) struct Summary {
    pub headlines: Vec<Headline>,
    pub paragraphs: Vec<String>,
    /// Whether the chart and the table follow the view.
    pub has_views: bool,
    pub chart: Chart,
    pub table: Table,
}

pub(crate) struct Headline {
    /// Empty for an only one.
    pub name: String,
    pub label: String,
    pub figure: String,
    pub detail: String,
}

impl Summary {
    /// `named` has a series for each run, which is counted where it has no theory. `meaning` says what an only text is.
    pub fn of(results: &Results, named: &[(String, Frequencies)], view: View, meaning: Vec<String>) -> Self {
        let (all, comparison) =
            (Vec::from_iter(named.iter().map(|(_, own)| *own)), results.comparisons().next());
        let headlines = named.iter().filter(|_| all.len() <= MOST_HEADLINES);
        let headlines =
            headlines.map(|(name, own)| headline(if all.len() > 1 { name } else { "" }, own)).collect();
        let simulated = named.iter().filter(|(_, own)| own.exact.is_none()).take(MOST_HEADLINES);
        let mut paragraphs = Vec::from_iter(simulated.map(|(name, own)| {
            format!(
                "Exact theory for `{}` would take too long, so {} were simulated.",
                shortened(name),
                counted(own.size, "roll")
            )
        }));
        let is_exact = paragraphs.is_empty();
        if let Some(own) = comparison.as_ref().and_then(|comparison| comparison.curve()).filter(|_| is_exact)
        {
            paragraphs.extend(curve::sentence(&own));
            let chart = Chart { plot: Box::new(curve::plot(&own)), source: results.plan().title.clone() };
            return Self {
                headlines,
                paragraphs,
                has_views: false,
                chart,
                table: curve::table("Exact theory", &own),
            };
        }
        let has_views = are_amounts(&all);
        let chances = Chances::new(named, &[if has_views { view } else { View::Exactly }]);
        paragraphs.extend(Some(chances.caption()).filter(|caption| !caption.is_empty()));
        let mut table = chances.table();
        if let [only] = &all[..] {
            let theory = notes::of_theory(only).into_iter().skip(usize::from(only.outcome_type.is_ordered()));
            paragraphs.extend(meaning.into_iter().chain(theory));
            if is_exact && has_views {
                table = table::of_chances(only);
            }
        }
        let chart = Chart { plot: Box::new(chances), source: results.plan().title.clone() };
        Self { headlines, paragraphs, has_views, chart, table }
    }
}

fn headline(name: &str, frequencies: &Frequencies) -> Headline {
    let share =
        |row: &HistogramRow| row.odds.map_or_else(|| Chance::new(row.frequency()), |odds| odds.probability);
    let of = &frequencies.outcome_type;
    let places = |mean: Amount| {
        number::decimals_for(mean.to_f64().abs().max(0.1), 4).max(1) + frequencies.extra_places()
    };
    let (label, figure, detail) = if *of == OutcomeType::YesOrNo {
        let yes = frequencies.rows().find(|row| row.outcome == 1).map_or(Chance::new(0.0), |row| share(&row));
        ("Chance of yes", number::percent(yes), number::one_in(yes))
    } else if !of.is_amount() {
        let most = frequencies.rows().map(|row| share(&row).to_f64()).fold(0.0, f64::max);
        let likeliest =
            Vec::from_iter(frequencies.rows().filter(|row| share(row).to_f64() >= most * (1.0 - 1e-12)));
        let each = if likeliest.len() > 1 { " each" } else { "" };
        (
            "Likeliest",
            rounding::modes(of, likeliest.iter().map(|row| row.outcome)),
            number::percent(share(&likeliest[0])) + each,
        )
    } else if let Some(((mean, spread), exact)) = frequencies.mean_and_spread().zip(frequencies.exact) {
        let detail =
            format!("standard deviation {}, median {}", number::rounded(spread), of.show(exact.median));
        ("Mean", number::mean(mean, places(mean)), detail)
    } else {
        let sum: i128 = frequencies.rows().map(|row| i128::from(row.outcome) * i128::from(row.count)).sum();
        let mean = Amount::ratio(sum, frequencies.size).over(of.denominator());
        ("Mean", number::mean(mean, places(mean)), format!("of {} rolls", grouped(frequencies.size)))
    };
    let label = if frequencies.exact.is_some() { label.to_owned() } else { format!("{label}, as simulated") };
    Headline { name: shortened(name), label, figure, detail }
}
