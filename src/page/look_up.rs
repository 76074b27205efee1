//! Any roll or play of a plan, and the options in any situation of a game.

use std::cell::RefCell;
use std::rc::Rc;

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::plan::Source;
use super::{Attempt, Parameter, Refusal, Table, send};
use crate::workflow::screen::{self, Plan, fields, filled};
use crate::workflow::trace;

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
    let (plan, Place { run, size, seed, replicate, from, count }) =
        (plan_of(source.to_rust()?)?, place.to_rust()?);
    send(
        fields::look_up(&plan, [&run, &size, &seed, &replicate, &from, &count])
            .map_err(Refusal::from)?
            .into(),
    )
}

#[wasm_bindgen]
pub fn advise(source: Ts<Source>, run: &str, at: Vec<Ts<Parameter>>) -> Result<Ts<Table>, JsError> {
    let at = at.iter().map(Ts::to_rust).collect::<Result<Vec<_>, _>>()?;
    let at = Vec::from_iter(
        at.into_iter().filter(|part| filled(&part.values).is_some()).map(|part| (part.name, part.values)),
    );
    let advice = trace::advise(&*plan_of(source.to_rust()?)?, Some(run), &at).map_err(Refusal::from)?;
    send(screen::Table { notes: vec![advice.sentence.clone()], ..advice.table() }.into())
}
