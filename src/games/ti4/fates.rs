//! The ways in which one side can come out of a battle, and the odds that they add up to.

use std::cmp::Reverse;

use foldhash::fast::FixedState;
use indexmap::IndexMap;

use super::rules::{Force, Rules};
use super::{Battle, Kind, Outcome, Remnant, SideOdds, Survivors, UnitOdds};
use crate::games::{BySide, Side};

/// What a side has left, or a part of it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Remains {
    pub survivors: Survivors,
    /// The counters of both sides, masked to the side's own cards.
    cards: BySide<u128>,
}

impl Remains {
    pub fn of(rules: &Rules, side: Side, forces: BySide<&Force>) -> Self {
        Self { survivors: forces[side].survivors(), cards: rules.counters(side, forces) }
    }

    pub fn without(self, part: Self) -> Self {
        self.combined(part, u16::saturating_sub)
    }

    pub fn with(self, rest: Self) -> Self {
        self.combined(rest, u16::saturating_add)
    }

    /// A card's counter is wholly in one part.
    fn combined(mut self, other: Self, combine: impl Fn(u16, u16) -> u16) -> Self {
        let (Survivors { units, damaged, galvanized }, theirs) = (&mut self.survivors, other.survivors);
        for (counts, theirs) in [(units, theirs.units), (damaged, theirs.damaged), (galvanized, theirs.galvanized)] {
            Kind::ALL.into_iter().for_each(|kind| counts[kind] = combine(counts[kind], theirs[kind]));
        }
        Self { cards: BySide::from_fn(|side| self.cards[side] ^ other.cards[side]), ..self }
    }
}

/// One way for a side to come out.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Fate {
    pub outcome: Outcome,
    pub remains: Remains,
}

/// Each with its weight.
pub type Fates = IndexMap<Fate, f64, FixedState>;

/// How a side would rank an outcome: the lower the better.
fn regret(side: Side, outcome: Outcome) -> usize {
    let foe = side.other();
    let best_first =
        [Outcome::win(side), Outcome::retreat(foe), Outcome::Stalemate, Outcome::retreat(side), Outcome::Draw];
    best_first.iter().position(|&each| each == outcome).unwrap_or(best_first.len())
}

/// The weights of a certainty add up to `whole`.
pub fn side_odds(battle: &Battle, rules: &Rules, side: Side, fates: &Fates, whole: f64) -> SideOdds {
    let fleet = &battle[side];
    let costs = Kind::ALL.map(|kind| rules.sides[side].forms(kind)[0].cost);
    let merit = |Fate { outcome, remains: Remains { survivors, .. } }: &Fate| {
        let half_resources = survivors
            .units
            .iter()
            .map(|(kind, count)| (2.0 * costs[kind as usize]) as u32 * u32::from(count))
            .sum::<u32>();
        (regret(side, *outcome), Reverse(half_resources), Reverse(survivors.units.total()), survivors.damaged.total())
    };
    let mut fates: Vec<_> = fates.iter().map(|(fate, &weight)| (merit(fate), fate, weight)).collect();
    fates.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| a.1.cmp(b.1)));

    let (mut remnants, mut so_far) = (Vec::with_capacity(fates.len()), 0.0);
    let mut exactly: [Vec<f64>; Kind::ALL.len()] = Kind::ALL.map(|kind| vec![0.0; fleet.units[kind].into()]);
    for alike in fates.chunk_by(|a, b| (a.1.outcome, a.1.remains.survivors) == (b.1.outcome, b.1.remains.survivors)) {
        let Some(&(_, likeliest, _)) = alike.iter().max_by(|a, b| a.2.total_cmp(&b.2)) else { continue };
        let chance = alike.iter().map(|&(.., weight)| weight).sum::<f64>() / whole;
        so_far += chance;
        let (outcome, survivors) = (likeliest.outcome, likeliest.remains.survivors);
        remnants.push(Remnant {
            outcome,
            survivors,
            spent: rules.spent(side, likeliest.remains.cards),
            chance: chance.min(1.0),
            or_better: f64::min(so_far, 1.0),
        });
        for (kind, count) in survivors.units.iter() {
            let chances = &mut exactly[kind as usize];
            chances.resize(chances.len().max(count.into()), 0.0);
            chances[usize::from(count) - 1] += chance;
        }
    }

    let unit_odds = |(kind, mut survival): (Kind, Vec<f64>)| {
        (1..survival.len())
            .rev()
            .for_each(|more| survival[more - 1] = f64::min(survival[more - 1] + survival[more], 1.0));
        let start = fleet.units[kind];
        UnitOdds { kind, start, lost: f64::from(start) * so_far - survival.iter().sum::<f64>(), survival }
    };
    let units: Vec<_> =
        Kind::ALL.into_iter().zip(exactly).filter(|(_, chances)| !chances.is_empty()).map(unit_odds).collect();
    let resources_lost = units.iter().fold(0.0, |sum, unit| sum + unit.lost * costs[unit.kind as usize]);
    SideOdds { remnants, units, resources_lost }
}
