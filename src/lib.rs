//! Exact odds, and the best move, for board-game fights.

pub mod games;
pub mod odds;
