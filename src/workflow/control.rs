//! How many threads some work gets, and the means to stop it.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::engine::MAX_THREADS;
use crate::{budget, parallel};

/// Limits the threads of some work, and lets another thread stop it. A clone stops the same work.
///
/// ```
/// use croupier::{Control, Plan};
///
/// let plan = Plan::parse("seed = 1\n[[roulette]]\nspins = 1e15")?;
/// let control = Control::with_threads(1);
/// let remote = control.clone();
/// std::thread::spawn(move || remote.stop());
/// assert!(control.oversee(|| plan.run()).is_err() && control.is_stopped());
/// # Ok::<(), croupier::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Control {
    threads: Option<NonZeroUsize>,
    is_stopped: Arc<AtomicBool>,
}

impl Control {
    /// With at most so many threads. For 0, as by default, there is one for each core.
    pub fn with_threads(threads: usize) -> Self {
        Self { threads: NonZeroUsize::new(threads.min(MAX_THREADS)), ..Self::default() }
    }

    /// Does `work`, whose calls of croupier keep to the limit, and give an error once they are stopped.
    pub fn oversee<T>(&self, work: impl FnOnce() -> T) -> T {
        let (own, earlier) = (self.clone(), parallel::limit(self.threads));
        let done = budget::watch(move |_| !own.is_stopped(), work);
        parallel::limit(earlier);
        done
    }

    /// For good: later work needs another `Control`.
    pub fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    /// Whether [`stop`](Self::stop) has been called.
    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }
}
