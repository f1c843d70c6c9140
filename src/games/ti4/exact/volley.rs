//! A volley's exits. Given how the two rolls look to cards, each side's batch is independent of the other's, so the
//! exits are a few products of two short lists, and single edges only where the sides must be taken together.

use super::chain::{Cell, Chain, Edge, Halt, Node, Target};
use super::rolls::Weights;
use super::takes::{JOINT, Takes, take_hits};
use crate::games::ti4::rules::Fight;
use crate::games::{BySide, Side};

/// Every batch of one side against every batch of the other.
#[derive(Clone, Copy, Debug)]
pub struct Product {
    /// The states as the hits arrive.
    pub cell: Cell,
    pub rolls: BySide<Weights>,
    pub takes: BySide<Takes>,
    /// Nothing answers the losses, so `takes` runs through the aftermath.
    pub settles: bool,
    pub arrival: usize,
}

impl Product {
    pub fn is_clean(&self) -> bool {
        Side::BOTH.into_iter().all(|side| self.takes[side].clean >= self.rolls[side.other()].end)
    }
}

impl Chain<'_> {
    /// Appends a volley's products, and the edges by which its dice are thrown away.
    pub fn products(
        &mut self,
        Node { stage, cell }: Node,
        floor: f64,
        products: &mut Vec<Product>,
        edges: &mut Vec<Edge>,
    ) {
        let cases = self.each(|side, own, foes| own.roll(stage, cell[side], foes, cell[side.other()]));
        for attacker in cases[Side::Attacker].range() {
            for defender in cases[Side::Defender].range() {
                let cases =
                    BySide([self.sides[Side::Attacker].cases[attacker], self.sides[Side::Defender].cases[defender]]);
                let (mut cell, chance) =
                    (cases.map(|case| case.state), cases[Side::Attacker].chance * cases[Side::Defender].chance);
                if chance < floor {
                    continue;
                }
                let mut changes = Some(BySide::default());
                if self.reads_rolls(cell) {
                    let volley = self.sides[Side::Attacker].volley(stage);
                    (changes, cell) =
                        self.run_jointly(cell, |fight| fight.read_rolls(volley, cases.map(|case| case.notes)));
                }
                let Some(changes) = changes else {
                    edges.push(Edge { target: Target::Stage(stage as u8), cell, chance });
                    continue;
                };
                let rolls = BySide::from_fn(|side| self.sides[side].changed(stage, cases[side].weights, changes[side]));
                let takes = self.each(|side, own, foes| {
                    own.takes(stage, cell[side], foes, cell[side.other()], rolls[side.other()].end)
                });
                let [attackers, defenders] = &self.sides.0;
                let settles = attackers.settles_at_once(cell[Side::Attacker], defenders, cell[Side::Defender]);
                products.push(Product {
                    cell,
                    rolls,
                    takes,
                    settles,
                    arrival: self.schedule.after(stage + usize::from(settles)),
                });
            }
        }
    }

    pub fn reads_rolls(&self, cell: Cell) -> bool {
        Side::BOTH.into_iter().any(|side| self.sides[side].aura(cell[side]).reads_rolls != 0)
    }

    /// The state in which the opponent's batch of that number leaves `side`, or [`JOINT`].
    #[inline]
    pub fn taken(&self, product: &Product, side: Side, batch: u32) -> u32 {
        self.sides[side].taken[(product.takes[side].states.start + batch) as usize]
    }

    /// Each pair of batches by number, with the states that they lead to and their chance.
    fn pairs(&self, product: &Product) -> impl Iterator<Item = (BySide<u32>, Cell, f64)> {
        let rolls = |side: Side| self.sides[side].weighted(product.rolls[side]);
        rolls(Side::Defender).flat_map(move |(by_defender, defender_chance)| {
            rolls(Side::Attacker).map(move |(by_attacker, attacker_chance)| {
                let after = [
                    self.taken(product, Side::Attacker, by_defender),
                    self.taken(product, Side::Defender, by_attacker),
                ];
                (BySide([by_attacker, by_defender]), BySide(after), attacker_chance * defender_chance)
            })
        })
    }

    /// Appends a product's edges, but for those of [`Self::joint_takes`].
    pub(super) fn spell_out(&mut self, product: &Product, edges: &mut Vec<Edge>) {
        let (target, before) = (Target::Stage(product.arrival as u8), edges.len());
        let clean = self.pairs(product).filter(|(_, cell, _)| !cell.0.contains(&JOINT));
        edges.extend(clean.map(|(_, cell, chance)| Edge { target, cell, chance }));
        self.work += 10 * (edges.len() - before) as u64;
    }

    /// Appends the edges of the pairs of batches that the sides cannot take apart.
    pub(super) fn joint_takes(
        &mut self,
        stage: usize,
        product: &Product,
        floor: f64,
        edges: &mut Vec<Edge>,
    ) -> Result<(), Halt> {
        if product.is_clean() {
            return Ok(());
        }
        let joint: Vec<_> =
            self.pairs(product).filter(|(_, cell, chance)| cell.0.contains(&JOINT) && *chance >= floor).collect();
        joint.into_iter().try_for_each(|(batches, _, chance)| {
            self.explore(product.cell, self.taking(stage, product, batches), |edge, _| {
                edges.push(Edge { chance: chance * edge.chance, ..edge })
            })
        })
    }

    /// The step in which both sides take one pair of batches.
    pub fn taking(
        &self,
        stage: usize,
        product: &Product,
        batches: BySide<u32>,
    ) -> impl Fn(&mut Fight) -> Target + use<> {
        let made = BySide::from_fn(|side| self.sides[side].batches[stage].get(batches[side]));
        let (volley, settles, target) =
            (self.sides[Side::Attacker].volley(stage), product.settles, Target::Stage(product.arrival as u8));
        move |fight| {
            take_hits(fight, volley, made, settles);
            target
        }
    }

    /// The chance that a product leaves both sides as they are in `cell`.
    pub fn stay_chance(&self, product: &Product, cell: Cell) -> f64 {
        let unharmed = |side: Side| {
            self.sides[side].unharmed(
                cell[side],
                product.takes[side],
                &self.sides[side.other()],
                product.rolls[side.other()],
            )
        };
        if product.cell == cell { unharmed(Side::Attacker) * unharmed(Side::Defender) } else { 0.0 }
    }
}
