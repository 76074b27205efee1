//! Whether records look fair, in a player's words.

use std::io::{self, Write};

use super::{Chart, Columns, Message, Table, written};
use crate::document::csv::CsvStyle;
use crate::document::{Cell, number};
use crate::experiment::{Assessment, Results, TrialResults, VERY_UNUSUAL};
use crate::phrases::{counted, grouped, listed};
use crate::report::{self, csv, words};
use crate::sheet::SheetError;
use crate::statistics::Measure;
use crate::workflow::judge::{Played, judge};

pub(crate) struct Verdict {
    pub headline: &'static str,
    /// None where nothing can be told.
    pub looks_fair: Option<bool>,
    /// The sentences below the headline. The first has its one figure.
    pub reasons: Vec<String>,
    /// The chance behind the headline.
    pub p_value: Option<f64>,
    /// Of all columns together.
    pub results: Results,
    /// Where there are several columns, a row for each and one for all.
    pub columns: Option<Table>,
    /// How the records were read.
    pub notes: Vec<Message>,
}

impl Verdict {
    pub fn of(played: &Played, records: &[u8], columns: &Columns, are_counts: bool) -> Result<Self, Message> {
        let read = |outcomes: &[String]| {
            let columns = Columns { outcomes: outcomes.to_vec(), ..columns.clone() };
            judge(played.clone(), records, &columns, are_counts).map_err(SheetError::message)
        };
        let (results, notes) = read(&columns.outcomes)?;
        let mut tests = Vec::new();
        for name in columns
            .outcomes
            .iter()
            .filter(|_| columns.outcomes.len() > 1 && !results.run(0).has_several_results())
        {
            tests.push(Test::of(name, &read(std::slice::from_ref(name))?.0));
        }
        tests.push(Test::of("All together", &results));
        allow_for_their_number(&mut tests);

        let (run, (all, each)) = (results.run(0), tests.split_last().expect("one was just added"));
        let play = run.run().experiment.play_noun();
        let worst = tests.iter().filter_map(|test| test.p_value).reduce(f64::min);
        let (headline, looks_fair) = verdict(worst, all.needed.is_some());
        let is_even =
            looks_fair == Some(false) && tests.iter().any(|test| test.p_value == worst && test.is_even);
        let (headline, deed) = if is_even {
            ("This looks too even", "come out this even")
        } else {
            (headline, "stray this far")
        };
        let suspects = each.iter().filter(|test| verdict(test.p_value, false).1 == Some(false));
        let suspects = Vec::from_iter(suspects.map(|test| test.name.as_str()));
        let reasons = [
            worst
                .filter(|_| looks_fair.is_some())
                .map(|p_value| format!("Fair {play}s {deed} {} of the time.", how_often(p_value))),
            all.needed
                .as_ref()
                .filter(|_| looks_fair.is_none())
                .map(|needed| format!("It would take about {needed}.")),
            (!suspects.is_empty()).then(|| format!("What stands out is {}.", listed(&suspects, "and"))),
            (!each.is_empty()).then(|| {
                format!("This allows for judging {}, each and together.", counted(each.len(), "column"))
            }),
            (looks_fair == Some(true)).then(|| "A small enough bias would not show.".to_owned()),
            (looks_fair == Some(false)).then(|| format!("To be sure, judge a fresh set of {play}s.")),
        ];
        let mut table = Table::new(
            "Each column".to_owned(),
            &["Column", "Verdict"],
            ["Records", "Fair ones stray this far"],
        );
        table.rows.extend(tests.iter().map(|test| {
            let (verdict, _) = verdict(test.p_value, test.needed.is_some());
            let figure = test.p_value.map(how_often).unwrap_or_default();
            [test.name.clone(), verdict.to_owned(), grouped(test.size), figure].map(Cell::from).into()
        }));
        Ok(Self {
            headline,
            looks_fair,
            reasons: reasons.into_iter().flatten().collect(),
            p_value: worst,
            columns: (!each.is_empty()).then_some(table),
            notes,
            results,
        })
    }

    pub fn chart(&self) -> Option<Chart> {
        let run = self.results.run(0);
        run.presentation.figures(run).first().map(|figure| figure.chart())
    }

    pub fn html(&self) -> Result<String, String> {
        written(|out| report::page::write(&self.results, out))
    }

    pub fn csv(&self) -> Result<String, String> {
        written(|out| self.write_csv(out))
    }

    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        csv::statistics(self.results.run(0), CsvStyle::Comma, out)
    }
}

