//! The vocabulary in which `effects.ron` says what a card does.

use serde::{Deserialize, Serialize};

use super::Dice;
use crate::games::ti4::{Kind, Kinds};

/// The occasions on which a side rolls for hits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Roll {
    #[default]
    Combat,
    Barrage,
    Bombardment,
    CannonOffence,
    CannonDefence,
}

impl Roll {
    pub const ALL: [Self; 5] =
        [Self::Combat, Self::Barrage, Self::Bombardment, Self::CannonOffence, Self::CannonDefence];

    pub fn name(self) -> &'static str {
        match self {
            Self::Combat => "Combat",
            Self::Barrage => "Barrage",
            Self::Bombardment => "Bombardment",
            Self::CannonOffence => "Space cannon offence",
            Self::CannonDefence => "Space cannon defence",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "Vec<Roll>")]
pub(crate) struct Rolls(u8);

impl Rolls {
    pub fn only(roll: Roll) -> Self {
        Self(1 << roll as u8)
    }

    pub fn contains(self, roll: Roll) -> bool {
        self.0 >> roll as u8 & 1 == 1
    }
}

impl From<Vec<Roll>> for Rolls {
    fn from(rolls: Vec<Roll>) -> Self {
        Self(rolls.into_iter().fold(0, |bits, roll| bits | Self::only(roll).0))
    }
}

/// A keyword printed on a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Ability {
    Sustain,
    Barrage,
    Bombardment,
    SpaceCannon,
    Shield,
    Deploy,
}

/// The hits that a cancel works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Source {
    Any,
    Cannon,
    /// Any hit during a combat.
    Combat,
    Roll(Roll),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Action {
    Retreat,
    /// Everything after the space combat.
    Invasion,
    /// Landing the forces that ships carry.
    Landing,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Rule {
    // What is rolled.
    /// Counts once for each copy of a card that is always on.
    Bonus {
        rolls: Rolls,
        by: i8,
        #[serde(default = "Kinds::all")]
        units: Kinds,
    },
    BonusPerShipKind,
    BestUnitDice {
        rolls: Rolls,
        dice: u8,
    },
    EachUnitDice {
        units: Kinds,
        dice: u8,
    },
    DicePerFoeShip(Kinds),
    /// Dice that no listed unit rolls. With a `unit`, they are lost with that kind's ability.
    Battery {
        rolls: Rolls,
        dice: Dice,
        #[serde(default)]
        unit: Option<Kind>,
    },
    /// Gives the roll to units that lack it.
    Grant {
        rolls: Rolls,
        dice: Dice,
        units: Kinds,
    },
    /// Destroyers fire the cannon of structures.
    Relay {
        shared: bool,
    },
    Silence(Rolls),
    IgnoresShield,
    BombardsEachRound,

    // What the dice come to.
    RerollMisses(Rolls),
    /// Rerolls the misses that risk nothing, with this bonus.
    SafeReroll(i8),
    RerollIfLucky(Rolls),
    RaiseNearMisses,
    BonusHits {
        units: Kinds,
        hits: u8,
    },
    KillsCargo(Kinds),
    NonFighter {
        rolls: Rolls,
        #[serde(default = "Kinds::all")]
        units: Kinds,
    },
    BarrageHitsAll,
    Double(Rolls),
    ExtraHits {
        rolls: Rolls,
        hits: u8,
    },

    // How hits are taken.
    Cancel {
        hits: u16,
        from: Source,
    },
    CancelPerGalvanized,
    SustainAbsorbs(u16),
    LendsSustain,
    /// Units in the combat keep Sustain Damage but cannot use it.
    BarSustain,
    /// These units sustain for ships from the space area.
    Bodyguard(Kinds),
    Immune {
        rolls: Rolls,
        units: Kinds,
    },
    BombardmentKills(u16),

    // What units and cards are.
    Lose {
        abilities: Vec<Ability>,
        #[serde(default = "Kinds::all")]
        units: Kinds,
    },
    /// The written abilities of this kind are gone.
    Blank(Kind),
    AlsoShips(Kinds),
    AlsoGroundForces(Kinds),
    RidesFree(Kinds),
    /// The name of the unit whose dice one ship borrows.
    Mount(String),
    Forbid(Action),
    StopsCard,
    ReadiesAgent,
    GuardsTechnology,

    Do(Script),
}

/// The effects with logic of their own. `rules::scripts` gives each its timing window and its function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Script {
    AimedHit,
    Ambush,
    Apollo,
    AssaultCannon,
    Assimilate,
    CallReserves,
    Capture,
    Cavalry,
    Convert,
    ConvertFromTwo,
    ConvertToMech,
    DeployMech,
    Detonate,
    Devotion,
    DirectHit,
    DirectHitOrMech,
    DropThreeInfantry,
    EarlyEscape,
    Evict,
    FightersForEscort,
    GainInfantry,
    GalvanizeInfantry,
    GalvanizeSurvivor,
    GalvanizeVeteran,
    GravityRift,
    GroundForcesJoin,
    ImpulseCore,
    Intercept,
    JoinLanding,
    KindForKind,
    LandAndDisband,
    LandFighters,
    LastStand,
    NudgeOneDie,
    Overwing,
    Parley,
    ParticleWeave,
    PartingShot,
    Plague,
    ProximaFire,
    Raid,
    Ram,
    Reflect,
    RepairAllAtEnd,
    RepairAllAtStart,
    RepairAtEnd,
    RepairAtStart,
    RepairOne,
    RepairSustained,
    Retaliate,
    RevealPrototype,
    RollAgain,
    Rout,
    Salvage,
    ShipsArrive,
    SkilledRetreat,
    StructureHit,
    Transform,
    TwoForOne,
}
