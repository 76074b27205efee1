mod faults;
mod reading;
mod writing;

use super::{Diagnostics, Draft, Overrides};
use crate::experiment::Plan;

fn read_with(text: impl AsRef<[u8]>, overrides: &Overrides) -> Result<Draft, Diagnostics> {
    Draft::read("plan.toml", "plan", text.as_ref(), overrides)
}

/// Runs that have no seed get `drawn`.
#[track_caller]
fn plan(text: impl AsRef<[u8]>) -> Plan {
    match read_with(text, &Overrides::default()) {
        Ok(draft) => draft.with_seed(&"drawn".parse().unwrap()),
        Err(diagnostics) => panic!("{diagnostics}"),
    }
}

#[track_caller]
fn refusal(text: impl AsRef<[u8]>) -> String {
    read_with(text, &Overrides::default()).expect_err("the plan is at fault").to_string()
}

#[track_caller]
fn warnings(text: &str) -> String {
    read_with(text, &Overrides::default())
        .unwrap()
        .examine(u64::MAX)
        .ok()
        .unwrap()
        .warnings
        .expect("the plan is warned of")
        .to_string()
}
