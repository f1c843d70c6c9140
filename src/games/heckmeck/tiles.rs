use std::fmt;

use serde::{Deserialize, Deserializer, Serialize};

use crate::games::whole::Whole;

const NUMBERS: Whole = Whole { what: "a tile", range: Tile::LOWEST as u16..=36 };

/// One of the tiles 21 to 36.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(transparent)]
pub struct Tile(u8);

impl Tile {
    pub const LOWEST: u8 = 21;

    /// `None` if no tile has this number.
    pub fn new(number: u8) -> Option<Self> {
        NUMBERS.range.contains(&number.into()).then_some(Self(number))
    }

    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        NUMBERS.range.map(|number| Self(number as u8))
    }

    pub fn number(self) -> u8 {
        self.0
    }

    pub fn worms(self) -> u8 {
        (self.0 - Self::LOWEST) / 4 + 1
    }
}

impl<'de> Deserialize<'de> for Tile {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        NUMBERS.read(input).map(|number| Self(number as u8))
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Where a tile lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    Grill,
    /// On top of an opponent's stack.
    Opponent,
    /// On top of the player's own stack.
    Own,
    /// Covered or face down.
    Away,
}

/// What a finished turn does to the player's stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Take(Tile),
    Steal(Tile),
    Bust { lost: Option<Tile> },
}

impl Ending {
    /// The change in the player's own worms.
    pub fn worms(self) -> i8 {
        match self {
            Self::Take(tile) | Self::Steal(tile) => tile.worms() as i8,
            Self::Bust { lost } => -lost.map_or(0, |tile| tile.worms() as i8),
        }
    }
}

/// Completes a sentence such as "Stopping …".
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.worms().abs();
        let worms = if count == 1 { "worm" } else { "worms" };
        match self {
            Self::Take(tile) => write!(f, "takes tile {tile} from the grill ({count} {worms})"),
            Self::Steal(tile) => write!(f, "steals tile {tile} ({count} {worms})"),
            Self::Bust { lost: Some(tile) } => write!(f, "is a bust and loses tile {tile} ({count} {worms})"),
            Self::Bust { lost: None } => write!(f, "is a bust"),
        }
    }
}
