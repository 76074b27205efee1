//! The roulette assignment's questions, answered in sentences with the theory under each.

use std::io;

use super::words;
use crate::document::{Answer, Document, MARK};
use crate::experiment::{Presentation, TrialResults};
use crate::phrases::{counted, grouped, listed, times};
use crate::report::rounding::Rounded;
use crate::report::words::seed_and_replicate;
use crate::report::{notes, table};
use crate::statistics::{Measure, Value};
use crate::wheel::{Bet, Pocket, Roulette};

/// One sentence, and the statistic whose theory goes with it.
type Finding = (String, Measure);

/// A, B and C in a sentence each. Counts of pockets alone answer none of them.
pub(super) fn answer(roulette: &Roulette, trial: TrialResults) -> Vec<String> {
    if trial.tally.sequence().is_none() {
        return Vec::new();
    }
    let (block, target) = (Block { trial, target: roulette.target }, roulette.target);
    let beside_theory = |measure| {
        let rounded = Rounded { range: String::new(), ..Rounded::in_trial(&trial.statistic(measure), trial) };
        (rounded.value.to_string(), notes::beside(&rounded))
    };
    let rate = |measure| {
        let (spins, theory) = beside_theory(measure);
        format!("once in {spins} spins{theory}")
    };
    let doubles = format!("A. Some number came twice in a row {}", rate(Measure::SPINS_PER_DOUBLE));
    let repeats = match (block.count(Measure::DOUBLES), block.count(Measure::TRIPLES)) {
        (0, _) => "A. No number came twice in a row.".to_owned(),
        (_, 0) => format!("{doubles}, and none three times in a row."),
        _ => format!("{doubles}, and three times in a row {}.", rate(Measure::SPINS_PER_TRIPLE)),
    };
    let wait = match (block.count(Measure::WAITS), beside_theory(Measure::MEAN_WAIT)) {
        (0, _) => format!("B. {target} never came twice in a row."),
        (_, (spins, theory)) => {
            format!("B. The wait for {target} twice in a row took {spins} spins on average{theory}.")
        }
    };
    let runs = roulette
        .longest
        .iter()
        .map(|&bet| format!("{} for {}", beside_theory(Measure::longest(bet)).0, words::pockets(bet)));
    let expected =
        roulette.longest.first().map(|&bet| beside_theory(Measure::longest(bet)).1).unwrap_or_default();
    vec![
        format!("In {} of the {}{}:", block.spins(), words::wheel(roulette.wheel), seed_and_replicate(trial)),
        repeats,
        wait,
        format!("C. The longest run was {}{expected}.", listed(runs, "and")),
    ]
}

/// The answers of one trial in full.
pub(crate) fn answers(
    roulette: &Roulette,
    trial: TrialResults,
    document: &mut dyn Document,
) -> io::Result<()> {
    let (block, is_plain_text) = (Block { trial, target: roulette.target }, document.plain_text().is_some());
    if is_plain_text {
        document.paragraph(&format!(
            "Results of {} of the {}:",
            block.spins(),
            words::wheel(roulette.wheel)
        ))?;
    }
    if trial.tally.sequence().is_some() {
        block.write("The lucky bettor", block.lucky_bettor(), document)?;
        block.write("A.", block.repeats(), document)?;
        block.write("B.", block.waits(), document)?;
        block.write("C.", roulette.longest.iter().map(|&bet| block.longest(bet)).collect(), document)?;
    } else {
        document.table(&table::of_counts(trial, &trial.frequencies()))?;
    }
    if !is_plain_text {
        return table::of_statistics(trial).iter().try_for_each(|table| document.table(table));
    }
    let notes = [roulette.caveat(trial), notes::fit("The counts of the pockets", trial)];
    notes.iter().flatten().try_for_each(|note| document.paragraph(note))
}

struct Block<'a> {
    trial: TrialResults<'a>,
    target: Pocket,
}

