//! The exact solver. It numbers each side's states as probability reaches them, works out each side's moves once by
//! running the rule steps for that side alone, and pushes probability across the table of pairs.

mod chain;
mod lanes;
mod side;
mod sweep;
mod table;
mod tangle;
mod values;

pub(super) use chain::{Chain, Halt};
pub(super) use sweep::{End, Sweep};
pub(super) use values::WinChances;
