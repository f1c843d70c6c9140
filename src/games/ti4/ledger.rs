//! Adds up the ends of a battle, exact or simulated, into its [`Odds`].

use foldhash::fast::FixedState;
use indexmap::IndexMap;

use super::exact::{Chain, End};
use super::fates::{Fate, Fates, Remains, side_odds};
use super::landing::Landing;
use super::rules::{Ending, Force, Rules};
use super::{Battle, Combat, Counts, Odds, Outcome, Outcomes, Setback, Theatre};
use crate::games::{BySide, Side};
use crate::odds::Method;

/// A remnant less likely than this is not worth a line.
const NEGLIGIBLE: f64 = 1e-16;
const WORK_PER_FATE: u64 = 150;

/// Weights are chances, or numbers of trials.
#[derive(Default)]
pub struct Ledger {
    outcomes: Outcomes,
    space: Outcomes,
    setbacks: [f64; Setback::ALL.len()],
    fates: BySide<Fates>,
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
