use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// One of the two sides of a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Side {
    Attacker,
    Defender,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Attacker, Self::Defender];

    pub fn other(self) -> Self {
        match self {
            Self::Attacker => Self::Defender,
            Self::Defender => Self::Attacker,
        }
    }

    /// The name with a capital, for headings. `Display` gives it in lower case.
    pub fn title(self) -> &'static str {
        match self {
            Self::Attacker => "Attacker",
            Self::Defender => "Defender",
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.title().to_lowercase())
    }
}

/// One value for each side, the attacker's first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BySide<T>(pub [T; 2]);

impl<T> BySide<T> {
    #[inline(always)]
    pub fn from_fn(mut make: impl FnMut(Side) -> T) -> Self {
        Self([make(Side::Attacker), make(Side::Defender)])
    }

    /// `own` for `side`, and `other` for its opponent.
    #[inline(always)]
    pub fn seen_by(side: Side, own: T, other: T) -> Self {
        Self(if side == Side::Attacker { [own, other] } else { [other, own] })
    }

    #[inline(always)]
    pub fn each_ref(&self) -> BySide<&T> {
        BySide(self.0.each_ref())
    }

    #[inline(always)]
    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> BySide<U> {
        let [attacker, defender] = self.0;
        BySide([change(attacker), change(defender)])
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}
