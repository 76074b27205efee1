//! Counts work as it is done, so that whoever waits for it can show progress, or stop it.
//!
//! The unit is about one plain draw. The count never decides a result.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

thread_local! {
    static CURRENT: RefCell<Meters> = RefCell::default();
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the work was stopped")]
pub(crate) struct Stopped;

struct Meter {
    done: AtomicU64,
    may_go_on: Box<dyn Fn(u64) -> bool + Send + Sync>,
}

/// Those that a thread's work counts towards.
#[derive(Clone, Default)]
pub(crate) struct Meters(Vec<Arc<Meter>>);

/// Counts work of this thread. Call it every millisecond or so, and not in an inner loop.
pub(crate) fn spend(work: u64) -> Result<(), Stopped> {
    let may_go_on =
        |meter: &Arc<Meter>| (meter.may_go_on)(meter.done.fetch_add(work, Relaxed).saturating_add(work));
    CURRENT.with_borrow(|meters| meters.0.iter().all(may_go_on)).then_some(()).ok_or(Stopped)
}

/// Does `work`, and tells `may_go_on` from time to time how much of it is done, on any of its threads.
pub(crate) fn watch<T>(
    may_go_on: impl Fn(u64) -> bool + Send + Sync + 'static,
    work: impl FnOnce() -> T,
) -> T {
    Meters::current().and(may_go_on).count(work)
}

impl Meters {
    pub fn current() -> Self {
        CURRENT.with_borrow(Self::clone)
    }

    pub fn and(mut self, may_go_on: impl Fn(u64) -> bool + Send + Sync + 'static) -> Self {
        self.0.push(Arc::new(Meter { done: AtomicU64::new(0), may_go_on: Box::new(may_go_on) }));
        self
    }

    /// A new thread does its work through this, to be counted with the thread that started it.
    pub fn count<T>(&self, work: impl FnOnce() -> T) -> T {
        struct Restore(Meters);
        impl Drop for Restore {
            fn drop(&mut self) {
                CURRENT.set(std::mem::take(&mut self.0));
            }
        }
        let _also_after_a_panic = Restore(CURRENT.replace(self.clone()));
        work()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parallel;

    #[test]
    fn work_on_all_threads_counts_towards_every_enclosing_limit() {
        let spent =
            watch(|done| done <= 25, || watch(|_| true, || parallel::map(&[10; 4], |&work| spend(work))));
        assert_eq!(spent.iter().filter(|spent| spent.is_ok()).count(), 2);
        assert_eq!(spend(100), Ok(()));
    }
}
