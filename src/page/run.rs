//! A worker's part in running a plan.

use std::cell::RefCell;
use std::io::{Cursor, Write};

use tsify::Ts;
use wasm_bindgen::prelude::*;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::plan::Source;
use super::{Attempt, NamedBytes, Refusal, host, reply};
use crate::workflow::screen::counted;
use crate::workflow::screen::pieces::{self, OpenRun};

shared! {
    pub struct Outlook {
        /// On one core.
        seconds: f64,
        draws: f64,
        resumed: f64,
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

thread_local! {
    static OPEN: RefCell<Option<OpenRun>> = const { RefCell::new(None) };
}

fn with_run<T>(work: impl FnOnce(&mut OpenRun) -> Result<T, String>) -> Attempt<T> {
    Ok(OPEN.with_borrow_mut(|open| work(open.as_mut().expect("the run is opened first")))?)
}

#[wasm_bindgen(js_name = openRun)]
pub fn open_run(source: Ts<Source>, tallies: &str) -> Result<(), JsError> {
    let source = source.to_rust()?;
    OPEN.set(Some(OpenRun::new(&source.name, source.plan()?, tallies).map_err(Refusal::from)?));
    Ok(())
}

/// Of the open run, with the `tallies` that it was opened with.
#[wasm_bindgen]
pub fn outlook(tallies: &str) -> Result<Ts<Outlook>, JsError> {
    reply(with_run(|open| {
        let pieces::Outlook { seconds, draws, resumed, summary } = open.outlook(tallies, &host::clock)?;
        Ok(Outlook {
            seconds,
            draws: draws as f64,
            resumed: resumed as f64,
            work: counted(draws + resumed, "draw"),
            summary,
        })
    }))
}

#[wasm_bindgen(js_name = tallyPieces)]
pub fn tally_pieces(first: usize, count: usize) -> Result<Ts<Tallied>, JsError> {
    let tallied = with_run(|open| open.tally(first, count));
    reply(tallied.map(|(tallies, draws, is_last)| Tallied { tallies, draws: draws as f64, is_last }))
}

#[wasm_bindgen(js_name = joinTallies)]
pub fn join_tallies(tallies: &str) -> Result<String, JsError> {
    Ok(with_run(|open| open.join(tallies))?)
}

#[wasm_bindgen(js_name = finishRun)]
pub fn finish_run(tallies: &str) -> Result<Ts<Folder>, JsError> {
    reply(with_run(|open| {
        let files = open.finish(tallies)?.into_iter().map(|(name, bytes)| NamedBytes { name, bytes });
        Ok(Folder { name: open.name.clone(), files: files.collect() })
    }))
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
