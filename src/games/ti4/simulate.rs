//! The simulator: the same stages as the exact solver, with dice drawn at random.

use std::ops::ControlFlow;

use foldhash::HashMap;

use super::exact::{Cell, Chain, Sweep, Walker};
use super::ledger::Ledger;
use super::plan::{Plan, with_plan};
use super::rules::{Ending, Fight, Forces, Schedule};
use super::{Battle, Odds};
use crate::games::SolveError;
use crate::odds::{Chance, Method, Sampler, Simulation, Watch};

/// Dice cannot tell a long fight from an endless one, so a fight this long is handed to the exact solver.
const LONGEST_FIGHT: u32 = 100;
/// Looking moves up pays only if positions come again. It stops once it has cost this much work, and this much a trial.
const LEARNING: (u64, u64) = (1_000_000, 200);
/// Bounds the memory of the moves that are kept.
const MOST_STATES: usize = 20_000;

/// The odds over random battles. One seed gives one result, on any number of threads.
pub fn simulate(battle: &Battle, simulation: Simulation, watch: &Watch) -> Result<Odds, SolveError> {
    with_plan(battle, watch, |plan| simulate_with(plan, simulation, true))
}

/// The same result as [`simulate`], more slowly: every rule is run in every battle, and no move is looked up.
pub fn simulate_by_the_book(battle: &Battle, simulation: Simulation, watch: &Watch) -> Result<Odds, SolveError> {
    with_plan(battle, watch, |plan| simulate_with(plan, simulation, false))
}

/// A first answer for a battle that is too large to solve, and so too large to learn.
pub(super) fn simulate_briefly(plan: &Plan) -> Result<Odds, SolveError> {
    let units = plan.rules.start.0.iter().map(|force| force.survivors().units.total()).sum::<u32>();
    simulate_with(plan, Simulation { trials: (800_000 / u64::from(units + 20)).min(20_000), seed: 0 }, false)
}

fn simulate_with(plan: &Plan, simulation: Simulation, learns: bool) -> Result<Odds, SolveError> {
    if simulation.trials == 0 {
        return Err(SolveError::Invalid("simulate: at least one battle is needed".into()));
    }
    let merge =
        |a: Trials, b: Trials| Trials { ledger: a.into_ledger().merged(b.into_ledger()), ..Trials::new(plan, false) };
    let trials = simulation.run(plan.watch, || Trials::new(plan, learns), Trials::run_one, merge)?;
    plan.watch.check()?;
    Ok(trials.into_ledger().into_odds(plan.battle, plan.rules, Method::Simulated { trials: simulation.trials }))
}

/// The battles that one thread has fought.
struct Trials<'a> {
    plan: &'a Plan<'a>,
    ledger: Ledger,
    /// One for each theatre, for as long as moves are looked up.
    learned: Vec<Learned<'a>>,
    count: u64,
    /// By theatre and by where they stood.
    long_fights: HashMap<(usize, Forces), LongFight>,
}

/// The chances of the ends of a long fight, and those ends.
type LongFight = (Vec<f64>, Vec<(Ending, Forces)>);

struct Learned<'a> {
    walker: Walker<'a>,
    /// Where the theatre starts, by the cell in which the one before it ended.
    starts: HashMap<Option<Cell>, Cell>,
    /// Those not yet in the ledger, with how often they came.
    ends: HashMap<(Ending, Cell), f64>,
}

impl<'a> Trials<'a> {
    fn new(plan: &'a Plan<'a>, learns: bool) -> Self {
        let learned = plan.schedules.iter().filter(|_| learns).map(|schedule| Learned {
            walker: Walker::new(plan.chain(schedule)),
            starts: HashMap::default(),
            ends: HashMap::default(),
        });
        Self { plan, ledger: Ledger::default(), learned: learned.collect(), count: 0, long_fights: HashMap::default() }
    }

