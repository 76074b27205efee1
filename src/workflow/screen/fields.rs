//! Questions, records and look-ups, from fields as they were typed.

use rand::SeedableRng;

use super::{Message, Plan, Summary, Table, View, filled, written};
use crate::document::Cell;
use crate::document::csv::CsvStyle;
use crate::keys::{MAX_SIZE, parse_integer, parse_whole, quoted};
use crate::kinds::dice::Dice;
use crate::kinds::parameters::Values;
use crate::language::{Context, Expression, MAX_EXPLODE_DEPTH, Remark};
use crate::phrases::{first_few, shortened};
use crate::report::{csv, curve, notes};
use crate::sheet::{self, SheetError};
use crate::statistics::{Frequencies, JointTable};
use crate::stream::{Seed, drawn_seed};
use crate::tally::Role;
use crate::wheel::{Bet, Wheel};
use crate::workflow::ask::{Answer, Constants, Question, name_of};
use crate::workflow::judge::Played;
use crate::workflow::trace::{Choice, Trace, find_run};

const MOST_PLAYS: u64 = 1_000;
const MOST_ROWS: usize = 2_000;

/// What stands beside the texts of a question.
#[derive(Default)]
pub(crate) struct Beside<'a> {
    /// Each name with its values.
    pub parameters: Vec<(&'a str, &'a str)>,
    pub explode_depth: &'a str,
    pub wheel: &'a str,
}

/// A screen draws `luck`, as the core has no source of chance of its own.
pub(crate) fn seed_of(luck: f64) -> Seed {
    drawn_seed(&mut rand_chacha::ChaCha8Rng::seed_from_u64(luck as u64))
}

impl Beside<'_> {
    pub fn constants(&self) -> Result<Constants, String> {
        Constants::new(&self.values()?, self.context()?)
    }

    pub fn context(&self) -> Result<Context, String> {
        let depth = filled(self.explode_depth).filter(|depth| !depth.eq_ignore_ascii_case("no limit"));
        let depth = depth.map(|depth| parse_whole(depth, 0..=MAX_EXPLODE_DEPTH.into()));
        let depth = depth.transpose().map_err(|why| format!("the explode depth: {why}"))?;
        let wheel = filled(self.wheel).map_or(Some(Wheel::European), |name| {
            Wheel::ALL.into_iter().find(|wheel| wheel.name().eq_ignore_ascii_case(name))
        });
        Ok(Context {
            explode_depth: depth.map(|depth| depth as u32),
            wheel: wheel.ok_or("the wheel is european or american")?,
            ..Context::default()
        })
    }

    fn values(&self) -> Result<Vec<(String, Vec<Values>)>, String> {
        let parse = |(name, values): &(&str, &str)| {
            Values::parse_setting(&format!("{name}={values}"))
                .map_err(|why| format!("the parameter `{name}`: {why}"))
        };
        self.parameters.iter().map(parse).collect()
    }

    /// The text of a plan that simulates `texts`.
    pub fn plan_of(&self, texts: &[&str]) -> Result<String, String> {
        let one_or_list = |items: Vec<String>| {
            if items.len() == 1 { items.concat() } else { format!("[{}]", items.join(", ")) }
        };
        let value = |value: &Values| {
            parse_integer(value.typed()).map_or_else(|_| quoted(value.typed()), |whole| whole.to_string())
        };
        let parameter = |(name, values): (String, Vec<Values>)| {
            format!("{name} = {}", one_or_list(values.iter().map(value).collect()))
        };
        // A field may be left over from an earlier text.
        let question = self.constants()?.read(texts.iter().copied()).ok();
        let is_used = |(name, _): &(String, _)| question.as_ref().is_none_or(|all| all.uses(name));
        let (parameters, context) =
            (Vec::from_iter(self.values()?.into_iter().filter(is_used).map(parameter)), self.context()?);
        let names = texts
            .iter()
            .map(|text| quoted(&name_of(text).map_or_else(|| Expression::tidy_notation(text), shortened)));
        let names = Vec::from_iter(names);
        let are_named = texts.len() > 1
            && texts.iter().any(|text| name_of(text).is_some())
            && question.as_ref().is_some_and(|all| all.0.len() == texts.len());
        let texts = texts.iter().map(|text| quoted(text.trim())).collect();
        let lines = [
            Some(format!("[[dice_collection]]\nname = \"question\"\ndice = {}", one_or_list(texts))),
            are_named.then(|| format!("names = {}", one_or_list(names))),
            (!parameters.is_empty()).then(|| format!("parameters = {{ {} }}", parameters.join(", "))),
            context.explode_depth.map(|depth| format!("explode_depth = {depth}")),
            filled(self.wheel).map(|_| format!("wheel = \"{}\"", context.wheel.name().to_lowercase())),
            Some("rolls = 100_000\n".to_owned()),
        ];
        Ok(Vec::from_iter(lines.into_iter().flatten()).join("\n"))
    }

    pub fn played_dice(&self, text: &str) -> Result<Played, Message> {
        let dice = Expression::read(filled(text).ok_or("say which dice were rolled")?, &self.context()?);
        Ok(Played::Dice(Dice::collection(dice.map_err(|remark| remark.to_message())?)))
    }

    /// `longest` lists the kinds whose runs are wanted.
    pub fn played_wheel(&self, target: &str, longest: &str) -> Result<Played, String> {
        let bet = |name: &str| {
            let known = Bet::ALL.into_iter().find(|bet| bet.name().eq_ignore_ascii_case(name));
            known.ok_or("runs are of even, odd, red, black, low or high")
        };
        let longest = longest.split([',', ' ']).filter_map(filled).map(bet).collect::<Result<Vec<_>, _>>()?;
        Played::of_wheel(self.context()?.wheel, filled(target), &longest)
    }
}

