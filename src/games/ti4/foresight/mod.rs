//! Optimal play by backward induction: the best way to take every batch of hits, and the best moment to retreat.

mod best_play;
mod resume;
mod retreat;

pub use best_play::{Answer, BEST_PLAY_LIMIT, BestPlay, best_play};
pub use retreat::{RetreatCell, RetreatMap, retreat_map};

use super::Goal;
use super::appraise::{Judge, Verdict};
use super::exact::{Chain, Payoff, Values};
use super::plan::Plan;
use super::rules::{Force, Freedom, Rules};
use crate::games::{BySide, Side};

/// The worth to `side` of each position in one theatre, given best play there and in any that follows.
fn values<'r>(plan: &'r Plan, rules: &'r Rules, theatre: usize, side: Side, goal: Goal) -> Values<'r> {
    let (schedule, judge, mut next) = (&plan.schedules[theatre], Judge::new(plan, side, goal), None);
    let payoff: Payoff =
        Box::new(move |ending, forces: BySide<&Force>| match judge.verdict(schedule.theatre, ending, forces) {
            Verdict::Final(worth) => Ok(worth),
            Verdict::Lands(cores, besides) => {
                let ground = next.get_or_insert_with(|| values(plan, rules, theatre + 1, side, goal));
                Ok(besides + ground.of_start(cores.each_ref())?)
            }
        });
    let mut values = Values::new(Chain::new(rules, schedule, plan.outlook, plan.watch), side, payoff);
    if goal == Goal::Space && rules.free == Some((side, Freedom::Casualties)) {
        values.merge_like_ships();
    }
    values
}
