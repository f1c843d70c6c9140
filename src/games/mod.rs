//! The games. Each is a function from a plain setup to a plain result, and none knows another.

pub mod conquest;
pub mod heckmeck;
pub mod heroscape;
pub mod names;
mod side;
pub mod ti4;
mod whole;

pub use side::{BySide, Side};

/// Why a game gave no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolveError {
    /// The setup is impossible or past a limit. The text names the field and the cause.
    #[error("{0}")]
    Invalid(String),
    #[error(transparent)]
    Cancelled(#[from] crate::odds::Cancelled),
}

/// For `skip_serializing_if`: files leave out whatever has its default value.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
