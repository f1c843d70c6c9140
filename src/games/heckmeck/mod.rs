//! Heckmeck (Pickomino): the odds of one turn under best play, for every goal at once.
//!
//! ```
//! use oddsmith::games::heckmeck::{self, Face, Goal, Move, Position};
//! use oddsmith::odds::Watch;
//!
//! let position = Position { rolled: Some(Face::parse_all("555ww421")?), ..Position::default() };
//! let odds = heckmeck::solve(&position, &Watch::default())?;
//! assert_eq!(odds.best_move(Goal::ExpectedWorms), Some(Move::Keep(Face::Five)));
//! assert!((odds.value(Goal::AtLeast(21)) - 0.9472).abs() < 1e-4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod face;
mod goal;
mod odds;
mod outlook;
mod position;
mod simulate;
mod solver;
mod tiles;
mod turn;
mod values;

pub use face::Face;
pub use goal::{Goal, HIGHEST_TOTAL, Measure};
pub use odds::{Choice, Odds, solve};
pub use outlook::{Outlook, outlook};
pub use position::{MOST_DICE, MOST_OPPONENTS, Position};
pub use simulate::simulate;
pub use tiles::{Ending, Place, Tile};
pub use turn::{Move, Turn};
