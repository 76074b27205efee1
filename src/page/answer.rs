//! The answer to a question: its figures, its chart and its table.

use std::cell::RefCell;
use std::rc::Rc;

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::chart::{Chances, Picture, View};
use super::marks::Mark;
use super::question::Question;
use super::{Attempt, Refusal, Table, engine, send, written};
use crate::amount::Amount;
use crate::document::plot::Width;
use crate::document::plot::style::SERIES;
use crate::document::{self, number};
use crate::experiment::{Results, RunResults};
use crate::kinds::dice::sweep::Variation;
use crate::outcome::OutcomeType;
use crate::phrases::{counted, grouped, printable, shortened};
use crate::report::{csv, curve, notes, rounding, table};
use crate::statistics::Frequencies;
use crate::theory::Chance;
use crate::totals::Counts;
use crate::workflow::quick;

/// The work of simulating all the texts that have no theory: well under a second.
const SIMULATED_WORK: u64 = 100_000_000;
const MOST_HEADLINES: usize = 6;
/// A narrower space gets a chart that is laid out for a phone.
const NARROW: f64 = 520.0;

shared! {
    #[derive(Default)]
    pub struct Reply {
        /// For each text.
        marks: Vec<Vec<Mark>>,
        /// One that is no text's.
        fault: Option<String>,
        /// Whether any die explodes without limit.
        explodes: bool,
        has_wheel: bool,
        answer: Option<Answer>,
    }

    pub struct Answer {
        headlines: Vec<Headline>,
        paragraphs: Vec<String>,
        has_views: bool,
        picture: Option<Picture>,
        table: Option<Table>,
    }

    pub struct Headline {
        name: String,
        label: String,
        figure: String,
        detail: String,
    }
}

struct Solved {
    question: Question,
    results: Results,
    /// For each run that has no theory, simulated counts.
    counts: Vec<Option<Counts>>,
}

#[wasm_bindgen]
pub fn ask(question: Ts<Question>, view: Ts<View>, width: f64) -> Result<Ts<Reply>, JsError> {
    let (question, view, mut reply) = (question.to_rust()?, view.to_rust()?, Reply::default());
    let mut answer = || -> Attempt<()> {
        let variations;
        (reply.marks, variations) = question.read()?;
        let Some(variations) = variations else { return Ok(()) };
        reply.explodes = variations.iter().any(|one| one.expression.explodes_without_limit());
        reply.has_wheel = variations.iter().any(|one| one.expression.wheel().is_some());
        let width = if width < NARROW { Width::Narrow } else { Width::Wide };
        let answer = Solved::with(&question, &variations)?.answer(view, width);
        reply.answer =
            Some(Answer { paragraphs: answer.paragraphs.iter().map(printable).collect(), ..answer });
        Ok(())
    };
    reply.fault = answer().err().map(|refusal| refusal.0);
    send(reply)
}

#[wasm_bindgen(js_name = answerCsv)]
pub fn answer_csv(question: Ts<Question>) -> Result<String, JsError> {
    let solved = Solved::of(&question.to_rust()?)?;
    if solved.counts.iter().all(Option::is_some) {
        return Err(
            Refusal::from("there are no exact chances: make a plan, and run it for its counts").into()
        );
    }
    Ok(written(|out| csv::odds(&solved.results, out))?)
}

#[wasm_bindgen(js_name = answerSvg)]
pub fn answer_svg(question: Ts<Question>, view: Ts<View>) -> Result<String, JsError> {
    let answer = Solved::of(&question.to_rust()?)?.answer(view.to_rust()?, Width::Wide);
    Ok(answer.picture.ok_or_else(|| Refusal::from("there is no chart"))?.svg)
}

impl Solved {
    fn of(question: &Question) -> Attempt<Rc<Self>> {
        Self::with(question, &question.variations()?)
    }

