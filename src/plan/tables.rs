//! Sorts a TOML document into the top of a plan and the tables of its runs.

use toml::de::DeTable;

use super::top::{KINDS, TOP, sections};
use crate::keys::{Entry, Fault, Faults, Holds, PlanTable, guess, normalised, one_of, one_or_many};
use crate::kinds::Form;
use crate::phrases::{nearest, shortened};

/// The runs are in the order written.
pub(super) fn sort<'a>(
    document: &'a DeTable<'a>,
    faults: &Faults,
) -> (PlanTable<'a>, Vec<(&'static Form, PlanTable<'a>)>) {
    let (mut top, mut runs, sections) = (Vec::<Entry>::new(), Vec::new(), sections());
    let kinds = || KINDS.iter().map(|kind| kind.section.name);
    let headers = one_of(kinds().map(|kind| format!("[[{kind}]]")));
    let mut means_a_run = false;
    for (typed, node) in document.iter().take_while(|_| !faults.are_plenty()) {
        let (name, items) = (normalised(typed.get_ref()), one_or_many(node));
        if let Some(kind) = KINDS.iter().find(|kind| kind.section.name == name) {
            means_a_run = true;
            // An empty list is no run either.
            for run in items.iter().chain(items.is_empty().then_some(node)) {
                match run.get_ref().as_table() {
                    Some(keys) => {
                        runs.push((kind, PlanTable::open(&kind.section, run.span(), keys, &sections, faults)))
                    }
                    None => faults.push(
                        Fault::new(run.span(), format!("`{name}` is a kind of run"))
                            .help(format!("write `[[{name}]]` on a line of its own, and its keys below")),
                    ),
                }
            }
        } else if items.iter().any(|item| item.get_ref().is_table()) && !is_key_of_tables(&name) {
            let meant = nearest(&name, kinds());
            means_a_run |= meant.is_some();
            let fault =
                Fault::new(typed.span(), format!("unknown kind of run `{}`", shortened(typed.get_ref())));
            faults.push(fault.help(guess(meant, format!("a run starts with {headers}"))).offering(meant));
        } else {
            top.push((typed, node));
        }
    }
    if !means_a_run {
        faults.push(
            Fault::of_file("this plan has no runs").help(format!("start a run with {headers}")).absence(),
        );
    }
    runs.sort_by_key(|(_, table)| table.header.start);
    (PlanTable::open(&TOP, 0..0, top, &sections, faults), runs)
}

/// Such as `[parameters]`, which is misplaced rather than unknown.
fn is_key_of_tables(name: &str) -> bool {
    KINDS.iter().filter_map(|kind| kind.section.key(name)).any(|key| key.holds == Holds::Table)
}
