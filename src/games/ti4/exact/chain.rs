//! One theatre's battle as a Markov chain: where probability goes from each pair of states at each stage.

use std::ops::ControlFlow;

use super::side::{Case, JOINT, Move, SideStates, StateId, Takes};
use crate::games::ti4::rules::{Ending, Fight, Force, Forces, Outlook, Rules, Schedule, Stage, Volley};
use crate::games::{BySide, Side};
use crate::odds::{Cancelled, Explorer, Watch};

pub type Cell = BySide<StateId>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    pub stage: usize,
    pub cell: Cell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Stage(u8),
    End(Ending),
}

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub target: Target,
    pub cell: Cell,
    pub chance: f64,
}

impl Edge {
    pub fn node(&self) -> Option<Node> {
        match self.target {
            Target::Stage(stage) => Some(Node { stage: stage.into(), cell: self.cell }),
            Target::End(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Cancelled,
    /// The battle is past the budget for an exact answer.
    TooLarge,
}

impl From<Cancelled> for Halt {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// Work is counted in units of about a nanosecond, so that the same battle is exact on every machine.
const WORK_BUDGET: u64 = 600_000_000;
const WORK_PER_PROBE: u64 = 150;
const WORK_PER_JOINT_RUN: u64 = 300;
const WORK_PER_EDGE: u64 = 5;
const WORK_PER_STATE: u64 = 600;

/// A volley in which each side's roll and losses depend only on itself and the batch.
#[derive(Clone, Copy)]
pub struct Product {
    pub rolls: BySide<Case>,
    pub takes: BySide<Takes>,
}

pub struct Chain<'r> {
    pub rules: &'r Rules,
    pub schedule: &'r Schedule,
    pub sides: BySide<SideStates<'r>>,
    outlook: Option<&'r dyn Outlook>,
    watch: &'r Watch,
    dice: Explorer,
    pub work: u64,
}

impl<'r> Chain<'r> {
    pub fn new(rules: &'r Rules, schedule: &'r Schedule, outlook: Option<&'r dyn Outlook>, watch: &'r Watch) -> Self {
        let sides = BySide::from_fn(|side| SideStates::new(rules, schedule, side));
        Self { rules, schedule, sides, outlook, watch, dice: Explorer::default(), work: 0 }
    }

    pub fn spent_work(&self) -> u64 {
        self.work
            + self
                .sides
                .0
                .iter()
                .map(|side| side.probes * WORK_PER_PROBE + side.len() as u64 * WORK_PER_STATE)
                .sum::<u64>()
    }

    #[inline]
    pub fn check(&self) -> Result<(), Halt> {
        self.watch.check()?;
        if self.spent_work() > WORK_BUDGET { Err(Halt::TooLarge) } else { Ok(()) }
    }

    pub fn report_progress(&self, done: f64) {
        self.watch.report(done as f32);
    }

    pub fn number(&mut self, forces: BySide<&Force>) -> Cell {
        BySide::from_fn(|side| self.sides[side].number(forces[side]))
    }

    pub fn forces(&self, cell: Cell) -> BySide<&Force> {
        BySide::from_fn(|side| self.sides[side].force(cell[side]))
    }

    /// Calls `ask` for each side, with the other beside it.
    #[inline]
    fn each<T>(&mut self, mut ask: impl FnMut(Side, &mut SideStates<'r>, &SideStates<'r>) -> T) -> BySide<T> {
        let [attacker, defender] = &mut self.sides.0;
        BySide([ask(Side::Attacker, attacker, defender), ask(Side::Defender, defender, attacker)])
    }

    pub fn stage_after(&self, stage: usize) -> Target {
        Target::Stage(self.schedule.after(stage) as u8)
    }

    /// The one way on from a stage without dice, if each side can find it alone.
    #[inline]
    pub fn sure_step(&mut self, Node { stage, cell }: Node) -> Option<Edge> {
        let (target, cell) = match self.each(|side, own, foes| own.step(stage, cell[side], foes, cell[side.other()])).0
        {
            [Move::To(a), Move::To(d)] => (self.stage_after(stage), [a, d]),
            [Move::End(ending, a), Move::End(same, d)] if ending == same => (Target::End(ending), [a, d]),
            _ => return None,
        };
        Some(Edge { target, cell: BySide(cell), chance: 1.0 })
    }

    /// The volley as a product of two rolls, if it is one. It then leads past its aftermath.
    #[inline]
    pub fn product(&mut self, Node { stage, cell }: Node) -> Option<Product> {
        let plain = |side: Side| {
            let aura = self.sides[side].aura(cell[side]);
            !aura.answers_losses && aura.reads_rolls == 0
        };
        if !Side::BOTH.into_iter().all(plain) {
            return None;
        }
        let cases = self.each(|side, own, foes| own.roll(stage, cell[side], foes, cell[side.other()]));
        if cases.0.iter().any(|cases| cases.len != 1) {
            return None;
        }
        let rolls = BySide::from_fn(|side| self.sides[side].cases[cases[side].start as usize]);
        let takes = self.each(|side, own, foes| {
            own.takes(stage, rolls[side].state, foes, rolls[side.other()].state, rolls[side.other()].end)
        });
        Side::BOTH
            .into_iter()
            .all(|side| takes[side].clean >= rolls[side.other()].end)
            .then_some(Product { rolls, takes })
    }

    /// Appends every way on from `node`, but for some whose chance is under `floor`.
    pub fn exits(&mut self, node: Node, floor: f64, edges: &mut Vec<Edge>) -> Result<(), Halt> {
        let before = edges.len();
        match self.schedule.stages[node.stage] {
            Stage::Volley(volley) => self.volley_exits(node, volley, floor, edges)?,
            stage => match self.sure_step(node) {
                Some(edge) => edges.push(edge),
                None => {
                    let next = self.stage_after(node.stage);
                    self.explore(node.cell, 1.0, edges, |fight| match stage.run(fight) {
                        ControlFlow::Continue(()) => next,
                        ControlFlow::Break(ending) => Target::End(ending),
                    })?;
                }
            },
        }
        self.work += (edges.len() - before) as u64 * WORK_PER_EDGE;
        Ok(())
    }

    /// Runs a step with both sides, once for each way the dice can fall.
    fn explore(
        &mut self,
        cell: Cell,
        chance: f64,
        edges: &mut Vec<Edge>,
        step: impl Fn(&mut Fight) -> Target,
    ) -> Result<(), Halt> {
        while self.dice.next_path() {
            let mut forces: Forces = self.forces(cell).map(|force| *force);
            let mut fight = Fight::new(self.rules, self.schedule.theatre, &mut forces, &mut self.dice);
            fight.outlook = self.outlook;
            let target = step(&mut fight);
            let cell = BySide::from_fn(|side| self.sides[side].renumber(cell[side], &forces[side]));
            edges.push(Edge { target, cell, chance: chance * self.dice.path_chance() });
            self.work += WORK_PER_JOINT_RUN;
            self.check()?;
        }
        Ok(())
    }

    fn volley_exits(
        &mut self,
        Node { stage, cell }: Node,
        volley: Volley,
        floor: f64,
        edges: &mut Vec<Edge>,
    ) -> Result<(), Halt> {
        let cases = self.each(|side, own, foes| own.roll(stage, cell[side], foes, cell[side.other()]));
        for attacker in cases[Side::Attacker].range() {
            for defender in cases[Side::Defender].range() {
                let mut rolls =
                    BySide([self.sides[Side::Attacker].cases[attacker], self.sides[Side::Defender].cases[defender]]);
                let total = |side: Side| self.sides[side].weights[rolls[side].weights.range()].iter().sum::<f64>();
                let chance = total(Side::Attacker) * total(Side::Defender);
                if chance < floor {
                    continue;
                }
                match self.read_rolls(volley, &mut rolls) {
                    Some(changes) => self.take_both(stage, volley, rolls, changes, floor, edges)?,
                    None => edges.push(Edge {
                        target: Target::Stage(stage as u8),
                        cell: rolls.map(|case| case.state),
                        chance,
                    }),
                }
            }
        }
        Ok(())
    }

    /// Lets cards act on a pair of cases, and moves each case to the state that this leaves.
    fn read_rolls(&mut self, volley: Volley, rolls: &mut BySide<Case>) -> Option<BySide<[i16; 2]>> {
        let cell = rolls.map(|case| case.state);
        if Side::BOTH.into_iter().all(|side| self.sides[side].aura(cell[side]).reads_rolls == 0) {
            return Some(BySide::default());
        }
        let mut forces: Forces = self.forces(cell).map(|force| *force);
        let changes = Fight::new(self.rules, self.schedule.theatre, &mut forces, &mut self.dice)
            .read_rolls(volley, rolls.map(|case| case.notes));
        Side::BOTH
            .into_iter()
            .for_each(|side| rolls[side].state = self.sides[side].renumber(cell[side], &forces[side]));
        self.work += WORK_PER_PROBE;
        changes
    }

    /// The batches of a case that have weight, by number, after `changes`.
    pub fn batches_of(&mut self, stage: usize, side: Side, case: Case, changes: [i16; 2]) -> Vec<(u32, f64)> {
        let SideStates { weights, batches, .. } = &mut self.sides[side];
        let weighted =
            (case.first..).zip(weights[case.weights.range()].iter().copied()).filter(|&(_, weight)| weight > 0.0);
        let batches = &mut batches[stage];
        let mut change = |number: u32| {
            if changes == [0, 0] { number } else { batches.number(batches.get(number as usize).changed(changes)) }
        };
        weighted.map(|(number, weight)| (change(number), weight)).collect()
    }

    fn take_both(
        &mut self,
        stage: usize,
        volley: Volley,
        rolls: BySide<Case>,
        changes: BySide<[i16; 2]>,
        floor: f64,
        edges: &mut Vec<Edge>,
    ) -> Result<(), Halt> {
        let cell = rolls.map(|case| case.state);
        let made = BySide::from_fn(|side| self.batches_of(stage, side, rolls[side], changes[side]));
        let end = |side: Side| made[side].iter().map(|&(number, _)| number + 1).max().unwrap_or(0);
        let takes =
            self.each(|side, own, foes| own.takes(stage, cell[side], foes, cell[side.other()], end(side.other())));
        let settles = self.sides[Side::Attacker].settles_at_once(
            cell[Side::Attacker],
            &self.sides[Side::Defender],
            cell[Side::Defender],
        );
        let target = self.stage_after(stage + usize::from(settles));
        for &(by_defender, defender_chance) in &made[Side::Defender] {
            let attacker =
                self.sides[Side::Attacker].taken[(takes[Side::Attacker].states.start + by_defender) as usize];
            for &(by_attacker, attacker_chance) in &made[Side::Attacker] {
                let chance = attacker_chance * defender_chance;
                if chance < floor {
                    continue;
                }
                let defender =
                    self.sides[Side::Defender].taken[(takes[Side::Defender].states.start + by_attacker) as usize];
                if attacker != JOINT && defender != JOINT {
                    edges.push(Edge { target, cell: BySide([attacker, defender]), chance });
                    continue;
                }
                let numbers = BySide([by_attacker, by_defender]);
                let batches = BySide::from_fn(|side| self.sides[side].batches[stage].get(numbers[side] as usize));
                self.explore(cell, chance, edges, |fight| {
                    fight.take_volley(volley, batches);
                    if settles {
                        fight.aftermath(volley);
                    }
                    target
                })?;
            }
        }
        Ok(())
    }
}
