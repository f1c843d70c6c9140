use std::fmt;
use std::sync::LazyLock;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Army, Multiplier, Unit};
use crate::games::names::{Names, key};

static BUILT_IN: LazyLock<Vec<Terrain>> = LazyLock::new(|| {
    ron::from_str(include_str!("../../../assets/conquest/terrains.ron")).expect("a test reads the built-in terrains")
});

/// How strong each type of unit is against each type of target.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terrain {
    pub name: String,
    #[serde(with = "row")]
    troopers: [Multiplier; 3],
    #[serde(with = "row")]
    tanks: [Multiplier; 3],
    #[serde(with = "row")]
    bombers: [Multiplier; 3],
}

impl Default for Terrain {
    fn default() -> Self {
        BUILT_IN[0].clone()
    }
}

impl Terrain {
    pub fn built_in() -> &'static [Self] {
        &BUILT_IN
    }

    pub fn from_fn(name: impl Into<String>, mut multiplier: impl FnMut(Unit, Unit) -> Multiplier) -> Self {
        let [troopers, tanks, bombers] = Unit::ALL.map(|unit| Unit::ALL.map(|target| multiplier(unit, target)));
        Self { name: name.into(), troopers, tanks, bombers }
    }

    pub fn is_built_in(&self) -> bool {
        BUILT_IN.contains(self)
    }

    /// The built-in terrain of the same name, which this one may be an edit of.
    pub fn original(&self) -> Option<&'static Self> {
        BUILT_IN.iter().find(|original| key(&original.name) == key(&self.name))
    }

    /// The name, marked when it is a built-in terrain's but the figures are not.
    pub fn title(&self) -> String {
        match self.original() {
            Some(original) if original != self => format!("{} (edited)", self.name),
            _ if self.name.trim().is_empty() => "Unnamed terrain".into(),
            _ => self.name.clone(),
        }
    }

    pub fn multiplier(&self, unit: Unit, target: Unit) -> Multiplier {
        [&self.troopers, &self.tanks, &self.bombers][unit as usize][target as usize]
    }

    pub fn set_multiplier(&mut self, unit: Unit, target: Unit, multiplier: Multiplier) {
        [&mut self.troopers, &mut self.tanks, &mut self.bombers][unit as usize][target as usize] = multiplier;
    }

    /// An army's power against each type, in ten-thousandths.
    pub(super) fn attack(&self, army: Army) -> [i64; 3] {
        let powers = army.powers();
        Unit::ALL
            .map(|target| Unit::ALL.iter().map(|&unit| powers[unit as usize] * self.multiplier(unit, target).0).sum())
    }
}

/// Writes a row as a list, where serde would make a tuple of an array.
mod row {
    use super::*;

    pub fn serialize<S: Serializer>(row: &[Multiplier; 3], output: S) -> Result<S::Ok, S::Error> {
        output.collect_seq(row)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<[Multiplier; 3], D::Error> {
        let wanted = "three multipliers: against troopers, tanks and bombers";
        Vec::deserialize(input)?.try_into().map_err(|row: Vec<_>| D::Error::invalid_length(row.len(), &wanted))
    }
}

/// In a file a built-in terrain is its name, and any other is its whole table.
pub(super) mod name_or_table {
    use super::*;

    pub fn serialize<S: Serializer>(terrain: &Terrain, output: S) -> Result<S::Ok, S::Error> {
        if terrain.is_built_in() { terrain.name.serialize(output) } else { terrain.serialize(output) }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Terrain, D::Error> {
        input.deserialize_any(NameOrTable)
    }

    struct NameOrTable;

    impl<'de> Visitor<'de> for NameOrTable {
        type Value = Terrain;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a terrain's name in quotes, such as \"Plains\", or its table")
        }

        fn visit_str<E: Error>(self, name: &str) -> Result<Terrain, E> {
            let names = Names::new("terrain", BUILT_IN.iter().map(|terrain| (terrain.name.as_str(), terrain)));
            names.find(name).cloned().map_err(E::custom)
        }

        fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Terrain, A::Error> {
            Terrain::deserialize(MapAccessDeserializer::new(table))
        }
    }
}
