//! The search for the best fixed casualty order.

use super::orderings::{Orderings, with_step_moved, with_two_moved};
use super::question::{Depth, Question, SECOND, Score, THOROUGH, Trials};
use crate::games::SolveError;
use crate::games::ti4::{Battle, Preset, Step};
use crate::odds::Watch;

#[derive(Clone, Debug, PartialEq)]
pub struct BestOrder {
    pub order: Vec<Step>,
    pub value: f64,
    /// The battle with that order, or `None` if none beats the one given.
    pub applied: Option<Battle>,
    pub proof: Proof,
    pub tried: u64,
    /// The number of orders that can play differently.
    pub distinct: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    /// Every order was tried.
    Exhaustive,
    /// It does as well as best play, which no order can beat.
    EqualsBestPlay,
    /// It is the best that was found. A [`Depth::Thorough`] search would settle it.
    Within,
    /// It is the best that was found, and the rest would take too long.
    Beyond,
}

impl Proof {
    pub fn is_proven(self) -> bool {
        matches!(self, Self::Exhaustive | Self::EqualsBestPlay)
    }
}

const CLIMB: u64 = 3 * SECOND;
/// A climb may try this many orders, however slow each is.
const FEWEST: u64 = 24;
const QUICK: u64 = SECOND / 6;
/// The orders of six steps. So few are all tried, for as long as a climb may take.
const FEW: u64 = 720;

pub(super) struct OrderSearch<'a> {
    question: &'a Question,
    watch: &'a Watch,
    as_given: Score,
    given: Vec<Step>,
    orderings: Orderings,
    trials: Trials<Vec<Step>>,
    effort: u64,
    tie: f64,
}

impl<'a> OrderSearch<'a> {
    /// Climbs from the best of the given order and the presets.
    pub fn start(question: &'a Question, as_given: Score, watch: &'a Watch) -> Result<Self, SolveError> {
        let Question { battle, side, .. } = question;
        let mut search = Self {
            question,
            watch,
            as_given,
            given: battle.steps(*side),
            orderings: Orderings::new(battle, *side),
            trials: Trials::new(),
            effort: if as_given.method.is_exact() { question.score_with_work(battle, watch)?.1 } else { THOROUGH },
            tie: question.tie(as_given.method),
        };
        search.trials.scores.insert(search.orderings.canonical(&search.given), as_given);
        if search.distinct() > 1 {
            search.try_all(&search.presets(), u64::MAX)?;
            if as_given.method.is_exact() {
                search.climb(search.leader().0, FEWEST.max(CLIMB / search.effort))?;
            }
        }
        Ok(search)
    }

    /// Tries every order if there is time, or else climbs from other starts. No order can do better than `bound`.
    pub fn finish(&mut self, bound: Option<f64>, depth: Depth) -> Result<(), SolveError> {
        if self.proof(bound).is_proven() {
            return Ok(());
        }
        let time = match depth {
            Depth::Thorough => THOROUGH,
            Depth::Quick if self.distinct() <= FEW => CLIMB,
            Depth::Quick => QUICK,
        };
        let most = time / self.effort;
        if self.distinct() <= most {
            return self.try_all(&self.orderings.all(), u64::MAX);
        }
        let backward = self.given.iter().rev().copied().collect();
        for start in self.presets().into_iter().chain([self.given.clone(), backward]) {
            self.climb(start, most / 2)?;
        }
        Ok(())
    }

    pub fn result(&mut self, bound: Option<f64>) -> Result<BestOrder, SolveError> {
        let (leader, value) = self.leader();
        let mut best = BestOrder {
            order: self.given.clone(),
            value: self.as_given.value,
            applied: None,
            proof: self.proof(bound),
            tried: self.trials.count(),
            distinct: self.distinct(),
        };
        if value > self.as_given.value + self.tie {
            best.order = self.nearest_to_given(leader, value)?;
            let battle = with_order(self.question, &best.order);
            best.value = self.question.score(&battle, self.watch)?.value;
            best.applied = Some(battle);
        }
        Ok(best)
    }

    fn distinct(&self) -> u64 {
        if self.question.battle[self.question.side].is_unplayed() { 1 } else { self.orderings.count() }
    }

