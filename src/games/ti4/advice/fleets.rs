//! The best fleet at each price.

use std::collections::BTreeMap;

use foldhash::HashSet;
use rayon::prelude::*;

use super::question::{Depth, Question, SECOND, Score, THOROUGH, Trials};
use super::yard::{Limits, Yard};
use crate::games::SolveError;
use crate::games::ti4::{Battle, Counts, Kind};
use crate::odds::Watch;

/// A search that cannot try every fleet looks no further than this chance.
pub const SURE_ENOUGH: f64 = 0.999;

/// The time for trying every fleet.
const QUICK: u64 = SECOND;
/// How many of the best at each price a climb improves on, and until when. The first pass finds nearly all there is
/// to find, so it may overrun.
const QUICK_PASSES: [(usize, u64); 3] = [(1, 4 * SECOND), (2, 3 * SECOND / 2), (4, 3 * SECOND / 2)];
const THOROUGH_PASSES: [(usize, u64); 3] = [(1, THOROUGH), (4, THOROUGH), (24, THOROUGH)];
/// The work between two reports.
const BATCH: u64 = SECOND / 10;

#[derive(Clone, Debug, PartialEq)]
pub struct Purchase {
    pub bought: Counts,
    /// In resources.
    pub cost: f64,
    pub score: Score,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Frontier {
    yard: Yard,
    /// From the cheapest up. Each does better than all before it.
    pub purchases: Vec<Purchase>,
    /// Whether every fleet within the limits was tried.
    pub proven: bool,
    pub tried: u64,
    /// The share of the search that is done.
    pub progress: f32,
}

impl Frontier {
    pub fn cheapest_reaching(&self, value: f64) -> Option<&Purchase> {
        self.purchases.iter().find(|purchase| purchase.score.value >= value)
    }

    pub fn best_within(&self, budget: f64) -> Option<&Purchase> {
        self.purchases.iter().rfind(|purchase| purchase.cost <= budget)
    }

    pub fn applied(&self, purchase: &Purchase) -> Battle {
        self.yard.battle(&purchase.bought)
    }
}

/// Tries every fleet if there is time. Otherwise it improves on the best few at each price until none gets better.
pub fn frontier(
    question: &Question,
    limits: Limits,
    depth: Depth,
    watch: &Watch,
    publish: impl Fn(Frontier),
) -> Result<Frontier, SolveError> {
    question.check()?;
    let yard = Yard::new(question, limits);
    let seeds = seeds(&yard);
    let (time, passes) = if depth == Depth::Quick { (QUICK, QUICK_PASSES) } else { (THOROUGH, THOROUGH_PASSES) };
    let effort = mean_effort(question, &yard, &seeds, watch)?;
    let mut all = yard.all(time / effort, watch)?;
    if let Some(list) = &all
        && list.len() as u64 * mean_effort(question, &yard, list, watch)? > 2 * time
    {
        all = None;
    }
    let mut search = Search { question, watch, yard, trials: Trials::new(), effort, progress: 0.0, publish };
    match &all {
        Some(all) => search.try_all(all, None)?,
        None => {
            search.try_all(&seeds, Some(passes[0].1))?;
            search.climb(&passes)?;
        }
    }
    let proven = all.is_some() && search.trials.scores.values().all(|score| score.method.is_exact());
    Ok(Frontier { proven, progress: 1.0, ..search.frontier() })
}

/// The work for one of `purchases`, judged by a few of them.
fn mean_effort(question: &Question, yard: &Yard, purchases: &[Counts], watch: &Watch) -> Result<u64, SolveError> {
    let stride = purchases.len().div_ceil(4).max(1);
    let samples = purchases.par_iter().skip(stride / 2).step_by(stride);
    let efforts: Vec<u64> = samples
        .map(|bought| Ok(question.score_with_work(&yard.battle(bought), watch)?.1))
        .collect::<Result<_, SolveError>>()?;
    Ok(efforts.iter().sum::<u64>().checked_div(efforts.len() as u64).unwrap_or(1))
}

struct Search<'a, P> {
    question: &'a Question,
    watch: &'a Watch,
    yard: Yard,
    trials: Trials<Counts>,
    /// The work for one fleet of the last batch. Mixed fleets take far more than the seeds.
    effort: u64,
    progress: f32,
    publish: P,
}

