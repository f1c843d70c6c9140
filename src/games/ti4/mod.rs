//! Twilight Imperium, fourth edition: space combat, ground combat and whole invasions.
//!
//! ```
//! use oddsmith::games::ti4::{self, Battle, Effect, Kind, Outcome};
//! use oddsmith::odds::Watch;
//!
//! let mut battle = Battle::default();
//! battle.attacker.units[Kind::Cruiser] = 1;
//! battle.defender.units[Kind::Cruiser] = 1;
//! let odds = ti4::solve(&battle, &Watch::default())?;
//! // Each hits 4 times in 10, and a round in which both miss is fought again.
//! assert!((odds.outcomes[Outcome::AttackerWins] - 0.24 / 0.64).abs() < 1e-12);
//!
//! battle.attacker.effects.push(Effect::find("morale boost")?);
//! assert!(ti4::solve(&battle, &Watch::default())?.outcomes[Outcome::AttackerWins] > 0.4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod advice;
mod appraise;
#[cfg(test)]
mod brute_force;
mod catalogue;
mod editing;
mod exact;
mod fates;
mod foresight;
mod kind;
mod landing;
mod ledger;
pub mod link;
mod odds;
mod plan;
mod rules;
mod sequel;
mod setup;
mod simulate;
mod solve;

pub use advice::Goal;
pub use catalogue::rule::Roll;
pub use catalogue::{
    Category, Dice, Effect, EffectData, Faction, FactionData, Holder, Input, Set, Theatre, Unit, UnitData,
};
pub use editing::Tally;
pub use foresight::{Answer, BEST_PLAY_LIMIT, BestPlay, RetreatCell, RetreatMap, best_play, retreat_map};
pub use kind::{Counts, Kind, Kinds};
pub use odds::{Odds, Outcome, Outcomes, Remnant, RoundOdds, Setback, SideOdds, Survivors, UnitOdds};
pub use sequel::Sequel;
pub use setup::{
    Battle, Capacity, Choice, Combat, Fleet, Inactive, MAX_COUNT, MAX_MODIFIER, MAX_UNITS, Modifier, Preset, Step,
};
pub use simulate::{simulate, simulate_by_the_book};
pub use solve::{idle_effects, rounds, solve};
