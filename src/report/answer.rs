//! The answer to a quick question, for a screen to lay out: its headlines, sentences, chart and table.

use super::groups::are_amounts;
use super::plot::{Chances, HeatMap, View};
use super::rounding::Rounded;
use super::{curve, notes, rounding, table};
use crate::amount::Amount;
use crate::document::plot::chart::{Chart, Plot, thin};
use crate::document::plot::style::SERIES;
use crate::document::{Cell, Table, number};
use crate::experiment::Results;
use crate::outcome::OutcomeType;
use crate::phrases::{counted, grouped, shortened};
use crate::statistics::{Ending, Frequencies, HistogramRow, JointTable, Measure};
use crate::theory::Chance;

const MOST_HEADLINES: usize = 6;

pub(crate) struct Summary {
    pub headlines: Vec<Headline>,
    /// What can be shown in its place, where there are several results.
    pub results: Vec<String>,
    pub paragraphs: Vec<String>,
    /// Whether there is a curve to show, and whether chances can be added up from either end.
    pub has_curve: bool,
    pub has_views: bool,
    /// Whether each run has the colour of its place.
    pub is_coloured: bool,
    pub chart: Chart,
    /// What the chart leaves out.
    pub left_out: Option<String>,
    pub table: Table,
    /// For each row of the table, a height for each series.
    pub bars: Vec<Vec<f64>>,
}

pub(crate) struct Headline {
    /// Empty for an only one.
    pub name: String,
    pub label: String,
    pub figure: String,
    pub detail: String,
}

impl Summary {
    /// `named` has the series of that `result` for each run, which is counted where it has no theory. `meaning` says what an only text is.
    /// With no `view`, a sweep shows its curve.
    pub fn of(
        (results, result): (&Results, usize),
        named: &[(String, Frequencies)],
        view: Option<View>,
        meaning: Option<String>,
    ) -> Self {
        let (all, comparison) = (
            Vec::from_iter(named.iter().map(|(_, own)| *own)),
            results.comparisons().next().and_then(|all| all.each_result().nth(result)),
        );
        let headlines = named.iter().filter(|_| all.len() <= MOST_HEADLINES);
        let headlines =
            headlines.map(|(name, own)| headline(if all.len() > 1 { name } else { "" }, own)).collect();
        let simulated = named.iter().filter(|(_, own)| own.exact.is_none()).take(MOST_HEADLINES);
        let mut paragraphs = Vec::from_iter(simulated.map(|(name, own)| {
            format!(
                "There is no exact theory for `{}`, so {} were simulated.",
                shortened(name),
                counted(own.size, "roll")
            )
        }));
        let is_exact = paragraphs.is_empty();
        let (own, has_views) =
            (comparison.as_ref().and_then(|all| all.curve()).filter(|_| is_exact), are_amounts(&all));
        let (has_curve, source) = (own.is_some(), results.plan().title.clone());
        if let Some(own) = own.filter(|_| view.is_none() || !has_views) {
            paragraphs.extend(curve::sentence(&own));
            let (mut plot, table) = (curve::plot(&own), curve::table("Exact theory", &own));
            let lines = &plot.panels[0].series;
            let heights =
                |row: usize| lines.iter().map(|one| one.line.get(row).map_or(0.0, |&(_, y)| y)).collect();
            let bars = (0..table.rows.len()).map(heights).collect();
            let tip = |(&(x, _), cells): (&(f64, f64), &Vec<Cell>)| {
                (
                    x,
                    table
                        .columns
                        .iter()
                        .zip(cells)
                        .map(|(column, cell)| format!("{}: {cell}", column.heading))
                        .collect(),
                )
            };
            plot.tips = lines[0].line.iter().zip(&table.rows).map(tip).collect();
            let left_out = (own.figures.len() * own.lines.len() > SERIES.len()).then(|| plot.caption.clone());
            paragraphs.extend(left_out.clone());
            let chart = Chart { plot: Box::new(plot), source };
            return Self {
                results: Vec::new(),
                headlines,
                paragraphs,
                has_curve,
                has_views,
                is_coloured: false,
                chart,
                left_out,
                table,
                bars,
            };
        }
        // The whole of a range is better shown by some from all over it than by its first.
        let shown = if has_curve { thin(named.to_vec(), SERIES.len()) } else { named.to_vec() };
        let chances = Chances::new(&shown, &[view.filter(|_| has_views).unwrap_or(View::Exactly)]);
        let left_out = match shown.len() < named.len() {
            true => Some(format!("It shows {} of the {}.", shown.len(), grouped(named.len()))),
            false => Some(chances.caption()).filter(|caption| !caption.is_empty()),
        };
        paragraphs.extend(left_out.clone());
        let mut table = chances.table();
        if let [only] = &all[..] {
            let theory = notes::of_theory(only).into_iter().skip(usize::from(only.outcome_type.is_ordered()));
            paragraphs.extend(meaning.into_iter().chain(theory));
            if is_exact && has_views {
                table = table::of_chances(only);
            }
        }
        let (bars, chart) = (chances.heights(), Chart { plot: Box::new(chances), source });
        Self {
            results: Vec::new(),
            headlines,
            paragraphs,
            has_curve,
            has_views,
            is_coloured: all.len() > 1,
            chart,
            left_out,
            table,
            bars,
        }
    }

