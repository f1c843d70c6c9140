//! Cycles that a sweep would drain too slowly, or never: positions with the same units and cards, solved as one
//! linear system. A cycle with no way out is a stalemate.

use foldhash::fast::FixedState;
use indexmap::IndexSet;

use super::chain::{Chain, Edge, Halt, Node, Target};
use crate::games::{BySide, Side};

pub struct Tangle {
    /// The starting nodes come first.
    pub nodes: IndexSet<Node, FixedState>,
    /// For each node, the chance of moving to each other.
    inner: Vec<Vec<(usize, f64)>>,
    outer: Vec<Vec<Edge>>,
}

impl Tangle {
    pub fn around(chain: &mut Chain, starts: impl Iterator<Item = Node>) -> Result<Self, Halt> {
        let mut tangle = Self { nodes: starts.collect(), inner: Vec::new(), outer: Vec::new() };
        let levels = |chain: &Chain, node: &Node| {
            BySide::from_fn(|side: Side| chain.sides[side].ranks[node.cell[side] as usize].level)
        };
        while let Some(&node) = tangle.nodes.get_index(tangle.inner.len()) {
            let (mut edges, mut inner) = (Vec::new(), Vec::new());
            chain.exits(node, &mut edges)?;
            edges.retain(|edge| {
                let within = edge.node().filter(|next| levels(chain, next) == levels(chain, &node));
                inner.extend(within.map(|next| (tangle.nodes.insert_full(next).0, edge.chance)));
                within.is_none()
            });
            tangle.inner.push(inner);
            tangle.outer.push(edges);
            chain.check()?;
        }
        Ok(tangle)
    }

    /// Where the nodes' masses leave: edges, each with the mass that passes its source.
    ///
    /// Nodes are eliminated one by one with sums alone (the method of Grassmann, Taksar and Heyman), so that a tiny
    /// chance of getting out keeps its precision, and a chance of none is exactly 0.
    pub fn drain(self, chain: &mut Chain, mut masses: Vec<f64>) -> Result<Vec<(Edge, f64)>, Halt> {
        let size = self.nodes.len();
        chain.work += 8 * (size * size) as u64;
        chain.check()?;
        let mut moves = vec![vec![0.0; size]; size];
        moves
            .iter_mut()
            .zip(&self.inner)
            .for_each(|(moves, inner)| inner.iter().for_each(|&(to, chance)| moves[to] += chance));
        let mut leaks: Vec<f64> = self.outer.iter().map(|edges| edges.iter().map(|edge| edge.chance).sum()).collect();
        let (mut leaving, mut trapped) = (vec![0.0; size], vec![false; size]);
        for last in (0..size).rev() {
            let (earlier, [own, ..]) = moves.split_at_mut(last) else { break };
            leaving[last] = leaks[last] + own[..last].iter().sum::<f64>();
            if leaving[last] == 0.0 {
                own.fill(0.0);
                (trapped[last], leaks[last], leaving[last]) = (true, 1.0, 1.0);
            }
            for (node, moves) in earlier.iter_mut().enumerate().filter(|(_, moves)| moves[last] > 0.0) {
                let share = moves[last] / leaving[last];
                moves[..last].iter_mut().zip(&*own).for_each(|(chance, onward)| *chance += share * onward);
                leaks[node] += share * leaks[last];
                chain.work += last as u64 / 2;
            }
            let share = masses[last] / leaving[last];
            masses[..last].iter_mut().zip(&*own).for_each(|(mass, onward)| *mass += share * onward);
            chain.check()?;
        }
        let mut visits = masses;
        for node in 0..size {
            visits[node] =
                (visits[node] + (0..node).map(|from| visits[from] * moves[from][node]).sum::<f64>()) / leaving[node];
        }
        let mut flows = Vec::new();
        for (node, edges) in self.outer.into_iter().enumerate() {
            let stalemate =
                Edge { target: Target::End(chain.schedule.stalemate()), cell: self.nodes[node].cell, chance: 1.0 };
            flows.extend(edges.into_iter().chain(trapped[node].then_some(stalemate)).map(|edge| (edge, visits[node])));
        }
        Ok(flows)
    }
}
