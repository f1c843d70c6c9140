//! The simulator: the same stages as the exact solver, with dice drawn at random.

use std::ops::ControlFlow;

use foldhash::HashMap;

use super::exact::{Chain, Sweep};
use super::ledger::Ledger;
use super::rules::{Ending, Fight, Forces, Schedule, Stage};
use super::solve::{Plan, with_plan};
use super::{Battle, Odds};
use crate::games::{BySide, SolveError};
use crate::odds::{Chance, Method, Sampler, Simulation, Watch};

/// Dice cannot tell a long fight from an endless one, so a fight this long is handed to the exact solver.
const LONGEST_FIGHT: u32 = 100;

/// The ends of long fights, with their chances, by where they stood.
type LongFights = HashMap<(usize, Forces), (Vec<f64>, Vec<(Ending, Forces)>)>;

/// The odds over random battles. One seed gives one result, on any number of threads.
pub fn simulate(battle: &Battle, simulation: Simulation, watch: &Watch) -> Result<Odds, SolveError> {
    with_plan(battle, watch, |plan| simulate_with(plan, simulation))
}

pub(super) fn simulate_with(plan: &Plan, simulation: Simulation) -> Result<Odds, SolveError> {
    if simulation.trials == 0 {
        return Err(SolveError::Invalid("simulate: at least one battle is needed".into()));
    }
    let trial = |(ledger, long_fights): &mut (Ledger, LongFights), dice: &mut Sampler| {
        let mut forces = plan.rules.start;
        for schedule in &plan.schedules {
            let ending = fight(plan, schedule, &mut forces, dice)
                .unwrap_or_else(|| finish_exactly(plan, schedule, &mut forces, dice, long_fights));
            if !ledger.enter(None, plan.rules, schedule.theatre, ending, BySide::from_fn(|side| &forces[side]), 1.0) {
                break;
            }
        }
    };
    let (ledger, _) = simulation.run(plan.watch, Default::default, trial, |a, b| (a.0.merged(b.0), a.1))?;
    plan.watch.check()?;
    Ok(ledger.into_odds(plan.battle, plan.rules, Method::Simulated { trials: simulation.trials }))
}

/// Gives nothing if the fight is still going after [`LONGEST_FIGHT`] rounds.
fn fight(plan: &Plan, schedule: &Schedule, forces: &mut Forces, dice: &mut Sampler) -> Option<Ending> {
    let mut fight = Fight::new(plan.rules, schedule.theatre, forces, dice);
    fight.outlook = plan.outlook;
    let (mut stage, mut rounds) = (0, 0);
    while rounds < LONGEST_FIGHT {
        if let ControlFlow::Break(ending) = Stage::run(schedule.stages[stage], &mut fight) {
            return Some(ending);
        }
        stage = schedule.after(stage);
        rounds += u32::from(stage == schedule.ring);
    }
    None
}

fn finish_exactly(
    plan: &Plan,
    schedule: &Schedule,
    forces: &mut Forces,
    dice: &mut Sampler,
    known: &mut LongFights,
) -> Ending {
    let (chances, ends) = known.entry((schedule.theatre as usize, *forces)).or_insert_with(|| {
        let mut sweep = Sweep::new(Chain::new(plan.rules, schedule, plan.outlook, plan.watch), 1e-12);
        sweep.add(schedule.ring, BySide::from_fn(|side| &forces[side]), 1.0);
        match sweep.run() {
            Ok(()) => sweep
                .ends
                .iter()
                .map(|end| (end.mass, (end.ending, sweep.chain.forces(end.cell).map(|force| *force))))
                .unzip(),
            // Too large to solve, and a hundred rounds old: at the table that is a stalemate.
            Err(_) => (vec![1.0], vec![(schedule.stalemate(), *forces)]),
        }
    });
    let ending;
    (ending, *forces) = ends[dice.pick(chances)];
    ending
}
