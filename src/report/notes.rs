//! The sentences that tell a reader what to make of the figures.

use super::rounding::{Rounded, modes};
use super::words;
use crate::amount::Amount;
use crate::document::{MARK, number};
use crate::experiment::{Assessment, Comparison, RunResults, TrialResults, VERY_UNUSUAL};
use crate::outcome::OutcomeType;
use crate::phrases::{counted, grouped, some_of};
use crate::real;
use crate::statistics::{Ending, Frequencies, Measure};
use crate::theory::Chance;

pub(crate) const NO_PROOF: &str = "No test can prove that dice or a wheel are fair: a bias may be too small \
    for this many outcomes to show.";

pub(crate) const INTERVAL: &str = "95% confidence interval";

/// Of several results that have none. Nobody looks for one of reals.
pub(crate) fn no_joint_table(run: RunResults) -> Option<&'static str> {
    (run.has_several_results() && !run.has_reals())
        .then_some("The joint table would be too large, so each result stands alone.")
}

/// One verdict for the whole run, which says too what the marks on its figures mean.
pub(super) fn of_run(run: RunResults) -> Option<String> {
    let marked = if run.hides_replicates() {
        "counting all replicates".to_owned()
    } else {
        format!("and marked {MARK}")
    };
    let weakness =
        run.trials().find(|trial| trial.is_sparse_record() && !run.assessment().is_unusual()).map(|trial| {
            let (outcome, enough) = (
                trial.frequencies().noun.one,
                words::size(trial.run, trial.size_needed().unwrap_or_default()),
            );
            format!(", but this is a weak test: to judge each {outcome} would take about {enough}")
        });
    let weakness = weakness.unwrap_or_default();
    let labels =
        run.results().iter().filter(|result| matches!(result.outcome_type, OutcomeType::Label(_))).count();
    // The test of fit judges all the shares at once, so they aren't counted as figures.
    let figures = if labels == run.results().len() { 0 } else { run.assessment().figures };
    let verdict = verdict_of(Assessment { figures, ..run.assessment() }, (run, "run"), &weakness, &marked)?;
    Some(if labels > 0 {
        format!("{verdict} A share that is outside its 95% range is marked {MARK}.")
    } else {
        verdict
    })
}

pub(super) fn of_sweep(comparison: &Comparison) -> Option<String> {
    verdict_of(comparison.assessment(), (comparison.runs[0], "sweep"), "", "counting those in the CSV files")
}

/// That of the first run that has one.
pub(super) fn proviso_of_sweep(comparison: &Comparison) -> Option<String> {
    let mut all = comparison.runs.iter().filter_map(|&run| Some((run, run.presentation.proviso(run)?)));
    let (first, proviso) = all.next()?;
    let others = Some(all.count()).filter(|&others| others > 0);
    let others = others.map(|others| format!(" The limit matters in {} too.", counted(others, "other run")));
    Some(format!("In {}: {proviso}{}", first.run().name, others.unwrap_or_default()))
}

