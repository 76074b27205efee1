//! What a teacher has handed out, and whether a folder's plan keeps to it.

use std::collections::BTreeMap;
use std::fmt::Display;

use super::text::where_they_differ;
use super::{Answers, Findings, Roster};
use crate::experiment::{Plan, Run};
use crate::phrases::counted;
use crate::plan::Draft;
use crate::store::mean_the_same;
use crate::stream::Seed;
use crate::workflow::seeds::{seeds_in_words, seeds_of};

/// What was handed out, as far as the teacher has said.
#[derive(Debug, Default)]
pub(crate) struct Assignment {
    plan: Option<Plan>,
    /// Empty where there is none.
    pub roster: Roster,
    /// For plans that students write themselves.
    pub(super) answers: Option<Answers>,
}

/// What must be as assigned, each by its name in messages. Orders that change no trial are left out.
type Settings = Vec<(&'static str, String)>;

impl Assignment {
    /// `own` are the assigned plan and the model, each with its name.
    #[cfg(feature = "screen")]
    pub fn in_memory(own: [Option<(&str, &[u8])>; 2], roster: Option<Roster>) -> Result<Self, String> {
        let [plan, model] = [(own[0], false), (own[1], true)].map(|(file, is_for_theory)| {
            let overrides = crate::plan::Overrides { is_for_theory, ..Default::default() };
            file.map(|(name, bytes)| {
                Draft::read(name, "plan", bytes, &overrides).map_err(|faults| faults.to_string())
            })
        });
        Self::new(plan.transpose()?, model.transpose()?, roster)
    }

    /// `model` has the answers.
    pub fn new(plan: Option<Draft>, model: Option<Draft>, roster: Option<Roster>) -> Result<Self, String> {
        let answers = model.map(|model| Answers::of(model.unseeded())).transpose()?;
        Ok(Self { plan: plan.map(Draft::unseeded), roster: roster.unwrap_or_default(), answers })
    }

    pub(super) fn check_seeds(&self, plan: &Plan, findings: &mut Findings) {
        let is_other = |seed: &&Seed| !self.roster.students.is_empty() && self.roster.row_of(seed).is_none();
        let others = Vec::from_iter(seeds_of(plan).into_iter().filter(is_other));
        if !others.is_empty() {
            let verb = if others.len() == 1 { "was" } else { "were" };
            findings.fault(format!("{} {verb} not handed out", seeds_in_words(others)));
        }
    }

    /// How many different ones the assigned plan takes. Each student gives one to the runs that have none.
    pub(super) fn seed_count(&self) -> Option<usize> {
        let plan = self.plan.as_ref()?;
        Some(seeds_of(plan).len() + usize::from(plan.runs.iter().any(|run| run.seeds.is_empty())))
    }

    /// Says so if a plan with `own` different seeds has more than the assigned one.
    pub(super) fn excess_of_seeds(&self, own: usize) -> Option<String> {
        let assigned = self.seed_count()?;
        (own > assigned).then(|| {
            format!("the plan has {}, and the assigned one {assigned}", counted(own, "different seed"))
        })
    }

    /// Whether the plan has the assigned runs, in whatever order, and no others.
    pub(super) fn check_runs(&self, plan: &Plan, findings: &mut Findings) -> bool {
        let Some(assigned) = &self.plan else { return true };
        let mut own: BTreeMap<&str, _> =
            settings_by_run(plan).map(|own| (own.0.name.as_str(), own)).collect();
        let mut faults = Vec::from_iter(self.excess_of_seeds(seeds_of(plan).len()));
        for (run, settings) in settings_by_run(assigned) {
            let (name, theirs) = (run.name.as_str(), &run.experiment);
            let differences = |(own, mut own_settings): (&Run, Settings)| {
                let mut settings = settings.clone();
                if own.experiment.stored_identity() != theirs.stored_identity()
                    && mean_the_same(&own.experiment, theirs)
                {
                    let [same, own_same] = [theirs, &own.experiment].map(|one| one.identity());
                    settings.retain(|setting| !same.contains(setting));
                    own_settings.retain(|setting| !own_same.contains(setting));
                }
                differences(&settings, &own_settings).join(" and ")
            };
            match own.remove(name).map(differences) {
                None => faults.push(format!("the assigned run \"{name}\" is missing")),
                Some(what) if what.is_empty() => {}
                Some(what) => {
                    faults.push(format!("the run \"{name}\" differs from the assigned one in its {what}"))
                }
            }
        }
        faults.extend(own.keys().map(|name| format!("the run \"{name}\" was not assigned")));
        let is_assigned = faults.is_empty();
        faults.into_iter().for_each(|fault| findings.fault(fault));
        is_assigned
    }
}

/// A setting that only one side has is named only where no other differs, as it may follow from that one.
fn differences(assigned: &Settings, own: &Settings) -> Vec<String> {
    fn value<'a>(settings: &'a Settings, key: &str) -> Option<&'a str> {
        settings.iter().find(|(own_key, _)| *own_key == key).map(|(_, value)| value.as_str())
    }
    let only_own = own.iter().filter(|(key, _)| value(assigned, key).is_none());
    let values =
        assigned.iter().chain(only_own).map(|&(key, _)| (key, value(own, key), value(assigned, key)));
    let (shared, one_sided): (Vec<_>, Vec<_>) = values
        .filter(|(_, own, assigned)| own != assigned)
        .partition(|(_, own, assigned)| own.is_some() && assigned.is_some());
    let in_words = |(key, own, assigned): (&str, Option<&str>, Option<&str>)| {
        let [own, assigned] = where_they_differ([own, assigned].map(|value| value.unwrap_or("none")));
        format!("{key} (has {own}, assigned {assigned})")
    };
    if shared.is_empty() { one_sided } else { shared }.into_iter().map(in_words).collect()
}

fn settings_by_run(plan: &Plan) -> impl Iterator<Item = (&Run, Settings)> {
    let mut sweeps = vec!["none".to_owned(); plan.runs.len()];
    for sweep in &plan.sweeps {
        sweeps[sweep.runs.clone()].fill(format!("\"{}\"", sweep.name));
    }
    plan.runs.iter().zip(sweeps).map(|(run, sweep)| (run, settings(run, sweep)))
}

fn settings(run: &Run, sweep: String) -> Settings {
    let Run {
        name: _,
        file_stem: _,
        seeds,
        experiment,
        sizes,
        replicates,
        generator,
        histogram,
        setting: _,
        notation: _,
    } = run;
    let mut sizes = sizes.clone();
    sizes.sort_unstable();
    let mut settings = vec![
        ("sweep", sweep),
        ("sizes", one_or_list(&sizes)),
        ("number of seeds", seeds.len().max(1).to_string()),
        ("replicates", replicates.to_string()),
        ("rng", generator.name().to_owned()),
        ("histogram setting", histogram.to_string()),
    ];
    settings.extend(experiment.settings());
    settings
}

/// All that decides a plan's rolls but its seeds, in an order that doesn't depend on the plan's.
pub(super) fn runs_in_words(plan: &Plan) -> Vec<String> {
    let in_words = |run: &Run| {
        let mut sizes = run.sizes.clone();
        sizes.sort_unstable();
        format!("{:?}", (run.experiment.identity(), sizes, run.replicates, run.generator.name()))
    };
    let mut runs: Vec<String> = plan.runs.iter().map(in_words).collect();
    runs.sort();
    runs
}

fn one_or_list(items: &[impl Display]) -> String {
    let text = items.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
    if items.len() == 1 { text } else { format!("[{text}]") }
}
