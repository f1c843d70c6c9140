use std::fmt;

use serde::{Deserialize, Serialize};

use crate::odds::Chance;

/// A face of a die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Face {
    One,
    Two,
    Three,
    Four,
    Five,
    Worm,
}

impl Face {
    pub const ALL: [Self; 6] = [Self::One, Self::Two, Self::Three, Self::Four, Self::Five, Self::Worm];

    /// What it adds to the total. A worm counts 5.
    pub fn points(self) -> u8 {
        (self as u8 + 1).min(5)
    }

    /// The key that types this face.
    pub fn symbol(self) -> char {
        ['1', '2', '3', '4', '5', 'W'][self as usize]
    }

    pub fn roll(chance: &mut impl Chance) -> Self {
        Self::ALL[chance.pick(&[1.0 / 6.0; 6])]
    }

    /// Reads dice typed as "55w" or "5, 5, Worm". A 6 is a worm too, as on an ordinary die.
    pub fn parse_all(text: &str) -> Result<Vec<Self>, String> {
        let text = text.to_uppercase().replace("WORM", "W").replace('6', "W");
        let face = |typed| {
            let found = Self::ALL.into_iter().find(|face| face.symbol() == typed);
            found.ok_or_else(|| format!("\"{typed}\" is not a face: type 1 to 5, or W for a worm"))
        };
        text.chars().filter(|&typed| !typed.is_whitespace() && typed != ',').map(face).collect()
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["1", "2", "3", "4", "5", "worm"][*self as usize])
    }
}

/// How many dice show each face.
pub(super) fn tally(dice: impl IntoIterator<Item = Face>) -> [u8; 6] {
    let mut counts = [0; 6];
    dice.into_iter().for_each(|face| counts[face as usize] += 1);
    counts
}
