//! The eleven kinds of unit, and small collections keyed by them.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::sync::LazyLock;

use serde::de::{Error, MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::MAX_UNITS;
use crate::games::names::{Names, UnknownName};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    Flagship,
    WarSun,
    Dreadnought,
    Carrier,
    Cruiser,
    Destroyer,
    Fighter,
    Infantry,
    Mech,
    Pds,
    SpaceDock,
}

use Kind::*;

impl Kind {
    pub const ALL: [Self; 11] =
        [Flagship, WarSun, Dreadnought, Carrier, Cruiser, Destroyer, Fighter, Infantry, Mech, Pds, SpaceDock];

    pub fn name(self) -> &'static str {
        match self {
            Flagship => "Flagship",
            WarSun => "War Sun",
            Dreadnought => "Dreadnought",
            Carrier => "Carrier",
            Cruiser => "Cruiser",
            Destroyer => "Destroyer",
            Fighter => "Fighter",
            Infantry => "Infantry",
            Mech => "Mech",
            Pds => "PDS",
            SpaceDock => "Space Dock",
        }
    }

    pub fn plural(self) -> String {
        format!("{self}{}", if matches!(self, Infantry | Pds) { "" } else { "s" })
    }

    /// "1 Cruiser", "3 Cruisers".
    pub fn counted(self, count: u16) -> String {
        if count == 1 { format!("1 {self}") } else { format!("{count} {}", self.plural()) }
    }

    pub fn find(name: &str) -> Result<Self, UnknownName> {
        static NAMES: LazyLock<Names<Kind>> =
            LazyLock::new(|| Names::new("unit", Kind::ALL.map(|kind| (kind.name(), kind))));
        NAMES.find(name)
    }

    /// The pieces that one player has. Tokens stand in for any number of fighters and infantry.
    pub fn box_limit(self) -> Option<u16> {
        match self {
            Flagship => Some(1),
            WarSun => Some(2),
            SpaceDock => Some(3),
            Carrier | Mech => Some(4),
            Dreadnought => Some(5),
            Pds => Some(6),
            Cruiser | Destroyer => Some(8),
            Fighter | Infantry => None,
        }
    }

    pub fn is_ship(self) -> bool {
        self <= Fighter
    }

    pub fn is_ground_force(self) -> bool {
        matches!(self, Infantry | Mech)
    }
}

/// Files hold these types as their names.
macro_rules! stored_by_name {
    ($type:ty) => {
        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::find(&<String as serde::Deserialize>::deserialize(deserializer)?)
                    .map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(super) use stored_by_name;

stored_by_name!(Kind);

/// A set of kinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<Kind>", into = "Vec<Kind>")]
pub struct Kinds(u16);

impl Kinds {
    pub fn all() -> Self {
        Self((1 << Kind::ALL.len()) - 1)
    }

    pub fn contains(self, kind: Kind) -> bool {
        self.0 >> kind as u16 & 1 == 1
    }

    pub fn set(&mut self, kind: Kind, included: bool) {
        self.0 = self.0 & !(1 << kind as u16) | u16::from(included) << kind as u16;
    }

    pub fn iter(self) -> impl Iterator<Item = Kind> {
        Kind::ALL.into_iter().filter(move |&kind| self.contains(kind))
    }

    pub(super) fn bits(self) -> u16 {
        self.0
    }
}

impl FromIterator<Kind> for Kinds {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        Self(kinds.into_iter().fold(0, |bits, kind| bits | 1 << kind as u16))
    }
}

impl From<Vec<Kind>> for Kinds {
    fn from(kinds: Vec<Kind>) -> Self {
        kinds.into_iter().collect()
    }
}

impl From<Kinds> for Vec<Kind> {
    fn from(kinds: Kinds) -> Self {
        kinds.iter().collect()
    }
}

/// A number of units of each kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Counts([u16; Kind::ALL.len()]);

impl Counts {
    /// The kinds that have any units.
    pub fn iter(&self) -> impl Iterator<Item = (Kind, u16)> + use<> {
        Kind::ALL.into_iter().zip(self.0).filter(|&(_, count)| count > 0)
    }

    pub fn total(&self) -> u32 {
        self.0.iter().copied().map(u32::from).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.total() == 0
    }
}

impl Index<Kind> for Counts {
    type Output = u16;

    fn index(&self, kind: Kind) -> &u16 {
        &self.0[kind as usize]
    }
}

impl IndexMut<Kind> for Counts {
    fn index_mut(&mut self, kind: Kind) -> &mut u16 {
        &mut self.0[kind as usize]
    }
}

impl FromIterator<(Kind, u16)> for Counts {
    fn from_iter<I: IntoIterator<Item = (Kind, u16)>>(units: I) -> Self {
        let mut counts = Self::default();
        for (kind, count) in units {
            counts[kind] = counts[kind].saturating_add(count);
        }
        counts
    }
}

impl Serialize for Counts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.iter().count()))?;
        self.iter().try_for_each(|(kind, count)| map.serialize_entry(&kind, &count))?;
        map.end()
    }
}

impl<'de> Deserialize<'de> for Counts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let counts: Vec<(Kind, i64)> = distinct_entries(deserializer)?;
        let fit = |(kind, count): (Kind, i64)| match u16::try_from(count) {
            Ok(count) => Ok((kind, count)),
            Err(_) => Err(D::Error::custom(format!("{kind}: {count}, but a side has from 0 to {MAX_UNITS} units"))),
        };
        counts.into_iter().map(fit).collect()
    }
}

/// Reads a map, and refuses a key that is given twice under any spelling.
pub(super) fn distinct_entries<'de, D, K, V, Map>(deserializer: D) -> Result<Map, D::Error>
where
    D: Deserializer<'de>,
    K: Deserialize<'de> + PartialEq + fmt::Display,
    V: Deserialize<'de>,
    Map: FromIterator<(K, V)>,
{
    struct Entries<K, V>(Vec<(K, V)>);

    impl<'de, K: Deserialize<'de> + PartialEq + fmt::Display, V: Deserialize<'de>> Visitor<'de> for Entries<K, V> {
        type Value = Vec<(K, V)>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a map from names, in braces")
        }

        fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self::Value, A::Error> {
            while let Some(key) = map.next_key::<K>()? {
                if self.0.iter().any(|(seen, _)| *seen == key) {
                    return Err(A::Error::custom(format!("\"{key}\" is given twice")));
                }
                self.0.push((key, map.next_value()?));
            }
            Ok(self.0)
        }
    }

    Ok(deserializer.deserialize_map(Entries(Vec::new()))?.into_iter().collect())
}
