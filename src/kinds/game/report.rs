//! What a report says and draws of a game.

use super::read::Spelling;
use super::strategy::Decisions;
use super::{Game, paths};
use crate::document::plot::{Figure, shorten};
use crate::document::{Cell, Table, number};
use crate::experiment::{RunResults, TrialResults};
use crate::game::rules::{Rules, UNFINISHED};
use crate::language::Output;
use crate::outcome::OutcomeType;
use crate::phrases::{counted, grouped};
use crate::report::plot::{Histogram, Lines, NumberLines, Question, RunFigures, of_outcomes, source};
use crate::report::rounding::Rounded;
use crate::report::{notes, watched, words};
use crate::statistics::{Ending, Measure};
use crate::tally::Role;

/// The most endings that get a sentence, and a place in the plot.
const MOST_ENDINGS: usize = 8;
/// From this chance of being cut short, or this share of the mean from the last turns, the answer opens with the limit.
const LEAST_CUT_SHORT: f64 = 1e-6;
const LEAST_LATE_SHARE: f64 = 1e-3;
const MOST_RULES: usize = 40;
/// Of an expression in a sentence.
const LONGEST_TEXT: usize = 240;

pub(super) fn in_words(rules: &Rules, spelling: &Spelling) -> String {
    let dice = rules.dice_list();
    let wheel = dice.wheel().map(|wheel| format!(", on a wheel of {} pockets", wheel.pocket_count()));
    let depth = dice.explode_depth().map(|depth| format!(", with explode depth {depth}"));
    let roll =
        shorten(&spelling.roll, LONGEST_TEXT) + &wheel.unwrap_or_default() + &depth.unwrap_or_default();
    let turns = counted(rules.max_turns, "turn");
    let length = match (rules.sets_max_turns, rules.has_end()) {
        (false, _) => "goes on until a rule ends it".to_owned(),
        (true, true) => format!("takes at most {turns} (max_turns)"),
        (true, false) => format!("takes {turns} (max_turns)"),
    };
    let score = spelling
        .score
        .as_deref()
        .map_or("the number of turns".to_owned(), |score| shorten(score, LONGEST_TEXT));
    format!("Each turn rolls {roll}. A play {length}, and its score is {score}.")
}

/// What [`in_words`] leaves out: the parameters, the start and the rules.
pub(super) fn statement(game: &Game) -> String {
    let (spelling, parameters) =
        (&game.spelling, game.texts.parameters.iter().filter(|(name, _)| game.uses(name)));
    let (parameters, start) = (
        Vec::from_iter(parameters.map(|(name, value)| format!("{name} = {value}"))).join(", "),
        &spelling.start,
    );
    let lines = [("Parameters", &parameters), ("At the start", start)]
        .into_iter()
        .filter(|(_, text)| !text.is_empty());
    let lines = lines.map(|(label, text)| {
        format!("{label}: {}.", shorten(&text.replace(char::is_control, " "), LONGEST_TEXT))
    });
    let rules = (1..)
        .zip(&spelling.rules)
        .map(|(number, rule)| format!("Rule {number}, {}.", shorten(rule, LONGEST_TEXT)));
    let more = spelling
        .rules
        .len()
        .checked_sub(MOST_RULES + 1)
        .map(|more| format!("plan.toml has {} more.", counted(more + 1, "rule")));
    Vec::from_iter(lines.chain(rules.take(MOST_RULES)).chain(more)).join("\n")
}

/// Where `max_turns` shapes the figures of a game that its rules can end.
pub(super) fn cut_short(game: &Game, run: RunResults) -> Option<String> {
    let rules = Some(&game.rules).filter(|rules| rules.sets_max_turns && rules.has_end())?;
    let solution = game.solution.get()?;
    let exact = run.theory.and(solution.exact.as_ref());
    let chance = unfinished(run.endings()).and_then(|unfinished| unfinished.chance);
    let cut = match chance.filter(|chance| chance.to_f64() >= LEAST_CUT_SHORT) {
        Some(chance) => Some(format!("{} of plays", number::percent(chance))),
        None => {
            let counts = run.trials().map(|trial| {
                (unfinished(trial.endings()).map_or(0, |unfinished| unfinished.count), trial.size)
            });
            let (cut, all) = counts
                .fold((0, 0), |(cut, all), (own, size)| (cut + u128::from(own), all + u128::from(size)));
            (cut > 0).then(|| format!("{} of {}", grouped(cut), counted(all, "play")))
        }
    };
    let limit = format!("The limit of {} (max_turns)", counted(rules.max_turns, "turn"));
    let decides = run.results().iter().any(|result| result.outcome_type.is_amount())
        && exact.is_some_and(|exact| exact.late_share >= LEAST_LATE_SHARE);
    let effect = match cut {
        Some(plays) => format!("cuts {plays} short, so the figures are of the game with that limit"),
        None if decides => {
            "decides the mean score, as the rare plays that come near it score so much".to_owned()
        }
        None if solution.depends_on_turns_left => {
            "shapes the strategy, so the figures are of the game with that limit".to_owned()
        }
        None => return None,
    };
    Some(format!("{limit} {effect}."))
}

fn unfinished(mut endings: Vec<Ending>) -> Option<Ending> {
    endings.pop_if(|last| last.name == UNFINISHED)
}

