//! Each side's chance to win the space combat from any position of it, if nobody retreats.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::chain::{Chain, Node};
use super::halt::Halt;
use super::sweep::Sweep;
use super::values::Values;
use crate::games::ti4::Outcome;
use crate::games::ti4::rules::{Forces, Outlook, Rules, Schedule};
use crate::games::{BySide, Side};
use crate::odds::Watch;

pub struct WinChances<'r> {
    rules: &'r Rules,
    schedule: &'r Schedule,
    watch: &'r Watch,
    /// For the positions that a fight to the end is at all likely to reach. They need no lock.
    usual: BySide<Option<Values<'r>>>,
    /// For any other, worked out when it is asked for. Or why that has failed.
    others: Mutex<Result<BySide<Option<Values<'r>>>, Halt>>,
}

impl<'r> WinChances<'r> {
    /// `rules` must be [`Rules::fought_out`], and `schedule` that of the space combat.
    pub fn new(rules: &'r Rules, schedule: &'r Schedule, watch: &'r Watch) -> Self {
        Self { rules, schedule, watch, usual: BySide([None, None]), others: Mutex::new(Ok(BySide([None, None]))) }
    }

    /// Works out the positions to which the casualty orders lead, which is much quicker than one by one.
    pub fn prepare(&mut self, side: Side) -> Result<(), Halt> {
        let mut sweep = Sweep::from_start(self.chain(), 1e-16);
        sweep.visited = Some(Vec::new());
        sweep.run()?;
        let (mut values, visited) = (to_win(sweep.chain, side), sweep.visited.unwrap_or_default());
        values.confine(visited.iter().map(|&(node, _)| node));
        // From the end of the battle back, which keeps the search shallow.
        visited.iter().rev().try_for_each(|&(node, _)| values.of(node).map(drop))?;
        self.usual[side] = Some(values);
        Ok(())
    }

    /// Fails if some question has gone unanswered.
    pub fn check(&self) -> Result<(), Halt> {
        self.others().as_ref().map(drop).map_err(|&halt| halt)
    }

    fn chain(&self) -> Chain<'r> {
        Chain::new(self.rules, self.schedule, None, self.watch)
    }

    fn others(&self) -> MutexGuard<'_, Result<BySide<Option<Values<'r>>>, Halt>> {
        self.others.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn usual_chance(&self, side: Side, stage: usize, forces: &Forces) -> Option<f64> {
        let values = self.usual[side].as_ref()?;
        let [attacker, defender] = Side::BOTH.map(|side| values.chain.sides[side].find(&forces[side]));
        values.known(Node { stage, cell: BySide([attacker?, defender?]) })
    }

    fn other_chance(&self, side: Side, stage: usize, forces: &Forces) -> Option<f64> {
        let mut others = self.others();
        let values = others.as_mut().ok()?[side].get_or_insert_with(|| to_win(self.chain(), side));
        let cell = values.chain.number(forces.each_ref());
        values.of(Node { stage, cell }).map_err(|halt| *others = Err(halt)).ok()
    }
}

impl Outlook for WinChances<'_> {
    fn win_chance(&self, side: Side, forces: &Forces, before_barrage: bool) -> Option<f64> {
        let stage = if before_barrage { self.schedule.barrage? } else { self.schedule.dice() };
        let forces = self.rules.as_if_fought_out(forces);
        self.usual_chance(side, stage, &forces).or_else(|| self.other_chance(side, stage, &forces))
    }
}

fn to_win(chain: Chain, side: Side) -> Values {
    Values::new(chain, side, Box::new(move |ending, _| Ok(f64::from(ending.outcome == Outcome::win(side)))))
}
