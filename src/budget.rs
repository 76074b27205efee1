//! Counts work as it is done. It is never timed, so that theory gives up at the same point on every machine.
//!
//! Work ends early in two ways. Past its [`Budget`], it has a result: that there is no theory. Stopped by
//! whoever [`watch`]es it, it has none. An operation is about a plain draw, or a multiplication and an addition.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use serde::{Deserialize, Serialize};

/// The operations between two reports to the watchers.
const REPORT_EVERY: u64 = 1 << 16;

thread_local! {
    static CURRENT: RefCell<Watchers> = RefCell::default();
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the work was stopped")]
pub(crate) struct Stopped;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Halt {
    /// It would take too many operations or too much memory.
    PastBudget,
    Stopped,
}

pub(crate) type Budgeted<T> = Result<T, Halt>;

#[derive(Debug, Default)]
pub(crate) struct Budget {
    limit: u64,
    spent: u64,
    /// How much of that the watchers have been told of.
    reported: u64,
    /// The most that any work was found to need, with all that was spent before it.
    needed: u64,
    is_stopped: bool,
    /// Smaller chances are worth no work. It is 0 unless dice explode without limit.
    pub least: f64,
    /// Whether such dice are followed only as far as they have places.
    pub stays_in_places: bool,
}

/// What one play takes on average. It is the same on every machine, as shards are cut by it.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Cost {
    pub draws: u64,
    /// Besides the draws, such as those of a game's rules.
    pub operations: u64,
    /// Whether a play may well take far more than these two say.
    pub is_lower_bound: bool,
    /// Whether a strategy is still to be found, so that not even one play is cheap.
    pub needs_strategy: bool,
    /// All of it on the fastest path, in plain draws.
    pub work: u64,
    /// Stretches are best cut at multiples of this, so that no draw is made twice.
    pub block: u64,
    /// The most that simulating takes on one thread, besides the tally.
    pub bytes: u64,
}

impl Budget {
    pub fn new(operations: u64) -> Self {
        Self { limit: operations, ..Self::default() }
    }

    /// Takes a length as it is. Work out a product as a `u64`, as a `usize` may have only 32 bits.
    #[inline]
    pub fn spend(&mut self, operations: impl TryInto<u64>) -> Budgeted<()> {
        self.spent = self.spent.saturating_add(operations.try_into().unwrap_or(u64::MAX));
        if self.spent > self.limit || self.spent - self.reported >= REPORT_EVERY {
            self.settle()
        } else {
            Ok(())
        }
    }

    #[cold]
    fn settle(&mut self) -> Budgeted<()> {
        require(self.is_stopped || self.spent <= self.limit)?;
        if self.is_stopped || report(self.spent - self.reported).is_err() {
            (self.is_stopped, self.limit) = (true, 0);
            return Err(Halt::Stopped);
        }
        self.reported = self.spent;
        Ok(())
    }

    /// Gives up before starting on what is sure to take at least this much.
    pub fn check(&mut self, operations: u64) -> Budgeted<()> {
        self.needed = self.needed.max(self.spent.saturating_add(operations));
        require(operations <= self.left())
    }

    /// Gives `work` at most so many of the operations that are left.
    pub fn part<T>(&mut self, operations: u64, work: impl FnOnce(&mut Self) -> T) -> Budgeted<T> {
        let limit = operations.min(self.left());
        let mut part = Self { stays_in_places: self.stays_in_places, ..Self::new(limit) };
        let result = work(&mut part);
        (self.is_stopped, self.reported) =
            (self.is_stopped || part.is_stopped, self.reported + part.reported);
        self.needed = self.needed.max(self.spent.saturating_add(part.needed));
        self.spent += part.spent.min(limit);
        self.settle().map(|()| result)
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(self.spent)
    }

    /// The work takes at least this much, whether or not it was finished.
    pub fn needed(&self) -> u64 {
        self.needed.max(self.spent)
    }
}

#[inline]
pub(crate) fn require(is_within_limit: bool) -> Budgeted<()> {
    if is_within_limit { Ok(()) } else { Err(Halt::PastBudget) }
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

struct Watcher {
    done: AtomicU64,
    may_go_on: Box<dyn Fn(u64) -> bool + Send + Sync>,
}

/// Those that a thread's work is reported to.
#[derive(Clone, Default)]
pub(crate) struct Watchers(Vec<Arc<Watcher>>);

/// For work that has no budget, such as simulating. Call it every millisecond or so, and not in an inner loop.
pub(crate) fn report(work: u64) -> Result<(), Stopped> {
    let may_go_on =
        |one: &Arc<Watcher>| (one.may_go_on)(one.done.fetch_add(work, Relaxed).saturating_add(work));
    CURRENT.with_borrow(|watchers| watchers.0.iter().all(may_go_on)).then_some(()).ok_or(Stopped)
}

/// Does `work`, and tells `may_go_on` from time to time how much of it is done, on any of its threads.
pub(crate) fn watch<T>(
    may_go_on: impl Fn(u64) -> bool + Send + Sync + 'static,
    work: impl FnOnce() -> T,
) -> T {
    Watchers::current().and(may_go_on).count(work)
}

impl Watchers {
    pub fn current() -> Self {
        CURRENT.with_borrow(Self::clone)
    }

    pub fn and(mut self, may_go_on: impl Fn(u64) -> bool + Send + Sync + 'static) -> Self {
        self.0.push(Arc::new(Watcher { done: AtomicU64::new(0), may_go_on: Box::new(may_go_on) }));
        self
    }

    /// A new thread does its work through this, to be counted with the thread that started it.
    pub fn count<T>(&self, work: impl FnOnce() -> T) -> T {
        struct Restore(Watchers);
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
            watch(|done| done <= 25, || watch(|_| true, || parallel::map(&[10; 4], |&work| report(work))));
        assert_eq!(spent.iter().filter(|spent| spent.is_ok()).count(), 2);
        assert_eq!(report(100), Ok(()));
    }

    #[test]
    fn work_that_is_stopped_is_not_past_its_budget_even_where_a_part_goes_on_without_it() {
        let attempt = |limit| Budget::new(u64::MAX).part(limit, |part| part.spend(1_000_000).is_ok());
        assert_eq!([attempt(10), attempt(1_000_000)], [Ok(false), Ok(true)]);
        assert_eq!(watch(|done| done < 1000, || attempt(1_000_000)), Err(Halt::Stopped));
    }
}
