//! Advice for one side of a battle.

mod goal;

pub use goal::Goal;
