use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Deserializer, Serialize};

use crate::games::is_default;
use crate::games::whole::Whole;

/// Of each type, in one army.
pub const MOST_UNITS: u16 = 9_999;
pub(super) const COUNTS: Whole = Whole { what: "a number of units", range: 0..=MOST_UNITS };

/// A type of unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Unit {
    Trooper,
    Tank,
    Bomber,
}

impl Unit {
    pub const ALL: [Self; 3] = [Self::Trooper, Self::Tank, Self::Bomber];

    pub fn base_power(self) -> i64 {
        self as i64 + 1
    }

    pub fn name(self) -> &'static str {
        ["trooper", "tank", "bomber"][self as usize]
    }

    pub fn plural(self) -> &'static str {
        ["troopers", "tanks", "bombers"][self as usize]
    }

    /// The plural with a capital, for headings.
    pub fn title(self) -> &'static str {
        ["Troopers", "Tanks", "Bombers"][self as usize]
    }

    /// Such as "1 tank" or "2 tanks".
    pub fn counted(self, count: u16) -> String {
        format!("{count} {}", if count == 1 { self.name() } else { self.plural() })
    }
}

/// So many units of each type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Army {
    #[serde(skip_serializing_if = "is_default", deserialize_with = "count")]
    pub troopers: u16,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "count")]
    pub tanks: u16,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "count")]
    pub bombers: u16,
}

fn count<'de, D: Deserializer<'de>>(input: D) -> Result<u16, D::Error> {
    COUNTS.read(input)
}

impl Army {
    pub const fn new(troopers: u16, tanks: u16, bombers: u16) -> Self {
        Self { troopers, tanks, bombers }
    }

    pub fn from_fn(count: impl FnMut(Unit) -> u16) -> Self {
        let [troopers, tanks, bombers] = Unit::ALL.map(count);
        Self { troopers, tanks, bombers }
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// The base power of each type's units together.
    pub fn powers(self) -> [i64; 3] {
        Unit::ALL.map(|unit| i64::from(self[unit]) * unit.base_power())
    }

    /// The base power of all its units.
    pub fn power(self) -> i64 {
        self.powers().iter().sum()
    }

    /// The number of units.
    pub fn size(self) -> usize {
        Unit::ALL.iter().map(|&unit| usize::from(self[unit])).sum()
    }

    pub fn without(self, other: Self) -> Self {
        Self::from_fn(|unit| self[unit].saturating_sub(other[unit]))
    }
}

impl Index<Unit> for Army {
    type Output = u16;

    fn index(&self, unit: Unit) -> &u16 {
        match unit {
            Unit::Trooper => &self.troopers,
            Unit::Tank => &self.tanks,
            Unit::Bomber => &self.bombers,
        }
    }
}

impl IndexMut<Unit> for Army {
    fn index_mut(&mut self, unit: Unit) -> &mut u16 {
        match unit {
            Unit::Trooper => &mut self.troopers,
            Unit::Tank => &mut self.tanks,
            Unit::Bomber => &mut self.bombers,
        }
    }
}

/// Such as "2 troopers, 1 tank".
impl fmt::Display for Army {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let present = Unit::ALL.into_iter().filter(|&unit| self[unit] > 0);
        let parts: Vec<_> = present.map(|unit| unit.counted(self[unit])).collect();
        if parts.is_empty() { f.pad("no units") } else { f.pad(&parts.join(", ")) }
    }
}
