//! Random battles that look up each side's moves instead of running the rules again.
//!
//! The dice are thrown just as the rule steps would throw them, so a seed gives the same battles either way.

use foldhash::HashMap;

use super::chain::{Cell, Chain, Node, Target};
use super::memo::{Memo, Place};
use super::side::StateId;
use super::takes::{JOINT, take_hits};
use crate::games::ti4::rules::{Batch, Ending, Handful, Stage, Volley};
use crate::games::{BySide, Side};
use crate::odds::Sampler;

/// Bounds the memory of the joint steps that are kept.
const MOST_DICELESS: usize = 200_000;

#[derive(Clone, Copy, Default)]
enum Known {
    #[default]
    NotYet,
    /// The roll involves the opponent or a card.
    Joint,
    /// The state once the dice are gathered, and their place in `handfuls`.
    Plain(StateId, u32),
}

pub struct Walker<'r> {
    pub chain: Chain<'r>,
    rolls: BySide<Memo<Known>>,
    handfuls: Vec<Handful>,
    /// The steps that need both sides but no dice.
    diceless: HashMap<Node, (Target, Cell)>,
}

impl<'r> Walker<'r> {
    pub fn new(chain: Chain<'r>) -> Self {
        let rolls = BySide::from_fn(|_| Memo::new(chain.schedule.stages.len()));
        Self { chain, rolls, handfuls: Vec::new(), diceless: HashMap::default() }
    }

    /// Fights from the first stage. Gives no ending if it is still going after so many `rounds`.
    pub fn fight(&mut self, cell: Cell, mut rounds: u32, dice: &mut Sampler) -> (Option<Ending>, Cell) {
        let (schedule, mut node) = (self.chain.schedule, Node { stage: 0, cell });
        while rounds > 0 {
            let stage = schedule.stages[node.stage];
            let looked_up = match stage {
                Stage::Volley(volley) => self.volley(node, volley, dice),
                _ => self.chain.sure_step(node).map(|edge| (edge.target, edge.cell)),
            };
            let (target, cell) = looked_up.unwrap_or_else(|| self.step_jointly(node, dice));
            match target {
                Target::Stage(stage) => node = Node { stage: stage.into(), cell },
                Target::End(ending) => return (Some(ending), cell),
            }
            rounds -= u32::from(node.stage == schedule.ring);
        }
        (None, node.cell)
    }

    fn step_jointly(&mut self, node: Node, dice: &mut Sampler) -> (Target, Cell) {
        if let Some(&known) = self.diceless.get(&node) {
            return known;
        }
        let before = dice.clone();
        let step = self.chain.run_with(Some(dice), node.cell, self.chain.stepping(node.stage));
        if *dice == before && self.diceless.len() < MOST_DICELESS {
            self.diceless.insert(node, step);
        }
        step
    }

    /// Declines, before any die is thrown, unless both rolls are plain.
    #[inline]
    fn volley(&mut self, Node { stage, cell }: Node, volley: Volley, dice: &mut Sampler) -> Option<(Target, Cell)> {
        let [Known::Plain(attacker, first), Known::Plain(defender, second)] =
            Side::BOTH.map(|side| self.roll(stage, side, cell))
        else {
            return None;
        };
        let (cell, made) = (
            BySide([attacker, defender]),
            BySide([first, second].map(|place| self.handfuls[place as usize].throw(dice))),
        );
        let [attackers, defenders] = &self.chain.sides.0;
        let settles = attackers.settles_at_once(attacker, defenders, defender);
        let mut after = BySide::from_fn(|side| self.take(stage, side, cell, made[side.other()]));
        if after.0.contains(&JOINT) {
            ((), after) = self.chain.run_with(Some(dice), cell, |fight| take_hits(fight, volley, made, settles));
        }
        Some((self.chain.stage_after(stage + usize::from(settles)), after))
    }

    #[inline]
    fn take(&mut self, stage: usize, side: Side, cell: Cell, batch: Batch) -> StateId {
        let number = self.chain.sides[side.other()].batches[stage].number(batch);
        let (own, foes) = self.chain.facing(side);
        let takes = own.takes(stage, cell[side], foes, cell[side.other()], number + 1);
        own.taken[(takes.states.start + number) as usize]
    }

    #[inline]
    fn roll(&mut self, stage: usize, side: Side, cell: Cell) -> Known {
        let place = Place { stage, foe: self.chain.sides[side.other()].aura_id(cell[side.other()]), state: cell[side] };
        match self.rolls[side].get(place) {
            Known::NotYet => {
                let known = self.work_out_roll(stage, side, cell);
                *self.rolls[side].at(place) = known;
                known
            }
            known => known,
        }
    }

    #[cold]
    fn work_out_roll(&mut self, stage: usize, side: Side, cell: Cell) -> Known {
        let reads_rolls = self.chain.reads_rolls(cell);
        let (own, foes) = self.chain.facing(side);
        let volley = own.volley(stage);
        match own.probe(cell[side], &foes.as_foe(cell[side.other()]), |fight| fight.handful(side, volley)) {
            Some((Some(handful), state)) if !reads_rolls && own.aura_id(state) == own.aura_id(cell[side]) => {
                self.handfuls.push(handful);
                Known::Plain(state, self.handfuls.len() as u32 - 1)
            }
            _ => Known::Joint,
        }
    }
}
