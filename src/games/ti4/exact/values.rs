//! The backward pass: what each position is worth to one side, which takes the best of any choices open to it.
//!
//! Positions are valued on demand, depth first. Those that lead back to one another are found as in Tarjan's method,
//! and valued again until they stand still.

use super::chain::{Cell, Chain, Edge, Node, Target};
use super::halt::Halt;
use super::options::Options;
use super::side::{Span, StateId};
use super::table::Table;
use super::takes::{JOINT, Receiving};
use super::volley::Product;
use crate::games::ti4::rules::{Ending, Fight, Force, Freedom, Stage};
use crate::games::{BySide, Side};
use crate::odds::Fork;

const STILL: f64 = 1e-12;
/// Pairs of batches less likely than this are passed over.
const FLOOR: f64 = 1e-17;
/// Keeps the recursion within a worker thread's stack.
const DEEPEST: usize = 600;

/// Memory is charged as work, so that the budget keeps the tables to about 400 MB.
const WORK_PER_ENTRY: u64 = 24;

const UNKNOWN: u32 = 0;
const FINAL: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
struct Slot {
    worth: f64,
    /// [`UNKNOWN`], [`FINAL`], or the place in `open` from 1.
    mark: u32,
    /// Whether `worth` is at least a guess.
    guessed: bool,
}

pub type Payoff<'r> = Box<dyn FnMut(Ending, BySide<&Force>) -> Result<f64, Halt> + Send + Sync + 'r>;

/// The end of one path through a step, with the answers that lead there.
pub struct Leaf {
    pub edge: Edge,
    pub path: Vec<Fork>,
}

pub struct Values<'r> {
    pub chain: Chain<'r>,
    side: Side,
    payoff: Payoff<'r>,
    /// By stage. The rows are the opponent's states.
    slots: Vec<Table<Slot>>,
    /// If only some nodes matter: those, by stage. Any other is worth nothing.
    relevant: Option<Vec<Table<bool>>>,
    options: Options,
    /// If only the win in space counts: for each of the side's states, the one that stands for it at a round's dice.
    stand_ins: Option<Vec<Option<StateId>>>,
    /// The best of each list of options, by list and the opponent's state.
    best: Table<Option<f64>>,
    /// The nodes being valued, and those that wait on them.
    open: Vec<Node>,
    /// The lowest place in `open` on which the node in hand depends.
    lowest: u32,
    change: f64,
    depth: usize,
}

impl<'r> Values<'r> {
    pub fn new(chain: Chain<'r>, side: Side, payoff: Payoff<'r>) -> Self {
        let (slots, (options, best, open)) = (vec![Table::default(); chain.schedule.stages.len()], Default::default());
        Self {
            chain,
            side,
            payoff,
            slots,
            relevant: None,
            stand_ins: None,
            options,
            best,
            open,
            lowest: FINAL,
            change: 0.0,
            depth: 0,
        }
    }

    /// Leaves out every node but these, which a sweep has found to be all that are likely enough to matter.
    pub fn confine(&mut self, nodes: impl Iterator<Item = Node>) {
        let mut relevant = vec![Table::default(); self.slots.len()];
        nodes.for_each(|Node { stage, cell }| *relevant[stage].at(cell[self.side.other()], cell[self.side]) = true);
        self.relevant = Some(relevant);
    }

    /// For a side that chooses its casualties and cares only to win in space: values like fleets once.
    pub fn merge_like_ships(&mut self) {
        self.stand_ins = Some(Vec::new());
    }

    fn stand_in(&mut self, state: StateId) -> StateId {
        let Some(stand_ins) = &mut self.stand_ins else { return state };
        let states = &mut self.chain.sides[self.side];
        stand_ins.resize(states.len(), None);
        *stand_ins[state as usize].get_or_insert_with(|| {
            let merged = self.chain.rules.with_like_ships_merged(self.side, states.force(state));
            merged.map_or(state, |merged| states.number(&merged))
        })
    }

    /// The worth of a node that has been valued.
    pub fn known(&self, node: Node) -> Option<f64> {
        let slot = self.slot(node);
        (slot.mark == FINAL).then_some(slot.worth)
    }

    #[inline]
    fn slot(&self, Node { stage, cell }: Node) -> Slot {
        self.slots[stage].get(cell[self.side.other()], cell[self.side])
    }

    fn slot_mut(&mut self, Node { stage, cell }: Node) -> &mut Slot {
        self.slots[stage].at(cell[self.side.other()], cell[self.side])
    }

    pub fn of_start(&mut self, forces: BySide<&Force>) -> Result<f64, Halt> {
        let cell = self.chain.number(forces);
        self.of(Node { stage: 0, cell })
    }

    pub fn of_edge(&mut self, edge: &Edge) -> Result<f64, Halt> {
        match edge.target {
            Target::End(ending) => (self.payoff)(ending, self.chain.forces(edge.cell)),
            Target::Stage(stage) => self.of(Node { stage: stage.into(), cell: edge.cell }),
        }
    }