fn verdict_of(
    assessment: Assessment,
    (run, whole): (RunResults, &str),
    weakness: &str,
    marked: &str,
) -> Option<String> {
    let Assessment { figures, outside, outside_by_chance, p_value, furthest, result } = assessment;
    let run = run.each_result().nth(result)?;
    let what = match furthest? {
        Measure::KS_DISTANCE => format!("the fit of the values{}", words::for_result(run)),
        Measure::CHI_SQUARE => format!("the fit of the counts{}", words::for_result(run)),
        Measure::JOINT_FIT => "the fit of the joint table".to_owned(),
        Measure::ENDING => "the count of an ending".to_owned(),
        measure if measure.is_of_whole_play() => format!("\"{}\"", run.heading(measure)),
        measure => format!("\"{}\"{}", run.heading(measure), words::for_result(run)),
    };
    let verdict = match (assessment.is_unusual(), p_value?) {
        (false, _) => format!("Verdict: nothing unusual{weakness}."),
        (true, ..VERY_UNUSUAL) => format!(
            "Verdict: very unusual. Under one fair {whole} in a thousand has anything as far off as {what} is here."
        ),
        (true, p_value) => format!(
            "Verdict: unusual. About 1 fair {whole} in {} has anything as far off as {what} is here.",
            (1.0 / p_value).round()
        ),
    };
    let (all, by_chance) = (grouped(figures), number::significant(outside_by_chance, 2));
    let count = match (figures, outside) {
        (0, _) => return Some(verdict),
        (1, 0) => return Some(format!("{verdict} The figure is within its 95% range.")),
        (1, _) => format!("The figure is outside its 95% range, {marked}; up to one in twenty is"),
        (_, 0) => {
            format!("All {all} figures are within their 95% ranges; about {by_chance} would be outside")
        }
        (_, 1) => {
            format!("1 of {all} figures is outside its 95% range, {marked}; about {by_chance} would be")
        }
        _ => format!(
            "{} of {all} figures are outside their 95% ranges, {marked}; about {by_chance} would be",
            grouped(outside)
        ),
    };
    let clusters = if outside > 1 { ", and related figures stray together" } else { "" };
    Some(format!("{verdict} {count} by chance{clusters}."))
}

/// Which of a sweep's runs comes out highest, and which lowest.
pub(super) fn of_comparison(comparison: &Comparison) -> Option<String> {
    let ending = comparison.leading_ending();
    let is_yes_or_no = comparison.is_yes_or_no() || ending.is_some();
    let figure = |run: &RunResults| {
        if let Some(name) = ending {
            let chance = run.endings().into_iter().find(|ending| ending.name == name)?.chance?;
            return Some((Amount::from(chance.to_f64()), Some(chance)));
        }
        Some((
            run.frequencies().mean_and_spread()?.0,
            is_yes_or_no.then_some(run.distribution()?.by_total().get(1)),
        ))
    };
    let means = comparison.runs.iter().filter_map(|run| Some((&run.run().name, figure(run)?)));
    let among = match means.clone().count() {
        ..2 => return None,
        all if all == comparison.runs.len() => "In exact theory",
        _ => "Among the runs that have exact theory,",
    };
    let figures = means.clone().map(|(_, figure)| figure);
    let highest = figures.clone().reduce(|best, next| if next > best { next } else { best })?;
    let lowest = figures.reduce(|worst, next| if next < worst { next } else { worst })?;
    let what = if let Some(name) = ending {
        format!("chance of {name}")
    } else if is_yes_or_no {
        format!("chance{}", words::for_result(comparison.runs[0]))
    } else {
        comparison.mean_in_words()
    };
    let places = 4 + comparison.extra_places();
    let text = |(mean, chance): (Amount, Option<Chance>)| {
        chance.map_or_else(|| number::mean(mean, places), number::percent)
    };
    let [best, worst] = [highest, lowest].map(|extreme| {
        let tied =
            means.clone().filter(|&(_, own)| own.0.gap(extreme.0) == 0.0 && text(own) == text(extreme));
        some_of(&Vec::from_iter(tied.map(|(name, _)| name.clone())), "and")
    });
    let [highest, lowest] = [highest, lowest].map(text);
    Some(match highest == lowest {
        true => format!("{among} the {what} is {highest} for all."),
        false => format!(
            "{among} the {what} is highest for {best}, at {highest}, and lowest for {worst}, at {lowest}."
        ),
    })
}

/// The test of fit in plain words after `subject`, and its figures on a second line.
pub(crate) fn fit(subject: &str, trial: TrialResults) -> Option<String> {
    let chi_square = trial.fit().map(|fit| {
        let (chi_square, degrees) =
            (number::rounded(fit.chi_square), counted(fit.degrees_of_freedom, "degree"));
        (format!("Chi-square {chi_square} with {degrees} of freedom"), fit.p_value)
    });
    let smirnov = trial.smirnov().map(|test| {
        (format!("Kolmogorov-Smirnov distance {}", number::rounded(test.distance)), test.p_value)
    });
    let figures = chi_square.or(smirnov).map(|(figure, p_value)| {
        format!("\n   {figure}, p = {}.", number::chance(p_value)).replace("= >", "> ")
    });
    Some(format!("{subject}: {}.{}", verdict(trial)?, figures.unwrap_or_default()))
}

