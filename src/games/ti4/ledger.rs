//! Adds up the ends of a battle, exact or simulated, into its [`Odds`].

use std::cmp::Reverse;

use foldhash::fast::FixedState;
use indexmap::IndexMap;

use super::exact::{Chain, End};
use super::landing::Landing;
use super::rules::{Ending, Force, Rules};
use super::{
    Battle, Combat, Counts, Kind, Odds, Outcome, Outcomes, Remnant, Setback, SideOdds, Survivors, Theatre, UnitOdds,
};
use crate::games::{BySide, Side};
use crate::odds::Method;

/// A remnant less likely than this is not worth a line.
const NEGLIGIBLE: f64 = 1e-16;
const WORK_PER_FATE: u64 = 150;

/// What a side has left, or a part of it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Remains {
    survivors: Survivors,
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

    fn with(self, rest: Self) -> Self {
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
struct Fate {
    outcome: Outcome,
    remains: Remains,
}

/// Weights are chances, or numbers of trials.
#[derive(Default)]
pub struct Ledger {
    outcomes: Outcomes,
    space: Outcomes,
    setbacks: [f64; Setback::ALL.len()],
    fates: BySide<IndexMap<Fate, f64, FixedState>>,
}

impl Ledger {
    /// Enters the end of one theatre's fighting. Says whether the battle goes on, on the ground.
    pub fn enter(
        &mut self,
        rules: &Rules,
        theatre: Theatre,
        ending: Ending,
        forces: BySide<&Force>,
        weight: f64,
    ) -> bool {
        let Some(outcome) = self.enter_outcome(rules, theatre, ending, forces, weight) else { return true };
        for side in Side::BOTH {
            self.enter_fate(side, ending, Fate { outcome, remains: Remains::of(rules, side, forces) }, weight);
        }
        false
    }

    /// Enters the `ends` to which one landing has led on the `ground`, each with every baggage that it may have.
    pub fn enter_landed(&mut self, ground: &mut Chain, ends: &[End], landing: &Landing) {
        let mut fates = BySide::<IndexMap<_, f64, FixedState>>::default();
        for &End { ending, cell, mass } in ends {
            let forces = ground.forces(cell);
            let Some(outcome) = self.enter_outcome(ground.rules, Theatre::Ground, ending, forces, mass) else {
                continue;
            };
            for side in Side::BOTH {
                *fates[side].entry((ending, outcome, Remains::of(ground.rules, side, forces))).or_default() += mass;
            }
        }
        for side in Side::BOTH {
            ground.work += WORK_PER_FATE * (fates[side].len() * landing.baggage[side].len()) as u64;
            for (&(ending, outcome, core), mass) in &fates[side] {
                for (&baggage, share) in &landing.baggage[side] {
                    let weight = mass * share / landing.mass;
                    if weight >= NEGLIGIBLE {
                        self.enter_fate(side, ending, Fate { outcome, remains: core.with(baggage) }, weight);
                    }
                }
            }
        }
    }

    fn enter_outcome(
        &mut self,
        rules: &Rules,
        theatre: Theatre,
        ending: Ending,
        forces: BySide<&Force>,
        weight: f64,
    ) -> Option<Outcome> {
        if rules.combat == Combat::Invasion && theatre == Theatre::Space {
            self.space[ending.outcome] += weight;
        }
        let outcome = rules.final_outcome(theatre, ending, forces)?;
        self.outcomes[outcome] += weight;
        if outcome != Outcome::AttackerWins {
            let reached = if ending.outcome == Outcome::DefenderRetreats { Setback::Space } else { ending.reached };
            self.setbacks[reached as usize] += weight;
        }
        Some(outcome)
    }

    fn enter_fate(&mut self, side: Side, ending: Ending, mut fate: Fate, weight: f64) {
        if ending.outcome == Outcome::Stalemate {
            // In an endless fight damage comes and goes.
            fate.remains.survivors.damaged = Counts::default();
        }
        // The beaten side comes out the same again and again.
        match self.fates[side].last_mut() {
            Some((last, sum)) if *last == fate => *sum += weight,
            _ => *self.fates[side].entry(fate).or_default() += weight,
        }
    }

    pub fn total(&self) -> f64 {
        self.outcomes.total()
    }

    pub fn merged(mut self, other: Self) -> Self {
        for outcome in Outcome::ALL {
            self.outcomes[outcome] += other.outcomes[outcome];
            self.space[outcome] += other.space[outcome];
        }
        self.setbacks.iter_mut().zip(other.setbacks).for_each(|(sum, weight)| *sum += weight);
        for (sums, fates) in self.fates.0.iter_mut().zip(other.fates.0) {
            fates.into_iter().for_each(|(fate, weight)| *sums.entry(fate).or_default() += weight);
        }
        self
    }

    pub fn into_odds(self, battle: &Battle, rules: &Rules, method: Method) -> Odds {
        let whole = match method {
            Method::Exact { .. } => 1.0,
            Method::Simulated { trials } => trials as f64,
        };
        // Rounding can take a certainty a hair past 1.
        let chance = |weight: f64| (weight / whole).min(1.0);
        let chances = |mut outcomes: Outcomes| {
            Outcome::ALL.into_iter().for_each(|outcome| outcomes[outcome] = chance(outcomes[outcome]));
            outcomes
        };
        let setbacks = Setback::ALL.into_iter().zip(self.setbacks.map(chance));
        Odds {
            method,
            outcomes: chances(self.outcomes),
            space: (rules.combat == Combat::Invasion).then(|| chances(self.space)),
            setbacks: setbacks.filter(|&(_, chance)| chance > 0.0 && rules.combat != Combat::Space).collect(),
            sides: BySide::from_fn(|side| side_odds(battle, rules, side, &self.fates[side], whole)),
        }
    }
}

/// How a side would rank an outcome: the lower the better.
fn regret(side: Side, outcome: Outcome) -> usize {
    let foe = side.other();
    let best_first =
        [Outcome::win(side), Outcome::retreat(foe), Outcome::Stalemate, Outcome::retreat(side), Outcome::Draw];
    best_first.iter().position(|&each| each == outcome).unwrap_or(best_first.len())
}

fn side_odds(
    battle: &Battle,
    rules: &Rules,
    side: Side,
    fates: &IndexMap<Fate, f64, FixedState>,
    whole: f64,
) -> SideOdds {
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
