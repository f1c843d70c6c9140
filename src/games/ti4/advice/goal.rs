//! What the advised side plays for.

use crate::games::ti4::{Battle, Combat, Odds, Outcome, Theatre};
use crate::games::{Side, SolveError};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// Win the space combat.
    Space,
    /// Take the planet, or hold it. A draw is no win for either side.
    Planet,
    /// Make the opponent lose more resources than oneself.
    Trade,
}

impl Goal {
    pub const ALL: [Self; 3] = [Self::Space, Self::Planet, Self::Trade];

    /// To win the battle as it is set up.
    pub fn default_for(battle: &Battle) -> Self {
        if battle.combat == Combat::Space { Self::Space } else { Self::Planet }
    }

    pub fn fits(self, battle: &Battle) -> bool {
        match self {
            Self::Space => battle.combat.includes(Theatre::Space),
            Self::Planet => battle.combat.includes(Theatre::Ground),
            Self::Trade => true,
        }
    }

    /// Refuses a goal that the battle does not decide.
    pub fn check(self, battle: &Battle) -> Result<(), SolveError> {
        let fault = match self {
            _ if self.fits(battle) => return Ok(()),
            Self::Space => "goal: this battle has no space combat; set its combat to Space or Invasion",
            _ => "goal: no planet is at stake in this battle; set its combat to Ground or Invasion",
        };
        Err(SolveError::Invalid(fault.into()))
    }

    /// Whether its values are chances. Otherwise they are resources.
    pub fn is_chance(self) -> bool {
        self != Self::Trade
    }

    /// How well `side` does: the higher the better.
    pub fn value(self, odds: &Odds, side: Side) -> f64 {
        match self {
            Self::Space => odds.space.unwrap_or(odds.outcomes)[Outcome::win(side)],
            Self::Planet => odds.outcomes[Outcome::win(side)],
            Self::Trade => odds.sides[side.other()].resources_lost - odds.sides[side].resources_lost,
        }
    }
}
