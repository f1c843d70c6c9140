//! The exact solver. It numbers each side's states as probability reaches them, works out each side's moves once by
//! running the rule steps for that side alone, and pushes probability across the table of pairs.

mod batches;
mod chain;
mod halt;
mod lanes;
mod memo;
mod options;
mod outlook;
mod rolls;
mod row;
mod shares;
mod side;
mod sweep;
mod table;
mod takes;
mod tangle;
mod values;
mod volley;
mod walk;

pub(super) use chain::{Cell, Chain, Edge, Node, Target};
pub(super) use halt::{Halt, within_budget};
pub(super) use outlook::WinChances;
pub(super) use sweep::{End, Sweep};
pub(super) use values::{Payoff, Values};
pub(super) use walk::Walker;
