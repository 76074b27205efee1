//! Reads a plan from its bytes.

use toml::de::DeTable;

use super::diagnostics::{Diagnostics, Source};
use super::limits::{MAX_BYTES, Totals, check_rows};
use super::names::{Name, Names};
use super::top::{NameKey, NamesKey, Resolved, Settings, TopKeys};
use super::write::Outline;
use super::{syntax, tables};
use crate::budget;
use crate::document::csv::CsvStyle;
use crate::experiment::{Findings, Plan, Run, Sweep};
use crate::keys::{Fault, Faults, Fields, Key, MAX_TEXT, PlanTable, Seeds, Text, parse_text};
use crate::kinds::parameters::{Taken, Values};
use crate::kinds::{Declaration, Form};
use crate::parallel;
use crate::phrases::counted;
use crate::stream::Seed;

/// What the command line puts in place of the plan's own.
#[derive(Debug, Clone, Default)]
pub(crate) struct Overrides {
    pub seed: Option<Seed>,
    /// As [`parse_text`] gives it.
    pub author: Option<String>,
    /// Values for the parameters of these names.
    pub set: Vec<(String, Vec<Values>)>,
    /// Whether runs need no sizes.
    pub is_for_theory: bool,
    /// As in [`crate::language::Context`].
    pub is_literal: bool,
}

/// A checked plan, some of whose runs may still lack a seed.
#[derive(Debug, Clone)]
pub(crate) struct Draft {
    plan: Plan,
    outline: Outline,
    source: Source,
    /// The names in [`Overrides::set`] that it has as parameters.
    pub set: Vec<String>,
    /// Those that reading shows.
    warnings: Vec<Fault>,
}

/// What [`Draft::examine`] found in a plan that can be run.
pub(crate) struct Examined {
    pub warnings: Option<Diagnostics>,
    /// How many runs might have had more warnings, with more work.
    pub cut_short: usize,
}

