//! The exact solver against brute force: every stage run with both sides for every way that the dice can fall, with
//! no probe, table or baggage.

#[path = "../../../tests/ti4/generator.rs"]
mod generator;

use std::ops::ControlFlow::{Break, Continue};

use indexmap::IndexSet;
use rayon::prelude::*;

use super::ledger::Ledger;
use super::plan::{ERROR_LIMIT, Plan, with_plan};
use super::rules::{Ending, Fight, Forces};
use super::{Battle, Odds, solve};
use crate::odds::{Explorer, Method, Watch};
use generator::Generator;

/// A battle that needs more runs of a stage than this is passed over.
const MOST_RUNS: usize = 30_000;
const MOST_STEPS: usize = 1000;

/// The number of a theatre, the stage that comes next there or how it has ended, and both sides.
type Position = (usize, Result<usize, Ending>, Forces);
/// The numbers of the positions that can follow one, with their chances.
type Links = Vec<(usize, f64)>;

/// Every position that can arise.
fn chart(plan: &Plan) -> Option<(IndexSet<Position>, Vec<Links>)> {
    let (mut positions, mut links) = (IndexSet::from([(0, Ok(0), plan.rules.start)]), Vec::new());
    let (mut dice, mut runs) = (Explorer::default(), 0);
    while let Some(&(theatre, stage, before)) = positions.get_index(links.len()) {
        let (schedule, mut onward) = (&plan.schedules[theatre], Vec::new());
        while let Ok(stage) = stage
            && dice.next_path()
        {
            let mut forces = before;
            let mut fight = Fight::new(plan.rules, schedule.theatre, &mut forces, &mut dice);
            fight.outlook = plan.outlook;
            let next = match schedule.stages[stage].run(&mut fight) {
                Continue(()) => Ok(schedule.after(stage)),
                Break(ending) => Err(ending),
            };
            onward.push((positions.insert_full((theatre, next, forces)).0, dice.path_chance()));
            runs += 1;
            if runs > MOST_RUNS {
                return None;
            }
        }
        let both = before.each_ref();
        if stage.is_err_and(|ending| plan.rules.final_outcome(schedule.theatre, ending, both).is_none()) {
            onward.push((positions.insert_full((theatre + 1, Ok(0), before)).0, 1.0));
        }
        links.push(onward);
    }
    Some((positions, links))
}

/// The odds of the battles that are over after [`MOST_STEPS`] stages.
fn brute_force(plan: &Plan) -> Option<Odds> {
    let (positions, links) = chart(plan)?;
    let (mut masses, mut arrived) = (vec![0.0; links.len()], vec![0.0; links.len()]);
    masses[0] = 1.0;
    for _ in 0..MOST_STEPS {
        for (from, links) in links.iter().enumerate() {
            let mass = std::mem::take(&mut masses[from]);
            arrived[from] += mass;
            links.iter().for_each(|&(to, chance)| masses[to] += mass * chance);
        }
        if masses.iter().sum::<f64>() < 1e-12 {
            break;
        }
    }
    let mut ledger = Ledger::default();
    for ((theatre, stage, forces), mass) in positions.into_iter().zip(arrived) {
        if let Err(ending) = stage {
            ledger.enter(plan.rules, plan.schedules[theatre].theatre, ending, forces.each_ref(), mass);
        }
    }
    Some(ledger.into_odds(plan.battle, plan.rules, Method::EXACT))
}

/// Whether the two were compared.
fn compare(battle: &Battle) -> bool {
    let watch = &Watch::default();
    // A few are too large for `retreat_below`.
    let Ok(Some(expected)) = with_plan(battle, watch, |plan| Ok(brute_force(plan))) else {
        return false;
    };
    let odds = solve(battle, watch).expect("it is small");
    let allowed = 2.0 * ERROR_LIMIT + 1.0 - expected.outcomes.total();
    let gap = odds.widest_gap(&expected);
    assert!(gap <= allowed, "off by {gap}: {}", ron::to_string(battle).expect("a battle can be saved"));
    true
}

#[test]
fn the_solver_agrees_on_every_remnant_of_battles_crowded_with_effects() {
    let cases = std::env::var("ODDSMITH_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(150);
    let mut generator = Generator::new(11);
    let battles: Vec<_> = (0..cases).map(|_| generator.small_and_crowded()).collect();
    let compared = battles.par_iter().filter(|battle| compare(battle)).count();
    assert!(2 * compared > cases, "only {compared} of {cases} battles were small enough");
}
