//! What a notebook needs besides the rest of `workflow`: it has arguments where a command has flags, and results
//! that stay in memory, to be shown or taken as tables.

mod arguments;
mod columns;
mod found;
mod rolls;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use arguments::with_argument;
pub(crate) use arguments::{Settings, Source, Whole, message_of};
pub(crate) use columns::Column;
pub(crate) use found::{Found, Gist};
pub(crate) use rolls::roll;

use super::ask::{ask, without_theory};
use super::inputs::{open_class, read_roster, unreadable};
use super::judge::Played;
use super::screen::verdict::Verdict;
use super::trace::find_run;
use super::verify::{Assignment, Roster, RosterColumns, Verifier};
use super::{Error, Observer, trace};
use crate::engine::{Engine, Kernel, KernelChoice};
use crate::experiment::{Results, RunResults};
pub(crate) use crate::installation::{AS_MODULE, Installation};
use crate::keys::quoted;
use crate::kinds::dice::Dice;
pub(crate) use crate::language::Datum;
use crate::plan::{Diagnostics, Draft, Examined};
pub(crate) use crate::recorded::Columns;
use crate::sheet::{self, SheetError};
use crate::tally::Role;

type Attempt<T> = Result<T, Error>;

/// Exact theory. Texts that lack it are simulated if they `may_simulate`.
pub(crate) fn odds(
    texts: &[Source],
    settings: &Settings,
    may_simulate: bool,
    observer: &mut dyn Observer,
) -> Attempt<Found> {
    let (found, call) = match texts {
        [plan] if plan.is_plan() => {
            let draft = settings.read_plan(plan, true)?;
            examine(&draft, observer)?;
            (Found::Theory(Results::theory_only(draft.unseeded())?), None)
        }
        _ => {
            let question = settings.read_texts(texts)?;
            let answer = ask(&question, may_simulate.then(engine).transpose()?).map_err(Error::bad_input)?;
            (Found::Odds(question, answer), Some("croupier.roll"))
        }
    };
    let how = |run: RunResults| match call {
        Some(call) => format!("{call}({}, 100_000)", quoted(&run.run().experiment.label())),
        None => "croupier.run(...)".to_owned(),
    };
    if let Some(results) = found.results().filter(|_| !may_simulate) {
        let complaint = without_theory(results, how).map_err(Error::bad_input)?;
        complaint.into_iter().for_each(|complaint| observer.warning(complaint));
    }
    Ok(found)
}

pub(crate) fn run(plan: &Source, settings: &Settings, observer: &mut dyn Observer) -> Attempt<Found> {
    let draft = settings.read_plan(plan, false)?;
    examine(&draft, observer)?;
    let (plan, mut tallies) = (draft.with_seed(&settings.seed_or_drawn()?), Vec::new());
    let ledger = observer.simulate(&plan, &engine()?)?;
    ledger.write(&mut tallies).expect("writing to memory can't fail");
    Ok(Found::Run(Results::new(plan.clone(), ledger.into_tallies())?, tallies))
}

/// What records are judged by: a text, a plan with its run and what was recorded of it, or else the wheel.
pub(crate) struct Standard {
    pub dice: Option<String>,
    pub plan: Option<Source>,
    pub run: Option<String>,
    pub of: Option<String>,
}

pub(crate) fn judge(
    records: &Source,
    (columns, are_counts): (&Columns, bool),
    by: Standard,
    settings: &Settings,
) -> Attempt<Found> {
    let bytes = match records {
        Source::Path(path) => &fs::read(path).map_err(|error| unreadable(path, &error))?,
        Source::Text(text) => text.as_bytes(),
    };
    let played = match (by.dice, by.plan) {
        (Some(text), None) => {
            let question = settings.read_texts(&[Source::Text(text)])?;
            Played::Dice(Dice::collection(question.only().map_err(Error::bad_input)?.clone()))
        }
        (None, Some(plan)) => {
            let plan = settings.read_plan(&plan, true)?.unseeded();
            let run = find_run(&Vec::from_iter(&plan.runs), by.run.as_deref()).map_err(Error::bad_input)?;
            let of = by.of.map(|name| {
                Role::RECORDED
                    .into_iter()
                    .find(|role| role.name_of_records() == name)
                    .ok_or("`of` is \"endings\", \"scores\" or \"turns\"")
            });
            let (head, _) = sheet::decode(bytes).map_err(|why| Error::bad_input(SheetError::message(why)))?;
            Played::of_run(run, of.transpose().map_err(Error::bad_input)?, &head).map_err(Error::bad_input)?
        }
        (None, None) if settings.wheel.is_some() => {
            settings.beside().played_wheel("", "").map_err(Error::bad_input)?
        }
        _ => return Err(Error::bad_input("say what was played, with one of `dice`, `wheel` and `plan`")),
    };
    Verdict::of(&played, bytes, columns, are_counts).map(Found::Verdict).map_err(Error::bad_input)
}

