//! A volley's exits. Given how the two rolls look to cards, each side's batch is independent of the other's, so the
//! exits are a few products of two short lists, and single edges only where the sides must be taken together.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use super::batches::Weights;
use super::chain::{Cell, Chain, Edge, Node, Target};
use super::halt::Halt;
use super::rolls::Case;
use super::side::{HandId, Span};
use super::takes::{JOINT, Takes, WORK_PER_HIT, take_hits};
use crate::games::ti4::rules::{Batch, Fight, Notes};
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ReadingKey {
    stage: usize,
    hands: BySide<HandId>,
    notes: BySide<Notes>,
}

impl Hash for ReadingKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for side in Side::BOTH {
            let Notes { near, bare, scored, luck, .. } = self.notes[side];
            let notes = [near.unwrap_or(2) | bare.unwrap_or(2) << 2, scored, luck as u8, self.stage as u8];
            state.write_u64(u64::from(self.hands[side]) << 32 | u64::from(u32::from_le_bytes(notes)));
        }
    }
}

/// What cards make of two rolls, and the counters and flags that this leaves.
#[derive(Clone, Copy)]
pub struct Reading {
    changes: Option<BySide<[i16; 2]>>,
    cards: BySide<(u128, u64)>,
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
        for attacker in self.roll(stage, Side::Attacker, cell) {
            let first = self.sides[Side::Attacker].cases[attacker];
            let cell = self.after_roll(Side::Attacker, cell, &first);
            for defender in self.roll(stage, Side::Defender, cell) {
                let cases = BySide([first, self.sides[Side::Defender].cases[defender]]);
                let mut cell = self.after_roll(Side::Defender, cell, &cases[Side::Defender]);
                let chance = first.chance * cases[Side::Defender].chance;
                if chance < floor {
                    continue;
                }
                let changes = if self.reads_rolls(cell) {
                    self.read_rolls(stage, &mut cell, cases.map(|case| case.notes))
                } else {
                    Some(BySide::default())
                };
                let Some(changes) = changes else {
                    edges.push(Edge { target: Target::Stage(stage as u8), cell, chance });
                    continue;
                };
                let rolls =
                    BySide::from_fn(|side| self.sides[side].changed(stage, cases[side].weights, changes[side], 0));
                let product = self.product(stage, cell, rolls);
                match Side::BOTH.into_iter().find(|&side| product.takes[side].answering.is_some()) {
                    Some(side) => self.split_by_answer(stage, product, side, products),
                    None => products.push(product),
                }
            }
        }
    }

    /// The places of a side's cases.
    #[inline]
    fn roll(&mut self, stage: usize, side: Side, cell: Cell) -> Range<usize> {
        let (own, foes) = self.facing(side);
        own.roll(stage, cell[side], foes, cell[side.other()]).range()
    }

    #[inline]
    fn after_roll(&mut self, side: Side, mut cell: Cell, case: &Case) -> Cell {
        cell[side] = case.state;
        if let Some(cards) = case.foe_cards {
            let (foes, foe) = (&mut self.sides[side.other()], cell[side.other()]);
            cell[side.other()] = foes.with_cards(foe, cards, foes.force(foe).active);
        }
        cell
    }

    /// As [`Fight::read_rolls`], which asks nothing of the sides but their hands.
    fn read_rolls(&mut self, stage: usize, cell: &mut Cell, notes: BySide<Notes>) -> Option<BySide<[i16; 2]>> {
        let key = ReadingKey { stage, hands: BySide::from_fn(|side| self.sides[side].hand_id(cell[side])), notes };
        let Reading { changes, cards } = self.readings.get(&key).copied().unwrap_or_else(|| {
            let volley = self.sides[Side::Attacker].volley(stage);
            let (changes, after) = self.run_with(None, *cell, |fight| fight.read_rolls(volley, notes));
            let reading = Reading { changes, cards: self.forces(after).map(|force| (force.cards, force.active)) };
            self.readings.insert(key, reading);
            reading
        });
        self.work += 30;
        *cell = BySide::from_fn(|side| self.sides[side].with_cards(cell[side], cards[side].0, cards[side].1));
        changes
    }

    #[inline]
    fn product(&mut self, stage: usize, cell: Cell, rolls: BySide<Weights>) -> Product {
        let takes = self
            .each(|side, own, foes| own.takes(stage, cell[side], foes, cell[side.other()], rolls[side.other()].end));
        let [attackers, defenders] = &self.sides.0;
        let settles = attackers.settles_at_once(cell[Side::Attacker], defenders, cell[Side::Defender]);
        Product { cell, rolls, takes, settles, arrival: self.schedule.after(stage + usize::from(settles)) }
    }

    /// Where the sustains of `side` add hits to the opponent's batch, the batches that get equal answers form a product.
    fn split_by_answer(&mut self, stage: usize, whole: Product, side: Side, products: &mut Vec<Product>) {
        let (foe, takes) = (side.other(), whole.takes[side]);
        let mut answers = std::mem::take(&mut self.answers);
        answers.clear();
        let batches = whole.rolls[foe].first..whole.rolls[foe].end;
        answers.extend(batches.map(|batch| self.sides[side].answer(takes, batch).map_or(0, |(_, hits)| hits)));
        let parts = self.sides[foe].parts_by_label(stage, whole.rolls[foe], &answers);
        self.answers = answers;
        for place in parts.range() {
            let (mut rolls, joined) = (whole.rolls, self.sides[foe].batches[stage].parts[place].0);
            rolls[foe] = self.sides[foe].batches[stage].parts[place].1;
            rolls[side] = self.sides[side].changed(stage, rolls[side], [0, 0], joined);
            let mut product = self.product(stage, whole.cell, rolls);
            if let Some(start) = takes.answering.filter(|_| joined > 0) {
                // Every batch with weight has an entry in this list, but not every batch before it.
                product.takes[side] = Takes {
                    states: Span { start, ..takes.states },
                    clean: takes.states.len,
                    harmless: 0,
                    overkill: takes.states.len - 1,
                    answering: None,
                };
            }
            products.push(product);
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
            let hits = Side::BOTH.map(|side| self.sides[side].batches[stage].get(batches[side]).total());
            self.work += WORK_PER_HIT * u64::from(hits[0] + hits[1]);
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
        let made = BySide::from_fn(|side| Batch { joined: 0, ..self.sides[side].batches[stage].get(batches[side]) });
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
