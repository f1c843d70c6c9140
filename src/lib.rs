//! Exact odds, and the best move, for board-game fights.

#[cfg(feature = "gui")]
pub mod app;
pub mod cli;
pub mod games;
pub mod odds;
pub mod scenario;
