//! Spreads independent jobs over the cores, where there are threads.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{panic, thread};

use crate::budget::Watchers;

/// A browser has workers instead, each with a croupier of its own.
pub(crate) const HAS_THREADS: bool = !cfg!(target_family = "wasm");

thread_local! {
    static MOST_THREADS: Cell<Option<NonZeroUsize>> = const { Cell::new(None) };
    /// Whether the cores are already shared out by an enclosing [`map`].
    static IS_SHARING: Cell<bool> = const { Cell::new(false) };
}

pub(crate) fn cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// For the work of this thread from now on. It gives the limit that there was.
pub(crate) fn limit(threads: Option<NonZeroUsize>) -> Option<NonZeroUsize> {
    MOST_THREADS.replace(threads)
}

/// The limit, or else one for each core.
pub(crate) fn threads() -> NonZeroUsize {
    MOST_THREADS.get().unwrap_or_else(cores)
}

/// The results are in the order of `items`. Each call starts threads, so give it a millisecond's work or more.
pub(crate) fn map<'a, T: Sync, R: Send>(items: &'a [T], job: impl Fn(&'a T) -> R + Sync) -> Vec<R> {
    if items.len() < 2 || IS_SHARING.get() {
        return items.iter().map(job).collect();
    }
    let threads = items.len().min(cores().get()).min(threads().get());
    let (next, watchers) = (AtomicUsize::new(0), Watchers::current());
    let work = || {
        IS_SHARING.set(true);
        let places = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        let done = watchers
            .count(|| Vec::from_iter(places.map_while(|place| Some((place, job(items.get(place)?))))));
        IS_SHARING.set(false);
        done
    };
    let mut done = thread::scope(|scope| {
        // This thread works too, so the jobs get done however few others can start.
        let start = |_| thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, work).ok();
        let others = Vec::from_iter((1..threads).map_while(start));
        let mut done = work();
        for other in others {
            done.extend(other.join().unwrap_or_else(|panic| panic::resume_unwind(panic)));
        }
        done
    });
    done.sort_by_key(|&(place, _)| place);
    done.into_iter().map(|(_, result)| result).collect()
}

/// Does `first` on a thread of its own, where there may be one, and otherwise before `second`.
#[cfg(feature = "cli")]
pub(crate) fn beside<A: Send, B>(first: impl Fn() -> A + Sync, second: impl FnOnce() -> B) -> (A, B) {
    let (watchers, most) = (Watchers::current(), MOST_THREADS.get());
    let counted = || {
        limit(most);
        watchers.count(&first)
    };
    thread::scope(|scope| {
        let start = || thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, counted).ok();
        let Some(other) = (most.is_none_or(|most| most.get() > 1)).then(start).flatten() else {
            return (first(), second());
        };
        let second = second();
        (other.join().unwrap_or_else(|panic| panic::resume_unwind(panic)), second)
    })
}