    fn run_one(&mut self, dice: &mut Sampler) {
        self.count += 1;
        if self.count.is_multiple_of(16) && self.learned.iter().any(|learned| !self.pays(&learned.walker.chain)) {
            self.stop_learning();
        }
        if self.learned.is_empty() { self.run_by_the_book(dice) } else { self.run_by_look_up(dice) }
    }

    fn pays(&self, chain: &Chain) -> bool {
        let states: usize = chain.sides.0.iter().map(|side| side.len()).sum();
        states <= MOST_STATES && chain.work_of_sides() <= LEARNING.0 + LEARNING.1 * self.count
    }

    fn stop_learning(&mut self) {
        for Learned { walker: Walker { chain, .. }, ends, .. } in self.learned.drain(..) {
            for ((ending, cell), times) in ends {
                self.ledger.enter(chain.rules, chain.schedule.theatre, ending, chain.forces(cell), times);
            }
        }
    }

    fn into_ledger(mut self) -> Ledger {
        self.stop_learning();
        self.ledger
    }

    fn run_by_the_book(&mut self, dice: &mut Sampler) {
        let (plan, mut forces) = (self.plan, self.plan.rules.start);
        for (theatre, schedule) in plan.schedules.iter().enumerate() {
            let ending = fight(plan, schedule, &mut forces, dice)
                .unwrap_or_else(|| self.finish_exactly(theatre, &mut forces, dice));
            if !self.ledger.enter(plan.rules, schedule.theatre, ending, forces.each_ref(), 1.0) {
                break;
            }
        }
    }

    fn run_by_look_up(&mut self, dice: &mut Sampler) {
        let (rules, mut before) = (self.plan.rules, None);
        for theatre in 0..self.learned.len() {
            let (earlier, [Learned { walker, starts, .. }, ..]) = self.learned.split_at_mut(theatre) else { break };
            let start = *starts.entry(before).or_insert_with(|| {
                let carried = before.zip(earlier.last()).map(|(cell, learned)| learned.walker.chain.forces(cell));
                walker.chain.number(carried.unwrap_or(rules.start.each_ref()))
            });
            let (ending, cell) = match walker.fight(start, LONGEST_FIGHT, dice) {
                (Some(ending), cell) => (ending, cell),
                (None, cell) => {
                    let mut forces = walker.chain.forces(cell).map(|force| *force);
                    let ending = self.finish_exactly(theatre, &mut forces, dice);
                    (ending, self.learned[theatre].walker.chain.number(forces.each_ref()))
                }
            };
            let Learned { walker: Walker { chain, .. }, ends, .. } = &mut self.learned[theatre];
            *ends.entry((ending, cell)).or_default() += 1.0;
            if rules.final_outcome(chain.schedule.theatre, ending, chain.forces(cell)).is_some() {
                break;
            }
            before = Some(cell);
        }
    }

    fn finish_exactly(&mut self, theatre: usize, forces: &mut Forces, dice: &mut Sampler) -> Ending {
        let (plan, schedule) = (self.plan, &self.plan.schedules[theatre]);
        let (chances, ends) = self.long_fights.entry((theatre, *forces)).or_insert_with(|| {
            let mut sweep = Sweep::new(plan.chain(schedule), 1e-12);
            sweep.add(schedule.ring, forces.each_ref(), 1.0);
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
}

/// Gives nothing if the fight is still going after [`LONGEST_FIGHT`] rounds.
fn fight(plan: &Plan, schedule: &Schedule, forces: &mut Forces, dice: &mut Sampler) -> Option<Ending> {
    let mut fight = Fight::new(plan.rules, schedule.theatre, forces, dice);
    fight.outlook = plan.outlook;
    let (mut stage, mut rounds) = (0, 0);
    while rounds < LONGEST_FIGHT {
        if let ControlFlow::Break(ending) = schedule.stages[stage].run(&mut fight) {
            return Some(ending);
        }
        stage = schedule.after(stage);
        rounds += u32::from(stage == schedule.ring);
    }
    None
}