impl Block<'_> {
    fn lucky_bettor(&self) -> Vec<Finding> {
        let bet = |number: &str, wins, rate| {
            let outcome = match self.count(wins) {
                0 => format!("never won{} in {}", self.mark(wins), self.spins()),
                _ => format!("won {}: 1 in {}", self.times(wins), self.figure(rate)),
            };
            (format!("Betting on {number} to come twice in a row {outcome}."), rate)
        };
        vec![
            bet("any number", Measure::DOUBLES, Measure::SPINS_PER_DOUBLE),
            bet(&self.target.to_string(), Measure::TARGET_DOUBLES, Measure::SPINS_PER_TARGET_DOUBLE),
        ]
    }

    fn repeats(&self) -> Vec<Finding> {
        let repeat = |subject: &str, measure| match self.count(measure) {
            0 => (format!("{subject} were {}.", self.not_seen(measure)), measure),
            _ => (format!("{subject} came {}.", self.times(measure)), measure),
        };
        let rate = |event: &str, count, rate| {
            (self.count(count) > 0)
                .then(|| (format!("That makes the chance of a {event} 1 in {}.", self.figure(rate)), rate))
        };
        let findings = [
            Some(repeat("Doubles (a number twice in a row)", Measure::DOUBLES)),
            rate("double", Measure::DOUBLES, Measure::SPINS_PER_DOUBLE),
            Some(repeat("Triples (a number three times in a row)", Measure::TRIPLES)),
            rate("triple", Measure::TRIPLES, Measure::SPINS_PER_TRIPLE),
        ];
        findings.into_iter().flatten().collect()
    }

    fn waits(&self) -> Vec<Finding> {
        let (target, waits) = (self.target, self.count(Measure::WAITS));
        if waits == 0 {
            let never = (
                format!("{target} twice in a row was {}.", self.not_seen(Measure::FIRST_WAIT)),
                Measure::FIRST_WAIT,
            );
            let is_surprising = self.trial.statistic(Measure::WAITS).is_outside();
            let count = is_surprising.then(|| {
                (format!("That is {} completed waits.", self.figure(Measure::WAITS)), Measure::WAITS)
            });
            return [never].into_iter().chain(count).collect();
        }
        let [first, mean] = [Measure::FIRST_WAIT, Measure::MEAN_WAIT].map(|measure| self.figure(measure));
        let count =
            format!("Starting afresh each time, that wait was completed {}.", self.times(Measure::WAITS));
        if waits == 1 {
            let only = format!("It took {first} spins for {target} to come twice in a row.");
            return vec![(only, Measure::FIRST_WAIT), (count, Measure::WAITS)];
        }
        vec![
            (
                format!("On average it took {mean} spins for {target} to come twice in a row."),
                Measure::MEAN_WAIT,
            ),
            (count, Measure::WAITS),
            (format!("The first time, it took {first} spins."), Measure::FIRST_WAIT),
        ]
    }

    fn longest(&self, bet: Bet) -> Finding {
        let (measure, pockets) = (Measure::longest(bet), words::pockets(bet));
        let start = grouped(self.count(Measure::longest_start(bet)));
        let sentence = match self.count(measure) {
            0 => format!("A run of {pockets} was {}.", self.not_seen(measure)),
            1 => format!("The longest run of {pockets} was {} spin, at spin {start}.", self.figure(measure)),
            _ => {
                format!("The longest run of {pockets} was {} spins, from spin {start}.", self.figure(measure))
            }
        };
        (sentence, measure)
    }

    fn write(&self, label: &str, findings: Vec<Finding>, document: &mut dyn Document) -> io::Result<()> {
        let answer = |(sentence, measure)| Answer {
            sentence,
            theory: self.trial.results.has_theory().then(|| format!("Theory: {}.", self.theory_of(measure))),
        };
        document.answers(label, &findings.into_iter().map(answer).collect::<Vec<_>>())
    }

    fn theory_of(&self, measure: Measure) -> String {
        let statistic = self.trial.statistic(measure);
        let Rounded { theory, range, .. } = Rounded::of(&statistic);
        let expected = match measure {
            _ if statistic.std_error == Some(0.0) => return "impossible in so few spins".to_owned(),
            Measure::FIRST_WAIT | Measure::MEAN_WAIT => format!("{theory} spins in the long run"),
            _ if measure.is_ratio() => format!("1 in {theory}"),
            _ => format!("{theory} on average"),
        };
        match measure {
            _ if !range.is_empty() => format!("{expected} (95% range {range})"),
            Measure::SPINS_PER_DOUBLE => expected + &self.theory_of_wins(Measure::DOUBLES),
            Measure::SPINS_PER_TARGET_DOUBLE => expected + &self.theory_of_wins(Measure::TARGET_DOUBLES),
            _ => expected,
        }
    }

    /// What a bet is judged by where its rate has no range.
    fn theory_of_wins(&self, wins: Measure) -> String {
        let Rounded { theory, range, .. } = Rounded::of(&self.trial.statistic(wins));
        format!(", or {theory} wins on average (95% range {range})")
    }

    fn spins(&self) -> String {
        counted(self.trial.size, "spin")
    }

    /// 0 for what wasn't seen.
    fn count(&self, measure: Measure) -> u64 {
        match self.trial.statistic(measure).value {
            Some(Value::Whole(count)) => count as u64,
            _ => 0,
        }
    }

    fn figure(&self, measure: Measure) -> String {
        Rounded::of(&self.trial.statistic(measure)).value.text + self.mark(measure)
    }

    fn times(&self, measure: Measure) -> String {
        times(self.count(measure)) + self.mark(measure)
    }

    fn not_seen(&self, measure: Measure) -> String {
        format!("not seen{} in {}", self.mark(measure), self.spins())
    }

    fn mark(&self, measure: Measure) -> &'static str {
        if self.trial.statistic(measure).is_outside() { MARK } else { "" }
    }
}
