//! Solving a whole battle: each theatre in turn, exactly if it can be done within the budget.

use rayon::prelude::*;

use super::exact::{Halt, Sweep, within_budget};
use super::landing::landings;
use super::ledger::Ledger;
use super::plan::{ERROR_LIMIT, FLOORS, Plan, with_plan, within_error_limit};
use super::simulate::simulate_briefly;
use super::{Battle, Effect, Odds, Outcomes, RoundOdds};
use crate::games::{Side, SolveError};
use crate::odds::Watch;

/// The exact odds. A battle past the work budget gets a short simulation instead, and its `method` says so.
pub fn solve(battle: &Battle, watch: &Watch) -> Result<Odds, SolveError> {
    with_plan(battle, watch, |plan| within_budget(exact(plan))?.map_or_else(|| simulate_briefly(plan), Ok))
}

fn exact(plan: &Plan) -> Result<Odds, Halt> {
    let (ledger, method) = within_error_limit(|floor| {
        let ledgers = plan.sweep(floor, |first| finish(plan, first))?;
        let ledger = ledgers.into_iter().reduce(Ledger::merged).unwrap_or_default();
        let total = ledger.total();
        Ok((ledger, total))
    })?;
    Ok(ledger.into_odds(plan.battle, plan.rules, method))
}

/// Enters the ends of the `first` theatre, and fights out those that land.
fn finish(plan: &Plan, mut first: Sweep) -> Result<Ledger, Halt> {
    let (mut ledger, mut ends, theatre) = (Ledger::default(), first.take_ends(), first.chain.schedule.theatre);
    ends.retain(|end| ledger.enter(plan.rules, theatre, end.ending, first.chain.forces(end.cell), end.mass));
    if !ends.is_empty() {
        let mut ground = plan.after(&first);
        for (cell, landing) in landings(&first.chain, &ends, &mut ground.chain) {
            ground.add_cell(0, cell, landing.mass);
            ground.run()?;
            let ends = ground.take_ends();
            ledger.enter_landed(&mut ground.chain, &ends, &landing);
        }
    }
    Ok(ledger)
}

/// Rounds are listed until the combat is this unlikely to go on, or there are [`MOST_ROUNDS`].
const AS_GOOD_AS_OVER: f64 = 1e-4;
const MOST_ROUNDS: u16 = 30;

/// The exact odds after each round, for each theatre in turn. In an invasion, the ground's chances are of the whole
/// action, so they sum to the chance that the landing goes ahead.
pub fn rounds(battle: &Battle, watch: &Watch) -> Result<Vec<RoundOdds>, SolveError> {
    with_plan(battle, watch, |plan| list_rounds(plan).map_err(|halt| halt.into_error("odds by round")))
}

fn list_rounds(plan: &Plan) -> Result<Vec<RoundOdds>, Halt> {
    let mut first = plan.opening(1e3 * FLOORS[0]);
    let mut rounds = step_through(&mut first, plan.battle.round.map_or(0, |round| u16::from(round) - 1))?;
    if plan.schedules.len() > 1 {
        first.run()?;
        let (mut ends, mut ground) = (first.take_ends(), plan.after(&first));
        ends.retain(|end| plan.lands(&first, end));
        for (cell, landing) in landings(&first.chain, &ends, &mut ground.chain) {
            ground.add_cell(0, cell, landing.mass);
        }
        rounds.extend(step_through(&mut ground, 0)?);
    }
    Ok(rounds)
}

fn step_through(sweep: &mut Sweep, first: u16) -> Result<Vec<RoundOdds>, Halt> {
    let (theatre, whole, mut rounds) = (sweep.chain.schedule.theatre, sweep.waiting_mass(), Vec::new());
    sweep.run_to_first_round()?;
    for round in first..=first + MOST_ROUNDS {
        if round > first {
            sweep.run_round()?;
        }
        let mut ended = Outcomes::default();
        sweep.ends.iter().for_each(|end| ended[end.ending.outcome] += end.mass);
        let ongoing = sweep.waiting_mass();
        rounds.push(RoundOdds { theatre, round, ended, ongoing });
        if ongoing <= AS_GOOD_AS_OVER * whole {
            break;
        }
    }
    Ok(rounds)
}

/// The listed effects that apply, yet change neither the `odds` nor the survivors of this battle.
pub fn idle_effects(battle: &Battle, odds: &Odds, watch: &Watch) -> Result<Vec<(Side, Effect)>, SolveError> {
    let listed =
        Side::BOTH.into_iter().flat_map(|side| battle[side].distinct_effects().map(move |effect| (side, effect)));
    let listed: Vec<_> =
        listed.filter(|&(side, effect)| odds.method.is_exact() && battle.applies(side, effect).is_ok()).collect();
    let idle = |&(side, effect): &(Side, Effect)| {
        let mut without = battle.clone();
        without[side].set_copies(effect, 0);
        Ok((odds.widest_gap(&solve(&without, watch)?) <= 2.0 * ERROR_LIMIT).then_some((side, effect)))
    };
    listed.par_iter().map(idle).filter_map(Result::transpose).collect()
}
