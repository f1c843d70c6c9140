//! One theatre's battle as a Markov chain: where probability goes from each pair of states at each stage.

use foldhash::HashMap;

use super::halt::{Allowance, Halt};
use super::side::{Move, SideStates, StateId};
use super::volley::{Product, Reading, ReadingKey};
use crate::games::ti4::rules::{Ending, Fight, Force, Forces, Outlook, Roller, Rules, Schedule, Stage};
use crate::games::{BySide, Side};
use crate::odds::{Explorer, Sampler, Watch};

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

/// Work is counted in units of about a nanosecond, so that the same battle is exact on every machine.
const WORK_BUDGET: u64 = 700_000_000;
/// With a simulation to fall back on, which must follow within the second.
const FALLBACK_BUDGET: u64 = 450_000_000;
/// Dice for every single unit scatter a fleet over so many states that it is better to give up early.
const SCATTERED_BUDGET: u64 = 250_000_000;
pub const PAST_ANY_BUDGET: u64 = WORK_BUDGET + 1;
const WORK_PER_JOINT_RUN: u64 = 400;
/// For each of the first two rolls in a step. A step with more has only simple ones.
const WORK_PER_ROLL: u64 = 350;

pub struct Chain<'r> {
    pub rules: &'r Rules,
    pub schedule: &'r Schedule,
    pub sides: BySide<SideStates<'r>>,
    outlook: Option<&'r dyn Outlook>,
    pub(super) watch: &'r Watch,
    dice: Explorer,
    /// Room for a list, kept from volley to volley.
    pub(super) answers: Vec<u8>,
    pub(super) readings: HashMap<ReadingKey, Reading>,
    pub work: u64,
    pub(super) budget: u64,
}

impl<'r> Chain<'r> {
    pub fn new(rules: &'r Rules, schedule: &'r Schedule, outlook: Option<&'r dyn Outlook>, watch: &'r Watch) -> Self {
        let sides = BySide::from_fn(|side| SideStates::new(rules, schedule, side));
        Self {
            rules,
            schedule,
            sides,
            outlook,
            watch,
            dice: Explorer::default(),
            answers: Vec::new(),
            readings: HashMap::default(),
            work: 0,
            budget: WORK_BUDGET,
        }
    }

    /// For a question that a simulation can answer as well.
    pub fn with_fallback(self) -> Self {
        Self { budget: if self.rules.scattering().is_some() { SCATTERED_BUDGET } else { FALLBACK_BUDGET }, ..self }
    }

    /// Makes do with what `before` has left of its budget.
    pub fn carry_on_from(&mut self, before: &Chain) {
        (self.work, self.budget) = (before.spent_work(), before.budget);
    }

    /// Starts the budget afresh, for a second question about the same chain.
    pub fn renew_budget(&mut self) {
        self.work = 0;
        self.sides.0.iter_mut().for_each(|side| (side.probes, side.work) = (0, 0));
    }

    pub fn spent_work(&self) -> u64 {
        self.work + self.work_of_sides()
    }

    /// The part of the work that went on each side's states and moves.
    pub fn work_of_sides(&self) -> u64 {
        self.sides.0.iter().map(SideStates::spent_work).sum()
    }

    #[inline]
    pub fn check(&self) -> Result<(), Halt> {
        Allowance { watch: self.watch, work: self.budget }.check(self.spent_work())
    }

    /// What the work of one side's states may come to, if nothing else takes any more.
    pub(super) fn allowance_of(&self, side: Side) -> Allowance<'r> {
        let elsewhere = self.work + self.sides[side.other()].spent_work();
        Allowance { watch: self.watch, work: self.budget.saturating_sub(elsewhere) }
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
    pub(super) fn each<T>(
        &mut self,
        mut ask: impl FnMut(Side, &mut SideStates<'r>, &SideStates<'r>) -> T,
    ) -> BySide<T> {
        let [attacker, defender] = &mut self.sides.0;
        BySide([ask(Side::Attacker, attacker, defender), ask(Side::Defender, defender, attacker)])
    }

    /// One side's states, and the opponent's.
    #[inline]
    pub(super) fn facing(&mut self, side: Side) -> (&mut SideStates<'r>, &SideStates<'r>) {
        let [attackers, defenders] = &mut self.sides.0;
        if side == Side::Attacker { (attackers, defenders) } else { (defenders, attackers) }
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

    /// Appends every way on from `node`.
    pub fn exits(&mut self, node: Node, edges: &mut Vec<Edge>) -> Result<(), Halt> {
        let mut products = Vec::new();
        self.split_exits(node, 0.0, &mut products, edges)?;
        products.iter().for_each(|product| self.spell_out(product, edges));
        Ok(())
    }

    /// Appends the ways on from `node`, as products where it can. Some whose chance is under `floor` are left out.
    pub fn split_exits(
        &mut self,
        node: Node,
        floor: f64,
        products: &mut Vec<Product>,
        edges: &mut Vec<Edge>,
    ) -> Result<(), Halt> {
        if let Stage::Volley(_) = self.schedule.stages[node.stage] {
            self.products(node, floor, products, edges);
            products.iter().try_for_each(|product| self.joint_takes(node.stage, product, floor, edges))
        } else if let Some(edge) = self.sure_step(node) {
            edges.push(edge);
            Ok(())
        } else {
            self.explore(node.cell, self.stepping(node.stage), |edge, _| edges.push(edge))
        }
    }

    /// The step in which both sides go through a stage together.
    pub fn stepping(&self, stage: usize) -> impl Fn(&mut Fight) -> Target + use<> {
        let (stage, next) = (self.schedule.stages[stage], self.stage_after(stage));
        move |fight| stage.run(fight).break_value().map_or(next, Target::End)
    }

    /// Runs a step with both sides, once for each way the dice can fall and each choice that is open.
    pub fn explore(
        &mut self,
        cell: Cell,
        mut step: impl FnMut(&mut Fight) -> Target,
        mut found: impl FnMut(Edge, &Explorer),
    ) -> Result<(), Halt> {
        while self.dice.next_path() {
            let (target, cell) = self.run_with(None, cell, &mut step);
            found(Edge { target, cell, chance: self.dice.path_chance() }, &self.dice);
            self.work += WORK_PER_ROLL * self.dice.path().filter(|fork| fork.chance.is_some()).take(2).count() as u64;
            self.check()?;
        }
        Ok(())
    }

    /// Runs a step once with both sides. Without `dice`, it takes the path that is being explored.
    #[inline]
    pub(super) fn run_with<T>(
        &mut self,
        dice: Option<&mut Sampler>,
        cell: Cell,
        step: impl FnOnce(&mut Fight) -> T,
    ) -> (T, Cell) {
        let dice = dice.map_or(&mut self.dice as &mut dyn Roller, |dice| dice);
        let [attacker, defender] = &self.sides.0;
        let mut forces: Forces = BySide([*attacker.force(cell.0[0]), *defender.force(cell.0[1])]);
        let auras = BySide([*attacker.aura(cell.0[0]), *defender.aura(cell.0[1])]);
        let mut fight = Fight::with_auras(self.rules, self.schedule.theatre, &mut forces, auras, dice);
        fight.outlook = self.outlook;
        let result = step(&mut fight);
        self.work += WORK_PER_JOINT_RUN;
        (result, BySide::from_fn(|side| self.sides[side].renumber(cell[side], &forces[side])))
    }
}
