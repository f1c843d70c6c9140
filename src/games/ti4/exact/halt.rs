//! Why the solver stops short, and what its callers make of that.

use crate::games::SolveError;
use crate::odds::{Cancelled, Watch};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Cancelled,
    /// The battle is past the budget for an exact answer.
    TooLarge,
}

impl From<Cancelled> for Halt {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl Halt {
    pub fn into_error(self, what: &str) -> SolveError {
        match self {
            Self::Cancelled => Cancelled.into(),
            Self::TooLarge => SolveError::Invalid(format!(
                "{what}: this needs an exact solution, and the battle is past the size limit for one"
            )),
        }
    }
}

/// The work that something may still take.
#[derive(Clone, Copy)]
pub struct Allowance<'r> {
    pub watch: &'r Watch,
    pub work: u64,
}

impl Allowance<'_> {
    #[inline]
    pub fn check(self, spent: u64) -> Result<(), Halt> {
        self.watch.check()?;
        if spent > self.work { Err(Halt::TooLarge) } else { Ok(()) }
    }
}

/// Nothing, for a battle past the budget.
pub fn within_budget<T>(result: Result<T, Halt>) -> Result<Option<T>, SolveError> {
    match result {
        Ok(found) => Ok(Some(found)),
        Err(Halt::TooLarge) => Ok(None),
        Err(Halt::Cancelled) => Err(Cancelled.into()),
    }
}
