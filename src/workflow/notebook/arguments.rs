//! The arguments of a call, which come as text and are read as flags are.

use std::path::{Path, PathBuf};

use super::{Attempt, Datum};
use crate::engine::MAX_THREADS;
use crate::error::{Message, Remedy};
use crate::keys::{MAX_SIZE, parse_text, parse_whole};
use crate::kinds::parameters::Values;
use crate::phrases::printable;
use crate::plan::{Draft, Overrides};
use crate::stream::{Seed, fresh_seed};
use crate::workflow::Error;
use crate::workflow::ask::{Constants, Question};
use crate::workflow::inputs::{check_set, has_plan_extension, read_plan};
use crate::workflow::screen::fields::Beside;

pub(crate) enum Source {
    Path(PathBuf),
    Text(String),
}

/// Those that several calls share.
#[derive(Default)]
pub(crate) struct Settings {
    /// Each name with each of its values.
    pub parameters: Vec<(String, Vec<String>)>,
    pub data: Vec<(String, Vec<Datum>)>,
    pub wheel: Option<String>,
    pub explode_depth: Option<String>,
    pub seed: Option<String>,
    pub author: Option<String>,
}

/// An argument that is a whole number.
#[derive(Clone, Copy)]
pub(crate) enum Whole {
    Size,
    Threads,
    Draws,
}

impl Whole {
    pub fn read(self, text: &str) -> Attempt<u64> {
        let (name, most) =
            [("size", MAX_SIZE), ("threads", MAX_THREADS as u64), ("max_draws", u64::MAX)][self as usize];
        parse_whole(text, 1..=most).map_err(|why| Error::bad_input(format!("`{name}`: {why}")))
    }
}

impl Source {
    /// A plan's text has the heading of a run on a line of its own, which no list of dice is.
    pub fn is_plan(&self) -> bool {
        let is_heading = |line: &str| {
            let line = line.split('#').next().unwrap_or_default().trim();
            let name = line.trim_matches(['[', ']', ' ']);
            line.starts_with('[')
                && line.ends_with(']')
                && name.len() > 3
                && name.chars().all(|own| own.is_alphabetic() || "_- ".contains(own))
        };
        match self {
            Self::Path(_) => true,
            Self::Text(text) => {
                text.contains('=') && text.lines().any(is_heading) || has_plan_extension(Path::new(text))
            }
        }
    }

    /// Of a plan, whose text has several lines.
    pub(super) fn path(&self) -> Option<&Path> {
        match self {
            Self::Path(path) => Some(path),
            Self::Text(text) => (!text.contains('\n')).then(|| Path::new(text)),
        }
    }
}

impl Settings {
    pub(super) fn read_plan(&self, plan: &Source, is_for_theory: bool) -> Attempt<Draft> {
        if self.wheel.is_some() || self.explode_depth.is_some() || !self.data.is_empty() {
            return Err(Error::bad_input("a plan stands alone: it has its own data, wheel and depth"));
        }
        let author = self.author.as_deref().map(parse_text).transpose();
        let author = author.map_err(|why| Error::bad_input(format!("`author`: {why}")))?;
        let overrides = Overrides {
            seed: self.seed()?,
            author,
            set: self.values()?,
            is_for_theory,
            ..Overrides::default()
        };
        let draft = match (plan, plan.path()) {
            (Source::Text(text), None) => {
                Draft::read("plan", "plan", text.as_bytes(), &overrides).map_err(Error::Plan)?
            }
            (_, path) => read_plan(path.expect("it is no text"), &overrides)?,
        };
        check_set([&draft].into_iter(), &overrides).map(|()| draft)
    }

    pub(super) fn read_texts(&self, texts: &[Source]) -> Attempt<Question> {
        let text = |source: &Source| match source {
            Source::Text(text) if !source.is_plan() => Ok(text.clone()),
            _ => Err(Error::bad_input(
                "this takes texts of the dice language, and a plan goes alone to `odds` or `run`",
            )),
        };
        let texts = texts.iter().map(text).collect::<Attempt<Vec<_>>>()?;
        let mut context = self.beside().context().map_err(Error::bad_input)?;
        for (name, values) in &self.data {
            if self.parameters.iter().any(|(own, _)| own.eq_ignore_ascii_case(name)) {
                return Err(Error::bad_input(format!("`{name}` is both a parameter and data")));
            }
            context.data.add(name, values).map_err(Error::bad_input)?;
        }
        let constants = Constants::new(&self.values()?, context);
        constants
            .and_then(|constants| constants.read_arguments(&texts, with_argument))
            .map_err(Error::bad_input)
    }

    pub(super) fn beside(&self) -> Beside<'_> {
        let [wheel, explode_depth] =
            [&self.wheel, &self.explode_depth].map(|own| own.as_deref().unwrap_or_default());
        Beside { wheel, explode_depth, ..Beside::default() }
    }

    pub(super) fn seed_or_drawn(&self) -> Attempt<Seed> {
        Ok(self.seed()?.unwrap_or_else(fresh_seed))
    }

    fn seed(&self) -> Attempt<Option<Seed>> {
        self.seed
            .as_deref()
            .map(str::parse::<Seed>)
            .transpose()
            .map_err(|why| Error::bad_input(why.to_string()))
    }

    fn values(&self) -> Attempt<Vec<(String, Vec<Values>)>> {
        let parse = |(name, values): &(String, Vec<String>)| {
            Values::parse_setting(&format!("{name}={}", values.join(",")))
                .map_err(|why| Error::bad_input(format!("the parameter `{name}`: {why}")))
        };
        self.parameters.iter().map(parse).collect()
    }
}

pub(crate) fn message_of(error: Error) -> String {
    match error {
        Error::BadInput(message) => with_argument(message),
        other => printable(other.to_string().trim_start_matches("error: ")),
    }
}

/// With the argument that would help.
pub(super) fn with_argument(message: Message) -> String {
    printable(message.finished(|remedy| {
        match remedy {
            Remedy::AreCounts => "if they are counts, add counts=True",
            Remedy::Column => "name the column of outcomes with column=",
            Remedy::CountColumn => "name the column of counts with count_column=",
            Remedy::BothColumns => "if it has more columns, choose with column= and count_column=",
            Remedy::Condition => "or pass a DataFrame of just its rows",
            Remedy::Dice(text) => return format!("try dice={text:?}"),
            Remedy::ExplodeDepth => "explode_depth= sets that",
            Remedy::Parameter => "write it where its value belongs, or leave it out",
            Remedy::Series => "of= says what they are",
            Remedy::RosterColumns => "choose others with seed_column= or name_column=",
            Remedy::Run => "choose one with run=",
            Remedy::Size => "choose one with size=",
        }
        .to_owned()
    }))
}
