//! The vocabulary in which `assets/heroscape/powers.ron` describes a power. A `need` is the least d20 that succeeds,
//! and a need of 1 is no roll at all.

use serde::Deserialize;

use super::card::{Size, Trait};

/// One thing that a power does. Most powers have a single rule.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Rule {
    #[serde(rename = "rule")]
    pub family: Family,
    #[serde(default)]
    pub when: Vec<Condition>,
    /// Tries in a duel.
    pub uses: Option<u8>,
    /// `uses` counts for each figure that the side fields.
    #[serde(default)]
    pub per_figure: bool,
    pub cost: Option<Cost>,
}

/// What each use takes. A figure never pays with its last life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(super) enum Cost {
    MarkerX,
    OnceARound,
    Wound,
    WoundOnceARound,
    /// One of the owner's figures, after the power has had its effect.
    Figure,
}

/// The kinds of rule; `describe.rs` puts each into words. Those that change the owner's attacks touch normal attacks
/// only, unless they say otherwise there.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum Family {
    // The round and the turn.
    Initiative(u8),
    Cloud,
    Roll {
        step: Step,
        table: Table,
    },
    Strike(Strike),
    Clone {
        need: u8,
    },
    EngagementStrike {
        table: Table,
    },
    Jinx(u8),
    Blind,
    Shadow,

    // Which attacks are made.
    Special(Special),
    Pounce {
        dice: u8,
    },
    MultiAttack {
        times: u8,
        #[serde(default)]
        later: i8,
        #[serde(default)]
        less_wounds: bool,
    },
    Assault {
        max: u8,
    },
    ExtraAttack {
        need: u8,
    },
    Encore,
    NoSpecials,
    Reach,
    NoRanged,
    Darkness,
    Smoke {
        need: u8,
        #[serde(default)]
        first_only: bool,
    },
    Quickdraw {
        need: u8,
    },

    // The dice of an attack.
    Dice(DiceBonus),
    FollowUp {
        dice: u8,
    },
    Corrode,
    Reroll,
    DoubleSkulls,
    AutoSkulls(u8),
    Dodge {
        need: u8,
    },
    AllSkulls(AllSkulls),
    Hypnosis,
    Faith {
        need: u8,
    },
    DoubleShields,
    AutoShields(u8),
    OneShield {
        wounds: u8,
    },

    // What follows from them.
    Save {
        need: u8,
        #[serde(default)]
        revive: bool,
    },
    Absorb,
    ExtraWounds {
        after: u8,
        need: u8,
        effect: Effect,
    },
    Mortal,
    Counter,
    Exposed,
    Headbutt,
    Emp {
        need: u8,
    },
    DyingSwipe {
        dice: u8,
    },
    DeathStrike {
        need: u8,
    },
    Drain {
        need: u8,
    },
    Raise,
    Charges {
        max: u8,
    },
    Undying,
    SharedLife,
}

/// Rows of (least d20, effect), rising. The last row reached applies; below the first, nothing happens.
pub(super) type Table = Vec<(u8, Effect)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(super) enum Step {
    /// On revealing a marker, so not in an extra turn.
    Reveal,
    Start,
    Before,
    Instead,
    End,
    Last,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(super) enum Effect {
    Nothing,
    Wounds(u8),
    Destroy,
    Capture,
    Possess,
    SkullWounds(u8),
    Negate,
    RemoveMarker,
    RemoveMarkers,
    CapDefense(u8),
    Slow,
    WoundAndSlow,
    AttackDice(u8),
    Activate(u8),
    Heal,
    ExtraTurn,
    /// Makes [`Condition::On`] hold for the other rules of the same power.
    On(Lasts),
    SkipTurn,
    LoseFigure,
    LoseFigureAndAttacks,
    OwnWound,
    OwnWoundOnSkull,
    Defect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(super) enum Lasts {
    Turn,
    Round,
    NextMarker,
}

/// A d20 roll that harms the enemy. Unlike a [`Family::Roll`], its kills feed a drain.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Strike {
    pub step: Step,
    pub table: Table,
    #[serde(default)]
    pub rolls: Rolls,
    /// The need of a first d20, without which the table is not rolled.
    pub gate: Option<u8>,
    #[serde(default)]
    pub plus_wounds: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(super) enum Rolls {
    #[default]
    Once,
    /// One for each enemy figure, up to this many.
    PerFoe(u8),
    /// One for each own figure inside the fight, up to this many.
    PerFighter(u8),
    WhileKilling,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct DiceBonus {
    pub attack: i8,
    pub defense: i8,
    pub foe_attack: i8,
    pub foe_defense: i8,
    pub per: Option<Per>,
    pub max: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(super) enum Per {
    OwnWound,
    FoeWound,
    OwnLost,
    FoeLost,
    Comrade,
    WoundThisTurn,
    FoeRevealed,
    Charge,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Special {
    pub range: u8,
    /// Each attacker makes one attack for each entry.
    pub dice: Vec<u8>,
    /// One more die for each of these. Each attack spends a [`Per::Charge`].
    pub per: Option<Per>,
    /// At most one attack for each enemy figure.
    pub distinct: bool,
    /// The side attacks as one.
    pub combined: bool,
    /// It follows the turn's other attacks instead of replacing them.
    pub added: bool,
    /// Later attacks are made only if the one before wounds, and the figure moves in for them.
    pub rush: bool,
    pub again: Option<Again>,
    pub foe_defense: i8,
    pub common_squad_defense: i8,
    pub no_defense: bool,
    pub venom: bool,
    pub blast: Option<Blast>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Blast {
    pub need: u8,
    #[serde(default)]
    pub when: Vec<Condition>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub(super) enum Again {
    Wound,
    Kill,
    TwoSkulls,
    AllSkulls,
    Blank,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize)]
pub(super) enum AllSkulls {
    NoDefense,
    Destroy,
}

/// Seen from the power's owner.
#[derive(Debug, PartialEq, Eq, Deserialize)]
pub(super) enum Condition {
    Not(Box<Condition>),
    On,
    Engaged,
    Apart,
    Charge,
    /// Apart, with a normal attack that more range would let through.
    OutOfRange,
    Height,
    FoeHeight,
    /// The kind of attack being defended.
    Normal,
    Special,
    Alive(u8),
    HalfLost,
    Wounds(u8),
    LifeToSpare,
    LastMarker,
    Sight,
    FoeInShadow,
    FoeAlone,
    FoeHero,
    FoeUnique,
    FoeUniqueHero,
    FoeUpTo(Size),
    FoeAtLeast(Size),
    FoeIs(Vec<Trait>),
    FoeHas(Vec<String>),
    Both(Trait),
}
