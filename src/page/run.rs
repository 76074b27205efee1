//! A worker's part in running a plan. All cut what is left into the same pieces, and each tallies some.

use std::cell::RefCell;
use std::io::{Cursor, Write};
use std::iter::Peekable;

use tsify::Ts;
use wasm_bindgen::prelude::*;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::plan::Source;
use super::{Attempt, NamedBytes, Refusal, engine, host, send, written};
use crate::engine::{self, Pieces, Task};
use crate::experiment::{Plan, Run};
use crate::phrases::counted;
use crate::plan::{check_rows, folder_name};
use crate::store::Ledger;
use crate::workflow::{estimate, folder_files};

shared! {
    pub struct Outlook {
        /// On one core.
        seconds: f64,
        draws: f64,
        work: String,
        summary: String,
    }

    pub struct Tallied {
        /// Stored records, a line each.
        tallies: String,
        draws: f64,
        is_last: bool,
    }

    pub struct Folder {
        name: String,
        files: Vec<NamedBytes>,
    }
}

/// A worker ends with its run, so what it borrows is never freed.
struct OpenRun {
    name: String,
    plan: &'static Plan,
    pieces: Peekable<Pieces<'static>>,
    next_piece: usize,
}

thread_local! {
    static OPEN: RefCell<Option<OpenRun>> = const { RefCell::new(None) };
}

fn with_run<T>(work: impl FnOnce(&mut OpenRun) -> Attempt<T>) -> Attempt<T> {
    OPEN.with_borrow_mut(|open| work(open.as_mut().expect("the run is opened first")))
}

fn ledger_of<'a>(plan: &'a Plan, tallies: &str) -> Attempt<Ledger<'a>> {
    let mut ledger = Ledger::of(plan);
    ledger.read_records(tallies.as_bytes())?;
    Ok(ledger)
}

#[wasm_bindgen(js_name = openRun)]
pub fn open_run(source: Ts<Source>, tallies: &str) -> Result<(), JsError> {
    let source = source.to_rust()?;
    let plan = &*Box::leak(Box::new(source.plan()?));
    let gaps = &*Vec::from_iter(ledger_of(plan, tallies)?.gaps()).leak();
    engine::prepare(gaps).map_err(Refusal::from)?;
    let pieces = Pieces::of(gaps, 1).peekable();
    OPEN.set(Some(OpenRun { name: folder_name(&source.name), plan, pieces, next_piece: 0 }));
    Ok(())
}

/// Of the open run, with the `tallies` that it was opened with.
#[wasm_bindgen]
pub fn outlook(tallies: &str) -> Result<Ts<Outlook>, JsError> {
    let plan = with_run(|open| Ok(open.plan))?;
    super::plan::check_games(plan)?;
    let ledger = ledger_of(plan, tallies)?;
    let draws: u128 = ledger.gaps().map(|gap| gap.draws()).sum();
    let seconds: f64 = estimate::seconds(&Vec::from_iter(&plan.runs), engine()?, &host::clock).iter().sum();
    let (new, all_draws) = (ledger.unfinished().count(), plan.runs.iter().map(Run::draws).sum::<u128>());
    let resumed = ledger.unfinished().map(Task::draws).sum::<u128>().saturating_sub(draws);
    let summary = [
        Some(format!("Simulated {}", counted(new, "trial"))),
        (new < ledger.tasks().len()).then(|| format!(", and reused {}", ledger.tasks().len() - new)),
        (resumed > 0).then(|| format!(". It went on from {}", counted(resumed, "draw"))),
    ];
    send(Outlook {
        seconds: seconds * draws as f64 / all_draws.max(1) as f64,
        draws: draws as f64,
        work: counted(draws, "draw"),
        summary: String::from_iter(summary.into_iter().flatten()) + ".",
    })
}

/// No call may ask for a piece before those of the last call.
#[wasm_bindgen(js_name = tallyPieces)]
pub fn tally_pieces(first: usize, count: usize) -> Result<Ts<Tallied>, JsError> {
    send(with_run(|open| {
        let pieces = open.pieces.by_ref().skip(first - open.next_piece).take(count);
        let parts = Vec::from_iter(pieces.flat_map(|piece| piece.parts));
        open.next_piece = first + count;
        let (mut ledger, kernel) =
            (Ledger::of_tasks(parts.iter().map(|part| Task::whole(part.trial))), engine()?.kernel);
        for part in &parts {
            ledger.add(part, kernel.tally(part)?);
        }
        Ok(Tallied {
            tallies: written(|out| ledger.write(out))?,
            draws: parts.iter().map(Task::draws).sum::<u128>() as f64,
            is_last: open.pieces.peek().is_none(),
        })
    })?)
}

#[wasm_bindgen(js_name = joinTallies)]
pub fn join_tallies(tallies: &str) -> Result<String, JsError> {
    Ok(with_run(|open| {
        let ledger = ledger_of(open.plan, tallies)?;
        written(|out| ledger.write(out))
    })?)
}

#[wasm_bindgen(js_name = finishRun)]
pub fn finish_run(tallies: &str) -> Result<Ts<Folder>, JsError> {
    send(with_run(|OpenRun { name, plan, .. }| {
        let ledger = ledger_of(plan, tallies)?;
        check_rows(plan)?;
        let files = folder_files(plan, ledger)?.into_iter().map(|(name, bytes)| NamedBytes { name, bytes });
        let name = Some(name.trim_start_matches('.')).filter(|name| !name.is_empty()).unwrap_or("plan");
        Ok(Folder { name: name.to_owned(), files: files.collect() })
    })?)
}

#[wasm_bindgen]
pub fn zip(folder: Ts<Folder>) -> Result<Vec<u8>, JsError> {
    let (folder, mut zip) = (folder.to_rust()?, ZipWriter::new(Cursor::new(Vec::new())));
    for NamedBytes { name, bytes } in folder.files {
        zip.start_file(format!("{}/{name}", folder.name), SimpleFileOptions::default())?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
