//! Work gets a thread of its own. Python's waits for it without the interpreter's lock, and minds interrupts.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{mem, panic, thread};

use pyo3::prelude::*;

use crate::workflow::notebook::{Whole, message_of};
use crate::workflow::{Control, Error, Observer};

const TICK: Duration = Duration::from_millis(50);
/// As large as that of the command's main thread.
const STACK_BYTES: usize = 8 << 20;

/// The package's `Watch`, which shows progress and gives warnings.
pub(super) struct Watch<'py> {
    own: Bound<'py, PyAny>,
    control: Control,
    may_stop: bool,
}

/// What the work tells the thread that waits.
#[derive(Clone)]
pub(super) struct Messenger {
    control: Control,
    news: Arc<Mutex<News>>,
}

#[derive(Default)]
struct News {
    warnings: Vec<String>,
    /// The draws that are made, and all, while it simulates.
    draws: Option<[u128; 2]>,
}

impl<'py> FromPyObject<'_, 'py> for Watch<'py> {
    type Error = PyErr;

    fn extract(own: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let threads: Option<String> = own.getattr("threads")?.extract()?;
        let threads = threads.map_or(Ok(0), |threads| Whole::Threads.read(&threads)).map_err(raised)?;
        Ok(Self { own: own.to_owned(), control: Control::with_threads(threads as usize), may_stop: true })
    }
}

impl Watch<'_> {
    pub fn never_stopping(self) -> Self {
        Self { may_stop: false, ..self }
    }

    /// On an interrupt it returns at once, and the work ends by itself.
    pub fn wait_for<T: Send + 'static>(
        self,
        work: impl FnOnce(&mut Messenger) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let (messenger, (sender, mut receiver)) =
            (Messenger { control: self.control.clone(), news: Arc::default() }, mpsc::channel());
        let (control, mut own) = (self.control.clone(), messenger.clone());
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            // Nobody receives after an interrupt.
            _ = sender.send(control.oversee(|| work(&mut own)));
        })?;
        loop {
            let receiver = &mut receiver;
            let done = self.own.py().detach(move || receiver.recv_timeout(TICK));
            self.pass_on(&messenger, done.is_ok())
                .inspect_err(|_| _ = self.may_stop.then(|| self.control.stop()))?;
            match done {
                Ok(done) => return done.map_err(raised),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    panic::resume_unwind(worker.join().expect_err("it sent nothing"))
                }
            }
        }
    }

    fn pass_on(&self, messenger: &Messenger, is_done: bool) -> PyResult<()> {
        self.own.py().check_signals()?;
        let (warnings, draws) = {
            let mut news = messenger.news();
            (mem::take(&mut news.warnings), news.draws)
        };
        warnings.into_iter().try_for_each(|warning| self.own.call_method1("warn", (warning,)).map(drop))?;
        if !is_done {
            self.own.call_method1("show", (draws.map(|[done, all]| done as f64 / all.max(1) as f64),))?;
        }
        Ok(())
    }
}

impl Messenger {
    fn news(&self) -> MutexGuard<'_, News> {
        self.news.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Observer for Messenger {
    /// The one note is on the size of a hand-in's plan, which the progress shows.
    fn note(&mut self, _: String) {}

    fn warning(&mut self, message: String) {
        self.news().warnings.push(message_of(Error::bad_input(message.trim_start_matches("warning: "))));
    }

    fn simulation_starts(&mut self, draws: u128) {
        self.news().draws = Some([0, draws]);
    }

    fn simulation_reaches(&mut self, draws: u128) {
        self.news().draws.iter_mut().for_each(|[done, _]| *done = draws);
    }

    fn simulation_ends(&mut self) {
        self.news().draws = None;
    }

    fn wants_stop(&self) -> bool {
        self.control.is_stopped()
    }
}

fn raised(error: Error) -> PyErr {
    super::Error::new_err(message_of(error))
}