    #[inline]
    pub fn of(&mut self, node: Node) -> Result<f64, Halt> {
        let slot = self.slot(node);
        if slot.mark == FINAL { Ok(slot.worth) } else { self.work_out(node, slot) }
    }

    fn endless(&mut self, cell: Cell) -> Result<f64, Halt> {
        (self.payoff)(self.chain.schedule.stalemate(), self.chain.forces(cell))
    }

    fn work_out(&mut self, node: Node, slot: Slot) -> Result<f64, Halt> {
        if slot.mark != UNKNOWN {
            self.lowest = self.lowest.min(slot.mark);
            if !slot.guessed {
                // A cycle with no way out will keep this first guess.
                *self.slot_mut(node) = Slot { worth: self.endless(node.cell)?, guessed: true, ..slot };
            }
            return Ok(self.slot(node).worth);
        }
        if self
            .relevant
            .as_ref()
            .is_some_and(|relevant| !relevant[node.stage].get(node.cell[self.side.other()], node.cell[self.side]))
        {
            return Ok(0.0);
        }
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(Halt::TooLarge);
        }
        self.open.push(node);
        let (place, outer_lowest, outer_change) = (self.open.len(), self.lowest, self.change);
        self.slot_mut(node).mark = place as u32;
        let worth = loop {
            (self.lowest, self.change) = (FINAL, 0.0);
            let worth = self.evaluate(node)?;
            let slot = self.slot_mut(node);
            let change = if slot.guessed { (worth - slot.worth).abs() } else { f64::MAX };
            (slot.worth, slot.guessed) = (worth, true);
            self.change = self.change.max(change);
            if (self.lowest as usize) < place {
                (self.lowest, self.change) = (self.lowest.min(outer_lowest), self.change.max(outer_change));
                break worth;
            }
            let done = self.lowest == FINAL || self.change < STILL;
            while self.open.len() + usize::from(done) > place
                && let Some(waiting) = self.open.pop()
            {
                self.slot_mut(waiting).mark = if done { FINAL } else { UNKNOWN };
            }
            if done {
                (self.lowest, self.change) = (outer_lowest, outer_change);
                break worth;
            }
        };
        self.depth -= 1;
        Ok(worth)
    }

    fn evaluate(&mut self, node: Node) -> Result<f64, Halt> {
        self.chain.work += 60;
        if node.stage == self.chain.schedule.dice() {
            let mut like = node;
            like.cell[self.side] = self.stand_in(node.cell[self.side]);
            if like != node {
                return self.of(like);
            }
        }
        if let Stage::Volley(_) = self.chain.schedule.stages[node.stage] {
            return self.of_volley(node);
        }
        if let Some(edge) = self.chain.sure_step(node) {
            return self.of_edge(&edge);
        }
        let leaves = self.leaves(node.cell, self.chain.stepping(node.stage))?;
        self.of_tree(&leaves, 0)
    }

    /// Every way through a step that both sides take together.
    pub fn leaves(&mut self, cell: Cell, step: impl FnMut(&mut Fight) -> Target) -> Result<Vec<Leaf>, Halt> {
        let mut leaves = Vec::new();
        self.chain.explore(cell, step, |edge, dice| leaves.push(Leaf { edge, path: dice.path().collect() }))?;
        Ok(leaves)
    }

    /// The mean over dice and the best over choices, for leaves whose paths agree up to `depth`.
    pub fn of_tree(&mut self, leaves: &[Leaf], depth: usize) -> Result<f64, Halt> {
        let Some(fork) = leaves[0].path.get(depth) else { return self.of_edge(&leaves[0].edge) };
        let mut worth = if fork.chance.is_some() { 0.0 } else { f64::MIN };
        for branch in leaves.chunk_by(|a, b| a.path[depth].answer == b.path[depth].answer) {
            let next = self.of_tree(branch, depth + 1)?;
            worth = branch[0].path[depth].chance.map_or(worth.max(next), |chance| worth + chance * next);
        }
        Ok(worth)
    }

    fn of_volley(&mut self, node: Node) -> Result<f64, Halt> {
        let (mut products, mut edges) = (Vec::new(), Vec::new());
        self.chain.products(node, FLOOR, &mut products, &mut edges);
        // The search may go a long way down before any volley is finished.
        self.chain.check()?;
        let (mut worth, mut stay) = (0.0, 0.0);
        for edge in edges {
            worth += edge.chance * self.of_edge(&edge)?;
        }
        for product in products {
            let (part, stays) = self.of_product(node, &product)?;
            (worth, stay) = (worth + part, stay + stays);
        }
        let slots = self.slots.iter_mut().map(|slots| &mut slots.allocated).chain([&mut self.best.allocated]);
        self.chain.work +=
            std::mem::take(&mut self.options.work) + WORK_PER_ENTRY * slots.map(std::mem::take).sum::<u64>();
        self.chain.check()?;
        if stay > 1.0 - 1e-12 { self.endless(node.cell) } else { Ok(worth / (1.0 - stay)) }
    }

    /// Whether a cell that arrives at `stage` comes back to the volley at `node` as it is.
    fn comes_back(&mut self, node: Node, stage: usize) -> bool {
        let mut at = Node { stage, ..node };
        while !matches!(self.chain.schedule.stages[at.stage], Stage::Volley(_)) {
            match self.chain.sure_step(at).and_then(|edge| edge.node()) {
                Some(next) if next.cell == node.cell => at = next,
                _ => return false,
            }
        }
        at == node
    }

    /// The worth of a product's outcomes, apart from those that come straight back, and the chance of those.
    fn of_product(&mut self, node: Node, product: &Product) -> Result<(f64, f64), Halt> {
        let (side, foe, stage) = (self.side, self.side.other(), product.arrival);
        let loops = product.cell == node.cell && self.comes_back(node, stage);
        let dealt: Vec<_> = self.chain.sides[side]
            .weighted(product.rolls[side])
            .map(|(batch, chance)| (batch, chance, self.chain.taken(product, foe, batch)))
            .collect();
        let lists = self.lists(node.stage, product)?;
        // For each batch taken: its chance, its list of options, and the state to which it leads if there is but one.
        let ways = |(batch, chance): (u32, f64)| {
            let list = lists.get(batch as usize).and_then(|&list| Some((list, self.options.list(list)?)));
            let only =
                list.filter(|(_, states)| states.len == 1).map(|(_, states)| self.options.state(states.start as usize));
            (batch, chance, list, only.unwrap_or_else(|| self.chain.taken(product, side, batch)))
        };
        let taken: Vec<_> = self.chain.sides[foe].weighted(product.rolls[foe]).map(ways).collect();
        self.chain.work += 3 * (dealt.len() * taken.len()) as u64;
        let (mut worth, mut stay) = (0.0, 0.0);
        for (dealt, dealt_chance, foe_state) in dealt {
            let known = self.best.row(foe_state);
            let known = |sum, &(_, chance, list, _): &(u32, f64, Option<(u32, Span)>, u32)| {
                Some(sum + chance * (*known.get(list?.0 as usize)?)?)
            };
            if foe_state != node.cell[foe]
                && let Some(sum) = taken.iter().try_fold(0.0, known)
            {
                worth += dealt_chance * sum;
                continue;
            }
            for &(taken, taken_chance, list, only) in &taken {
                let chance = taken_chance * dealt_chance;
                let cell = BySide::seen_by(side, only, foe_state);
                match list {
                    _ if loops && cell == node.cell => stay += chance,
                    Some((list, states)) if foe_state != JOINT => {
                        worth += chance * self.best_of(list, states, Node { stage, cell })?
                    }
                    _ if chance < FLOOR => {}
                    _ if !cell.0.contains(&JOINT) => worth += chance * self.of(Node { stage, cell })?,
                    _ => {
                        let batches = BySide::seen_by(side, dealt, taken);
                        let leaves = self.leaves(product.cell, self.chain.taking(node.stage, product, batches))?;
                        worth += chance * self.of_tree(&leaves, 0)?;
                    }
                }
            }
        }
        Ok((worth, stay))
    }

    /// The lists of options by batch, if the side chooses its casualties.
    fn lists(&mut self, stage: usize, product: &Product) -> Result<Vec<u32>, Halt> {
        if self.chain.rules.free != Some((self.side, Freedom::Casualties)) {
            return Ok(Vec::new());
        }
        let (side, allowance) = (self.side, self.chain.allowance_of(self.side));
        let (own, foes) = self.chain.facing(side);
        let at = Receiving {
            stage,
            state: product.cell[side],
            foe: foes.as_foe(product.cell[side.other()]),
            settles: product.settles,
        };
        Ok(self.options.lists(own, foes, at, product.rolls[side.other()].end, allowance)?.to_vec())
    }

    /// The best of the side's `states`, at the stage of `node` and against its opponent.
    #[inline]
    fn best_of(&mut self, list: u32, states: Span, mut node: Node) -> Result<f64, Halt> {
        let foe = node.cell[self.side.other()];
        if let Some(best) = self.best.get(foe, list) {
            return Ok(best);
        }
        let (outer_lowest, mut best) = (std::mem::replace(&mut self.lowest, FINAL), f64::MIN);
        let (row, mut places) = (self.slots[node.stage].row(foe), states.range());
        while let Some(slot) = row.get(self.options.state(places.start) as usize).filter(|slot| slot.mark == FINAL) {
            best = if slot.worth > best { slot.worth } else { best };
            places.start += 1;
            if places.is_empty() {
                break;
            }
        }
        for place in places {
            node.cell[self.side] = self.options.state(place);
            best = best.max(self.of(node)?);
        }
        if self.lowest == FINAL {
            *self.best.at(foe, list) = Some(best);
        }
        self.lowest = self.lowest.min(outer_lowest);
        self.chain.work += 3 * u64::from(states.len);
        Ok(best)
    }
}
