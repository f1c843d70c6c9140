//! Each side's chance to win the space combat from any position of it, if nobody retreats.

use super::chain::{Chain, Halt, Node};
use super::sweep::Sweep;
use super::values::Values;
use crate::games::ti4::Outcome;
use crate::games::ti4::rules::{Forces, Outlook, Rules, Schedule};
use crate::games::{BySide, Side};
use crate::odds::Watch;

/// Only for a side that retreats by its chances.
pub struct WinChances<'r>(BySide<Option<Values<'r>>>);

impl<'r> WinChances<'r> {
    /// `rules` must be [`Rules::fought_out`], and `schedule` that of the space combat.
    pub fn new(rules: &'r Rules, schedule: &'r Schedule, watch: &'r Watch) -> Result<Self, Halt> {
        let mut chances = Self(BySide([None, None]));
        for side in Side::BOTH.into_iter().filter(|&side| rules.sides[side].retreat_below.is_some()) {
            let start = BySide::from_fn(|side| &rules.start[side]);
            let mut sweep = Sweep::new(Chain::new(rules, schedule, None, watch), 1e-16);
            sweep.visited = Some(Vec::new());
            sweep.add(0, start, 1.0);
            sweep.run()?;
            let mut values = Values::new(
                sweep.chain,
                side,
                Box::new(move |ending, _| Ok(f64::from(ending.outcome == Outcome::win(side)))),
            );
            let visited = sweep.visited.unwrap_or_default();
            values.confine(visited.iter().map(|&(node, _)| node));
            // From the end of the battle back, which keeps the search shallow.
            visited.iter().rev().try_for_each(|&(node, _)| values.of(node).map(drop))?;
            chances.0[side] = Some(values);
        }
        Ok(chances)
    }
}

impl Outlook for WinChances<'_> {
    fn win_chance(&self, side: Side, forces: &Forces, before_barrage: bool) -> Option<f64> {
        let values = self.0[side].as_ref()?;
        let Chain { rules, schedule, sides, .. } = &values.chain;
        let forces = rules.as_if_fought_out(forces);
        let [attacker, defender] = Side::BOTH.map(|side| sides[side].find(&forces[side]));
        let stage = if before_barrage { schedule.barrage? } else { schedule.dice() };
        values.known(Node { stage, cell: BySide([attacker?, defender?]) })
    }
}