/// Whoever records real outcomes asks about each face, and a loaded one can hide in a pooled group.
fn verdict(trial: TrialResults) -> Option<String> {
    let verdict = trial.verdict()?;
    let Some(needed) = trial.seed.is_none().then(|| trial.size_needed()).flatten() else {
        return Some(verdict.to_string());
    };
    let outcome = trial.frequencies().noun.one;
    let too_few =
        format!("too few to judge each {outcome}; about {} would do", words::size(trial.run, needed));
    Some(match trial.fit() {
        Some(fit) => {
            let groups = counted(fit.degrees_of_freedom + 1, "group");
            format!("{too_few}. They were pooled into {groups}, whose counts are {verdict}")
        }
        None => too_few,
    })
}

/// As [`of_theory`], but one of several results is named, and only the last has the chance of `given`.
pub(crate) fn of_theory_of_result(run: RunResults) -> Vec<String> {
    let (frequencies, mut sentences) = (run.frequencies(), of_theory(&run.frequencies()));
    let has_summary = frequencies.outcome_type.is_ordered();
    if let Some(summary) = sentences.first_mut().filter(|_| has_summary && run.has_several_results()) {
        summary.insert_str(0, &format!("{}: ", frequencies.name));
    }
    sentences.truncate(if run.shows_last_result() { usize::MAX } else { has_summary.into() });
    sentences
}

/// What exact theory says in short.
pub(crate) fn of_theory(frequencies: &Frequencies) -> Vec<String> {
    let (Some(exact), of) = (frequencies.exact, &frequencies.outcome_type) else { return Vec::new() };
    let in_full = |chance| format!("{}, or {}", number::percent(chance), number::one_in(chance));
    let summary = match of {
        OutcomeType::Pocket => Some(format!(
            "Each has the chance {}. Reports have the theory of doubles and runs.",
            number::percent(exact.chances()[0])
        )),
        OutcomeType::YesOrNo => Some(format!("The chance of yes is {}.", in_full(exact.by_total().get(1)))),
        _ => frequencies.mean_and_spread().map(|(mean, spread)| {
            let (mean, spread) =
                (number::mean(mean, 4 + frequencies.extra_places()), number::rounded(spread));
            let mode =
                if of.is_real() { String::new() } else { format!(", mode {}", modes(of, exact.modes())) };
            let marks = frequencies.marks.percentiles.iter().filter_map(|&percent| {
                Some(format!(", percentile {percent} at {}", exact_percentile(frequencies, percent)?))
            });
            let tails = [(Measure::SHARE_AT_LEAST, "least"), (Measure::SHARE_AT_MOST, "most")]
                .into_iter()
                .filter_map(|(measure, side)| {
                    Some(format!(
                        " The chance of at {side} {} is {}.",
                        real::shown(frequencies.marks.observed?, 10),
                        number::percent(frequencies.tail(measure)?.chance?)
                    ))
                });
            format!(
                "Mean {mean}, standard deviation {spread}, median {}{mode}{}.{}",
                median(frequencies),
                String::from_iter(marks),
                String::from_iter(tails)
            )
        }),
    };
    summary
        .into_iter()
        .chain(
            exact.kept.map(|kept| format!("The condition after `given` has the chance {}.", in_full(kept))),
        )
        .collect()
}

/// In theory, which there is.
pub(super) fn median(frequencies: &Frequencies) -> String {
    match frequencies.exact.filter(|exact| exact.law().is_none()) {
        Some(exact) => frequencies.outcome_type.show(exact.median),
        None => exact_percentile(frequencies, 50.0).unwrap_or_default(),
    }
}

fn exact_percentile(frequencies: &Frequencies, percent: f64) -> Option<String> {
    Some(number::mean(frequencies.exact_quantile(percent / 100.0)?.into(), 4 + frequencies.extra_places()))
}

