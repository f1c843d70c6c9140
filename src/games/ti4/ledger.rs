//! Adds up the ends of a battle, exact or simulated, into its [`Odds`].

use std::cmp::Reverse;

use foldhash::fast::FixedState;
use indexmap::IndexMap;

use super::rules::{Ending, Force, Rules};
use super::{
    Battle, Combat, Counts, Kind, Odds, Outcome, Outcomes, Remnant, Setback, SideOdds, Survivors, Theatre, UnitOdds,
};
use crate::games::{BySide, Side};
use crate::odds::Method;

/// One way for a side to come out. `cards` are the counters of both sides, masked to the side's own cards.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Fate {
    outcome: Outcome,
    survivors: Survivors,
    cards: BySide<u128>,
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
    ///
    /// With `only`, just that side's survivors are entered, and the outcome goes with the attacker's.
    pub fn enter(
        &mut self,
        only: Option<Side>,
        rules: &Rules,
        theatre: Theatre,
        ending: Ending,
        forces: BySide<&Force>,
        weight: f64,
    ) -> bool {
        if rules.combat == Combat::Invasion && theatre == Theatre::Space {
            self.space[ending.outcome] += weight;
        }
        let Some(outcome) = final_outcome(rules, theatre, ending, forces) else { return true };
        if only != Some(Side::Defender) {
            self.outcomes[outcome] += weight;
            if outcome != Outcome::AttackerWins {
                let reached = if ending.outcome == Outcome::DefenderRetreats { Setback::Space } else { ending.reached };
                self.setbacks[reached as usize] += weight;
            }
        }
        for side in Side::BOTH.into_iter().filter(|&side| only != Some(side.other())) {
            let mut survivors = forces[side].survivors();
            if ending.outcome == Outcome::Stalemate {
                // In an endless fight damage comes and goes.
                survivors.damaged = Counts::default();
            }
            let fate = Fate { outcome, survivors, cards: rules.counters(side, forces) };
            // The beaten side comes out the same again and again.
            match self.fates[side].last_mut() {
                Some((last, sum)) if *last == fate => *sum += weight,
                _ => *self.fates[side].entry(fate).or_default() += weight,
            }
        }
        false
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

/// What the end of one theatre's fighting means for the whole battle. Nothing, if the landing follows.
pub fn final_outcome(rules: &Rules, theatre: Theatre, ending: Ending, forces: BySide<&Force>) -> Option<Outcome> {
    let stands = match theatre {
        _ if rules.combat != Combat::Invasion => true,
        Theatre::Space if rules.lands(ending, forces) => return None,
        Theatre::Space => ending.outcome == Outcome::AttackerRetreats,
        Theatre::Ground => ending.outcome != Outcome::Stalemate,
    };
    Some(if stands { ending.outcome } else { Outcome::DefenderWins })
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
    let merit = |Fate { outcome, survivors, .. }: &Fate| {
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
    for alike in fates.chunk_by(|a, b| (a.1.outcome, a.1.survivors) == (b.1.outcome, b.1.survivors)) {
        let Some(&(_, likeliest, _)) = alike.iter().max_by(|a, b| a.2.total_cmp(&b.2)) else { continue };
        let chance = alike.iter().map(|&(.., weight)| weight).sum::<f64>() / whole;
        so_far += chance;
        let (outcome, survivors) = (likeliest.outcome, likeliest.survivors);
        remnants.push(Remnant {
            outcome,
            survivors,
            spent: rules.spent(side, likeliest.cards),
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
