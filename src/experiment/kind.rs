//! An experiment of any kind: a model, and its presentation.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use super::{Model, Presentation};
use crate::tally::{Role, Series};
use crate::wheel::Roulette;

/// Each folder of `kinds` implements both halves.
pub(crate) trait Kind: Model + Presentation {}

impl<K: Model + Presentation> Kind for K {}

/// An experiment of any kind. It is cheap to clone.
#[derive(Debug, Clone)]
pub(crate) struct Experiment {
    kind: Arc<dyn Kind>,
    series: Arc<[Series]>,
    /// An expression may be long, and thousands of trials may ask for it.
    stored_identity: Arc<str>,
}

impl<K: Kind> From<K> for Experiment {
    fn from(kind: K) -> Self {
        let fields: Vec<String> =
            kind.identity().iter().map(|(key, value)| format!("{key}={value}")).collect();
        Self {
            series: kind.list_series().into(),
            kind: Arc::new(kind),
            stored_identity: fields.join("\t").into(),
        }
    }
}

impl Experiment {
    /// The fields of [`Model::identity`], as they stand in a record.
    pub fn stored_identity(&self) -> &str {
        &self.stored_identity
    }

    pub fn series(&self) -> &[Series] {
        &self.series
    }

    /// Why it can't be compared with `other`, as the runs of a sweep are, result by result.
    pub fn mismatch(&self, other: &Self) -> Option<String> {
        let [own, other] = [self, other].map(|experiment| match Series::results(experiment.series()) {
            [_] => "one result".to_owned(),
            all => format!("({})", Vec::from_iter(all.iter().map(|result| result.name.as_str())).join(", ")),
        });
        (own != other)
            .then(|| format!("texts are compared result by result, but one gives {own} and another {other}"))
    }

    pub fn has_turns(&self) -> bool {
        self.series.iter().any(|series| series.role == Role::Turns)
    }

    /// Where the order of its plays counts, and its tallies are sequences.
    pub fn wheel(&self) -> Option<&Roulette> {
        (&*self.kind as &dyn std::any::Any).downcast_ref()
    }

    pub fn presentation(&self) -> Arc<dyn Presentation> {
        self.kind.clone()
    }

    /// Why it is refused, for callers that have no plan's text to point into.
    pub fn refusal(&self) -> Option<String> {
        self.examine().faults.into_iter().next().map(|fault| fault.message)
    }

    /// For what only one kind has.
    pub fn of_kind<K: Kind>(&self) -> Option<&K> {
        (&*self.kind as &dyn std::any::Any).downcast_ref()
    }

    /// All that must be as assigned, each by its name in messages.
    pub fn settings(&self) -> Vec<(&'static str, String)> {
        [vec![("kind", self.name().to_owned())], self.identity(), self.appearance()].concat()
    }
}

impl Deref for Experiment {
    type Target = dyn Model;

    fn deref(&self) -> &dyn Model {
        &*self.kind
    }
}

impl PartialEq for Experiment {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.kind, &other.kind) || self.settings() == other.settings()
    }
}

impl Eq for Experiment {}

impl Hash for Experiment {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.stored_identity.hash(hasher);
    }
}
