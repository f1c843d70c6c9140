//! Conquest: a battle with no dice, worked out in exact fractions.
//!
//! ```
//! use oddsmith::games::conquest::{self, Army, Battle};
//! use oddsmith::odds::Watch;
//!
//! let battle = Battle { armies: vec![Army::new(2, 2, 0), Army::new(0, 0, 1)], ..Battle::default() };
//! let odds = conquest::solve(&battle, &Watch::default())?;
//! assert_eq!((odds.winner, odds.survivors), (Some(0), Army::new(2, 1, 0)));
//! assert_eq!(odds.surviving_power.to_string(), "2.25");
//! # Ok::<(), oddsmith::games::SolveError>(())
//! ```

mod advice;
mod army;
mod battle;
mod buy_back;
mod field;
mod fraction;
mod least_army;
mod map;
mod multiplier;
mod odds;
mod terrain;

pub use advice::{Advice, Fate, Plan, advise, advise_all};
pub use army::{Army, MOST_UNITS, Unit};
pub use battle::{Battle, MOST_ARMIES, army_name};
pub use buy_back::Purchase;
pub use fraction::Fraction;
pub use map::{Axis, Cell, Map, map};
pub use multiplier::Multiplier;
pub use odds::{Odds, Standing, solve};
pub use terrain::Terrain;
