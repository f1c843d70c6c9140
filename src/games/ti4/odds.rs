//! What a solved battle comes to.

use std::fmt;
use std::ops::{Index, IndexMut};

use foldhash::HashMap;

use super::{Counts, Effect, Kind, Theatre};
use crate::games::{BySide, Side};
use crate::odds::Method;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Outcome {
    AttackerWins,
    Draw,
    DefenderWins,
    AttackerRetreats,
    DefenderRetreats,
    /// No dice can ever end the combat.
    Stalemate,
}

impl Outcome {
    pub const ALL: [Self; 6] = [
        Self::AttackerWins,
        Self::Draw,
        Self::DefenderWins,
        Self::AttackerRetreats,
        Self::DefenderRetreats,
        Self::Stalemate,
    ];

    pub fn win(side: Side) -> Self {
        BySide([Self::AttackerWins, Self::DefenderWins])[side]
    }

    pub fn retreat(side: Side) -> Self {
        BySide([Self::AttackerRetreats, Self::DefenderRetreats])[side]
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::AttackerWins => "Attacker wins",
            Self::Draw => "Draw",
            Self::DefenderWins => "Defender wins",
            Self::AttackerRetreats => "Attacker retreats",
            Self::DefenderRetreats => "Defender retreats",
            Self::Stalemate => "Stalemate",
        }
    }
}

/// The chance of each outcome.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outcomes([f64; Outcome::ALL.len()]);

impl Outcomes {
    pub fn total(&self) -> f64 {
        self.0.iter().sum()
    }
}

impl Index<Outcome> for Outcomes {
    type Output = f64;

    fn index(&self, outcome: Outcome) -> &f64 {
        &self.0[outcome as usize]
    }
}

impl IndexMut<Outcome> for Outcomes {
    fn index_mut(&mut self, outcome: Outcome) -> &mut f64 {
        &mut self.0[outcome as usize]
    }
}

/// The point at which an attempt on the planet failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Setback {
    Space,
    Retreat,
    NothingToLand,
    Landing,
    GroundCombat,
}

impl Setback {
    pub const ALL: [Self; 5] = [Self::Space, Self::Retreat, Self::NothingToLand, Self::Landing, Self::GroundCombat];

    pub fn name(self) -> &'static str {
        match self {
            Self::Space => "Stopped in space",
            Self::Retreat => "Retreated",
            Self::NothingToLand => "Nothing left to land",
            Self::Landing => "Stopped at the landing",
            Self::GroundCombat => "Beaten on the ground",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    pub method: Method,
    /// In an invasion, the attacker wins by taking the planet.
    pub outcomes: Outcomes,
    /// The space combat of an invasion.
    pub space: Option<Outcomes>,
    /// With a planet at stake: why the attacker does not take it. These sum to the chance of that.
    pub setbacks: Vec<(Setback, f64)>,
    pub sides: BySide<SideOdds>,
}

impl Odds {
    /// The most by which the chance of an outcome or a remnant differs from the `other`'s.
    pub(super) fn widest_gap(&self, other: &Self) -> f64 {
        let mut gaps = HashMap::<_, f64>::default();
        for (sign, odds) in [(1.0, self), (-1.0, other)] {
            for side in Side::BOTH {
                for remnant in &odds.sides[side].remnants {
                    *gaps.entry((side, remnant.outcome, remnant.survivors)).or_default() += sign * remnant.chance;
                }
            }
        }
        let outcomes = Outcome::ALL.map(|outcome| self.outcomes[outcome] - other.outcomes[outcome]);
        gaps.into_values().chain(outcomes).map(f64::abs).fold(0.0, f64::max)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SideOdds {
    /// Every way in which the side can come out, best first: by outcome, then by what is left. The chances sum to 1.
    pub remnants: Vec<Remnant>,
    /// The kinds that the side starts with or may end with.
    pub units: Vec<UnitOdds>,
    /// The mean cost of the units lost, less that of any gained.
    pub resources_lost: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Remnant {
    pub outcome: Outcome,
    pub survivors: Survivors,
    /// The cards used up on the likeliest way here, repeated for a count.
    pub spent: Vec<Effect>,
    pub chance: f64,
    /// The chance of this remnant or one before it in the list.
    pub or_better: f64,
}

/// What is left of a side, whether it fought or not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Survivors {
    pub units: Counts,
    pub damaged: Counts,
    pub galvanized: Counts,
}

impl fmt::Display for Survivors {
    /// "2 Dreadnoughts (1 damaged), 1 Carrier", or "nothing".
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let describe = |(kind, count): (Kind, u16)| {
            let marks = [(self.damaged[kind], "damaged"), (self.galvanized[kind], "galvanized")];
            let marks: Vec<_> = marks
                .iter()
                .filter(|(marked, _)| *marked > 0)
                .map(|(marked, how)| if count == 1 { (*how).to_owned() } else { format!("{marked} {how}") })
                .collect();
            if marks.is_empty() {
                kind.counted(count)
            } else {
                format!("{} ({})", kind.counted(count), marks.join(", "))
            }
        };
        let parts: Vec<_> = self.units.iter().map(describe).collect();
        f.pad(&if parts.is_empty() { "nothing".to_owned() } else { parts.join(", ") })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct UnitOdds {
    pub kind: Kind,
    pub start: u16,
    /// Entry `n` is the chance that more than `n` survive: the chance of the unit that goes `n`th from last.
    pub survival: Vec<f64>,
    /// The mean number lost, less any gained.
    pub lost: f64,
}

/// Where things stand after a round. Round 0 is all that comes before the first combat dice.
#[derive(Clone, Debug, PartialEq)]
pub struct RoundOdds {
    pub theatre: Theatre,
    pub round: u16,
    /// The chance that this theatre's combat has ended each way by now.
    pub ended: Outcomes,
    /// The chance that it goes on.
    pub ongoing: f64,
}