    /// With a headline for each of the results of an only text.
    pub fn with_headlines(self, results: &[Frequencies]) -> Self {
        Self { headlines: results.iter().map(|own| headline(&own.name, own)).collect(), ..self }
    }

    /// With those results together, in the place of one.
    pub fn with_joint(self, joint: JointTable) -> Self {
        let (plot, table) = (HeatMap::new(joint), table::of_joint("Together".to_owned(), joint));
        let simulated = joint
            .counts
            .map(|_| format!("There is no exact theory, so {} were simulated.", counted(joint.size, "roll")));
        let paragraphs = simulated.into_iter().chain([plot.caption()]).collect();
        let chart = Chart { plot: Box::new(plot), ..self.chart };
        Self { paragraphs, has_views: false, chart, left_out: None, table, bars: Vec::new(), ..self }
    }
}

fn headline(name: &str, frequencies: &Frequencies) -> Headline {
    let share =
        |row: &HistogramRow| row.odds.map_or_else(|| Chance::new(row.frequency()), |odds| odds.probability);
    let of = &frequencies.outcome_type;
    let places = |mean: Amount| {
        number::decimals_for(mean.to_f64().abs().max(0.1), 4).max(1) + frequencies.extra_places()
    };
    let rolls = counted(frequencies.size, "roll");
    let confidence =
        |count| Rounded::share(&Ending { name: "", count, chance: None }, frequencies.size).confidence();
    let (label, figure, detail) = if *of == OutcomeType::YesOrNo {
        let yes = frequencies.rows().find(|row| row.outcome == 1).map_or(Chance::new(0.0), |row| share(&row));
        let detail = match frequencies.counts {
            Some(counts) => format!("{} of {rolls}{}", grouped(counts.get(1)), confidence(counts.get(1))),
            None => number::one_in(yes),
        };
        match frequencies.counts {
            Some(_) if yes.is_zero() => {
                ("Chance of yes", "None".to_owned(), format!("in {rolls}{}", confidence(0)))
            }
            _ => ("Chance of yes", number::percent(yes), detail),
        }
    } else if !of.is_amount() {
        let most = frequencies.rows().map(|row| share(&row).to_f64()).fold(0.0, f64::max);
        let likeliest =
            Vec::from_iter(frequencies.rows().filter(|row| share(row).to_f64() >= most * (1.0 - 1e-12)));
        let each = if likeliest.len() > 1 { " each" } else { "" };
        (
            "Likeliest",
            rounding::modes(of, likeliest.iter().map(|row| row.outcome)),
            number::percent(share(&likeliest[0]))
                + each
                + &frequencies.counts.map(|_| confidence(likeliest[0].count)).unwrap_or_default(),
        )
    } else if let Some((mean, spread)) = frequencies.mean_and_spread() {
        let detail =
            format!("standard deviation {}, median {}", number::rounded(spread), notes::median(frequencies));
        ("Mean", number::mean(mean, places(mean)), detail)
    } else {
        let mean = Rounded::of(&frequencies.statistic(Measure::MEAN));
        ("Mean", mean.value.to_string(), format!("of {rolls}{}", mean.confidence()))
    };
    let label = if frequencies.exact.is_some() { label.to_owned() } else { format!("{label}, as simulated") };
    Headline { name: shortened(name), label, figure, detail }
}
