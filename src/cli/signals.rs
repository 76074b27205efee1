//! Ctrl-C and SIGTERM end the process at once, unless there is progress to save first.
//!
//! Ending at once is safe because the store survives a kill at any moment.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::failure::{Failure, INTERRUPTED};

static EXIT_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));
static RECEIVED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub(super) fn listen() -> Result<(), Failure> {
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_shutdown(signal, INTERRUPTED.into(), Arc::clone(&EXIT_AT_ONCE))
            .and_then(|_| flag::register(signal, Arc::clone(&RECEIVED)))
            .map_err(|error| Failure::working(format_args!("can't listen for Ctrl-C: {error}")))?;
    }
    Ok(())
}

/// While signals are deferred they are only noted, and the caller must ask for [`received`].
pub(super) fn defer(deferred: bool) {
    EXIT_AT_ONCE.store(!deferred, SeqCst);
}

pub(super) fn received() -> bool {
    RECEIVED.load(SeqCst)
}
