//! Absorbing Markov chains. Most states never recur, so mass is pushed through the strongly connected components in
//! order, and only each small component needs a linear system.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Cancelled, Watch};

/// A way out that is less likely than this counts as none, which keeps the visits to a state finite.
const NO_WAY_OUT: f64 = 1e-200;

const NOWHERE: u32 = u32::MAX;

/// Why a chain was not solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsolved {
    #[error("too large to solve exactly")]
    TooLarge,
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// A state and the chance of stepping to it.
pub type Link = (u32, f64);

/// Lists of links, stored end to end.
#[derive(Debug, Default)]
struct Rows {
    links: Vec<Link>,
    ends: Vec<u32>,
}

impl Rows {
    fn close_row(&mut self) {
        self.ends.push(self.links.len() as u32);
    }

    fn row(&self, index: usize) -> &[Link] {
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.links[start as usize..self.ends[index] as usize]
    }

    fn clear(&mut self) {
        self.links.clear();
        self.ends.clear();
    }
}

/// States numbered from 0 in the order they are added.
#[derive(Debug, Default)]
pub struct Chain {
    steps: Rows,
    rewards: Vec<f64>,
    ranks: Vec<u32>,
}

/// What became of the mass of `N` starts, each in a lane of its own.
#[derive(Debug)]
pub struct Flow<const N: usize> {
    /// For each final state, the mass that ends there. Other entries are working values.
    pub mass: Vec<[f64; N]>,
    /// The mass that circles for ever.
    pub trapped: [f64; N],
    /// The mean sum of rewards, which means nothing in a lane with trapped mass.
    pub reward: [f64; N],
}

impl Chain {
    /// Adds a state, which is final if it has no links. Each visit earns `reward`.
    ///
    /// `rank` only affects speed. Within a cycle, low ranks are eliminated first: rank a state after its successors,
    /// and the few states that every cycle passes through highest.
    pub fn add(&mut self, links: impl IntoIterator<Item = Link>, reward: f64, rank: u32) {
        self.steps.links.extend(links);
        self.steps.close_row();
        self.rewards.push(reward);
        self.ranks.push(rank);
    }

    pub fn states(&self) -> usize {
        self.ranks.len()
    }

    /// Follows a unit of mass from each start. It gives up if the cycles need more than `budget` multiplications.
    pub fn flow<const N: usize>(&self, starts: [u32; N], budget: usize, watch: &Watch) -> Result<Flow<N>, Unsolved> {
        let mut flow = Flow { mass: vec![[0.0; N]; self.states()], trapped: [0.0; N], reward: [0.0; N] };
        for (lane, start) in starts.into_iter().enumerate() {
            flow.mass[start as usize][lane] = 1.0;
        }
        let (mut order, mut ends) = self.components(watch)?;
        let mut factors = Factors { budget, place: vec![NOWHERE; self.states()], ..Factors::default() };
        while ends.pop().is_some() {
            watch.check()?;
            let first = ends.last().map_or(0, |&end| end as usize);
            let members = &mut order[first..];
            if !self.steps.row(members[0] as usize).is_empty() {
                members.sort_unstable_by_key(|&state| self.ranks[state as usize]);
                factors.eliminate(self, members, watch)?;
                factors.count_visits(members, &mut flow);
                for (place, &state) in members.iter().enumerate() {
                    let visits = flow.mass[state as usize];
                    add_scaled(&mut flow.reward, visits, self.rewards[state as usize]);
                    for &(next, chance) in factors.exits.row(place) {
                        add_scaled(&mut flow.mass[next as usize], visits, chance);
                    }
                }
            }
            order.truncate(first);
        }
        Ok(flow)
    }

