//! Optimal play by backward induction: the best way to take every batch of hits, and the best moment to retreat.

mod best_play;
mod retreat;

pub use best_play::{Answer, BEST_PLAY_LIMIT, BestPlay, best_play};
pub use retreat::{RetreatCell, RetreatMap, retreat_map};

use super::exact::{Chain, Halt, Payoff, Values};
use super::ledger::final_outcome;
use super::rules::{Force, Freedom, Rules};
use super::solve::Plan;
use super::{Goal, Kind, Outcome, Theatre};
use crate::games::{BySide, Side, SolveError};
use crate::odds::Cancelled;

/// The worth to `side` of each position in one theatre, given best play there and in any that follows.
fn values<'r>(plan: &'r Plan, rules: &'r Rules, theatre: usize, side: Side, goal: Goal) -> Values<'r> {
    let schedule = &plan.schedules[theatre];
    let mut next = (theatre + 1 < plan.schedules.len() && goal != Goal::Space)
        .then(|| values(plan, rules, theatre + 1, side, goal));
    let lost = move |side: Side, force: &Force| {
        let (left, start) = (force.survivors().units, plan.battle[side].units);
        Kind::ALL
            .into_iter()
            .map(|kind| rules.sides[side].forms(kind)[0].cost * (f64::from(start[kind]) - f64::from(left[kind])))
            .sum::<f64>()
    };
    let payoff: Payoff = Box::new(move |ending, forces: BySide<&Force>| {
        let decides = goal == Goal::Space && schedule.theatre == Theatre::Space;
        match (
            if decides { Some(ending.outcome) } else { final_outcome(rules, schedule.theatre, ending, forces) },
            &mut next,
        ) {
            (None, Some(next)) if goal == Goal::Trade => next.of_start(forces),
            (None, Some(next)) => {
                let landing = BySide::from_fn(|side| rules.seen_from_the_ground(side, forces[side]));
                next.of_start(BySide::from_fn(|side| &landing[side]))
            }
            _ if goal == Goal::Trade => Ok(lost(side.other(), forces[side.other()]) - lost(side, forces[side])),
            (outcome, _) => Ok(f64::from(outcome == Some(Outcome::win(side)))),
        }
    });
    let mut values = Values::new(Chain::new(rules, schedule, plan.outlook, plan.watch), side, payoff);
    if goal == Goal::Space && rules.free == Some((side, Freedom::Casualties)) {
        values.merge_like_ships();
    }
    values
}

/// Nothing, for a battle past the budget.
fn within_budget<T>(result: Result<T, Halt>) -> Result<Option<T>, SolveError> {
    match result {
        Ok(found) => Ok(Some(found)),
        Err(Halt::TooLarge) => Ok(None),
        Err(Halt::Cancelled) => Err(Cancelled.into()),
    }
}
