//! What the package in `python/` calls. It is no part of the public API.

mod convert;
mod watch;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::workflow::notebook::{
    self, AS_MODULE, Assigned, Column, Columns, Gist, Installation, Settings, Source, Standard,
};
use watch::Watch;

pyo3::create_exception!(
    croupier,
    Error,
    PyValueError,
    "Why croupier refused something, in the words of the command."
);

type Table = Vec<(String, Column)>;

#[pyclass(frozen)]
struct Found(Arc<notebook::Found>);

impl From<notebook::Found> for Found {
    fn from(found: notebook::Found) -> Self {
        Self(Arc::new(found))
    }
}

#[pymethods]
impl Found {
    fn gist(&self) -> ([Option<f64>; 3], Option<String>, Option<bool>) {
        let Gist { figures, word, is_good } = self.0.gist();
        (figures, word, is_good)
    }

    fn text(&self, watch: Watch) -> PyResult<String> {
        let found = Arc::clone(&self.0);
        watch.wait_for(move |_| found.text())
    }

    fn html(&self, watch: Watch) -> PyResult<String> {
        let found = Arc::clone(&self.0);
        watch.wait_for(move |_| found.html())
    }

    fn table_names(&self) -> Vec<String> {
        self.0.table_names()
    }

    fn table(&self, watch: Watch, name: String) -> PyResult<Table> {
        let found = Arc::clone(&self.0);
        watch.wait_for(move |_| found.table(&name))
    }

    fn save(&self, watch: Watch, folder: PathBuf) -> PyResult<()> {
        let found = Arc::clone(&self.0);
        // A folder is better whole, so an interrupt ends only the waiting.
        watch.never_stopping().wait_for(move |observer| found.save(folder, observer))
    }
}

#[pyfunction]
fn odds(watch: Watch, texts: Vec<Source>, settings: Settings) -> PyResult<Found> {
    watch.wait_for(move |observer| notebook::odds(&texts, &settings, false, observer)).map(Found::from)
}

/// Of a cell, with whether it is a plan.
#[pyfunction]
fn answer(watch: Watch, cell: Source, settings: Settings) -> PyResult<(Found, bool)> {
    let is_plan = cell.is_plan();
    let found = watch.wait_for(move |observer| match is_plan {
        true => notebook::run(&cell, &settings, observer),
        false => notebook::odds(&[cell], &settings, true, observer),
    });
    Ok((found?.into(), is_plan))
}

#[pyfunction]
fn roll(watch: Watch, text: String, size: String, settings: Settings) -> PyResult<(String, Table)> {
    watch.wait_for(move |observer| notebook::roll(text, &size, &settings, observer))
}

#[pyfunction]
fn run(watch: Watch, plan: Source, settings: Settings) -> PyResult<Found> {
    watch.wait_for(move |observer| notebook::run(&plan, &settings, observer)).map(Found::from)
}

#[pyfunction]
fn judge(
    watch: Watch,
    records: Source,
    layout: (Vec<String>, Option<String>, bool),
    by: Standard,
    settings: Settings,
) -> PyResult<Found> {
    let (outcomes, count, are_counts) = layout;
    let columns = Columns { outcomes, count, ..Columns::default() };
    watch.wait_for(move |_| notebook::judge(&records, (&columns, are_counts), by, &settings)).map(Found::from)
}

#[pyfunction]
fn advise(
    watch: Watch,
    plan: Source,
    run: Option<String>,
    at: Vec<(String, String)>,
    settings: Settings,
) -> PyResult<Found> {
    watch
        .wait_for(move |observer| notebook::advise(&plan, run.as_deref(), &at, &settings, observer))
        .map(Found::from)
}

#[pyfunction]
fn verify(watch: Watch, folders: Vec<PathBuf>, assigned: Assigned) -> PyResult<Found> {
    watch.wait_for(move |observer| notebook::verify(&folders, assigned, observer)).map(Found::from)
}

/// The whole command, which `command` starts and `file` holds. It gives the exit status.
#[pyfunction]
fn main(arguments: Vec<OsString>, command: Vec<OsString>, file: PathBuf) -> u8 {
    AS_MODULE.get_or_init(|| Installation { command, file });
    crate::cli::status_of(arguments)
}

#[pymodule]
mod _core {
    #[pymodule_export]
    use super::{Error, Found, advise, answer, judge, main, odds, roll, run, verify};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