    fn presets(&self) -> Vec<Vec<Step>> {
        Preset::ALL.map(|preset| preset.order(&self.question.battle, self.question.side)).into()
    }

    fn proof(&self, bound: Option<f64>) -> Proof {
        let exact = self.trials.scores.values().all(|score| score.method.is_exact());
        if self.distinct() == 1 || exact && self.trials.count() >= self.distinct() {
            Proof::Exhaustive
        } else if bound.is_some_and(|bound| exact && self.leader().1 + self.tie >= bound) {
            Proof::EqualsBestPlay
        } else if exact && self.distinct() <= THOROUGH / self.effort {
            Proof::Within
        } else {
            Proof::Beyond
        }
    }

    fn try_all(&mut self, orders: &[Vec<Step>], most: u64) -> Result<(), SolveError> {
        let (question, watch) = (self.question, self.watch);
        let keys = orders.iter().map(|order| self.orderings.canonical(order));
        self.trials.run(keys, most, |order| question.score_with_work(&with_order(question, order), watch))
    }

    /// The value of an order that has been tried, less the margin of a simulation that the given order did not need.
    fn value(&self, order: &[Step]) -> Option<f64> {
        self.trials.scores.get(&self.orderings.canonical(order)).map(|&score| self.assured(score))
    }

    fn assured(&self, score: Score) -> f64 {
        score.value - (self.question.tie(score.method) - self.tie).max(0.0)
    }

    fn leader(&self) -> (Vec<Step>, f64) {
        let values = self.trials.scores.iter().map(|(order, &score)| (order, self.assured(score)));
        let (order, value) = values.max_by(|a, b| a.1.total_cmp(&b.1)).expect("the given order is always there");
        (order.clone(), value)
    }

    /// Takes the best move for as long as one helps, and looks further afield only when no near one does.
    fn climb(&mut self, mut order: Vec<Step>, most: u64) -> Result<(), SolveError> {
        self.try_all(std::slice::from_ref(&order), most)?;
        let Some(mut value) = self.value(&order) else { return Ok(()) };
        let mut ring = 0;
        while ring < 3 {
            let moves = match ring {
                0 => with_step_moved(&order, 1),
                1 => with_step_moved(&order, order.len()),
                _ => with_two_moved(&order),
            };
            self.try_all(&moves, most)?;
            let tried = moves.into_iter().filter_map(|moved| Some((self.value(&moved)?, moved)));
            match tried.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|best| best.0 > value + self.tie) {
                Some(best) => ((value, order), ring) = (best, 0),
                None => ring += 1,
            }
        }
        Ok(())
    }

    /// Undoes every change from the given order that gains nothing, so that the advice says only what matters.
    fn nearest_to_given(&mut self, mut order: Vec<Step>, value: f64) -> Result<Vec<Step>, SolveError> {
        let given = self.given.clone();
        let rank = |step: &Step| given.iter().position(|other| other == step);
        let distance = |order: &[Step]| -> usize {
            (0..order.len())
                .map(|late| order[..late].iter().filter(|early| rank(early) > rank(&order[late])).count())
                .sum()
        };
        let most = self.trials.count() + QUICK / self.effort;
        loop {
            let mut nearer = with_step_moved(&order, order.len());
            nearer.retain(|moved| distance(moved) < distance(&order));
            self.try_all(&nearer, most)?;
            nearer.retain(|moved| self.value(moved).is_some_and(|other| other >= value - self.tie / 2.0));
            match nearer.into_iter().min_by_key(|moved| distance(moved)) {
                Some(moved) => order = moved,
                None => return Ok(order),
            }
        }
    }
}

fn with_order(question: &Question, order: &[Step]) -> Battle {
    let mut battle = question.battle.clone();
    battle[question.side].casualty_order = order.to_vec();
    battle
}

/// The best order against the opponent's as given, without the help of best play.
pub fn best_order(question: &Question, depth: Depth, watch: &Watch) -> Result<BestOrder, SolveError> {
    question.check()?;
    let mut search = OrderSearch::start(question, question.score(&question.battle, watch)?, watch)?;
    search.finish(None, depth)?;
    search.result(None)
}
