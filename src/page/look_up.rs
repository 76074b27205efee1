//! Any roll or play of a plan, and the options in any situation of a game.

use std::cell::RefCell;
use std::rc::Rc;

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::plan::Source;
use super::{Attempt, Parameter, Refusal, Table, filled, send, written};
use crate::document::{self, Cell};
use crate::experiment::Plan;
use crate::keys::{MAX_SIZE, parse_whole};
use crate::workflow::trace::{self, Choice, Trace};

const MOST_PLAYS: u64 = 1_000;
const MOST_ROWS: usize = 2_000;

shared! {
    /// As it was typed.
    pub struct Place {
        run: String,
        size: String,
        seed: String,
        replicate: String,
        from: String,
        count: String,
    }
}

/// The last one is kept, as its strategies may have taken seconds.
fn plan_of(source: Source) -> Attempt<Rc<Plan>> {
    thread_local! {
        static LAST: RefCell<Option<(Source, Rc<Plan>)>> = const { RefCell::new(None) };
    }
    let plan = match LAST.take().filter(|(last, _)| *last == source) {
        Some((_, plan)) => plan,
        None => Rc::new(source.plan()?),
    };
    LAST.set(Some((source, plan.clone())));
    Ok(plan)
}

#[wasm_bindgen]
pub fn trace(source: Ts<Source>, place: Ts<Place>) -> Result<Ts<Table>, JsError> {
    send(place.to_rust()?.table(&*plan_of(source.to_rust()?)?)?)
}

impl Place {
    fn table(self, plan: &Plan) -> Attempt<Table> {
        let whole = |field: &str, text: &str, most| {
            parse_whole(text, 1..=most).map_err(|why| format!("{field}: {why}"))
        };
        let (size, from) = (whole("Size", &self.size, MAX_SIZE)?, whole("From", &self.from, MAX_SIZE)?);
        let choice = Choice {
            run: Some(self.run),
            size: Some(size),
            seed: Some(self.seed.parse()?),
            replicate: whole("Replicate", &self.replicate, MAX_SIZE)?,
            from,
            count: Some(whole("How many", &self.count, MOST_PLAYS)?.min(size.saturating_sub(from) + 1)),
        };
        let trace = Trace::of(plan, &choice)?;
        let text = written(|out| trace.write(out))?;
        let mut reader = csv::Reader::from_reader(text.as_bytes());
        let mut table = document::Table::new("The plays".to_owned(), &[], reader.headers()?);
        for row in reader.records().take(MOST_ROWS) {
            table.rows.push(row?.iter().map(Cell::from).collect());
        }
        table.notes.extend(reader.records().next().map(|_| "Later rows are left out.".to_owned()));
        Ok(table.into())
    }
}

#[wasm_bindgen]
pub fn advise(source: Ts<Source>, run: &str, at: Vec<Ts<Parameter>>) -> Result<Ts<Table>, JsError> {
    let at = at.iter().map(Ts::to_rust).collect::<Result<Vec<_>, _>>()?;
    let at = Vec::from_iter(
        at.into_iter().filter(|part| filled(&part.values).is_some()).map(|part| (part.name, part.values)),
    );
    let advice = trace::advise(&*plan_of(source.to_rust()?)?, Some(run), &at).map_err(Refusal::from)?;
    send(document::Table { notes: vec![advice.sentence.clone()], ..advice.table() }.into())
}
