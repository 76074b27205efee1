//! A run's several results, which must be right each and together.

use super::chances::{Agreement, Chances};
use crate::experiment::RunResults;

#[derive(Debug)]
pub(super) struct Several {
    each: Vec<(String, Chances)>,
    /// Each combination with its chance or its share. None where they are too many.
    joint: Option<Vec<(Vec<String>, f64)>>,
    /// Without theory, those are the shares of so many plays.
    plays: Option<u64>,
}

impl Several {
    pub fn of(run: RunResults) -> Self {
        let each =
            run.each_result().map(|own| (own.frequencies().name.clone(), Chances::of_results(own))).collect();
        let table = run.joint().or_else(|| run.leading_trial()?.joint());
        let in_words = |totals: &[i64]| {
            let of_result = run.results().iter().map(|result| &result.outcome_type).zip(totals);
            let words = of_result.map(|(of, &total)| {
                if of.is_ordered() { of.amount(total as f64).to_string() } else { of.show(total) }
            });
            words.collect()
        };
        let joint =
            table.map(|table| table.rows().map(|row| (in_words(row.totals), table.share(row))).collect());
        Self { each, joint, plays: table.and_then(|table| table.counts.and(Some(table.size))) }
    }

    pub fn is_exact(&self) -> bool {
        self.each.iter().all(|(_, chances)| chances.is_exact())
    }

    /// Holds a student's results to these of the model: by name where they have the same, and otherwise in order.
    pub fn compare(&self, own: &Self) -> Agreement {
        if self.each.len() != own.each.len() {
            let why = format!("has {} results, and should have {}", own.each.len(), self.each.len());
            return Agreement::Wrong { why, gap: 2.0 };
        }
        let in_order = Vec::from_iter(0..self.each.len());
        let by_name = self.each.iter().map(|(name, _)| own.each.iter().position(|(own, _)| own == name));
        let places = by_name.collect::<Option<Vec<_>>>().unwrap_or(in_order.clone());
        let each = self.each.iter().zip(&places).map(|((name, model), &place)| {
            match model.compare(&own.each[place].1) {
                Agreement::Wrong { why, gap } => {
                    let own = &own.each[place].0;
                    let paired = if own == name {
                        String::new()
                    } else {
                        format!(", which stands where the model has `{name}`")
                    };
                    Agreement::Wrong { why: format!("{why}, for `{own}`{paired}"), gap }
                }
                other => other,
            }
        });
        let together = match (self.together(&in_order), own.together(&places)) {
            (Some(model), Some(own)) => model.compare(&own),
            _ => Agreement::Unchecked(
                "has each result right, but they have no joint table to check".to_owned(),
            ),
        };
        each.chain([together]).fold(Agreement::Right, Agreement::and)
    }

    /// With the results in this order.
    fn together(&self, places: &[usize]) -> Option<Chances> {
        let row = |(words, chance): &(Vec<String>, f64)| {
            (
                format!("({})", Vec::from_iter(places.iter().map(|&place| words[place].as_str())).join(", ")),
                *chance,
            )
        };
        Some(self.each[0].1.of_combinations(self.joint.as_ref()?.iter().map(row), self.plays))
    }
}