impl Constants {
    /// Where a sound text could be taken for another.
    pub fn advice(&self, text: &str) -> Option<Remark> {
        let context = Context { parameters: self.parameters.first().values, ..self.context.clone() };
        Expression::read(text, &context).ok()?.advice().cloned()
    }
}

impl Answer {
    /// Of the result with this index, or past the last, of all together.
    pub fn summary(&self, question: &Question, view: Option<View>, result: usize) -> Summary {
        let first = self.results.run(0);
        let (joint, count) = (self.joint(), first.results().len());
        let shown = if result < count { result } else { 0 };
        let named = Vec::from_iter(
            self.results
                .runs()
                .enumerate()
                .map(|(place, run)| (run.run().name.clone(), self.series(place, shown))),
        );
        let mut summary =
            Summary::of((&self.results, shown), &named, view, question.0[0].expression.in_telling_words());
        if count > 1 {
            summary.results = first
                .results()
                .iter()
                .map(|own| own.name.clone())
                .chain(joint.map(|_| "Together".to_owned()))
                .collect();
        }
        if count > 1 && named.len() == 1 {
            summary =
                summary.with_headlines(&Vec::from_iter((0..count).map(|result| self.series(0, result))));
            summary
                .paragraphs
                .extend(notes::no_joint_table(first).filter(|_| joint.is_none()).map(str::to_owned));
        }
        joint.filter(|_| result == count).into_iter().fold(summary, Summary::with_joint)
    }

