//! Whom the advice is for, and how a battle is judged. Every figure comes from the ordinary sweep, so advice that is
//! applied gives the odds that it promised.

use std::hash::Hash;

use foldhash::fast::FixedState;
use indexmap::{IndexMap, IndexSet};
use rayon::prelude::*;

use super::Goal;
use crate::games::ti4::Battle;
use crate::games::ti4::appraise::{Appraisal, Judge};
use crate::games::ti4::exact::within_budget;
use crate::games::ti4::plan::with_plan;
use crate::games::ti4::simulate::simulate_briefly;
use crate::games::{Side, SolveError};
use crate::odds::{Method, Watch};

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub battle: Battle,
    pub side: Side,
    pub goal: Goal,
}

/// What a battle comes to for the side and the goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    pub value: f64,
    pub method: Method,
}

/// How long a search may go on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Depth {
    #[default]
    Quick,
    /// Tries everything, if that takes no more than about a minute.
    Thorough,
}

/// Searches count their work as the solver does, in about a nanosecond, so that they end alike on every machine.
pub(super) const SECOND: u64 = 1_000_000_000;
pub(super) const THOROUGH: u64 = 90 * SECOND;
/// The part of a solve that the solver does not count: compiling the rules and adding up the ends.
const OVERHEAD: u64 = 20_000;
/// An attempt that fails, and the simulation that follows.
const GIVING_UP: u64 = SECOND / 4;

impl Question {
    pub fn check(&self) -> Result<(), SolveError> {
        self.battle.check()?;
        self.goal.check(&self.battle)
    }

    pub fn score(&self, battle: &Battle, watch: &Watch) -> Result<Score, SolveError> {
        Ok(self.score_with_work(battle, watch)?.0)
    }

    /// The score, and the work that it took.
    pub(super) fn score_with_work(&self, battle: &Battle, watch: &Watch) -> Result<(Score, u64), SolveError> {
        watch.check()?;
        with_plan(battle, watch, |plan| match within_budget(Judge::new(plan, self.side, self.goal).appraise())? {
            Some(Appraisal { worth, method, work }) => Ok((Score { value: worth, method }, work + OVERHEAD)),
            None => {
                let odds = simulate_briefly(plan)?;
                Ok((Score { value: self.goal.value(&odds, self.side), method: odds.method }, GIVING_UP))
            }
        })
    }

    /// Whether `score` is higher than the `other` by more than the margin of either.
    pub(super) fn beats(&self, score: Score, other: Score) -> bool {
        score.value > other.value + self.tie(score.method).max(self.tie(other.method))
    }

    /// Two values that are closer than this may differ by rounding, or by the luck of a simulation.
    pub fn tie(&self, method: Method) -> f64 {
        let stakes = Side::BOTH.map(|side| self.battle[side].cost()).iter().sum::<f64>();
        2.0 * method.error_bound().max(1e-9) * if self.goal.is_chance() { 1.0 } else { stakes.max(1.0) }
    }
}

/// The variants of a battle that a search has scored, in the order tried.
pub(super) struct Trials<K> {
    pub scores: IndexMap<K, Score, FixedState>,
    /// What they took together.
    pub work: u64,
}

impl<K: Eq + Hash + Send + Sync> Trials<K> {
    pub fn new() -> Self {
        Self { scores: IndexMap::default(), work: 0 }
    }

    pub fn count(&self) -> u64 {
        self.scores.len() as u64
    }

    /// Scores the new ones among `keys` on all cores, until `most` have been tried in all.
    pub fn run(
        &mut self,
        keys: impl IntoIterator<Item = K>,
        most: u64,
        score: impl Fn(&K) -> Result<(Score, u64), SolveError> + Sync + Send,
    ) -> Result<(), SolveError> {
        let mut fresh: IndexSet<K, FixedState> =
            keys.into_iter().filter(|key| !self.scores.contains_key(key)).collect();
        fresh.truncate(usize::try_from(most.saturating_sub(self.count())).unwrap_or(usize::MAX));
        let fresh = Vec::from_iter(fresh);
        let scores: Vec<_> = fresh.par_iter().with_max_len(8).map(score).collect::<Result<_, _>>()?;
        self.work += scores.iter().map(|&(_, work)| work).sum::<u64>();
        self.scores.extend(fresh.into_iter().zip(scores.into_iter().map(|(score, _)| score)));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exact_figure_beats_a_simulated_one_only_past_its_margin() {
        let question = Question { battle: Battle::default(), side: Side::Attacker, goal: Goal::Space };
        let simulated = Score { value: 0.5, method: Method::Simulated { trials: 1000 } };
        let beats = |value| question.beats(Score { value, method: Method::EXACT }, simulated);
        assert!(!beats(0.51) && beats(0.7));
    }
}
