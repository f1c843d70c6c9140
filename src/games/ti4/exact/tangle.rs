//! Cycles that a sweep would drain too slowly, or never: positions with the same units and cards, solved as one
//! absorbing chain. A cycle with no way out is a stalemate.

use foldhash::fast::FixedState;
use indexmap::IndexSet;

use super::chain::{Chain, Edge, Node, Target};
use super::halt::Halt;
use crate::games::BySide;
use crate::odds::chain::{self as absorbing, Link, Unsolved};

/// In multiplications.
const BUDGET: usize = 200_000_000;

pub struct Tangle {
    /// The starting nodes come first.
    pub nodes: IndexSet<Node, FixedState>,
    /// For each node, the steps to others, and the edges that leave the tangle.
    steps: Vec<(Vec<Link>, Vec<Edge>)>,
}

impl Tangle {
    pub fn around(chain: &mut Chain, starts: impl Iterator<Item = Node>) -> Result<Self, Halt> {
        let mut tangle = Self { nodes: starts.collect(), steps: Vec::new() };
        let levels = |chain: &Chain, node: &Node| {
            BySide::from_fn(|side| chain.sides[side].ranks[node.cell[side] as usize].level)
        };
        while let Some(&node) = tangle.nodes.get_index(tangle.steps.len()) {
            let (mut edges, mut links) = (Vec::new(), Vec::new());
            chain.exits(node, &mut edges)?;
            edges.retain(|edge| {
                let within = edge.node().filter(|next| levels(chain, next) == levels(chain, &node));
                links.extend(within.map(|next| (tangle.nodes.insert_full(next).0 as u32, edge.chance)));
                within.is_none()
            });
            tangle.steps.push((links, edges));
            chain.check()?;
        }
        Ok(tangle)
    }

    /// The edges by which the nodes' masses leave, each with the mass that takes it in place of its chance.
    pub fn drain(self, chain: &mut Chain, masses: &[f64]) -> Result<Vec<Edge>, Halt> {
        // The states are the nodes, one that deals the masses out to them, and a final one for each edge.
        let (mut system, mut exits) = (absorbing::Chain::default(), Vec::new());
        let dealer = self.nodes.len() as u32;
        for (links, edges) in self.steps {
            let first = dealer + 1 + exits.len() as u32;
            system.add(links.into_iter().chain((first..).zip(edges.iter().map(|edge| edge.chance))), 0.0, 0);
            exits.extend(edges);
        }
        let whole: f64 = masses.iter().sum();
        system.add((0..).zip(masses.iter().map(|mass| mass / whole)), 0.0, 0);
        exits.iter().for_each(|_| system.add([], 0.0, 0));
        chain.work += 40 * system.states() as u64 + u64::from(dealer).pow(2);
        let flow = system.flow([dealer], BUDGET, chain.watch).map_err(|unsolved| match unsolved {
            Unsolved::TooLarge => Halt::TooLarge,
            Unsolved::Cancelled(_) => Halt::Cancelled,
        })?;
        exits.iter_mut().zip(&flow.mass[dealer as usize + 1..]).for_each(|(edge, [share])| edge.chance = whole * share);
        let [trapped] = flow.trapped;
        let stalemate =
            Edge { target: Target::End(chain.schedule.stalemate()), cell: self.nodes[0].cell, chance: whole * trapped };
        exits.extend((trapped > 0.0).then_some(stalemate));
        Ok(exits)
    }
}
