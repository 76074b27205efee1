//! What a kind of run gives to plans: a struct of keys that turns itself into experiments.

use super::parameters::Taken;
use crate::experiment::{Experiment, Setting};
use crate::keys::{Faults, Fields, Key, List, PlanTable, Section, Size};

/// The keys of one kind of run, but for the name and the settings that every run has.
pub(crate) trait Keys: Fields {
    /// As the header of its tables spells it.
    const KIND: &str;

    fn sizes(&self) -> &Key<List<Size>>;

    /// One experiment, or those of a sweep; `None` once the faults have been noted. It leaves the keys
    /// as `plan.toml` is to spell them.
    fn experiments(&mut self, taken: &mut Taken, faults: &Faults) -> Option<Vec<Variant>>;
}

/// An experiment, and what tells it from the others of its table.
pub(crate) struct Variant {
    pub experiment: Experiment,
    /// Names its run in place of the table's name.
    pub notation: Option<String>,
    /// Of its parameters.
    pub setting: Setting,
}

impl Variant {
    pub fn alone(experiment: impl Into<Experiment>) -> Self {
        Self { experiment: experiment.into(), notation: None, setting: Setting::default() }
    }
}

/// The keys of a kind of run, whatever their type.
pub(crate) struct Form {
    pub section: Section,
    pub read: fn(&PlanTable, &mut Taken, &Faults) -> Option<Declaration>,
}

/// What the keys of one table declare.
pub(crate) struct Declaration {
    pub variants: Vec<Variant>,
    pub sizes: Vec<u64>,
    /// The keys as `plan.toml` spells them.
    pub lines: Vec<String>,
}

impl Form {
    pub(super) fn of<K: Keys>() -> Self {
        let read = |table: &PlanTable, taken: &mut Taken, faults: &Faults| {
            let mut keys = K::read(table, faults);
            let variants = keys.experiments(taken, faults)?;
            let sizes = match &keys.sizes().value {
                Some(sizes) => sizes.iter().map(|size| size.0).collect(),
                None => faults.is_for_theory.then(|| vec![1])?,
            };
            Some(Declaration { variants, sizes, lines: keys.lines() })
        };
        Self { section: Section::new(K::KIND).with::<K>(), read }
    }
}
