use std::fmt;
use std::sync::LazyLock;

use foldhash::HashMap;
use serde::Deserialize;

use super::{Effect, Faction, handle};
use crate::games::ti4::Kind;

handle!(
    /// One printed unit, such as Dreadnought II or Genesis.
    Unit, UnitData, "units.ron", "unit card"
);

/// A printed roll: each of `count` dice hits on `value` or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "(u8, u8)")]
pub struct Dice {
    pub value: u8,
    pub count: u8,
}

impl From<(u8, u8)> for Dice {
    fn from((value, count): (u8, u8)) -> Self {
        Self { value, count }
    }
}

impl Dice {
    pub fn mean_hits(self) -> f64 {
        f64::from(self.count) * f64::from(11 - self.value) / 10.0
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.count > 1 { write!(f, "{} ×{}", self.value, self.count) } else { write!(f, "{}", self.value) }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UnitData {
    name: String,
    #[serde(default)]
    pub also: Vec<String>,
    pub kind: Kind,
    pub faction: Option<Faction>,
    #[serde(default)]
    pub upgraded: bool,
    /// In resources, for one unit.
    #[serde(default)]
    pub cost: f64,
    pub combat: Option<Dice>,
    pub barrage: Option<Dice>,
    pub bombardment: Option<Dice>,
    pub space_cannon: Option<Dice>,
    #[serde(default)]
    pub capacity: u16,
    /// Fighters that need no capacity beside it.
    #[serde(default)]
    pub berths: u16,
    #[serde(default)]
    pub sustain: bool,
    #[serde(default)]
    pub planetary_shield: bool,
    #[serde(default)]
    pub direct_hit_immune: bool,
    /// Its cannon reaches neighbouring systems.
    #[serde(default)]
    pub deep_space: bool,
    /// A fighter that needs no capacity.
    #[serde(default)]
    pub self_carrying: bool,
    /// Where it has no ride, it counts as half a ship against the fleet supply.
    #[serde(default)]
    pub half_supply: bool,
    pub ability: Option<Effect>,
    /// It takes the usual unit's place only through its `ability`.
    #[serde(default)]
    pub alternate: bool,
}

impl Unit {
    /// A faction's unit of one kind. An upgrade that the faction lacks changes nothing.
    pub fn of(faction: Option<Faction>, kind: Kind, upgraded: bool) -> Self {
        type Key = (Option<Faction>, Kind, bool);
        static USUAL: LazyLock<HashMap<Key, Unit>> = LazyLock::new(|| {
            let usual = Unit::all().filter(|unit| !unit.alternate);
            usual.map(|unit| ((unit.faction, unit.kind, unit.upgraded), unit)).collect()
        });
        let candidates = [(faction, upgraded), (faction, false), (None, upgraded), (None, false)];
        let found = candidates.into_iter().find_map(|(faction, upgraded)| USUAL.get(&(faction, kind, upgraded)));
        *found.expect("every kind has a generic unit")
    }

    /// The unit that `effect` puts in the usual one's place.
    pub(crate) fn alternate_through(effect: Effect) -> Option<Self> {
        static ALTERNATES: LazyLock<Vec<Unit>> = LazyLock::new(|| Unit::all().filter(|unit| unit.alternate).collect());
        ALTERNATES.iter().copied().find(|unit| unit.ability == Some(effect))
    }

    /// The first unit on which `effect` is printed.
    pub(crate) fn carrying(effect: Effect) -> Option<Self> {
        Self::all().find(|unit| unit.ability == Some(effect))
    }

    /// The faction upgrades that the Nekro Virus can copy.
    pub fn faction_upgrades() -> impl Iterator<Item = Self> {
        Self::all().filter(|unit| unit.upgraded && unit.faction.is_some() && !unit.alternate)
    }
}