struct Test {
    name: String,
    size: u64,
    p_value: Option<f64>,
    /// Whether what is furthest off is that the counts are closer to theory than chance would leave them.
    is_even: bool,
    /// How many records would do, where these are too few to judge each outcome.
    needed: Option<String>,
}

impl Test {
    fn of(name: &str, results: &Results) -> Self {
        let run = results.run(0);
        let Assessment { p_value, furthest, result, .. } = run.assessment();
        let each = Vec::from_iter(run.trials().flat_map(TrialResults::each_result));
        let trial = each[result];
        let needed = each
            .iter()
            .filter_map(|own| own.size_needed())
            .max()
            .map(|needed| words::size(trial.run, needed));
        let of_fit = furthest.filter(|measure| [Measure::CHI_SQUARE, Measure::EQUAL_PAIRS].contains(measure));
        let is_even = of_fit.map(|measure| trial.statistic(measure)).is_some_and(|figures| {
            figures.value.zip(figures.theory).is_some_and(|(value, theory)| value.to_f64() < theory.to_f64())
        });
        // A few rolls that all differ are no sign of a loaded die.
        let p_value = p_value.filter(|_| !(is_even && needed.is_some()));
        Self { name: name.to_owned(), size: trial.size, p_value, is_even, needed }
    }
}

/// Bonferroni's bound, which holds although the last test shares the records of the others.
fn allow_for_their_number(tests: &mut [Test]) {
    let count = tests.iter().filter(|test| test.p_value.is_some()).count() as f64;
    tests
        .iter_mut()
        .flat_map(|test| &mut test.p_value)
        .for_each(|p_value| *p_value = (*p_value * count).min(1.0));
}

fn verdict(p_value: Option<f64>, are_few: bool) -> (&'static str, Option<bool>) {
    match p_value {
        Some(..VERY_UNUSUAL) => ("This doesn't look fair", Some(false)),
        _ if Assessment { p_value, ..Assessment::default() }.is_unusual() => {
            ("This looks suspicious", Some(false))
        }
        _ if are_few => ("Too few to tell", None),
        Some(_) => ("This looks fair", Some(true)),
        None => ("There is nothing to test", None),
    }
}

fn how_often(p_value: f64) -> String {
    match p_value {
        ..VERY_UNUSUAL => "under 0.1%".to_owned(),
        0.99.. => "nearly all".to_owned(),
        _ => format!("{}%", number::significant(100.0 * p_value, 2)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kinds::dice::Dice;
    use crate::testing::dice;

    /// With these counts of each face in each column.
    fn judged(counts: &[[usize; 6]]) -> Verdict {
        let rolls = |counts: &[usize; 6]| {
            Vec::from_iter((1..).zip(counts).flat_map(|(face, &count)| vec![face.to_string(); count]))
        };
        let (rolls, names) = (
            Vec::from_iter(counts.iter().map(rolls)),
            Vec::from_iter((0..counts.len()).map(|die| format!("die{die}"))),
        );
        let rows = (0..rolls[0].len())
            .map(|row| Vec::from_iter(rolls.iter().map(|die| die[row].as_str())).join(";") + "\n");
        let records = names.join(";") + "\n" + &String::from_iter(rows);
        let columns = Columns { outcomes: names, ..Columns::default() };
        Verdict::of(&Played::Dice(Dice::collection(dice("d6"))), records.as_bytes(), &columns, false).unwrap()
    }

    #[test]
    fn two_dice_that_are_loaded_opposite_ways_do_not_hide_each_other() {
        let verdict = judged(&[[50, 20, 20, 10, 10, 10], [0, 20, 20, 30, 30, 20], [10, 20, 20, 20, 20, 30]]);
        assert_eq!(verdict.looks_fair, Some(false));
        assert!(verdict.reasons[1].contains("die0 and die1"), "{:?}", verdict.reasons);
        assert_eq!(verdict.columns.unwrap().rows[3][1].text, "This looks fair");
    }

    #[test]
    fn one_roll_of_each_face_is_too_few_to_tell() {
        assert_eq!([1, 2].map(|each| judged(&[[each; 6]]).headline), ["Too few to tell"; 2]);
    }

    #[test]
    fn one_odd_die_among_many_is_to_be_expected() {
        let (odd, even) = ([34, 12, 14, 20, 20, 20], [20; 6]);
        assert_eq!(judged(&[odd]).looks_fair, Some(false));
        assert_eq!(judged(&[odd, even, even, even, even, even, even, even]).looks_fair, Some(true));
    }
}
