//! A plan's seeds, and how messages name them.

use std::collections::BTreeSet;

use crate::experiment::Plan;
use crate::phrases::{first_few, plural};
use crate::stream::Seed;

pub(super) fn seeds_of(plan: &Plan) -> BTreeSet<&Seed> {
    plan.runs.iter().flat_map(|run| &run.seeds).collect()
}

/// `the seed "7"`, or `the seeds "1", "2", "3" and 5 more`.
pub(super) fn seeds_in_words<'a>(seeds: impl IntoIterator<Item = &'a Seed>) -> String {
    let seeds: Vec<String> = seeds.into_iter().map(|seed| format!("\"{seed}\"")).collect();
    format!("the {} {}", plural(seeds.len(), "seed"), first_few(&seeds))
}
