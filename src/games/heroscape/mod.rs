//! Heroscape: one army card against another.
//!
//! ```
//! use oddsmith::games::Side;
//! use oddsmith::games::heroscape::{Army, CardId, Duel, solve};
//! use oddsmith::odds::Watch;
//!
//! let duel = Duel::between(Army::of(CardId::find("Krug")?), Army::of(CardId::find("Charos")?));
//! let odds = solve(&duel, &Watch::default())?;
//! assert_eq!(format!("{:.3}", odds.outcome.wins(Side::Attacker)), "0.603");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod card;
mod catalogue;
mod describe;
mod duel;
mod exact;
mod matchups;
mod odds;
mod power;
mod rules;
mod simulation;

pub use card::{Card, Rarity, Size, Trait};
pub use catalogue::{CardId, PowerId};
pub use duel::{Army, Duel, FirstTurn, Unit, limits};
pub use matchups::{Matchup, Matchups, RankBy, Standing};
pub use odds::{Odds, Outcome, Start};

use super::{Side, SolveError};
use crate::odds::chain::Unsolved;
use crate::odds::{Method, Simulation, Watch};
use rules::Rules;

/// The exact odds from all twelve starts, or a simulated estimate if the duel has too many states.
pub fn solve(duel: &Duel, watch: &Watch) -> Result<Odds, SolveError> {
    solve_from(duel, Start::all(), watch)
}

/// As [`solve`], without the later starts.
fn solve_first_turn(duel: &Duel, watch: &Watch) -> Result<(Outcome, Method), SolveError> {
    let odds = solve_from(duel, Side::BOTH.map(|actor| Start { half_turn: 1, actor }), watch)?;
    Ok((odds.outcome, odds.method))
}

/// `starts` begins with the attacker's and the defender's first half-turn.
fn solve_from<const N: usize>(duel: &Duel, starts: [Start; N], watch: &Watch) -> Result<Odds, SolveError> {
    duel.check()?;
    let rules = Rules::new(duel);
    let first = attacker_goes_first(duel, &rules);
    match exact::outcomes(&rules, starts, watch) {
        Ok(outcomes) => {
            let outcome = match duel.first_turn {
                FirstTurn::Attacker => outcomes[0].clone(),
                FirstTurn::Defender => outcomes[1].clone(),
                FirstTurn::Initiative => outcomes[0].mixed(first, &outcomes[1]),
            };
            let starts = starts.into_iter().zip(outcomes).collect();
            Ok(Odds { method: Method::EXACT, outcome, starts, unfinished: 0.0 })
        }
        Err(Unsolved::TooLarge) => Ok(simulation::estimate(&rules, first, watch)?),
        Err(Unsolved::Cancelled(cancelled)) => Err(cancelled.into()),
    }
}

/// Plays the duel out many times, by the same rule steps as [`solve`].
pub fn simulate(duel: &Duel, simulation: Simulation, watch: &Watch) -> Result<Odds, SolveError> {
    duel.check()?;
    if simulation.trials == 0 {
        return Err(SolveError::Invalid("a simulation needs at least one trial".to_owned()));
    }
    let rules = Rules::new(duel);
    Ok(simulation::run(&rules, attacker_goes_first(duel, &rules), simulation, watch)?)
}

fn attacker_goes_first(duel: &Duel, rules: &Rules) -> f64 {
    match duel.first_turn {
        FirstTurn::Initiative => rules.initiative(rules.start(0, Side::Attacker).0),
        FirstTurn::Attacker => 1.0,
        FirstTurn::Defender => 0.0,
    }
}

/// What a power means for one duel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bearing {
    Counts,
    /// It counts in other duels, but this enemy or this start rules it out.
    NotHere,
    /// It needs allies, terrain, glyphs or movement.
    Never,
    /// It matters, and the odds are worked out without it.
    LeftOut,
}

impl Bearing {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Counts => "counts",
            Self::NotHere => "not in this duel",
            Self::Never => "no bearing on a duel",
            Self::LeftOut => "left out",
        }
    }
}

impl Duel {
    /// The side's powers in the card's order, each with its bearing on this duel.
    pub fn bearings(&self, side: Side) -> Vec<(PowerId, Bearing)> {
        let rules = self.check().is_ok().then(|| Rules::new(self));
        let bearing = |slot, power: PowerId| match (power.left_out(), power.is_modelled()) {
            (Some(_), _) => Bearing::LeftOut,
            (None, false) => Bearing::Never,
            _ if rules.as_ref().is_none_or(|rules| rules.can_use(side, slot)) => Bearing::Counts,
            _ => Bearing::NotHere,
        };
        self.army(side).card().powers.iter().enumerate().map(|(slot, &power)| (power, bearing(slot, power))).collect()
    }
}