/// What best play achieves.
pub(super) fn best_play(game: &Game, value: f64) -> Option<String> {
    let choosing = game.rules.choosing.as_ref()?;
    let (goal, worth) = (choosing.goal_in_words(&game.rules), choosing.show_worth(value));
    Some(match &game.spelling.opponent {
        Some(_) => format!("With the best play on both sides, {goal} is {worth}."),
        None => format!(
            "With the best play, {goal} is {worth}, and no strategy makes it {}.",
            if choosing.maximises { "higher" } else { "lower" }
        ),
    })
}

pub(super) fn answer(rules: &Rules, trial: TrialResults) -> Vec<String> {
    let mut lines = vec![format!("In {}:", words::trial_label(trial))];
    let endings = shown_endings(rules, trial);
    lines.extend(endings.iter().take(MOST_ENDINGS).map(|ending| {
        notes::of_share(ending, trial, if ending.name == UNFINISHED { "were" } else { "ended as" })
    }));
    if endings.len() > MOST_ENDINGS {
        lines.push(format!("The table has all {} endings.", grouped(endings.len())));
    }

    let mean = |trial: TrialResults, measure| {
        let mean = Rounded::in_trial(&trial.statistic(measure), trial);
        format!("{}{}", mean.value, notes::beside(&mean))
    };
    for (own, Output { name, outcome_type }) in trial.each_result().zip(&rules.scores) {
        match (outcome_type, name.is_empty()) {
            (OutcomeType::Label(_), true) => lines.extend(notes::of_labels(own, "scored")),
            (OutcomeType::Label(_), false) => lines.extend(notes::of_labels(own, &format!("had {name} ="))),
            (_, true) => lines.push(format!("The mean score was {}.", mean(own, Measure::MEAN))),
            (_, false) => lines.push(format!("The mean of {name} was {}.", mean(own, Measure::MEAN))),
        }
    }
    if rules.has_end() {
        lines.push(format!("The mean number of turns was {}.", mean(trial, Measure::MEAN_TURNS)));
        let unfinished = unfinished(trial.endings()).map_or(0, |unfinished| unfinished.count);
        lines.extend((unfinished > 0).then(|| {
            let (plays, turns) = (counted(unfinished, "unfinished play"), counted(rules.max_turns, "turn"));
            format!("The means count {plays} as things stood after {turns}.")
        }));
    }
    lines.extend(trial.each_result().flat_map(notes::of_marks));
    lines.extend(watched::sentences(trial).chain(trial.each_result().filter_map(notes::missing_range)));
    lines
}

pub(super) fn endings_table(rules: &Rules, trial: TrialResults) -> Table {
    let mut table = Table::new(
        words::caption(&trial.run.name, trial, "endings"),
        &["Ending"],
        ["Count", "Expected", "95% range", "Share", "Chance", notes::INTERVAL],
    );
    for ending in shown_endings(rules, trial) {
        let (count, share) =
            (Rounded::of(&ending.statistic(trial.size)), Rounded::share(&ending, trial.size));
        let figures = [
            count.theory,
            count.range,
            share.value.text.clone(),
            share.theory.clone(),
            share.interval_cell(),
        ]
        .map(Cell::from);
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

pub(super) fn figures<'a>(game: &'a Game, run: RunResults<'a>) -> Vec<Figure<'a>> {
    // What is of the whole play goes with the first result.
    let (rules, is_first) = (&game.rules, run.result == 0);
    let of_trial = |trial: TrialResults<'a>, label: &str| {
        let (stem, source) = (&trial.run.file_stem, source::of_trial(trial));
        let mut figures = Vec::new();
        if is_first && shown_endings(rules, trial).len() > 1 {
            let plot = move || endings_plot(rules, trial);
            figures.push(Figure::new(stem, &format!("endings-{label}"), source.clone(), plot));
        }
        figures.extend(of_outcomes(trial, label).filter(|_| !rules.is_only_watched()));
        if let Some(turns) = trial
            .all_series()
            .skip(1)
            .find(|series| series.role == Role::Turns && rules.has_end() && is_first)
        {
            let plot = move || Histogram::new(trial, &turns);
            figures.push(Figure::new(stem, &format!("turns-{label}"), source, plot));
        }
        figures
    };
    let (stem, mut of_run) = (&run.run().file_stem, Vec::new());
    if let Some(map) = run.theory.and(game.decisions.get()).filter(|_| is_first).and_then(Decisions::map) {
        of_run.push(Figure::new(stem, "strategy", shorten(&run.run().name, 64), move || map.clone()));
    }
    let leading = run.leading_trial().filter(|_| is_first && !paths::numbers(rules).is_empty());
    if let Some((trial, simulated)) = leading.and_then(|trial| Some((trial, trial.simulated()?))) {
        let plot = game.paths.get_or_try_init(|| game.playable().map(|game| paths::plot(game, simulated)));
        let figure = |lines: &'a Lines| Figure::new(stem, "paths", source::of_trial(trial), || lines.clone());
        of_run.extend(plot.map(figure));
    }
    let measure = run
        .frequencies()
        .outcome_type
        .is_amount()
        .then_some(Measure::MEAN)
        .or(is_first.then_some(Measure::MEAN_TURNS));
    let spreads = Vec::from_iter(measure.map(|measure| (measure, run.heading(measure))));
    RunFigures { of_trial, of_run, spreads }.arrange(run)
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
        measured: words::measured(trial),
        subject: "Endings",
        size: words::size(trial.run, trial.size),
        questions: vec![Question { heading, answers }],
    }
}
