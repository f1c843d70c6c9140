//! The backward pass: what each position is worth, given what the endings are worth.

use super::chain::{Cell, Chain, Edge, Halt, Node, Target};
use super::sweep::Sweep;
use super::table::Table;
use crate::games::ti4::rules::{Ending, Forces, Outlook, Rules, Schedule};
use crate::games::ti4::{Outcome, Theatre};
use crate::games::{BySide, Side};
use crate::odds::Watch;

const SETTLED: f64 = 1e-14;

/// The worth of the nodes that a sweep visited, to each side. Any other node is too unlikely to matter.
pub struct Values {
    /// By stage: a node's place in `worth`, plus 1.
    places: Vec<Table<u32>>,
    worth: Vec<BySide<f64>>,
}

/// A node's edges: what those that leave its block are worth, and those that stay in it.
struct Equation {
    settled: BySide<f64>,
    inner: Vec<(usize, f64)>,
}

impl Values {
    pub fn get(&self, node: Node) -> Option<BySide<f64>> {
        self.place(node).map(|place| self.worth[place])
    }

    #[inline]
    fn place(&self, Node { stage, cell }: Node) -> Option<usize> {
        (self.places[stage].get(cell[Side::Attacker], cell[Side::Defender]) as usize).checked_sub(1)
    }

    /// A position from which the combat never ends is worth nothing.
    pub fn new(
        chain: &mut Chain,
        mut nodes: Vec<Node>,
        payoff: impl Fn(&Chain, Ending, Cell) -> BySide<f64>,
    ) -> Result<Self, Halt> {
        let ring = chain.schedule.ring;
        let rank = |node: &Node, side: Side| chain.sides[side].ranks[node.cell[side] as usize];
        // Rounds come before the opening, and weak positions before strong ones.
        let block = |node: &Node| (ring.saturating_sub(node.stage), Side::BOTH.map(|side| rank(node, side).level));
        nodes.sort_by_cached_key(|node| {
            (block(node), Side::BOTH.map(|side| rank(node, side).freshness), node.cell, usize::MAX - node.stage)
        });
        nodes.dedup();
        let sizes: Vec<usize> = nodes.chunk_by(|a, b| block(a) == block(b)).map(<[Node]>::len).collect();
        let mut values = Self {
            places: vec![Table::default(); chain.schedule.stages.len()],
            worth: vec![BySide::default(); nodes.len()],
        };
        for (place, node) in (1..).zip(&nodes) {
            *values.places[node.stage].at(node.cell[Side::Attacker], node.cell[Side::Defender]) = place;
        }
        let mut edges: Vec<Edge> = Vec::new();
        loop {
            // Gaining units leads to a block that has not been valued yet, and so to another pass.
            let (mut start, mut looks_ahead, mut change) = (0, false, 0.0f64);
            for &size in &sizes {
                let span = start..start + size;
                let mut equations = Vec::with_capacity(size);
                for &node in &nodes[span.clone()] {
                    edges.clear();
                    chain.exits(node, SETTLED / 100.0, &mut edges)?;
                    let mut equation = Equation { settled: BySide::default(), inner: Vec::new() };
                    for edge in &edges {
                        let place = edge.node().and_then(|next| values.place(next));
                        match (edge.target, place) {
                            (Target::End(ending), _) => {
                                add(&mut equation.settled, payoff(chain, ending, edge.cell), edge.chance)
                            }
                            (_, Some(place)) if span.contains(&place) => equation.inner.push((place, edge.chance)),
                            (_, Some(place)) => add(&mut equation.settled, values.worth[place], edge.chance),
                            (_, None) => {}
                        }
                        looks_ahead |= place.is_some_and(|place| place >= span.end);
                    }
                    equations.push(equation);
                }
                change = change.max(values.solve_block(chain, start, &equations)?);
                start = span.end;
            }
            if !looks_ahead || change < 1e3 * SETTLED {
                return Ok(values);
            }
        }
    }

    /// Iterates until the block's values stand still. Returns how far the first pass moved them.
    fn solve_block(&mut self, chain: &mut Chain, start: usize, equations: &[Equation]) -> Result<f64, Halt> {
        let mut first_change = None;
        loop {
            let mut change = 0.0f64;
            for (place, equation) in (start..).zip(equations) {
                let mut worth = equation.settled;
                equation.inner.iter().for_each(|&(next, chance)| add(&mut worth, self.worth[next], chance));
                change = Side::BOTH
                    .into_iter()
                    .fold(change, |change, side| change.max((worth[side] - self.worth[place][side]).abs()));
                self.worth[place] = worth;
                chain.work += 4 + 2 * equation.inner.len() as u64;
            }
            chain.check()?;
            let first_change = *first_change.get_or_insert(change);
            if change < SETTLED {
                return Ok(first_change);
            }
        }
    }
}

#[inline]
fn add(sum: &mut BySide<f64>, worth: BySide<f64>, chance: f64) {
    Side::BOTH.into_iter().for_each(|side| sum[side] += worth[side] * chance);
}

/// Each side's chance to win the space combat from any position of it, if nobody retreats.
pub struct WinChances<'r> {
    chain: Chain<'r>,
    values: Values,
}

impl<'r> WinChances<'r> {
    /// `rules` must be [`Rules::fought_out`], and `schedule` that of [`Theatre::Space`].
    pub fn new(rules: &'r Rules, schedule: &'r Schedule, watch: &'r Watch) -> Result<Self, Halt> {
        debug_assert_eq!(schedule.theatre, Theatre::Space);
        let mut sweep = Sweep::new(Chain::new(rules, schedule, None, watch), 1e-16);
        sweep.visited = Some(Vec::new());
        sweep.add(0, BySide::from_fn(|side| &rules.start[side]), 1.0);
        sweep.run()?;
        let Sweep { mut chain, visited, .. } = sweep;
        let wins =
            |_: &Chain, ending: Ending, _| BySide::from_fn(|side| f64::from(ending.outcome == Outcome::win(side)));
        let values = Values::new(&mut chain, visited.unwrap_or_default(), wins)?;
        Ok(Self { chain, values })
    }
}

impl Outlook for WinChances<'_> {
    fn win_chance(&self, side: Side, forces: &Forces, before_barrage: bool) -> Option<f64> {
        let forces = self.chain.rules.as_if_fought_out(forces);
        let [attacker, defender] = Side::BOTH.map(|side| self.chain.sides[side].find(&forces[side]));
        let stage = if before_barrage { self.chain.schedule.barrage? } else { self.chain.schedule.dice() };
        self.values.get(Node { stage, cell: BySide([attacker?, defender?]) }).map(|worth| worth[side])
    }
}