impl<P: Fn(Frontier)> Search<'_, P> {
    /// Stops early if the search has used up `time`.
    fn try_all(&mut self, purchases: &[Counts], time: Option<u64>) -> Result<(), SolveError> {
        let mut left = purchases;
        while !left.is_empty() && time.is_none_or(|time| self.trials.work < time) {
            let (question, yard, watch) = (self.question, &self.yard, self.watch);
            let size = ((BATCH / self.effort) as usize).max(16).max(self.trials.scores.len() / 20);
            let (batch, rest) = left.split_at(size.min(left.len()));
            let before = self.trials.work;
            self.trials
                .run(batch.iter().copied(), u64::MAX, |bought| question.score_with_work(&yard.battle(bought), watch))?;
            self.effort = ((self.trials.work - before) / batch.len() as u64).max(1);
            left = rest;
            let done =
                time.map_or(1.0 - left.len() as f32 / purchases.len() as f32, |it| self.trials.work as f32 / it as f32);
            self.progress = self.progress.max(done);
            (self.publish)(self.frontier());
        }
        Ok(())
    }

    /// What was tried, by cost in half resources, the best first.
    fn by_cost(&self) -> BTreeMap<u32, Vec<Purchase>> {
        let mut levels: BTreeMap<u32, Vec<Purchase>> = BTreeMap::new();
        let prices = Kind::ALL.map(|kind| self.yard.price(kind));
        for (&bought, &score) in &self.trials.scores {
            let cost = bought.iter().fold(0.0, |cost, (kind, count)| cost + prices[kind as usize] * f64::from(count));
            levels.entry((2.0 * cost) as u32).or_default().push(Purchase { bought, cost, score });
        }
        levels.values_mut().for_each(|level| level.sort_by(|a, b| b.score.value.total_cmp(&a.score.value)));
        levels
    }

    fn frontier(&self) -> Frontier {
        let mut purchases: Vec<Purchase> = Vec::new();
        for best in self.by_cost().into_values().filter_map(|level| level.into_iter().next()) {
            if purchases.last().is_none_or(|last| self.question.beats(best.score, last.score)) {
                purchases.push(best);
            }
        }
        let tried = self.trials.count();
        Frontier { yard: self.yard.clone(), purchases, proven: false, tried, progress: self.progress }
    }

    /// In each pass, tries the neighbours of so many of the best at each price, until it has tried them all.
    fn climb(&mut self, passes: &[(usize, u64)]) -> Result<(), SolveError> {
        let (mut expanded, mut seen) = (HashSet::default(), HashSet::default());
        for &(width, time) in passes {
            while self.trials.work < time {
                self.watch.check()?;
                let (mut leaders, ceiling) = self.leaders(width);
                leaders.retain(|&bought| expanded.insert(bought));
                if leaders.is_empty() {
                    break;
                }
                // If time runs out, it should not be spent on one end of the price range.
                leaders.sort_by_key(|bought| ((2.0 * self.yard.cost(bought)) as u32).reverse_bits());
                let yard = &self.yard;
                let near = leaders.iter().flat_map(|&bought| neighbours(yard, bought));
                let near: Vec<_> =
                    near.filter(|bought| !self.trials.scores.contains_key(bought) && seen.insert(*bought)).collect();
                let allowed = near.into_par_iter().filter_map(|bought| yard.trimmed(bought));
                self.try_all(&allowed.filter(|bought| yard.cost(bought) <= ceiling).collect::<Vec<_>>(), Some(time))?;
            }
        }
        Ok(())
    }

    /// The purchases worth improving on, and the cost at which the goal is as good as reached.
    fn leaders(&self, width: usize) -> (Vec<Counts>, f64) {
        let (mut leaders, mut records) = (Vec::new(), Vec::<(f64, f64)>::new());
        for level in self.by_cost().into_values() {
            let (cost, best) = (level[0].cost, level[0].score.value);
            // One that a much cheaper fleet beats leads nowhere.
            let slack = width as f64 / 2.0;
            let bar = records.iter().rfind(|record| record.0 <= cost - slack).map_or(f64::MIN, |record| record.1);
            leaders.extend(level.iter().take(width).filter(|it| it.score.value > bar).map(|it| it.bought));
            if self.question.goal.is_chance() && best >= SURE_ENOUGH {
                return (leaders, cost);
            }
            records.push((cost, records.last().map_or(best, |record| record.1.max(best))));
        }
        (leaders, f64::MAX)
    }
}

/// Fleets of every size to start from: each kind alone, and each ship with a hold of fighters, infantry or both.
fn seeds(yard: &Yard) -> Vec<Counts> {
    let holds = [(0, 0), (4, 0), (0, 4), (2, 2)];
    let mut seeds = vec![Counts::default()];
    for &kind in &yard.kinds {
        for count in (1..=yard.stock(kind)).filter(|count| *count <= 5 || count % 4 == 0) {
            for (fighters, infantry) in holds.into_iter().take(if kind < Kind::Fighter { holds.len() } else { 1 }) {
                let wanted = [(kind, count), (Kind::Fighter, fighters * count), (Kind::Infantry, infantry * count)];
                seeds.push(wanted.into_iter().filter(|(kind, _)| yard.kinds.contains(kind)).collect());
            }
        }
    }
    seeds.into_iter().filter_map(|bought| yard.trimmed(bought)).collect()
}

/// One more or fewer, and swaps of one unit for one or for as many as it costs. A ship may bring a full hold.
fn neighbours(yard: &Yard, from: Counts) -> Vec<Counts> {
    let changed = |from: Counts, kind: Kind, by: i16| {
        let mut bought = from;
        bought[kind] = from[kind].checked_add_signed(by)?;
        Some(bought)
    };
    let mut near = Vec::new();
    for &gained in &yard.kinds {
        let Some(grown) = changed(from, gained, 1) else { continue };
        near.extend([Some(grown), changed(from, gained, -1)]);
        for &lost in yard.kinds.iter().filter(|&&lost| lost != gained && from[lost] > 0) {
            let ratio = yard.price(lost) / yard.price(gained);
            let (more, fewer) = if ratio >= 1.0 { (ratio as i16, 1) } else { (1, (1.0 / ratio) as i16) };
            near.push(changed(grown, lost, -1));
            near.push(changed(from, gained, more).and_then(|it| changed(it, lost, -fewer.min(from[lost] as i16))));
        }
        if matches!(gained, Kind::Carrier | Kind::WarSun | Kind::Flagship) {
            let swaps =
                yard.kinds.iter().filter(|&&lost| lost < Kind::Fighter).filter_map(|&lost| changed(grown, lost, -1));
            for hull in swaps.chain([grown]) {
                let holds = [Kind::Fighter, Kind::Infantry].into_iter().filter(|cargo| yard.kinds.contains(cargo));
                near.extend(holds.map(|cargo| changed(hull, cargo, 4)));
            }
        }
    }
    near.into_iter().flatten().collect()
}
