use std::fmt;

use serde::{Deserialize, Deserializer, Serialize};

use super::Ending;
use crate::games::whole::Whole;

/// Eight dice that all count 5.
pub const HIGHEST_TOTAL: u8 = 40;
pub(super) const TARGETS: Whole = Whole { what: "a goal's total", range: 1..=HIGHEST_TOTAL as u16 };

/// What the player is playing for. Each goal has its own best play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Goal {
    /// The change in the player's worms, with steals and the loss on a bust.
    #[default]
    ExpectedWorms,
    ExpectedTotal,
    Exactly(#[serde(deserialize_with = "target")] u8),
    AtLeast(#[serde(deserialize_with = "target")] u8),
    /// The expected total, counting anything less than this as nothing.
    ExpectedAtLeast(#[serde(deserialize_with = "target")] u8),
}

fn target<'de, D: Deserializer<'de>>(input: D) -> Result<u8, D::Error> {
    TARGETS.read(input).map(|total| total as u8)
}

/// The kinds of goal that aim at a total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    Exactly,
    AtLeast,
    ExpectedAtLeast,
}

impl Measure {
    pub const ALL: [Self; 3] = [Self::AtLeast, Self::Exactly, Self::ExpectedAtLeast];

    pub fn of(self, total: u8) -> Goal {
        match self {
            Self::Exactly => Goal::Exactly(total),
            Self::AtLeast => Goal::AtLeast(total),
            Self::ExpectedAtLeast => Goal::ExpectedAtLeast(total),
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Exactly => "Exactly",
            Self::AtLeast => "At least",
            Self::ExpectedAtLeast => "Expected total from",
        }
    }
}

impl Goal {
    pub(super) const COUNT: usize = 2 + 3 * HIGHEST_TOTAL as usize;

    pub fn all() -> impl Iterator<Item = Self> {
        let aimed = Measure::ALL.into_iter().flat_map(|measure| (1..=HIGHEST_TOTAL).map(move |x| measure.of(x)));
        [Self::ExpectedWorms, Self::ExpectedTotal].into_iter().chain(aimed)
    }

    /// The measure and the total, for a goal that aims at one.
    pub fn target(self) -> Option<(Measure, u8)> {
        match self {
            Self::ExpectedWorms | Self::ExpectedTotal => None,
            Self::Exactly(total) => Some((Measure::Exactly, total)),
            Self::AtLeast(total) => Some((Measure::AtLeast, total)),
            Self::ExpectedAtLeast(total) => Some((Measure::ExpectedAtLeast, total)),
        }
    }

    /// Whether the goal's value is a chance, and not an average of points or worms.
    pub fn is_chance(self) -> bool {
        matches!(self, Self::Exactly(_) | Self::AtLeast(_))
    }

    /// What a finished turn is worth. `result` is the total, or 0 after a dead roll or with no worm.
    pub fn payoff(self, result: u8, ending: Ending) -> f64 {
        match self {
            Self::ExpectedWorms => ending.worms().into(),
            Self::ExpectedTotal => result.into(),
            Self::Exactly(total) => (result == total).into(),
            Self::AtLeast(total) => (result >= total).into(),
            Self::ExpectedAtLeast(total) if result >= total => result.into(),
            Self::ExpectedAtLeast(_) => 0.0,
        }
    }

    /// The goal's place in a vector of all goals. A total outside 1 to 40 has none.
    pub(super) fn lane(self) -> Option<usize> {
        match self.target() {
            None => Some(usize::from(self == Self::ExpectedTotal)),
            Some((measure, total @ 1..=HIGHEST_TOTAL)) => Some(3 * usize::from(total) - 1 + measure as usize),
            Some(_) => None,
        }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.target() {
            Some((measure, total)) => f.pad(&format!("{} {total}", measure.title())),
            None if *self == Self::ExpectedWorms => f.pad("Expected worms"),
            None => f.pad("Expected total"),
        }
    }
}
