//! Work on a game that its caller may cut short, and results that are kept only if it wasn't.

use std::sync::{Mutex, OnceLock, PoisonError};

use crate::meter;
use crate::theory::Budget;

/// The operations that a caller will wait for. Each stage of the work also has a budget of its own.
pub(super) struct Allowance {
    left: u64,
    pub spent: u64,
    /// Whether a stage gave up earlier than its own budget would have made it.
    is_used_up: bool,
}

impl Allowance {
    pub fn new(operations: u64) -> Self {
        Self { left: operations, spent: 0, is_used_up: false }
    }

    pub fn unlimited() -> Self {
        Self::new(u64::MAX)
    }

    pub fn spend<T, E>(
        &mut self,
        most: u64,
        stage: impl FnOnce(&mut Budget) -> Result<T, E>,
    ) -> Result<T, E> {
        let limit = most.min(self.left);
        let mut budget = Budget::new(limit);
        let result = stage(&mut budget);
        let gave_up = result.is_err() || budget.spent() > limit;
        self.is_used_up |= gave_up && limit < most || meter::spend(0).is_err();
        self.spent += budget.spent().min(limit);
        self.left -= budget.spent().min(limit);
        result
    }

    pub fn is_used_up(&self) -> bool {
        self.is_used_up
    }
}

/// A result that is worked out once, however many threads want it.
#[derive(Debug)]
pub(super) struct Memo<T> {
    value: OnceLock<T>,
    working: Mutex<()>,
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self { value: OnceLock::new(), working: Mutex::new(()) }
    }
}

impl<T> Memo<T> {
    pub fn get(&self) -> Option<&T> {
        self.value.get()
    }

    /// What was cut short comes as the error, and isn't kept.
    pub fn get_or_work(
        &self,
        allowance: &mut Allowance,
        work: impl FnOnce(&mut Allowance) -> T,
    ) -> Result<&T, T> {
        let _alone =
            self.get().is_none().then(|| self.working.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some(value) = self.get() {
            return Ok(value);
        }
        let value = work(allowance);
        if allowance.is_used_up() { Err(value) } else { Ok(self.value.get_or_init(|| value)) }
    }
}