/// The percentiles that its plan asks for, and the tails of the observed value.
pub(crate) fn of_marks(trial: TrialResults) -> Vec<String> {
    let (frequencies, result) = (trial.frequencies(), words::for_result(trial.results));
    let percentiles = (0..frequencies.marks.percentiles.len()).map(|index| Measure::PERCENTILE.nth(index));
    let tails = frequencies.marks.observed.map(|_| Measure::TAILS);
    let sentence = |measure| {
        let rounded = Rounded::in_trial(&trial.statistic(measure), trial);
        let (value, beside) = match frequencies.tail(measure) {
            Some(Ending { count: 0, .. }) => (words::none_in(trial), rounded.confidence()),
            _ => (rounded.value.to_string(), beside(&rounded)),
        };
        format!("{}{result}: {value}{beside}.", trial.results.heading(measure))
    };
    percentiles.chain(tails.into_iter().flatten()).map(sentence).collect()
}

/// Of one label or ending.
pub(crate) fn of_share(label: &Ending, trial: TrialResults, verb: &str) -> String {
    let share = Rounded::share(label, trial.kept);
    let mark = if share.value.marked { MARK } else { "" };
    let value = if label.count == 0 { words::none_in(trial) + mark } else { share.value.to_string() };
    format!("{value} {verb} {}{}.", label.name, beside(&share))
}

/// A sentence for each of the first labels: `51% were hit (theory 50%, ...)`.
pub(crate) fn of_labels(trial: TrialResults, verb: &str) -> Vec<String> {
    const MOST_LABELS: usize = 12;
    let frequencies = trial.frequencies();
    let labels = frequencies.labels();
    let sentences = labels.iter().take(MOST_LABELS).map(|label| of_share(label, trial, verb));
    sentences
        .chain(
            (labels.len() > MOST_LABELS)
                .then(|| format!("The table has all {} labels.", grouped(labels.len()))),
        )
        .collect()
}

pub(crate) fn missing_range(trial: TrialResults) -> Option<String> {
    let (mean, noun) = (trial.statistic(Measure::MEAN), trial.frequencies().noun);
    (trial.distribution().is_some() && trial.kept > 0 && mean.theory.is_some() && mean.range.is_none()).then(|| {
        format!(
            "The mean {}{} has no 95% range, as rare, huge {} skew it too much for a reliable one at this size.", noun.one, words::for_result(trial.results), noun.several
        )
    })
}

/// Where reports leave replicates out.
pub(crate) fn hidden_replicates(run: RunResults) -> Option<String> {
    run.hides_replicates().then(|| {
        let replicates = grouped(run.run().replicates);
        // A size that is listed again goes on with its replicate numbers, and is shown again.
        let which = if run.shown_trials().any(|trial| trial.replicate > Some(1)) {
            format!("each {replicates} replicates is shown, once for each time that a size is listed")
        } else {
            format!("the {replicates} replicates of each seed and size is shown")
        };
        format!("Only the first of {which}. The summary covers all of them, and the CSV files hold each one.")
    })
}

/// What is played, and what is left out.
pub(super) fn introduction(run: RunResults, names_seed: bool) -> String {
    let seed = words::only_seed(run).filter(|_| names_seed).map(|seed| format!("The seed is {seed}."));
    let budget = run.each_result().find_map(RunResults::why_no_theory).map(str::to_owned);
    [Some(run.presentation.in_words()), seed, budget].into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// What theory expects of a figure, to follow it in a sentence: ` (theory 9, 95% range 8.7 to 9.3)`. Without theory,
/// it is any confidence interval.
pub(crate) fn beside(rounded @ Rounded { theory: expected, range, .. }: &Rounded) -> String {
    match (expected.is_empty(), range.is_empty() || range == expected) {
        (true, _) => rounded.confidence(),
        (false, true) => format!(" (theory {expected})"),
        (false, false) => format!(" (theory {expected}, 95% range {range})"),
    }
}