pub(crate) fn advise(
    plan: &Source,
    run: Option<&str>,
    at: &[(String, String)],
    settings: &Settings,
    observer: &mut dyn Observer,
) -> Attempt<Found> {
    let draft = settings.read_plan(plan, true)?;
    let advice = trace::advise(&draft.clone().unseeded(), run, at);
    // The strategy's states are known by now, and show any slip in the rules.
    warn(draft.examine(0), observer)?;
    advice.map(Found::Advice).map_err(Error::bad_input)
}

/// What hand-ins are held to, as by the flags of `croupier verify`.
pub(crate) struct Assigned {
    pub plan: Option<Source>,
    pub answers: Option<Source>,
    pub roster: Option<PathBuf>,
    pub seed_column: String,
    pub name_columns: Vec<String>,
    pub max_draws: Option<String>,
    pub strict: bool,
}

pub(crate) fn verify<O: Observer + Clone>(
    folders: &[PathBuf],
    assigned: Assigned,
    observer: &mut O,
) -> Attempt<Found> {
    let Assigned { plan, answers, roster, seed_column: seed, name_columns: name, max_draws, strict } =
        assigned;
    let read = |plan: &Option<Source>, is_for_theory| {
        plan.as_ref().map(|plan| Settings::default().read_plan(plan, is_for_theory)).transpose()
    };
    let columns = RosterColumns { seed, name };
    let students = roster.as_deref().map(|path: &Path| {
        read_roster(
            (path, "the roster"),
            |bytes| Roster::of_table(bytes, &columns),
            |note| observer.warning(note),
        )
    });
    let assignment = Assignment::new(read(&plan, false)?, read(&answers, true)?, students.transpose()?);
    let verifier = Verifier {
        engine: engine()?,
        quick: false,
        strict,
        max_draws: max_draws.map(|most| Whole::Draws.read(&most)).transpose()?,
        assignment: assignment.map_err(Error::bad_input)?,
    };
    let own_files = [&plan, &answers].into_iter().flatten().filter_map(Source::path).chain(roster.as_deref());
    let class = open_class(folders, own_files, verifier)?;
    class.warnings.iter().for_each(|warning| observer.warning(warning.clone()));
    let goes_on = |_, _: &_| if observer.wants_stop() { Err(Error::Interrupted) } else { Ok(()) };
    Ok(Found::of_gradebook(&class.grade(false, |_| observer.clone(), goes_on)?))
}

fn examine(draft: &Draft, observer: &mut dyn Observer) -> Attempt<()> {
    warn(draft.examine(u64::MAX), observer)
}

fn warn(examined: Result<Examined, Diagnostics>, observer: &mut dyn Observer) -> Attempt<()> {
    let warnings = examined.map_err(Error::Plan)?.warnings;
    warnings.iter().flat_map(|all| all.each(false)).for_each(|warning| observer.warning(warning));
    Ok(())
}

/// The kernel proves itself once.
fn engine() -> Attempt<Engine> {
    static KERNEL: OnceLock<Result<Kernel, String>> = OnceLock::new();
    let kernel = KERNEL.get_or_init(|| Kernel::choose(KernelChoice::Auto).map_err(|why| why.to_string()));
    Ok(Engine::new(kernel.clone().map_err(Error::bad_input)?, None))
}