    /// Tarjan's algorithm, with a stack of its own because chains run deep. Returns the states grouped by component,
    /// each component after all that it leads to, and where each group ends.
    fn components(&self, watch: &Watch) -> Result<(Vec<u32>, Vec<u32>), Cancelled> {
        const UNSEEN: u32 = 0;
        const PLACED: u32 = u32::MAX;
        let (mut order, mut ends) = (Vec::with_capacity(self.states()), Vec::new());
        // For a state on `open`, the least depth there that it is known to reach, counted from 1.
        let mut low = vec![UNSEEN; self.states()];
        let (mut open, mut path) = (Vec::new(), Vec::new());
        for root in 0..self.states() {
            let mut entering = (low[root] == UNSEEN).then_some(root);
            loop {
                if let Some(state) = entering.take() {
                    watch.check()?;
                    open.push(state as u32);
                    low[state] = open.len() as u32;
                    path.push((state, open.len(), self.steps.row(state)));
                }
                let Some((state, depth, links)) = path.last_mut() else { break };
                while let [(next, _), rest @ ..] = *links {
                    if low[*next as usize] == UNSEEN {
                        entering = Some(*next as usize);
                        break;
                    }
                    low[*state] = low[*state].min(low[*next as usize]);
                    *links = rest;
                }
                if entering.is_none() {
                    if low[*state] as usize == *depth {
                        order.extend(open.drain(*depth - 1..).inspect(|&member| low[member as usize] = PLACED));
                        ends.push(order.len() as u32);
                    }
                    path.pop();
                }
            }
        }
        Ok((order, ends))
    }
}

fn add_scaled<const N: usize>(sum: &mut [f64; N], lanes: [f64; N], factor: f64) {
    sum.iter_mut().zip(lanes).for_each(|(sum, lane)| *sum += lane * factor);
}

/// The sparse factors of one component's steps S, as I - S = (pivots - lower)(I - upper). Each pivot is a sum of
/// chances, never a difference, so that a rare way out keeps its precision and a closed cycle gives exactly 0.
#[derive(Debug, Default)]
struct Factors {
    budget: usize,
    /// Each state's place among the members. A state downstream has none yet.
    place: Vec<u32>,
    lower: Rows,
    upper: Rows,
    pivots: Vec<f64>,
    /// The steps that leave the component.
    exits: Rows,
    /// What each row of `upper` lacks to sum to 1.
    leaks: Vec<f64>,
    row: OpenRow,
}

/// The row being eliminated: dense values, with lists of the columns in use on each side of the diagonal.
#[derive(Debug, Default)]
struct OpenRow {
    diagonal: u32,
    values: Vec<f64>,
    earlier: BinaryHeap<Reverse<u32>>,
    later: Vec<u32>,
}

impl OpenRow {
    fn add(&mut self, column: u32, chance: f64) {
        let value = &mut self.values[column as usize];
        if *value == 0.0 {
            if chance == 0.0 || column == self.diagonal {
                return;
            } else if column < self.diagonal {
                self.earlier.push(Reverse(column));
            } else {
                self.later.push(column);
            }
        }
        *value += chance;
    }
}

impl Factors {
    fn eliminate(&mut self, chain: &Chain, members: &[u32], watch: &Watch) -> Result<(), Unsolved> {
        // Storing an entry costs about as much as this many multiplications, and the charge bounds the memory.
        const ENTRY_COST: usize = 8;
        let Self { budget, place, lower, upper, pivots, exits, leaks, row } = self;
        [&mut *lower, &mut *upper, &mut *exits].into_iter().for_each(Rows::clear);
        pivots.clear();
        leaks.clear();
        row.values.resize(members.len(), 0.0);
        for (index, &state) in members.iter().enumerate() {
            place[state as usize] = index as u32;
        }
        for (index, &state) in members.iter().enumerate() {
            row.diagonal = index as u32;
            let (mut leak, mut work) = (0.0, 0);
            for &(next, chance) in chain.steps.row(state as usize) {
                if place[next as usize] == NOWHERE {
                    exits.links.push((next, chance));
                    leak += chance;
                } else {
                    row.add(place[next as usize], chance);
                }
            }
            while let Some(Reverse(column)) = row.earlier.pop() {
                let chance = std::mem::take(&mut row.values[column as usize]);
                lower.links.push((column, chance));
                leak += chance * leaks[column as usize];
                let onward = upper.row(column as usize);
                onward.iter().for_each(|&(next, share)| row.add(next, chance * share));
                work += onward.len() + ENTRY_COST;
            }
            work += row.later.len() * ENTRY_COST;
            let pivot = leak + row.later.iter().map(|&column| row.values[column as usize]).sum::<f64>();
            let trapped = pivot < NO_WAY_OUT;
            for column in row.later.drain(..) {
                let chance = std::mem::take(&mut row.values[column as usize]);
                if !trapped {
                    upper.links.push((column, chance / pivot));
                }
            }
            leaks.push(if trapped { 1.0 } else { leak / pivot });
            pivots.push(pivot);
            [&mut *lower, &mut *upper, &mut *exits].into_iter().for_each(Rows::close_row);
            *budget = budget.checked_sub(work).ok_or(Unsolved::TooLarge)?;
            watch.check()?;
        }
        Ok(())
    }