    /// Of one run, counted where it has no theory.
    fn series(&self, place: usize, result: usize) -> Frequencies<'_> {
        let exact = self.results.run(place).all_series().nth(result).expect("all runs have the same results");
        let trial = self.simulated[place]
            .as_ref()
            .and_then(|own| own.run(0).leading_trial()?.all_series().nth(result));
        trial.filter(|_| exact.exact.is_none()).unwrap_or(exact)
    }

    /// Of an only text.
    fn joint(&self) -> Option<JointTable<'_>> {
        let [simulated] = &self.simulated[..] else { return None };
        self.results.run(0).joint().or_else(|| simulated.as_ref()?.run(0).leading_trial()?.joint())
    }

    /// With what it leaves out.
    pub fn csv(&self, is_of_curve: bool) -> Result<(String, Option<String>), String> {
        let simulated = self
            .results
            .runs()
            .filter(|run| !run.has_theory())
            .map(|run| format!("`{}`", shortened(&run.run().name)));
        let (simulated, sweep) = (Vec::from_iter(simulated), self.results.comparisons().next());
        if simulated.len() == self.simulated.len() {
            return Err("there are no exact chances: make a plan, and run it for its counts".to_owned());
        }
        let text = match sweep.filter(|sweep| is_of_curve && sweep.has_curve()) {
            Some(sweep) => written(|out| curve::write_csv(&sweep, CsvStyle::Comma, out))?,
            None => written(|out| csv::odds(&self.results, out))?,
        };
        Ok((
            text,
            (!simulated.is_empty())
                .then(|| format!("It leaves out what has no exact chances: {}.", first_few(&simulated))),
        ))
    }
}

/// An empty name is the first run's, until one is chosen.
pub(crate) fn played_run(plan: &Plan, run: &str, of_turns: bool, records: &[u8]) -> Result<Played, Message> {
    let run = find_run(&Vec::from_iter(&plan.runs), Some(filled(run).unwrap_or(&plan.runs[0].name)))?;
    let (head, _) = sheet::decode(records).map_err(SheetError::message)?;
    Ok(Played::of_run(run, (of_turns && run.experiment.has_turns()).then_some(Role::Turns), &head)?)
}

/// Of the line with this number, or else the likeliest. None where the records are a list.
pub(crate) fn headings(records: &[u8], line: &str, delimiter: &str) -> Result<Vec<String>, Message> {
    let (head, _) = sheet::decode(records).map_err(SheetError::message)?;
    if delimiter.len() > 1 {
        return Err("one ASCII character separates the cells, such as /".into());
    } else if let Some(line) = filled(line) {
        let line = line.parse().map_err(|_| "the line of the headings is a whole number, such as 2")?;
        return Ok(sheet::header_at(&head, line, delimiter.bytes().next()));
    }
    let headings = sheet::likely_header(&head, delimiter.bytes().next());
    let has_words = headings.iter().any(|heading| heading.contains(char::is_alphabetic));
    Ok(if headings.len() < 2 || !has_words || headings[0].starts_with("# ") { Vec::new() } else { headings })
}

/// The plays of one trial, die by die.
pub(crate) fn look_up(
    plan: &Plan,
    [run, size, seed, replicate, from, count]: [&str; 6],
) -> Result<Table, Message> {
    let whole =
        |field: &str, text: &str, most| parse_whole(text, 1..=most).map_err(|why| format!("{field}: {why}"));
    let (size, from) = (whole("Size", size, MAX_SIZE)?, whole("From", from, MAX_SIZE)?);
    let choice = Choice {
        run: Some(run.to_owned()),
        size: Some(size),
        seed: Some(seed.parse::<Seed>().map_err(|why| why.to_string())?),
        replicate: whole("Replicate", replicate, MAX_SIZE)?,
        from,
        count: Some(whole("How many", count, MOST_PLAYS)?.min(size.saturating_sub(from) + 1)),
    };
    let trace = Trace::of(plan, &choice)?;
    let text = written(|out| trace.write(out))?;
    let mut rows =
        ::csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes()).into_records().flatten();
    let mut table = Table::new("The plays".to_owned(), &[], &rows.next().unwrap_or_default());
    table.rows.extend(rows.by_ref().take(MOST_ROWS).map(|row| row.iter().map(Cell::from).collect()));
    table.notes.extend(rows.next().map(|_| "Later rows are left out.".to_owned()));
    Ok(table)
}