    /// The last one is kept, for another view of it.
    fn with(question: &Question, variations: &[Variation]) -> Attempt<Rc<Self>> {
        thread_local! {
            static LAST: RefCell<Option<Rc<Solved>>> = const { RefCell::new(None) };
        }
        if let Some(last) = LAST.take().filter(|last| last.question == *question) {
            LAST.set(Some(last.clone()));
            return Ok(last);
        }
        let results = Results::theory_only(quick::plan(variations, None, None)?)?;
        let share = SIMULATED_WORK / results.runs().filter(|run| !run.has_theory()).count().max(1) as u64;
        let simulate = |run: RunResults, place: usize| -> Attempt<Counts> {
            let rolls = (share / run.run().experiment.cost().work.max(1)).clamp(100, 1_000_000);
            let plan = quick::plan(
                &variations[place..=place],
                Some("1".parse()?),
                Some(10_u64.pow(rolls.ilog10())),
            )?;
            Ok(engine()?.tally_all(plan.trials())?[0].counts().clone())
        };
        let counts = results
            .runs()
            .zip(0..)
            .map(|(run, place)| (!run.has_theory()).then(|| simulate(run, place)).transpose());
        let counts = counts.collect::<Attempt<Vec<_>>>()?;
        if counts.iter().flatten().any(|counts| counts.occurring().next().is_none()) {
            return Err(
                "there is no exact theory, and no simulated roll passed the condition after `given`".into()
            );
        }
        let solved = Rc::new(Self { question: question.clone(), results, counts });
        LAST.set(Some(solved.clone()));
        Ok(solved)
    }

    fn frequencies(&self) -> Vec<(&str, Frequencies<'_>)> {
        let runs = self.results.runs().zip(&self.counts);
        Vec::from_iter(runs.map(|(run, counts)| {
            let size = counts.iter().flat_map(Counts::values).sum();
            (run.run().name.as_str(), Frequencies { counts: counts.as_ref(), size, ..run.frequencies() })
        }))
    }

    fn answer(&self, view: View, width: Width) -> Answer {
        let (all, comparison) = (self.frequencies(), self.results.comparisons().next());
        let headlines = all.iter().filter(|_| all.len() <= MOST_HEADLINES);
        let headlines =
            headlines.map(|(name, own)| headline(if all.len() > 1 { name } else { "" }, own)).collect();
        let simulated =
            all.iter().filter(|(_, own)| own.exact.is_none()).take(MOST_HEADLINES).map(|(name, own)| {
                format!(
                    "Exact theory for `{}` would take too long, so {} were simulated.",
                    shortened(name),
                    counted(own.size, "roll")
                )
            });
        let mut paragraphs = Vec::from_iter(simulated);
        let is_exact = paragraphs.is_empty();
        if let Some(own) = comparison.as_ref().and_then(|comparison| comparison.curve()).filter(|_| is_exact)
        {
            paragraphs.extend(curve::sentence(&own));
            let picture = Picture::of(
                curve::plot(&own),
                all[0].0.rsplit_once(" (").map_or(all[0].0, |(text, _)| text),
                width,
            );
            let table = Some(curve::table("Exact theory", &own).into());
            return Answer { headlines, paragraphs, has_views: false, picture: Some(picture), table };
        }
        let has_views = all.iter().all(|(_, own)| own.outcome_type.is_amount());
        let chances = Chances::of(&all, if has_views { view } else { View::Exactly });
        paragraphs.extend((all.len() > SERIES.len()).then(|| {
            format!("The chart and the table show the first {} of {}.", SERIES.len(), grouped(all.len()))
        }));
        let table = match (&comparison, &all[0].1) {
            (Some(_), _) => chances.table(),
            (None, only) => {
                let experiment = self.results.run(0).presentation;
                paragraphs.extend(experiment.advice().map(str::to_owned));
                paragraphs.extend(
                    (!experiment
                        .in_words()
                        .starts_with(&format!("{} is a ", self.results.run(0).run().experiment.label())))
                    .then(|| experiment.in_words()),
                );
                paragraphs.extend(
                    notes::of_theory(only).into_iter().skip(usize::from(only.outcome_type.is_ordered())),
                );
                if is_exact { only_table(only) } else { chances.table() }
            }
        };
        Answer {
            headlines,
            paragraphs,
            has_views,
            table: Some(table.into()),
            picture: Some(chances.picture(width)),
        }
    }
}

fn only_table(frequencies: &Frequencies) -> document::Table {
    let mut table = table::of_chances(frequencies);
    if frequencies.outcome_type == OutcomeType::YesOrNo {
        table.columns.truncate(2);
        table.rows.iter_mut().for_each(|row| row.truncate(2));
    }
    table
}

fn headline(name: &str, frequencies: &Frequencies) -> Headline {
    let share = |row: &crate::statistics::HistogramRow| {
        row.odds.map_or_else(|| Chance::new(row.frequency()), |odds| odds.probability)
    };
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
    Headline { name: printable(shortened(name)), label, figure: printable(figure), detail }
}
