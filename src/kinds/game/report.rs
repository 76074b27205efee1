//! What a report says and draws of a game.

use super::read::Spelling;
use super::rules::{Rules, UNFINISHED};
use super::tally;
use crate::document::plot::{Figure, shorten};
use crate::document::{Cell, Table};
use crate::experiment::{RunResults, TrialResults};
use crate::language::DiceList;
use crate::phrases::{counted, grouped};
use crate::report::plot::{Histogram, NumberLines, Question, RunFigures, source};
use crate::report::rounding::Rounded;
use crate::report::{notes, words};
use crate::statistics::{Ending, Measure};

/// The most endings that get a sentence, and a place in the plot.
const MOST_ENDINGS: usize = 8;
/// Of an expression in a sentence.
const LONGEST_TEXT: usize = 240;

pub(super) fn in_words(rules: &Rules, spelling: &Spelling) -> String {
    let dice = DiceList::of(&rules.roll);
    let wheel = dice.wheel().map(|wheel| format!(", on a wheel of {} pockets", wheel.pocket_count()));
    let depth = dice.explode_depth().map(|depth| format!(", with explode depth {depth}"));
    let roll =
        shorten(&spelling.roll, LONGEST_TEXT) + &wheel.unwrap_or_default() + &depth.unwrap_or_default();
    let length =
        format!("{}{}", if rules.has_end() { "at most " } else { "" }, counted(rules.max_turns, "turn"));
    let score = spelling
        .score
        .as_deref()
        .map_or("the number of turns".to_owned(), |score| shorten(score, LONGEST_TEXT));
    format!("Each turn rolls {roll}. A play takes {length} (max_turns), and its score is {score}.")
}

pub(super) fn answer(rules: &Rules, trial: TrialResults) -> Vec<String> {
    let mut lines = vec![format!("In {}:", words::trial_label(trial))];
    let endings = shown_endings(rules, trial);
    lines.extend(endings.iter().take(MOST_ENDINGS).map(|ending| {
        let share = Rounded::share(ending, trial.size);
        let how = if ending.name == UNFINISHED { "were" } else { "ended as" };
        format!("{} {how} {}{}.", share.value, ending.name, notes::beside(&share))
    }));
    if endings.len() > MOST_ENDINGS {
        lines.push(format!("The table has all {} endings.", grouped(endings.len())));
    }

    let mean = |measure| {
        let mean = Rounded::in_trial(&trial.statistic(measure), trial);
        format!("{}{}", mean.value, notes::beside(&mean))
    };
    lines.extend(rules.score.is_some().then(|| format!("The mean score was {}.", mean(Measure::MEAN))));
    if rules.has_end() {
        lines.push(format!("The mean number of turns was {}.", mean(Measure::MEAN_TURNS)));
        let unfinished = tally::endings(trial.tally).get(rules.unfinished() as i64);
        lines.extend((unfinished > 0).then(|| {
            let (plays, turns) = (counted(unfinished, "unfinished play"), counted(rules.max_turns, "turn"));
            format!("The means count {plays} as things stood after {turns}.")
        }));
    }
    lines.extend(notes::missing_range(trial));
    lines
}

pub(super) fn endings_table(rules: &Rules, trial: TrialResults) -> Table {
    let mut table = Table::new(
        words::caption(trial, "endings"),
        &["Ending"],
        ["Count", "Expected", "95% range", "Share", "Chance"],
    );
    for ending in shown_endings(rules, trial) {
        let (count, share) =
            (Rounded::of(&ending.statistic(trial.size)), Rounded::share(&ending, trial.size));
        let figures = [count.theory, count.range, share.value.text, share.theory].map(Cell::from);
        table.rows.push([ending.name.into(), count.value].into_iter().chain(figures).collect());
    }
    table.drop_empty_columns();
    table
}

/// Without `unfinished` where it didn't come, and could hardly have.
fn shown_endings<'a>(rules: &Rules, trial: TrialResults<'a>) -> Vec<Ending<'a>> {
    let mut endings = if rules.has_end() { trial.endings() } else { Vec::new() };
    endings.pop_if(|last| last.name == UNFINISHED && !last.is_worth_a_mention(trial.size));
    endings
}

pub(super) fn figures<'a>(rules: &'a Rules, run: RunResults<'a>) -> Vec<Figure<'a>> {
    let of_trial = |trial: TrialResults<'a>, label: &str| {
        let (stem, source) = (&trial.run.file_stem, source::of_trial(trial));
        let mut figures = Vec::new();
        if shown_endings(rules, trial).len() > 1 {
            let plot = move || endings_plot(rules, trial);
            figures.push(Figure::new(stem, &format!("endings-{label}"), source.clone(), plot));
        }
        let plot = move || Histogram::new(trial, &trial.frequencies());
        figures.push(Figure::new(stem, &format!("histogram-{label}"), source.clone(), plot));
        if let Some(turns) = trial.turns().filter(|_| rules.has_end()) {
            let plot = move || Histogram::new(trial, &turns);
            figures.push(Figure::new(stem, &format!("turns-{label}"), source, plot));
        }
        figures
    };
    let spreads = vec![(Measure::MEAN, run.run().experiment.heading(Measure::MEAN))];
    RunFigures { of_trial, of_run: Vec::new(), spreads }.arrange(run)
}

fn endings_plot(rules: &Rules, trial: TrialResults) -> NumberLines {
    let endings = shown_endings(rules, trial);
    let heading = match endings.len() {
        ..=MOST_ENDINGS => "How many plays ended in each way".to_owned(),
        all => format!("How many plays had each of the first {MOST_ENDINGS} of {} endings", grouped(all)),
    };
    let answer = |ending: &Ending| (shorten(ending.name, 24), ending.statistic(trial.size));
    let answers = endings.iter().take(MOST_ENDINGS).map(answer).collect();
    NumberLines {
        subject: "Endings",
        size: words::size(trial.run, trial.size),
        questions: vec![Question { heading, answers }],
    }
}