    /// Turns the mass that enters each member into its mean number of visits.
    fn count_visits<const N: usize>(&self, members: &[u32], flow: &mut Flow<N>) {
        let spread = |mass: &mut [[f64; N]], from: u32, links: &[Link]| {
            let lanes = mass[from as usize];
            for &(column, share) in links {
                add_scaled(&mut mass[members[column as usize] as usize], lanes, share);
            }
        };
        for (index, &state) in members.iter().enumerate() {
            spread(&mut flow.mass, state, self.upper.row(index));
        }
        for (index, &state) in members.iter().enumerate().rev() {
            let lanes = std::mem::replace(&mut flow.mass[state as usize], [0.0; N]);
            if self.pivots[index] < NO_WAY_OUT {
                add_scaled(&mut flow.trapped, lanes, 1.0);
            } else {
                add_scaled(&mut flow.mass[state as usize], lanes, 1.0 / self.pivots[index]);
                spread(&mut flow.mass, state, self.lower.row(index));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A gambler with 0 to `top` coins, who wins each bet with `chance` and stops at either end.
    fn gambler(top: u32, chance: f64, rank: impl Fn(u32) -> u32) -> Chain {
        let mut chain = Chain::default();
        for coins in 0..=top {
            let bets = (1..top).contains(&coins).then(|| [(coins - 1, 1.0 - chance), (coins + 1, chance)]);
            chain.add(bets.into_iter().flatten(), 1.0, rank(coins));
        }
        chain
    }

    #[test]
    fn a_fair_gambler_matches_the_closed_form_in_any_order_of_elimination() {
        for stride in [0, 1, 4, 10] {
            let flow = gambler(10, 0.5, |coins| coins * stride % 11).flow([3, 5], 9999, &Watch::default()).unwrap();
            for (got, want) in [flow.mass[10], flow.reward].concat().into_iter().zip([0.3, 0.5, 21.0, 25.0]) {
                assert!((got - want).abs() < 1e-12, "{got} is not {want}");
            }
        }
    }

    #[test]
    fn a_very_rare_ending_keeps_its_precision() {
        let flow = gambler(50, 0.1, |coins| coins).flow([1], 9999, &Watch::default()).unwrap();
        assert!((flow.mass[50][0] * (9f64.powi(50) - 1.0) / 8.0 - 1.0).abs() < 1e-12);
    }

    #[test]
    fn a_closed_cycle_traps_its_mass() {
        let mut chain = Chain::default();
        for links in [&[(0, 0.2), (1, 0.2), (3, 0.6)][..], &[(2, 1.0)], &[(1, 0.3), (2, 0.7)], &[]] {
            chain.add(links.iter().copied(), 0.0, 0);
        }
        let flow = chain.flow([0], 9999, &Watch::default()).unwrap();
        assert!((flow.trapped[0] - 0.25).abs() < 1e-15 && (flow.mass[3][0] - 0.75).abs() < 1e-15);
    }

    #[test]
    fn work_past_the_budget_is_refused() {
        assert_eq!(gambler(50, 0.5, |_| 0).flow([1], 10, &Watch::default()).unwrap_err(), Unsolved::TooLarge);
    }
}
