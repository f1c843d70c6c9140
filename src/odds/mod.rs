//! Mathematics that knows no game.

pub mod chain;
mod chance;
mod method;
mod simulation;
mod watch;

pub use chance::{Chance, Explorer, Fork, Sampler, binomial};
pub use method::Method;
pub use simulation::Simulation;
pub use watch::{Cancelled, Watch};