impl Draft {
    /// `path_shown` is only for messages.
    pub fn read(
        path_shown: &str,
        default_title: &str,
        bytes: &[u8],
        overrides: &Overrides,
    ) -> Result<Self, Diagnostics> {
        if bytes.len() > MAX_BYTES {
            return Err(
                Source::new(path_shown, "").faults(vec![Fault::of_file("the limit for a plan is 4 MiB")])
            );
        }
        let (source, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let named = Source::new(path_shown, &source);
        let refuse = |faults| named.faults(faults);
        if let Some((at, mark)) = source.match_indices(|c| c == '\0' || malformed && c == '\u{fffd}').next() {
            let fault = Fault::new(at..at + mark.len(), "these bytes aren't text");
            return Err(refuse(vec![fault.help("save the plan as UTF-8, in a plain text editor")]));
        }

        let (sound, broken) = syntax::sound_part(&source);
        let (table, clashes) = DeTable::parse_recoverable(&sound);
        let mut faults = Faults::new(&source);
        (faults.is_for_theory, faults.is_literal) = (overrides.is_for_theory, overrides.is_literal);
        let (top, runs) = tables::sort(table.get_ref(), &faults);
        let mut draft = Self::without_runs(TopKeys::read(&top, &faults), default_title, overrides);
        draft.add_runs(&Settings::read(&top, &faults), &runs, overrides, &faults);
        let (faults, warnings) = faults.into_faults_and_warnings();
        (draft.source, draft.warnings) = (named.clone(), warnings);
        match syntax::join(&source, broken, &clashes, faults) {
            faults if faults.is_empty() => draft.within_file_limit().map_err(|fault| refuse(vec![fault])),
            faults => Err(refuse(faults)),
        }
    }

    /// An output folder's `plan.toml` must be a plan too, and its spelling can be the longer one.
    fn within_file_limit(self) -> Result<Self, Fault> {
        let seed = Seed::DRAWN.parse().expect("it is a seed");
        if self.clone().with_seed(&seed).to_toml().len() <= MAX_BYTES {
            return Ok(self);
        }
        let message = "the limit for a plan is 4 MiB, and this one passes it when written out as plan.toml";
        Err(Fault::of_file(message).help("split it into several plans"))
    }

    /// Looks for what only a game's states show, on all cores, with at most so many `operations` in all.
    /// Theory that is finished on the way is kept.
    pub fn examine(&self, operations: u64) -> Result<Examined, Diagnostics> {
        let mut experiments = Vec::from_iter(self.runs().iter().map(|run| &run.experiment));
        experiments.retain(|experiment| experiment.has_turns());
        let share = operations / experiments.len().max(1) as u64;
        let all = parallel::map(&experiments, |experiment| {
            budget::watch(move |done| done <= share, || experiment.examine())
        });
        let cut_short = all.iter().filter(|found| found.is_cut_short).count();

        let faults = Faults::new("");
        self.warnings.iter().cloned().for_each(|warning| faults.warn(warning));
        for Findings { warnings, faults: own, .. } in all {
            warnings.into_iter().for_each(|warning| faults.warn(warning));
            own.into_iter().for_each(|fault| faults.push(fault));
        }
        if cut_short == 0 {
            faults.note(check_rows(&self.plan));
        }
        match faults.into_faults_and_warnings() {
            (faults, warnings) if faults.is_empty() => {
                Ok(Examined { warnings: self.source.warnings(warnings), cut_short })
            }
            (faults, _) => Err(self.source.faults(faults)),
        }
    }

    /// Their `seeds` are empty where the plan gives none.
    pub fn runs(&self) -> &[Run] {
        &self.plan.runs
    }

    /// For theory alone, which needs no seed.
    pub fn unseeded(self) -> Plan {
        self.plan
    }

    pub fn needs_seed(&self) -> bool {
        self.plan.runs.iter().any(|run| run.seeds.is_empty())
    }

    /// Gives `seed` to the runs that have none.
    pub fn with_seed(mut self, seed: &Seed) -> Plan {
        for run in self.plan.runs.iter_mut().filter(|run| run.seeds.is_empty()) {
            run.seeds.push(seed.clone());
        }
        Plan { toml: self.outline.to_toml(&self.plan.runs), ..self.plan }
    }

    /// The plan, if every run has a seed.
    pub fn seeded(self) -> Option<Plan> {
        (!self.needs_seed()).then(|| Plan { toml: self.outline.to_toml(&self.plan.runs), ..self.plan })
    }

    fn without_runs(mut keys: TopKeys, default_title: &str, overrides: &Overrides) -> Self {
        keys.author.value = overrides.author.clone().map(Text).or(keys.author.value);
        let plan = Plan {
            title: keys.title.value.get_or_insert_with(|| Text(as_title(default_title))).0.clone(),
            author: keys.author.value.clone().map(|author| author.0),
            csv: keys.csv.or(CsvStyle::default()),
            theory: keys.theory.or(true),
            plots: keys.plots.or(true),
            runs: Vec::new(),
            sweeps: Vec::new(),
            toml: String::new(),
        };
        Self {
            plan,
            outline: Outline::new(keys.lines()),
            source: Source::default(),
            set: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Whatever is at fault is left out or takes its default, so that the rest can still be checked.
    fn add_runs(
        &mut self,
        top: &Settings,
        tables: &[(&Form, PlanTable)],
        overrides: &Overrides,
        faults: &Faults,
    ) {
        let inherited = top.over(Resolved::DEFAULT, faults);
        let imposed = overrides.seed.clone().map(|seed| Seeds::from_iter([seed]));
        let (mut names, mut totals, mut taken) = (Names::default(), Totals::default(), Taken::default());
        taken.imposed = overrides.set.iter().map(|imposed| (imposed.clone(), false)).collect();
        for ((kind, table), name) in tables.iter().zip(name_each(tables, &mut names, faults)) {
            let own = Settings::read(table, faults);
            let mut settings = own.over(inherited, faults);
            settings.seeds = imposed.as_ref().or(settings.seeds);
            let Some(mut declaration) = (kind.read)(table, &mut taken, faults) else { continue };
            let own_names = names_of_runs(NamesKey::read(table, faults), &mut declaration, faults);
            // A run without a seed will be given one.
            let repeats =
                settings.seeds.map_or(1, |seeds| seeds.0.len()) as u128 * u128::from(settings.replicates);
            faults.note(totals.add(
                &declaration.variants,
                repeats * declaration.sizes.len() as u128,
                &table.header,
            ));
            if totals.fit() {
                let first = self.plan.runs.len();
                self.add_table(kind.section.name, (name, own_names), declaration, settings, &mut names);
                faults.note(totals.add_text(&self.plan.runs[first..], &table.header));
            }
        }
        self.set =
            taken.imposed.into_iter().filter_map(|((name, _), is_used)| is_used.then_some(name)).collect();
    }

    fn add_table(
        &mut self,
        kind: &'static str,
        (name, own_names): (Name, Vec<String>),
        declaration: Declaration,
        settings: Resolved,
        names: &mut Names,
    ) {
        let Declaration { variants, sizes, lines } = declaration;
        let (first, is_sweep) = (self.plan.runs.len(), variants.len() > 1);
        self.outline.add_table(kind, &name.text, lines, first);
        for (place, variant) in variants.into_iter().enumerate() {
            let by_text = || variant.setting.after(variant.notation.as_ref().unwrap_or(&name.text));
            let own = own_names.get(place).cloned().unwrap_or_else(by_text);
            let Name { text, stem } = if is_sweep { names.in_sweep(&own, &name) } else { name.clone() };
            self.plan.runs.push(Run {
                name: text,
                file_stem: stem,
                experiment: variant.experiment,
                seeds: settings.seeds.into_iter().flat_map(Seeds::iter).cloned().collect(),
                sizes: sizes.clone(),
                replicates: settings.replicates,
                generator: settings.generator,
                histogram: settings.histogram,
                setting: variant.setting,
                notation: variant.notation,
            });
        }
        if is_sweep {
            self.plan.sweeps.push(Sweep {
                name: name.text,
                file_stem: name.stem,
                runs: first..self.plan.runs.len(),
            });
        }
    }
}

fn name_each(tables: &[(&Form, PlanTable)], names: &mut Names, faults: &Faults) -> Vec<Name> {
    let claim = |(_, table): &(_, PlanTable)| {
        let Key { value, span, .. } = NameKey::read(table, faults).name;
        faults.note(names.claim(value?.0, span))
    };
    let chosen = Vec::from_iter(tables.iter().map(claim));
    tables
        .iter()
        .zip(chosen)
        .map(|((kind, _), name)| name.unwrap_or_else(|| names.unnamed(kind.section.name)))
        .collect()
}

/// Those that `keys` give the runs of a sweep, if any. It adds their line to the declaration.
fn names_of_runs(keys: NamesKey, declaration: &mut Declaration, faults: &Faults) -> Vec<String> {
    let (Some(names), runs) = (&keys.names.value, declaration.variants.len()) else { return Vec::new() };
    if runs == 1 || names.0.len() != runs {
        let reason =
            format!("it takes a name for each run of a sweep, and this table makes {}", counted(runs, "run"));
        faults.push(Fault::bad("names", keys.names.span, reason));
        return Vec::new();
    }
    faults.refuse_repeats("names", names.0.iter().map(|name| (name.span(), name.get_ref().0.to_lowercase())));
    declaration.lines.extend(keys.lines());
    names.iter().map(|name| name.0.clone()).collect()
}

/// A file's name may hold what a title may not.
fn as_title(file_name: &str) -> String {
    let text: String = file_name.replace(char::is_control, " ").chars().take(MAX_TEXT).collect();
    parse_text(&text).unwrap_or_else(|_| "plan".to_owned())
}
